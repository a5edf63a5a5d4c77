SELECT *, sha256(Account) AS Token, base64(encode(LastName)) AS Name FROM input
