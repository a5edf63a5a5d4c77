package numfmt

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Parsed is a number that a Format has read, before any percent sign is applied.
type Parsed struct {
	digits     decimal.Decimal
	special    float64 // NaN or an infinity, else 0
	multiplier int
	negative   bool
	wholeOnly  bool
}

// Parse reads a number from the start of s, as leniently as Java: grouping is not checked, and any text may follow. It
// returns the bytes used or, on failure, where the fault is.
func (f *Format) Parse(s string) (n Parsed, end int, ok bool) {
	if nan := f.symbols.NaN; strings.HasPrefix(s, nan) {
		return Parsed{special: math.NaN()}, len(nan), true
	}
	positive, negative, start := matchAffixes(s, f.Prefix.text, f.NegativePrefix.text, true, true)
	if !positive && !negative {
		return n, 0, false
	}
	n = Parsed{multiplier: f.Multiplier, wholeOnly: f.ParseWholeOnly}
	var used, scanned int
	if infinity := f.symbols.Infinity; strings.HasPrefix(s[start:], infinity) {
		n.special, used, scanned = math.Inf(1), len(infinity), len(infinity)
	} else if n.digits, used, scanned, ok = f.parseDigits(s[start:]); !ok {
		return n, 0, false
	}
	positive, negative, size := matchAffixes(s[start+scanned:], f.Suffix.text, f.NegativeSuffix.text, positive, negative)
	if positive == negative {
		return n, start + scanned, false
	}
	if n.negative = negative; negative {
		n.digits, n.special = n.digits.Neg(), -n.special
	}
	if used < scanned {
		return n, start + used, true
	}
	return n, start + scanned + size, true
}

// IsWellGrouped checks what Parse doesn't, which reads 1,5 as 15: that the last group of digits in s is a full one.
func (f *Format) IsWellGrouped(s string) bool {
	_, mark := f.separators()
	digits := strings.TrimFunc(s, func(r rune) bool { return r < '0' || r > '9' })
	at := strings.LastIndex(digits, string(mark))
	if at < 0 {
		return true
	}
	at += utf8.RuneLen(mark)
	return text.SkipDigits(digits, at)-at == f.GroupSize
}

// matchAffixes reports which of the affixes still in play start s, keeping only the longer if both do.
func matchAffixes(s, plus, minus string, positive, negative bool) (_, _ bool, size int) {
	positive, negative = positive && strings.HasPrefix(s, plus), negative && strings.HasPrefix(s, minus)
	if positive && negative {
		positive, negative = len(plus) >= len(minus), len(minus) >= len(plus)
	}
	if positive {
		return positive, negative, len(plus)
	}
	return positive, negative, len(minus)
}

// parseDigits reads an unsigned number. It scans more than it uses if it passes over a fraction that isn't wanted.
func (f *Format) parseDigits(s string) (d decimal.Decimal, used, scanned int, ok bool) {
	point, group := f.separators()
	end := text.SkipDigits(s, 0)
	if end < len(s) && s[end] == '.' && point == '.' && !f.ParseWholeOnly {
		end = text.SkipDigits(s, end+1)
	}
	if end == len(s) && end <= 18 {
		d, ok = decimal.Parse(s)
		return d, end, end, ok
	}
	var buf [32]byte
	plain, pointAt := buf[:0], -1
	for i := 0; i < len(s); {
		r, size := utf8.DecodeRuneInString(s[i:])
		skipping := f.ParseWholeOnly && pointAt >= 0
		if digit := f.digit(r); digit >= 0 {
			if !skipping {
				plain = append(plain, '0'+byte(digit))
			}
			scanned = i + size
		} else if r == point && pointAt < 0 {
			plain, pointAt, scanned = append(plain, '.'), i, i+size
		} else if r != group || !f.Grouping || pointAt >= 0 {
			if exponent, size := f.parseExponent(s[i:]); size > 0 && !skipping {
				plain = strconv.AppendInt(append(plain, 'e'), exponent, 10)
				if scanned == i {
					scanned += size
				}
			}
			break
		}
		i += size
	}
	decimal.CheckDigits(int64(len(plain)))
	if used = scanned; f.ParseWholeOnly && pointAt >= 0 {
		used = pointAt
	}
	d, ok = decimal.Parse(string(plain))
	return d, used, scanned, ok
}

func (f *Format) digit(r rune) int {
	if n := r - f.symbols.Zero; n >= 0 && n <= 9 {
		return int(n)
	}
	return text.Digit(min(r, 0xFFFF), 10)
}

// parseExponent reads the exponent symbol, an optional minus and digits. The size is 0 if they aren't there.
func (f *Format) parseExponent(s string) (exponent int64, size int) {
	rest, found := strings.CutPrefix(s, f.symbols.Exponent)
	if !found {
		return 0, 0
	}
	rest, negative := strings.CutPrefix(rest, string(f.symbols.Minus))
	for i, r := range rest {
		digit := f.digit(r)
		if digit < 0 {
			break
		}
		exponent = min(exponent*10+int64(digit), math.MaxInt32-decimal.MaxDigits)
		size = len(s) - len(rest) + i + utf8.RuneLen(r)
	}
	if negative {
		exponent = -exponent
	}
	return exponent, size
}

// Decimal returns the number with the scale that it was written with, unless it is NaN or infinite.
func (n Parsed) Decimal(mode decimal.Mode) (decimal.Decimal, bool) {
	if n.special != 0 || n.multiplier == 0 {
		return decimal.Decimal{}, false
	}
	divisor := decimal.New(int64(n.multiplier), 0)
	d, err := n.digits.DivExact(divisor)
	if err != nil {
		d, err = n.digits.DivScale(divisor, n.digits.Scale(), mode)
	}
	return d, err == nil
}

// Int returns the number if Java would give it as a Long: it is whole, fits, and is not a negative zero.
func (n Parsed) Int() (int64, bool) {
	if n.special != 0 || n.multiplier == 0 || n.negative && n.digits.IsZero() && !n.wholeOnly {
		return 0, false
	}
	whole, ok := n.digits.Int64()
	if n.multiplier == 1 {
		return whole, ok
	}
	if ok && whole%int64(n.multiplier) == 0 {
		return whole / int64(n.multiplier), true
	}
	x := n.Float()
	return int64(x), math.Abs(x) < 1<<63 && (n.wholeOnly || x == math.Trunc(x) && x != 0)
}

// Float returns the number as a double.
func (n Parsed) Float() float64 {
	if n.special != 0 {
		return n.special
	}
	x := n.digits.Float64()
	if n.negative {
		x = math.Copysign(x, -1)
	}
	return x / float64(n.multiplier)
}
