-- A join keeps the rows' order, as a lookup does, only when it is told to.
SELECT input.*, input.Id::BIGINT * 7919 % 1500007 AS Referrer, other.LastName AS ReferrerName, other.City AS ReferrerCity
FROM input LEFT JOIN input AS other ON input.Id::BIGINT * 7919 % 1500007 = other.Id::BIGINT
ORDER BY input.Id::BIGINT
