package rowset

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// expansion makes any number of rows of each in a batch, and adds columns to them. The old cells stay where they are.
type expansion struct {
	// width is the number of new columns.
	width int
	// order, unless it is nil, picks the columns that leave from the old ones followed by the new.
	order []int

	rows   []int32
	values []value.Value
	spare  record.Batch
}

// add repeats a row, and returns room for its new values. It first hands on the rows so far, if they are many.
func (e *expansion) add(b *record.Batch, row int, emit engine.Emit) ([]value.Value, error) {
	if len(e.rows) >= max(b.Len, batchValues/(len(b.Columns)+e.width)) {
		e.spare.Fork(b)
		e.finish(&e.spare)
		if err := emit(&e.spare); err != nil {
			return nil, err
		}
	}
	start := len(e.values)
	e.rows, e.values = append(e.rows, int32(row)), slices.Grow(e.values, e.width)[:start+e.width]
	return e.values[start:], nil
}

// finish turns b into the rows that have been added since the last were handed on.
func (e *expansion) finish(b *record.Batch) {
	b.Select(e.rows)
	for c := range e.width {
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = e.values[row*e.width+c]
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	if had := len(b.Columns); e.order != nil {
		for _, c := range e.order {
			b.Columns = append(b.Columns, b.Columns[c])
		}
		b.Columns = slices.Delete(b.Columns, 0, had)
	}
	e.rows, e.values = e.rows[:0], e.values[:0]
}

// moved returns a value of one field as a column of another type may hold it.
func moved(v value.Value, from, to *record.Field) (value.Value, error) {
	if v.Kind() != value.Cell || from.Type == to.Type || from.Type == record.Undeclared || from.Type == record.Any {
		return v, nil
	}
	return from.Typed(v.Str())
}

// rowwise is a step that takes each row by itself.
type rowwise struct{ schema record.Schema }

func (r *rowwise) Schema() record.Schema { return r.schema }
func (r *rowwise) Ordered() bool         { return false }
func (r *rowwise) WhyOrdered() string    { return "" }
