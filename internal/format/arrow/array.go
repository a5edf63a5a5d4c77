package arrow

import (
	"errors"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// array is a field's values in one record batch.
type array struct {
	*field
	length, nulls int64
	buffers       []buffer
	children      []*array
	dictionary    []value.Value
}

// bitmap is bits from some position on. The zero bitmap has them all set.
type bitmap struct {
	data  []byte
	first int
}

func (b bitmap) has(i int) bool {
	i += b.first
	return b.data == nil || b.data[i>>3]>>(i&7)&1 != 0
}

func (b *buffer) bits(from int64, n int, m *memory) (bitmap, error) {
	data, err := b.read(from/8, (from%8+int64(n)+7)/8, m)
	return bitmap{data, int(from % 8)}, err
}

func (b *buffer) items(from int64, n, width int, m *memory) ([]byte, error) {
	return b.read(from*int64(width), int64(n)*int64(width), m)
}

var errOffsets = errors.New("its offsets lead outside its values")

// values returns the values from one position to another, in memory of their own.
func (a *array) values(from, to int64, m *memory) ([]value.Value, error) {
	if from < 0 || to < from || to > a.length {
		return nil, errOffsets
	}
	if to-from > column.MostItems {
		return nil, column.Excessf("it has %d items together, and the limit is %d", to-from, column.MostItems)
	}
	values := make([]value.Value, to-from)
	return values, a.load(values, from, m)
}

// load fills dst with the values from a position on. What lies under a null may be anything.
func (a *array) load(dst []value.Value, from int64, m *memory) (err error) {
	if len(dst) == 0 || a.nulls == a.length || len(a.buffers) == 0 {
		clear(dst)
		return nil
	}
	var present bitmap
	if a.nulls > 0 {
		if present, err = a.buffers[0].bits(from, len(dst), m); err != nil {
			return err
		}
		clear(dst)
	}
	switch {
	case a.index != nil:
		return a.loadIndexed(dst, from, present, m)
	case a.Item != nil:
		return a.loadLists(dst, from, present, m)
	case a.Type == record.Record:
		return a.loadRecords(dst, from, present, m)
	case a.Type == record.Boolean:
		bits, err := a.buffers[1].bits(from, len(dst), m)
		for i := 0; i < len(dst) && err == nil; i++ {
			if present.has(i) {
				dst[i] = value.OfBool(bits.has(i))
			}
		}
		return err
	case a.Width != 0:
		return a.loadFixed(dst, from, present, m)
	case a.Stored.Layout == record.View:
		return a.loadViews(dst, from, present, m)
	}
	return a.loadVarying(dst, from, present, m)
}

func (a *array) loadFixed(dst []value.Value, from int64, present bitmap, m *memory) error {
	data, err := a.buffers[1].items(from, len(dst), a.Width, m)
	for start, end := 0, 0; start < len(dst) && err == nil; start = end + 1 {
		if end = start; present.data == nil {
			end = len(dst)
		}
		for end < len(dst) && present.has(end) {
			end++
		}
		err = a.Decode(dst[start:end], data[start*a.Width:], m.arena)
	}
	return err
}

func (a *array) loadIndexed(dst []value.Value, from int64, present bitmap, m *memory) error {
	width, mask := a.index.Width, ^uint64(0)
	if a.index.Stored.Form == record.Unsigned {
		mask >>= 64 - 8*width
	}
	data, err := a.buffers[1].items(from, len(dst), width, m)
	for i := 0; i < len(dst) && err == nil; i++ {
		if at := uint64(column.Int(data, width, i)) & mask; !present.has(i) {
			continue
		} else if at < uint64(len(a.dictionary)) {
			dst[i] = a.dictionary[at]
		} else {
			err = errors.New("an index lies outside its dictionary")
		}
	}
	return err
}

// varying returns the offsets of n values whose length varies, and the bytes from the first of those to the last.
func (a *array) varying(from int64, n int, m *memory) (offsets, data []byte, err error) {
	width := offsetWidth(&a.Shape)
	if offsets, err = a.buffers[1].items(from, n+1, width, m); err != nil {
		return nil, nil, err
	}
	first := column.Int(offsets, width, 0)
	data, err = a.buffers[2].read(first, column.Int(offsets, width, n)-first, m)
	return offsets, data, err
}

func startsCharacter(text []byte, at int64) bool {
	return at == int64(len(text)) || utf8.RuneStart(text[at])
}

func (a *array) loadVarying(dst []value.Value, from int64, present bitmap, m *memory) error {
	offsets, data, err := a.varying(from, len(dst), m)
	if err != nil {
		return err
	}
	width, all := offsetWidth(&a.Shape), value.Borrow(data)
	first, sound := column.Int(offsets, width, 0), a.Type == record.String && utf8.Valid(data)
	for i, start := 0, int64(0); i < len(dst) && err == nil; i++ {
		end := column.Int(offsets, width, i+1) - first
		switch {
		case end < start || end > int64(len(all)):
			return errOffsets
		case !present.has(i):
		case sound && startsCharacter(data, start) && startsCharacter(data, end):
			dst[i] = value.OfString(all[start:end])
		default:
			dst[i], err = a.One(data[start:end], m.arena)
		}
		start = end
	}
	return err
}

// A view is a length and then the bytes, or if there are too many, their first four, a buffer and an offset.
const viewSize, mostInView = 16, 12

func (a *array) loadViews(dst []value.Value, from int64, present bitmap, m *memory) error {
	views, err := a.buffers[1].items(from, len(dst), viewSize, m)
	for i := 0; i < len(dst) && err == nil; i++ {
		view := views[i*viewSize:]
		var data []byte
		switch size, at := column.Int(view, 4, 0), column.Int(view, 4, 2)+2; {
		case !present.has(i):
			continue
		case size >= 0 && size <= mostInView:
			data = view[4 : 4+size]
		case at < 2 || at >= int64(len(a.buffers)):
			return errOffsets
		default:
			data, err = a.buffers[at].readHeld(column.Int(view, 4, 3), size)
		}
		if err == nil {
			dst[i], err = a.One(data, m.arena)
		}
	}
	return err
}

// bounds returns what gives the positions, among the items, of each of n lists.
func (a *array) bounds(from int64, n int, m *memory) (func(i int) (start, end int64), error) {
	width := offsetWidth(&a.Shape)
	if size := int64(a.Stored.Size); size != 0 {
		return func(i int) (int64, int64) { return (from + int64(i)) * size, (from + int64(i) + 1) * size }, nil
	}
	if a.Stored.Layout&record.View == 0 {
		offsets, err := a.buffers[1].items(from, n+1, width, m)
		return func(i int) (int64, int64) { return column.Int(offsets, width, i), column.Int(offsets, width, i+1) }, err
	}
	offsets, err := a.buffers[1].items(from, n, width, m)
	if err != nil {
		return nil, err
	}
	sizes, err := a.buffers[2].items(from, n, width, m)
	return func(i int) (int64, int64) {
		start := column.Int(offsets, width, i)
		return start, start + column.Int(sizes, width, i)
	}, err
}

func (a *array) loadLists(dst []value.Value, from int64, present bitmap, m *memory) error {
	bounds, err := a.bounds(from, len(dst), m)
	if err != nil {
		return err
	}
	first, last := a.children[0].length, int64(0)
	for i := range dst {
		if start, end := bounds(i); present.has(i) && end < start {
			return errOffsets
		} else if present.has(i) && end > start {
			first, last = min(first, start), max(last, end)
		}
	}
	items, err := a.children[0].values(min(first, last), last, m)
	for i := 0; i < len(dst) && err == nil; i++ {
		if start, end := bounds(i); present.has(i) && end == start {
			dst[i], err = column.Collect(&a.Shape, nil)
		} else if present.has(i) {
			dst[i], err = column.Collect(&a.Shape, items[start-first:end-first:end-first])
		}
	}
	return err
}

func (a *array) loadRecords(dst []value.Value, from int64, present bitmap, m *memory) error {
	count := len(a.children)
	var members []value.Member
	for at, child := range a.children {
		values, err := child.values(from, from+int64(len(dst)), m)
		if err != nil {
			return err
		}
		if at == 0 {
			members = make([]value.Member, count*len(dst))
		}
		for i, v := range values {
			members[i*count+at] = value.Member{Name: child.name, Value: v}
		}
	}
	for i := range dst {
		if present.has(i) {
			dst[i] = value.OfRecord(members[i*count:][:count:count])
		}
	}
	return nil
}
