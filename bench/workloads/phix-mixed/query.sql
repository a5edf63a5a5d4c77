SELECT Id,
    upper(FirstName[1]) || '. ' || LastName AS "Name",
    State || '-' || lpad(Id, 9, '0') AS Code,
    PurchaseDate::DATE + 30 AS Due,
    (Qty::DECIMAL(4,0) * Price::DECIMAL(8,2) * 100)::INTEGER AS Cents,
    CASE WHEN Qty::DECIMAL(4,0) < 10 THEN 'small' WHEN Qty::DECIMAL(4,0) < 30 THEN 'medium' ELSE 'large' END AS Size
FROM input
