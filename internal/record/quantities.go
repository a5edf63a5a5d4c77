package record

import (
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// mostFixedScale is the most digits after the point that are likelier an amount's than a double's.
	mostFixedScale   = 12
	mostDoubleDigits = 17
)

// Quantities is a Fit for values that will be compared and added up, where a number that is taken for text gives wrong
// answers. It also takes for numbers long fractions, exponents, and the marks that the opening rows settled.
type Quantities struct {
	Fit
	// long says that a cell has as many digits as a double may.
	long bool
	// marked says that a number was read by the marks of the opening rows, and comma that such a one has a comma.
	// Without any, they may as well be telephone numbers or network addresses.
	marked, comma bool
}

// Add takes note of a field's value in the row of that line.
func (q *Quantities) Add(v value.Value, field *Field, line int64) {
	if v.Kind() != value.Cell || field.Type != Undeclared && field.Type != Any || !q.addQuantity(v.Str(), &field.Sample.Style) {
		q.Fit.Add(v, field, line)
	}
}

// AddColumn takes note of a column of a batch. Unless computes is set, it does so only as a Fit would.
func (q *Quantities) AddColumn(b *Batch, column int, field *Field, computes bool) {
	c, style := &b.Columns[column], &field.Sample.Style
	plain := c.Values == nil && !c.Deferred && field.Type == Undeclared && style.PlainNumbers() && style.Patterns == nil && !style.StoredAsText
	for row := 0; row < b.Len && !q.IsText(); row++ {
		if plain {
			if row = q.addPlainCells(&b.Text, c.Cell, row, b.Len); row == b.Len {
				break
			}
		}
		if v := b.Value(row, column); computes {
			q.Add(v, field, b.Lines[row])
		} else {
			q.Fit.Add(v, field, b.Lines[row])
		}
	}
}

// Join takes note of all that another has seen.
func (q *Quantities) Join(o *Quantities) {
	q.Fit.Join(&o.Fit)
	q.long, q.marked, q.comma = q.long || o.long, q.marked || o.marked, q.comma || o.comma
}

// Shape returns the shape that fits.
func (q *Quantities) Shape(declared Type) Shape {
	shape := q.Fit.Shape(declared)
	switch {
	case q.marked && !q.comma:
		return Shape{Type: String}
	case shape.Type == Decimal && q.long && !q.wide && q.scale > mostFixedScale:
		return Shape{Type: Number}
	}
	return shape
}

func (q *Quantities) addQuantity(cell string, style *Style) bool {
	if cell == "" || style.StoredAsText || style.Patterns != nil || style.Marks == spelling.Either {
		return false
	}
	if !style.PlainNumbers() {
		marks := spelling.MarksOf(cell) & style.Marks
		if marks == 0 {
			return false
		}
		if !style.MarksGiven && !isBare(cell, marks) {
			q.marked, q.comma = true, q.comma || strings.Contains(cell, ",")
		}
		cell = string(spelling.AppendNumber(make([]byte, 0, 32), cell, marks))
	}
	if q.addNumber(cell) {
		return true
	}
	cell = strings.TrimPrefix(cell, "-")
	return !IsCode(cell) && (q.addFraction(cell) || q.addScientific(cell))
}

// addFraction takes any digits around a point.
func (q *Quantities) addFraction(cell string) bool {
	whole, fraction, _ := strings.Cut(cell, ".")
	if !allDigits(whole) || !allDigits(fraction) {
		return false
	}
	if len(strings.TrimLeft(whole, "0"))+len(fraction) > mostSafeDigits {
		double, _ := strconv.ParseFloat(cell, 64)
		q.long, q.wide = true, q.wide || string(strconv.AppendFloat(make([]byte, 0, 32), double, 'f', -1, 64)) != cell
	}
	q.saw, q.whole, q.scale = q.saw|1<<Decimal, max(q.whole, len(whole)), max(q.scale, len(fraction))
	return true
}

// addScientific takes a double with an exponent. That needs a point or a sign, as 12E3 may as well be a code.
func (q *Quantities) addScientific(cell string) bool {
	e := strings.IndexAny(cell, "eE")
	if e < 1 || e > mostDoubleDigits+len(".") || !allDigits(cell[:1]) || strings.ContainsAny(cell, "xX_") || !strings.ContainsAny(cell, ".+-") {
		return false
	}
	if _, err := strconv.ParseFloat(cell, 64); err != nil {
		return false
	}
	q.saw |= 1 << Number
	return true
}

func allDigits(s string) bool { return s != "" && text.SkipDigits(s, 0) == len(s) }
