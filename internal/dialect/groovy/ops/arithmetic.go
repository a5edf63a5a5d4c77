// Package ops is the meaning of Groovy's operators, for values of any class. Where the compiler knows the
// types it uses typed operations instead, which tests hold equal to these.
package ops

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/elementary"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Operator is a binary operator that numbers have built in and other classes may define as a method.
type Operator struct {
	Symbol, Method string
	Op             arith.Op
}

// The operators. Div is Groovy's /, which gives a decimal for integers, and IntDiv is intdiv.
var (
	Add        = &Operator{"+", "plus", arith.Add}
	Sub        = &Operator{"-", "minus", arith.Sub}
	Mul        = &Operator{"*", "multiply", arith.Mul}
	Div        = &Operator{"/", "div", arith.Quo}
	IntDiv     = &Operator{"intdiv", "intdiv", arith.Quo}
	Mod        = &Operator{"%", "mod", arith.Rem}
	And        = &Operator{"&", "and", arith.And}
	Or         = &Operator{"|", "or", arith.Or}
	Xor        = &Operator{"^", "xor", arith.Xor}
	ShiftLeft  = &Operator{"<<", "leftShift", arith.ShiftLeft}
	ShiftRight = &Operator{">>", "rightShift", arith.ShiftRight}
	ShiftZeros = &Operator{">>>", "rightShiftUnsigned", arith.ShiftRightUnsigned}

	Operators = []*Operator{Add, Sub, Mul, Div, IntDiv, Mod, And, Or, Xor, ShiftLeft, ShiftRight, ShiftZeros}
)

// Plus is a + b.
func Plus(e *rt.Env, a, b value.Value) value.Value {
	if a.Kind() == value.Int && b.Kind() == value.Int {
		return value.OfInt(a.Int() + b.Int())
	}
	return Add.Apply(e, a, b)
}

// Divide is a / b.
func Divide(e *rt.Env, a, b value.Value) value.Value { return Div.Apply(e, a, b) }

// Takes reports whether o has a built-in meaning for an operand of that kind.
func (o *Operator) Takes(k value.Kind) bool {
	return k.IsNumber() || k == value.Char && o.Op <= arith.Quo
}

// Kind returns the kind of o's result for operands that it takes.
func (o *Operator) Kind(a, b value.Kind) value.Kind {
	kind := arith.Promote(a, b)
	switch {
	case o.Op.Shift():
		return arith.Promote(a, a)
	case o == Div && kind != value.Double:
		return value.Decimal
	}
	return kind
}

// NeedsIntegers reports whether o refuses fractions.
func (o *Operator) NeedsIntegers() bool { return o == IntDiv || o.Op.Bitwise() }

// Impl returns Apply as an overload, whose compiled code handles two ints itself.
func (o *Operator) Impl() *rt.Impl {
	m := rt.Fn2(o.Apply)
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		left, right := rt.As[value.Value](args[0]), rt.As[value.Value](args[1])
		return rt.Computed(m.Result, func() value.Value {
			a, b := left.Get(), right.Get()
			if e.Site = site; a.Kind() == value.Int && b.Kind() == value.Int && o != Div {
				return value.OfInt(arith.Integers(o.Op, a.Int(), b.Int(), 32))
			}
			return o.Apply(e, a, b)
		})
	})
}

// Apply is a o b.
func (o *Operator) Apply(e *rt.Env, a, b value.Value) value.Value {
	ka, kb := a.Kind(), b.Kind()
	switch {
	case ka == value.Int && kb == value.Int && o != Div:
		return value.OfInt(arith.Integers(o.Op, a.Int(), b.Int(), 32))
	case o.Takes(ka) && o.Takes(kb):
		return o.numbers(a, b)
	case ka == value.Cell || kb == value.Cell:
		if x, y := o.readCells(e, a, b); x.Kind() != ka || y.Kind() != kb {
			return o.Apply(e, x, y)
		}
	}
	if l, ok := a.Object().(*jcollect.List); ok && o == ShiftLeft {
		l.Add(e, b)
		return a
	}
	switch {
	case o == Add && Concatenates(ka, kb):
		return concat(e, a, b)
	case ka == value.Null:
		panic(o.NullLeft(Text(e, b)))
	case o.Takes(ka) && kb == value.Null:
		panic(o.NullRight())
	case ka == value.Bool && o.Op.Bitwise() && !o.Op.Shift() && (kb == value.Bool || kb == value.Null):
		return value.OfBool(arith.Integers(o.Op, a.Int(), b.Int(), 32) != 0)
	case o.Takes(ka):
		missing := rt.NoSuchMethod(o.Method, []value.Value{a, b}, true)
		missing.Doubtful = kb == value.Object
		panic(missing)
	}
	return e.Invoke(a, o.Method, b)
}

// readCells reads undeclared cells as o uses them. One that is added to a collection stays as it is.
func (o *Operator) readCells(e *rt.Env, a, b value.Value) (value.Value, value.Value) {
	switch {
	case a.Kind() == value.Object:
		return a, b
	case a.Kind().IsTemporal() && o == Add:
		return a, e.Read(b, record.Exact)
	case b.Kind() == value.Object && o.Op <= arith.Sub && !rt.ClassOf(b).Is(rt.CharSequence) && isAmount(b):
		return e.ReadTemporal(a), b
	case a.Kind().IsTemporal():
		if days, ok := e.TryRead(b, record.Exact); ok && !days.IsNull() {
			return a, e.Read(b, record.Exact)
		}
		return e.Pair(a, b)
	case o == Add && (a.IsNull() || b.IsNull()):
		return e.Settle(a), e.Settle(b)
	case o == Add, (o == Sub || o == ShiftLeft) && a.Kind() != b.Kind() && !a.IsNull() && !b.IsNull():
		return e.Pair(a, b)
	}
	return e.Read(a, record.Exact), e.Read(b, record.Exact)
}

func isAmount(v value.Value) bool {
	name := rt.ClassOf(v).Name
	return name == "java.time.Period" || name == "java.time.Duration"
}

// NullLeft returns the exception for null on the left of o.
func (o *Operator) NullLeft(right string) *rt.Exception {
	x := rt.Errorf(rt.NullPointer, "Cannot invoke method %s() on null object", o.Method)
	if o == Add {
		x = rt.Errorf(rt.NullPointer, "Cannot execute null+%s", right)
	}
	return x.Explain("the value on the left of %s is null", o.Symbol)
}

// NullRight returns the exception for null on the right of o, beside a number.
func (o *Operator) NullRight() *rt.Exception {
	return rt.Errorf(rt.GroovyRuntime, "Ambiguous method overloading for method %s", o.Method).
		Explain("the value on the right of %s is null", o.Symbol)
}

// Concatenates reports whether + joins values of these kinds as text.
func Concatenates(a, b value.Kind) bool {
	return a == value.String || a == value.GString || (a == value.Null || a.IsNumber()) && (b == value.String || b == value.GString)
}

// ConcatKind returns the kind of text that + gives.
func ConcatKind(a, b value.Kind) value.Kind {
	if a == value.GString && b.IsText() {
		return value.GString
	}
	return value.String
}

func concat(e *rt.Env, a, b value.Value) value.Value {
	s := e.Concat(Text(e, a), Text(e, b))
	if ConcatKind(a.Kind(), b.Kind()) == value.GString {
		return value.OfGString(s)
	}
	return value.OfString(s)
}

func (o *Operator) numbers(a, b value.Value) value.Value {
	kind := o.Kind(a.Kind(), b.Kind())
	switch {
	case o == Div && kind == value.Decimal:
		return value.OfDecimal(Quotient(a.Decimal(), b.Decimal()))
	case o == Mod && kind == value.BigInt:
		return value.OfBigInt(modulus(a.Decimal(), b.Decimal()))
	case o.NeedsIntegers():
		o.checkIntegral(a)
		o.checkIntegral(b)
		if o == ShiftZeros && kind == value.Exact {
			return value.OfExact(arith.Values(o.Op, value.Long, value.OfLong(a.AsLong()), b).Decimal())
		}
		if o == ShiftZeros && kind == value.BigInt {
			panic(o.unsupported(a))
		}
	}
	return arith.Values(o.Op, kind, a, b)
}

func (o *Operator) checkIntegral(v value.Value) {
	if !v.IsIntegral() && v.Kind() != value.Char {
		panic(o.unsupported(v))
	}
}

func (o *Operator) unsupported(v value.Value) *rt.Exception {
	return rt.Errorf(rt.UnsupportedOperation, "Cannot use %s() on this number type: %s with value: %s",
		o.Method, rt.ClassOf(v).Name, rt.AppendText(nil, nil, v))
}

// modulus is % on BigIntegers, which is never negative.
func modulus(a, b decimal.Decimal) decimal.Decimal {
	if b.Sign() <= 0 {
		panic(rt.Errorf(rt.Arithmetic, "BigInteger: modulus not positive"))
	}
	r := arith.Decimals(arith.Rem, a, b)
	if r.Sign() < 0 {
		return r.Add(b)
	}
	return r
}

// Quotient is / on decimals: exact if that ends, and otherwise to ten more digits than the longer operand
// has, but to no more than ten places unless an operand has more.
func Quotient(a, b decimal.Decimal) decimal.Decimal {
	return arith.Checked(a.DivOrRound(b, 10, max(a.Scale(), b.Scale(), 10)))
}

// Power is a ** b. It is exact for an exact base and an int exponent that isn't negative. Anything else is
// computed as doubles, and is then an Integer or a Long if one holds it.
func Power(e *rt.Env, a, b value.Value) value.Value {
	if a.Kind() != value.Object {
		a, b = e.Read(a, record.Exact), e.Read(b, record.Exact)
	}
	ka, kb := a.Kind(), b.Kind()
	switch {
	case ka.IsNumber() && b.IsNull():
		panic(rt.NullFor(rt.Number))
	case ka.IsNumber() && !kb.IsNumber():
		panic(rt.NoSuchMethod("power", []value.Value{a, b}, true))
	case !ka.IsNumber():
		return e.Invoke(a, "power", b)
	}
	intExponent := kb <= value.Int || b.IsIntegral() && (kb == value.Exact || ka == value.BigInt || ka == value.Exact)
	if n := b.AsDouble(); intExponent && ka >= value.Int && !ka.IsFloat() && n >= 0 && n <= math.MaxInt32 {
		return narrowPower(ka, a.Decimal().Pow(int(n)))
	}
	switch f := elementary.Pow(a.AsDouble(), b.AsDouble()); f {
	case float64(value.OfDouble(f).AsInt()):
		return value.OfInt(int32(f))
	case float64(value.OfDouble(f).AsLong()):
		return value.OfLong(value.OfDouble(f).AsLong())
	default:
		return value.OfDouble(f)
	}
}

func narrowPower(base value.Kind, power decimal.Decimal) value.Value {
	n, fits := power.Int64()
	switch {
	case base == value.Int && fits && n == int64(int32(n)):
		return value.OfInt(int32(n))
	case base == value.Long && fits:
		return value.OfLong(n)
	}
	return value.OfDecimalKind(max(base, value.BigInt), power)
}
