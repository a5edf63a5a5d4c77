// Package sqlite reads and loads SQLite files.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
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
	// draft holds a file that is to be created, until the commit.
	draft *draft
	// created says that the file wasn't there before, and was made at once.
	created bool
	// torn says that a write has failed, after which SQLite may leave the undoing to whoever next reads the file.
	torn bool
	// failure is the latest error, which is what has ended the transaction if anything has.
	failure error
	scratch int
}

// Open opens a file. For Reading it must exist.
func Open(ctx context.Context, path string, access dbms.Access) (dbms.Conn, error) {
	c := &conn{path: path, access: access}
	info, err := os.Stat(path)
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && access == dbms.Reading:
		return nil, fmt.Errorf("%w %s: the file doesn't exist", dbms.ErrUnreachable, path)
	case err == nil && !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a file", path)
	case access == dbms.Loading && (absent || err == nil):
		c.draft, err = newDraft(ctx, path)
	case absent:
		c.created, err = true, createEmpty(path)
	}
	if err == nil {
		err = c.open(ctx)
	}
	if err != nil {
		c.draft.close()
		if failed, ok := err.(*fs.PathError); ok { //nolint:errorlint // only the outermost error names the wrong file
			err = failed.Err
		}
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

func createEmpty(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return file.Close()
}

// open never takes a path for a URI or for :memory:.
func (c *conn) open(ctx context.Context) (err error) {
	path := c.path
	if c.draft != nil {
		path = c.draft.file()
	}
	// Even a reader may have to undo a crashed writer's work, or to remove a write-ahead log that it made.
	uri := "file:" + strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(path) + "?mode=rw"
	// The driver's own limit is 256 MB, which one large value can pass.
	c.db, err = sqlite3.OpenContext(sqlite3.WithMaxMemory(ctx, math.MaxInt32), uri)
	return err
}

func (c *conn) run(ctx context.Context, sql string) error {
	c.db.SetInterrupt(ctx)
	return c.explain(ctx, c.db.Exec(sql))
}

// explain rewords the driver's error, and marks one that a row caused.
func (c *conn) explain(ctx context.Context, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case c.failure != nil && errors.Is(err, sqlite3.CONSTRAINT_COMMITHOOK):
		return c.failure
	}
	c.failure = c.reword(err)
	return c.failure
}

func (c *conn) reword(err error) error {
	text := strings.TrimPrefix(err.Error(), "sqlite3: ")
	for _, prefix := range []string{"SQL logic error: ", "constraint failed: "} {
		text = strings.TrimPrefix(text, prefix)
	}
	switch {
	case errors.Is(err, sqlite3.BUSY):
		return diag.WithHint(errors.New(text), "another program has held %s for over %v", c.path, dbms.Patience)
	case errors.Is(err, sqlite3.FULL), errors.Is(err, sqlite3.IOERR_WRITE):
		if failed, ok := errors.AsType[*fs.PathError](err); ok {
			text = failed.Err.Error()
		}
		c.torn = true
		return fmt.Errorf("can't write %s: %s", c.path, text)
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

// Begin also forbids any commit but its own. Some failures end the transaction, and what other workers then store before
// the run stops would each be committed by itself.
func (c *conn) Begin(ctx context.Context) error {
	c.db.CommitHook(func() bool { return false })
	return c.run(ctx, "BEGIN IMMEDIATE")
}

func (c *conn) Precommit(ctx context.Context) error {
	if broken, _, err := c.db.Status(sqlite3.DBSTATUS_DEFERRED_FKS, false); err == nil && broken > 0 {
		rows, _ := dbms.Ask(ctx, c, `SELECT "table", parent FROM pragma_foreign_key_check LIMIT 1`)
		if len(rows) > 0 {
			return fmt.Errorf("FOREIGN KEY constraint failed: a row of %s refers to none of %s", diag.Quote(rows[0][0]), diag.Quote(rows[0][1]))
		}
		return errors.New("FOREIGN KEY constraint failed")
	}
	if c.draft != nil {
		if err := c.draft.checkFree(); err != nil {
			return fmt.Errorf("can't create %s: %w", c.path, err)
		}
	}
	c.db.SetInterrupt(ctx)
	return c.explain(ctx, c.db.CacheFlush()) // this waits for the readers
}

func (c *conn) Commit(ctx context.Context) error {
	c.db.CommitHook(nil)
	if err := c.run(ctx, "COMMIT"); err != nil || c.draft == nil {
		return err
	}
	c.disconnect()
	if err := c.draft.publish(); err != nil {
		return fmt.Errorf("can't create %s: %w", c.path, err)
	}
	return nil
}

func (c *conn) disconnect() {
	if c.db == nil {
		return
	}
	c.db.SetInterrupt(context.Background())
	for _, statement := range slices.Collect(c.db.Stmts()) {
		statement.Close()
	}
	if c.torn {
		_ = c.db.Exec("ROLLBACK") // the failure may have ended the transaction
		_ = c.db.Exec("SELECT 1 FROM sqlite_schema LIMIT 1")
	}
	c.db.Close()
	c.db = nil
}

func (c *conn) Close() {
	c.disconnect()
	c.draft.close()
	if info, err := os.Stat(c.path); c.created && err == nil && info.Size() == 0 {
		os.Remove(c.path)
	}
}
