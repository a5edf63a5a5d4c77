package decimal

import (
	"encoding/binary"
	"strconv"
	"strings"
)

// String is Java's BigDecimal.toString; see Append.
func (d Decimal) String() string {
	var buf [32]byte
	return string(d.Append(buf[:0]))
}

// Append appends d as Java's toString does: with an exponent only if the scale is negative or d is below 0.000001.
func (d Decimal) Append(dst []byte) []byte {
	if d.printsPlain() {
		return d.AppendPlain(dst)
	}
	return d.appendExponential(dst, 1, 0)
}

func (d Decimal) printsPlain() bool { return d.scale >= 0 && (d.scale <= 6 || d.wholeDigits() > -6) }

// AppendEngineering is Append with an exponent that is a multiple of three: Java's toEngineeringString.
func (d Decimal) AppendEngineering(dst []byte) []byte {
	if d.printsPlain() {
		return d.AppendPlain(dst)
	}
	extra := ((d.wholeDigits()-1)%3 + 3) % 3
	if d.IsZero() {
		return d.appendExponential(dst, 1, (3-extra)%3)
	}
	return d.appendExponential(dst, 1+extra, 0)
}

// appendExponential writes whole digits before the point, less zeros that come between the point and the digits.
func (d Decimal) appendExponential(dst []byte, whole, zeros int64) []byte {
	exponent := d.wholeDigits() - whole + zeros
	d.scale = int32(int64(d.scale) + exponent)
	dst = d.AppendPlain(dst)
	if exponent == 0 {
		return dst
	}
	dst = append(dst, 'E')
	if exponent > 0 {
		dst = append(dst, '+')
	}
	return strconv.AppendInt(dst, exponent, 10)
}

// AppendPlain appends d with no exponent.
func (d Decimal) AppendPlain(dst []byte) []byte {
	if d.wide != nil || uint32(d.scale) >= uint32(len(pow10)) {
		return d.appendLong(dst)
	}
	if d.coef < 0 {
		dst = append(dst, '-')
	}
	if d.scale == 0 {
		return appendWhole(dst, magnitude(d.coef))
	}
	whole, fraction := divPow10(magnitude(d.coef), int64(d.scale))
	return appendFixed(append(appendWhole(dst, whole), '.'), fraction, int(d.scale))
}

func appendWhole(dst []byte, m uint64) []byte {
	if m < 10 {
		return append(dst, '0'+byte(m))
	}
	return appendFixed(dst, m, digits(m))
}

// appendFixed appends m, which has at most n digits, as exactly n.
func appendFixed(dst []byte, m uint64, n int) []byte {
	if n > 8 {
		dst, m, n = appendFixed(dst, m/1e8, n-8), m%1e8, 8
	}
	// This may overwrite some of dst's spare capacity.
	return binary.LittleEndian.AppendUint64(dst, eightDigits(m)>>(uint(64-8*n)&63))[:len(dst)+n]
}

// eightDigits returns the digits of m < 1e8, one in each byte and the first in the lowest. It halves them in every
// lane at once, since a loop's length would be guessed wrongly for numbers of mixed sizes.
func eightDigits(m uint64) uint64 {
	fours := m/1e4 | m%1e4<<32
	hundreds := fours * 10486 >> 20 & 0x7F_0000_007F
	pairs := hundreds | (fours-100*hundreds)<<16
	tens := pairs * 103 >> 10 & 0x000F_000F_000F_000F
	return tens | (pairs-10*tens)<<8 | 0x3030_3030_3030_3030
}

func (d Decimal) appendLong(dst []byte) []byte {
	if d.IsZero() && d.scale < 0 {
		return append(dst, '0')
	}
	CheckDigits(max(int64(d.scale), -int64(d.scale)))
	if d.Sign() < 0 {
		dst = append(dst, '-')
	}
	start := len(dst)
	dst = d.AppendDigits(dst)
	count, scale := len(dst)-start, int(d.scale)
	if scale <= 0 {
		return appendZeros(dst, -scale)
	}
	if missing := scale + 1 - count; missing > 0 {
		dst = appendZeros(dst, missing)
		copy(dst[start+missing:], dst[start:start+count])
		appendZeros(dst[:start], missing)
	}
	point := len(dst) - scale
	dst = append(dst, 0)
	copy(dst[point+1:], dst[point:])
	dst[point] = '.'
	return dst
}

// AppendDigits appends the unscaled value without its sign.
func (d Decimal) AppendDigits(dst []byte) []byte {
	if d.wide == nil {
		return appendWhole(dst, magnitude(d.coef))
	}
	return append(dst, strings.TrimPrefix(d.wide.String(), "-")...)
}

func appendZeros(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, '0')
	}
	return dst
}
