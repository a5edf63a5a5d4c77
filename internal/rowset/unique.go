package rowset

import (
	"context"
	"errors"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/keyed"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
)

// Transform is a step that takes rows and gives rows. One that is an io.Closer must be closed.
type Transform interface {
	engine.Step
	// WhyOrdered says why the step must see its rows in order, or is empty.
	WhyOrdered() string
}

// grouper says which group each row is in.
type grouper struct {
	keys       key.Columns
	neighbours bool
	limit      memoryLimit

	seen     keyed.Index
	batch    key.Batch
	previous []byte
	started  bool
}

func newGrouper(spec *flow.Gathering, schema record.Schema) (grouper, error) {
	keys, err := key.Of(schema, spec.By, key.Equality)
	return grouper{keys: keys, neighbours: spec.Neighbours.Value || len(keys) == 0, limit: limitOf(spec.LimitMB)}, err
}

// start reads the keys of a batch.
func (g *grouper) start(b *record.Batch) { g.batch.Read(g.keys, b, &g.seen) }

// place returns the number of a row's group, and whether it is its first. Neighbours are always in group 0.
func (g *grouper) place(row int) (group int, first bool) {
	hash, rowKey := g.batch.Row(row)
	if !g.neighbours {
		return g.seen.Number(hash, rowKey)
	}
	if first = !g.started || rowKey != string(g.previous); first {
		g.previous, g.started = append(g.previous[:0], rowKey...), true
	}
	return 0, first
}

// checkSize refuses to hold more than the limit. besides is what is held apart from the keys.
func (g *grouper) checkSize(besides int) error {
	return g.limit.check(g.seen.Bytes()+besides, "the groups", "sort the rows first and add neighbours: true")
}

var errDuplicate = errors.New("an earlier row has the same key")

type unique struct {
	grouper
	schema  record.Schema
	rejects bool
	kept    []int32
}

// NewUnique returns the unique step for rows with that schema.
func NewUnique(spec *flow.Unique, schema record.Schema) (Transform, error) {
	g, err := newGrouper(&spec.Gathering, schema)
	if err != nil {
		return nil, err
	}
	if spec.By == nil {
		for column := range schema {
			g.keys = append(g.keys, key.At(schema, column, flow.Comparison{}, key.Equality))
		}
		g.neighbours = spec.Neighbours.Value
	}
	rejects := spec.Duplicates.Value == "reject"
	if spec.Count.Value == "" {
		return &unique{grouper: g, schema: schema, rejects: rejects}, nil
	}
	// A row can't leave until its duplicates have been counted.
	counted, err := newGroup(g, &flow.Group{Keep: flow.Text{Value: "first"}, Fields: flow.Aggregates{{Name: spec.Count, Function: "count"}}}, schema)
	if err != nil {
		return nil, err
	}
	counted.rejectsLater = rejects
	return counted, nil
}

func (u *unique) Schema() record.Schema                            { return u.schema }
func (u *unique) Ordered() bool                                    { return true }
func (u *unique) WhyOrdered() string                               { return "it keeps the first of equal rows" }
func (u *unique) NewWorker(context.Context) (engine.Worker, error) { return u, nil }

func (u *unique) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	u.kept = u.kept[:0]
	u.start(b)
	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		if _, bad = u.batch.Check(row); bad != nil {
			return bad, nil
		}
		if _, first := u.place(row); first {
			u.kept = append(u.kept, int32(row))
		} else if u.rejects {
			return errDuplicate, nil
		}
		return nil, nil
	})
	if len(u.kept) < b.Len {
		b.Select(u.kept)
	}
	return errors.Join(err, u.checkSize(0))
}
