package date

import "strings"

// twoDigits reads the digits at s[i] and s[i+1]. Its result is negative, even after a valid
// pair is added to it, if they are not digits.
func twoDigits(s string, i int) int {
	a, b := s[i]-'0', s[i+1]-'0'
	if a > 9 || b > 9 {
		return -10000
	}
	return int(a)*10 + int(b)
}

// Digits reads a text that is from one to eighteen digits.
func Digits(s string) (n int, ok bool) {
	for i := range len(s) {
		if s[i]-'0' > 9 {
			return 0, false
		}
		n = n*10 + int(s[i]-'0')
	}
	return n, s != "" && len(s) <= 18
}

// ParseDate reads exactly 2013-12-23.
func ParseDate(s string) (Date, bool) {
	if len(s) != 10 || s[4] != '-' || s[7] != '-' {
		return 0, false
	}
	y, m, d := twoDigits(s, 0)*100+twoDigits(s, 2), twoDigits(s, 5), twoDigits(s, 8)
	if y < 0 || !Valid(y, m, d) {
		return 0, false
	}
	return Of(y, m, d), true
}

// ParseTime reads 16:15, 16:15:00 or 16:15:00.5, with up to nine digits of fraction.
func ParseTime(s string) (Time, bool) {
	if len(s) < 5 || s[2] != ':' {
		return 0, false
	}
	h, m, sec, nanos := twoDigits(s, 0), twoDigits(s, 3), 0, 0
	if len(s) > 5 {
		if len(s) < 8 || s[5] != ':' {
			return 0, false
		}
		sec = twoDigits(s, 6)
	}
	if len(s) > 8 {
		if s[8] != '.' || len(s) == 9 || len(s) > 18 {
			return 0, false
		}
		for i, unit := 9, 100_000_000; i < len(s); i, unit = i+1, unit/10 {
			if s[i]-'0' > 9 {
				return 0, false
			}
			nanos += int(s[i]-'0') * unit
		}
	}
	if uint(h) > 23 || uint(m) > 59 || uint(sec) > 59 {
		return 0, false
	}
	return TimeOf(h, m, sec, nanos), true
}

// ParseDateTime reads a date, a T or a blank, and a time.
func ParseDateTime(s string) (DateTime, bool) {
	if len(s) < 16 || s[10] != 'T' && s[10] != ' ' {
		return DateTime{}, false
	}
	d, okDate := ParseDate(s[:10])
	t, okTime := ParseTime(s[11:])
	if !okDate || !okTime {
		return DateTime{}, false
	}
	return d.At(t), true
}

// ParseMoment reads a date and time followed by an offset.
func ParseMoment(s string) (Moment, bool) {
	if len(s) < 17 {
		return Moment{}, false
	}
	cut := 16 + strings.IndexAny(s[16:], "Z+-")
	t, okTime := ParseDateTime(s[:cut])
	offset, okOffset := ParseOffset(s[cut:])
	if !okTime || !okOffset {
		return Moment{}, false
	}
	return t.AtOffset(offset), true
}

// ParseOffset reads Z, +01, +0100, +01:00, +010000 or +01:00:00 as seconds.
func ParseOffset(s string) (int32, bool) {
	if s == "Z" {
		return 0, true
	}
	if len(s) < 3 || s[0] != '+' && s[0] != '-' {
		return 0, false
	}
	h, m, sec := twoDigits(s, 1), 0, 0
	switch n := len(s); {
	case n == 3:
	case n == 5:
		m = twoDigits(s, 3)
	case n == 6 && s[3] == ':':
		m = twoDigits(s, 4)
	case n == 7:
		m, sec = twoDigits(s, 3), twoDigits(s, 5)
	case n == 9 && s[3] == ':' && s[6] == ':':
		m, sec = twoDigits(s, 4), twoDigits(s, 7)
	default:
		return 0, false
	}
	offset := h*3600 + m*60 + sec
	if h < 0 || uint(m) > 59 || uint(sec) > 59 || offset > MaxOffset {
		return 0, false
	}
	if s[0] == '-' {
		offset = -offset
	}
	return int32(offset), true
}
