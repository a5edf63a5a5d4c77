package mysql

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql/driver"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	mysqldriver "github.com/go-sql-driver/mysql"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// One INSERT takes at most so many values, and about so many bytes.
const (
	mostBound       = 8192
	mostInsertBytes = 1 << 20
)

// loader sends rows by LOAD DATA LOCAL, or by INSERTs of many rows where the server forbids that.
type loader struct {
	*conn
	dbms.Staged
	bisector dbms.Bisector
	// into is the table that rows are sent to, and inserts its statements, by how many rows they take.
	into    string
	inserts map[int]driverStatement
	args    []driver.NamedValue
}

func (c *conn) NewLoader(ctx context.Context, load *dbms.Load) (dbms.Loader, error) {
	l := &loader{conn: c, into: load.Table.SQL, inserts: map[int]driverStatement{}}
	l.Staged = dbms.Staged{Load: load, Conn: c, Syntax: Syntax, Joins: true, NullEqual: "<=>", Run: c.run}
	if len(load.Columns) == 0 {
		return l, nil
	}
	if load.Mode != dbms.Update && load.Mode != dbms.Delete {
		stmt, err := c.prepare(ctx, l.insertSQL(1)) // which shows a lack of privileges
		if err != nil {
			return nil, err
		}
		stmt.Close()
	}
	if !load.Mode.IsKeyed() {
		return l, nil
	}
	c.scratch++
	l.Stage = qualified(dbms.ParseName(load.Table.SQL).Schema, fmt.Sprintf("rowsmith_stage_%d", c.scratch))
	l.into = l.Stage
	// The outer join makes each column nullable and plain, and keeps its type and its collation.
	_, err := c.run(ctx, fmt.Sprintf("CREATE TEMPORARY TABLE %s (%s bigint AUTO_INCREMENT PRIMARY KEY, KEY (%s)) ENGINE = InnoDB SELECT %s FROM (SELECT 1) x LEFT JOIN %s t ON FALSE LIMIT 0",
		l.Stage, dbms.Sequence, l.stageKey(), Syntax.List("t.", load.Names()), load.Table.SQL))
	return l, err
}

// stageKey returns the columns of an index on the stage, which serves the joins where the table has none.
func (l *loader) stageKey() string {
	const mostParts, prefix = 4, 63
	var parts []string
	for _, name := range l.Keys[:min(len(l.Keys), mostParts)] {
		column := l.Columns[l.Place(name)]
		kind := parseDeclaration(column.Declared).kind
		if name = Syntax.Quote(name); column.Length > prefix || strings.HasSuffix(kind, "text") || strings.HasSuffix(kind, "blob") {
			name += fmt.Sprintf("(%d)", prefix)
		}
		parts = append(parts, name)
	}
	return strings.Join(parts, ", ")
}

func (l *loader) AppendRow(dst []byte, row []value.Value) []byte {
	return dbms.AppendLine(dst, row, func(dst []byte, v value.Value) []byte {
		if v.Kind() == value.Bytes {
			return hex.AppendEncode(dst, []byte(v.Str()))
		}
		return appendText(dst, v)
	})
}

// decoding returns the expression that makes a column's value from its text, which is at %s.
func decoding(column *dbms.Column) string {
	switch {
	case column.Type == record.Bytes:
		return "UNHEX(%s)"
	case strings.HasPrefix(column.Declared, "bit"):
		return "CAST(%s AS UNSIGNED)"
	}
	return "%s"
}

// Clear deletes, as TRUNCATE would commit.
func (l *loader) Clear(ctx context.Context, _ []dbms.Reference) error {
	for _, sql := range []string{"SET foreign_key_checks = 0", "DELETE FROM " + l.Table.SQL, "SET foreign_key_checks = 1"} {
		if _, err := l.run(ctx, sql); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) Store(ctx context.Context, rows dbms.Rows) (int, error) {
	return l.bisector.Store(rows, func(rows dbms.Rows) error {
		if _, err := l.run(ctx, "SAVEPOINT rowsmith"); err != nil {
			return err
		}
		err := l.try(ctx, rows)
		refusal := dbms.AsRefusal(err)
		if refusal == nil {
			return err
		}
		if _, err := l.run(ctx, "ROLLBACK TO rowsmith"); err != nil {
			return err
		}
		if l.locate(refusal, rows); rows.Len() == 1 && refusal.Columns == nil {
			refusal.Columns = l.suspects(ctx, refusal, rows.Bytes())
		}
		return refusal
	})
}

func (l *loader) try(ctx context.Context, rows dbms.Rows) (err error) {
	// A single row goes by INSERT, whose errors are plainer than a file's warnings.
	sent := l.takesFiles && rows.Len() > 1
	if sent {
		err = l.sendFile(ctx, rows)
		if failure, ok := errors.AsType[*serverError](err); ok && slices.Contains([]uint16{errFilesForbidden, errFilesDisabled, errMariaFilesOff}, failure.number) {
			l.takesFiles, sent = false, false
		}
	}
	if !sent {
		err = l.insert(ctx, rows)
	}
	if err != nil || l.Stage == "" {
		return err
	}
	if err = l.Apply(ctx, rows.Len()); err == nil {
		_, err = l.run(ctx, "DELETE FROM "+l.Stage)
	}
	return err
}

// sendFile offers the server the rows under a name that it can't guess, and only for as long as the statement runs.
func (l *loader) sendFile(ctx context.Context, rows dbms.Rows) error {
	name := rand.Text()
	mysqldriver.RegisterReaderHandler(name, func() io.Reader { return bytes.NewReader(rows.Bytes()) })
	defer mysqldriver.DeregisterReaderHandler(name)
	var fields, set []string
	for i, column := range l.Columns {
		field := Syntax.Quote(column.Name)
		if decode := decoding(column); decode != "%s" {
			variable := fmt.Sprintf("@rowsmith_%d", i)
			field, set = variable, append(set, field+" = "+fmt.Sprintf(decode, variable))
		}
		fields = append(fields, field)
	}
	sql := fmt.Sprintf("LOAD DATA LOCAL INFILE 'Reader::%s' INTO TABLE %s CHARACTER SET utf8mb4 FIELDS TERMINATED BY X'09' ESCAPED BY X'5C' LINES TERMINATED BY X'0A' (%s)",
		name, l.into, strings.Join(fields, ", "))
	if set != nil {
		sql += " SET " + strings.Join(set, ", ")
	}
	stored, err := l.run(ctx, sql)
	if err == nil {
		err = l.warning(ctx)
	}
	if err == nil && stored != int64(rows.Len()) {
		return &dbms.Refusal{Err: errors.New("the server passed over the row")}
	}
	return err
}

// harmless holds the warnings that say nothing of the rows: of statements that a replica might repeat differently, and
// of names that are deprecated.
var harmless = []string{"1592", "1287", "1681", "3719"}

// warning returns the last statement's first warning, as a refusal. With LOCAL, the server turns every error of a row
// into one and stores what it can, and even a strict INSERT only notes that it has rounded a value.
func (l *loader) warning(ctx context.Context) error {
	rows, err := l.my.QueryContext(ctx, "SHOW WARNINGS", nil)
	if err != nil {
		return explain(ctx, err)
	}
	defer rows.Close()
	for cells := make([]driver.Value, 3); ; {
		if err := rows.Next(cells); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return explain(ctx, err)
		}
		if !slices.Contains(harmless, fmt.Sprint(cells[1])) {
			return &dbms.Refusal{Err: fmt.Errorf("%s", cells[2])}
		}
	}
}

func (l *loader) insertSQL(rows int) string {
	cells := make([]string, len(l.Columns))
	for i, column := range l.Columns {
		cells[i] = fmt.Sprintf(decoding(column), "?")
	}
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES %s", l.into, Syntax.List("", l.Names()), strings.Repeat(",("+strings.Join(cells, ",")+")", rows)[1:])
}

// insert takes rows by powers of two, so that a few prepared statements serve.
func (l *loader) insert(ctx context.Context, rows dbms.Rows) (err error) {
	for sent, n := 0, 1; sent < rows.Len(); sent, n = sent+n, 1 {
		for sent+2*n <= rows.Len() && 2*n*len(l.Columns) <= mostBound && len(rows.Slice(sent, sent+2*n).Bytes()) <= mostInsertBytes {
			n *= 2
		}
		if l.inserts[n] == nil {
			if l.inserts[n], err = l.prepare(ctx, l.insertSQL(n)); err != nil {
				return err
			}
		}
		l.args = l.args[:0]
		for row := sent; row < sent+n; row++ {
			line := value.Borrow(rows.Row(row))
			for cell := range strings.SplitSeq(line[:len(line)-1], "\t") {
				arg := driver.NamedValue{Ordinal: len(l.args) + 1}
				if cell != dbms.NullText {
					arg.Value = dbms.Unescape(cell)
				}
				l.args = append(l.args, arg)
			}
		}
		l.running = true
		result, err := l.inserts[n].ExecContext(ctx, l.args)
		if _, err = l.ended(ctx, result, err); err == nil {
			err = l.warning(ctx)
		}
		if refusal := dbms.AsRefusal(err); refusal != nil {
			refusal.Row = sent
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// locate notes which row and which columns the server blames, and drops a number that is not the input's.
func (l *loader) locate(refusal *dbms.Refusal, rows dbms.Rows) {
	text := refusal.Error()
	if at := strings.LastIndex(text, " at row "); at >= 0 {
		if row, err := strconv.Atoi(text[at+len(" at row "):]); err == nil {
			text, refusal.Row = text[:at], refusal.Row+row
			refusal.Err = errors.New(text)
		}
	}
	after := func(words string) (string, bool) {
		at := strings.LastIndex(text, words)
		return text[max(at, 0):][min(len(words), len(text)):], at >= 0
	}
	if key, ok := after(" for key '"); ok {
		key = strings.TrimSuffix(key, "'")
		refusal.Columns = l.Table.Constraints[key[strings.LastIndexByte(key, '.')+1:]]
		entry, _ := after("Duplicate entry '")
		entry, _, _ = strings.Cut(entry, "' for key")
		refusal.Row = l.rowWith(rows, refusal.Columns, entry)
	} else if columns, ok := after("FOREIGN KEY ("); ok {
		columns, _, _ = strings.Cut(columns, ") REFERENCES")
		refusal.Columns = l.Table.Mentioned(columns)
	} else if column, ok := after("olumn "); ok {
		refusal.Columns = l.Table.Mentioned(column[strings.LastIndex(column, "`.")+1:])
	}
}

// rowWith returns the number of the first row whose cells in some columns the server would show as entry, or 0.
func (l *loader) rowWith(rows dbms.Rows, columns []string, entry string) int {
	places, key := make([]int, len(columns)), make([]string, len(columns))
	for i, name := range columns {
		if places[i] = l.Place(name); places[i] < 0 {
			return 0
		}
	}
	for row := range rows.Len() {
		cells := strings.Split(strings.TrimSuffix(value.Borrow(rows.Row(row)), "\n"), "\t")
		for i, place := range places {
			key[i] = cells[place]
		}
		if strings.Join(key, "-") == entry {
			return row + 1
		}
	}
	return 0
}

// suspects returns the columns of the check that a refusal names, or those with text that a character set might lack.
func (l *loader) suspects(ctx context.Context, refusal *dbms.Refusal, row []byte) (columns []string) {
	if failure, ok := errors.AsType[*serverError](refusal); ok && failure.number == errConversion {
		for i, cell := range bytes.Split(row, []byte("\t")) {
			if utf8.RuneCount(cell) < len(cell) {
				columns = append(columns, l.Columns[i].Name)
			}
		}
		return columns
	}
	message := refusal.Error()
	checks, _ := dbms.Ask(ctx, l.conn, "SELECT constraint_name, check_clause FROM information_schema.check_constraints WHERE constraint_schema = ?", dbms.ParseName(l.Table.SQL).Schema)
	for _, check := range checks {
		if strings.Contains(message, "'"+check[0]+"'") || strings.Contains(message, check[0]+"` failed") {
			if columns := l.Table.Mentioned(check[1]); columns != nil {
				return columns
			}
		}
	}
	return nil
}

func (l *loader) Finish(context.Context) error { return nil }
