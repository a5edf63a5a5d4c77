package database

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Source is the rows of a table or a query. The query starts when the first are asked for.
type Source struct {
	*Result
	db     *Database
	origin string
	conn   dbms.Conn
	query  *statement

	cursor dbms.Cursor
	spool  spool
	read   int64
	ended  bool
}

// ReadTable opens a table or a view.
func (d *Database) ReadTable(ctx context.Context, name string) (*Source, error) {
	return d.open(ctx, "table "+diag.Quote(name), func(s *Source) error {
		table, err := s.conn.Describe(ctx, dbms.ParseName(name))
		if err != nil {
			return err
		} else if table == nil {
			return noTable(name)
		}
		columns := slices.DeleteFunc(table.Columns, func(c dbms.Column) bool { return c.Hidden })
		s.Result = newResult(columns)
		sql := fmt.Sprintf("SELECT %s FROM %s", d.address.syntax.List("", s.Fields.Names()), table.SQL)
		s.query = &statement{Piece: dbms.Piece{Parts: []string{sql}}}
		if err := s.query.prepare(ctx, s.conn, nil); err != nil {
			return err
		}
		// This finds a lack of privileges.
		_, err = dbms.Ask(ctx, s.conn, sql+" LIMIT 0")
		return err
	})
}

func noTable(name string) error { return fmt.Errorf("the database has no table %s", diag.Quote(name)) }

// ReadQuery opens the result of one statement, which may change nothing.
func (d *Database) ReadQuery(ctx context.Context, sql *SQL) (*Source, error) {
	query, err := d.address.single(sql)
	if err != nil {
		return nil, err
	}
	return d.open(ctx, "the query's result", func(s *Source) (err error) {
		s.query = query
		s.Result, err = describe(ctx, s.conn, query, nil)
		return err
	})
}

// describe prepares a query, and returns its columns.
func describe(ctx context.Context, conn dbms.Conn, query *statement, schema record.Schema) (*Result, error) {
	var columns []dbms.Column
	err := query.prepare(ctx, conn, schema)
	if err == nil {
		columns, err = query.prepared.Columns(ctx, query.args)
	}
	if err == nil && len(columns) == 0 {
		err = diag.WithHint(errors.New("this SQL gives no columns"), "an execute step, or a job's sql task, runs a statement")
	}
	if err != nil {
		return nil, diag.At(query.sql.At, err)
	}
	return newResult(columns), nil
}

func (d *Database) open(ctx context.Context, origin string, describe func(*Source) error) (_ *Source, err error) {
	s := &Source{db: d, origin: origin}
	if s.conn, err = d.connect(ctx, dbms.Reading); err != nil {
		return nil, err
	}
	if err := describe(s); err != nil {
		s.Close()
		return nil, err
	}
	d.readers = append(d.readers, s.beforeWriting)
	return s, nil
}

// beforeWriting reads all the rows now, if it might not be able to later.
func (s *Source) beforeWriting(ctx context.Context, _ dbms.Conn) error {
	if !s.db.locksReaders() || s.conn == nil {
		return nil
	}
	defer s.disconnect()
	cursor, err := s.query.prepared.Query(ctx, s.query.args)
	if err == nil {
		s.cursor, err = &s.spool, s.spool.fill(cursor)
	}
	if err != nil {
		return fmt.Errorf("reading %s: %w", s.origin, err)
	}
	return nil
}

// Schema returns the columns.
func (s *Source) Schema() record.Schema { return s.Fields }

// Size is never known.
func (s *Source) Size() int64 { return -1 }

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader { return &reader{Source: s} }

// Close ends the query, however much of it is left.
func (s *Source) Close() error {
	s.disconnect()
	s.spool.close()
	return nil
}

func (s *Source) disconnect() {
	if s.conn != nil {
		s.conn.Close()
		s.conn = nil
	}
}

type reader struct {
	*Source
	chunk dbms.Chunk
	// before is how many rows came before the chunk.
	before int64
	kept   []int32
}

func (r *reader) Next(ctx context.Context) (_ int, err error) {
	if r.ended {
		return 0, io.EOF
	}
	if r.cursor == nil {
		if r.cursor, err = r.query.prepared.Query(ctx, r.query.args); err != nil {
			return 0, err
		}
	}
	r.chunk.Reset()
	if err = r.cursor.Fetch(&r.chunk); errors.Is(err, io.EOF) {
		r.ended = true
		if r.disconnect(); r.chunk.Rows > 0 {
			err = nil
		}
	}
	r.before, r.read = r.read, r.read+int64(r.chunk.Rows)
	return len(r.chunk.Data), err
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	b.Len, b.Origin = r.chunk.Rows, r.origin
	for range r.Fields {
		b.Columns = append(b.Columns, record.Column{Values: b.NewValues(b.Len)})
	}
	r.kept = r.kept[:0]
	for row, data := 0, r.chunk.Data; row < b.Len; row++ {
		b.Lines = append(b.Lines, r.before+int64(row)+1)
		var bad error
		for column := range b.Columns {
			cell, rest := dbms.NextCell(data)
			v, err := r.value(column, cell, &b.Arena)
			if b.Columns[column].Values[row], data = v, rest; bad == nil {
				bad = err
			}
		}
		if bad == nil {
			r.kept = append(r.kept, int32(row))
		} else if b.Reject(row, bad); !keepGoing {
			break
		}
	}
	if len(r.kept) < b.Len {
		b.Select(r.kept)
	}
	return nil
}
