package js

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

// AppendNumber appends String(f): the shortest digits that identify it, with an exponent outside 1e-6 to 1e21.
func AppendNumber(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case size < 1<<53 && float64(int64(f)) == f:
		return strconv.AppendInt(dst, int64(f), 10)
	case size >= 1e-6 && size < 1e21:
		return strconv.AppendFloat(dst, f, 'f', -1, 64)
	case math.IsNaN(f):
		return append(dst, "NaN"...)
	case math.IsInf(f, 0):
		dst, _ = value.AppendText(dst, value.OfDouble(f))
		return dst
	}
	return AppendExponential(dst, f)
}

// AppendExponential appends a finite f by its shortest digits, as 1.5e-7.
func AppendExponential(dst []byte, f float64) []byte {
	dst = strconv.AppendFloat(dst, f, 'e', -1, 64)
	if n := len(dst); dst[n-4] == 'e' && dst[n-2] == '0' {
		return append(dst[:n-2], dst[n-1])
	}
	return dst
}

// IsSpace reports whether r is white space or ends a line.
func IsSpace(r rune) bool {
	return r == ' ' || r >= '\t' && r <= '\r' || r >= 0xA0 && (r == 0xFEFF || unicode.In(r, unicode.Z))
}

// Trim drops white space from both ends.
func Trim(s string) string {
	if n := len(s); n == 0 || s[0]-'!' < 0x5F && s[n-1]-'!' < 0x5F {
		return s
	}
	return strings.TrimFunc(s, IsSpace)
}

// ParseNumber is Number(s).
func ParseNumber(s string) float64 {
	const exactDigits = 15
	if s = Trim(s); len(s) <= exactDigits && text.SkipDigits(s, 0) == len(s) {
		var n int64
		for _, digit := range []byte(s) {
			n = 10*n + int64(digit-'0')
		}
		return float64(n)
	}
	f, size := LeadingNumber(s)
	if size == len(s) {
		return f
	}
	if radix := radixOf(s); radix > 0 {
		if f, size := LeadingInteger(s[2:], radix); size == len(s)-2 {
			return f
		}
	}
	return math.NaN()
}

// radixOf returns the radix that a prefix such as 0x gives to s, or 0.
func radixOf(s string) int {
	if len(s) > 2 && s[0] == '0' {
		switch s[1] | 0x20 {
		case 'b':
			return 2
		case 'o':
			return 8
		case 'x':
			return 16
		}
	}
	return 0
}

// LeadingNumber reads the decimal number that s starts with, and returns its size in bytes: 0, and NaN, for none.
func LeadingNumber(s string) (f float64, size int) {
	start := skipSign(s, 0)
	end := text.SkipDigits(s, start)
	digits := end - start
	if end < len(s) && s[end] == '.' {
		end = text.SkipDigits(s, end+1)
		digits = end - start - 1
	}
	switch {
	case digits == 0 && strings.HasPrefix(s[start:], "Infinity"):
		end = start + len("Infinity")
	case digits == 0:
		return math.NaN(), 0
	case end < len(s) && s[end]|0x20 == 'e':
		if first := skipSign(s, end+1); text.SkipDigits(s, first) > first {
			end = text.SkipDigits(s, first)
		}
	}
	f, plain := PlainNumber(s[:end])
	if !plain {
		f, _ = strconv.ParseFloat(s[:end], 64) // out of range gives an infinity
	}
	return f, end
}

func skipSign(s string, i int) int {
	if i < len(s) && (s[i] == '+' || s[i] == '-') {
		return i + 1
	}
	return i
}

// LeadingInteger is LeadingNumber for digits in a radix, with no sign.
func LeadingInteger(s string, radix int) (f float64, size int) {
	for ; size < len(s) && digitOf(s[size]) < radix; size++ {
		f = f*float64(radix) + float64(digitOf(s[size]))
	}
	switch {
	case size == 0:
		return math.NaN(), 0
	case f >= 1<<53 && !math.IsInf(f, 0):
		exact, _ := new(big.Int).SetString(s[:size], radix)
		f, _ = exact.Float64()
	}
	return f, size
}

func digitOf(c byte) int {
	switch {
	case c-'0' < 10:
		return int(c - '0')
	case (c|0x20)-'a' < 26:
		return int((c|0x20)-'a') + 10
	}
	return math.MaxInt
}

// PlainNumber reads the usual number: at most 15 digits, with an optional sign and point, and no leading zero.
func PlainNumber(cell string) (f float64, ok bool) {
	if len(cell) == 0 || len(cell) > 15 || cell[len(cell)-1] == '.' {
		return 0, false
	}
	digits, n, point := cell, int64(0), 0
	if cell[0] == '-' {
		digits = cell[1:]
	}
	for i := range len(digits) {
		if c := digits[i] - '0'; c <= 9 {
			n = n*10 + int64(c)
		} else if digits[i] != '.' || point != 0 || i == 0 {
			return 0, false
		} else {
			point = i
		}
	}
	if n == 0 && cell[0] == '-' || digits[0] == '0' && len(digits) > 1 && point != 1 {
		return 0, false
	}
	if f = float64(n); point != 0 {
		f /= powersOfTen[(len(digits)-point-1)&15]
	}
	if cell[0] == '-' {
		f = -f
	}
	return f, true
}

var powersOfTen = [16]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}
