package funcs

import (
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareConversions(lib *rt.Library) {
	text := rt.String.OrNull()
	lib.Global("toString", "A value as text: as + joins it, or a date by a date pattern, or a number by a pattern of 0 and #.",
		rt.Fn1(toString).Returns(text), byPattern(format).Returns(text).Check(1, checkFormat)).
		Naming("value", "pattern").Example(`toString(toDate("20240531"), "EEEE d MMM yyyy")`, "Friday 31 May 2024").
		Example(`toString(1234.5, "#,##0.00")`, "1,234.50")
	lib.Global("toInteger", "A number, or a text that spells one, without its fraction.",
		fromNumber(rt.Number, func(v value.Value) value.Value { return round(v, 0, decimal.Down) })).Own().
		Naming("value").Example(`toInteger("-7.9") + 1`, "-6")
	lib.Global("toFloat", "A number, or a text that spells one, as a double.",
		fromNumber(rt.Double, func(v value.Value) value.Value { return ops.Float(v.AsDouble()) })).Own().
		Naming("value").Example(`toFloat("0.1") + 0.2`, "0.30000000000000004")
	lib.Global("toDecimal", "A number, or a text that spells one, as a decimal that keeps its places.",
		fromNumber(rt.BigDecimal, func(v value.Value) value.Value { return value.OfDecimal(rt.AsDecimal(v)) })).Own().
		Naming("value").Example(`toDecimal("1.10") * 2`, "2.20")
	lib.Global("toJson", "A record as an object, a record set as an array of them, and any other value as it is.", rt.Fn1(toJSON)).
		Naming("value").Example(`toJson([{"tree": "oak"}])`, `[{"tree":"oak"}]`)
}

func toString(e *rt.Env, v value.Value) value.Value {
	if v = ops.One(v); v.IsNull() {
		return v
	}
	return value.OfString(ops.String(e, v))
}

func format(e *rt.Env, v value.Value, p *pattern) value.Value {
	switch v = ops.One(v); {
	case v.IsNull():
		return v
	case v.Kind().IsTemporal() || p.number == nil && !isNumberPattern(p.text):
		return value.OfString(formatDate(e, ops.Date(e, v), p.forDates(e)))
	}
	if v = toNumber(e, v); v.IsNull() {
		return v
	}
	f := p.forNumbers(e)
	return value.OfString(e.String(jnumber.AppendFormatted(e, e.Buffer(), f, v)))
}

// toNumber is ops.Number, and also reads text.
func toNumber(e *rt.Env, v value.Value) value.Value {
	if v = ops.One(v); v.Kind() == value.String {
		if d, ok := decimal.Parse(v.Str()); ok {
			return value.OfExact(d)
		}
		if read, ok := record.Exact.Parse(v.Str()); ok {
			return read
		}
	}
	return ops.Number(e, v)
}

func fromNumber(result *rt.Class, convert func(value.Value) value.Value) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
		if v = toNumber(e, v); v.IsNull() {
			return v
		}
		return convert(v)
	}).Returns(result.OrNull())
}

func toJSON(e *rt.Env, v value.Value) value.Value {
	if list := ops.List(ops.One(v)); list != nil {
		return list.Map(e, func(item value.Value) value.Value { return toJSON(e, item) }).Value()
	}
	if o := ops.AsObject(e, v); o != nil {
		return value.OfObject(o)
	}
	return ops.One(v)
}
