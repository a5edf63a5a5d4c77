package decimal

import (
	"math"
	"math/big"
	"math/bits"
	"sync"

	"github.com/rowsmith/rowsmith/internal/lib/checked"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
)

// MaxDigits is the most digits that a result, or its text without an exponent, may have.
const MaxDigits = 100_000

// CheckDigits panics with a limit.Exceeded if a number of n digits is too long to compute.
func CheckDigits(n int64) {
	if n > MaxDigits {
		panic(limit.Exceededf("a number would have about %d digits, and the limit is %d", n, MaxDigits))
	}
}

// CheckBits is CheckDigits for a length in bits.
func CheckBits(n int64) { CheckDigits(int64(float64(n) * log10of2)) }

func checkScale(scale int64) int32 {
	if scale != int64(int32(scale)) {
		panic(limit.Exceededf("a number would have the exponent %d, and the limit is ±%d", -scale, math.MaxInt32))
	}
	return int32(scale)
}

const log10of2 = math.Ln2 / math.Ln10

var pow10 = [20]uint64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
}

// reciprocals[n] is 2^(63+b) / 10^n rounded up, where 10^n has b bits.
var reciprocals = func() (table [len(pow10)]uint64) {
	for n := 1; n < len(table); n++ {
		q, _ := bits.Div64(1<<(bits.Len64(pow10[n])-1), 0, pow10[n])
		table[n] = q + 1
	}
	return table
}()

// divPow10 divides m ≤ 2^63 by 10^n, for n from 1 to 19, with a multiplication.
func divPow10(m uint64, n int64) (quotient, remainder uint64) {
	hi, _ := bits.Mul64(m, reciprocals[n])
	quotient = hi >> (uint(bits.Len64(pow10[n])-1) & 63)
	return quotient, m - quotient*pow10[n]
}

// mulPow10 returns coef × 10^n for n ≥ 0, if that fits.
func mulPow10(coef, n int64) (int64, bool) {
	if uint64(n) > 18 {
		return 0, coef == 0
	}
	return checked.Mul(coef, int64(pow10[n]))
}

// digits counts the decimal digits of m.
func digits(m uint64) int {
	n := bits.Len64(m|1) * 1233 >> 12
	_, below := bits.Sub64(m|1, pow10[n], 0)
	return n + 1 - int(below)
}

func bigDigits(x *big.Int) int {
	n := int64(float64(x.BitLen()) * log10of2)
	if x.CmpAbs(bigPow10(n)) >= 0 {
		n++
	}
	return int(n)
}

// smallPowers covers the products of two numbers of 34 digits, which is the precision of MathContext.DECIMAL128.
var smallPowers = sync.OnceValue(func() *[80]big.Int {
	var table [80]big.Int
	table[0].SetInt64(1)
	for n := 1; n < len(table); n++ {
		table[n].Mul(&table[n-1], big.NewInt(10))
	}
	return &table
})

// bigPow10 returns 10^n, which the caller must not change.
func bigPow10(n int64) *big.Int {
	if table := smallPowers(); n < int64(len(table)) {
		return &table[n]
	}
	return new(big.Int).Exp(big.NewInt(10), big.NewInt(n), nil)
}

// shifted returns the unscaled value times 10^n, for n ≥ 0. The caller must not change it.
func (d Decimal) shifted(n int64) *big.Int {
	x := d.Unscaled()
	if n == 0 || d.IsZero() {
		return x
	}
	CheckDigits(n + int64(float64(x.BitLen())*log10of2))
	return new(big.Int).Mul(x, bigPow10(n))
}
