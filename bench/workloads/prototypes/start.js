function Customer(first, last, firm) {
  this.person = first + ' ' + last.toUpperCase();
  this.firm = firm;
}
Customer.prototype.toString = function () {
  return this.firm == null ? this.person : this.person + ' (' + this.firm + ')';
};
