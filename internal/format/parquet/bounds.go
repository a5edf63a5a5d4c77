package parquet

import (
	"bytes"
	"cmp"
	"math"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// bounds is the least and the most of a leaf's values, by which a reader can skip a row group.
type bounds struct {
	least, most []byte
	// some says that there have been values, and unknown that they have no order or are too long to note.
	some, unknown bool
}

const longestBound = 256

// orderOf returns how a leaf's values compare, or nil.
func orderOf(leaf *node) func(a, b []byte) int {
	width := leaf.Width
	switch {
	case leaf.physical == format.Int96 || leaf.Type == record.Number && width == 2:
		return nil
	case leaf.Type == record.Number:
		return func(a, b []byte) int { return cmp.Compare(floatOf(a), floatOf(b)) }
	case leaf.Stored.Form == record.Unsigned:
		return func(a, b []byte) int {
			return cmp.Compare(uint64(column.Int(a, width, 0)), uint64(column.Int(b, width, 0)))
		}
	case !leaf.BigEndian:
		return func(a, b []byte) int { return cmp.Compare(column.Int(a, width, 0), column.Int(b, width, 0)) }
	case leaf.Type == record.Decimal:
		return func(a, b []byte) int { return cmp.Or(cmp.Compare(int8(a[0]), int8(b[0])), bytes.Compare(a, b)) }
	}
	return bytes.Compare
}

func floatOf(v []byte) float64 {
	if len(v) == 4 {
		return float64(math.Float32frombits(le.Uint32(v)))
	}
	return math.Float64frombits(le.Uint64(v))
}

// boundsOf returns bounds that borrow the values.
func boundsOf(leaf *node, values *plain) bounds {
	order, count := orderOf(leaf), values.len()
	if order == nil || count == 0 {
		return bounds{unknown: count > 0}
	}
	var least, most int
	switch {
	case values.width == 0:
		return textBounds(values)
	case leaf.Type != record.Number && !leaf.BigEndian && leaf.Stored.Form != record.Unsigned:
		low, high := int64(math.MaxInt64), int64(math.MinInt64)
		for i := range count {
			n := column.Int(values.data, values.width, i)
			if n < low {
				low, least = n, i
			}
			if n > high {
				high, most = n, i
			}
		}
	default:
		for i := range count {
			if v := values.at(i); order(v, values.at(least)) < 0 {
				least = i
			} else if order(v, values.at(most)) > 0 {
				most = i
			}
		}
	}
	// NaN is the least of all here, but readers disagree about it.
	unknown := leaf.Type == record.Number && math.IsNaN(floatOf(values.at(least))) || values.width > longestBound
	return bounds{values.at(least), values.at(most), true, unknown}
}

func textBounds(values *plain) bounds {
	least, most := values.at(0)[4:], values.at(0)[4:]
	start := values.ends[0]
	for _, end := range values.ends[1:] {
		v := values.data[start+4 : end]
		// The first byte settles most.
		if start = end; len(v) > 0 && len(least) > 0 && v[0] > least[0] && v[0] < most[0] {
			continue
		}
		if bytes.Compare(v, least) < 0 {
			least = v
		} else if bytes.Compare(v, most) > 0 {
			most = v
		}
	}
	return bounds{least, most, true, max(len(least), len(most)) > longestBound}
}

// join widens the bounds, which keep their own memory, to take in others.
func (b *bounds) join(leaf *node, o bounds) {
	if b.unknown = b.unknown || o.unknown; b.unknown || !o.some {
		return
	}
	order := orderOf(leaf)
	if !b.some || order(o.least, b.least) < 0 {
		b.least = append(b.least[:0], o.least...)
	}
	if !b.some || order(o.most, b.most) > 0 {
		b.most = append(b.most[:0], o.most...)
	}
	b.some = true
}

func (b *bounds) statistics(leaf *node, nulls int64) (s statistics) {
	if s.Nulls.Set(nulls); !b.some || b.unknown {
		return s
	}
	// The format has a bound of zero take in both signs.
	if leaf.Type == record.Number && floatOf(b.least) == 0 {
		b.least[leaf.Width-1] = 0x80
	}
	if leaf.Type == record.Number && floatOf(b.most) == 0 {
		b.most[leaf.Width-1] = 0
	}
	s.Least.Set(string(b.least))
	s.Most.Set(string(b.most))
	s.LeastExact.Set(true)
	s.MostExact.Set(true)
	return s
}
