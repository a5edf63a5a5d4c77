package builtin

import (
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func declareDateTimes(t *table) {
	t.define("HADD(time, unit, count, size, output)", "Adds a unit of DTADD, or a finer one. A size of 8, 10 or 12 keeps milliseconds, microseconds or nanoseconds.",
		func(c *call) operand.Operand { return c.timeOut(c.sum()) }).Example(`HADD(DT(2024/01/31 09:15), 'MONTH', 1, 8, 'HYYMDS')`, "2024-02-29T09:15:00")
	t.define("HCNVRT(time, format, length, output)", "A date-time as text, in a format in parentheses. It is blank if the length is too small.", func(c *call) operand.Operand {
		if c.format(1).Kind != usage.DateTime {
			operand.Refusef(c.args.At(1), "HCNVRT takes a date-time format, such as '(HYYMDS)'")
		}
		return c.textOut(c.apply(rt.Pure2(func(s string, n int64) string {
			if int64(len(s)) > n {
				return ""
			}
			return s
		}), c.shown(c.value(0), c.format(1)), c.long(2)), c.known(2))
	}).Example(`HCNVRT(DT(2024/03/01 21:15), '(HMtDkYYIB)', 30, 'A30')`, "Mar 01, 2024  9:15 PM")
	t.define("HDATE(time, output)", "The date of a date-time.", func(c *call) operand.Operand { return c.deliver(c.of(c.Day(), c.dateOf(c.dateTime(0)))) }).
		Example(`HDATE(DT(2024/03/01 21:15), 'YYMD')`, "2024-03-01")
	t.define("HDIFF(end, start, unit, output)", "The boundaries of a unit that are crossed from start to end.", func(c *call) operand.Operand { return c.wholeOut(c.difference()) }).
		Example(`HDIFF(DT(2024/03/02 00:10), DT(2024/03/01 23:50), 'DAY', 'D12')`, "1")
	t.define("HDTTM(date, size, output)", "The midnight that starts a date.", func(c *call) operand.Operand { return c.timeOut(c.DateTime(c.of(c.Day(), c.days(0)))) }).
		Example(`HDTTM('2024-03-01', 8, 'HYYMDS')`, "2024-03-01T00:00:00")
	t.define("HGETC(size, output)", "Now, in the flow's time zone.", func(c *call) operand.Operand { return c.timeOut(c.now(false)) }).
		Volatile().Example(`HGETC(8, 'HYYMDS') GT DT(2020/01/01)`, "1")
	t.define("HGETZ(size, output)", "Now, in UTC.", func(c *call) operand.Operand { return c.timeOut(c.now(true)) }).
		Volatile().Example(`HGETZ(8, 'HYYMDS') GT DT(2020/01/01)`, "1")
	t.define("HHMS(time, size, output)", "The time of day alone.", func(c *call) operand.Operand { return c.timeOut(c.apply(rt.Pure1(timeOfDay), c.dateTime(0))) }).
		Example(`HHMS(DT(2024/03/01 21:15), 8, 'HHIS')`, "21:15:00")
	t.define("HINPUT(length, text, size, output)", "Reads a date-time in any form that DT takes. A bad one gives none.", func(c *call) operand.Operand {
		order := c.DateOrder()
		return c.timeOut(c.apply(rt.Pure1(func(s string) date.DateTime {
			if t, ok := order.ReadDateTime(chars.TrimEnd(s), false); ok {
				return t
			}
			return usage.NoDateTime
		}), c.head(1, 0)))
	}).Example(`HINPUT(20, '1 MAR 2024 9:15pm', 8, 'HYYMDS')`, "2024-03-01T21:15:00")
	t.define("HMIDNT(time, size, output)", "The midnight that starts the day.", func(c *call) operand.Operand {
		return c.timeOut(c.apply(rt.Pure1(func(t date.DateTime) date.DateTime { return t.Date().At(0) }), c.dateTime(0)))
	}).Example(`HMIDNT(DT(2024/03/01 21:15), 8, 'HYYMDS')`, "2024-03-01T00:00:00")
	t.define("HNAME(time, component, output)", "A component as text: the month's short name, or digits.", componentName).
		Example(`HNAME(DT(2024/03/01 21:15), 'MONTH', 'A3')`, "MAR").Example(`HNAME(DT(2024/03/01 21:15), 'DAY', 'A2')`, "01")
	t.define("HPART(time, component, output)", "A component of DTPART, as a number.", func(c *call) operand.Operand { return c.wholeOut(c.component(0, 1)) }).
		Example(`HPART(DT(2024/03/01 21:15), 'DAY-OF-YEAR', 'I3')`, "61")
	t.define("HSETPT(time, component, value, size, output)", "Replaces a component. A value that it can't have gives no date-time.", func(c *call) operand.Operand {
		weeks := c.weeks()
		return c.timeOut(c.apply(rt.Fn3(func(_ *rt.Env, t date.DateTime, part, n int64) date.DateTime {
			return component(part).set(t, n, weeks)
		}), c.dateTime(0), choice(c, 1, components), c.long(2)))
	}).Example(`HSETPT(DT(2024/03/01 21:15), 'HOUR', 6, 8, 'HYYMDS')`, "2024-03-01T06:15:00")
	t.define("HTIME(size, time, output)", "The time of day in milliseconds, microseconds or nanoseconds, for a size of 8, 10 or 12.", func(c *call) operand.Operand {
		tick := int64(c.tick(0))
		return c.wholeOut(c.apply(rt.Pure1(func(t date.DateTime) int64 { return int64(t.Time()) / tick }), c.dateTime(1)))
	}).Example(`HTIME(8, DT(2024/03/01 00:01:02), 'D12')`, "62000")
	t.define("HYYWD(time, output)", "The year, week and weekday of ISO 8601.", func(c *call) operand.Operand {
		return c.textOut(c.apply(rt.Fn1(func(e *rt.Env, t date.DateTime) string {
			year, week := date.ISOWeeks.YearWeek(t.Date())
			b := date.AppendPair(append(date.AppendYear(e.Buffer(), year), "-W"...), week)
			return e.String(append(b, '-', byte('0'+t.Date().Weekday())))
		}), c.dateTime(0)), 10)
	}).Example(`HYYWD(DT(2023/01/01 12:00), 'A10')`, "2022-W52-7")
}

// tick returns the nanoseconds in the finest unit that a size argument keeps.
func (c *call) tick(i int) int32 {
	tick, ok := map[int]int32{8: 1e6, 10: 1e3, 12: 1}[c.known(i)]
	if !ok {
		operand.Refusef(c.args.At(i), "the size of a date-time is 8, 10 or 12")
	}
	return tick
}

// timeOut delivers a date-time for a function whose last arguments are a size and the output.
func (c *call) timeOut(t tree.Expr) operand.Operand {
	return c.deliver(c.of(c.Moment(), c.Coarsen(t, c.tick(c.last()-1), c.at)))
}

func componentName(c *call) operand.Operand {
	weeks := c.weeks()
	return c.textOut(c.apply(rt.Fn2(func(e *rt.Env, t date.DateTime, part int64) string {
		n := component(part).of(t, weeks)
		if component(part) == month && n > 0 {
			return e.String(usage.Naming{Upper: true}.Append(e.Buffer(), date.MonthNames[n-1]))
		}
		return e.String(date.AppendPadded(e.Buffer(), n, [...]int{0, 4, 1, 2, 2, 3, 1, 2, 2, 2, 2, 3, 6, 9}[part]))
	}), c.dateTime(0), choice(c, 1, components)), 0)
}
