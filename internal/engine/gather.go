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
		intake := g.add(&Node{name: name, schema: input.schema, target: uncommitted{gatherer.Intake(i)}, from: []*Node{input}, hidden: true})
		n.from = append(n.from, intake)
	}
	return g.add(n)
}

func (n *Node) gathers() bool { return n.source != nil && n.from != nil }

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
