package jnumber

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type floating interface{ float32 | float64 }

func isFinite[T floating](x T) bool { return x-x == 0 }

func declareFloats(lib *rt.Library) {
	double, float := lib.Class(rt.Double), lib.Class(rt.Float)
	declareFloat[float64](double, rt.Double, 64, math.MaxFloat64, math.SmallestNonzeroFloat64, 1023)
	declareFloat[float32](float, rt.Float, 32, math.MaxFloat32, math.SmallestNonzeroFloat32, 127)
	float.New("The float nearest to a double.", rt.Pure1(func(x float64) float32 { return float32(x) })).Example(`new Float(0.1d)`, "0.1")

	doubleBits := func(x float64) int64 {
		if math.IsNaN(x) {
			return 0x7ff8 << 48
		}
		return int64(math.Float64bits(x))
	}
	floatBits := func(x float32) int32 {
		if math.IsNaN(float64(x)) {
			return 0x7fc << 20
		}
		return int32(math.Float32bits(x))
	}
	for _, raw := range []string{"", "Raw"} {
		double.Static("doubleTo"+raw+"LongBits", "The bits of a double.", rt.Pure1(doubleBits)).
			Example("Double.doubleTo"+raw+"LongBits(2d)", "4611686018427387904")
		float.Static("floatTo"+raw+"IntBits", "The bits of a float.", rt.Pure1(floatBits)).Example("Float.floatTo"+raw+"IntBits(2f)", "1073741824")
	}
	double.Static("longBitsToDouble", "The double with these bits.", rt.Pure1(func(n int64) float64 { return math.Float64frombits(uint64(n)) })).
		Example(`Double.longBitsToDouble(1L)`, "4.9E-324")
	float.Static("intBitsToFloat", "The float with these bits.", rt.Pure1(func(n int32) float32 { return math.Float32frombits(uint32(n)) })).
		Example(`Float.intBitsToFloat(1)`, "1.4E-45")
}

// declareFloat declares what Float and Double share.
func declareFloat[T floating](c rt.Decl, class *rt.Class, size int, greatest, least float64, exponent int) {
	name := class.Simple()
	constant := func(name, doc string, x float64) {
		c.Constant(name, doc, rt.CastNumber(value.OfDouble(x), class.Kind()))
	}
	constant("MAX_VALUE", "The greatest finite value.", greatest)
	constant("MIN_VALUE", "The least value above zero.", least)
	constant("MIN_NORMAL", "The least value above zero that has full precision.", math.Ldexp(1, 1-exponent))
	constant("POSITIVE_INFINITY", "Infinity.", math.Inf(1))
	constant("NEGATIVE_INFINITY", "Minus infinity.", math.Inf(-1))
	constant("NaN", "Not a number.", math.NaN())
	c.Constant("MAX_EXPONENT", "The greatest power of two.", value.OfInt(int32(exponent)))
	c.Constant("MIN_EXPONENT", "The power of two of MIN_NORMAL.", value.OfInt(int32(1-exponent)))
	declareSize(c, size)
	declareBoxed[T](c, name, "12345678", "1.2345678E7")

	parse := func() *rt.Impl {
		m := rt.Fn1(func(_ *rt.Env, s string) T { return T(ParseFloat(s, size)) })
		return rt.Tried1(m, rt.NumberFormat, func(_ *rt.Env, s string) (T, bool) {
			f, ok := numfmt.ParseFloat(s, size)
			return T(f), ok
		})
	}
	isNaN := func() *rt.Impl { return rt.Pure1(func(x T) bool { return math.IsNaN(float64(x)) }) }
	isInfinite := func() *rt.Impl { return rt.Pure1(func(x T) bool { return math.IsInf(float64(x), 0) }) }
	static := func(method, doc, args, want string, impls ...*rt.Impl) {
		c.Static(method, doc, impls...).Example(name+"."+method+"("+args+")", want)
	}
	c.New("The number given, or the one that a text spells.", parse(), identity[T]()).Example("new "+name+"('23.10')", "23.1")
	static("valueOf", "The number given, or the one that a text spells.", "5", "5.0", parse(), identity[T]())
	static("parse"+name, "Reads a number, which may have an exponent and blanks around it.", "' 1.5e3 '", "1500.0", parse())
	static("isNaN", "Whether the value is not a number.", name+".NaN", "true", isNaN())
	static("isInfinite", "Whether the value is an infinity.", "1", "false", isInfinite())
	static("isFinite", "Whether the value is neither an infinity nor NaN.", "1", "true", rt.Pure1(isFinite[T]))
	static("max", "The greater number, or NaN if either is.", "3, 7", "7.0", maxOf[T]())
	static("min", "The lesser number, or NaN if either is.", "3, 7", "3.0", minOf[T]())
	static("sum", "The sum.", "3, 7", "10.0", rt.Pure2(func(a, b T) T { return a + b }))
	static("toHexString", "The value in hexadecimal, with a power of two.", "3", "0x1.8p1",
		rt.Fn1(func(e *rt.Env, x T) string { return e.String(numfmt.AppendHex(e.Buffer(), float64(x), size)) }))
	c.Method("isNaN", "Whether this is not a number.", isNaN()).Example(name+".NaN.isNaN()", "true")
	c.Method("isInfinite", "Whether this is an infinity.", isInfinite()).Example(name+".MAX_VALUE.infinite", "false")
}
