package gtime

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/datefmt"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// calendarOf returns a date's calendar by value, so that it needn't be allocated.
func calendarOf(e *rt.Env, d *jdate.Date) jdate.Calendar {
	return jdate.Calendar{Calendar: calendar.At(d.Millis(e), jtime.FlowZone(e), jtime.FlowNames(e).Weeks)}
}

func setDateField(e *rt.Env, d *jdate.Date, field, n int32) {
	c := calendarOf(e, d)
	c.Set(jdate.Field(field), n)
	d.SetMillis(c.Done().Millis())
}

func setDateFields(e *rt.Env, d *jdate.Date, fields *jcollect.Map) {
	c := calendarOf(e, d)
	setFields(e, &c, fields)
	d.SetMillis(c.Done().Millis())
}

func toMidnight(e *rt.Env, d *jdate.Date) *jdate.Date {
	millis, zone := d.Instant(e)
	d.SetMillis(zone.Resolve(zone.Show(millis).Local().Date().At(0)))
	return d
}

func plusDays(e *rt.Env, d *jdate.Date, days int64) *jdate.Date {
	return d.Moved(e, jtime.FlowZone(e).AddDays(d.Millis(e), days))
}

// daysApart counts the midnights between two dates, each in its own zone.
func daysApart[T jtime.Legacy](e *rt.Env, a, b T) int32 {
	day := func(t T) int32 {
		millis, zone := t.Instant(e)
		return int32(zone.Show(millis).Local().Date())
	}
	return day(a) - day(b)
}

func format(e *rt.Env, pattern string, millis int64, zone *calendar.Zone) string {
	return jdate.Format(e, jdate.Pattern(e, pattern), millis, &datefmt.Settings{Names: jtime.FlowNames(e), Zone: zone})
}

func parse(e *rt.Env, pattern, s string, zone *calendar.Zone) *jdate.Date {
	f := jdate.FormatOf(e, pattern)
	f.Zone = zone
	return jdate.Parse(e, &f, s)
}

func tryParse(e *rt.Env, pattern, s string) (*jdate.Date, bool) {
	f := jdate.FormatOf(e, pattern)
	return jdate.TryParse(e, &f, s)
}

func styledText(day, clock datenames.Style) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, d *jdate.Date) string {
		return format(e, jtime.FlowNames(e).SimplePattern(day, clock), d.Millis(e), jtime.FlowZone(e))
	})
}

func declareDate(lib *rt.Library) {
	const sample = "new Date(124, 1, 29, 13, 5, 30)"
	c := lib.Class(jdate.DateClass)
	c.Static("parse", "Reads a date by a SimpleDateFormat pattern, in the flow's zone or another.",
		rt.Tried2(rt.Fn2(func(e *rt.Env, pattern, s string) *jdate.Date { return parse(e, pattern, s, jtime.FlowZone(e)) }), rt.ParseException, tryParse),
		rt.Fn3(func(e *rt.Env, pattern, s string, z *jdate.TimeZone) *jdate.Date { return parse(e, pattern, s, z.Zone) })).
		Example(`Date.parse('dd.MM.yyyy', '29.02.2024')`, "Thu Feb 29 00:00:00 UTC 2024")
	c.Static("parseToStringDate", "Reads what a Date's toString gives.", rt.Fn1(func(e *rt.Env, s string) *jdate.Date {
		f := jdate.FormatOf(e, jdate.TextPattern)
		f.Names = datenames.English()
		return jdate.Parse(e, &f, s)
	})).Example(`Date.parseToStringDate('Thu Feb 29 10:00:00 EST 2024')`, "Thu Feb 29 15:00:00 UTC 2024")
	c.Method("format", "The text that a SimpleDateFormat pattern gives, in the flow's zone or another.",
		rt.Fn2(func(e *rt.Env, d *jdate.Date, pattern string) string {
			return format(e, pattern, d.Millis(e), jtime.FlowZone(e))
		}),
		rt.Fn3(func(e *rt.Env, d *jdate.Date, pattern string, z *jdate.TimeZone) string {
			return format(e, pattern, d.Millis(e), z.Zone)
		})).
		Example(sample+".format('MM/dd/yy HH:mm')", "02/29/24 13:05")
	c.Method("getDateString", "The date in the locale's short form.", styledText(jdate.Short, datenames.NoStyle)).Example(sample+".dateString", "2/29/24")
	c.Method("getTimeString", "The time in the locale's medium form.", styledText(datenames.NoStyle, jdate.Medium))
	c.Method("getDateTimeString", "Both of those.", styledText(jdate.Short, jdate.Medium))
	for i, d := range jtime.Directions {
		want := [...]string{"Fri Mar 01 13:05:30 UTC 2024", "Wed Feb 28 13:05:30 UTC 2024"}[i]
		c.Method(d.Verb, "The date some days "+d.Adverb+".", rt.Fn2(func(e *rt.Env, t *jdate.Date, n int32) *jdate.Date { return plusDays(e, t, d.Sign*int64(n)) })).
			Example(sample+"."+d.Verb+"(1)", want)
		c.Method(steps[i], "The date a day "+d.Adverb+".", rt.Fn1(func(e *rt.Env, t *jdate.Date) *jdate.Date { return plusDays(e, t, d.Sign) })).
			Example(sample+"."+steps[i]+"()", want)
		c.Method(walks[i], "Calls a closure for each day from this date to another.", rt.Proc3(func(e *rt.Env, from, to *jdate.Date, f *rt.Closure) {
			walk(e, i, value.OfObject(from), value.OfObject(to), f, func(v value.Value) value.Value {
				return value.OfObject(plusDays(e, v.Object().(*jdate.Date), d.Sign))
			})
		}))
	}
	c.Method("minus", "The days from another date to this one, whatever their times.", rt.Fn2(daysApart[*jdate.Date])).Example(sample+" - new Date(124, 0, 1)", "59")
	c.Method("getAt", "A field such as Calendar.MONTH, or a list of them.",
		rt.Fn2(func(e *rt.Env, d *jdate.Date, field int32) int32 {
			c := calendarOf(e, d)
			return c.Read(field)
		}),
		rt.Fn2(func(e *rt.Env, d *jdate.Date, fields jcollect.Collection) *jcollect.List {
			return readFields(e, new(calendarOf(e, d)), fields)
		})).
		Example(sample+"[Calendar.MONTH]", "1")
	c.Method("putAt", "Sets a field.", rt.Proc3(setDateField)).Mutates().Example("def d = "+sample+"; d[Calendar.YEAR] = 2023; d", "Wed Mar 01 13:05:30 UTC 2023")
	c.Method("set", "Sets the fields in a map.", rt.Proc2(setDateFields)).Mutates()
	for _, name := range [...]string{"copyWith", "updated"} {
		c.Method(name, "A copy with the fields in a map set.", rt.Fn2(func(e *rt.Env, d *jdate.Date, fields *jcollect.Map) *jdate.Date {
			changed := jdate.New(e, jdate.Util, d.Millis(e))
			setDateFields(e, changed, fields)
			return changed
		})).Example(sample+"."+name+"(month: 0, date: 1)", "Mon Jan 01 13:05:30 UTC 2024")
	}
	c.Method("clearTime", "Moves the date back to midnight, and gives it.", rt.Fn1(toMidnight)).
		Mutates().Example(sample+".clearTime()", "Thu Feb 29 00:00:00 UTC 2024")
	c.Method("toCalendar", "A calendar at this date.", rt.Fn1(func(e *rt.Env, d *jdate.Date) *jdate.Calendar { return new(calendarOf(e, d)) })).
		Example(sample+".toCalendar().get(Calendar.DAY_OF_WEEK)", "5")
	c.Method("toTimestamp", "A Timestamp at this date.",
		rt.Fn1(func(e *rt.Env, d *jdate.Date) *jdate.Date { return jdate.New(e, jdate.Timestamp, d.Millis(e)) }).Returns(jdate.Classes[jdate.Timestamp].Type())).
		Example(sample+".toTimestamp()", "2024-02-29 13:05:30.0")
}
