package rt

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Read returns v, or if it is an undeclared cell, reads it as a type: record.Exact for a number. A blank cell
// is null, except as record.String, and one that doesn't fit is an exception.
func (e *Env) Read(v value.Value, as record.Type) value.Value {
	if v.Kind() != value.Cell {
		return v
	}
	read, ok := e.TryRead(v, as)
	if !ok {
		panic(e.Misfit(v, as))
	}
	return read
}

// TryRead reads an undeclared cell in the style of its column, and reports whether it fits. One that has two
// readings fails the run.
func (e *Env) TryRead(cell value.Value, as record.Type) (value.Value, bool) {
	if column := cell.Column(); column < len(e.Fields) {
		return e.Fields[column].Read(as, cell.Str())
	}
	return as.Parse(cell.Str())
}

// StyleOf returns the style of a cell's column.
func (e *Env) StyleOf(cell value.Value) record.Style {
	if column := cell.Column(); column < len(e.Fields) {
		return e.Fields[column].Sample.Style
	}
	return record.Style{}
}

// StyledNumber returns the number that v is, if it is a cell that value.ParseNumber might misread.
func (e *Env) StyledNumber(v value.Value) (value.Value, bool) {
	if v.Kind() != value.Cell || e.StyleOf(v).PlainNumbers() {
		return v, false
	}
	n, ok, _ := e.Fields[v.Column()].Parse(record.Exact, v.Str())
	return n, ok && !n.IsNull()
}

// Misfit returns the exception for a cell that is not of a type.
func (e *Env) Misfit(cell value.Value, as record.Type) *Exception {
	class := NumberFormat
	if as == record.Date || as == record.Time || as == record.Timestamp {
		class = DateTimeParse
	}
	const before = `For input string: "`
	message, field := before+cell.Str()+`"`, e.Fields[cell.Column()].Name
	return Thrown(class, message).ExplainLater(func() string { return as.Misfit(field, message[len(before):len(message)-1]) })
}

// ReadTemporal is Read as whichever of a date, a timestamp and a time the cell spells.
func (e *Env) ReadTemporal(v value.Value) value.Value {
	if v.Kind() != value.Cell {
		return v
	}
	for _, as := range [...]record.Type{record.Date, record.Timestamp, record.Time} {
		if read, ok := e.TryRead(v, as); ok {
			return read
		}
	}
	panic(e.Misfit(v, record.Date))
}

// readingBeside returns the type that a cell is read as beside a value that is not a cell.
func readingBeside(other value.Value) record.Type {
	switch k := other.Kind(); {
	case k.IsNumber():
		return record.Exact
	case k == value.Bool:
		return record.Boolean
	case k == value.Date:
		return record.Date
	case k == value.Time:
		return record.Time
	case k == value.DateTime || k == value.Moment:
		return record.Timestamp
	}
	return record.String
}

// Beside returns v, or if it is an undeclared cell, reads it as the kind of thing that other is.
// Beside null, a cell is null if it is empty, and otherwise stays as it is.
func (e *Env) Beside(v, other value.Value) value.Value {
	switch {
	case v.Kind() != value.Cell:
		return v
	case other.Kind() == value.Cell:
		v, _ = e.Pair(v, other)
		return v
	case other.IsNull() && v.Str() == "":
		return value.Nil
	case other.IsNull():
		return v
	case other.Kind() == value.Object:
		if class := ClassOf(other).acceptor(Cell); class != nil && class != ClosureClass {
			return class.accept(e, v)
		}
	}
	return e.Read(v, readingBeside(other))
}

// Pair reads the undeclared cells among the two operands of + or <. Two cells are text if the opening rows of
// either column are, and otherwise are settled each by its own.
func (e *Env) Pair(a, b value.Value) (value.Value, value.Value) {
	if a.Kind() != value.Cell || b.Kind() != value.Cell {
		return e.Beside(a, b), e.Beside(b, a)
	}
	first, second := e.Fields[a.Column()].Sample, e.Fields[b.Column()].Sample
	switch {
	case first.Textual():
		return e.Settle(a), value.OfString(b.Str())
	case second.Textual():
		return value.OfString(a.Str()), e.Settle(b)
	}
	numeric := first.Numeric() || second.Numeric()
	return e.settle(a, numeric), e.settle(b, numeric)
}

// PairToOrder is Pair for < and for sorting, where two cells are dates if the opening rows of either are dates
// that don't sort as their text does.
func (e *Env) PairToOrder(a, b value.Value) (value.Value, value.Value) {
	if a.Kind() == value.Cell && b.Kind() == value.Cell && (e.StyleOf(a).Dates || e.StyleOf(b).Dates) {
		return e.Read(a, record.Timestamp), e.Read(b, record.Timestamp)
	}
	return e.Pair(a, b)
}

// Settle returns v, or if it is an undeclared cell whose use says nothing of its type, reads it as the opening
// rows of its column are: an Exact (null if blank) or a String. A cell that contradicts them fails the run.
func (e *Env) Settle(v value.Value) value.Value {
	if v.Kind() != value.Cell {
		return v
	}
	return e.settle(v, e.Fields[v.Column()].Sample.Numeric())
}

func (e *Env) settle(v value.Value, numeric bool) value.Value {
	field, cell := &e.Fields[v.Column()], v.Str()
	switch {
	case field.Sample.Mixed():
		panic(&record.Fatal{Err: MixedField(field)})
	case numeric:
		if n, ok := field.Read(record.Exact, cell); ok && !record.IsCode(cell) {
			return n
		}
	case field.Sample.Style.StoredAsText || !field.Sample.Style.LooksNumeric(cell):
		return value.OfString(cell)
	}
	opening := "text"
	if numeric {
		opening = "numbers"
	}
	if field.Sample.Blank() {
		opening = "blanks"
	}
	panic(&record.Fatal{Err: unsettled(field, fmt.Sprintf("is %s here but has only %s in the opening rows", diag.Quote(cell), opening))})
}

// MixedField returns the error for a use that leaves the type open, of a field whose opening rows do too.
func MixedField(field *record.Field) error {
	return unsettled(field, fmt.Sprintf("holds both numbers (%s) and text or codes (%s)", diag.Quote(field.Sample.Number), diag.Quote(field.Sample.Text)))
}

// DatesOrText returns the error for a use that may order the cells of a field whose dates don't sort as text.
func DatesOrText(field *record.Field) error {
	return diag.Errorf(diag.Span{}, "field %s holds dates such as %s, and this use doesn't say whether it is a date or text", diag.Quote(field.Name), diag.Quote(field.Sample.Text)).
		Hint("say which with --type %[1]s=date or --type %[1]s=string (in a flow, under the read step's types)", field.Name)
}

func unsettled(field *record.Field, why string) error {
	return diag.Errorf(diag.Span{}, "field %s %s, and this use doesn't say whether it is a number or text", diag.Quote(field.Name), why).
		Hint("say which with --type %[1]s=decimal or --type %[1]s=string (in a flow, under the read step's types)", field.Name)
}

// EqualCell compares two values of which at least one is an undeclared cell. A cell that can't be read as the
// other value's type is unequal to it. The opening rows matter only for two spellings of one number.
func (e *Env) EqualCell(a, b value.Value) bool {
	if a.Kind() != value.Cell {
		a, b = b, a
	}
	switch k := b.Kind(); {
	case k == value.Null:
		return a.Str() == ""
	case k.IsText() && a.Str() == b.Str():
		return true
	case k == value.Cell:
		first, second := &e.Fields[a.Column()], &e.Fields[b.Column()]
		if !first.Sample.Style.LooksNumeric(a.Str()) && !record.IsCode(a.Str()) || !second.Sample.Style.LooksNumeric(b.Str()) && !record.IsCode(b.Str()) {
			return false
		}
		x, xOK := first.Read(record.Exact, a.Str())
		y, yOK := second.Read(record.Exact, b.Str())
		if !xOK || !yOK || x.Decimal().Cmp(y.Decimal()) != 0 {
			return false
		}
		a, _ = e.Pair(a, b)
		return a.Kind() == value.Exact
	case k.IsText() || k == value.Char || k == value.Object:
		return false
	}
	read, ok := e.TryRead(a, readingBeside(b))
	if ok && !read.IsNull() && b.Kind().IsFloat() {
		return read.AsDouble() == b.Double()
	}
	return ok && Equal(e, read, b)
}
