package ops

import (
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func isDate(k value.Kind) bool { return k.IsTemporal() && k != value.Time }

// Local returns what the clocks of the flow's zone show at a date.
func Local(e *rt.Env, v value.Value) date.DateTime {
	switch v.Kind() {
	case value.Date:
		return v.Date().At(0)
	case value.Moment:
		return jtime.FlowZone(e).Rules.Show(v.Moment()).Local()
	}
	return v.DateTime()
}

// Date returns a Date, a DateTime in the flow's zone, or null. Text and numbers must have a standard form.
func Date(e *rt.Env, v value.Value) value.Value {
	switch v = One(v); v.Kind() {
	case value.Null, value.Date, value.DateTime:
		return v
	case value.Moment:
		return value.OfDateTime(Local(e, v))
	case value.Object, value.Time:
		panic(needed(e, "a date", v))
	}
	parsed, ok := readDate(e, v, String(e, v))
	if !ok {
		panic(Failf("%s is not a date such as 20240531, 20240531.161500, 31/05/2024 or 2024-05-31; give toDate its pattern", Describe(e, v)))
	}
	return Existing(e, Date(e, parsed))
}

// Existing returns a date, unless it is a time that the clocks of the flow's zone skip.
func Existing(e *rt.Env, v value.Value) value.Value {
	if zone := jtime.FlowZone(e).Rules; v.Kind() == value.DateTime && zone.Resolve(v.DateTime()).Local() != v.DateTime() {
		panic(Failf("there is no %s in %s, as the clocks go forward then", v.DateTime(), zone.Name()))
	}
	return v
}

// standardForms holds PhixFlow's own forms of a date. Each letter stands for a digit.
var standardForms = [...]string{"yyyyMMdd", "yyyyMMdd.HHmmss", "dd/MM/yyyy", "dd/MM/yyyy HH:mm:ss"}

// readDate is parseDate for the text s of v, which if it is a cell may also be in its column's style. With
// nothing to say otherwise, the day comes first, as it does in PhixFlow.
func readDate(e *rt.Env, v value.Value, s string) (value.Value, bool) {
	if v.Kind() == value.Cell {
		if read, ok := e.StyleOf(v).Patterns.Day(s); ok {
			return read, true
		}
	}
	read, ok := parseDate(s)
	if v.Kind() != value.Cell || ok && e.StyleOf(v).Order != spelling.MonthFirst {
		return read, ok
	}
	for _, as := range [...]record.Type{record.Date, record.Timestamp} {
		if styled, fits := e.TryRead(v, as); fits && !styled.IsNull() {
			return styled, true
		}
	}
	return read, ok && !strings.Contains(s, "/")
}

// parseDate reads a date in a standard form or in ISO 8601.
func parseDate(s string) (value.Value, bool) {
	if s = value.Trim(s); s == "" || s[0] > '9' {
		return value.Nil, false
	}
	for _, form := range standardForms {
		if len(s) == len(form) {
			if v, ok := parseForm(s, form); ok {
				return v, true
			}
		}
	}
	if v, ok := record.Date.Parse(s); ok {
		return v, true
	}
	return record.Timestamp.Parse(s)
}

func parseForm(s, form string) (value.Value, bool) {
	var parts ['z' - 'A' + 1]int
	for i := range len(form) {
		switch letter := form[i]; {
		case letter >= 'A' && s[i]-'0' <= 9:
			parts[letter-'A'] = 10*parts[letter-'A'] + int(s[i]-'0')
		case letter >= 'A' || s[i] != letter:
			return value.Nil, false
		}
	}
	part := func(letter byte) int { return parts[letter-'A'] }
	if !date.Valid(part('y'), part('M'), part('d')) || part('H') > 23 || part('m') > 59 || part('s') > 59 {
		return value.Nil, false
	}
	day := date.Of(part('y'), part('M'), part('d'))
	if len(form) <= len("dd/MM/yyyy") {
		return value.OfDate(day), true
	}
	return value.OfDateTime(day.At(date.TimeOf(part('H'), part('m'), part('s'), 0))), true
}

// dateNumber returns the number that a date's standard form also spells.
func dateNumber(e *rt.Env, v value.Value) float64 {
	var room [32]byte
	f, _ := strconv.ParseFloat(string(AppendText(e, room[:0], v)), 64)
	return f
}
