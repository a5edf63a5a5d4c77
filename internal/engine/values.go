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

// This file spells values as bytes that only this same program reads.

// A value starts with its kind or one of these. A short cell adds its length to shortCell.
const (
	absent           = value.Kinds
	shortCell        = absent + 1
	longestShortCell = math.MaxUint8 - int(shortCell)
)

// shortText is the length below which a varint of it is one byte.
const shortText = 64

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
		dst = appendText(binary.AppendVarint(binary.AppendVarint(dst, coefficient), int64(scale)), value.Borrow(digits))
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

// Decoder reads values and varints in the order in which they were appended. Their text borrows the bytes.
type Decoder struct {
	// Arena, unless it is nil, holds the lists and records.
	Arena *value.Arena
	frame []byte
	at    int
}

// NewDecoder returns a decoder at the start of encoded.
func NewDecoder(encoded []byte) Decoder { return Decoder{frame: encoded} }

// Rest returns what has not been read.
func (d *Decoder) Rest() []byte { return d.frame[d.at:] }

// Int reads what binary.AppendVarint wrote.
func (d *Decoder) Int() int64 {
	var zigzag uint64
	frame, at := d.frame, d.at
	for shift := 0; ; shift += 7 {
		b := frame[at]
		if zigzag, at = zigzag|uint64(b&0x7F)<<(shift&63), at+1; b < 0x80 {
			break
		}
	}
	d.at = at
	return int64(zigzag>>1) ^ -int64(zigzag&1)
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
		list, items := d.arena().List(int(d.Int()))
		for i := range items {
			items[i] = d.Value(column)
		}
		return list
	case value.Record:
		whole, members := d.arena().Record(int(d.Int()))
		for i := range members {
			members[i] = value.Member{Name: d.text(), Value: d.Value(column)}
		}
		return whole
	}
	return value.Nil
}

func (d *Decoder) arena() *value.Arena {
	if d.Arena == nil {
		return &onHeap
	}
	return d.Arena
}

// onHeap is never changed, as it is given no strings.
var onHeap = value.Arena{Copying: true}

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
