package database

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// SQL is statements, as the text around their bound values.
type SQL struct {
	Parts, Values []string
	// Bind holds the column of the row that each ? stands for. If it is nil, a ? is left alone.
	Bind []int
	At   diag.Span
}

// statement is one of an SQL's, with room for its arguments.
type statement struct {
	dbms.Piece
	sql  *SQL
	args []value.Value
	// prepared is nil until prepare has been called.
	prepared dbms.Statement
}

func (a *Address) split(sql *SQL) ([]*statement, error) {
	pieces, err := a.syntax.Split(sql.Parts, sql.Bind != nil)
	if err == nil && len(pieces) == 0 {
		err = errors.New("the SQL has no statement")
	}
	var statements []*statement
	marks := 0
	for _, piece := range pieces {
		s := &statement{Piece: piece, sql: sql, args: make([]value.Value, len(piece.Slots))}
		for i, slot := range piece.Slots {
			if slot >= 0 {
				s.args[i] = value.OfCell(sql.Values[slot], 0)
			} else {
				marks++
			}
		}
		if a.Confined && (s.starts("ATTACH") || s.starts("VACUUM") && slices.Contains(s.Words, "INTO")) {
			return nil, diag.Errorf(sql.At, "here SQL may not open another file, as %s would", s.Words[0])
		}
		statements = append(statements, s)
	}
	if err == nil && marks != len(sql.Bind) {
		err = fmt.Errorf("the number of fields to bind is %d, but that of ? marks in the SQL is %d", len(sql.Bind), marks)
	}
	if err != nil {
		return nil, diag.At(sql.At, err)
	}
	return statements, nil
}

// single returns the one statement of a query.
func (a *Address) single(sql *SQL) (*statement, error) {
	statements, err := a.split(sql)
	if err != nil {
		return nil, err
	}
	if len(statements) > 1 {
		return nil, diag.Errorf(sql.At, "a query is one statement, but this is %d", len(statements))
	}
	return statements[0], nil
}

// prepare readies the statement for rows of a schema, or with none for a single run.
func (s *statement) prepare(ctx context.Context, conn dbms.Conn, schema record.Schema) (err error) {
	sql := dbms.SQL{Parts: s.Parts, Repeated: schema != nil}
	for _, slot := range s.Slots {
		sql.Untyped = append(sql.Untyped, slot >= 0 || schema[s.sql.Bind[^slot]].Type == record.Undeclared)
	}
	s.prepared, err = conn.Prepare(ctx, sql)
	return err
}

// bind takes the arguments from a row. An undeclared cell stays text, for the database to read as its use needs.
func (s *statement) bind(b *record.Batch, row int, schema record.Schema) (err error) {
	for i, slot := range s.Slots {
		if slot >= 0 {
			continue
		}
		column := s.sql.Bind[^slot]
		v, field := b.Value(row, column), &schema[column]
		if v.Kind() == value.Cell && (v.Str() == "" || field.Type != record.Undeclared) {
			v, err = field.Typed(v.Str())
		} else if v.Kind() == value.List || v.Kind() == value.Record {
			_, err = value.AppendJSON(nil, v)
		}
		if s.args[i] = v; err != nil {
			return &dbms.Refusal{Err: err}
		}
	}
	return nil
}

func (s *statement) starts(words ...string) bool {
	return len(s.Words) > 0 && slices.Contains(words, s.Words[0])
}

// controls reports whether the statement begins or ends a transaction.
func (s *statement) controls() bool {
	return s.starts("BEGIN", "START", "COMMIT", "END", "ROLLBACK", "ABORT") && !slices.Contains(s.Words, "TO")
}

// standsAlone reports whether the statement fails or does nothing inside a transaction.
func (s *statement) standsAlone() bool {
	return s.starts("VACUUM", "PRAGMA", "ATTACH", "DETACH") || slices.Contains(s.Words, "CONCURRENTLY") ||
		s.starts("CREATE", "DROP", "ALTER") && len(s.Words) > 1 && slices.Contains([]string{"DATABASE", "TABLESPACE", "SYSTEM"}, s.Words[1])
}

// runOnce runs statements that bind no field, and returns how many rows they changed.
func runOnce(ctx context.Context, conn dbms.Conn, statements []*statement) (changed int64, _ error) {
	for _, s := range statements {
		var n int64
		err := s.prepare(ctx, conn, nil)
		if err == nil {
			n, err = s.prepared.Exec(ctx, s.args)
			s.prepared.Close()
		}
		if err != nil && len(statements) > 1 && ctx.Err() == nil {
			err = fmt.Errorf("the statement on line %d of the SQL: %w", s.Line, err)
		}
		if changed += n; err != nil {
			return changed, diag.At(s.sql.At, err)
		}
	}
	return changed, nil
}

// Check refuses SQL that can't be split into statements. It doesn't connect.
func (a *Address) Check(sql *SQL) error {
	_, err := a.split(sql)
	return err
}

// Exec runs statements, and returns how many rows they changed. They are one transaction, unless they begin and end
// their own or one of them can't be in any. A SQLite file is created.
func Exec(ctx context.Context, address *Address, sql *SQL) (int64, error) {
	statements, err := address.split(sql)
	if err != nil {
		return 0, err
	}
	open := false
	for _, s := range statements {
		if s.controls() {
			open = s.starts("BEGIN", "START")
		}
	}
	if open {
		return 0, diag.Errorf(sql.At, "the SQL begins a transaction that it doesn't end").Hint("add COMMIT, or leave out BEGIN")
	}
	// A procedure may commit, if it is called outside a transaction.
	alone := len(statements) == 1 && statements[0].starts("CALL", "DO")
	access := dbms.Loading
	if alone || slices.ContainsFunc(statements, func(s *statement) bool { return s.controls() || s.standsAlone() }) {
		access = dbms.Writing
	}
	conn, err := address.connect(ctx, access)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	if access == dbms.Writing {
		return runOnce(ctx, conn, statements)
	}
	if err := conn.Begin(ctx); err != nil {
		return 0, err
	}
	changed, err := runOnce(ctx, conn, statements)
	if err == nil {
		err = conn.Precommit(ctx)
	}
	if err != nil {
		return 0, err
	}
	return changed, commit(ctx, conn)
}
