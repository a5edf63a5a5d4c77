// Package dbms is what a kind of database must offer, and the parts of that which the kinds share.
package dbms

import (
	"context"
	"errors"
	"io"
	"time"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Patience is how long to wait for a server to answer a new connection, and for the lock of a SQLite file.
const Patience = 10 * time.Second

// Access is what a connection may do.
type Access uint8

// Loading is Writing in one transaction, so a SQLite file that it creates appears only at the commit.
const (
	Reading Access = iota
	Writing
	Loading
)

// Conn is a connection, for one goroutine at a time.
type Conn interface {
	Prepare(ctx context.Context, sql SQL) (Statement, error)
	// Describe returns nil if there is no such table.
	Describe(ctx context.Context, name Name) (*Table, error)
	// Referrers returns the foreign keys that point at a table.
	Referrers(ctx context.Context, table *Table) ([]Reference, error)
	// Create makes a table that nobody else sees until the commit.
	Create(ctx context.Context, name Name, columns []NewColumn, key []string) (*Table, error)
	// Drop undoes Create.
	Drop(ctx context.Context, table *Table) error
	NewLoader(ctx context.Context, load *Load) (Loader, error)

	Begin(ctx context.Context) error
	// Precommit makes the checks, and takes the locks, that could fail the commit.
	Precommit(ctx context.Context) error
	Commit(ctx context.Context) error
	// Close discards whatever wasn't committed, and ends what is running.
	Close()
}

// NewColumn is a column of a table that is to be created.
type NewColumn struct {
	Name string
	record.Shape
	// Surveyed says that the shape is only what this run's values need, so later ones may need more.
	Surveyed bool
	// Shortest says that its decimals differ in scale, and that none ends in a spare 0.
	Shortest bool
}

// Statement is prepared SQL. An argument of the kind Cell is text whose type is for the database to tell.
type Statement interface {
	// Columns describes the result, if it can without running the statement.
	Columns(ctx context.Context, args []value.Value) ([]Column, error)
	// Exec returns how many rows were changed.
	Exec(ctx context.Context, args []value.Value) (int64, error)
	// Query starts the result. The connection is busy until all of it has been fetched.
	Query(ctx context.Context, args []value.Value) (Cursor, error)
	Close()
}

// Cursor is a result that is being read.
type Cursor interface {
	// Fetch adds rows to an empty chunk until it is full. It returns io.EOF with the last of them, or with none.
	Fetch(chunk *Chunk) error
}

// Refusal is an error that a row's values caused, so that other rows may yet be stored.
type Refusal struct {
	Err error
	// Columns names those that are at fault, as far as that is known.
	Columns []string
	// Row is the server's word on which of the rows it was, from 1, or else 0.
	Row int
}

func (r *Refusal) Error() string { return r.Err.Error() }
func (r *Refusal) Unwrap() error { return r.Err }

// AsRefusal returns the refusal that err is, or nil.
func AsRefusal(err error) *Refusal {
	refusal, _ := errors.AsType[*Refusal](err)
	return refusal
}

// ErrUnreachable is part of the error for a database that isn't there, or doesn't answer.
var ErrUnreachable = errors.New("can't reach")

// ErrReadOnly is the error for SQL that would change the database, where it should only read it.
var ErrReadOnly = errors.New("this SQL may only read the database")

// ErrPlaceholder is the error for SQL with a placeholder of its own.
var ErrPlaceholder = errors.New("the SQL has a placeholder that is given no value; write ${NAME} for a parameter, or ? with bind for a field")

// Run runs one statement, and returns how many rows it changed.
func Run(ctx context.Context, conn Conn, sql string) (int64, error) {
	statement, err := conn.Prepare(ctx, Plain(sql))
	if err != nil {
		return 0, err
	}
	defer statement.Close()
	return statement.Exec(ctx, nil)
}

// Ask returns a small result as text. Null is empty. sql has a ? for each argument.
func Ask(ctx context.Context, conn Conn, sql string, args ...string) (rows [][]string, err error) {
	parts, values := []string{sql}, make([]value.Value, len(args))
	for i, arg := range args {
		values[i] = value.OfString(arg)
	}
	if len(args) > 0 {
		parts = splitMarks(sql)
	}
	statement, err := conn.Prepare(ctx, SQL{Parts: parts})
	if err != nil {
		return nil, err
	}
	defer statement.Close()
	cursor, err := statement.Query(ctx, values)
	for err == nil {
		var chunk Chunk
		err = cursor.Fetch(&chunk)
		var cells []string
		for data := chunk.Data; len(data) > 0; {
			var v value.Value
			v, data = NextCell(data)
			text := []byte(nil)
			if v.Kind() == value.Bytes {
				v = value.OfString(v.Str())
			}
			text, _ = value.AppendText(text, v)
			cells = append(cells, string(text))
		}
		for row := range chunk.Rows {
			width := len(cells) / chunk.Rows
			rows = append(rows, cells[row*width:][:width])
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return rows, err
}
