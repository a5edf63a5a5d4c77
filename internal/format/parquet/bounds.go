package parquet

import (
	"math"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/record"
)

// bounds is the least and the most of a leaf's values, by which a reader can skip a row group.
type bounds struct {
	least, most parquet.Value
	// some says that there have been values, and unknown that they have no order or are too long to note.
	some, unknown bool
}

const longestBound = 256

// orderOf returns the type by which a leaf's values compare, or nil.
func orderOf(leaf *node) parquet.Type {
	switch width := leaf.Width; {
	case leaf.physical == format.Int96 || leaf.Type == record.Number && width == 2 || width > longestBound:
		return nil
	case leaf.physical == format.Float:
		return parquet.FloatType
	case leaf.physical == format.Double:
		return parquet.DoubleType
	case leaf.Stored.Form == record.Unsigned:
		return parquet.Uint(8 * width).Type()
	case leaf.physical == format.Int32 || leaf.physical == format.Int64:
		return parquet.Int(8 * width).Type()
	case leaf.Type == record.Decimal:
		return parquet.Decimal(leaf.Scale, leaf.Digits, bytesType(width)).Type()
	}
	return bytesType(leaf.Width)
}

// boundsOf returns bounds that borrow the values.
func (p *pager) boundsOf(leaf *node, values *stored) (b bounds) {
	order, count := orderOf(leaf), values.len()
	if order == nil || count == 0 || leaf.Type == record.Number && hasNaN(values) {
		return bounds{unknown: count > 0}
	}
	p.offsets = append(append(p.offsets[:0], 0), values.ends...)
	b.least, b.most, b.some = order.NewPage(0, count, order.NewValues(values.data, p.offsets)).Bounds()
	b.unknown = values.width == 0 && max(len(b.least.ByteArray()), len(b.most.ByteArray())) > longestBound
	return b
}

// hasNaN matters because readers disagree about where NaN stands.
func hasNaN(values *stored) bool {
	for i := range values.len() {
		if v := values.at(i); len(v) == 8 && math.IsNaN(math.Float64frombits(le.Uint64(v))) || len(v) == 4 && math.IsNaN(float64(math.Float32frombits(le.Uint32(v)))) {
			return true
		}
	}
	return false
}

// join widens the bounds, which keep their own memory, to take in others.
func (b *bounds) join(leaf *node, o bounds) {
	if b.unknown = b.unknown || o.unknown; b.unknown || !o.some {
		return
	}
	order := orderOf(leaf)
	if !b.some || order.Compare(o.least, b.least) < 0 {
		b.least = o.least.Clone()
	}
	if !b.some || order.Compare(o.most, b.most) > 0 {
		b.most = o.most.Clone()
	}
	b.some = true
}

func (b *bounds) statistics(leaf *node, nulls int64) (s statistics) {
	if s.Nulls.Set(nulls); !b.some || b.unknown {
		return s
	}
	least, most := b.least.AppendBytes(nil), b.most.AppendBytes(nil)
	if leaf.Type == record.Number {
		// The format has a bound of zero take in both signs.
		order := orderOf(leaf)
		zero := order.Kind().Value(make([]byte, leaf.Width))
		if order.Compare(b.least, zero) == 0 {
			least[leaf.Width-1] = 0x80
		}
		if order.Compare(b.most, zero) == 0 {
			most[leaf.Width-1] = 0
		}
	}
	s.Least.Set(string(least))
	s.Most.Set(string(most))
	s.LeastExact.Set(true)
	s.MostExact.Set(true)
	return s
}
