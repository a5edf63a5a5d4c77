package key

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Each value starts with one of these. Those of one family have the same high four bits.
const (
	smallestNull = 0x00
	boolean      = 0x10
	minusInf     = 0x20
	negative     = 0x21
	zero         = 0x22
	positive     = 0x23
	plusInf      = 0x24
	notANumber   = 0x25
	characters   = 0x30
	wallClock    = 0x40
	instant      = 0x50
	timeOfDay    = 0x60
	octets       = 0x70
	nested       = 0x80
	largestNull  = 0xFF
)

var familyNames = []string{
	"", "booleans", "numbers", "text", "dates without an offset", "timestamps with an offset", "times", "bytes", "lists or records",
}

// Append appends a value that Read gave.
func (c *Column) Append(dst []byte, v value.Value) (_ []byte, err error) {
	start := len(dst)
	switch kind := v.Kind(); {
	case kind == value.String:
		dst = c.appendString(dst, v.Str())
	case kind == value.Null && c.nullIsLargest:
		dst = append(dst, largestNull)
	case kind == value.Null:
		dst = append(dst, smallestNull)
	case c.longs && kind.IsInteger():
		dst = appendWhole(append(dst, positive), v.Long())
	case kind.IsFloat():
		dst = appendDouble(dst, v.Double(), c.doubles)
	case kind.IsNumber():
		dst = appendDecimal(dst, v.Decimal())
	case kind == value.Bool:
		dst = append(dst, boolean+byte(v.Long()))
	case kind == value.Date:
		dst = appendWhole(appendWhole(append(dst, wallClock), int64(v.Date())*86400), 0)
	case kind == value.DateTime:
		dst = appendWhole(appendWhole(append(dst, wallClock), v.DateTime().Seconds), int64(v.DateTime().Nanos))
	case kind == value.Moment:
		dst = appendWhole(appendWhole(append(dst, instant), v.Moment().Seconds), int64(v.Moment().Nanos))
	case kind == value.Time:
		dst = appendWhole(append(dst, timeOfDay), int64(v.Time()))
	case kind == value.Bytes:
		dst = append(dst, octets)
		for _, b := range []byte(v.Str()) {
			dst = appendEscaped(dst, b)
		}
		dst = append(dst, 0)
	default:
		var json []byte
		json, err = value.AppendText(nil, v)
		dst = appendText(append(dst, nested), value.Borrow(json))
	}
	if c.family != nil && !v.IsNull() && err == nil {
		err = c.checkFamily(uint32(dst[start] >> 4))
	}
	if c.descending {
		invert(dst[start:])
	}
	return dst, err
}

func (c *Column) appendString(dst []byte, s string) []byte {
	if c.ignoreCase {
		return appendFolded(append(dst, characters), s)
	}
	return appendText(append(dst, characters), s)
}

func (c *Column) checkFamily(family uint32) error {
	if c.family.Load() == 0 {
		c.family.CompareAndSwap(0, family)
	}
	other, what := c.family.Load(), familyNames[family]
	if other != family {
		what = fmt.Sprintf("both %s and %s", familyNames[min(family, other)], familyNames[max(family, other)])
	} else if family != nested>>4 {
		return nil
	}
	return &record.Fatal{Err: diag.Errorf(diag.Span{}, "field %s holds %s, which can't be put in one order", diag.Quote(c.Field.Name), what).
		Hint("add as: text or as: number beside the field, or cast it first")}
}

func invert(b []byte) {
	for i := range b {
		b[i] = ^b[i]
	}
}

// appendEscaped leaves 0 free to end a text.
func appendEscaped(dst []byte, b byte) []byte {
	if b < 2 {
		return append(dst, 1, b+1)
	}
	return append(dst, b)
}

// appendText gives Java's order, by UTF-16 units, in which what is above U+FFFF comes before U+E000 to U+FFFF.
func appendText(dst []byte, s string) []byte {
	dst = slices.Grow(dst, len(s)+1)
	room, plain := dst[len(dst):][:len(s)], 0
	for ; plain < len(s) && s[plain]-2 < 0xEE-2; plain++ {
		room[plain] = s[plain]
	}
	dst = dst[:len(dst)+plain]
	for _, b := range []byte(s[plain:]) {
		switch {
		case b == 0xEE || b == 0xEF:
			b += 5
		case b >= 0xF0 && b <= 0xF4:
			b -= 2
		}
		dst = appendEscaped(dst, b)
	}
	return append(dst, 0)
}

// appendFolded gives the order of text.CompareFold.
func appendFolded(dst []byte, s string) []byte {
	for s != "" {
		if c := s[0]; c-2 < utf8.RuneSelf-2 {
			if c-'A' < 26 {
				c += 'a' - 'A'
			}
			dst, s = append(dst, c), s[1:]
			continue
		}
		r, size := text.Decode(s)
		switch folded := text.ToLower(text.ToUpper(r)); {
		case folded < utf8.RuneSelf:
			dst = appendEscaped(dst, byte(folded))
		case folded == r:
			dst = append(dst, s[:size]...)
		default:
			dst = utf8.AppendRune(dst, folded)
		}
		s = s[size:]
	}
	return append(dst, 0)
}

// appendWhole writes a byte for the sign and the length, and then only the bytes that are needed.
func appendWhole(dst []byte, n int64) []byte {
	size := (bits.Len64(uint64(n^n>>63)) + 7) / 8
	if n < 0 {
		dst = append(dst, byte(0x7F-size))
	} else {
		dst = append(dst, byte(0x80+size))
	}
	return binary.BigEndian.AppendUint64(dst, uint64(n)<<(64-8*size))[:len(dst)+size]
}

func appendDouble(dst []byte, f float64, asBits bool) []byte {
	switch {
	case math.IsNaN(f):
		return append(dst, notANumber)
	case math.IsInf(f, 1):
		return append(dst, plusInf)
	case math.IsInf(f, -1):
		return append(dst, minusInf)
	case f == 0:
		return append(dst, zero)
	case !asBits:
		return appendDecimal(dst, decimal.Shortest(f, 64))
	case f < 0:
		return binary.BigEndian.AppendUint64(append(dst, negative), ^math.Float64bits(f))
	}
	return binary.BigEndian.AppendUint64(append(dst, positive), math.Float64bits(f))
}

// appendDecimal writes the sign, the place of the first digit, and the digits in pairs, of which only the last is even.
func appendDecimal(dst []byte, d decimal.Decimal) []byte {
	sign := d.Sign()
	if dst = append(dst, byte(zero+sign)); sign == 0 {
		return dst
	}
	var room [24]byte
	start, digits := len(dst), d.AppendDigits(room[:0])
	switch place := int64(len(digits)) - int64(d.Scale()); {
	case place < -100:
		dst = appendWhole(append(dst, 0), place)
	case place > 100:
		dst = appendWhole(append(dst, 0xFF), place)
	default:
		dst = append(dst, byte(0x80+place))
	}
	for digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	if len(digits)%2 == 1 {
		digits = append(digits, '0')
	}
	for i := 0; i < len(digits); i += 2 {
		dst = append(dst, 2*(10*(digits[i]-'0')+digits[i+1]-'0')+1)
	}
	if dst[len(dst)-1]--; sign < 0 {
		invert(dst[start:])
	}
	return dst
}
