package arrow

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// part is a field's values in one record batch. It is never changed, and workers share it.
type part struct {
	*field
	array arrow.Array
	// children holds the items of a list, the members of a record, or else the values of a dictionary.
	children []*part
	// mapped says that values mustn't borrow the buffers.
	mapped bool
}

// newPart adds to count the arrays that a record batch lists for it, and to values how many those hold.
func newPart(f *field, a arrow.Array, mapped bool, count, values *int) *part {
	if extended, ok := a.(array.ExtensionArray); ok {
		a = extended.Storage()
	}
	if data := a.Data(); len(data.Buffers()) == 0 {
		// The reader gives an array of the null type no buffers, and array.Validate wants one.
		data.Reset(arrow.Null, a.Len(), make([]*memory.Buffer, 1), nil, a.Len(), 0)
	}
	p := &part{field: f, array: a, mapped: mapped}
	*count, *values = *count+1, *values+a.Len()
	if indexed, ok := a.(*array.Dictionary); ok {
		p.children = []*part{newPart(f, indexed.Dictionary(), false, new(int), new(int))}
		return p
	}
	for i, child := range a.Data().Children() {
		p.children = append(p.children, newPart(f.children[i], array.MakeFromData(child), mapped, count, values))
	}
	return p
}

func (p *part) buffer(i int) []byte {
	if b := p.array.Data().Buffers()[i]; b != nil {
		return b.Bytes()[:b.Len():b.Len()]
	}
	return nil
}

// hold returns bytes that values may borrow.
func (p *part) hold(data []byte) []byte {
	if p.mapped {
		return bytes.Clone(data)
	}
	return data
}

var errOffsets = errors.New("its offsets lead outside its values")

// values returns the values from one position to another, in memory of their own.
func (p *part) values(from, to int64, arena *value.Arena) ([]value.Value, error) {
	if from < 0 || to < from || to > int64(p.array.Len()) {
		return nil, errOffsets
	}
	if to-from > column.MostItems {
		return nil, column.Excessf("it has %d items together, and the limit is %d", to-from, column.MostItems)
	}
	values := make([]value.Value, to-from)
	return values, p.load(values, int(from), arena)
}

// load fills dst with the values from a position on. What lies under a null may be anything.
func (p *part) load(dst []value.Value, from int, arena *value.Arena) error {
	if p.array.NullN() > 0 {
		clear(dst)
	}
	if len(dst) == 0 || p.array.NullN() == p.array.Len() {
		return nil
	}
	switch a := p.array.(type) {
	case *array.Dictionary:
		return p.loadIndexed(dst, from, a, arena)
	case array.ListLike:
		return p.loadLists(dst, from, a, arena)
	case *array.Struct:
		return p.loadRecords(dst, from, arena)
	case *array.Boolean:
		return p.each(dst, from, func(i int) (value.Value, error) { return value.OfBool(a.Value(i)), nil })
	case array.ViewLike:
		return p.loadViews(dst, from, arena)
	}
	if p.Width != 0 {
		return p.loadFixed(dst, from, arena)
	}
	return p.loadVarying(dst, from, arena)
}

// each sets the values that aren't null.
func (p *part) each(dst []value.Value, from int, get func(i int) (value.Value, error)) (err error) {
	for i := 0; i < len(dst) && err == nil; i++ {
		if p.array.IsValid(from + i) {
			dst[i], err = get(from + i)
		}
	}
	return err
}

func (p *part) loadFixed(dst []value.Value, from int, arena *value.Arena) (err error) {
	data := p.buffer(1)[from*p.Width:][:len(dst)*p.Width]
	if p.Type == record.Bytes {
		data = p.hold(data)
	}
	for start, end := 0, 0; start < len(dst) && err == nil; start = end + 1 {
		if end = start; p.array.NullN() == 0 {
			end = len(dst)
		}
		for end < len(dst) && p.array.IsValid(from+end) {
			end++
		}
		err = p.Decode(dst[start:end], data[start*p.Width:], arena)
	}
	return err
}

func (p *part) loadIndexed(dst []value.Value, from int, a *array.Dictionary, arena *value.Arena) (err error) {
	dictionary, size := p.children[0], p.children[0].array.Len()
	var all []value.Value
	if size <= len(dst) {
		all, err = dictionary.values(0, int64(size), arena)
	}
	if err != nil {
		return err
	}
	return p.each(dst, from, func(i int) (value.Value, error) {
		switch at := a.GetValueIndex(i); {
		case at < 0 || at >= size:
			return value.Nil, errors.New("an index lies outside its dictionary")
		case all != nil:
			return all[at], nil
		default:
			err := dictionary.load(dst[i-from:][:1], at, arena)
			return dst[i-from], err
		}
	})
}

// varying returns the offsets of n values whose length varies, and the bytes from the first of those to the last. sound
// says that each value is known to be of its type.
func (p *part) varying(from, n int) (offsets []byte, width int, data []byte, sound bool, _ error) {
	if width = 4; p.Stored.Layout == record.Large {
		width = 8
	}
	offsets, data = p.buffer(1)[from*width:][:(n+1)*width], p.buffer(2)
	first, last := column.Int(offsets, width, 0), column.Int(offsets, width, n)
	if first < 0 || last < first || last > int64(len(data)) {
		return nil, 0, nil, false, errOffsets
	}
	isText := p.Type == record.String
	sound = !isText || utf8check.Valid(data[first:last])
	for i, start := 1, first; i < n; i++ {
		end := column.Int(offsets, width, i)
		if end < start || end > last {
			return nil, 0, nil, false, errOffsets
		} else if start = end; isText && end < last && !utf8.RuneStart(data[end]) {
			sound = false
		}
	}
	return offsets, width, data[first:last], sound, nil
}

func (p *part) loadVarying(dst []value.Value, from int, arena *value.Arena) error {
	offsets, width, data, sound, err := p.varying(from, len(dst))
	if err != nil {
		return err
	}
	data = p.hold(data)
	first, all, nulls := column.Int(offsets, width, 0), value.Borrow(data), p.array.NullN() > 0
	for i, start := 0, int64(0); i < len(dst) && err == nil; i++ {
		end := column.Int(offsets, width, i+1) - first
		switch {
		case nulls && p.array.IsNull(from+i):
		case sound && p.Type == record.String:
			dst[i] = value.OfString(all[start:end])
		default:
			dst[i], err = p.One(data[start:end], arena)
		}
		start = end
	}
	return err
}

func (p *part) loadViews(dst []value.Value, from int, arena *value.Arena) error {
	a := p.array.(array.ViewLike)
	return p.each(dst, from, func(i int) (value.Value, error) {
		// A view is a length and then the bytes, or if there are too many, their first four, a buffer and an offset.
		view := a.ValueHeader(i)
		if view.IsInline() {
			return p.One(p.hold(view.InlineBytes()), arena)
		} else if view.BufferIndex() < 0 {
			return value.Nil, errOffsets
		}
		return p.One(p.hold(p.buffer(2 + int(view.BufferIndex()))[view.BufferOffset():][:view.Len()]), arena)
	})
}

func (p *part) loadLists(dst []value.Value, from int, a array.ListLike, arena *value.Arena) error {
	first, last := int64(p.children[0].array.Len()), int64(0)
	for i := from; i < from+len(dst); i++ {
		if start, end := a.ValueOffsets(i); a.IsValid(i) && end < start {
			return errOffsets
		} else if a.IsValid(i) && end > start {
			first, last = min(first, start), max(last, end)
		}
	}
	items, err := p.children[0].values(min(first, last), last, arena)
	if err != nil {
		return err
	}
	return p.each(dst, from, func(i int) (value.Value, error) {
		if start, end := a.ValueOffsets(i); end > start {
			return column.Collect(&p.Shape, items[start-first:end-first:end-first])
		}
		return column.Collect(&p.Shape, nil)
	})
}

func (p *part) loadRecords(dst []value.Value, from int, arena *value.Arena) error {
	count := len(p.children)
	var members []value.Member
	for at, child := range p.children {
		values, err := child.values(int64(from), int64(from+len(dst)), arena)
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
	return p.each(dst, from, func(i int) (value.Value, error) { return value.OfRecord(members[(i-from)*count:][:count:count]), nil })
}
