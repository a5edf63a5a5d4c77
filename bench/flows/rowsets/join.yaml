version: 1
params: {in: null, out: null}
steps:
  - {name: others, read: {path: "${in}"}}
  - read: {path: "${in}"}
  - join: {with: others, key: Id, fields: {City: OtherCity}}
  - write: {path: "${out}"}
