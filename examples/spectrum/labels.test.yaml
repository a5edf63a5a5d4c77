# yaml-language-server: $schema=../../docs/test.schema.json
flow: labels.yaml
step: label
cases:
  - name: follows the casing option
    params: {casing: lower}
    input: [{LastName: Fernwhistle, City: Boston, PostalCode: 02134}]
    want: [{LastName: Fernwhistle, City: boston, PostalCode: 02134, Label: Fernwhistle / boston 02134}]
