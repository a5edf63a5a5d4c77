package regex

import (
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// holds reports whether an anchor matches at a position.
func (m *Matcher) holds(n *node, at int) bool {
	s := m.input
	switch n.anchor {
	case textStart:
		return at == 0
	case textEnd:
		return at == len(s)
	case lastLineEnd:
		return at == len(s) || at+terminatorAt(s, at, n.flags) == len(s)
	case lineEnd:
		return at == len(s) || terminatorAt(s, at, n.flags) > 0
	case lineStart:
		// No line starts at the end of the text, even if the text is empty.
		r, _ := text.DecodeLast(s[:at])
		return at < len(s) && (at == 0 || terminators(n.flags).has(r) && !insideCRLF(s, at, n.flags))
	case previousEnd:
		return at == m.origin
	}
	if at > 0 && at < len(s) && s[at-1]|s[at] < utf8.RuneSelf {
		return isASCIIWord(s[at-1]) != isASCIIWord(s[at]) != n.negated
	}
	_, size := text.DecodeLast(s[:at])
	return (at > 0 && m.isWord(at-size, n.flags)) != (at < len(s) && m.isWord(at, n.flags)) != n.negated
}

func isASCIIWord(c byte) bool { return c|0x20-'a' < 26 || c-'0' < 10 || c == '_' }

func insideCRLF(s string, at int, flags Flags) bool {
	return flags&UnixLines == 0 && at > 0 && s[at-1] == '\r' && s[at] == '\n'
}

// terminatorAt returns the size of the line terminator that starts at a position inside s, or 0.
func terminatorAt(s string, at int, flags Flags) int {
	r, size := text.Decode(s[at:])
	switch {
	case !terminators(flags).has(r) || insideCRLF(s, at, flags):
		return 0
	case at+1 < len(s) && insideCRLF(s, at+1, flags):
		return 2
	}
	return size
}

// isWord reports whether \b counts the character at a position as part of a word. Besides the members of \w,
// that is an accent on any letter or digit.
func (m *Matcher) isWord(at int, flags Flags) bool {
	s := m.input
	if s[at] < utf8.RuneSelf {
		return isASCIIWord(s[at])
	}
	r, _ := text.Decode(s[at:])
	if flags&UnicodeCharacterClass != 0 {
		return unicodeWord().has(r)
	}
	end := at
	for r <= maxBMP && nonSpacingMarks().has(r) {
		var size int
		r, size = text.DecodeLast(s[:at])
		at -= size
	}
	m.read += end - at
	return at < end && r <= maxBMP && lettersAndDigits().has(r)
}
