// Package quotes doubles the double quotes of a text, as a CSV cell has them, and halves them again. In a cell that holds
// JSON they come every few bytes, so where the processor can shuffle bytes, none costs a jump.
package quotes

import (
	"slices"
	"strings"
)

// Double appends s with each quote twice.
func Double(dst []byte, s string) []byte {
	count := strings.Count(s, `"`)
	if count == 0 {
		return append(dst, s...)
	}
	dst = slices.Grow(dst, len(s)+count+overrun)
	if canShuffle(s) {
		return dst[:len(dst)+shuffleDoubled(dst[len(dst):], s)]
	}
	for at := strings.IndexByte(s, '"'); at >= 0; at = strings.IndexByte(s, '"') {
		dst, s = append(append(dst, s[:at+1]...), '"'), s[at+1:]
	}
	return append(dst, s...)
}

// Halve reverses Double. The quotes of s must come in pairs.
func Halve(dst []byte, s string) []byte {
	dst = slices.Grow(dst, len(s)+overrun)
	if canShuffle(s) {
		return dst[:len(dst)+shuffleHalved(dst[len(dst):], s)]
	}
	for at := strings.IndexByte(s, '"'); at >= 0; at = strings.IndexByte(s, '"') {
		dst, s = append(dst, s[:at+1]...), s[min(at+2, len(s)):]
	}
	return append(dst, s...)
}

// overrun is how far past its result a shuffle may write.
const overrun = 16
