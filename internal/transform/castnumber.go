package transform

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// numberSpelling is a DecimalFormat.
type numberSpelling struct {
	format *numfmt.Format
	// ownDigits says that there is no pattern, so a number is written with the digits that it has.
	ownDigits bool

	// example shows the spelling, for errors.
	example string
}

func localeOf(tag flow.Text, host *sandbox.Host) (locale.Locale, error) {
	return locale.Parse(cmp.Or(tag.Value, host.Locale))
}

// newNumberSpelling returns nil if the cast says nothing of how its numbers are spelled.
func newNumberSpelling(c *caster, host *sandbox.Host) (*numberSpelling, error) {
	if c.Pattern.Value+c.Locale.Value+c.Decimal.Value+c.Grouping.Value == "" {
		return nil, nil
	}
	symbols, err := symbolsOf(&c.Conversion, host)
	if err != nil {
		return nil, err
	}
	format, err := numfmt.Compile(c.Pattern.Value, symbols)
	if err != nil {
		return nil, diag.At(c.Pattern.At, err)
	}
	s := &numberSpelling{format: format, ownDigits: c.Pattern.Value == ""}
	if s.ownDigits {
		format.MinWhole, format.Grouping = 1, c.to != record.String || c.Grouping.Value != ""
	}
	if c.Round.Value != "" {
		format.Mode = c.mode
	}
	example, _ := format.AppendDecimal(nil, decimal.New(12345, 1))
	s.example = string(example)
	return s, nil
}

func symbolsOf(c *flow.Conversion, host *sandbox.Host) (*numfmt.Symbols, error) {
	l, err := localeOf(c.Locale, host)
	var s *numfmt.Symbols
	if err == nil {
		s, err = numfmt.SymbolsIn(l)
	}
	if err != nil {
		return nil, diag.At(c.Locale.At, err)
	}
	var marks [2]rune
	for i, mark := range []flow.Text{c.Decimal, c.Grouping} {
		if mark.Value == "" {
			continue
		}
		if marks[i], _ = utf8.DecodeRuneInString(mark.Value); string(marks[i]) != mark.Value || strings.Contains("0123456789-", mark.Value) {
			return nil, diag.Errorf(mark.At, "a mark is one character, such as ',' or '.', not %s", diag.Quote(mark.Value))
		}
	}
	point, group := cmp.Or(marks[0], s.Decimal), cmp.Or(marks[1], s.Grouping)
	// A mark that is given may be the locale's other one, and then the two change places.
	switch {
	case point != group:
	case marks[1] == 0:
		group = s.Decimal
	case marks[0] == 0:
		point = s.Grouping
	default:
		return nil, diag.Errorf(c.Grouping.At, "decimal and grouping are the same mark")
	}
	if marks != [2]rune{} {
		s.SetMarks(point, group)
	}
	s.CurrencySymbol, s.CurrencyCode = cmp.Or(c.Currency.Value, s.CurrencySymbol), cmp.Or(c.Currency.Value, s.CurrencyCode)
	return s, nil
}

func (s *numberSpelling) read(c *caster, v value.Value, text string) value.Value {
	n, end, ok := s.format.Parse(text)
	if !ok || !c.Lenient.Value && (end < len(text) || !s.format.IsWellGrouped(text)) {
		panic(c.misfit(v, "is not a number such as %s", s.example))
	}
	if d, finite := n.Decimal(decimal.HalfEven); finite {
		return value.OfDecimal(d)
	}
	return value.OfDouble(n.Float())
}

func (s *numberSpelling) write(e *rt.Env, v value.Value) string {
	var text []byte
	var err error
	switch {
	case v.Kind().IsFloat():
		text, err = s.format.AppendFloat(e.Buffer(), v.Double())
	case s.ownDigits:
		format := *s.format
		format.MinFraction = max(0, int(v.Decimal().Scale()))
		format.MaxFraction = format.MinFraction
		text, err = format.AppendDecimal(e.Buffer(), v.Decimal())
	default:
		text, err = s.format.AppendDecimal(e.Buffer(), v.Decimal())
	}
	if err != nil {
		panic(failure(err))
	}
	return e.String(text)
}
