package database

import (
	"math/bits"
	"strings"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// scales is how a column spells its fractions. It has a bit for each number of digits after the point, and padded if any
// fraction ends in 0.
type scales struct{ seen atomic.Uint64 }

const padded = 1 << 63

// areShortest reports whether the column mixes scales, and has each number in its fewest digits.
func (s *scales) areShortest() bool {
	seen := s.seen.Load()
	return seen&padded == 0 && bits.OnesCount64(seen) > 1
}

// Observe notes the scales in a new table's columns. SQLite stores none, so its declared types must stand for them.
func (t *Target) Observe(b *record.Batch) {
	var spelled []byte
	for column := range t.scales {
		field := &t.schema[column]
		if _, settled := field.Settled(); settled {
			continue
		}
		var seen uint64
		for row := 0; row < b.Len && seen&padded == 0; row++ {
			if v := b.Value(row, column); v.Kind().IsNumber() {
				spelled, _ = value.AppendText(spelled[:0], v)
				seen |= scaleOf(value.Borrow(spelled))
			} else if v.Kind() == value.Cell && v.Str() != "" {
				seen |= scaleOf(v.Str())
			}
		}
		t.scales[column].seen.Or(seen)
	}
}

// scaleOf takes text for padded too, as no more of its column need be seen.
func scaleOf(number string) uint64 {
	_, fraction, _ := strings.Cut(number, ".")
	if value.StartsWithLetter(number) || strings.HasSuffix(fraction, "0") {
		return padded
	}
	return 1 << min(len(fraction), 62)
}
