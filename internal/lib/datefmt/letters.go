package datefmt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// Compile compiles a DateTimeFormatter pattern for a locale.
func Compile(pattern string, names *datenames.Names) (*Formatter, error) {
	return new(Builder).Pattern(pattern).Formatter(names)
}

// Pattern adds the elements that a DateTimeFormatter pattern spells.
func (b *Builder) Pattern(pattern string) *Builder {
	list, closed := tokens(pattern)
	for i, t := range list {
		switch {
		case t.letter == 'p' && (i+1 == len(list) || list[i+1].letter == 0):
			b.fail(patternErrorf("Pad letter 'p' must be followed by valid pad pattern: %s", pattern))
		case t.letter == 'p':
			b.PadNext(t.count, " ")
		case t.letter != 0:
			b.letters(t.letter, t.count)
		case t.quoted:
			b.Literal(t.text)
		case t.text == "[":
			b.Open()
		case t.text == "]" && b.IsOpen():
			b.Close()
		case t.text == "]":
			b.fail(patternErrorf("Pattern invalid as it contains ] without previous ["))
		case strings.Contains("{}#", t.text):
			b.fail(patternErrorf("Pattern includes reserved character: '%s'", t.text))
		default:
			b.Literal(t.text)
		}
	}
	if !closed {
		b.fail(patternErrorf("Pattern ends with an incomplete string literal: %s", pattern))
	}
	return b
}

// firstShortYear is what yy reads 00 as.
const firstShortYear = 2000

// letterFields gives each letter's field, and the longest run of it that a pattern may have.
var letterFields = map[byte]struct {
	field temporal.Field
	most  int
}{
	'G': {temporal.Era, 5}, 'u': {temporal.Year, 19}, 'y': {temporal.YearOfEra, 19}, 'Y': {temporal.WeekBasedYear, 19},
	'M': {temporal.MonthOfYear, 5}, 'L': {temporal.MonthOfYear, 5}, 'Q': {temporal.QuarterOfYear, 5}, 'q': {temporal.QuarterOfYear, 5},
	'D': {temporal.DayOfYear, 3}, 'd': {temporal.DayOfMonth, 2}, 'F': {temporal.AlignedWeekOfMonth, 1},
	'E': {temporal.DayOfWeek, 5}, 'e': {temporal.DayOfWeek, 5}, 'c': {temporal.DayOfWeek, 5},
	'w': {temporal.WeekOfWeekBasedYear, 2}, 'W': {temporal.WeekOfMonth, 1},
	'a': {temporal.AmPmOfDay, 1}, 'H': {temporal.HourOfDay, 2}, 'k': {temporal.ClockHourOfDay, 2},
	'K': {temporal.HourOfAmPm, 2}, 'h': {temporal.ClockHourOfAmPm, 2}, 'm': {temporal.MinuteOfHour, 2},
	's': {temporal.SecondOfMinute, 2}, 'S': {temporal.NanoOfSecond, 1 << 30},
	'A': {temporal.MilliOfDay, 19}, 'n': {temporal.NanoOfSecond, 19}, 'N': {temporal.NanoOfDay, 19},
	'z': {most: 4}, 'Z': {most: 5}, 'X': {most: 5}, 'x': {most: 5}, 'V': {most: 1 << 30}, 'O': {most: 1 << 30},
}

func (b *Builder) letters(letter byte, count int) {
	entry, known := letterFields[letter]
	f := entry.field
	switch {
	case letter == 'B' || letter == 'v' || letter == 'g':
		b.fail(&datenames.Unsupported{What: "the date pattern letter " + string(letter)})
	case !known:
		b.fail(patternErrorf("Unknown pattern letter: %c", letter))
	case count > entry.most:
		b.fail(patternErrorf("Too many pattern letters: %c", letter))
	case strings.IndexByte("zZXxVO", letter) >= 0:
		b.zoneLetters(letter, count)
	case letter == 'u' || letter == 'y' || letter == 'Y':
		e := element{op: opNumber, field: f, least: count, most: MostDigits, localWeeks: letter == 'Y'}
		if count == 2 {
			e.op, e.most, e.sign, e.base = opReduced, 2, SignNotNegative, firstShortYear
		} else if count >= 4 {
			e.sign = SignExceedsPad
		}
		b.addNumber(e)
	case letter == 'c' && count == 2:
		b.fail(patternErrorf(`Invalid pattern "cc"`))
	case letter == 'w' || letter == 'W':
		b.addNumber(element{op: opNumber, field: f, least: count, most: entry.most, sign: SignNotNegative, localWeeks: true})
	case (letter == 'e' || letter == 'c') && count <= 2:
		b.addNumber(element{op: opNumber, field: temporal.LocalDayOfWeek, least: count, most: count, sign: SignNotNegative, localWeeks: true})
	case letter == 'S':
		b.Fraction(f, count, count, false)
	case letter == 'A' || letter == 'n' || letter == 'N' || letter == 'D' && count > 1:
		b.Number(f, count, entry.most, SignNotNegative)
	case letter == 'G' || letter == 'E' || letter == 'a' || count >= 3:
		width := [...]datenames.Width{datenames.Short, datenames.Full, datenames.Narrow}[max(count-3, 0)]
		if letter == 'L' || letter == 'q' || letter == 'c' {
			width += datenames.Standalone
		}
		b.Name(f, width)
	case count == 1:
		b.Number(f, 1, MostDigits, SignNormal)
	default:
		b.Fixed(f, 2)
	}
}

func (b *Builder) zoneLetters(letter byte, count int) {
	layouts := [...]string{1: "+HHmm", "+HHMM", "+HH:MM", "+HHMMss", "+HH:MM:ss"}
	switch {
	case letter == 'z':
		b.ZoneName(count == 4)
	case letter == 'V' && count == 2:
		b.ZoneID()
	case letter == 'V':
		b.fail(patternErrorf("Pattern letter count must be 2: V"))
	case letter == 'O' && count != 1 && count != 4:
		b.fail(patternErrorf("Pattern letter count must be 1 or 4: O"))
	case letter == 'O' || letter == 'Z' && count == 4:
		b.OffsetInWords(count == 4)
	case letter == 'Z' && count < 4:
		b.Offset("+HHMM", "+0000")
	case letter == 'x':
		b.Offset(layouts[count], [...]string{1: "+00", "+0000", "+00:00", "+0000", "+00:00"}[count])
	default:
		b.Offset(layouts[count], "Z")
	}
}
