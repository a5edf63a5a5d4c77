package gkettle

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareArithmetic(declare declarer) {
	const first = " It is worked out in the type of the first value."
	declare("plus", "The sum, texts joined, or booleans or'ed."+first, "1L, 2.6d", "4", rt.Fn2(plus))
	declare("minus", "The difference, of dates in milliseconds."+first, "5L, '2'", "3", rt.Fn2(minus))
	declare("times", "The product, or a text repeated. One of BigNumbers has as many digits as the longer."+first, "1.5, 1.5", "2.2", rt.Fn2(times))
	declare("divide", "The quotient. One of Integers is cut, and one of BigNumbers has as many digits as the longer."+first, "7L, 2L", "3", rt.Fn2(divide))
	declare("remainder", "The remainder."+first, "7L, 2L", "1", rt.Fn2(remainder))
	declare("abs", "The absolute value.", "-2L", "2", rt.Fn1(func(e *rt.Env, a value.Value) value.Value {
		if t := numberType(a); t == convert.Integer && a.Long() < 0 {
			return minus(e, value.OfLong(0), a)
		}
		return viaDouble(e, a, math.Abs)
	}))
	declare("ceil", "The whole number at or above.", "1.2d", "2.0", rt.Fn1(func(e *rt.Env, a value.Value) value.Value { return viaDouble(e, a, math.Ceil) }))
	declare("floor", "The whole number at or below.", "1.2d", "1.0", rt.Fn1(func(e *rt.Env, a value.Value) value.Value { return viaDouble(e, a, math.Floor) }))
	declare("sqrt", "The square root."+first, "7L", "3", rt.Fn1(func(e *rt.Env, a value.Value) value.Value {
		if numberType(a); a.IsNull() {
			return a
		}
		return like(e, value.OfDouble(math.Sqrt(a.AsDouble())), a)
	}))
	declare("round", "A number rounded to some places. The mode is one of BigDecimal's, from 0 to 6; by default a half goes toward the larger number.",
		"-2.5d, 0", "-2.0", rt.Fn3(round), rt.Fn2(func(e *rt.Env, a, places value.Value) value.Value {
			return round(e, a, places, value.OfLong(halfCeiling))
		}))
}

// operation is one of the four rules. Integers go as decimals, so that one that overflows is an error.
type operation struct {
	doubles          func(a, b float64) float64
	integers, exacts func(a, b decimal.Decimal) (decimal.Decimal, error)
}

func numberType(a value.Value) convert.Type {
	if !a.IsNull() && !a.Kind().IsNumber() {
		panic(rt.Errorf(rt.IllegalArgument, "this calculation needs a number, not a Kettle %s", typeOf(a)))
	}
	return typeOf(a)
}

func (o operation) apply(e *rt.Env, a, b value.Value) value.Value {
	if a.Kind() == value.Double && b.Kind() == value.Double {
		return value.OfDouble(o.doubles(a.Double(), b.Double()))
	} else if a.IsNull() {
		return a
	}
	t := numberType(a)
	switch b = as(e, t, b); {
	case b.IsNull():
		return b
	case t == convert.Number:
		return value.OfDouble(o.doubles(a.Double(), b.Double()))
	case t == convert.Integer:
		result := exact(o.integers(a.Decimal(), b.Decimal()))
		if whole, fits := result.Decimal().Int64(); fits {
			return value.OfLong(whole)
		}
		return as(e, t, result)
	}
	return exact(o.exacts(a.Decimal(), b.Decimal()))
}

func exact(d decimal.Decimal, err error) value.Value {
	if err != nil {
		panic(rt.Errorf(rt.Arithmetic, "%v", err))
	}
	return value.OfDecimal(d)
}

func add(a, b decimal.Decimal) (decimal.Decimal, error)      { return a.Add(b), nil }
func subtract(a, b decimal.Decimal) (decimal.Decimal, error) { return a.Sub(b), nil }
func multiply(a, b decimal.Decimal) (decimal.Decimal, error) { return a.Mul(b), nil }

func plus(e *rt.Env, a, b value.Value) value.Value {
	switch {
	case a.IsNull() || b.IsNull():
		return value.Nil
	case a.Kind().IsText():
		return value.OfString(e.Concat(a.Str(), as(e, convert.String, b).Str()))
	case a.Kind() == value.Bool:
		return value.OfBool(a.Bool() || as(e, convert.Boolean, b).Bool())
	case isNull(b):
		return a
	}
	return operation{func(a, b float64) float64 { return a + b }, add, add}.apply(e, a, b)
}

func minus(e *rt.Env, a, b value.Value) value.Value {
	if !a.Kind().IsNumber() {
		a = as(e, convert.Integer, a)
	}
	return operation{func(a, b float64) float64 { return a - b }, subtract, subtract}.apply(e, a, b)
}

func times(e *rt.Env, a, b value.Value) value.Value {
	if b.Kind().IsText() && a.Kind().IsNumber() {
		a, b = b, a
	}
	if a.Kind().IsText() && b.Kind().IsNumber() {
		count := int(as(e, convert.Integer, b).AsInt())
		if count < 0 {
			count = 1
		}
		rt.CheckText(count * len(a.Str()))
		return value.OfString(e.String(append(e.Buffer(), slices.Repeat([]byte(a.Str()), count)...)))
	}
	return operation{func(a, b float64) float64 { return a * b }, multiply, func(a, b decimal.Decimal) (decimal.Decimal, error) {
		product, err := a.Mul(b).Round(max(a.Precision(), b.Precision()), decimal.HalfEven)
		return tidied(product, max(a.Scale(), b.Scale()), err)
	}}.apply(e, a, b)
}

func divide(e *rt.Env, a, b value.Value) value.Value {
	return operation{func(a, b float64) float64 { return a / b }, decimal.Decimal.DivWhole, func(a, b decimal.Decimal) (decimal.Decimal, error) {
		quotient, err := a.DivPrecision(b, max(a.Precision(), b.Precision()), decimal.HalfEven)
		return tidied(quotient, quotient.Scale(), err)
	}}.apply(e, a, b)
}

func remainder(e *rt.Env, a, b value.Value) value.Value {
	return operation{math.Mod, decimal.Decimal.Rem, func(a, b decimal.Decimal) (decimal.Decimal, error) {
		rest, err := a.Rem(b)
		return tidied(rest, rest.Scale(), err)
	}}.apply(e, a, b)
}

// tidied gives a whole number no places, and any other that many.
func tidied(d decimal.Decimal, places int32, err error) (decimal.Decimal, error) {
	if err != nil {
		return d, err
	} else if d.Trunc().Cmp(d) == 0 {
		places = 0
	}
	return d.SetScale(places, decimal.HalfEven)
}

// viaDouble leaves an Integer as it is. Kettle takes even a BigNumber through a double here.
func viaDouble(e *rt.Env, a value.Value, f func(float64) float64) value.Value {
	if t := numberType(a); a.IsNull() || t == convert.Integer {
		return a
	}
	return like(e, value.OfDouble(f(a.AsDouble())), a)
}

const halfCeiling = -1

func round(e *rt.Env, a, places, mode value.Value) value.Value {
	t := numberType(a)
	places, mode = as(e, convert.Integer, places), as(e, convert.Integer, mode)
	switch {
	case a.IsNull() || places.IsNull() || mode.IsNull():
		return value.Nil
	case mode.Long() < halfCeiling || mode.Long() > int64(decimal.HalfEven):
		panic(rt.Errorf(rt.IllegalArgument, "%d is not a rounding mode", mode.Long()))
	case t == convert.Number && (math.IsNaN(a.Double()) || math.IsInf(a.Double(), 0)):
		return a
	}
	how := decimal.Mode(mode.Long())
	if t == convert.Number && (mode.Long() == halfCeiling || how >= decimal.HalfUp) {
		if nearest, ok := decimal.Nearest(a.Double(), int(places.AsInt())); ok {
			return value.OfDouble(nearest.Float64())
		}
	}
	d := as(e, convert.BigNumber, a).Decimal()
	if mode.Long() == halfCeiling {
		if how = decimal.HalfUp; d.Sign() < 0 {
			how = decimal.HalfDown
		}
	}
	return as(e, t, exact(d.SetScale(places.AsInt(), how)))
}
