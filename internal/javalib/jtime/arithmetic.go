package jtime

import (
	"cmp"
	"strings"

	"github.com/rowsmith/rowsmith/internal/javalib/jstream"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// AmountClass is what Duration and Period have in common.
var AmountClass = rt.ClassFor[Amount]("java.time.temporal.TemporalAmount").Immutable()

// Amount is a Duration or a Period.
type Amount interface {
	AddTo(t temporal.Value, sign int64) (temporal.Value, error)
	// Part returns how many of a unit the amount is made of.
	Part(u temporal.Unit) int64
}

// Direction is adding or subtracting.
type Direction struct {
	Verb, Adverb string
	Sign         int64
}

// Directions holds plus, then minus.
var Directions = [...]Direction{{"plus", "later", 1}, {"minus", "earlier", -1}}

// Move moves t by n units in the direction.
func (d Direction) Move(t temporal.Value, n int64, u temporal.Unit) (temporal.Value, error) {
	if d.Sign < 0 {
		return t.Minus(n, u)
	}
	return t.Plus(n, u)
}

// By is the overload that moves by a number of one unit.
func (d Direction) By(u temporal.Unit) Overload {
	return func(kind temporal.Kind) *rt.Impl {
		return Gives(kind, rt.Fn2(func(e *rt.Env, v value.Value, n int64) value.Value {
			if u == temporal.Days && kind == temporal.LocalDate && n == int64(int32(n)) && v.Date().AddDays(d.Sign*n).InRange() {
				return value.OfDate(v.Date().AddDays(d.Sign * n))
			}
			return BoxIn(e, Must(d.Move(Read(v), n, u)))
		}))
	}
}

func with(t temporal.Value, adjuster value.Value) (temporal.Value, error) {
	a, ok := adjuster.Object().(*dateAdjuster)
	if !ok {
		return t.WithParts(Read(adjuster))
	}
	if _, err := t.Get(temporal.DayOfMonth); err != nil {
		return t, err
	}
	return t.With(temporal.EpochDay, int64(a.adjust(t.Date)))
}

func until(start, end, unit value.Value) int64 {
	u := UnitOf(unit)
	if u == temporal.Days && start.Kind() == value.Date && end.Kind() == value.Date {
		return int64(end.Date() - start.Date())
	}
	return Must(Read(start).Until(Read(end), u))
}

func ordered(want int) Overload {
	return func(kind temporal.Kind) *rt.Impl {
		if kind == temporal.LocalDate {
			return Takes(rt.Fn2(func(_ *rt.Env, a, b value.Value) bool { return a.Date().Compare(b.Date()) == want }), rt.LocalDate)
		}
		return Takes(rt.Fn2(func(_ *rt.Env, a, b value.Value) bool { return Read(a).CompareInstant(Read(b)) == want }), Classes[kind])
	}
}

func declareArithmetic(lib *rt.Library) {
	dated := Dated(lib)
	temporals := dated.But(temporal.MonthDay)
	for i, d := range Directions {
		temporals.Method(d.Verb, "A copy that is "+d.Adverb+" by an amount, or by a number of a unit.",
			Changes(func(t temporal.Value, a Amount) (temporal.Value, error) { return a.AddTo(t, d.Sign) }),
			func(kind temporal.Kind) *rt.Impl {
				return Gives(kind, rt.Fn3(func(e *rt.Env, v value.Value, n int64, unit value.Value) value.Value {
					return BoxIn(e, Must(d.Move(Read(v), n, UnitOf(unit))))
				}), UnitClass)
			}).Example(leapDay+"."+d.Verb+"(Period.ofYears(1))", [...]string{"2025-02-28", "2023-02-28"}[i])
		for _, step := range [...]struct {
			unit temporal.Unit
			want [2]string
		}{
			{temporal.Years, [2]string{"2025-02-28", "2023-02-28"}}, {temporal.Months, [2]string{"2024-03-29", "2024-01-29"}},
			{temporal.Weeks, [2]string{"2024-03-07", "2024-02-22"}}, {temporal.Days, [2]string{"2024-03-01", "2024-02-28"}},
			{temporal.Hours, [2]string{"13:00", "11:00"}}, {temporal.Minutes, [2]string{"12:01", "11:59"}},
			{temporal.Seconds, [2]string{"12:00:01", "11:59:59"}}, {temporal.Nanos, [2]string{"12:00:00.000000001", "11:59:59.999999999"}},
		} {
			u, subject := step.unit, leapDay
			if u.TimeBased() {
				subject = Uses + "LocalTime.NOON"
			}
			temporals.where(func(k temporal.Kind) bool { return k.Counts(u) && (k != temporal.Instant || u <= temporal.Seconds) }).
				Method(d.Verb+u.String(), "A copy that is some "+strings.ToLower(u.String())+" "+d.Adverb+".", d.By(u)).
				Example(subject+"."+d.Verb+u.String()+"(1)", step.want[i])
		}
		On(lib, temporal.Instant).Method(d.Verb+"Millis", "A copy that is some milliseconds "+d.Adverb+".", d.By(temporal.Millis))
		On(lib, temporal.MonthOnly).Method(d.Verb, "The month that is some months "+d.Adverb+", going round.",
			Changes(func(t temporal.Value, n int64) (temporal.Value, error) {
				return temporal.FromMonth(int(t.Field(temporal.MonthOfYear)+23+d.Sign*(n%12))%12 + 1), nil
			})).Example(Uses+"Month.JANUARY."+d.Verb+"(1)", [...]string{"FEBRUARY", "DECEMBER"}[i])
		On(lib, temporal.WeekdayOnly).Method(d.Verb, "The day that is some days "+d.Adverb+", going round.",
			Changes(func(t temporal.Value, n int64) (temporal.Value, error) {
				return temporal.FromWeekday(t.Date.AddDays(d.Sign * (n % 7)).Weekday()), nil
			})).Example(Uses+"DayOfWeek.MONDAY."+d.Verb+"(1)", [...]string{"TUESDAY", "SUNDAY"}[i])
	}
	temporals.Method("with", "A copy changed by an adjuster, or with a field set.", Changes(with, adjusterClass), func(kind temporal.Kind) *rt.Impl {
		return Gives(kind, rt.Fn3(func(_ *rt.Env, v, field value.Value, n int64) value.Value {
			return Result(Read(v).With(fieldOf(field), n))
		}), FieldClass)
	}).Example(leapDay+".with(DayOfWeek.MONDAY)", "2024-02-26")
	On(lib, temporal.MonthDay).Method("with", "A copy in another month.", Changes(with, MonthClass))
	dated.Having(temporal.NanoOfSecond).Method("truncatedTo", "A copy without what is smaller than a unit.",
		Changes(func(t temporal.Value, unit value.Value) (temporal.Value, error) { return t.Truncate(UnitOf(unit)) }, UnitClass)).
		Example(usesTemporal+`LocalTime.of(9, 45).truncatedTo(ChronoUnit.HOURS)`, "09:00")
	lib.Class(rt.Temporal).Method("until", "The whole units from this to another date or time.",
		Takes(rt.Fn3(func(_ *rt.Env, start, end, unit value.Value) int64 { return until(start, end, unit) }), rt.Temporal, UnitClass)).
		Example(usesTemporal+`LocalDate.of(2024, 1, 31).until(LocalDate.of(2024, 3, 30), ChronoUnit.MONTHS)`, "1")
	c := lib.Class(rt.LocalDate)
	c.Method("until", "The period from this to another date.", rt.Fn2(periodBetween)).Example(leapDay+".until(LocalDate.of(2025, 4, 1))", "P1Y1M3D")
	c.Method("datesUntil", "A stream of the dates from this one up to but not including another, a day or a period apart.",
		rt.Fn2(func(e *rt.Env, start, end date.Date) *jstream.Stream {
			return datesUntil(e, start, end, &Period{temporal.Period{Days: 1}})
		}),
		rt.Fn3(datesUntil)).Example(leapDay+".datesUntil(LocalDate.of(2024, 3, 2)).toList()", "[2024-02-29, 2024-03-01]")

	dated.Method("isBefore", "Whether this is earlier than another.", ordered(-1)).Example(leapDay+".isBefore(LocalDate.of(2024, 3, 1))", "true")
	dated.Method("isAfter", "Whether this is later than another.", ordered(1)).Example(leapDay+".isAfter(LocalDate.of(2024, 2, 29))", "false")
	dated.But(temporal.LocalTime, temporal.Instant, temporal.YearMonth, temporal.MonthDay, temporal.YearOnly).
		Method("isEqual", "Whether this is the same day or instant as another.", ordered(0)).Example(leapDay+".isEqual(LocalDate.of(2024, 2, 29))", "true")
}

func datesUntil(e *rt.Env, start, end date.Date, step *Period) *jstream.Stream {
	months, days := step.TotalMonths(), int64(step.Days)
	sign := int64(cmp.Compare(months|days, 0))
	switch {
	case months < 0 && days > 0 || months > 0 && days < 0:
		panic(rt.Errorf(rt.IllegalArgument, "period months and days are of opposite sign"))
	case sign == 0:
		panic(rt.Errorf(rt.IllegalArgument, "step is zero"))
	case sign > 0 && end < start:
		panic(rt.Errorf(rt.IllegalArgument, "%v < %v", end, start))
	case sign < 0 && end > start:
		panic(rt.Errorf(rt.IllegalArgument, "%v > %v", end, start))
	}
	var steps int64
	return jstream.New(func() (value.Value, bool) {
		e.Work(1)
		d := start.AddMonths(steps * months).AddDays(steps * days)
		if int64(end.Compare(d)) != sign {
			return value.Nil, false
		}
		steps++
		return value.OfDate(d), true
	})
}
