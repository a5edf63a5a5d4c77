package operand

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/checked"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// AsNumber returns o as a number. A smart date is its count, and a condition is 1 or 0.
func (b *Builder) AsNumber(o Operand) Operand {
	switch {
	case o.IsNumber():
		return o
	case o.Kind == Open:
		return b.readNumber(o)
	case o.Kind == Nothing:
		return o.With(Whole, Long(0))
	case o.Kind == Condition:
		return o.With(Whole, Choose(o.X, Long(1), Long(0)))
	case o.Kind != usage.Date:
		mismatch(o, "a number")
	}
	return o.With(Whole, o.X)
}

// AsCondition returns o as a Boolean. A number is true unless it is 0.
func (b *Builder) AsCondition(o Operand) Operand {
	if o.Kind == Condition {
		return o
	}
	if o.Kind == usage.Text || o.Kind == usage.DateTime {
		Refusef(o.At, "expected a condition, but this is %s", Describe(o.Format))
	}
	return o.With(Truth, &tree.Not{X: &tree.Compare{Is: tree.Equal, X: b.Double(o), Y: Real(0)}})
}

// Double returns a number as a Double.
func (b *Builder) Double(o Operand) tree.Expr {
	if o = b.AsNumber(o); o.Kind == usage.Double || o.Kind == usage.Float {
		return o.X
	}
	return &tree.Numeric{X: o.X, T: rt.Double.Type(), Site: b.Site(o.At)}
}

// Long returns a number as a Long, without its fraction.
func (b *Builder) Long(o Operand) tree.Expr {
	switch o = b.AsNumber(o); o.Kind {
	case usage.Integer:
		return o.X
	case usage.Decimal:
		return b.Apply(o.At, rt.Pure1(func(d decimal.Decimal) int64 {
			n, fits := d.Trunc().Int64()
			if !fits {
				Failf("%s is too large for an integer", d)
			}
			return n
		}), o.X)
	}
	return b.Apply(o.At, rt.Pure1(func(f float64) int64 {
		if !(math.Abs(f) < 1<<63) {
			Failf("%g is too large for an integer", f)
		}
		return int64(f)
	}), o.X)
}

// Finite returns f, and ends the row if it is not a number that a field can hold.
func Finite(f float64) float64 {
	if f-f != 0 {
		Failf("the result is too large, or is not a number")
	}
	return f
}

// Decimal returns a number as a BigDecimal. One in floating point has the digits that it prints with.
func (b *Builder) Decimal(o Operand) tree.Expr {
	size := 64
	switch o = b.AsNumber(o); o.Kind {
	case usage.Decimal:
		return o.X
	case usage.Integer:
		return &tree.Numeric{X: o.X, T: rt.BigDecimal.Type(), Site: b.Site(o.At)}
	case usage.Float:
		size = 32
	}
	return b.Apply(o.At, rt.Pure1(func(f float64) decimal.Decimal { return decimal.Shortest(Finite(f), size) }), o.X)
}

// Displayed returns a number as the BigDecimal that a format shows, which for floating point is rounded from its
// exact value: 1.15 in D5.1 shows as 1.1.
func (b *Builder) Displayed(o Operand, f usage.Format) tree.Expr {
	if o = b.AsNumber(o); o.Kind != usage.Double && o.Kind != usage.Float {
		return b.Decimal(o)
	}
	return b.Apply(o.At, rt.Pure1(func(x float64) decimal.Decimal {
		if d, ok := decimal.Nearest(x, f.Places); ok && f.RoundsAtPlaces() {
			return d
		}
		return decimal.FromFloatExact(Finite(x))
	}), o.X)
}

// number returns o in a numeric format.
func (b *Builder) number(o Operand, f usage.Format) tree.Expr {
	switch o = b.AsNumber(o); {
	case f.Kind == usage.Integer:
		return b.Long(o)
	case f.Kind == usage.Float:
		return b.Apply(o.At, rt.Pure1(func(x float64) float64 { return Finite(float64(float32(x))) }), b.Double(o))
	case f.Kind == usage.Double:
		return b.Double(o)
	case f.Unrounded:
		return b.Decimal(o)
	case o.Kind == usage.Double || o.Kind == usage.Float:
		return b.Apply(o.At, rt.Pure1(func(x float64) decimal.Decimal { return pack(roundDouble(x, f.Places), &f) }), o.X)
	}
	return b.Apply(o.At, rt.Pure1(func(d decimal.Decimal) decimal.Decimal { return pack(d, &f) }), b.Decimal(o))
}

// roundDouble follows the vendor's steps: multiply by ten for each place, add a half, and drop the fraction.
func roundDouble(x float64, places int) decimal.Decimal {
	scaled := x
	for range places {
		scaled *= 10
	}
	if math.Abs(scaled) < 1<<52 {
		return decimal.New(int64(scaled+math.Copysign(0.5, x)), int32(places))
	}
	return decimal.Shortest(Finite(x), 64)
}

// pack rounds d to a P format, and ends the row if it has more digits than are stored.
func pack(d decimal.Decimal, f *usage.Format) decimal.Decimal {
	d, _ = d.SetScale(int32(f.Places), decimal.HalfUp)
	if digits := d.Precision(); digits > 31 || digits > 15 && f.Width <= 15 {
		Failf("%s has more digits than %s can store", d, f.Name)
	}
	return d
}

// NumberFormat returns the format that some numbers are compared or chosen among in.
func NumberFormat(operands ...Operand) usage.Format {
	f := Whole
	for _, o := range operands {
		switch o.Kind {
		case usage.Double, usage.Float:
			return Double
		case usage.Decimal, Open:
			f = Exact
		}
	}
	return f
}

var operators = map[string]arith.Op{"+": arith.Add, "-": arith.Sub, "*": arith.Mul}

// Compute is arithmetic on numbers. Sums and products of integers and packed numbers are exact, and the rest is
// in doubles.
func (b *Builder) Compute(op string, x, y Operand, at diag.Span) Operand {
	x, y = b.AsNumber(x), b.AsNumber(y)
	result := Operand{Format: NumberFormat(x, y), At: at, Presence: b.Combine(x, y)}
	packed := x.Kind == usage.Decimal && !x.Constant || y.Kind == usage.Decimal && !y.Constant
	switch operator, native := operators[op]; {
	case native && result.Kind == usage.Integer:
		result.X = b.Apply(at, rt.Fn2(wholeOperators[op]), x.X, y.X)
	case native && result.Kind == usage.Decimal && packed:
		result.X = &tree.Arith{Op: operator, X: b.Decimal(x), Y: b.Decimal(y), T: rt.BigDecimal.Type(), Site: b.Site(at)}
	default:
		result.Format, result.X = Double, b.Apply(at, rt.Fn2(doubleOperators[op]), b.Double(x), b.Double(y))
	}
	return result
}

func fitting(n int64, fits bool) int64 {
	if !fits {
		Failf("the result is too large for an integer")
	}
	return n
}

var wholeOperators = map[string]func(*rt.Env, int64, int64) int64{
	"+": func(_ *rt.Env, x, y int64) int64 { return fitting(checked.Add(x, y)) },
	"-": func(_ *rt.Env, x, y int64) int64 { return fitting(checked.Sub(x, y)) },
	"*": func(_ *rt.Env, x, y int64) int64 { return fitting(checked.Mul(x, y)) },
}

var doubleOperators = map[string]func(*rt.Env, float64, float64) float64{
	"+": func(_ *rt.Env, x, y float64) float64 { return Finite(x + y) },
	"-": func(_ *rt.Env, x, y float64) float64 { return Finite(x - y) },
	"*": func(_ *rt.Env, x, y float64) float64 { return Finite(x * y) },
	"/": func(_ *rt.Env, x, y float64) float64 {
		if y == 0 {
			return 0
		}
		return Finite(x / y)
	},
	"**": func(_ *rt.Env, x, y float64) float64 { return Finite(math.Pow(x, y)) },
}
