package json

// This file reads an input in portions, each of which may go to another process. Only JSON Lines can have more than one.

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Key is a key of the rows, with a bit for each kind of value that it has.
type Key struct {
	Name  string
	Kinds uint
}

// Findings is what a portion holds.
type Findings struct {
	// Keys are in the order in which they first appear.
	Keys   []Key
	Lines  int64
	HasRow bool
}

func portionCutter(in *input.File, layout Layout, line int64, mostRows int) cutter {
	return cutter{in: in, layout: layout, size: chunkBytes, mostRows: mostRows, line: line, started: line > 1}
}

// Survey reads a portion that starts on that line. bad is its first record that is no row, and fatal what no run could
// get past.
func Survey(ctx context.Context, in *input.File, layout Layout, line int64) (found Findings, bad, fatal error) {
	c := portionCutter(in, layout, line, math.MaxInt)
	s := &survey{cutter: &c, hired: mostSurveyors, keys: map[string]*key{}}
	s.work(ctx)
	for _, k := range slices.SortedFunc(maps.Values(s.keys), byAppearance) {
		found.Keys = append(found.Keys, Key{k.name, uint(k.kinds)})
	}
	found.Lines, found.HasRow = c.line-line, s.hasRow
	return found, s.bad.err, s.fatal.err
}

// Columns returns those of the input whose portions had these findings.
func Columns(name string, portions []Findings) (record.Schema, error) {
	var schema record.Schema
	kinds := map[string]kind{}
	for _, found := range portions {
		for _, k := range found.Keys {
			if kinds[k.Name] == 0 {
				schema = append(schema, record.Field{Name: k.Name})
			}
			kinds[k.Name] |= kind(k.Kinds)
		}
	}
	if len(schema) > MostKeys {
		return nil, fmt.Errorf("%s: %w", name, errTooManyKeys)
	}
	for i := range schema {
		schema[i].Type = typeOf(kinds[schema[i].Name])
	}
	return schema, nil
}

// NewPortion returns the rows of a portion that starts on that line, of an input that has those Columns.
func NewPortion(in *input.File, columns record.Schema, line int64, options ReadOptions) (*Source, error) {
	s := &Source{name: in.Name(), size: -1, found: columns}
	if err := s.declare(options); err != nil {
		return nil, fmt.Errorf("can't give a type to a column of %s: %w", in.Name(), err)
	}
	s.cutter = portionCutter(in, options.Layout, line, chunkValues/(len(s.schema)+1))
	return s, nil
}
