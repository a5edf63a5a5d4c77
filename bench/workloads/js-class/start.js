// A class is more than the typed tier takes, so this step runs on goja.
class Customer {
  constructor(first, last, firm) {
    this.person = first + ' ' + last.toUpperCase();
    this.firm = firm;
  }
  toString() {
    return this.firm == null ? this.person : this.person + ' (' + this.firm + ')';
  }
}
