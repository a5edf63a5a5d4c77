package database

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/database/sqlite"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// mostCached is roughly how many bytes of results a lookup remembers. It then starts afresh.
	mostCached = 64 << 20
	valueBytes = 24
	// mostPending is how many rows a lookup gathers before it hands them on.
	mostPending = 4096
)

// Lookup is a step that runs a query for each row, and adds the columns of its result. Its exported fields are set before
// it is used.
type Lookup struct {
	*Result
	// Added holds the columns of the result that become fields. Alone says that the row's own fields go.
	Added []int
	Alone bool
	// Limit is the most result rows to use for one row, or 0. With One set, a second is an error.
	Limit int64
	One   bool
	// A row with no result is dropped, or has Defaults if those aren't nil, or else is an error.
	DropMissing bool
	Defaults    []value.Value
	Cache       bool

	db    *Database
	input record.Schema
	query *statement
	// conn is nil if the query runs in the run's transaction. copied is the folder of the copy that conn reads, if it does.
	conn   dbms.Conn
	copied *scratch.Claim
	ctx    context.Context

	cache  map[string][]value.Value
	cached int
	key    []byte
	// picks holds the input row of each row that is pending, and values all its result's columns.
	picks   []int32
	values  []value.Value
	dropped int
	out     record.Batch
}

// NewLookup prepares a query for rows of a schema. The caller closes the step.
func (d *Database) NewLookup(ctx context.Context, sql *SQL, input record.Schema) (_ *Lookup, err error) {
	l := &Lookup{db: d, input: append(record.Schema{}, input...), cache: map[string][]value.Value{}}
	if l.query, err = d.address.single(sql); err != nil {
		return nil, err
	}
	if l.conn, err = d.connect(ctx, dbms.Reading); err != nil {
		return nil, err
	}
	if l.Result, err = describe(ctx, l.conn, l.query, l.input); err != nil {
		l.Close()
		return nil, err
	}
	d.readers = append(d.readers, l.beforeWriting)
	return l, nil
}

// beforeWriting moves the query out of the way of the run's own locks: into its transaction or, if it might there see
// a SQLite table half loaded, to a copy of the file.
func (l *Lookup) beforeWriting(ctx context.Context, writer dbms.Conn) (err error) {
	if !l.db.locksReaders() {
		return nil
	}
	l.Close()
	if l.db.executes > 0 || !l.db.IsFile() {
		return nil
	}
	changing, err := sqlite.Dependents(ctx, writer)
	for _, t := range l.db.targets {
		changing = append(changing, dbms.ParseName(t.Table).Table)
	}
	text := strings.Join(l.query.Parts, " ")
	if err != nil || !slices.ContainsFunc(changing, func(name string) bool { return dbms.Mentions(text, name) }) {
		return err
	}
	if l.copied, err = scratch.Folder(); err != nil {
		return err
	}
	copied := *l.db.address
	copied.Path = filepath.Join(l.copied.Path, "database")
	if _, err = dbms.Ask(ctx, writer, "VACUUM INTO ?", copied.Path); err == nil {
		l.conn, err = copied.connect(ctx, dbms.Reading)
	}
	if err != nil {
		return fmt.Errorf("can't copy the database, for a query of a table that is being loaded: %w", err)
	}
	return l.query.prepare(ctx, l.conn, l.input)
}

// Close ends the step's own connection.
func (l *Lookup) Close() error {
	if l.conn != nil {
		l.conn.Close()
		l.conn = nil
	}
	l.copied.Close()
	return nil
}

// Schema returns the columns of the rows that leave.
func (l *Lookup) Schema() (schema record.Schema) {
	if !l.Alone {
		schema = slices.Clone(l.input)
	}
	for _, column := range l.Added {
		schema = append(schema, l.Fields[column])
	}
	return schema
}

// Ordered is true, as the step has one connection.
func (l *Lookup) Ordered() bool { return true }

// WhyOrdered says so.
func (l *Lookup) WhyOrdered() string { return "it asks the database over one connection" }

// NewWorker returns the step itself.
func (l *Lookup) NewWorker(ctx context.Context) (engine.Worker, error) {
	if l.ctx = ctx; l.conn == nil {
		if err := l.query.prepare(ctx, l.db.conn, l.input); err != nil {
			return nil, diag.At(l.query.sql.At, err)
		}
	}
	return l, nil
}

// Run looks up each row.
func (l *Lookup) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	for row := range b.Len {
		before := len(l.picks)
		err := l.lookUp(b, row, keepGoing, emit)
		if dbms.AsRefusal(err) != nil {
			l.picks, l.values = l.picks[:before], l.values[:before*len(l.Fields)]
			if b.Reject(row, err); !keepGoing || b.Doomed() {
				break
			}
		} else if errors.Is(err, errDoomed) {
			break
		} else if err != nil {
			return err
		} else if err := l.emitIfFull(b, emit); err != nil {
			return err
		}
	}
	l.finish(b)
	return nil
}

func (l *Lookup) lookUp(b *record.Batch, row int, keepGoing bool, emit engine.Emit) error {
	if err := l.query.bind(b, row, l.input); err != nil {
		return err
	}
	if l.Cache {
		l.key = l.key[:0]
		for _, arg := range l.query.args {
			start := len(l.key)
			l.key, _ = value.AppendText(l.key, arg)
			l.key = dbms.AppendLong(append(l.key, byte(arg.Kind())), int64(len(l.key)-start))
		}
		if values, ok := l.cache[string(l.key)]; ok {
			return l.take(row, values, 0, true)
		}
	}
	cursor, release, err := l.start(keepGoing)
	defer release()
	if err != nil {
		return err
	}
	for found := int64(0); ; {
		values, last, err := l.fetch(cursor)
		if err == nil && found == 0 && last && l.Cache {
			l.remember(values)
		}
		if err == nil {
			err = l.take(row, values, found, last)
		}
		if err != nil && found > 0 {
			return errors.New(err.Error()) // no longer a bad row, as its earlier results have gone on
		}
		if found += int64(len(values) / len(l.Fields)); last {
			return err
		} else if err != nil || l.Limit > 0 && found >= l.Limit {
			return cmp.Or(drain(cursor), err)
		} else if err := l.emitIfFull(b, emit); err != nil {
			return err
		}
	}
}

func drain(cursor dbms.Cursor) error {
	for chunk := (dbms.Chunk{}); ; chunk.Reset() {
		if err := cursor.Fetch(&chunk); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// start runs the query. In the run's transaction its result is set aside, as the steps below may need the connection.
func (l *Lookup) start(keepGoing bool) (_ dbms.Cursor, release func(), err error) {
	if l.conn != nil {
		cursor, err := l.query.prepared.Query(l.ctx, l.query.args)
		return cursor, func() {}, err
	}
	result := &spool{}
	return result, result.close, l.db.attempt(keepGoing && !l.db.IsFile(), func() error {
		cursor, err := l.query.prepared.Query(l.ctx, l.query.args)
		if err != nil {
			return err
		}
		return result.fill(cursor)
	})
}

// fetch returns the values of the next rows, which borrow nothing that is reused.
func (l *Lookup) fetch(cursor dbms.Cursor) (values []value.Value, last bool, err error) {
	var chunk dbms.Chunk
	if err = cursor.Fetch(&chunk); err != nil && !errors.Is(err, io.EOF) {
		return nil, true, err
	}
	last, values = err != nil, make([]value.Value, chunk.Rows*len(l.Fields))
	arena, data := value.Arena{Copying: true}, chunk.Data
	for i := range values {
		var cell value.Value
		cell, data = dbms.NextCell(data)
		if values[i], err = l.value(i%len(l.Fields), cell, &arena); err != nil {
			return nil, last, &dbms.Refusal{Err: err}
		}
	}
	return values, last, nil
}

func (l *Lookup) remember(values []value.Value) {
	size := len(l.key) + (len(values)+4)*valueBytes
	for _, v := range values {
		if v.Kind().IsText() || v.Kind() == value.Bytes {
			size += len(v.Str())
		}
	}
	if l.cached += size; l.cached > mostCached {
		l.cached = size
		clear(l.cache)
	}
	l.cache[string(l.key)] = values
}

// take adds result rows to those that are pending. before is how many the row has had.
func (l *Lookup) take(row int, values []value.Value, before int64, last bool) error {
	n := int64(len(values) / len(l.Fields))
	switch {
	case l.One && before+n > 1:
		return l.refuse("several rows", "say rows: first or rows: all")
	case l.Limit > 0:
		n = min(n, l.Limit-before)
	}
	if before+n == 0 && last && l.DropMissing {
		l.dropped++
	} else if before+n == 0 && last {
		if values, n = l.Defaults, 1; values == nil {
			return l.refuse("no row", "say missing: keep or missing: skip")
		}
	}
	for range n {
		l.picks = append(l.picks, int32(row))
	}
	l.values = append(l.values, values[:int(n)*len(l.Fields)]...)
	return nil
}

func (l *Lookup) refuse(result, cure string) error {
	var bound []string
	for i, slot := range l.query.Slots {
		if slot < 0 {
			text, _ := value.AppendText(nil, l.query.args[i])
			bound = append(bound, l.input[l.query.sql.Bind[^slot]].Name+" "+diag.Quote(string(text)))
		}
	}
	if bound != nil {
		result += " for " + strings.Join(bound, ", ")
	}
	return &dbms.Refusal{Err: diag.WithHint(errors.New("the query gives "+result), "if that is expected, %s", cure)}
}

func (l *Lookup) emitIfFull(b *record.Batch, emit engine.Emit) error {
	if len(l.picks) < mostPending {
		return nil
	}
	l.out.Fork(b)
	l.finish(&l.out)
	return emit(&l.out)
}

// finish turns the input's rows into those that are pending.
func (l *Lookup) finish(b *record.Batch) {
	if l.Alone {
		b.Columns = b.Columns[:0]
	}
	b.Select(l.picks)
	for _, column := range l.Added {
		values := b.NewValues(b.Len)
		for row := range values {
			values[row] = l.values[row*len(l.Fields)+column]
		}
		b.Columns = append(b.Columns, record.Column{Values: values})
	}
	b.Skipped += l.dropped
	l.picks, l.values, l.dropped = l.picks[:0], l.values[:0], 0
}
