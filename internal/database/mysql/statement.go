package mysql

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	mysqldriver "github.com/go-sql-driver/mysql"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/value"
)

type driverStatement interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

type driverRows interface {
	driver.RowsColumnTypeDatabaseTypeName
	driver.RowsColumnTypePrecisionScale
	driver.RowsColumnTypeScanType
}

// statement is prepared on the server when it first needs to be. Results always come that way, in binary, as the text of
// a FLOAT has only six digits.
type statement struct {
	*conn
	parts []string
	stmt  driverStatement
	args  []driver.NamedValue

	ctx   context.Context
	rows  driver.Rows
	cells []driver.Value
}

func (c *conn) Prepare(ctx context.Context, sql dbms.SQL) (_ dbms.Statement, err error) {
	s := &statement{conn: c, parts: sql.Parts}
	if len(sql.Parts) > 1 {
		s.stmt, err = c.prepare(ctx, strings.Join(sql.Parts, " ? "))
	}
	return s, err
}

func (c *conn) prepare(ctx context.Context, sql string) (driverStatement, error) {
	stmt, err := c.my.PrepareContext(ctx, sql)
	if err != nil {
		return nil, explain(ctx, err)
	}
	return stmt.(driverStatement), nil
}

func (s *statement) Close() {
	if s.stmt != nil && !s.running {
		s.stmt.Close()
	}
}

func (s *statement) start(ctx context.Context, args []value.Value) (err error) {
	if s.stmt == nil {
		if s.stmt, err = s.prepare(ctx, strings.Join(s.parts, " ? ")); err != nil {
			return err
		}
	}
	if s.stmt.NumInput() != len(args) {
		return dbms.ErrPlaceholder
	}
	s.ctx, s.args, s.running = ctx, s.args[:0], true
	for i, v := range args {
		s.args = append(s.args, driver.NamedValue{Ordinal: i + 1, Value: argument(v, s.parts[i])})
	}
	return nil
}

// argument returns a value for the driver. before is the SQL that precedes it.
func argument(v value.Value, before string) driver.Value {
	switch kind := v.Kind(); {
	case kind == value.Null:
		return nil
	case kind.IsInteger() || kind == value.Bool:
		return v.Long()
	case kind.IsFloat():
		return v.Double()
	case kind == value.Bytes:
		return []byte(v.Str())
	case kind.IsText():
		// The counts of a LIMIT are the only values that can't be text.
		if n, err := strconv.ParseInt(v.Str(), 10, 64); err == nil {
			if word := strings.ToUpper(strings.TrimSpace(before)); strings.HasSuffix(word, "LIMIT") || strings.HasSuffix(word, "OFFSET") {
				return n
			}
		}
		return v.Str()
	}
	return string(appendText(nil, v))
}

// Columns runs the query for no rows, since the driver drops what the server says of a prepared one.
func (s *statement) Columns(ctx context.Context, args []value.Value) ([]dbms.Column, error) {
	// A LIMIT of its own outweighs the session's. Not every query can go in brackets.
	if dbms.Mentions(strings.Join(s.parts, " "), "LIMIT") {
		none := &statement{conn: s.conn, parts: slices.Clone(s.parts)}
		none.parts[0] = "(" + none.parts[0]
		none.parts[len(none.parts)-1] += "\n) LIMIT 0"
		if columns, err := none.describe(ctx, args); err == nil {
			return columns, nil
		}
	}
	return s.describe(ctx, args)
}

func (s *statement) describe(ctx context.Context, args []value.Value) ([]dbms.Column, error) {
	if _, err := s.run(ctx, "SET sql_select_limit = 0"); err != nil {
		return nil, err
	}
	if _, err := s.Query(ctx, args); err != nil {
		return nil, err
	}
	rows := s.rows.(driverRows)
	columns := make([]dbms.Column, len(s.cells))
	for i, name := range rows.Columns() {
		digits, scale, _ := rows.ColumnTypePrecisionScale(i)
		kind, unsigned := strings.CutPrefix(strings.ToLower(rows.ColumnTypeDatabaseTypeName(i)), "unsigned ")
		if s.isBoolean(rows, i) {
			digits = 1
		}
		columns[i] = columnOf(declaration{kind: kind, unsigned: unsigned, size: int(digits), scale: int(scale)})
		columns[i].Name = name
	}
	if _, err := s.ended(ctx, driver.RowsAffected(0), rows.Close()); err != nil {
		return nil, err
	}
	s.Close() // MariaDB would keep the limit in the statement
	s.stmt = nil
	_, err := s.run(ctx, "SET sql_select_limit = 18446744073709551615")
	return columns, err
}

// isBoolean reports whether a column is a TINYINT(1). The driver tells only while it is set to read 2 as true.
func (s *statement) isBoolean(rows driverRows, column int) bool {
	_ = s.config.Apply(mysqldriver.TinyInt1IsBool(true)) // which can't fail
	as := rows.ColumnTypeScanType(column)
	_ = s.config.Apply(mysqldriver.TinyInt1IsBool(false))
	return as.Kind() == reflect.Bool || as.Name() == "NullBool"
}

func (s *statement) Exec(ctx context.Context, args []value.Value) (int64, error) {
	if len(args) == 0 { // not every statement can be prepared
		return s.run(ctx, s.parts[0])
	}
	if err := s.start(ctx, args); err != nil {
		return 0, err
	}
	result, err := s.stmt.ExecContext(ctx, s.args)
	return s.ended(ctx, result, err)
}

func (s *statement) Query(ctx context.Context, args []value.Value) (_ dbms.Cursor, err error) {
	if err := s.start(ctx, args); err != nil {
		return nil, err
	}
	if s.rows, err = s.stmt.QueryContext(ctx, s.args); err != nil {
		_, err = s.ended(ctx, nil, err)
		return nil, err
	}
	s.cells = make([]driver.Value, len(s.rows.Columns()))
	return s, nil
}

func (s *statement) Fetch(chunk *dbms.Chunk) error {
	for ; !chunk.IsFull(); chunk.Rows++ {
		if err := s.rows.Next(s.cells); err != nil {
			if closeErr := s.rows.Close(); errors.Is(err, io.EOF) {
				err = closeErr
			}
			if _, err = s.ended(s.ctx, driver.RowsAffected(0), err); err == nil {
				return io.EOF
			}
			return err
		}
		data := chunk.Data
		for _, cell := range s.cells {
			switch cell := cell.(type) {
			case []byte:
				data = dbms.AppendRun(data, value.String, cell)
			case int64:
				data = dbms.AppendLong(data, cell)
			case nil:
				data = dbms.AppendNull(data)
			case float64:
				data = dbms.AppendDouble(data, cell)
			case float32:
				data = dbms.AppendDouble(data, decimal.Widen(cell))
			default:
				data = dbms.AppendRun(data, value.String, fmt.Sprint(cell))
			}
		}
		chunk.Data = data
	}
	return nil
}
