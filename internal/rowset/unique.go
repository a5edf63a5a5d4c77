package rowset

import (
	"context"
	"errors"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
)

// Transform is a step that takes rows and gives rows. One that is an io.Closer must be closed.
type Transform interface {
	engine.Step
	// WhyOrdered says why the step must see its rows in order, or is empty.
	WhyOrdered() string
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

func (u *unique) Schema() record.Schema { return u.schema }
func (u *unique) Ordered() bool         { return true }
func (u *unique) WhyOrdered() string    { return "it keeps the first of equal rows" }
func (u *unique) NewWorker(context.Context) (engine.Worker, error) {
	return &groupReader{grouper: &u.grouper, take: u.take}, nil
}

func (u *unique) take(r *groupReader, b *record.Batch, keepGoing bool, _ engine.Emit) error {
	u.kept = u.kept[:0]

	err := eachRow(b, keepGoing, func(row int) (bad, err error) {
		if _, bad = r.keys.Check(row); bad != nil {
			return bad, nil
		}
		if u.firsts[row] {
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
