package usage

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
)

// Base is the day that smart dates count from, 1900-12-31. As a value it stands for no date.
const Base date.Date = -25203

// Window gives two-digit years their century: years below the threshold are in the one after Century.
type Window struct{ Century, Threshold int }

// DefaultWindow puts every two-digit year in the 1900s.
var DefaultWindow = Window{Century: 19}

// Year returns the full year of a two-digit one.
func (w Window) Year(short int) int { return date.FullYear(short, w.Century*100+w.Threshold) }

// The letters of Layout.Parts, beside M, D, Q and W.
const (
	longYear  = 'C'
	shortYear = 'Y'
	yearDay   = 'J'
)

// Layout is the components of a date, and how they are shown.
type Layout struct {
	// Parts has a letter for each component, in order: C for a four-digit year, Y, M, D, Q, W, and J for the day
	// of the year.
	Parts string
	Window
	separator string
	// shown, if not empty, replaces Parts in display.
	shown          string
	month, weekday Naming
	weekdayFirst   bool
}

// Unit is what a smart date counts.
type Unit uint8

// The units. A Component is one part of a date, as a plain number.
const (
	NoUnit Unit = iota
	Days
	Months
	Quarters
	Component
)

// Unit returns what the layout's values count.
func (l *Layout) Unit() Unit {
	if len(l.Parts) == 1 {
		return Component
	}
	switch strings.ReplaceAll(l.Parts, "C", "Y") {
	case "YMD", "MDY", "DMY", "YDM", "MYD", "DYM", "YJ":
		return Days
	case "YM", "MY":
		return Months
	case "YQ", "QY":
		return Quarters
	}
	return NoUnit
}

// ParseLayout reads date options such as YYMD or MtrDYY, in any combination.
func ParseLayout(options string, window Window) (Layout, bool) {
	l := Layout{Window: window}
	ok := l.parseLayout(options)
	return l, ok
}

func (l *Layout) parseLayout(s string) bool {
	l.separator = "/"
	take := func(prefix string) (found bool) {
		s, found = strings.CutPrefix(s, prefix)
		return found
	}
	naming := func(letter byte) Naming { return Naming{On: true, Upper: letter < 'a', Full: take("R") || take("r")} }
	for s != "" {
		switch c := s[0]; {
		case take("YY"):
			l.Parts += "C"
		case take("JULIAN") || take("JUL") || take("J"):
			if l.Parts == "" {
				l.Parts = "Y"
			}
			l.Parts += "J"
		case take("Y") || take("M") || take("D") || take("Q"):
			l.Parts += string(c)
		case take("T") || take("t"):
			l.month = naming(c)
		case take("W") || take("w"):
			l.weekday, l.weekdayFirst = naming(c), l.Parts == ""
		case take(".") || take("-") || take("/") || take("B") || take("|"):
			l.separator = strings.NewReplacer("B", " ", "|", "").Replace(string(c))
		case len(l.Parts) == 3 && (take("y") || take("m") || take("q")):
			dropped := map[byte]*strings.Replacer{
				'y': strings.NewReplacer("D", "", "M", ""), 'm': strings.NewReplacer("D", ""), 'q': strings.NewReplacer("D", "", "M", "Q"),
			}
			l.shown = dropped[c].Replace(l.Parts)
		default:
			return false
		}
	}
	if l.Parts == "" && l.weekday.On {
		l.Parts = "W"
		if l.month.On {
			l.weekday = l.month
		} else if l.weekday.Upper && !l.weekday.Full {
			l.weekday.On = false // W alone shows the number
		}
	}
	return l.Parts != "" && len(l.Parts) <= 3
}

func partDigits(part byte) int {
	switch part {
	case longYear:
		return 4
	case yearDay:
		return 3
	case 'Q', 'W':
		return 1
	}
	return 2
}

var powers = [...]int64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12}

// Digits returns how many digits the layout has.
func (l *Layout) Digits() (n int) {
	for i := range len(l.Parts) {
		n += partDigits(l.Parts[i])
	}
	return n
}

// Fields is the components of a date that some digits or words gave. Those that are absent are 0, or -1 for Year.
type Fields struct{ Year, Month, Day, Quarter, YearDay, Weekday int }

// Date returns the day, with 1 for an absent month or day, and whether there is such a day.
func (p Fields) Date() (date.Date, bool) {
	if p.Year < 0 {
		p.Year = 1901
	}
	if p.Year < 1 || p.Year > 9999 || p.Quarter > 4 || p.Weekday > 7 {
		return Base, false
	}
	if p.YearDay > 0 {
		return date.Of(p.Year, 1, p.YearDay), p.YearDay <= date.DaysInYear(p.Year)
	}
	if p.Weekday > 0 && p.Month == 0 {
		return Base.AddDays(int64(p.Weekday) + 6), true // the base is a Monday
	}
	if p.Month == 0 {
		p.Month = max(3*p.Quarter-2, 1)
	}
	p.Day = max(p.Day, 1)
	return date.Of(p.Year, p.Month, p.Day), date.Valid(p.Year, p.Month, p.Day)
}

// set stores a component, and reports whether it isn't a zero that no date has.
func (p *Fields) set(part byte, n int) bool {
	switch part {
	case longYear, shortYear:
		p.Year = n
		return true
	case 'M':
		p.Month = n
	case 'D':
		p.Day = n
	case 'Q':
		p.Quarter = n
	case 'W':
		p.Weekday = n
	case yearDay:
		p.YearDay = n
	}
	return n > 0
}

// Split takes apart the digits of a date. The year has four digits if long is set, whatever the layout says.
func (l *Layout) Split(digits int64, long bool) (Fields, bool) {
	if (l.Parts == "CMD" || l.Parts == "YMD") && long && uint64(digits) < 1e8 { // by far the commonest
		p := Fields{Year: int(digits / 1e4), Month: int(digits / 100 % 100), Day: int(digits % 100)}
		return p, p.Month > 0 && p.Day > 0
	}
	p, ok := Fields{Year: -1}, digits >= 0
	for i := len(l.Parts) - 1; i >= 0; i-- {
		part := l.Parts[i]
		if part == shortYear && long {
			part = longYear
		} else if part == longYear && !long {
			part = shortYear
		}
		var n int64
		switch size := partDigits(part); size {
		case 2:
			n, digits = digits%100, digits/100
		case 4:
			n, digits = digits%10000, digits/10000
		default:
			n, digits = digits%powers[size], digits/powers[size]
		}
		if part == shortYear {
			n = int64(l.Year(int(n)))
		}
		ok = p.set(part, int(n)) && ok
	}
	return p, ok && digits == 0
}

// HasLongYear reports whether the layout's year has four digits.
func (l *Layout) HasLongYear() bool { return strings.IndexByte(l.Parts, longYear) >= 0 }

// ShortDigits returns how many digits the layout has with a two-digit year.
func (l *Layout) ShortDigits() int {
	if l.HasLongYear() {
		return l.Digits() - 2
	}
	return l.Digits()
}

// FromDigits reads a legacy date, whose year has four digits if the number is too long for two. A bad one gives Base.
func (l *Layout) FromDigits(digits int64) (date.Date, bool) {
	p, ok := l.Split(digits, digits >= powers[l.ShortDigits()])
	if d, valid := p.Date(); ok && valid {
		return d, true
	}
	return Base, false
}

// ToDigits returns d as a legacy date.
func (l *Layout) ToDigits(d date.Date) (digits int64) {
	year, month, day := d.Civil()
	if l.Parts == "CMD" {
		return int64(year*1e4 + month*100 + day)
	}
	for i := range len(l.Parts) {
		digits = digits*powers[partDigits(l.Parts[i])] + int64(component(l.Parts[i], d, year, month, day))
	}
	return digits
}

func component(part byte, d date.Date, year, month, day int) int {
	switch part {
	case longYear:
		return year
	case shortYear:
		return year % 100
	case 'M':
		return month
	case 'D':
		return day
	case 'Q':
		return (month + 2) / 3
	case 'W':
		return d.Weekday()
	}
	return d.YearDay()
}

// Stored returns what a smart date of this layout holds for the day d.
func (l *Layout) Stored(unit Unit, d date.Date) int64 {
	if unit == Days || d == Base {
		return int64(d - Base)
	}
	year, month, day := d.Civil()
	switch unit {
	case Months:
		return int64((year-1901)*12 + month)
	case Quarters:
		return int64((year-1901)*4 + (month+2)/3)
	}
	return int64(component(l.Parts[0], d, year, month, day))
}

// Day is the reverse of Stored. What the layout lacks becomes 1.
func (l *Layout) Day(unit Unit, stored int64) date.Date {
	switch {
	case unit == Days || stored == 0 && l.Parts != "Y":
		return Base + date.Date(stored)
	case unit == Months:
		return date.Of(1901, int(stored), 1)
	case unit == Quarters:
		return date.Of(1901, 3*int(stored)-2, 1)
	}
	d, _ := l.FromDigits(stored)
	return d
}

// InRange reports whether d is in the years 1 to 9999, which are all that FOCUS has.
func InRange(d date.Date) bool { return d >= -719162 && d <= 2932896 }
