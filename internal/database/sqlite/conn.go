// Package sqlite reads and loads SQLite files.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

// Syntax is SQLite's.
var Syntax = &dbms.Syntax{NameQuote: `"`, Brackets: true}

type conn struct {
	db     *sqlite3.Conn
	path   string
	access dbms.Access
	// created says that the file wasn't there before, and committed that it is now meant to be.
	created, committed bool
	scratch            int
}

// Open opens a file. For Reading it must exist.
func Open(ctx context.Context, path string, access dbms.Access) (dbms.Conn, error) {
	c := &conn{path: path, access: access}
	// Even a reader may have to undo a crashed writer's work, or to remove a write-ahead log that it made.
	flags := sqlite3.OPEN_READWRITE
	info, err := os.Stat(path)
	switch c.created = errors.Is(err, fs.ErrNotExist); {
	case c.created && access == dbms.Reading:
		return nil, fmt.Errorf("%w %s: the file doesn't exist", dbms.ErrUnreachable, path)
	case c.created:
		flags |= sqlite3.OPEN_CREATE
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", path)
	}
	if c.db, err = open(ctx, path, flags); err != nil {
		return nil, fmt.Errorf("can't open %s: %w", path, c.explain(ctx, err))
	}
	setUp := "PRAGMA foreign_keys = ON; PRAGMA cache_size = -16384; SELECT 1 FROM sqlite_schema LIMIT 1"
	if access == dbms.Reading {
		setUp = "PRAGMA query_only = ON; BEGIN; SELECT 1 FROM sqlite_schema LIMIT 1"
	}
	if err = c.db.BusyTimeout(dbms.Patience); err == nil {
		err = c.run(ctx, setUp)
	}
	if err != nil {
		c.Close()
		return nil, fmt.Errorf("can't open %s: %w", path, err)
	}
	return c, nil
}

// open opens a path, which is never taken for a URI or for :memory:.
func open(ctx context.Context, path string, flags sqlite3.OpenFlag) (*sqlite3.Conn, error) {
	if flags&sqlite3.OPEN_CREATE != 0 {
		file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, errors.Unwrap(err)
		}
		file.Close()
	}
	uri := "file:" + strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(path) + "?mode=rw"
	// The driver's own limit is 256 MB, which one large value can pass.
	return sqlite3.OpenContext(sqlite3.WithMaxMemory(ctx, math.MaxInt32), uri)
}

func (c *conn) run(ctx context.Context, sql string) error {
	c.db.SetInterrupt(ctx)
	return c.explain(ctx, c.db.Exec(sql))
}

// explain rewords the driver's error, and marks one that a row caused.
func (c *conn) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	text := strings.TrimPrefix(err.Error(), "sqlite3: ")
	for _, prefix := range []string{"SQL logic error: ", "constraint failed: "} {
		text = strings.TrimPrefix(text, prefix)
	}
	switch {
	case errors.Is(err, sqlite3.BUSY):
		return diag.WithHint(errors.New(text), "another program has held %s for over %v", c.path, dbms.Patience)
	case errors.Is(err, sqlite3.READONLY) && c.access == dbms.Reading:
		return dbms.ErrReadOnly
	case errors.Is(err, sqlite3.CONSTRAINT), errors.Is(err, sqlite3.MISMATCH), errors.Is(err, sqlite3.TOOBIG):
		// A constraint that says ON CONFLICT ROLLBACK has ended the transaction.
		if !c.db.GetAutocommit() {
			return &dbms.Refusal{Err: errors.New(text)}
		}
	}
	return errors.New(text)
}

func (c *conn) Begin(ctx context.Context) error { return c.run(ctx, "BEGIN IMMEDIATE") }

func (c *conn) Precommit(ctx context.Context) error {
	if broken, _, err := c.db.Status(sqlite3.DBSTATUS_DEFERRED_FKS, false); err == nil && broken > 0 {
		rows, _ := dbms.Ask(ctx, c, `SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1`)
		if len(rows) > 0 {
			return fmt.Errorf("FOREIGN KEY constraint failed: a row of %s refers to none of %s", diag.Quote(rows[0][0]), diag.Quote(rows[0][1]))
		}
		return errors.New("FOREIGN KEY constraint failed")
	}
	c.db.SetInterrupt(ctx)
	return c.explain(ctx, c.db.CacheFlush()) // this waits for the readers
}

func (c *conn) Commit(ctx context.Context) error {
	err := c.run(ctx, "COMMIT")
	c.committed = err == nil
	return err
}

func (c *conn) Close() {
	c.db.SetInterrupt(context.Background())
	for open := true; open; {
		open = false
		for statement := range c.db.Stmts() {
			open = true
			statement.Close()
			break
		}
	}
	c.db.Close()
	if info, err := os.Stat(c.path); c.created && !c.committed && err == nil && info.Size() == 0 {
		os.Remove(c.path)
	}
}
