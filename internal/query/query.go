// Package query is the sql step: one query, which an embedded DuckDB runs over the rows of earlier steps.
//
// Rows go in and come out as Parquet files in a temporary folder. DuckDB may scan a table twice, which a stream
// can't give it, and the files keep every type without a second set of conversions.
package query

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// Options describe a step.
type Options struct {
	Query Statement
	// Values are bound to the query, and At is its place.
	Values []string
	At     diag.Span
	Tables []Table
	Host   *sandbox.Host
	// Memory is the MB beyond which DuckDB spills to disk, or 0 for the default.
	Memory int64
}

// Step is an [engine.Gatherer] whose inputs are its tables. It must be closed.
type Step struct {
	options Options
	session *session
	tables  []*table
	schema  record.Schema
	// tail is how many bytes follow the query itself: a semicolon, and any comments after that.
	tail int
	// planned holds the result's columns as they were before any row, and open marks those whose type was only a guess.
	planned []column
	open    []bool
	ordered *ordering

	running sync.Once
	result  *result
	err     error
}

// Check refuses what is wrong with a query whatever its tables hold.
func Check(ctx context.Context, options Options) error {
	s, err := start(ctx, options)
	if err == nil {
		s.Close()
	}
	return err
}

func start(ctx context.Context, options Options) (_ *Step, err error) {
	s := &Step{options: options}
	if s.session, err = openSession(ctx, options.Host, options.Memory); err != nil {
		return nil, cmp.Or(context.Cause(ctx), s.explain(err, "", 0))
	}
	if err := s.checkSyntax(ctx); err != nil {
		s.Close()
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return s, nil
}

// New checks a query against its tables, and finds the columns of its result.
func New(ctx context.Context, options Options) (*Step, error) {
	s, err := start(ctx, options)
	if err != nil {
		return nil, err
	}
	for i, t := range options.Tables {
		s.tables = append(s.tables, newTable(t, s.session.path("table-"+strconv.Itoa(i))))
	}
	if err := s.plan(ctx); err != nil {
		s.Close()
		return nil, cmp.Or(context.Cause(ctx), err)
	}
	return s, nil
}

// plan binds the query to empty tables. An undeclared column's type is known only after the last row, so it tries two
// types for each, and a column of the result that depends on the choice may hold any value.
func (s *Step) plan(ctx context.Context) (err error) {
	first := guess(sampled)
	if s.planned, err = s.try(ctx, first); err != nil {
		first = numeric
		s.planned, err = s.try(ctx, first)
	}
	loosely := err != nil
	if !loosely {
		s.findUsed(ctx)
	} else if s.planned, err = s.planLoosely(ctx); err != nil {
		return s.withTypes(err, func(t *table, i int) string {
			return sampledType(&t.Schema[t.used[i]])
		})
	}
	for _, t := range s.tables {
		if err := t.checkNames(); err != nil {
			return diag.At(s.options.At, err)
		}
	}
	if s.ordered, err = s.ordering(ctx); err != nil {
		return err
	}
	if err := s.store(ctx, s.planned, "LIMIT 0"); err != nil {
		return err
	}
	empty, err := s.openResult(ctx, s.planned)
	if err != nil {
		return err
	}
	defer empty.Close()
	s.schema, s.open = empty.schema, make([]bool, len(s.planned))
	if slices.ContainsFunc(s.tables, (*table).guessed) {
		var other []column
		if !loosely {
			other, _ = s.try(ctx, otherwise(first)) // if the query can't take those types, every column is open
		}
		for i := range s.open {
			if s.open[i] = len(other) != len(s.planned) || other[i] != s.planned[i]; s.open[i] {
				s.schema[i] = record.Field{Name: s.schema[i].Name, Type: record.Any}
			}
		}
	}
	if loosely {
		return nil
	}
	return s.dropTables(ctx)
}

func (s *Step) dropTables(ctx context.Context) error {
	for _, t := range s.tables {
		if err := s.session.exec(ctx, "DROP TABLE IF EXISTS "+identifier(t.Name)); err != nil {
			return err
		}
	}
	return nil
}

func (t *table) guessed() bool {
	return slices.ContainsFunc(t.used, func(column int) bool { return unsettled(&t.Schema[column]) })
}

func (s *Step) try(ctx context.Context, g guess) ([]column, error) {
	for _, t := range s.tables {
		if err := t.empty(g).finish(ctx, s.session, "TABLE"); err != nil {
			return nil, s.explain(err, "", 0)
		}
	}
	return s.describe(ctx)
}

// withTypes adds to an error the types of the undeclared columns that the query names, as they are often its cause.
// typeOf tells that of a table's i'th used column, or is empty.
func (s *Step) withTypes(err error, typeOf func(t *table, i int) string) error {
	const mostListed = 6
	var listed []string
	for _, t := range s.tables {
		for i, column := range t.used {
			name, declared := t.columnName(column), t.Schema[column].Type
			if declared != record.Undeclared && declared != record.Any || !s.mentions(name) || len(listed) == mostListed {
				continue
			}
			if found := typeOf(t, i); found != "" {
				listed = append(listed, diag.Quote(name)+" is "+found)
			}
		}
	}
	if listed == nil {
		return err
	}
	return diag.WithHint(err, "by their values, %s; the read step's types can say otherwise", strings.Join(listed, ", "))
}

// mentions reports whether the query might name a column.
func (s *Step) mentions(name string) bool {
	word, err := regexp.Compile(`(?i)(^|\W)` + regexp.QuoteMeta(strings.ReplaceAll(name, `"`, `""`)) + `\W`)
	return err != nil || word.MatchString(s.text(null))
}

// sampledType tells the type that the opening rows give a column, and for text among numbers, why.
func sampledType(field *record.Field) string {
	switch {
	case unknown(field):
		return ""
	case field.Sample.Mixed():
		return textBecause(field.Sample.Text)
	case field.Sample.Numeric() && field.Sample.Style.Marks == spelling.Either && sampled(field).Type == record.String:
		return textBecause(field.Sample.Number) + ", whose decimal mark the read step's decimal can name"
	case field.Sample.Numeric() && sampled(field).Type == record.String:
		return textBecause(field.Sample.Number)
	}
	return sampled(field).Type.String()
}

func textBecause(cell string) string { return "string, as it holds " + diag.Quote(cell) }

// storedType tells the type that a table's i'th used column was given, and for text among numbers, why.
func (s *Step) storedType(ctx context.Context, t *table, i int) string {
	stored, column := t.stored[i].Type, t.used[i]
	if t.standIns[column] != "" {
		return ""
	}
	if stored == record.String && t.Schema[column].Sample.Numeric() {
		if cell, _ := s.firstValue(ctx, tableColumn{t, column}, `NOT regexp_full_match(v, '-?(0|[1-9][0-9]{0,14})([.,][0-9]+)?')`); cell != "" {
			return textBecause(cell)
		}
	}
	return stored.String()
}

// Schema returns the columns of the result.
func (s *Step) Schema() record.Schema { return s.schema }

// Size is unknown.
func (s *Step) Size() int64 { return -1 }

// Intake returns what takes the rows of a table.
func (s *Step) Intake(input int) engine.Intake { return s.tables[input] }

func (s *Step) run(ctx context.Context) (*result, error) {
	for _, t := range s.tables {
		if err := t.finish(ctx, s.session, "VIEW"); err != nil {
			return nil, s.explain(err, "", 0)
		}
	}
	stored := func(t *table, i int) string { return s.storedType(ctx, t, i) }
	columns, err := s.describe(ctx)
	if err != nil || !s.asPlanned(columns) {
		if vacant := s.vacant(ctx); vacant != nil {
			columns, err = s.describeLoosely(ctx, vacant)
			for i := range min(len(columns), len(s.planned)) {
				if !s.open[i] {
					columns[i].duckType = s.planned[i].duckType
				}
			}
		}
	}
	if err != nil {
		return nil, s.withTypes(err, stored)
	}
	if !s.asPlanned(columns) {
		return nil, s.withTypes(diag.At(s.options.At, errUnplanned), stored)
	}
	if err := s.orderByValue(ctx, columns); err != nil {
		return nil, err
	}
	if err := s.store(ctx, columns, ""); err != nil {
		return nil, err
	}
	s.session.release()
	return s.openResult(ctx, columns)
}

func (s *Step) asPlanned(columns []column) bool {
	if len(columns) != len(s.planned) {
		return false
	}
	for i, c := range columns {
		if c.name != s.planned[i].name || !s.open[i] && c != s.planned[i] {
			return false
		}
	}
	return true
}

// Close ends DuckDB, and removes the files.
func (s *Step) Close() error {
	for _, t := range s.tables {
		t.close()
	}
	if s.result != nil {
		s.result.Close()
	}
	s.session.close()
	return nil
}
