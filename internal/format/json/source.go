package json

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Source is an open JSON input, and an [engine.Source].
type Source struct {
	name   string
	cutter cutter
	reopen Reopen
	tape   scratch.Tape
	size   int64
	// found holds the columns with the types that their values have, and schema with those that were declared.
	found, schema record.Schema
	declared      []bool
	// blank marks the columns that were found to hold only null, if that is known.
	blank []bool
	// eager lists the declared columns. The others get their values only if a step asks for them.
	eager []int
}

// Reopen opens an input again, at its start.
type Reopen func(context.Context) (*input.File, error)

// NewSource reads all of in, to find its columns, and closes it. The rows then come from reopen, or, if that is nil,
// from a temporary copy.
func NewSource(ctx context.Context, in *input.File, reopen Reopen, options ReadOptions) (*Source, error) {
	return newSource(ctx, in, reopen, options, chunkBytes)
}

func newSource(ctx context.Context, in *input.File, reopen Reopen, options ReadOptions, size int) (_ *Source, err error) {
	s := &Source{name: in.Name(), size: in.Size()}
	defer func() {
		if in.Close(); err != nil {
			s.tape.Close()
		}
	}()
	first := &cutter{in: in, layout: options.Layout, size: size, mostRows: math.MaxInt}
	if reopen == nil {
		first.tape = &s.tape
		reopen = func(context.Context) (*input.File, error) { return input.FromReader(in.Name(), s.tape.Replay()), nil }
	}
	keys, err := findKeys(ctx, first, options.Tentative && first.tape == nil)
	if err != nil {
		return nil, err
	}
	for _, k := range keys {
		s.found, s.blank = append(s.found, record.Field{Name: k.name, Type: typeOf(k.kinds)}), append(s.blank, k.kinds == null)
	}
	if err := s.declare(options); err != nil {
		return nil, fmt.Errorf("can't give a type to a column of %s: %w", in.Name(), err)
	}
	s.cutter, s.reopen = cutter{layout: options.Layout, size: size, mostRows: chunkValues / (len(s.schema) + 1)}, reopen
	if first.tape != nil {
		s.size = s.tape.Size()
	}
	return s, nil
}

func (s *Source) declare(options ReadOptions) error {
	for _, field := range s.found {
		s.schema = append(s.schema, record.Field{Name: field.Name, Sample: record.Sample{Style: options.Dates}})
	}
	if len(s.schema) > 0 {
		if err := cmp.Or(s.schema.Declare(options.Types), s.schema.Spell(options.Patterns)); err != nil {
			return err
		}
	}
	for column, field := range s.schema {
		if s.declared = append(s.declared, field.Type != record.Undeclared); field.Type == record.Undeclared {
			s.schema[column] = s.found[column]
		} else {
			s.eager = append(s.eager, column)
		}
	}
	return nil
}

// Schema returns the columns, in the order in which their keys first appear.
func (s *Source) Schema() record.Schema { return s.schema }

// TakesDeferred says that the source can leave a column undecoded until a step needs it.
func (*Source) TakesDeferred() {}

// Size returns the bytes of the input.
func (s *Source) Size() int64 { return s.size }

// Rest implements [engine.Resting]. The input isn't open again until its rows are wanted.
func (*Source) Rest() bool { return true }

// Wake implements [engine.Resting]. The rows themselves show whether the input has changed.
func (*Source) Wake(context.Context) bool { return true }

// Close closes the input.
func (s *Source) Close() error {
	if s.tape.Close(); s.cutter.in == nil {
		return nil
	}
	return s.cutter.in.Close()
}
