package rowapi

import (
	"fmt"
	"math"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Value is a field in compatibility mode. Its methods change it in place.
type Value struct {
	name, origin value.Value
	typ          typeCode
	// held is of that type, or an undeclared cell. It outlasts setNull, as in Kettle.
	held              value.Value
	null              bool
	length, precision int32
}

var (
	// ValueClass is the class of *Value.
	ValueClass     = rt.ClassFor[*Value]("org.pentaho.di.compatibility.Value")
	valueException = rt.NewClass("org.pentaho.di.core.exception.KettleValueException", rt.CheckedException)
)

// Class implements rt.Instance.
func (*Value) Class() *rt.Class { return ValueClass }

func newValue(name, held value.Value) *Value {
	return (&Value{name: name, length: -1, precision: -1}).set(held)
}

// set gives the Value a Java value and its type. A new type has no length or precision.
func (v *Value) set(to value.Value) *Value {
	switch k := to.Kind(); {
	case k.IsInteger():
		to = value.OfLong(to.Long())
	case k.IsFloat():
		to = value.OfDouble(to.Double())
	}
	if t := typeOf(to); t != none && t != v.typ {
		v.typ, v.length, v.precision = t, -1, -1
	}
	v.held, v.null = to, to.IsNull()
	return v
}

func (v *Value) setText(s string) *Value    { return v.set(value.OfString(s)) }
func (v *Value) setNumber(f float64) *Value { return v.set(value.OfDouble(f)) }
func (v *Value) setBool(b bool) *Value      { return v.set(value.OfBool(b)) }

// take copies all but the name of another Value.
func (v *Value) take(other *Value) *Value {
	name := v.name
	*v = *other
	v.name = name
	return v
}

func (v *Value) setType(e *rt.Env, to typeCode) *Value {
	if to == none || to == serializable || to < 0 || to > binary {
		panic(rt.Unsupportedf("a Value of the type %d", to))
	}
	v.held, v.typ, v.length, v.precision = convert(e, v.held, to), to, -1, -1
	return v
}

// use reads an undeclared cell as a type that a method needs, and returns v.
func (v *Value) use(e *rt.Env, as typeCode) *Value {
	if v.held.Kind() == value.Cell {
		null := v.null
		v.set(convert(e, v.held, as))
		v.typ, v.null = as, v.null || null
	}
	return v
}

// settled returns v, or for an undeclared cell whose use doesn't say what it is, a copy of the type of its column.
func (v *Value) settled(e *rt.Env) *Value {
	if v.held.Kind() != value.Cell {
		return v
	}
	if e.Settle(v.held).Kind() == value.String {
		return new(*v).use(e, str)
	}
	return new(*v).use(e, number)
}

func (v *Value) get(e *rt.Env, as typeCode) value.Value {
	if v.null {
		return value.Nil
	}
	if v.held.Kind() == value.Cell && as == integer { // a fraction rounds, as a Number's does
		if n := convert(e, v.held, bigNumber); !n.IsNull() && !n.Decimal().IsWhole() {
			return convert(e, value.OfDouble(n.AsDouble()), integer)
		}
	}
	return convert(e, v.held, as)
}

func (v *Value) text(e *rt.Env) string    { return v.get(e, str).Str() }
func (v *Value) number(e *rt.Env) float64 { return v.get(e, number).Double() }
func (v *Value) integer(e *rt.Env) int64  { return v.get(e, integer).Long() }
func (v *Value) boolean(e *rt.Env) bool   { return v.get(e, boolean).Bool() }

// must is get for a method on which Kettle fails if the value is null.
func (v *Value) must(e *rt.Env, as typeCode) value.Value {
	got := v.get(e, as)
	if got.IsNull() {
		panic(rt.NewException(rt.NullPointer).Explain("the Value %s is null where a %s is needed", diag.Quote(v.name.Str()), typeNames[as]))
	}
	return got
}

func (v *Value) decimal(e *rt.Env) decimal.Decimal { return v.must(e, bigNumber).Decimal() }

// wrongType returns the exception for a method that doesn't work on the Value's type.
func (v *Value) wrongType(method, needs string) *rt.Exception {
	return rt.Errorf(valueException, "%s needs %s, but %s is of the type %s", method, needs, diag.Quote(v.name.Str()), typeNames[v.typ])
}

// As returns what Kettle writes back to a field of a type. An undeclared field takes what the Value now holds.
func (v *Value) As(e *rt.Env, t record.Type) value.Value {
	switch {
	case v.null:
		return value.Nil
	case t == record.Undeclared || t == record.Any:
		return v.get(e, v.typ)
	}
	return v.get(e, codeOf(t))
}

// Output returns what Kettle's grid makes of the Value: its padded text, or what the getter of the type gives,
// which for null is 0.
func (v *Value) Output(e *rt.Env, t record.Type) value.Value {
	switch t {
	case record.String:
		return value.OfString(string(v.AppendText(e, nil)))
	case record.Number:
		return value.OfDouble(v.number(e))
	case record.Integer:
		return value.OfLong(v.integer(e))
	}
	return v.As(e, t)
}

// AppendText implements rt.Texter, with Kettle's padding.
func (v *Value) AppendText(e *rt.Env, dst []byte) []byte { return append(dst, v.shown(e, true)...) }

func (v *Value) shown(e *rt.Env, pad bool) string {
	const mostPadding = 16384
	length := min(int(v.length), mostPadding)
	switch sized := pad && length > 0; {
	case sized && (v.typ == str || v.null && (v.typ == number || v.typ == integer)):
		s := v.text(e)
		s, _ = e.Text.Slice(s+strings.Repeat(" ", max(0, length-text.Len(s))), 0, length)
		return s
	case v.null || v.held.IsNull():
		return ""
	case v.typ == boolean:
		return rt.Text(e, v.held)
	case v.typ == binary:
		return string(jcodec.UTF8.Decode(nil, v.held.Object().(*jcollect.Array).Bytes()))
	case v.typ == integer && length < 1, pad && (v.typ == number || v.typ == integer):
		format := jnumber.PatternFormat(e, v.paddedMask(e, length), jnumber.DefaultLocale(e))
		return string(jnumber.AppendFormatted(e, nil, format, v.held))
	}
	return v.text(e)
}

// paddedMask leaves room for a sign, and fills a length with zeros.
func (v *Value) paddedMask(e *rt.Env, length int) string {
	switch {
	case length < 1 && v.typ == integer:
		return " 0;-0"
	case length < 1:
		return " 0.0########;-0.0########"
	}
	mask, point := []byte(" "), length-int(v.precision)+1
	if v.number(e) < 0 {
		mask, point = nil, point-1
	}
	mask = append(mask, strings.Repeat("0", length)...)
	switch {
	case v.typ == integer:
	case v.precision < 0:
		mask = append(mask, ".00"...)
	default:
		if mask = append(mask, '0'); point >= 0 && point < len(mask) {
			mask[point] = '.'
		}
	}
	return string(mask)
}

// exactInteger is getInteger for a script, whose numbers can't hold every long.
func exactInteger(e *rt.Env, v *Value) int64 {
	n := v.integer(e)
	if f := float64(n); f == math.MaxInt64 || int64(f) != n {
		panic(&rt.Failure{Err: fmt.Errorf("field %s is %d, which a JavaScript number can't hold exactly", diag.Quote(v.name.Str()), n)})
	}
	return n
}

// asValue returns a Value, or one made of any other Java value.
func asValue(e *rt.Env, v value.Value) *Value {
	if own, ok := v.Object().(*Value); ok {
		return own
	}
	if typeOf(v) == serializable {
		v = value.OfString(rt.Text(e, v))
	}
	return newValue(value.Nil, v)
}

func setValue(e *rt.Env, v *Value, to value.Value) {
	if other, ok := to.Object().(*Value); ok {
		v.take(other)
	} else {
		v.set(asValue(e, to).held)
	}
}

func (v *Value) setLength(length int32) {
	if v.typ == str || v.typ.numeric() {
		v.length = length
	}
}

func (v *Value) setPrecision(precision int32) {
	if v.typ == number || v.typ == bigNumber || v.typ == date {
		v.precision = precision
	}
}

// getter returns the code of one of getters. Those of primitive types give 0 or false for null.
func getter(as typeCode) (func(*rt.Env, *Value) value.Value, rt.Type) {
	switch as {
	case number:
		return func(e *rt.Env, v *Value) value.Value { return value.OfDouble(v.number(e)) }, rt.Double.Type()
	case integer:
		return func(e *rt.Env, v *Value) value.Value { return value.OfLong(exactInteger(e, v)) }, rt.Long.Type()
	case boolean:
		return func(e *rt.Env, v *Value) value.Value { return value.OfBool(v.boolean(e)) }, rt.Boolean.Type()
	}
	return func(e *rt.Env, v *Value) value.Value { return v.get(e, as) }, rt.Any
}

func declareValue(lib *rt.Library) {
	lib.Class(valueException)
	c := lib.Class(ValueClass, "be.ibridge.kettle.core.value.Value")
	named := func(e *rt.Env, name string, of value.Value) *Value {
		return newValue(value.OfString(name), value.Nil).take(asValue(e, of))
	}
	empty := func(name value.Value) *Value { return &Value{name: name, length: -1, precision: -1} }
	c.New("A Value with no type, a copy of another, or one with a name and optionally a value.",
		rt.Fn0(func(*rt.Env) *Value { return empty(value.Nil) }), rt.Pure1(func(v *Value) *Value { return new(*v) }),
		rt.Pure1(func(name string) *Value { return empty(value.OfString(name)) }), rt.Fn2(named))
	c.Static("getInstance", "A Value with no type.", rt.Fn0(func(*rt.Env) *Value { return empty(value.Nil) }))
	for _, name := range []string{"Clone", "clone"} {
		c.Method(name, "A copy.", rt.Fn1(func(e *rt.Env, v *Value) *Value { return valuePool.Of(e, *v) }))
	}
	for _, get := range getters {
		f, result := getter(get.as)
		c.Method(get.name, "The value as a "+typeNames[get.as]+".", rt.Fn1(f).Returns(result))
	}
	c.Method("getBytes", "The bytes, or the low byte of each character.", rt.Fn1(func(e *rt.Env, v *Value) value.Value { return v.get(e, binary) }))
	c.Method("getStringLength", "The length of getString, or 0.", rt.Fn1(func(e *rt.Env, v *Value) int32 { return int32(text.Len(v.text(e))) }))
	c.Method("toString", "The text, padded or not.", rt.Fn2(func(e *rt.Env, v *Value, pad bool) string { return v.shown(e, pad) }))
	c.Method("setValue", "Takes a value, and its type.", rt.Proc2(setValue))
	c.Method("isNull", "Whether the value is null.", rt.Pure1(func(v *Value) bool { return v.null }))
	c.Method("isEmpty", "Whether the Value has no type. It is not a test for null.", rt.Pure1(func(v *Value) bool { return v.typ == none }))
	c.Method("setNull", "Makes the value null, or with false, what it was before.",
		rt.Proc1(func(_ *rt.Env, v *Value) { v.null = true }), rt.Proc2(func(_ *rt.Env, v *Value, null bool) { v.null = null }))
	declareTypeTests(c, "VALUE_TYPE_", func(e *rt.Env, v *Value) typeCode { return v.settled(e).typ })
	c.Method("setType", "Converts the value to the type of a number.", rt.Proc2(func(e *rt.Env, v *Value, t int32) { v.setType(e, typeCode(t)) }))
	label := func(name string, at func(*Value) *value.Value) {
		c.Method("get"+name, "The "+strings.ToLower(name)+", or null.", rt.Pure1(func(v *Value) value.Value { return *at(v) }))
		c.Method("set"+name, "Sets it for this Value only.", rt.Proc2(func(_ *rt.Env, v *Value, s value.Value) { *at(v) = s }).Takes(1, rt.String.OrNull()))
	}
	label("Name", func(v *Value) *value.Value { return &v.name })
	label("Origin", func(v *Value) *value.Value { return &v.origin })
	c.Method("getLength", "The length that text is padded to, or -1.", rt.Pure1(func(v *Value) int32 { return v.length }))
	c.Method("getPrecision", "The decimals of padded text, or -1.", rt.Pure1(func(v *Value) int32 {
		if v.typ == integer {
			return 0
		}
		return v.precision
	}))
	c.Method("setLength", "Sets the length, and optionally the precision.", rt.Proc2(func(_ *rt.Env, v *Value, n int32) { v.setLength(n) }),
		rt.Proc3(func(_ *rt.Env, v *Value, n, precision int32) { v.setLength(n); v.setPrecision(precision) }))
	c.Method("setPrecision", "Sets the precision.", rt.Proc2(func(_ *rt.Env, v *Value, n int32) { v.setPrecision(n) }))
}
