package plan

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Sample is the first rows that leave a step. They borrow nothing.
type Sample struct {
	Schema record.Schema
	Rows   [][]value.Value
}

// Preview runs only the steps that lead to the one called name, or to the last if name is empty, and only
// until n rows have left it. It writes nothing: write steps pass their rows on, and rejects are dropped.
func Preview(ctx context.Context, f *flow.Flow, name string, n int, options Options) (*Sample, error) {
	sample, err := preview(ctx, f, name, n, options)
	return sample, f.Secrets.HideError(err)
}

func preview(ctx context.Context, f *flow.Flow, name string, n int, options Options) (*Sample, error) {
	last, err := findStep(f, name)
	if err != nil {
		return nil, err
	}
	options.Stdout, options.Workers = io.Discard, 1
	p, err := newPlan(f, options)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	p.env.Host.Dry, p.writesNothing = true, true
	steps := leadingTo(f, last.Step)
	if err := p.env.LaunchPlugins(ctx, steps); err != nil {
		return nil, err
	}
	for _, s := range steps {
		if s.Ends() {
			p.passOver(s)
		} else if _, err := p.add(ctx, s, false); err != nil {
			return nil, err
		}
	}
	c := &collector{Sample: Sample{Schema: p.nodes[last].Schema()}, want: n}
	if n > 0 {
		p.graph.AddStep("preview", c, p.nodes[last])
		// Once there are enough rows, a failure can only be that of a later one.
		if _, err := p.graph.Run(ctx, p.engineOptions()); err != nil && len(c.Rows) < n {
			return nil, err
		}
	}
	return &c.Sample, nil
}

func findStep(f *flow.Flow, name string) (flow.Link, error) {
	if name == "" {
		return flow.Link{Step: f.Steps[len(f.Steps)-1]}, nil
	}
	return f.FindLink(name)
}

// passOver wires a target as a step that hands its rows on, and rejects none.
func (p *Plan) passOver(s *flow.Step) {
	from := p.input(s)
	node := p.graph.AddStep(s.Name.Value, passing{from.Schema()}, from)
	p.nodes[flow.Link{Step: s}], p.nodes[flow.Link{Step: s, Outlet: flow.ErrorsOutlet}] = node, p.graph.Divert(node, engine.NoLimit)
}

type passing struct{ schema record.Schema }

func (p passing) Schema() record.Schema                            { return p.schema }
func (p passing) Ordered() bool                                    { return false }
func (p passing) NewWorker(context.Context) (engine.Worker, error) { return p, nil }
func (p passing) Run(*record.Batch, bool, engine.Emit) error       { return nil }

// leadingTo returns last and the steps that its rows come through, in the flow's order.
func leadingTo(f *flow.Flow, last *flow.Step) []*flow.Step {
	needed := map[*flow.Step]bool{last: true}
	for _, s := range slices.Backward(f.Steps) {
		for _, input := range slices.Concat(s.Inputs, s.Pipes) {
			needed[input.Step] = needed[input.Step] || needed[s]
		}
	}
	return slices.DeleteFunc(slices.Clone(f.Steps), func(s *flow.Step) bool { return !needed[s] })
}

var errEnough = errors.New("the preview has its rows")

// collector is a step that copies rows, and stops the run when it has enough.
type collector struct {
	Sample
	want int
}

func (c *collector) Schema() record.Schema                            { return c.Sample.Schema }
func (c *collector) Ordered() bool                                    { return true }
func (c *collector) NewWorker(context.Context) (engine.Worker, error) { return c, nil }

func (c *collector) Run(b *record.Batch, _ bool, _ engine.Emit) error {
	for row := range min(b.Len, c.want-len(c.Rows)) {
		values := make([]value.Value, len(b.Columns))
		for column := range values {
			values[column] = b.Value(row, column).Clone()
		}
		c.Rows = append(c.Rows, values)
	}
	if len(c.Rows) == c.want {
		return errEnough
	}
	return nil
}
