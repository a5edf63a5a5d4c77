package rowapi

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// move changes a date by its calendar. Null stays as it is.
func (v *Value) move(e *rt.Env, method string, f func(c *jdate.Calendar)) *Value {
	if v.use(e, date).null {
		return v
	}
	if v.typ != date {
		panic(v.wrongType(method, "a Date"))
	}
	c := jdate.NewCalendar(e, millisOf(e, v.must(e, date)), jtime.FlowZone(e))
	f(c)
	return v.set(newDate(e, c.Done().Millis()))
}

func declareDates(lib *rt.Library) {
	c := lib.Class(ValueClass)
	c.Method("sysdate", "Becomes the present.", rt.Fn1(func(e *rt.Env, v *Value) *Value { return v.set(newDate(e, jtime.Now(e).Millis())) })).Volatile()
	adding := func(name, doc string, field calendar.Field) {
		c.Method(name, doc, rt.Fn2(func(e *rt.Env, v *Value, n int32) *Value {
			return v.move(e, name, func(c *jdate.Calendar) { c.Add(field, n) })
		}))
	}
	adding("add_days", "Moves the date by days.", calendar.DayOfMonth)
	adding("add_months", "Moves the date by months. A day that the new month lacks becomes its last.", calendar.Month)
	toDay := func(name, doc string, day func(*jdate.Calendar) int32) {
		c.Method(name, doc, rt.Fn1(func(e *rt.Env, v *Value) *Value {
			v.must(e, date)
			return v.move(e, name, func(c *jdate.Calendar) { c.Set(calendar.DayOfMonth, day(c)) })
		}))
	}
	toDay("first_day", "Moves the date to the first day of its month.", func(*jdate.Calendar) int32 { return 1 })
	toDay("last_day", "Moves the date to the last day of its month.", func(c *jdate.Calendar) int32 { return c.ActualMax(calendar.DayOfMonth) })
	c.Method("trunc", "Rounds a Number down, to some decimals or none, or cuts a date to its day. As in Kettle, a BigNumber "+
		"stays as it is, and so does a date if a level is given.", rt.Fn1(func(e *rt.Env, v *Value) *Value {
		if truncNumber(e, v, 0) {
			return v
		}
		return v.move(e, "trunc", func(c *jdate.Calendar) {
			for f := calendar.HourOfDay; f <= calendar.Millisecond; f++ {
				c.Set(f, 0)
			}
		})
	}), rt.Fn2(func(e *rt.Env, v *Value, level int32) *Value {
		if !truncNumber(e, v, level) && !v.null && (level < 0 || level > 5) {
			panic(rt.Errorf(valueException, "trunc needs a level from 0 to 5, not %d", level))
		}
		return v
	}))
}

// truncNumber reports false, and does nothing, if the Value is a date.
func truncNumber(e *rt.Env, v *Value, decimals int32) bool {
	if v.held.Kind() == value.Cell && !e.Fields[v.held.Column()].Sample.Numeric() {
		v.use(e, date)
	}
	if v.typ != date && v.numeric(e, "trunc") && v.typ == number {
		scale := math.Pow10(int(decimals))
		v.setNumber(math.Floor(v.number(e)*scale) / scale)
	}
	return v.typ != date
}
