package database

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/database/dbms"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// encoder is one worker's share of a load.
type encoder struct {
	*Target
	row []value.Value
	// keys holds the places in row that may not be null.
	keys []int
	// data holds the encoded rows that are stored at once, and kept where each row stands in its batch.
	data   []byte
	bounds []int
	kept   []int32
}

func newEncoder(t *Target) *encoder {
	e := &encoder{Target: t, row: make([]value.Value, len(t.fields))}
	if t.Mode == dbms.Upsert && !t.MatchNulls && t.failure == nil {
		for _, key := range t.load.Keys {
			e.keys = append(e.keys, t.load.Place(key))
		}
	}
	return e
}

// Forerun encodes the rows of an ordered target, while the database takes an earlier batch.
func (e *encoder) Forerun(b *record.Batch, keepGoing bool) {
	if e.failure == nil && len(e.row) > 0 {
		e.data = e.appendRows(e.data[:0], b, keepGoing)
	}
}

// Encode stores the rows if the target is ordered. If not, it gives them to Write as a frame: the length of the rows,
// the rows, the origin, and each row's end and line.
func (e *encoder) Encode(dst []byte, b *record.Batch, keepGoing bool) (_ []byte, err error) {
	switch {
	case e.failure != nil:
		return dst, e.failure
	case len(e.row) == 0:
		return dst, e.cannot("load", errors.New("the rows have no fields"))
	case e.Ordered():
		err = e.store(b, keepGoing)
	default:
		start := len(dst) + 8
		dst = e.appendRows(binary.LittleEndian.AppendUint64(dst, 0), b, keepGoing)
		binary.LittleEndian.PutUint64(dst[start-8:], uint64(len(dst)-start))
		dst = append(binary.AppendUvarint(dst, uint64(len(b.Origin))), b.Origin...)
		dst = binary.AppendUvarint(dst, uint64(len(e.kept)))
		for i, row := range e.kept {
			dst = binary.AppendUvarint(binary.AppendUvarint(dst, uint64(e.bounds[i+1]-start)), uint64(b.Lines[row]))
		}
	}
	if len(e.kept) < b.Len {
		b.Select(e.kept)
	}
	return dst, err
}

func (e *encoder) appendRows(dst []byte, b *record.Batch, keepGoing bool) []byte {
	e.bounds, e.kept = append(e.bounds[:0], len(dst)), e.kept[:0]
	for row := range b.Len {
		if err := e.conformRow(b, row); err == nil {
			dst = e.loader.AppendRow(dst, e.row)
			e.bounds, e.kept = append(e.bounds, len(dst)), append(e.kept, int32(row))
		} else if b.Reject(row, err); !keepGoing || b.Doomed() {
			break
		}
	}
	return dst
}

func (e *encoder) conformRow(b *record.Batch, row int) (err error) {
	for i, field := range e.fields {
		if e.row[i], err = e.conformers[i].Conform(b.Value(row, field), &b.Arena); err != nil {
			return err
		}
	}
	for _, key := range e.keys {
		if e.row[key].IsNull() {
			return diag.WithHint(fmt.Errorf("the key column %s is null", diag.Quote(e.load.Columns[key].Name)), "to have one null match another, add match_nulls: true")
		}
	}
	return nil
}

// store stores the encoded rows, and leaves out of kept those that the database refuses.
func (e *encoder) store(b *record.Batch, keepGoing bool) error {
	e.db.mu.Lock()
	defer e.db.mu.Unlock()
	rows, all := dbms.Rows{Data: e.data, Bounds: e.bounds}, e.kept
	e.kept = e.kept[:0]
	for done := 0; done < len(all) && e.db.doom == nil; done++ {
		stored, err := e.loader.Store(e.db.ctx, rows.Slice(done, len(all)))
		e.kept, e.rows, done = append(e.kept, all[done:done+stored]...), e.rows+int64(stored), done+stored
		if refusal := dbms.AsRefusal(err); refusal == nil {
			if err != nil {
				return err
			}
		} else if b.Reject(int(all[done]), explain(refusal)); !keepGoing {
			break
		}
	}
	slices.SortStableFunc(b.Rejects, func(a, b record.Reject) int { return cmp.Compare(a.Line, b.Line) })
	return nil
}

// explain puts the columns at fault before the database's own words.
func explain(refusal *dbms.Refusal) error {
	quoted := make([]string, len(refusal.Columns))
	for i, name := range refusal.Columns {
		quoted[i] = diag.Quote(name)
	}
	switch len(quoted) {
	case 0:
		return refusal.Err
	case 1:
		return fmt.Errorf("column %s: %w", quoted[0], refusal.Err)
	}
	return fmt.Errorf("columns %s: %w", strings.Join(quoted, ", "), refusal.Err)
}
