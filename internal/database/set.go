package database

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
)

// Set is the databases of one run. The zero Set is ready. All its steps are made before any is opened.
type Set struct {
	databases map[string]*Database
}

// Database returns the one at an address. Its path, if it has one, is seen from the working folder.
func (s *Set) Database(address *Address) *Database {
	if s.databases == nil {
		s.databases = map[string]*Database{}
	}
	identity := address.identity()
	if s.databases[identity] == nil {
		s.databases[identity] = &Database{address: address}
	}
	return s.databases[identity]
}

// Database is a database, and the transaction that a run's steps share in it.
type Database struct {
	address *Address
	// unreachable remembers a failure to connect, so that only one step waits for it.
	unreachable error

	targets []*Target
	// executes counts the steps that run statements, and setUp says that one so far runs them before any row.
	executes int
	setUp    bool
	// readers are told when the transaction is about to begin.
	readers []func(ctx context.Context, writer dbms.Conn) error

	// mu guards conn, which is nil outside the transaction. ctx ends what it is doing.
	mu     sync.Mutex
	conn   dbms.Conn
	ctx    context.Context
	cancel context.CancelFunc
	// joined and prepared count the steps that have got that far.
	joined, prepared int
	committed        bool
	// doom is the refusal of a row that has failed the run, and may have ruined the transaction. The rows before it are
	// still on their way, and are dropped so that its error is the one reported.
	doom *dbms.Refusal
}

// IsFile reports whether the database is SQLite.
func (d *Database) IsFile() bool { return d.address.Path != "" }

// locksReaders reports whether the run's own locks could shut off its reads. A SQLite file has one lock, and a statement
// can lock any table.
func (d *Database) locksReaders() bool {
	return d.IsFile() || d.executes > 0 || slices.ContainsFunc(d.targets, func(t *Target) bool { return t.Truncate })
}

func (d *Database) writers() int { return len(d.targets) + d.executes }

func (d *Database) connect(ctx context.Context, access dbms.Access) (dbms.Conn, error) {
	if d.unreachable != nil {
		return nil, d.unreachable
	}
	conn, err := d.address.connect(ctx, access)
	if err == nil {
		return conn, nil
	}
	if err = (&ConnectError{err}); errors.Is(err, ErrUnreachable) && !d.IsFile() {
		d.unreachable = err
	}
	return nil, err
}

// ConnectError is the failure to connect.
type ConnectError struct{ error }

func (e *ConnectError) Unwrap() error { return e.error }

// Probe connects for a moment, to see whether that can be done.
func (d *Database) Probe(ctx context.Context) error {
	conn, err := d.connect(ctx, dbms.Reading)
	if err == nil {
		conn.Close()
	}
	return err
}

// join has a step start its work in the transaction. Once the last has, the tables that are replaced are cleared.
func (d *Database) join(ctx context.Context, start func() error) (err error) {
	if d.conn == nil {
		err = d.begin(ctx)
	}
	if err == nil {
		err = start()
	}
	if d.joined++; err == nil && d.joined == d.writers() {
		err = d.clear()
	}
	if err != nil {
		d.close()
	}
	return err
}

func (d *Database) begin(ctx context.Context) (err error) {
	d.ctx, d.cancel = context.WithCancel(ctx)
	if d.conn, err = d.connect(ctx, dbms.Loading); err != nil {
		return err
	}
	for _, tell := range d.readers {
		if err := tell(d.ctx, d.conn); err != nil {
			return err
		}
	}
	return d.conn.Begin(d.ctx)
}

// clear empties the tables that are replaced, each after those that point at it.
func (d *Database) clear() (err error) {
	waiting := slices.DeleteFunc(slices.Clone(d.targets), func(t *Target) bool { return t.Mode != dbms.Replace || t.loader == nil })
	var truncated []string
	for _, t := range waiting {
		if t.Truncate {
			truncated = append(truncated, t.load.Table.SQL)
		}
	}
	for len(waiting) > 0 {
		next := len(waiting) - 1
		for ; ; next-- {
			if waiting[next].live, err = d.liveReferences(waiting[next].load.Table); err != nil {
				return err
			}
			if len(waiting[next].live) == 0 || next == 0 {
				break
			}
		}
		t := waiting[next]
		t.load.Truncated = truncated
		if err := t.loader.Clear(d.ctx, t.live); err != nil {
			return t.cannot("replace", err)
		}
		waiting = slices.Delete(waiting, next, next+1)
	}
	return nil
}

// liveReferences returns the foreign keys by which rows of other tables point at a table.
func (d *Database) liveReferences(table *dbms.Table) (live []dbms.Reference, _ error) {
	references, err := d.conn.Referrers(d.ctx, table)
	for _, r := range references {
		if r.Table == table.SQL {
			continue
		}
		rows, err := dbms.Ask(d.ctx, d.conn, d.pointingRows(r)+" LIMIT 1")
		if err != nil {
			return nil, err
		}
		if len(rows) > 0 {
			live = append(live, r)
		}
	}
	return live, err
}

func (d *Database) pointingRows(r dbms.Reference) string {
	var tests []string
	for _, column := range r.Columns {
		tests = append(tests, "r."+d.address.syntax.Quote(column)+" IS NOT NULL")
	}
	return fmt.Sprintf("SELECT %s FROM %s r WHERE %s", d.address.syntax.List("r.", r.Columns), r.Table, strings.Join(tests, " AND "))
}

// checkReferences fails if a replaced table has lost a row that another points at.
func (d *Database) checkReferences(t *Target) error {
	quote := d.address.syntax.Quote
	for _, r := range t.live {
		var same []string
		for i, column := range r.Columns {
			same = append(same, "t."+quote(r.Keys[i])+" = r."+quote(column))
		}
		lost, err := dbms.Ask(d.ctx, d.conn, fmt.Sprintf("%s AND NOT EXISTS (SELECT 1 FROM %s t WHERE %s) LIMIT 1", d.pointingRows(r), t.load.Table.SQL, strings.Join(same, " AND ")))
		if err != nil {
			return err
		}
		if len(lost) > 0 {
			return t.cannot("replace", fmt.Errorf("the new rows have no %s of %s, which a foreign key of %s points at",
				strings.Join(r.Keys, ", "), diag.Quote(strings.Join(lost[0], ", ")), r.Table))
		}
	}
	return nil
}

// prepare follows a step's last row. After the last step's, it makes the checks that wait for all of them.
func (d *Database) prepare() error {
	if d.prepared++; d.prepared < d.writers() {
		return nil
	}
	if d.doom != nil { // a later step ended the input before that row, which undoes the failure but not the damage
		return d.doom
	}
	for _, t := range d.targets {
		if err := d.checkReferences(t); err != nil {
			return err
		}
	}
	return d.conn.Precommit(d.ctx)
}

func (d *Database) commit() error {
	if d.committed {
		return nil
	}
	d.committed = true
	return commit(d.ctx, d.conn)
}

// commit can't be interrupted, as nobody would then know whether it had happened.
func commit(ctx context.Context, conn dbms.Conn) error {
	err := conn.Commit(context.WithoutCancel(ctx))
	if errors.Is(err, dbms.ErrLost) {
		return diag.WithHint(err, "this was during the commit, so look whether the database has the new rows or the old")
	}
	return err
}

func (d *Database) close() {
	if d.cancel != nil {
		d.cancel()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.conn != nil {
		d.conn.Close()
		d.conn = nil
	}
}

// errDoomed tells a step to drop its rows, and say nothing.
var errDoomed = errors.New("another row has failed the run")

// attempt runs a row's statements. If one is refused and the run is to go on, the transaction is as it was before them.
func (d *Database) attempt(keepGoing bool, do func() error) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	switch {
	case d.doom != nil:
		return errDoomed
	case !keepGoing:
		err := do()
		d.doom = dbms.AsRefusal(err)
		return err
	}
	if _, err := dbms.Run(d.ctx, d.conn, "SAVEPOINT rowsmith_row"); err != nil {
		return err
	}
	failure := do()
	if failure != nil && dbms.AsRefusal(failure) == nil {
		return failure
	} else if failure != nil {
		if _, err := dbms.Run(d.ctx, d.conn, "ROLLBACK TO SAVEPOINT rowsmith_row"); err != nil {
			return err
		}
	}
	if _, err := dbms.Run(d.ctx, d.conn, "RELEASE SAVEPOINT rowsmith_row"); err != nil {
		return err
	}
	return failure
}
