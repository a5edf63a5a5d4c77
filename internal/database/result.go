package database

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Result is the columns of a table or a query.
type Result struct {
	Fields  record.Schema
	columns []dbms.Column
	// converted marks the fields that were given another type. widths holds the FOCUS widths that SQLite doesn't enforce.
	converted []bool
	widths    []int
}

func newResult(columns []dbms.Column) *Result {
	r := &Result{columns: columns, converted: make([]bool, len(columns)), widths: make([]int, len(columns))}
	for i := range columns {
		r.Fields = append(r.Fields, columns[i].Field())
	}
	return r
}

// Declare has a column's values read as another type.
func (r *Result) Declare(column int, t record.Type) {
	if field := &r.Fields[column]; field.Type != t {
		field.Type, field.Shape, r.converted[column] = t, nil, true
	}
}

// GiveFormat gives a column the FOCUS format that its type stands for, if there is one.
func (r *Result) GiveFormat(column int) {
	c := &r.columns[column]
	if r.Fields[column].Usage.Format = c.Format(); c.Loose && c.Format() != "" {
		r.widths[column] = c.Length
	}
}

// value reads a cell. With an error, the value is still fit for a file of rejects.
func (r *Result) value(column int, cell value.Value, arena *value.Arena) (value.Value, error) {
	c := &r.columns[column]
	if c.Loose && cell.Kind() == value.String {
		if text := cell.Str(); !utf8.ValidString(text) {
			return value.OfString(strings.ToValidUTF8(text, "\uFFFD")), fmt.Errorf("column %s holds text that is not valid UTF-8", diag.Quote(c.Name))
		} else if width := r.widths[column]; width > 0 && len(text) > width && utf8.RuneCountInString(text) > width {
			return cell, diag.WithHint(fmt.Errorf("column %s is declared as %s, so FOCUS would cut %s", diag.Quote(c.Name), c.Declared, diag.Quote(text)),
				"give it a wider format under the read step's types")
		}
	}
	if !r.converted[column] {
		return c.Read(cell, arena), nil
	}
	field := &r.Fields[column]
	if !c.Loose || field.Type != record.String { // SQLite's own text is the truest
		cell = c.Read(cell, arena)
	}
	switch {
	case cell.IsNull():
		return cell, nil
	case field.Type == record.Bytes && cell.Kind() == value.Bytes:
		return cell, nil
	case cell.Kind() == value.Bool && field.Type >= record.Integer && field.Type <= record.Decimal:
		cell = value.OfLong(cell.Long())
	case cell.Kind() == value.Long && field.Type == record.Boolean && uint64(cell.Long()) <= 1:
		return value.OfBool(cell.Long() == 1), nil
	}
	text, err := value.AppendText(arena.Buffer(), cell)
	if err != nil {
		return cell, err
	}
	v, err := field.AsDeclared(arena.String(text))
	if err != nil {
		return cell, err
	}
	return v, nil
}
