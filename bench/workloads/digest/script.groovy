def sha = java.security.MessageDigest.getInstance('SHA-256')
data['Token'] = sha.digest(data['Account'].getBytes('UTF-8')).encodeHex().toString()
data['Name'] = data['LastName'].getBytes('UTF-8').encodeBase64().toString()
