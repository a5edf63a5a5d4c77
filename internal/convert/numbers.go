package convert

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// numbers reads and writes numbers as text.
type numbers struct {
	// formats has one for each numeric Type. unfit says why the mask isn't a number's.
	formats [BigNumber + 1]*numfmt.Format
	unfit   error
	// misfit ends the message for a text that isn't a number.
	misfit string
	// plainIntegers says that a whole number's text is its sign and digits.
	plainIntegers bool
	// point is the decimal mark, if the mask puts nothing around the digits but a minus sign, and otherwise 0.
	point byte
}

func (n *numbers) prepare(rule Rule, world World) error {
	roundings := []string{"up", "down", "ceiling", "floor", "half_up", "half_down", "half_even", "unnecessary"}
	mode := slices.Index(roundings, cmp.Or(rule.Round, "half_even"))
	if mode < 0 {
		return fmt.Errorf("round is one of %s, not %s", strings.Join(roundings, ", "), diag.Quote(rule.Round))
	}
	where, err := locale.Parse(cmp.Or(world.Locale, locale.Default.Tag()))
	if err != nil {
		return err
	}
	symbols, err := numfmt.SymbolsIn(where)
	if err != nil {
		return err
	}
	if rule.Decimal != "" {
		symbols.Decimal, _ = utf8.DecodeRuneInString(rule.Decimal)
	}
	if rule.Group != "" {
		symbols.Grouping, _ = utf8.DecodeRuneInString(rule.Group)
	}
	symbols.CurrencySymbol = cmp.Or(rule.Currency, symbols.CurrencySymbol)
	for t := Integer; t <= BigNumber; t++ {
		mask := cmp.Or(rule.Mask, t.DefaultMask())
		if n.formats[t], err = numfmt.Compile(mask, symbols); err != nil {
			n.unfit = fmt.Errorf("%s is not a mask for numbers: %w", diag.Quote(mask), err)
			return nil
		}
		n.formats[t].Mode = decimal.Mode(mode)
	}
	n.misfit = ", which is not a number of the form " + diag.Quote(cmp.Or(rule.Mask, rule.To.DefaultMask()))
	n.plainIntegers = symbols.Minus == '-' && slices.Contains([]string{"", "#", "0", "#;-#", Integer.DefaultMask()}, rule.Mask)
	positive, negative, _ := strings.Cut(rule.Mask, ";-")
	if symbols.Minus == '-' && symbols.Zero == '0' && (symbols.Decimal == '.' || symbols.Decimal == ',') && strings.Trim(positive+negative, "#0,.") == "" {
		n.point = byte(symbols.Decimal)
	}
	return nil
}

func (n *numbers) read(s string, rule *Rule) (value.Value, error) {
	if n.unfit != nil {
		return value.Nil, fmt.Errorf("can't be read: %w", n.unfit)
	}
	parsed, end, ok := n.formats[rule.To].Parse(s)
	ok = ok && (end == len(s) || rule.LenientNumber)
	switch {
	case rule.To == BigNumber:
		var exact decimal.Decimal
		if ok {
			exact, ok = parsed.Decimal(n.formats[BigNumber].Mode)
		}
		if !ok {
			exact, ok = decimal.Parse(s)
		}
		if ok {
			return value.OfDecimal(exact), nil
		}
	case ok && rule.To == Number:
		return value.OfDouble(parsed.Float()), nil
	case ok:
		if whole, isWhole := parsed.Int(); isWhole {
			return value.OfLong(whole), nil
		}
		return integerOf(parsed.Float())
	}
	return value.Nil, errors.New("is " + diag.Quote(s) + n.misfit)
}

// readPlain is a shortcut for read. It takes digits, after any minus sign and with any point between them, that the
// type holds exactly or gives back unchanged.
func (n *numbers) readPlain(s string, to Type) (value.Value, bool) {
	start, point, coef := 0, len(s), int64(0)
	if s[0] == '-' {
		start = 1
	}
	for i := start; i < len(s); i++ {
		if digit := s[i] - '0'; digit <= 9 {
			coef = coef*10 + int64(digit)
		} else if s[i] == n.point && point == len(s) && i > start && i < len(s)-1 {
			point = i
		} else {
			return value.Nil, false
		}
	}
	const longDigits, doubleDigits = 18, 15
	size, scale, sign := len(s)-start, max(len(s)-point-1, 0), int64(1-2*start)
	v, ok := plainNumber(coef, scale, sign, to)
	return v, ok && n.point != 0 && size > 0 && size <= longDigits && (to != Number || size <= doubleDigits)
}

// readShort is readPlain, with no branch that depends on the digits, for a text of 1 to 8 bytes with no sign. They are
// the last of those in word, which is little-endian.
func (n *numbers) readShort(word uint64, size int, to Type) (value.Value, bool) {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	before := uint(64-8*size) & 63
	word = (word ^ ones*'0') >> before << before
	// others has the high bit of each byte that isn't a digit.
	others := (word | (word + ones*(0x7F-9))) & highBits
	at := uint(bits.TrailingZeros64(others)) & 56
	scale := 0
	if others != 0 {
		if others&(others-1) != 0 || byte(word>>at) != n.point^'0' || at == before || at == 56 {
			return value.Nil, false
		}
		whole := uint64(1)<<at - 1
		word, scale = word&whole<<8|word&(^whole<<8), int(56-at)/8
	}
	word = (word*10 + word>>8) & 0x00FF00FF00FF00FF
	word = (word*100 + word>>16) & 0x0000FFFF0000FFFF
	return plainNumber(int64(uint32(word*10000+word>>32)), scale, 1, to)
}

var powersOfTen = [16]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15}

func plainNumber(coef int64, scale int, sign int64, to Type) (value.Value, bool) {
	switch to {
	case Integer:
		return value.OfLong(sign * coef), scale == 0
	case Number:
		return value.OfDouble(float64(sign) * float64(coef) / powersOfTen[scale&15]), true
	}
	return value.OfDecimal(decimal.New(sign*coef, int32(scale))), true
}

// wouldWrite reports whether spell gives back a text that readPlain has read as a type.
func (n *numbers) wouldWrite(s string, as Type) bool {
	f, digits := n.formats[as], strings.TrimPrefix(s, "-")
	whole, fraction := len(digits), 0
	for i := len(digits) - 2; as != Integer && i > 0 && fraction == 0; i-- {
		if digits[i] == n.point {
			whole, fraction = i, len(digits)-i-1
		}
	}
	switch {
	case f.AlwaysPoint || f.Grouping && whole > f.GroupSize, whole < f.MinWhole, fraction < f.MinFraction || fraction > f.MaxFraction:
		return false
	case fraction > f.MinFraction && digits[len(digits)-1] == '0':
		return false
	}
	// A zero may lose its sign.
	return digits[0] != '0' || whole == f.MinWhole && len(digits) == len(s)
}

// integerOf cuts a number toward zero. Kettle would give the nearest 64-bit integer for one that is too large.
func integerOf(f float64) (value.Value, error) {
	if !(math.Abs(f) < 1<<63) {
		return value.Nil, fmt.Errorf("is %v, which doesn't fit an Integer", f)
	}
	return value.OfLong(int64(f)), nil
}

func (n *numbers) spell(dst []byte, v value.Value) (spelled []byte, err error) {
	switch kind := v.Kind(); {
	case n.unfit != nil:
		spelled, err = dst, n.unfit
	case kind.IsInteger() && n.plainIntegers:
		spelled = v.Decimal().AppendPlain(dst)
	case kind.IsFloat():
		spelled, err = n.formats[Number].AppendFloat(dst, v.Double())
	case v.IsIntegral():
		spelled, err = n.formats[Integer].AppendDecimal(dst, v.Decimal())
	default:
		spelled, err = n.formats[BigNumber].AppendDecimal(dst, v.Decimal())
	}
	if err != nil {
		return dst, fmt.Errorf("can't be written: %w", err)
	}
	return spelled, nil
}

func (c *Converter) fromNumber(v value.Value) (value.Value, error) {
	isFloat := v.Kind().IsFloat()
	switch to := c.rule.To; {
	case to == Number:
		return value.OfDouble(v.AsDouble()), nil
	case to == Integer && isFloat:
		// Java's Math.round: a half goes up.
		whole := math.Floor(v.Double())
		if v.Double()-whole >= 0.5 {
			whole++
		}
		return integerOf(whole)
	case to == Integer:
		if whole, fits := v.Decimal().Trunc().Int64(); fits {
			return value.OfLong(whole), nil
		}
	case to == BigNumber && !isFloat:
		return value.OfDecimal(v.Decimal()), nil
	case to == BigNumber:
		var room [32]byte
		if exact, ok := decimal.Parse(value.Borrow(numfmt.AppendJava(room[:0], v.Double(), 64))); ok {
			return value.OfDecimal(exact), nil
		}
	case to == Boolean && isFloat:
		return value.OfBool(v.AsInt() != 0), nil
	case to == Boolean:
		return value.OfBool(!v.Decimal().IsZero()), nil
	case to == Date || to == Timestamp:
		return c.dates.wallClock(v.AsLong(), 0)
	}
	return value.Nil, c.misfit(v)
}
