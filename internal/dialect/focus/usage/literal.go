package usage

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

func isDigit(c byte) bool { return c-'0' <= 9 }

// Number reads a text that is from one to eighteen digits.
func Number(s string) (int64, bool) {
	n, ok := date.Digits(s)
	return int64(n), ok
}

// ReadDate reads a date in words, in numbers with separators, or in digits alone. The layout gives the order
// wherever the text doesn't. If strict, a four-digit year must be first or where the layout has it.
// Blanks and zeros give Base.
func (l *Layout) ReadDate(s string, strict bool) (date.Date, bool) {
	if d, ok := date.ParseDate(s); ok {
		return d, InRange(d)
	}
	if s = strings.Trim(s, " "); s == "" {
		return Base, true
	}
	if n, ok := Number(s); ok {
		if n == 0 {
			return Base, true
		}
		p, ok := l.Split(n, len(s) > l.ShortDigits())
		d, valid := p.Date()
		return d, ok && valid && (!strict || len(s) >= l.ShortDigits()-1)
	}
	p, ok := l.readWords(s, strict)
	d, valid := p.Date()
	return d, ok && valid
}

func isSeparator(r rune) bool { return r == ' ' || r == '/' || r == '-' || r == '.' || r == ',' }

func (l *Layout) readWords(s string, strict bool) (Fields, bool) {
	p := Fields{Year: -1}
	var held [3]int
	numbers, yearAt := held[:0], -1
	for word := range strings.FieldsFuncSeq(s, isSeparator) {
		n, isNumber := Number(word)
		switch month := date.NumberOf(date.MonthNames[:], word); {
		case isNumber && len(word) == 4 && yearAt < 0:
			p.Year, yearAt = int(n), len(numbers)
		case isNumber && len(word) <= 3 && len(numbers) < len(held):
			numbers = append(numbers, int(n))
		case month > 0 && p.Month == 0:
			p.Month = month
		case len(word) == 2 && word[0]|0x20 == 'q' && word[1] >= '1' && word[1] <= '4':
			p.Quarter = int(word[1] - '0')
		case date.NumberOf(date.WeekdayNames[:], word) > 0:
			p.Weekday = date.NumberOf(date.WeekdayNames[:], word)
		default:
			return p, false
		}
	}
	named, order := p.Month > 0 || p.Quarter > 0, l.Parts
	switch {
	case yearAt >= 0 && len(numbers) == 2 && yearAt == 0 && !named:
		order = "MD"
	case yearAt >= 0 && len(numbers) == 1 && p.Month > 0:
		order = "D"
	case yearAt >= 0 && len(numbers) == 0 && named:
		order = ""
	case yearAt < 0 && len(numbers) == 1 && p.Month > 0 && len(order) > 1:
		order = "Y"
	case yearAt >= 0 && !named && strict && yearAt != strings.IndexAny(order, "CY"):
		return p, false
	}
	for i := range len(order) {
		part := order[i]
		isYear := part == longYear || part == shortYear
		if isYear && yearAt >= 0 || (part == 'M' || part == 'Q') && named || part == 'W' && p.Weekday > 0 {
			continue
		}
		if len(numbers) == 0 || isYear && numbers[0] > 99 {
			return p, false
		}
		if isYear {
			numbers[0] = l.Year(numbers[0])
		}
		if !p.set(part, numbers[0]) {
			return p, false
		}
		numbers = numbers[1:]
	}
	return p, len(numbers) == 0
}

// NoDateTime is the date-time that stands for none. A time of day alone is on its day.
var NoDateTime = Base.At(0)

// ReadDateTime reads a date, a time or both, in either order. The layout orders a date that has separators.
func (l *Layout) ReadDateTime(s string, strict bool) (date.DateTime, bool) {
	if t, ok := date.ParseDateTime(s); ok {
		return t, InRange(t.Date())
	}
	s = strings.Trim(s, " ")
	var clock date.Time
	if colon := strings.IndexByte(s, ':'); colon >= 0 {
		start := colon
		for start > 0 && isDigit(s[start-1]) {
			start--
		}
		before := strings.TrimRight(s[:start], " ")
		if start > 1 && s[start-1] == 'T' && isDigit(s[start-2]) {
			before = s[:start-1]
		}
		var ok bool
		if clock, s, ok = readTime(s[start:]); !ok || before != "" && s != "" {
			return NoDateTime, false
		}
		s = before + s
	}
	if _, ok := Number(s[:min(len(s), 9)]); ok && len(s) > 8 && clock == 0 {
		return readDigits(s)
	}
	layout := *l
	if n, ok := Number(s); ok && n != 0 {
		layout.Parts = "CMD"
		if len(s) <= 4 {
			layout.Parts = "C"
		}
	}
	d, ok := layout.ReadDate(s, strict)
	return d.At(clock), ok
}

// readDigits reads the form of the Hn formats, from the year down to nanoseconds.
func readDigits(s string) (date.DateTime, bool) {
	var digits [23]byte
	for i := copy(digits[:], s); i < len(digits); i++ {
		digits[i] = '0'
	}
	ok := len(s) <= len(digits)
	at := func(from, to int) int {
		n, isNumber := Number(string(digits[from:to]))
		ok = ok && isNumber
		return int(n)
	}
	year, month, day, hour, minute, second := at(0, 4), at(4, 6), at(6, 8), at(8, 10), at(10, 12), at(12, 14)
	t := date.Of(year, month, day).At(date.TimeOf(hour, minute, second, at(14, 23)))
	return t, ok && year > 0 && date.Valid(year, month, day) && hour < 24 && minute < 60 && second < 60
}

// readTime reads 14:30, 14:30:20.5 or 2:30:20:500 pm from the start of s. After a third colon come milliseconds.
func readTime(s string) (t date.Time, rest string, ok bool) {
	ok = true
	after := func(marks string, most int) (n, size int) {
		if marks != "" {
			if s == "" || strings.IndexByte(marks, s[0]) < 0 {
				return 0, 0
			}
			s = s[1:]
		}
		for ; s != "" && isDigit(s[0]) && size < most; s, size = s[1:], size+1 {
			n = n*10 + int(s[0]-'0')
		}
		ok = ok && size > 0 && (s == "" || !isDigit(s[0]))
		return n, size
	}
	hour, _ := after("", 2)
	minute, _ := after(":", 2)
	second, _ := after(":", 2)
	millis, _ := after(":", 3)
	nanos, size := after(".,", 9)
	for ; size < 9; size++ {
		nanos *= 10
	}
	s = strings.TrimLeft(strings.TrimPrefix(s, "Z"), " ")
	if half := s[:min(len(s), 2)]; strings.EqualFold(half, "AM") || strings.EqualFold(half, "PM") {
		ok, hour = ok && hour <= 12, hour%12
		if half[0]|0x20 == 'p' {
			hour += 12
		}
		s = strings.TrimLeft(s[2:], " ")
	}
	return date.TimeOf(hour, minute, second, millis*1e6+nanos), s, ok && hour < 24 && minute < 60 && second < 60
}
