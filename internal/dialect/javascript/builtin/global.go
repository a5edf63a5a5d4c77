package builtin

import (
	"math"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareGlobals(lib *rt.Library) {
	lib.Global("parseInt", "The whole number that a text starts with, in a radix if one is given.", rt.Pure2(parseInt))
	lib.Global("parseFloat", "The number that a text starts with.", rt.Pure1(parseFloat))
	lib.Global("isNaN", "Whether a value, as a number, is NaN.", rt.Pure1(math.IsNaN))
	lib.Global("isFinite", "Whether a value, as a number, is neither NaN nor infinite.", rt.Pure1(isFinite))
	lib.Global("Boolean", "The truth of a value.", rt.Pure1(js.ToBoolean))
	lib.Global("String", "A value as text.", rt.Fn0(func(*rt.Env) string { return "" }), rt.Fn1(js.ToString))
	lib.Global("Number", "A value as a number.", rt.Fn0(func(*rt.Env) float64 { return 0 }), rt.Fn1(js.ToNumber))
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

func parseFloat(s string) float64 {
	f, _ := js.LeadingNumber(js.Trim(s))
	return f
}

func parseInt(s string, base float64) float64 {
	s, negative := strings.CutPrefix(js.Trim(s), "-")
	if !negative {
		s = strings.TrimPrefix(s, "+")
	}
	radix := int(js.ToInt32(base))
	switch {
	case (radix == 0 || radix == 16) && len(s) > 1 && s[0] == '0' && s[1]|0x20 == 'x':
		s, radix = s[2:], 16
	case radix == 0 && len(s) > 1 && s[0] == '0' && s[1]-'0' < 10:
		s, radix = s[1:], 8 // at the language version that Kettle leaves it in, Rhino still reads octal
	case radix == 0:
		radix = 10
	case radix < 2 || radix > 36:
		return math.NaN()
	}
	f, _ := js.LeadingInteger(s, radix)
	if negative {
		return -f
	}
	return f
}

// ErrorNames lists the errors that a script can make.
var ErrorNames = []js.ErrorName{js.Error, js.EvalError, js.RangeError, js.ReferenceError, js.SyntaxError, js.TypeError, js.URIError}

func declareErrors(lib *rt.Library) {
	for _, name := range ErrorNames {
		lib.Global(string(name), "An error with a message.", rt.Fn1(func(e *rt.Env, message value.Value) *js.Object {
			if message == js.Undefined {
				return js.MakeError(e, name, "")
			}
			return js.MakeError(e, name, js.ToString(e, message))
		}))
	}
}
