package rowset

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
	"github.com/rowsmith/rowsmith/internal/rowset/paged"
)

// Thinning is a step before a sort whose only use is to make neighbours of equal rows, for a group or a unique. It does
// that step's work in a hash table, and lets through only the first row of each key, so that there is little to sort.
//
// Once the table is large or seldom hit, it lets all rows through. The sort is stable, so the group then takes up each
// aggregate where this step left it, with the same rows in the same order as it would have had. Bad rows always go
// through, to fail where they would have.
type Thinning struct {
	grouper
	schema  record.Schema
	budget  int
	dropped atomic.Int64
	kept    []int32
	// held is the memory that it has taken.
	held int

	// lastFor, unless it is nil, is a group that wants each key's last row. lasts holds that, and stamps the latest
	// batch that had one.
	lastFor *group
	lasts   paged.Shelf
	stamps  paged.List[int]
	batches int
	scratch []byte
}

// NewThinning returns a step that lets all rows through, unless Serve says otherwise.
func NewThinning(schema record.Schema) *Thinning {
	t := &Thinning{schema: schema, grouper: grouper{idle: &atomic.Bool{}}}
	t.idle.Store(true)
	return t
}

// Serve starts the thinning, if that can't change what next makes of the sort's rows.
func (t *Thinning) Serve(sort *Sort, next any) {
	switch next := next.(type) {
	case *unique:
		if !next.rejects {
			t.start(sort, &next.grouper)
		}
	case *group:
		if next.keepsAll || next.rejectsLater || next.numbersGroups || !t.start(sort, &next.grouper) {
			return
		}
		if next.thinning = t; next.keepsLast {
			t.lastFor = next
		}
	}
}

// start reports whether the sort makes neighbours of just those rows that by takes for equal.
func (t *Thinning) start(sort *Sort, by *grouper) bool {
	if !by.neighbours || !covers(sort.in.keys, by.keys) || !covers(by.keys, sort.in.keys) {
		return false
	}
	t.keys, t.aggregates, t.budget = by.keys, by.aggregates, min(sort.in.store.Budget, int(by.limit))/4
	t.open(0)
	t.idle.Store(false)
	return true
}

// resume hands the aggregates of a key to group 0, and returns the group that had them, or 0 if none did.
func (t *Thinning) resume(hash uint32, rowKey string) int {
	number := 1 + t.seen.Find(hash, rowKey)
	if number > 0 {
		for _, a := range t.aggregates {
			a.Resume(number)
		}
	}
	return number
}

// covers reports whether rows that have equal keys by all have equal keys by some.
func covers(all, some key.Columns) bool {
	return !slices.ContainsFunc(some, func(c *key.Column) bool { return !slices.ContainsFunc(all, c.EquatesLike) })
}

// Dropped returns how many rows have been spared the sort.
func (t *Thinning) Dropped() int64 { return t.dropped.Load() }

func (t *Thinning) Schema() record.Schema { return t.schema }
func (t *Thinning) Ordered() bool         { return t.keys != nil }
func (t *Thinning) NewWorker(context.Context) (engine.Worker, error) {
	return &groupReader{grouper: &t.grouper, take: t.take}, nil
}

func (t *Thinning) take(r *groupReader, b *record.Batch, _ bool, _ engine.Emit) error {
	t.kept = t.kept[:0]
	for row, number := range t.numbers {
		if number < 0 || t.firsts[row] {
			t.kept = append(t.kept, int32(row))
		}
		if number < 0 {
			continue
		}
		// Group 0 is left to the neighbours.
		if t.numbers[row]++; t.firsts[row] {
			t.open(1 + int(number))
		}
	}
	if t.accumulate(r, b, b.Len); t.lastFor != nil {
		if err := t.keepLasts(b); err != nil {
			return err
		}
	}
	dropped := t.dropped.Add(int64(b.Len - len(t.kept)))
	b.Select(t.kept)

	const manyKeys, fewHits = 1 << 16, 32
	t.held = t.size() + t.lasts.Size()
	t.idle.Store(t.held > t.budget || t.seen.Len() > max(manyKeys, fewHits*int(dropped)))
	return nil
}

func (t *Thinning) keepLasts(b *record.Batch) (err error) {
	g := t.lastFor
	for t.batches++; t.stamps.Len() <= t.seen.Len(); {
		t.stamps.Add(0)
	}
	origin := g.out.origins.number(b.Origin)
	for row := b.Len - 1; row >= 0 && err == nil; row-- {
		if number := int(t.numbers[row]); number > 0 && *t.stamps.At(number) != t.batches {
			*t.stamps.At(number) = t.batches
			t.scratch, err = appendRow(t.scratch[:0], origin, b, row, g.columns)
			t.lasts.Set(number, t.scratch)
		}
	}
	return err
}
