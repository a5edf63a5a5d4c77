SELECT * EXCLUDE (day),
    day + 90 AS DUE,
    last_day(day) AS CLOSING,
    DATE '2025-01-01' - day AS AGE,
    Qty::DECIMAL(4,0) * Price::DECIMAL(8,2) AS AMOUNT,
    left(Account, 4) || '****' AS CARD,
    CASE WHEN State IN ('NY', 'MA') THEN 'East' WHEN State IN ('CA', 'WA') THEN 'West' ELSE 'Other' END AS REGION
FROM (SELECT *, PurchaseDate::DATE AS day FROM input)
