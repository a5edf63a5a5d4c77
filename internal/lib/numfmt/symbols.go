package numfmt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/locale"
)

// Symbols are the characters that a Format writes and reads: Java's DecimalFormatSymbols.
type Symbols struct {
	locale.Numbers
	Zero, Percent, PerMille rune
	Infinity                string
}

// NewSymbols returns the symbols of a locale.
func NewSymbols(numbers *locale.Numbers) *Symbols { return &Symbols{*numbers, '0', '%', '‰', "∞"} }

// SymbolsIn is NewSymbols for a locale whose numbers may not be known.
func SymbolsIn(l locale.Locale) (*Symbols, error) {
	numbers, err := l.Numbers()
	if err != nil {
		return nil, err
	}
	return NewSymbols(numbers), nil
}

// SetMarks replaces the decimal mark and that between groups of digits, in money too.
func (s *Symbols) SetMarks(point, group rune) {
	s.Decimal, s.MoneyDecimal, s.Grouping, s.MoneyGrouping = point, point, group, group
}

// Affix is the text before or after the digits.
type Affix struct {
	text     string
	template string // the text with each symbol as symbolMark and one of - % m (per mille) $ (currency) c (its code)
}

// symbolMark can't occur in UTF-8.
const symbolMark = "\xff"

// Literal returns an affix in which no character is special.
func Literal(text string) Affix { return Affix{text, text} }

func (a Affix) String() string { return a.text }

// with returns the affix as written with the symbols given.
func (a Affix) with(s *Symbols) Affix {
	a.text = a.expand(func(literal string) string { return literal }, s.Minus, s.Percent, s.PerMille, s.CurrencySymbol, s.CurrencyCode)
	return a
}

// pattern returns the affix as written in a pattern.
func (a Affix) pattern() string {
	return a.expand(func(literal string) string {
		literal = strings.ReplaceAll(literal, "'", "''")
		if strings.ContainsAny(literal, "0#,.;%‰-¤") {
			return "'" + literal + "'"
		}
		return literal
	}, '-', '%', '‰', "¤", "¤¤")
}

func (a Affix) expand(literal func(string) string, minus, percent, perMille rune, sign, code string) string {
	text, rest, more := strings.Cut(a.template, symbolMark)
	out := literal(text)
	if !more {
		return out
	}
	var b strings.Builder
	b.WriteString(out)
	for part := range strings.SplitSeq(rest, symbolMark) {
		switch part[0] {
		case '-':
			b.WriteRune(minus)
		case '%':
			b.WriteRune(percent)
		case 'm':
			b.WriteRune(perMille)
		case '$':
			b.WriteString(sign)
		case 'c':
			b.WriteString(code)
		}
		b.WriteString(literal(part[1:]))
	}
	return b.String()
}
