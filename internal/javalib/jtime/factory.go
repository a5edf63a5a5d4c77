package jtime

import (
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// number reads argument i, an int or a Month, or gives 0 if there are too few.
func number(args []value.Value, i int) int64 {
	if i >= len(args) {
		return 0
	}
	if m, ok := args[i].Object().(*month); ok {
		return int64(m.Ordinal + 1)
	}
	return args[i].Long()
}

// DateFrom makes a date of a year, a month and a day.
func DateFrom(_ *rt.Env, args []value.Value) date.Date {
	return Must(temporal.DateOf(number(args, 0), number(args, 1), number(args, 2)))
}

// TimeFrom makes a time of an hour, a minute and, if they are there, a second and nanoseconds.
func TimeFrom(_ *rt.Env, args []value.Value) date.Time {
	return Must(temporal.TimeOf(number(args, 0), number(args, 1), number(args, 2), number(args, 3)))
}

// DateTimeFrom makes a date of three arguments, and a time of the rest.
func DateTimeFrom(e *rt.Env, args []value.Value) date.DateTime {
	return DateFrom(e, args).At(TimeFrom(e, args[3:]))
}

// byMonth declares f for n ints, and again with a Month as the one at an index.
func byMonth[R any](f func(*rt.Env, []value.Value) R, n, index int, result temporal.Kind) []*rt.Impl {
	return []*rt.Impl{Gives(result, rt.FnN(f, Ints(n)...)), Gives(result, rt.FnN(f, Ints(n)...).Takes(index, MonthClass.Type()))}
}

// AtOffset returns a local date and time, or a local time, at an offset.
func AtOffset(t temporal.Value, offset *Zone) (temporal.Value, error) {
	kind := temporal.OffsetDateTime
	if !t.Kind.Has(temporal.EpochDay) {
		kind = temporal.OffsetTime
	}
	return temporal.Value{Form: temporal.Form{Kind: kind, Offset: offset.Offset(0)}, Date: t.Date, Time: t.Time}, nil
}

// AtZone returns the same wall clock in a zone.
func AtZone(t temporal.Value, zone *Zone) (temporal.Value, error) { return t.AtZone(zone.Zone), nil }

func sameInstant(t temporal.Value, zone *Zone) (temporal.Value, error) {
	return temporal.InZone(t.Moment(), zone.Zone), temporal.EpochDay.Check(int64(t.Date))
}

// placed declares the overloads of `of` that take a date, a time and a zone or an offset.
func placed(kind temporal.Kind, zoneClass *rt.Class, place func(temporal.Value, *Zone) (temporal.Value, error)) []*rt.Impl {
	at := func(e *rt.Env, t date.DateTime, zone *Zone) value.Value {
		return BoxIn(e, Must(place(temporal.FromDateTime(t), zone)))
	}
	zone := zoneClass.Type()
	return []*rt.Impl{
		Gives(kind, rt.Fn2(at).Takes(1, zone)),
		Gives(kind, rt.Fn3(func(e *rt.Env, d date.Date, t date.Time, z *Zone) value.Value { return at(e, d.At(t), z) }).Takes(2, zone)),
		Gives(kind, rt.FnN(func(e *rt.Env, args []value.Value) value.Value {
			return at(e, DateTimeFrom(e, args[:7]), args[7].Object().(*Zone))
		}, append(Ints(7), zone)...)),
	}
}

func from(kind temporal.Kind) *rt.Impl {
	return Gives(kind, rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
		if p, ok := v.Object().(*parsed); ok {
			return Result(p.As(kind))
		}
		return BoxIn(e, Must(Read(v).As(kind)))
	}), AccessorClass)
}

func declareFactories(lib *rt.Library) {
	Accessors(lib).Static("from", "The part of another date or time that this class holds.", from).
		Example(Uses+`LocalDate.from(LocalDateTime.of(2024, 2, 29, 13, 5))`, "2024-02-29")
	On(lib, temporal.LocalDateTime, temporal.LocalDate, temporal.LocalTime, temporal.OffsetDateTime, temporal.ZonedDateTime, temporal.OffsetTime).
		Static("ofInstant", "What a zone's clocks show at an instant.", func(kind temporal.Kind) *rt.Impl {
			return Gives(kind, rt.Pure2(func(v value.Value, z *Zone) value.Value { return Box(Must(sameInstant(Read(v), z)).Keep(kind)) }), InstantClass)
		}).Example(Uses+`LocalDateTime.ofInstant(Instant.EPOCH, ZoneId.of('Asia/Tokyo'))`, "1970-01-01T09:00")
	declareLocalFactories(lib)
	declarePartialFactories(lib)

	c := lib.Class(rt.OffsetDateTime)
	c.Static("of", "A date and time at an offset.", placed(temporal.OffsetDateTime, OffsetClass, AtOffset)...).
		Example(Uses+`OffsetDateTime.of(2024, 2, 29, 13, 5, 0, 0, ZoneOffset.ofHours(1))`, "2024-02-29T13:05+01:00")
	c = lib.Class(ZonedClass)
	c.Static("of", "A date and time in a zone; a time that the clocks skip moves forward.", placed(temporal.ZonedDateTime, ZoneClass, AtZone)...).
		Example(Uses+`ZonedDateTime.of(2024, 3, 31, 2, 30, 0, 0, ZoneId.of('Europe/Paris'))`, "2024-03-31T03:30+02:00[Europe/Paris]")
	lib.Class(Classes[temporal.OffsetTime]).Static("of", "A time at an offset.",
		Gives(temporal.OffsetTime, rt.Pure2(func(t date.Time, z *Zone) value.Value { return Result(AtOffset(temporal.FromTime(t), z)) }).Takes(1, OffsetClass.Type())),
		Gives(temporal.OffsetTime, rt.FnN(func(e *rt.Env, args []value.Value) value.Value {
			return Result(AtOffset(temporal.FromTime(TimeFrom(e, args[:4])), args[4].Object().(*Zone)))
		}, append(Ints(4), OffsetClass.Type())...))).
		Example(Uses+`OffsetTime.of(LocalTime.NOON, ZoneOffset.UTC)`, "12:00Z")

	c = lib.Class(InstantClass)
	instant := func(seconds, nanos int64) value.Value { return Result(temporal.InstantOf(seconds, nanos)) }
	limits := temporal.InstantSeconds.Range()
	c.Constant("EPOCH", "1970-01-01T00:00:00Z.", instant(0, 0))
	c.Constant("MIN", "The first instant.", instant(limits.Min, 0))
	c.Constant("MAX", "The last instant.", instant(limits.Max, 1e9-1))
	c.Static("ofEpochSecond", "The instant some seconds, and nanoseconds, after 1970 began.",
		Gives(temporal.Instant, rt.Fn1(func(e *rt.Env, seconds int64) value.Value { return BoxIn(e, Must(temporal.InstantOf(seconds, 0))) })),
		Gives(temporal.Instant, rt.Pure2(instant))).
		Example(Uses+`Instant.ofEpochSecond(86400)`, "1970-01-02T00:00:00Z")
	c.Static("ofEpochMilli", "The instant some milliseconds after 1970 began.",
		Gives(temporal.Instant, rt.Fn1(func(e *rt.Env, millis int64) value.Value {
			return BoxIn(e, temporal.FromInstant(date.FromMillis(millis)))
		}))).
		Example(Uses+`Instant.ofEpochMilli(-1)`, "1969-12-31T23:59:59.999Z")
}

func declareLocalFactories(lib *rt.Library) {
	c := lib.Class(rt.LocalDate)
	c.Constant("MIN", "The first date.", value.OfDate(date.MinDate))
	c.Constant("MAX", "The last date.", value.OfDate(date.MaxDate))
	c.Constant("EPOCH", "1970-01-01.", value.OfDate(0))
	c.Static("of", "The date of a year, a month from 1 and a day.", byMonth(DateFrom, 3, 1, temporal.LocalDate)...).
		Example(Uses+`LocalDate.of(2024, Month.MARCH, 1)`, "2024-03-01")
	c.Static("ofYearDay", "A day of a year, from 1.", rt.Pure2(func(y, d int32) date.Date { return Must(temporal.DateOfYearDay(int64(y), int64(d))) })).
		Example(Uses+`LocalDate.ofYearDay(2024, 60)`, "2024-02-29")
	c.Static("ofEpochDay", "The date some days after 1970-01-01.", rt.Pure1(func(n int64) date.Date { return Must(date.Date(n), temporal.EpochDay.Check(n)) })).
		Example(Uses+`LocalDate.ofEpochDay(365)`, "1971-01-01")

	c = lib.Class(rt.LocalTime)
	c.Constant("MIN", "00:00.", value.OfTime(0))
	c.Constant("MIDNIGHT", "00:00.", value.OfTime(0))
	c.Constant("NOON", "12:00.", value.OfTime(12*date.Hour))
	c.Constant("MAX", "The last nanosecond of the day.", value.OfTime(date.Day-1))
	c.Static("of", "The time of an hour and a minute, and optionally a second and nanoseconds.",
		rt.FnN(TimeFrom, Ints(2)...), rt.FnN(TimeFrom, Ints(3)...), rt.FnN(TimeFrom, Ints(4)...)).Example(Uses+`LocalTime.of(9, 5, 30)`, "09:05:30")
	ofDay := func(f temporal.Field) *rt.Impl {
		return rt.Pure1(func(n int64) date.Time { return Must(temporal.FromTime(0).With(f, n)).Time })
	}
	c.Static("ofSecondOfDay", "The time some seconds after midnight.", ofDay(temporal.SecondOfDay)).Example(Uses+`LocalTime.ofSecondOfDay(3660)`, "01:01")
	c.Static("ofNanoOfDay", "The time some nanoseconds after midnight.", ofDay(temporal.NanoOfDay))

	c = lib.Class(rt.LocalDateTime)
	c.Constant("MIN", "The first date and time.", value.OfDateTime(date.MinDate.At(0)))
	c.Constant("MAX", "The last date and time.", value.OfDateTime(date.MaxDate.At(date.Day-1)))
	overloads := []*rt.Impl{rt.Pure2(date.Date.At)}
	for n := 5; n <= 7; n++ {
		overloads = append(overloads, byMonth(DateTimeFrom, n, 1, temporal.LocalDateTime)...)
	}
	c.Static("of", "A date and a time, whole or by their fields.", overloads...).Example(Uses+`LocalDateTime.of(2024, 2, 29, 13, 5)`, "2024-02-29T13:05")
	c.Static("ofEpochSecond", "What clocks at an offset show some seconds and nanoseconds after 1970 began.",
		rt.Fn3(func(_ *rt.Env, seconds int64, nanos int32, offset *Zone) date.DateTime {
			Check(temporal.NanoOfSecond.Check(int64(nanos)))
			return Must(sameInstant(Must(temporal.InstantOf(seconds, int64(nanos))), offset)).Local()
		}).Takes(2, OffsetClass.Type())).Example(Uses+`LocalDateTime.ofEpochSecond(60, 0, ZoneOffset.UTC)`, "1970-01-01T00:01")
}

func declarePartialFactories(lib *rt.Library) {
	first := func(kind temporal.Kind, year, month int64) value.Value {
		return Box(temporal.Value{Form: temporal.Form{Kind: kind}, Date: Must(temporal.DateOf(year, month, 1))})
	}
	lib.Class(YearMonthClass).Static("of", "A month, from 1, of a year.", byMonth(func(_ *rt.Env, args []value.Value) value.Value {
		return first(temporal.YearMonth, number(args, 0), number(args, 1))
	}, 2, 1, temporal.YearMonth)...).Example(Uses+`YearMonth.of(2024, 2)`, "2024-02")
	lib.Class(MonthDayClass).Static("of", "A day of a month, in no year.", byMonth(func(_ *rt.Env, args []value.Value) value.Value {
		return Result(temporal.MonthDayOf(number(args, 0), number(args, 1)))
	}, 2, 0, temporal.MonthDay)...).Example(Uses+`MonthDay.of(12, 25)`, "--12-25")
	c := lib.Class(YearClass)
	c.Constant("MIN_VALUE", "The first year.", value.OfInt(date.MinYear))
	c.Constant("MAX_VALUE", "The last year.", value.OfInt(date.MaxYear))
	c.Static("of", "A year.", Gives(temporal.YearOnly, rt.Pure1(func(y int32) value.Value { return first(temporal.YearOnly, int64(y), 1) }))).
		Example(Uses+`Year.of(2024).length()`, "366")
	c.Static("isLeap", "Whether a year has a February 29.", rt.Pure1(func(y int64) bool { return date.IsLeap(int(y)) })).Example(Uses+`Year.isLeap(1900)`, "false")
}
