package column

import (
	"maps"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Faults gathers the bad rows of a batch that is gone through column by column.
type Faults struct {
	found map[int]error
}

// Note keeps a row's error, unless it has one.
func (f *Faults) Note(row int, err error) {
	if f.found == nil {
		f.found = map[int]error{}
	}
	if f.found[row] == nil {
		f.found[row] = err
	}
}

// Reject rejects the rows that were noted, and returns those that are left, or false if that is all of them.
func (f *Faults) Reject(b *record.Batch, keepGoing bool) (left []int32, some bool) {
	if len(f.found) == 0 {
		return nil, false
	}
	end := b.Len
	for _, row := range slices.Sorted(maps.Keys(f.found)) {
		if b.Reject(row, f.found[row]); !keepGoing || b.Doomed() {
			end = row
			break
		}
	}
	for row := range end {
		if f.found[row] == nil {
			left = append(left, int32(row))
		}
	}
	f.found = nil
	return left, true
}

// Sift calls take, and again without the rows that it finds fault with. It may leave the batch empty.
func Sift(b *record.Batch, keepGoing bool, take func(*Faults)) error {
	for faults := (&Faults{}); b.Len > 0; {
		take(faults)
		left, some := faults.Reject(b, keepGoing)
		if !some {
			break
		}
		b.Select(left)
	}
	return b.Damage()
}
