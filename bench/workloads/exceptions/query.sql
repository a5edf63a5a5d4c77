SELECT *, coalesce(try_cast(PostalCode AS INTEGER), -1) AS Zip FROM input
