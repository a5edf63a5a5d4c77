package step

// This file gives rows that stand in for a read step's the types that the step would have given its own.

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
)

// inherit returns r with what replaced, which may be nil, says of the columns that schema has, and with more types.
func inherit(r flow.Read, replaced *flow.Read, types flow.Pairs, schema record.Schema) *flow.Read {
	r.Types = slices.Clone(r.Types)
	add := func(pairs flow.Pairs, onlyKnown bool) {
		for _, pair := range pairs {
			column, _ := schema.Find(pair.Key.Value)
			declared := slices.ContainsFunc(r.Types, func(p flow.Pair) bool {
				other, _ := schema.Find(p.Key.Value)
				return other == column && column >= 0
			})
			if !declared && (column >= 0 || !onlyKnown) {
				r.Types = append(r.Types, pair)
			}
		}
	}
	if add(types, false); replaced != nil {
		add(replaced.Types, true)
		r.Master = cmp.Or(r.Master, replaced.Master)
	}
	return &r
}

// withPath returns r for one path, in place of all that it says about which files to read.
func withPath(r *flow.Read, path flow.Text) *flow.Read {
	one := *r
	one.Path, one.Also, one.Match, one.Exclude, one.Recurse, one.Optional = path, nil, flow.Text{}, flow.Text{}, flow.Switch{}, flow.Switch{}
	return &one
}

// ReadsText reports whether r, which may be nil, reads a file of cells.
func ReadsText(r *flow.Read) bool {
	if r == nil || r.Path.Value == "" {
		return false
	}
	f, err := formatOf(r.File)
	return err == nil && f.open == nil && layoutOf(r.File) == 0
}

// DescribeInstead declares the columns of rows that are in no file.
func (e *Env) DescribeInstead(schema record.Schema, replaced *flow.Read, types flow.Pairs) error {
	var own flow.Read
	if replaced != nil {
		own.Decimal, own.DateOrder, own.FirstYear = replaced.Decimal, replaced.DateOrder, replaced.FirstYear
		own.DatePattern, own.TimePattern, own.TimestampPattern = replaced.DatePattern, replaced.TimePattern, replaced.TimestampPattern
		own.NumberPattern, own.Patterns = replaced.NumberPattern, slices.DeleteFunc(slices.Clone(replaced.Patterns), func(p flow.Pair) bool {
			column, _ := schema.Find(p.Key.Value)
			return column < 0
		})
		if len(own.Patterns) == 0 {
			own.Patterns = nil
		}
	}
	r := inherit(own, replaced, types, schema)
	options, err := readOptionsIn(e.Flow, r)
	if err != nil {
		return err
	}
	describe, err := e.describer(r)
	if err != nil {
		return err
	}
	for i := range schema {
		schema[i].Sample.Style = options.Style
	}
	if err := describe(schema); err != nil {
		return err
	}
	return cmp.Or(schema.Declare(options.Types), schema.Spell(options.Patterns))
}

// OpenInstead opens r. If it is a file of the same format as replaced and has no options of its own, it has that one's.
func (e *Env) OpenInstead(ctx context.Context, r, replaced *flow.Read, types flow.Pairs) (Source, error) {
	if replaced != nil && reflect.DeepEqual(r, &flow.Read{File: flow.File{Path: r.Path}}) && replaced.Path.Value != "" {
		own, _ := formatOf(r.File)
		other, _ := formatOf(replaced.File)
		same := withPath(replaced, r.Path)
		if same.Types = nil; own.name == other.name {
			same.Format, r = flow.Text{}, same
		} else if extension(r.Path.Value) == extension(replaced.Path.Value) {
			r = same
		}
	}
	source, err := e.newRead(ctx, r, Input{})
	if err != nil {
		return nil, err
	}
	typed := inherit(*r, replaced, types, source.Schema())
	if len(typed.Types) == len(r.Types) && typed.Master == r.Master {
		return source, nil
	}
	source.Close()
	return e.newRead(ctx, typed, Input{})
}
