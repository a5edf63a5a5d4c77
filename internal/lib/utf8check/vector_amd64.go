//go:build !purego

package utf8check

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2

// badPairs drives Keiser and Lemire's check of UTF-8. Each way in which two neighbouring bytes can be wrong
// has a bit, and the pair is wrong if that bit is set in all three tables: for the first byte's high nibble,
// its low nibble, and the second byte's high nibble.
//
//nolint:unused // the assembly reads it
var badPairs = func() (tables [3][16]byte) {
	const ascii, tail, lead, all = 0x00FF, 0x0F00, 0xF000, 0xFFFF // sets of nibbles
	for bit, rule := range [8][3]uint16{
		{lead, all, ascii | lead},   // a sequence is cut short
		{ascii, all, tail},          // a tail has no lead
		{1 << 0xC, 0b11, tail},      // C0 and C1 are overlong
		{1 << 0xE, 1 << 0, 0x0300},  // E0 80..9F is overlong
		{1 << 0xE, 1 << 13, 0x0C00}, // ED A0..BF is a surrogate
		{1 << 0xF, 0xFFF0, 0x0E00},  // F4..FF 90..BF is past U+10FFFF
		{1 << 0xF, 0xFFE1, 0x0100},  // F0 80..8F is overlong, and F5..FF 80..8F too large
		{tail, all, tail},           // right exactly where a lead two or three bytes back calls for it
	} {
		for table, nibbles := range rule {
			for nibble := range 16 {
				tables[table][nibble] |= byte(nibbles>>nibble&1) << bit
			}
		}
	}
	return tables
}()

//go:noescape
func validVectors(data []byte) bool
