-- A join keeps the rows' order, as a lookup does, only when it is told to.
SELECT input.*, Region, Tax
FROM input LEFT JOIN (
  VALUES ('TX', 'South', '6.25'), ('MA', 'East', '6.25'), ('CO', 'West', '2.90'), ('OR', 'West', '0.00'), ('CA', 'West', '7.25'),
    ('IL', 'Middle', '6.25'), ('UT', 'West', '4.85'), ('NY', 'East', '4.00'), ('FL', 'South', '6.00')
) AS states (State, Region, Tax) USING (State)
ORDER BY Id::BIGINT
