package gtext

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcodec"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

func toInteger(_ *rt.Env, s string) int32 {
	if len(s) == 1 && s[0]-'0' < 10 {
		return int32(s[0] - '0') // the heart of every check digit
	}
	return int32(jnumber.ParseWhole(text.Trim(s), 10, 32))
}

func toBigDecimal(_ *rt.Env, s string) decimal.Decimal { return jnumber.ParseDecimal(text.Trim(s)) }

// parses returns the method that reports whether parse takes a trimmed text.
func parses[T any](parse func(string) (T, bool)) *rt.Impl {
	return rt.Fn1(func(_ *rt.Env, s string) bool {
		_, ok := parse(text.Trim(s))
		return ok
	})
}

// tried gives a method that reads a number from a trimmed text the Trial that goes by parse.
func tried[T any](m *rt.Impl, parse func(string) (T, bool)) *rt.Impl {
	return rt.Tried1(m, rt.NumberFormat, func(_ *rt.Env, s string) (T, bool) { return parse(text.Trim(s)) })
}

func parseInteger(s string) (int32, bool) {
	n, ok := numfmt.ParseInt(s, 10, 32)
	return int32(n), ok
}

func parseLong(s string) (int64, bool)     { return numfmt.ParseInt(s, 10, 64) }
func parseDouble(s string) (float64, bool) { return numfmt.ParseFloat(s, 64) }

func toBoolean(s string) bool {
	s = text.Trim(s)
	return s == "1" || text.EqualFold(s, "true") || text.EqualFold(s, "y")
}

func declareConversions(lib *rt.Library) {
	method(lib, "toInteger", "The Integer that the trimmed text spells.", tried(rt.Fn1(toInteger), parseInteger)).Example(`' 042 '.toInteger()`, "42")
	method(lib, "toLong", "The Long that the trimmed text spells.",
		tried(rt.Fn1(func(_ *rt.Env, s string) int64 { return jnumber.ParseWhole(text.Trim(s), 10, 64) }), parseLong)).
		Example(`'3000000000'.toLong()`, "3000000000")
	method(lib, "toShort", "The Short that the trimmed text spells.",
		rt.Fn1(func(_ *rt.Env, s string) int16 { return int16(jnumber.ParseWhole(text.Trim(s), 10, 16)) })).Example(`'7'.toShort()`, "7")
	method(lib, "toBigInteger", "The BigInteger that the trimmed text spells.",
		rt.Fn1(func(_ *rt.Env, s string) decimal.Decimal { return jnumber.ParseBigInteger(text.Trim(s), 10) }).Returns(rt.BigInteger.Type())).
		Example(`'12345678901234567890'.toBigInteger() + 1`, "12345678901234567891")
	method(lib, "toBigDecimal", "The BigDecimal that the trimmed text spells.", tried(rt.Fn1(toBigDecimal), decimal.Parse)).Example(`'1.50'.toBigDecimal()`, "1.50")
	method(lib, "toDouble", "The Double that the trimmed text spells.",
		tried(rt.Fn1(func(_ *rt.Env, s string) float64 { return jnumber.ParseFloat(text.Trim(s), 64) }), parseDouble)).
		Example(`'1e3'.toDouble()`, "1000.0")
	method(lib, "toFloat", "The Float that the trimmed text spells.",
		rt.Fn1(func(_ *rt.Env, s string) float32 { return float32(jnumber.ParseFloat(text.Trim(s), 32)) })).Example(`'1.1'.toFloat()`, "1.1")

	method(lib, "isInteger", "Whether toInteger would succeed.", parses(parseInteger)).
		Example(`'1.0'.isInteger()`, "false")
	method(lib, "isLong", "Whether toLong would succeed.", parses(parseLong)).
		Example(`'3000000000'.isLong()`, "true")
	method(lib, "isBigInteger", "Whether toBigInteger would succeed.", parses(func(s string) (decimal.Decimal, bool) { return numfmt.ParseBig(s, 10) }))
	method(lib, "isDouble", "Whether toDouble would succeed.", parses(parseDouble)).
		Example(`'NaN'.isDouble()`, "true")
	method(lib, "isFloat", "Whether toFloat would succeed.", parses(func(s string) (float64, bool) { return numfmt.ParseFloat(s, 32) }))
	for _, name := range []string{"isBigDecimal", "isNumber"} {
		method(lib, name, "Whether toBigDecimal would succeed.", parses(decimal.Parse)).Example("'1,5'."+name+"()", "false")
	}

	s := lib.Class(rt.String)
	s.Method("isAtLeast", "Whether the number that the text spells is at least that of another.",
		rt.Pure2(func(a, b string) bool { return jnumber.ParseDecimal(a).Cmp(jnumber.ParseDecimal(b)) >= 0 })).Example(`'2'.isAtLeast('1.9')`, "true")
	s.Method("toBoolean", "Whether the trimmed text is true, y or 1, in any case.", rt.Pure1(toBoolean)).Example(`'yes'.toBoolean()`, "false")
	s.Method("toCharacter", "The first character.", rt.Fn1(func(e *rt.Env, s string) uint16 { return jtext.CharAt(e, s, 0) })).
		Example(`'abc'.toCharacter()`, "a")
	method(lib, "toURI", "The URI that the text spells.", rt.Pure1(jcodec.NewURI).Returns(jcodec.URIType)).Example(`'https://example.com/a'.toURI().path`, "/a")
	method(lib, "toURL", "The URL that the text spells.", rt.Pure1(jcodec.NewURL).Returns(jcodec.URLType)).
		Example(`'https://example.com/a'.toURL().host`, "example.com")
}
