package gtime

import (
	"cmp"

	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// modern returns a Date or a Calendar as a kind of java.time. A kind with an offset keeps the instant, and
// any other the fields, which differs before 1582.
func modern(e *rt.Env, v value.Value, kind temporal.Kind) value.Value {
	millis, zone := v.Object().(jtime.Legacy).Instant(e)
	if kind.Has(temporal.OffsetSeconds) {
		return jtime.BoxIn(e, temporal.InZone(date.FromMillis(millis), zone.Rules).Keep(kind))
	}
	if kind == temporal.WeekdayOnly {
		return jtime.BoxIn(e, temporal.FromMoment(zone.Show(millis)).Keep(kind))
	}
	return jtime.BoxIn(e, temporal.FromDateTime(jdate.Local(millis, zone)).Keep(kind))
}

// legacy returns the instant and the zone of a value of java.time. A time of day is taken as today's.
func legacy(e *rt.Env, t temporal.Value) (int64, *calendar.Zone) {
	zone := jtime.FlowZone(e)
	switch {
	case t.Kind == temporal.Instant:
		return jtime.EpochMillis(t), calendar.GMT
	case t.Zone != nil:
		zone = calendar.ZoneOf(t.Zone)
	case t.Kind.Has(temporal.OffsetSeconds):
		zone = calendar.ZoneOf(date.OffsetZone(t.Offset))
	}
	if !t.Kind.Has(temporal.EpochDay) {
		t.Date = jtime.FlowZone(e).Show(jtime.Now(e).Millis()).Local().Date()
	}
	return zone.Resolve(date.HybridOf(t.Date.Civil()).At(t.Time)), zone
}

// declareFieldOrder gives the classes of fields Date's comparisons, as scripts expect of a date field.
func declareFieldOrder(lib *rt.Library) {
	for _, class := range [...]*rt.Class{rt.LocalDate, rt.LocalDateTime, rt.OffsetDateTime} {
		for i, name := range [...]string{"after", "before"} {
			direction := jtime.Directions[i]
			lib.Class(class).Method(name, "Whether this is "+direction.Adverb+" than a Date, or any other date.", rt.Fn2(func(e *rt.Env, v value.Value, other *jdate.Date) bool {
				return int64(cmp.Compare(jdate.MillisOf(e, jtime.Read(v)), other.Millis(e))) == direction.Sign
			})).Own()
		}
	}
}

func declareBridges(lib *rt.Library) {
	declareFieldOrder(lib)
	for _, class := range [...]*rt.Class{jdate.DateClass, jdate.CalendarClass} {
		c := lib.Class(class)
		as := func(kind temporal.Kind) *rt.Impl {
			return jtime.Gives(kind, rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return modern(e, v, kind) }))
		}
		for kind, want := range [...]string{
			temporal.LocalDate: "1970-01-01", temporal.LocalTime: "00:00", temporal.LocalDateTime: "1970-01-01T00:00",
			temporal.OffsetDateTime: "1970-01-01T00:00Z", temporal.ZonedDateTime: "1970-01-01T00:00Z[UTC]", temporal.OffsetTime: "00:00Z",
			temporal.YearMonth: "1970-01", temporal.MonthDay: "--01-01", temporal.YearOnly: "1970", temporal.MonthOnly: "JANUARY",
			temporal.WeekdayOnly: "THURSDAY",
		} {
			if kind := temporal.Kind(kind); want != "" {
				f := c.Method("to"+kind.String(), "This as the class "+kind.String()+".", as(kind))
				if class == jdate.DateClass {
					f.Example("new Date(0).to"+kind.String()+"()", want)
				}
			}
		}
		c.Method("getZoneOffset", "The zone's offset at this instant.", as(temporal.OffsetOnly))
		c.Method("getZoneId", "The zone, in java.time.", rt.Fn1(func(e *rt.Env, v value.Value) *jtime.Zone {
			_, zone := v.Object().(jtime.Legacy).Instant(e)
			return &jtime.Zone{Zone: zone.Rules}
		}))
	}
	for _, kind := range [...]temporal.Kind{
		temporal.LocalDate, temporal.LocalTime, temporal.LocalDateTime, temporal.OffsetDateTime, temporal.ZonedDateTime, temporal.Instant, temporal.OffsetTime,
	} {
		c := lib.Class(jtime.Classes[kind])
		toDate := c.Method("toDate", "This as a java.util.Date.", rt.Fn1(func(e *rt.Env, v value.Value) *jdate.Date {
			millis, _ := legacy(e, jtime.Read(v))
			return jdate.New(e, jdate.Util, millis)
		}))
		toCalendar := c.Method("toCalendar", "This as a Calendar.", rt.Fn1(func(e *rt.Env, v value.Value) *jdate.Calendar {
			millis, zone := legacy(e, jtime.Read(v))
			return jdate.NewCalendar(e, millis, zone)
		}))
		switch kind {
		case temporal.LocalDate:
			toDate.Example(jtime.Uses+"LocalDate.of(2024, 2, 29).toDate()", "Thu Feb 29 00:00:00 UTC 2024")
		case temporal.LocalTime, temporal.OffsetTime:
			toDate.Volatile()
			toCalendar.Volatile()
		}
	}
}
