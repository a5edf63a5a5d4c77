package builtin

import (
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// component is a part of a date-time, and the unit of that size.
type component int64

const (
	year component = iota + 1
	quarter
	month
	week
	dayOfYear
	weekday
	day
	hour
	minute
	second
	millisecond
	microsecond
	nanosecond
)

var components = map[string]component{
	"YEAR": year, "YY": year, "QUARTER": quarter, "QQ": quarter, "MONTH": month, "MM": month, "WEEK": week, "WK": week,
	"DAY_OF_YEAR": dayOfYear, "DAY-OF-YEAR": dayOfYear, "DY": dayOfYear, "WEEKDAY": weekday, "DW": weekday, "WW": weekday,
	"DAY": day, "DAY-OF-MONTH": day, "DAY_OF_MONTH": day, "DD": day, "HOUR": hour, "HH": hour, "MINUTE": minute, "MI": minute,
	"SECOND": second, "SS": second, "MILLISECOND": millisecond, "MS": millisecond, "MICROSECOND": microsecond, "MC": microsecond,
	"NANOSECOND": nanosecond, "NS": nanosecond,
}

// The sizes of the units: the largest in months, and the rest in nanoseconds.
var (
	monthsIn = [nanosecond + 1]int64{year: 12, quarter: 3, month: 1}
	nanosIn  = [nanosecond + 1]int64{
		week: 7 * int64(date.Day), dayOfYear: int64(date.Day), weekday: int64(date.Day), day: int64(date.Day),
		hour: int64(date.Hour), minute: int64(date.Minute), second: 1e9, millisecond: 1e6, microsecond: 1e3, nanosecond: 1,
	}
)

func (c *call) weeks() date.Weeks {
	return date.Weeks{First: c.Settings.WeekFirst, MinDays: c.Settings.WeekDays}
}

// component returns the part of argument i that another argument names.
func (c *call) component(i, name int) tree.Expr {
	weeks := c.weeks()
	return c.apply(rt.Pure2(func(t date.DateTime, part int64) int64 { return component(part).of(t, weeks) }), c.anyDate(i), choice(c, name, components))
}

// anyDate returns a date or a date-time as a LocalDateTime. A plain number counts days, as in a -SET.
func (c *call) anyDate(i int) tree.Expr {
	if o := c.value(i); o.IsNumber() {
		return c.DateTime(o.With(c.Day(), c.days(i)))
	}
	return c.dateTime(i)
}

func (part component) of(t date.DateTime, weeks date.Weeks) int64 {
	d := t.Date()
	if part <= day && d == usage.Base {
		return 0
	}
	switch part {
	case hour, minute, second:
		h, m, s := t.Time().Clock()
		return int64([...]int{h, m, s}[part-hour])
	case week:
		_, n := weeks.YearWeek(d)
		return int64(n)
	case weekday:
		return int64(weeks.Day(d))
	case dayOfYear:
		return int64(d.YearDay())
	case millisecond, microsecond, nanosecond:
		return int64(t.Nanos) / nanosIn[part]
	}
	y, m, dayOfMonth := d.Civil()
	return int64([...]int{year: y, quarter: (m + 2) / 3, month: m, day: dayOfMonth}[part])
}

// add moves t by n units. A day past the end of a month becomes its last.
func (part component) add(t date.DateTime, n int64) date.DateTime {
	const farthestSeconds = 1e12
	switch size := nanosIn[part]; {
	case part == weekday:
		operand.Failf("weekdays can't be added to a date-time")
	case size == 0:
		t = t.Date().AddMonths(min(max(n, -farthest), farthest) * monthsIn[part]).At(t.Time())
	case size >= 1e9:
		t = t.Add(min(max(n, -farthestSeconds), farthestSeconds)*(size/1e9), 0)
	default:
		t = t.Add(n/(1e9/size), n%(1e9/size)*size)
	}
	operand.DayOf(operand.Offset(t.Date()))
	return t
}

// start returns the beginning of the period of n units that t is in.
func (part component) start(t date.DateTime, n int64, weeks date.Weeks) date.DateTime {
	d := t.Date()
	switch {
	case monthsIn[part] > 0:
		months := monthOf(d)
		return date.Of(0, int(months-months%(n*monthsIn[part]))+1, 1).At(0)
	case part == week:
		return d.AddDays(int64(1 - weeks.Day(d))).At(0)
	}
	return d.At(t.Time() - t.Time()%date.Time(n*nanosIn[part]))
}

// between counts the boundaries of units from one time to another.
func (part component) between(from, to date.DateTime, weeks date.Weeks) int64 {
	seconds, size := to.Seconds-from.Seconds, nanosIn[part]
	switch {
	case size == 0:
		return monthOf(to.Date())/monthsIn[part] - monthOf(from.Date())/monthsIn[part]
	case part == week:
		return int64(part.start(to, 1, weeks).Date()-part.start(from, 1, weeks).Date()) / 7
	case size >= 1e9:
		return date.FloorDiv(to.Seconds, size/1e9) - date.FloorDiv(from.Seconds, size/1e9)
	case max(seconds, -seconds) > 9e9*size:
		operand.Failf("the difference is too large for an integer")
	}
	return seconds*(1e9/size) + int64(to.Nanos)/size - int64(from.Nanos)/size
}

// monthOf counts the months from January of the year 0.
func monthOf(d date.Date) int64 {
	y, m, _ := d.Civil()
	return int64(y*12 + m - 1)
}

// set replaces a component. A value that it can't have gives no date-time.
func (part component) set(t date.DateTime, n int64, weeks date.Weeks) date.DateTime {
	least := truth(part <= day)
	if n < least || n > [...]int64{0, 9999, 4, 12, 53, 366, 7, 31, 23, 59, 59, 999, 999_999, 999_999_999}[part] {
		return usage.NoDateTime
	}
	unit := part
	if part == weekday {
		unit = day
	}
	if t = unit.add(t, n-part.of(t, weeks)); part.of(t, weeks) != n {
		return usage.NoDateTime
	}
	return t
}

// difference lowers F(end, start, unit).
func (c *call) difference() tree.Expr {
	weeks := c.weeks()
	return c.apply(rt.Fn3(func(_ *rt.Env, end, start date.DateTime, unit int64) int64 {
		return component(unit).between(start, end, weeks)
	}), c.anyDate(0), c.anyDate(1), choice(c, 2, components))
}

// sum lowers F(date, unit, count).
func (c *call) sum() tree.Expr {
	return c.apply(rt.Fn3(func(_ *rt.Env, t date.DateTime, unit, n int64) date.DateTime {
		return component(unit).add(t, n)
	}), c.anyDate(0), choice(c, 1, components), c.long(2))
}

// now returns the time in the flow's zone, or in UTC.
func (c *call) now(utc bool) tree.Expr {
	return c.apply(operand.Volatile(rt.Fn0(func(e *rt.Env) date.DateTime {
		now := e.Host.Now().In(e.Host.Zone)
		_, offset := now.Zone()
		return date.DateTime{Seconds: now.Unix() + int64(offset)*truth(!utc), Nanos: int32(now.Nanosecond())}
	})))
}
