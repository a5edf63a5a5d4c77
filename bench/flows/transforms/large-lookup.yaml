# The table has as many rows as the input, and is searched in a scattered order.
version: 1
params:
  in:
  out:
steps:
  - name: customers
    read: {path: "${in}"}
  - read: {path: "${in}"}
  - compute: {field: Referrer, groovy: "data['Id'].toLong() * 7919 % 1500007"}
  - lookup: {from: customers, key: {Referrer: Id}, fields: {LastName: ReferrerName, City: ReferrerCity}, missing: keep}
  - write: {path: "${out}"}
