package date

import "cmp"

// Date is a day, counted from 1970-01-01.
type Date int64

// The years and days that a date may have.
const (
	MinYear      = -999_999_999
	MaxYear      = 999_999_999
	MinDate Date = -365_243_219_162
	MaxDate Date = 365_241_780_471
)

// The calendar repeats every 400 years. Years are counted from March below, so that the leap day
// is a year's last.
const (
	daysPerCycle     = 146_097
	daysFromMarchOf0 = 719_468
	marchOf1900      = -25_508
	// cyclesBack moves the origin before every date, so that the arithmetic needs no signs.
	cyclesBack = 1 << 40
	yearsBack  = 400 * cyclesBack
	daysBack   = daysPerCycle*cyclesBack + daysFromMarchOf0
)

// Real dates come in no order, so what follows avoids the branches that a processor would guess wrongly.

// FloorDiv divides a by a positive b, rounding down.
func FloorDiv(a, b int64) int64 {
	sign := a >> 63
	return int64(uint64(a^sign)/uint64(b)) ^ sign
}

// FloorMod is the remainder of FloorDiv; it is never negative.
func FloorMod(a, b int64) int64 { return a - FloorDiv(a, b)*b }

// FullYear returns the year that ends with two digits, among the hundred from first on.
func FullYear(short, first int) int { return first + (short-first%100+100)%100 }

// IsLeap reports whether the year has a February 29.
func IsLeap(year int) bool { return year&3 == 0 && (year%100 != 0 || year%400 == 0) }

// DaysIn is the length of a month from 1 to 12.
func DaysIn(year, month int) int {
	if month == 2 && IsLeap(year) {
		return 29
	}
	return commonDaysIn(month)
}

// commonDaysIn is DaysIn for a year that is not a leap year, from a table of two bits for each month.
func commonDaysIn(month int) int { return 28 + 0x3bbeecc>>(uint(2*month)&31)&3 }

// DaysInYear is 365 or 366.
func DaysInYear(year int) int { return 337 + DaysIn(year, 2) }

// Valid reports whether there is such a day.
func Valid(year, month, day int) bool {
	return uint(month-1) < 12 && uint(year-MinYear) <= MaxYear-MinYear &&
		(uint(day-1) < uint(commonDaysIn(month)) || day == 29 && IsLeap(year))
}

// Of returns a date; months count from 1. A month or day out of range carries over, so
// Of(2024, 14, 0) is 2025-01-31.
func Of(year, month, day int) Date {
	y, m := fromMarch(year, month)
	return Date(1461*y/4-y/100+y/400+m) + Date(day-1-daysBack)
}

// fromMarch restates a month as a year that starts with March, counted from yearsBack, and the days into that year.
func fromMarch(year, month int) (y, days uint64) {
	months := uint64(year*12 + month - 3 + 12*yearsBack)
	return months / 12, (months%12*979 + 15) / 32
}

// fromMarchDay finds the date of a day, counted from 0, of a year that starts with March.
func fromMarchDay(y int64, dayOfYear uint32) (year, month, day int) {
	// 2141/65536 is near enough to the months in a day, 5/153. January is 306 days in, and 306+206 is 1<<9.
	n, next := 2141*dayOfYear+197_913, int(dayOfYear+206)>>9
	return int(y) + next, int(n>>16) - 12*next, int(n&0xFFFF/2141) + 1
}

// Civil returns the year, the month from 1 and the day of the month.
func (d Date) Civil() (year, month, day int) {
	if days := uint64(d - marchOf1900); days < 200*1461/4-1 { // until 2100, every fourth year is a leap year
		quarters := 4*uint32(days) + 3
		return fromMarchDay(1900+int64(quarters/1461), quarters%1461/4)
	}
	quarters := 4*uint64(d+daysBack) + 3
	inCentury := uint32(quarters%daysPerCycle) | 3
	return fromMarchDay(int64(quarters/daysPerCycle*100)+int64(inCentury/1461)-yearsBack, inCentury%1461/4)
}

// Year is the date's year.
func (d Date) Year() int {
	y, _, _ := d.Civil()
	return y
}

// Weekday counts from Monday, 1, to Sunday, 7.
func (d Date) Weekday() int { return int(FloorMod(int64(d)+3, 7)) + 1 }

// YearDay is the day of the year, from 1.
func (d Date) YearDay() int { return int(d-Of(d.Year(), 1, 1)) + 1 }

// InRange reports whether d lies between MinDate and MaxDate.
func (d Date) InRange() bool { return d >= MinDate && d <= MaxDate }

// AddDays returns the date n days later.
func (d Date) AddDays(n int64) Date { return d + Date(n) }

// AddMonths returns the same day n months later, or that month's last day if it is too short.
func (d Date) AddMonths(n int64) Date {
	y, m, day := d.Civil()
	months := int64(y)*12 + int64(m-1) + n
	return OfClamped(int(FloorDiv(months, 12)), int(FloorMod(months, 12))+1, day)
}

// OfClamped is Of for a month from 1 to 12, with a day past the month's end moved back to its last.
func OfClamped(year, month, day int) Date { return Of(year, month, min(day, DaysIn(year, month))) }

// MonthsUntil counts the whole months from d to end, toward zero.
func (d Date) MonthsUntil(end Date) int64 {
	place := func(d Date) int64 {
		y, m, day := d.Civil()
		return (int64(y)*12+int64(m))*32 + int64(day)
	}
	return (place(end) - place(d)) / 32
}

// Compare returns -1, 0 or 1 as d is before, the same as or after e.
func (d Date) Compare(e Date) int { return cmp.Compare(d, e) }

// At joins the date with a time of day.
func (d Date) At(t Time) DateTime {
	return DateTime{int64(d)*SecondsPerDay + int64(t/Second), int32(t % Second)}
}
