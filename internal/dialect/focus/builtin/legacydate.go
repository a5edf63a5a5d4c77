package builtin

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/operand"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// century is the day that the DA and DT functions count from, 1899-12-31.
const century = usage.Base - 365

func declareLegacyDates(t *table) {
	t.define("AYM(year_month, months, output)", "Adds months to a yymm or yyyymm number. A bad one gives 0.", func(c *call) operand.Operand {
		return c.legacyShift("YM", "YM", c.long(1), date.Date.AddMonths)
	}).Example(`AYM(202311, 3, 'I6')`, "202402")
	t.define("AYMD(date, days, output)", "Adds days to a yymmdd or yyyymmdd number. A bad one gives 0.", func(c *call) operand.Operand {
		return c.legacyShift("YMD", "YMD", c.long(1), date.Date.AddDays)
	}).Example(`AYMD(20240227, 3, 'I8')`, "20240301").Example(`AYMD(20230229, 3, 'I8')`, "0")
	t.define("CHGDAT(in_options, out_options, date, output)", "Reorders a date's digits. In the options, T asks for the month's short name and dashes, and X for its full name and blanks.",
		changeDate).Example(`CHGDAT('YYMD', 'YYMTD', '20090704', 'A11')`, "2009-JUL-04").Example(`CHGDAT('YYM', 'DMYYX', '202402', 'A17')`, "29 FEBRUARY 2024").
		Example(`CHGDAT('MDY', 'YYMD', '070409', 'A8')`, "19090704")
	for _, order := range []struct{ name, digits string }{
		{"YMD", "20240301"}, {"MDY", "3012024"}, {"DMY", "1032024"}, {"DYM", "1202403"}, {"MYD", "3202401"}, {"YDM", "20240103"},
	} {
		declareOrder(t, order.name, order.digits)
	}
	t.define("DOWK(date, output)", "The short name of the weekday of a yymmdd or yyyymmdd number.", weekdayName(false)).Example(`DOWK(20240301, 'A4')`, "FRI")
	t.define("DOWKL(date, output)", "The full name of the weekday of a yymmdd or yyyymmdd number.", weekdayName(true)).Example(`DOWKL(20240301, 'A12')`, "FRIDAY")
	t.define("GREGDT(julian, output)", "Turns yyddd or yyyyddd into yymmdd, or yyyymmdd if the output has room.", func(c *call) operand.Operand {
		return c.legacyShift("YJ", "YMD", operand.Long(0), date.Date.AddDays)
	}).Example(`GREGDT(2024061, 'I8')`, "20240301")
	t.define("JULDAT(date, output)", "Turns yymmdd or yyyymmdd into yyddd, or yyyyddd if the output has room.", func(c *call) operand.Operand {
		return c.legacyShift("YMD", "YJ", operand.Long(0), date.Date.AddDays)
	}).Example(`JULDAT(20240301, 'I5')`, "24061")
	t.define("YM(from, to, output)", "The months from one yymm or yyyymm number to another.", func(c *call) operand.Operand {
		return c.wholeOut(c.legacySpan("YM", date.Date.MonthsUntil))
	}).Example(`YM(202311, 202402, 'I3')`, "3")
}

// declareOrder declares the functions that are named for an order of digits. example is 1 March 2024 in it.
func declareOrder(t *table, order, example string) {
	t.define("DA"+order+"(date, output)", "The days since 1899-12-31 of a date whose digits are in the order "+order+". A bad one gives 0.", func(c *call) operand.Operand {
		in, digits := c.legacy(0, order)
		return c.wholeOut(c.apply(rt.Pure1(func(digits int64) int64 {
			d, ok := in.FromDigits(digits)
			return int64(d-century) * truth(ok)
		}), digits))
	}).Example(fmt.Sprintf("DA%s(%s, 'I8')", order, example), "45351")
	t.define("DT"+order+"(days, output)", "The date, in the order "+order+", that is some days after 1899-12-31.", func(c *call) operand.Operand {
		out := c.legacyOutput(order)
		return c.wholeOut(c.apply(rt.Pure1(func(days int64) int64 { return legacyDigits(&out, century+date.Date(days)) * truth(days != 0) }), c.long(0)))
	}).Example(fmt.Sprintf("DT%s(45351, 'I8')", order), example)
	if order == "YMD" || order == "MDY" || order == "DMY" {
		t.define(order+"(from, to)", "The days from one date to another, whose digits are in the order "+order+".", func(c *call) operand.Operand {
			return c.of(operand.Whole, c.legacySpan(order, func(from, to date.Date) int64 { return int64(to - from) }))
		}).Example(fmt.Sprintf("%s(%s, %s)", order, strings.Replace(example, "2024", "2023", 1), example), "366")
	}
}

// legacy returns an argument as the digits of a date in an order, and the layout that reads them.
func (c *call) legacy(i int, order string) (usage.Layout, tree.Expr) {
	layout, o := usage.Layout{Parts: order, Window: c.WindowFor(c.value(i))}, c.SampledDate(c.value(i), usage.Format{})
	if o.Kind == usage.Date || o.Kind == usage.DateTime {
		long := operand.Whole
		long.Parts = strings.Replace(order, "Y", "C", 1)
		o = c.Convert(o, long, "")
	}
	return layout, c.Digits(o)
}

// legacyOutput returns the layout of a result, whose year has four digits if the output has room for them.
func (c *call) legacyOutput(order string) usage.Layout {
	layout := usage.Layout{Parts: order}
	if c.output().Kind == usage.Date {
		operand.Refusef(c.args.At(c.last()), "%s gives the digits of a legacy date, so its output must be a format such as I8", c.name)
	}
	if c.output().Width >= layout.Digits()+2 {
		layout.Parts = strings.Replace(order, "Y", "C", 1)
	}
	return layout
}

func legacyDigits(layout *usage.Layout, d date.Date) int64 {
	if !usage.InRange(d) {
		return 0
	}
	return layout.ToDigits(d)
}

// farthest is more of any unit than lies between two dates, and keeps sums from overflowing.
const farthest = 10_000_000

// legacyShift reads the first argument in one order, moves it, and delivers it in another.
func (c *call) legacyShift(from, to string, by tree.Expr, move func(date.Date, int64) date.Date) operand.Operand {
	in, digits := c.legacy(0, from)
	out := c.legacyOutput(to)
	return c.wholeOut(c.apply(rt.Pure2(func(digits, n int64) int64 {
		d, ok := in.FromDigits(digits)
		return legacyDigits(&out, move(d, min(max(n, -farthest), farthest))) * truth(ok)
	}), digits, by))
}

func (c *call) legacySpan(order string, measure func(from, to date.Date) int64) tree.Expr {
	first, from := c.legacy(0, order)
	second, to := c.legacy(1, order)
	return c.apply(rt.Pure2(func(from, to int64) int64 {
		start, startOK := first.FromDigits(from)
		end, endOK := second.FromDigits(to)
		return measure(start, end) * truth(startOK && endOK)
	}), from, to)
}

func weekdayName(full bool) func(*call) operand.Operand {
	return func(c *call) operand.Operand {
		in, digits := c.legacy(0, "YMD")
		return c.textOut(c.apply(rt.Fn1(func(e *rt.Env, digits int64) string {
			d, ok := in.FromDigits(digits)
			if !ok {
				return ""
			}
			return e.String(usage.Naming{Upper: true, Full: full}.Append(e.Buffer(), date.WeekdayNames[d.Weekday()-1]))
		}), digits), 0)
	}
}

// dateOptions is one of CHGDAT's arguments.
type dateOptions struct {
	usage.Layout
	month     usage.Naming
	separator string
}

// parseDateOptions ignores any character that is not an option, as the vendor does.
func parseDateOptions(s string, window usage.Window) (o dateOptions) {
	o.Window = window
	for _, option := range strings.ReplaceAll(strings.ToUpper(s), "YY", "\x00") {
		switch option {
		case 0:
			o.Parts += "C"
		case 'Y', 'M', 'D':
			o.Parts += string(option)
		case 'T':
			o.month, o.separator = usage.Naming{On: true, Upper: true}, "-"
		case 'X':
			o.month, o.separator = usage.Naming{On: true, Upper: true, Full: true}, " "
		}
	}
	return o
}

func changeDate(c *call) operand.Operand {
	var options [2]dateOptions
	for i := range options {
		if options[i] = parseDateOptions(c.constant(i, "date options"), c.Settings.Window); options[i].Parts == "" || len(options[i].Parts) > 3 {
			operand.Refusef(c.args.At(i), "CHGDAT's options are an order of D, M and Y or YY, and perhaps T or X")
		}
	}
	in, out, given := &options[0], &options[1], c.value(2)
	width, long := in.Digits(), in.HasLongYear()
	text := c.text
	if given.IsNumber() {
		text = func(int) operand.Operand { return c.edited(given, width) }
	}
	return c.textOut(c.apply(rt.Fn1(func(e *rt.Env, s string) string {
		if in.month.On {
			d, ok := in.ReadDate(s, false)
			year, month, day := d.Civil()
			return out.spell(e, usage.Fields{Year: year, Month: month, Day: day}, ok && d != usage.Base)
		}
		s = chars.TrimStart(s)
		digits, isNumber := usage.Number(s[:min(width, len(s))])
		p, ok := in.Split(digits, long)
		if p.Year < 0 {
			p.Year = in.Year(99)
		}
		return out.spell(e, p, ok && isNumber && len(s) >= width)
	}), text(2).X), 0)
}

// spell writes a date, or nothing if it is bad. An absent month or day is the last one.
func (o *dateOptions) spell(e *rt.Env, p usage.Fields, ok bool) string {
	if p.Month == 0 {
		p.Month = 12
	}
	if p.Day == 0 && p.Month <= 12 {
		p.Day = date.DaysIn(p.Year, p.Month)
	}
	if !ok || !date.Valid(p.Year, p.Month, p.Day) {
		return ""
	}
	b := e.Buffer()
	for i := range len(o.Parts) {
		if i > 0 && o.month.On {
			b = append(b, o.separator[0])
		}
		switch part := o.Parts[i]; {
		case part == 'C':
			b = date.AppendPair(date.AppendPair(b, p.Year/100), p.Year%100)
		case part == 'Y':
			b = date.AppendPair(b, p.Year%100)
		case part == 'D':
			b = date.AppendPair(b, p.Day)
		case o.month.On:
			b = o.month.Append(b, date.MonthNames[p.Month-1])
		default:
			b = date.AppendPair(b, p.Month)
		}
	}
	return e.String(b)
}
