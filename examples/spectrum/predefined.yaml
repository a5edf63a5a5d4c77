# yaml-language-server: $schema=../../docs/flow.schema.json
# A Transformer stage's predefined transforms are steps, in the stage's order. A custom one is a groovy step among them.
version: 1
steps:
  - read: {path: contacts.csv}
  - minimize_whitespace: {field: [Name, City]}
  - case: {field: Name, style: upper}
  - remove_substring: {field: City, text: " CA"}
  - construct: {to: Place, template: "City of ${City}"}
  - trim: {field: Account, characters: "#"}
  - truncate: {field: Account, left: 3}
  - copy: {field: PostalCode, to: AsGiven}
  - substring: {field: PostalCode, length: 5}
  - pad: {field: PostalCode, side: left, length: 5, with: "0"}
  - rename: {PostalCode: Zip}
  - name: phone
    mask: {field: Phone, apply: "(###) ###-####"}
    errors: {}
  - name: good
    status: {result: success}

  # The rows whose number doesn't fit the mask are marked, and go last.
  - from: phone.errors
    status: {result: fail, code: PHONE, description: Not ten digits}
  - name: bad
    drop: [error_step, error_line, error_message]

  - from: [good, bad]
    groovy: {code: "data['Initial'] = data['Name'].take(1)"}
  - write: {path: "-", format: csv}
