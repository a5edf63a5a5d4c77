package rowset

import (
	"context"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/value"
)

type splitColumns struct {
	rowwise
	spec *flow.SplitColumns
	// The new columns stand in the place of those from first up to the one after column.
	column, first int

	parts []string
	added []record.Column
}

// NewSplitColumns returns the split_columns step for rows with that schema.
func NewSplitColumns(spec *flow.SplitColumns, schema record.Schema) (_ Transform, err error) {
	s := &splitColumns{spec: spec}
	if s.column, err = key.Find(schema, spec.Field); err != nil {
		return nil, err
	}
	if s.first = s.column; spec.Keep.Value {
		s.first++
	}
	all := slices.Delete(slices.Clone(schema), s.first, s.column+1)
	others := len(all)
	for _, part := range spec.Into {
		if all, err = addField(all, part.Name, record.Field{Type: record.String}); err != nil {
			return nil, err
		}
	}
	s.schema = slices.Concat(all[:s.first], all[others:], all[s.first:others])
	return s, nil
}

func (s *splitColumns) NewWorker(context.Context) (engine.Worker, error) {
	own := *s
	own.added = make([]record.Column, len(s.spec.Into))
	return &own, nil
}

func (s *splitColumns) Run(b *record.Batch, _ bool, _ engine.Emit) error {
	for i := range s.added {
		s.added[i].Values = b.NewValues(b.Len)
	}
	for row := range b.Len {
		whole, err := textOf(b.Value(row, s.column), &b.Arena)
		if err != nil {
			return err
		}
		s.split(whole, &b.Arena)
		for i := range s.added {
			if s.added[i].Values[row] = value.Nil; len(s.parts) > 0 {
				if part := s.part(i); part != "" {
					s.added[i].Values[row] = value.OfString(part)
				}
			}
		}
	}
	b.Columns = slices.Replace(b.Columns, s.first, s.column+1, s.added...)
	return nil
}

func textOf(v value.Value, arena *value.Arena) (string, error) {
	if v.IsNull() || v.Kind().IsText() {
		return v.Str(), nil
	}
	text, err := value.AppendText(arena.Buffer(), v)
	return arena.String(text), err
}

func (s *splitColumns) split(whole string, arena *value.Arena) {
	separator, enclosure, escape := s.spec.Separator.Value, s.spec.Enclosure.Value, s.spec.Escape.Value
	s.parts = s.parts[:0]
	start, end, enclosed := 0, 0, false
	for piece := range strings.SplitSeq(whole, separator) {
		if end += len(piece); enclosure != "" && strings.Count(piece, enclosure)%2 == 1 {
			enclosed = !enclosed
		}
		if end == len(whole) || !enclosed && (escape == "" || !strings.HasSuffix(piece, escape)) {
			s.parts, start = append(s.parts, s.unescaped(whole[start:end], arena)), end+len(separator)
		}
		end += len(separator)
	}
}

func (s *splitColumns) unescaped(part string, arena *value.Arena) string {
	escape, separator := s.spec.Escape.Value, s.spec.Separator.Value
	if escape == "" || !strings.Contains(part, separator) {
		return part
	}
	return arena.String(append(arena.Buffer(), strings.ReplaceAll(part, escape+separator, separator)...))
}

func (s *splitColumns) part(i int) string {
	into := &s.spec.Into[i]
	if into.Prefix == nil && i < len(s.parts) {
		return s.parts[i]
	}
	for at := 0; into.Prefix != nil && at < len(s.parts); at++ {
		if rest, found := strings.CutPrefix(s.parts[at], into.Prefix.Value); found && into.KeepPrefix.Value {
			return s.parts[at]
		} else if found {
			return rest
		}
	}
	return ""
}
