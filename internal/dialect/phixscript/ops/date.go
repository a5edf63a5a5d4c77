package ops

import (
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
	if plainCell(e, v) != nil {
		if d, ok := date.ParseDate(v.Str()); ok {
			return value.OfDate(d)
		}
	}
	switch v = One(v); v.Kind() {
	case value.Null, value.Date, value.DateTime:
		return v
	case value.Moment:
		return value.OfDateTime(Local(e, v))
	case value.Object, value.Time:
		panic(needed(e, "a date", v))
	}
	parsed, ok := readDate(e, v, String(e, v))
	if ok && parsed.Kind() == value.Date {
		return parsed
	}
	if !ok {
		panic(Failf("%s is not a date such as 20240531, 20240531.161500, 31/05/2024 or 2024-05-31; give toDate its pattern", Describe(e, v)))
	}
	return Existing(e, Date(e, parsed))
}

// Existing returns a date, unless it is a time that the clocks of the flow's zone skip.
func Existing(e *rt.Env, v value.Value) value.Value {
	if zone := jtime.FlowZone(e).Rules; v.Kind() == value.DateTime && !zone.Fixed() && zone.Resolve(v.DateTime()).Local() != v.DateTime() {
		panic(Failf("there is no %s in %s, as the clocks go forward then", v.DateTime(), zone.Name()))
	}
	return v
}

// readDate is parseDate for the text s of v, which if it is a cell may also be in its column's style. With
// nothing to say otherwise, the day comes first, as it does in PhixFlow.
func readDate(e *rt.Env, v value.Value, s string) (value.Value, bool) {
	if v.Kind() != value.Cell {
		return parseDate(s)
	}
	style := e.StyleOf(v)
	if style.Patterns != nil {
		if read, ok := style.Patterns.Day(s); ok {
			return read, true
		}
	}
	read, ok := parseDate(s)
	if ok && style.Order != spelling.MonthFirst {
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
	switch n := len(s); {
	case n == len("yyyyMMdd"):
		return fromParts(s[:4], s[4:6], s[6:])
	case n == len("yyyyMMdd.HHmmss") && s[8] == '.':
		return fromParts(s[:4], s[4:6], s[6:8], s[9:11], s[11:13], s[13:])
	case n == len("dd/MM/yyyy") && s[2] == '/' && s[5] == '/':
		return fromParts(s[6:], s[3:5], s[:2])
	case n == len("dd/MM/yyyy HH:mm:ss") && s[2] == '/' && s[5] == '/' && s[10] == ' ' && s[13] == ':' && s[16] == ':':
		return fromParts(s[6:10], s[3:5], s[:2], s[11:13], s[14:16], s[17:])
	case n == len("yyyy-MM-dd"):
		d, ok := date.ParseDate(s)
		return value.OfDate(d), ok
	}
	return record.Timestamp.Parse(s)
}

// fromParts reads the digits of a year, a month and a day, and perhaps an hour, a minute and a second.
func fromParts(parts ...string) (_ value.Value, ok bool) {
	var n [6]int
	for i, part := range parts {
		if n[i], ok = date.Digits(part); !ok {
			return value.Nil, false
		}
	}
	if !date.Valid(n[0], n[1], n[2]) || n[3] > 23 || n[4] > 59 || n[5] > 59 {
		return value.Nil, false
	}
	day := date.Of(n[0], n[1], n[2])
	if len(parts) == 3 {
		return value.OfDate(day), true
	}
	return value.OfDateTime(day.At(date.TimeOf(n[3], n[4], n[5], 0))), true
}

// standardDigits returns the numbers on either side of the point in a date's standard form.
func standardDigits(t date.DateTime) (day, clock int64) {
	year, month, dayOfMonth := t.Date().Civil()
	hour, minute, second := t.Time().Clock()
	return int64(year*10000 + month*100 + dayOfMonth), int64(hour*10000 + minute*100 + second)
}
