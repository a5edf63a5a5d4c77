package builtin

import (
	"math"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareDate(lib *rt.Library) {
	c := lib.Class(js.DateClass)
	c.New("Now; the time of a number of milliseconds, a text or another date; or that of a year, a month and so on.",
		rt.Variadic(newDate, rt.Any)).Volatile()
	c.Static("now", "The milliseconds from 1970 until now.", rt.Fn0(now)).Volatile()
	c.Static("parse", "The milliseconds from 1970 of a date in a text, or NaN.", rt.Fn1(ParseDate))
	c.Static("UTC", "The milliseconds from 1970 of a year, a month and so on in UTC.",
		rt.Variadic(func(e *rt.Env, args []value.Value) float64 { return js.Clip(partsFrom(e, args).UTC()) }, rt.Any))
	for _, name := range []string{"getTime", "valueOf"} {
		c.Method(name, "The milliseconds from 1970.", rt.Pure1(func(d *js.Date) float64 { return d.Millis }))
	}
	c.Method("setTime", "Sets the milliseconds from 1970.", rt.Pure2(func(d *js.Date, millis float64) float64 {
		d.Millis = js.Clip(millis)
		return d.Millis
	})).Mutates()
	c.Method("getTimezoneOffset", "How many minutes the flow's zone is behind UTC.", rt.Fn1(func(e *rt.Env, d *js.Date) float64 {
		if !d.Valid() {
			return d.Millis
		}
		return float64(-d.Moment(e).Offset) / 60
	}))
	c.Method("getYear", "The year less 1900.", clock{}.getter(func(t date.DateTime) int { return t.Date().Year() - 1900 }))
	c.Method("setYear", "Sets the year; one below 100 counts from 1900.", rt.Fn2(func(e *rt.Env, d *js.Date, year float64) float64 {
		return clock{}.set(e, d, js.Year, []value.Value{value.OfDouble(fullYear(year))})
	})).Mutates()
	clock{}.declare(c, "", "in the flow's zone")
	clock{utc: true}.declare(c, "UTC", "in UTC")
	declareDateText(c)
}

func now(e *rt.Env) float64 { return float64(e.Host.Now().UnixMilli()) }

func newDate(e *rt.Env, args []value.Value) *js.Date {
	switch {
	case len(args) == 0:
		return js.MakeDate(e, now(e))
	case len(args) > 1:
		return js.MakeDate(e, partsFrom(e, args).Local(e))
	}
	if other, ok := args[0].Object().(*js.Date); ok {
		return js.MakeDate(e, other.Millis)
	}
	v := js.ToPrimitive(e, args[0], js.NoHint)
	if v.Kind() == value.String {
		return js.MakeDate(e, ParseDate(e, v.Str()))
	}
	return js.MakeDate(e, js.ToNumber(e, v))
}

func fullYear(year float64) float64 {
	if year > -1 && year < 100 {
		return 1900 + math.Trunc(year)
	}
	return year
}

func partsFrom(e *rt.Env, args []value.Value) js.Parts {
	parts := js.Parts{js.Year: math.NaN(), js.Day: 1}
	for i, arg := range args[:min(len(args), len(parts))] {
		parts[i] = js.ToNumber(e, arg)
	}
	parts[js.Year] = fullYear(parts[js.Year])
	return parts
}

// clock shows a date in the flow's zone or in UTC.
type clock struct{ utc bool }

func (k clock) declare(c rt.Decl, infix, where string) {
	c.Method("get"+infix+"Day", "The day of the week "+where+", from 0 for Sunday.", k.getter(func(t date.DateTime) int { return t.Date().Weekday() % 7 }))
	for i, name := range []string{"FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"} {
		what := [...]string{"year", "month, from 0,", "day of the month", "hour", "minute", "second", "millisecond"}[i] + " " + where
		c.Method("get"+infix+name, "The "+what+".", k.getter(partOf(i)))
		most := js.Milliseconds + 1 - i
		if i <= js.Day {
			most = js.Day + 1 - i
		}
		c.Method("set"+infix+name, "Sets the "+what+", and any lesser parts that are given.", rt.Variadic(func(e *rt.Env, args []value.Value) float64 {
			return k.set(e, args[0].Object().(*js.Date), i, args[1:min(len(args), 1+most)])
		}, rt.Any, rt.Double.Type(), rt.Double.Type())).Mutates()
	}
}

// partOf returns what gives one of js.PartsOf, with no work for the others.
func partOf(i int) func(date.DateTime) int {
	return func(t date.DateTime) int {
		var parts [js.Milliseconds + 1]int
		if parts[js.Milliseconds] = int(t.Nanos / 1e6); i <= js.Day {
			parts[js.Year], parts[js.Month], parts[js.Day] = t.Date().Civil()
			parts[js.Month]--
		} else {
			parts[js.Hours], parts[js.Minutes], parts[js.Seconds] = t.Time().Clock()
		}
		return parts[i]
	}
}

func (k clock) shows(e *rt.Env, d *js.Date) date.DateTime {
	if k.utc {
		return date.FromMillis(int64(d.Millis)).UTC()
	}
	return d.Moment(e).Local()
}

func (k clock) getter(get func(date.DateTime) int) *rt.Impl {
	return rt.Fn1(func(e *rt.Env, d *js.Date) float64 {
		if !d.Valid() {
			return d.Millis
		}
		return float64(get(k.shows(e, d)))
	})
}

// set replaces the parts from first on. Only setting the year revives an invalid date.
func (k clock) set(e *rt.Env, d *js.Date, first int, numbers []value.Value) float64 {
	parts := js.Parts{js.Year: math.NaN(), js.Day: 1}
	if d.Valid() {
		parts = js.PartsOf(k.shows(e, d))
	}
	for i, n := range numbers {
		parts[first+i] = n.Double()
	}
	if k.utc {
		d.Millis = js.Clip(parts.UTC())
	} else {
		d.Millis = js.Clip(parts.Local(e))
	}
	return d.Millis
}

func declareDateText(c rt.Decl) {
	method := func(name, doc string, write func(*js.Date, *rt.Env, []byte) []byte) {
		c.Method(name, doc, rt.Fn1(func(e *rt.Env, d *js.Date) string {
			if !d.Valid() {
				return js.InvalidDate
			}
			return e.String(write(d, e, e.Buffer()))
		}))
	}
	method("toString", "The date as Thu Feb 29 2024 13:05:00 GMT-0500 (EST).", (*js.Date).AppendText)
	method("toDateString", "The date as Thu Feb 29 2024.", (*js.Date).AppendDay)
	method("toTimeString", "The time as 13:05:00 GMT-0500 (EST).", (*js.Date).AppendClock)
	for _, name := range []string{"toUTCString", "toGMTString"} {
		method(name, "The date as Thu, 29 Feb 2024 18:05:00 GMT.", func(d *js.Date, _ *rt.Env, dst []byte) []byte { return d.AppendUTC(dst) })
	}
	method("toLocaleString", "The date as February 29, 2024 1:05:00 PM EST.", inEnglish("January 2, 2006 3:04:05 PM MST"))
	method("toLocaleDateString", "The date as February 29, 2024.", inEnglish("January 2, 2006"))
	method("toLocaleTimeString", "The time as 1:05:00 PM EST.", inEnglish("3:04:05 PM MST"))
	c.Method("toISOString", "The date as 2024-02-29T18:05:00.000Z.", rt.Fn1(toISOString))
	c.Method("toJSON", "The same as toISOString, but null for an invalid date.", rt.Fn1(dateJSON).Returns(rt.String.OrNull()))
}

func inEnglish(layout string) func(*js.Date, *rt.Env, []byte) []byte {
	return func(d *js.Date, e *rt.Env, dst []byte) []byte {
		if !strings.HasPrefix(e.Host.Locale, "en") {
			panic(rt.Unsupportedf("a date's toLocaleString in the locale %q", e.Host.Locale))
		}
		return time.UnixMilli(int64(d.Millis)).In(e.Host.Zone).AppendFormat(dst, layout)
	}
}

func toISOString(e *rt.Env, d *js.Date) string {
	if !d.Valid() {
		panic(js.Errorf(js.RangeError, "Invalid time value"))
	}
	return e.String(d.AppendISO(e.Buffer()))
}

func dateJSON(e *rt.Env, d *js.Date) value.Value {
	if !d.Valid() {
		return value.Nil
	}
	return value.OfString(toISOString(e, d))
}
