package rowset

import (
	"context"
	"errors"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Sequence is the sequence step.
type Sequence struct {
	schema     record.Schema
	spec       *flow.Sequence
	next       int64
	overflowed bool
}

// NewSequence returns the step for rows with that schema.
func NewSequence(spec *flow.Sequence, schema record.Schema) (*Sequence, error) {
	schema, err := addField(schema, spec.Field, record.Field{Type: record.Integer})
	return &Sequence{schema: schema, spec: spec, next: spec.Start.Or(1)}, err
}

func (s *Sequence) Schema() record.Schema                            { return s.schema }
func (s *Sequence) Ordered() bool                                    { return true }
func (s *Sequence) WhyOrdered() string                               { return "it numbers the rows" }
func (s *Sequence) NewWorker(context.Context) (engine.Worker, error) { return s, nil }

// Skip passes over a number for each row.
func (s *Sequence) Skip(b *record.Batch) {
	for i := 0; i < b.Len && !s.overflowed; i++ {
		s.advance()
	}
}

func (s *Sequence) advance() {
	step, last := s.spec.Step.Or(1), s.spec.RestartAfter
	next := s.next + step
	s.overflowed, s.next = (next < s.next) != (step < 0), next
	if last.Set && (s.overflowed || step > 0 && next > last.Value || step < 0 && next < last.Value) {
		s.overflowed, s.next = false, s.spec.Start.Or(1)
	}
}

func (s *Sequence) Run(b *record.Batch, _ bool, _ engine.Emit) error {
	numbers := b.NewValues(b.Len)
	for row := range numbers {
		if s.overflowed {
			return errors.New("the sequence has passed the range of 64 bits")
		}
		numbers[row] = value.OfLong(s.next)
		s.advance()
	}
	b.Columns = append(b.Columns, record.Column{Values: numbers})
	return nil
}
