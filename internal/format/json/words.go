package json

// This file searches text eight bytes at a time.

import (
	"math/bits"
)

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

func load8(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// stopsIn marks the first of eight bytes that is a quote, a backslash or a control, and maybe later ones. With one bit
// flipped, the quote comes right after the controls.
func stopsIn(w uint64) uint64 {
	return ((w ^ 2*ones - '!'*ones) | (w ^ '\\'*ones - ones)) &^ w & highs
}

// skipPlain passes over what a string holds as it is, eight bytes at a time.
func skipPlain(s string, at int) int {
	for ; at+8 <= len(s); at += 8 {
		if stops := stopsIn(load8(s[at : at+8])); stops != 0 {
			return at + bits.TrailingZeros64(stops)/8
		}
	}
	for at < len(s) && s[at] >= ' ' && s[at] != '"' && s[at] != '\\' {
		at++
	}
	return at
}

// marksOf has the high bit of each byte that is c.
func marksOf(w uint64, c byte) uint64 {
	w ^= uint64(c) * ones
	return ^(w&^highs + 0x7F*ones | w) & highs
}

// skipInside passes over what is within an item, up to a bracket, a backslash or a line break, minding the quotes.
func skipInside(s string, at int, quoted bool) (int, bool) {
	var quotes uint64
	for ; at+8 <= len(s); at += 8 {
		w := load8(s[at:])
		// Less one bit, the brackets and the backslash are three neighbours.
		folded := (w | 0x20*ones) &^ highs
		if stops := (folded+(0x80-'{')*ones)&^(folded+(0x80-'~')*ones)&^w&highs | marksOf(w, '\n'); stops != 0 {
			quotes ^= marksOf(w, '"') & (stops&-stops - 1)
			at += bits.TrailingZeros64(stops) >> 3
			break
		}
		quotes ^= marksOf(w, '"')
	}
	return at, quoted != (bits.OnesCount64(quotes)&1 != 0)
}
