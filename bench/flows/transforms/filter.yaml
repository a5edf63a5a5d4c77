version: 1
params:
  in:
  out:
steps:
  - read: {path: "${in}"}
  - filter: {groovy: "data['Qty'] > 20 && data['State'] != 'TX'"}
  - select: [Id, LastName, City, State, Qty, Price]
  - write: {path: "${out}"}
