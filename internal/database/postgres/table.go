package postgres

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

func qualified(schema, table string) string {
	if schema == "" {
		return Syntax.Quote(table)
	}
	return Syntax.Quote(schema) + "." + Syntax.Quote(table)
}

func (c *conn) Describe(ctx context.Context, name dbms.Name) (*dbms.Table, error) {
	found, err := dbms.Ask(ctx, c, `SELECT n.nspname, c.relname, c.oid, c.relkind, c.relrowsecurity OR c.relhasrules,
			EXISTS (SELECT FROM pg_catalog.pg_trigger WHERE tgrelid = c.oid AND NOT tgisinternal)
		FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
		WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND (c.relname::text = ?::text OR lower(c.relname::text COLLATE "default") = lower(?::text))
			AND (?::text <> '' OR pg_catalog.pg_table_is_visible(c.oid))`, name.Table, name.Table, name.Schema)
	if err != nil {
		return nil, err
	}
	i, err := name.Choose(found)
	if i < 0 {
		return nil, err
	}
	oid, kind, triggered := found[i][2], found[i][3], found[i][5] == "t"
	table := &dbms.Table{SQL: qualified(found[i][0], found[i][1]), Indirect: found[i][4] == "t", Constraints: map[string][]string{}}
	switch kind {
	case "v", "m":
		table.Unwritable = dbms.ErrView
	case "f":
		table.Unwritable = errors.New("it is a foreign table, which a failed load might leave changed")
	}
	columns, err := dbms.Ask(ctx, c, `SELECT attname, atttypid, atttypmod, pg_catalog.format_type(atttypid, atttypmod),
			attnotnull AND NOT atthasdef AND attidentity = '' AND t.typdefault IS NULL, attgenerated <> ''
		FROM pg_catalog.pg_attribute JOIN pg_catalog.pg_type t ON t.oid = atttypid
		WHERE attrelid = ? AND attnum > 0 AND NOT attisdropped ORDER BY attnum`, oid)
	if err != nil {
		return nil, err
	}
	for _, row := range columns {
		column, err := c.columnOf(ctx, uint32(number(row[1])), number(row[2]))
		if err != nil {
			return nil, err
		}
		column.Name, column.Declared, column.Required, column.Generated = row[0], row[3], row[4] == "t" && !triggered, row[5] == "t"
		table.Columns = append(table.Columns, column)
	}
	return table, c.describeConstraints(ctx, table, oid)
}

func (c *conn) describeConstraints(ctx context.Context, table *dbms.Table, oid string) error {
	own, err := dbms.Ask(ctx, c, `SELECT conname, attname FROM pg_catalog.pg_constraint
		JOIN pg_catalog.pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey) WHERE conrelid = ? ORDER BY attnum`, oid)
	if err != nil {
		return err
	}
	for _, row := range own {
		table.Constraints[row[0]] = append(table.Constraints[row[0]], row[1])
	}
	return nil
}

func (c *conn) Referrers(ctx context.Context, table *dbms.Table) (references []dbms.Reference, _ error) {
	rows, err := dbms.Ask(ctx, c, `SELECT k.place, n.nspname, r.relname, a.attname, p.attname, f.confdeltype <> 'a'
		FROM pg_catalog.pg_constraint f CROSS JOIN unnest(f.conkey, f.confkey) WITH ORDINALITY k (own, other, place)
		JOIN pg_catalog.pg_class r ON r.oid = f.conrelid JOIN pg_catalog.pg_namespace n ON n.oid = r.relnamespace
		JOIN pg_catalog.pg_attribute a ON a.attrelid = f.conrelid AND a.attnum = k.own
		JOIN pg_catalog.pg_attribute p ON p.attrelid = f.confrelid AND p.attnum = k.other
		WHERE f.contype = 'f' AND f.confrelid = ?::text::regclass ORDER BY f.oid, k.place`, table.SQL)
	for _, row := range rows {
		references = dbms.AddReference(references, row[0] == "1", qualified(row[1], row[2]), row[3], row[4], row[5] == "t")
	}
	return references, err
}

func (c *conn) Create(ctx context.Context, name dbms.Name, columns []dbms.NewColumn, key []string) (*dbms.Table, error) {
	var parts []string
	names := []string{name.Table}
	for _, column := range columns {
		parts, names = append(parts, Syntax.Quote(column.Name)+" "+typeFor(column)), append(names, column.Name)
	}
	for _, name := range names {
		if len(name) > longestName {
			return nil, fmt.Errorf("the name %s is longer than PostgreSQL's %d bytes", diag.Quote(name), longestName)
		}
	}
	if key != nil {
		parts = append(parts, "PRIMARY KEY ("+Syntax.List("", key)+")")
	}
	if name.Schema != "" {
		found, err := dbms.Ask(ctx, c, `SELECT nspname FROM pg_catalog.pg_namespace WHERE lower(nspname) = lower(?::text) ORDER BY nspname::text <> ?::text`, name.Schema, name.Schema)
		if err != nil {
			return nil, err
		} else if len(found) > 0 {
			name.Schema = found[0][0]
		}
	}
	if _, err := c.run(ctx, fmt.Sprintf("CREATE TABLE %s (%s)", qualified(name.Schema, name.Table), strings.Join(parts, ", "))); err != nil {
		return nil, err
	}
	return c.Describe(ctx, name)
}

func (c *conn) Drop(ctx context.Context, table *dbms.Table) error {
	_, err := c.run(ctx, "DROP TABLE "+table.SQL)
	return err
}
