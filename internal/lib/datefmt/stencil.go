package datefmt

import (
	"encoding/binary"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// stencil is a quick pattern whose every part is digits at their full width, and so has a fixed place in the text.
type stencil struct {
	// text is the pattern with a 0 for each digit.
	text []byte
	// limits has, for each byte, what carries into its high bit if it is further from text's than it may be.
	limits []byte
	places [partFraction + 1]int
	// last is the smallest part, and pads says that every part is also written at its full width.
	last uint8
	pads bool
}

// stencilOf returns the stencil of a pattern that has a whole date, or nil.
func stencilOf(steps []quickStep) *stencil {
	s := &stencil{pads: true}
	for _, step := range steps {
		if step.part > partNone || step.part == partFraction && step.most != 3 ||
			step.part > partYear && step.part < partFraction && step.most != 2 || step.then >= 0x80 {
			return nil
		}
		if step.part != partNone {
			s.places[step.part], s.last, s.pads = len(s.text), max(s.last, step.part), s.pads && step.least == step.most
		}
		for range step.most {
			s.text, s.limits = append(s.text, '0'), append(s.limits, 0x7F-9)
		}
		if step.then != 0 {
			s.text, s.limits = append(s.text, step.then), append(s.limits, 0x7F)
		}
	}
	return s
}

// fits reports whether text has digits where the stencil does, and is otherwise the same. It tests eight bytes at a time.
func (s *stencil) fits(text string) bool {
	if len(text) != len(s.text) {
		return false
	}
	var wrong uint64
	for i := 0; i < len(text); i += 8 {
		i = min(i, len(text)-8)
		gaps := binary.LittleEndian.Uint64([]byte(text[i:i+8])) ^ binary.LittleEndian.Uint64(s.text[i:])
		wrong |= gaps | (gaps + binary.LittleEndian.Uint64(s.limits[i:]))
	}
	return wrong&0x8080_8080_8080_8080 == 0
}

// read takes apart a text that fits.
func (s *stencil) read(text string) (date.Date, date.Time, bool) {
	pair := func(at int) int { return int(text[at]&15*10 + text[at+1]&15) }
	var hour, minute, second, millis int
	switch s.last {
	case partFraction:
		millis = pair(s.places[partFraction])*10 + int(text[s.places[partFraction]+2]&15)
		fallthrough
	case partSecond:
		second = pair(s.places[partSecond])
		fallthrough
	case partMinute:
		minute = pair(s.places[partMinute])
		fallthrough
	case partHour:
		hour = pair(s.places[partHour])
	}
	year := pair(s.places[partYear])*100 + pair(s.places[partYear]+2)
	return plainDate(year, pair(s.places[partMonth]), pair(s.places[partDay]), hour, minute, second, millis*1e6)
}

// append formats a time, unless the stencil doesn't pad or the year is not a plain one. s may be nil.
func (s *stencil) append(dst []byte, d date.Date, t date.Time) (_ []byte, ok bool) {
	if s == nil || !s.pads {
		return dst, false
	}
	year, month, day := d.Civil()
	if year < firstPlainYear || year > 9999 {
		return dst, false
	}
	start := len(dst)
	dst = append(dst, s.text...)
	put := func(at, n int) { date.AppendPair(dst[:start+at], n) }
	put(s.places[partYear], year/100)
	put(s.places[partYear]+2, year%100)
	put(s.places[partMonth], month)
	put(s.places[partDay], day)
	if s.last < partHour {
		return dst, true
	}
	hour, minute, second := t.Clock()
	switch s.last {
	case partFraction:
		put(s.places[partFraction], t.Nanos()/1e7)
		put(s.places[partFraction]+1, t.Nanos()/1e6%100)
		fallthrough
	case partSecond:
		put(s.places[partSecond], second)
		fallthrough
	case partMinute:
		put(s.places[partMinute], minute)
	}
	put(s.places[partHour], hour)
	return dst, true
}
