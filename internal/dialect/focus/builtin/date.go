package builtin

import (
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareDates(t *table) {
	t.define(withOutput("DATEADD(date, unit, count)"), "Adds years ('Y'), months ('M'), days ('D'), weekdays ('WD') or business days ('BD'). Months from a month's end reach a month's end.",
		func(c *call) operand.Operand {
			business := c.Settings.BusinessDays
			return c.day(c.apply(rt.Fn3(func(_ *rt.Env, days, unit, n int64) int64 {
				return operand.Offset(operand.DayOf(operand.Offset(addToDate(operand.DayOf(days), unit, min(max(n, -farthest), farthest), business))))
			}), c.days(0), choice(c, 1, dateUnits), c.long(2)))
		}).Example(`DATEADD('2024-01-30', 'M', 1)`, "2024-02-29").Example(`DATEADD('2024-02-29', 'M', 1)`, "2024-03-31").Example(`DATEADD('2024-03-01', 'WD', 1)`, "2024-03-04")
	t.define(withOutput("DATECVT(date, from_format, to_format)"), "Converts between smart and legacy dates. A format with no date options means a count of days. A bad date gives 0.",
		convertDate).Example(`DATECVT('2024-03-01', 'YYMD', 'A8MDYY')`, "03012024").Example(`DATECVT(10324, 'I6DMY', 'YYMD')`, "1924-03-01")
	t.define(withOutput("DATEDIF(from, to, unit)"), "The whole units between two dates, with the units of DATEADD.", func(c *call) operand.Operand {
		business := c.Settings.BusinessDays
		return c.of(usage.Must("I8"), c.apply(rt.Fn3(func(_ *rt.Env, from, to, unit int64) int64 {
			if to < from {
				return -unitsBetween(operand.DayOf(to), operand.DayOf(from), unit, business)
			}
			return unitsBetween(operand.DayOf(from), operand.DayOf(to), unit, business)
		}), c.days(0), c.days(1), choice(c, 2, dateUnits)))
	}).Example(`DATEDIF('2023-08-31', '2024-02-29', 'M')`, "6").Example(`DATEDIF('2024-03-11', '2024-03-01', 'WD')`, "-6")
	t.define(withOutput("DATEMOV(date, point)"), "Moves to the beginning or end of a week, month, quarter or year (BOW, EOW, BOM, EOM, BOQ, EOQ, BOY, EOY), "+
		"or to a weekday or business day: next (NWD, NBD), previous (PWD, PBD), same or later (WD+, BD+), same or earlier (WD-, BD-). A bad point gives 0.",
		func(c *call) operand.Operand {
			business := c.Settings.BusinessDays
			days, point := c.days(0), c.apply(rt.Fn1(func(e *rt.Env, point string) string { return upper(e, chars.TrimEnd(point)) }), c.text(1).X)
			return c.day(c.apply(rt.Fn2(func(_ *rt.Env, days int64, point string) int64 {
				return operand.Offset(moveDate(operand.DayOf(days), point, business))
			}), days, point))
		}).Example(`DATEMOV('2024-02-10', 'EOQ')`, "2024-03-31").Example(`DATEMOV('2024-03-02', 'BOW')`, "2024-03-04").Example(`DATEMOV('2024-03-03', 'WD-')`, "2024-03-01")
	t.define("DPART(date, component, output)", "A date's YEAR, QUARTER, MONTH, DAY or WEEKDAY, as a number.", func(c *call) operand.Operand {
		return c.wholeOut(c.component(0, 1))
	}).Example(`DPART('2024-08-15', 'QUARTER', 'I1')`, "3")
	const fiscalArguments = "(date, lowest, start_month, start_day, numbering, output)"
	t.define("FIYR"+fiscalArguments, "The fiscal year. lowest is the date's smallest part: 'D', 'M' or 'Q'. 'FYS' numbers a year by its first day, and 'FYE' by its last.",
		func(c *call) operand.Operand {
			cycle := int64(10000)
			if c.output().Parts == "Y" {
				cycle = 100
			}
			return c.wholeOut(c.fiscal(func(year, _ int64) int64 { return year % cycle }))
		}).Example(`FIYR('2024-03-01', 'D', 4, 6, 'FYS', 'I4')`, "2023")
	t.define("FIQTR"+fiscalArguments, "The fiscal quarter, with the arguments of FIYR.", func(c *call) operand.Operand {
		return c.wholeOut(c.fiscal(func(_, quarter int64) int64 { return quarter }))
	}).Example(`FIQTR('2024-03-01', 'D', 4, 6, 'FYS', 'I1')`, "4")
	t.define("FIYYQ"+fiscalArguments, "The fiscal year and quarter as a YYQ date, with the arguments of FIYR.", func(c *call) operand.Operand {
		return c.deliver(c.of(usage.Must("YYQ"), c.fiscal(func(year, quarter int64) int64 { return (year-1901)*4 + quarter })))
	}).Example(`FPRINT(FIYYQ('2024-03-01', 'D', 4, 6, 'FYE', 'YYQ'), 'YYQ')`, "2024 Q4")
	t.define("TODAY(output)", "Today as mm/dd/yy, or as mm/dd/yyyy if the output has room.", func(c *call) operand.Operand {
		layout := "01/02/06"
		if c.output().Width >= 10 {
			layout = "01/02/2006"
		}
		return c.clockText(layout)
	}).Volatile().Example(`PATTERNS(TODAY('A10'))`, "99/99/9999")
	t.define("HHMMSS(output)", "The time now, as hh.mm.ss.", func(c *call) operand.Operand { return c.clockText("15.04.05") }).
		Volatile().Example(`PATTERNS(HHMMSS('A8'))`, "99.99.99")
}

// day returns a count of days in the format of the first argument, if that is a full smart date.
func (c *call) day(days tree.Expr) operand.Operand {
	if f := c.value(0).Format; f.Kind == usage.Date && f.Unit() == usage.Days {
		return c.of(f, days)
	}
	return c.of(c.Day(), days)
}

func (c *call) clockText(layout string) operand.Operand {
	return c.textOut(c.apply(operand.Volatile(rt.Fn0(func(e *rt.Env) string {
		return e.String(e.Host.Now().In(e.Host.Zone).AppendFormat(e.Buffer(), layout))
	}))), len(layout))
}

// The units of DATEADD and DATEDIF.
const (
	inYears int64 = iota + 1
	inMonths
	inDays
	inWeekdays
	inBusinessDays
)

var dateUnits = map[string]int64{"Y": inYears, "M": inMonths, "D": inDays, "WD": inWeekdays, "BD": inBusinessDays}

func monthEnd(d date.Date) date.Date {
	year, month, day := d.Civil()
	return d + date.Date(date.DaysIn(year, month)-day)
}

func addToDate(d date.Date, unit, n int64, business date.Workweek) date.Date {
	switch {
	case unit == inYears:
		return d.AddMonths(12 * n)
	case unit == inMonths && d == monthEnd(d):
		return monthEnd(d.AddMonths(n))
	case unit == inMonths:
		return d.AddMonths(n)
	case unit == inWeekdays:
		return date.MondayToFriday.Add(d, n)
	case unit == inBusinessDays:
		return business.Add(d, n)
	}
	return d.AddDays(n)
}

func unitsBetween(from, to date.Date, unit int64, business date.Workweek) int64 {
	switch unit {
	case inDays:
		return int64(to - from)
	case inWeekdays:
		return date.MondayToFriday.Count(from+1, int64(to-from))
	case inBusinessDays:
		return business.Count(from+1, int64(to-from))
	}
	months := from.MonthsUntil(to)
	if from.AddMonths(months+1) == to { // a month's end completes a month
		months++
	}
	if unit == inYears {
		return months / 12
	}
	return months
}

func moveDate(d date.Date, point string, business date.Workweek) date.Date {
	w := date.MondayToFriday
	if len(point) == 3 && (point[:2] == "BD" || point[1:] == "BD") {
		w = business
	}
	year, month, _ := d.Civil()
	switch quarter := month - (month-1)%3; point {
	case "BOM":
		return date.Of(year, month, 1)
	case "EOM":
		return monthEnd(d)
	case "BOQ":
		return date.Of(year, quarter, 1)
	case "EOQ":
		return date.Of(year, quarter+3, 0)
	case "BOY":
		return date.Of(year, 1, 1)
	case "EOY":
		return date.Of(year, 12, 31)
	case "BOW", "EOW":
		d = w.Nearest(d, 1)
		return d.AddDays(int64(1-d.Weekday()) + 4*truth(point == "EOW"))
	case "NWD", "NBD":
		return w.Add(d, 1)
	case "PWD", "PBD":
		return w.Add(d, -1)
	case "WD+", "BD+":
		return w.Nearest(d, 1)
	case "WD-", "BD-":
		return w.Nearest(d, -1)
	}
	return usage.Base
}

func convertDate(c *call) operand.Operand {
	o, from, to := c.value(0), c.format(1), c.format(2)
	switch {
	case o.Kind == operand.Open && from.IsLegacyDate():
		o = c.Convert(o, from, c.Field)
	case o.Kind == operand.Open && operand.IsDate(from):
		o = o.With(c.Day(), c.Days(o, from))
	case o.Kind == usage.Date || o.Kind == usage.DateTime:
	case from.IsLegacyDate():
		digits := operand.Whole
		digits.Name, digits.Layout = from.Name, from.Layout
		o = o.With(digits, c.Digits(o))
	case !operand.IsDate(from):
		o = o.With(c.Day(), c.Digits(o))
	default:
		o = c.Convert(o, from, "")
	}
	if !operand.IsDate(to) {
		if o = o.With(operand.Whole, c.Days(o, c.Day())); to.Kind == usage.Text {
			o = c.edited(o, to.Width)
		}
	}
	return c.Convert(o, to, c.Field)
}

// fiscal returns what result makes of a date's fiscal year and quarter.
func (c *call) fiscal(result func(year, quarter int64) int64) tree.Expr {
	byDay, byEnd := keyword(c, 1, map[string]bool{"D": true, "M": false, "Q": false}), keyword(c, 4, map[string]bool{"FYE": true, "FYS": false})
	return applyN(c, func(_ *rt.Env, a []value.Value) int64 {
		startMonth, startDay := a[1].Long(), a[2].Long()
		if !byDay {
			startDay = 1
		}
		if startMonth < 1 || startMonth > 12 || startDay < 1 || startDay > 31 {
			operand.Failf("a fiscal year can't start on day %d of month %d", startDay, startMonth)
		}
		year, month, day := operand.DayOf(a[0].Long()).Civil()
		months := int64(year*12+month) - startMonth - truth(int64(day) < min(startDay, int64(date.DaysIn(year, month))))
		return result(months/12+truth(byEnd && startMonth+startDay > 2), months%12/3+1)
	}, c.days(0), c.long(2), c.long(3))
}
