SELECT coalesce(Region, 'Other') AS Region, year(PurchaseDate::DATE) AS Year, count(Id) AS Orders, sum(Qty::INTEGER) AS Units,
  sum(Price::DECIMAL(9, 2) * Qty::INTEGER) AS Sales, max(Price::DECIMAL(9, 2)) AS Dearest
FROM input
LEFT JOIN (VALUES ('TX', 'South'), ('FL', 'South'), ('MA', 'East'), ('NY', 'East'), ('CA', 'West'), ('OR', 'West')) AS regions(State, Region) USING (State)
GROUP BY 1, 2
ORDER BY 1, 2
