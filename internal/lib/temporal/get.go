package temporal

import "github.com/rowsmith/rowsmith/internal/lib/date"

// Get returns a field's value.
func (v Value) Get(f Field) (int64, error) {
	if !v.Kind.Has(f) {
		return 0, unsupportedField(f)
	}
	return v.Field(f), nil
}

// Field is Get for a field that the value is known to have.
func (v Value) Field(f Field) int64 {
	switch {
	case f.TimeBased():
		return timeField(v.Time, f)
	case f == InstantSeconds:
		return v.Moment().Seconds
	case f == OffsetSeconds:
		return int64(v.Offset)
	case f == EpochDay:
		return int64(v.Date)
	case f == DayOfWeek:
		return int64(v.Date.Weekday())
	}
	return int64(dateField(v.Date, f))
}

func timeField(t date.Time, f Field) int64 {
	switch f {
	case HourOfDay:
		return int64(t / date.Hour)
	case MinuteOfHour:
		return int64(t / date.Minute % 60)
	case SecondOfMinute:
		return int64(t / date.Second % 60)
	case NanoOfSecond:
		return int64(t % date.Second)
	case ClockHourOfAmPm:
		return int64(t/date.Hour+11)%12 + 1
	case ClockHourOfDay:
		return int64(t/date.Hour+23)%24 + 1
	}
	return int64(t) / f.Unit().Nanos() % (f.Range().Max + 1)
}

func dateField(day date.Date, f Field) int {
	y, m, d := day.Civil()
	switch f.Plain() {
	case Year:
		return y
	case YearOfEra:
		return max(y, 1-y)
	case Era:
		return min(max(y, 0), 1)
	case MonthOfYear:
		return m
	case DayOfMonth:
		return d
	case DayOfYear:
		return day.YearDay()
	case AlignedDayOfWeekInMonth:
		return (d-1)%7 + 1
	case AlignedDayOfWeekInYear:
		return (day.YearDay()-1)%7 + 1
	case AlignedWeekOfMonth:
		return (d-1)/7 + 1
	case AlignedWeekOfYear:
		return (day.YearDay()-1)/7 + 1
	case ProlepticMonth:
		return y*12 + m - 1
	case QuarterOfYear:
		return (m + 2) / 3
	case DayOfQuarter:
		return int(day-date.Of(y, m-(m-1)%3, 1)) + 1
	case LocalDayOfWeek:
		return f.Weeks().Day(day)
	case WeekOfMonth:
		return f.Weeks().Number(day, date.Of(y, m, 1))
	case WeekOfYear:
		return f.Weeks().Number(day, date.Of(y, 1, 1))
	}
	year, week := f.Weeks().YearWeek(day)
	if f.Plain() == WeekBasedYear {
		return year
	}
	return week
}

// Range returns the values that a field may have, given the value's other fields.
func (v Value) Range(f Field) (Range, error) {
	if !v.Kind.Has(f) {
		return Range{}, unsupportedField(f)
	}
	y, m, _ := v.Date.Civil()
	between := func(first, next date.Date) (Range, error) {
		return span(int64(dateField(first, f)), int64(dateField(next-1, f))), nil
	}
	switch f.Plain() {
	case DayOfMonth, AlignedWeekOfMonth, WeekOfMonth:
		if v.Kind == MonthDay && m == 2 {
			return Range{1, 28, 29}, nil
		}
		return between(date.Of(y, m, 1), date.Of(y, m+1, 1))
	case DayOfYear, WeekOfYear:
		return between(date.Of(y, 1, 1), date.Of(y+1, 1, 1))
	case DayOfQuarter:
		return between(date.Of(y, m-(m-1)%3, 1), date.Of(y, m-(m-1)%3+3, 1))
	case WeekOfWeekBasedYear:
		return span(1, int64(f.Weeks().InYear(f.Weeks().Deciding(v.Date).Year()))), nil
	case YearOfEra:
		return span(1, int64(date.MaxYear+1-dateField(v.Date, Era))), nil
	}
	return f.Range(), nil
}
