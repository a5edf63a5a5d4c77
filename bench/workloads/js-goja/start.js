// A getter is more than the typed tier takes, so this step runs on goja.
function Customer(first, last, firm) {
  this.person = first + ' ' + last.toUpperCase();
  this.firm = firm;
}
Customer.prototype = {
  get label() { return this.firm == null ? this.person : this.person + ' (' + this.firm + ')'; },
  toString: function () { return this.label; }
};
