SELECT *,
    if(regexp_matches(AddressLine1, '(?i)^\d+ (\S+ )+(st|ave|rd|road)\.?$'), 'Y', 'N') AS Street,
    regexp_replace(PostalCode, '\D', '', 'g') AS Digits,
    regexp_replace(PurchaseDate, '(\d+)-(\d+)-(\d+)', '\3.\2.\1') AS Shown
FROM input
