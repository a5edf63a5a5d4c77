SELECT *,
    CASE
        WHEN State = 'TX' OR State = 'FL' OR State = 'OK' THEN 'South (2 days)'
        WHEN State = 'MA' OR State = 'NY' THEN 'East (3 days)'
        WHEN State = 'CA' OR State = 'OR' OR State = 'CO' THEN 'West (4 days)'
        ELSE 'Other (7 days)'
    END AS Zone
FROM input
