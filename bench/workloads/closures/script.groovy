def products = data['Product'].split(',').collect { it.trim().toUpperCase() }.findAll { !it.endsWith('0') }.unique().sort()
data['Product'] = products.join('|')
data['Kinds'] = products.size()
