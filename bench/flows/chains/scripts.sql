SELECT *, upper(FirstName || ' ' || LastName) AS Name, Qty::INTEGER * 250 AS Grams,
  CASE WHEN Qty::INTEGER > 5 THEN 'many' ELSE 'few' END AS BIG, left(PostalCode, 5) AS Zip, upper(City) AS Town,
  Qty::INTEGER * 2 AS DOUBLED, Price::DECIMAL(9, 2) * (1 - Discount::DECIMAL(3, 2)) AS Net,
  CASE WHEN Grams > 2000 THEN '*' ELSE left(FirstName, 1) END AS Initial,
  CASE WHEN FirmName IS NULL THEN 'private' ELSE 'firm' END AS KIND, left(PurchaseDate, 4) AS Yr, DOUBLED + 7 AS PLUS,
  Town || '/' || Zip AS Label, CASE WHEN Grams > 2000 THEN 'Y' ELSE 'N' END AS Large,
  CASE WHEN State IN ('TX', 'FL') THEN 'South' WHEN State = 'NY' THEN 'East' ELSE 'Other' END AS REG,
  length(Name) AS Len, State || '-' || Yr AS Code, PLUS % 5 AS REST, Len + PLUS AS Score
FROM input
