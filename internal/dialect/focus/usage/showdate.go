package usage

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// AppendDate appends d as a report shows it. Base shows as nothing.
func (l *Layout) AppendDate(dst []byte, d date.Date) []byte {
	switch {
	case d == Base:
		return dst
	case l.weekday.On && l.Parts == "W":
		return l.weekday.Append(dst, date.WeekdayNames[d.Weekday()-1])
	case l.weekday.On && l.weekdayFirst:
		dst = append(l.weekday.Append(dst, date.WeekdayNames[d.Weekday()-1]), ", "...)
	}
	year, month, day := d.Civil()
	parts := cmp.Or(l.shown, l.Parts)
	for i := range len(parts) {
		if i > 0 {
			dst = append(dst, l.between(parts, i)...)
		}
		switch n := int64(component(parts[i], d, year, month, day)); {
		case parts[i] == 'M' && l.month.On:
			dst = l.month.Append(dst, date.MonthNames[month-1])
		case parts[i] == 'D' && l.month.On && day < 10:
			dst = append(dst, ' ', byte('0'+day))
		case parts[i] == 'Q':
			dst = append(dst, 'Q', byte('0'+n))
		default:
			dst = date.AppendPadded(dst, n, partDigits(parts[i]))
		}
	}
	if l.weekday.On && !l.weekdayFirst {
		dst = l.weekday.Append(append(dst, ", "...), date.WeekdayNames[d.Weekday()-1])
	}
	return dst
}

// between returns what stands before component i.
func (l *Layout) between(parts string, i int) string {
	switch {
	case l.month.On && !l.weekday.On && strings.ContainsAny(parts[i-1:i+1], "CY"):
		return ", "
	case l.month.On || l.separator == "/" && strings.Contains(parts, "Q"):
		return " "
	}
	return l.separator
}

// Clock is how a date-time is shown.
type Clock struct {
	// digits is the n of Hn.
	digits int
	// day has a letter for each part of the date: C and Y, M, T and t for a month's names, o, D, d, e, and k for a comma.
	day       string
	separator string
	joiner    byte
	// time has the letters H h I i S, and half is A a B b Z or 0.
	time     string
	fraction int
	half     byte
}

func parseClock(s string) *Clock {
	c := &Clock{separator: "/", joiner: ' '}
	if n, err := strconv.Atoi(s); err == nil {
		if c.digits, c.fraction = n, max(n-14, 0); n < 1 || n > 23 {
			return nil
		}
		return c
	}
	s = strings.NewReplacer("YY", "C", "MT", "T", "Mt", "t").Replace(s)
	take := func(letters string, most int) string {
		n := min(len(s)-len(strings.TrimLeft(s, letters)), most)
		taken := s[:n]
		s = s[n:]
		return taken
	}
	if c.day = take("CYMTtoDdek", 4); c.day == "" {
		c.time = take("Hh", 1) + take("Ii", 1) + take("S", 1)
	} else {
		if strings.ContainsAny(c.day, "Tt") {
			c.separator = " "
		}
		if mark := take("/.-BNU", 1); mark == "U" {
			c.joiner = 'T'
		} else if mark != "" {
			c.separator = strings.NewReplacer("B", " ", "N", "").Replace(mark)
		}
		c.time = map[string]string{"H": "H", "I": "HI", "S": "HIS"}[take("HIS", 1)]
	}
	for _, unit := range take("smn123456789", 3) {
		c.fraction = cmp.Or(map[rune]int{'s': 3, 'm': 6, 'n': 9}[unit], int(unit-'0'))
		if !strings.HasSuffix(c.time, "S") {
			c.time = "HIS"
		}
	}
	if half := take("AaBbZ", 1); half != "" {
		c.half = half[0]
	}
	if s != "" || c.day == "" && c.time == "" {
		return nil
	}
	return c
}

// TimeOnly reports whether the format shows no date.
func (c *Clock) TimeOnly() bool { return c.digits == 0 && c.day == "" }

// Tick returns the nanoseconds in the finest unit that the format stores, which is at least as fine as a millisecond.
func (c *Clock) Tick() int32 {
	switch {
	case c.fraction > 6:
		return 1
	case c.fraction > 3:
		return 1e3
	}
	return 1e6
}

// Append appends t as a report shows it.
func (c *Clock) Append(dst []byte, t date.DateTime) []byte {
	if t == NoDateTime && !c.TimeOnly() {
		return dst
	}
	if c.digits > 0 {
		start := len(dst)
		hour, minute, second := t.Time().Clock()
		dst = date.AppendPadded(dst, (&Layout{Parts: "CMD"}).ToDigits(t.Date())*1e6+int64(hour*1e4+minute*100+second), 14)
		return date.AppendPadded(dst, int64(t.Nanos), 9)[:start+c.digits]
	}
	if dst = c.appendDay(dst, t.Date()); c.day != "" && c.time != "" {
		dst = append(dst, c.joiner)
	}
	return c.appendTime(dst, t.Time())
}

func appendTwo(dst []byte, n int, zero string) []byte {
	if zero == "0" || n >= 10 {
		return date.AppendPair(dst, n)
	}
	return append(append(dst, zero...), '0'+byte(n))
}

func (c *Clock) appendDay(dst []byte, d date.Date) []byte {
	year, month, day := d.Civil()
	for i := range len(c.day) {
		part := c.day[i]
		if i > 0 && part != 'k' {
			dst = append(dst, c.separator...)
		}
		switch {
		case part == 'k':
			dst = append(dst, ',')
		case part == 'T' || part == 't':
			dst = Naming{Full: part == 'T'}.Append(dst, date.MonthNames[month-1])
		case part == 'o':
			dst = appendTwo(dst, month, "")
		case part == 'e' || part|0x20 == 'd' && strings.Contains(c.day, "o"):
			dst = appendTwo(dst, day, "")
		case part == 'd':
			dst = appendTwo(dst, day, " ")
		default:
			dst = date.AppendPadded(dst, int64(component(part, d, year, month, day)), partDigits(part))
		}
	}
	return dst
}

func (c *Clock) appendTime(dst []byte, t date.Time) []byte {
	hour, minute, second := t.Clock()
	twelve, half := c.half != 0 && c.half != 'Z', "AM"
	if hour >= 12 {
		half = "PM"
	}
	if twelve {
		hour = (hour+11)%12 + 1
	}
	for i := range len(c.time) {
		if i > 0 {
			dst = append(dst, ':')
		}
		part, zero := c.time[i], "0"
		if part >= 'a' || part == 'H' && twelve && c.day != "" {
			zero = " "
		}
		switch part | 0x20 {
		case 'h':
			dst = appendTwo(dst, hour, zero)
		case 'i':
			dst = appendTwo(dst, minute, zero)
		default:
			dst = appendTwo(dst, second, zero)
		}
	}
	if c.fraction > 0 {
		dst = date.AppendPadded(append(dst, '.'), int64(t.Nanos()), 9)
		dst = dst[:len(dst)-9+c.fraction]
	}
	if c.half|0x20 == 'b' {
		dst = append(dst, ' ')
	}
	switch {
	case twelve:
		return append(dst, half[0]|c.half&0x20, half[1]|c.half&0x20)
	case c.half == 'Z':
		return append(dst, 'Z')
	}
	return dst
}
