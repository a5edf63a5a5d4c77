import java.text.ParseException
import java.text.SimpleDateFormat

// Every date has the last of the forms.
Date day = null
for (form in ['dd/MM/yyyy', 'dd.MM.yyyy', 'yyyy-MM-dd']) {
    try {
        day = new SimpleDateFormat(form).parse(data['PurchaseDate'])
        break
    } catch (ParseException ignored) {
    }
}
data['Day'] = day?.format('yyyyMMdd')
