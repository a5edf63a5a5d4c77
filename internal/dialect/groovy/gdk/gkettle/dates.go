package gkettle

import (
	"cmp"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareDates(declare declarer) {
	const day, other = "'2021/01/03 16:15:30.000'", "'2020/12/30 18:00:00.000'"
	declare("datePart", "A part of a date: year, quarter, month, week, day, dayOfYear, dayOfWeek (Sunday is 1), hour, minute, second, isoYear or isoWeek.",
		day+", 'isoWeek'", "53", rt.Fn2(datePart).Returns(rt.Long.OrNull()))
	declare("dateAdd", "A date moved by some months, days, hours, minutes or seconds.",
		day+", 1, 'months'", "2021-02-03T16:15:30", rt.Fn3(dateAdd).Returns(rt.LocalDateTime.OrNull()))
	declare("dateDiff", "The first date less the second, in whole days, hours, minutes, seconds or milliseconds; or the workingDays among them, with both ends.",
		day+", "+other+", 'days'", "3", rt.Fn3(dateDiff).Returns(rt.Long.OrNull()))
	declare("addTime", "A date moved on by a time of day, which is text with a mask, or for a null mask HH:mm:ss. With no time, the date as it is.",
		day+", '01:00:00', null", "2021-01-03T17:15:30",
		rt.Fn3(addTime).Takes(1, rt.String.OrNull()).Takes(2, rt.String.OrNull()).Returns(rt.LocalDateTime.OrNull()))
	declare("dateAt", "A date moved to midnight, or at the same time of day to firstOfMonth or lastOfMonth.",
		day+", 'midnight'", "2021-01-03T00:00", rt.Fn2(dateAt).Returns(rt.LocalDateTime.OrNull()))
}

func unknownWord(unit string) *rt.Exception {
	return rt.Errorf(rt.IllegalArgument, "this function doesn't take '%s'", unit)
}

func datePart(e *rt.Env, v value.Value, part string) value.Value {
	if v = as(e, convert.Date, v); v.IsNull() {
		return v
	}
	d, clock := v.DateTime().Date(), v.DateTime().Time()
	var n int
	switch part {
	case "year":
		n, _, _ = d.Civil()
	case "quarter":
		_, n, _ = d.Civil()
		n = (n + 2) / 3
	case "month":
		_, n, _ = d.Civil()
	case "week":
		_, n = jtime.FlowNames(e).Weeks.YearWeek(d)
	case "day":
		_, _, n = d.Civil()
	case "dayOfYear":
		n = d.YearDay()
	case "dayOfWeek":
		n = calendar.Weekday(d)
	case "hour":
		n, _, _ = clock.Clock()
	case "minute":
		_, n, _ = clock.Clock()
	case "second":
		_, _, n = clock.Clock()
	case "isoYear":
		n, _ = date.ISOWeeks.YearWeek(d)
	case "isoWeek":
		_, n = date.ISOWeeks.YearWeek(d)
	default:
		panic(unknownWord(part))
	}
	return value.OfLong(int64(n))
}

func secondsIn(unit string) int64 {
	switch unit {
	case "days":
		return date.SecondsPerDay
	case "hours":
		return 3600
	case "minutes":
		return 60
	case "seconds":
		return 1
	}
	panic(unknownWord(unit))
}

func dateAdd(e *rt.Env, v, count value.Value, unit string) value.Value {
	if v, count = as(e, convert.Date, v), as(e, convert.Integer, count); v.IsNull() || count.IsNull() {
		return value.Nil
	}
	t, n := v.DateTime(), count.Long()
	switch {
	case n != int64(int32(n)):
		panic(rt.Errorf(rt.Arithmetic, "%d %s are too many to add to a date", n, unit))
	case unit == "months":
		return value.OfDateTime(t.Date().AddMonths(n).At(t.Time()))
	case unit == "days":
		return value.OfDateTime(t.Add(n*date.SecondsPerDay, 0))
	}
	// Smaller units are time that passes, whatever the clocks do.
	return as(e, convert.Date, value.OfLong(as(e, convert.Integer, v).Long()+1000*n*secondsIn(unit)))
}

func addTime(e *rt.Env, v, text, mask value.Value) value.Value {
	if v = as(e, convert.Date, v); v.IsNull() || isNull(text) {
		return v
	}
	reader := converters.Get(e, e.Concat("mask=", cmp.Or(mask.Str(), "HH:mm:ss")), int(convert.Date))
	millis := int64(converted(e, reader, text).DateTime().Time()) / 1e6
	return as(e, convert.Date, value.OfLong(as(e, convert.Integer, v).Long()+millis))
}

func dateDiff(e *rt.Env, a, b value.Value, unit string) value.Value {
	if a, b = as(e, convert.Date, a), as(e, convert.Date, b); a.IsNull() || b.IsNull() {
		return value.Nil
	}
	end, start := a.DateTime(), b.DateTime()
	millis := 1000*(end.Seconds-start.Seconds) + int64(end.Nanos-start.Nanos)/1e6
	switch {
	case unit == "milliseconds":
		return value.OfLong(millis)
	case unit == "workingDays" && millis < 0:
		return value.OfLong(-date.MondayToFriday.Count(end.Date(), 1-millis/(1000*date.SecondsPerDay)))
	case unit == "workingDays":
		return value.OfLong(date.MondayToFriday.Count(start.Date(), 1+millis/(1000*date.SecondsPerDay)))
	}
	return value.OfLong(millis / (1000 * secondsIn(unit)))
}

func dateAt(e *rt.Env, v value.Value, where string) value.Value {
	if v = as(e, convert.Date, v); v.IsNull() {
		return v
	}
	t := v.DateTime()
	switch year, month, _ := t.Date().Civil(); where {
	case "midnight":
		return value.OfDateTime(t.Date().At(0))
	case "firstOfMonth":
		return value.OfDateTime(date.Of(year, month, 1).At(t.Time()))
	case "lastOfMonth":
		return value.OfDateTime(date.OfClamped(year, month, 31).At(t.Time()))
	}
	panic(unknownWord(where))
}
