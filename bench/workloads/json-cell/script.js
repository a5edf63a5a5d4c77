var basket = JSON.parse(Basket);
var City = basket.buyer.city, Cents = 0;
for (var i = 0; i < basket.items.length; i++) {
  Cents += basket.items[i].qty * basket.items[i].cents;
}
