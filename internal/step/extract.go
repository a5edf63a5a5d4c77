package step

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/extract"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() { define((*Env).newExtract) }

type extractStep struct {
	spec   *flow.Extract
	schema record.Schema
	column int
}

func (*Env) newExtract(_ context.Context, spec *flow.Extract, in Input) (Transform, error) {
	s := &extractStep{spec: spec, schema: slices.Clone(in.Schema)}
	columns, err := keyColumns(flow.List{spec.Field}, in)
	if err != nil {
		return nil, err
	} else if len(columns) > 0 {
		s.column = columns[0]
	}
	for _, pair := range spec.Fields {
		if taken, _ := s.schema.Find(pair.Key.Value); taken >= 0 {
			return nil, diag.Errorf(pair.Key.At, "there is a field %s already", diag.Quote(pair.Key.Value))
		}
		s.schema = append(s.schema, record.Field{Name: pair.Key.Value, Type: record.String})
	}
	if _, err := s.compile(); err != nil {
		return nil, diag.At(spec.Field.At, err)
	}
	return s, nil
}

func (s *extractStep) compile() (extract.Func, error) {
	var paths []string
	for _, pair := range s.spec.Fields {
		paths = append(paths, pair.Value.Value)
	}
	if s.spec.Each.Value != "" {
		return extract.XML(s.spec.Each.Value, paths)
	}
	return extract.JSON(paths, s.spec.Required.Value)
}

func (s *extractStep) Schema() record.Schema { return s.schema }
func (s *extractStep) Ordered() bool         { return false }
func (s *extractStep) WhyOrdered() string    { return "" }

func (s *extractStep) NewWorker(context.Context) (engine.Worker, error) {
	rows, err := s.compile()
	return &extractWorker{s, rows}, err
}

type extractWorker struct {
	*extractStep
	rowsOf extract.Func
}

func (w *extractWorker) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	var from []int32
	var found [][]value.Value
	for row := range b.Len {
		v := b.Value(row, w.column)
		if !v.IsNull() && !v.Kind().IsText() && v.Kind() != value.Bytes {
			text, _ := value.AppendText(nil, v)
			v = value.OfString(string(text))
		}
		rows, err := w.rowsOf(v.Str())
		if err != nil {
			if b.Reject(row, fmt.Errorf("field %s: %w", diag.Quote(w.spec.Field.Value), err)); !keepGoing {
				break
			}
			continue
		}
		found, from = append(found, rows...), append(from, slices.Repeat([]int32{int32(row)}, len(rows))...)
	}
	b.Select(from)
	for column := range w.spec.Fields {
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = found[row][column]
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	return nil
}
