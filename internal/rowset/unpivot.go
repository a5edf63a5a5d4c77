package rowset

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/value"
)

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
