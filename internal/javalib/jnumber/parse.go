package jnumber

import (
	"math"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The parsers here throw Java's NumberFormatException, with its message.

func badNumber(s string, radix int32) *rt.Exception {
	if radix == 10 {
		return rt.Thrown(rt.NumberFormat, `For input string: "`+s+`"`)
	}
	return rt.Errorf(rt.NumberFormat, `For input string: "%s" under radix %d`, s, radix)
}

func checkRadix(radix int32) {
	if radix < 2 {
		panic(rt.Errorf(rt.NumberFormat, "radix %d less than Character.MIN_RADIX", radix))
	}
	if radix > 36 {
		panic(rt.Errorf(rt.NumberFormat, "radix %d greater than Character.MAX_RADIX", radix))
	}
}

// ParseWhole is Java's parseByte, parseShort, parseInt or parseLong, by the size in bits.
func ParseWhole(s string, radix int32, size int) int64 {
	checkRadix(radix)
	n, ok := numfmt.ParseInt(s, int(radix), size)
	if ok {
		return n
	}
	if size < 32 {
		if _, isInt := numfmt.ParseInt(s, int(radix), 32); isInt {
			panic(rt.Errorf(rt.NumberFormat, `Value out of range. Value:"%s" Radix:%d`, s, radix))
		}
	}
	panic(badNumber(s, radix))
}

func digitsOf(s value.Value) string {
	if s.IsNull() {
		panic(rt.Errorf(rt.NumberFormat, "Cannot parse null string"))
	}
	return s.Str()
}

func parseUnsigned(s string, radix int32, size int) uint64 {
	checkRadix(radix)
	n, ok := numfmt.ParseUint(s, int(radix), size)
	if ok {
		return n
	}
	if strings.HasPrefix(s, "-") {
		panic(rt.Errorf(rt.NumberFormat, "Illegal leading minus sign on unsigned string %s.", s))
	}
	if _, isNumber := numfmt.ParseBig(s, int(radix)); isNumber {
		panic(rt.Errorf(rt.NumberFormat, "String value %s exceeds range of unsigned %s.", s, map[int]string{32: "int", 64: "long"}[size]))
	}
	panic(badNumber(s, radix))
}

// decode reads a decimal, hexadecimal (0x or #) or octal (0) number.
func decode(s string, size int) int64 {
	if s == "" {
		panic(rt.Errorf(rt.NumberFormat, "Zero length string"))
	}
	sign, radix := "", int32(10)
	if s[0] == '-' || s[0] == '+' {
		sign, s = strings.TrimPrefix(s[:1], "+"), s[1:]
	}
	switch {
	case strings.HasPrefix(s, "0x") || strings.HasPrefix(s, "0X"):
		s, radix = s[2:], 16
	case strings.HasPrefix(s, "#"):
		s, radix = s[1:], 16
	case len(s) > 1 && s[0] == '0':
		s, radix = s[1:], 8
	}
	if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
		panic(rt.Errorf(rt.NumberFormat, "Sign character in wrong position"))
	}
	return ParseWhole(sign+s, radix, size)
}

// ParseFloat is Java's parseFloat or parseDouble, by the size in bits.
func ParseFloat(s string, size int) float64 {
	f, ok := numfmt.ParseFloat(s, size)
	if ok {
		return f
	}
	trimmed := text.Trim(s)
	if trimmed == "" {
		panic(rt.Errorf(rt.NumberFormat, "empty String"))
	}
	unsigned := strings.TrimLeft(trimmed[:1], "+-") + trimmed[1:]
	if rest := strings.TrimLeft(unsigned, "0123456789."); strings.Count(unsigned[:len(unsigned)-len(rest)], ".") > 1 {
		panic(rt.Errorf(rt.NumberFormat, "multiple points").Explain(`NumberFormatException: "%s" has more than one point`, s))
	}
	panic(badNumber(s, 10))
}

// ParseDecimal is Java's new BigDecimal(String).
func ParseDecimal(s string) decimal.Decimal {
	d, ok := decimal.Parse(s)
	if !ok {
		x := rt.NewException(rt.NumberFormat)
		if fault := decimalFault(s); fault != "" {
			x.Message = value.OfString(fault)
		}
		panic(x.Explain(`NumberFormatException: "%s" is not a decimal number`, s))
	}
	return d
}

// decimalFault returns Java's message for a text that is not a BigDecimal, or "" where it has none.
func decimalFault(s string) string {
	if s == "" {
		return ""
	}
	body := strings.TrimLeft(s[:1], "+-") + s[1:]
	points, digits := 0, 0
	for i, r := range body {
		switch {
		case r == '.':
			if points++; points > 1 {
				return "Character array contains more than one decimal point."
			}
		case r <= 0xFFFF && text.IsDigit(r):
			digits++
		case r == 'e' || r == 'E':
			return exponentFault(body[i+1:], digits)
		case text.Len(body) > 18:
			return `Character array is missing "e" notation exponential mark.`
		default:
			return "Character " + string(r) + ` is neither a decimal digit number, decimal point, nor "e" notation exponential mark.`
		}
	}
	decimal.CheckDigits(int64(digits))
	return "No digits found."
}

func exponentFault(exponent string, digits int) string {
	if exponent != "" && (exponent[0] == '+' || exponent[0] == '-') {
		exponent = exponent[1:]
	}
	decimal.CheckDigits(int64(digits))
	switch {
	case exponent == "":
		return ""
	case len(strings.TrimLeft(exponent, "0")) > 10:
		return "Too many nonzero exponent digits."
	case strings.Trim(exponent, "0123456789") != "":
		return "Not a digit."
	case digits == 0:
		return "No digits found."
	}
	return "Exponent overflow."
}

// ParseBigInteger is Java's new BigInteger(String, radix).
func ParseBigInteger(s string, radix int32) decimal.Decimal {
	if radix < 2 || radix > 36 {
		panic(rt.Errorf(rt.NumberFormat, "Radix out of range"))
	}
	n, ok := numfmt.ParseBig(s, int(radix))
	switch {
	case ok:
		return n
	case s == "" || s == "-" || s == "+":
		panic(rt.Errorf(rt.NumberFormat, "Zero length BigInteger"))
	case strings.ContainsAny(s[1:], "+-"):
		panic(rt.Errorf(rt.NumberFormat, "Illegal embedded sign character"))
	}
	// Java reads groups of digits that fit an int, counted from the right, and names the first bad one.
	units := []rune(strings.TrimLeft(s, "+-0"))
	size := int(math.Log(math.MaxInt32) / math.Log(float64(radix)))
	for n := (len(units)-1)%size + 1; ; units, n = units[n:], size {
		if _, ok := numfmt.ParseInt(string(units[:n]), int(radix), 32); !ok {
			panic(badNumber(string(units[:n]), radix))
		}
	}
}
