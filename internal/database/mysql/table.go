package mysql

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

var errNoDatabase = errors.New("the URL names no database, and neither does the table")

func qualified(schema, table string) string { return Syntax.Quote(schema) + "." + Syntax.Quote(table) }

func (c *conn) Describe(ctx context.Context, name dbms.Name) (*dbms.Table, error) {
	if name.Schema = cmp.Or(name.Schema, c.database); name.Schema == "" {
		return nil, errNoDatabase
	}
	for _, creation := range c.created {
		if creation.table == qualified(name.Schema, name.Table) {
			return creation.standIn, nil
		}
	}
	found, err := dbms.Ask(ctx, c, `SELECT t.table_schema, t.table_name, t.engine, e.transactions FROM information_schema.tables t
		LEFT JOIN information_schema.engines e ON e.engine = t.engine WHERE t.table_schema = ? AND lower(t.table_name) = lower(?)`, name.Schema, name.Table)
	if err != nil {
		return nil, err
	}
	i, err := name.Choose(found)
	if i < 0 {
		return nil, err
	}
	schema, own, engine := found[i][0], found[i][1], found[i][2]
	table := &dbms.Table{SQL: qualified(schema, own), Constraints: map[string][]string{}}
	if engine == "" {
		table.Unwritable = dbms.ErrView
	} else if found[i][3] != "YES" {
		table.Unwritable = diag.WithHint(fmt.Errorf("its engine, %s, has no transactions, so a failed load would leave it half changed", engine),
			"convert it with ALTER TABLE %s ENGINE = InnoDB", table.SQL)
	}
	if err := c.describeColumns(ctx, table); err != nil {
		return nil, err
	}
	return table, c.describeConstraints(ctx, table, schema, own)
}

func (c *conn) describeColumns(ctx context.Context, table *dbms.Table) error {
	columns, err := dbms.Ask(ctx, c, "SHOW COLUMNS FROM "+table.SQL)
	for _, row := range columns {
		column, extra := columnOf(parseDeclaration(row[1])), strings.ToUpper(row[5])
		column.Name, column.Declared = row[0], row[1]
		column.Generated = strings.Contains(extra, "VIRTUAL") || strings.Contains(extra, "STORED") || strings.Contains(extra, "PERSISTENT")
		column.Hidden = strings.Contains(extra, "INVISIBLE")
		// The server would store the time of day for a null.
		column.RefusesNull = row[2] == "NO" && column.Zoned
		table.Columns = append(table.Columns, column)
	}
	return err
}

func (c *conn) describeConstraints(ctx context.Context, table *dbms.Table, schema, own string) error {
	const isThis = " WHERE table_schema = ? AND table_name = ?"
	required, err := dbms.Ask(ctx, c, "SELECT column_name FROM information_schema.columns"+isThis+` AND is_nullable = 'NO' AND column_default IS NULL
		AND extra = '' AND data_type <> 'enum' AND NOT EXISTS (SELECT 1 FROM information_schema.triggers WHERE event_object_schema = ? AND event_object_table = ?)`,
		schema, own, schema, own)
	if err != nil {
		return err
	}
	for i := range table.Columns {
		table.Columns[i].Required = slices.ContainsFunc(required, func(row []string) bool { return row[0] == table.Columns[i].Name })
	}
	keys, err := dbms.Ask(ctx, c, "SELECT constraint_name, column_name FROM information_schema.key_column_usage"+isThis+" ORDER BY ordinal_position", schema, own)
	if err != nil {
		return err
	}
	for _, row := range keys {
		table.Constraints[row[0]] = append(table.Constraints[row[0]], row[1])
	}
	return nil
}

// Referrers is asked only for a table that is replaced, as MariaDB opens every table to answer.
func (c *conn) Referrers(ctx context.Context, table *dbms.Table) (references []dbms.Reference, _ error) {
	name := dbms.ParseName(table.SQL)
	rows, err := dbms.Ask(ctx, c, `SELECT ordinal_position, table_schema, table_name, column_name, referenced_column_name
		FROM information_schema.key_column_usage WHERE referenced_table_schema = ? AND referenced_table_name = ?
		AND table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')
		ORDER BY table_schema, table_name, constraint_name, ordinal_position`, name.Schema, name.Table)
	for _, row := range rows {
		references = dbms.AddReference(references, row[0] == "1", qualified(row[1], row[2]), row[3], row[4], false)
	}
	return references, err
}

// creation is a table that is made only at the commit, because CREATE TABLE itself commits. Until then its rows are in a
// temporary one, which goes when the connection does.
type creation struct {
	table   string
	standIn *dbms.Table
	// types has one for each column of standIn, and selected what fills that column.
	types, selected []string
	key             []string
}

func (n *creation) definition() string {
	var parts []string
	for i, column := range n.standIn.Columns {
		null := " NULL"
		if slices.Contains(n.key, column.Name) {
			null = " NOT NULL"
			if column.Zoned { // with no default, an older server would set it to the time of each update
				null += " DEFAULT '2000-01-01'"
			}
		}
		parts = append(parts, Syntax.Quote(column.Name)+" "+n.types[i]+null)
	}
	if n.key != nil {
		parts = append(parts, "PRIMARY KEY ("+Syntax.List("", n.key)+")")
	}
	return "(" + strings.Join(parts, ", ") + ") ENGINE = InnoDB CHARACTER SET utf8mb4"
}

func (n *creation) sql() string {
	return fmt.Sprintf("CREATE TABLE %s %s SELECT %s FROM %s", n.table, n.definition(), strings.Join(n.selected, ", "), n.standIn.SQL)
}

func (c *conn) Create(ctx context.Context, name dbms.Name, columns []dbms.NewColumn, key []string) (*dbms.Table, error) {
	schema := cmp.Or(name.Schema, c.database)
	c.scratch++
	n := creation{table: qualified(schema, name.Table), key: key, standIn: &dbms.Table{
		SQL: qualified(schema, fmt.Sprintf("rowsmith_new_%d", c.scratch)), Constraints: map[string][]string{"PRIMARY": key},
	}}
	for _, fresh := range columns {
		keys := 0
		if slices.Contains(key, fresh.Name) {
			keys = len(key)
		}
		declared := c.typeFor(fresh, keys)
		column := columnOf(parseDeclaration(declared))
		if column.Name, column.Declared = fresh.Name, declared; column.Zoned {
			declared = "datetime(6)" // until precreate knows the range
		}
		n.standIn.Columns, n.types, n.selected = append(n.standIn.Columns, column), append(n.types, declared), append(n.selected, Syntax.Quote(fresh.Name))
	}
	if _, err := c.run(ctx, "CREATE TEMPORARY TABLE "+n.standIn.SQL+" "+n.definition()); err != nil {
		return nil, err
	}
	// Preparing the statement shows now what would be refused then: a bad name, or a lack of privileges.
	stmt, err := c.prepare(ctx, n.sql())
	if err != nil {
		return nil, err
	}
	c.created = append(c.created, n)
	return n.standIn, stmt.Close()
}

func (c *conn) Drop(ctx context.Context, table *dbms.Table) error {
	c.created = slices.DeleteFunc(c.created, func(n creation) bool { return n.standIn == table })
	_, err := c.run(ctx, "DROP TEMPORARY TABLE "+table.SQL)
	return err
}

// precreate settles the type of each column of instants. TIMESTAMP holds only those from 1970 to 2038, and DATETIME
// doesn't say that it is in UTC, so any others stay text.
func (c *conn) precreate(ctx context.Context, n *creation) error {
	for i, column := range n.standIn.Columns {
		if column.Type != record.Timestamp || !column.Zoned {
			continue
		}
		name := Syntax.Quote(column.Name)
		outside, err := dbms.Ask(ctx, c, fmt.Sprintf("SELECT 1 FROM %s WHERE %s NOT BETWEEN '1970-01-01 00:00:01' AND '2038-01-19 03:14:07' LIMIT 1", n.standIn.SQL, name))
		if n.types[i] = column.Declared; err != nil {
			return err
		} else if len(outside) > 0 {
			n.types[i] = "varchar(32)"
			n.selected[i] = fmt.Sprintf("REPLACE(DATE_FORMAT(%s, '%%Y-%%m-%%dT%%H:%%i:%%s.%%fZ'), '.000000', '') AS %[1]s", name)
		}
	}
	return nil
}
