package date

import "cmp"

// Time is a time of day, in nanoseconds from midnight.
type Time int64

// Lengths of time.
const (
	Millisecond Time = 1_000_000
	Second           = 1000 * Millisecond
	Minute           = 60 * Second
	Hour             = 60 * Minute
	Day              = 24 * Hour

	SecondsPerDay = 86_400
	// MaxOffset is the farthest that an offset may lie from UTC, in seconds.
	MaxOffset = 18 * 3600
)

// TimeOf returns a time of day. It does not check its arguments.
func TimeOf(hour, minute, second, nanos int) Time {
	return Time(hour)*Hour + Time(minute)*Minute + Time(second)*Second + Time(nanos)
}

// Clock returns the hour, minute and second.
func (t Time) Clock() (hour, minute, second int) {
	s := uint32(t / Second)
	return int(s / 3600), int(s / 60 % 60), int(s % 60)
}

// Nanos is the fraction of the second, in nanoseconds.
func (t Time) Nanos() int { return int(t % Second) }

// Add returns the time some seconds and nanoseconds later, going round at midnight.
func (t Time) Add(seconds, nanos int64) Time {
	return Time(FloorMod(int64(t)+seconds%SecondsPerDay*int64(Second)+nanos%int64(Day), int64(Day)))
}

// Compare returns -1, 0 or 1 as t is before, the same as or after u.
func (t Time) Compare(u Time) int { return cmp.Compare(t, u) }

// DateTime is a wall-clock time with no zone, counted from 1970-01-01T00:00 as if it were UTC.
type DateTime struct {
	Seconds int64
	Nanos   int32 // from 0 to 999,999,999
}

// Date is the day.
func (t DateTime) Date() Date { return Date(FloorDiv(t.Seconds, SecondsPerDay)) }

// Time is the time of day.
func (t DateTime) Time() Time { return Time(FloorMod(t.Seconds, SecondsPerDay))*Second + Time(t.Nanos) }

// Add returns the time some seconds and nanoseconds later.
func (t DateTime) Add(seconds, nanos int64) DateTime {
	n := int64(t.Nanos) + FloorMod(nanos, 1e9)
	return DateTime{t.Seconds + seconds + FloorDiv(nanos, 1e9) + n/1e9, int32(n % 1e9)}
}

// Compare returns -1, 0 or 1 as t is before, the same as or after u.
func (t DateTime) Compare(u DateTime) int {
	if t.Seconds != u.Seconds {
		return cmp.Compare(t.Seconds, u.Seconds)
	}
	return cmp.Compare(t.Nanos, u.Nanos)
}

// AtOffset is the moment when clocks that are offset seconds ahead of UTC show t.
func (t DateTime) AtOffset(offset int32) Moment {
	return Moment{t.Seconds - int64(offset), t.Nanos, offset}
}

// Moment is an instant, with the offset from UTC at which it is shown.
type Moment struct {
	Seconds int64 // from 1970-01-01T00:00Z
	Nanos   int32 // from 0 to 999,999,999
	Offset  int32 // seconds ahead of UTC
}

// FromMillis is the moment, in UTC, some milliseconds after 1970-01-01T00:00Z.
func FromMillis(millis int64) Moment {
	return Moment{Seconds: FloorDiv(millis, 1000), Nanos: int32(FloorMod(millis, 1000)) * 1e6}
}

// Millis counts the milliseconds from 1970-01-01T00:00Z, rounding down.
func (m Moment) Millis() int64 { return m.Seconds*1000 + int64(m.Nanos/1e6) }

// Local is what clocks at the moment's offset show.
func (m Moment) Local() DateTime { return DateTime{m.Seconds + int64(m.Offset), m.Nanos} }

// UTC is what clocks in UTC show.
func (m Moment) UTC() DateTime { return DateTime{m.Seconds, m.Nanos} }

// Add returns the moment some seconds and nanoseconds later, at the same offset.
func (m Moment) Add(seconds, nanos int64) Moment {
	return m.Local().Add(seconds, nanos).AtOffset(m.Offset)
}

// Compare returns -1, 0 or 1 as m is before, at the same instant as or after n. Offsets play no part.
func (m Moment) Compare(n Moment) int { return m.UTC().Compare(n.UTC()) }
