package dbms

import (
	"context"
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/value"
)

// Mode is what a load does with each row.
type Mode string

// Replace stores rows as Append does, once the table has been cleared.
const (
	Append  Mode = "append"
	Replace Mode = "replace"
	Upsert  Mode = "upsert"
	Update  Mode = "update"
	Delete  Mode = "delete"
)

// IsKeyed reports whether the mode looks for each row in the table.
func (m Mode) IsKeyed() bool { return m == Upsert || m == Update || m == Delete }

// Load says how rows are stored in a table.
type Load struct {
	Table *Table
	Mode  Mode
	// Columns are those that each row has, in order. Keys and Changed name some of them.
	Columns       []*Column
	Keys, Changed []string
	// MatchNulls makes a null key equal to another, and MustMatch refuses a row whose key is not in the table.
	MatchNulls, MustMatch bool
	// Rejects says that the load goes on after a refusal.
	Rejects bool
	// Truncated holds the tables whose readers Clear may lock out. Those that point at each other must be emptied at once.
	Truncated []string
}

// Names returns the names of the Columns.
func (l *Load) Names() (names []string) {
	for _, column := range l.Columns {
		names = append(names, column.Name)
	}
	return names
}

// Place returns the position of one of the Columns.
func (l *Load) Place(name string) int { return slices.Index(l.Names(), name) }

// Missing returns the refusal of a row whose key is not in the table.
func (l *Load) Missing(row int) *Refusal {
	return &Refusal{Err: errors.New("no row of the table has this key"), Columns: l.Keys, Row: row}
}

// Loader stores rows, in the connection's transaction.
type Loader interface {
	// AppendRow encodes values that conform to the columns. Several goroutines may call it at once.
	AppendRow(dst []byte, row []value.Value) []byte
	// Clear deletes all the table's rows, and leaves alone those that point at them by the live references.
	Clear(ctx context.Context, live []Reference) error
	// Store stores rows in order, and returns how many. If the error is a [Refusal], it is that of the next row.
	Store(ctx context.Context, rows Rows) (int, error)
	// Finish follows the last row.
	Finish(ctx context.Context) error
}

// Rows is encoded rows. Row i is Data[Bounds[i]:Bounds[i+1]].
type Rows struct {
	Data   []byte
	Bounds []int
}

// Len returns the number of rows.
func (r Rows) Len() int { return max(len(r.Bounds)-1, 0) }

// Slice returns the rows from one position up to another.
func (r Rows) Slice(from, to int) Rows { return Rows{r.Data, r.Bounds[from : to+1]} }

// Bytes returns all the rows, one after another.
func (r Rows) Bytes() []byte { return r.Data[r.Bounds[0]:r.Bounds[r.Len()]] }

// Row returns one row.
func (r Rows) Row(i int) []byte { return r.Data[r.Bounds[i]:r.Bounds[i+1]] }

// Bisector finds the row that is at fault, for a server that takes or refuses many at once. The zero Bisector is ready.
type Bisector struct {
	// window is how many rows to try at once, or 0 for all. It follows how far apart the refused ones are.
	window int
}

// Store is [Loader.Store], given a function that stores all of some rows or none.
func (b *Bisector) Store(rows Rows, try func(Rows) error) (stored int, _ error) {
	const widest = 1 << 20
	// A refusal is known to lie before end, if that is past stored. suspect is the server's word on where.
	end, suspect := 0, -1
	for stored < rows.Len() {
		n := rows.Len() - stored
		switch {
		case suspect >= stored:
			n = max(suspect-stored, 1)
		case end > stored:
			n = (end - stored + 1) / 2
		case b.window > 0:
			n = min(n, b.window)
		}
		err := try(rows.Slice(stored, stored+n))
		switch refusal := AsRefusal(err); {
		case err == nil:
			if stored += n; n == b.window {
				b.window = 2 * n % widest
			}
		case refusal == nil:
			return stored, err
		case n == 1:
			b.window = min(2*stored+1, widest/2)
			return stored, err
		default:
			if end, suspect = stored+n, -1; refusal.Row > 0 && refusal.Row <= n {
				suspect = stored + refusal.Row - 1
			}
		}
	}
	return stored, nil
}
