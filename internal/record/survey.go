package record

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Survey settles a column's Sample, with its Style, from the cells of the opening rows.
type Survey struct {
	// given is what the options say. plain and styled are the samples without and with a style of numbers.
	given         Style
	plain, styled Sample

	// marks holds the decimal marks that some cell shows, and orders the orders of dates.
	marks  spelling.Marks
	orders [spelling.YearFirst]bool
	// unplain says that a number needs a style. commas says that one has a comma, and so is unlike a
	// telephone number or a network address.
	unplain, commas bool
	filled, dates   int
}

// NewSurvey starts the survey of a column, of which options have said that much.
func NewSurvey(given Style) Survey {
	s := Survey{given: given}
	if s.styled.Style.Marks = spelling.Either; given.MarksGiven {
		s.styled.Style.Marks, s.styled.Style.Patterns = given.Marks, given.Patterns
	}
	return s
}

// Add takes note of a cell.
func (s *Survey) Add(cell string) {
	if s.given.Patterns == nil && s.tellsNothing(cell) {
		s.filled++
		return
	}
	s.plain.Add(cell)
	s.styled.Add(cell)
	if cell = value.Trim(cell); cell == "" {
		return
	}
	s.filled++
	if _, isDay := s.given.Patterns.Day(cell); isDay {
		s.dates++
	} else if marks := spelling.MarksOf(cell); marks != 0 {
		if marks != spelling.Either {
			s.marks |= marks
		}
		if _, plain := value.ParseNumber(cell); !plain {
			s.unplain, s.commas = true, s.commas || strings.Contains(cell, ",")
		}
	} else if parts, ok := spelling.ParseDate(cell); ok && !isISO(cell) {
		if s.dates++; parts.Order == spelling.UnknownOrder && !parts.ShortYear {
			order, _ := orderOf(parts)
			s.orders[order] = true
		}
	}
}

// tellsNothing spots the usual cells that add nothing to one of their kind: a whole number, an ISO date, words.
func (s *Survey) tellsNothing(cell string) bool {
	const longest = 256
	if len(cell) > longest {
		return false // the long way needn't look at all of it
	}
	digits := 0
	for i := range len(cell) {
		if cell[i]-'0' <= 9 {
			digits++
		}
	}
	if digits == len(cell) {
		return digits > 0 && digits <= mostSafeDigits && cell[0] != '0' && s.plain.Number != "" && s.styled.Number != ""
	}
	_, isDay := date.ParseDate(cell)
	return (isDay || digits == 0 && value.StartsWithLetter(cell)) && s.plain.Text != "" && s.styled.Text != ""
}

func isISO(cell string) bool {
	_, ok := Timestamp.Parse(cell)
	return ok
}

// HasDecimalCommas reports whether some cell can only have a decimal comma.
func (s *Survey) HasDecimalCommas() bool { return s.commas && s.marks&spelling.Comma != 0 }

// Sample returns the result. wary says that the file may be from where 1.234 is a whole number.
func (s *Survey) Sample(wary bool) Sample {
	sample, style := s.plain, s.given
	switch grouped := s.unplain && (s.commas || !s.styled.Mixed() || s.plain.Mixed()); {
	case style.MarksGiven:
		sample = s.styled
	case grouped && s.marks != 0:
		sample, style.Marks = s.styled, s.marks
	case grouped:
		sample, style.Marks = s.styled, spelling.Either
	case wary && s.marks != spelling.Point:
		style.Marks = spelling.Either
	}
	if dayFirst := s.orders[spelling.DayFirst]; !style.OrderGiven && dayFirst != s.orders[spelling.MonthFirst] {
		if style.Order = spelling.MonthFirst; dayFirst {
			style.Order = spelling.DayFirst
		}
	}
	style.Dates = 2*s.dates > s.filled
	sample.Style = style
	return sample
}
