data['Title'] = data['Subject'].replace('"', '')
data['Greeting'] = data['Body'].substring(0, data['Body'].indexOf(','))
data['Late'] = data['Minutes'] > 240
