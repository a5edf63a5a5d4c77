version: 1
params: {in: , out: }
steps:
  - read: {path: "${in}"}
  - groovy:
      code: |
        data['Net'] = data['Qty'] * data['Price'] * (1 - data['Discount'])
        data['Region'] = data['State'] + '-' + data['PostalCode'].substring(0, 2)
  - sql:
      query: SELECT Region, count(*) AS Orders, sum(Net) AS Net FROM input GROUP BY 1 ORDER BY 1
  - write: {path: "${out}"}
