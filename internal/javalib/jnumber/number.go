package jnumber

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// nullableText is the type of a parameter for which Java has an answer of its own when it is null.
var nullableText = rt.String.OrNull()

// ToFloat converts any number as Java's floatValue does, rounding only once.
func ToFloat(v value.Value) float32 {
	if v.Kind().IsFloat() {
		return float32(v.Double())
	}
	return v.Decimal().Float32()
}

func declareNumber(lib *rt.Library) {
	c := lib.Class(rt.Number)
	c.Method("intValue", "The number as an int, without its fraction or the bits that don't fit.", rt.Pure1(value.Value.AsInt)).
		Example(`(-7.9).intValue()`, "-7")
	c.Method("longValue", "The number as a long, without its fraction or the bits that don't fit.", rt.Pure1(value.Value.AsLong)).
		Example(`1e10d.longValue()`, "10000000000")
	c.Method("shortValue", "The low 16 bits of intValue.", rt.Pure1(func(v value.Value) int16 { return int16(v.AsInt()) })).
		Example(`70000.shortValue()`, "4464")
	c.Method("byteValue", "The low 8 bits of intValue.", rt.Pure1(func(v value.Value) int8 { return int8(v.AsInt()) })).
		Example(`200.byteValue()`, "-56")
	c.Method("doubleValue", "The nearest double.", rt.Pure1(value.Value.AsDouble)).Example(`12.50.doubleValue()`, "12.5")
	c.Method("floatValue", "The nearest float.", rt.Pure1(ToFloat)).Example(`16777217.floatValue()`, "1.6777216E7")
}

// valueText and valueHash are the static toString and hashCode of the boxed class that T stands for.
func valueText[T any]() *rt.Impl { return rt.Fn1(rt.Text).Takes(0, typeOf[T]()) }
func valueHash[T any]() *rt.Impl { return rt.Fn1(rt.Hash).Takes(0, typeOf[T]()) }

// valueCompare is the static compare of the boxed class that T stands for.
func valueCompare[T any]() *rt.Impl {
	return rt.Fn2(func(e *rt.Env, a, b value.Value) int32 { return int32(rt.Compare(e, a, b)) }).
		Takes(0, typeOf[T]()).Takes(1, typeOf[T]())
}

func identity[T any]() *rt.Impl { return rt.Fn1(func(_ *rt.Env, x T) T { return x }) }

func typeOf[T any]() rt.Type { return identity[T]().Result }

// declareBoxed declares the statics that every boxed class has. sample is Groovy code for a value that prints as shown.
func declareBoxed[T any](c rt.Decl, name, sample, shown string) {
	c.Static("toString", "The text of a value.", valueText[T]()).Example(name+".toString("+sample+")", shown)
	c.Static("hashCode", "The hash code of a value.", valueHash[T]())
	c.Static("compare", "Negative, zero or positive, as the first value is less than, equal to or greater than the second.", valueCompare[T]()).
		Example(name+".compare("+sample+", "+sample+")", "0")
}
