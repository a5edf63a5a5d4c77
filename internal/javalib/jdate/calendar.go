package jdate

import (
	"cmp"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jtime"
	"github.com/rowsmith/rowsmith/internal/lib/calendar"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/datenames"
	"github.com/rowsmith/rowsmith/internal/lib/temporal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Calendar is a java.util.GregorianCalendar.
type Calendar struct{ calendar.Calendar }

// The classes of calendars.
var (
	CalendarClass  = rt.NewClass("java.util.Calendar", rt.Comparable)
	GregorianClass = rt.ClassFor[*Calendar]("java.util.GregorianCalendar", CalendarClass)
)

// NewCalendar returns a calendar at an instant, with the weeks of the flow's locale.
func NewCalendar(e *rt.Env, millis int64, zone *calendar.Zone) *Calendar {
	return calendarAt(e, millis, zone, jtime.FlowNames(e).Weeks)
}

func calendarAt(e *rt.Env, millis int64, zone *calendar.Zone, weeks date.Weeks) *Calendar {
	c := calendars.New(e)
	c.Reset(millis, zone, weeks)
	return c
}

var calendars = rt.NewPool[Calendar]()

// Done works out the instant from the fields that were set, or throws, and returns c.
func (c *Calendar) Done() *Calendar {
	if !c.IsComplete() {
		c.complete()
	}
	return c
}

func (c *Calendar) complete() {
	if err := c.Complete(); err != nil {
		panic(rt.Errorf(rt.IllegalArgument, "%v", err).Explain("the calendar is not lenient, and a field is out of range (%v)", err))
	}
}

// Field returns the field of a number such as Calendar.MONTH, or throws.
func Field(n int32) calendar.Field {
	if n < 0 || n >= int32(calendar.FieldCount) {
		panic(rt.Errorf(rt.ArrayIndexOutOfBounds, "Index %d out of bounds for length %d", n, calendar.FieldCount))
	}
	return calendar.Field(n)
}

// Read is Java's get.
func (c *Calendar) Read(field int32) int32 { return c.Done().Get(Field(field)) }

// Clone returns a copy.
func (c *Calendar) Clone() *Calendar { return new(*c) }

// Instant implements jtime.Legacy.
func (c *Calendar) Instant(*rt.Env) (int64, *calendar.Zone) { return c.Done().Millis(), c.Zone() }

// Class implements rt.Instance.
func (*Calendar) Class() *rt.Class { return GregorianClass }

// anyway is the instant that a lenient copy has, which is what comparisons go by.
func (c *Calendar) anyway() int64 {
	lenient := *c
	lenient.Strict = false
	return lenient.Done().Millis()
}

// Equal implements rt.Equaler.
func (c *Calendar) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Calendar)
	return ok && c.anyway() == o.anyway() && c.Strict == o.Strict && c.Weeks() == o.Weeks() && c.Zone().ID == o.Zone().ID
}

// Hash implements rt.Equaler. It is not Java's number.
func (c *Calendar) Hash(*rt.Env) int32 { return rt.HashLong(c.anyway()) }

// Compare implements rt.Comparer.
func (c *Calendar) Compare(_ *rt.Env, other value.Value) int {
	o, ok := other.Object().(*Calendar)
	if !ok {
		panic(jtime.NotComparable(c, other))
	}
	return cmp.Compare(c.anyway(), o.anyway())
}

// Export implements rt.Exporter: a Calendar is what the flow's clocks show at its instant.
func (c *Calendar) Export(e *rt.Env) value.Value {
	return value.OfDateTime(Local(c.Done().Millis(), jtime.FlowZone(e)))
}

// Zoned returns the same instant in the same zone.
func (c *Calendar) Zoned() temporal.Value {
	return temporal.InZone(date.FromMillis(c.Done().Millis()), c.Zone().Rules)
}

// setFields sets the year, month and day, then as much of the time as there is.
func (c *Calendar) setFields(args []value.Value) {
	for i, arg := range args {
		c.Set([...]calendar.Field{calendar.Year, calendar.Month, calendar.DayOfMonth, calendar.HourOfDay, calendar.Minute, calendar.Second}[i], arg.Int())
	}
}

func calendarOfFields(e *rt.Env, args []value.Value) *Calendar {
	c := calendars.Of(e, Calendar{calendar.New(jtime.FlowZone(e), jtime.FlowNames(e).Weeks)})
	// The hour counts as set in both its forms, so that setting either half of the other form takes effect.
	var hour int32
	if len(args) > 3 && uint32(args[3].Int()) < 24 {
		hour = args[3].Int()
	}
	c.Set(calendar.AmPm, hour/12)
	c.Set(calendar.Hour, hour%12)
	c.setFields(args)
	for f := calendar.HourOfDay + calendar.Field(len(args)-3); f <= calendar.Second; f++ {
		c.Set(f, 0)
	}
	return c
}

// present returns the overloads that make a calendar of the present.
func present() []*rt.Impl {
	in := func(e *rt.Env, zone *TimeZone, l *jnumber.Locale) *Calendar {
		return calendarAt(e, jtime.Now(e).Millis(), zone.Zone, jtime.NamesIn(l).Weeks)
	}
	return []*rt.Impl{
		rt.Fn0(func(e *rt.Env) *Calendar { return NewCalendar(e, jtime.Now(e).Millis(), jtime.FlowZone(e)) }),
		rt.Fn1(func(e *rt.Env, zone *TimeZone) *Calendar { return in(e, zone, jnumber.DefaultLocale(e)) }),
		rt.Fn1(func(e *rt.Env, l *jnumber.Locale) *Calendar { return in(e, &TimeZone{jtime.FlowZone(e)}, l) }),
		rt.Fn2(in),
	}
}

func move(by func(*calendar.Calendar, calendar.Field, int32)) func(*rt.Env, *Calendar, int32, int32) {
	return func(_ *rt.Env, c *Calendar, field, n int32) {
		if n == 0 {
			return
		}
		if field < 0 || field >= int32(calendar.ZoneOffset) {
			panic(rt.NewException(rt.IllegalArgument).Explain("a calendar can't be moved by field %d", field))
		}
		by(&c.Done().Calendar, calendar.Field(field), n)
	}
}

const (
	shortStyle, longStyle, narrowStyle = 1, 2, 4
	standaloneStyle                    = 0x8000
)

func displayName(_ *rt.Env, c *Calendar, field, style int32, l *jnumber.Locale) value.Value {
	width, known := map[int32]datenames.Width{shortStyle: datenames.Short, longStyle: datenames.Full, narrowStyle: datenames.Narrow}[style&^standaloneStyle]
	if !known || field < 0 || field >= int32(calendar.FieldCount) {
		panic(rt.NewException(rt.IllegalArgument).Explain("there is no field %d with a style %d", field, style))
	}
	names, n := jtime.NamesIn(l), c.Read(field)
	alone := datenames.Width(style / standaloneStyle)
	switch f := calendar.Field(field); {
	case f == calendar.Month:
		return value.OfString(names.List(datenames.Months, width+alone)[n])
	case f == calendar.DayOfWeek:
		return value.OfString(names.List(datenames.Weekdays, width+alone)[(n+5)%7])
	case f == calendar.AmPm && width == datenames.Narrow:
		return value.OfString(names.List(datenames.HalfDays, width)[n])
	case f == calendar.AmPm:
		return value.OfString(names.SimpleHalfDays[n])
	case f == calendar.Era && (width == datenames.Narrow || alone != 0):
		return value.OfString(names.List(datenames.Eras, width)[n])
	case f == calendar.Era:
		return value.OfString(names.SimpleEras[n])
	}
	return value.Nil
}

func declareCalendarConstants(c rt.Decl) {
	constant := func(name, doc string, n int) { c.Constant(name, doc+" "+strconv.Itoa(n)+".", value.OfInt(int32(n))) }
	for f, limits := range calendar.Fields {
		constant(limits.Name, "Field", f)
	}
	constant("DATE", "Field", int(calendar.DayOfMonth))
	constant("FIELD_COUNT", "The number of fields,", int(calendar.FieldCount))
	for i, name := range temporal.MonthNames {
		constant(name, "Month", i)
	}
	for i, name := range temporal.WeekdayNames {
		constant(name, "Day of the week", (i+1)%7+1)
	}
	constant("AM", "Half-day", 0)
	constant("PM", "Half-day", 1)
	for i, name := range [...]string{"SHORT", "LONG", "NARROW"} {
		if constant(name+"_FORMAT", "Style", 1<<i); name != "NARROW" {
			constant(name, "Style", 1<<i)
		}
		constant(name+"_STANDALONE", "Style", 1<<i|standaloneStyle)
	}
}

// The start of the examples that need a calendar.
const leapDay = "new GregorianCalendar(2024, 1, 29)"

func declareCalendar(lib *rt.Library) {
	c := lib.Class(CalendarClass)
	declareCalendarConstants(c)
	declareCalendarChanges(c)
	c.Static("getInstance", "A calendar of the present, in the flow's zone and locale or others.", present()...).Volatile()
	c.Method("get", "A field.", rt.Pure2((*Calendar).Read)).Example(leapDay+".get(Calendar.DAY_OF_YEAR)", "60")
	c.Method("getTime", "The instant as a Date.", rt.Fn1(func(e *rt.Env, c *Calendar) *Date { return New(e, Util, c.Done().Millis()) })).
		Example(leapDay+".time", "Thu Feb 29 00:00:00 UTC 2024")
	c.Method("getTimeInMillis", "The milliseconds from 1970.", rt.Pure1(func(c *Calendar) int64 { return c.Done().Millis() })).Example(leapDay+".timeInMillis", "1709164800000")
	c.Method("toInstant", "The same instant, in java.time.",
		jtime.Gives(temporal.Instant, rt.Pure1(func(c *Calendar) value.Value { return jtime.Box(c.Zoned().Keep(temporal.Instant)) })))
	c.Method("getTimeZone", "The zone.", rt.Pure1(func(c *Calendar) *TimeZone { return &TimeZone{c.Zone()} })).Example(leapDay+".timeZone.getID()", "UTC")
	c.Method("isLenient", "Whether fields that are out of range carry over.", rt.Pure1(func(c *Calendar) bool { return !c.Strict }))
	c.Method("isSet", "Whether a field has a value.", rt.Pure2(func(c *Calendar, field int32) bool { return c.IsSet(Field(field)) }))
	c.Method("getFirstDayOfWeek", "The day that starts a week; Sunday is 1.", rt.Pure1(func(c *Calendar) int32 { return int32(c.Weeks().First%7 + 1) }))
	c.Method("getMinimalDaysInFirstWeek", "The fewest days that week 1 has.", rt.Pure1(func(c *Calendar) int32 { return int32(c.Weeks().MinDays) }))
	weekYear := func(c *Calendar) int {
		year, _ := calendar.YearWeek(c.Done().Day(), c.Weeks())
		return year
	}
	c.Method("getWeekYear", "The year that the whole week belongs to.", rt.Pure1(func(c *Calendar) int32 { return int32(weekYear(c)) })).
		Example("new GregorianCalendar(2024, 11, 30).weekYear", "2025")
	c.Method("getWeeksInWeekYear", "The weeks in that year.", rt.Pure1(func(c *Calendar) int32 { return c.WeeksIn(weekYear(c)) }))
	c.Method("getActualMaximum", "The last value that a field can have here.", rt.Pure2(func(c *Calendar, field int32) int32 {
		if c.IsComplete() {
			return c.ActualMax(Field(field))
		}
		lenient := Calendar{c.Calendar}
		lenient.Strict = false
		return lenient.Done().ActualMax(Field(field))
	})).Example(leapDay+".getActualMaximum(Calendar.DAY_OF_MONTH)", "29")
	limit := func(name, doc string, of func(calendar.Limits) int32) {
		c.Method(name, doc, rt.Pure2(func(_ *Calendar, field int32) int32 { return of(calendar.Fields[Field(field)]) }))
	}
	limit("getActualMinimum", "The first value that a field can have here.", func(l calendar.Limits) int32 { return l.Min })
	limit("getMinimum", "The first value that a field ever has.", func(l calendar.Limits) int32 { return l.Min })
	limit("getGreatestMinimum", "The highest that a field's first value is.", func(l calendar.Limits) int32 { return l.GreatestMin })
	limit("getLeastMaximum", "The lowest that a field's last value is.", func(l calendar.Limits) int32 { return l.LeastMax })
	limit("getMaximum", "The last value that a field ever has.", func(l calendar.Limits) int32 { return l.Max })
	c.Method("getDisplayName", "The name of the month, day of the week, era or half-day; null for other fields.", rt.Fn4(displayName).Returns(rt.String.OrNull())).
		Example(leapDay+".getDisplayName(Calendar.MONTH, Calendar.LONG, Locale.US)", "February")
	ordered := func(want int) *rt.Impl {
		return rt.Fn2(func(e *rt.Env, c *Calendar, other value.Value) bool {
			return rt.ClassOf(other) == GregorianClass && c.Compare(e, other) == want
		})
	}
	c.Method("before", "Whether this is earlier than another calendar; false for anything else.", ordered(-1)).Example(leapDay+".before(new Date(2000000000000L))", "false")
	c.Method("after", "Whether this is later than another calendar; false for anything else.", ordered(1))
	c.Method("clone", "A copy.", rt.Fn1(func(e *rt.Env, c *Calendar) *Calendar { return calendars.Of(e, *c) }))

	c = lib.Class(GregorianClass)
	c.Constant("BC", "Era 0.", value.OfInt(0))
	c.Constant("AD", "Era 1.", value.OfInt(1))
	c.New("A calendar of the present, in the flow's zone and locale or others.", present()...).Volatile()
	c.New("A year, a month from 0 and a day, and optionally a time.",
		rt.FnN(calendarOfFields, jtime.Ints(3)...), rt.FnN(calendarOfFields, jtime.Ints(5)...), rt.FnN(calendarOfFields, jtime.Ints(6)...))
	c.Static("from", "The calendar of a ZonedDateTime, with ISO weeks.", jtime.Takes(rt.Pure1(func(v value.Value) *Calendar {
		t := jtime.Read(v)
		if t.Date < date.GregorianStart {
			panic(rt.Unsupportedf("a calendar with Gregorian dates before 1582"))
		}
		return &Calendar{calendar.At(jtime.EpochMillis(t), calendar.ZoneOf(t.Zone), date.ISOWeeks)}
	}), jtime.ZonedClass))
	c.Method("toZonedDateTime", "The same instant and zone, in java.time.",
		jtime.Gives(temporal.ZonedDateTime, rt.Pure1(func(c *Calendar) value.Value { return jtime.Box(c.Zoned()) }))).
		Example(leapDay+".toZonedDateTime()", "2024-02-29T00:00Z[UTC]")
	c.Method("isLeapYear", "Whether a year has a February 29.", rt.Pure2(func(_ *Calendar, year int32) bool { return date.HybridDaysIn(int(year), 2) == 29 })).
		Example(leapDay+".isLeapYear(1500)", "true")
}

func declareCalendarChanges(c rt.Decl) {
	method := func(name, doc string, impls ...*rt.Impl) *rt.Func { return c.Method(name, doc, impls...).Mutates() }
	setFields := func(n int) *rt.Impl {
		return rt.FnN(func(_ *rt.Env, args []value.Value) value.Value {
			args[0].Object().(*Calendar).setFields(args[1:])
			return value.Nil
		}, jtime.Ints(1+n)...).Returns(rt.Null.Type())
	}
	const start = "def c = new GregorianCalendar(2024, 0, 31); "
	method("set", "Sets a field, or the year, month from 0 and day and optionally the time.",
		rt.Proc3(func(_ *rt.Env, c *Calendar, field, n int32) { c.Set(Field(field), n) }), setFields(3), setFields(5), setFields(6)).
		Example(start+"c.set(Calendar.MONTH, 1); c.time", "Sat Mar 02 00:00:00 UTC 2024")
	method("add", "Moves by some of a field; a day that the new month lacks becomes its last.", rt.Proc3(move((*calendar.Calendar).Add))).
		Example(start+"c.add(Calendar.MONTH, 1); c.time", "Thu Feb 29 00:00:00 UTC 2024")
	roll := move((*calendar.Calendar).Roll)
	method("roll", "Moves a field round, and leaves larger fields as they are.", rt.Proc3(roll), rt.Proc3(func(e *rt.Env, c *Calendar, field int32, up bool) {
		if up {
			roll(e, c, field, 1)
		} else {
			roll(e, c, field, -1)
		}
	})).Example(start+"c.roll(Calendar.DATE, 1); c.time", "Mon Jan 01 00:00:00 UTC 2024")
	method("clear", "Unsets every field, or one.", rt.Proc1(func(_ *rt.Env, c *Calendar) { c.Clear() }),
		rt.Proc2(func(_ *rt.Env, c *Calendar, field int32) { c.Unset(Field(field)) })).Example(start+"c.clear(); c.timeInMillis", "0")
	method("setTime", "Moves to a Date.", rt.Proc2(func(e *rt.Env, c *Calendar, d *Date) { c.SetMillis(d.Millis(e)) }))
	method("setTimeInMillis", "Moves to some milliseconds after 1970 began.", rt.Proc2(func(_ *rt.Env, c *Calendar, millis int64) { c.SetMillis(millis) }))
	method("setTimeZone", "Changes the zone.", rt.Proc2(func(_ *rt.Env, c *Calendar, zone *TimeZone) { c.SetZone(zone.Zone) }))
	method("setLenient", "Says whether fields that are out of range carry over, or are an error.", rt.Proc2(func(_ *rt.Env, c *Calendar, on bool) { c.Strict = !on }))
	inWeek := func(n int32) int {
		if n < 1 || n > 7 {
			panic(rt.Unsupportedf("a rule for weeks with the number %d", n))
		}
		return int(n)
	}
	method("setFirstDayOfWeek", "Sets the day that starts a week.", rt.Proc2(func(_ *rt.Env, c *Calendar, day int32) {
		c.SetWeeks(date.Weeks{First: (inWeek(day)+5)%7 + 1, MinDays: c.Weeks().MinDays})
	}))
	method("setMinimalDaysInFirstWeek", "Sets the fewest days that week 1 has.", rt.Proc2(func(_ *rt.Env, c *Calendar, days int32) {
		c.SetWeeks(date.Weeks{First: c.Weeks().First, MinDays: inWeek(days)})
	}))
	method("setWeekDate", "Sets the date from a week-based year, a week and a day of the week.", rt.Fn4(func(_ *rt.Env, c *Calendar, year, week, day int32) value.Value {
		jtime.Check(c.SetWeekDate(year, week, day))
		return value.Nil
	}).Returns(rt.Null.Type()))
}
