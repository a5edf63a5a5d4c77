package query

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/engine"
	columnar "github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const resultFile = "result"

// result is the file that a query has written.
type result struct {
	io.Closer
	source engine.Source
	schema record.Schema
	// whole holds the columns of integers that may pass 64 bits, such as sums. They are stored as decimals.
	whole []int
}

func (s *Step) openResult(ctx context.Context, columns []column) (*result, error) {
	path := s.session.path(resultFile)
	file, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	source, err := parquet.NewSource(ctx, file, columnar.ReadOptions{Path: path})
	if err != nil {
		return nil, err
	}
	r := &result{Closer: source, source: source, schema: slices.Clone(source.Schema())}
	for i, c := range columns {
		if strings.HasSuffix(c.duckType, "HUGEINT") {
			r.schema[i], r.whole = record.Field{Name: c.name, Type: record.Exact}, append(r.whole, i)
		}
	}
	return r, nil
}

// NewReader returns a reader of the result. The first to be asked for rows runs the query.
func (s *Step) NewReader() engine.Reader { return &reader{step: s} }

type reader struct {
	step *Step
	file engine.Reader
}

func (r *reader) Next(ctx context.Context) (int, error) {
	s := r.step
	if s.running.Do(func() { s.result, s.err = s.run(ctx) }); s.err != nil {
		return 0, s.err
	}
	if r.file == nil {
		r.file = s.result.source.NewReader()
	}
	return r.file.Next(ctx)
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	if err := r.file.Decode(b, keepGoing); err != nil {
		return err
	}
	b.Origin = ResultOrigin
	for _, column := range r.step.result.whole {
		values := b.Columns[column].Values
		for row, v := range values {
			if !v.IsNull() {
				values[row] = value.OfExact(v.Decimal())
			}
		}
	}
	return nil
}
