package record

// EncodeRows appends each row of b with appendRow, and rejects and leaves out those that it fails on. written is
// memory that is kept from call to call.
func EncodeRows(dst []byte, b *Batch, keepGoing bool, written *[]int32, appendRow func([]byte, *Batch, int) ([]byte, error)) []byte {
	rows := (*written)[:0]
	for row := range b.Len {
		if longer, err := appendRow(dst, b, row); err == nil {
			dst, rows = longer, append(rows, int32(row))
		} else if b.Reject(row, err); !keepGoing {
			break
		}
	}
	if *written = rows; len(rows) < b.Len {
		b.Select(rows)
	}
	return dst
}
