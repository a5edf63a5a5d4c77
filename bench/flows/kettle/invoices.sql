SELECT Id, FirstName, LastName, FirmName, City, State, Account::BIGINT AS AccountNo,
  strftime(PurchaseDate::DATE, '%d/%m/%Y') AS PurchaseDate, strftime(PurchaseDate::DATE + 30, '%d/%m/%Y') AS Due,
  year(PurchaseDate::DATE) AS Year, Qty, Price::DECIMAL(9, 2) * Qty::INTEGER AS Gross,
  Gross - Gross * Discount::DECIMAL(3, 2) AS Net
FROM input
WHERE Net > 1000.005
