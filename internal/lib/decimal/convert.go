package decimal

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
)

// FromFloatExact returns the exact value of f, which must be finite: Java's new BigDecimal(double).
func FromFloatExact(f float64) Decimal {
	if f == 0 {
		return Decimal{}
	}
	fraction, exponent := math.Frexp(f)
	mantissa := int64(fraction * (1 << 53))
	zeros := bits.TrailingZeros64(uint64(mantissa))
	mantissa >>= zeros
	exponent += zeros - 53
	if exponent >= 0 {
		return New(mantissa, 0).Mul(New(2, 0).Pow(exponent))
	}
	return New(mantissa, 0).Mul(New(5, 1).Pow(-exponent))
}

// FromFloatShortest returns the number that Java prints for f, a finite float of 32 or 64 bits, with the scale of that
// text: 100.0, 0.25, 1.0E+10. It is Java's BigDecimal.valueOf(double).
func FromFloatShortest(f float64, bits int) Decimal {
	d := Shortest(f, bits)
	if size := math.Abs(f); size >= 1e-3 && size < 1e7 || size == 0 {
		return d.Pad(1)
	}
	if d.Precision() == 1 {
		return d.Pad(d.scale + 1)
	}
	return d
}

// Shortest returns the fewest digits that identify f, a finite float of 32 or 64 bits, with no trailing zeros. Java's
// rule applies to the smallest floats, which take the nearest two digits where one would do: 4.9E-324.
func Shortest(f float64, bits int) Decimal {
	if f == 0 {
		return Decimal{}
	}
	if size := math.Abs(f); bits == 64 && size < 1e11 {
		// Two numbers of up to 15 digits never share a double, so one that converts back to f is the shortest.
		if scaled := math.Floor(f*1e4 + 0.5); scaled/1e4 == f {
			return New(int64(scaled), 4).StripZeros()
		}
	}
	d := floatDigits(f, -1, bits)
	if d.scale > 37 && d.Precision() == 1 {
		return floatDigits(f, 1, bits).StripZeros()
	}
	return d
}

// Widen returns the double that prints with the digits of f: 23.1, where a conversion gives 23.100000381469727.
func Widen(f float32) float64 {
	if f == 0 || f-f != 0 {
		return float64(f)
	}
	return floatDigits(float64(f), -1, 32).Float64()
}

// floatDigits reads back what strconv writes for f, which is always d.ddde±dd with at most 17 digits.
func floatDigits(f float64, places, bits int) Decimal {
	var (
		buf            [32]byte
		coef, exponent int64
	)
	s := strconv.AppendFloat(buf[:0], math.Abs(f), 'e', places, bits)
	end := 0
	for ; s[end] != 'e'; end++ {
		if s[end] != '.' {
			coef = coef*10 + int64(s[end]-'0')
		}
	}
	for _, c := range s[end+2:] {
		exponent = exponent*10 + int64(c-'0')
	}
	if s[end+1] == '-' {
		exponent = -exponent
	}
	if f < 0 {
		coef = -coef
	}
	return New(coef, int32(int64(max(end-2, 0))-exponent))
}

// Nearest returns f rounded to the nearest at a scale, if it is so clear of a tie that neither the rule for ties nor
// the choice between f's exact and shortest digits can matter. It is much quicker than finding either.
func Nearest(f float64, scale int) (Decimal, bool) {
	if uint(scale) >= uint(len(floatPow10)) {
		return Decimal{}, false
	}
	scaled := float64(f * floatPow10[scale])
	whole := math.RoundToEven(scaled)
	return New(int64(whole), int32(scale)), math.Abs(scaled) < 1<<40 && math.Abs(scaled-whole) < 0.499
}

var floatPow10 = [...]float64{
	1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20,
	1e21, 1e22,
}

// Float64 returns the nearest double, or an infinity.
func (d Decimal) Float64() float64 {
	if d.wide == nil && magnitude(d.coef) <= 1<<53 && uint32(d.scale) < uint32(len(floatPow10)) {
		return float64(d.coef) / floatPow10[d.scale]
	}
	return d.nearestFloat(64)
}

// Float32 returns the nearest float, or an infinity.
func (d Decimal) Float32() float32 {
	if d.wide == nil && magnitude(d.coef) <= 1<<24 && uint32(d.scale) <= 10 {
		return float32(d.coef) / float32(floatPow10[d.scale])
	}
	return float32(d.nearestFloat(32))
}

func (d Decimal) nearestFloat(bits int) float64 {
	var buf [48]byte
	// Out of range, the result is the infinity that is wanted.
	f, _ := strconv.ParseFloat(string(d.Append(buf[:0])), bits)
	return f
}

// IsWhole reports whether d has no fraction: 2.00 is whole.
func (d Decimal) IsWhole() bool {
	if d.scale <= 0 {
		return true
	}
	_, err := d.SetScale(0, Unnecessary)
	return err == nil
}

// Int64 returns d as an integer, if it is whole and fits.
func (d Decimal) Int64() (int64, bool) {
	if d.scale == 0 {
		return d.coef, d.wide == nil
	}
	if d.scale < 0 {
		n, ok := mulPow10(d.coef, -int64(d.scale))
		return n, ok && d.wide == nil
	}
	whole, err := d.SetScale(0, Unnecessary)
	return whole.coef, err == nil && whole.wide == nil
}

// Wrap64 drops the fraction and returns the low 64 bits of the rest: Java's longValue.
func (d Decimal) Wrap64() int64 {
	if d.scale <= -64 {
		return 0
	}
	if d = d.Trunc(); d.wide == nil {
		return d.coef
	}
	return int64(new(big.Int).And(d.wide, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
}
