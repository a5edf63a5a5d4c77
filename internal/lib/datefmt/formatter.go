package datefmt

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// Resolver says how parsed fields that are out of range are treated, in the order of Java's ResolverStyle.
type Resolver uint8

// The resolvers.
const (
	Strict  Resolver = iota // they are refused
	Smart                   // February 30 is February's last day, and 24:00 the next midnight
	Lenient                 // they carry over
)

// Formatter is a compiled DateTimeFormatter. To change Resolver or Zone, copy it.
type Formatter struct {
	Resolver Resolver
	// Zone, if not nil, is the zone that instants are shown in, and that of a text which names none.
	Zone *date.Zone

	names *datenames.Names
	// source is the elements as they were built, and elements the same made ready for names.
	source, elements []element
	size             int
	quick            *quick
	stencil          *stencil
	// needsEra says that a Strict resolver can't make a date of what quick reads.
	needsEra bool
}

// Names returns the words of the formatter's locale.
func (f *Formatter) Names() *datenames.Names { return f.names }

// WithNames returns the formatter in another locale.
func (f Formatter) WithNames(names *datenames.Names) (_ *Formatter, err error) {
	f.names = names
	if f.elements, err = localize(f.source, names); err != nil {
		return nil, err
	}
	f.needsEra = slices.ContainsFunc(f.elements, func(e element) bool { return e.field == temporal.YearOfEra })
	if f.quick, f.stencil = quickParser(f.elements), nil; f.quick != nil {
		f.stencil = f.quick.stencil
	}
	return &f, nil
}

// localize fills in what depends on the locale, and opens out the groups that are not optional.
func localize(source []element, names *datenames.Names) (ready []element, err error) {
	for _, e := range source {
		if e.op == opLocalized {
			b := new(Builder).Pattern(names.Pattern(e.day, e.clock))
			if e = (element{op: opGroup, children: b.elements}); b.err != nil {
				return nil, b.err
			}
		}
		if e.localWeeks {
			e.field = e.field.Under(names.Weeks)
		}
		if e.children, err = localize(e.children, names); err != nil {
			return nil, err
		}
		if e.op == opGroup && !e.on {
			ready = append(ready, e.children...)
		} else {
			ready = append(ready, e)
		}
	}
	return ready, nil
}

func quickParser(elements []element) *quick {
	var q quick
	smallParts := []temporal.Field{temporal.MonthOfYear, temporal.DayOfMonth, temporal.HourOfDay, temporal.MinuteOfHour, temporal.SecondOfMinute}
	ignoreCase := false
	for _, e := range elements {
		q.exactCase = q.exactCase || e.op == opName && !ignoreCase
		small := slices.Index(smallParts, e.field)
		switch number := e.op == opNumber && e.sign != SignAlways; {
		case e.op == opIgnoreCase:
			ignoreCase = e.on
		case e.op == opLiteral:
			q.literal(e.text)
		case number && (e.field == temporal.Year || e.field == temporal.YearOfEra) && e.least == 4:
			q.number(partYear, 4, 4)
		case e.op == opReduced && (e.field == temporal.Year || e.field == temporal.YearOfEra) && e.least == 2 && e.most == 2 && e.base == firstShortYear:
			q.number(partShortYear, 2, 2)
		case number && e.field == temporal.ClockHourOfAmPm:
			q.number(partHourOfHalf, e.least, min(e.most, 2))
		case e.op == opName && e.field == temporal.AmPmOfDay && e.width == datenames.Short:
			q.number(partHalfDay, 0, 0)
		case e.op == opOffset:
			q.endWith(e.offset)
		case number && small >= 0:
			q.number(partMonth+small, e.least, min(e.most, 2))
		case e.op == opName && e.field == temporal.MonthOfYear && e.width == datenames.Short:
			q.number(partMonthName, 0, 0)
		case e.op == opFraction && !e.on && e.least == e.most && e.field == temporal.NanoOfSecond:
			q.number(partFraction, e.least, e.most)
		default:
			return nil
		}
	}
	return q.finish()
}
