package rowset

import (
	"slices"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/aggregate"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
)

// grouper says which group each row is in.
type grouper struct {
	keys       key.Columns
	aggregates []*aggregate.Aggregate
	neighbours bool
	limit      memoryLimit

	seen     keyed.Index
	previous []byte
	started  bool
	// numbers holds the group of each row of a batch, or -1 if it is bad, and firsts whether it is its first.
	// Neighbours are all in group 0.
	numbers []int32
	firsts  []bool
	// added is how many of those rows are in the aggregates.
	added  int
	failed bool

	// idle, unless it is nil, may say that rows are to be let through as they are.
	idle *atomic.Bool
}

func newGrouper(spec *flow.Gathering, schema record.Schema) (grouper, error) {
	keys, err := key.Of(schema, spec.By, key.Equality)
	return grouper{keys: keys, neighbours: spec.Neighbours.Value || len(keys) == 0, limit: limitOf(spec.LimitMB)}, err
}

// number fills numbers and firsts.
func (g *grouper) number(keys *key.Batch, rows int) {
	g.numbers, g.firsts = slices.Grow(g.numbers[:0], rows)[:rows], slices.Grow(g.firsts[:0], rows)[:rows]
	g.added = 0
	keys.Warm(&g.seen)
	for row := range rows {
		number, first := 0, false
		hash, rowKey := keys.Row(row)
		switch _, bad := keys.Check(row); {
		case bad != nil:
			number = -1
		case !g.neighbours:
			number, first = g.seen.Number(hash, rowKey)
		case !g.started || rowKey != string(g.previous):
			g.previous, g.started, first = append(g.previous[:0], rowKey...), true, true
		}
		g.numbers[row], g.firsts[row] = int32(number), first
	}
}

func (g *grouper) open(group int) {
	for _, a := range g.aggregates {
		a.Open(group)
	}
}

// accumulate adds the rows of the batch before end to the aggregates, as far as it hasn't yet. If that goes wrong it
// fails the run, and reports false from then on.
func (g *grouper) accumulate(r *groupReader, b *record.Batch, end int) bool {
	for i := 0; i < len(g.aggregates) && !g.failed; i++ {
		if row, err := g.aggregates[i].Add(&r.values[i], g.numbers[:end], g.added); err != nil {
			b.Reject(row, &record.Fatal{Err: err})
			g.failed = true
		}
	}
	g.added = end
	return !g.failed
}

// size returns the memory that the keys and the aggregates take.
func (g *grouper) size() int {
	size := g.seen.Bytes()
	for _, a := range g.aggregates {
		size += a.Size()
	}
	return size
}

// checkSize refuses to hold more than the limit. besides is what is held apart from those.
func (g *grouper) checkSize(besides int) error {
	return g.limit.check(g.size()+besides, "the groups", "sort the rows first and add neighbours: true")
}

func (g *grouper) isIdle() bool { return g.idle != nil && g.idle.Load() }

// groupReader is a worker of a step that has a grouper. It reads keys and values, and so finds the bad rows, before its
// turn. All that can make a row bad thus comes before it counts for anything.
type groupReader struct {
	grouper *grouper
	// take does the rest, once the rows have been numbered.
	take func(r *groupReader, b *record.Batch, keepGoing bool, emit engine.Emit) error

	keys   key.Batch
	values []aggregate.Values
	ready  bool
}

// NewForerunner implements [engine.Anticipating].
func (r *groupReader) NewForerunner() interface {
	engine.Worker
	engine.Forerunner
} {
	return &groupReader{grouper: r.grouper, take: r.take}
}

func (r *groupReader) Forerun(b *record.Batch, _ bool) {
	if r.grouper.isIdle() {
		return
	}
	if r.values == nil {
		r.values = make([]aggregate.Values, len(r.grouper.aggregates))
	}
	r.keys.Read(r.grouper.keys, b)
	for i, a := range r.grouper.aggregates {
		a.Read(&r.values[i], b, r.keys.Fail)
	}
	r.ready = true
}

func (r *groupReader) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	if r.grouper.isIdle() {
		return nil
	}
	if !r.ready {
		r.Forerun(b, keepGoing)
	}
	r.ready = false
	r.grouper.number(&r.keys, b.Len)
	return r.take(r, b, keepGoing, emit)
}
