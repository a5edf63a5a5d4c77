for (name in data.keySet()) {
    data[name] = data[name].trim() ?: 'n/a'
}
