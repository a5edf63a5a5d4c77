package query

// This file tells another engine what it needs to run a step's query in DuckDB's place.

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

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
		o.Tree, err = s.session.text(ctx, serialize, query)
	}
	o.Place = func(offset int) diag.Span { return s.place(query, strconv.Itoa(offset), 0) }
	return o, columns, err
}

// Spellings is what the cells of an Ordered column show of whether their characters are in the order of their values.
type Spellings struct {
	NotNumbers, NotInstants bool
	// Marked says that one has a sign or a point. Offsets holds two of those that they have, at most.
	Marked            bool
	Shortest, Longest int
	Offsets           []string
}

// Watch returns what takes note of a cell.
func (p *Spellings) Watch() func(cell string) {
	isNumber := regexp.MustCompile("^(?:" + numberPattern + ")$")
	return func(cell string) {
		if cell == "" || p.NotNumbers && p.NotInstants {
			return
		}
		seen := Spellings{NotNumbers: p.NotNumbers || !isNumber.MatchString(cell), NotInstants: true, Marked: strings.ContainsAny(cell, "-."), Shortest: len(cell), Longest: len(cell)}
		if !p.NotInstants {
			if found := isInstant().FindStringSubmatch(cell); found != nil {
				seen.NotInstants, seen.Offsets = false, found[1:]
			}
		}
		p.Join(&seen)
	}
}

// Join takes note of all that another has seen.
func (p *Spellings) Join(o *Spellings) {
	p.NotNumbers, p.NotInstants, p.Marked = p.NotNumbers || o.NotNumbers, p.NotInstants || o.NotInstants, p.Marked || o.Marked
	p.Shortest, p.Longest = min(cmp.Or(p.Shortest, o.Shortest), cmp.Or(o.Shortest, p.Shortest)), max(p.Longest, o.Longest)
	for _, offset := range o.Offsets {
		if len(p.Offsets) < 2 && !slices.Contains(p.Offsets, offset) {
			p.Offsets = append(p.Offsets, strings.Clone(offset))
		}
	}
}

// CheckOrder fails where a run here would order text by its values, or might refuse to. seen has, for each table, what
// was found in those of its Ordered columns that are stored as text.
func (s *Step) CheckOrder(seen []map[int]*Spellings) error {
	var (
		numbers, instants     []tableColumn
		ofNumbers, ofInstants Spellings
	)
	for input, t := range s.tables {
		for _, column := range t.used {
			switch p := seen[input][column]; {
			case p == nil:
			case !p.NotNumbers:
				numbers = append(numbers, tableColumn{t, column})
				ofNumbers.Join(p)
			case !p.NotInstants:
				instants = append(instants, tableColumn{t, column})
				ofInstants.Join(p)
			}
		}
	}
	switch {
	case len(ofInstants.Offsets) > 1:
		return s.misordered(instants, "it has the offsets "+strings.Join(ofInstants.Offsets, " and "), record.Timestamp)
	case slices.ContainsFunc(instants, func(c tableColumn) bool { return s.boundsOf(c) != nil }):
		return s.misordered(instants, "it has an offset, and is compared with a constant", record.Timestamp)
	case ofNumbers.misorderNumbers():
		return s.misordered(numbers, "it has numbers of over 15 digits", record.Decimal)
	}
	return nil
}
