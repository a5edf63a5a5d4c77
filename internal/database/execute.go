package database

import (
	"context"
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/database/mysql"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
)

// execution is a target that runs statements in the run's transaction.
type execution struct {
	db         *Database
	statements []*statement
	once       bool
	schema     record.Schema
	kept       []int32
}

// NewExecution returns a step that runs statements for each row, or once before any.
func (d *Database) NewExecution(sql *SQL, once bool) (engine.Target, error) {
	statements, err := d.address.split(sql)
	if err != nil {
		return nil, err
	}
	for _, s := range statements {
		defines := s.starts("CREATE", "ALTER", "DROP", "TRUNCATE", "RENAME", "GRANT", "REVOKE", "LOCK") && !slices.Contains(s.Words, "TEMPORARY")
		if s.controls() || defines && !once && d.address.syntax == mysql.Syntax {
			return nil, diag.Errorf(sql.At, "%s would end the run's transaction", s.Words[0]).Hint("run it as a job's sql task")
		}
	}
	d.executes, d.setUp = d.executes+1, d.setUp || once
	return &execution{db: d, statements: statements, once: once}, nil
}

func (e *execution) Open(ctx context.Context, schema record.Schema) error {
	e.schema = append(record.Schema{}, schema...)
	return e.db.join(ctx, func() error {
		if e.once {
			_, err := runOnce(e.db.ctx, e.db.conn, e.statements)
			return err
		}
		for _, s := range e.statements {
			if err := s.prepare(e.db.ctx, e.db.conn, e.schema); err != nil {
				return diag.At(s.sql.At, err)
			}
		}
		return nil
	})
}

func (e *execution) Ordered() bool              { return !e.once }
func (e *execution) NewEncoder() engine.Encoder { return e }
func (e *execution) Write([]byte) error         { return nil }
func (e *execution) Prepare() error             { return e.db.prepare() }
func (e *execution) Commit() error              { return e.db.commit() }
func (e *execution) Close()                     { e.db.close() }

func (e *execution) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	if e.once {
		return dst, nil
	}
	e.kept = e.kept[:0]
	for row := range b.Len {
		err := e.db.attempt(keepGoing, func() error { return e.run(b, row) })
		if err == nil {
			e.kept = append(e.kept, int32(row))
			continue
		}
		if errors.Is(err, errDoomed) {
			break
		} else if dbms.AsRefusal(err) == nil {
			return dst, err
		}
		if b.Reject(row, err); !keepGoing || b.Doomed() {
			break
		}
	}
	if len(e.kept) < b.Len {
		b.Select(e.kept)
	}
	return dst, nil
}

func (e *execution) run(b *record.Batch, row int) error {
	for _, s := range e.statements {
		if err := s.bind(b, row, e.schema); err != nil {
			return err
		}
		if _, err := s.prepared.Exec(e.db.ctx, s.args); err != nil {
			return err
		}
	}
	return nil
}
