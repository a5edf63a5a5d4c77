version: 1
params:
  in:
  out:
steps:
  - read: {path: "${in}"}
  - javascript: {file: label.js, fields: [{name: Name}, {name: Zip}, {name: Units}]}
  - write: {path: "${out}"}
