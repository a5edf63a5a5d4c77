package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

// loader sends rows by COPY: straight to the table if it can, and otherwise to a stage.
type loader struct {
	*conn
	dbms.Staged
	bisector dbms.Bisector
	// whole says that all the rows wait in the stage for one last statement, at whose end the server checks foreign keys.
	// clears says that this statement also deletes the old rows.
	whole, clears bool
	// binary says that every column has a type whose binary form is known here.
	binary bool
}

func (c *conn) NewLoader(ctx context.Context, load *dbms.Load) (dbms.Loader, error) {
	l := &loader{conn: c, Staged: dbms.Staged{
		Load: load, Conn: c, Syntax: Syntax, NullEqual: "IS NOT DISTINCT FROM", Override: "OVERRIDING SYSTEM VALUE", Run: c.run,
	}}
	l.binary = !slices.ContainsFunc(load.Columns, func(column *dbms.Column) bool { return !hasBinary(column) })
	references, err := c.Referrers(ctx, load.Table)
	if err != nil {
		return nil, err
	}
	// A row may point at a later one of its own table.
	l.whole = !load.Mode.IsKeyed() && !load.Rejects && slices.ContainsFunc(references, func(r dbms.Reference) bool { return r.Table == load.Table.SQL })
	needs := map[dbms.Mode][]string{dbms.Append: {"INSERT"}, dbms.Replace: {"INSERT"}, dbms.Upsert: {"SELECT", "INSERT"}, dbms.Update: {"SELECT"}, dbms.Delete: {"SELECT", "DELETE"}}[load.Mode]
	if len(load.Changed) > 0 {
		needs = append(needs, "UPDATE")
	}
	for _, privilege := range needs {
		test := "has_any_column_privilege"
		if privilege == "DELETE" {
			test = "has_table_privilege"
		}
		granted, err := dbms.Ask(ctx, c, "SELECT pg_catalog."+test+"(?::text, ?::text)", load.Table.SQL, privilege)
		if err != nil {
			return nil, err
		} else if granted[0][0] != "t" {
			return nil, fmt.Errorf("permission denied: the user lacks the %s privilege", privilege)
		}
	}
	return l, nil
}

func (l *loader) AppendRow(dst []byte, row []value.Value) []byte {
	if l.binary {
		return appendBinaryRow(dst, row, l.Columns)
	}
	return dbms.AppendLine(dst, row, func(dst []byte, v value.Value) []byte {
		switch v.Kind() {
		case value.Bytes:
			dst = append(dst, '\\')
		case value.List:
			return dbms.AppendEscaped(dst, string(appendArray(nil, v)))
		}
		return appendText(dst, v)
	})
}

// Clear deletes by default, as TRUNCATE locks readers out, and shows an empty table to those with an older snapshot.
func (l *loader) Clear(ctx context.Context, live []dbms.Reference) error {
	if slices.Contains(l.Truncated, l.Table.SQL) {
		_, err := l.run(ctx, "TRUNCATE "+strings.Join(l.Truncated, ", "))
		return err
	}
	for _, r := range live {
		if r.Acts {
			return diag.WithHint(fmt.Errorf("rows of %s point at it by a foreign key whose ON DELETE rule would change them or stop the load", r.Table),
				"use mode: upsert, or replace that table in this flow too")
		}
	}
	if len(live) > 0 {
		l.whole, l.clears = true, true
		return nil
	}
	_, err := l.run(ctx, "DELETE FROM "+l.Table.SQL)
	return err
}

func (l *loader) isStaged() bool { return l.whole || l.Table.Indirect || l.Mode.IsKeyed() }

func (l *loader) makeStage(ctx context.Context) error {
	if l.Stage != "" || !l.isStaged() {
		return nil
	}
	l.scratch++
	l.Stage = fmt.Sprintf("pg_temp.rowsmith_stage_%d", l.scratch)
	sql := fmt.Sprintf("CREATE TEMP TABLE %s ON COMMIT DROP AS SELECT %s FROM %s LIMIT 0", l.Stage, Syntax.List("", l.Names()), l.Table.SQL)
	if l.whole { // with the table's own constraints, a bad row is still found as it comes
		sql = fmt.Sprintf("CREATE TEMP TABLE %s (LIKE %s INCLUDING ALL) ON COMMIT DROP", l.Stage, l.Table.SQL)
	}
	_, err := l.run(ctx, fmt.Sprintf("%s; ALTER TABLE %s ADD %s bigint GENERATED ALWAYS AS IDENTITY (CACHE 4096)", sql, l.Stage, dbms.Sequence))
	return err
}

func (l *loader) Store(ctx context.Context, rows dbms.Rows) (int, error) {
	if err := l.makeStage(ctx); err != nil {
		return 0, err
	}
	return l.bisector.Store(rows, func(rows dbms.Rows) error {
		err := l.try(ctx, rows)
		refusal := dbms.AsRefusal(err)
		if refusal == nil {
			return err
		}
		l.locate(refusal)
		if _, err := l.run(ctx, "ROLLBACK TO rowsmith; RELEASE rowsmith"); err != nil {
			return err
		}
		return refusal
	})
}

// try stores all the rows, or else leaves the savepoint to be rolled back to.
func (l *loader) try(ctx context.Context, rows dbms.Rows) error {
	into, after := l.Table.SQL, "; RELEASE rowsmith"
	if l.isStaged() {
		into = l.Stage
	}
	applies := l.isStaged() && !l.whole
	if applies {
		after = ""
	}
	if l.Mode.IsKeyed() {
		after = fmt.Sprintf("; ANALYZE %s (%s)", l.Stage, Syntax.List("", l.Keys))
	}
	format, data := "text", io.Reader(bytes.NewReader(rows.Bytes()))
	if l.binary {
		format, data = "binary", io.MultiReader(strings.NewReader(binaryHeader), data, strings.NewReader(binaryTrailer))
	}
	sql := fmt.Sprintf("SAVEPOINT rowsmith; COPY %s (%s) FROM STDIN (FORMAT %s)%s", into, Syntax.List("", l.Names()), format, after)
	if _, err := l.pg.CopyFrom(ctx, data, sql); err != nil || !applies {
		return l.explain(ctx, err)
	}
	if err := l.Apply(ctx, rows.Len()); err != nil {
		return err
	}
	_, err := l.run(ctx, "TRUNCATE "+l.Stage+"; RELEASE rowsmith")
	return err
}

// locate notes which row and which columns the server blames. Only a server that speaks English names the row.
func (l *loader) locate(refusal *dbms.Refusal) {
	failure, ok := errors.AsType[*serverError](refusal)
	if !ok {
		return
	}
	said := failure.said
	_, place, _ := strings.Cut("\n"+said.Where, "\nCOPY ")
	_, place, _ = strings.Cut(place, ", line ")
	rest := strings.TrimLeft(place, "0123456789")
	refusal.Row, _ = strconv.Atoi(place[:len(place)-len(rest)])
	switch named, isNamed := strings.CutPrefix(rest, ", column "); {
	case said.ColumnName != "":
		refusal.Columns = []string{said.ColumnName}
	case isNamed:
		name, _, _ := strings.Cut(named, ": ")
		refusal.Columns = []string{name}
	case l.Table.Constraints[said.ConstraintName] != nil:
		refusal.Columns = l.Table.Constraints[said.ConstraintName]
	case said.ConstraintName != "":
		key, _, _ := strings.Cut(said.Detail, ")=(")
		_, key, _ = strings.Cut(key, "(")
		refusal.Columns = l.Table.Mentioned(key)
	}
}

func (l *loader) Finish(ctx context.Context) error {
	sql := "DELETE FROM " + l.Table.SQL
	switch {
	case l.clears && l.Stage == "":
	case l.clears: // counting the deleted rows makes their deletion come first
		sql = "WITH gone AS (" + sql + " RETURNING 1) " + l.Insert("(SELECT * FROM "+l.Stage+" WHERE (SELECT count(*) FROM gone) >= 0)")
	case l.whole && l.Stage != "":
		sql = l.Insert(l.Stage)
	default:
		return nil
	}
	_, err := l.run(ctx, sql)
	return err
}
