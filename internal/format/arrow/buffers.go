package arrow

// This file hands what a builder has gathered to arrow-go.

import (
	"bytes"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// data returns an array that borrows the builder's bytes. Its dictionaries are empty unless they are asked for.
func (b *builder) data(dictionaries bool) *array.Data {
	count, nulls := len(b.Present), bytes.Count(b.Present, []byte{0})
	buffers := []*memory.Buffer{nil}
	put := func(data []byte) { buffers = append(buffers, memory.NewBufferBytes(data)) }
	if nulls > 0 && b.Stored.Form != record.AllNull {
		b.bits = column.AppendBits(b.bits[:0], b.Present)
		buffers[0] = memory.NewBufferBytes(b.bits)
	}
	switch view := b.Stored.Layout&record.View != 0; {
	case b.Stored.Form == record.AllNull || b.Item == nil && b.Type == record.Record || b.Item != nil && b.Stored.Size != 0:
	case b.Type == record.Boolean:
		put(column.AppendBits(nil, b.Data))
	case b.Width != 0:
		put(b.Data)
	case b.Item != nil && view:
		starts, sizes := b.offsets(), bytes.Clone(b.offsets())
		width := len(starts) / (count + 1)
		for i, end := range b.Ends {
			le.PutUint32(sizes[i*width:], end-le.Uint32(starts[i*width:]))
		}
		put(starts[:count*width])
		put(sizes[:count*width])
	case b.Item != nil:
		put(b.offsets())
	case view:
		put(b.views())
		put(b.Data)
	default:
		put(b.offsets())
		put(b.Data)
	}
	if b.dictionary != nil {
		values := &b.dictionary.values
		if !dictionaries {
			values = new(newGatherer(values.Shape, values.kind))
		}
		return array.NewDataWithDictionary(b.kind, count, buffers, nulls, 0, values.data(false))
	}
	var children []arrow.ArrayData
	for _, child := range b.children {
		children = append(children, child.data(dictionaries))
	}
	return array.NewData(b.kind, count, buffers, children, nulls, 0)
}

func (b *builder) offsets() []byte {
	width := 4
	if b.Stored.Layout&record.Large != 0 && b.Stored.Form != record.KeyValues {
		width = 8
	}
	b.room = append(b.room[:0], make([]byte, width*(len(b.Ends)+1))...)
	for i, end := range b.Ends {
		le.PutUint32(b.room[(i+1)*width:], end)
	}
	return b.room
}

func (b *builder) views() []byte {
	views, start := make([]arrow.ViewHeader, len(b.Ends)), uint32(0)
	for i, end := range b.Ends {
		if views[i].SetBytes(b.Data[start:end]); !views[i].IsInline() {
			views[i].SetIndexOffset(0, int32(start))
		}
		start = end
	}
	return arrow.ViewHeaderTraits.CastToBytes(views)
}
