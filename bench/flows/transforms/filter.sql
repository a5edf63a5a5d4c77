SELECT Id, LastName, City, State, Qty, Price FROM input WHERE Qty::INTEGER > 20 AND State <> 'TX'
