package plan

import (
	"context"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Table is some rows and their columns. It borrows nothing.
type Table struct {
	Schema record.Schema
	Rows   [][]value.Value
}

// TextTable returns rows that were typed in, which are read as the cells of a text file are. types may be nil, and a
// cell that is nil or left off is null.
func TextTable(names []string, types []record.Type, rows [][]*string) *Table {
	t := &Table{Schema: make(record.Schema, len(names))}
	for column, name := range names {
		if t.Schema[column].Name = name; column < len(types) {
			t.Schema[column].Type = types[column]
		}
	}
	for _, cells := range rows {
		row := make([]value.Value, len(names))
		for column, cell := range cells[:min(len(cells), len(names))] {
			if cell != nil {
				row[column] = value.OfCell(*cell, column)
			}
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// CellText returns a value of a field as a text file would spell it, and whether it is null.
func CellText(v value.Value, field *record.Field) (text string, null bool) {
	if v.IsNull() || v.Kind() == value.Cell && v.Str() == "" && field.Type != record.String {
		return "", true
	}
	spelled, err := value.AppendText(nil, v)
	if err != nil {
		return "(" + err.Error() + ")", false
	}
	return string(spelled), false
}

func cloneRow(b *record.Batch, row, columns int) []value.Value {
	values := make([]value.Value, columns)
	for column := range values {
		values[column] = b.Value(row, column).Clone()
	}
	return values
}

// GivenOrigin is the name that errors have for the rows of a Table. Its first row is line 1.
const GivenOrigin = "input"

// tableSource gives the rows of a table in one chunk, and is its own reader.
type tableSource struct {
	Table
	// trusted says that the cells needn't be checked against their types.
	trusted, claimed bool
}

// newTableSource gives the columns of t what declared says of them. With asText, the rows are as a text file would
// have them, which has no types of its own, and nothing but an empty cell for null.
func newTableSource(t *Table, declared record.Schema, asText bool) *tableSource {
	s := &tableSource{Table: Table{declared, make([][]value.Value, len(t.Rows))}}
	for i, row := range t.Rows {
		s.Rows[i] = slices.Clone(row)
	}
	for column, own := range t.Schema {
		field := &declared[column]
		isDeclared := field.Type != record.Undeclared || field.Usage != record.Usage{}
		for _, row := range s.Rows {
			if v := row[column]; asText || isDeclared && !v.IsNull() {
				text, _ := CellText(v, &own)
				row[column] = value.OfCell(text, column)
			}
		}
		hasCells := slices.ContainsFunc(t.Rows, func(row []value.Value) bool { return row[column].Kind() == value.Cell })
		if !isDeclared && (!asText || hasCells && own.Type != record.Any) {
			field.Type, field.Shape, field.Usage = own.Type, own.Shape, own.Usage
		}
	}
	s.survey()
	return s
}

// survey settles what the opening rows of a text file would.
func (s *tableSource) survey() {
	for column := range s.Table.Schema {
		field := &s.Table.Schema[column]
		survey := record.NewSurvey(field.Sample.Style)
		field.Spelled = true
		for _, row := range s.Rows {
			if v := row[column]; v.Kind() == value.Cell {
				survey.Add(v.Str())
			} else {
				field.Spelled = false
			}
		}
		if field.Sample = survey.Sample(false); field.Type != record.Undeclared {
			field.Sample = record.Sample{Style: field.Sample.Style}
		}
	}
}

func (s *tableSource) Schema() record.Schema    { return s.Table.Schema }
func (s *tableSource) Size() int64              { return 1 }
func (s *tableSource) NewReader() engine.Reader { return s }
func (s *tableSource) Close() error             { return nil }

func (s *tableSource) Next(context.Context) (int, error) {
	if s.claimed {
		return 0, io.EOF
	}
	s.claimed = true
	return 1, nil
}

func (s *tableSource) Decode(b *record.Batch, keepGoing bool) error {
	b.Origin = GivenOrigin
	for range s.Table.Schema {
		b.Columns = append(b.Columns, record.Column{Values: b.NewValues(len(s.Rows))[:0]})
	}
	for i, row := range s.Rows {
		if err := s.misfit(row); err != nil {
			if b.Rejects = append(b.Rejects, record.Reject{Line: int64(i + 1), Row: row, Err: err}); !keepGoing {
				break
			}
			continue
		}
		for column, v := range row {
			b.Columns[column].Values = append(b.Columns[column].Values, v)
		}
		b.Lines = append(b.Lines, int64(i+1))
		b.Len++
	}
	return nil
}

func (s *tableSource) misfit(row []value.Value) error {
	for column, v := range row {
		if v.Kind() == value.Cell && !s.trusted {
			if _, err := s.Table.Schema[column].Typed(v.Str()); err != nil {
				return err
			}
		}
	}
	return nil
}

// Write writes the rows to out as a run would, in one of the formats.
func (t *Table) Write(ctx context.Context, format string, out io.Writer) error {
	env := step.Env{Flow: &flow.Flow{}, Stdout: out}
	target, err := env.NewTarget(flow.File{Path: flow.Text{Value: flow.Stdio}, Format: flow.Text{Value: format}})
	if err != nil {
		return err
	}
	var g engine.Graph
	g.AddTarget(format, target, g.AddSource(format, &tableSource{Table: *t, trusted: true}))
	_, err = g.Run(ctx, engine.Options{Workers: 1})
	return err
}
