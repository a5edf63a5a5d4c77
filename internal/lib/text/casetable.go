package text

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"
)

// A caseTable has what is needed to change the case of most text without decoding it.
type caseTable struct {
	// other gives, for each character of two bytes, the two bytes of its other case. It has 0 where that is of another
	// size, or depends on the text around it.
	other [0x800]uint16
	// cased says, by the first two bytes of a longer character, that some which start so may have a case.
	cased [0x800]bool
}

var (
	upperTable = sync.OnceValue(func() *caseTable { return tabulate(ToUpper, func(r rune) bool { return r == 'ß' || mayExpand(r) }) })
	lowerTable = sync.OnceValue(func() *caseTable { return tabulate(ToLower, func(r rune) bool { return r == 'İ' || r == 'Σ' }) })
)

// caseIndex joins the first two bytes of a character.
func caseIndex(first, second byte) uint { return uint(first&0x1F)<<6 | uint(second&0x3F) }

func tabulate(recase func(rune) rune, isSpecial func(rune) bool) *caseTable {
	t := new(caseTable)
	var bytes [utf8.UTFMax]byte
	for r := rune(utf8.RuneSelf); int(r) < len(t.other); r++ {
		if utf8.EncodeRune(bytes[:], recase(r)) == 2 && !isSpecial(r) {
			t.other[r] = binary.LittleEndian.Uint16(bytes[:])
		}
	}
	// The ligatures have an upper case, but not one of a single letter.
	for _, letters := range append(slices.Clip(unicode.CaseRanges), unicode.CaseRange{Lo: 'ﬀ', Hi: 'ﬗ'}) {
		for r := max(letters.Lo, 0x800); r <= letters.Hi; r++ {
			utf8.EncodeRune(bytes[:], rune(r))
			t.cased[caseIndex(bytes[0], bytes[1])] = true
		}
	}
	// The second half of a character may have to be joined to its first.
	for second := byte(0xB0); second <= 0xBF; second++ {
		t.cased[caseIndex(0xED, second)] = true
	}
	return t
}

// append changes the case of s up to the first character that the table lacks, and returns how many bytes that is.
// a is the first of the ASCII letters that change. It takes 64 bytes at a time: first all their ASCII, then the rest.
func (t *caseTable) append(dst []byte, s string, a byte) (_ []byte, size int) {
	dst = slices.Grow(dst, len(s)+8)
	to := dst[len(dst) : len(dst)+len(s)+8]
	fromA, pastZ := lowBits*uint64(0x80-a), lowBits*uint64(0x80-a-26)
	for start := 0; start < len(s); {
		end, firsts := min(start+64, len(s)), uint64(0)
		for i := start; i < end; i += 8 {
			var w uint64
			if len(s)-i >= 8 {
				w = load8(s[i:])
			} else {
				w = loadShort(s[i:])
			}
			low := w &^ highBits
			binary.LittleEndian.PutUint64(to[i:], w^(low+fromA)&^(low+pastZ)&^w&highBits>>2)
			// The product gathers the high bits of the eight bytes in its top byte.
			firsts |= (w & (w << 1) & highBits) * 0x0002040810204081 >> 56 << (uint(i-start) & 63)
		}
		for ; firsts != 0; firsts &= firsts - 1 {
			i := start + bits.TrailingZeros64(firsts)
			if i+1 == len(s) || utf8.RuneStart(s[i+1]) {
				return dst[:len(dst)+i], i
			}
			switch index := caseIndex(s[i], s[i+1]); {
			case s[i] < 0xE0 && t.other[index] != 0:
				binary.LittleEndian.PutUint16(to[i:], t.other[index])
				end = max(end, i+2)
			case s[i] < 0xE0 || t.cased[index]:
				return dst[:len(dst)+i], i
			}
		}
		start = end
	}
	return dst[:len(dst)+len(s)], len(s)
}
