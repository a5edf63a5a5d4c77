package plan

// This file wires the part of a flow that leads to one step, so that it writes nothing. Previews and tests run that.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

// Request says which rows of a flow are wanted.
type Request struct {
	// Step is a step, STEP.OUTLET or STEP.errors. The default is the last step.
	Step  string
	Given []Given
	// Dir is the folder that the paths of Given are seen from, if it isn't the flow's.
	Dir string

	// Rows is how many rows a preview takes.
	Rows int
	// Patience, unless it is 0, is how long a preview reads each input before it makes do with the rows so far. Such a
	// preview also takes the columns of a big JSON file, or of a pattern's many files, from their start.
	Patience time.Duration
	// Cure, if there is one, ends each note about that. It says how to ask for no Patience.
	Cure string
	// Note, if not nil, takes each of a preview's notes as soon as it is known.
	Note func(string)
}

// Given is rows that stand in for those of a flow. The steps that would have made them are never built.
type Given struct {
	// Step names the step that the rows leave or, with Into, the one that they enter.
	Step string
	Into bool
	// The rows are those of Rows, or if that is nil, those that Read gives.
	Rows *Table
	Read *flow.Read
	// Types declares columns, besides those that a read step which is stood in for declares.
	Types flow.Pairs
}

// Trial is a plan for the steps that lead to one. Its write steps pass their rows on, its rejects go to no file, and
// its scripts change nothing outside it. It runs once.
type Trial struct {
	plan *Plan
	last flow.Link
	dir  string
	// steps holds those that are wired, and leaving and entering the rows that stand in for the others'.
	steps    []*flow.Step
	leaving  map[flow.Link]*Given
	entering map[*flow.Step]*Given
	// watch is nil unless this is a preview.
	watch *watch
}

// BuildTrial opens the inputs and compiles the scripts that a request needs. The caller closes the trial.
func BuildTrial(ctx context.Context, f *flow.Flow, want Request, options Options) (*Trial, error) {
	t, err := buildTrial(ctx, f, want, options, nil)
	return t, f.Secrets.HideError(err)
}

func buildTrial(ctx context.Context, f *flow.Flow, want Request, options Options, w *watch) (_ *Trial, err error) {
	t := &Trial{watch: w, dir: cmp.Or(want.Dir, f.Dir), leaving: map[flow.Link]*Given{}, entering: map[*flow.Step]*Given{}}
	if err := t.choose(f, want); err != nil {
		return nil, err
	}
	options.Stdout, options.Report = io.Discard, ""
	if t.plan, err = newPlan(f, options); err != nil {
		return nil, err
	}
	t.plan.env.Host.Dry, t.plan.writesNothing = true, true
	if err := t.wire(ctx); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func findStep(f *flow.Flow, name string) (flow.Link, error) {
	if len(f.Steps) == 0 {
		return flow.Link{}, errors.New("this is a job, which has no rows of its own; name one of its flows")
	}
	if name == "" {
		return flow.Link{Step: f.Steps[len(f.Steps)-1]}, nil
	}
	link, err := f.FindLink(name)
	// Rejects that a run sends to a file are an outlet here.
	if stem, ok := strings.CutSuffix(name, "."+flow.ErrorsOutlet); ok && err != nil {
		if link, err := f.FindLink(stem); err == nil && link.Outlet == "" && link.Errors != nil {
			return flow.Link{Step: link.Step, Outlet: flow.ErrorsOutlet}, nil
		}
	}
	return link, err
}

// choose finds the steps that the wanted rows come through, and refuses given rows that none of them would see.
func (t *Trial) choose(f *flow.Flow, want Request) (err error) {
	if t.last, err = findStep(f, want.Step); err != nil {
		return err
	}
	links := make([]flow.Link, len(want.Given))
	for i := range want.Given {
		given := &want.Given[i]
		if links[i], err = findStep(f, given.Step); err != nil {
			return err
		}
		// The rows that enter a source are its own.
		if link := links[i]; given.Into && !link.Starts() {
			t.entering[link.Step] = given
		} else {
			t.leaving[link] = given
		}
	}
	var used map[flow.Link]bool
	t.steps, used = t.leadingTo(f, t.last)
	for _, link := range links {
		if !used[link] && (t.entering[link.Step] == nil || !slices.Contains(t.steps, link.Step)) {
			return fmt.Errorf("rows are given for step %s, but they never reach step %s", diag.Quote(link.String()), diag.Quote(t.last.String()))
		}
	}
	return nil
}

// leadingTo returns the steps that must run to give the rows of some links, in the flow's order, and the links between.
func (t *Trial) leadingTo(f *flow.Flow, links ...flow.Link) (steps []*flow.Step, used map[flow.Link]bool) {
	used, needed := map[flow.Link]bool{}, map[*flow.Step]bool{}
	use := func(links []flow.Link) {
		for _, link := range links {
			used[link], needed[link.Step] = true, needed[link.Step] || t.leaving[link] == nil
		}
	}
	use(links)
	for _, s := range slices.Backward(f.Steps) {
		if needed[s] {
			if use(s.Pipes); t.entering[s] == nil {
				use(s.Inputs)
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(f.Steps), func(s *flow.Step) bool { return !needed[s] }), used
}

// Sources returns the steps that read the rows which reach a step.
func Sources(f *flow.Flow, name string) ([]*flow.Step, error) {
	last, err := findStep(f, name)
	if err != nil {
		return nil, err
	}
	steps, _ := (&Trial{}).leadingTo(f, last)
	return slices.DeleteFunc(steps, func(s *flow.Step) bool { return !s.Starts() }), nil
}

func (t *Trial) wire(ctx context.Context) error {
	p := t.plan
	if err := p.env.LaunchPlugins(ctx, t.steps); err != nil {
		return err
	}
	for _, s := range p.env.Flow.Steps {
		if slices.Contains(t.steps, s) {
			if err := t.add(ctx, s); err != nil {
				return err
			}
		}
		for _, outlet := range append([]string{"", flow.ErrorsOutlet}, s.Routes()...) {
			if link := (flow.Link{Step: s, Outlet: outlet}); t.leaving[link] != nil {
				source, err := t.open(ctx, t.leaving[link], s.Read)
				if err != nil {
					return err
				}
				t.addSource(link, source)
			}
		}
	}
	return nil
}

func (t *Trial) add(ctx context.Context, s *flow.Step) (err error) {
	p, link := t.plan, flow.Link{Step: s}
	if s.Read != nil && t.watch != nil {
		if source := t.watch.glance(ctx, t, s); source != nil {
			t.addSource(link, source)
			return nil
		}
	}
	// The plan wires a copy of the step, which takes its rows from the one node that is made here.
	own, door := *s, flow.Link{Step: &flow.Step{Name: s.Name}}
	if s.Inputs != nil {
		if p.nodes[door], err = t.input(ctx, s); err != nil {
			return err
		}
		own.Inputs = []flow.Link{door}
	}
	var built step.Built
	if s.Ends() {
		t.passOver(&own)
	} else if built, err = p.add(ctx, &own, false); err != nil {
		return err
	}
	for _, outlet := range append([]string{"", flow.ErrorsOutlet}, s.Routes()...) {
		p.nodes[flow.Link{Step: s, Outlet: outlet}] = p.nodes[flow.Link{Step: &own, Outlet: outlet}]
	}
	if t.watch != nil {
		t.watch.follow(t, s, built)
	}
	return nil
}

func (t *Trial) input(ctx context.Context, s *flow.Step) (from *engine.Node, _ error) {
	if given := t.entering[s]; given != nil {
		source, err := t.open(ctx, given, nil)
		if err != nil {
			return nil, err
		}
		from = t.plan.graph.AddSource(s.Name.Value, source)
	} else if err := t.plan.checkMerge(s); err != nil {
		return nil, err
	} else {
		from = t.plan.input(s)
	}
	if t.watch != nil && t.last.Step == s {
		from = t.watch.tap(t, from)
	}
	return from, nil
}

func (t *Trial) addSource(link flow.Link, source step.Source) {
	p := t.plan
	node := p.graph.AddSource(link.String(), source)
	if p.nodes[link] = node; link.Outlet != "" || !link.Starts() {
		return
	}
	if link.Errors != nil {
		p.nodes[flow.Link{Step: link.Step, Outlet: flow.ErrorsOutlet}] = p.graph.Divert(node, limitOf(link.Errors))
	}
	if t.watch != nil {
		t.watch.follow(t, link.Step, source)
	}
}

// ownEnv is for the files that the request names.
func (t *Trial) ownEnv() *step.Env {
	env, f := t.plan.env, *t.plan.env.Flow
	env.Flow, f.Dir, f.Steps = &f, t.dir, nil
	return &env
}

// open returns the given rows. replaced is the read step that they stand in for, or nil.
func (t *Trial) open(ctx context.Context, given *Given, replaced *flow.Read) (step.Source, error) {
	p := t.plan
	if given.Rows == nil {
		if replaced != nil && replaced.Master.Value != "" && t.dir != p.env.Flow.Dir {
			moved := *replaced
			moved.Master.Value, _ = filepath.Abs(p.env.Flow.Path(replaced.Master))
			replaced = &moved
		}
		source, err := t.ownEnv().OpenInstead(ctx, given.Read, replaced, given.Types)
		if err == nil {
			p.open = append(p.open, source)
		}
		return source, err
	}
	if len(given.Rows.Schema)+len(given.Rows.Rows) == 0 {
		given = &Given{Rows: &Table{Schema: t.fieldsOfNothing(ctx, given, replaced)}, Types: given.Types}
	}
	declared := make(record.Schema, len(given.Rows.Schema))
	for column, field := range given.Rows.Schema {
		declared[column].Name = field.Name
	}
	if err := p.env.DescribeInstead(declared, replaced, given.Types); err != nil {
		return nil, err
	}
	return newTableSource(given.Rows, declared, step.ReadsText(replaced)), nil
}

// fieldsOfNothing returns columns for rows that name none: those of the file that they stand in for, if it is there, or
// else those that are given types.
func (t *Trial) fieldsOfNothing(ctx context.Context, given *Given, replaced *flow.Read) (schema record.Schema) {
	if env := &t.plan.env; replaced != nil && replaced.Path.Value != "" && env.WhyUnread(&flow.Step{Read: replaced}) == "" {
		if source, err := env.OpenSource(ctx, replaced); err == nil {
			defer source.Close()
			return source.Schema()
		}
	}
	for _, pair := range given.Types {
		schema = append(schema, record.Field{Name: pair.Key.Value})
	}
	return schema
}

// passOver wires a target as a step that hands its rows on, and rejects none.
func (t *Trial) passOver(s *flow.Step) {
	p := t.plan
	from := p.input(s)
	node := p.graph.AddStep(s.Name.Value, &taking{from.Schema(), func(*record.Batch) error { return nil }}, from)
	p.nodes[flow.Link{Step: s}], p.nodes[flow.Link{Step: s, Outlet: flow.ErrorsOutlet}] = node, p.graph.Divert(node, engine.NoLimit)
}

// taking is a step that shows each batch to a function, in order.
type taking struct {
	schema record.Schema
	take   func(*record.Batch) error
}

func (s *taking) Schema() record.Schema                            { return s.schema }
func (s *taking) Ordered() bool                                    { return true }
func (s *taking) NewWorker(context.Context) (engine.Worker, error) { return s, nil }
func (s *taking) Run(b *record.Batch, _ bool, _ engine.Emit) error { return s.take(b) }

func (t *Trial) take(link flow.Link, take func(*record.Batch) error) {
	from := t.plan.nodes[link]
	t.plan.graph.AddStep(link.String(), &taking{from.Schema(), take}, from)
}

// Schema returns the columns of the wanted rows. Those of a step that routes its rows end with the outlet's name.
func (t *Trial) Schema() record.Schema { return t.plan.nodes[t.last].Schema() }

// Run shows take all the wanted rows, in order. It must copy what it keeps.
func (t *Trial) Run(ctx context.Context, take func(*record.Batch) error) error {
	t.take(t.last, take)
	return t.run(ctx)
}

// Write replaces a file by the wanted rows, if every step succeeds. Its path is seen from the request's folder.
func (t *Trial) Write(ctx context.Context, file flow.File) error {
	target, err := t.ownEnv().NewTarget(file)
	if err != nil {
		return err
	}
	t.plan.graph.AddTarget(t.last.String(), target, t.plan.nodes[t.last])
	return t.run(ctx)
}

func (t *Trial) run(ctx context.Context) error {
	_, err := t.plan.graph.Run(ctx, t.plan.engineOptions())
	return t.plan.env.Flow.Secrets.HideError(err)
}

// Open opens some other input, as a read step of the flow would. Close closes it.
func (t *Trial) Open(ctx context.Context, r *flow.Read) (engine.Source, error) {
	return t.open(ctx, &Given{Read: r}, nil)
}

// Close closes the inputs and ends the plug-ins.
func (t *Trial) Close() { t.plan.Close() }
