package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
)

// tableName returns the name within the file, where a dot is data unless it follows "main".
func tableName(name dbms.Name) string {
	if strings.EqualFold(name.Schema, "main") {
		return name.Table
	}
	return name.Whole
}

func (c *conn) Describe(ctx context.Context, name dbms.Name) (*dbms.Table, error) {
	found, err := dbms.Ask(ctx, c, `SELECT name, type,
		EXISTS (SELECT 1 FROM sqlite_schema g WHERE g.type = 'trigger' AND g.tbl_name = s.name COLLATE NOCASE)
		FROM sqlite_schema s WHERE type IN ('table', 'view') AND name = ? COLLATE NOCASE`, tableName(name))
	if err != nil || len(found) == 0 {
		return nil, err
	}
	own, triggered := found[0][0], found[0][2] == "1"
	table := &dbms.Table{SQL: Syntax.Quote(own)}
	if found[0][1] == "view" {
		table.Unwritable = dbms.ErrView
	}
	columns, err := dbms.Ask(ctx, c, `SELECT name, type, "notnull" AND dflt_value IS NULL AND NOT (pk AND upper(type) = 'INTEGER'), hidden > 1
		FROM pragma_table_xinfo(?) WHERE hidden <> 1 ORDER BY cid`, own)
	if err != nil {
		return nil, err
	}
	for _, row := range columns {
		column := columnOf(row[0], row[1])
		column.Generated = row[3] == "1"
		column.Required = row[2] == "1" && !column.Generated && !triggered
		table.Columns = append(table.Columns, column)
	}
	return table, nil
}

func (c *conn) Referrers(ctx context.Context, table *dbms.Table) (references []dbms.Reference, _ error) {
	rows, err := dbms.Ask(ctx, c, `SELECT f.seq, s.name, f."from", coalesce(f."to", (SELECT name FROM pragma_table_info(f."table") WHERE pk = f.seq + 1))
		FROM sqlite_schema s, pragma_foreign_key_list(s.name) f WHERE s.type = 'table' AND f."table" = ? COLLATE NOCASE ORDER BY s.name, f.id, f.seq`,
		dbms.ParseName(table.SQL).Table)
	for _, row := range rows {
		references = dbms.AddReference(references, row[0] == "0", Syntax.Quote(row[1]), row[2], row[3], false)
	}
	return references, err
}

// Dependents returns the views, and the tables that a trigger or a foreign key's rule may change when another is loaded.
func Dependents(ctx context.Context, c dbms.Conn) ([]string, error) {
	rows, err := dbms.Ask(ctx, c, `SELECT name FROM sqlite_schema s WHERE type = 'view' OR type = 'table' AND (
		EXISTS (SELECT 1 FROM sqlite_schema g WHERE g.type = 'trigger' AND instr(lower(g.sql), lower(s.name))) OR
		EXISTS (SELECT 1 FROM pragma_foreign_key_list(s.name) WHERE on_delete <> 'NO ACTION' OR on_update <> 'NO ACTION'))`)
	return slices.Concat(rows...), err
}

func (c *conn) Create(ctx context.Context, name dbms.Name, columns []dbms.NewColumn, key []string) (*dbms.Table, error) {
	var parts []string
	for _, column := range columns {
		parts = append(parts, Syntax.Quote(column.Name)+" "+typeFor(column))
	}
	if key != nil {
		parts = append(parts, "PRIMARY KEY ("+Syntax.List("", key)+")")
	}
	if err := c.run(ctx, fmt.Sprintf("CREATE TABLE %s (%s)", Syntax.Quote(tableName(name)), strings.Join(parts, ", "))); err != nil {
		return nil, err
	}
	return c.Describe(ctx, name)
}

func (c *conn) Drop(ctx context.Context, table *dbms.Table) error {
	return c.run(ctx, "DROP TABLE "+table.SQL)
}
