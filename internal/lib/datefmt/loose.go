package datefmt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// loose holds the parts that ParseLoose has read; each is -1 until then.
type loose struct {
	year, month, day, hour, minute, second int
	hasOffset                              bool
	offset                                 int // minutes
}

// ParseLoose reads a date with no pattern, as java.util.Date's constructor does: 12/23/2013 4:15 PM, or
// Mon, 23 Dec 2013 16:15:00 GMT+0100. Years under 100 count from firstYear. It returns milliseconds from 1970.
func ParseLoose(text string, zone *calendar.Zone, firstYear int) (int64, bool) {
	p := loose{year: -1, month: -1, day: -1, hour: -1, minute: -1, second: -1}
	var sign byte
	for at, depth := 0, 0; at < len(text); {
		c, start := text[at], at
		at++
		switch {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case depth > 0 || c <= ' ' || c == ',':
		case c == '/' || c == ':' || c == '+' || c == '-':
			sign = c
		case isDigit(c):
			n, end := readSigned(text, start)
			next := byte(' ')
			if at = end; at < len(text) {
				next = text[at]
			}
			if n > date.MaxYear || !p.number(int(n), sign, next) {
				return 0, false
			}
			sign = 0
		default:
			for at < len(text) && text[at]|0x20 >= 'a' && text[at]|0x20 <= 'z' {
				at++
			}
			if sign = 0; at-start < 2 || !p.word(text[start:at]) {
				return 0, false
			}
		}
	}
	if min(p.year, p.month, p.day) < 0 {
		return 0, false
	}
	if p.year < 100 {
		p.year = date.FullYear(p.year, firstYear)
	}
	local := date.HybridOf(p.year, p.month+1, p.day).At(0).Add(int64(max(p.hour, 0)*3600+max(p.minute, 0)*60+max(p.second, 0)), 0)
	if p.hasOffset {
		return (local.Seconds - int64(p.offset)*60) * 1000, true
	}
	return zone.Resolve(local), true
}

// fill gives n to the first of the parts that has no value yet.
func fill(n int, parts ...*int) bool {
	for _, part := range parts {
		if *part < 0 {
			*part = n
			return true
		}
	}
	return false
}

// number decides what a number is from the last punctuation before it and the byte after it.
func (p *loose) number(n int, sign, next byte) bool {
	ended := next <= ' ' || next == ','
	switch {
	case sign == '+' || sign == '-' && p.year >= 0:
		if p.offset != 0 {
			return false
		}
		if p.hasOffset, p.offset = true, n/100*60+n%100; n < 24 {
			p.offset = n * 60
		}
		if sign == '-' {
			p.offset = -p.offset
		}
		return true
	case n >= 70:
		return (ended || next == '/') && fill(n, &p.year)
	case next == ':':
		return fill(n, &p.hour, &p.minute)
	case next == '/':
		return fill(n-1, &p.month) || fill(n, &p.day)
	case !ended && next != '-':
		return false
	case p.hour >= 0 && fill(n, &p.minute, &p.second):
		return true
	}
	return fill(n, &p.day) || p.month >= 0 && fill(n, &p.year)
}

// word reads the start of a name. Of several that start so, the last in each list wins.
func (p *loose) word(word string) bool {
	find := func(names []string) int {
		for i := len(names) - 1; i >= 0; i-- {
			if hasPrefixFold(names[i], word) {
				return i
			}
		}
		return -1
	}
	if i := find([]string{"GMT", "UTC", "EST", "EDT", "CST", "CDT", "MST", "MDT", "PST", "PDT"}); i >= 0 {
		p.hasOffset, p.offset = true, -60*[...]int{0, 0, 5, 4, 6, 5, 7, 6, 8, 7}[i]
		return true
	}
	if month := find(temporal.MonthNames[:]); month >= 0 {
		return fill(month, &p.month)
	}
	if afternoon := strings.EqualFold(word, "PM"); afternoon || strings.EqualFold(word, "AM") {
		valid := p.hour >= 1 && p.hour <= 12
		if p.hour %= 12; afternoon {
			p.hour += 12
		}
		return valid
	}
	return find(temporal.WeekdayNames[:]) >= 0
}
