package database

// This file reads a server's rows in portions, each of which may go to another process. A portion is chunks, each after
// its number of rows and its length.

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/database/mysql"
	"github.com/rowsmith/rowsmith/internal/database/postgres"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Packed is columns of a server, as they travel to another process.
type Packed struct {
	Postgres bool
	Columns  []dbms.Column
}

func (p *Packed) remote() dbms.Remote {
	if p.Postgres {
		return postgres.Remote{}
	}
	return mysql.Remote{}
}

func (d *Database) remote() dbms.Remote {
	return (&Packed{Postgres: d.address.syntax == postgres.Syntax}).remote()
}

func (d *Database) pack(columns []dbms.Column, loaded bool) (p Packed, err error) {
	p = Packed{d.address.syntax == postgres.Syntax, slices.Clone(columns)}
	for i := 0; i < len(columns) && err == nil; i++ {
		err = p.remote().Pack(&p.Columns[i], loaded)
	}
	return p, err
}

func (p *Packed) unpack() {
	for i := range p.Columns {
		p.remote().Unpack(&p.Columns[i])
	}
}

// Layout is all that it takes to read the portions of a source.
type Layout struct {
	Packed
	Origin    string
	Converted []bool
}

// Layout returns nil for SQLite. An error says why only this process can read the values.
func (s *Source) Layout() (*Layout, error) {
	if s.db.IsFile() {
		return nil, nil
	}
	packed, err := s.db.pack(s.columns, false)
	if err != nil {
		return nil, err
	}
	return &Layout{packed, s.origin, s.converted}, nil
}

// Share says how others may fetch the rows, over so many connections at most, for as long as the source is open.
func (s *Source) Share(ctx context.Context, connections int) (*dbms.Fetch, error) {
	jdbc, err := s.db.remote().JDBC(&s.db.address.server)
	if err != nil {
		return nil, err
	}
	fetch, shared := &dbms.Fetch{JDBC: jdbc}, dbms.Shared{Parts: s.query.Parts, Args: s.query.args, Columns: s.columns, Pieces: connections}
	if s.query.sql == nil {
		shared.Table = strings.TrimPrefix(s.query.Parts[0], "SELECT "+s.db.address.syntax.List("", s.Fields.Names())+" FROM ")
	}
	return fetch, s.db.remote().Share(ctx, s.conn, shared, fetch)
}

// Drain fetches the rows here, and shows take each chunk as a portion holds it.
func (s *Source) Drain(ctx context.Context, take func(chunk []byte, rows int) error) error {
	cursor, err := s.query.prepared.Query(ctx, s.query.args)
	var chunk dbms.Chunk
	for framed := []byte(nil); err == nil; chunk.Reset() {
		if err = cursor.Fetch(&chunk); chunk.Rows > 0 && (err == nil || errors.Is(err, io.EOF)) {
			framed = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(framed[:0], uint64(chunk.Rows)), uint64(len(chunk.Data)))
			framed = append(framed, chunk.Data...)
			if err := take(framed, chunk.Rows); err != nil {
				return err
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Open returns the rows of a portion that follows so many.
func (l *Layout) Open(from io.Reader, fields record.Schema, before int64) *Source {
	l.unpack()
	result := &Result{Fields: fields, columns: l.Columns, converted: l.Converted, widths: make([]int, len(fields))}
	return &Source{Result: result, origin: l.Origin, cursor: portion{l, from}, read: before}
}

type portion struct {
	*Layout
	from io.Reader
}

func (p portion) Fetch(chunk *dbms.Chunk) error {
	var sizes [2]int64
	if err := binary.Read(p.from, binary.LittleEndian, &sizes); err != nil {
		return err
	}
	chunk.Rows, chunk.Data = int(sizes[0]), slices.Grow(chunk.Data, int(sizes[1]))[:sizes[1]]
	if _, err := io.ReadFull(p.from, chunk.Data); err != nil {
		return io.ErrUnexpectedEOF
	}
	p.remote().Mend(chunk, p.Columns)
	return nil
}
