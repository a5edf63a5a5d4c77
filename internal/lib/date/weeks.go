package date

// Weeks is a rule for numbering weeks.
type Weeks struct {
	First   int // the day that starts a week: Monday is 1 and Sunday 7
	MinDays int // how many days of a month or year its week 1 must hold
}

// ISOWeeks is the rule of ISO 8601.
var ISOWeeks = Weeks{First: 1, MinDays: 4}

// Day is the place of d in its week, from 1 to 7.
func (w Weeks) Day(d Date) int { return int(FloorMod(int64(d)+4-int64(w.First), 7)) + 1 }

// Start is the first day of week 1 of the month or year that begins on first.
func (w Weeks) Start(first Date) Date {
	settled := first + Date(w.MinDays-1)
	return settled - Date(w.Day(settled)-1)
}

// Number is the week of d in the month or year that begins on first; days before week 1 are in week 0.
func (w Weeks) Number(d, first Date) int { return int(FloorDiv(int64(d-w.Start(first)), 7)) + 1 }

// Deciding is the day of d's week whose year the whole week belongs to.
func (w Weeks) Deciding(d Date) Date { return d + Date(8-w.Day(d)-w.MinDays) }

// YearWeek returns the year that d's whole week belongs to, and the week's number in that year.
func (w Weeks) YearWeek(d Date) (year, week int) {
	year = w.Deciding(d).Year()
	return year, w.Number(d, Of(year, 1, 1))
}

// InYear counts the weeks that belong to a year: 52 or 53.
func (w Weeks) InYear(year int) int {
	return int(w.Start(Of(year+1, 1, 1))-w.Start(Of(year, 1, 1))) / 7
}
