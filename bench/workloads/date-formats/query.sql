SELECT *, strftime(try_strptime(PurchaseDate::VARCHAR, ['%d/%m/%Y', '%d.%m.%Y', '%Y-%m-%d']), '%Y%m%d') AS Day FROM input
