SELECT Id, FirstName || ' ' || upper(LastName) AS Name, FirmName, AddressLine1, City, left(PostalCode, 5) AS Zip,
  CASE WHEN FirmName IS NULL THEN 'private' WHEN State = 'TX' THEN 'local' ELSE 'firm' END AS Kind,
  strftime(PurchaseDate::DATE, '%Y-%m') AS Month, Price::DECIMAL(9, 2) * Qty::INTEGER AS Gross
FROM input
WHERE Qty::INTEGER > 1
