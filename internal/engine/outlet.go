package engine

// This file has the ways in which only some of a node's rows go on to a later one.

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Outlet returns a node that gives the rows of from whose last column holds that name, less the column.
func (g *Graph) Outlet(from *Node, name string) *Node {
	n := g.AddStep(from.name, outlet{from.schema[:len(from.schema)-1], name}, from)
	n.hidden = true
	return n
}

type outlet struct {
	schema record.Schema
	name   string
}

func (o outlet) Schema() record.Schema                     { return slices.Clip(o.schema) }
func (o outlet) Ordered() bool                             { return false }
func (o outlet) NewWorker(context.Context) (Worker, error) { return &outletWorker{outlet: o}, nil }

type outletWorker struct {
	outlet
	rows []int32
}

func (w *outletWorker) Run(b *record.Batch, _ bool, _ Emit) error {
	last := len(w.schema)
	w.rows = w.rows[:0]
	for row, to := range b.Columns[last].Values[:b.Len] {
		if to.Str() == w.name {
			w.rows = append(w.rows, int32(row))
		}
	}
	if b.Columns = b.Columns[:last]; len(w.rows) < b.Len {
		b.Select(w.rows)
	}
	return nil
}

// Divert returns a node that gives the bad rows of n, and fails the run only if there are more than limit. They have
// the columns that enter n, then error_step, error_line and error_message.
func (g *Graph) Divert(n *Node, limit int64) *Node {
	n = n.rejecter()
	schema := withErrorFields(n.entering())
	for c := range schema[:len(schema)-len(errorFields)] {
		// A source's cell needn't fit its column's type, and neither need one that no step has read yet.
		if schema[c].Spelled && schema[c].Type != record.String {
			schema[c].Type = record.Undeclared
		} else if n.source != nil {
			schema[c].Type = record.Any
		}
	}
	places := match(schema[:len(schema)-len(errorFields)], n.entering())
	n.diversion, n.limit = &Node{id: len(g.nodes), name: n.name, schema: schema, from: []*Node{n}, places: [][]int{places}, hidden: true}, limit
	g.nodes = append(g.nodes, n.diversion)
	return n.diversion
}

// divert keeps a bad row until the good ones of its batch leave.
func (w *worker) divert(r *reject) {
	to := r.node.diversion
	b := w.diverted(to)
	if b.Len == 0 {
		b.Origin = r.origin
		for range to.schema {
			b.Columns = append(b.Columns, record.Column{Values: b.NewValues(0)})
		}
	}
	addReject(b, r, to.places[0])
	for i := range b.Columns {
		values := b.Columns[i].Values
		if v := values[b.Len-1]; v.Kind() == value.Cell {
			values[b.Len-1] = value.OfCell(b.Arena.String(append(b.Arena.Buffer(), v.Str()...)), i)
		} else {
			values[b.Len-1] = v.Clone()
		}
	}
}

func (w *worker) diverted(to *Node) *record.Batch {
	if w.diversions[to.id] == nil {
		w.diversions[to.id] = &record.Batch{}
	}
	return w.diversions[to.id]
}

func (w *worker) leaveDiverted(to *Node, last bool) {
	b := w.diverted(to)
	// A failure may still borrow the batch.
	if w.leave(to, b, last); w.job.failure == nil {
		b.Reset()
	} else {
		w.diversions[to.id] = nil
	}
}
