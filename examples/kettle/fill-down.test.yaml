# yaml-language-server: $schema=../../docs/test.schema.json
script: fill-down.js
cases:
  - name: gives each line the code above it
    input: [{text: garden}, {text: "Property Code: MCX-011"}, {text: 5 bedrooms}]
    want:
      - {text: garden, prop_code: null}
      - {text: "Property Code: MCX-011", prop_code: MCX-011}
      - {text: 5 bedrooms, prop_code: MCX-011}
