package text

import (
	"encoding/binary"
	"sync"
	"unicode/utf8"
)

// A caseTable gives, for each character of two bytes, the two bytes of its other case. It has 0 where that is of
// another size, or depends on the text around it.
type caseTable [0x800]uint16

var (
	upperTable = sync.OnceValue(func() *caseTable { return tabulate(ToUpper, func(r rune) bool { return r == 'ß' || mayExpand(r) }) })
	lowerTable = sync.OnceValue(func() *caseTable { return tabulate(ToLower, func(r rune) bool { return r == 'İ' || r == 'Σ' }) })
)

func tabulate(recase func(rune) rune, isSpecial func(rune) bool) *caseTable {
	t := new(caseTable)
	for r := rune(utf8.RuneSelf); int(r) < len(t); r++ {
		var bytes [utf8.UTFMax]byte
		if utf8.EncodeRune(bytes[:], recase(r)) == 2 && !isSpecial(r) {
			t[r] = binary.LittleEndian.Uint16(bytes[:])
		}
	}
	return t
}

// append changes the case of s in one pass, where a is the first of the ASCII letters that change. It gives up at a
// character that is neither in the table nor among those of East Asia, which have no case.
func (t *caseTable) append(dst []byte, s string, a byte) (_ []byte, ok bool) {
	out := append(dst, s...)
	to := out[len(dst):]
	fromA, pastZ := lowBits*uint64(0x80-a), lowBits*uint64(0x80-a-26)
	for i := 0; i < len(s); {
		switch b := s[i]; {
		case b < utf8.RuneSelf:
			if len(s)-i >= 8 {
				if w := load8(s[i:]); w&highBits == 0 {
					binary.LittleEndian.PutUint64(to[i:], w^(w+fromA)&^(w+pastZ)&highBits>>2)
					i += 8
					continue
				}
			}
			if b-a < 26 {
				to[i] = b ^ 0x20
			}
			i++
		case b >= 0xC2 && b < 0xE0 && i+1 < len(s) && !utf8.RuneStart(s[i+1]):
			other := t[uint(b&0x1F)<<6|uint(s[i+1]&0x3F)]
			if other == 0 {
				return nil, false
			}
			binary.LittleEndian.PutUint16(to[i:], other)
			i += 2
		case b >= 0xE3 && b <= 0xE9 && i+2 < len(s) && !utf8.RuneStart(s[i+1]) && !utf8.RuneStart(s[i+2]):
			i += 3
		default:
			return nil, false
		}
	}
	return out, true
}
