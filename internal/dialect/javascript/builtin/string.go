package builtin

import (
	"math"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareString(lib *rt.Library) {
	c := lib.Class(rt.String)
	c.Static("fromCharCode", "The text of some UTF-16 units.",
		rt.Fn1(func(e *rt.Env, code float64) string { return char(e, uint16(js.ToInt32(code))) }), rt.Variadic(fromCharCodes, rt.Double.Type()))
	c.Static("fromCodePoint", "The text of some characters.", rt.Variadic(fromCodePoints, rt.Double.Type()))
	c.Method("charAt", "The unit at a position, or ''.", rt.Fn2(charAt))
	c.Method("charCodeAt", "The number of the unit at a position, or NaN.", rt.Fn2(charCodeAt))
	c.Method("at", "The unit at a position; a negative one counts from the end.", rt.Fn2(func(e *rt.Env, s string, i float64) value.Value {
		return Unit(e, s, float64(counted(i, e.Text.Len(s))))
	}))
	c.Method("codePointAt", "The number of the character at a position.", rt.Fn2(codePointAt))
	c.Method("normalize", "The text in one of Unicode's normal forms.", rt.Fn2(normalize))
	c.Method("indexOf", "Where a text first occurs, from a position on, or -1.",
		rt.Fn2(func(e *rt.Env, s, sub string) float64 { return float64(e.Text.Index(s, sub)) }), rt.Fn3(indexOf))
	c.Method("lastIndexOf", "Where a text last occurs, up to a position, or -1.", rt.Fn3(lastIndexOf))
	c.Method("includes", "Whether a text occurs, from a position on.", rt.Pure2(text.Contains), rt.Fn3(includes))
	c.Method("startsWith", "Whether a text stands at the start, or at a position.", rt.Pure2(text.HasPrefix), rt.Fn3(startsWith))
	c.Method("endsWith", "Whether a text stands at the end, or before a position.", rt.Pure2(text.HasSuffix), rt.Fn3(endsWith))
	c.Method("substring", "The part between two positions, in either order.", cutting(substring)...)
	c.Method("slice", "The part between two positions; a negative one counts from the end.", cutting(slice)...)
	c.Method("substr", "The part of a length from a position; a negative one counts from the end.", cutting(substr)...)
	c.Method("concat", "The text with others after it.", rt.Variadic(concat, rt.String.Type(), rt.String.Type()))
	c.Method("repeat", "The text a number of times.", rt.Fn2(repeat))
	c.Method("padStart", "The text brought to a length by blanks or a filler before it.", rt.Fn3(padStart))
	c.Method("padEnd", "The text brought to a length by blanks or a filler after it.", rt.Fn3(padEnd))
	c.Method("trim", "The text without white space at its ends.", rt.Pure1(js.Trim))
	for _, name := range []string{"trimStart", "trimLeft"} {
		c.Method(name, "The text without white space at its start.", rt.Pure1(func(s string) string { return strings.TrimLeftFunc(s, js.IsSpace) }))
	}
	for _, name := range []string{"trimEnd", "trimRight"} {
		c.Method(name, "The text without white space at its end.", rt.Pure1(func(s string) string { return strings.TrimRightFunc(s, js.IsSpace) }))
	}
	for _, kind := range []string{"to", "toLocale"} {
		c.Method(kind+"UpperCase", "The text in upper case.", recasing(text.Upper))
		c.Method(kind+"LowerCase", "The text in lower case.", recasing(text.Lower))
	}
	c.Method("localeCompare", "-1, 0 or 1 by the order of a dictionary.", rt.Fn2(localeCompare))
	c.Method("equals", "Whether another text is the same.", rt.Pure2(func(a, b string) bool { return a == b }))
	c.Method("equalsIgnoreCase", "Whether another text is the same but for case.", rt.Pure2(text.EqualFold))
	c.Method("toString", "The text itself.", rt.Pure1(func(s string) string { return s }))
}

func fromCharCodes(e *rt.Env, codes []value.Value) string {
	b := e.Buffer()
	for _, code := range codes {
		b = text.AppendChar(b, uint16(js.ToInt32(code.Double())))
	}
	return e.String(b)
}

func fromCodePoints(e *rt.Env, codes []value.Value) string {
	b := e.Buffer()
	for _, code := range codes {
		r := asIndex(code.Double())
		if r < 0 || r > utf8.MaxRune {
			panic(js.Errorf(js.RangeError, "Invalid code point %s", js.ToString(e, code)))
		}
		first, second := text.Halves(rune(r))
		if b = text.AppendChar(b, first); second != 0 {
			b = text.AppendChar(b, second)
		}
	}
	return e.String(b)
}

// char is text.Char with no allocation.
func char(e *rt.Env, c uint16) string {
	if c < utf8.RuneSelf {
		return text.Char(c)
	}
	return e.String(text.AppendChar(e.Buffer(), c))
}

func unitAt(e *rt.Env, s string, position float64) (uint16, bool) {
	if position <= -1 {
		return 0, false
	}
	return e.Text.CharAt(s, within(position, len(s)))
}

func charAt(e *rt.Env, s string, position float64) string {
	if c, ok := unitAt(e, s, position); ok {
		return char(e, c)
	}
	return ""
}

func charCodeAt(e *rt.Env, s string, position float64) float64 {
	if c, ok := unitAt(e, s, position); ok {
		return float64(c)
	}
	return math.NaN()
}

func codePointAt(e *rt.Env, s string, position float64) value.Value {
	first, ok := unitAt(e, s, position)
	if !ok {
		return js.Undefined
	}
	second, _ := unitAt(e, s, js.ToInteger(position)+1)
	if whole := utf16.DecodeRune(rune(first), rune(second)); whole != utf8.RuneError {
		return number(int(whole))
	}
	return number(int(first))
}

func normalize(e *rt.Env, s string, name value.Value) string {
	form := norm.NFC
	if name != js.Undefined {
		if form = norm.Form(slices.Index([]string{"NFC", "NFD", "NFKC", "NFKD"}, js.ToString(e, name))); form < 0 {
			panic(js.Errorf(js.RangeError, "The normalization form should be one of NFC, NFD, NFKC, NFKD"))
		}
	}
	return jtext.Normalize(e, s, form)
}

func indexOf(e *rt.Env, s, sub string, from float64) float64 {
	return float64(e.Text.IndexFrom(s, sub, within(from, e.Text.Len(s))))
}

func lastIndexOf(e *rt.Env, s, sub string, from float64) float64 {
	if math.IsNaN(from) {
		from = theEnd
	}
	return float64(e.Text.LastIndexFrom(s, sub, within(from, e.Text.Len(s))))
}

// sought converts what includes, startsWith and endsWith look for.
func sought(e *rt.Env, method string, v value.Value) string {
	if _, ok := v.Object().(*RegExp); ok {
		panic(js.Errorf(js.TypeError, "First argument to String.prototype.%s must not be a regular expression", method))
	}
	return js.ToString(e, v)
}

func includes(e *rt.Env, s string, sub value.Value, from float64) bool {
	return indexOf(e, s, sought(e, "includes", sub), from) >= 0
}

func startsWith(e *rt.Env, s string, sub value.Value, from float64) bool {
	return text.HasPrefix(substring(e, s, from, theEnd), sought(e, "startsWith", sub))
}

func endsWith(e *rt.Env, s string, sub, to value.Value) bool {
	return text.HasSuffix(substring(e, s, 0, optional(e, to, theEnd)), sought(e, "endsWith", sub))
}

// cutting returns the overloads of a function whose second number may be left out.
func cutting(cut func(*rt.Env, string, float64, float64) string) []*rt.Impl {
	return []*rt.Impl{
		rt.Fn2(func(e *rt.Env, s string, from float64) string { return cut(e, s, from, theEnd) }),
		rt.Fn3(cut),
		rt.Fn3(func(e *rt.Env, s string, from float64, to value.Value) string {
			return cut(e, s, from, optional(e, to, theEnd))
		}),
	}
}

// between returns the units of a string of some size from from up to to.
func between(e *rt.Env, s string, size, from, to int) string {
	switch {
	case from >= to:
		return ""
	case size == len(s):
		return s[from:to]
	}
	part, _ := e.Text.Slice(s, from, to)
	return part
}

func substring(e *rt.Env, s string, from, to float64) string {
	size := e.Text.Len(s)
	a, b := within(from, size), within(to, size)
	return between(e, s, size, min(a, b), max(a, b))
}

func slice(e *rt.Env, s string, from, to float64) string {
	size := e.Text.Len(s)
	return between(e, s, size, fromEither(from, size), fromEither(to, size))
}

func substr(e *rt.Env, s string, from, length float64) string {
	size := e.Text.Len(s)
	start := fromEither(from, size)
	return between(e, s, size, start, start+within(length, size-start))
}

func concat(e *rt.Env, parts []value.Value) string {
	s := parts[0].Str()
	for _, part := range parts[1:] {
		s = e.Concat(s, part.Str())
	}
	return s
}

// mostUnits is past every limit, and small enough to multiply by a length.
const mostUnits = 1 << 31

func repeat(e *rt.Env, s string, count float64) string {
	if count <= -1 || count == theEnd {
		panic(js.Errorf(js.RangeError, "Invalid count value"))
	}
	if s == "" {
		return ""
	}
	times := within(count, mostUnits)
	rt.CheckText(times * len(s))
	return e.String(text.AppendRepeat(e.Buffer(), s, times))
}

func padding(e *rt.Env, s string, length float64, filler value.Value) string {
	missing, pad := within(length, mostUnits)-e.Text.Len(s), " "
	if missing > 0 && filler != js.Undefined {
		pad = js.ToString(e, filler)
	}
	if missing <= 0 || pad == "" {
		return ""
	}
	rt.CheckText(missing)
	return e.String(text.AppendPadding(e.Buffer(), pad, missing))
}

func padStart(e *rt.Env, s string, length float64, filler value.Value) string {
	return e.Concat(padding(e, s, length, filler), s)
}

func padEnd(e *rt.Env, s string, length float64, filler value.Value) string {
	return e.Concat(s, padding(e, s, length, filler))
}

func recasing(recase func([]byte, string) ([]byte, bool)) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, s string) string { return e.Recase(s, recase) })
}
