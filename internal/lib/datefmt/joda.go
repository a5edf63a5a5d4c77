package datefmt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// Joda is a compiled pattern of Joda-Time, which reads more than it writes: a number may lack its leading zeros,
// a name may be short or full, and a field that the pattern leaves out has its lowest value.
type Joda struct {
	Writer, Reader *Formatter
	// HasTime and HasZone say whether the pattern has a part of the time of day, and a zone.
	HasTime, HasZone bool
	quick            *quick
}

// jodaCentury is the first of the years that two digits stand for.
const jodaCentury = 1950

// jodaFields gives each letter's field, and the most digits that it is read with.
var jodaFields = map[byte]struct {
	field  temporal.Field
	digits int
}{
	'y': {temporal.Year, 9}, 'Y': {temporal.YearOfEra, 9}, 'x': {temporal.WeekBasedYear, 9},
	'M': {temporal.MonthOfYear, 2}, 'w': {temporal.WeekOfWeekBasedYear, 2},
	'D': {temporal.DayOfYear, 3}, 'd': {temporal.DayOfMonth, 2}, 'e': {temporal.DayOfWeek, 1},
	'H': {temporal.HourOfDay, 2}, 'k': {temporal.ClockHourOfDay, 2}, 'K': {temporal.HourOfAmPm, 2},
	'h': {temporal.ClockHourOfAmPm, 2}, 'm': {temporal.MinuteOfHour, 2}, 's': {temporal.SecondOfMinute, 2},
	'G': {field: temporal.Era}, 'E': {field: temporal.DayOfWeek}, 'a': {field: temporal.AmPmOfDay},
}

func (t token) isJodaNumber() bool {
	return t.letter == 'S' || jodaFields[t.letter].digits > 0 && (t.letter != 'M' || t.count < 3)
}

// CompileJoda compiles a Joda-Time pattern for a locale.
func CompileJoda(pattern string, names *datenames.Names) (_ *Joda, err error) {
	list, closed := tokens(pattern)
	if !closed {
		return nil, patternErrorf("a quote is never closed")
	}
	var write, read Builder
	read.IgnoreCase(true)
	var letters []byte
	for i, t := range list {
		if t.letter == 0 {
			write.Literal(t.text)
			read.Literal(t.text)
			continue
		}
		if err := jodaLetters(&write, &read, t, i+1 < len(list) && list[i+1].isJodaNumber()); err != nil {
			return nil, err
		}
		letters = append(letters, t.letter)
	}
	has := func(any string) bool { return strings.ContainsAny(string(letters), any) }
	read.jodaDefaults(has)
	j := &Joda{HasTime: has("aHkKhmsS"), HasZone: has("zZ")}
	if j.Writer, err = write.Formatter(names); err != nil {
		return nil, err
	}
	if j.Reader, err = read.Formatter(names); err != nil {
		return nil, err
	}
	j.Reader.Resolver, j.quick = Strict, quickJoda(list)
	return j, nil
}

func quickJoda(list []token) *quick {
	var q quick
	for i, t := range list {
		least, small := 1, strings.IndexByte("MdHms", t.letter)
		if i+1 < len(list) && list[i+1].letter != 0 {
			least = 2
		}
		switch {
		case t.letter == 0:
			q.literal(t.text)
		case (t.letter == 'y' || t.letter == 'Y') && t.count == 4:
			q.number(partYear, 4, 4)
		case small >= 0 && t.count <= 2:
			q.number(partMonth+small, least, 2)
		default:
			return nil
		}
	}
	return q.finish()
}

// ParsePlain reads a text in one pass, if it and the pattern are of the everyday kind. Otherwise Reader must.
func (j *Joda) ParsePlain(text string) (date.DateTime, bool) {
	if j.quick == nil {
		return date.DateTime{}, false
	}
	day, clock, ok := j.quick.parse(text, nil, nil, 0)
	return day.At(clock), ok
}

// jodaLetters adds a run of one letter. abuts says that a number follows it at once.
func jodaLetters(write, read *Builder, t token, abuts bool) error {
	entry, known := jodaFields[t.letter]
	switch isYear := entry.digits == 9; {
	case t.letter == 'C':
		return &datenames.Unsupported{What: "the date pattern letter C"}
	case t.count > 9:
		return patternErrorf("the letter %c is repeated too often", t.letter)
	case t.letter == 'S':
		write.Fraction(temporal.NanoOfSecond, t.count, t.count, false)
		read.Fraction(temporal.NanoOfSecond, 1, 9, false)
	case t.letter == 'z':
		write.ZoneName(t.count >= 4)
		read.ZoneName(t.count >= 4)
	case t.letter == 'Z' && t.count > 2:
		write.ZoneID()
		read.ZoneID()
	case t.letter == 'Z':
		write.Offset([]string{1: "+HHMM", "+HH:MM"}[t.count], []string{1: "+0000", "+00:00"}[t.count])
		read.Lenient(true).Offset("+HH", "Z").Lenient(false)
	case !known:
		return patternErrorf("%c is not a pattern letter; put plain text between ' quotes", t.letter)
	case !t.isJodaNumber():
		width := datenames.Short
		if t.count >= 4 && t.letter != 'G' {
			width = datenames.Full
		}
		write.Name(entry.field, width)
		read.Lenient(true).Name(entry.field, width).Lenient(false)
	default:
		most := max(entry.digits, t.count)
		if isYear && abuts {
			most = t.count
		}
		if isYear && t.count == 2 {
			write.Reduced(entry.field, 2, 2, jodaCentury)
			read.Reduced(entry.field, 2, most, jodaCentury)
			break
		}
		write.Number(entry.field, t.count, MostDigits, SignNormal)
		read.Number(entry.field, 1, most, SignNotNegative)
	}
	return nil
}

// jodaDefaults supplies the fields that a pattern lacks. has reports whether it has any of some letters.
func (b *Builder) jodaDefaults(has func(letters string) bool) {
	switch {
	case has("Y"):
		b.Default(temporal.Era, 1)
	case !has("yx"):
		b.Default(temporal.Year, 1970)
	}
	switch {
	case has("x"):
		b.Default(temporal.WeekOfWeekBasedYear, 1).Default(temporal.DayOfWeek, 1)
	case !has("D"):
		b.Default(temporal.MonthOfYear, 1).Default(temporal.DayOfMonth, 1)
	}
	switch {
	case has("Hk"):
	case has("h"):
		b.Default(temporal.AmPmOfDay, 0)
	default:
		b.Default(temporal.AmPmOfDay, 0).Default(temporal.HourOfAmPm, 0)
	}
	b.Default(temporal.MinuteOfHour, 0).Default(temporal.SecondOfMinute, 0)
}
