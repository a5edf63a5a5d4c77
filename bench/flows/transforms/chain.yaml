version: 1
params:
  in:
  out:
steps:
  - read: {path: "${in}"}
  - trim: {field: FirstName}
  - case: {field: FirstName, style: upper}
  - trim: {field: LastName}
  - case: {field: LastName, style: lower}
  - construct: {to: Name, template: "${LastName}, ${FirstName}"}
  - substring: {field: PostalCode, to: Zip, length: 5}
  - remove_substring: {field: PostalCode, text: "-"}
  - pad: {field: PostalCode, side: right, length: 9, with: "0"}
  - pad: {field: Account, side: left, length: 15, with: "0"}
  - truncate: {field: Account, to: Last4, left: 11}
  - copy: {field: City, to: Town}
  - case: {field: Town, style: upper}
  - cast: {Qty: integer}
  - groovy: {code: "data['Total'] = data['Qty'] * data['Price']"}
  - compute: {field: Large, groovy: "data['Total'] > 5000"}
  - substring: {field: PurchaseDate, to: Year, length: 4}
  - construct: {to: Place, template: "${Town} ${State} ${Zip}"}
  - constants: {Country: US}
  - rename: {AddressLine1: Street}
  - drop: [FirmName, Discount]
  - write: {path: "${out}"}
