package pattern

import (
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// standIn takes the place of each half of a four-byte character, since JavaScript matches the halves one by one.
// It is unassigned and two bytes long, so offsets are kept, and no pattern is let in that could tell it from a half.
const standIn = '\u07fb'

// Search finds matches in a text. Positions are byte offsets, as in package regex. The zero Search is ready for Reset.
type Search struct {
	Pattern *Pattern
	Text    string

	matcher regex.Matcher
	// seen is the text that the matcher sees.
	seen string

	native nativeSearch
	// translated says that the matcher finds the matches. If it doesn't, from is where the next may start.
	translated bool
	from       int
	// hasBounds says that native has those of the last match.
	hasBounds bool
}

// Reset starts over with a pattern and a text.
func (s *Search) Reset(p *Pattern, in string) {
	s.Pattern, s.Text, s.seen, s.from, s.native.offsets = p, in, in, 0, s.native.offsets[:0]
	if s.translated = p.general != nil; s.translated && text.IsASCII(in) {
		s.matcher.Reset(p.ascii, in)
		return
	}
	var halved []byte
	for i := range len(in) {
		if in[i] >= 0xF0 {
			if halved == nil {
				halved = []byte(in)
			}
			copy(halved[i:], string(standIn)+string(standIn))
		}
	}
	if halved != nil {
		s.seen = string(halved)
	}
	// To a back reference, the stand-ins of any two characters would be equal, and only ASCII has two cases.
	if s.translated = s.translated && (!p.refers || halved == nil && p.Flags&IgnoreCase == 0); s.translated {
		s.matcher.Reset(p.general, s.seen)
	}
}

// Seek makes the next search start at an offset.
func (s *Search) Seek(offset int) {
	s.from = offset
	s.matcher.Seek(offset)
}

// Find finds the next match. After an empty one it starts a unit further on.
func (s *Search) Find() bool {
	if s.hasBounds = false; s.translated {
		return s.matcher.Find()
	}
	if s.hasBounds = s.native.find(s.Pattern, s.Text, s.from); s.hasBounds {
		if s.from = s.native.bounds[1]; s.from == s.native.bounds[0] {
			s.from++
		}
	}
	return s.hasBounds
}

// Bounds returns the offsets of a group in the last match, or -1 twice if it took no part.
func (s *Search) Bounds(group int) (start, end int) {
	if s.translated && (group == 0 || !s.Pattern.onlyWhole) {
		return s.matcher.Bounds(group)
	}
	if !s.hasBounds {
		start, _ = s.matcher.Bounds(0)
		if s.hasBounds = s.native.find(s.Pattern, s.Text, start); !s.hasBounds {
			return -1, -1
		}
	}
	return s.native.bounds[2*group], s.native.bounds[2*group+1]
}

// Group returns the text of a group in the last match, and false if it took no part.
func (s *Search) Group(group int) (string, bool) {
	start, end := s.Bounds(group)
	if start < 0 {
		return "", false
	}
	return regex.Slice(s.Text, start, end), true
}

// Units returns how many UTF-16 units come before an offset.
func (s *Search) Units(c *text.Cursor, offset int) int { return c.Units(s.seen, offset) }

// Offset returns the offset of a unit.
func (s *Search) Offset(c *text.Cursor, unit int) int { return c.Offset(s.seen, unit) }
