# yaml-language-server: $schema=../../docs/flow.schema.json
# The transforms of list fields, on the list that a custom transform builds.
version: 1
steps:
  - read: {path: orders.csv}
  - groovy: {file: phones.groovy}
  - list_rename: {list: Phones, field: Kind, to: Type}
  - list_create: {list: Phones, field: Fee, value: 0.25}
  - list_sort: {list: Phones, field: Type, descending: true}
  - list_sum: {list: Phones, field: Fee, to: Fees}
  - select: [Order, Phones, Fees]
  - write: {path: "-", format: jsonl}
