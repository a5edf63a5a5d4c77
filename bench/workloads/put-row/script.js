var items = Product.split(',');
for (var i = 0; i < items.length; i++) {
  var copy = createRowCopy(getOutputRowMeta().size());
  copy[getInputRowMeta().size()] = trim(items[i]);
  putRow(copy);
}
var Item;
trans_Status = SKIP_TRANSFORMATION;
