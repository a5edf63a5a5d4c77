package decimal

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"

	"github.com/rowsmith/rowsmith/internal/lib/checked"
)

// alignedWith reports whether align has nothing to do, which is worth sparing its call.
func (d Decimal) alignedWith(o Decimal) bool {
	return d.scale == o.scale && d.wide == nil && o.wide == nil
}

// align returns the unscaled values of d and o at the larger of their scales, if both fit 64 bits.
func align(d, o Decimal) (a, b int64, ok bool) {
	if d.wide != nil || o.wide != nil {
		return 0, 0, false
	}
	a, b, ok = d.coef, o.coef, true
	if gap := int64(d.scale) - int64(o.scale); gap > 0 {
		b, ok = mulPow10(b, gap)
	} else if gap < 0 {
		a, ok = mulPow10(a, -gap)
	}
	return a, b, ok
}

func alignBig(d, o Decimal) (a, b *big.Int) {
	scale := int64(max(d.scale, o.scale))
	return d.shifted(scale - int64(d.scale)), o.shifted(scale - int64(o.scale))
}

// Add returns d + o at the larger of their scales.
func (d Decimal) Add(o Decimal) Decimal {
	if sum, fits := checked.Add(d.coef, o.coef); fits && d.alignedWith(o) {
		return Decimal{coef: sum, scale: d.scale}
	}
	scale := max(d.scale, o.scale)
	if a, b, ok := align(d, o); ok {
		if sum, fits := checked.Add(a, b); fits {
			return Decimal{coef: sum, scale: scale}
		}
	}
	return FromBig(new(big.Int).Add(alignBig(d, o)), scale)
}

// Sub returns d - o at the larger of their scales.
func (d Decimal) Sub(o Decimal) Decimal {
	scale := max(d.scale, o.scale)
	if a, b, ok := align(d, o); ok {
		if diff, fits := checked.Sub(a, b); fits {
			return Decimal{coef: diff, scale: scale}
		}
	}
	return FromBig(new(big.Int).Sub(alignBig(d, o)), scale)
}

// Mul returns d × o at the sum of their scales.
func (d Decimal) Mul(o Decimal) Decimal {
	scale := int64(d.scale) + int64(o.scale)
	if product, ok := checked.Mul(d.coef, o.coef); ok && d.wide == nil && o.wide == nil && scale == int64(int32(scale)) {
		return Decimal{coef: product, scale: int32(scale)}
	}
	a, b := d.Unscaled(), o.Unscaled()
	CheckBits(int64(a.BitLen() + b.BitLen()))
	return FromBig(new(big.Int).Mul(a, b), checkScale(scale))
}

// Neg returns -d.
func (d Decimal) Neg() Decimal {
	if d.wide == nil && d.coef != math.MinInt64 {
		return Decimal{coef: -d.coef, scale: d.scale}
	}
	return FromBig(new(big.Int).Neg(d.Unscaled()), d.scale)
}

// Abs returns d without its sign.
func (d Decimal) Abs() Decimal {
	if d.Sign() < 0 {
		return d.Neg()
	}
	return d
}

// Pow returns d to the power n, which must not be negative, at n times d's scale.
func (d Decimal) Pow(n int) Decimal {
	if d.wide != nil || n > 64 && magnitude(d.coef) > 1 {
		x := d.Unscaled()
		top, _ := new(big.Float).SetMantExp(new(big.Float).SetInt(x), -x.BitLen()).Float64()
		CheckBits(int64(min((float64(x.BitLen())+math.Log2(math.Abs(top)))*float64(n), 1e18)))
	}
	result := New(1, 0)
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result = result.Mul(d)
		}
		if n > 1 {
			d = d.Mul(d)
		}
	}
	return result
}

// Cmp compares by value, so that 2.0 and 2.00 are equal, and returns -1, 0 or 1.
func (d Decimal) Cmp(o Decimal) int {
	if d.alignedWith(o) {
		return cmp.Compare(d.coef, o.coef)
	}
	if a, b, ok := align(d, o); ok {
		return cmp.Compare(a, b)
	}
	sign := d.Sign()
	if sign != o.Sign() {
		return cmp.Compare(sign, o.Sign())
	}
	if d.scale != o.scale {
		if order := cmp.Compare(d.wholeDigits(), o.wholeDigits()); order != 0 {
			return sign * order
		}
	}
	if d.wide == nil && o.wide == nil {
		// The one with the smaller scale overflowed when aligned, so it is further from zero.
		return sign * cmp.Compare(o.scale, d.scale)
	}
	a, b := alignBig(d, o)
	return a.Cmp(b)
}

// Equal reports whether d and o have the same value and the same scale.
func (d Decimal) Equal(o Decimal) bool { return d.scale == o.scale && d.Cmp(o) == 0 }

// Hash is Java's BigDecimal.hashCode.
func (d Decimal) Hash() int32 { return 31*d.UnscaledHash() + d.scale }

// UnscaledHash is Java's BigInteger.hashCode of the unscaled value.
func (d Decimal) UnscaledHash() int32 {
	m := magnitude(d.coef)
	hash := int32(m>>32)*31 + int32(m)
	if d.wide != nil {
		hash = 0
		bytes := d.wide.FillBytes(make([]byte, (d.wide.BitLen()+31)/32*4))
		for ; len(bytes) > 0; bytes = bytes[4:] {
			hash = 31*hash + int32(binary.BigEndian.Uint32(bytes))
		}
	}
	return hash * int32(d.Sign())
}
