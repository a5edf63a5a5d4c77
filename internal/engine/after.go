package engine

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// After returns a node that gives the rows of main, but only once take has had all those of side, in order. take
// must copy what it keeps. The sources of side are read first; rows of main that still come too early are spooled.
func (g *Graph) After(main, side *Node, take func(*record.Batch) error) *Node {
	side.readEarly()
	// A merge holds its later inputs back until the first has ended, and this first one gives no rows.
	drain := g.AddStep(side.name, &drain{main.schema, take}, side)
	drain.hidden = true
	return g.Merge(drain, main)
}

func (n *Node) readEarly() {
	if !n.early {
		n.early = true
		for _, from := range n.from {
			from.readEarly()
		}
	}
}

// readingOrder returns the nodes, with those that After waits for first.
func readingOrder(nodes []*Node) []*Node {
	early := slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return !n.early })
	return append(early, slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return n.early })...)
}

// drain is a step that takes rows and gives none.
type drain struct {
	schema record.Schema
	take   func(*record.Batch) error
}

func (d *drain) Schema() record.Schema                     { return d.schema }
func (d *drain) Ordered() bool                             { return true }
func (d *drain) NewWorker(context.Context) (Worker, error) { return d, nil }

func (d *drain) Run(b *record.Batch, _ bool, _ Emit) error {
	err := d.take(b)
	b.Truncate(0)
	return err
}
