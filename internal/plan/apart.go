package plan

// This file wires some of a flow's steps, for a run that is spread over several processes.

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/step"
)

// Part is a plan whose maker chooses the steps, gives them their rows, takes those that leave, and runs the Graph.
type Part struct {
	Env   *step.Env
	Graph *engine.Graph
	plan  *Plan
}

// NewPart returns a part that has no steps yet. The caller closes it.
func NewPart(f *flow.Flow, options Options) (*Part, error) {
	p, err := newPlan(f, options)
	if err != nil {
		return nil, err
	}
	return &Part{&p.env, &p.graph, p}, nil
}

// CheckWhole refuses what a run would, before it looks at any one step.
func (t *Part) CheckWhole() error { return checkWhole(t.Env.Flow, t.plan.options) }

// Merge returns the node that gives a step its rows, from those of its Inputs.
func (t *Part) Merge(s *flow.Step, inputs []*engine.Node) (*engine.Node, error) {
	for i, link := range s.Inputs {
		t.plan.nodes[link] = inputs[i]
	}
	if err := t.plan.checkMerge(s); err != nil {
		return nil, err
	}
	return t.plan.input(s), nil
}

// Wiring is what a step of a part is joined to.
type Wiring struct {
	// From is nil for a source. Pipes has a node for each of the step's.
	From  *engine.Node
	Pipes []*engine.Node
	// Sorted says that the rows of From are already as order_by and partition_by want them.
	Sorted bool
	// Built, unless it is nil, is a source, a target or a step with no pipes that stands for the step's own.
	Built step.Built
	// Rejects stands for the file that the step's errors name. Spent is how much of their limit is used up.
	Rejects engine.Target
	Spent   int64
}

// Add wires a step, and returns the nodes that its rows leave by, under the names of their outlets.
func (t *Part) Add(ctx context.Context, s *flow.Step, w Wiring) (built step.Built, outlets map[string]*engine.Node, err error) {
	p, own := t.plan, *s
	door := func(like flow.Link, node *engine.Node) flow.Link {
		link := flow.Link{Step: &flow.Step{Name: like.Name}, Outlet: like.Outlet}
		p.nodes[link] = node
		return link
	}
	own.Inputs, own.Pipes = nil, nil
	if w.From != nil {
		own.Inputs = []flow.Link{door(flow.Link{Step: s}, w.From)}
	}
	for i, node := range w.Pipes {
		own.Pipes = append(own.Pipes, door(s.Pipes[i], node))
	}
	if s.Errors != nil {
		own.Errors = new(*s.Errors)
		own.Errors.Limit.Value -= w.Spent
		p.rejects = []rejectFile{{p.env.Flow.Path(s.Errors.Path), w.Rejects}}
	}
	if w.Sorted {
		p.sorted = &own
	}
	if built = w.Built; built == nil {
		built, err = p.add(ctx, &own, false)
	} else {
		p.wire(&own, built, w.From, nil)
		err = p.addRejects(&own)
	}
	outlets = map[string]*engine.Node{}
	for _, outlet := range append([]string{""}, s.Outlets()...) {
		outlets[outlet] = p.nodes[flow.Link{Step: &own, Outlet: outlet}]
	}
	return built, outlets, err
}

// LogRun runs the flow's run_log, and returns the run's own error if it had one.
func (t *Part) LogRun(ctx context.Context, result *Result, failure error) error {
	return t.plan.logRun(ctx, result, failure)
}

// Close closes what Add has built, and ends the plug-ins.
func (t *Part) Close() { t.plan.Close() }
