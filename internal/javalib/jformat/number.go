package jformat

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (s *spec) appendSign(dst []byte, negative bool) []byte {
	switch {
	case negative && s.flags&parentheses != 0:
		return append(dst, '(')
	case negative:
		return append(dst, '-')
	case s.flags&plus != 0:
		return append(dst, '+')
	case s.flags&space != 0:
		return append(dst, ' ')
	}
	return dst
}

func (s *spec) closeSign(dst []byte, negative bool) []byte {
	if negative && s.flags&parentheses != 0 {
		return append(dst, ')')
	}
	return dst
}

// padDigits fills the width of the number at start with zeros, put where its digits begin.
func (s *spec) padDigits(dst []byte, start, digits int) []byte {
	if s.flags&zeroPad == 0 {
		return dst
	}
	return insert(dst, digits, '0', s.width-utf8.RuneCount(dst[start:]))
}

// appendMagnitude appends d, which isn't negative, with the locale's separators.
func (s *spec) appendMagnitude(dst []byte, l *jnumber.Locale, d decimal.Decimal) []byte {
	numbers := l.Numbers()
	if s.flags&(group|alternate) == 0 && numbers.Decimal == '.' {
		return d.AppendPlain(dst)
	}
	var buf [48]byte
	whole, fraction, hasPoint := bytes.Cut(d.AppendPlain(buf[:0]), []byte{'.'})
	for i, digit := range whole {
		if s.flags&group != 0 && i > 0 && (len(whole)-i)%3 == 0 {
			dst = utf8.AppendRune(dst, numbers.Grouping)
		}
		dst = append(dst, digit)
	}
	if hasPoint || s.flags&alternate != 0 {
		dst = utf8.AppendRune(dst, numbers.Decimal)
	}
	return append(dst, fraction...)
}

// isPlainWhole reports whether s shows an integer as digits alone, padded on the left, as %d and %02x mostly do.
func (s *spec) isPlainWhole(v value.Value) bool {
	return v.Kind().IsInteger() && s.flags&^zeroPad == 0 && s.width <= mostDigits && (s.conversion == 'x' || s.conversion == 'd' && v.Long() >= 0)
}

const mostDigits = 20

func (s *spec) appendPlainWhole(dst []byte, v value.Value) []byte {
	var room [mostDigits]byte
	at, n := len(room), uint64(v.Long())
	if s.conversion == 'x' {
		digits, unused := "0123456789abcdef", 64-8<<(v.Kind()-value.Byte)
		if s.upper {
			digits = "0123456789ABCDEF"
		}
		for n = n << unused >> unused; n > 0 || at == len(room); n >>= 4 {
			at--
			room[at] = digits[n&15]
		}
	}
	for ; n > 0 || at == len(room); n /= 10 {
		at--
		room[at] = '0' + byte(n%10)
	}
	padding := byte(' ')
	if s.flags != 0 {
		padding = '0'
	}
	for n := len(room) - at; n < s.width; n++ {
		dst = append(dst, padding)
	}
	return append(dst, room[at:]...)
}

func (s *spec) appendWhole(dst []byte, l *jnumber.Locale, v value.Value) []byte {
	if !v.IsIntegral() {
		panic(s.mismatch(v))
	}
	d, start := v.Decimal(), len(dst)
	n, fits := d.Int64()
	// An int or a long shows its bits in hexadecimal and octal, but a BigInteger shows a sign.
	asBits := s.conversion != 'd' && fits && v.Kind() != value.BigInt
	negative := d.Sign() < 0 && !asBits
	dst = s.appendSign(dst, negative)
	radix, prefix := 16, "0x"
	if s.conversion == 'o' {
		radix, prefix = 8, "0"
	}
	if s.flags&alternate != 0 {
		dst = append(dst, prefix...)
	}
	digits := len(dst)
	switch {
	case s.conversion == 'd':
		dst = s.appendMagnitude(dst, l, d.Abs())
	case asBits:
		s.forbid(signFlags)
		unused := 64 - 8<<(min(v.Kind(), value.Long)-value.Byte)
		dst = strconv.AppendUint(dst, uint64(n)<<unused>>unused, radix)
	default:
		dst = d.Abs().Trunc().Unscaled().Append(dst, radix)
	}
	return s.padDigits(s.closeSign(dst, negative), start, digits)
}

// appendReal rounds a double HALF_UP from the digits that it prints with, not from its exact value: %.2f of 1.005
// is 1.01.
func (s *spec) appendReal(dst []byte, l *jnumber.Locale, v value.Value) []byte {
	var (
		d        decimal.Decimal
		negative bool
	)
	switch k := v.Kind(); {
	case k.IsFloat():
		x := v.Double()
		if negative = math.Signbit(x); math.IsNaN(x) {
			return append(dst, "NaN"...)
		} else if math.IsInf(x, 0) {
			return s.closeSign(append(s.appendSign(dst, negative), "Infinity"...), negative)
		} else if s.conversion == 'a' {
			return s.appendHex(dst, x)
		}
		var near bool
		if d, near = decimal.Nearest(math.Abs(x), s.precision); !near || s.conversion != 'f' {
			d = decimal.Shortest(math.Abs(x), 64)
		}
	case (k == value.Decimal || k == value.Exact) && s.conversion != 'a':
		d, negative = v.Decimal().Abs(), v.Decimal().Sign() < 0
	default:
		panic(s.mismatch(v))
	}
	start := len(dst)
	dst = s.appendSign(dst, negative)
	digits := len(dst)
	return s.padDigits(s.closeSign(s.appendRounded(dst, l, d), negative), start, digits)
}

func (s *spec) appendRounded(dst []byte, l *jnumber.Locale, d decimal.Decimal) []byte {
	places := s.precision
	if places < 0 {
		places = 6
	}
	if s.conversion != 'f' {
		significant := places + 1
		if s.conversion == 'g' {
			significant = max(places, 1)
		}
		d, _ = d.Round(significant, decimal.HalfUp)
		exponent := d.Precision() - int(d.Scale()) - 1
		if s.conversion == 'e' || exponent < -4 || exponent >= significant || d.IsZero() && d.Scale() != 0 {
			mantissa := d.ScaleByPowerOfTen(-exponent).Pad(int32(min(significant-1, math.MaxInt32)))
			return appendExponent(s.appendMagnitude(dst, l, mantissa), exponent)
		}
		places = significant - 1 - exponent
	}
	d, _ = d.SetScale(int32(min(places, math.MaxInt32)), decimal.HalfUp)
	return s.appendMagnitude(dst, l, d)
}

func appendExponent(dst []byte, exponent int) []byte {
	sign := byte('+')
	if exponent < 0 {
		sign, exponent = '-', -exponent
	}
	if dst = append(dst, 'e', sign); exponent < 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(exponent), 10)
}

// appendHex pads to the width before it pads to the precision, as Java does.
func (s *spec) appendHex(dst []byte, x float64) []byte {
	const allDigits = 13
	rt.CheckText(s.precision)
	start := len(dst)
	dst = s.appendSign(dst, math.Signbit(x))
	digits := len(dst) + len("0x")
	if x = math.Abs(x); s.precision >= 0 && s.precision < allDigits {
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', max(s.precision, 1), 64), "p")
		power, _ := strconv.Atoi(exponent)
		kept := max(len(strings.TrimRight(mantissa, "0")), len("0x1.0"))
		dst = strconv.AppendInt(append(append(dst, mantissa[:kept]...), 'p'), int64(power), 10)
	} else {
		dst = numfmt.AppendHex(dst, x, 64)
	}
	dst = s.padDigits(dst, start, digits)
	point, end := bytes.LastIndexByte(dst, '.'), bytes.LastIndexByte(dst, 'p')
	return insert(dst, end, '0', s.precision-(end-point-1))
}
