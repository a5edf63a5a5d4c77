package lookup

import (
	"encoding/binary"
	"math"

	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/value"
)

// packer spells a value in few bytes: its kind, and then a text or two numbers.
type packer struct {
	// others holds the lists, the records and the wide decimals, which take otherBytes.
	others     []value.Value
	otherBytes int
}

func (p *packer) pack(dst []byte, v value.Value) []byte {
	var n, more int64
	k := v.Kind()
	switch k {
	case value.Null:
		return append(dst, byte(k))
	case value.Cell, value.String, value.Bytes:
		return keyed.AppendText(append(dst, byte(k)), v.Str())
	case value.Bool, value.Long, value.Double, value.Date, value.Time:
		n = v.Long()
	case value.DateTime:
		n, more = v.DateTime().Seconds, int64(v.DateTime().Nanos)
	case value.Moment:
		n, more = v.Moment().Seconds, int64(v.Moment().Nanos)<<32|int64(uint32(v.Moment().Offset))
	case value.Decimal, value.Exact:
		if wide, digits, scale := v.Decimal().Parts(); wide == nil {
			n, more = digits, int64(scale)
			break
		}
		fallthrough
	default:
		k, n = value.Object, int64(len(p.others))
		p.others, p.otherBytes = append(p.others, v.Clone()), p.otherBytes+weigh(v)
	}
	return binary.AppendVarint(binary.AppendVarint(append(dst, byte(k)), n), more)
}

// weigh returns about how much memory a value takes.
func weigh(v value.Value) int {
	const own, name = 24, 16
	size := own
	switch k := v.Kind(); {
	case k.IsText() || k == value.Bytes:
		size += len(v.Str())
	case k == value.List:
		for _, item := range v.Items() {
			size += weigh(item)
		}
	case k == value.Record:
		for _, m := range v.Members() {
			size += name + len(m.Name) + weigh(m.Value)
		}
	}
	return size
}

// unpack returns the value that packed starts with, and what follows it. Text borrows the bytes.
func (p *packer) unpack(packed []byte) (value.Value, []byte) {
	var text string
	k, packed := value.Kind(packed[0]), packed[1:]
	switch k {
	case value.Null:
		return value.Nil, packed
	case value.Cell:
		text, packed = keyed.CutText(packed)
		return value.OfCell(text, 0), packed
	case value.String:
		text, packed = keyed.CutText(packed)
		return value.OfString(text), packed
	case value.Bytes:
		text, packed = keyed.CutText(packed)
		return value.OfBytes(text), packed
	}
	n, first := binary.Varint(packed)
	more, second := binary.Varint(packed[first:])
	switch packed = packed[first+second:]; k {
	case value.Bool:
		return value.OfBool(n != 0), packed
	case value.Long:
		return value.OfLong(n), packed
	case value.Double:
		return value.OfDouble(math.Float64frombits(uint64(n))), packed
	case value.Date:
		return value.OfDate(date.Date(n)), packed
	case value.Time:
		return value.OfTime(date.Time(n)), packed
	case value.DateTime:
		return value.OfDateTime(date.DateTime{Seconds: n, Nanos: int32(more)}), packed
	case value.Moment:
		return value.OfMoment(date.Moment{Seconds: n, Nanos: int32(more >> 32), Offset: int32(more)}), packed
	case value.Decimal, value.Exact:
		return value.OfDecimalKind(k, decimal.New(n, int32(more))), packed
	}
	return p.others[n], packed
}
