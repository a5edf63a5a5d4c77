SELECT * EXCLUDE (branch), Price::DECIMAL(9, 2) * CASE branch WHEN 0 THEN 0.05 WHEN 1 THEN 0.02 END AS Fee,
  CASE branch WHEN 0 THEN 'south' WHEN 1 THEN upper(City) ELSE 'usual' END AS Kind
FROM (SELECT *, CASE WHEN State IN ('TX', 'FL') THEN 0 WHEN Qty::INTEGER > 6 THEN 1 ELSE 2 END AS branch FROM input)
ORDER BY branch, Id::BIGINT
