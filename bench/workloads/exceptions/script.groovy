// Half of the postal codes have a dash.
try {
    data['Zip'] = Integer.parseInt(data['PostalCode'])
} catch (NumberFormatException e) {
    data['Zip'] = -1
}
