package jnumber

import (
	"cmp"
	"math/bits"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/numfmt"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type whole interface {
	int8 | int16 | int32 | int64
}

func declareWholes(lib *rt.Library) {
	declareWhole[int8](lib, rt.Byte, "Byte", 8)
	declareWhole[int16](lib, rt.Short, "Short", 16)
	declareWhole[int32](lib, rt.Integer, "Int", 32)
	declareWhole[int64](lib, rt.Long, "Long", 64)
	declareWord[int32](lib.Class(rt.Integer), "Integer", "Int", 32)
	declareWord[int64](lib.Class(rt.Long), "Long", "Long", 64)

	lib.Class(rt.Byte).Static("toUnsignedInt", "The byte as a number from 0 to 255.", rt.Pure1(func(n int8) int32 { return int32(uint8(n)) })).
		Example(`Byte.toUnsignedInt((byte) -1)`, "255")
	lib.Class(rt.Short).Static("toUnsignedInt", "The short as a number from 0 to 65535.", rt.Pure1(func(n int16) int32 { return int32(uint16(n)) })).
		Example(`Short.toUnsignedInt((short) -1)`, "65535")
}

// unsigned returns the low bits of n.
func unsigned[T whole](n T, size int) uint64 { return uint64(n) << (64 - size) >> (64 - size) }

// declareWhole declares what Byte, Short, Integer and Long share. primitive is the word in parseInt.
func declareWhole[T whole](lib *rt.Library, class *rt.Class, primitive string, size int) {
	c, name := lib.Class(class), class.Simple()
	parse := func() *rt.Impl {
		m := rt.Fn1(func(_ *rt.Env, s value.Value) T { return T(ParseWhole(digitsOf(s), 10, size)) }).Takes(0, nullableText)
		return rt.Tried1(m, rt.NumberFormat, func(_ *rt.Env, s value.Value) (T, bool) {
			n, ok := numfmt.ParseInt(digitsOf(s), 10, size)
			return T(n), ok
		})
	}
	parseIn := func() *rt.Impl {
		return rt.Fn2(func(_ *rt.Env, s value.Value, radix int32) T { return T(ParseWhole(digitsOf(s), radix, size)) }).Takes(0, nullableText)
	}
	least := int64(-1) << (size - 1)
	c.Constant("MIN_VALUE", "The least value.", rt.CastNumber(value.OfLong(least), class.Kind()))
	c.Constant("MAX_VALUE", "The greatest value.", rt.CastNumber(value.OfLong(^least), class.Kind()))
	declareSize(c, size)
	declareBoxed[T](c, name, name+".MAX_VALUE", strconv.FormatInt(^least, 10))
	c.New("The number given, or the one that a text spells.", parse(), identity[T]()).Example("new "+name+"('42')", "42")
	c.Static("valueOf", "The number given, or the one that a text spells in base 10 or another.", parse(), parseIn(), identity[T]()).
		Example(name+".valueOf('-007')", "-7")
	c.Static("parse"+primitive, "Reads a sign and digits, in base 10 or another. Blanks are an error.", parse(), parseIn()).
		Example(name+".parse"+primitive+"('7f', 16)", "127")
	c.Static("decode", "Reads a decimal, hexadecimal (0x or #) or octal (0) number.", rt.Pure1(func(s string) T { return T(decode(s, size)) })).
		Example(name+".decode('-0x1F')", "-31")
	c.Static("compareUnsigned", "Like compare, but negative numbers count as large.", rt.Pure2(func(a, b T) int32 {
		if size < 32 {
			return int32(unsigned(a, size)) - int32(unsigned(b, size))
		}
		return int32(cmp.Compare(uint64(a), uint64(b)))
	}))
	if size < 64 {
		c.Static("toUnsignedLong", "The bits as a number that isn't negative.", rt.Pure1(func(n T) int64 { return int64(unsigned(n, size)) })).
			Example(name+".toUnsignedLong("+name+".MIN_VALUE)", strconv.FormatInt(-least, 10))
	}
}

func declareSize(c rt.Decl, size int) {
	c.Constant("SIZE", "The number of bits.", value.OfInt(int32(size)))
	c.Constant("BYTES", "The number of bytes.", value.OfInt(int32(size/8)))
}

// printable replaces a radix that Java doesn't print in with 10, as it does.
func printable(radix int32) int {
	if radix < 2 || radix > 36 {
		return 10
	}
	return int(radix)
}

// declareWord declares what only Integer and Long have.
func declareWord[T word](c rt.Decl, name, primitive string, size int) {
	bitsOf := func(n T) uint64 { return unsigned(n, size) }
	unsignedText := func(e *rt.Env, n T, radix int32) string {
		return e.String(strconv.AppendUint(e.Buffer(), bitsOf(n), printable(radix)))
	}
	in := func(radix int32) *rt.Impl {
		return rt.Fn1(func(e *rt.Env, n T) string { return unsignedText(e, n, radix) })
	}
	parse := func(s value.Value, radix int32) T { return T(parseUnsigned(digitsOf(s), radix, size)) }
	rotate := func(n T, by int32) T {
		left := int(by) & (size - 1)
		return T(bitsOf(n)<<left | bitsOf(n)>>(size-left))
	}
	static := func(method, doc, args, want string, impls ...*rt.Impl) {
		c.Static(method, doc, impls...).Example(name+"."+method+"("+args+")", want)
	}
	static("toString", "The number in a base from 2 to 36.", "-255, 16", "-ff", rt.Fn2(func(e *rt.Env, n T, radix int32) string {
		return e.String(strconv.AppendInt(e.Buffer(), int64(n), printable(radix)))
	}))
	static("toHexString", "The bits in hexadecimal, with no sign.", "255", "ff", in(16))
	static("toOctalString", "The bits in octal, with no sign.", "8", "10", in(8))
	static("toBinaryString", "The bits, with no sign.", "5", "101", in(2))
	static("toUnsignedString", "The bits as a number with no sign, in base 10 or another.", "35, 36", "z", in(10), rt.Fn2(unsignedText))
	static("parseUnsigned"+primitive, "Reads digits that may use the sign bit too, in base 10 or another.", "'"+strings.Repeat("f", size/4)+"', 16", "-1",
		rt.Pure1(func(s value.Value) T { return parse(s, 10) }).Takes(0, nullableText), rt.Pure2(parse).Takes(0, nullableText))
	static("max", "The greater number.", "3, 7", "7", maxOf[T]())
	static("min", "The lesser number.", "3, 7", "3", minOf[T]())
	static("sum", "The sum, which wraps on overflow.", "3, 7", "10", rt.Pure2(func(a, b T) T { return a + b }))
	static("signum", "-1, 0 or 1, by the sign.", "-8", "-1", rt.Pure1(func(n T) int32 { return int32(cmp.Compare(n, 0)) }))
	static("divideUnsigned", "The quotient of the bits taken as unsigned.", "7, -1", "0",
		rt.Pure2(func(a, b T) T { return T(bitsOf(a) / bitsOf(arith.Divisor(b))) }))
	static("remainderUnsigned", "The remainder of the bits taken as unsigned.", "-1, 10", "5",
		rt.Pure2(func(a, b T) T { return T(bitsOf(a) % bitsOf(arith.Divisor(b))) }))
	static("bitCount", "The number of bits that are set.", "255", "8", rt.Pure1(func(n T) int32 { return int32(bits.OnesCount64(bitsOf(n))) }))
	static("numberOfLeadingZeros", "The number of clear bits above the highest set one.", "1", strconv.Itoa(size-1),
		rt.Pure1(func(n T) int32 { return int32(size - bits.Len64(bitsOf(n))) }))
	static("numberOfTrailingZeros", "The number of clear bits below the lowest set one.", "8", "3",
		rt.Pure1(func(n T) int32 { return int32(min(size, bits.TrailingZeros64(bitsOf(n)))) }))
	static("highestOneBit", "The number with only its highest set bit kept.", "100", "64",
		rt.Pure1(func(n T) T { return T(uint64(1) << 63 >> bits.LeadingZeros64(bitsOf(n))) }))
	static("lowestOneBit", "The number with only its lowest set bit kept.", "100", "4", rt.Pure1(func(n T) T { return n & -n }))
	static("reverse", "The bits in the opposite order.", name+".MIN_VALUE", "1", rt.Pure1(func(n T) T { return T(bits.Reverse64(bitsOf(n)) >> (64 - size)) }))
	static("reverseBytes", "The bytes in the opposite order.", name+".MIN_VALUE", "128",
		rt.Pure1(func(n T) T { return T(bits.ReverseBytes64(bitsOf(n)) >> (64 - size)) }))
	static("rotateLeft", "The bits moved left, with those that leave coming back on the right.", name+".MIN_VALUE, 2", "2", rt.Pure2(rotate))
	static("rotateRight", "The bits moved right, with those that leave coming back on the left.", "8, 2", "2",
		rt.Pure2(func(n T, by int32) T { return rotate(n, -by) }))
}
