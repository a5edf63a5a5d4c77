package rowset

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/store"
)

// MergeJoin is a join of sorted inputs, an engine.Gatherer. Only the right rows of one key are in memory at a time.
// It must be closed.
type MergeJoin struct {
	join
	origins     origins
	ours, other side
	warns       bool
	started     bool
	warnings    []string

	// run holds the right rows whose key is that of the current left row, and unpaired those yet to be paired with it.
	run, unpaired store.Record
}

type side struct {
	intake
	store.Cursor
	name       string
	previous   []byte
	disordered bool
}

// NewMergeJoin returns a join of rows with those schemas.
func NewMergeJoin(spec *flow.Join, left, right record.Schema) (*MergeJoin, error) {
	shared, err := newJoin(spec, left, right)
	j := &MergeJoin{join: shared, warns: spec.Disorder.Value == "warn"}
	j.ours = side{name: "left", intake: intake{j.leftKeys, allColumns(left), &j.origins, store.Store{Budget: heldBudget}}}
	j.other = side{name: "right", intake: intake{j.rightKeys, j.rightColumns(), &j.origins, store.Store{Budget: heldBudget}}}
	j.ours.Store, j.other.Store = &j.ours.store, &j.other.store
	return j, err
}

func (j *MergeJoin) Size() int64              { return -1 }
func (j *MergeJoin) NewReader() engine.Reader { return &pairReader{join: j} }

func (j *MergeJoin) Intake(input int) engine.Intake {
	if input == 0 {
		return &j.ours.intake
	}
	return &j.other.intake
}

// SortLike has the join sort an input itself, in the place of a sort that OrdersAs it does.
func (j *MergeJoin) SortLike(sort *Sort, input int) {
	[...]*side{&j.ours, &j.other}[input].store = store.Store{Sorts: true, Budget: sort.in.store.Budget}
}

func (j *MergeJoin) Close() error {
	j.ours.store.Close()
	j.other.store.Close()
	return nil
}

func (j *MergeJoin) advance(s *side) error {
	if s.Record != nil {
		s.previous = append(s.previous[:0], s.Record.Key()...)
	}
	if err := s.Advance(); err != nil || s.Record == nil || s.disordered || bytes.Compare(s.previous, s.Record.Key()) <= 0 {
		return err
	}
	d := engine.NewDecoder(rowOf(s.Record))
	message := fmt.Sprintf("the %s rows are not sorted by the key: %s line %d comes too late", s.name, j.origins.names[d.Int()], d.Int())
	if !j.warns {
		return diag.Errorf(diag.Span{}, "%s", message).Hint("sort both inputs by the key, or leave out sorted")
	}
	s.disordered, j.warnings = true, append(j.warnings, "warning: "+message+", so matches may be missed")
	return nil
}

// appendPair appends a record whose key is a left row and whose body is a right one. Either may be empty.
func appendPair(dst, left, right []byte) []byte {
	start := len(dst)
	dst = append(append(store.Open(dst), left...), right...)
	store.Seal(dst, start, len(dst)-len(right))
	return dst
}

// step appends at most one pair, and reports false once both inputs have ended.
func (j *MergeJoin) step(dst []byte) (_ []byte, more bool, err error) {
	left, right := j.ours.Record, j.other.Record
	if len(j.unpaired) > 0 {
		dst = appendPair(dst, rowOf(left), rowOf(j.unpaired))
		if j.unpaired = j.unpaired.Rest(); len(j.unpaired) == 0 {
			if err = j.advance(&j.ours); j.ours.Record != nil && bytes.Equal(j.ours.Record.Key(), j.run.Key()) {
				j.unpaired = j.run
			}
		}
		return dst, true, err
	}
	order := 0
	switch {
	case left == nil && right == nil:
		return dst, false, nil
	case left == nil:
		order = 1
	case right == nil:
		order = -1
	default:
		if order = bytes.Compare(left.Key(), right.Key()); order == 0 && !j.matchNulls && hasNullKey(left) {
			order = -1
		}
	}
	switch {
	case order < 0 && j.keepsLeft:
		dst = appendPair(dst, rowOf(left), nil)
	case order > 0 && j.keepsRight:
		dst = appendPair(dst, nil, rowOf(right))
	case order == 0:
		return dst, true, j.takeRun()
	}
	if order < 0 {
		return dst, true, j.advance(&j.ours)
	}
	return dst, true, j.advance(&j.other)
}

func (j *MergeJoin) takeRun() (err error) {
	j.run = j.run[:0]
	for r := j.other.Record; err == nil && r != nil && bytes.Equal(r.Key(), j.ours.Record.Key()); r = j.other.Record {
		j.run = append(j.run, r[:r.Size()]...)
		if err = j.limit.check(len(j.run), "the right rows of one key", "swap the inputs"); err == nil {
			err = j.advance(&j.other)
		}
	}
	j.unpaired = j.run
	return err
}

type pairReader struct {
	join     *MergeJoin
	pairs    store.Record
	count    int
	warnings []string
}

func (r *pairReader) Next(ctx context.Context) (_ int, err error) {
	j := r.join
	if !j.started {
		if j.started, err = true, j.advance(&j.ours); err == nil {
			err = j.advance(&j.other)
		}
	}
	r.pairs, r.count = r.pairs[:0], 0
	for more, steps := true, 0; err == nil && more && len(r.pairs) < batchBytes/2 && r.count*len(j.schema) < 2*batchValues; steps++ {
		before := len(r.pairs)
		if r.pairs, more, err = j.step(r.pairs); len(r.pairs) > before {
			r.count++
		}
		if steps%4096 == 0 && err == nil {
			err = context.Cause(ctx)
		}
	}
	if r.warnings, j.warnings = j.warnings, nil; err == nil && r.count == 0 && r.warnings == nil {
		err = io.EOF
	}
	return 0, err
}

func (r *pairReader) Decode(b *record.Batch, _ bool) error {
	j := r.join
	w := builder{origins: &j.origins}
	w.start(b, len(j.schema), r.count)
	b.Logs = r.warnings
	for pairs := r.pairs; len(pairs) > 0; pairs = pairs.Rest() {
		left, right := engine.NewDecoder(pairs.Key()), engine.NewDecoder(pairs.Body())
		if len(left.Rest()) == 0 {
			w.addRow(&right)
			if err := j.fillRightOnly(&w, &right); err != nil {
				return err
			}
			continue
		}
		w.addRow(&left)
		if w.fill(&left, 0, len(j.left)); len(right.Rest()) == 0 {
			w.fillNull(len(j.left), len(j.schema))
		} else {
			skipPlace(&right)
			w.fill(&right, len(j.left), len(j.schema))
		}
	}
	return nil
}
