package column

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Output is the part of an [engine.TypedTarget] that settles the shapes of its columns and counts its bytes.
type Output struct {
	*output.File
	Schema record.Schema
	// Offset is how many bytes Put has been given.
	Offset int64

	required []int
}

// Require implements [engine.Requiring].
func (o *Output) Require(columns []int) { o.required = columns }

// Members is [Members] of the output's columns, of which some may be required.
func (o *Output) Members() ([]record.Member, error) {
	members, err := Members(o.Schema)
	for i := 0; i < len(o.required) && err == nil; i++ {
		members[o.required[i]].Stored.Required = true
	}
	return members, err
}

// Open starts the file.
func (o *Output) Open(ctx context.Context, schema record.Schema) error {
	o.Schema, o.Offset = schema, 0
	seen := map[string]bool{}
	for _, field := range schema {
		if seen[field.Name] {
			return fmt.Errorf("can't write %s: two columns are called %s; rename one of them", o.Name(), diag.Quote(field.Name))
		}
		seen[field.Name] = true
	}
	return o.File.Open(ctx)
}

// Put writes bytes of the file.
func (o *Output) Put(p []byte) error {
	o.Offset += int64(len(p))
	return o.Write(p)
}

// Unsettled reports whether only all of a column's values can tell its shape.
func (o *Output) Unsettled(field *record.Field, _ bool) bool {
	_, settled := shapeOf(field)
	return !settled || field.Type == record.Any
}

// Settle takes the shapes that fit the columns.
func (o *Output) Settle(schema record.Schema) { o.Schema = schema }

// Alike implements [engine.Guessing].
func (*Output) Alike(_ *record.Field, a, b *record.Shape) bool { return a.Equal(b) }

// Members returns the shape in which each column is written. One that was never settled is written as text.
func Members(schema record.Schema) ([]record.Member, error) {
	members := make([]record.Member, len(schema))
	for i := range schema {
		shape, _ := shapeOf(&schema[i])
		members[i] = record.Member{Name: schema[i].Name, Shape: bounded(shape)}
		if Depth(&shape) > MostDepth {
			return nil, fmt.Errorf("field %s nests more than %d deep", diag.Quote(schema[i].Name), MostDepth)
		}
	}
	misnamed := func(s *record.Shape) bool {
		return slices.ContainsFunc(s.Members, func(m record.Member) bool { return !utf8.ValidString(m.Name) })
	}
	if (&record.Shape{Members: members}).Contains(misnamed) {
		return nil, fmt.Errorf("a name %w", errHalfPair)
	}
	return members, nil
}

func shapeOf(field *record.Field) (record.Shape, bool) {
	// In a file of rejects every column is an Any, but those of a typed source still fit their shapes.
	if field.Shape == nil || field.Shape.Type != field.Type && field.Type != record.Any {
		return field.Settled()
	}
	if field.Shape.Contains(isVague) {
		return record.Shape{Type: record.String}, false
	}
	return *field.Shape, true
}

func isVague(s *record.Shape) bool {
	return s.Type == record.Decimal && s.Digits == 0 || s.Type == record.List && s.Item == nil ||
		s.Type == record.Record && s.Item == nil && s.Members == nil
}

// bounded cuts decimals down to the digits that a file can have. A value with more is then a bad row.
func bounded(s record.Shape) record.Shape {
	return Reshape(s, func(s *record.Shape) {
		if s.Digits > MostDigits {
			s.Digits, s.Scale = MostDigits, min(s.Scale, max(MostDigits-(s.Digits-s.Scale), MostDigits/2))
		}
	})
}

// Reshape returns a copy of a shape, with a change made to it and to each of its parts.
func Reshape(s record.Shape, change func(*record.Shape)) record.Shape {
	if change(&s); s.Item != nil {
		s.Item = new(Reshape(*s.Item, change))
	}
	s.Members = slices.Clone(s.Members)
	for i := range s.Members {
		s.Members[i].Shape = Reshape(s.Members[i].Shape, change)
	}
	return s
}

// Depth returns how deep a shape nests. A map counts twice.
func Depth(s *record.Shape) (deepest int) {
	if s.Item != nil {
		deepest = 1 + Depth(s.Item)
	}
	for i := range s.Members {
		deepest = max(deepest, 1+Depth(&s.Members[i].Shape))
	}
	return deepest
}
