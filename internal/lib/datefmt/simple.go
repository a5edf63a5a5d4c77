package datefmt

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
)

// Simple is a compiled SimpleDateFormat pattern.
type Simple struct {
	Pattern string
	// ShortYear says that parsing may need Settings.CenturyStart.
	ShortYear bool

	steps []simpleStep
	// monthForm is Standalone when the month is the pattern's only field.
	monthForm datenames.Width
	quick     *quick
	stencil   *stencil
}

// simpleStep is a field, if letter is not 0, and the literal text after it.
type simpleStep struct {
	letter byte
	// abuts says that a number follows at once, so this one takes no more than count characters.
	abuts bool
	count int
	then  string
}

// Settings is what a Simple needs besides its pattern.
type Settings struct {
	Names  *datenames.Names
	Zone   *calendar.Zone
	Strict bool
	// CenturyStart is the instant, in milliseconds, from which two-digit years count.
	CenturyStart int64
}

func (set *Settings) firstYear() int {
	year, _, _ := set.Zone.Show(set.CenturyStart).Local().Date().HybridCivil()
	return year
}

// CompileSimple compiles a SimpleDateFormat pattern.
func CompileSimple(pattern string) (*Simple, error) {
	list, closed := tokens(pattern)
	s, fields := &Simple{Pattern: pattern}, ""
	var then strings.Builder
	for _, t := range list {
		switch {
		case t.letter == 0:
			if len(s.steps) == 0 {
				s.steps = append(s.steps, simpleStep{})
			}
			if t.quoted && strings.Trim(t.text, "'") == "" {
				t.text = strings.Repeat("'", t.count/2)
			}
			then.WriteString(t.text)
			s.steps[len(s.steps)-1].then = then.String()
			continue
		case !strings.Contains("GyMdkHmsSEDFwWahKzZYuXL", string(t.letter)):
			return nil, patternErrorf("Illegal pattern character '%c'", t.letter)
		case t.letter == 'X' && t.count > 3:
			return nil, patternErrorf("invalid ISO 8601 format: length=%d", t.count)
		}
		step := simpleStep{letter: t.letter, count: t.count}
		if n := len(s.steps); n > 0 && s.steps[n-1].then == "" {
			s.steps[n-1].abuts = step.numeric()
		}
		then.Reset()
		s.steps, fields = append(s.steps, step), fields[:min(len(fields), 2)]+string(t.letter)
		s.ShortYear = s.ShortYear || t.letter|0x20 == 'y' && t.count <= 2
	}
	if !closed {
		return nil, patternErrorf("Unterminated quote")
	}
	if fields == "M" {
		s.monthForm = datenames.Standalone
	}
	if s.quick = s.quickParser(); s.quick != nil {
		s.stencil = s.quick.stencil
	}
	return s, nil
}

func (step *simpleStep) numeric() bool {
	if step.letter == 'M' || step.letter == 'L' {
		return step.count <= 2
	}
	return strings.IndexByte("GEazZX", step.letter) < 0
}

// offsetLayout is for the letters Z and X.
func (step *simpleStep) offsetLayout() offsetLayout {
	if step.letter == 'Z' {
		return offsetLayout{zero: "+0000", least: 2, most: 2}
	}
	parts := min(step.count, 2)
	return offsetLayout{zero: "Z", least: parts, most: parts, colon: step.count == 3, signedZero: true}
}

func (s *Simple) quickParser() *quick {
	var q quick
	for _, step := range s.steps {
		switch part := strings.IndexByte("yMdHms", step.letter); {
		case step.letter == 0:
		case step.letter == 'y' && step.count == 4:
			q.number(partYear, 4, 4)
		case step.letter == 'y' && step.count == 2:
			q.number(partShortYear, 2, 2)
		case step.letter == 'h' && !step.abuts:
			q.number(partHourOfHalf, step.count, 2)
		case step.letter == 'a':
			q.number(partHalfDay, 0, 0)
		case step.letter == 'Z' || step.letter == 'X':
			q.endWith(step.offsetLayout())
		case step.letter == 'M' && step.count == 3:
			q.number(partMonthName, 0, 0)
		case step.letter == 'S' && step.count == 3:
			q.number(partFraction, 3, 3)
		case part > partYear && step.abuts:
			q.number(part, step.count, min(step.count, 2))
		case part > partYear:
			q.number(part, step.count, 2)
		default:
			return nil
		}
		q.literal(step.then)
	}
	return q.finish()
}

func nameWidth(count int) datenames.Width {
	if count >= 4 {
		return datenames.Full
	}
	return datenames.Short
}

// Append formats an instant given in milliseconds.
func (s *Simple) Append(dst []byte, millis int64, set *Settings) ([]byte, error) {
	moment := set.Zone.Show(millis)
	local := moment.Local()
	day := local.Date()
	if dst, ok := s.stencil.append(dst, day, local.Time()); ok {
		return dst, nil
	}
	year, month, dayOfMonth := day.HybridCivil()
	seconds := int(local.Seconds - int64(day)*date.SecondsPerDay)
	for i := range s.steps {
		step := &s.steps[i]
		n := -1
		switch step.letter {
		case 0:
		case 'y':
			if n = max(year, 1-year); step.count == 2 {
				n %= 100
			}
		case 'M', 'L':
			if step.count <= 2 {
				n = month
			} else if step.letter == 'M' {
				dst = append(dst, set.Names.List(datenames.Months, nameWidth(step.count)+s.monthForm)[month-1]...)
			} else {
				dst = append(dst, set.Names.List(datenames.Months, nameWidth(step.count)+datenames.Standalone)[month-1]...)
			}
		case 'd':
			n = dayOfMonth
		case 'H':
			n = seconds / 3600
		case 'm':
			n = seconds / 60 % 60
		case 's':
			n = seconds % 60
		case 'S':
			n = int(local.Nanos / 1e6)
		case 'h':
			n = (seconds/3600+11)%12 + 1
		case 'k':
			n = (seconds/3600+23)%24 + 1
		case 'K':
			n = seconds / 3600 % 12
		case 'a':
			dst = append(dst, set.Names.SimpleHalfDays[seconds/(12*3600)]...)
		case 'E':
			dst = append(dst, set.Names.List(datenames.Weekdays, nameWidth(step.count))[day.Weekday()-1]...)
		case 'G':
			dst = append(dst, set.Names.SimpleEras[min(max(year, 0), 1)]...)
		case 'z':
			name, err := set.Names.ZoneName(set.Zone.ID, set.Zone.Saved(millis) != 0, step.count >= 4)
			if err != nil {
				return dst, err
			}
			dst = append(dst, name...)
		case 'Z', 'X':
			dst = step.offsetLayout().append(dst, moment.Offset)
		default:
			if n = step.countedDay(day, set.Names.Weeks); n < 0 {
				dst, n = append(dst, '-'), -n
			}
		}
		if step.count == 2 && uint(n) < 100 {
			dst = date.AppendPair(dst, n)
		} else if n >= 0 {
			dst = date.AppendPadded(dst, int64(n), step.count)
		}
		if len(step.then) == 1 {
			dst = append(dst, step.then[0])
		} else {
			dst = append(dst, step.then...)
		}
	}
	return dst, nil
}

// countedDay gives the fields that count days or weeks.
func (step *simpleStep) countedDay(day date.Date, weeks date.Weeks) int {
	year, month, _ := day.HybridCivil()
	switch step.letter {
	case 'u':
		return day.Weekday()
	case 'D':
		return int(day-date.HybridOf(year, 1, 1)) + 1
	case 'F':
		return int(day-date.HybridOf(year, month, 1))/7 + 1
	case 'W':
		return weeks.Number(day, date.HybridOf(year, month, 1))
	}
	year, week := calendar.YearWeek(day, weeks)
	switch {
	case step.letter == 'w':
		return week
	case step.count == 2:
		return year % 100
	}
	return year
}
