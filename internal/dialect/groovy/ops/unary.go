package ops

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Negate is -v.
func Negate(e *rt.Env, v value.Value) value.Value {
	v = e.Read(v, record.Exact)
	switch k := v.Kind(); {
	case k.IsFloat():
		return rt.CastNumber(value.OfDouble(-v.Double()), k)
	case k.IsDecimal():
		return value.OfDecimalKind(k, v.Decimal().Neg())
	case k.IsInteger():
		return rt.CastNumber(value.OfLong(-v.Long()), k)
	}
	return eachOr(e, v, Negate, "negative")
}

// Positive is +v.
func Positive(e *rt.Env, v value.Value) value.Value {
	if v = e.Read(v, record.Exact); v.Kind().IsNumber() {
		return v
	}
	return eachOr(e, v, Positive, "positive")
}

// Complement is ~v.
func Complement(e *rt.Env, v value.Value) value.Value {
	if v = e.Settle(v); !v.Kind().IsNumber() {
		return eachOr(e, v, Complement, "bitwiseNegate")
	}
	if !v.IsIntegral() {
		panic((&Operator{Method: "bitwiseNegate"}).unsupported(v))
	}
	return arith.Values(arith.Sub, arith.Promote(v.Kind(), value.Int), value.OfInt(-1), v)
}

// eachOr applies a unary operator to each element of a list, or else calls the method that stands for it.
func eachOr(e *rt.Env, v value.Value, op func(*rt.Env, value.Value) value.Value, method string) value.Value {
	list, ok := v.Object().(*jcollect.List)
	if !ok {
		return e.Invoke(v, method)
	}
	e.Enter()
	result := jcollect.NewList(nil)
	for _, item := range list.Elements(e) {
		result.Add(e, op(e, item))
	}
	e.Leave()
	return value.OfObject(result)
}

// Next is the value that ++ assigns.
func Next(e *rt.Env, v value.Value) value.Value { return step(e, v, 1, "next") }

// Previous is the value that -- assigns.
func Previous(e *rt.Env, v value.Value) value.Value { return step(e, v, -1, "previous") }

func step(e *rt.Env, v value.Value, by int32, method string) value.Value {
	switch v = e.Read(v, record.Exact); {
	case v.Kind().IsNumber():
		return Plus(e, v, value.OfInt(by))
	case v.Kind() == value.Char:
		return value.OfChar(uint16(v.Int() + by))
	}
	return e.Invoke(v, method)
}

// Truth is Groovy truth.
func Truth(e *rt.Env, v value.Value) bool {
	switch k := v.Kind(); {
	case k <= value.Long || k == value.Char:
		return v.Long() != 0
	case k == value.Cell:
		return cellTruth(e, v)
	case k.IsText():
		return v.Str() != ""
	case k.IsDecimal():
		return !v.Decimal().IsZero()
	case k.IsFloat():
		return v.Double() < 0 || v.Double() > 0
	}
	switch o := v.Object().(type) {
	case nil:
		return true
	case jcollect.Collection:
		return o.Len() > 0
	case *jcollect.Map:
		return o.Len() > 0
	}
	e.Enter()
	truth := Truth(e, e.Invoke(v, "asBoolean"))
	e.Leave()
	return truth
}

// cellTruth consults the opening rows only for the cells that are true as text and false otherwise.
func cellTruth(e *rt.Env, v value.Value) bool {
	if s := v.Str(); s == "" || s[0] > '0' && s[0]|0x20 != 'f' {
		return s != ""
	}
	cell, field := value.Trim(v.Str()), &e.Fields[v.Column()]
	switch {
	case cell == "":
		return v.Str() != "" && !field.Sample.Numeric()
	case len(cell) == len("false") && strings.EqualFold(cell, "false"):
		if _, boolean := record.Boolean.Parse(field.Sample.Text); boolean && field.Sample.Textual() {
			return false
		}
		panic(&record.Fatal{Err: diag.Errorf(diag.Span{}, "field %q is %q here, which is true as text but false as a boolean", field.Name, cell).
			Hint("say which with --type %[1]s=boolean or --type %[1]s=string (in a flow, under the read step's types)", field.Name)})
	case cell[0] > '0':
		return true
	}
	if n, ok, _ := field.Parse(record.Exact, cell); ok && n.Decimal().IsZero() {
		return Truth(e, e.Settle(v))
	}
	return true
}
