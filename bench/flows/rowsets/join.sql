SELECT input.*, others.City AS OtherCity
FROM input JOIN input AS others USING (Id)
ORDER BY input.Id::BIGINT
