SELECT CustomerName, array_to_string(products, '|') AS Product, len(products) AS Kinds
FROM (
    SELECT *, list_sort(list_distinct([upper(p) FOR p IN string_split(Product, ', ') IF NOT suffix(p, '0')])) AS products
    FROM input
)
