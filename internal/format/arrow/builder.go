package arrow

import (
	"cmp"
	"fmt"

	"github.com/apache/arrow-go/v18/arrow"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// builder gathers the values of one field. For a list, Ends counts items.
type builder struct {
	column.Vector
	kind     arrow.DataType
	children []*builder
	// With a dictionary, the vector holds indexes.
	dictionary *dictionary

	members    []value.Value
	bits, room []byte
}

// dictionary holds each distinct value of a field once.
type dictionary struct {
	values  builder
	indexes keyed.Index
	key     []byte
}

// newGatherer returns a builder that has no children and no dictionary.
func newGatherer(s record.Shape, kind arrow.DataType) builder {
	return builder{Vector: column.Vector{Scalar: column.Scalar{Shape: s, Width: widthOf(kind)}}, kind: kind}
}

func (e *encoder) newBuilder(s record.Shape, kind arrow.DataType) *builder {
	if indexed, ok := kind.(*arrow.DictionaryType); ok {
		d := &dictionary{values: newGatherer(s, indexed.ValueType)}
		if shared := e.target.shared; shared != nil {
			d = shared[len(e.dictionaries)]
		}
		e.dictionaries = append(e.dictionaries, d)
		// No index is so large that the sign of 64 bits would matter.
		b := newGatherer(column.Whole(s.Stored.IndexBits, !s.Stored.UnsignedIndex || s.Stored.IndexBits == 64), indexed.IndexType)
		b.kind, b.dictionary = kind, d
		return &b
	}
	b := newGatherer(s, kind)
	if list, ok := kind.(arrow.ListLikeType); ok {
		b.children = []*builder{e.newBuilder(*s.Item, list.Elem())}
	}
	for i, m := range s.Members {
		b.children = append(b.children, e.newBuilder(m.Shape, kind.(*arrow.StructType).Field(i).Type))
	}
	return &b
}

func (b *builder) reset() {
	b.Reset()
	for _, child := range b.children {
		child.reset()
	}
}

func (b *builder) addColumn(batch *record.Batch, at int, field *record.Field, faults *column.Faults) {
	if batch.Load(at); batch.Damage() != nil {
		return
	}
	if b.dictionary == nil && !column.IsNested(&b.Shape) {
		b.AddColumn(batch, at, field, faults)
		return
	}
	for row := range batch.Len {
		if err := b.add(batch.Value(row, at), field, &batch.Arena); err != nil {
			faults.Note(row, err)
		}
	}
}

func (b *builder) add(x value.Value, field *record.Field, arena *value.Arena) (err error) {
	shape := &b.Shape
	if b.dictionary != nil {
		shape = &b.dictionary.values.Shape
	}
	switch x, err = column.Conform(x, field, shape, arena); {
	case err != nil:
		return err
	case x.IsNull():
		b.addNull(false)
		return nil
	case b.dictionary != nil:
		return b.addIndex(x, field)
	case !column.IsNested(shape):
		return b.Add(x, field)
	}
	var parts []value.Value
	if b.Item != nil {
		parts, err = column.Items(x, field, shape)
	} else {
		b.members, err = column.AppendMembers(b.members[:0], x, field, shape)
		parts = b.members
	}
	for i := 0; i < len(parts) && err == nil; i++ {
		err = b.children[i%len(b.children)].add(parts[i], field, arena)
	}
	b.end(1)
	return err
}

// addNull adds a null. If it only fills the place under another null, a required field has a zero instead.
func (b *builder) addNull(filler bool) {
	if !column.IsNested(&b.Shape) {
		b.AddNull()
	} else {
		for _, child := range b.children {
			if b.Item == nil {
				child.addNull(true)
			}
			for range b.Stored.Size {
				child.addNull(true)
			}
		}
		b.end(0)
	}
	if filler && b.Stored.Required && b.dictionary == nil {
		b.Present[len(b.Present)-1] = 1
	}
}

// end ends a list or a record.
func (b *builder) end(present byte) {
	if b.Present = append(b.Present, present); b.Item != nil {
		b.Ends = append(b.Ends, uint32(len(b.children[0].Present)))
	}
}

func (b *builder) addIndex(x value.Value, field *record.Field) (err error) {
	d := b.dictionary
	if d.key, err = d.values.Append(d.key[:0], x); err != nil {
		return column.Misfit(field, x, err)
	}
	key := value.Borrow(d.key)
	index := d.indexes.Find(keyed.Hash(key), key)
	known := index >= 0
	if !known {
		index = d.indexes.Len()
	}
	if b.Add(value.OfLong(int64(index)), field) != nil {
		return fmt.Errorf("field %s has more distinct values than its dictionary's %d bits can count", diag.Quote(field.Name), 8*b.Width)
	}
	if known {
		return nil
	}
	d.indexes.Number(keyed.Hash(key), key)
	return d.values.Add(x, field)
}

// nullSize returns the bytes that even a null takes.
func (b *builder) nullSize() float64 {
	size := float64(1 + b.Width)
	for _, child := range b.children {
		if b.Item == nil {
			size += child.nullSize()
		} else {
			size += float64(b.Stored.Size) * child.nullSize()
		}
	}
	return size
}

// check returns an error if any buffer is too large.
func (b *builder) check(field *record.Field) error {
	err := b.Check(field)
	if b.dictionary != nil {
		err = cmp.Or(err, b.dictionary.values.Check(field))
	}
	for _, child := range b.children {
		err = cmp.Or(err, child.check(field))
	}
	return err
}
