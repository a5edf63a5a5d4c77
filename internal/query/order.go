package query

// Long whole numbers and timestamps with an offset enter a query as text, which keeps their spelling. This file keeps
// the query from ordering them by their characters where that isn't the order of their values.

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

const (
	numberPattern  = `0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]+`
	offsetPattern  = `(Z|[+-][0-9]{2}:?[0-9]{2})$`
	instantPattern = `^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.]+` + offsetPattern
)

// orderByValue has the long numbers that the query orders taken as numbers, and refuses what it can't put right. The
// result's columns stay those given, as such a number is spelled the same again.
func (s *Step) orderByValue(ctx context.Context, columns []column) error {
	numbers, instants := s.orderedTexts(ctx)
	if instants != nil {
		if err := s.checkInstants(ctx, instants); err != nil {
			return err
		}
	}
	if numbers == nil {
		return nil
	}
	var seen Spellings
	var long string
	err := s.session.conn.QueryRowContext(ctx, `SELECT coalesce(min(length(v)), 0), coalesce(max(length(v)), 0),
		coalesce(bool_or(v LIKE '-%' OR v LIKE '%.%'), false), coalesce(arg_max(v, length(v)), '') FROM `+valuesOf(numbers)).
		Scan(&seen.Shortest, &seen.Longest, &seen.Marked, &long)
	if err != nil {
		return s.explain(err, "", 0)
	} else if !seen.misorderNumbers() {
		return nil
	}
	for _, n := range numbers {
		if _, unfit := s.firstValue(ctx, n, fmt.Sprintf("v LIKE '%%.%%' OR length(v) > %d", mostDigits)); unfit {
			return s.misordered(numbers, "it has a number as long as "+diag.Quote(long), record.Decimal)
		}
		n.table.standIns[n.column] = n.place() + "::HUGEINT"
		if err := n.table.show(ctx, s.session, "VIEW"); err != nil {
			return err
		}
	}
	found, err := s.describe(ctx)
	if err != nil || !slices.EqualFunc(found, columns, func(a, b column) bool {
		return a == b || strings.ReplaceAll(a.duckType, "HUGEINT", "VARCHAR") == b.duckType
	}) {
		return s.misordered(numbers, "the query also uses it as text", record.Decimal)
	}
	return nil
}

// misorderNumbers reports whether numbers that are text for their length may sort otherwise than by their values.
func (p *Spellings) misorderNumbers() bool {
	return p.Longest > 15 && (p.Shortest < p.Longest || p.Marked)
}

func (s *Step) checkInstants(ctx context.Context, instants []tableColumn) error {
	for _, c := range instants {
		for _, b := range s.boundsOf(c) {
			differs := fmt.Sprintf("(v %[1]s %[2]s) <> (TRY_CAST(v AS TIMESTAMPTZ) %[1]s TRY_CAST(%[2]s AS TIMESTAMPTZ))", b.operator, literal(b.text))
			if cell, found := s.firstValue(ctx, c, differs); found {
				return s.misordered([]tableColumn{c}, cell+" would fall on the wrong side of a constant", record.Timestamp)
			}
		}
	}
	values := valuesOf(instants)
	pair, err := s.session.text(ctx, "SELECT '' FROM "+values+" HAVING count(DISTINCT regexp_extract(v, $1)) > 1", offsetPattern)
	if err == nil {
		pair, err = s.session.text(ctx, `SELECT v || ' is earlier than ' || before FROM (SELECT v, lag(v) OVER (ORDER BY v) AS before FROM `+values+`)
			WHERE TRY_CAST(v AS TIMESTAMPTZ) < TRY_CAST(before AS TIMESTAMPTZ) ORDER BY v LIMIT 1`)
	}
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return nil
	case err != nil:
		return s.explain(err, "", 0)
	}
	return s.misordered(instants, pair, record.Timestamp)
}

func (s *Step) boundsOf(c tableColumn) []bound { return s.ordered.bounds[strings.ToLower(c.name())] }

func (s *Step) misordered(columns []tableColumn, why string, cure record.Type) error {
	var names []string
	for _, c := range columns {
		names = append(names, diag.Quote(c.name()))
	}
	return diag.Errorf(s.options.At, "the query would order %s by its characters and not by its values: %s", strings.Join(names, " and "), why).
		Hint("say which is meant with %s or string in the read step's types", cure)
}

// valuesOf returns a table of the values v in some columns.
func valuesOf(columns []tableColumn) string {
	var parts []string
	for _, c := range columns {
		parts = append(parts, fmt.Sprintf("SELECT %s AS v FROM %s WHERE v IS NOT NULL", c.place(), c.table.scan()))
	}
	return "(" + strings.Join(parts, " UNION ALL ") + ")"
}

// Ordered returns the undeclared columns of a table that the query orders, and whose opening rows are numbers or instants.
func (s *Step) Ordered(input int) (columns []int) {
	t := s.tables[input]
	for _, column := range t.used {
		field := &t.Schema[column]
		if field.Type != record.Undeclared || field.Sample.Style.StoredAsText || !s.ordered.names[strings.ToLower(t.columnName(column))] {
			continue
		}
		if field.Sample.Text == "" || isInstant().MatchString(field.Sample.Text) {
			columns = append(columns, column)
		}
	}
	return columns
}

var isInstant = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(instantPattern) })

// orderedTexts returns those of the Ordered columns that are stored as text, and that hold only numbers or only instants.
func (s *Step) orderedTexts(ctx context.Context) (numbers, instants []tableColumn) {
	for input, t := range s.tables {
		for _, column := range s.Ordered(input) {
			c := tableColumn{t, column}
			holdsOnly := func(pattern string) bool {
				_, other := s.firstValue(ctx, c, "NOT regexp_full_match(v, "+literal(pattern)+")")
				return !other
			}
			switch {
			case t.stored[slices.Index(t.used, column)].Type != record.String || t.standIns[column] != "":
			case holdsOnly(numberPattern):
				numbers = append(numbers, c)
			case holdsOnly(instantPattern):
				instants = append(instants, c)
			}
		}
	}
	return numbers, instants
}
