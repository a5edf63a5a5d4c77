package query

// This file tells another engine what it needs to run a step's query in DuckDB's place.

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// ResultOrigin is what messages call the input of the rows that leave the step.
const ResultOrigin = "the query's result"

// Outline is a query as DuckDB reads it, given the types of its tables' columns.
type Outline struct {
	// Tree is what json_serialize_sql gives. Its parameters are the step's values, as text.
	Tree string
	// Tables has one for each of the step's, and Types DuckDB's name for the type of each column of the result.
	Tables []OutlinedTable
	Types  []string
	// Place returns where a byte that the Tree refers to is.
	Place func(offset int) diag.Span
}

// OutlinedTable is a table whose Used columns have the types of Stored. Names holds what the query calls all of them.
type OutlinedTable struct {
	Name   string
	Names  []string
	Used   []int
	Stored record.Schema
}

// Guesses returns an outline for each way of guessing the types, before any row, that suits the query.
func (s *Step) Guesses(ctx context.Context) (outlines []Outline, err error) {
	for _, g := range []guess{sampled, numeric} {
		var tables []*table
		for _, t := range s.tables {
			tables = append(tables, t.empty(g))
		}
		var outline Outline
		if outline, _, err = s.outline(ctx, tables); err == nil {
			outlines = append(outlines, outline)
		}
	}
	if outlines == nil {
		return nil, diag.WithHint(err, "here every column that the query uses needs a type; give it one in the read step's types")
	}
	return outlines, nil
}

// Stored returns the used columns of a table as the query is to see them, given the types that fit all their values.
func (s *Step) Stored(input int, settled record.Schema) record.Schema {
	t := &table{Table: Table{Schema: settled}, used: s.tables[input].used}
	t.Settle(t.narrowed())
	return t.stored
}

// Outline returns that of the query over tables with those Stored columns.
func (s *Step) Outline(ctx context.Context, stored []record.Schema) (Outline, error) {
	var tables []*table
	for i, t := range s.tables {
		tables = append(tables, &table{Table: t.Table, path: t.path, used: t.used, stored: slices.Clone(stored[i])})
	}
	outline, columns, err := s.outline(ctx, tables)
	if err == nil && !s.asPlanned(columns) {
		err = diag.At(s.options.At, errUnplanned)
	}
	if err != nil {
		return outline, s.withTypes(err, func(t *table, i int) string { return stored[slices.Index(s.tables, t)][i].Type.String() })
	}
	return outline, nil
}

var errUnplanned = errors.New("the query's columns are not those that the opening rows gave it")

func (s *Step) outline(ctx context.Context, empty []*table) (o Outline, _ []column, _ error) {
	for _, t := range empty {
		outlined := OutlinedTable{Name: t.Name, Used: t.used, Stored: slices.Clone(t.stored)}
		for column := range t.Schema {
			outlined.Names = append(outlined.Names, t.columnName(column))
		}
		if o.Tables = append(o.Tables, outlined); t.stored == nil {
			continue
		}
		if err := t.finish(ctx, s.session, "VIEW"); err != nil {
			return o, nil, s.explain(err, "", 0)
		}
	}
	columns, err := s.describe(ctx)
	if err != nil {
		return o, nil, err
	}
	for _, c := range columns {
		o.Types = append(o.Types, c.duckType)
	}
	query, _, err := s.bind(ctx)
	if err == nil {
		o.Tree, err = s.session.text(ctx, "SELECT json_serialize_sql($1::VARCHAR)::VARCHAR", query)
	}
	o.Place = func(offset int) diag.Span { return s.place(query, strconv.Itoa(offset), 0) }
	return o, columns, err
}
