package column

import (
	"fmt"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ReadOptions is what a read step says of a file.
type ReadOptions struct {
	// Path, unless it is empty, is where the input can be opened as a regular file.
	Path string
	// Types converts columns, by name, and Style says how those that are text spell numbers and dates.
	Types map[string]record.Type
	Style record.Style
}

// Columns is the columns of a file, with the types that were declared for them.
type Columns struct {
	file      string
	schema    record.Schema
	converted []int
}

// Declare returns the columns of a file that has those members.
func Declare(file string, members []record.Member, options ReadOptions) (Columns, error) {
	c := Columns{file: file}
	for _, m := range members {
		c.schema = append(c.schema, record.Field{Name: m.Name})
	}
	if err := c.schema.Declare(options.Types); err != nil {
		return c, fmt.Errorf("can't give a type to a column of %s: %w", file, err)
	}
	for i := range c.schema {
		field, shape := &c.schema[i], members[i].Shape
		if field.Type == record.Undeclared || field.Type == shape.Type {
			// A merge or a join may add nulls to any column.
			shape.NeverNull, shape.Stored.Required = shape.Stored.Required, false
			field.Settle(shape)
			continue
		}
		if c.converted = append(c.converted, i); shape.Type == record.String {
			field.Sample.Style = options.Style
		}
	}
	return c, nil
}

// Schema returns the columns.
func (c *Columns) Schema() record.Schema { return c.schema }

// NeverNull implements [engine.Vouching].
func (*Columns) NeverNull(shape *record.Shape) bool { return shape.NeverNull }

// Fill puts rows, which follow so many of the file, into an empty batch.
func (c *Columns) Fill(b *record.Batch, rows record.Undecoded, before int64, keepGoing bool) error {
	b.Origin = c.file
	if b.Defer(rows, len(c.schema), before+1); len(c.converted) > 0 {
		c.convert(b, keepGoing)
	}
	if !b.AllowsDeferred() {
		return b.LoadAll()
	}
	return b.Damage()
}

// TakesDeferred implements [engine.Deferring].
func (*Columns) TakesDeferred() {}

func (c *Columns) convert(b *record.Batch, keepGoing bool) {
	var faults Faults
	columns := make([][]value.Value, len(c.converted))
	for i, column := range c.converted {
		b.Load(column)
		columns[i] = b.NewValues(b.Len)
		for row, v := range b.Columns[column].Values {
			var err error
			if columns[i][row], err = convert(v, &c.schema[column], &b.Arena); err != nil {
				faults.Note(row, err)
			}
		}
	}
	left, some := faults.Reject(b, keepGoing)
	for i, column := range c.converted {
		b.Columns[column] = record.Column{Values: columns[i]}
	}
	if some {
		b.Select(left)
	}
}

// convert reads a value as a cell that spells it would be. Bytes are taken for UTF-8, as old files hold text so.
func convert(v value.Value, field *record.Field, arena *value.Arena) (value.Value, error) {
	switch {
	case v.IsNull():
		return value.Nil, nil
	case v.Kind() == value.Bytes && !utf8.ValidString(v.Str()):
		return value.Nil, fmt.Errorf("field %s holds bytes that are not UTF-8", diag.Quote(field.Name))
	case v.Kind() == value.String || v.Kind() == value.Bytes:
		return field.AsDeclared(v.Str())
	}
	text, err := value.AppendText(arena.Buffer(), v)
	if err != nil {
		return value.Nil, fmt.Errorf("field %s can't be read as %s: %w", diag.Quote(field.Name), field.Type, err)
	}
	return field.AsDeclared(arena.String(text))
}
