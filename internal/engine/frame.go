package engine

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A frame is a batch as bytes: its length, the origin, the counts of rows and columns, the lines, and then
// the values column by column, but for those that a shelf can find again. Only the run that wrote a frame reads it.
const frameHeader = 8

// A value starts with its kind or one of these. A short cell adds its length to shortCell.
const (
	absent           = value.Kinds
	shortCell        = absent + 1
	longestShortCell = math.MaxUint8 - int(shortCell)
)

// shortText is the length below which a varint of it is one byte.
const shortText = 64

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
	for column := 0; column < len(b.Columns) && err == nil; column++ {
		if c := &b.Columns[column]; c.Deferred {
			dst = appendInts(dst, int64(c.Cell))
		} else {
			dst, err = appendColumn(appendInts(dst, -1), b, column)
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
		}
		dst, err = AppendAt(dst, b, row, column)
	}
	return dst, err
}

func appendInts(dst []byte, ints ...int64) []byte {
	for _, n := range ints {
		dst = binary.AppendVarint(dst, n)
	}
	return dst
}

func appendText(dst []byte, s string) []byte {
	return append(binary.AppendVarint(dst, int64(len(s))), s...)
}

// AppendAt appends one value of a batch, for a [Decoder].
func AppendAt(dst []byte, b *record.Batch, row, column int) ([]byte, error) {
	if c := &b.Columns[column]; c.Values == nil && len(b.Text.Rows) > 0 {
		if raw := b.Text.Raw(row, c.Cell); len(raw) <= longestShortCell && (raw == "" || raw[0] != '"') {
			return append(append(dst, byte(shortCell)+byte(len(raw))), raw...), nil
		}
	} else if b.Lacks(row, column) {
		return append(dst, byte(absent)), nil
	}
	return AppendValue(dst, b.Value(row, column))
}

// AppendValue appends a value of a row, for a [Decoder].
func AppendValue(dst []byte, v value.Value) (_ []byte, err error) {
	if v.Kind() == value.Cell && len(v.Str()) <= longestShortCell {
		return append(append(dst, byte(shortCell)+byte(len(v.Str()))), v.Str()...), nil
	}
	dst = append(dst, byte(v.Kind()))
	switch v.Kind() {
	case value.Null:
	case value.String, value.Cell, value.Bytes:
		dst = appendText(dst, v.Str())
	case value.Bool, value.Long, value.Date, value.Time:
		dst = binary.AppendVarint(dst, v.Long())
	case value.Double:
		dst = binary.AppendVarint(dst, int64(math.Float64bits(v.Double())))
	case value.Decimal, value.Exact:
		wide, coefficient, scale := v.Decimal().Parts()
		var digits []byte
		if wide != nil {
			digits, err = wide.GobEncode()
		}
		dst = appendText(appendInts(dst, coefficient, int64(scale)), value.Borrow(digits))
	case value.DateTime:
		dst = appendInts(dst, v.DateTime().Seconds, int64(v.DateTime().Nanos))
	case value.Moment:
		dst = appendInts(dst, v.Moment().Seconds, int64(v.Moment().Nanos), int64(v.Moment().Offset))
	case value.List:
		dst = appendInts(dst, int64(len(v.Items())))
		for _, item := range v.Items() {
			if dst, err = AppendValue(dst, item); err != nil {
				break
			}
		}
	case value.Record:
		dst = appendInts(dst, int64(len(v.Members())))
		for _, member := range v.Members() {
			if dst, err = AppendValue(appendText(dst, member.Name), member.Value); err != nil {
				break
			}
		}
	default:
		err = fmt.Errorf("a value of kind %d can't be in a row", v.Kind())
	}
	return dst, err
}

// decodeFrame fills an empty batch, whose text then borrows the frame.
func decodeFrame(frame []byte, b *record.Batch, kept *shelf) {
	d := Decoder{frame: frame}
	b.Origin = string(d.bytes())
	b.Len = int(d.Int())
	columns := int(d.Int())
	var line int64
	for range b.Len {
		line += d.Int()
		b.Lines = append(b.Lines, line)
	}
	kept.decode(&d, b)
	for column := range columns {
		if cell := d.Int(); cell >= 0 {
			b.Columns = append(b.Columns, record.Column{Cell: int(cell), Deferred: true})
		} else {
			b.Columns = append(b.Columns, record.Column{Values: d.values(b.NewValues(b.Len), column)})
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

// Decoder reads values and varints in the order in which they were appended. Their text borrows the bytes.
type Decoder struct {
	frame []byte
	at    int
}

// NewDecoder returns a decoder at the start of encoded.
func NewDecoder(encoded []byte) Decoder { return Decoder{frame: encoded} }

// Rest returns what has not been read.
func (d *Decoder) Rest() []byte { return d.frame[d.at:] }

// Int reads what binary.AppendVarint wrote.
func (d *Decoder) Int() int64 {
	n, size := binary.Varint(d.frame[d.at:])
	d.at += size
	return n
}

func (d *Decoder) bytes() []byte {
	size := int(d.Int())
	d.at += size
	return d.frame[d.at-size : d.at]
}

func (d *Decoder) text() string { return value.Borrow(d.bytes()) }

// Value reads a value for that column.
func (d *Decoder) Value(column int) value.Value {
	kind := value.Kind(d.frame[d.at])
	if d.at++; kind >= shortCell {
		start := d.at
		d.at += int(kind - shortCell)
		return value.OfCell(value.Borrow(d.frame[start:d.at]), column)
	}
	switch kind {
	case absent:
		return value.Absent
	case value.Cell:
		return value.OfCell(d.text(), column)
	case value.String:
		return value.OfString(d.text())
	case value.Bytes:
		return value.OfBytes(d.text())
	case value.Bool:
		return value.OfBool(d.Int() != 0)
	case value.Long:
		return value.OfLong(d.Int())
	case value.Date:
		return value.OfDate(date.Date(d.Int()))
	case value.Time:
		return value.OfTime(date.Time(d.Int()))
	case value.Double:
		return value.OfDouble(math.Float64frombits(uint64(d.Int())))
	case value.Decimal, value.Exact:
		return value.OfDecimalKind(kind, d.decimal())
	case value.DateTime:
		return value.OfDateTime(date.DateTime{Seconds: d.Int(), Nanos: int32(d.Int())})
	case value.Moment:
		return value.OfMoment(date.Moment{Seconds: d.Int(), Nanos: int32(d.Int()), Offset: int32(d.Int())})
	case value.List:
		items := make([]value.Value, d.Int())
		for i := range items {
			items[i] = d.Value(column)
		}
		return value.OfList(items)
	case value.Record:
		members := make([]value.Member, d.Int())
		for i := range members {
			members[i] = value.Member{Name: d.text(), Value: d.Value(column)}
		}
		return value.OfRecord(members)
	}
	return value.Nil
}

func (d *Decoder) decimal() decimal.Decimal {
	coefficient, scale := d.Int(), int32(d.Int())
	var wide *big.Int
	if digits := d.bytes(); len(digits) > 0 {
		wide = new(big.Int)
		if err := wide.GobDecode(digits); err != nil {
			panic(err) // GobEncode wrote them
		}
	}
	return decimal.FromParts(wide, coefficient, scale)
}
