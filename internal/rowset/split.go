package rowset

import (
	"context"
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
