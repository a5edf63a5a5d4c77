package sqlite

import (
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

type statement struct {
	*conn
	stmt *sqlite3.Stmt
	// ordering marks the placeholders that stand beside <, <=, >, >= or BETWEEN, and equal those beside = or <>.
	ordering, equal []bool
	buffer          []byte
	ctx             context.Context
}

// Prepare gives untyped text the type that its use needs. SQLite converts what is compared with a column, but to it
// '5' is greater than any count(*), and 2024 differs from strftime('%Y', day).
func (c *conn) Prepare(ctx context.Context, sql dbms.SQL) (dbms.Statement, error) {
	s := &statement{conn: c}
	var text strings.Builder
	for i, part := range sql.Parts {
		if text.WriteString(part); i == len(sql.Parts)-1 {
			break
		}
		operator := operatorBeside(text.String(), sql.Parts[i+1])
		equal := operator == "=" || operator == "<>"
		ordering := operator != "" && !equal
		equal = equal && sql.Untyped != nil && sql.Untyped[i]
		if s.ordering, s.equal = append(s.ordering, ordering), append(s.equal, equal); equal {
			text.WriteString(" CAST(? AS TEXT) ") // the other side is then converted to match, or converts this one
		} else {
			text.WriteString(" ? ")
		}
	}
	var err error
	c.db.SetInterrupt(ctx)
	switch s.stmt, _, err = c.db.Prepare(text.String()); {
	case err != nil:
		return nil, c.explain(ctx, err)
	case s.stmt == nil:
		return nil, errors.New("the SQL is empty")
	case s.stmt.BindCount() != len(s.equal):
		err = dbms.ErrPlaceholder
	case c.access == dbms.Reading && !s.stmt.ReadOnly():
		err = dbms.ErrReadOnly
	default:
		return s, nil
	}
	s.Close()
	return nil, err
}

// comparisons has each operator before any that is part of it. An = may be the end of == or !=.
var comparisons = []string{"<>", "<=", ">=", "<", ">", "=", "NOT BETWEEN", "BETWEEN"}

// operatorBeside returns the comparison that a placeholder is an operand of, given the SQL on its two sides, or "".
func operatorBeside(before, after string) string {
	before, after = strings.ToUpper(strings.TrimSpace(before)), strings.ToUpper(strings.TrimSpace(after))
	for _, operator := range comparisons {
		if strings.HasSuffix(before, operator) {
			return operator
		}
	}
	if at := strings.LastIndex(before, "BETWEEN"); at >= 0 {
		if words := strings.Fields(before[at:]); slices.Index(words, "AND") == len(words)-1 {
			return "BETWEEN"
		}
	}
	for _, operator := range comparisons {
		if strings.HasPrefix(strings.TrimPrefix(after, "!"), operator) {
			return operator
		}
	}
	return ""
}

func (s *statement) Close() { s.stmt.Close() }

func (s *statement) Columns(context.Context, []value.Value) ([]dbms.Column, error) {
	columns := make([]dbms.Column, s.stmt.ColumnCount())
	for i := range columns {
		columns[i] = columnOf(s.stmt.ColumnName(i), s.stmt.ColumnDeclType(i))
	}
	return columns, nil
}

func (s *statement) start(ctx context.Context, args []value.Value) error {
	s.ctx = ctx
	s.db.SetInterrupt(ctx)
	for i, v := range args {
		if v.Kind() == value.Cell && !s.equal[i] {
			v = asNumber(v, s.ordering[i])
		}
		if v.Kind() == value.Double && math.IsNaN(v.Double()) {
			return &dbms.Refusal{Err: errNaN}
		}
		if v.Kind().IsDecimal() && !s.equal[i] {
			if number, err := adaptNumeric(v); err == nil {
				v = number
			}
		}
		s.buffer = appendCell(s.buffer[:0], v)
		if _, err := bind(s.stmt, i+1, s.buffer); err != nil {
			return s.explain(ctx, err)
		}
	}
	return nil
}

// asNumber returns text as the number that is spelled just so or, if anySpelling is set, in any way but as a code.
func asNumber(text value.Value, anySpelling bool) value.Value {
	d, ok := value.ParseNumber(text.Str())
	if !ok || record.IsCode(text.Str()) {
		return text
	}
	number, err := adaptNumeric(value.OfDecimal(d))
	if spelled, _ := value.AppendText(nil, number); err != nil || !anySpelling && string(spelled) != text.Str() {
		return text
	}
	return number
}

func (s *statement) Exec(ctx context.Context, args []value.Value) (int64, error) {
	if err := s.start(ctx, args); err != nil {
		return 0, err
	}
	before := s.db.TotalChanges()
	if err := s.stmt.Exec(); err != nil || s.db.TotalChanges() == before {
		return 0, s.explain(ctx, err)
	}
	return s.db.Changes(), nil
}

func (s *statement) Query(ctx context.Context, args []value.Value) (dbms.Cursor, error) {
	return s, s.start(ctx, args)
}

func (s *statement) Fetch(chunk *dbms.Chunk) error {
	for width := s.stmt.ColumnCount(); !chunk.IsFull(); chunk.Rows++ {
		if !s.stmt.Step() {
			err := s.stmt.Err()
			if _ = s.stmt.Reset(); err == nil { // Reset only repeats the error
				return io.EOF
			}
			return s.explain(s.ctx, err)
		}
		data := chunk.Data
		for i := range width {
			switch s.stmt.ColumnType(i) {
			case sqlite3.INTEGER:
				data = dbms.AppendLong(data, s.stmt.ColumnInt64(i))
			case sqlite3.FLOAT:
				data = dbms.AppendDouble(data, s.stmt.ColumnFloat(i))
			case sqlite3.TEXT:
				data = dbms.AppendRun(data, value.String, s.stmt.ColumnRawText(i))
			case sqlite3.BLOB:
				data = dbms.AppendRun(data, value.Bytes, s.stmt.ColumnRawBlob(i))
			default:
				data = dbms.AppendNull(data)
			}
		}
		chunk.Data = data
	}
	return nil
}

// appendCell appends a value as the cell of a chunk that SQLite stores it as.
func appendCell(dst []byte, v value.Value) []byte {
	var room [48]byte
	switch kind := v.Kind(); {
	case kind == value.Null:
		return dbms.AppendNull(dst)
	case kind.IsText():
		return dbms.AppendRun(dst, value.String, v.Str())
	case kind.IsInteger() || kind == value.Bool:
		return dbms.AppendLong(dst, v.Long())
	case kind.IsFloat():
		return dbms.AppendDouble(dst, v.Double())
	case kind == value.Bytes:
		return dbms.AppendRun(dst, value.Bytes, v.Str())
	case kind == value.DateTime || kind == value.Moment:
		return dbms.AppendRun(dst, value.String, dbms.AppendTimestamp(append(dst, room[:5]...)[len(dst)+5:], v))
	}
	// The text is built where it is to end up, past the five bytes that go before it.
	text, _ := value.AppendText(append(dst, room[:5]...)[len(dst)+5:], v)
	return dbms.AppendRun(dst, value.String, text)
}

// bind binds the first cell of data, and returns the rest.
func bind(stmt *sqlite3.Stmt, place int, data []byte) ([]byte, error) {
	v, rest := dbms.NextCell(data)
	switch v.Kind() {
	case value.String:
		return rest, stmt.BindText(place, v.Str())
	case value.Long:
		return rest, stmt.BindInt64(place, v.Long())
	case value.Double:
		return rest, stmt.BindFloat(place, v.Double())
	case value.Bytes:
		end := len(data) - len(rest)
		return rest, stmt.BindBlob(place, data[end-len(v.Str()):end])
	}
	return rest, stmt.BindNull(place)
}
