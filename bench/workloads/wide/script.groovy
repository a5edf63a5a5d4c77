data['Sum'] = data['Sensor1'] * 2 + data['Sensor250'] - data['Sensor499']
