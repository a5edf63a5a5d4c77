data['Amount'] = new java.text.DecimalFormat('#,##0.00').format(data['Price'] * data['Qty'])
data['Reference'] = String.format('%s-%09d', data['State'], data['Id'] as int)
