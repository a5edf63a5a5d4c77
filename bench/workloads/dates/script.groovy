import java.text.SimpleDateFormat

def format = new SimpleDateFormat('yyyy-MM-dd')
format.setLenient(false)
def calendar = Calendar.getInstance()
calendar.setTime(format.parse(data['PurchaseDate']))
calendar.add(Calendar.DAY_OF_MONTH, 30)
data['Due'] = new SimpleDateFormat('EEE, d MMM yyyy').format(calendar.getTime())
