package datefmt

import "github.com/rowsmith/rowsmith/internal/lib/date"

// The parts that a quick parse can read.
const (
	partYear = iota
	partMonth
	partDay
	partHour
	partMinute
	partSecond
	partFraction
	partMonthName
	partNone // a step that is only its literal
)

// quick parses the everyday patterns in one pass. It takes only text that spells a valid Gregorian date
// in the plainest way, for which both pattern languages and all their modes agree; anything else is left
// to the full parser.
type quick struct {
	steps []quickStep
	// parts has a bit for each part that is read.
	parts  uint16
	broken bool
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
	if part == partMonthName {
		bit |= 1 << partMonth
	}
	if n := len(q.steps); n > 0 && q.steps[n-1].then == 0 && q.steps[n-1].least != q.steps[n-1].most {
		q.broken = true
	}
	q.broken = q.broken || q.parts&bit != 0 || least > most || most > 9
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
		q.broken = q.broken || c == 0 || isDigit(c)
		q.steps[len(q.steps)-1].then = c
	}
}

// finish returns q, or nil unless it reads a whole date and, of the time, the leading parts.
func (q *quick) finish() *quick {
	parts := q.parts &^ (1 << partMonthName)
	if q.broken || parts < 1<<partHour-1 || parts&(parts+1) != 0 {
		return nil
	}
	q.stencil = stencilOf(q.steps)
	return q
}

func (q *quick) hasTime() bool { return q.parts&(1<<partHour) != 0 }

var nanosPerDigit = [...]int{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// parse reads the whole text. months holds the short names.
func (q *quick) parse(text string, months []string) (date.Date, date.Time, bool) {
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
			if v[partMonth] = threeLetterMonth(text[at:], months); v[partMonth] == 0 {
				return 0, 0, false
			}
			at += 3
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
func threeLetterMonth(text string, months []string) int {
	if len(text) < 3 || text[2] < 'A' || text[2] > 'z' {
		return 0
	}
	for i, name := range months {
		if len(name) == 3 && name[2] == text[2] && name[1] == text[1] && name[0] == text[0] {
			return i + 1
		}
	}
	return 0
}
