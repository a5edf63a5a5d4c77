version: 1
params:
  in:
  out:
steps:
  - read: {path: "${in}"}
  - groovy:
      code: |
        data['FirstName'] = data['FirstName'].strip().toUpperCase()
        data['LastName'] = data['LastName'].strip().toLowerCase()
        data['Name'] = data['LastName'] + ', ' + data['FirstName']
        data['Zip'] = data['PostalCode'].take(5)
        data['PostalCode'] = data['PostalCode'].replace('-', '').padRight(9, '0')
        data['Account'] = data['Account'].padLeft(15, '0')
        data['Last4'] = data['Account'].drop(11)
        data['Town'] = data['City'].toUpperCase()
        data['Qty'] = data['Qty'].toLong()
        data['Total'] = data['Qty'] * data['Price']
        data['Large'] = data['Total'] > 5000
        data['Year'] = data['PurchaseDate'].take(4)
        data['Place'] = data['Town'] + ' ' + data['State'] + ' ' + data['Zip']
        data['Country'] = 'US'
  - rename: {AddressLine1: Street}
  - drop: [FirmName, Discount]
  - write: {path: "${out}"}
