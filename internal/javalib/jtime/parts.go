package jtime

import (
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The start of the examples that need a date, and a date and time.
const (
	leapDay     = Uses + "LocalDate.of(2024, 2, 29)"
	leapEvening = Uses + "LocalDateTime.of(2024, 2, 29, 18, 5, 30)"
)

// GetField is a TemporalAccessor's getLong.
func GetField(v, field value.Value) int64 {
	f := fieldOf(field)
	if p, ok := v.Object().(*parsed); ok {
		if n, present := p.Get(f); present {
			return n
		}
		panic(rt.Errorf(unsupportedTemporal, "Unsupported field: %v", f))
	}
	return Must(Read(v).Get(f))
}

func getInt(v, field value.Value) int32 {
	n := GetField(v, field)
	if f := fieldOf(field); !f.Range().FitsInt() {
		panic(rt.Errorf(unsupportedTemporal, "Invalid field '%v' for get() method, use getLong() instead", f))
	}
	return int32(n)
}

func hasField(v, field value.Value) bool {
	if p, ok := v.Object().(*parsed); ok {
		_, present := p.Get(fieldOf(field))
		return present
	}
	return Read(v).Kind.Has(fieldOf(field))
}

// IntField is the overload that reads a field that fits an int.
func IntField(f temporal.Field) Overload {
	return Reads(func(t temporal.Value) int32 { return int32(t.Field(f)) })
}

func longField(f temporal.Field) Overload {
	return Reads(func(t temporal.Value) int64 { return t.Field(f) })
}

// Part is the overload that gives the part of a value that a kind holds.
func Part(kind temporal.Kind) Overload {
	return Becomes(kind, func(t temporal.Value) temporal.Value { return t.Keep(kind) })
}

func withField(f temporal.Field) Overload {
	return Changes(func(t temporal.Value, n int32) (temporal.Value, error) { return t.With(f, int64(n)) })
}

func declareParts(lib *rt.Library) {
	c := lib.Class(AccessorClass)
	c.Method("get", "A field that fits an int.", Takes(rt.Pure2(getInt), FieldClass)).
		Example(usesTemporal+`LocalDate.of(2024, 12, 30).get(IsoFields.WEEK_OF_WEEK_BASED_YEAR)`, "1")
	c.Method("getLong", "Any field.", Takes(rt.Pure2(GetField), FieldClass)).Example(usesTemporal+`LocalTime.NOON.getLong(ChronoField.MINUTE_OF_DAY)`, "720")
	c.Method("isSupported", "Whether there is such a field, or the unit can be added.", Takes(rt.Pure2(hasField), FieldClass),
		Takes(rt.Pure2(func(v, unit value.Value) bool { return Read(v).Kind.Counts(UnitOf(unit)) }), UnitClass)).
		Example(usesTemporal+`LocalTime.NOON.isSupported(ChronoUnit.DAYS)`, "false")
	c.Method("range", "The values that a field may have here.",
		Takes(rt.Pure2(func(v, field value.Value) *valueRange { return &valueRange{Must(Read(v).Range(fieldOf(field)))} }), FieldClass)).
		Example(usesTemporal+`LocalDate.of(2024, 2, 1).range(ChronoField.DAY_OF_MONTH)`, "1 - 29")

	dated := Dated(lib)
	for _, p := range [...]struct {
		get, with, what string
		field           temporal.Field
		getExample      string
		withExample     string
	}{
		{"getYear", "withYear", "year", temporal.Year, "2024", "0005-02-28"},
		{"getMonthValue", "withMonth", "month, from 1", temporal.MonthOfYear, "2", "2024-05-29"},
		{"getDayOfMonth", "withDayOfMonth", "day of the month", temporal.DayOfMonth, "29", "2024-02-05"},
		{"getDayOfYear", "withDayOfYear", "day of the year, from 1", temporal.DayOfYear, "60", "2024-01-05"},
		{"getHour", "withHour", "hour, from 0 to 23", temporal.HourOfDay, "12", "05:00"},
		{"getMinute", "withMinute", "minute", temporal.MinuteOfHour, "0", "12:05"},
		{"getSecond", "withSecond", "second", temporal.SecondOfMinute, "0", "12:00:05"},
		{"getNano", "withNano", "nanoseconds of the second", temporal.NanoOfSecond, "0", "12:00:00.000000005"},
	} {
		family, subject := dated.Having(p.field).But(temporal.YearOnly), leapDay
		if p.field.TimeBased() {
			subject = Uses + "LocalTime.NOON"
		}
		family.Method(p.get, "The "+p.what+".", IntField(p.field)).Example(subject+"."+p.get+"()", p.getExample)
		family.But(temporal.Instant).Method(p.with, "A copy with another "+p.what+".", withField(p.field)).Example(subject+"."+p.with+"(5)", p.withExample)
	}
	dated.Having(temporal.MonthOfYear).Method("getMonth", "The month.", Part(temporal.MonthOnly)).Example(leapDay+".month", "FEBRUARY")
	dated.Having(temporal.DayOfWeek).Method("getDayOfWeek", "The day of the week.", Part(temporal.WeekdayOnly)).Example(leapDay+".dayOfWeek", "THURSDAY")
	dated.Having(temporal.OffsetSeconds).Method("getOffset", "The offset from UTC.", Part(temporal.OffsetOnly)).
		Example(Uses+`OffsetDateTime.parse('2024-02-29T18:05-03:00').offset`, "-03:00")
	On(lib, temporal.ZonedDateTime).Method("getZone", "The zone.", Reads(func(t temporal.Value) *Zone { return &Zone{t.Zone} }))
	On(lib, temporal.YearOnly).Method("getValue", "The year's number.", IntField(temporal.Year)).Example(Uses+`Year.of(2024).value`, "2024")

	leap := Reads(func(t temporal.Value) bool { return date.IsLeap(t.Date.Year()) })
	yearLength := Reads(func(t temporal.Value) int32 { return int32(date.DaysInYear(t.Date.Year())) })
	months := On(lib, temporal.LocalDate, temporal.YearMonth)
	months.Method("isLeapYear", "Whether the year has a February 29.", leap).Example(leapDay+".leapYear", "true")
	months.Method("lengthOfYear", "The days in the year.", yearLength).Example(leapDay+".lengthOfYear()", "366")
	months.Method("lengthOfMonth", "The days in the month.", Reads(func(t temporal.Value) int32 { return int32(monthLength(t)) })).
		Example(leapDay+".lengthOfMonth()", "29")
	On(lib, temporal.YearOnly).Method("isLeap", "Whether the year has a February 29.", leap)
	On(lib, temporal.YearOnly).Method("length", "The days in the year.", yearLength)

	On(lib, temporal.LocalDate).Method("toEpochDay", "The days from 1970-01-01.", longField(temporal.EpochDay)).Example(leapDay+".toEpochDay()", "19782")
	On(lib, temporal.LocalTime).Method("toSecondOfDay", "The seconds from midnight.", IntField(temporal.SecondOfDay)).Example(Uses+`LocalTime.NOON.toSecondOfDay()`, "43200")
	On(lib, temporal.LocalTime).Method("toNanoOfDay", "The nanoseconds from midnight.", longField(temporal.NanoOfDay))
	On(lib, temporal.OffsetDateTime, temporal.ZonedDateTime).Method("toEpochSecond", "The seconds from 1970.", longField(temporal.InstantSeconds))
	On(lib, temporal.Instant).Method("getEpochSecond", "The seconds from 1970.", longField(temporal.InstantSeconds))
	On(lib, temporal.Instant).Method("toEpochMilli", "The milliseconds from 1970.", Reads(EpochMillis)).
		Example(Uses+`Instant.parse('1970-01-01T00:00:01.5Z').toEpochMilli()`, "1500")
}

// EpochMillis counts the milliseconds from 1970 to an instant, or throws if they don't fit a long.
func EpochMillis(t temporal.Value) int64 {
	m := t.Moment()
	if m.Seconds == int64(int32(m.Seconds)) {
		return m.Millis()
	}
	return Must(temporal.Duration{Seconds: m.Seconds, Nanos: m.Nanos - m.Nanos%1e6}.In(temporal.Millis))
}

func monthLength(t temporal.Value) int {
	y, m, _ := t.Date.Civil()
	return date.DaysIn(y, m)
}
