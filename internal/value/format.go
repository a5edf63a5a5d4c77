package value

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
)

// AppendText appends a value of a row as text files spell it: null as nothing, numbers without an
// exponent in the everyday range, ISO 8601 dates, bytes in Base64, and lists and records as JSON.
func AppendText(dst []byte, v Value) ([]byte, error) {
	switch v.Kind() {
	case Null:
		return dst, nil
	case String, Cell:
		return append(dst, v.Str()...), nil
	case Long:
		return strconv.AppendInt(dst, v.Long(), 10), nil
	case Decimal, Exact:
		return v.Decimal().AppendPlain(dst), nil
	case Double:
		return appendDouble(dst, v.Double()), nil
	case Bool:
		return strconv.AppendBool(dst, v.Bool()), nil
	case Date:
		return v.Date().Append(dst), nil
	case Time:
		return v.Time().Append(dst), nil
	case DateTime:
		return v.DateTime().Append(dst), nil
	case Moment:
		return v.Moment().Append(dst), nil
	case Bytes:
		return base64.StdEncoding.AppendEncode(dst, []byte(v.Str())), nil
	case List, Record:
		return AppendJSON(dst, v)
	}
	return dst, fmt.Errorf("a value of kind %d can't be in a row", v.Kind())
}

func appendDouble(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size >= 1 && size < 1<<53 && f == float64(int64(f)):
		return strconv.AppendInt(dst, int64(f), 10)
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size != 0 && (size < 1e-7 || size >= 1e21):
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	case size != 0 && size < 1e11:
		// No two decimals of up to 15 digits are the same double, so one that gives f has its shortest digits.
		if n := int64(f*1e4 + math.Copysign(0.5, f)); float64(n)/1e4 == f {
			dst = decimal.New(n, 4).AppendPlain(dst)
			for dst[len(dst)-1] == '0' {
				dst = dst[:len(dst)-1]
			}
			return dst
		}
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

// AppendJSON appends a value of a row as JSON.
func AppendJSON(dst []byte, v Value) (_ []byte, err error) {
	switch v.Kind() {
	case Null:
		return append(dst, "null"...), nil
	case String, Cell:
		return appendQuoted(dst, v.Str()), nil
	case Double:
		if f := v.Double(); math.IsNaN(f) || math.IsInf(f, 0) {
			return dst, errors.New("JSON can't hold " + string(appendDouble(nil, f)))
		}
	case Date, Time, DateTime, Moment, Bytes:
		dst, err = AppendText(append(dst, '"'), v)
		return append(dst, '"'), err
	case List:
		dst = append(dst, '[')
		for i, item := range v.Items() {
			if dst, err = AppendJSON(appendComma(dst, i), item); err != nil {
				return dst, err
			}
		}
		return append(dst, ']'), nil
	case Record:
		dst = append(dst, '{')
		for i, m := range v.Members() {
			if dst, err = AppendJSON(append(appendQuoted(appendComma(dst, i), m.Name), ':'), m.Value); err != nil {
				return dst, err
			}
		}
		return append(dst, '}'), nil
	}
	return AppendText(dst, v)
}

func appendComma(dst []byte, index int) []byte {
	if index > 0 {
		return append(dst, ',')
	}
	return dst
}

// appendQuoted copies eight bytes at a time, and takes back those from the first that needs an escape.
func appendQuoted(dst []byte, s string) []byte {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	dst = append(slices.Grow(dst, len(s)+len(s)/8+2), '"')
	for s != "" {
		if len(s) >= 8 {
			// With one bit flipped, the quote comes right after the controls. DEL is the one that 1 more takes to 128.
			word := binary.LittleEndian.Uint64([]byte(s[:8]))
			stops := ((word ^ 2*ones - '!'*ones) | (word ^ '\\'*ones - ones) | (word&^highs + ones)) &^ word & highs
			if dst = binary.LittleEndian.AppendUint64(dst, word); stops == 0 {
				s = s[8:]
				continue
			}
			size := bits.TrailingZeros64(stops) / 8
			dst, s = dst[:len(dst)-8+size], s[size:]
		}
		switch c := s[0]; {
		case shortEscapes[c] != 0:
			dst = append(dst, '\\', shortEscapes[c])
		case c < ' ' || c == utf8.RuneSelf-1:
			dst = fmt.Appendf(dst, `\u%04x`, c)
		default:
			dst = append(dst, c)
		}
		s = s[1:]
	}
	return append(dst, '"')
}

// shortEscapes holds what stands for a byte after a backslash.
var shortEscapes = [256]byte{'"': '"', '\\': '\\', '\n': 'n', '\r': 'r', '\t': 't'}
