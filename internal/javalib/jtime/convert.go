package jtime

import (
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// AtTime joins a date with a LocalTime or an OffsetTime.
func AtTime(day temporal.Value, clock value.Value) (temporal.Value, error) {
	t := Read(clock)
	if t.Date = day.Date; t.Kind == temporal.OffsetTime {
		return t.Keep(temporal.OffsetDateTime), nil
	}
	return t.Keep(temporal.LocalDateTime), nil
}

// AtDate is AtTime the other way round.
func AtDate(clock temporal.Value, day date.Date) (temporal.Value, error) {
	return AtTime(temporal.FromDate(day), Box(clock))
}

// AtDay returns a day of a YearMonth.
func AtDay(month temporal.Value, day int32) (temporal.Value, error) {
	return month.Keep(temporal.LocalDate).With(temporal.DayOfMonth, int64(day))
}

// AtYear returns a MonthDay in a year; February 29 may become the 28th.
func AtYear(day temporal.Value, year int32) (temporal.Value, error) {
	return day.Keep(temporal.LocalDate).With(temporal.Year, int64(year))
}

// AtMonth returns a Month of a Year.
func AtMonth(year temporal.Value, month value.Value) (temporal.Value, error) {
	return year.Keep(temporal.YearMonth).With(temporal.MonthOfYear, number([]value.Value{month}, 0))
}

// AtMonthDay returns a MonthDay in a Year.
func AtMonthDay(year temporal.Value, day value.Value) (temporal.Value, error) {
	return AtYear(Read(day), int32(year.Date.Year()))
}

// ByOffset narrows the second parameter of an overload to ZoneOffset.
func ByOffset(o Overload) Overload {
	return func(kind temporal.Kind) *rt.Impl { return o(kind).Takes(1, OffsetClass.Type()) }
}

func sameInstantAs(kind temporal.Kind) Overload {
	return ByOffset(Joins(kind, func(t temporal.Value, offset *Zone) (temporal.Value, error) {
		moved, err := sameInstant(t, offset)
		return moved.Keep(kind), err
	}))
}

func declareConversions(lib *rt.Library) {
	declareJoins(lib)
	const paris = Uses + `ZonedDateTime.parse('2024-07-01T12:00+02:00[Europe/Paris]')`
	for _, kind := range [...]temporal.Kind{
		temporal.LocalDate, temporal.LocalTime, temporal.LocalDateTime, temporal.OffsetDateTime, temporal.ZonedDateTime, temporal.Instant, temporal.OffsetTime,
	} {
		Dated(lib).where(func(k temporal.Kind) bool {
			return k != kind && temporal.Value{Form: temporal.Form{Kind: k}}.CanBe(kind)
		}).
			Method("to"+kind.String(), "This as the class "+kind.String()+".", Part(kind))
	}
	local := On(lib, temporal.LocalDateTime)
	local.Method("atZone", "This wall clock in a zone.", Joins(temporal.ZonedDateTime, AtZone)).
		Example(leapEvening+".atZone(ZoneId.of('Asia/Tokyo'))", "2024-02-29T18:05:30+09:00[Asia/Tokyo]")
	local.Method("atOffset", "This wall clock at an offset.", ByOffset(Joins(temporal.OffsetDateTime, AtOffset))).
		Example(leapEvening+".atOffset(ZoneOffset.UTC)", "2024-02-29T18:05:30Z")
	local.Method("toInstant", "The instant when clocks at an offset show this.", ByOffset(Joins(temporal.Instant, func(t temporal.Value, z *Zone) (temporal.Value, error) {
		return temporal.FromInstant(t.Local().AtOffset(z.Offset(0))), nil
	}))).Example(leapEvening+".toInstant(ZoneOffset.ofHours(1))", "2024-02-29T17:05:30Z")
	local.Method("toEpochSecond", "The seconds from 1970 until clocks at an offset show this.", ByOffset(func(temporal.Kind) *rt.Impl {
		return rt.Pure2(func(t date.DateTime, z *Zone) int64 { return t.AtOffset(z.Offset(0)).Seconds })
	})).Example(leapEvening+".toEpochSecond(ZoneOffset.UTC)", "1709229930")
	On(lib, temporal.LocalTime).Method("atOffset", "This time at an offset.", ByOffset(Joins(temporal.OffsetTime, AtOffset)))

	instant := On(lib, temporal.Instant)
	instant.Method("atZone", "This instant in a zone.", Joins(temporal.ZonedDateTime, sameInstant)).
		Example(Uses+`Instant.EPOCH.atZone(ZoneId.of('America/Chicago'))`, "1969-12-31T18:00-06:00[America/Chicago]")
	instant.Method("atOffset", "This instant at an offset.", sameInstantAs(temporal.OffsetDateTime))

	offset := On(lib, temporal.OffsetDateTime)
	offset.Method("atZoneSameInstant", "This instant in a zone.", Joins(temporal.ZonedDateTime, sameInstant))
	offset.Method("atZoneSimilarLocal", "This wall clock in a zone.", Joins(temporal.ZonedDateTime, AtZone))
	offsets := On(lib, temporal.OffsetDateTime, temporal.OffsetTime)
	offsets.Method("withOffsetSameInstant", "This instant at another offset.", func(kind temporal.Kind) *rt.Impl { return sameInstantAs(kind)(kind) }).
		Example(Uses+`OffsetDateTime.parse('2024-02-29T23:00-03:00').withOffsetSameInstant(ZoneOffset.UTC)`, "2024-03-01T02:00Z")
	offsets.Method("withOffsetSameLocal", "This wall clock at another offset.", ByOffset(Changes(AtOffset)))

	zoned := On(lib, temporal.ZonedDateTime)
	zoned.Method("withZoneSameInstant", "This instant in another zone.", Changes(sameInstant)).
		Example(paris+".withZoneSameInstant(ZoneId.of('UTC'))", "2024-07-01T10:00Z[UTC]")
	zoned.Method("withZoneSameLocal", "This wall clock in another zone.", Changes(AtZone)).
		Example(paris+".withZoneSameLocal(ZoneOffset.UTC)", "2024-07-01T12:00Z")
	zoned.Method("withFixedOffsetZone", "A copy whose zone is its offset.", Becomes(temporal.ZonedDateTime, func(t temporal.Value) temporal.Value {
		return t.Keep(temporal.OffsetDateTime).Keep(temporal.ZonedDateTime)
	})).Example(paris+".withFixedOffsetZone()", "2024-07-01T12:00+02:00")
	for i, which := range [...]string{"Earlier", "Later"} {
		zoned.Method("with"+which+"OffsetAtOverlap", "Where the clocks show this time twice, that one of the two.",
			Becomes(temporal.ZonedDateTime, func(t temporal.Value) temporal.Value {
				earlier, later := t.Zone.ResolveBoth(t.Local())
				return temporal.InZone([...]date.Moment{earlier, later}[i], t.Zone)
			}))
	}
}

func declareJoins(lib *rt.Library) {
	atClock := func(n int) Overload {
		return func(temporal.Kind) *rt.Impl {
			return rt.FnN(func(e *rt.Env, args []value.Value) date.DateTime { return args[0].Date().At(TimeFrom(e, args[1:])) }, Ints(1+n)...)
		}
	}
	day := On(lib, temporal.LocalDate)
	day.Method("atTime", "This date at a time.", Joins(temporal.LocalDateTime, AtTime, rt.LocalTime),
		Joins(temporal.OffsetDateTime, AtTime, Classes[temporal.OffsetTime]), atClock(2), atClock(3), atClock(4)).
		Example(leapDay+".atTime(22, 30)", "2024-02-29T22:30")
	day.Method("atStartOfDay", "Midnight, or the day's first time in a zone.", Part(temporal.LocalDateTime),
		Joins(temporal.ZonedDateTime, func(t temporal.Value, z *Zone) (temporal.Value, error) {
			return temporal.InZone(z.StartOf(t.Date), z.Zone), nil
		})).
		Example(leapDay+".atStartOfDay()", "2024-02-29T00:00")
	On(lib, temporal.LocalTime).Method("atDate", "This time on a date.", Joins(temporal.LocalDateTime, AtDate))
	On(lib, temporal.OffsetTime).Method("atDate", "This time on a date.", Joins(temporal.OffsetDateTime, AtDate))

	month := On(lib, temporal.YearMonth)
	month.Method("atDay", "A day of this month.", Joins(temporal.LocalDate, AtDay)).Example(Uses+`YearMonth.of(2024, 2).atDay(3)`, "2024-02-03")
	month.Method("atEndOfMonth", "The last day of this month.", Becomes(temporal.LocalDate, func(t temporal.Value) temporal.Value {
		return temporal.FromDate(t.Date.AddMonths(1) - 1)
	})).Example(Uses+`YearMonth.of(2024, 2).atEndOfMonth()`, "2024-02-29")
	month.Method("isValidDay", "Whether this month has such a day.", func(temporal.Kind) *rt.Impl {
		return rt.Pure2(func(v value.Value, d int32) bool { return d >= 1 && int(d) <= monthLength(Read(v)) })
	}).Example(Uses+`YearMonth.of(2023, 2).isValidDay(29)`, "false")

	fits := func(day temporal.Value, year int) bool {
		_, m, d := day.Date.Civil()
		return d <= date.DaysIn(year, m)
	}
	monthDay := On(lib, temporal.MonthDay)
	monthDay.Method("atYear", "This day in a year; February 29 may become the 28th.", Joins(temporal.LocalDate, AtYear)).
		Example(Uses+`MonthDay.of(2, 29).atYear(2023)`, "2023-02-28")
	monthDay.Method("isValidYear", "Whether a year has this day.", func(temporal.Kind) *rt.Impl {
		return rt.Pure2(func(v value.Value, year int32) bool { return fits(Read(v), int(year)) })
	})
	year := On(lib, temporal.YearOnly)
	year.Method("atDay", "A day of this year, from 1.", Joins(temporal.LocalDate, func(t temporal.Value, d int32) (temporal.Value, error) {
		return t.Keep(temporal.LocalDate).With(temporal.DayOfYear, int64(d))
	})).Example(Uses+`Year.of(2024).atDay(100)`, "2024-04-09")
	year.Method("atMonth", "A month of this year.", Joins(temporal.YearMonth, AtMonth, rt.Integer), Joins(temporal.YearMonth, AtMonth, MonthClass))
	year.Method("atMonthDay", "A day of this year.", Joins(temporal.LocalDate, AtMonthDay, MonthDayClass))
	year.Method("isValidMonthDay", "Whether this year has such a day.", func(temporal.Kind) *rt.Impl {
		return Takes(rt.Pure2(func(v, day value.Value) bool { return fits(Read(day), Read(v).Date.Year()) }), MonthDayClass)
	})
}
