package decimal

import (
	"encoding/binary"
	"math/bits"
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

const (
	asciiZeros = 0x3030_3030_3030_3030
	// shortRoom is more than a number of eight digits is written in, by whole words.
	shortRoom = 24
)

// AppendPlain appends d with no exponent.
func (d Decimal) AppendPlain(dst []byte) []byte {
	// The length of a number is hard to guess, so the usual ones are written with no branch on it. That overwrites spare capacity.
	m := magnitude(d.coef)
	switch {
	case d.wide != nil || cap(dst)-len(dst) < shortRoom:
	case uint64(d.coef) < 1e4 && d.scale == 0:
		zeros := (m-10)>>63 + (m-100)>>63 + (m-1000)>>63
		hundreds := m * 5243 >> 19
		binary.LittleEndian.PutUint32(dst[len(dst):][:4], uint32(pairsOfDigits(hundreds|(m-100*hundreds)<<16))>>(8*zeros&31))
		return dst[:len(dst)+4-int(zeros)]
	case m < 1e8 && uint32(d.scale) < 8:
		room, digits, places := (*[shortRoom]byte)(dst[len(dst):][:shortRoom]), eightDigits(m), uint(d.scale)&7
		zeros := min(uint(bits.TrailingZeros64(digits&^asciiZeros))/8, 7-places) & 7
		sign := uint(uint64(d.coef) >> 63)
		point := (sign + 8 - zeros - places) & 15
		room[0] = '-'
		binary.LittleEndian.PutUint64(room[sign:], digits>>(8*zeros))
		binary.LittleEndian.PutUint64(room[point:], digits>>(56-8*places)&^0xFF|'.')
		return dst[:len(dst)+int(point+places+(places+7)/8)]
	}
	if d.wide != nil || uint32(d.scale) >= uint32(len(pow10)) {
		return d.appendLong(dst)
	}
	if d.coef < 0 {
		dst = append(dst, '-')
	}
	if d.scale == 0 {
		return appendWhole(dst, m)
	}
	whole, fraction := divPow10(m, int64(d.scale))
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
	return pairsOfDigits(hundreds | (fours-100*hundreds)<<16)
}

// pairsOfDigits spells the number below 100 that each 16 bits hold.
func pairsOfDigits(pairs uint64) uint64 {
	tens := pairs * 103 >> 10 & 0x000F_000F_000F_000F
	return tens | (pairs-10*tens)<<8 | asciiZeros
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
