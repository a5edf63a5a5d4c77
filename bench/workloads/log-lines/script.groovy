def m = data['Line'] =~ /^(\S+) \S+ \S+ \[[^\]]+\] "(\w+) (.*?) HTTP\/[\d.]+" (\d{3}) \d+$/
if (m) {
    data['Client'] = m[0][1]
    data['Verb'] = m[0][2]
    data['Path'] = m[0][3]
    data['Status'] = m[0][4]
}
