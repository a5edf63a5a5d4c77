package text

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Upper appends s in upper case to dst, as Java's toUpperCase gives it (ß becomes SS).
// When no letter would change it may append nothing and report false.
func Upper(dst []byte, s string) (out []byte, changed bool) {
	return recase(dst, s, 'a', upperTable, upperAt)
}

// Lower is [Upper] for lower case. Σ becomes ς at the end of a word, and İ keeps its dot as a mark.
func Lower(dst []byte, s string) (out []byte, changed bool) {
	return recase(dst, s, 'A', lowerTable, lowerAt)
}

// UpperEach is [Upper] by [ToUpper] alone, so the number of characters never changes.
func UpperEach(dst []byte, s string) (out []byte, changed bool) {
	return recase(dst, s, 'a', upperTable, func(dst []byte, s string, at int) ([]byte, int) {
		r, size := Decode(s[at:])
		return AppendCodePoint(dst, ToUpper(r)), size
	})
}

// LowerEach is [UpperEach] for lower case.
func LowerEach(dst []byte, s string) (out []byte, changed bool) {
	return recase(dst, s, 'A', lowerTable, func(dst []byte, s string, at int) ([]byte, int) {
		r, size := Decode(s[at:])
		return AppendCodePoint(dst, ToLower(r)), size
	})
}

// A caseRule appends the other case of the character at an offset of s, and returns how many bytes of s that took.
type caseRule func(dst []byte, s string, at int) (_ []byte, size int)

// recase follows the rule only for the characters that the table lacks. a is the first of the ASCII letters that change.
func recase(dst []byte, s string, a byte, table func() *caseTable, rule caseRule) ([]byte, bool) {
	if out, changed, ok := flipASCII(dst, s, a); ok {
		return out, changed
	}
	t := table()
	for at := 0; at < len(s); {
		var size int
		if dst, size = t.append(dst, s[at:], a); at+size < len(s) {
			at += size
			dst, size = rule(dst, s, at)
		}
		at += size
	}
	return dst, true
}

// AppendUpperTurkish appends s in upper case by the Turkish and Azeri rule, where i becomes İ.
func AppendUpperTurkish(dst []byte, s string) []byte {
	return appendTurkish(dst, s, upperAt, "i", "İ")
}

// AppendLowerTurkish appends s in lower case by the Turkish and Azeri rule, where I becomes ı.
func AppendLowerTurkish(dst []byte, s string) []byte {
	return appendTurkish(dst, s, lowerAt, "I"+dotAbove, "i", "I", "ı", "İ", "i")
}

// appendTurkish follows the rule except for some texts, each of which is listed before what it becomes.
func appendTurkish(dst []byte, s string, rule caseRule, exceptions ...string) []byte {
	for at, size := 0, 0; at < len(s); at += size {
		i := 0
		for i < len(exceptions) && !strings.HasPrefix(s[at:], exceptions[i]) {
			i += 2
		}
		if i < len(exceptions) {
			dst, size = append(dst, exceptions[i+1]...), len(exceptions[i])
		} else {
			dst, size = rule(dst, s, at)
		}
	}
	return dst
}

// flipASCII changes the case of the 26 letters that start at a, eight bytes at a time.
// It gives up if s is not ASCII.
func flipASCII(dst []byte, s string, a byte) (out []byte, changed, ok bool) {
	start, n := len(dst), len(s)
	dst = slices.Grow(dst, max(n, 8))
	to := dst[start : start+max(n, 8)]
	var seen, flipped uint64
	fromA, pastZ := lowBits*uint64(0x80-a), lowBits*uint64(0x80-a-26)
	for i := 0; i < n && seen&highBits == 0; i += 8 {
		var w uint64
		if n >= 8 {
			i = min(i, n-8)
			w = load8(s[i:])
		} else {
			w = loadShort(s)
		}
		flip := (w + fromA) &^ (w + pastZ) & highBits >> 2
		binary.LittleEndian.PutUint64(to[i:], w^flip)
		seen, flipped = seen|w, flipped|flip
	}
	if seen&highBits != 0 || flipped == 0 {
		return dst, false, seen&highBits == 0
	}
	return dst[:start+n], true, true
}

func upperAt(dst []byte, s string, at int) ([]byte, int) {
	r, size := Decode(s[at:])
	switch {
	case r == 'ß':
		return append(dst, "SS"...), size
	case mayExpand(r):
		return append(dst, cases.Upper(language.Und).String(s[at:at+size])...), size
	}
	return AppendCodePoint(dst, ToUpper(r)), size
}

// mayExpand covers the letters, other than ß, whose upper case is more than one letter.
func mayExpand(r rune) bool {
	return r >= 'ŉ' && (r == 'ŉ' || r == 'ǰ' || r == 'ΐ' || r == 'ΰ' || r == 'և' ||
		r >= 0x1E96 && r <= 0x1E9A || r >= 0x1F50 && r <= 0x1FFC || r >= 0xFB00 && r <= 0xFB17)
}

const dotAbove = "\u0307"

func lowerAt(dst []byte, s string, at int) ([]byte, int) {
	r, size := Decode(s[at:])
	switch {
	case r == 'İ':
		return append(dst, "i"+dotAbove...), size
	case r == 'Σ' && wordHasCasedLetter(s[:at], true) && !wordHasCasedLetter(s[at+size:], false):
		return append(dst, "ς"...), size
	}
	return AppendCodePoint(dst, ToLower(r)), size
}

// ToUpper maps one code point to one, as Java's Character.toUpperCase does.
func ToUpper(r rune) rune {
	switch {
	case r >= 'a' && r <= 'z', r >= 'à' && r <= 'þ' && r != '÷':
		return r - 0x20
	case r < 'µ':
		return r
	}
	return unicode.ToUpper(r)
}

// ToLower maps one code point to one, as Java's Character.toLowerCase does.
func ToLower(r rune) rune {
	switch {
	case r >= 'A' && r <= 'Z', r >= 'À' && r <= 'Þ' && r != '×':
		return r + 0x20
	case r <= unicode.MaxLatin1:
		return r
	}
	return unicode.ToLower(r)
}

func fold(r rune) rune { return ToLower(ToUpper(r)) }

// CompareFold is [Compare] without regard to case, as Java's compareToIgnoreCase.
func CompareFold(a, b string) int {
	for a != "" && b != "" {
		x, y := rune(a[0]), rune(b[0])
		xSize, ySize := 1, 1
		if x|y >= utf8.RuneSelf {
			x, xSize = Decode(a)
			y, ySize = Decode(b)
		}
		if x != y {
			if d := fold(x) - fold(y); d != 0 {
				return int(d)
			}
		}
		a, b = a[xSize:], b[ySize:]
	}
	return Len(a) - Len(b)
}

// EqualFold is Java's equalsIgnoreCase.
func EqualFold(a, b string) bool { return CompareFold(a, b) == 0 }
