package added

import (
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

const millisPerDay = 86_400_000

func declareCalendar(t *table) {
	const sample = "new Date(2009, 6, 23, 14, 46)"
	shown := func(code string) string { return "date2str(" + code + ", 'yyyy-MM-dd HH:mm')" }
	field := func(name, doc, want string, f func(*rt.Env, int64) int) {
		t.define(name, doc+" Null gives NaN.", spec{params: "D", ifNull: nan, call: func(a args) value.Value { return number(f(a.e, a.date(0))) }},
			rt.Fn1(func(e *rt.Env, d *js.Date) float64 { return float64(f(e, millisOf(d))) })).Example(name+"("+sample+")", want)
	}
	field("year", "The year of a date.", "2009", func(e *rt.Env, at int64) int { y, _ := yearAndMonth(e, at); return y })
	field("month", "The month of a date, from 0 for January.", "6", func(e *rt.Env, at int64) int { _, m := yearAndMonth(e, at); return m })
	field("quarter", "The quarter of a date, from 1.", "3", func(e *rt.Env, at int64) int { _, m := yearAndMonth(e, at); return m/3 + 1 })
	field("week", "The week of the year, by the rule of the flow's locale.", "30", func(e *rt.Env, at int64) int {
		return fieldOf(e, at, calendar.WeekOfYear)
	})
	t.define("getDayNumber", "getDayNumber(date, unit): the day of the year (y), of the month (m) or of the week (w, Sunday is 1), "+
		"or which such weekday of the month it is (wm).", spec{params: "Ds", ifNull: nan, call: func(a args) value.Value {
		if at, ok := a.instant(0); ok {
			return value.OfDouble(dayNumber(a.e, at, a.text(1)))
		}
		return value.Nil
	}}, rt.Fn2(func(e *rt.Env, d *js.Date, unit string) float64 { return dayNumber(e, millisOf(d), unit) })).
		Example(`getDayNumber(`+sample+`, 'w')`, "5")

	t.define("dateAdd", "dateAdd(date, unit, n): a date moved by years (y), months (m), weeks (w), days (d), working days (wd, only forward), "+
		"hours (hh), minutes (mi), seconds (ss) or milliseconds (ms). Any other unit changes nothing.",
		spec{params: "DSN", call: func(a args) value.Value { return value.OfObject(dateAdd(a.e, a.date(0), a.text(1), a.number(2))) }},
		rt.Fn3(func(e *rt.Env, d *js.Date, unit string, n float64) *js.Date { return dateAdd(e, millisOf(d), unit, n) })).
		Example(shown(`dateAdd(new Date(2024, 0, 31), 'm', 1)`), "2024-02-29 00:00")
	t.define("dateDiff", "dateDiff(from, to, unit): the difference, in the units of dateAdd; any other is days. Years and months subtract "+
		"the calendar's numbers, and working days are never negative. Null gives NaN.",
		spec{params: "DDS", ifNull: nan, call: func(a args) value.Value { return number(dateDiff(a.e, a.date(0), a.date(1), a.text(2))) }},
		rt.Fn3(func(e *rt.Env, from, to *js.Date, unit string) float64 {
			return float64(dateDiff(e, millisOf(from), millisOf(to), unit))
		})).Example(`dateDiff(new Date(2023, 11, 31), new Date(2024, 0, 1), 'y')`, "1")
	t.define("truncDate", "truncDate(date, level): clears the milliseconds (0), and the seconds (1), minutes (2), hours (3), day (4) and month (5).",
		spec{params: "Dn", call: func(a args) value.Value {
			if js.IsNullish(a.values[1]) {
				a.fail("needs a level from 0 to 5")
			}
			return value.OfObject(truncDate(a.e, a.date(0), a.number(1)))
		}}, rt.Fn2(func(e *rt.Env, d *js.Date, level float64) *js.Date { return truncDate(e, millisOf(d), level) })).
		Example(shown(`truncDate(`+sample+`, 4)`), "2009-07-01 00:00")
	t.define("isWorkingDay", "Whether a date is from Monday to Friday. What isn't a date gives null.",
		spec{params: "D", call: func(a args) value.Value {
			if at, ok := a.instant(0); ok {
				return value.OfBool(date.MondayToFriday.Has(dayOf(a.e, at)))
			}
			return value.Nil
		}}, rt.Fn1(func(e *rt.Env, d *js.Date) bool { return date.MondayToFriday.Has(dayOf(e, millisOf(d))) })).Example(`isWorkingDay(`+sample+`)`, "true")
	t.define("getNextWorkingDay", "The same time on the next day that is from Monday to Friday.",
		spec{params: "D", call: func(a args) value.Value { return value.OfObject(dateAdd(a.e, a.date(0), "wd", 1)) }},
		rt.Fn1(func(e *rt.Env, d *js.Date) *js.Date { return dateAdd(e, millisOf(d), "wd", 1) })).
		Example(shown(`getNextWorkingDay(new Date(2009, 6, 24, 9))`), "2009-07-27 09:00")
	t.define("getFiscalDate", "getFiscalDate(date, 'dd.MM.'): January 1st of the next year, moved by the days from that day of the date's year to the date.",
		spec{params: "DS", call: fiscalDate}).Example(shown(`getFiscalDate(`+sample+`, '01.07.')`), "2010-01-23 00:00")
}

func calendarAt(e *rt.Env, millis int64) calendar.Calendar {
	return calendar.At(millis, jtime.FlowZone(e), jtime.FlowNames(e).Weeks)
}

func fieldOf(e *rt.Env, millis int64, f calendar.Field) int {
	c := calendarAt(e, millis)
	return int(c.Get(f))
}

func dayOf(e *rt.Env, millis int64) date.Date { return jtime.FlowZone(e).Show(millis).Local().Date() }

// yearAndMonth counts years BC up, and months from 0, as Java's Calendar does.
func yearAndMonth(e *rt.Env, millis int64) (year, month int) {
	year, month, _ = dayOf(e, millis).HybridCivil()
	return max(year, 1-year), month - 1
}

func dayNumber(e *rt.Env, millis int64, unit string) float64 {
	f := calendar.DayOfYear
	switch strings.ToLower(unit) {
	case "m":
		f = calendar.DayOfMonth
	case "w":
		f = calendar.DayOfWeek
	case "wm":
		f = calendar.DayOfWeekInMonth
	}
	return float64(fieldOf(e, millis, f))
}

// elapsed returns the length of a unit that doesn't go by the calendar, or 0.
func elapsed(unit string) int64 {
	switch unit {
	case "hh":
		return 3_600_000
	case "mi":
		return 60_000
	case "ss":
		return 1000
	case "ms":
		return 1
	}
	return 0
}

func dateAdd(e *rt.Env, millis int64, unit string, amount float64) *js.Date {
	var f calendar.Field
	n := cut(amount)
	switch unit = strings.ToLower(unit); unit {
	case "y":
		f = calendar.Year
	case "m":
		f = calendar.Month
	case "w":
		f = calendar.WeekOfYear
	case "d":
		return newDate(e, jtime.FlowZone(e).AddDays(millis, int64(n)))
	case "wd":
		return newDate(e, addWorkingDays(e, millis, n))
	default:
		return newDate(e, millis+int64(n)*elapsed(unit))
	}
	c := calendarAt(e, millis)
	c.Add(f, int32(n))
	jtime.Check(c.Complete())
	return newDate(e, c.Millis())
}

// addWorkingDays goes a day at a time, since a day whose clocks skip the time moves it for good.
func addWorkingDays(e *rt.Env, millis int64, n int) int64 {
	c := calendarAt(e, millis)
	for n > 0 {
		e.Work(20)
		if c.Add(calendar.DayOfMonth, 1); date.MondayToFriday.Has(c.Day()) {
			n--
		}
	}
	return c.Millis()
}

func dateDiff(e *rt.Env, from, to int64, unit string) int64 {
	zone := jtime.FlowZone(e)
	span := to - from + 1000*int64(zone.Offset(to)-zone.Offset(from))
	switch unit = strings.ToLower(unit); unit {
	case "y", "m":
		y1, m1 := yearAndMonth(e, from)
		y2, m2 := yearAndMonth(e, to)
		if unit == "y" {
			return int64(y2 - y1)
		}
		return int64((y2-y1)*12 + m2 - m1)
	case "w":
		return span / millisPerDay / 7
	case "wd":
		return workingDays(dayOf(e, to), span)
	}
	if length := elapsed(unit); length != 0 {
		return span / length
	}
	return span / millisPerDay
}

// workingDays counts the weekdays on a walk from the last day back over a span, which may be negative.
func workingDays(last date.Date, span int64) int64 {
	days := (max(span, -span) + millisPerDay - 1) / millisPerDay
	if span >= 0 {
		last = last.AddDays(1 - days)
	}
	return date.MondayToFriday.Count(last, days)
}

func truncDate(e *rt.Env, millis int64, level float64) *js.Date {
	fields := [...]calendar.Field{calendar.Millisecond, calendar.Second, calendar.Minute, calendar.HourOfDay, calendar.DayOfMonth, calendar.Month}
	if known := level > -1 && level < float64(len(fields)); !known {
		panic(failure("truncDate", "needs a level from 0 to 5, not %s", js.AppendNumber(nil, level)))
	}
	c := calendarAt(e, millis)
	for _, f := range fields[:int(level)+1] {
		c.Set(f, calendar.Fields[f].Min)
	}
	jtime.Check(c.Complete())
	return newDate(e, c.Millis())
}

func fiscalDate(a args) value.Value {
	at, format := a.date(0), masks.Get(a.e, "dd.MM.yyyy", 0)
	year, _ := yearAndMonth(a.e, at)
	start := millisOf(parseDate(a.e, a.text(1)+strconv.Itoa(year), format))
	next := millisOf(parseDate(a.e, "01.01."+strconv.Itoa(year+1), format))
	return value.OfObject(dateAdd(a.e, next, "d", float64((at-start)/millisPerDay)))
}
