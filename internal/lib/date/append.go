package date

import (
	"encoding/binary"
	"strconv"
)

// AppendPadded appends n, which is not negative, with zeros before it up to width digits.
func AppendPadded(dst []byte, n int64, width int) []byte {
	switch u := uint64(n); {
	case width < 2 && u < 10:
		return append(dst, '0'+byte(u))
	case width <= 2 && u < 100:
		return AppendPair(dst, int(n))
	case width <= 4 && u < 10000 && (width == 4 || u >= 1000):
		return binary.LittleEndian.AppendUint32(dst, uint32(pair(int(u/100))|pair(int(u%100))<<16))
	}
	for rest := n; rest >= 10; rest /= 10 {
		width--
	}
	for ; width > 1; width-- {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, n, 10)
}

// AppendPair appends the two digits of a number from 0 to 99.
func AppendPair(dst []byte, n int) []byte {
	return binary.LittleEndian.AppendUint16(dst, uint16(pair(n)))
}

// pair returns the two digits of a number from 0 to 99, the first in the low byte.
func pair(n int) uint64 {
	tens := uint64(n) * 103 >> 10
	return '0' + tens | ('0'+uint64(n)-10*tens)<<8
}

// AppendYear appends a year as ISO 8601 has it: four digits, or a sign and four or more.
func AppendYear(dst []byte, year int) []byte {
	if year < 0 {
		dst, year = append(dst, '-'), -year
	} else if year > 9999 {
		dst = append(dst, '+')
	}
	return AppendPadded(dst, int64(year), 4)
}

// Append appends the date as 2013-12-23.
func (d Date) Append(dst []byte) []byte {
	y, m, day := d.Civil()
	if uint(y) > 9999 {
		dst = AppendPair(append(AppendYear(dst, y), '-'), m)
		return AppendPair(append(dst, '-'), day)
	}
	return AppendPair(binary.LittleEndian.AppendUint64(dst, pair(y/100)|pair(y%100)<<16|'-'<<32|pair(m)<<40|'-'<<56), day)
}

// Append appends the time as 16:15:00, with a fraction of 3, 6 or 9 digits unless it is zero.
func (t Time) Append(dst []byte) []byte {
	h, m, s := t.Clock()
	dst = binary.LittleEndian.AppendUint64(dst, pair(h)|':'<<16|pair(m)<<24|':'<<40|pair(s)<<48)
	switch n := int64(t.Nanos()); {
	case n == 0:
		return dst
	case n%1e6 == 0:
		return AppendPadded(append(dst, '.'), n/1e6, 3)
	case n%1e3 == 0:
		return AppendPadded(append(dst, '.'), n/1e3, 6)
	default:
		return AppendPadded(append(dst, '.'), n, 9)
	}
}

// Append appends the time as 2013-12-23T16:15:00.
func (t DateTime) Append(dst []byte) []byte {
	return t.Time().Append(append(t.Date().Append(dst), 'T'))
}

// Append appends the moment as 2013-12-23T16:15:00Z or 2013-12-23T16:15:00+01:00.
func (m Moment) Append(dst []byte) []byte { return AppendOffset(m.Local().Append(dst), m.Offset) }

// AppendOffset appends an offset in seconds as Z, +01:00 or -04:56:02.
func AppendOffset(dst []byte, offset int32) []byte {
	if offset == 0 {
		return append(dst, 'Z')
	}
	sign, n := byte('+'), int(offset)
	if n < 0 {
		sign, n = '-', -n
	}
	dst = AppendPair(append(AppendPair(append(dst, sign), n/3600), ':'), n/60%60)
	if n%60 != 0 {
		dst = AppendPair(append(dst, ':'), n%60)
	}
	return dst
}

func (d Date) String() string     { return string(d.Append(make([]byte, 0, 16))) }
func (t Time) String() string     { return string(t.Append(make([]byte, 0, 24))) }
func (t DateTime) String() string { return string(t.Append(make([]byte, 0, 32))) }
func (m Moment) String() string   { return string(m.Append(make([]byte, 0, 48))) }
