// Package gkettle is the class Kettle, which the scripts of imported flows call where Groovy's own rules for types and
// null aren't those of Kettle's steps. Unless it says otherwise, a function gives null if an argument is null.
package gkettle

import (
	"strconv"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var class = rt.NewClass("rowsmith.Kettle")

// declarer declares a function of the class, with one example.
type declarer func(name, doc, example, want string, impls ...*rt.Impl)

// Declare adds the class to a library.
func Declare(lib *rt.Library) {
	c := lib.Class(class, "Kettle")
	declare := func(name, doc, example, want string, impls ...*rt.Impl) {
		c.Static(name, doc, impls...).Own().Example("Kettle."+name+"("+example+")", want)
	}
	declareConversions(declare)
	declareArithmetic(declare)
	declareDates(declare)
	declareText(declare)
	declareChecksums(declare)
}

func declareConversions(declare declarer) {
	for _, c := range []struct {
		to            convert.Type
		class         *rt.Class
		example, want string
	}{
		{convert.String, rt.String, "1234.5d, mask: '#,##0.00'", "1,234.50"},
		{convert.Integer, rt.Long, "2.5d", "3"},
		{convert.Number, rt.Double, "'1,5', decimal: ',', group: '.'", "1.5"},
		{convert.BigNumber, rt.BigDecimal, "'0.1'", "0.1"},
		{convert.Date, rt.LocalDateTime, "'31/12/2024', mask: 'dd/MM/yyyy'", "2024-12-31T00:00"},
		{convert.Timestamp, rt.LocalDateTime, "'2024-12-31 16:15:30'", "2024-12-31T16:15:30"},
		{convert.Boolean, rt.Boolean, "'Y'", "true"},
	} {
		declare("as"+c.to.String(), "A value as a Kettle "+c.to.String()+". Empty text is null. Named arguments are those of the convert step.", c.example, c.want,
			rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return as(e, c.to, v) }).Returns(c.class.OrNull()),
			rt.Fn2(func(e *rt.Env, options *jcollect.Map, v value.Value) value.Value {
				return converted(e, converters.Get(e, spell(e, options), int(c.to)), v)
			}).Returns(c.class.OrNull()))
	}
	declare("plainText", "As asString, but Integers and Numbers are spelled as Java does. It is what a condition searches.", "1e7d", "1.0E7",
		rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
			if v.Kind().IsFloat() {
				return converted(e, converters.Get(e, "java_text=true", int(convert.String)), v)
			}
			return converted(e, converters.Get(e, "was=Date", int(convert.String)), v)
		}).Returns(rt.String.OrNull()))
	declare("like", "The first value in the type of the second, or as it is if that is null.", "'5', 1.5d", "5.0", rt.Fn2(like))
	declare("isNull", "Whether a value is null or empty text.", "''", "true", rt.Pure1(isNull))
	const order = " Null and empty text come first. The second is converted to the type of the first, unless that would round it to an Integer."
	declare("compare", "Below, at or above 0, by the order of two values."+order, "10, '9'", "1",
		rt.Fn2(func(e *rt.Env, a, b value.Value) int32 { return compare(e, a, b, text.Compare) }))
	declare("compareIgnoreCase", "As compare, with upper and lower case equal.", "'a', 'A'", "0",
		rt.Fn2(func(e *rt.Env, a, b value.Value) int32 { return compare(e, a, b, text.CompareFold) }))
	declare("nvl", "The first value, or if that is null the second.", "null, 0", "0", rt.Pure2(func(a, b value.Value) value.Value {
		if a.IsNull() {
			return b
		}
		return a
	}))
}

// spell returns named arguments as a key of converters.
func spell(e *rt.Env, options *jcollect.Map) string {
	key := e.Buffer()
	for name, v := range options.All(e) {
		key = append(rt.AppendText(e, append(rt.AppendText(e, key, name), '='), v), 0)
	}
	return e.String(key)
}

var converters = rt.NewMemo(func(e *rt.Env, options string, to int) *convert.Converter {
	rule, was, width := convert.Rule{To: convert.Type(to)}, "", ""
	texts := map[string]*string{
		"mask": &rule.Mask, "decimal": &rule.Decimal, "group": &rule.Group, "currency": &rule.Currency, "trim": &rule.Trim,
		"null_if": &rule.NullIf, "if_null": &rule.IfNull, "locale": &rule.Locale, "timezone": &rule.Zone, "round": &rule.Round,
		"was": &was, "width": &width,
	}
	switches := map[string]*bool{
		"lenient": &rule.Lenient, "lenient_number": &rule.LenientNumber, "long_booleans": &rule.LongBooleans, "java_text": &rule.Java,
	}
	for option := range strings.FieldsFuncSeq(options, func(r rune) bool { return r == 0 }) {
		if name, given, _ := strings.Cut(option, "="); texts[name] != nil {
			*texts[name] = given
		} else if switches[name] != nil {
			*switches[name] = given == "true"
		} else {
			panic(rt.Errorf(rt.IllegalArgument, "a conversion has no option %s", name))
		}
	}
	var err error
	if was != "" {
		rule.Was, err = convert.ParseType(was)
		check(err)
	}
	if width != "" {
		rule.Width, err = strconv.Atoi(width)
		check(err)
		rt.CheckText(rule.Width)
	}
	converter, err := convert.New(rule, convert.World{Locale: e.Host.Locale, Zone: e.Host.Zone, Now: e.Host.Now()})
	check(err)
	return converter
})

func check(err error) {
	if err != nil {
		panic(rt.Errorf(rt.IllegalArgument, "%v", err))
	}
}

func converted(e *rt.Env, c *convert.Converter, v value.Value) value.Value {
	if v.Kind() == value.Object {
		v = rt.Export(e, v)
	}
	arena := e.Borrow(nil)
	e.Borrow(arena)
	result, err := c.Convert(v, arena)
	if err != nil {
		panic(rt.Errorf(rt.IllegalArgument, "a value %v", err))
	}
	return result
}

// typeOf returns the type that a value has in Kettle.
func typeOf(v value.Value) convert.Type {
	switch kind := v.Kind(); {
	case kind.IsInteger():
		return convert.Integer
	case kind.IsFloat():
		return convert.Number
	case kind.IsNumber():
		return convert.BigNumber
	case kind.IsTemporal():
		return convert.Timestamp
	case kind == value.Bool:
		return convert.Boolean
	}
	return convert.String
}

// as converts a value by the default masks.
func as(e *rt.Env, to convert.Type, v value.Value) value.Value {
	switch kind := v.Kind(); {
	case kind == value.Null, kind == value.Double && to == convert.Number,
		kind == value.DateTime && to == convert.Timestamp, kind == value.String && to == convert.String && v.Str() != "":
		return v
	case to == convert.Date && e.Host.Zone == time.UTC && convert.IsDate(v):
		return v
	case kind.IsInteger() && to == convert.Integer:
		return value.OfLong(v.Long())
	case kind.IsInteger() && to == convert.Number:
		return value.OfDouble(float64(v.Long()))
	case kind == value.Cell && to == convert.String && v.Str() != "":
		return value.OfString(v.Str())
	}
	return converted(e, converters.Get(e, "", int(to)), v)
}

func like(e *rt.Env, v, model value.Value) value.Value {
	if model.IsNull() {
		return v
	}
	return as(e, typeOf(model), v)
}

func isNull(v value.Value) bool { return v.IsNull() || v.Kind().IsText() && v.Str() == "" }

func compare(e *rt.Env, a, b value.Value, compareText func(a, b string) int) int32 {
	t := typeOf(a)
	if t == convert.Integer && typeOf(b) == convert.Number {
		t = convert.Number
	}
	if !isNull(a) && t == convert.Timestamp && b.Kind().IsText() {
		b = as(e, convert.Date, b)
	} else if !isNull(a) {
		b = as(e, t, b)
	}
	switch aIsNull, bIsNull := isNull(a), isNull(b); {
	case aIsNull && bIsNull:
		return 0
	case aIsNull:
		return -1
	case bIsNull:
		return 1
	case t == convert.String:
		return int32(min(max(compareText(as(e, t, a).Str(), b.Str()), -1), 1))
	}
	return int32(min(max(rt.Compare(e, as(e, t, a), b), -1), 1))
}
