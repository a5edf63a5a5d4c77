package datefmt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
)

// The parts that a quick parse can read.
const (
	partYear = iota
	partMonth
	partDay
	partHour
	partMinute
	partSecond
	partFraction
	partNone // a step that is only its literal
	partMonthName
	partShortYear
	partHourOfHalf // from 1 to 12
	partHalfDay
)

// spells gives the part that another one is a form of.
var spells = map[int]int{partMonthName: partMonth, partShortYear: partYear, partHourOfHalf: partHour}

// quick parses the everyday patterns in one pass. It takes only text that spells a valid Gregorian date
// in the plainest way, for which both pattern languages and all their modes agree; anything else is left
// to the full parser.
type quick struct {
	steps []quickStep
	// parts has a bit for each part that is read.
	parts  uint16
	broken bool
	// exactCase says that a name must be in its own case.
	exactCase bool
	// offset is the layout of the offset that ends the text, or nil.
	offset *offsetLayout
	// stencil may be nil.
	stencil *stencil
}

type quickStep struct {
	part, least, most uint8
	then              byte // the literal that follows, or 0
}

// number adds a part of least to most digits.
func (q *quick) number(part, least, most int) {
	bit := uint16(1) << part
	if plain, ok := spells[part]; ok {
		bit |= 1 << plain
	}
	if n := len(q.steps); n > 0 && q.steps[n-1].then == 0 && q.steps[n-1].least != q.steps[n-1].most {
		q.broken = true
	}
	q.broken = q.broken || q.parts&bit != 0 || least > most || most > 9 || q.offset != nil
	q.parts |= bit
	q.steps = append(q.steps, quickStep{part: uint8(part), least: uint8(least), most: uint8(most)})
}

func (q *quick) literal(text string) {
	for _, c := range []byte(text) {
		n := len(q.steps)
		if n == 0 || q.steps[n-1].then != 0 {
			q.steps = append(q.steps, quickStep{part: partNone})
		} else if last := q.steps[n-1].part; c == 'E' || last == partMonthName && c >= 'A' {
			q.broken = true // an exponent to SimpleDateFormat, or more of the name
		}
		q.broken = q.broken || c == 0 || isDigit(c) || q.offset != nil
		q.steps[len(q.steps)-1].then = c
	}
}

// endWith adds an offset in hours and minutes, which nothing may follow.
func (q *quick) endWith(l offsetLayout) {
	n := len(q.steps)
	q.broken = q.broken || q.offset != nil || l.least != 2 || l.shortHour || l.zero != "Z" && !strings.HasPrefix(l.zero, "+00") ||
		!q.hasTime() || q.steps[n-1].then == 0 && q.steps[n-1].most == 0
	q.offset = &l
}

// finish returns q, or nil unless it reads a whole date and, of the time, the leading parts.
func (q *quick) finish() *quick {
	parts := q.parts & (1<<partNone - 1)
	if q.broken || parts < 1<<partHour-1 || parts&(parts+1) != 0 || q.has(partHourOfHalf) != q.has(partHalfDay) {
		return nil
	}
	if q.stencil = stencilOf(q.steps); q.stencil != nil && q.offset != nil {
		q.stencil.pads = false
	}
	return q
}

func (q *quick) has(part int) bool { return q.parts&(1<<part) != 0 }
func (q *quick) hasTime() bool     { return q.has(partHour) }

// cutOffset takes the offset, in seconds, off the end of text. It leaves nothing if there is none.
func (q *quick) cutOffset(text string) (rest string, offset int32) {
	if rest, ok := strings.CutSuffix(text, "Z"); ok && q.offset.zero == "Z" {
		return rest, 0
	}
	at := len(text) - len("+0100")
	if q.offset.colon {
		at--
	}
	offset, size := q.offset.parse(text[max(at, 0):])
	if at+size != len(text) || max(offset, -offset) > date.MaxOffset {
		return "", 0
	}
	return text[:max(at, 0)], offset
}

var nanosPerDigit = [...]int{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// parse reads the whole of a text that has had its offset cut. A short year is one of the hundred from firstYear.
func (q *quick) parse(text string, names *datenames.Names, halfDays []string, firstYear int) (date.Date, date.Time, bool) {
	if q.stencil != nil && q.stencil.fits(text) {
		return q.stencil.read(text)
	}
	var v [16]int
	at := 0
	for _, step := range q.steps {
		n, start := 0, at
		for end := min(at+int(step.most), len(text)); at < end && isDigit(text[at]); at++ {
			n = n*10 + int(text[at]-'0')
		}
		switch {
		case at-start < int(step.least):
			return 0, 0, false
		case step.part == partFraction:
			n *= nanosPerDigit[at-start]
		case step.part == partMonthName:
			if v[partMonth] = q.threeLetterMonth(text[at:], names.List(datenames.Months, datenames.Short)); v[partMonth] == 0 {
				return 0, 0, false
			}
			at += 3
		case step.part == partShortYear:
			v[partYear] = date.FullYear(n, firstYear)
		case step.part == partHourOfHalf:
			if n < 1 || n > 12 {
				return 0, 0, false
			}
			v[partHour] += n % 12
		case step.part == partHalfDay:
			half, size := matchName(text[at:], halfDays, !q.exactCase)
			if size == 0 {
				return 0, 0, false
			}
			v[partHour], at = v[partHour]+12*half, at+size
		}
		v[step.part&15] = n
		if step.then != 0 {
			if at == len(text) || text[at] != step.then {
				return 0, 0, false
			}
			at++
		}
	}
	day, clock, ok := plainDate(v[partYear], v[partMonth], v[partDay], v[partHour], v[partMinute], v[partSecond], v[partFraction])
	return day, clock, ok && at == len(text)
}

// firstPlainYear is the first that every calendar here agrees on.
const firstPlainYear = 1583

func plainDate(year, month, day, hour, minute, second, nanos int) (date.Date, date.Time, bool) {
	ok := year >= firstPlainYear && date.Valid(year, month, day) && hour < 24 && minute < 60 && second < 60
	return date.Of(year, month, day), date.TimeOf(hour, minute, second, nanos), ok
}

// threeLetterMonth returns the month, from 1, whose name is the first three bytes of text, or 0.
func (q *quick) threeLetterMonth(text string, months []string) int {
	if len(text) < 3 || text[2] < 'A' || text[2] > 'z' {
		return 0
	}
	for i, name := range months {
		if len(name) == 3 && (name[2]^text[2]|name[1]^text[1])&^0x20 == 0 && (name == text[:3] || !q.exactCase && strings.EqualFold(name, text[:3])) {
			return i + 1
		}
	}
	return 0
}
