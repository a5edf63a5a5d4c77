package jnumber

import (
	"math/bits"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// dec shortens the many signatures of BigDecimal and BigInteger.
type dec = decimal.Decimal

// charged counts the work behind a result that is too long for 64 bits, so that a loop over long numbers meets the
// limit on steps in good time.
func charged(e *rt.Env, d dec) dec {
	if wide, _, _ := d.Parts(); wide != nil {
		words := len(wide.Bits())
		e.Work(words + words*words/32)
	}
	return d
}

func exactly(x float64) dec {
	if !isFinite(x) {
		panic(rt.Errorf(rt.NumberFormat, "Infinite or NaN"))
	}
	return decimal.FromFloatExact(x)
}

func setScale(_ *rt.Env, d dec, scale int32, mode *RoundingMode) dec {
	return arith.Checked(d.SetScale(scale, modeOf(mode)))
}

func legacyMode(n int32) decimal.Mode { return oldMode(n, "Invalid rounding mode") }

func divideTo(d, divisor dec, scale int32, mode decimal.Mode) dec {
	return arith.Checked(d.DivScale(nonZeroDecimal(divisor), scale, mode))
}

func nonZeroDecimal(divisor dec) dec {
	if divisor.IsZero() {
		panic(rt.Errorf(rt.Arithmetic, "/ by zero"))
	}
	return divisor
}

const greatestPower = 999_999_999

func pow(e *rt.Env, d dec, n int32) dec {
	if n < 0 || n > greatestPower {
		panic(rt.Errorf(rt.Arithmetic, "Invalid operation"))
	}
	return charged(e, d.Pow(int(n)))
}

// powRounded follows ANSI X3.274, as Java does: it squares and multiplies with a few spare digits.
func powRounded(e *rt.Env, d dec, n int32, m *mathContext) dec {
	if m.precision == 0 {
		return pow(e, d, n)
	}
	size := decimal.New(int64(n), 0).Precision()
	if n < -greatestPower || n > greatestPower || size > m.precision {
		panic(rt.Errorf(rt.Arithmetic, "Invalid operation"))
	}
	working := mathContext{m.precision + size + 1, m.mode}
	one, times := decimal.New(1, 0), uint32(max(n, -n))
	result := one
	for bit := bits.Len32(times) - 1; bit >= 0; bit-- {
		result = working.round(charged(e, result.Mul(result)))
		if times>>bit&1 == 1 {
			result = working.round(result.Mul(d))
		}
	}
	if n < 0 {
		result = arith.Checked(one.DivPrecision(result, working.precision, m.mode))
	}
	return m.round(result)
}

// fitted returns a whole d that fits size bits, or throws.
func fitted(d dec, size int, overflow string) int64 {
	n, ok := d.Int64()
	switch {
	case ok && n<<(64-size)>>(64-size) == n:
		return n
	case !d.IsWhole() && d.Precision()-int(d.Scale()) <= 19:
		panic(rt.Errorf(rt.Arithmetic, "Rounding necessary"))
	}
	panic(rt.Errorf(rt.Arithmetic, "%s", overflow))
}

// declareExactValues declares intValueExact and its kin. overflow gives the message for a type's name.
func declareExactValues(c rt.Decl, sample string, overflow func(primitive string) string) {
	declareExactValue[int8](c, "byte", 8, sample, overflow)
	declareExactValue[int16](c, "short", 16, sample, overflow)
	declareExactValue[int32](c, "int", 32, sample, overflow)
	declareExactValue[int64](c, "long", 64, sample, overflow)
}

func declareExactValue[T whole](c rt.Decl, primitive string, size int, sample string, overflow func(string) string) {
	message := overflow(primitive)
	c.Method(primitive+"ValueExact", "The number as a Java "+primitive+", or an ArithmeticException if that would change it.",
		rt.Pure1(func(d dec) T { return T(fitted(d, size, message)) })).Example(sample+"."+primitive+"ValueExact()", "12")
}

func decimalText(write func(dec, []byte) []byte) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, d dec) string { return e.String(write(charged(e, d), e.Buffer())) })
}

func greater(a, b dec) dec {
	if a.Cmp(b) >= 0 {
		return a
	}
	return b
}

func lesser(a, b dec) dec {
	if a.Cmp(b) <= 0 {
		return a
	}
	return b
}

func compareDecimals(_ *rt.Env, a, b dec) int32 { return int32(a.Cmp(b)) }

func signum(_ *rt.Env, d dec) int32 { return int32(d.Sign()) }

func declareSmallConstants(c rt.Decl, kind value.Kind) {
	for _, constant := range []struct {
		name string
		n    int64
	}{{"ZERO", 0}, {"ONE", 1}, {"TWO", 2}, {"TEN", 10}} {
		c.Constant(constant.name, strconv.FormatInt(constant.n, 10)+".", value.OfDecimalKind(kind, decimal.New(constant.n, 0)))
	}
}

func declareBigDecimal(lib *rt.Library) {
	c := lib.Class(rt.BigDecimal)
	declareSmallConstants(c, value.Decimal)
	for i, name := range modeNames {
		c.Constant("ROUND_"+name, "The old name of RoundingMode."+name+".", value.OfInt(int32(i)))
	}
	declareDecimalMakers(c)
	declareDecimalArithmetic(c)
	declareDecimalScaling(c)

	declareExactValues(c, "12.00", func(string) string { return "Overflow" })
	c.Method("doubleValue", "The nearest double.", rt.Fn1(func(_ *rt.Env, d dec) float64 { return d.Float64() }))
	c.Method("toBigInteger", "The whole part.", rt.Pure1(dec.Trunc).Returns(rt.BigInteger.Type())).Example(`(-7.9).toBigInteger()`, "-7")
	c.Method("toBigIntegerExact", "The number as a BigInteger, or an ArithmeticException if it has a fraction.",
		rt.Pure1(func(d dec) dec { return arith.Checked(d.SetScale(0, decimal.Unnecessary)) }).Returns(rt.BigInteger.Type())).
		Example(`7.00.toBigIntegerExact()`, "7")
	c.Method("toPlainString", "The number with no exponent.", decimalText(dec.AppendPlain)).Example(`1.2e4.toPlainString()`, "12000")
	c.Method("toEngineeringString", "The number with any exponent a multiple of three.", decimalText(dec.AppendEngineering)).
		Example(`1.2e4.toEngineeringString()`, "12E+3")
	c.Method("compareTo", "-1, 0 or 1, by value: 2.0 and 2.00 are equal.", rt.Fn2(compareDecimals)).Example(`2.0.compareTo(2.00)`, "0")
	c.Method("signum", "-1, 0 or 1, by the sign.", rt.Fn1(signum)).Example(`(-0.5).signum()`, "-1")

	// A number from an undeclared column stays one, and so may still count as an integer.
	exact := lib.Class(rt.Exact)
	exact.Method("abs", "The number without its sign.", rt.Pure1(dec.Abs).Returns(rt.Exact.Type()))
	exact.Method("negate", "The number with the opposite sign.", rt.Pure1(dec.Neg).Returns(rt.Exact.Type()))
}

func declareDecimalMakers(c rt.Decl) {
	whole, exact := rt.BigInteger.Type(), rt.Exact.Type()
	fromLong := func(_ *rt.Env, n int64) dec { return decimal.New(n, 0) }
	withScale := func(n dec, scale int32) dec { return n.ScaleByPowerOfTen(-int(scale)) }
	round := func(d dec, m *mathContext) dec { return m.round(d) }
	c.New("The number that a text spells, an integer, or the exact value of a double; optionally rounded.",
		rt.Tried1(rt.Pure1(ParseDecimal), rt.NumberFormat, func(_ *rt.Env, s string) (dec, bool) { return decimal.Parse(s) }),
		rt.Fn1(fromLong), rt.Pure1(exactly),
		identity[dec]().Takes(0, whole), identity[dec]().Takes(0, exact), rt.Pure2(withScale).Takes(0, whole),
		rt.Pure2(func(s string, m *mathContext) dec { return m.round(ParseDecimal(s)) }),
		rt.Pure2(func(x float64, m *mathContext) dec { return m.round(exactly(x)) }),
		rt.Pure2(round).Takes(0, whole), rt.Pure2(round).Takes(0, exact),
		rt.Fn3(func(_ *rt.Env, n dec, scale int32, m *mathContext) dec { return m.round(withScale(n, scale)) }).Takes(0, whole)).
		Example(`new BigDecimal('12.50')`, "12.50").Example(`new BigDecimal(0.1d, new java.math.MathContext(20))`, "0.10000000000000000555")
	c.Static("valueOf", "An integer, an integer with a scale, or a double as it prints. Groovy passes a BigInteger as a double.",
		rt.Pure1(func(n dec) dec { return rt.AsDecimal(value.OfDouble(n.Float64())) }).Takes(0, whole),
		rt.Fn1(fromLong), rt.Pure2(decimal.New), rt.Pure1(func(x float64) dec { return rt.AsDecimal(value.OfDouble(x)) }),
		identity[dec]().Takes(0, exact)).
		Example(`BigDecimal.valueOf(1999, 2)`, "19.99").Example(`BigDecimal.valueOf(0.1d)`, "0.1")
}

func declareDecimalArithmetic(c rt.Decl) {
	thenRound := func(f func(dec, dec) dec) *rt.Impl {
		return rt.Fn3(func(e *rt.Env, a, b dec, m *mathContext) dec { return m.round(charged(e, f(a, b))) })
	}
	unary := func(f func(dec) dec) []*rt.Impl {
		return []*rt.Impl{rt.Pure1(f), rt.Pure2(func(d dec, m *mathContext) dec { return m.round(f(d)) })}
	}
	c.Method("add", "The sum, at the larger scale; optionally rounded.",
		rt.Fn2(func(_ *rt.Env, a, b dec) dec { return a.Add(b) }), thenRound(dec.Add)).Example(`1.50.add(2)`, "3.50")
	c.Method("subtract", "The difference, at the larger scale; optionally rounded.",
		rt.Fn2(func(_ *rt.Env, a, b dec) dec { return a.Sub(b) }), thenRound(dec.Sub)).Example(`1.50.subtract(2)`, "-0.50")
	c.Method("multiply", "The product, at the sum of the scales; optionally rounded.",
		rt.Fn2(func(e *rt.Env, a, b dec) dec { return charged(e, a.Mul(b)) }), thenRound(dec.Mul)).Example(`1.50.multiply(0.2)`, "0.300")
	c.Method("divide", "The exact quotient, which must end; or the quotient rounded to this scale, another, or a precision.", append(
		[]*rt.Impl{rt.Fn2(func(e *rt.Env, a, b dec) dec { return charged(e, arith.Checked(a.DivExact(b))) })},
		rt.Fn3(func(_ *rt.Env, a, b dec, mode *RoundingMode) dec { return divideTo(a, b, a.Scale(), modeOf(mode)) }),
		rt.Fn3(func(_ *rt.Env, a, b dec, mode int32) dec { return divideTo(a, b, a.Scale(), legacyMode(mode)) }),
		rt.Fn3(func(e *rt.Env, a, b dec, m *mathContext) dec {
			return charged(e, arith.Checked(a.DivPrecision(b, m.precision, m.mode)))
		}),
		rt.Fn4(func(e *rt.Env, a, b dec, scale int32, mode *RoundingMode) dec {
			return charged(e, divideTo(a, b, scale, modeOf(mode)))
		}),
		rt.Fn4(func(e *rt.Env, a, b dec, scale, mode int32) dec {
			return charged(e, divideTo(a, b, scale, legacyMode(mode)))
		}))...).
		Example(`1.0.divide(8)`, "0.125").Example(`10.0.divide(3, 2, java.math.RoundingMode.HALF_UP)`, "3.33")
	c.Method("divideToIntegralValue", "The whole part of the quotient.",
		rt.Fn2(func(e *rt.Env, a, b dec) dec { return charged(e, arith.Checked(a.DivWhole(b))) })).Example(`7.5.divideToIntegralValue(2)`, "3.0")
	c.Method("remainder", "What is left after divideToIntegralValue; it has this number's sign.",
		rt.Fn2(func(_ *rt.Env, a, b dec) dec { return arith.Checked(a.Rem(b)) })).Example(`(-7.5).remainder(2)`, "-1.5")
	c.Method("divideAndRemainder", "An array of the whole part of the quotient, and the remainder.",
		rt.Pure2(func(a, b dec) *jcollect.Array { return quotientAndRemainder(rt.BigDecimal, a, b) }).
			Returns(jcollect.ArrayClass(rt.BigDecimal, false).Type())).Example(`7.5.divideAndRemainder(2)[1]`, "1.5")
	c.Method("pow", "The number to a whole power, which may be negative only with a MathContext.", rt.Fn2(pow), rt.Fn3(powRounded)).
		Example(`1.05.pow(2)`, "1.1025")
	c.Method("sqrt", "The square root, rounded to a precision.",
		rt.Fn2(func(e *rt.Env, d dec, m *mathContext) dec {
			return charged(e, arith.Checked(d.Sqrt(m.precision, m.mode)))
		})).
		Example(`2.0.sqrt(java.math.MathContext.DECIMAL32)`, "1.414214")
	c.Method("abs", "The number without its sign; optionally rounded.", unary(dec.Abs)...).Example(`(-1.50).abs()`, "1.50")
	c.Method("negate", "The number with the opposite sign; optionally rounded.", unary(dec.Neg)...).Example(`1.50.negate()`, "-1.50")
	c.Method("plus", "The number itself; optionally rounded.", unary(func(d dec) dec { return d })...)
	c.Method("max", "The greater number; this one if they are equal.", rt.Fn2(func(_ *rt.Env, a, b dec) dec { return greater(a, b) })).
		Example(`(-4.20).max(BigDecimal.ZERO)`, "0")
	c.Method("min", "The lesser number; this one if they are equal.", rt.Fn2(func(_ *rt.Env, a, b dec) dec { return lesser(a, b) })).
		Example(`4.20.min(100)`, "4.20")
}

func quotientAndRemainder(class *rt.Class, a, b dec) *jcollect.Array {
	kind := class.Kind()
	return jcollect.NewArray(class, false, []value.Value{
		value.OfDecimalKind(kind, arith.Checked(a.DivWhole(b))), value.OfDecimalKind(kind, arith.Checked(a.Rem(b))),
	})
}

func declareDecimalScaling(c rt.Decl) {
	c.Method("setScale", "The number with so many digits after the point. With no rounding mode, it must not need rounding.",
		rt.Fn3(setScale),
		rt.Fn3(func(_ *rt.Env, d dec, scale, mode int32) dec {
			return arith.Checked(d.SetScale(scale, legacyMode(mode)))
		}),
		rt.Fn2(func(_ *rt.Env, d dec, scale int32) dec { return arith.Checked(d.SetScale(scale, decimal.Unnecessary)) })).
		Example(`2.345.setScale(2, java.math.RoundingMode.HALF_EVEN)`, "2.34").Example(`2.5.setScale(3)`, "2.500")
	c.Method("round", "The number rounded to a precision.", rt.Pure2(func(d dec, m *mathContext) dec { return m.round(d) })).
		Example(`1234.5.round(new java.math.MathContext(2))`, "1.2E+3")
	c.Method("scale", "The number of digits after the point; negative for 1E+3.", rt.Pure1(dec.Scale)).Example(`1.50.scale()`, "2")
	c.Method("precision", "The number of digits, leading zeros aside.", rt.Pure1(func(d dec) int32 { return int32(d.Precision()) })).
		Example(`0.0150.precision()`, "3")
	c.Method("unscaledValue", "The digits as a BigInteger.",
		rt.Pure1(func(d dec) dec { return d.ScaleByPowerOfTen(int(d.Scale())) }).Returns(rt.BigInteger.Type())).Example(`1.50.unscaledValue()`, "150")
	c.Method("ulp", "One unit of the last digit.", rt.Pure1(func(d dec) dec { return decimal.New(1, d.Scale()) })).Example(`1.50.ulp()`, "0.01")
	c.Method("stripTrailingZeros", "The number without zeros at its end, even before the point.", rt.Pure1(dec.StripZeros)).
		Example(`1.500.stripTrailingZeros()`, "1.5").Example(`100.0.stripTrailingZeros()`, "1E+2")
	c.Method("movePointLeft", "The number divided by a power of ten.", rt.Pure2(func(d dec, n int32) dec { return d.MovePoint(-int(n)) })).
		Example(`1999.0.movePointLeft(2)`, "19.990")
	c.Method("movePointRight", "The number multiplied by a power of ten.", rt.Pure2(func(d dec, n int32) dec { return d.MovePoint(int(n)) })).
		Example(`19.9.movePointRight(2)`, "1990")
	c.Method("scaleByPowerOfTen", "The number multiplied by a power of ten, with the same digits.",
		rt.Pure2(func(d dec, n int32) dec { return d.ScaleByPowerOfTen(int(n)) })).Example(`19.9.scaleByPowerOfTen(2)`, "1.99E+3")
}
