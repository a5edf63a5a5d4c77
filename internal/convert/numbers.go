package convert

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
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
	// plainIntegers says that a whole number's text is its sign and digits.
	plainIntegers bool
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
	usual, err := where.Numbers()
	if err != nil {
		return err
	}
	symbols := numfmt.NewSymbols(usual)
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
	n.plainIntegers = symbols.Minus == '-' && slices.Contains([]string{"", "#", "0", "#;-#", Integer.DefaultMask()}, rule.Mask)
	return nil
}

func (n *numbers) read(s string, rule *Rule) (value.Value, error) {
	if n.unfit != nil {
		return value.Nil, fmt.Errorf("can't be read: %w", n.unfit)
	}
	if rule.To == Integer && n.plainIntegers {
		if whole, ok := shortInteger(s); ok {
			return value.OfLong(whole), nil
		}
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
	return value.Nil, fmt.Errorf("is %s, which is not a number of the form %s", diag.Quote(s), diag.Quote(cmp.Or(rule.Mask, rule.To.DefaultMask())))
}

// shortInteger reads up to 18 digits, after any minus sign.
func shortInteger(s string) (n int64, ok bool) {
	digits := strings.TrimPrefix(s, "-")
	if digits == "" || len(digits) > 18 {
		return 0, false
	}
	for _, c := range []byte(digits) {
		if c -= '0'; c > 9 {
			return 0, false
		}
		n = n*10 + int64(c)
	}
	if len(digits) < len(s) {
		n = -n
	}
	return n, true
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
		spelled = strconv.AppendInt(dst, v.Long(), 10)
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
		return value.OfDateTime(c.dates.wallClock(v.AsLong())), nil
	}
	return value.Nil, c.misfit(v)
}
