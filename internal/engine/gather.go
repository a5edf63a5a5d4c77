package engine

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Gatherer is a step that takes all the rows of one or more inputs before it gives any, as a sort or a join does.
// Its readers are made once every input has ended.
type Gatherer interface {
	Source
	// Intake returns what takes the rows of an input.
	Intake(input int) Intake
}

// Intake takes rows as a [Target] does, but has nothing to commit.
type Intake interface {
	NewEncoder() Encoder
	Write(encoded []byte) error
}

// AddGatherer adds a step that was built for the schemas of from. The first input is its main one.
func (g *Graph) AddGatherer(name string, gatherer Gatherer, from ...*Node) *Node {
	n := &Node{name: name, schema: gatherer.Schema(), source: gatherer}
	for i, input := range from {
		intake := gatherer.Intake(i)
		if narrower, ok := intake.(Narrower); ok && len(narrower.Columns()) < len(input.schema) {
			input = g.narrowed(input, narrower.Columns())
		}
		var target Target = uncommitted{intake}
		if typed, ok := intake.(settler); ok {
			target = typedIntake{target, typed}
		}
		node := g.AddTarget(name, target, input)
		node.hidden, n.from = true, append(n.from, node)
	}
	return g.add(n)
}

// Narrower is an Intake that takes only some columns.
type Narrower interface {
	// Columns returns their places, in ascending order.
	Columns() []int
}

func (g *Graph) narrowed(from *Node, columns []int) *Node {
	pick := narrowing{columns: columns}
	for _, column := range columns {
		pick.schema = append(pick.schema, from.schema[column])
	}
	n := g.AddStep(from.name, pick, from)
	n.hidden = true
	return n
}

type narrowing struct {
	schema  record.Schema
	columns []int
}

func (n narrowing) Schema() record.Schema                     { return n.schema }
func (n narrowing) Ordered() bool                             { return false }
func (n narrowing) NewWorker(context.Context) (Worker, error) { return n, nil }

func (n narrowing) Run(b *record.Batch, _ bool, _ Emit) error {
	for i, column := range n.columns {
		b.Columns[i] = b.Columns[column]
	}
	b.Columns = b.Columns[:len(n.columns)]
	return nil
}

// settler is what an Intake has if it needs types as a [TypedTarget] does.
type settler interface {
	Unsettled(field *record.Field, cells bool) bool
	Settle(record.Schema)
}

type typedIntake struct {
	Target
	settler
}

func (t typedIntake) Computes() bool {
	computer, ok := t.settler.(Computer)
	return ok && computer.Computes()
}

func (n *Node) gathers() bool { return n.source != nil && n.from != nil }

// isInput reports whether n is a source of the run's own, whose rows come from no other node.
func (n *Node) isInput() bool { return n.source != nil && n.from == nil }

// rejecter returns the node that meets n's bad rows.
func (n *Node) rejecter() *Node {
	if n.gathers() {
		return n.from[0]
	}
	return n
}

type uncommitted struct{ Intake }

func (uncommitted) Open(context.Context, record.Schema) error { return nil }
func (uncommitted) Prepare() error                            { return nil }
func (uncommitted) Commit() error                             { return nil }
func (uncommitted) Close()                                    {}

// Ordered lets an intake's encoders take turns, as those of an [OrderedTarget] do.
func (u uncommitted) Ordered() bool {
	ordered, ok := u.Intake.(interface{ Ordered() bool })
	return ok && ordered.Ordered()
}

// endIntake gives a gatherer's rows once the last of its inputs has ended, and reports whether it has.
func (r *run) endIntake(n *Node) (bool, error) {
	state := &r.states[n.id]
	if state.current++; state.current < len(n.from) {
		return false, nil
	}
	return true, r.stream(n, n.source.NewReader)
}

// gathered returns a gatherer's counts, with those of its intakes.
func (r *run) gathered(n *Node) Counts {
	counts := r.counts[n.id]
	counts.In = 0
	for _, intake := range n.from {
		taken := r.counts[intake.id]
		taken.Out = 0
		counts.add(taken)
	}
	return counts
}
