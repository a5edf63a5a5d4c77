SELECT Id, Line, m.Client, m.Verb, m.Path, m.Status
FROM (
    SELECT *, regexp_extract(Line, '^(\S+) \S+ \S+ \[[^\]]+\] "(\w+) (.*?) HTTP/[\d.]+" (\d{3}) \d+$', ['Client', 'Verb', 'Path', 'Status']) AS m
    FROM input
)
