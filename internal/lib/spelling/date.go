package spelling

import (
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// Order is the order of a date's three numbers.
type Order uint8

// The orders.
const (
	UnknownOrder Order = iota
	DayFirst
	MonthFirst
	YearFirst
)

// Date is the parts of a text such as 31/12/2024, 5-Mar-24 or March 5, 2024 4:15 PM.
type Date struct {
	// Order is known if the text itself shows it, by a month's name or by a year in front.
	Order Order
	// ShortYear says that the year has two digits.
	ShortYear bool
	// Time counts only if HasTime.
	Time    date.Time
	HasTime bool

	numbers [3]int
}

// ParseDate takes a date apart. The parts need not make a day that exists.
func ParseDate(s string) (d Date, ok bool) {
	var (
		sizes [3]int // the digits of each part: none for a month's name
		gaps  [2]string
	)
	for i := range d.numbers {
		if i > 0 {
			rest := skip(s, '/', '-', '.', ',', ' ')
			if gaps[i-1], s = s[:len(s)-len(rest)], rest; gaps[i-1] == "" || len(gaps[i-1]) > 2 {
				return d, false
			}
		}
		if d.numbers[i], sizes[i], s, ok = datePart(s); !ok {
			return d, false
		}
	}
	year, day := sizes[2], max(sizes[0], sizes[1])
	switch named := sizes[0] == 0 || sizes[1] == 0; {
	case !named && (gaps[0] != gaps[1] || strings.IndexByte("/-.", gaps[0][0]) < 0), day == 0, year == 0:
		return d, false
	case sizes[0] == 4:
		d.Order, year, day = YearFirst, 4, max(sizes[1], sizes[2])
	case sizes[0] == 0:
		d.Order = MonthFirst
	case named:
		d.Order = DayFirst
	case year == 2 && gaps[0] == "." && sizes[0]+sizes[1] < 4: // a version, such as 1.2.10
		return d, false
	}
	if d.ShortYear, d.HasTime = year == 2, s != ""; d.HasTime {
		rest := skip(s, ' ', ',', 'T')
		d.Time, ok = ParseTime(rest)
		ok = ok && len(rest) < len(s)
	}
	return d, ok && day <= 2 && (year == 2 || year == 4)
}

// datePart reads a number, which may be an ordinal such as 1st, or the English name of a month.
func datePart(s string) (n, size int, rest string, ok bool) {
	if size = digits(s); size > 0 {
		n, _ = date.Digits(s[:min(size, 4)])
		if rest = s[size:]; size <= 2 && len(rest) >= 2 {
			switch rest[:2] {
			case "st", "nd", "rd", "th":
				rest = rest[2:]
			}
		}
		return n, size, rest, true
	}
	end := 0
	for end < len(s) && (s[end]|0x20)-'a' < 26 {
		end++
	}
	if month := date.NumberOf(date.MonthNames[:], s[:end]); month > 0 {
		return month, 0, s[end:], true
	}
	return 0, 0, s, false
}

// skip returns s without the bytes at its start that are among marks.
func skip(s string, marks ...byte) string {
	for s != "" && slices.Contains(marks, s[0]) {
		s = s[1:]
	}
	return s
}

// In returns the day that the parts make in an order, if there is one. A short year falls in the hundred
// years from firstYear.
func (d Date) In(order Order, firstYear int) (date.Date, bool) {
	day, month, year := d.numbers[0], d.numbers[1], d.numbers[2]
	switch order {
	case MonthFirst:
		day, month = month, day
	case YearFirst:
		day, year = year, day
	}
	if d.ShortYear {
		year = date.FullYear(year, firstYear)
	}
	if !date.Valid(year, month, day) {
		return 0, false
	}
	return date.Of(year, month, day), true
}

// ParseTime reads a time of day whose hour may have one digit, and which may end with AM or PM.
func ParseTime(s string) (date.Time, bool) {
	const halfDay = date.Time(12 * time.Hour)
	var half byte
	if end := len(s) - 2; end > 0 && s[end+1]|0x20 == 'm' {
		half, s = s[end]|0x20, strings.TrimRight(s[:end], " \u00A0\u202F")
	}
	if digits(s) == 1 {
		s = "0" + s
	}
	t, ok := date.ParseTime(s)
	if half == 0 {
		return t, ok
	}
	ok = ok && t >= halfDay/12 && t < halfDay+halfDay/12
	if t %= halfDay; half == 'p' {
		t += halfDay
	}
	return t, ok && (half == 'a' || half == 'p')
}
