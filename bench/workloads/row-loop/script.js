var layout = getInputRowMeta(), Missing = 0;
for (var i = 0; i < layout.size(); i++) {
  if (layout.getValueMeta(i).getName() != 'Id' && (row[i] == null || row[i] == 'n/a')) Missing++;
}
