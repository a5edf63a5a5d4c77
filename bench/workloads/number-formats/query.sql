SELECT *, format('{:,.2f}', Price::DOUBLE * Qty::INTEGER) AS Amount, State || '-' || lpad(Id::VARCHAR, 9, '0') AS Reference
FROM input
