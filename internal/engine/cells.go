package engine

import (
	"encoding/binary"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// This file puts the Text of a batch in a frame whole, which costs far less than a cell at a time.

// longStep says that the four bytes after it hold a position, which is too far from the one before for a byte.
const longStep = 0xFF

// appendCells appends a batch's Text, and reports true, if its columns have most of the bytes.
func appendCells(dst []byte, b *record.Batch) ([]byte, bool) {
	t, wanted := &b.Text, 0
	for _, c := range b.Columns {
		if c.Values == nil && !c.Deferred && b.Len > 0 {
			wanted += (len(t.Raw(0, c.Cell)) + len(t.Raw(b.Len-1, c.Cell)) + 2) * b.Len / 2
		}
	}
	if 3*wanted <= 2*len(t.Data) {
		return appendInts(dst, 0), false
	}
	// With no Delimiter, spare quotes and strays needn't be known.
	delimiter, noQuotes := t.Delimiter, int64(0)
	if len(t.Spare)+len(t.Strays) > 0 {
		delimiter = 0
	}
	if t.NoQuotes {
		noQuotes = 1
	}
	dst = appendText(appendInts(dst, int64(len(t.Bounds)), int64(delimiter), noQuotes), t.Data)
	return appendPositions(appendPositions(dst, t.Bounds), t.Rows[:b.Len]), true
}

func appendPositions(dst []byte, positions []uint32) []byte {
	var previous uint32
	for _, at := range positions {
		if step := at - previous; step < longStep {
			dst = append(dst, byte(step))
		} else {
			dst = binary.LittleEndian.AppendUint32(append(dst, longStep), at)
		}
		previous = at
	}
	return dst
}

// cells reverses appendCells.
func (d *Decoder) cells(b *record.Batch) {
	if bounds := int(d.Int()); bounds > 0 {
		t := &b.Text
		t.Delimiter, t.NoQuotes, t.Data = byte(d.Int()), d.Int() != 0, d.text()
		t.Bounds = d.positions(b.NewBounds(bounds))
		t.Rows = d.positions(slices.Grow(t.Rows, b.Len)[:b.Len])
	}
}

func (d *Decoder) positions(dst []uint32) []uint32 {
	frame, next, at := d.frame, d.at, uint32(0)
	for i := range dst {
		step := frame[next]
		if next, at = next+1, at+uint32(step); step == longStep {
			next, at = next+4, binary.LittleEndian.Uint32(frame[next:])
		}
		dst[i] = at
	}
	d.at = next
	return dst
}
