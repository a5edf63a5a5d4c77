package rowset

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/regex"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/value"
)

// rowwise is a step that takes each row by itself.
type rowwise struct{ schema record.Schema }

func (r *rowwise) Schema() record.Schema { return r.schema }
func (r *rowwise) Ordered() bool         { return false }
func (r *rowwise) WhyOrdered() string    { return "" }

type split struct {
	rowwise
	expansion
	spec    *flow.Split
	column  int
	pattern *regex.Regexp

	matcher regex.Matcher
	texts   []string
	parts   []value.Value
}

// NewSplit returns the split step for rows with that schema.
func NewSplit(spec *flow.Split, schema record.Schema) (_ Transform, err error) {
	s := &split{spec: spec, rowwise: rowwise{schema}, expansion: expansion{width: 1}}
	if s.column, err = key.Find(schema, spec.Field); err != nil {
		return nil, err
	}
	if s.pattern, err = CompilePattern(spec); err != nil {
		return nil, err
	}
	part := record.Field{Name: schema[s.column].Name, Type: record.String}
	if t := schema[s.column].Type; s.splitsLists() && t != record.List && t != record.Any {
		return nil, diag.Errorf(spec.Field.At, "field %s is not a list, so split needs a separator or a pattern", diag.Quote(part.Name))
	} else if s.splitsLists() {
		part.Type = record.Any
	} else if t == record.List {
		return nil, diag.Errorf(spec.Field.At, "field %s is a list, so split takes no separator or pattern", diag.Quote(part.Name))
	}
	if spec.To.Value == "" {
		s.schema, s.order = slices.Clone(schema), allColumns(schema)
		s.schema[s.column], s.order[s.column] = part, len(schema)
	} else if s.schema, err = addField(schema, spec.To, part); err != nil {
		return nil, err
	}
	if spec.Number.Value != "" {
		if s.width++; s.order != nil {
			s.order = append(s.order, len(schema)+1)
		}
		s.schema, err = addField(s.schema, spec.Number, record.Field{Type: record.Integer})
	}
	return s, err
}

// CompilePattern returns the pattern of a split, or nil if it has none.
func CompilePattern(spec *flow.Split) (*regex.Regexp, error) {
	if spec.Pattern.Value == "" {
		return nil, nil
	}
	pattern, err := regex.Compile(spec.Pattern.Value, 0)
	if err != nil {
		return nil, diag.At(spec.Pattern.At, err)
	}
	return pattern, nil
}

func (s *split) splitsLists() bool { return s.pattern == nil && s.spec.Separator.Value == "" }

func (s *split) NewWorker(context.Context) (engine.Worker, error) {
	own := *s
	return &own, nil
}

func (s *split) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		parts, bad := s.partsOf(b.Value(row, s.column), &b.Arena)
		for i, part := range parts {
			added, err := s.add(b, row, emit)
			if err != nil {
				return nil, err
			}
			if added[0] = part; len(added) > 1 {
				added[1] = value.OfLong(int64(i + 1))
			}
		}
		return bad, nil
	})
	s.finish(b)
	return err
}

// partsOf gives null for null and for an empty list, so that the row isn't lost.
func (s *split) partsOf(v value.Value, arena *value.Arena) ([]value.Value, error) {
	switch kind := v.Kind(); {
	case kind == value.Null || kind == value.Cell && v.Str() == "" || kind == value.List && len(v.Items()) == 0:
		s.parts = append(s.parts[:0], value.Nil)
		return s.parts, nil
	case (kind == value.List) != s.splitsLists():
		return nil, fmt.Errorf("field %s is %s", diag.Quote(s.spec.Field.Value), map[bool]string{true: "not a list", false: "a list, not text"}[s.splitsLists()])
	case kind == value.List:
		return v.Items(), nil
	}
	whole, err := textOf(v, arena)
	if err != nil {
		return nil, err
	}
	if s.texts = s.texts[:0]; s.pattern == nil {
		s.texts = slices.AppendSeq(s.texts, strings.SplitSeq(whole, s.spec.Separator.Value))
	} else {
		s.matcher.Reset(s.pattern, whole)
		s.texts = s.matcher.AppendSplit(s.texts, -1, false)
	}
	s.parts = s.parts[:0]
	for _, text := range s.texts {
		s.parts = append(s.parts, value.OfString(text))
	}
	return s.parts, nil
}

type unpivot struct {
	rowwise
	expansion
	input     record.Schema
	labels    []value.Value
	skipNulls bool
	// sources holds, for each label, the column that fills each of fields, or -1.
	sources [][]int
	fields  record.Schema
	cells   []value.Value
}

// NewUnpivot returns the unpivot step for rows with that schema.
func NewUnpivot(spec *flow.Unpivot, schema record.Schema) (_ Transform, err error) {
	u := &unpivot{input: schema, skipNulls: spec.SkipNulls.Value}
	var names flow.List
	used := map[int]bool{}
	for _, row := range spec.AllRows() {
		sources := slices.Repeat([]int{-1}, len(names))
		for _, pair := range row.Columns {
			column, err := key.Find(schema, pair.Value)
			if err != nil {
				return nil, err
			}
			if at := slices.Index(names.Values(), pair.Key.Value); at >= 0 {
				u.fields[at], sources[at] = engine.Unite(u.fields[at], schema[column]), column
			} else {
				names, u.fields, sources = append(names, pair.Key), append(u.fields, schema[column]), append(sources, column)
			}
			used[column] = true
		}
		u.labels, u.sources = append(u.labels, value.OfString(row.Label.Value)), append(u.sources, sources)
	}
	for column, field := range schema {
		if !used[column] {
			u.schema, u.order = append(u.schema, field), append(u.order, column)
		}
	}
	u.schema, err = addField(u.schema, spec.Label, record.Field{Type: record.String})
	for i := 0; i < len(names) && err == nil; i++ {
		u.fields[i].Spelled = u.fields[i].Spelled && !slices.ContainsFunc(u.sources, func(s []int) bool { return i >= len(s) || s[i] < 0 })
		u.schema, err = addField(u.schema, names[i], u.fields[i])
	}
	for u.width = 0; u.width <= len(names); u.width++ {
		u.order = append(u.order, len(schema)+u.width)
	}
	return u, err
}

func (u *unpivot) NewWorker(context.Context) (engine.Worker, error) {
	own := *u
	own.cells = make([]value.Value, len(u.labels)*len(u.fields))
	return &own, nil
}

func (u *unpivot) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	isFilled := func(v value.Value) bool { return !v.IsNull() && (v.Kind() != value.Cell || v.Str() != "") }
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		for i, sources := range u.sources {
			for at, column := range sources {
				if column >= 0 && bad == nil {
					u.cells[i*len(u.fields)+at], bad = moved(b.Value(row, column), &u.input[column], &u.fields[at])
				}
			}
		}
		for i := 0; i < len(u.labels) && bad == nil; i++ {
			cells := u.cells[i*len(u.fields):][:len(u.fields)]
			if u.skipNulls && !slices.ContainsFunc(cells, isFilled) {
				continue
			}
			added, err := u.add(b, row, emit)
			if err != nil {
				return nil, err
			}
			added[0] = u.labels[i]
			copy(added[1:], cells)
		}
		return bad, nil
	})
	u.finish(b)
	return err
}

type sequence struct {
	schema     record.Schema
	spec       *flow.Sequence
	next       int64
	overflowed bool
}

// NewSequence returns the sequence step for rows with that schema.
func NewSequence(spec *flow.Sequence, schema record.Schema) (Transform, error) {
	schema, err := addField(schema, spec.Field, record.Field{Type: record.Integer})
	return &sequence{schema: schema, spec: spec, next: spec.Start.Or(1)}, err
}

func (s *sequence) Schema() record.Schema                            { return s.schema }
func (s *sequence) Ordered() bool                                    { return true }
func (s *sequence) WhyOrdered() string                               { return "it numbers the rows" }
func (s *sequence) NewWorker(context.Context) (engine.Worker, error) { return s, nil }

func (s *sequence) Run(b *record.Batch, _ bool, _ engine.Emit) error {
	numbers, step, last := b.NewValues(b.Len), s.spec.Step.Or(1), s.spec.RestartAfter
	for row := range numbers {
		if s.overflowed {
			return errors.New("the sequence has passed the range of 64 bits")
		}
		numbers[row] = value.OfLong(s.next)
		next := s.next + step
		s.overflowed, s.next = (next < s.next) != (step < 0), next
		if last.Set && (s.overflowed || step > 0 && next > last.Value || step < 0 && next < last.Value) {
			s.overflowed, s.next = false, s.spec.Start.Or(1)
		}
	}
	b.Columns = append(b.Columns, record.Column{Values: numbers})
	return nil
}
