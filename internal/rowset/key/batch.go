package key

import "github.com/rowsmith/rowsmith/internal/record"

// Batch holds the keys of a batch's rows.
type Batch struct {
	data []byte
	rows []batchRow
	// warmth keeps Set.Warm's reads from being left out.
	warmth uint64
}

type batchRow struct {
	start, end int
	hasNull    bool
	bad        error
}

// Read replaces the keys by those of b.
func (k *Batch) Read(columns Columns, b *record.Batch) {
	k.data, k.rows = k.data[:0], k.rows[:0]
	for row := range b.Len {
		r := batchRow{start: len(k.data)}
		k.data, r.hasNull, r.bad = columns.Append(k.data, b, row)
		r.end = len(k.data)
		k.rows = append(k.rows, r)
	}
}

// Row returns a row's key and whether a part of it is null, or else why the row is bad.
func (k *Batch) Row(row int) (key []byte, hasNull bool, bad error) {
	r := &k.rows[row]
	return k.data[r.start:r.end], r.hasNull, r.bad
}
