package datefmt

import (
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/text"
)

// Reading is what Simple.Parse found.
type Reading struct {
	OK     bool
	Millis int64
	// End is the byte after the date or, if not OK, the byte at fault.
	End int
	// Zone is the zone that the text named, if it named one other than GMT.
	Zone *calendar.Zone
}

// simpleParser holds one parse. Its methods return the byte after what they read, or its complement
// on failure.
type simpleParser struct {
	Settings
	text     string
	fields   calendar.Calendar
	named    *calendar.Zone
	err      error
	weekYear int32
	// byWeek says that a week-based year came after any plain one.
	byWeek bool
	// inFirstYear says that a two-digit year is the first of the hundred, and so may be the last instead.
	inFirstYear   bool
	week, weekday int32
}

// Parse reads a date from the start of text, and ignores whatever follows it.
func (s *Simple) Parse(text string, set *Settings) (Reading, error) {
	if s.quick != nil {
		if millis, ok := s.parsePlain(text, set); ok && (!s.ShortYear || millis >= set.CenturyStart) {
			return Reading{OK: true, Millis: millis, End: len(text)}, nil
		}
	}
	return s.parseFully(text, *set)
}

func (s *Simple) parsePlain(text string, set *Settings) (millis int64, ok bool) {
	offset, firstYear := int32(0), 0
	if s.quick.offset != nil {
		text, offset = s.quick.cutOffset(text)
	}
	if s.ShortYear {
		firstYear = set.firstYear()
	}
	day, clock, ok := s.quick.parse(text, set.Names, set.Names.SimpleHalfDays, firstYear)
	switch {
	case !ok:
		return 0, false
	case s.quick.offset != nil:
		return day.At(clock).AtOffset(offset).Millis(), !set.Strict
	}
	millis = set.Zone.Resolve(day.At(clock))
	// A strict format refuses a time that the zone's clocks skip.
	return millis, !set.Strict || set.Zone.Rules.Fixed() || set.Zone.Show(millis).Local() == day.At(clock)
}

func (s *Simple) parseFully(text string, set Settings) (Reading, error) {
	p := simpleParser{Settings: set, text: text, fields: calendar.New(set.Zone, set.Names.Weeks), week: 1, weekday: int32(set.Names.Weeks.First%7 + 1)}
	p.fields.Strict = set.Strict
	at := 0
	for i := range s.steps {
		step := &s.steps[i]
		if step.letter != 0 {
			if at = p.field(step, at); at < 0 {
				return Reading{End: ^at}, p.err
			}
		}
		size := prefixSize(text[at:], step.then, false, !set.Strict)
		if size < 0 {
			for j := 0; at < len(text) && j < len(step.then) && text[at] == step.then[j] && text[at] < utf8.RuneSelf; j++ {
				at++
			}
			return Reading{End: at}, nil
		}
		at += size
	}
	millis, ok := p.resolve(0)
	if ok && p.inFirstYear && millis < set.CenturyStart {
		millis, ok = p.resolve(100)
	}
	return Reading{OK: ok, Millis: millis, End: at, Zone: p.named}, nil
}

func (p *simpleParser) resolve(moreYears int32) (int64, bool) {
	c := p.fields
	if moreYears != 0 && !p.byWeek {
		c.Set(calendar.Year, p.weekYear+moreYears)
	}
	if p.byWeek {
		week, weekday := p.week, p.weekday
		if !p.Strict && (weekday < 1 || weekday > 7) {
			week += int32(date.FloorDiv(int64(weekday-1), 7))
			weekday = int32(date.FloorMod(int64(weekday), 7)) + 1
		}
		if c.SetWeekDate(p.weekYear+moreYears, week, weekday) != nil {
			return 0, false
		}
	}
	err := c.Complete()
	return c.Millis(), err == nil
}

func (p *simpleParser) field(step *simpleStep, start int) int {
	at := start
	for at < len(p.text) && (p.text[at] == ' ' || p.text[at] == '\t') {
		at++
	}
	if at == len(p.text) {
		return ^start
	}
	if step.numeric() {
		limit := len(p.text)
		if step.abuts {
			if limit = advance(p.text, start, step.count); limit < 0 {
				return ^at
			}
		}
		n, end := readInteger(p.text[:max(limit, at)], at)
		if end == at || !p.setNumber(step, n, p.text[at:end]) {
			return ^end
		}
		return end
	}
	var end int
	switch names := p.Names; step.letter {
	case 'G':
		end = p.name(start, calendar.Era, names.SimpleEras)
	case 'a':
		end = p.name(start, calendar.AmPm, names.SimpleHalfDays)
	case 'E':
		end = p.name(start, calendar.DayOfWeek, names.List(datenames.Weekdays, datenames.Full), names.List(datenames.Weekdays, datenames.Short))
	case 'M':
		end = p.name(start, calendar.Month, names.List(datenames.Months, datenames.Full), names.List(datenames.Months, datenames.Short))
	case 'L':
		for width := range datenames.Narrow {
			if index, size := matchName(p.text[start:], names.List(datenames.Months, width), true); start+size > max(end, start) {
				p.fields.Set(calendar.Month, int32(index))
				end = start + size
			}
		}
	case 'X':
		if p.text[at] == 'Z' {
			return p.setOffset(0, at+1)
		}
		return p.offset(at, min(step.count, 2), step.count == 3, false)
	default:
		return p.zone(at)
	}
	if end == 0 {
		return ^at
	}
	return end
}

// advance returns the byte that is count characters after at, or -1.
func advance(s string, at, count int) int {
	for ; count > 0; count-- {
		if at == len(s) {
			return -1
		}
		_, size := utf8.DecodeRuneInString(s[at:])
		at += size
	}
	return at
}

// readInteger reads a number as Java's number format does, with a sign, any script's digits and even an
// exponent, and keeps its low 32 bits.
func readInteger(s string, start int) (n int32, end int) {
	whole, end := readSigned(s, start)
	if end > start && end < len(s) && s[end] == 'E' {
		if exponent, after := readSigned(s, end+1); after > end+1 {
			for end = after; exponent < 0 && whole != 0; exponent++ {
				whole /= 10
			}
			for ; exponent > 0 && whole != 0 && !tooBig(whole); exponent-- {
				whole *= 10
			}
			if exponent > 0 && whole != 0 {
				whole = whole>>63 ^ (1<<31 - 1)
			}
		}
	}
	return int32(whole), end
}

func tooBig(n int64) bool { return max(n, -n) > (1<<63-1)/10-1 }

func readSigned(s string, start int) (n int64, end int) {
	first := start
	if first < len(s) && s[first] == '-' {
		first++
	}
	saturated := false
	for end = first; end < len(s); {
		digit, size := int(s[end]-'0'), 1
		if s[end] >= utf8.RuneSelf {
			var r rune
			r, size = utf8.DecodeRuneInString(s[end:])
			digit = text.Digit(r, 10)
		}
		if uint(digit) > 9 {
			break
		}
		saturated = saturated || tooBig(n)
		n, end = n*10+int64(digit), end+size
	}
	if saturated {
		n = 1<<31 - 1
	}
	switch {
	case end == first:
		return 0, start
	case first > start:
		return -n, end
	}
	return n, end
}

var simpleFields = [...]calendar.Field{
	'M': calendar.Month, 'L': calendar.Month, 'd': calendar.DayOfMonth, 'H': calendar.HourOfDay, 'k': calendar.HourOfDay,
	'h': calendar.Hour, 'K': calendar.Hour, 'm': calendar.Minute, 's': calendar.Second, 'S': calendar.Millisecond,
	'D': calendar.DayOfYear, 'F': calendar.DayOfWeekInMonth, 'w': calendar.WeekOfYear, 'W': calendar.WeekOfMonth,
	'u': calendar.DayOfWeek, 'y': calendar.Year,
}

func (p *simpleParser) setNumber(step *simpleStep, n int32, spelling string) bool {
	switch step.letter {
	case 'y', 'Y':
		if step.count <= 2 && len(spelling) == 2 && isDigit(spelling[0]) {
			first := p.firstYear()
			p.inFirstYear = int(n) == first%100
			n = int32(date.FullYear(int(n), first))
		}
		if p.weekYear, p.byWeek = n, step.letter == 'Y'; p.byWeek {
			return true
		}
	case 'M', 'L':
		n--
	case 'h', 'k':
		hours := int32(24)
		if step.letter == 'h' {
			hours = 12
		}
		if p.Strict && (n < 1 || n > hours) {
			return false
		}
		if n == hours {
			n = 0
		}
	case 'w':
		p.week = n
	case 'u':
		if n >= 1 && n <= 7 {
			n = n%7 + 1
		}
		p.weekday = n
	}
	p.fields.Set(simpleFields[step.letter], n)
	return true
}

// name reads a name from the first list that has one. It returns 0 if none does.
func (p *simpleParser) name(at int, f calendar.Field, lists ...[]string) int {
	for _, names := range lists {
		if index, size := matchName(p.text[at:], names, true); size > 0 {
			if f == calendar.DayOfWeek {
				index = (index+1)%7 + 1
				p.weekday = int32(index)
			}
			p.fields.Set(f, int32(index))
			return at + size
		}
	}
	return 0
}

// offset reads a sign, hours and, if parts is 2, minutes.
func (p *simpleParser) offset(at, parts int, colon, shortHour bool) int {
	layout := offsetLayout{least: parts, most: parts, colon: colon, shortHour: shortHour}
	seconds, size := layout.parse(p.text[at:])
	if size == 0 || max(seconds, -seconds) >= date.SecondsPerDay {
		return ^at
	}
	return p.setOffset(seconds, at+size)
}

func (p *simpleParser) setOffset(seconds int32, end int) int {
	p.fields.Set(calendar.ZoneOffset, seconds*1000)
	p.fields.Set(calendar.DSTOffset, 0)
	return end
}

func (p *simpleParser) zone(at int) int {
	rest := p.text[at:]
	switch {
	case rest[0] == '+' || rest[0] == '-':
		return p.offset(at, 2, false, false)
	case hasPrefixFold(rest, "GMT+") || hasPrefixFold(rest, "GMT-"):
		return p.offset(at+3, 2, true, true)
	case hasPrefixFold(rest, "GMT"):
		return p.setOffset(0, at+3)
	}
	// A name that several zones share means the format's own zone if it can.
	zone := p.Zone
	summer, size := p.matchZone(zone, rest)
	if size == 0 {
		meaning, err := p.Names.MatchZoneName(rest, hasPrefixFold)
		if p.err = err; meaning.Name == "" {
			return ^at
		}
		if zone, p.err = calendar.FindZone(meaning.Simple); p.err != nil {
			return ^at
		}
		summer, _ = p.matchZone(zone, rest)
		size = len(meaning.Name)
	}
	p.named = zone
	p.fields.SetZone(zone)
	winterName, _ := p.Names.ZoneName(zone.ID, false, size > 5)
	summerName, _ := p.Names.ZoneName(zone.ID, true, size > 5)
	if !strings.EqualFold(winterName, summerName) {
		saved := int32(0)
		if summer {
			saved = zone.Savings
		}
		p.fields.Unset(calendar.ZoneOffset)
		p.fields.Set(calendar.DSTOffset, saved*1000)
	}
	return at + size
}

// matchZone finds which of a zone's names text starts with. The size is 0 if there is none.
func (p *simpleParser) matchZone(zone *calendar.Zone, text string) (summer bool, size int) {
	for i := range 4 {
		if name, err := p.Names.ZoneName(zone.ID, i >= 2, i%2 == 0); err == nil && hasPrefixFold(text, name) {
			return i >= 2, len(name)
		}
	}
	return false, 0
}
