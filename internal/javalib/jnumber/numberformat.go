package jnumber

import (
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// numberFormat is a java.text.DecimalFormat. It shares its compiled pattern with others until a setter is called, so
// that making one for every row is cheap.
type numberFormat struct {
	*numfmt.Format
	owned      bool
	bigDecimal bool // parse gives a BigDecimal
}

var (
	numberFormatClass  = rt.NewClass("java.text.NumberFormat")
	decimalFormatClass = rt.ClassFor[*numberFormat]("java.text.DecimalFormat", numberFormatClass)
)

func (*numberFormat) Class() *rt.Class { return decimalFormatClass }

func (f *numberFormat) change() *numfmt.Format {
	if !f.owned {
		own := *f.Format
		f.Format, f.owned = &own, true
	}
	return f.Format
}

// compiledPatterns holds each pattern as compiled with the symbols that it was last used with.
var compiledPatterns = rt.NewMemo(func(e *rt.Env, pattern string, _ int) **numfmt.Format {
	compiled, err := numfmt.Compile(pattern, symbolsOf(e, defaultLocale))
	if err != nil {
		panic(rt.Errorf(rt.IllegalArgument, "%s", err))
	}
	return &compiled
})

// compile returns a shared format, which the caller must not change.
func compile(e *rt.Env, pattern string, s *numfmt.Symbols) *numfmt.Format {
	last := compiledPatterns.Get(e, pattern, 0)
	if (*last).Symbols() != s {
		localised := **last
		localised.SetSymbols(s)
		*last = &localised
	}
	return *last
}

// PatternFormat returns the shared format of a DecimalFormat pattern, which the caller must not change.
func PatternFormat(e *rt.Env, pattern string, l *Locale) *numfmt.Format {
	return compile(e, pattern, symbolsOf(e, l))
}

// StandardFormat returns a shared format, which the caller must not change. The style is "", "integer", "percent",
// "currency" or a DecimalFormat pattern.
func StandardFormat(e *rt.Env, style string, l *Locale) *numfmt.Format {
	s := symbolsOf(e, l)
	switch style {
	case "":
		style = "#,##0.###"
	case "integer":
		style = "#,##0"
	case "percent":
		style = s.PercentPattern
	case "currency":
		style = s.CurrencyPattern
	}
	return compile(e, style, s)
}

func standard(style string) []*rt.Impl {
	return inLocale(func(e *rt.Env, l *Locale) *numberFormat {
		f := &numberFormat{Format: StandardFormat(e, style, l)}
		if style == "integer" {
			f.change().ParseWholeOnly = true
		}
		return f
	})
}

// applyPattern keeps what a pattern doesn't set.
func applyPattern(e *rt.Env, f *numberFormat, pattern string) {
	mode, wholeOnly := f.Mode, f.ParseWholeOnly
	f.Format, f.owned = compile(e, pattern, f.Symbols()), false
	if mode != f.Mode || wholeOnly {
		own := f.change()
		own.Mode, own.ParseWholeOnly = mode, wholeOnly
	}
}

// AppendFormatted appends a number, or an undeclared cell read as one, as NumberFormat.format does.
func AppendFormatted(e *rt.Env, dst []byte, f *numfmt.Format, v value.Value) []byte {
	var err error
	switch n := e.Read(v, record.Exact); {
	case n.Kind().IsFloat():
		dst, err = f.AppendFloat(dst, n.Double())
	case n.Kind().IsNumber():
		dst, err = f.AppendDecimal(dst, n.Decimal())
	default:
		panic(rt.Errorf(rt.IllegalArgument, "Cannot format given Object as a Number").Explain("%s can't be formatted as a number", describe(n)))
	}
	if err != nil {
		panic(rt.Errorf(rt.Arithmetic, "Rounding needed with the rounding mode being set to RoundingMode.UNNECESSARY"))
	}
	return dst
}

func describe(v value.Value) string {
	if v.IsNull() {
		return "null (or an empty cell)"
	}
	return "a " + rt.ClassOf(v).Simple()
}

// read returns the number at the start of s and the bytes that it takes, or null and where the fault is.
func (f *numberFormat) read(s string) (v value.Value, end int) {
	n, end, ok := f.Parse(s)
	if !ok {
		return value.Nil, end
	}
	if f.bigDecimal {
		if d, ok := n.Decimal(f.Mode); ok {
			return value.OfDecimal(d), end
		}
	} else if whole, ok := n.Int(); ok {
		return value.OfLong(whole), end
	}
	return value.OfDouble(n.Float()), end
}

func (f *numberFormat) parse(s string) value.Value {
	v, end := f.read(s)
	if v.IsNull() || end == 0 {
		x := rt.Errorf(rt.ParseException, `Unparseable number: "%s"`, s)
		x.Fields = []value.Value{value.OfInt(int32(text.Len(s[:end])))}
		panic(x)
	}
	return v
}

func parseAt(e *rt.Env, f *numberFormat, s string, p *ParsePosition) value.Value {
	rest, ok := p.Rest(e, s)
	if !ok {
		p.ErrorIndex = p.Index
		return value.Nil
	}
	v, end := f.read(rest)
	if at := p.Index + int32(text.Len(rest[:end])); v.IsNull() {
		p.ErrorIndex = at
	} else {
		p.Index = at
	}
	return v
}

func declareNumberFormat(lib *rt.Library) {
	declareParsePosition(lib)
	c := lib.Class(numberFormatClass)
	factory := func(name, style, doc, args, want string) {
		c.Static(name, doc+", in the flow's locale or another.", standard(style)...).
			Example("java.text.NumberFormat."+name+"("+args+").format(1234.5678)", want)
	}
	factory("getInstance", "", "The usual format, with up to three decimals", "", "1,234.568")
	factory("getNumberInstance", "", "The usual format, with up to three decimals", "Locale.GERMANY", "1.234,568")
	factory("getIntegerInstance", "integer", "The format for whole numbers", "", "1,235")
	factory("getPercentInstance", "percent", "The format for percentages", "", "123,457%")
	factory("getCurrencyInstance", "currency", "The format for money", "Locale.UK", "£1,234.57")
	c.Method("format", "A number as text. The rounding is HALF_EVEN unless it was set.",
		rt.Fn2(func(e *rt.Env, f *numberFormat, v value.Value) string {
			return e.String(AppendFormatted(e, e.Buffer(), f.Format, v))
		})).
		Example(`new java.text.DecimalFormat('#,##0.00;(#)').format(-1234.5)`, "(1,234.50)")
	for _, name := range []string{"parse", "parseObject"} {
		c.Method(name, "The number at the start of a text: a Long if it is whole, else a Double. Any text may follow it.",
			rt.Pure2((*numberFormat).parse).Returns(rt.Number.Type())).Example("java.text.NumberFormat.instance."+name+"('1,234.50 kg')", "1234.5")
		c.Method(name, "The number at a position, which moves past it; or null.", rt.Fn3(parseAt).Returns(rt.Number.OrNull())).Mutates().
			Example("def at = new java.text.ParsePosition(1); java.text.NumberFormat.instance."+name+"('#12a', at); at.index", "3")
	}
	c.Method("clone", "A copy.", rt.Pure1(func(f *numberFormat) *numberFormat {
		own := *f.Format
		return &numberFormat{&own, true, f.bigDecimal}
	}))

	d := lib.Class(decimalFormatClass)
	d.New("A format of a pattern such as #,##0.00, with the flow's symbols or others.", standard("")[0],
		rt.Fn1(func(e *rt.Env, pattern string) *numberFormat {
			return &numberFormat{Format: compile(e, pattern, symbolsOf(e, DefaultLocale(e)))}
		}),
		rt.Fn2(func(e *rt.Env, pattern string, s *symbols) *numberFormat {
			return &numberFormat{Format: compile(e, pattern, s.Symbols)}
		})).
		Example(`new java.text.DecimalFormat('0.0E0').format(12345)`, "1.2E4")
	d.Method("applyPattern", "Replaces the pattern.", rt.Proc2(applyPattern)).Mutates().
		Example(`def f = new java.text.DecimalFormat(); f.applyPattern('000'); f.format(7)`, "007")
	d.Method("toPattern", "A pattern for the format as it stands.", rt.Pure1(func(f *numberFormat) string { return f.Pattern() })).
		Example(`java.text.NumberFormat.percentInstance.toPattern()`, "#,##0%")
	declareFormatSettings(c, d)
}
