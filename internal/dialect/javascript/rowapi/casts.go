package rowapi

import (
	"cmp"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A cast is a method that turns one type into another, by optional texts such as a mask.
type cast struct {
	name, doc    string
	least, most  int
	from, ifNull typeCode
	convert      func(e *rt.Env, v *Value, options []value.Value) value.Value
}

func (c cast) call(e *rt.Env, args []value.Value) *Value {
	v := args[0].Object().(*Value)
	switch {
	case v.use(e, cmp.Or(c.from, str)).null:
		return v.setType(e, c.ifNull)
	case v.typ != c.from && c.from != none && (!v.typ.numeric() || !c.from.numeric()):
		panic(v.wrongType(c.name, "a "+typeNames[c.from]))
	}
	var options [4]value.Value
	copy(options[:], args[1:])
	return v.set(c.convert(e, v, options[:]))
}

func declareCasts(lib *rt.Library) {
	const symbols = ", by a mask and the symbols for the point, groups and currency, which are all optional."
	for _, c := range []cast{
		{"num2str", "Becomes the text of its number" + symbols, 0, 4, number, str, func(e *rt.Env, v *Value, options []value.Value) value.Value {
			return value.OfString(string(jnumber.AppendFormatted(e, nil, numberFormat(e, options), value.OfDouble(v.number(e)))))
		}},
		{"str2num", "Becomes the Number that its text starts with" + symbols, 0, 4, str, str, func(e *rt.Env, v *Value, options []value.Value) value.Value {
			n, end, ok := numberFormat(e, options).Parse(v.text(e))
			if !ok || end == 0 {
				panic(rt.Errorf(valueException, "str2num can't read %s as a number", diag.Quote(v.text(e))))
			}
			return value.OfDouble(n.Float())
		}},
		{"dat2str", "Becomes the text of its date, by a mask or in the locale's short form.", 0, 2, date, str, func(e *rt.Env, v *Value, options []value.Value) value.Value {
			return value.OfString(formatDate(e, millisOf(e, v.must(e, date)), maskOr(e, options[0])))
		}},
		{"str2dat", "Becomes the Date that its text starts with, by a mask.", 1, 2, none, date, func(e *rt.Env, v *Value, options []value.Value) value.Value {
			format := jdate.FormatOf(e, maskOr(e, options[0]))
			return value.OfObject(jdate.Parse(e, &format, v.text(e)))
		}},
		{"num2dat", "Becomes the Date of its milliseconds from 1970.", 0, 0, number, date, func(e *rt.Env, v *Value, _ []value.Value) value.Value {
			return newDate(e, v.integer(e))
		}},
		{"dat2num", "Becomes the milliseconds from 1970 to its date.", 0, 0, date, integer, func(e *rt.Env, v *Value, _ []value.Value) value.Value {
			return value.OfLong(v.integer(e))
		}},
	} {
		var impls []*rt.Impl
		for n := c.least; n <= c.most; n++ {
			impls = append(impls, rt.FnN(c.call, slices.Repeat([]rt.Type{rt.String.OrNull()}, 1+n)...))
		}
		lib.Class(ValueClass).Method(c.name, c.doc, impls...)
	}
}

func maskOr(e *rt.Env, mask value.Value) string {
	if mask.IsNull() {
		return added.ShortDateMask(e)
	}
	return mask.Str()
}

func numberFormat(e *rt.Env, options []value.Value) *numfmt.Format {
	l := jnumber.DefaultLocale(e)
	format := *jnumber.StandardFormat(e, "", l)
	if mask := options[0].Str(); mask != "" {
		format = *jnumber.PatternFormat(e, mask, l)
	}
	symbols := *format.Symbols()
	for i, symbol := range []*rune{&symbols.Decimal, &symbols.Grouping} {
		if s := options[1+i].Str(); s != "" {
			*symbol, _ = text.Decode(s)
		}
	}
	if currency := options[3].Str(); currency != "" {
		symbols.CurrencySymbol = currency
	}
	format.SetSymbols(&symbols)
	return &format
}
