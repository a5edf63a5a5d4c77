package temporal

import "math"

// Unit is a unit of time.
type Unit uint8

// The units, in the order of ChronoUnit, then those of IsoFields.
const (
	Nanos Unit = iota
	Micros
	Millis
	Seconds
	Minutes
	Hours
	HalfDays
	Days
	Weeks
	Months
	Years
	Decades
	Centuries
	Millennia
	Eras
	Forever
	QuarterYears
	WeekBasedYears
)

const secondsPerMeanYear = 31_556_952

var units = [...]struct {
	name   string
	length Duration
	months int64
}{
	Nanos:          {"Nanos", Duration{0, 1}, 0},
	Micros:         {"Micros", Duration{0, 1e3}, 0},
	Millis:         {"Millis", Duration{0, 1e6}, 0},
	Seconds:        {"Seconds", Duration{1, 0}, 0},
	Minutes:        {"Minutes", Duration{60, 0}, 0},
	Hours:          {"Hours", Duration{3600, 0}, 0},
	HalfDays:       {"HalfDays", Duration{43_200, 0}, 0},
	Days:           {"Days", Duration{86_400, 0}, 0},
	Weeks:          {"Weeks", Duration{7 * 86_400, 0}, 0},
	Months:         {"Months", Duration{secondsPerMeanYear / 12, 0}, 1},
	Years:          {"Years", Duration{secondsPerMeanYear, 0}, 12},
	Decades:        {"Decades", Duration{secondsPerMeanYear * 10, 0}, 120},
	Centuries:      {"Centuries", Duration{secondsPerMeanYear * 100, 0}, 1200},
	Millennia:      {"Millennia", Duration{secondsPerMeanYear * 1000, 0}, 12_000},
	Eras:           {"Eras", Duration{secondsPerMeanYear * 1e9, 0}, 0},
	Forever:        {"Forever", Duration{math.MaxInt64, 999_999_999}, 0},
	QuarterYears:   {"QuarterYears", Duration{secondsPerMeanYear / 4, 0}, 3},
	WeekBasedYears: {"WeekBasedYears", Duration{secondsPerMeanYear, 0}, 0},
}

func (u Unit) String() string { return units[u].name }

// Length is how long the unit lasts; for a day or more, on average.
func (u Unit) Length() Duration { return units[u].length }

// TimeBased reports whether the unit is shorter than a day.
func (u Unit) TimeBased() bool { return u < Days }

// DateBased reports whether the unit is a whole number of days.
func (u Unit) DateBased() bool { return u >= Days && u != Forever }

// Nanos is the length of a unit no longer than a week.
func (u Unit) Nanos() int64 { return units[u].length.Seconds*1e9 + int64(units[u].length.Nanos) }

// times is n of a unit no longer than a week.
func (u Unit) times(n int64) (Duration, error) {
	if u < Seconds {
		perSecond := 1e9 / u.Nanos()
		return DurationOf(n/perSecond, n%perSecond*u.Nanos())
	}
	var e exact
	d := Duration{Seconds: e.mul(n, units[u].length.Seconds)}
	return d, e.err
}
