package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostBound is how many values one INSERT takes. More rows to a statement gain nothing.
const mostBound = 512

type loader struct {
	*conn
	*dbms.Load
	name, definition string
	// find changes or finds the row that has a key, and insertMany adds as many rows as group.
	find, insert, insertMany *sqlite3.Stmt
	group                    int
	// index is the one that was made for this load alone.
	index string
}

func (c *conn) NewLoader(ctx context.Context, load *dbms.Load) (dbms.Loader, error) {
	l := &loader{conn: c, Load: load, name: dbms.ParseName(load.Table.SQL).Table}
	found, err := dbms.Ask(ctx, c, "SELECT sql FROM sqlite_schema WHERE tbl_name = ? COLLATE NOCASE AND sql NOTNULL", l.name)
	if err != nil || len(load.Columns) == 0 {
		return l, err
	}
	l.definition = strings.Join(slices.Concat(found...), "\n")
	if load.Mode.IsKeyed() {
		if err := l.prepareFind(ctx); err != nil || load.Mode != dbms.Upsert {
			return l, err
		}
	}
	row := "(" + strings.Repeat(",?", len(load.Columns))[1:] + ")"
	insert := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", load.Table.SQL, Syntax.List("", load.Names()), row)
	if l.insert, _, err = c.db.Prepare(insert); err != nil {
		return nil, c.explain(ctx, err)
	}
	// After ON CONFLICT FAIL, the earlier rows of a statement would stay.
	if group := mostBound / len(load.Columns); group > 1 && l.find == nil && !dbms.Mentions(l.definition, "FAIL") {
		l.group = group
		l.insertMany, _, err = c.db.Prepare(insert + strings.Repeat(","+row, group-1))
	}
	return l, c.explain(ctx, err)
}

// prepareFind makes an index for the while, if each row would otherwise search the whole table.
func (l *loader) prepareFind(ctx context.Context) (err error) {
	pairs := func(names []string, operator, between string) string {
		parts := make([]string, len(names))
		for i, name := range names {
			parts[i] = fmt.Sprintf("%s %s ?%d", Syntax.Quote(name), operator, l.Place(name)+1)
		}
		return strings.Join(parts, between)
	}
	where := " WHERE " + pairs(l.Keys, "=", " AND ")
	if l.MatchNulls {
		where = " WHERE " + pairs(l.Keys, "IS", " AND ")
	}
	sql := "SELECT 1 FROM " + l.Table.SQL + where
	plan, _, err := l.db.Prepare("EXPLAIN QUERY PLAN " + sql)
	if err != nil {
		return l.explain(ctx, err)
	}
	const detail = 3
	scans := plan.Step() && strings.HasPrefix(plan.ColumnText(detail), "SCAN") && !strings.Contains(plan.ColumnText(detail), "VIRTUAL TABLE")
	if plan.Close(); scans {
		l.scratch++
		l.index = fmt.Sprintf("rowsmith_key_%d", l.scratch)
		if err := l.run(ctx, fmt.Sprintf("CREATE INDEX %s ON %s (%s)", l.index, l.Table.SQL, Syntax.List("", l.Keys))); err != nil {
			return err
		}
	}
	if l.Mode == dbms.Delete {
		sql = "DELETE FROM " + l.Table.SQL + where
	} else if len(l.Changed) > 0 {
		sql = "UPDATE " + l.Table.SQL + " SET " + pairs(l.Changed, "=", ", ") + where
	}
	l.find, _, err = l.db.Prepare(sql)
	return l.explain(ctx, err)
}

func (l *loader) AppendRow(dst []byte, row []value.Value) []byte {
	for _, v := range row {
		dst = appendCell(dst, v)
	}
	return dst
}

func (l *loader) Clear(ctx context.Context, live []dbms.Reference) error {
	if len(live) == 0 {
		return l.run(ctx, "DELETE FROM "+l.Table.SQL)
	}
	// The pragma does nothing inside a transaction.
	if _, err := l.db.Config(sqlite3.DBCONFIG_ENABLE_FKEY, false); err != nil {
		return l.explain(ctx, err)
	}
	if err := l.run(ctx, "DELETE FROM "+l.Table.SQL); err != nil {
		return err
	}
	_, err := l.db.Config(sqlite3.DBCONFIG_ENABLE_FKEY, true)
	return l.explain(ctx, err)
}

func (l *loader) Store(ctx context.Context, rows dbms.Rows) (stored int, _ error) {
	l.db.SetInterrupt(ctx)
	for singlyUntil := 0; stored < rows.Len(); {
		if end := stored + l.group; l.insertMany != nil && stored >= singlyUntil && end <= rows.Len() {
			err := l.explain(ctx, exec(l.insertMany, rows.Slice(stored, end).Bytes()))
			if err == nil {
				stored = end
				continue
			}
			if singlyUntil = end; dbms.AsRefusal(err) == nil {
				return stored, err
			}
		}
		if err := l.storeRow(ctx, rows.Row(stored)); err != nil {
			if refusal := dbms.AsRefusal(err); refusal != nil && refusal.Columns == nil {
				refusal.Columns = l.blame(ctx, refusal.Error(), rows.Row(stored))
			}
			return stored, err
		}
		stored++
	}
	return stored, nil
}

func (l *loader) storeRow(ctx context.Context, row []byte) error {
	if l.find != nil {
		if err := bindAll(l.find, row); err != nil {
			return l.explain(ctx, err)
		}
		found := l.find.Step()
		if err := l.find.Err(); l.find.Reset() != nil || err != nil {
			return l.explain(ctx, err)
		}
		switch {
		case found || !l.find.ReadOnly() && l.db.Changes() > 0:
			return nil
		case l.MustMatch:
			return l.Missing(0)
		case l.insert == nil:
			return nil
		}
	}
	return l.explain(ctx, exec(l.insert, row))
}

func bindAll(stmt *sqlite3.Stmt, cells []byte) (err error) {
	for place, last := 1, stmt.BindCount(); place <= last && err == nil; place++ {
		cells, err = bind(stmt, place, cells)
	}
	return err
}

func exec(stmt *sqlite3.Stmt, cells []byte) error {
	if err := bindAll(stmt, cells); err != nil {
		return err
	}
	return stmt.Exec()
}

// blame returns the columns that a message is about. SQLite names none for a foreign key, and for a check that has a name.
func (l *loader) blame(ctx context.Context, message string, row []byte) []string {
	kind, subject, _ := strings.Cut(message, " constraint failed")
	subject = strings.TrimPrefix(subject, ": ")
	switch kind {
	case "FOREIGN KEY":
		return l.brokenReference(ctx, row)
	case "CHECK":
		if _, after, named := strings.Cut(l.definition, subject); named && strings.HasPrefix(strings.ToUpper(strings.TrimLeft(after, "\"`]' \t\r\n")), "CHECK") {
			return l.Table.Mentioned(firstBrackets(after))
		}
	}
	return l.Table.Mentioned(strings.ReplaceAll(subject, l.name+".", ""))
}

func firstBrackets(sql string) string {
	depth := 0
	for i, c := range sql {
		switch c {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return sql[:i]
			}
		}
	}
	return sql
}

// brokenReference returns the first column of the row whose value the table that it points at lacks.
func (l *loader) brokenReference(ctx context.Context, row []byte) []string {
	references, _ := dbms.Ask(ctx, l.conn, `SELECT f."from", f."table", coalesce(f."to", (SELECT name FROM pragma_table_info(f."table") WHERE pk = f.seq + 1))
		FROM pragma_foreign_key_list(?) f`, l.name)
	var suspects []string
	for _, column := range l.Columns {
		cell := row
		v, rest := dbms.NextCell(row)
		row = rest
		for _, r := range references {
			if !strings.EqualFold(r[0], column.Name) || v.IsNull() {
				continue
			}
			probe, _, err := l.db.Prepare(fmt.Sprintf("SELECT 1 FROM %s WHERE %s = ?", Syntax.Quote(r[1]), Syntax.Quote(r[2])))
			lacks := err == nil && bindAll(probe, cell) == nil && !probe.Step()
			if probe.Close(); lacks {
				return []string{column.Name}
			}
			suspects = append(suspects, column.Name)
		}
	}
	return suspects
}

func (l *loader) Finish(ctx context.Context) error {
	if l.index == "" {
		return nil
	}
	return l.run(ctx, "DROP INDEX "+l.index)
}
