// Package verbatim copies the texts that a format can hold as they are, with no quotes or escapes added. It looks and
// copies in one go, and a text's length costs no jump that the processor could guess wrongly.
package verbatim

import "encoding/binary"

// Room is how far past the end of a text Copy may write.
const Room = 32

// surrogateLead is the first byte of half a surrogate pair, and of some Korean syllables.
const surrogateLead = 0xED

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// Suspects are the bytes that keep a text from being copied, each repeated to fill a vector.
type Suspects [4][32]byte

// NewSuspects returns those of a format: its special byte, the double quote, surrogateLead, and all up to lastControl.
func NewSuspects(special, lastControl byte) (s Suspects) {
	for i, c := range []byte{special, '"', surrogateLead, lastControl} {
		for k := range s[i] {
			s[i][k] = c
		}
	}
	return s
}

// Clears reports whether a text has none of the suspects.
func (s *Suspects) Clears(text string) bool {
	le, n := binary.LittleEndian, len(text)
	switch {
	case n == 0:
		return true
	case n < 4:
		three := uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16
		return s.in(three|three<<24|three<<48) == 0
	case n < 8:
		return s.in(uint64(le.Uint32([]byte(text[:4])))|uint64(le.Uint32([]byte(text[n-4:])))<<32) == 0
	}
	for at := 0; at+8 < n; at += 8 {
		if s.in(le.Uint64([]byte(text[at:at+8]))) != 0 {
			return false
		}
	}
	return s.in(le.Uint64([]byte(text[n-8:]))) == 0
}

// in is 0 unless one of a word's bytes is a suspect.
func (s *Suspects) in(word uint64) uint64 {
	a, b, c := word^uint64(s[0][0])*ones, word^'"'*ones, word^surrogateLead*ones
	return ((a-ones)&^a | (b-ones)&^b | (c-ones)&^c | (word-uint64(s[3][0]+1)*ones)&^word) & highs
}
