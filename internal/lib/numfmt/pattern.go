package numfmt

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
)

// Format is a compiled DecimalFormat pattern. A copy may be changed without affecting the original.
type Format struct {
	Prefix, Suffix                 Affix
	NegativePrefix, NegativeSuffix Affix
	MinWhole, MaxWhole             int // digits before the point
	MinFraction, MaxFraction       int
	GroupSize                      int
	Multiplier                     int
	Mode                           decimal.Mode
	Grouping                       bool
	AlwaysPoint                    bool
	ParseWholeOnly                 bool

	symbols        *Symbols
	exponentDigits int  // 0 unless the pattern is scientific
	money          bool // the pattern has a currency sign, so the monetary separators apply
}

// PatternError is a fault in a pattern, in Java's words.
type PatternError struct{ Fault, Pattern string }

func (e *PatternError) Error() string { return e.Fault + ` "` + e.Pattern + `"` }

// The digits of the largest and the smallest double. Java writes no more than these for a double or a long.
const (
	doubleWholeDigits    = 309
	doubleFractionDigits = 340
)

// Compile reads a DecimalFormat pattern such as "#,##0.00;(#)". The symbols must not change afterwards.
func Compile(pattern string, symbols *Symbols) (*Format, error) {
	f := &Format{MaxWhole: math.MaxInt32, Multiplier: 1, Mode: decimal.HalfEven}
	positive, rest, fault := scanSubpattern(pattern, true)
	var negative subpattern
	if fault == "" && rest != "" {
		negative, _, fault = scanSubpattern(rest, false)
	}
	if fault != "" {
		return nil, &PatternError{fault, strings.Clone(pattern)}
	}
	positive.setDigits(f)
	if pattern == "" {
		f.MaxFraction, f.Grouping, f.GroupSize = doubleFractionDigits, true, 3
	}
	if rest == "" || string(negative.prefix) == string(positive.prefix) && string(negative.suffix) == string(positive.suffix) {
		negative.prefix, negative.suffix = append([]byte(symbolMark+"-"), positive.prefix...), positive.suffix
	}
	f.Prefix.template, f.Suffix.template = string(positive.prefix), string(positive.suffix)
	f.NegativePrefix.template, f.NegativeSuffix.template = string(negative.prefix), string(negative.suffix)
	f.Multiplier, f.money = max(1, positive.multiplier), positive.money || negative.money
	f.SetSymbols(symbols)
	return f, nil
}

// Symbols returns the symbols in use, which the caller must not change.
func (f *Format) Symbols() *Symbols { return f.symbols }

// SetSymbols changes the symbols, which must not change afterwards.
func (f *Format) SetSymbols(s *Symbols) {
	f.symbols = s
	for _, affix := range []*Affix{&f.Prefix, &f.Suffix, &f.NegativePrefix, &f.NegativeSuffix} {
		*affix = affix.with(s)
	}
}

func (f *Format) separators() (point, group rune) {
	if f.money {
		return f.symbols.MoneyDecimal, f.symbols.MoneyGrouping
	}
	return f.symbols.Decimal, f.symbols.Grouping
}

// subpattern is one side of the semicolon. Its digits are some #, some 0 and some more #.
type subpattern struct {
	prefix, suffix          []byte
	leading, zeros, closing int
	point                   int // the digits before the point, or -1
	group                   int // the digits between the last comma and the point, or -1
	exponentDigits          int
	multiplier              int
	money                   bool
}

// scanSubpattern reads up to the semicolon and returns what follows it. As in Java, digits inside the suffix join the
// number, so "000-00" is "00000-", and the digits of the negative side are ignored.
func scanSubpattern(s string, positive bool) (p subpattern, rest, fault string) {
	p.point, p.group = -1, -1
	affix, quoted := &p.prefix, false
	for s != "" && fault == "" {
		r, size := utf8.DecodeRuneInString(s)
		symbol := byte(0)
		switch {
		case strings.HasPrefix(s, "''"):
			*affix, size = append(*affix, '\''), 2
		case r == '\'':
			quoted = !quoted
		case quoted || !strings.ContainsRune("#0,.;-%‰¤", r):
			*affix = utf8.AppendRune(*affix, r)
		case r == ';' && (affix == &p.prefix || !positive):
			fault = "Unquoted special character ';' in pattern"
		case r == ';':
			s, rest, size = "", s[1:], 0
		case r == '-':
			symbol = '-'
		case r == '¤':
			if p.money, symbol = true, '$'; strings.HasPrefix(s, "¤¤") {
				symbol, size = 'c', 2*size
			}
		case (r == '%' || r == '‰') && p.multiplier != 0:
			fault = "Too many percent/per mille characters in pattern"
		case r == '%':
			p.multiplier, symbol = 100, '%'
		case r == '‰':
			p.multiplier, symbol = 1000, 'm'
		case positive:
			affix = &p.suffix
			size, fault = p.scanDigits(s)
		default:
			affix, size = &p.suffix, len(s)-len(strings.TrimLeft(s, "#0,.E"))
		}
		if symbol != 0 {
			*affix = append(*affix, symbolMark[0], symbol)
		}
		s = s[size:]
	}
	if p.zeros == 0 && p.leading > 0 && p.point >= 0 {
		// With no 0, the # before the point counts as one, or failing that the # after it.
		at := max(p.point, 1)
		p.leading, p.zeros, p.closing = at-1, 1, p.leading-at
	}
	misplacedPoint := p.point < 0 && p.closing > 0 || p.point >= 0 && (p.point < p.leading || p.point > p.leading+p.zeros)
	if fault == "" && (misplacedPoint || p.group == 0 || quoted) {
		fault = "Malformed pattern"
	}
	return p, rest, fault
}

// scanDigits reads a run of digit characters and any exponent after it.
func (p *subpattern) scanDigits(s string) (size int, fault string) {
	for ; size < len(s); size++ {
		switch c := s[size]; {
		case c == '0' && p.closing > 0:
			return size, "Unexpected '0' in pattern"
		case c == '.' && p.point >= 0:
			return size, "Multiple decimal separators in pattern"
		case c == 'E' && p.exponentDigits > 0:
			return size, "Multiple exponential symbols in pattern"
		case c == '.':
			p.point = p.leading + p.zeros + p.closing
		case c == ',':
			p.group = 0
		case c == 'E':
			p.exponentDigits = len(s) - size - 1 - len(strings.TrimLeft(s[size+1:], "0"))
			if p.exponentDigits == 0 || p.leading+p.zeros == 0 {
				fault = "Malformed exponential pattern"
			}
			return size + 1 + p.exponentDigits, fault
		case c == '0' || c == '#':
			p.countDigit(c)
		default:
			return size, ""
		}
	}
	return size, ""
}

func (p *subpattern) countDigit(c byte) {
	switch {
	case c == '0':
		p.zeros++
	case p.zeros == 0:
		p.leading++
	default:
		p.closing++
	}
	if p.group >= 0 && p.point < 0 {
		p.group++
	}
}

func (p *subpattern) setDigits(f *Format) {
	total := p.leading + p.zeros + p.closing
	f.MinWhole = total - p.leading
	if p.point >= 0 {
		f.MinWhole, f.MinFraction, f.MaxFraction = p.point-p.leading, p.leading+p.zeros-p.point, total-p.point
	}
	if f.exponentDigits = p.exponentDigits; p.exponentDigits > 0 {
		f.MaxWhole = p.leading + f.MinWhole
	}
	f.Grouping, f.GroupSize = p.group > 0, max(p.group, 0)
	f.AlwaysPoint = p.point == 0 || p.point == total
}

// Pattern returns a pattern for the format as it now stands: Java's toPattern.
func (f *Format) Pattern() string {
	whole := max(f.GroupSize, f.MinWhole) + 1
	if f.exponentDigits > 0 {
		whole = f.MaxWhole
	}
	decimal.CheckDigits(int64(whole) + int64(f.MaxFraction))
	var number []byte
	for i := whole; i > 0; i-- {
		if i < whole && f.Grouping && f.GroupSize > 0 && i%f.GroupSize == 0 {
			number = append(number, ',')
		}
		if i > f.MinWhole {
			number = append(number, '#')
		} else {
			number = append(number, '0')
		}
	}
	digits := string(number)
	if f.MaxFraction > 0 || f.AlwaysPoint {
		digits += "." + strings.Repeat("0", f.MinFraction) + strings.Repeat("#", f.MaxFraction-f.MinFraction)
	}
	if f.exponentDigits > 0 {
		digits += "E" + strings.Repeat("0", f.exponentDigits)
	}
	pattern := f.Prefix.pattern() + digits + f.Suffix.pattern()
	if f.NegativePrefix.text == string(f.symbols.Minus)+f.Prefix.text && f.NegativeSuffix.text == f.Suffix.text {
		return pattern
	}
	return pattern + ";" + f.NegativePrefix.pattern() + digits + f.NegativeSuffix.pattern()
}
