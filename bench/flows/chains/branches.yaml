version: 1
params:
  in:
  out:
steps:
  - read: {path: "${in}"}
  - name: kind
    route:
      cases:
        south: {javascript: "State == 'TX' || State == 'FL'"}
        many: {groovy: "data['Qty'] > 6"}
  - {name: south, from: kind.south, groovy: {code: "data['Fee'] = data['Price'] * 0.05; data['Kind'] = 'south'"}}
  - {name: many, from: kind.many, groovy: {code: "data['Fee'] = data['Price'] * 0.02; data['Kind'] = data['City'].toUpperCase()"}}
  - {name: usual, from: kind.otherwise, constants: {Kind: usual}}
  - {from: [south, many, usual], write: {path: "${out}"}}
