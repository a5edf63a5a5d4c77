package date

// The hybrid calendar is the Julian one up to 1582-10-04 and the Gregorian one from the next day,
// 1582-10-15. Year 0 is 1 BC.

// GregorianStart is the first Gregorian day of the hybrid calendar.
const GregorianStart Date = -141_427

const daysFromJulianMarchOf0 = daysFromMarchOf0 + 2

// HybridOf is Of in the hybrid calendar. The ten days that were skipped are read as Julian dates.
func HybridOf(year, month, day int) Date {
	if d := Of(year, month, day); d >= GregorianStart && year >= 1582 {
		return d
	}
	y, m := fromMarch(year, month)
	return Date(1461*y/4+m) + Date(day-1-1461*yearsBack/4-daysFromJulianMarchOf0)
}

// HybridCivil is Civil in the hybrid calendar.
func (d Date) HybridCivil() (year, month, day int) {
	if d >= GregorianStart {
		return d.Civil()
	}
	days := int64(d) + daysFromJulianMarchOf0
	y := FloorDiv(4*days+3, 1461)
	return fromMarchDay(y, uint32(days-y*365-FloorDiv(y, 4)))
}

// ToHybrid returns the day that the hybrid calendar spells as the Gregorian one spells d.
func (d Date) ToHybrid() Date {
	if d >= GregorianStart {
		return d
	}
	return HybridOf(d.Civil())
}

// FromHybrid reverses ToHybrid. It reports false for a leap day that only the Julian calendar has, such as 1500-02-29.
func (d Date) FromHybrid() (_ Date, ok bool) {
	if d >= GregorianStart {
		return d, true
	}
	year, month, day := d.HybridCivil()
	return Of(year, month, day), day <= DaysIn(year, month)
}

// HybridDaysIn is the number of a month's last day in the hybrid calendar.
func HybridDaysIn(year, month int) int {
	if month == 2 && year < 1582 && year&3 == 0 {
		return 29
	}
	return DaysIn(year, month)
}
