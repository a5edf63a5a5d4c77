version: 1
params: {in: null, out: null}
steps:
  - read: {path: "${in}"}
  - sort: [LastName, {field: Price, descending: true}]
  - write: {path: "${out}"}
