// Package spelling takes apart numbers and dates as people write them. It says which readings a text allows,
// and leaves the choice between them to its caller.
package spelling

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Marks is a set of decimal marks.
type Marks uint8

// The sets of decimal marks.
const (
	Point Marks = 1 << iota
	Comma
	Either = Point | Comma
)

func (m Marks) char() byte {
	if m == Comma {
		return ','
	}
	return '.'
}

// separators may stand between groups of digits: among them the no-break spaces, and Swiss apostrophes.
var separators = [...]string{",", ".", " ", "\u00A0", "\u202F", "'", "’"}

// MarksOf returns the decimal marks under which s is a number: Either for 12 and for 1,234, Comma for 1,5 and
// for 1.234.567, and none for text.
func MarksOf(s string) (marks Marks) {
	if s == "" || s[0] > '9' {
		return 0
	}
	for _, mark := range [...]Marks{Point, Comma} {
		if isNumber(s, mark.char()) {
			marks |= mark
		}
	}
	return marks
}

func isNumber(s string, mark byte) bool {
	s = unsigned(s)
	whole := digits(s)
	rest := s[whole:]
	if whole > 0 && whole <= 3 && s[0] != '0' && rest != "" && rest[0] != mark {
		rest = pastGroups(rest, whole)
	}
	grouped := len(rest) < len(s)-whole
	if rest != "" && rest[0] == mark {
		fraction := digits(rest[1:])
		if rest = rest[1+fraction:]; fraction == 0 {
			return false
		}
	} else if whole == 0 {
		return false
	}
	if rest == "" || grouped || rest[0]|0x20 != 'e' {
		return rest == ""
	}
	exponent := unsigned(rest[1:])
	return exponent != "" && digits(exponent) == len(exponent)
}

// pastGroups returns s less the groups of digits that start it, or all of it if they aren't in threes. In
// India, all groups but the last are in twos. first is the size of the group before s.
func pastGroups(s string, first int) string {
	for _, separator := range separators {
		rest, size := s, 0
		for strings.HasPrefix(rest, separator) {
			next := digits(rest[len(separator):])
			if next != 3 && (next != 2 || separator != "," || first == 3 || size == 3) {
				return s
			}
			rest, size = rest[len(separator)+next:], next
		}
		if size == 3 {
			return rest
		}
	}
	return s
}

// AppendNumber appends s, a number under that one mark, with a decimal point and no groups.
func AppendNumber(dst []byte, s string, mark Marks) []byte {
	for i := range len(s) {
		switch c := s[i]; {
		case c == mark.char():
			dst = append(dst, '.')
		case c-'0' <= 9 || c == '-' || c == '+' || c|0x20 == 'e':
			dst = append(dst, c)
		}
	}
	return dst
}

func unsigned(s string) string {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:]
	}
	return s
}

// digits returns how many digits start s.
func digits(s string) int { return text.SkipDigits(s, 0) }
