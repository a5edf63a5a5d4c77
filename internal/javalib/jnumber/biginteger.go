package jnumber

import (
	"math/big"
	"math/bits"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// bigImpl says that every decimal in a signature is a BigInteger.
func bigImpl(m *rt.Impl) *rt.Impl { return narrowDecimals(m, rt.BigInteger) }

func narrowDecimals(m *rt.Impl, to *rt.Class) *rt.Impl {
	for i, param := range m.Params {
		if param.Class == rt.BigDecimal {
			m.Takes(i, to.Type())
		}
	}
	if m.Result.Class == rt.BigDecimal {
		m.Returns(to.Type())
	}
	return m
}

func ofBig(n *big.Int) dec { return decimal.FromBig(n, 0) }

// bigOp declares a method of math/big that takes two numbers.
func bigOp(f func(z, x, y *big.Int) *big.Int) *rt.Impl {
	return rt.Fn2(func(e *rt.Env, a, b dec) dec { return charged(e, ofBig(f(new(big.Int), a.Unscaled(), b.Unscaled()))) })
}

func bigDivisor(d dec) dec {
	if d.IsZero() {
		panic(rt.Errorf(rt.Arithmetic, "BigInteger divide by zero"))
	}
	return d
}

func modulus(m dec) dec {
	if m.Sign() <= 0 {
		panic(rt.Errorf(rt.Arithmetic, "BigInteger: modulus not positive"))
	}
	return m
}

func bigMod(a, m dec) dec {
	rest := arith.Checked(a.Rem(modulus(m)))
	if rest.Sign() < 0 {
		return rest.Add(m)
	}
	return rest
}

// chargeModPow counts the work of raising to a power of so many bits, before it is done.
func chargeModPow(e *rt.Env, powerBits int, m *big.Int) {
	words := len(m.Bits())
	e.Work(powerBits * (1 + words*words/16))
}

func modPow(e *rt.Env, base, power, m dec) dec {
	chargeModPow(e, power.Unscaled().BitLen(), m.Unscaled())
	result := new(big.Int).Exp(bigMod(base, m).Unscaled(), power.Unscaled(), m.Unscaled())
	if result == nil {
		panic(rt.Errorf(rt.Arithmetic, "BigInteger not invertible."))
	}
	return ofBig(result)
}

func isPrime(e *rt.Env, n *big.Int) bool {
	chargeModPow(e, 4*n.BitLen(), n)
	return n.ProbablyPrime(0)
}

func nextPrime(e *rt.Env, d dec) dec {
	if d.Sign() < 0 {
		panic(rt.Errorf(rt.Arithmetic, "start < 0: %s", d))
	}
	for {
		if d = d.Add(decimal.New(1, 0)); isPrime(e, d.Unscaled()) {
			return d
		}
	}
}

func shiftLeft(d dec, by int64) dec {
	n := d.Unscaled()
	if by < 0 || d.IsZero() {
		return ofBig(new(big.Int).Rsh(n, uint(max(0, -by))))
	}
	decimal.CheckBits(int64(n.BitLen()) + by)
	return ofBig(new(big.Int).Lsh(n, uint(by)))
}

func bitIndex(i int32) int {
	if i < 0 {
		panic(rt.Errorf(rt.Arithmetic, "Negative bit address"))
	}
	return int(i)
}

func withBit(f func(z, x, y *big.Int) *big.Int) *rt.Impl {
	return rt.Pure2(func(d dec, i int32) dec {
		return ofBig(f(new(big.Int), d.Unscaled(), shiftLeft(decimal.New(1, 0), int64(bitIndex(i))).Unscaled()))
	})
}

// differingBits returns the bits of d's two's complement that differ from its sign.
func differingBits(d dec) *big.Int {
	if d.Sign() < 0 {
		return new(big.Int).Not(d.Unscaled())
	}
	return d.Unscaled()
}

func bitCount(d dec) (count int32) {
	for _, word := range differingBits(d).Bits() {
		count += int32(bits.OnesCount(uint(word)))
	}
	return count
}

func lowestSetBit(d dec) int32 {
	if d.IsZero() {
		return -1
	}
	return int32(d.Unscaled().TrailingZeroBits())
}

func fromMagnitude(sign int32, array *jcollect.Array) dec {
	decimal.CheckBits(8 * int64(array.Len()))
	n := new(big.Int).SetBytes(array.Bytes())
	if sign < -1 || sign > 1 {
		panic(rt.Errorf(rt.NumberFormat, "Invalid signum value"))
	}
	if sign == 0 && n.Sign() != 0 {
		panic(rt.Errorf(rt.NumberFormat, "signum-magnitude mismatch"))
	}
	return ofBig(n.Mul(n, big.NewInt(int64(sign))))
}

func fromTwosComplement(array *jcollect.Array) dec {
	if array.Len() == 0 {
		panic(rt.Errorf(rt.NumberFormat, "Zero length BigInteger"))
	}
	n := fromMagnitude(1, array)
	if array.At(nil, 0).Long() < 0 {
		return n.Sub(shiftLeft(decimal.New(1, 0), 8*int64(array.Len())))
	}
	return n
}

func toTwosComplement(d dec) *jcollect.Array {
	n := differingBits(d)
	out := n.FillBytes(make([]byte, n.BitLen()/8+1))
	if d.Sign() < 0 {
		for i := range out {
			out[i] = ^out[i]
		}
	}
	return jcollect.OfBytes(out)
}

func randomBits(_ *rt.Env, n int32, r *Random) dec {
	if n < 0 {
		panic(rt.Errorf(rt.IllegalArgument, "numBits must be non-negative"))
	}
	decimal.CheckBits(int64(n))
	out := make([]byte, (n+7)/8)
	if r.fill(out); n%8 != 0 {
		out[0] &= 1<<(n%8) - 1
	}
	return ofBig(new(big.Int).SetBytes(out))
}

func bigPow(e *rt.Env, d dec, n int32) dec {
	if n < 0 {
		panic(rt.Errorf(rt.Arithmetic, "Negative exponent"))
	}
	return charged(e, d.Pow(int(n)))
}

func bigSqrt(e *rt.Env, d dec) dec {
	if d.Sign() < 0 {
		panic(rt.Errorf(rt.Arithmetic, "Negative BigInteger"))
	}
	return ofBig(new(big.Int).Sqrt(charged(e, d).Unscaled()))
}

func declareBigInteger(lib *rt.Library) {
	c, byteArray := lib.Class(rt.BigInteger), jcollect.ByteArrayClass.Type()
	declareSmallConstants(c, value.BigInt)
	declareExactValues(c, "12G", func(primitive string) string { return "BigInteger out of " + primitive + " range" })
	c.New("The number that a text spells in base 10 or another, or that bytes hold: as two's complement, or after a sign.",
		bigImpl(rt.Pure1(func(s string) dec { return ParseBigInteger(s, 10) })), bigImpl(rt.Pure2(ParseBigInteger)),
		bigImpl(rt.Pure1(fromTwosComplement).Takes(0, byteArray)), bigImpl(rt.Pure2(fromMagnitude).Takes(1, byteArray))).
		Example(`new BigInteger('ff', 16)`, "255").Example(`new BigInteger(1, [-1, 0] as byte[])`, "65280")
	c.New("A random number of so many bits.", bigImpl(rt.Fn2(randomBits))).Mutates().Example(`new BigInteger(20, new Random(1))`, "251162")
	c.Static("valueOf", "A long as a BigInteger.", bigImpl(rt.Pure1(func(n int64) dec { return decimal.New(n, 0) }))).
		Example(`BigInteger.valueOf(97)`, "97")

	method := func(name, doc, receiver, args, want string, m *rt.Impl) {
		c.Method(name, doc, bigImpl(m)).Example(receiver+"."+name+"("+args+")", want)
	}
	method("add", "The sum.", "7G", "2G", "9", rt.Pure2(dec.Add))
	method("subtract", "The difference.", "7G", "2G", "5", rt.Pure2(dec.Sub))
	method("multiply", "The product.", "7G", "2G", "14", rt.Fn2(func(e *rt.Env, a, b dec) dec { return charged(e, a.Mul(b)) }))
	method("divide", "The quotient, without its fraction.", "7G", "2G", "3",
		rt.Fn2(func(e *rt.Env, a, b dec) dec { return arith.Checked(charged(e, a).DivWhole(bigDivisor(b))) }))
	method("remainder", "What is left after divide; it has this number's sign.", "(-7G)", "2G", "-1",
		rt.Fn2(func(e *rt.Env, a, b dec) dec { return arith.Checked(charged(e, a).Rem(bigDivisor(b))) }))
	method("divideAndRemainder", "An array of the quotient and the remainder.", "7G", "2G", "[3, 1]",
		rt.Pure2(func(a, b dec) *jcollect.Array { return quotientAndRemainder(rt.BigInteger, a, bigDivisor(b)) }).
			Returns(jcollect.ArrayClass(rt.BigInteger, false).Type()))
	method("mod", "The remainder that is never negative.", "(-7G)", "2G", "1", rt.Pure2(bigMod))
	method("pow", "The number to a power that isn't negative.", "2G", "70", "1180591620717411303424", rt.Fn2(bigPow))
	method("modPow", "The number to a power, modulo another.", "4G", "13G, 497G", "445", rt.Fn3(modPow))
	method("modInverse", "The number that this multiplies to 1, modulo another.", "3G", "11G", "4",
		rt.Fn2(func(e *rt.Env, d, m dec) dec { return modPow(e, d, decimal.New(-1, 0), m) }))
	method("sqrt", "The square root, without its fraction.", "99G", "", "9", rt.Fn1(bigSqrt))
	method("gcd", "The greatest common divisor.", "12G", "18G", "6", bigOp(func(z, x, y *big.Int) *big.Int { return z.GCD(nil, nil, x, y) }))
	method("abs", "The number without its sign.", "(-7G)", "", "7", rt.Pure1(dec.Abs))
	method("negate", "The number with the opposite sign.", "7G", "", "-7", rt.Pure1(dec.Neg))
	method("signum", "-1, 0 or 1, by the sign.", "7G", "", "1", rt.Fn1(signum))
	method("max", "The greater number.", "7G", "2G", "7", rt.Pure2(greater))
	method("min", "The lesser number.", "7G", "2G", "2", rt.Pure2(lesser))
	method("compareTo", "-1, 0 or 1, as this is less than, equal to or greater than another.", "7G", "2G", "1", rt.Fn2(compareDecimals))
	method("isProbablePrime", "Whether the number is prime, to the certainty given or better.", "97G", "10", "true",
		rt.Fn2(func(e *rt.Env, d dec, certainty int32) bool { return certainty <= 0 || isPrime(e, d.Abs().Unscaled()) }))
	method("nextProbablePrime", "The next greater prime.", "97G", "", "101", rt.Fn1(nextPrime))

	method("and", "The bits set in both.", "12G", "10G", "8", bigOp((*big.Int).And))
	method("or", "The bits set in either.", "12G", "10G", "14", bigOp((*big.Int).Or))
	method("xor", "The bits set in just one.", "12G", "10G", "6", bigOp((*big.Int).Xor))
	method("andNot", "The bits set in this but not in the other.", "12G", "10G", "4", bigOp((*big.Int).AndNot))
	method("not", "Every bit flipped.", "12G", "", "-13", rt.Pure1(func(d dec) dec { return decimal.New(-1, 0).Sub(d) }))
	method("shiftLeft", "The number times a power of two.", "3G", "4", "48", rt.Pure2(func(d dec, n int32) dec { return shiftLeft(d, int64(n)) }))
	method("shiftRight", "The number over a power of two, rounded down.", "(-7G)", "1", "-4",
		rt.Pure2(func(d dec, n int32) dec { return shiftLeft(d, -int64(n)) }))
	method("testBit", "Whether a bit is set.", "4G", "2", "true", rt.Pure2(func(d dec, i int32) bool { return d.Unscaled().Bit(bitIndex(i)) == 1 }))
	method("setBit", "The number with a bit set.", "4G", "0", "5", withBit((*big.Int).Or))
	method("clearBit", "The number with a bit clear.", "5G", "0", "4", withBit((*big.Int).AndNot))
	method("flipBit", "The number with a bit flipped.", "5G", "1", "7", withBit((*big.Int).Xor))
	method("bitLength", "The number of bits, the sign aside.", "255G", "", "8", rt.Pure1(func(d dec) int32 { return int32(differingBits(d).BitLen()) }))
	method("bitCount", "The number of bits that differ from the sign.", "7G", "", "3", rt.Pure1(bitCount))
	method("getLowestSetBit", "The place of the lowest set bit; -1 for zero.", "12G", "", "2", rt.Pure1(lowestSetBit))
	method("toByteArray", "The two's complement, highest byte first.", "255G", "", "[0, -1]", rt.Pure1(toTwosComplement).Returns(byteArray))
	method("toString", "The number in a base from 2 to 36.", "255G", "16", "ff",
		rt.Fn2(func(e *rt.Env, d dec, radix int32) string {
			return e.String(charged(e, d).Unscaled().Append(e.Buffer(), printable(radix)))
		}))
}
