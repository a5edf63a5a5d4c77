SELECT *, strftime(PurchaseDate::DATE + 30, '%a, %-d %b %Y') AS Due FROM input
