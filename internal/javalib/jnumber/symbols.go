package jnumber

import (
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/lib/locale"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// symbols is a java.text.DecimalFormatSymbols. What it points to is shared with formats, so a setter replaces it.
type symbols struct{ *numfmt.Symbols }

var symbolsClass = rt.ClassFor[*symbols]("java.text.DecimalFormatSymbols")

func (*symbols) Class() *rt.Class { return symbolsClass }

func (s *symbols) change() *numfmt.Symbols {
	own := *s.Symbols
	s.Symbols = &own
	return s.Symbols
}

var (
	localeSymbols = rt.NewMemo(func(*rt.Env, string, int) map[locale.Locale]*numfmt.Symbols {
		return map[locale.Locale]*numfmt.Symbols{}
	})
	defaultSymbols = sync.OnceValue(func() *numfmt.Symbols { return numfmt.NewSymbols(defaultLocale.Numbers()) })
)

// symbolsOf returns the one shared copy of a locale's symbols.
func symbolsOf(e *rt.Env, l *Locale) *numfmt.Symbols {
	if l == defaultLocale || l.Locale == locale.Default {
		return defaultSymbols()
	}
	known := localeSymbols.Get(e, "", 0)
	s := known[l.Locale]
	if s == nil {
		s = numfmt.NewSymbols(l.Numbers())
		known[l.Locale] = s
	}
	return s
}

// inLocale declares the overloads of a function of an optional locale.
func inLocale[R any](f func(*rt.Env, *Locale) R) []*rt.Impl {
	return []*rt.Impl{rt.Fn0(func(e *rt.Env) R { return f(e, DefaultLocale(e)) }), rt.Fn1(f)}
}

func setCurrency(s *numfmt.Symbols, c *currency) {
	s.CurrencyCode, s.CurrencySymbol = c.Code, s.SymbolOf(c.Code)
}

func currencyOfSymbols(s *numfmt.Symbols) value.Value {
	if c := locale.FindCurrency(s.CurrencyCode); c != nil {
		return value.OfObject((*currency)(c))
	}
	return value.Nil
}

func declareSymbols(lib *rt.Library) {
	type of = *numfmt.Symbols
	c := lib.Class(symbolsClass)
	const made = "new java.text.DecimalFormatSymbols(Locale.GERMANY)"
	newSymbols := func(e *rt.Env, l *Locale) *symbols { return &symbols{symbolsOf(e, l)} }
	c.New("The symbols of the flow's locale or another.", inLocale(newSymbols)...)
	c.Static("getInstance", "The symbols of the flow's locale or another.", inLocale(newSymbols)...).
		Example(`java.text.DecimalFormatSymbols.getInstance(Locale.US).decimalSeparator`, ".")
	c.Method("clone", "A copy.", rt.Pure1(func(s *symbols) *symbols { return &symbols{s.Symbols} }))

	char := func(name, doc, german string, field func(of) *rune) {
		c.Method("get"+name, "The "+doc+".", rt.Pure1(func(s *symbols) uint16 { return uint16(*field(s.Symbols)) })).Example(made+".get"+name+"()", german)
		c.Method("set"+name, "Sets the "+doc+".",
			rt.Proc2(func(_ *rt.Env, s *symbols, r uint16) { *field(s.change()) = rune(r) }),
			// Groovy turns a text of one character into a char when it is assigned to a property.
			rt.Proc2(func(_ *rt.Env, s *symbols, t string) {
				if text.Len(t) != 1 {
					panic(rt.Errorf(rt.GroovyCast, "Cannot cast object '%s' with class 'java.lang.String' to class 'char'", t))
				}
				*field(s.change()), _ = text.Decode(t)
			})).Mutates()
	}
	char("DecimalSeparator", "character before the fraction", ",", func(s of) *rune { return &s.Decimal })
	char("GroupingSeparator", "character between thousands", ".", func(s of) *rune { return &s.Grouping })
	char("MonetaryDecimalSeparator", "character before the fraction, in patterns with a currency sign", ",", func(s of) *rune { return &s.MoneyDecimal })
	char("MonetaryGroupingSeparator", "character between thousands, in patterns with a currency sign", ".", func(s of) *rune { return &s.MoneyGrouping })
	char("MinusSign", "minus sign", "-", func(s of) *rune { return &s.Minus })
	char("Percent", "percent sign", "%", func(s of) *rune { return &s.Percent })
	char("PerMill", "per mille sign", "‰", func(s of) *rune { return &s.PerMille })
	char("ZeroDigit", "digit zero, which the other digits follow", "0", func(s of) *rune { return &s.Zero })

	word := func(name, doc, german string, field func(of) *string) {
		c.Method("get"+name, "The "+doc+".", rt.Pure1(func(s *symbols) string { return *field(s.Symbols) })).Example(made+".get"+name+"()", german)
		c.Method("set"+name, "Sets the "+doc+".", rt.Proc2(func(_ *rt.Env, s *symbols, t string) { *field(s.change()) = strings.Clone(t) })).Mutates()
	}
	word("CurrencySymbol", "currency sign", "€", func(s of) *string { return &s.CurrencySymbol })
	word("ExponentSeparator", "text before an exponent", "E", func(s of) *string { return &s.Exponent })
	word("Infinity", "text for infinity", "∞", func(s of) *string { return &s.Infinity })
	word("NaN", "text for not a number", "NaN", func(s of) *string { return &s.NaN })

	c.Method("getInternationalCurrencySymbol", "The currency's code.", rt.Pure1(func(s *symbols) string { return s.CurrencyCode })).
		Example(made+".internationalCurrencySymbol", "EUR")
	c.Method("setInternationalCurrencySymbol", "Sets the currency's code and, if it is a known one, its sign.", rt.Proc2(func(_ *rt.Env, s *symbols, code string) {
		if s.change().CurrencyCode = strings.Clone(code); locale.FindCurrency(code) != nil {
			setCurrency(s.Symbols, currencyOf(code))
		}
	})).Mutates()
	c.Method("getCurrency", "The currency.", rt.Pure1(func(s *symbols) value.Value { return currencyOfSymbols(s.Symbols) }).Returns(currencyClass.OrNull())).
		Example(made+".currency", "EUR")
	c.Method("setCurrency", "Sets the currency's code and sign.", rt.Proc2(func(_ *rt.Env, s *symbols, c *currency) { setCurrency(s.change(), c) })).Mutates()
}
