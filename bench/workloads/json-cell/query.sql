SELECT Id, Basket, b.buyer.city AS City, list_sum([item.qty * item.cents FOR item IN b.items]) AS Cents
FROM (
    SELECT *, from_json(Basket, '{"buyer": {"city": "VARCHAR"}, "items": [{"qty": "INTEGER", "cents": "INTEGER"}]}') AS b
    FROM input
)
