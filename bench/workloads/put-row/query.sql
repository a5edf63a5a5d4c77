SELECT * REPLACE (trim(Item) AS Item) FROM (SELECT *, unnest(string_split(Product, ',')) AS Item FROM input)
