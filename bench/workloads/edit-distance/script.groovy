int distance(String a, String b) {
    int[] above = new int[b.length() + 1], here = new int[b.length() + 1]
    for (int j = 0; j <= b.length(); j++) above[j] = j
    for (int i = 1; i <= a.length(); i++) {
        here[0] = i
        for (int j = 1; j <= b.length(); j++) {
            int cost = a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1
            here[j] = Math.min(Math.min(above[j] + 1, here[j - 1] + 1), above[j - 1] + cost)
        }
        def spare = above
        above = here
        here = spare
    }
    above[b.length()]
}

data['Apart'] = distance(data['Account'], data['PostalCode'])
