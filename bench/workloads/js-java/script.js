var calendar = java.util.Calendar.getInstance();
calendar.setTime(new java.text.SimpleDateFormat('yyyy-MM-dd').parse(PurchaseDate));
calendar.add(java.util.Calendar.DAY_OF_MONTH, 30);
var Due = new java.text.SimpleDateFormat('EEE, d MMM yyyy').format(calendar.getTime());
