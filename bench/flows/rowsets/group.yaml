version: 1
params: {in: null, out: null}
steps:
  - read: {path: "${in}"}
  - group:
      by: [State, LastName]
      fields: {Orders: count, Units: {sum: Qty}, Dearest: {max: Price}}
  - sort: [State, LastName]
  - write: {path: "${out}"}
