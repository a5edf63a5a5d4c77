package datefmt

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
)

// printer holds one value as it is formatted.
type printer struct {
	temporal.Value
	names            *datenames.Names
	year, month, day int
	// optional counts the optional sections that are under way.
	optional int
}

// errMissing ends an optional section whose field the value lacks.
var errMissing = errors.New("missing field")

// Append formats a value.
func (f *Formatter) Append(dst []byte, v temporal.Value) ([]byte, error) {
	if f.Zone != nil && v.Kind.Has(temporal.InstantSeconds) {
		v = temporal.InZone(v.Moment(), f.Zone)
	} else if f.Zone != nil {
		v.Zone = f.Zone
	}
	if f.stencil != nil && v.Kind.Has(temporal.EpochDay) && (v.Kind.Has(temporal.NanoOfDay) || !f.quick.hasTime()) {
		if dst, ok := f.stencil.append(dst, v.Date, v.Time); ok {
			return dst, nil
		}
	}
	p := printer{Value: v, names: f.names}
	p.year, p.month, p.day = v.Date.Civil()
	return p.all(dst, f.elements)
}

func (p *printer) all(dst []byte, elements []element) (_ []byte, err error) {
	for i := range elements {
		e := &elements[i]
		switch {
		case e.op == opLiteral && len(e.text) == 1:
			dst = append(dst, e.text[0])
		case e.op == opLiteral:
			dst = append(dst, e.text...)
		case e.op > opName:
			if dst, err = p.other(dst, e); err != nil {
				return dst, err
			}
		case !p.Kind.Has(e.field):
			return dst, p.missing(e.field)
		default:
			n := p.field(e.field)
			switch plain := e.op == opNumber && e.sign != SignAlways; {
			case plain && e.least == 2 && uint64(n) < 100:
				dst = date.AppendPair(dst, int(n))
			case plain && e.least == 4 && uint64(n) < 10000:
				dst = date.AppendPair(date.AppendPair(dst, int(n/100)), int(n%100))
			case e.op == opName && e.field == temporal.MonthOfYear:
				dst = append(dst, p.names.List(datenames.Months, e.width)[n-1]...)
			default:
				if dst, err = p.number(dst, e, n); err != nil {
					return dst, err
				}
			}
		}
	}
	return dst, nil
}

func (p *printer) field(f temporal.Field) int64 {
	switch f {
	case temporal.YearOfEra:
		return int64(max(p.year, 1-p.year))
	case temporal.Year:
		return int64(p.year)
	case temporal.MonthOfYear:
		return int64(p.month)
	case temporal.DayOfMonth:
		return int64(p.day)
	}
	return p.Field(f)
}

func (p *printer) missing(f temporal.Field) error {
	if p.optional > 0 {
		return errMissing
	}
	_, err := p.Get(f)
	return err
}

var powersOfTen = [...]int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1<<63 - 1}

func (p *printer) number(dst []byte, e *element, n int64) ([]byte, error) {
	switch e.op {
	case opName:
		subject, _ := subjectOf(e.field)
		return append(dst, p.names.List(subject, e.width)[n-e.field.Range().Min]...), nil
	case opFraction:
		return appendFraction(dst, n*(1e9/(e.field.Range().Max+1)), e.least, e.most, e.on), nil
	case opReduced:
		if n >= e.base && n < e.base+powersOfTen[e.least] {
			n = max(n, -n) % powersOfTen[e.least]
		} else {
			n = max(n, -n) % powersOfTen[e.most]
		}
	}
	switch size := max(n, -n); {
	case size >= powersOfTen[e.most]:
		return dst, temporal.Invalidf("Field %v cannot be printed as the value %d exceeds the maximum print width of %d", e.field, n, e.most)
	case n < 0 && e.sign == SignNotNegative:
		return dst, temporal.Invalidf("Field %v cannot be printed as the value %d cannot be negative according to the SignStyle", e.field, n)
	case n < 0 && e.sign != SignNever:
		dst = append(dst, '-')
	case n >= 0 && (e.sign == SignAlways || e.sign == SignExceedsPad && n >= powersOfTen[e.least]):
		dst = append(dst, '+')
	}
	return date.AppendPadded(dst, max(n, -n), e.least), nil
}

func appendFraction(dst []byte, nanos int64, least, most int, point bool) []byte {
	digits := 9
	for digits > least && nanos%powersOfTen[10-digits] == 0 {
		digits--
	}
	if digits = min(digits, most); digits == 0 {
		return dst
	}
	if point {
		dst = append(dst, '.')
	}
	return date.AppendPadded(dst, nanos/powersOfTen[9-digits], digits)
}

func (p *printer) other(dst []byte, e *element) (_ []byte, err error) {
	start := len(dst)
	switch e.op {
	case opGroup:
		p.optional++
		dst, err = p.all(dst, e.children)
		if p.optional--; errors.Is(err, errMissing) {
			return dst[:start], nil
		}
	case opPad:
		if dst, err = p.all(dst, e.children); err != nil {
			break
		}
		size := utf8.RuneCount(dst[start:])
		if size > e.most {
			return dst, temporal.Invalidf("Cannot print as output of %d characters exceeds pad width of %d", size, e.most)
		}
		dst = slices.Insert(dst, start, bytes.Repeat([]byte(e.text), e.most-size)...)
	case opOffset, opOffsetInWords:
		if !p.Kind.Has(temporal.OffsetSeconds) {
			return dst, p.missing(temporal.OffsetSeconds)
		}
		if e.op == opOffsetInWords {
			dst = append(dst, p.names.GMT...)
		}
		dst = e.offset.append(dst, p.Offset)
	case opInstant:
		if !p.Kind.Has(temporal.InstantSeconds) {
			return dst, p.missing(temporal.InstantSeconds)
		}
		dst = appendInstant(dst, p.Moment().UTC(), e.most)
	case opZoneID, opZoneRegion, opZoneOrOffset, opZoneName:
		return p.zone(dst, e)
	}
	return dst, err
}

func appendInstant(dst []byte, t date.DateTime, digits int) []byte {
	if digits == -2 {
		return append(t.Append(dst), 'Z')
	}
	dst = date.DateTime{Seconds: t.Seconds}.Append(dst)
	if digits == -1 {
		return append(appendFraction(dst, int64(t.Nanos), 0, 9, true), 'Z')
	}
	return append(appendFraction(dst, int64(t.Nanos), digits, digits, true), 'Z')
}

func (p *printer) zone(dst []byte, e *element) ([]byte, error) {
	zone := p.Zone
	switch {
	case zone == nil && e.op == opZoneOrOffset && p.Kind.Has(temporal.OffsetSeconds):
		return date.AppendOffset(dst, p.Offset), nil
	case zone == nil || e.op == opZoneRegion && temporal.IsOffset(zone):
		if p.optional > 0 {
			return dst, errMissing
		}
		return dst, temporal.Invalidf("Unable to extract ZoneId from temporal %v", p.Value)
	case e.op != opZoneName || zone.Fixed() && strings.ContainsAny(zone.Name(), "+-Z"):
		return append(dst, zone.Name()...), nil
	}
	moment := p.Moment()
	if p.Kind == temporal.LocalDateTime {
		moment = zone.Resolve(p.Local())
	} else if p.Kind != temporal.ZonedDateTime && !zone.Fixed() {
		return dst, &datenames.Unsupported{What: "naming a time zone without both a date and a time"}
	}
	name, err := p.names.ZoneName(zone.Name(), zone.Savings(moment.Seconds) != 0, e.on)
	return append(dst, name...), err
}
