package column

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/utf8check"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Vector gathers values of one Scalar as bytes.
type Vector struct {
	Scalar
	// Packed is Parquet's way: a null takes no room.
	Packed bool

	Data []byte
	// Ends holds where each value ends in Data, if the length varies.
	Ends []uint32
	// Present has a 1 for each value and a 0 for each null.
	Present []byte
}

// Reset empties the vector.
func (v *Vector) Reset() { v.Data, v.Ends, v.Present = v.Data[:0], v.Ends[:0], v.Present[:0] }

// Add adds a value of a field, or a part of one, that Conform gave.
func (v *Vector) Add(x value.Value, field *record.Field) (err error) {
	if x.IsNull() {
		v.AddNull()
		return nil
	}
	if v.Data, err = v.Append(v.Data, x); err != nil {
		return Misfit(field, x, err)
	}
	if v.Present = append(v.Present, 1); v.Width == 0 {
		v.Ends = append(v.Ends, uint32(len(v.Data)))
	}
	return nil
}

// AddNull adds a null.
func (v *Vector) AddNull() {
	switch v.Present = append(v.Present, 0); {
	case v.Packed:
	case v.Width == 0:
		v.Ends = append(v.Ends, uint32(len(v.Data)))
	default:
		v.Data = append(v.Data, make([]byte, v.Width)...)
	}
}

// Misfit is the error for a value that its column can't hold. why completes "is 7, which ...".
func Misfit(field *record.Field, x value.Value, why error) error {
	text, _ := value.AppendText(nil, x)
	return fmt.Errorf("field %s is %s, which %w", diag.Quote(field.Name), diag.Quote(string(text)), why)
}

// Check returns an error if the vector holds more than a page or a buffer may.
func (v *Vector) Check(field *record.Field) error {
	if len(v.Data) > MostBlock {
		return TooLarge(field)
	}
	return nil
}

// TooLarge is the error for a column that takes more than MostBlock in one batch.
func TooLarge(field *record.Field) error {
	return fmt.Errorf("field %s takes more than 1 GB in a few neighbouring rows", diag.Quote(field.Name))
}

// AddColumn adds a column of a batch to an empty vector.
func (v *Vector) AddColumn(b *record.Batch, column int, field *record.Field, faults *Faults) {
	b.Load(column)
	if v.Type == record.String && v.Width == 0 && (field.Type == record.String || field.Type == record.Undeclared) && v.addTexts(b, column) {
		return
	}
	v.Reset()
	values, want := b.Columns[column].Values, usualKinds[v.Type]
	for row := 0; row < b.Len; row++ {
		if row = v.addWords(b, column, field, row); row == b.Len {
			break
		}
		var x value.Value
		var err error
		if values != nil {
			x = values[row]
		} else {
			x = b.Value(row, column)
		}
		if x.Kind() != want && (!x.IsNull() || v.Stored.Required) {
			x, err = Conform(x, field, &v.Shape, &b.Arena)
		}
		if err == nil {
			err = v.Add(x, field)
		}
		if err != nil {
			faults.Note(row, err)
		}
	}
}

// usualKinds holds, for each type, a kind that needs no conforming. Object is in no row.
var usualKinds = [...]value.Kind{
	record.String: value.String, record.Integer: value.Long, record.Number: value.Double, record.Decimal: value.Decimal,
	record.Boolean: value.Bool, record.Date: value.Date, record.Time: value.Time, record.Timestamp: value.Object,
	record.Bytes: value.Bytes, record.List: value.List, record.Record: value.Record,
}

// addTexts is AddColumn for the usual column of text. It gives up on any other.
func (v *Vector) addTexts(b *record.Batch, column int) bool {
	if v.Stored.Form == record.AllNull {
		return false
	}
	c, data, ends := &b.Columns[column], v.Data, slices.Grow(v.Ends, b.Len)
	present := slices.Grow(v.Present, b.Len)[:b.Len]
	for row := range present {
		var text string
		var has bool
		if c.Values == nil {
			if text = b.Text.Raw(row, c.Cell); text != "" && text[0] == '"' {
				text = record.Unquote(text, &b.Arena)
			}
			has = text != ""
		} else if x := &c.Values[row]; x.Kind() == value.String || x.Kind() == value.Cell {
			text = x.Str()
			has = text != "" || x.Kind() == value.String
		} else if !x.IsNull() {
			return false
		}
		if present[row] = 0; has {
			present[row], data = 1, append(data, text...)
		}
		if has || !v.Packed {
			ends = append(ends, uint32(len(data)))
		}
	}
	v.Data, v.Ends, v.Present = data, ends, present
	// Half a surrogate pair starts with this byte, and is all that can keep a row's text from being UTF-8.
	return (bytes.IndexByte(data, 0xED) < 0 || utf8check.Valid(data)) && (!v.Stored.Required || bytes.IndexByte(present, 0) < 0)
}

// AppendBits appends bytes that are 0 or 1 as bits, the lowest first.
func AppendBits(dst, flags []byte) []byte {
	const gather = 0x0102040810204080 // moves the low bit of each byte into the top byte
	for ; len(flags) >= 8; flags = flags[8:] {
		dst = append(dst, byte(le.Uint64(flags)*gather>>56))
	}
	if len(flags) > 0 {
		var last [8]byte
		copy(last[:], flags)
		dst = AppendBits(dst, last[:])
	}
	return dst
}

// Conform is Field.Conform for a shape that may be required.
func Conform(x value.Value, field *record.Field, shape *record.Shape, arena *value.Arena) (value.Value, error) {
	if x.Kind() == usualKinds[shape.Type] {
		return x, nil
	}
	x, err := field.Conform(x, shape, arena)
	if err == nil && x.IsNull() && shape.Stored.Required {
		err = errors.New("field " + diag.Quote(field.Name) + " holds a null where its type allows none")
	}
	return x, err
}
