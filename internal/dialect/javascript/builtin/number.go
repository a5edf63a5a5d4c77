package builtin

import (
	"math"
	"strconv"

	"github.com/dop251/goja/ftoa"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

const maxSafeInteger = 1<<53 - 1

func declareNumber(lib *rt.Library) {
	c := lib.Class(rt.Double)
	constant := func(name, doc string, f float64) { c.Constant(name, doc, value.OfDouble(f)) }
	constant("MAX_VALUE", "The greatest number.", math.MaxFloat64)
	constant("MIN_VALUE", "The least number above zero.", math.SmallestNonzeroFloat64)
	constant("MAX_SAFE_INTEGER", "The greatest integer that no other rounds to.", maxSafeInteger)
	constant("MIN_SAFE_INTEGER", "The least integer that no other rounds to.", -maxSafeInteger)
	constant("EPSILON", "The gap between 1 and the next number.", 0x1p-52)
	constant("POSITIVE_INFINITY", "Infinity.", math.Inf(1))
	constant("NEGATIVE_INFINITY", "-Infinity.", math.Inf(-1))
	constant("NaN", "Not a number.", math.NaN())
	test := func(name, doc string, holds func(float64) bool) {
		c.Static(name, doc, rt.Pure1(func(v value.Value) bool { return v.Kind() == value.Double && holds(v.Double()) }))
	}
	test("isNaN", "Whether a value is NaN itself.", math.IsNaN)
	test("isFinite", "Whether a value is a finite number.", isFinite)
	test("isInteger", "Whether a value is a whole number.", func(f float64) bool { return isFinite(f) && f == math.Trunc(f) })
	test("isSafeInteger", "Whether a value is a whole number that no other rounds to.",
		func(f float64) bool { return math.Abs(f) <= maxSafeInteger && f == math.Trunc(f) })
	c.Static("parseInt", "The same as the global function.", rt.Pure2(parseInt))
	c.Static("parseFloat", "The same as the global function.", rt.Pure1(parseFloat))
	c.Method("toString", "The number as text, in a radix if one is given.", rt.Fn1(NumberText), rt.Fn2(inRadix))
	c.Method("toLocaleString", "The same as toString.", rt.Fn1(NumberText))
	c.Method("toFixed", "The number with so many digits after the point.", rt.Fn2(toFixed))
	c.Method("toPrecision", "The number with so many digits in all.", rt.Fn2(toPrecision))
	c.Method("toExponential", "The number with an exponent, and so many digits after the point.", rt.Fn2(toExponential))
}

// NumberText is String(f).
func NumberText(e *rt.Env, f float64) string { return e.String(js.AppendNumber(e.Buffer(), f)) }

// ranged returns f as an integer, and throws if that is out of range.
func ranged(f float64, least, most int, what string) int {
	if f = js.ToInteger(f); f < float64(least) || f > float64(most) {
		panic(js.Errorf(js.RangeError, "%s must be between %d and %d", what, least, most))
	}
	return int(f)
}

func inRadix(e *rt.Env, f float64, base value.Value) string {
	radix := ranged(optional(e, base, 10), 2, 36, "toString() radix argument")
	if radix == 10 || !isFinite(f) {
		return NumberText(e, f)
	}
	if math.Abs(f) <= maxSafeInteger && f == math.Trunc(f) {
		return e.String(strconv.AppendInt(e.Buffer(), int64(f), radix))
	}
	return ftoa.FToBaseStr(f, radix)
}

const mostDigits = 100

func formatted(e *rt.Env, f float64, mode ftoa.FToStrMode, digits int) string {
	return e.String(append(e.Buffer(), ftoa.FToStr(f, mode, digits, make([]byte, 0, 32))...))
}

func toFixed(e *rt.Env, f, count float64) string {
	digits := ranged(count, 0, mostDigits, "toFixed() precision")
	// The error of this product is far too small to carry it across a half that it isn't near.
	scale := math.Pow10(digits)
	scaled := math.Abs(f) * scale
	if quick := digits <= 12 && scaled < 1e12 && math.Abs(scaled-math.Floor(scaled)-0.5) > 1e-3; !quick {
		return formatted(e, f, ftoa.ModeFixed, digits)
	}
	b, n := e.Buffer(), int64(scaled+0.5)
	if f < 0 {
		b = append(b, '-')
	}
	if b = date.AppendPadded(b, n/int64(scale), 1); digits > 0 {
		b = date.AppendPadded(append(b, '.'), n%int64(scale), digits)
	}
	return e.String(b)
}

func toPrecision(e *rt.Env, f float64, count value.Value) string {
	if count == js.Undefined || !isFinite(f) {
		return NumberText(e, f)
	}
	return formatted(e, f, ftoa.ModePrecision, ranged(js.ToNumber(e, count), 1, mostDigits, "toPrecision() precision"))
}

func toExponential(e *rt.Env, f float64, count value.Value) string {
	switch {
	case !isFinite(f):
		return NumberText(e, f)
	case count == js.Undefined:
		return formatted(e, f, ftoa.ModeStandardExponential, 0)
	}
	return formatted(e, f, ftoa.ModeExponential, 1+ranged(js.ToNumber(e, count), 0, mostDigits, "toExponential() precision"))
}
