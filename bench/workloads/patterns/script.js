var Street = /^\d+ (\S+ )+(st|ave|rd|road)\.?$/i.test(AddressLine1) ? 'Y' : 'N';
var Digits = PostalCode.replace(/\D/g, '');
var Shown = PurchaseDate.replace(/(\d+)-(\d+)-(\d+)/, '$3.$2.$1');
