# yaml-language-server: $schema=../../docs/test.schema.json
flow: totals.yaml
cases:
  - name: adds up the products that cost less than 50
    input:
      prices: [{Product: Kite, Price: 4.50}, {Product: Rope, Price: 2.25}, {Product: Anvil, Price: 80}]
      read: [{CustomerName: Orla Vane, Product: "Kite, Anvil, Rope"}]
    want: [{Customer: Orla Vane, Products: Kite and Rope, Total: 6.75}]
