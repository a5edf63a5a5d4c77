package temporal

import "github.com/rowsmith/rowsmith/internal/lib/date"

// moved returns v with another wall clock. A zoned value finds its offset anew.
func (v Value) moved(d date.Date, t date.Time) Value {
	v.Date, v.Time = d, t
	if v.Kind == ZonedDateTime {
		return v.AtZone(v.Zone)
	}
	return v
}

// With returns v with a field set. A day that the new month lacks becomes its last.
func (v Value) With(f Field, n int64) (Value, error) {
	if !v.Kind.Has(f) {
		return v, unsupportedField(f)
	}
	if err := f.Check(n); err != nil {
		return v, err
	}
	switch {
	case f.TimeBased():
		return v.moved(v.Date, withTimeField(v.Time, f, n)), nil
	case f == InstantSeconds:
		return v.Plus(n-v.Moment().Seconds, Seconds)
	case f == OffsetSeconds:
		changed := v
		changed.Offset = int32(n)
		if changed = changed.moved(v.Date, v.Time); changed.Offset != int32(n) {
			return v, nil
		}
		return changed, nil
	case v.Kind == MonthDay && f == DayOfMonth:
		return MonthDayOf(v.Field(MonthOfYear), n)
	}
	d, err := withDateField(v.Date, f, n)
	if err != nil {
		return v, err
	}
	return v.moved(d, v.Time), EpochDay.Check(int64(d))
}

func withTimeField(t date.Time, f Field, n int64) date.Time {
	unit := f.Unit().Nanos()
	switch f {
	case MicroOfSecond, MilliOfSecond:
		return t - t%date.Second + date.Time(n*unit)
	case MicroOfDay, MilliOfDay:
		return date.Time(n * unit)
	case ClockHourOfAmPm:
		f, n = HourOfAmPm, n%12
	case ClockHourOfDay:
		f, n = HourOfDay, n%24
	}
	return t + date.Time((n-timeField(t, f))*unit)
}

func withDateField(day date.Date, f Field, n int64) (date.Date, error) {
	y, m, d := day.Civil()
	switch f.Plain() {
	case DayOfMonth:
		return DateOf(int64(y), int64(m), n)
	case DayOfYear:
		return DateOfYearDay(int64(y), n)
	case YearOfEra:
		if y < 1 {
			n = 1 - n
		}
		return date.OfClamped(int(n), m, d), nil
	case Era:
		if int(n) != dateField(day, Era) {
			y = 1 - y
		}
		return date.OfClamped(y, m, d), nil
	case WeekBasedYear:
		w := f.Weeks()
		_, week := w.YearWeek(day)
		return w.Start(date.Of(int(n), 1, 1)) + date.Date(7*(min(week, w.InYear(int(n)))-1)+w.Day(day)-1), nil
	}
	return plusDate(day, n-FromDate(day).Field(f), f.Unit())
}

// Plus returns the value n units later. Units of a day or more follow the wall clock, and shorter
// ones the time line.
func (v Value) Plus(n int64, u Unit) (Value, error) {
	switch {
	case !v.Kind.Counts(u):
		return v, unsupportedUnit(u)
	case u.DateBased() && v.Kind != Instant:
		d, err := plusDate(v.Date, n, u)
		if err != nil {
			return v, err
		}
		return v.moved(d, v.Time), nil
	case v.Kind == LocalTime || v.Kind == OffsetTime:
		v.Time = v.Time.Add(0, n%(int64(date.Day)/u.Nanos())*u.Nanos())
		return v, nil
	}
	d, err := u.times(n)
	if err == nil {
		m := v.Moment()
		d, err = d.Plus(Duration{m.Seconds, m.Nanos})
	}
	switch {
	case err != nil:
		return v, err
	case v.Kind == Instant:
		return InstantOf(d.Seconds, int64(d.Nanos))
	}
	m := date.Moment{Seconds: d.Seconds, Nanos: d.Nanos, Offset: v.Offset}
	if err := EpochDay.Check(int64(m.Local().Date())); err != nil {
		return v, err
	}
	if v.Kind == ZonedDateTime {
		return InZone(m, v.Zone), nil
	}
	v.Date, v.Time = m.Local().Date(), m.Local().Time()
	return v, nil
}

// Minus returns the value n units earlier.
func (v Value) Minus(n int64, u Unit) (Value, error) {
	if n != 0 && n == -n {
		next, err := v.Plus(1, u)
		if err != nil {
			return v, err
		}
		v, n = next, n+1
	}
	return v.Plus(-n, u)
}

func plusDate(d date.Date, n int64, u Unit) (date.Date, error) {
	var e exact
	switch u {
	case Weeks:
		n = e.mul(n, 7)
		fallthrough
	case Days:
		n = e.add(int64(d), n)
		e.fail(EpochDay.Check(n))
		return date.Date(n), e.err
	case Eras, WeekBasedYears:
		f := Era
		if u == WeekBasedYears {
			f = WeekBasedYear
		}
		v, err := FromDate(d).With(f, int64(dateField(d, f))+n)
		return v.Date, err
	}
	y, m, day := d.Civil()
	months := e.add(int64(y)*12+int64(m-1), e.mul(n, units[u].months))
	if e.fail(Year.Check(date.FloorDiv(months, 12))); e.err != nil {
		return d, e.err
	}
	return date.OfClamped(int(date.FloorDiv(months, 12)), int(date.FloorMod(months, 12))+1, day), nil
}

// Truncate drops the part of the time of day that is smaller than a unit.
func (v Value) Truncate(u Unit) (Value, error) {
	if u > Days {
		return v, &Error{Unsupported, "Unit is too large to be used for truncation"}
	}
	return v.moved(v.Date, v.Time-v.Time%date.Time(u.Nanos())), nil
}

// WithParts returns v with every field that parts has: a LocalTime sets the time of day, a Month
// the month, and so on.
func (v Value) WithParts(parts Value) (Value, error) {
	if v.Kind == parts.Kind {
		return parts, nil
	}
	if v.Kind == ZonedDateTime && parts.Kind.Has(EpochDay) && parts.Kind.Has(NanoOfDay) {
		if parts.Kind == OffsetDateTime {
			v.Offset = parts.Offset
		}
		return v.moved(parts.Date, parts.Time), nil
	}
	var err error
	for _, f := range adjusts[parts.Kind] {
		n := parts.Field(f)
		if parts.Kind == MonthDay && f == DayOfMonth {
			n = min(n, int64(date.DaysIn(v.Date.Year(), int(v.Field(MonthOfYear)))))
		}
		if v, err = v.With(f, n); err != nil {
			break
		}
	}
	return v, err
}

var adjusts = [KindCount][]Field{
	LocalDate:      {EpochDay},
	LocalTime:      {NanoOfDay},
	LocalDateTime:  {EpochDay, NanoOfDay},
	OffsetDateTime: {EpochDay, NanoOfDay, OffsetSeconds},
	ZonedDateTime:  {EpochDay, NanoOfDay, OffsetSeconds},
	Instant:        {InstantSeconds, NanoOfSecond},
	OffsetTime:     {NanoOfDay, OffsetSeconds},
	YearMonth:      {ProlepticMonth},
	MonthDay:       {MonthOfYear, DayOfMonth},
	YearOnly:       {Year},
	MonthOnly:      {MonthOfYear},
	WeekdayOnly:    {DayOfWeek},
	OffsetOnly:     {OffsetSeconds},
}

// Until counts the whole units from v to end, toward zero.
func (v Value) Until(end Value, u Unit) (int64, error) {
	end, err := end.As(v.Kind)
	switch {
	case err != nil:
		return 0, err
	case !v.Kind.Counts(u):
		return 0, unsupportedUnit(u)
	case u.TimeBased() || v.Kind == Instant:
		return v.elapsed(end).In(u)
	case v.Kind == ZonedDateTime:
		end = InZone(end.Moment(), v.Zone)
	case v.Offset != end.Offset:
		end = FromDateTime(end.Local().Add(int64(v.Offset-end.Offset), 0))
	}
	from, to := v.Date, end.Date
	if to > from && end.Time < v.Time {
		to--
	} else if to < from && end.Time > v.Time {
		to++
	}
	switch u {
	case Days:
		return int64(to - from), nil
	case Weeks:
		return int64(to-from) / 7, nil
	case Eras:
		return int64(dateField(to, Era) - dateField(from, Era)), nil
	case WeekBasedYears:
		return int64(dateField(end.Date, WeekBasedYear) - dateField(from, WeekBasedYear)), nil
	}
	return from.MonthsUntil(to) / units[u].months, nil
}

// elapsed is the time from v to end, of the same kind. It cannot overflow.
func (v Value) elapsed(end Value) Duration {
	from, to := v.Moment(), end.Moment()
	return Duration(to.UTC().Add(-from.Seconds, -int64(from.Nanos)))
}
