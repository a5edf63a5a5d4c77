package arrow

// This file carries a column from an input to the output as bytes, without making values of it.

import (
	"slices"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// carry fills an empty builder from the input's buffers, and reports false if the column must be decoded instead.
// That is also how any damage is reported.
func (b *builder) carry(batch *record.Batch, at int) bool {
	rows, whole := batch.Undecoded()
	from, isArrow := rows.(*claim)
	if !isArrow || !whole || !batch.Columns[at].Deferred {
		return false
	}
	a, first := from.batch.columns[batch.Columns[at].Cell], int64(from.first)
	shape := a.Shape
	shape.Stored.Required = false
	if !shape.Equal(&b.Shape) || a.index != nil || column.IsNested(&shape) || a.Type == record.Boolean || len(a.buffers) == 0 || a.Stored.Layout == record.View {
		return false
	}
	var present bitmap
	var data []byte
	var err error
	if a.nulls > 0 {
		if present, err = a.buffers[0].bits(first, from.rows, &from.memory); err != nil {
			return false
		}
	}
	if a.Width != 0 {
		data, err = a.buffers[1].items(first, from.rows, a.Width, &from.memory)
	} else {
		data, err = b.carryOffsets(a, from)
	}
	if err != nil {
		b.Reset()
		return false
	}
	b.Data, b.Present = append(b.Data, data...), slices.Grow(b.Present, from.rows)[:from.rows]
	for i := range b.Present {
		if b.Present[i] = 0; present.has(i) {
			b.Present[i] = 1
		}
	}
	return true
}

// carryOffsets fills Ends, and returns the bytes that they are in.
func (b *builder) carryOffsets(a *array, from *claim) ([]byte, error) {
	offsets, data, err := a.varying(int64(from.first), from.rows, &from.memory)
	if err != nil {
		return nil, err
	}
	if a.Type == record.String && !utf8.Valid(data) {
		return nil, column.ErrNotText
	}
	width := offsetWidth(&a.Shape)
	first := column.Int(offsets, width, 0)
	for i, start := 0, int64(0); i < from.rows; i++ {
		end := column.Int(offsets, width, i+1) - first
		if end < start || end > int64(len(data)) || a.Type == record.String && !startsCharacter(data, end) {
			return nil, errOffsets
		}
		b.Ends, start = append(b.Ends, uint32(end)), end
	}
	return data, nil
}
