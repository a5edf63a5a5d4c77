package step

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
)

var (
	decimalMarks = map[string]spelling.Marks{"point": spelling.Point, ".": spelling.Point, "comma": spelling.Comma, ",": spelling.Comma}
	dateOrders   = map[string]spelling.Order{"dmy": spelling.DayFirst, "mdy": spelling.MonthFirst, "ymd": spelling.YearFirst}
)

// marksOf reads a file's decimal mark, which is 0 if it isn't given.
func marksOf(decimal flow.Text) (spelling.Marks, error) {
	marks, known := decimalMarks[strings.ToLower(decimal.Value)]
	if !known && decimal.Value != "" {
		return 0, diag.Errorf(decimal.At, "the decimal mark is point or comma, not %s", diag.Quote(decimal.Value))
	}
	return marks, nil
}

// styleOf returns what a read step says of how its numbers and dates are spelled, apart from patterns.
func styleOf(r *flow.Read) (style record.Style, err error) {
	if style.Marks, err = marksOf(r.Decimal); err != nil {
		return style, err
	}
	style.MarksGiven = style.Marks != 0
	if style.Order, style.OrderGiven = dateOrders[strings.ToLower(r.DateOrder.Value)]; !style.OrderGiven && r.DateOrder.Value != "" {
		return style, diag.Errorf(r.DateOrder.At, "the order of a date is dmy, mdy or ymd, not %s", diag.Quote(r.DateOrder.Value))
	}
	if year := r.FirstYear; year.Set && (year.Value < 1000 || year.Value > 9900) {
		return style, diag.Errorf(r.Path.At, "the first year is from 1000 to 9900, not %d", year.Value)
	}
	style.FirstYear = int16(r.FirstYear.Value)
	return style, nil
}
