package text

import (
	"iter"
	"unicode/utf16"
	"unicode/utf8"
)

// Len returns the number of units in s.
func Len(s string) int {
	n := len(s) - 8
	for ; len(s) >= 8; s = s[8:] {
		n += unitsIn(load8(s)) - 8
	}
	return n + unitsIn(loadShort(s))
}

// CountCodePoints returns the number of code points in s.
func CountCodePoints(s string) int {
	n := len(s)
	for ; len(s) >= 8; s = s[8:] {
		n -= countHighBits(following(load8(s)))
	}
	return n - countHighBits(following(loadShort(s)))
}

// Head returns the first n code points of s, or all of it.
func Head(s string, n int) string {
	at := 0
	for ; n >= 8 && len(s)-at >= 8; at += 8 {
		n -= 8 - countHighBits(following(load8(s[at:])))
	}
	for ; at < len(s); at++ {
		if utf8.RuneStart(s[at]) {
			if n--; n < 0 {
				break
			}
		}
	}
	return s[:at]
}

// following has the high bit set in each of eight bytes that doesn't start a character.
func following(w uint64) uint64 { return w &^ (w << 1) }

func countHighBits(w uint64) int { return int(w & highBits >> 7 * lowBits >> 56) }

// unitsIn is the sum of unitsOf for eight bytes.
func unitsIn(w uint64) int {
	pairs := w & (w << 1)
	return 8 + countHighBits(pairs&(pairs<<2)) - countHighBits(following(w))
}

// unitsOf returns how many units the character that starts with b has, and 0 if none starts so.
func unitsOf(b byte) int {
	switch {
	case b >= 0xF0:
		return 2
	case b&0xC0 == 0x80:
		return 0
	}
	return 1
}

// Decode returns the first code point of s, which may be a lone surrogate, and its size in bytes.
// The size is 0 only for the empty string.
func Decode(s string) (r rune, size int) {
	if startsWithSurrogate(s) {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

// DecodeLast is [Decode] for the last code point.
func DecodeLast(s string) (r rune, size int) {
	if n := len(s); n >= 3 && startsWithSurrogate(s[n-3:]) {
		return Decode(s[n-3:])
	}
	return utf8.DecodeLastRuneInString(s)
}

func startsWithSurrogate(s string) bool {
	return len(s) >= 3 && s[0] == 0xED && s[1] >= 0xA0
}

// HasLoneSurrogate reports whether s holds half a character, and so is not valid UTF-8.
func HasLoneSurrogate(s string) bool {
	if IsASCII(s) {
		return false
	}
	for i := range len(s) - 2 {
		if s[i] == 0xED && s[i+1] >= 0xA0 {
			return true
		}
	}
	return false
}

// Halves returns the units of r. The second is 0 when r needs only one.
func Halves(r rune) (first, second uint16) {
	if r < 0x10000 {
		return uint16(r), 0
	}
	high, low := utf16.EncodeRune(r)
	return uint16(high), uint16(low)
}

// CodePoints yields the offset and value of each code point, lone surrogates included.
func CodePoints(s string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for i := 0; i < len(s); {
			r, size := rune(s[i]), 1
			if r >= utf8.RuneSelf {
				r, size = Decode(s[i:])
			}
			if !yield(i, r) {
				return
			}
			i += size
		}
	}
}

// Chars yields each unit of s.
func Chars(s string) iter.Seq[uint16] {
	return func(yield func(uint16) bool) {
		for _, r := range CodePoints(s) {
			first, second := Halves(r)
			if !yield(first) || second != 0 && !yield(second) {
				return
			}
		}
	}
}

// AppendUnits appends the units of s to dst.
func AppendUnits(dst []uint16, s string) []uint16 {
	for c := range Chars(s) {
		dst = append(dst, c)
	}
	return dst
}
