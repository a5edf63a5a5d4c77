package csv

// These are the loops that touch every byte, in portable Go. Where the processor has vector instructions,
// classify, positions and squeeze use twins of them that must give the same results.

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
)

// classifyPortable marks the special bytes of data, whose length is a multiple of 64, and reports whether
// any byte isn't ASCII.
func classifyPortable(data []byte, delimiter byte, m *marks) bool {
	var seen uint64
	for w := range len(data) / 64 {
		var quotes, delimiters, newlines, returns uint64
		for at := 0; at < 64; at += 8 {
			word := binary.LittleEndian.Uint64(data[w*64+at:])
			seen |= word
			quotes |= equalBytes(word, '"') << at
			delimiters |= equalBytes(word, delimiter) << at
			newlines |= equalBytes(word, '\n') << at
			returns |= equalBytes(word, '\r') << at
		}
		m.quotes[w], m.delimiters[w], m.newlines[w], m.returns[w] = quotes, delimiters, newlines, returns
	}
	return seen&highBits != 0
}

// equalBytes returns a bit for each of the word's eight bytes that is c.
func equalBytes(word uint64, c byte) uint64 {
	x := word ^ eachByte*uint64(c)
	zeros := ^(x&^highBits + ^uint64(highBits) | x) & highBits
	return zeros >> 7 * 0x0102040810204080 >> 56 // the product gathers the eight bits in its top byte
}

// positionsPortable appends the position after each of the count bits of m.
func positionsPortable(dst []uint32, m bitmap, count int) []uint32 {
	dst = slices.Grow(dst, count)
	for w, word := range m {
		for ; word != 0; word &= word - 1 {
			dst = append(dst, uint32(w<<6+bits.TrailingZeros64(word)+1))
		}
	}
	return dst
}

// squeezePortable appends data[from:to] without the bytes that have a bit in drop.
func squeezePortable(dst []byte, data string, drop bitmap, from, to int) []byte {
	for w := from >> 6; w<<6 < to; w++ {
		for word := drop[w]; word != 0; word &= word - 1 {
			if at := w<<6 + bits.TrailingZeros64(word); at >= from && at < to {
				dst, from = append(dst, data[from:at]...), at+1
			}
		}
	}
	return append(dst, data[from:to]...)
}
