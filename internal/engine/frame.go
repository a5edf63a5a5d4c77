package engine

import (
	"encoding/binary"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A frame is a batch as bytes: its length, the origin, the counts of rows and columns, the lines, the Text if most
// of it is wanted, and then the values column by column, but for those that are in the Text or that a shelf can find
// again. Only the run that wrote a frame reads it.
const frameHeader = 8

// Each column starts with where its values are.
const (
	inFrame = iota
	inText
	onShelf
)

// appendFrame may be given a nil shelf.
func appendFrame(dst []byte, b *record.Batch, kept *shelf) (_ []byte, err error) {
	start := len(dst)
	dst = appendText(append(dst, make([]byte, frameHeader)...), b.Origin)
	dst = appendInts(dst, int64(b.Len), int64(len(b.Columns)))
	var previous int64
	for _, line := range b.Lines[:b.Len] {
		dst, previous = binary.AppendVarint(dst, line-previous), line
	}
	dst, err = kept.append(dst, b)
	dst, hasText := appendCells(dst, b)
	for column := 0; column < len(b.Columns) && err == nil; column++ {
		switch c := &b.Columns[column]; {
		case c.Deferred:
			dst = appendInts(dst, onShelf, int64(c.Cell))
		case c.Values == nil && hasText:
			dst = appendInts(dst, inText, int64(c.Cell))
		default:
			dst, err = appendColumn(appendInts(dst, inFrame), b, column)
		}
	}
	if err != nil {
		return dst[:start], err
	}
	binary.LittleEndian.PutUint64(dst[start:], uint64(len(dst)-start-frameHeader))
	return dst, nil
}

// appendColumn is AppendAt for each row. Short text is worth sparing the calls.
func appendColumn(dst []byte, b *record.Batch, column int) (_ []byte, err error) {
	c := b.Columns[column]
	for row := 0; row < b.Len && err == nil; row++ {
		if c.Values == nil {
			if raw := b.Text.Raw(row, c.Cell); len(raw) <= longestShortCell && (raw == "" || raw[0] != '"') {
				dst = append(append(dst, byte(shortCell)+byte(len(raw))), raw...)
				continue
			}
		} else if v := &c.Values[row]; v.Kind() == value.String && len(v.Str()) < shortText {
			dst = append(append(dst, byte(value.String), byte(2*len(v.Str()))), v.Str()...)
			continue
		} else if *v != value.Absent {
			dst, err = AppendValue(dst, *v)
			continue
		}
		dst, err = AppendAt(dst, b, row, column)
	}
	return dst, err
}

// decodeFrame fills an empty batch, whose text then borrows the frame.
func decodeFrame(frame []byte, b *record.Batch, kept *shelf) {
	d := Decoder{frame: frame, Arena: &b.Arena}
	b.Origin = string(d.bytes())
	b.Len = int(d.Int())
	columns := int(d.Int())
	var line int64
	for range b.Len {
		line += d.Int()
		b.Lines = append(b.Lines, line)
	}
	kept.decode(&d, b)
	d.cells(b)
	for column := range columns {
		if where := d.Int(); where == inFrame {
			b.Columns = append(b.Columns, record.Column{Values: d.values(b.NewValues(b.Len), column)})
		} else {
			b.Columns = append(b.Columns, record.Column{Cell: int(d.Int()), Deferred: where == onShelf})
		}
	}
}

// values fills dst as Value would, and returns it.
func (d *Decoder) values(dst []value.Value, column int) []value.Value {
	all, at := value.Borrow(d.frame), d.at
	for row := range dst {
		switch kind := value.Kind(all[at]); {
		case kind >= shortCell:
			text := all[at+1:][:kind-shortCell]
			dst[row], at = value.OfCell(text, column), at+1+len(text)
		case kind == value.String && all[at+1] < 2*shortText:
			text := all[at+2:][:all[at+1]/2]
			dst[row], at = value.OfString(text), at+2+len(text)
		default:
			d.at = at
			dst[row] = d.Value(column)
			at = d.at
		}
	}
	d.at = at
	return dst
}
