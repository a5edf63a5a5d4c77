package datefmt

import "github.com/rowsmith/rowsmith/internal/lib/date"

// ReadWall is a shortcut for Parse, for a pattern of digits at their full width and a text that AppendWall would give.
// It knows no zone.
func (s *Simple) ReadWall(text string) (_ date.DateTime, ok bool) {
	if s.stencil == nil || !s.stencil.pads || !s.stencil.fits(text) {
		return date.DateTime{}, false
	}
	day, clock, ok := s.stencil.read(text)
	return day.At(clock), ok
}

// AppendWall is a shortcut for Append, for such a pattern and an everyday year.
func (s *Simple) AppendWall(dst []byte, t date.DateTime) (_ []byte, ok bool) {
	return s.stencil.append(dst, t.Date(), t.Time())
}
