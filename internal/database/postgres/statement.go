package postgres

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/value"
)

// statement is kept by the server only if it has a name.
type statement struct {
	*conn
	sql, name string
	args      [][]byte
	buffer    []byte

	ctx    context.Context
	result *pgconn.ResultReader
}

func (c *conn) Prepare(ctx context.Context, sql dbms.SQL) (dbms.Statement, error) {
	var text strings.Builder
	for i, part := range sql.Parts {
		if text.WriteString(part); i < len(sql.Parts)-1 {
			fmt.Fprintf(&text, " $%d ", i+1)
		}
	}
	s := &statement{conn: c, sql: text.String()}
	if words := strings.ToUpper(strings.TrimSpace(s.sql)); dbms.Mentions(words, "COPY") && strings.Contains(strings.Join(strings.Fields(words), " "), " FROM STDIN") {
		return nil, errors.New("COPY FROM STDIN has no rows to read here; use a write step")
	}
	if !sql.Repeated {
		return s, nil
	}
	c.scratch++
	s.name = fmt.Sprintf("rowsmith_%d", c.scratch)
	_, err := c.pg.Prepare(ctx, s.name, s.sql, nil)
	return s, c.explain(ctx, err)
}

// Close leaves a kept statement to end with the connection, which may be busy.
func (s *statement) Close() {}

func (s *statement) Columns(ctx context.Context, args []value.Value) ([]dbms.Column, error) {
	described, err := s.pg.Prepare(ctx, "", s.sql, nil)
	if err != nil {
		return nil, s.explain(ctx, err)
	}
	if len(described.ParamOIDs) != len(args) {
		return nil, dbms.ErrPlaceholder
	}
	columns := make([]dbms.Column, len(described.Fields))
	for i, field := range described.Fields {
		if columns[i], err = s.columnOf(ctx, field.DataTypeOID, int(field.TypeModifier)); err != nil {
			return nil, err
		}
		columns[i].Name = field.Name
	}
	return columns, nil
}

func (s *statement) start(ctx context.Context, args []value.Value) {
	s.ctx, s.args, s.buffer = ctx, s.args[:0], append(s.buffer[:0], 0)
	for _, v := range args {
		start := len(s.buffer)
		if s.buffer = appendText(s.buffer, v); v.IsNull() {
			s.args = append(s.args, nil)
		} else {
			s.args = append(s.args, s.buffer[start:])
		}
	}
	if s.name != "" {
		s.result = s.pg.ExecPrepared(ctx, s.name, s.args, nil, nil)
	} else {
		s.result = s.pg.ExecParams(ctx, s.sql, s.args, nil, nil, nil)
	}
}

func (s *statement) Exec(ctx context.Context, args []value.Value) (int64, error) {
	s.start(ctx, args)
	tag, err := s.result.Close()
	return rowsChanged(tag), s.explain(ctx, err)
}

func (s *statement) Query(ctx context.Context, args []value.Value) (dbms.Cursor, error) {
	s.start(ctx, args)
	return s, nil
}

func (s *statement) Fetch(chunk *dbms.Chunk) error {
	for ; !chunk.IsFull(); chunk.Rows++ {
		if !s.result.NextRow() {
			if _, err := s.result.Close(); err != nil {
				return s.explain(s.ctx, err)
			}
			return io.EOF
		}
		data := chunk.Data
		for _, cell := range s.result.Values() {
			if cell == nil {
				data = dbms.AppendNull(data)
			} else {
				data = dbms.AppendRun(data, value.String, cell)
			}
		}
		chunk.Data = data
	}
	return nil
}
