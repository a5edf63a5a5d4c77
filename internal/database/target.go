package database

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/database/postgres"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Options says what a target loads, and how.
type Options struct {
	Table string
	// Mode is empty if the table must be new.
	Mode dbms.Mode
	// Columns, unless it is nil, lists all that are written but for the Key.
	Columns         []Mapping
	Key, InsertOnly []string
	// MustExist forbids creating the table.
	AllowEmpty, MustExist                  bool
	MatchNulls, MustMatch, Round, Truncate bool
	// Rejects says that the step has a place for bad rows.
	Rejects bool
	// Zone is where a time without an offset is.
	Zone *date.Zone
	At   diag.Span
}

// Mapping is a column of the table, and the position of the field that fills it.
type Mapping struct {
	Column string
	Field  int
}

// Target loads a table.
type Target struct {
	Options
	db *Database
	// mayCreate says that the table wasn't there when the flow was built, and surveys that it then waits for Settle.
	mayCreate, surveys bool

	schema     record.Schema
	load       *dbms.Load
	loader     dbms.Loader
	fields     []int
	conformers []dbms.Conformer
	// scales has an entry for each field, in SQLite.
	scales []scales
	// failure is what went wrong in Settle.
	failure error
	// live holds the foreign keys that pointed at the rows that were replaced.
	live []dbms.Reference

	segments segments
	rows     int64
}

// NewTarget looks at the table, and refuses rows of that schema if it couldn't take them. It changes nothing.
func (d *Database) NewTarget(ctx context.Context, options Options, schema record.Schema) (*Target, error) {
	if options.Truncate && d.address.syntax != postgres.Syntax {
		return nil, diag.Errorf(options.At, "truncate is only for PostgreSQL").Hint("leave it out: the old rows are then deleted, inside the transaction")
	}
	t := &Target{Options: options, db: d, schema: schema, mayCreate: true}
	if d.targets = append(d.targets, t); d.IsFile() {
		t.scales = make([]scales, len(schema))
	}
	conn, err := d.connect(ctx, dbms.Reading)
	var table *dbms.Table
	switch {
	case err == nil:
		defer conn.Close()
		if table, err = conn.Describe(ctx, dbms.ParseName(t.Table)); err != nil {
			return nil, diag.At(t.At, err)
		}
	case !d.IsFile() || !errors.Is(err, ErrUnreachable):
		return nil, err
	}
	switch {
	case d.setUp: // a statement above may yet create, alter or drop the table
	case table == nil:
		_, _, err = t.newColumns(schema)
		return t, err
	default:
		t.mayCreate = false
		return t, t.existing(table)
	}
	return t, nil
}

func (t *Target) cannot(verb string, err error) error {
	return diag.At(t.At, fmt.Errorf("can't %s table %s: %w", verb, diag.Quote(t.Table), err))
}

func (t *Target) existing(table *dbms.Table) error {
	if table.Unwritable != nil {
		return t.cannot("load", table.Unwritable)
	}
	if t.Mode == "" {
		return diag.Errorf(t.At, "table %s exists already", diag.Quote(t.Table)).
			Hint("say what to do with its rows: mode: append, mode: replace, or mode: upsert with a key")
	}
	return t.match(table)
}

// Unsettled asks for the shapes of a new table's columns.
func (t *Target) Unsettled(field *record.Field, _ bool) bool {
	_, settled := field.Settled()
	written := t.Columns == nil || slices.ContainsFunc(t.mappings(), func(m Mapping) bool { return t.schema[m.Field].Name == field.Name })
	unsettled := t.mayCreate && written && !settled
	t.surveys = t.surveys || unsettled
	return unsettled
}

// Open joins the transaction. A table that waits for Settle is made and dropped, so that a refusal comes before any row.
func (t *Target) Open(ctx context.Context, _ record.Schema) error {
	return t.db.join(ctx, func() error {
		table, err := t.db.conn.Describe(t.db.ctx, dbms.ParseName(t.Table))
		if err != nil {
			return diag.At(t.At, err)
		} else if table != nil || !t.surveys {
			return t.start(t.schema)
		}
		if table, err = t.create(t.schema); err != nil {
			return err
		}
		return t.db.conn.Drop(t.db.ctx, table)
	})
}

// Settle creates the table.
func (t *Target) Settle(settled record.Schema) {
	if t.loader == nil {
		t.db.mu.Lock()
		defer t.db.mu.Unlock()
		t.failure = t.start(settled)
	}
}

// start finds or creates the table, and readies the load.
func (t *Target) start(settled record.Schema) error {
	table, err := t.db.conn.Describe(t.db.ctx, dbms.ParseName(t.Table))
	switch {
	case err != nil:
		return diag.At(t.At, err)
	case table != nil:
		err = t.existing(table)
	case !t.mayCreate:
		err = diag.At(t.At, noTable(t.Table))
	default:
		if table, err = t.create(settled); err == nil {
			err = t.match(table)
		}
	}
	if err != nil {
		return err
	}
	if t.loader, err = t.db.conn.NewLoader(t.db.ctx, t.load); err != nil {
		return t.cannot("load", err)
	}
	return nil
}

func (t *Target) create(settled record.Schema) (*dbms.Table, error) {
	columns, key, err := t.newColumns(settled)
	if err != nil {
		return nil, err
	}
	table, err := t.db.conn.Create(t.db.ctx, dbms.ParseName(t.Table), columns, key)
	if err == nil && table == nil {
		err = errors.New("it can't be found by that name")
	}
	if err != nil {
		return nil, t.cannot("create", err)
	}
	return table, nil
}

// Ordered reports whether each batch is stored as it comes: so that rows can be rejected, or so that they reach the
// database before those of a later step, which may point at them.
func (t *Target) Ordered() bool { return t.Rejects || t.db.writers() > 1 }

// NewEncoder returns one worker's encoder.
func (t *Target) NewEncoder() engine.Encoder { return newEncoder(t) }

// Prepare stores the last rows, and makes every check.
func (t *Target) Prepare() error {
	if t.failure != nil {
		return t.failure
	}
	if err := t.flush(); err != nil {
		return err
	}
	if err := t.segments.wait(); err != nil {
		return err
	}
	if t.Mode == dbms.Replace && t.rows == 0 && !t.AllowEmpty {
		return diag.Errorf(t.At, "there are no rows to replace those of table %s with", diag.Quote(t.Table)).
			Hint("if the table may be left empty, add allow_empty: true")
	}
	if err := t.loader.Finish(t.db.ctx); err != nil {
		return t.cannot("load", err)
	}
	return t.db.prepare()
}

// Commit commits all that the run has done in the database.
func (t *Target) Commit() error { return t.db.commit() }

// Close ends the transaction.
func (t *Target) Close() {
	t.db.cancel()
	_ = t.segments.wait() // the run has failed already, or there is nothing to wait for
	t.db.close()
}
