package text

import (
	"sort"
	"unicode/utf8"
)

// A position is the start of a character, or the end of the string, counted both ways.
type position struct{ unit, offset int }

// forward moves p to the character that holds the unit, or to the end of s.
func forward[T string | []byte](s T, p position, unit int) position {
	// Eight bytes hold at most nine units, with the first byte of a pair.
	for ; unit-p.unit > 8 && len(s)-p.offset >= 8; p.offset += 8 {
		p.unit += unitsIn(load8(s[p.offset:]))
	}
	for p.offset < len(s) {
		next := p.unit + unitsOf(s[p.offset])
		if next > unit {
			break
		}
		p.unit = next
		p.offset++
	}
	return p
}

func backward[T string | []byte](s T, p position, unit int) position {
	for p.unit > unit {
		p.offset--
		p.unit -= unitsOf(s[p.offset])
	}
	return p
}

// markSpacing is the number of units between the marks of a layout.
const markSpacing = 64

// A layout is what a [Cursor] knows of one string.
type layout struct {
	s     string
	units int
	used  uint64
	last  position
	marks []position // made only as far as a jump has needed them
}

func (l *layout) isASCII() bool { return l.units == len(l.s) }

func (l *layout) seek(unit int) position {
	switch {
	case unit >= l.units:
		return position{l.units, len(l.s)}
	case l.isASCII():
		return position{unit, unit}
	case unit < l.last.unit-markSpacing || unit > l.last.unit+markSpacing:
		for len(l.marks) <= unit/markSpacing {
			l.addMark()
		}
		l.last = l.marks[unit/markSpacing]
	}
	l.last = forward(l.s, backward(l.s, l.last, unit), unit)
	return l.last
}

func (l *layout) addMark() {
	var p position
	if n := len(l.marks); n > 0 {
		p = forward(l.s, l.marks[n-1], n*markSpacing)
	}
	l.marks = append(l.marks, p)
}

func (l *layout) unitsBefore(offset int) int {
	if l.isASCII() {
		return offset
	}
	from := l.last
	if offset < from.offset || offset > from.offset+4*markSpacing {
		for len(l.marks) == 0 || l.marks[len(l.marks)-1].offset < offset {
			l.addMark()
		}
		from = l.marks[sort.Search(len(l.marks), func(i int) bool { return l.marks[i].offset > offset })-1]
	}
	unit := from.unit + Len(l.s[from.offset:offset])
	if offset == len(l.s) || utf8.RuneStart(l.s[offset]) {
		l.last = position{unit, offset}
	}
	return unit
}
