// Package calendar is the calendar of java.util: instants in milliseconds, Julian dates before
// October 1582, months from 0, and fields that may be set in any order and out of range.
package calendar

import "github.com/rowsmith/rowsmith/internal/lib/date"

// Field is a part of a date, numbered as Java's Calendar numbers it.
type Field int

// The fields.
const (
	Era Field = iota
	Year
	Month
	WeekOfYear
	WeekOfMonth
	DayOfMonth
	DayOfYear
	DayOfWeek // Sunday is 1
	DayOfWeekInMonth
	AmPm
	Hour
	HourOfDay
	Minute
	Second
	Millisecond
	ZoneOffset
	DSTOffset
	FieldCount
)

// Limits describes a field. Its first value lies between Min and GreatestMin, and its last between
// LeastMax and Max.
type Limits struct {
	Name                            string
	Min, GreatestMin, LeastMax, Max int32
}

// Fields describes each field.
var Fields = [FieldCount]Limits{
	{"ERA", 0, 0, 1, 1},
	{"YEAR", 1, 1, 292_269_054, 292_278_994},
	{"MONTH", 0, 0, 11, 11},
	{"WEEK_OF_YEAR", 1, 1, 50, 53},
	{"WEEK_OF_MONTH", 0, 0, 3, 6},
	{"DAY_OF_MONTH", 1, 1, 28, 31},
	{"DAY_OF_YEAR", 1, 1, 355, 366},
	{"DAY_OF_WEEK", 1, 1, 7, 7},
	{"DAY_OF_WEEK_IN_MONTH", 1, 1, 3, 6},
	{"AM_PM", 0, 0, 1, 1},
	{"HOUR", 0, 0, 11, 11},
	{"HOUR_OF_DAY", 0, 0, 23, 23},
	{"MINUTE", 0, 0, 59, 59},
	{"SECOND", 0, 0, 59, 59},
	{"MILLISECOND", 0, 0, 999, 999},
	{"ZONE_OFFSET", -13 * millisPerHour, -13 * millisPerHour, 14 * millisPerHour, 14 * millisPerHour},
	{"DST_OFFSET", 0, 0, 20 * 60_000, 2 * millisPerHour},
}

const (
	millisPerHour = 3_600_000
	millisPerDay  = 24 * millisPerHour
)

// When fields disagree the one set last wins, so each has an age: unset, derived from the instant, or
// a number that grows with every Set.
const (
	unset   = 0
	derived = 1
)

// Calendar is an instant and its fields, each worked out from the other when it is needed.
// Copying one gives an independent calendar.
type Calendar struct {
	// Strict makes Complete refuse fields that are out of range.
	Strict bool

	hasMillis, hasFields bool
	zone                 *Zone
	weeks                date.Weeks
	millis               int64
	sets                 uint32
	values               [FieldCount]int32
	ages                 [FieldCount]uint32
}

// New returns a calendar with no field set.
func New(zone *Zone, weeks date.Weeks) Calendar { return Calendar{zone: zone, weeks: weeks} }

// At returns a calendar at an instant.
func At(millis int64, zone *Zone, weeks date.Weeks) Calendar {
	return Calendar{zone: zone, weeks: weeks, millis: millis, hasMillis: true}
}

// Reset makes c what At would give. It is quicker than copying that, as the fields are worked out anew anyway.
func (c *Calendar) Reset(millis int64, zone *Zone, weeks date.Weeks) {
	c.Strict, c.zone, c.weeks = false, zone, weeks
	c.SetMillis(millis)
}

// Zone is the calendar's zone.
func (c *Calendar) Zone() *Zone { return c.zone }

// Weeks is the calendar's rule for weeks.
func (c *Calendar) Weeks() date.Weeks { return c.weeks }

// SetZone changes the zone. Fields that were set and not yet resolved keep their values; otherwise the
// instant does.
func (c *Calendar) SetZone(zone *Zone) { c.zone, c.hasFields = zone, false }

// SetWeeks changes the rule for weeks.
func (c *Calendar) SetWeeks(weeks date.Weeks) {
	if !c.hasMillis && c.ages[WeekOfMonth] == derived && c.ages[WeekOfYear] == derived {
		if other := *c; other.Complete() == nil {
			other.SetWeeks(weeks)
			c.values[WeekOfMonth], c.values[WeekOfYear] = other.Get(WeekOfMonth), other.Get(WeekOfYear)
		}
	}
	c.weeks, c.hasFields = weeks, false
}

// SetMillis moves the calendar to an instant.
func (c *Calendar) SetMillis(millis int64) { c.millis, c.hasMillis, c.hasFields = millis, true, false }

// IsComplete reports whether Complete has nothing to do.
func (c *Calendar) IsComplete() bool { return c.hasMillis }

// Millis is the instant of a calendar that is Complete.
func (c *Calendar) Millis() int64 { return c.millis }

// Get returns a field of a calendar that is Complete.
func (c *Calendar) Get(f Field) int32 {
	c.derive()
	return c.values[f]
}

// Set sets a field. Nothing is checked or carried over until Complete.
func (c *Calendar) Set(f Field, n int32) {
	c.derive()
	c.sets++
	c.values[f], c.ages[f], c.hasMillis = n, derived+c.sets, false
}

// IsSet reports whether a field has a value.
func (c *Calendar) IsSet(f Field) bool { return c.hasMillis || c.ages[f] != unset }

// Unset takes a field's value away.
func (c *Calendar) Unset(f Field) {
	c.derive()
	c.values[f], c.ages[f], c.hasMillis = 0, unset, false
}

// Clear unsets every field.
func (c *Calendar) Clear() { *c = Calendar{Strict: c.Strict, zone: c.zone, weeks: c.weeks} }

func (c *Calendar) derive() {
	if c.hasMillis && !c.hasFields {
		c.deriveInZone()
	}
}

func (c *Calendar) deriveInZone() {
	saved := c.zone.Saved(c.millis)
	c.deriveAt((c.zone.Offset(c.millis)-saved)*1000, saved*1000)
}

// deriveAt works out every field from the instant, at the sum of two offsets in milliseconds.
func (c *Calendar) deriveAt(standard, saved int32) {
	days := date.FloorDiv(c.millis, millisPerDay)
	clock := c.millis - days*millisPerDay + int64(standard+saved)
	day, millis := date.Date(days+date.FloorDiv(clock, millisPerDay)), uint32(date.FloorMod(clock, millisPerDay))
	y, m, d := day.HybridCivil()
	inMonth, inYear := d-1, int(day-date.HybridOf(y, 1, 1))
	if y == 1582 {
		inMonth = int(day - date.HybridOf(y, m, 1))
	}
	// A week counts by its deciding day, which is so many days from this one.
	toDeciding := int(c.weeks.Deciding(day) - day)
	week := (inYear+toDeciding)/7 + 1
	if inYear < 7 || inYear > 345 {
		_, week = YearWeek(day, c.weeks)
	}
	v, seconds := &c.values, millis/1000
	v[Era], v[Year], v[Month], v[DayOfMonth] = int32(min(max(y, 0), 1)), int32(max(y, 1-y)), int32(m-1), int32(d)
	v[WeekOfYear], v[WeekOfMonth] = int32(week), int32(uint32(inMonth+toDeciding+7)/7)
	v[DayOfYear], v[DayOfWeek], v[DayOfWeekInMonth] = int32(inYear+1), int32(Weekday(day)), int32(uint32(inMonth)/7+1)
	v[AmPm], v[Hour], v[HourOfDay] = int32(seconds/(12*3600)), int32(seconds/3600%12), int32(seconds/3600)
	v[Minute], v[Second], v[Millisecond] = int32(seconds/60%60), int32(seconds%60), int32(millis%1000)
	v[ZoneOffset], v[DSTOffset] = standard, saved
	c.ages, c.hasFields, c.sets = allDerived, true, 0
}

var allDerived = [FieldCount]uint32{
	derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived, derived,
}

// Weekday counts from Sunday, 1, to Saturday, 7.
func Weekday(d date.Date) int { return date.Weeks{First: 7}.Day(d) }

// YearWeek returns the year that a day's whole week belongs to, and the week's number in that year.
func YearWeek(d date.Date, weeks date.Weeks) (year, week int) {
	year, _, _ = weeks.Deciding(d).HybridCivil()
	return year, weeks.Number(d, date.HybridOf(year, 1, 1))
}

// Day is the date of a calendar that is Complete.
func (c *Calendar) Day() date.Date {
	c.derive()
	return date.HybridOf(c.year(), int(c.values[Month])+1, int(c.values[DayOfMonth]))
}

// year counts 1 BC as 0.
func (c *Calendar) year() int {
	switch year := int(c.values[Year]); {
	case c.ages[Era] != unset && c.values[Era] == 0 && c.ages[Year] == unset:
		return 1 - 1970
	case c.ages[Era] != unset && c.values[Era] == 0:
		return 1 - year
	case c.ages[Year] == unset:
		return 1970
	default:
		return year
	}
}
