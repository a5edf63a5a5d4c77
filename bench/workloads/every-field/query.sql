SELECT coalesce(nullif(trim(COLUMNS(*)::VARCHAR), ''), 'n/a') FROM input
