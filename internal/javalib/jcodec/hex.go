package jcodec

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jtext"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

var hexFormatClass = rt.ClassFor[*hexFormat]("java.util.HexFormat").Immutable()

const lowerHex, upperHex = "0123456789abcdef", "0123456789ABCDEF"

type hexFormat struct{ digits, delimiter, prefix, suffix string }

func (*hexFormat) Class() *rt.Class { return hexFormatClass }

func (f *hexFormat) AppendText(_ *rt.Env, dst []byte) []byte {
	return fmt.Appendf(dst, `uppercase: %t, delimiter: "%s", prefix: "%s", suffix: "%s"`, f.digits == upperHex, f.delimiter, f.prefix, f.suffix)
}

// appendHex appends the last count hexadecimal digits of n.
func appendHex(dst []byte, digits string, n int64, count int) []byte {
	for i := count - 1; i >= 0; i-- {
		dst = append(dst, digits[n>>(4*i)&0xF])
	}
	return dst
}

func formatHex(e *rt.Env, f *hexFormat, array *jcollect.Array, from, to int32) string {
	jtext.CheckRange(rt.IndexOutOfBounds, from, to, array.Len())
	rt.CheckText(int(to-from) * (len(f.prefix) + 2 + len(f.suffix) + len(f.delimiter)))
	out := e.Buffer()
	for i, b := range array.Span(from, to) {
		if i > 0 {
			out = text.Append(out, f.delimiter)
		}
		out = append(appendHex(text.Append(out, f.prefix), f.digits, int64(b), 2), f.suffix...)
	}
	return e.String(out)
}

func isHexDigit(r rune) bool { return r >= 0 && r < 0x80 && text.Digit(r, 16) >= 0 }

func notHexDigit(r rune) string { return fmt.Sprintf(`not a hexadecimal digit: "%c" = %d`, r, r) }

func fromHexDigit(r rune) int32 {
	if !isHexDigit(r) {
		panic(rt.Errorf(rt.NumberFormat, "%s", notHexDigit(r)))
	}
	return int32(text.Digit(r, 16))
}

func fromHexDigits(s string, most int) (n int64) {
	if length := text.Len(s); length > most {
		panic(rt.Errorf(rt.IllegalArgument, "string length greater than %d: %d", most, length))
	}
	for c := range text.Chars(s) {
		n = n<<4 | int64(fromHexDigit(rune(c)))
	}
	return n
}

func parseHex(e *rt.Env, f *hexFormat, s string) *jcollect.Array {
	units, between := text.AppendUnits(nil, s), text.Len(f.delimiter)
	switch stride := text.Len(f.prefix) + 2 + text.Len(f.suffix) + between; {
	case s == "" || (len(units)+between)%stride == 0:
	case stride == 2:
		panic(rt.Errorf(rt.IllegalArgument, "string length not even: %d", len(units)))
	default:
		panic(rt.Errorf(rt.IllegalArgument, "extra or missing delimiters or values consisting of prefix, two hexadecimal digits, and suffix"))
	}
	at := 0
	expect := func(literal string) {
		found := jtext.Substring(e, s, int32(at), int32(at+text.Len(literal)))
		if found != literal {
			panic(rt.Errorf(rt.IllegalArgument, `found: "%s", expected: "%s", index: %d ch: %d`, found, literal, at, units[at]))
		}
		at += text.Len(literal)
	}
	var bytes []byte
	for at < len(units) {
		if at > 0 {
			expect(f.delimiter)
		}
		expect(f.prefix)
		bytes = append(bytes, byte(fromHexDigit(rune(units[at]))<<4|fromHexDigit(rune(units[at+1]))))
		at += 2
		expect(f.suffix)
	}
	return NewBytes(e, bytes)
}

func hexDigits(e *rt.Env, f *hexFormat, n int64, count int32) string {
	if count < 0 || count > 16 {
		panic(rt.Errorf(rt.IllegalArgument, "number of digits: %d", count))
	}
	return e.String(appendHex(e.Buffer(), f.digits, n, int(count)))
}

func hexDigitsOf[T int8 | int16 | uint16 | int32 | int64](count int32) *rt.Impl {
	return rt.Fn2(func(e *rt.Env, f *hexFormat, n T) string { return hexDigits(e, f, int64(n), count) })
}

func declareHex(lib *rt.Library) {
	c := lib.Class(hexFormatClass)
	c.Static("of", "The format with lower-case digits and nothing between them.", always(&hexFormat{digits: lowerHex}))
	c.Static("ofDelimiter", "The format with a text between bytes.", rt.Pure1(func(s string) *hexFormat { return &hexFormat{digits: lowerHex, delimiter: s} })).
		Example(`HexFormat.ofDelimiter(':').withUpperCase().formatHex('é'.getBytes())`, "C3:A9")
	c.Method("withUpperCase", "A copy that writes A to F.", rt.Pure1(func(f *hexFormat) *hexFormat { return &hexFormat{upperHex, f.delimiter, f.prefix, f.suffix} }))
	c.Method("withLowerCase", "A copy that writes a to f.", rt.Pure1(func(f *hexFormat) *hexFormat { return &hexFormat{lowerHex, f.delimiter, f.prefix, f.suffix} }))
	c.Method("withDelimiter", "A copy with a text between bytes.", rt.Pure2(func(f *hexFormat, s string) *hexFormat { return &hexFormat{f.digits, s, f.prefix, f.suffix} }))
	c.Method("withPrefix", "A copy with a text before each byte.", rt.Pure2(func(f *hexFormat, s string) *hexFormat { return &hexFormat{f.digits, f.delimiter, s, f.suffix} }))
	c.Method("withSuffix", "A copy with a text after each byte.", rt.Pure2(func(f *hexFormat, s string) *hexFormat { return &hexFormat{f.digits, f.delimiter, f.prefix, s} }))
	c.Method("formatHex", "Bytes, or a range of them, in hexadecimal.", OfByteArrays(rt.Fn4(formatHex)),
		OfByteArrays(rt.Fn2(func(e *rt.Env, f *hexFormat, a *jcollect.Array) string { return formatHex(e, f, a, 0, int32(a.Len())) }))).
		Example(`HexFormat.of().formatHex('é'.getBytes())`, "c3a9")
	c.Method("parseHex", "The bytes that a text in this format stands for.", jtext.WithSequences(OfByteArrays(rt.Fn2(parseHex)))...).
		Example(`HexFormat.of().parseHex('0aFF')`, "[10, -1]")
	c.Method("toHexDigits", "All the hexadecimal digits of a number's type, or the last few.",
		hexDigitsOf[int8](2), hexDigitsOf[int16](4), hexDigitsOf[uint16](4), hexDigitsOf[int32](8), hexDigitsOf[int64](16), rt.Fn3(hexDigits)).
		Example(`HexFormat.of().toHexDigits(255)`, "000000ff")
	c.Static("isHexDigit", "Whether a character is a hexadecimal digit.", rt.Pure1(isHexDigit))
	c.Static("fromHexDigit", "The value of a hexadecimal digit.", rt.Pure1(fromHexDigit))
	c.Static("fromHexDigits", "The int of up to 8 hexadecimal digits.",
		jtext.WithSequences(rt.Pure1(func(s string) int32 { return int32(fromHexDigits(s, 8)) }))...).Example(`HexFormat.fromHexDigits('ff')`, "255")
	c.Static("fromHexDigitsToLong", "The long of up to 16 hexadecimal digits.",
		jtext.WithSequences(rt.Pure1(func(s string) int64 { return fromHexDigits(s, 16) }))...)
}
