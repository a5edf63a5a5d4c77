SELECT State, LastName, count(*) AS Orders, sum(Qty::INTEGER) AS Units, max(Price::DECIMAL(9, 2)) AS Dearest
FROM input
GROUP BY State, LastName
ORDER BY State, LastName
