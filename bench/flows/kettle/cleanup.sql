SELECT Id, trim(FirstName) || ' ' || upper(trim(LastName)) AS Name, coalesce(trim(FirmName), '(private)') AS FirmName,
  replace(trim(AddressLine1), ' Ave', ' Avenue') AS AddressLine1, lower(trim(City)) AS City,
  CASE WHEN State IN ('TX', 'FL') THEN 'South' WHEN State IN ('MA', 'NY') THEN 'East' WHEN State IN ('CA', 'OR') THEN 'West' ELSE 'Other' END AS Region,
  left(PostalCode, 5) AS Zip, replace(PostalCode, '-', '') AS Digits, lpad(Account, 16, '0') AS Account, PurchaseDate, Qty, Price
FROM input
