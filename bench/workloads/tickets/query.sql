SELECT *, replace(Subject, '"', '') AS Title, split_part(Body, ',', 1) AS Greeting, Minutes::INTEGER > 240 AS Late
FROM input
