package key

import (
	"cmp"
	"slices"

	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Batch holds the keys of a batch's rows.
type Batch struct {
	data   []byte
	rows   []batchRow
	hashes []uint32
	// warmth keeps the reads of Warm from being left out.
	warmth uint64
}

type batchRow struct {
	start, end int
	hasNull    bool
	bad        error
}

// Read replaces the keys by those of b.
func (k *Batch) Read(columns Columns, b *record.Batch) {
	k.data, k.rows, k.hashes = k.data[:0], slices.Grow(k.rows[:0], b.Len)[:b.Len], k.hashes[:0]
	for row := range k.rows {
		r := &k.rows[row]
		r.start = len(k.data)
		k.data, r.hasNull, r.bad = columns.Append(k.data, b, row)
		r.end = len(k.data)
	}
	for row := range k.rows {
		r := &k.rows[row]
		k.hashes = append(k.hashes, keyed.Hash(value.Borrow(k.data[r.start:r.end])))
	}
}

// Warm readies an index in which the keys are about to be looked for.
func (k *Batch) Warm(index *keyed.Index) { k.warmth = index.Warm(k.hashes) }

// Fail notes why a row is bad, unless that is known.
func (k *Batch) Fail(row int, bad error) { k.rows[row].bad = cmp.Or(k.rows[row].bad, bad) }

// Check returns whether a part of a row's key is null, or else why the row is bad.
func (k *Batch) Check(row int) (hasNull bool, bad error) { return k.rows[row].hasNull, k.rows[row].bad }

// Row returns a row's key and its hash.
func (k *Batch) Row(row int) (hash uint32, key string) {
	r := &k.rows[row]
	return k.hashes[row], value.Borrow(k.data[r.start:r.end])
}
