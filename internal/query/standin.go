package query

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// A column of which no value is known is shown to DuckDB as its untyped null, which suits nearly any use.
// These are the types to try where it asks for one.
const untyped, untypedList = "NULL", "CASE WHEN false THEN [NULL] END"

var standIns = []string{"NULL::TIMESTAMP", untypedList}

// needsType reports whether an error is one that only an untyped null causes.
func needsType(err error) bool {
	return strings.Contains(err.Error(), "Could not choose a best candidate") || strings.Contains(err.Error(), "UNNEST requires")
}

// describeLoosely is describe with stand-ins for some columns, of tables whose files are written.
func (s *Step) describeLoosely(ctx context.Context, loose []tableColumn) ([]column, error) {
	with := func(standIn string, columns ...tableColumn) ([]column, error) {
		for _, v := range columns {
			if v.table.standIns[v.column] = standIn; standIn == untyped && v.table.Schema[v.column].Type == record.List {
				v.table.standIns[v.column] = untypedList
			}
		}
		for i, v := range columns {
			if i > 0 && columns[i-1].table == v.table {
				continue
			}
			if err := v.table.show(ctx, s.session, "VIEW"); err != nil {
				return nil, err
			}
		}
		return s.describe(ctx)
	}
	columns, err := with(untyped, loose...)
	left := slices.DeleteFunc(slices.Clone(loose), func(v tableColumn) bool { return !s.mentions(v.name()) })
search:
	for err != nil {
		for i, v := range left {
			for _, standIn := range standIns {
				if found, next := with(standIn, v); next == nil || needsType(next) && needsType(err) && !sameFault(next, err) {
					columns, err, left = found, next, slices.Delete(left, i, i+1)
					continue search
				}
			}
			columns, err = with(untyped, v)
		}
		break
	}
	return columns, err
}

// unknown reports whether nothing tells the type of a column before its rows have come.
func unknown(field *record.Field) bool {
	switch field.Type {
	case record.Undeclared, record.Any:
		return field.Sample.Blank()
	case record.List, record.Record:
		return unsettled(field)
	}
	return false
}

// planLoosely binds the query to empty tables, with stand-ins for the columns whose types are unknown.
func (s *Step) planLoosely(ctx context.Context) ([]column, error) {
	if err := s.dropTables(ctx); err != nil {
		return nil, err
	}
	var loose []tableColumn
	for _, t := range s.tables {
		empty := t.empty(sampled)
		if err := empty.finish(ctx, s.session, "VIEW"); err != nil {
			return nil, err
		}
		for _, column := range t.used {
			if unknown(&t.Schema[column]) {
				loose = append(loose, tableColumn{empty, column})
			}
		}
	}
	return s.describeLoosely(ctx, loose)
}

// vacant returns the columns that had no type of their own, and turned out to have no value either.
func (s *Step) vacant(ctx context.Context) (loose []tableColumn) {
	for _, t := range s.tables {
		for i, column := range t.used {
			if !unsettled(&t.Schema[column]) || t.stored[i].Type != record.String && t.stored[i].Type != record.List {
				continue
			}
			if _, found := s.firstValue(ctx, tableColumn{t, column}, "true"); !found {
				loose = append(loose, tableColumn{t, column})
			}
		}
	}
	return loose
}

// firstValue returns the first value v of a column for which a condition holds.
func (s *Step) firstValue(ctx context.Context, c tableColumn, condition string) (string, bool) {
	text, err := s.session.text(ctx, fmt.Sprintf("SELECT v::VARCHAR FROM %s WHERE %s LIMIT 1", valuesOf([]tableColumn{c}), condition))
	return text, !errors.Is(err, sql.ErrNoRows)
}

// sameFault reports whether two errors say the same of the same place.
func sameFault(a, b error) bool {
	return diag.Render(a) == diag.Render(b)
}
