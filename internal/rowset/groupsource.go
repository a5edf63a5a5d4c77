package rowset

import (
	"context"
	"encoding/binary"
	"io"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
)

// AsGatherer returns the same step in a form that gives its rows on all cores, or nil if it has none.
func (g *group) AsGatherer() engine.Gatherer {
	if g.neighbours && !g.keepsAll {
		return nil
	}
	return &groupSource{group: g, cursor: store.Cursor{Store: &g.totals}}
}

// groupSource is a group that gives no row until its input has ended.
type groupSource struct {
	*group
	// next is the first group that no reader has had. With keepsAll, cursor is at the totals of the one before it.
	next   int
	cursor store.Cursor
	ended  bool
}

func (s *groupSource) Size() int64              { return -1 }
func (s *groupSource) Intake(int) engine.Intake { return s }
func (s *groupSource) Write([]byte) error       { return nil }
func (s *groupSource) NewEncoder() engine.Encoder {
	return &groupReader{grouper: &s.grouper, take: s.take}
}

func (s *groupSource) NewReader() engine.Reader {
	if s.keepsAll {
		return &heldRange{groupSource: s}
	}
	return &groupRange{groupSource: s}
}

// Encode takes rows in turn, and leaves nothing to write.
func (r *groupReader) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	return dst, r.Run(b, keepGoing, nil)
}

// groupRange gives the groups from first up to end.
type groupRange struct {
	*groupSource
	first, end int
}

func (r *groupRange) Next(context.Context) (int, error) {
	if r.openEmpty(); r.next == r.heads.Len() {
		return 0, io.EOF
	}
	r.first = r.next
	for size := 0; r.next < min(r.first+batchRows(len(r.schema)), r.heads.Len()) && size < batchBytes; r.next++ {
		size += len(r.heads.At(r.next))
	}
	r.end = r.next
	return 0, nil
}

func (r *groupRange) Decode(b *record.Batch, _ bool) error {
	w := builder{origins: r.out.origins}
	w.start(b, len(r.schema), r.end-r.first)
	for at := r.first; at < r.end; at++ {
		d := engine.NewDecoder(r.heads.At(at))
		w.addRow(&d)
		w.fill(&d, 0, len(r.columns))
		for i, a := range r.aggregates {
			v, err := a.Result(at, &b.Arena)
			if err != nil {
				return err
			}
			w.set(len(r.columns)+i, v)
		}
	}
	return nil
}

// heldRange gives some of the rows that were held, each with the aggregates of its group.
type heldRange struct {
	*groupSource
	portion store.Portion
	count   int
	// sums has a record of the aggregates for each run of neighbours among them.
	sums store.Record
}

func groupOf(held store.Record) int {
	number, _ := binary.Uvarint(held.Key())
	return int(number)
}

// finish keeps the aggregates of the open groups: those of the last neighbours after the others', or else in heads.
func (s *groupSource) finish() (err error) {
	if s.ended = true; s.neighbours && s.heads.Len() > 0 {
		return s.close(nil)
	}
	for at := 0; at < s.heads.Len() && err == nil; at++ {
		s.scratch, err = s.appendResults(s.scratch[:0], at, false)
		s.heads.Set(at, s.scratch)
	}
	return err
}

func (r *heldRange) Next(context.Context) (int, error) {
	if !r.ended {
		if err := r.finish(); err != nil {
			return 0, err
		}
	}
	more, err := r.rows.Next(&r.portion)
	if err == nil && !more {
		err = io.EOF
	}
	r.count, r.sums = 0, r.sums[:0]
	for held := r.portion.Records(); err == nil && len(held) > 0; held, r.count = held.Rest(), r.count+1 {
		starts := r.neighbours && groupOf(held) == r.next
		if starts {
			err, r.next = r.cursor.Advance(), r.next+1
		}
		if err == nil && (starts || r.neighbours && r.count == 0) {
			r.sums = append(r.sums, r.cursor.Record[:r.cursor.Record.Size()]...)
		}
	}
	return 0, err
}

func (r *heldRange) Decode(b *record.Batch, _ bool) error {
	w, held, sums := builder{origins: r.out.origins}, r.portion.Records(), r.sums
	w.start(b, len(r.schema), r.count)
	for number := groupOf(held); len(held) > 0; held = held.Rest() {
		var totals []byte
		switch {
		case !r.neighbours:
			totals = r.heads.At(groupOf(held))
		case groupOf(held) != number:
			number, sums = groupOf(held), sums.Rest()
			fallthrough
		default:
			totals = sums.Body()
		}
		row, whole := engine.NewDecoder(held.Body()), engine.NewDecoder(totals)
		w.addRow(&row)
		w.fill(&row, 0, len(r.columns))
		for i, a := range r.aggregates {
			if column := len(r.columns) + i; a.Running {
				w.set(column, row.Value(column))
			} else {
				w.set(column, whole.Value(column))
			}
		}
	}
	return nil
}

// drain hands on all that a reader gives.
func drain(ctx context.Context, reader engine.Reader, b *record.Batch, emit engine.Emit) error {
	for {
		_, err := reader.Next(ctx)
		if err == io.EOF { //nolint:errorlint // a failure may wrap it
			return nil
		}
		if b.Reset(); err == nil {
			err = reader.Decode(b, false)
		}
		if err == nil {
			err = emit(b)
		}
		if err != nil {
			return err
		}
	}
}
