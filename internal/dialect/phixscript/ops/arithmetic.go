package ops

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/lib/checked"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Number returns a number or null. An undeclared cell is read as one.
func Number(e *rt.Env, v value.Value) value.Value {
	if v.Kind().IsNumber() {
		return v
	}
	return readNumber(e, v)
}

// plainCell returns the sample of v's column, if v is a cell and the column has no spelling of its own. Otherwise it is nil.
func plainCell(e *rt.Env, v value.Value) *record.Sample {
	if column := v.Column(); v.Kind() == value.Cell && column < len(e.Fields) {
		if sample := &e.Fields[column].Sample; sample.Style.Marks == 0 && sample.Style.Patterns == nil {
			return sample
		}
	}
	return nil
}

// Settled returns the number that v is beside any number or cell like itself, if it is a plain one in a column of them.
func Settled(e *rt.Env, v value.Value) (_ value.Value, ok bool) {
	if sample := plainCell(e, v); sample == nil || sample.Number == "" || sample.Text != "" || sample.Style.Dates {
		return v, false
	}
	d, ok := decimal.Parse(v.Str())
	return value.OfExact(d), ok && (v.Str()[0] > '0' || !record.IsCode(v.Str()))
}

// settledPair is Settled for two values, of which one may be a number already.
func settledPair(e *rt.Env, a, b value.Value) (_, _ value.Value, ok bool) {
	if ok = a.Kind().IsNumber(); !ok {
		a, ok = Settled(e, a)
	}
	if ok && !b.Kind().IsNumber() {
		b, ok = Settled(e, b)
	}
	return a, b, ok
}

// isExact reports whether v is a number that is neither a double nor a declared decimal.
func isExact(v value.Value) bool { return v.Kind()-value.Long <= value.Exact-value.Long }

func readNumber(e *rt.Env, v value.Value) value.Value {
	if plainCell(e, v) != nil {
		if d, ok := decimal.Parse(v.Str()); ok {
			return value.OfExact(d)
		}
	}
	if v = e.Read(One(v), record.Exact); !v.IsNull() && !v.Kind().IsNumber() {
		panic(needed(e, "a number", v))
	}
	return v
}

// Whole returns a number that has no fraction.
func Whole(e *rt.Env, v value.Value) int64 {
	if v.Kind() == value.Long {
		return v.Long()
	}
	if number := Number(e, v); !number.IsNull() {
		if n, ok := rt.AsDecimal(number).Int64(); ok {
			return n
		}
	}
	panic(needed(e, "a whole number", v))
}

// Exact returns a computed number, which has no zeros at the end of its fraction.
func Exact(d decimal.Decimal) value.Value {
	if d.Scale() > 0 {
		d = d.StripZerosTo(0)
	}
	return value.OfExact(d)
}

// Float returns a computed double, which must be a number.
func Float(f float64) value.Value {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		panic(Failf("the result is not a finite number"))
	}
	return value.OfDouble(f + 0) // adding 0 turns -0 into 0
}

// Add is +. It joins text, and null adds nothing.
func Add(e *rt.Env, a, b value.Value) value.Value {
	if a.Kind() == value.Long && b.Kind() == value.Long {
		if sum, fits := checked.Add(a.Long(), b.Long()); fits {
			return value.OfLong(sum)
		}
	}
	if isExact(a) && isExact(b) {
		return Exact(a.Decimal().Add(b.Decimal()))
	}
	a, b = One(a), One(b)
	switch x, y, areNumbers := settledPair(e, a, b); {
	case areNumbers:
		return combine(arith.Add, x, y)
	case a.IsNull():
		return b
	case b.IsNull():
		return a
	case a.Kind() == value.String || b.Kind() == value.String:
		return value.OfString(e.Concat(String(e, a), String(e, b)))
	case a.Kind() == value.Cell && b.Kind() == value.Cell:
		a, b = e.Pair(a, b)
		return Add(e, a, b)
	}
	a, b = Number(e, a), Number(e, b)
	if a.IsNull() || b.IsNull() {
		return Add(e, a, b)
	}
	return combine(arith.Add, a, b)
}

// Subtract is -. Null counts as 0 beside a number.
func Subtract(e *rt.Env, a, b value.Value) value.Value {
	switch a, b = Number(e, a), Number(e, b); {
	case b.IsNull():
		return a
	case a.Kind() == value.Long && b.Kind() == value.Long:
		if difference, fits := checked.Sub(a.Long(), b.Long()); fits {
			return value.OfLong(difference)
		}
	case a.IsNull():
		return Subtract(e, value.OfLong(0), b)
	}
	return combine(arith.Sub, a, b)
}

// Multiply is *.
func Multiply(e *rt.Env, a, b value.Value) value.Value {
	switch a, b = Number(e, a), Number(e, b); {
	case a.IsNull() || b.IsNull():
		return value.Nil
	case a.Kind() == value.Long && b.Kind() == value.Long:
		if product, fits := checked.Mul(a.Long(), b.Long()); fits {
			return value.OfLong(product)
		}
	case isExact(a) && isExact(b):
		return Exact(a.Decimal().Mul(b.Decimal()))
	}
	return combine(arith.Mul, a, b)
}

// Divide is /. The quotient is exact if its digits end, and otherwise a double.
func Divide(e *rt.Env, a, b value.Value) value.Value {
	if a, b = Number(e, a), divisor(e, b); a.IsNull() || b.IsNull() {
		return value.Nil
	}
	if a.Kind() != value.Double && b.Kind() != value.Double {
		if quotient, err := a.Decimal().DivExact(b.Decimal()); err == nil {
			return decimalResult(quotient, a, b)
		}
	}
	return Float(a.AsDouble() / b.AsDouble())
}

// Remainder is %. The result has the sign of a.
func Remainder(e *rt.Env, a, b value.Value) value.Value {
	switch a, b = Number(e, a), divisor(e, b); {
	case a.IsNull() || b.IsNull():
		return value.Nil
	case a.Kind() == value.Long && b.Kind() == value.Long:
		return value.OfLong(a.Long() % b.Long())
	}
	return combine(arith.Rem, a, b)
}

func divisor(e *rt.Env, v value.Value) value.Value {
	if v = Number(e, v); !v.IsNull() && isZero(v) {
		panic(Failf("division by zero"))
	}
	return v
}

func isZero(number value.Value) bool {
	if number.Kind() == value.Double {
		return number.Double() == 0
	}
	return number.Decimal().IsZero()
}

// exactPowers is the largest exponent for which a power is exact.
const exactPowers = 64

// Power is ^.
func Power(e *rt.Env, a, b value.Value) value.Value {
	if a, b = Number(e, a), Number(e, b); a.IsNull() || b.IsNull() {
		return value.Nil
	}
	if n := b.AsDouble(); a.Kind() != value.Double && n >= 0 && n <= exactPowers && n == math.Trunc(n) {
		return decimalResult(a.Decimal().Pow(int(n)), a, a)
	}
	return Float(math.Pow(a.AsDouble(), b.AsDouble()))
}

func combine(op arith.Op, a, b value.Value) value.Value {
	if a.Kind() == value.Double || b.Kind() == value.Double {
		return Float(arith.Doubles(op, a.AsDouble(), b.AsDouble()))
	}
	return decimalResult(arith.Decimals(op, a.Decimal(), b.Decimal()), a, b)
}

// decimalResult keeps the scale of a result only if it comes from a declared decimal.
func decimalResult(d decimal.Decimal, a, b value.Value) value.Value {
	if a.Kind() == value.Decimal || b.Kind() == value.Decimal {
		return value.OfDecimal(d)
	}
	return Exact(d)
}
