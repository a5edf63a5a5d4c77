version: 1
params: {in: null, out: null}
steps:
  - read: {path: "${in}"}
  - unique: {by: [FirstName, LastName, City]}
  - write: {path: "${out}"}
