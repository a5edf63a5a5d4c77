package step

import (
	"cmp"
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func init() {
	define((*Env).newFilter)
	define((*Env).newRoute)
}

// choice is a step that tries conditions on each row: a route, or a filter.
type choice struct {
	tier
	host       *sandbox.Host
	conditions []*tree.Program
	schema     record.Schema
	ordered    string
	// outlets names where a row goes if a condition is the first to be true, and then if none is. A filter has none.
	outlets []value.Value
}

func (e *Env) newChoice(in Input, conditions ...*flow.Formula) (*choice, error) {
	c := &choice{host: e.Host, schema: slices.Clip(in.Schema)}
	for _, condition := range conditions {
		f, err := e.compileFormula(condition, in, tree.YieldTruth)
		if err != nil {
			return nil, err
		}
		c.conditions = append(c.conditions, f.program)
		c.ordered, c.tier = cmp.Or(c.ordered, f.program.Ordered), cmp.Or(c.tier, tier(f.interpreted))
	}
	return c, nil
}

func (e *Env) newFilter(_ context.Context, f *flow.Filter, in Input) (Transform, error) {
	return e.newChoice(in, &f.Formula)
}

func (e *Env) newRoute(_ context.Context, r *flow.Route, in Input) (Transform, error) {
	var conditions []*flow.Formula
	var outlets []value.Value
	for i := range r.Cases {
		conditions, outlets = append(conditions, &r.Cases[i].Formula), append(outlets, value.OfString(r.Cases[i].Outlet.Value))
	}
	c, err := e.newChoice(in, conditions...)
	if err != nil {
		return nil, err
	}
	c.outlets, c.schema = append(outlets, value.OfString(r.Rest())), append(c.schema, record.Field{Name: "outlet", Type: record.String})
	return c, nil
}

func (c *choice) Schema() record.Schema { return c.schema }
func (c *choice) Ordered() bool         { return c.ordered != "" }
func (c *choice) WhyOrdered() string    { return c.ordered }

func (c *choice) NewWorker(ctx context.Context) (engine.Worker, error) {
	w := &choiceWorker{outlets: c.outlets}
	for _, condition := range c.conditions {
		test, err := exec.NewWorker(ctx, condition, c.host)
		if err != nil {
			return nil, err
		}
		w.Tests = append(w.Tests, test)
	}
	return w, nil
}

type choiceWorker struct {
	exec.Chooser
	outlets []value.Value
}

func (w *choiceWorker) Run(b *record.Batch, keepGoing bool, _ engine.Emit) error {
	rows, choices := w.Choose(b, keepGoing)
	if w.outlets == nil {
		kept := 0
		for i, row := range rows {
			rows[kept] = row
			kept += 1 - int(choices[i])
		}
		b.Skipped, rows = b.Skipped+len(rows)-kept, rows[:kept]
	}
	if len(rows) < b.Len {
		b.Select(rows)
	}
	if w.outlets != nil {
		names := b.NewValues(b.Len)
		for i, chosen := range choices {
			names[i] = w.outlets[chosen]
		}
		b.Columns = append(b.Columns, record.Column{Values: names})
	}
	return nil
}
