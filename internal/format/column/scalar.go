package column

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Scalar is how a file lays out the values of a shape that has no parts. A Boolean takes a byte.
type Scalar struct {
	record.Shape
	// Width is the bytes of each value, or 0 if that varies.
	Width int
	// BigEndian is for decimals: all else is little-endian.
	BigEndian bool
	// Zone, unless it is nil, gives each instant its offset.
	Zone *date.Zone
}

const (
	nanosPerSecond = int64(date.Second)
	millisPerDay   = 1000 * date.SecondsPerDay
	// julianEpoch is the Julian day of 1970-01-01, from which INT96 counts.
	julianEpoch = 2_440_588
)

var le = binary.LittleEndian

// Unit returns how many ticks of a Time or a Timestamp make a second.
func Unit(s *record.Shape) int64 {
	if s.Nanos {
		return nanosPerSecond
	}
	return cmp.Or(s.Stored.Unit, 1_000_000)
}

// Ticking returns the shape of a Time or a Timestamp with that many ticks to a second.
func Ticking(t record.Type, unit int64) record.Shape {
	s := record.Shape{Type: t, Nanos: unit == nanosPerSecond}
	if Unit(&s) != unit {
		s.Stored.Unit = unit
	}
	return s
}

// Whole returns the shape of an integer. Only a decimal holds every unsigned one of 64 bits.
func Whole(bits int, signed bool) record.Shape {
	switch {
	case signed:
		return record.Shape{Type: record.Integer, Stored: record.Storage{Bits: bits % 64}}
	case bits == 64:
		return record.Shape{Type: record.Decimal, Digits: 20, Stored: record.Storage{Form: record.Unsigned}}
	}
	return record.Shape{Type: record.Integer, Stored: record.Storage{Form: record.Unsigned, Bits: bits}}
}

// Bits returns the width of an integer or a number.
func Bits(s *record.Shape) int { return cmp.Or(s.Stored.Bits, 64) }

// ZoneOf returns the zone that a column's timestamps are shown in, or nil for UTC.
func ZoneOf(column string, s *record.Shape) (*date.Zone, error) {
	if s.Stored.Zone == "" {
		return nil, nil
	}
	if offset, ok := date.ParseOffset(s.Stored.Zone); ok {
		return date.OffsetZone(offset), nil
	}
	zone, err := date.LoadZone(s.Stored.Zone)
	if err != nil {
		return nil, Refusef("column %s is in the time zone %s, which is unknown", diag.Quote(column), diag.Quote(s.Stored.Zone))
	}
	return zone, nil
}

// Int returns the little-endian integer of 1, 2, 4 or 8 bytes at a position.
func Int(data []byte, width, i int) int64 {
	switch width {
	case 8:
		return int64(le.Uint64(data[8*i:]))
	case 4:
		return int64(int32(le.Uint32(data[4*i:])))
	case 2:
		return int64(int16(le.Uint16(data[2*i:])))
	}
	return int64(int8(data[i]))
}

// Decode fills dst from values of the fixed Width. Bytes borrow data.
func (s *Scalar) Decode(dst []value.Value, data []byte, arena *value.Arena) (err error) {
	width, unsigned := s.Width, s.Stored.Form == record.Unsigned
	switch {
	case s.Type == record.Integer:
		mask := int64(-1)
		if unsigned {
			mask = 1<<(8*width) - 1
		}
		for i := range dst {
			dst[i] = value.OfLong(Int(data, width, i) & mask)
		}
	case s.Type == record.Decimal && width <= 8 && !s.BigEndian && !unsigned:
		for i := range dst {
			dst[i] = value.OfDecimal(decimal.New(Int(data, width, i), int32(s.Scale)))
		}
	case s.Type == record.Number && width == 8:
		for i := range dst {
			dst[i] = value.OfDouble(math.Float64frombits(le.Uint64(data[8*i:])))
		}
	case s.Type == record.Date && width == 4:
		for i := range dst {
			dst[i] = value.OfDate(date.Date(int32(le.Uint32(data[4*i:]))))
		}
	default:
		for i := 0; i < len(dst) && err == nil; i++ {
			dst[i], err = s.One(data[i*width:][:width], arena)
		}
	}
	return err
}

// ErrNotText is the error for a string that isn't UTF-8.
var ErrNotText = errors.New("a string is not UTF-8")

// One returns a value that Decode has no loop for, or one whose length varies.
func (s *Scalar) One(data []byte, arena *value.Arena) (value.Value, error) {
	switch s.Type {
	case record.Boolean:
		return value.OfBool(data[0] != 0), nil
	case record.Bytes:
		return value.OfBytes(value.Borrow(data)), nil
	case record.Decimal:
		return s.decimal(data)
	case record.Number:
		if len(data) == 2 {
			return value.OfDouble(fromHalf(le.Uint16(data))), nil
		}
		return value.OfDouble(fromSingle(math.Float32frombits(le.Uint32(data)))), nil
	case record.Date:
		millis := Int(data, 8, 0)
		if millis%millisPerDay != 0 {
			return value.Nil, fmt.Errorf("a date is %d milliseconds, which is no whole day", millis)
		}
		return value.OfDate(date.Date(millis / millisPerDay)), nil
	case record.Time:
		ticks, unit := Int(data, len(data), 0), Unit(&s.Shape)
		if ticks < 0 || ticks >= unit*date.SecondsPerDay {
			return value.Nil, errors.New("a time is not from 00:00:00 to 23:59:59")
		}
		return value.OfTime(date.Time(ticks * (nanosPerSecond / unit))), nil
	case record.Timestamp:
		return s.timestamp(data)
	}
	switch {
	case s.Stored.Form == record.AllNull:
		return value.Nil, nil
	case s.Stored.Form == record.UUID:
		text := hex.AppendEncode(arena.Buffer(), data[:4])
		for _, part := range [][]byte{data[4:6], data[6:8], data[8:10], data[10:]} {
			text = hex.AppendEncode(append(text, '-'), part)
		}
		return value.OfString(arena.String(text)), nil
	case !utf8.Valid(data):
		return value.Nil, ErrNotText
	}
	return value.OfString(value.Borrow(data)), nil
}

func (s *Scalar) timestamp(data []byte) (value.Value, error) {
	ticks, unit := Int(data, 8, 0), Unit(&s.Shape)
	seconds, nanos := date.FloorDiv(ticks, unit), int32(date.FloorMod(ticks, unit)*(nanosPerSecond/unit))
	if len(data) == 12 {
		seconds += (Int(data, 4, 2) - julianEpoch) * date.SecondsPerDay
	}
	switch {
	case !date.Date(seconds / date.SecondsPerDay).InRange():
		return value.Nil, errors.New("a timestamp is more than a billion years away")
	case !s.Zoned:
		return value.OfDateTime(date.DateTime{Seconds: seconds, Nanos: nanos}), nil
	}
	m := date.Moment{Seconds: seconds, Nanos: nanos}
	if s.Zone != nil {
		m = s.Zone.Show(m)
	}
	return value.OfMoment(m), nil
}

// Append appends a value that Conform gave, and isn't null. The error completes "is 7, which ...".
func (s *Scalar) Append(dst []byte, v value.Value) ([]byte, error) {
	switch s.Type {
	case record.Integer:
		n, bits := v.Long(), Bits(&s.Shape)
		if s.Stored.Form == record.Unsigned && n>>bits != 0 || s.Stored.Form != record.Unsigned && n>>(bits-1) != n>>63 {
			return dst, fmt.Errorf("doesn't fit the column's %d bits", bits)
		}
		return s.appendInt(dst, n), nil
	case record.Decimal:
		return s.appendDecimal(dst, v.Decimal())
	case record.Number:
		return s.appendNumber(dst, v.Double())
	case record.Boolean:
		return append(dst, byte(v.Long())), nil
	case record.Date:
		days := int64(v.Date())
		if days != int64(int32(days)) {
			return dst, errors.New("is more than 5 million years away")
		} else if s.Width == 8 {
			days *= millisPerDay
		}
		return s.appendInt(dst, days), nil
	case record.Time:
		return s.appendTicks(dst, 0, int64(v.Time()))
	case record.Timestamp:
		t := v.DateTime()
		if s.Width == 12 {
			return le.AppendUint32(le.AppendUint64(dst, uint64(t.Time())), uint32(t.Date()+julianEpoch)), nil
		}
		return s.appendTicks(dst, t.Seconds, int64(t.Nanos))
	}
	return s.appendText(dst, v.Str())
}

func (s *Scalar) appendInt(dst []byte, n int64) []byte {
	return le.AppendUint64(dst, uint64(n))[:len(dst)+s.Width]
}

func (s *Scalar) appendTicks(dst []byte, seconds, nanos int64) ([]byte, error) {
	unit := Unit(&s.Shape)
	tick := nanosPerSecond / unit
	ticks := seconds*unit + nanos/tick
	switch {
	case nanos%tick != 0:
		return dst, errors.New("is finer than the column's unit")
	case s.Type == record.Time || date.FloorDiv(ticks, unit) == seconds:
		return s.appendInt(dst, ticks), nil
	case tick == 1:
		return dst, errors.New("is outside the years 1677 to 2262 that a column of nanoseconds holds")
	}
	return dst, errors.New("is too far away for the column's unit")
}

var errHalfPair = errors.New("holds half a surrogate pair")

func (s *Scalar) appendText(dst []byte, text string) ([]byte, error) {
	switch {
	case s.Stored.Form == record.AllNull:
		return dst, errors.New("is not null, as the column's type requires")
	case s.Stored.Form == record.UUID:
		if len(text) == 36 {
			if longer, err := hex.AppendDecode(dst, []byte(text[:8]+text[9:13]+text[14:18]+text[19:23]+text[24:])); err == nil {
				return longer, nil
			}
		}
		return dst, errors.New("is not a UUID")
	case s.Width != 0 && len(text) != s.Width:
		return dst, fmt.Errorf("is not the column's %d bytes", s.Width)
	case s.Type == record.String && !utf8.ValidString(text):
		return dst, errHalfPair
	}
	return append(dst, text...), nil
}
