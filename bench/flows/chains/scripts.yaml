version: 1
params:
  in:
  out:
steps:
  - read: {path: "${in}"}
  - groovy: {code: "data['Name'] = data['FirstName'] + ' ' + data['LastName']"}
  - javascript: {code: "var Grams = Qty * 250", fields: [{name: Grams}]}
  - focus: {code: "BIG/A5 = IF QTY GT 5 THEN 'many' ELSE 'few';"}
  - groovy: {code: "data['Zip'] = data['PostalCode'].substring(0, 5)"}
  - javascript: {code: "var Town = City.toUpperCase()", fields: [{name: Town}]}
  - focus: {code: "DOUBLED/I9 = QTY * 2;"}
  - groovy: {code: "data['Net'] = data['Price'] * (1 - data['Discount'])"}
  - javascript: {code: "var Initial = Name.charAt(0)", fields: [{name: Initial}]}
  - focus: {code: "KIND/A7 = IF FIRMNAME EQ ' ' THEN 'private' ELSE 'firm';"}
  - groovy: {code: "data['Name'] = data['Name'].toUpperCase()"}
  - javascript: {code: "var Yr = PurchaseDate.substring(0, 4)", fields: [{name: Yr}]}
  - focus: {code: "PLUS/I9 = DOUBLED + 7;"}
  - groovy: {code: "data['Label'] = data['Town'] + '/' + data['Zip']"}
  - javascript: {code: "var Large = Grams > 2000 ? 'Y' : 'N'", fields: [{name: Large}]}
  - focus: {code: "REG/A5 = DECODE STATE('TX' 'South' 'FL' 'South' 'NY' 'East' ELSE 'Other');"}
  - groovy: {code: "data['Len'] = data['Name'].length()"}
  - javascript: {code: "var Code = State + '-' + Yr", fields: [{name: Code}]}
  - focus: {code: "REST/I9 = IMOD(PLUS, 5, 'I9');"}
  - groovy: {code: "if (data['Large'] == 'Y') data['Initial'] = '*'"}
  - javascript: {code: "var Score = Len + PLUS", fields: [{name: Score}]}
  - write: {path: "${out}"}
