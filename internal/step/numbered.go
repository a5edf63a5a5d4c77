package step

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// numbered is a source with one more column, which counts its rows. Rows that its step rejects aren't counted.
type numbered struct {
	Source
	schema record.Schema
	// count gets the number of rows up to the end of the last chunk that was claimed.
	count chan int64
}

// numberRows owns the source from then on.
func numberRows(source Source, field flow.Text) (Source, error) {
	if at, err := source.Schema().Find(field.Value); at >= 0 || err != nil {
		source.Close()
		return nil, diag.At(field.At, fmt.Errorf("the input already has a field %s; give the row's number another name", diag.Quote(field.Value)))
	}
	n := &numbered{source, append(slices.Clip(source.Schema()), record.Field{Name: field.Value, Type: record.Integer}), make(chan int64, 1)}
	n.count <- 0
	return n, nil
}

func (n *numbered) Schema() record.Schema { return n.schema }
func (n *numbered) Notice() string        { return noticeOf(n.Source) }

func (n *numbered) NewReader() engine.Reader {
	return &numberedReader{source: n, reader: n.Source.NewReader()}
}

type numberedReader struct {
	source        *numbered
	reader        engine.Reader
	ctx           context.Context
	before, after chan int64
}

func (r *numberedReader) Next(ctx context.Context) (int, error) {
	size, err := r.reader.Next(ctx)
	if err == nil {
		r.ctx, r.before, r.after = ctx, r.source.count, make(chan int64, 1)
		r.source.count = r.after
	}
	return size, err
}

func (r *numberedReader) Decode(b *record.Batch, keepGoing bool) error {
	var count int64
	defer func() { r.after <- count + int64(b.Len) }()
	if err := r.reader.Decode(b, keepGoing); err != nil {
		return err
	}
	select {
	case count = <-r.before:
	case <-r.ctx.Done():
		return context.Cause(r.ctx)
	}
	numbers := b.NewValues(b.Len)
	for row := range numbers {
		numbers[row] = value.OfLong(count + int64(row) + 1)
	}
	b.Columns = append(b.Columns, record.Column{Values: numbers})
	for i := range b.Rejects {
		if bad := &b.Rejects[i]; bad.Row != nil {
			bad.Row = append(slices.Clip(bad.Row), value.Nil)
		}
	}
	return nil
}
