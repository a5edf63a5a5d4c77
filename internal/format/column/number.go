package column

// This file has the numbers that need more than a copy: decimals, and floats of 16 and 32 bits.

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// MostDecimalBytes is well above the 32 that MostDigits take, as a writer may pad a decimal.
const MostDecimalBytes = 64

// decimal reads two's complement of any length.
func (s *Scalar) decimal(data []byte) (value.Value, error) {
	if len(data) == 0 || len(data) > MostDecimalBytes {
		return value.Nil, fmt.Errorf("a decimal has %d bytes", len(data))
	}
	var room [MostDecimalBytes]byte
	if !s.BigEndian {
		data = room[:copy(room[:], data)]
		slices.Reverse(data)
	}
	negative := data[0] >= 0x80 && s.Stored.Form != record.Unsigned
	var n int64
	if negative {
		n = -1
	}
	for _, b := range data {
		if n>>55 != n>>63 {
			wide := new(big.Int).SetBytes(data)
			if negative {
				wide.Sub(wide, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
			}
			return value.OfDecimal(decimal.FromBig(wide, int32(s.Scale))), nil
		}
		n = n<<8 | int64(b)
	}
	return value.OfDecimal(decimal.New(n, int32(s.Scale))), nil
}

func (s *Scalar) appendDecimal(dst []byte, d decimal.Decimal) (_ []byte, err error) {
	if int(d.Scale()) != s.Scale && (d.IsZero() || d.Precision()-int(d.Scale()) <= s.Digits-s.Scale) {
		d, err = d.SetScale(int32(s.Scale), decimal.Unnecessary)
	}
	wide, n, scale := d.Parts()
	if err != nil || int(scale) != s.Scale || d.Precision() > s.Digits {
		return dst, fmt.Errorf("doesn't fit decimal(%d,%d)", s.Digits, s.Scale)
	}
	start := len(dst)
	switch {
	case s.Stored.Form == record.Unsigned && (d.Sign() < 0 || wide != nil && !wide.IsUint64()):
		return dst, errors.New("doesn't fit the column's 64 bits")
	case wide == nil:
		for dst = le.AppendUint64(dst, uint64(n)); len(dst) < start+s.Width; {
			dst = le.AppendUint64(dst, uint64(n>>63))
		}
		dst = dst[:start+s.Width]
	default:
		if wide.Sign() < 0 {
			wide = new(big.Int).Add(wide, new(big.Int).Lsh(big.NewInt(1), uint(8*s.Width)))
		}
		dst = append(dst, make([]byte, s.Width)...)
		slices.Reverse(wide.FillBytes(dst[start:]))
	}
	if s.BigEndian {
		slices.Reverse(dst[start:])
	}
	return dst, nil
}

// DecimalBytes returns how many bytes hold that many digits, with a sign.
func DecimalBytes(digits int) int { return int(math.Ceil((float64(digits)*math.Log2(10) + 1) / 8)) }

func (s *Scalar) appendNumber(dst []byte, f float64) ([]byte, error) {
	switch s.Width {
	case 8:
		return le.AppendUint64(dst, math.Float64bits(f)), nil
	case 4:
		if single := float32(f); float64(single) == f || math.IsNaN(f) || fromSingle(single) == f {
			return le.AppendUint32(dst, math.Float32bits(single)), nil
		}
	default:
		if half := toHalf(f); fromHalf(half) == f || math.IsNaN(f) {
			return le.AppendUint16(dst, half), nil
		}
	}
	return dst, fmt.Errorf("doesn't fit the column's %d bits", 8*s.Width)
}

// fromSingle returns the double that has a float's digits: 0.1, and not 0.10000000149011612.
func fromSingle(f float32) float64 {
	if near := decimal.Widen(f); float32(near) == f {
		return near
	}
	return float64(f)
}

// The fields of a float of 16 bits.
const (
	halfSign     = 0x8000
	halfExponent = 0x7C00
	halfFraction = 0x03FF
	// halfLeast is the exponent of the smallest one.
	halfLeast = -24
)

func fromHalf(h uint16) float64 {
	f := math.Ldexp(float64(h&halfFraction), halfLeast)
	switch exponent := h & halfExponent; {
	case exponent == halfExponent && f != 0:
		return math.NaN()
	case exponent == halfExponent:
		f = math.Inf(1)
	case exponent != 0:
		f = math.Ldexp(float64(h&halfFraction+halfFraction+1), halfLeast-1+int(exponent>>10))
	}
	if h&halfSign != 0 {
		return -f
	}
	return f
}

// toHalf is exact for what fromHalf gives.
func toHalf(f float64) uint16 {
	sign, size := uint16(math.Float64bits(f)>>48)&halfSign, math.Abs(f)
	switch {
	case math.IsNaN(f):
		return halfExponent | 0x200
	case size >= 1<<16:
		return sign | halfExponent
	case size == 0:
		return sign
	}
	shift := max(math.Ilogb(size)-10-halfLeast, 0)
	return sign | (uint16(shift<<10) + uint16(math.Ldexp(size, -halfLeast-shift)))
}
