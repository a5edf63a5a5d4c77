package query

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Table is some rows that a query may name.
type Table struct {
	Name   string
	Schema record.Schema
	// Whole asks for all columns to be kept, used or not, as a rejected row must have them.
	Whole bool
}

// table takes the rows of a Table into a Parquet file, which DuckDB can scan as often as it likes.
type table struct {
	Table
	path string
	// used holds the columns that go into the file, and stored is their schema.
	used   []int
	stored record.Schema
	// standIns holds the SQL that is shown in place of some columns.
	standIns map[int]string

	opening sync.Once
	file    *os.File
	target  engine.Target
	err     error
}

func newTable(t Table, path string) *table {
	used := make([]int, len(t.Schema))
	for i := range used {
		used[i] = i
	}
	return &table{Table: t, path: path, used: used, standIns: map[int]string{}}
}

// columnName is the name that a query knows a column by.
func (t *table) columnName(column int) string {
	if name := strings.TrimSpace(t.Schema[column].Name); name != "" {
		return name
	}
	return "column" + strconv.Itoa(column+1)
}

// tableColumn is one of the used columns of a table.
type tableColumn struct {
	table  *table
	column int
}

func (c tableColumn) name() string { return c.table.columnName(c.column) }

// place returns what the table's scan calls the column.
func (c tableColumn) place() string { return "c" + strconv.Itoa(slices.Index(c.table.used, c.column)) }

// checkNames refuses used columns that SQL, which ignores case, can't tell from others.
func (t *table) checkNames() error {
	count := map[string]int{}
	for column := range t.Schema {
		count[strings.ToLower(t.columnName(column))]++
	}
	for _, column := range t.used {
		if name := t.columnName(column); count[strings.ToLower(name)] > 1 {
			return fmt.Errorf("two columns of %s are both called %s in SQL; rename one of them", diag.Quote(t.Name), diag.Quote(name))
		}
	}
	return nil
}

// Columns makes the table an engine.Narrower.
func (t *table) Columns() []int { return t.used }

func (t *table) narrowed() record.Schema {
	schema := make(record.Schema, len(t.used))
	for i, column := range t.used {
		schema[i] = t.Schema[column]
	}
	return schema
}

func (t *table) Unsettled(field *record.Field, _ bool) bool { return unsettled(field) }

// Computes makes the table an engine.Computer.
func (t *table) Computes() bool { return true }

func unsettled(field *record.Field) bool {
	shape, settled := field.Settled()
	return !settled || !fits(&shape)
}

// fits reports whether DuckDB has a type that holds all of a shape. It would read a wider decimal as a double.
func fits(shape *record.Shape) bool {
	switch shape.Type {
	case record.Decimal:
		return shape.Digits > 0 && shape.Digits <= mostDigits
	case record.Timestamp:
		return (!shape.Zoned || !shape.Nanos) && shape.Stored.Form != record.Int96 // it would cut INT96 to microseconds
	case record.List:
		return fits(shape.Item)
	}
	return !slices.ContainsFunc(shape.Members, func(m record.Member) bool { return !fits(&m.Shape) })
}

// Settle takes the types of the used columns. One that DuckDB can't hold is text.
func (t *table) Settle(schema record.Schema) {
	t.stored = slices.Clone(schema)
	for i := range t.stored {
		if unsettled(&t.stored[i]) {
			t.stored[i].Settle(record.Shape{Type: record.String})
		}
	}
}

// open starts the file, now that the types are known.
func (t *table) open() error {
	t.opening.Do(func() {
		if t.stored == nil {
			t.Settle(t.narrowed())
		}
		for i, column := range t.used {
			t.stored[i].Name = cmp.Or(t.stored[i].Name, t.columnName(column))
		}
		if t.file, t.err = os.Create(t.path); t.err != nil {
			t.err = scratch.Explain(t.err)
			return
		}
		t.target = parquet.NewScratch(output.ToWriter(fmt.Sprintf("the rows of %s under TMPDIR (%s)", diag.Quote(t.Name), os.TempDir()), t.file))
		t.err = t.target.Open(context.Background(), t.stored)
	})
	return t.err
}

func (t *table) NewEncoder() engine.Encoder {
	if len(t.used) == 0 || t.open() != nil {
		return unencoded{t.err}
	}
	return t.target.NewEncoder()
}

type unencoded struct{ err error }

func (u unencoded) Encode(dst []byte, _ *record.Batch, _ bool) ([]byte, error) { return dst, u.err }

func (t *table) Write(encoded []byte) error { return t.target.Write(encoded) }

// finish ends the file, and shows it.
func (t *table) finish(ctx context.Context, s *session, as string) error {
	if len(t.used) == 0 {
		return nil
	}
	err := t.open()
	if err == nil {
		err = t.target.Prepare()
	}
	if err == nil {
		err = t.target.Commit()
	}
	if t.close(); err != nil {
		return err
	}
	return t.show(ctx, s, as)
}

// show makes the file a view or a table of DuckDB's. The columns that the query doesn't use keep their places, as nulls.
func (t *table) show(ctx context.Context, s *session, as string) error {
	list := make([]string, len(t.Schema))
	for column := range list {
		list[column] = "NULL AS " + identifier(t.columnName(column))
	}
	for i, column := range t.used {
		list[column] = cmp.Or(t.standIns[column], "c"+strconv.Itoa(i)) + " AS " + identifier(t.columnName(column))
	}
	return s.exec(ctx, fmt.Sprintf("CREATE OR REPLACE %s %s AS SELECT %s FROM %s", as, identifier(t.Name), strings.Join(list, ", "), t.scan()))
}

// scan returns the SQL that reads the file, with its columns named c0, c1 and so on.
func (t *table) scan() string {
	places := make([]string, len(t.used))
	for i := range places {
		places[i] = "c" + strconv.Itoa(i)
	}
	return fmt.Sprintf("read_parquet(%s, hive_partitioning = false) t(%s)", literal(t.path), strings.Join(places, ", "))
}

func (t *table) close() {
	if t.file != nil {
		t.target.Close()
		t.file.Close()
	}
	t.file = nil
}

// guess is a way to type a column before all its values have been seen.
type guess func(field *record.Field) record.Shape

// sampled goes by the opening rows.
func sampled(field *record.Field) record.Shape {
	var fit record.Quantities
	for _, cell := range []string{field.Sample.Number, field.Sample.Text} {
		fit.Add(value.OfCell(cell, 0), field, 0)
	}
	shape := fit.Shape(field.Type)
	if shape.Type == record.Decimal {
		shape.Digits = max(shape.Digits, mostDigits/2)
	}
	return shape
}

// numeric is sampled, but takes for numbers a column that may yet turn out to hold them.
func numeric(field *record.Field) record.Shape {
	if field.Sample.Blank() && (field.Type == record.Undeclared || field.Type == record.Any) {
		return record.Shape{Type: record.Integer}
	}
	shape, marks := sampled(field), field.Sample.Style.Marks
	if shape.Type == record.String && field.Sample.Numeric() && marks != 0 && marks != spelling.Either {
		return record.Shape{Type: record.Decimal, Digits: mostDigits / 2, Scale: 1} // a later cell may have the comma that settles it
	}
	return shape
}

// otherwise gives, for each column whose type could still turn out to be another, such another.
func otherwise(first guess) guess {
	return func(field *record.Field) record.Shape {
		shape := first(field)
		switch shape.Type {
		case record.Integer, record.Decimal:
			return record.Shape{Type: record.Number}
		case record.List:
			return record.Shape{Type: record.List, Item: &record.Shape{Type: record.Integer}}
		case record.Date:
			return record.Shape{Type: record.Timestamp}
		case record.Timestamp:
			return record.Shape{Type: record.Timestamp, Zoned: !shape.Zoned}
		case record.String:
			if field.Sample.Text == "" || field.Type != record.Undeclared {
				return record.Shape{Type: record.Integer}
			}
		}
		return record.Shape{Type: record.String}
	}
}

// empty returns a table of no rows, whose unsettled columns have the types of a guess.
func (t *table) empty(g guess) *table {
	schema := t.narrowed()
	for i := range schema {
		if unsettled(&schema[i]) {
			schema[i].Settle(g(&schema[i]))
		}
		schema[i].Name = strconv.Itoa(i)
	}
	empty := &table{Table: t.Table, path: t.path, used: t.used, standIns: map[int]string{}}
	empty.Settle(schema)
	return empty
}
