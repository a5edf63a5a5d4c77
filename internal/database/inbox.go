package database

// This file loads a table with rows that other processes send. They put them as text in a table of the run's own, the
// inbox, in parcels. The run's transaction then moves those parcels that count, so it alone changes the user's table.

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Inbox is a table in which a target's rows wait.
type Inbox struct {
	*dbms.JDBC
	// Insert takes the name of a parcel, the row's number in it, and its Cells. Drop removes the inbox.
	Table, Insert, Drop string
	Cells               []string

	target *Target
}

// Database returns the one that the target loads.
func (t *Target) Database() *Database { return t.db }

// NewInbox describes one, and creates nothing. An error says why JDBC can't reach the server.
func (t *Target) NewInbox() (_ *Inbox, err error) {
	in := &Inbox{Table: "rowsmith_inbox_" + strings.ToLower(rand.Text()[:16]), target: t}
	if t.load != nil {
		in.Table = t.db.address.syntax.Quote(dbms.ParseName(t.load.Table.SQL).Schema) + "." + in.Table
	} else if schema := dbms.ParseName(t.Table).Schema; schema != "" {
		in.Table = t.db.address.syntax.Quote(schema) + "." + in.Table
	}
	for i := range t.mappings() {
		in.Cells = append(in.Cells, fmt.Sprint("c", i))
	}
	in.Insert = fmt.Sprintf("INSERT INTO %s VALUES (?, ?%s)", in.Table, strings.Repeat(", ?", len(in.Cells)))
	in.Drop = "DROP TABLE IF EXISTS " + in.Table
	in.JDBC, err = t.db.remote().JDBC(&t.db.address.server)
	return in, err
}

// Create comes before the target is opened, as a transaction of MySQL's can't read a table that is newer than itself.
func (in *Inbox) Create(ctx context.Context) error {
	return in.run(ctx, in.target.db.remote().InboxSQL(in.Table, "parcel varchar(32), place integer, PRIMARY KEY (parcel, place)", in.Cells))
}

// Remove comes after the target is closed. It goes ahead though ctx has ended.
func (in *Inbox) Remove(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	return in.run(ctx, in.Drop)
}

func (in *Inbox) run(ctx context.Context, sql string) error {
	conn, err := in.target.db.connect(ctx, dbms.Writing)
	if err != nil {
		return err
	}
	defer conn.Close()
	_, err = dbms.Run(ctx, conn, sql)
	return err
}

// Spelling is all that it takes to turn rows into the cells of an inbox.
type Spelling struct {
	Packed
	Fields, Keys []int
	Zone         string
	Round        bool
}

// Spelling is that of a target that is open and settled. An error says why only this process can spell the rows.
func (in *Inbox) Spelling() (*Spelling, error) {
	t := in.target
	if t.failure != nil {
		return nil, t.failure
	}
	var columns []dbms.Column
	for _, column := range t.load.Columns {
		columns = append(columns, *column)
	}
	packed, err := t.db.pack(columns, true)
	return &Spelling{packed, t.fields, newEncoder(t).keys, t.Zone.Name(), t.Round}, err
}

// Speller returns what appends the cells of a batch, as a chunk holds them. It stops at a row that the table can't hold.
func (s *Spelling) Speller(schema record.Schema) (func([]byte, *record.Batch) ([]byte, error), error) {
	zone, err := date.LoadZone(s.Zone)
	s.unpack()
	e := &encoder{Target: &Target{fields: s.Fields, load: &dbms.Load{}}, row: make([]value.Value, len(s.Fields)), keys: s.Keys}
	for i, field := range s.Fields {
		e.load.Columns = append(e.load.Columns, &s.Columns[i])
		e.conformers = append(e.conformers, dbms.Conformer{Field: &schema[field], Column: &s.Columns[i], Zone: zone, Round: s.Round})
	}
	remote, text := s.remote(), []byte(nil)
	return func(dst []byte, b *record.Batch) ([]byte, error) {
		for row := range b.Len {
			if err := e.conformRow(b, row); err != nil {
				return dst, errBadRow
			}
			for _, v := range e.row {
				if v.IsNull() {
					dst = dbms.AppendNull(dst)
				} else if text = remote.AppendText(text[:0], v); utf8.Valid(text) {
					dst = dbms.AppendRun(dst, value.String, text)
				} else {
					return dst, errBadRow // Java would mend it
				}
			}
		}
		return dst, nil
	}, err
}

// errBadRow says that there is one, and leaves it to an ordinary load to say which.
var errBadRow = errors.New("the table can't take every row")

// Parcel is so many rows of an inbox. Its name needs no quoting.
type Parcel struct {
	Name string
	Rows int64
}

// Move stores the parcels in order. If they can't all be stored it says why, and the target is as it was.
func (in *Inbox) Move(parcels []Parcel) (why, _ error) {
	t := in.target
	var selected []dbms.Parcel
	for _, p := range parcels {
		selected = append(selected, dbms.Parcel{From: fmt.Sprintf("FROM %s WHERE parcel = '%s' ORDER BY place", in.Table, p.Name), Rows: int(p.Rows)})
	}
	err := t.db.attempt(true, func() error {
		if why = t.loader.(dbms.Mover).Move(t.db.ctx, in.Cells, selected); why == nil || errors.Is(why, dbms.ErrLost) {
			return why
		}
		return &dbms.Refusal{Err: why}
	})
	switch {
	case dbms.AsRefusal(err) != nil && dbms.AsRefusal(why) != nil:
		return errBadRow, nil
	case dbms.AsRefusal(err) != nil:
		return why, nil
	}
	for _, p := range parcels {
		t.rows += p.Rows
	}
	return nil, err
}
