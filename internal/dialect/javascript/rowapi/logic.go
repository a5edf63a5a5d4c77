package rowapi

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// withOther declares a method that changes a Value by another, or by a plain value.
func withOther(c rt.Decl, name, doc string, f func(e *rt.Env, v, other *Value) *Value) {
	c.Method(name, doc, rt.Fn2(func(e *rt.Env, v *Value, other value.Value) *Value { return f(e, v, asValue(e, other)) }))
}

// beside returns v, or for an undeclared cell, a copy of the kind of thing that other is.
func (v *Value) beside(e *rt.Env, other *Value) *Value {
	switch {
	case v.held.Kind() != value.Cell:
		return v
	case other.held.Kind() == value.Cell || other.typ == none:
		return v.settled(e)
	case other.typ.numeric():
		return new(*v).use(e, number)
	}
	return new(*v).use(e, other.typ)
}

func (v *Value) blank() bool { return v.null || v.held.IsNull() || v.typ == str && v.held.Str() == "" }

// compare goes by the first Value's type. Null comes first, and blanks at the end of a text don't count.
func compare(e *rt.Env, v, other *Value, anyCase bool) int32 {
	v = v.beside(e, other)
	switch {
	case v.blank() && other.blank():
		return 0
	case v.blank():
		return -1
	case other.blank():
		return 1
	case v.typ == str && anyCase:
		return int32(text.CompareFold(text.StripTrailing(v.text(e)), text.StripTrailing(other.text(e))))
	case v.typ == str:
		return int32(text.Compare(text.StripTrailing(v.text(e)), text.StripTrailing(other.text(e))))
	case v.typ == boolean:
		return int32(rt.Compare(e, v.held, value.OfBool(other.boolean(e))))
	case v.typ == bigNumber:
		return int32(v.decimal(e).Cmp(other.decimal(e)))
	case v.typ == binary:
		return 0
	}
	return int32(rt.CompareDoubles(v.number(e), other.beside(e, v).number(e)))
}

func isEqualTo(e *rt.Env, v *Value, other value.Value) bool {
	switch o := asValue(e, other); o.typ {
	case number:
		return v.number(e) == o.number(e)
	case integer:
		return v.integer(e) == o.integer(e)
	case bigNumber:
		return v.decimal(e).Equal(o.decimal(e))
	case date: // Kettle asks whether it is the same object
		return v.get(e, date) == o.held
	default:
		return text.EqualFold(v.must(e, str).Str(), o.text(e))
	}
}

func declareLogic(lib *rt.Library) {
	c := lib.Class(ValueClass)
	c.Method("compare", "Negative, zero or positive as this comes before, with or after another. Case is ignored unless false is given.",
		rt.Fn2(func(e *rt.Env, v, other *Value) int32 { return compare(e, v, other, true) }), rt.Fn3(compare))
	c.Method("equals", "Whether compare gives zero.", rt.Fn2(func(e *rt.Env, v *Value, other value.Value) bool {
		o, ok := other.Object().(*Value)
		if !ok {
			panic(rt.Errorf(rt.ClassCast, "a Value can equal only another Value; isEqualTo takes a plain value"))
		}
		return compare(e, v, o, true) == 0
	}))
	c.Method("isEqualTo", "Whether this is a number, or a text in any case.", rt.Fn2(isEqualTo))
	for _, test := range []struct {
		name  string
		holds func(order int32) bool
	}{
		{"equal", func(n int32) bool { return n == 0 }}, {"different", func(n int32) bool { return n != 0 }},
		{"greater", func(n int32) bool { return n > 0 }}, {"greater_equal", func(n int32) bool { return n >= 0 }},
		{"smaller", func(n int32) bool { return n < 0 }}, {"smaller_equal", func(n int32) bool { return n <= 0 }},
	} {
		withOther(c, test.name, "Becomes the Boolean result of the comparison.", func(e *rt.Env, v, other *Value) *Value {
			return v.setBool(test.holds(compare(e, v, other, true)))
		})
	}
	for _, op := range []struct {
		name string
		bits func(a, b int64) int64
	}{
		{"and", func(a, b int64) int64 { return a & b }}, {"or", func(a, b int64) int64 { return a | b }}, {"xor", func(a, b int64) int64 { return a ^ b }},
	} {
		withOther(c, op.name, "Combines the bits of two integers.", func(e *rt.Env, v, other *Value) *Value {
			return v.set(value.OfLong(op.bits(v.integer(e), other.integer(e))))
		})
		withOther(c, "bool_"+op.name, "Combines two Booleans.", func(e *rt.Env, v, other *Value) *Value {
			return v.setBool(op.bits(int64(v.get(e, boolean).Int()), int64(other.get(e, boolean).Int())) != 0)
		})
	}
	c.Method("bool_not", "Negates the value, and keeps its type.", rt.Fn1(func(e *rt.Env, v *Value) *Value {
		v.held = convert(e, value.OfBool(!v.boolean(e)), v.use(e, boolean).typ)
		return v
	}))
	withOther(c, "like", "Becomes whether its text holds another.", func(e *rt.Env, v, other *Value) *Value {
		return v.setBool(text.Contains(v.must(e, str).Str(), other.must(e, str).Str()))
	})
	withOther(c, "nvl", "Becomes another value if it is null.", func(_ *rt.Env, v, other *Value) *Value {
		if v.null {
			v.take(other)
		}
		return v
	})
	values := jcollect.ArrayClass(ValueClass, false).Type()
	c.Method("v_if", "Becomes the first of an array of Values if it is true, and otherwise the second, or null.", rt.Fn2(choose).Takes(1, values))
	c.Method("v_decode", "Becomes the Value after the first key in an array that it equals, or else the last.", rt.Fn2(decode).Takes(1, values))
}

func choose(e *rt.Env, v *Value, options *jcollect.Array) *Value {
	switch n := options.Len(); {
	case v.use(e, boolean).typ != boolean:
		panic(v.wrongType("v_if", "a Boolean"))
	case n != 1 && n != 2:
	case v.boolean(e):
		v.take(asValue(e, options.Elements(e)[0]))
	case n == 1:
		v.null = true
	default:
		v.take(asValue(e, options.Elements(e)[1]))
	}
	return v
}

func decode(e *rt.Env, v *Value, pairs *jcollect.Array) *Value {
	rest := pairs.Elements(e)
	if len(rest) < 3 || len(rest)%2 == 0 {
		panic(rt.Errorf(valueException, "v_decode needs pairs and then a default, not %d values", len(rest)))
	}
	for ; len(rest) > 1; rest = rest[2:] {
		if compare(e, v, asValue(e, rest[0]), true) == 0 {
			return v.take(asValue(e, rest[1]))
		}
	}
	return v.take(asValue(e, rest[0]))
}
