SELECT State || '-' || PostalCode[:2] AS Region, count(*) AS Orders,
    sum(Qty::INTEGER * Price::DECIMAL(9, 2) * (1 - Discount::DECIMAL(3, 2))) AS Net
FROM input GROUP BY 1 ORDER BY 1
