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
	numbers, instants, err := s.orderedTexts(ctx)
	if err == nil && instants != nil {
		err = s.checkInstants(ctx, instants)
	}
	if err != nil || numbers == nil {
		return err
	}
	long, err := s.session.text(ctx, "SELECT arg_max(v, length(v)) FROM "+valuesOf(numbers)+
		" HAVING max(length(v)) > 15 AND (min(length(v)) < max(length(v)) OR bool_or(v LIKE '-%' OR v LIKE '%.%'))")
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return s.explain(err, "", 0)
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

func (s *Step) checkInstants(ctx context.Context, instants []tableColumn) error {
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

// opensWithValues reports whether a column is undeclared, and its opening rows are numbers or instants.
func opensWithValues(field *record.Field, isInstant *regexp.Regexp) bool {
	sample := &field.Sample
	return field.Type == record.Undeclared && !sample.Style.StoredAsText && (sample.Text == "" || isInstant.MatchString(sample.Text))
}

// orderedTexts returns the undeclared columns of text that the query orders, and that hold only numbers or only instants.
func (s *Step) orderedTexts(ctx context.Context) (numbers, instants []tableColumn, _ error) {
	var ordered map[string]bool
	isInstant := regexp.MustCompile(instantPattern)
	for _, t := range s.tables {
		for i, column := range t.used {
			c, field := tableColumn{t, column}, &t.Schema[column]
			if t.stored[i].Type != record.String || t.standIns[column] != "" || !opensWithValues(field, isInstant) {
				continue
			}
			if ordered == nil {
				tree, err := s.tree(ctx, s.text(null))
				if err != nil {
					return nil, nil, err
				}
				ordered = orderedNames(tree, s.planned)
			}
			holdsOnly := func(pattern string) bool {
				_, other := s.firstValue(ctx, c, "NOT regexp_full_match(v, "+literal(pattern)+")")
				return !other
			}
			switch {
			case !ordered[strings.ToLower(c.name())]:
			case holdsOnly(numberPattern):
				numbers = append(numbers, c)
			case holdsOnly(instantPattern):
				instants = append(instants, c)
			}
		}
	}
	return numbers, instants, nil
}
