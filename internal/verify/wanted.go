package verify

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// wanted gives the rows that a case wants, one at a time, and holds only one chunk of a file.
type wanted struct {
	schema record.Schema
	// rows holds what is left of rows that are written in the test file.
	rows [][]value.Value

	ctx    context.Context
	at     diag.Span
	reader engine.Reader
	batch  record.Batch
	next   int
	row    []value.Value
	// err is why a file couldn't be read to its end.
	err error
}

func openWanted(ctx context.Context, trial *plan.Trial, data *flow.TestData) (*wanted, error) {
	if data.Rows != nil {
		table, err := tableOf(data.Rows)
		if err != nil {
			return nil, err
		}
		for column := range table.Schema {
			field := &table.Schema[column]
			if slices.ContainsFunc(data.Rows.Types, func(p flow.Pair) bool { return strings.EqualFold(p.Key.Value, field.Name) }) {
				continue
			}
			field.Type = record.Undeclared
			for _, row := range table.Rows {
				row[column] = asSpelled(row[column])
			}
		}
		return &wanted{schema: table.Schema, rows: table.Rows}, nil
	}
	source, err := trial.Open(ctx, data.Read)
	if err != nil {
		return nil, err
	}
	schema := source.Schema()
	return &wanted{schema: schema, ctx: ctx, at: data.At, reader: source.NewReader(), row: make([]value.Value, len(schema))}, nil
}

// asSpelled turns the numbers and booleans in a value back into cells, so that all that has no quotes is compared alike.
func asSpelled(v value.Value) value.Value {
	switch kind := v.Kind(); {
	case kind == value.List:
		items := slices.Clone(v.Items())
		for i := range items {
			items[i] = asSpelled(items[i])
		}
		return value.OfList(items)
	case kind == value.Record:
		members := slices.Clone(v.Members())
		for i := range members {
			members[i].Value = asSpelled(members[i].Value)
		}
		return value.OfRecord(members)
	case kind == value.Bool || kind.IsNumber():
		text, _ := plan.CellText(v, &record.Field{})
		return value.OfCell(text, 0)
	}
	return v
}

// pull returns the next row, which is good until the next call.
func (w *wanted) pull() ([]value.Value, bool) {
	if len(w.rows) > 0 {
		row := w.rows[0]
		w.rows = w.rows[1:]
		return row, true
	}
	for w.next == w.batch.Len {
		if w.reader == nil {
			return nil, false
		}
		if err := w.fill(); err != nil {
			if w.reader, w.batch.Len = nil, 0; !errors.Is(err, errEnd) {
				w.err = diag.At(w.at, err)
			}
		}
	}
	for column := range w.row {
		w.row[column] = w.batch.Value(w.next, column)
	}
	w.next++
	return w.row, true
}

var errEnd = errors.New("no more rows")

func (w *wanted) fill() error {
	b := &w.batch
	b.Reset()
	w.next = 0
	if _, err := w.reader.Next(w.ctx); err == io.EOF { //nolint:errorlint // a failure may wrap it
		return errEnd
	} else if err != nil {
		return err
	}
	if err := w.reader.Decode(b, false); err != nil || len(b.Rejects) == 0 {
		return err
	}
	return &engine.RowError{Step: "want", Origin: b.Origin, Line: b.Rejects[0].Line, Err: b.Rejects[0].Err}
}
