SELECT Id, first AS FirstName, last AS LastName, AddressLine1 AS Street, City, State,
  rpad(replace(PostalCode, '-', ''), 9, '0') AS PostalCode, PurchaseDate, padded AS Account, count AS Qty, Price,
  last || ', ' || first AS Name, Zip, substr(padded, 12) AS Last4, Town, Total, Total > 5000 AS Large,
  substr(PurchaseDate, 1, 4) AS Year, Town || ' ' || State || ' ' || Zip AS Place, 'US' AS Country
FROM (
  SELECT *, upper(trim(FirstName)) AS first, lower(trim(LastName)) AS last, substr(PostalCode, 1, 5) AS Zip,
    lpad(Account, 15, '0') AS padded, upper(City) AS Town, Qty::INTEGER AS count, count * Price::DECIMAL(9, 2) AS Total
  FROM input
)
