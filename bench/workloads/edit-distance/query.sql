SELECT *, levenshtein(Account::VARCHAR, PostalCode::VARCHAR) AS Apart FROM input
