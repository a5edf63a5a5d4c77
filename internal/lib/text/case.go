package text

import (
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Upper appends s in upper case to dst, as Java's toUpperCase gives it (ß becomes SS).
// When no letter would change it may append nothing and report false.
func Upper(dst []byte, s string) (out []byte, changed bool) {
	if out, changed, ok := flipASCII(dst, s, 'a'); ok {
		return out, changed
	}
	if out, ok := upperTable().append(dst, s, 'a'); ok {
		return out, true
	}
	return appendUpper(dst, s, false), true
}

// Lower is [Upper] for lower case. Σ becomes ς at the end of a word, and İ keeps its dot as a mark.
func Lower(dst []byte, s string) (out []byte, changed bool) {
	if out, changed, ok := flipASCII(dst, s, 'A'); ok {
		return out, changed
	}
	if out, ok := lowerTable().append(dst, s, 'A'); ok {
		return out, true
	}
	return appendLower(dst, s, false), true
}

// UpperEach is [Upper] by [ToUpper] alone, so the number of characters never changes.
func UpperEach(dst []byte, s string) (out []byte, changed bool) {
	return recaseEach(dst, s, 'a', upperTable, ToUpper)
}

// LowerEach is [UpperEach] for lower case.
func LowerEach(dst []byte, s string) (out []byte, changed bool) {
	return recaseEach(dst, s, 'A', lowerTable, ToLower)
}

func recaseEach(dst []byte, s string, a byte, table func() *caseTable, recase func(rune) rune) ([]byte, bool) {
	if out, changed, ok := flipASCII(dst, s, a); ok {
		return out, changed
	}
	if out, ok := table().append(dst, s, a); ok {
		return out, true
	}
	for _, r := range CodePoints(s) {
		dst = AppendCodePoint(dst, recase(r))
	}
	return dst, true
}

// AppendUpperTurkish appends s in upper case by the Turkish and Azeri rule, where i becomes İ.
func AppendUpperTurkish(dst []byte, s string) []byte { return appendUpper(dst, s, true) }

// AppendLowerTurkish appends s in lower case by the Turkish and Azeri rule, where I becomes ı.
func AppendLowerTurkish(dst []byte, s string) []byte { return appendLower(dst, s, true) }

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

func appendUpper(dst []byte, s string, turkish bool) []byte {
	for i := 0; i < len(s); {
		if b := s[i]; b < utf8.RuneSelf && !turkish {
			if b-'a' < 26 {
				b -= 0x20
			}
			dst = append(dst, b)
			i++
			continue
		}
		r, size := Decode(s[i:])
		switch {
		case r == 'ß':
			dst = append(dst, "SS"...)
		case r == 'i':
			dst = append(dst, "İ"...)
		case mayExpand(r):
			dst = append(dst, cases.Upper(language.Und).String(s[i:i+size])...)
		default:
			dst = AppendCodePoint(dst, ToUpper(r))
		}
		i += size
	}
	return dst
}

// mayExpand covers the letters, other than ß, whose upper case is more than one letter.
func mayExpand(r rune) bool {
	return r >= 'ŉ' && (r == 'ŉ' || r == 'ǰ' || r == 'ΐ' || r == 'ΰ' || r == 'և' ||
		r >= 0x1E96 && r <= 0x1E9A || r >= 0x1F50 && r <= 0x1FFC || r >= 0xFB00 && r <= 0xFB17)
}

func appendLower(dst []byte, s string, turkish bool) []byte {
	const dotAbove = "\u0307"
	for i := 0; i < len(s); {
		if b := s[i]; b < utf8.RuneSelf && !turkish {
			if b-'A' < 26 {
				b += 0x20
			}
			dst = append(dst, b)
			i++
			continue
		}
		r, size := Decode(s[i:])
		switch {
		case r == 'I' && HasPrefix(s[i+1:], dotAbove):
			dst = append(dst, 'i')
			size += len(dotAbove)
		case r == 'I':
			dst = append(dst, "ı"...)
		case r == 'İ' && !turkish:
			dst = append(dst, "i"+dotAbove...)
		case r == 'Σ' && wordHasCasedLetter(s[:i], true) && !wordHasCasedLetter(s[i+size:], false):
			dst = append(dst, "ς"...)
		default:
			dst = AppendCodePoint(dst, ToLower(r))
		}
		i += size
	}
	return dst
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
