package builtin

import (
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// lastMatch is what RegExp.$1 and its kin show. It lasts from row to row, so it has a copy of the text.
type lastMatch struct {
	text   []byte
	bounds []int

	// copied is the text itself, during a row.
	copied string
	row    uint64
	e      *rt.Env
}

var lastMatches = rt.NewMemo(func(e *rt.Env, _ string, _ int) *lastMatch { return &lastMatch{e: e} })

// Find is that of pattern.Search, and remembers the match if the script may ask for it.
func (s *search) Find() bool {
	found := s.Search.Find()
	if found && s.last != nil {
		s.last.remember(s)
	}
	return found
}

func (m *lastMatch) remember(s *search) {
	if m.row != m.e.Row() || m.copied != s.Text {
		m.text, m.copied, m.row = append(m.text[:0], s.Text...), s.Text, m.e.Row()
	}
	m.bounds = m.bounds[:0]
	for group := range 1 + s.Pattern.Groups() {
		start, end := s.Bounds(group)
		m.bounds = append(m.bounds, start, end)
	}
}

// LastGroup returns a group of the last match, or "".
func LastGroup(e *rt.Env, group int) string {
	m := lastMatches.Get(e, "", 0)
	if 2*group >= len(m.bounds) || m.bounds[2*group] < 0 {
		return ""
	}
	return e.String(regex.AppendSlice(e.Buffer(), value.Borrow(m.text), m.bounds[2*group], m.bounds[2*group+1]))
}
