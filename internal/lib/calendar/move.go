package calendar

import "github.com/rowsmith/rowsmith/internal/lib/date"

// Add moves a calendar that is Complete by n of a field, which is not an offset. A day that the new
// month lacks becomes its last.
func (c *Calendar) Add(f Field, n int32) {
	if n == 0 {
		return
	}
	switch amount := int64(n); f {
	case Era:
		c.Set(Era, min(max(c.Get(Era)+n, 0), 1))
	case Year, Month:
		if f == Year {
			amount *= 12
		}
		c.derive()
		months := int64(c.year())*12 + int64(c.values[Month]) + amount
		c.setYear(int(date.FloorDiv(months, 12)))
		c.Set(Month, int32(date.FloorMod(months, 12)))
		c.clampDay()
	case WeekOfYear, WeekOfMonth, DayOfWeekInMonth:
		c.SetMillis(c.zone.AddDays(c.millis, 7*amount))
	case DayOfMonth, DayOfYear, DayOfWeek:
		c.SetMillis(c.zone.AddDays(c.millis, amount))
	case AmPm:
		c.SetMillis(c.zone.addToClock(c.millis, amount*millisPerDay/2))
	case Hour, HourOfDay:
		c.SetMillis(c.millis + amount*millisPerHour)
	case Minute:
		c.SetMillis(c.millis + amount*60_000)
	case Second:
		c.SetMillis(c.millis + amount*1000)
	default:
		c.SetMillis(c.millis + amount)
	}
}

// AddDays returns the instant when the zone's clocks show the same time, some days later.
func (z *Zone) AddDays(millis, days int64) int64 { return z.addToClock(millis, days*millisPerDay) }

func (z *Zone) addToClock(millis, amount int64) int64 {
	if z.Rules.Fixed() {
		return millis + amount
	}
	before, moved := int64(z.Offset(millis))*1000, millis+amount
	adjusted := moved + before - int64(z.Offset(moved))*1000
	if adjusted != moved && z.Show(adjusted).Local().Date() != date.Date(date.FloorDiv(moved+before, millisPerDay)) {
		return moved
	}
	return adjusted
}

func (c *Calendar) clampDay() {
	if last := int32(date.HybridDaysIn(c.year(), int(c.values[Month])+1)); c.values[DayOfMonth] > last {
		c.Set(DayOfMonth, last)
	}
}

// Roll is Add that goes round and leaves larger fields as they are.
func (c *Calendar) Roll(f Field, n int32) {
	if n == 0 {
		return
	}
	day, now := c.Day(), c.values[f]
	round := func(first, last int32) int32 {
		return first + int32(date.FloorMod(int64(now-first)+int64(n), int64(last-first)+1))
	}
	switch f {
	case Era, Year, Month:
		// Only a month keeps the day within it: a year after February 29 is March 1.
		if c.Set(f, round(Fields[f].Min, Fields[f].Max)); f == Month {
			c.clampDay()
		}
	case Hour, HourOfDay:
		c.SetMillis(c.millis + int64(round(0, Fields[f].Max)-now)*millisPerHour)
	case DayOfWeek:
		if week := c.values[WeekOfYear]; week > 1 && week < 52 {
			c.Set(WeekOfYear, week)
			c.Set(f, round(1, 7))
			break
		}
		now = int32(c.weeks.Day(day))
		c.SetMillis(c.zone.AddDays(c.millis, int64(round(1, 7)-now)))
	case WeekOfMonth:
		first, next := c.monthBounds()
		target := c.weeks.Start(first) + date.Date(7*(int(round(1, c.ActualMax(f)))-1)+c.weeks.Day(day)-1)
		c.Set(DayOfMonth, int32(min(max(target, first), next-1)-first)+1)
	case WeekOfYear:
		year := c.year()
		first, last := int32(1), c.WeeksIn(year)
		switch weekYear, _ := YearWeek(day, c.weeks); {
		case weekYear > year:
			now, n = last, n+max(min(-n, 1), 0)
		case weekYear < year:
			now, n = first, n-max(min(n, 1), 0)*(now-last)
		default:
			// A week is passed over if this day of it lies in another year.
			if day-7*date.Date(now-first) < date.HybridOf(year, 1, 1) {
				first++
			}
			if day+7*date.Date(last-now) >= date.HybridOf(year+1, 1, 1) {
				last--
			}
		}
		week, newYear := round(first, last), date.HybridOf(year, 1, 1)
		if week == 1 && n > 0 && c.weekdayFrom(c.weeks.Start(newYear)) < newYear {
			week++
		}
		c.Set(DayOfWeek, c.values[DayOfWeek])
		c.Set(f, week)
	default:
		c.Set(f, round(Fields[f].Min, c.ActualMax(f)))
	}
}

func (c *Calendar) monthBounds() (first, next date.Date) {
	year, month := c.year(), int(c.values[Month])+1
	return date.HybridOf(year, month, 1), date.HybridOf(year, month+1, 1)
}

// ActualMax is the last value that a field can have, given the other fields of a calendar that is Complete.
func (c *Calendar) ActualMax(f Field) int32 {
	c.derive()
	switch year := c.year(); f {
	case DayOfMonth:
		return int32(date.HybridDaysIn(year, int(c.values[Month])+1))
	case DayOfYear:
		return int32(date.HybridOf(year+1, 1, 1) - date.HybridOf(year, 1, 1))
	case WeekOfYear:
		return c.WeeksIn(year)
	case WeekOfMonth:
		first, next := c.monthBounds()
		return int32(c.weeks.Number(next-1, first))
	case DayOfWeekInMonth:
		_, next := c.monthBounds()
		return c.values[f] + int32(next-1-c.Day())/7
	}
	return Fields[f].Max
}

// WeeksIn counts the weeks that belong to a year.
func (c *Calendar) WeeksIn(year int) int32 {
	return int32(c.weeks.Start(date.HybridOf(year+1, 1, 1))-c.weeks.Start(date.HybridOf(year, 1, 1))) / 7
}
