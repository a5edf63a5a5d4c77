package record

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Style is how a column of a text file spells numbers and dates. It is the zero value for a clean column.
// It changes how a cell is read as a number or a date, and never its text.
type Style struct {
	// Marks is 0 if the numbers are as Type.Parse reads them. Otherwise they may have groups of digits, and
	// their decimal mark is this one, or with spelling.Either, whichever each cell itself shows.
	Marks spelling.Marks
	// Order is that of dates such as 03/04/2024.
	Order spelling.Order
	// MarksGiven and OrderGiven say that an option chose, and not the opening rows.
	MarksGiven, OrderGiven bool
	// Dates says that the opening rows are dates that don't sort as their text does.
	Dates bool
	// StoredAsText says that a typed file holds the cells as text, which they stay unless a script reads them otherwise.
	StoredAsText bool
	// FirstYear, unless it is 0, starts the hundred years that a year of two digits falls in.
	FirstYear int16
	// Patterns, unless it is nil, is tried before any other reading.
	Patterns *Patterns
}

// With returns the style with patterns, which may be nil.
func (s Style) With(patterns *Patterns) Style {
	s.Patterns = patterns
	if number := patterns.For(Decimal); number != nil && number.Type == Decimal {
		s.Marks, s.MarksGiven = number.Marks(), true
	}
	return s
}

// PlainNumbers reports whether a number of the column may be read without Field.Parse.
func (s Style) PlainNumbers() bool { return s.Marks == 0 }

// TakesPlainNumbers reports whether digits with at most a point between them are the number that they seem.
func (s *Style) TakesPlainNumbers() bool {
	return s.Marks == 0 || s.Marks == spelling.Point && s.Patterns.For(Decimal) == nil
}

// Merge returns the style of a column that has the cells of two. What they disagree on is left open.
func (s Style) Merge(other Style) Style {
	if s.Marks != other.Marks {
		if s.Marks|other.Marks == spelling.Point {
			s.Marks = spelling.Point
		} else {
			s.Marks = spelling.Either
		}
	}
	if s.Order != other.Order {
		s.Order = spelling.UnknownOrder
	}
	if s.FirstYear != other.FirstYear {
		s.FirstYear = 0
	}
	if s.Patterns != other.Patterns {
		s.Patterns = nil
	}
	s.MarksGiven = s.MarksGiven && other.MarksGiven && s.Marks != spelling.Either
	s.OrderGiven = s.OrderGiven && other.OrderGiven && s.Order != spelling.UnknownOrder
	s.Dates, s.StoredAsText = s.Dates || other.Dates, s.StoredAsText || other.StoredAsText
	return s
}

// LooksNumeric reports whether a cell is a number in this style, and not a code such as 007.
func (s Style) LooksNumeric(cell string) bool {
	return LooksNumeric(cell) || s.Marks != 0 && !IsCode(cell) &&
		(spelling.MarksOf(value.Trim(cell))&s.Marks != 0 || s.Patterns != nil && s.Patterns.typeOf(cell) == Exact)
}

// Parse is Type.Parse for a cell of this field, in its style. Its error, a *Fatal, is for a cell that has two
// readings, or that contradicts the opening rows.
func (f *Field) Parse(as Type, cell string) (_ value.Value, fits bool, _ error) {
	if patterns := f.Sample.Style.Patterns; patterns != nil {
		if v, fits, settled := patterns.parse(as, cell); settled {
			return v, fits, nil
		}
		if patterns.For(as) != nil && (as == Date || as == Timestamp) {
			v, fits := as.Parse(cell) // any other spelling might contradict the pattern
			return v, fits, nil
		}
	}
	if f.Sample.Style.Marks != 0 && as.isNumeric() {
		return f.parseNumber(as, value.Trim(cell))
	}
	v, fits := as.Parse(cell)
	switch {
	case fits:
	case as == Date || as == Timestamp:
		return f.parseDate(as, value.Trim(cell))
	case as == Time:
		t, fits := spelling.ParseTime(value.Trim(cell))
		return value.OfTime(t), fits, nil
	}
	return v, fits, nil
}

// Misfit says that a cell of this field is not of a type, or not in the pattern that it has for that.
func (f *Field) Misfit(as Type, cell string) string {
	if p := f.Sample.Style.Patterns.For(as); p != nil && p.Suits(as) {
		return fmt.Sprintf("field %s is %s, which is not %s in the pattern %s", diag.Quote(f.Name), diag.Quote(cell), shortly(as), diag.Quote(p.Text))
	}
	return as.Misfit(f.Name, cell)
}

// shortly returns what a cell of a type should be, with no example.
func shortly(t Type) string {
	what, _, _ := strings.Cut(wanted[t], " such as")
	return what
}

// Read is Parse for a running script: it panics with the error.
func (f *Field) Read(as Type, cell string) (_ value.Value, fits bool) {
	v, fits, err := f.Parse(as, cell)
	if err != nil {
		panic(err)
	}
	return v, fits
}

func (t Type) isNumeric() bool { return t == Exact || t >= Integer && t <= Decimal }

const (
	marksCure = "say which mark is the decimal one with --decimal point or --decimal comma (in a flow, the read step's decimal)"
	orderCure = "say which with --date-order dmy, mdy or ymd (in a flow, the read step's date_order)"
	yearCure  = "say where its hundred years start, as with --first-year 1950 (in a flow, the read step's first_year)"
)

func (f *Field) doubt(cell, why, cure string) (value.Value, bool, error) {
	return value.Nil, false, &Fatal{Err: diag.Errorf(diag.Span{}, "field %s is %s, %s", diag.Quote(f.Name), diag.Quote(cell), why).Hint("%s", cure)}
}

func (f *Field) parseNumber(as Type, cell string) (value.Value, bool, error) {
	style, own := f.Sample.Style, spelling.MarksOf(cell)
	switch marks := own & style.Marks; {
	case own == 0, marks != 0 && style.Marks != spelling.Either && isBare(cell, style.Marks):
	case marks == 0 && style.MarksGiven:
		return value.Nil, false, nil
	case marks == 0:
		return f.doubt(cell, "but the opening rows have the other decimal mark", marksCure)
	case marks == spelling.Either && strings.ContainsAny(cell, ".,"):
		both := fmt.Sprintf("which could be %s or %s", spelling.AppendNumber(nil, cell, spelling.Point), spelling.AppendNumber(nil, cell, spelling.Comma))
		return f.doubt(cell, both, marksCure)
	default:
		cell = value.Borrow(spelling.AppendNumber(make([]byte, 0, 32), cell, marks))
	}
	v, fits := as.Parse(cell)
	return v, fits, nil
}

// isBare reports whether a number under that mark is spelled as a plain one.
func isBare(cell string, mark spelling.Marks) bool {
	for i := range len(cell) {
		if c := cell[i]; c-'0' > 9 && c != '-' && (c != '.' || mark != spelling.Point) {
			return false
		}
	}
	return true
}

func (f *Field) parseDate(as Type, cell string) (value.Value, bool, error) {
	parts, ok := spelling.ParseDate(cell)
	if !ok || parts.HasTime && as == Date {
		return value.Nil, false, nil
	}
	style, order := f.Sample.Style, parts.Order
	firstYear := int(style.FirstYear)
	switch {
	case order != spelling.UnknownOrder:
	case style.OrderGiven:
		if order = style.Order; order == spelling.YearFirst && !parts.ShortYear {
			return value.Nil, false, nil
		}
	case parts.ShortYear:
		return f.doubt(cell, "whose day, month and year could be in any order", orderCure)
	default:
		var twoWays bool
		switch order, twoWays = orderOf(parts); {
		case twoWays && style.Order == spelling.UnknownOrder:
			return f.doubt(cell, "which could have its day or its month first", orderCure)
		case twoWays:
			order = style.Order
		case order != spelling.UnknownOrder && style.Order != spelling.UnknownOrder && order != style.Order:
			return f.doubt(cell, "but the opening rows have the day and the month the other way round", orderCure)
		}
	}
	if parts.ShortYear && firstYear == 0 {
		return f.doubt(cell, "whose year could be in any century", yearCure)
	}
	day, ok := parts.In(order, firstYear)
	if as == Date {
		return value.OfDate(day), ok, nil
	}
	return value.OfDateTime(date.DateTime{Seconds: int64(day) * 86400}.Add(int64(parts.Time)/1e9, int64(parts.Time)%1e9)), ok, nil
}

// orderOf returns the only order in which a date that ends with a full year exists, if there is just one.
// twoWays says that it is two different days.
func orderOf(parts spelling.Date) (_ spelling.Order, twoWays bool) {
	first, dayFirst := parts.In(spelling.DayFirst, 0)
	second, monthFirst := parts.In(spelling.MonthFirst, 0)
	switch {
	case dayFirst == monthFirst:
		return spelling.UnknownOrder, first != second
	case dayFirst:
		return spelling.DayFirst, false
	}
	return spelling.MonthFirst, false
}
