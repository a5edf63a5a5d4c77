package rowapi

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/elementary"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// numeric reports whether the Value has a number for a method to work on. Null has none, and any other type throws.
func (v *Value) numeric(e *rt.Env, method string) bool {
	if !v.use(e, number).null && !v.typ.numeric() {
		panic(v.wrongType(method, "a number"))
	}
	return !v.null
}

func declareArithmetic(lib *rt.Library) {
	c := lib.Class(ValueClass)
	withOther(c, "plus", "Adds a number in this one's type, or joins a text.", plus)
	withOther(c, "minus", "Subtracts a number in this one's type.", minus)
	withOther(c, "multiply", "Multiplies two numbers, or repeats a text.", multiply)
	withOther(c, "divide", "Divides by a number in this one's type.", divide)
	for _, f := range []struct {
		name, doc string
		of        func(x, y float64) float64
	}{
		{"mod", "what is left after dividing and rounding down", func(x, y float64) float64 { return x - float64(y*math.Floor(x/y)) }},
		{"power", "a power", elementary.Pow}, {"atan2", "the angle of a point", elementary.Atan2},
	} {
		withOther(c, f.name, "Becomes a Number: "+f.doc+".", func(e *rt.Env, v, other *Value) *Value {
			if v.numeric(e, f.name) {
				v.setNumber(f.of(v.number(e), other.number(e)))
			}
			return v
		})
	}
	for _, f := range []struct {
		name string
		of   func(float64) float64
	}{
		{"ceil", math.Ceil}, {"floor", math.Floor}, {"round", func(x float64) float64 { return float64(jnumber.RoundHalfUp(x)) }},
		{"sqrt", math.Sqrt}, {"exp", elementary.Exp}, {"log", elementary.Log}, {"sin", elementary.Sin}, {"cos", elementary.Cos},
		{"tan", elementary.Tan}, {"asin", elementary.Asin}, {"acos", elementary.Acos}, {"atan", elementary.Atan},
	} {
		c.Method(f.name, "Becomes the Number that Math."+f.name+" gives.", rt.Fn1(func(e *rt.Env, v *Value) *Value {
			if v.numeric(e, f.name) {
				v.setNumber(f.of(v.number(e)))
			}
			return v
		}))
	}
	c.Method("round", "Rounds to some decimals, a half to the even digit.", rt.Fn2(roundTo))
	c.Method("abs", "Drops the sign.", rt.Fn1(abs))
	c.Method("sign", "Becomes -1, 0 or 1.", rt.Fn1(sign))
	c.Method("e", "Becomes the base of natural logarithms.", rt.Pure1(func(v *Value) *Value { return v.setNumber(math.E) }))
	c.Method("pi", "Becomes pi.", rt.Pure1(func(v *Value) *Value { return v.setNumber(math.Pi) }))
}

func plus(e *rt.Env, v, other *Value) *Value {
	switch v.take(v.beside(e, other)); v.typ {
	case bigNumber:
		v.set(value.OfDecimal(v.decimal(e).Add(other.decimal(e))))
	case number:
		v.setNumber(v.number(e) + other.number(e))
	case integer:
		v.set(value.OfLong(v.integer(e) + other.integer(e)))
	case boolean:
		v.setBool(v.boolean(e) || other.boolean(e))
	case str:
		v.setText(e.Concat(rt.Text(e, v.get(e, str)), rt.Text(e, other.get(e, str))))
	}
	return v
}

// minus leaves null as it is, unlike plus.
func minus(e *rt.Env, v, other *Value) *Value {
	switch v.use(e, number).typ {
	case bigNumber:
		v.held = value.OfDecimal(v.decimal(e).Sub(other.decimal(e)))
	case number:
		v.held = value.OfDouble(v.number(e) - other.number(e))
	case integer:
		v.held = value.OfLong(v.integer(e) - other.integer(e))
	default:
		if !v.null {
			panic(v.wrongType("minus", "a number"))
		}
	}
	return v
}

func multiply(e *rt.Env, v, other *Value) *Value {
	other = new(*other).use(e, number)
	repeat := func(s, times *Value) *Value {
		n := int32(times.integer(e))
		if n < 0 {
			n = 1
		}
		return v.setText(jtext.Repeat(e, s.text(e), n))
	}
	switch either := func(t typeCode) bool { return v.typ == t || other.typ == t }; {
	case v.use(e, number).null || other.null:
		v.null = true
		return v
	case v.typ == str && other.typ.numeric():
		return repeat(v, other)
	case v.typ.numeric() && other.typ == str:
		return repeat(other, v)
	case either(bigNumber):
		return v.set(value.OfDecimal(v.decimal(e).Mul(other.decimal(e))))
	case either(number):
		return v.setNumber(v.number(e) * other.number(e))
	case either(integer):
		return v.set(value.OfLong(v.integer(e) * other.integer(e)))
	}
	panic(v.wrongType("multiply", "a number"))
}

func divide(e *rt.Env, v, other *Value) *Value {
	if v.null = v.null || other.null; !v.numeric(e, "divide") {
		return v
	}
	switch {
	case v.typ == number:
		return v.setNumber(v.number(e) / other.number(e))
	case v.typ == integer && other.integer(e) != 0:
		return v.set(value.OfLong(v.integer(e) / other.integer(e)))
	case v.typ == bigNumber:
		if quotient, err := v.decimal(e).DivScale(other.decimal(e), v.decimal(e).Scale(), decimal.HalfUp); err == nil {
			return v.set(value.OfDecimal(quotient))
		}
	}
	panic(rt.Errorf(rt.Arithmetic, "/ by zero"))
}

func roundTo(e *rt.Env, v *Value, places int32) *Value {
	if !v.numeric(e, "round") || math.IsNaN(v.number(e)) || v.typ == number && math.IsInf(v.number(e), 0) {
		return v
	}
	rounded, _ := v.decimal(e).SetScale(places, decimal.HalfEven)
	if v.typ == bigNumber {
		return v.set(value.OfDecimal(rounded))
	}
	return v.setNumber(rounded.Float64())
}

func abs(e *rt.Env, v *Value) *Value {
	switch {
	case !v.numeric(e, "abs"):
		return v
	case v.typ == bigNumber:
		return v.set(value.OfDecimal(v.decimal(e).Abs()))
	case v.typ == integer:
		return v.set(value.OfLong(max(v.integer(e), -v.integer(e))))
	}
	return v.setNumber(math.Abs(v.number(e)))
}

func sign(e *rt.Env, v *Value) *Value {
	if v.numeric(e, "sign") {
		v.set(convert(e, value.OfLong(int64(v.decimal(e).Sign())), v.typ))
	}
	return v
}
