var Name = FirstName + ' ' + upper(LastName);
var Zip = PostalCode.substring(0, 5);
var Units = Qty * 12;
