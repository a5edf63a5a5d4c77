package wire

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Type is the type of a field, and the byte that starts a value.
type Type uint8

// The types from String to Object are HGrid247's field types, in its order.
const (
	Null Type = iota
	String
	Byte
	Short
	Int
	Long
	Float
	Double
	Date
	Timestamp
	// Object is a field of any type. As a value, it stands for one that the protocol can't carry: see Foreign.
	Object
	Decimal
	Boolean
	Time
	Bytes
	// Moment is a timestamp with an offset. It is never the type of a field.
	Moment
)

var typeNames = [...]string{
	"null", "string", "byte", "short", "int", "integer", "float", "number", "date", "timestamp", "object", "decimal",
	"boolean", "time", "bytes", "timestamp",
}

// String returns the name that a flow has for the type.
func (t Type) String() string { return typeNames[t] }

var typesOfKinds = [value.Kinds]Type{
	value.String: String, value.Byte: Byte, value.Short: Short, value.Int: Int, value.Long: Long, value.Float: Float,
	value.Double: Double, value.Date: Date, value.DateTime: Timestamp, value.Object: Object, value.Decimal: Decimal,
	value.Exact: Decimal, value.Bool: Boolean, value.Time: Time, value.Bytes: Bytes, value.Moment: Moment,
}

// TypeOf returns the type that a value travels as. It is Null for a cell, a list and a record.
func TypeOf(v value.Value) Type { return typesOfKinds[v.Kind()] }

// Widen returns a value as a row holds it. A float keeps the digits that it prints with.
func Widen(v value.Value) value.Value {
	switch v.Kind() {
	case value.Byte, value.Short, value.Int:
		return value.OfLong(v.Long())
	case value.Float:
		return value.OfDouble(decimal.Widen(float32(v.Double())))
	}
	return v
}

// Foreign is the object in a value that no field can hold. It says what the plug-in returned.
type Foreign string

// AppendString appends a value that is text.
func AppendString(dst []byte, s string) []byte { return AppendText(append(dst, byte(String)), s) }

// AppendValue appends a value.
func AppendValue(dst []byte, v value.Value) []byte {
	t := TypeOf(v)
	dst = append(dst, byte(t))
	switch t {
	case String, Bytes:
		return AppendText(dst, v.Str())
	case Byte, Boolean:
		return AppendFixed(dst, v.Long(), 1)
	case Short:
		return AppendFixed(dst, v.Long(), 2)
	case Int:
		return AppendFixed(dst, v.Long(), 4)
	case Float:
		return AppendFixed(dst, int64(math.Float32bits(float32(v.Double()))), 4)
	case Long, Date, Time:
		return AppendFixed(dst, v.Long(), 8)
	case Double:
		return AppendFixed(dst, int64(math.Float64bits(v.Double())), 8)
	case Decimal:
		var room [48]byte
		digits := v.Decimal().Append(room[:0])
		return append(AppendCount(dst, len(digits)), digits...)
	case Timestamp:
		return AppendFixed(AppendFixed(dst, v.DateTime().Seconds, 8), int64(v.DateTime().Nanos), 4)
	case Moment:
		m := v.Moment()
		return AppendFixed(AppendFixed(AppendFixed(dst, m.Seconds, 8), int64(m.Nanos), 4), int64(m.Offset), 4)
	case Object:
		what, _ := v.Object().(Foreign)
		return AppendText(dst, string(what))
	}
	return dst
}

// Value reads a value. Text is not checked to be UTF-8.
func (d *Decoder) Value() value.Value {
	if s := d.rest; len(s) >= 2 && Type(s[0]) == String && s[1] < 0x80 && int(s[1])+2 <= len(s) {
		end := int(s[1]) + 2
		d.rest = s[end:]
		return value.OfString(s[2:end])
	}
	return d.anyValue()
}

const (
	secondsInDay = 86400
	widestOffset = 18 * 3600
)

func (d *Decoder) anyValue() value.Value {
	switch t := Type(d.Fixed(1)); t {
	case Null:
	case String:
		return value.OfString(d.Text())
	case Bytes:
		return value.OfBytes(d.Text())
	case Boolean:
		return value.OfBool(d.Fixed(1) != 0)
	case Byte:
		return value.OfByte(int8(d.Fixed(1)))
	case Short:
		return value.OfShort(int16(d.Fixed(2)))
	case Int:
		return value.OfInt(int32(d.Fixed(4)))
	case Long:
		return value.OfLong(d.Fixed(8))
	case Float:
		return value.OfFloat(math.Float32frombits(uint32(d.Fixed(4))))
	case Double:
		return value.OfDouble(math.Float64frombits(uint64(d.Fixed(8))))
	case Decimal:
		n, ok := value.ParseNumber(d.Text())
		return within(ok && fitsText(n), value.OfDecimal(n), "decimal that is malformed or too long")
	case Date:
		day := date.Date(d.Fixed(8))
		return within(day.InRange(), value.OfDate(day), "date that is out of range")
	case Time:
		nanos := d.Fixed(8)
		return within(nanos >= 0 && nanos < secondsInDay*1e9, value.OfTime(date.Time(nanos)), "time that is out of range")
	case Timestamp, Moment:
		return d.timestamp(t)
	case Object:
		return value.OfObject(Foreign(d.Text()))
	default:
		d.fail()
	}
	return value.Nil
}

// fitsText reports whether a decimal can be written without its exponent in reasonable room.
func fitsText(n decimal.Decimal) bool { return max(n.Scale(), -n.Scale()) <= decimal.MaxDigits }

func (d *Decoder) timestamp(t Type) value.Value {
	seconds, nanos := d.Fixed(8), int32(d.Fixed(4))
	v, offset := value.OfDateTime(date.DateTime{Seconds: seconds, Nanos: nanos}), int32(0)
	if t == Moment {
		offset = int32(d.Fixed(4))
		v = value.OfMoment(date.Moment{Seconds: seconds, Nanos: nanos, Offset: offset})
	}
	ok := date.Date(seconds/secondsInDay).InRange() && nanos >= 0 && nanos < 1e9 && offset >= -widestOffset && offset <= widestOffset
	return within(ok, v, "timestamp that is out of range")
}

func within(ok bool, v value.Value, otherwise Foreign) value.Value {
	if !ok {
		return value.OfObject(otherwise)
	}
	return v
}
