package builtin

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func declareSimplifiedDates(t *table) {
	t.define("DTADD(date, unit, count)", "Adds a YEAR, QUARTER, MONTH, WEEK, DAY, HOUR, MINUTE or SECOND to a date or a date-time.", func(c *call) operand.Operand {
		c.values[0] = c.SampledDate(c.value(0).ForDate(), usage.Format{})
		o, sum := c.value(0), c.sum()
		switch {
		case o.Kind == usage.DateTime:
			return c.of(o.Format, sum)
		case o.Kind == operand.Open || strings.Contains(o.Spelling, ":"):
			return c.of(c.Moment(), sum)
		}
		return c.day(c.dateOf(sum))
	}).Example(`DTADD('2024-01-31', MONTH, 1)`, "2024-02-29").Example(`DTADD(DT(2024/03/01 23:30), HOUR, 1)`, "2024-03-02T00:30:00")
	t.define("DTDIFF(end, start, unit)", "The boundaries of a unit that are crossed from start to end.",
		func(c *call) operand.Operand { return c.of(operand.Whole, c.difference()) }).Example(`DTDIFF('2024-01-01', '2023-12-31', YEAR)`, "1")
	t.define("DTPART(date, component)", "A component as a number: a unit of DTADD, DAY_OF_YEAR, WEEKDAY, MILLISECOND, MICROSECOND or NANOSECOND.",
		func(c *call) operand.Operand { return c.of(operand.Whole, c.component(0, 1)) }).Example(`DTPART('2024-03-01', WEEKDAY)`, "6")
	t.define("DTRUNC(date, period)\nDTRUNC(date, period, count)", "The start of a period that is one or count units long, or the WEEK_END, MONTH_END, QUARTER_END or YEAR_END.",
		truncateDate).Example(`DTRUNC('2024-03-01', WEEK)`, "2024-02-25").Example(`DTRUNC('2024-03-01', QUARTER_END)`, "2024-03-31").
		Example(`DTRUNC('2024-03-01', YEAR, 10)`, "2020-01-01").Example(`DTRUNC(DT(2024/03/01 10:44), MINUTE, 15)`, "2024-03-01T10:30:00")
	t.define("DT_CURRENT_DATE()", "Today, in the flow's time zone.", func(c *call) operand.Operand { return c.of(c.Day(), c.dateOf(c.now(false))) }).
		Volatile().Example(`DT_CURRENT_DATE() GT '2020-01-01'`, "1")
	t.define("DT_CURRENT_DATETIME(unit)", "Now, to the SECOND, MILLISECOND or MICROSECOND.", func(c *call) operand.Operand { return c.of(c.Moment(), c.nowTo()) }).
		Volatile().Example(`DTPART(DT_CURRENT_DATETIME(SECOND), MILLISECOND)`, "0")
	t.define("DT_CURRENT_TIME(unit)", "The time of day now, to the SECOND, MILLISECOND or MICROSECOND.", func(c *call) operand.Operand {
		return c.of(usage.Must("HHISn"), c.apply(rt.Pure1(timeOfDay), c.nowTo()))
	}).Volatile().Example(`DTPART(DT_CURRENT_TIME(SECOND), YEAR)`, "0")
	t.define("DT_FORMAT(date, format)", "A date or a date-time as text, as a format shows it.", printed).Example(`DT_FORMAT('2024-03-15', 'wrMtrDYY')`, "Friday, March 15 2024")
	t.define("DAYNAME(date)", "The weekday's name, in capitals.", named("WR")).Example(`DAYNAME('2024-03-01')`, "FRIDAY")
	t.define("MONTHNAME(date)", "The month's name, in capitals.", named("MTR")).Example(`MONTHNAME('2024-03-01')`, "MARCH")
}

func (c *call) dateOf(t tree.Expr) tree.Expr { return c.Days(c.of(c.Moment(), t), c.Day()) }

func (c *call) nowTo() tree.Expr {
	return c.Coarsen(c.now(false), keyword(c, 0, map[string]int32{"SECOND": 1e9, "MILLISECOND": 1e6, "MICROSECOND": 1e3}), c.at)
}

func timeOfDay(t date.DateTime) date.DateTime { return usage.Base.At(t.Time()) }

func named(format string) func(*call) operand.Operand {
	return func(c *call) operand.Operand { return c.varying(c.shownDay(c.days(0), usage.Must(format))) }
}

// periods holds a unit for its start, and its negative for its end.
var periods = map[string]component{
	"YEAR": year, "QUARTER": quarter, "MONTH": month, "WEEK": week, "DAY": day, "HOUR": hour, "MINUTE": minute, "SECOND": second,
	"MILLISECOND": millisecond, "YEAR_END": -year, "QUARTER_END": -quarter, "MONTH_END": -month, "WEEK_END": -week,
}

func truncateDate(c *call) operand.Operand {
	period, weeks, count := keyword(c, 1, periods), c.weeks(), operand.Long(1)
	unit := max(period, -period)
	if c.args.Len() == 3 {
		count = c.long(2)
	}
	// Periods must be of one size, so they must divide the next larger unit.
	within := [nanosecond]int64{quarter: 4, month: 12, week: 1, day: 1, hour: 24, minute: 60, second: 60, millisecond: 1000}[unit]
	t := c.apply(rt.Pure2(func(t date.DateTime, n int64) date.DateTime {
		if n < 1 || n > 9999 || within%n != 0 {
			operand.Failf("DTRUNC can't make equal periods of %d of these units", n)
		}
		if t = unit.start(t, n, weeks); period < 0 {
			return unit.add(t, n).Add(-date.SecondsPerDay, 0)
		}
		return t
	}), c.anyDate(0), count)
	if unit > day {
		return c.of(c.Moment(), t)
	}
	return c.day(c.dateOf(t))
}
