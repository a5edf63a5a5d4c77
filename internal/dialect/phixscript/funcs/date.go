package funcs

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareDates(lib *rt.Library) {
	lib.Global("toDate", "A date from text in a standard form, or by a pattern. Null and a date stay as they are.",
		rt.Fn1(ops.Date).Returns(rt.Temporal.OrNull()), byPattern(parseDate).Returns(rt.Temporal.OrNull()).Check(1, checkDatePattern)).
		Naming("text", "pattern").Example(`toDate("20240531.161500")`, "2024-05-31T16:15:00").Example(`toDate("3 February 2025", "d MMM yyyy")`, "2025-02-03")
	lib.Global("today", "The current date in the flow's zone.", rt.Fn0(func(e *rt.Env) date.Date { return now(e).Date() })).Volatile().
		Naming().Example(`stringLength("" + today())`, "8")
	lib.Global("now", "The current date and time in the flow's zone.", rt.Fn0(now)).Volatile().Own().
		Naming().Example(`now() >= toDate("20200101")`, "1")
	lib.Global("dateGet", "A part of a date: _YEAR, _MONTH (January is 1), _WEEK (as ISO 8601 counts), _DAY, _HOUR, _MINUTE or _SECOND.",
		rt.Fn2(dateGet).Takes(0, moment)).
		Naming("date", "unit").Example(`dateGet(toDate("20240531"), _MONTH)`, "5")
	lib.Global("dateSet", "A date with one part replaced.", rt.Fn3(dateSet).Takes(0, moment).Returns(moment)).Own().
		Naming("date", "unit", "number").Example(`dateSet(toDate("20240531"), _DAY, 1)`, "2024-05-01")
	lib.Global("dateAdd", "A date some units later. A day past the end of a month becomes its last.",
		rt.Fn3(dateAdd).Takes(0, moment).Returns(moment)).Own().
		Naming("date", "unit", "count").Example(`dateAdd(toDate("20240131"), _MONTH, 1)`, "2024-02-29")
	lib.Global("dateDiff", "The whole units from the first date to the second.", rt.Fn3(dateDiff).Takes(0, moment).Takes(1, moment)).Own().
		Naming("from", "to", "unit").Example(`dateDiff("20240201", "20240301", _DAY)`, "29")
}

func now(e *rt.Env) date.DateTime {
	return ops.Local(e, value.OfMoment(date.FromMillis(jtime.Now(e).Millis())))
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	return result
}

func parseDate(e *rt.Env, v value.Value, p *pattern) value.Value {
	if v = ops.One(v); v.IsNull() || v.Kind().IsTemporal() {
		return ops.Date(e, v)
	}
	compiled := p.forDates(e)
	if !v.Kind().IsText() {
		v = ops.Text(e, v)
	}
	s := v.Str()
	if plain, ok := compiled.ParsePlain(s); ok && compiled.HasTime {
		return ops.Existing(e, value.OfDateTime(plain))
	} else if ok {
		return value.OfDate(plain.Date())
	}
	parsed, err := compiled.Reader.Parse(s)
	var local temporal.Value
	if err == nil {
		local, err = parsed.As(temporal.LocalDateTime)
	}
	switch {
	case err != nil:
		panic(ops.Failf("%s is not a date of the pattern %s", ops.Describe(e, v), diag.Quote(p.text)))
	case compiled.HasZone:
		return ops.Date(e, value.OfMoment(must(parsed.As(temporal.ZonedDateTime)).Moment()))
	case compiled.HasTime:
		return ops.Existing(e, value.OfDateTime(local.Local()))
	}
	return value.OfDate(local.Date)
}

// zoned returns a date or a DateTime as an instant in the flow's zone.
func zoned(e *rt.Env, v value.Value) temporal.Value {
	zone := jtime.FlowZone(e).Rules
	return temporal.InZone(zone.Resolve(ops.Local(e, v)), zone)
}

func formatDate(e *rt.Env, v value.Value, compiled *datefmt.Joda) string {
	t := temporal.FromDate(v.Date())
	if v.Kind() != value.Date || compiled.HasTime || compiled.HasZone {
		t = zoned(e, v)
	}
	return e.String(must(compiled.Writer.Append(e.Buffer(), t)))
}

type dateUnit struct {
	name  string
	field temporal.Field
	unit  temporal.Unit
}

var dateUnits = [...]dateUnit{
	{"_DAY", temporal.DayOfMonth, temporal.Days},
	{"_MONTH", temporal.MonthOfYear, temporal.Months},
	{"_YEAR", temporal.Year, temporal.Years},
	{"_HOUR", temporal.HourOfDay, temporal.Hours},
	{"_MINUTE", temporal.MinuteOfHour, temporal.Minutes},
	{"_SECOND", temporal.SecondOfMinute, temporal.Seconds},
	{"_WEEK", temporal.WeekOfWeekBasedYear, temporal.Weeks},
}

func unitNamed(name string) *dateUnit {
	for i := range dateUnits {
		if dateUnits[i].name == name {
			return &dateUnits[i]
		}
	}
	panic(ops.Failf("%s is not a date unit such as _DAY", diag.Quote(name)))
}

// ignoresZone reports whether a date has no time of day, and the unit needs none.
func (u *dateUnit) ignoresZone(v value.Value) bool {
	return v.Kind() == value.Date && u.unit.DateBased()
}

// changed returns what a date has become. One that had no time of day gets one only by a unit of time.
func (u *dateUnit) changed(from value.Value, to temporal.Value) value.Value {
	if u.ignoresZone(from) {
		return value.OfDate(to.Date)
	}
	return value.OfDateTime(to.Local())
}

func dateGet(e *rt.Env, v value.Value, unit string) int64 {
	return temporal.FromDateTime(ops.Local(e, v)).Field(unitNamed(unit).field)
}

func dateSet(e *rt.Env, v value.Value, unit string, n int64) value.Value {
	u := unitNamed(unit)
	return ops.Existing(e, u.changed(v, must(temporal.FromDateTime(ops.Local(e, v)).With(u.field, n))))
}

func dateAdd(e *rt.Env, v value.Value, unit string, n int64) value.Value {
	u := unitNamed(unit)
	if u.ignoresZone(v) {
		return value.OfDate(must(temporal.FromDate(v.Date()).Plus(n, u.unit)).Date)
	}
	return value.OfDateTime(must(zoned(e, v).Plus(n, u.unit)).Local())
}

func dateDiff(e *rt.Env, from, to value.Value, unit string) int64 {
	u := unitNamed(unit)
	if u.ignoresZone(from) && u.ignoresZone(to) {
		return must(temporal.FromDate(from.Date()).Until(temporal.FromDate(to.Date()), u.unit))
	}
	return must(zoned(e, from).Until(zoned(e, to), u.unit))
}
