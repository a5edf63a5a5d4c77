package rowset

import (
	"context"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
)

// Sort is the sort step, an engine.Gatherer. It must be closed.
type Sort struct {
	schema record.Schema
	in     intake
}

// NewSort returns a sort of rows with that schema.
func NewSort(spec *flow.Sort, schema record.Schema) (*Sort, error) {
	keys, err := key.Of(schema, spec.By, key.Order)
	return &Sort{schema, intake{keys, allColumns(schema), &origins{}, store.Store{Sorts: true, Budget: megabytes(spec.MemoryMB, 256)}}}, err
}

func (s *Sort) Schema() record.Schema    { return s.schema }
func (s *Sort) Size() int64              { return -1 }
func (s *Sort) Intake(int) engine.Intake { return &s.in }
func (s *Sort) NewReader() engine.Reader { return &sortReader{Sort: s} }

// OrdersAs reports whether the keys of a sorted join give its left input, 0, or its right one, 1, the same order as
// the sort does, whatever the other input is.
func (s *Sort) OrdersAs(keys flow.JoinKeys, input int) bool {
	return slices.EqualFunc(s.in.keys, keys, func(own *key.Column, k flow.JoinKey) bool {
		theirs, err := key.New(s.schema, [...]flow.Text{k.Left, k.Right}[input], k.Comparison, key.Order)
		return err == nil && own.OrdersLike(theirs)
	})
}

func (s *Sort) Close() error {
	s.in.store.Close()
	return nil
}

type sortReader struct {
	*Sort
	portion store.Portion
}

func (r *sortReader) Next(context.Context) (int, error) {
	more, err := r.in.store.Next(&r.portion)
	if err == nil && !more {
		err = io.EOF
	}
	return 0, err
}

func (r *sortReader) Decode(b *record.Batch, _ bool) error {
	records, count := r.portion.Records(), 0
	for rest := records; len(rest) > 0; rest = rest.Rest() {
		count++
	}
	w := builder{origins: r.in.origins}
	for w.start(b, len(r.schema), count); len(records) > 0; records = records.Rest() {
		d := engine.NewDecoder(rowOf(records))
		w.addRow(&d)
		w.fill(&d, 0, len(r.schema))
	}
	return nil
}
