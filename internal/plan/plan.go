// Package plan wires the steps of a flow into a graph for the engine. Running, checking and previewing all
// go through the same wiring, so that they agree.
package plan

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

// Options are the settings of one run.
type Options struct {
	// Stdin and Stdout are what the path "-" stands for.
	Stdin  io.Reader
	Stdout io.Writer
	// Report is the path that the run's counts and times are written to as JSON, or "".
	Report string
	// Policy is what scripts may do.
	Policy sandbox.Policy
	// Workers, Log, Progress and Counts are as in engine.Options.
	Workers  int
	Log      func(step, line string)
	Progress func(done, total int64)
	Counts   func([]StepCounts)

	// attempt is set if the run is tentative.
	attempt *attempt
}

// Plan is a flow whose inputs are open and whose scripts are compiled. It runs once.
type Plan struct {
	env     step.Env
	options Options
	graph   engine.Graph
	nodes   map[flow.Link]*engine.Node
	open    []io.Closer
	rejects []rejectFile
	files   identities
	// writesNothing marks a preview, whose rejects go to no file.
	writesNothing bool
	// narrows says that no step's own rows are looked at, so it may leave out what no later one uses.
	narrows bool
	sorts   []*sharedSort
	// sorted is a step whose rows are already as its order_by and partition_by want them.
	sorted *flow.Step
}

type rejectFile struct {
	path   string
	target engine.Target
}

// Build opens a flow's inputs and compiles its scripts. It writes nothing. The caller closes the plan.
func Build(ctx context.Context, f *flow.Flow, options Options) (*Plan, error) {
	// A step may be built again, by when its script may have been edited, or if it came from a pipe, be gone.
	own := *f
	own.Scripts = &sync.Map{}
	if p := buildTentative(ctx, &own, options); p != nil {
		return p, nil
	}
	return build(ctx, &own, options)
}

func build(ctx context.Context, f *flow.Flow, options Options) (*Plan, error) {
	p, err := newPlan(f, options)
	if p.narrows = true; err == nil {
		err = checkWhole(f, options)
	}
	if err == nil {
		err = p.env.LaunchPlugins(ctx, f.Steps)
	}
	for i := 0; err == nil && i < len(f.Steps); i++ {
		_, err = p.add(ctx, f.Steps[i], false)
	}
	if err != nil {
		p.Close()
		return nil, f.Secrets.HideError(err)
	}
	return p, nil
}

func newPlan(f *flow.Flow, options Options) (*Plan, error) {
	env, err := newEnv(f, options.Policy, options.attempt)
	env.Stdin, env.Stdout = options.Stdin, options.Stdout
	return &Plan{env: env, graph: engine.Graph{Tentative: env.Tentative}, options: options, nodes: map[flow.Link]*engine.Node{}, files: identities{}}, err
}

func checkWhole(f *flow.Flow, options Options) error {
	return cmp.Or(f.CheckEnds(), checkPaths(f, options.Report), checkRedirection(f, options), checkRunLog(f))
}

// add builds a step, and wires it unless its rows are unknown. Only a check has such steps.
func (p *Plan) add(ctx context.Context, s *flow.Step, unbound bool) (step.Built, error) {
	in := step.Input{Unbound: unbound}
	var from *engine.Node
	if !unbound && s.Inputs != nil {
		if err := p.checkMerge(s); err != nil {
			return nil, err
		}
		if from = p.input(s); p.narrows && s.Sort != nil {
			from = p.beforeSort(s, from)
		}
		in.Schema = from.Schema()
	}
	for _, link := range s.Pipes {
		pipe := &step.Pipe{Input: step.Input{Unbound: true}, Name: link.String()}
		if node := p.nodes[link]; node != nil {
			pipe.Input = step.Input{Schema: node.Schema()}
		}
		in.Pipes = append(in.Pipes, pipe)
	}
	built, err := p.env.Build(ctx, s, in)
	if err != nil && from != nil && len(in.Schema) == 0 && !s.Ends() {
		err = diag.WithHint(err, "the input is empty, without even a header, so it has no fields but those that --type or the read step's types declare")
	}
	if closer, ok := built.(io.Closer); ok {
		p.open = append(p.open, closer)
	}
	if err != nil {
		return nil, err
	}
	if !unbound {
		if err := p.wireInOrder(s, p.shareSorts(s, built), from, in); err != nil {
			return nil, err
		}
	}
	return built, p.addRejects(s)
}

func (p *Plan) wire(s *flow.Step, built step.Built, from *engine.Node, pipes []*step.Pipe) {
	var node *engine.Node
	switch name := s.Name.Value; built := built.(type) {
	case engine.Gatherer:
		if s.Inputs == nil {
			node = p.graph.AddSource(name, built)
			break
		}
		inputs := []*engine.Node{from}
		for _, link := range s.Pipes {
			inputs = append(inputs, p.nodes[link])
		}
		if slices.Contains(inputs, nil) {
			return
		}
		node = p.graph.AddGatherer(name, built, inputs...)
	case step.Source:
		if noted, ok := built.(step.Noted); ok && noted.Notice() != "" && p.options.Log != nil {
			p.engineOptions().Log(name, noted.Notice())
		}
		node = p.graph.AddSource(name, built)
	case engine.Target:
		node = p.graph.AddTarget(name, built, from)
	case step.Transform:
		for i, pipe := range pipes {
			if !pipe.Unbound {
				from = p.graph.After(from, p.nodes[s.Pipes[i]], pipe.Take)
			}
		}
		node = p.graph.AddStep(name, built, from)
	default:
		return
	}
	p.nodes[flow.Link{Step: s}] = node
	for _, route := range s.Routes() {
		p.nodes[flow.Link{Step: s, Outlet: route}] = p.graph.Outlet(node, route)
	}
}

// input returns the node that gives a step its rows.
func (p *Plan) input(s *flow.Step) *engine.Node {
	from := make([]*engine.Node, len(s.Inputs))
	for i, input := range s.Inputs {
		from[i] = p.nodes[input]
	}
	if s.Merge.Value == flow.ByPosition && p.checkMerge(s) == nil {
		return p.graph.MergeByPosition(from[0], from[1:]...)
	}
	return p.graph.Merge(from[0], from[1:]...)
}

func (p *Plan) checkMerge(s *flow.Step) error {
	first := s.Inputs[0]
	for _, other := range s.Inputs[1:] {
		if want, got := len(p.nodes[first].Schema()), len(p.nodes[other].Schema()); s.Merge.Value == flow.ByPosition && got != want {
			return diag.Errorf(s.Merge.At, "columns are merged by position, but %s has %d and %s has %d",
				diag.Quote(first.String()), want, diag.Quote(other.String()), got)
		}
	}
	return nil
}

func (p *Plan) addRejects(s *flow.Step) error {
	if s.Errors == nil {
		return nil
	}
	node := p.nodes[flow.Link{Step: s}]
	if s.Errors.Path.Value == "" || p.writesNothing {
		if node != nil {
			p.nodes[flow.Link{Step: s, Outlet: flow.ErrorsOutlet}] = p.graph.Divert(node, limitOf(s.Errors))
		}
		return nil
	}
	path := p.env.Flow.Path(s.Errors.Path)
	i := slices.IndexFunc(p.rejects, func(r rejectFile) bool { return p.files.same(r.path, path) })
	if i < 0 {
		target, err := p.env.NewTarget(flow.File{Path: s.Errors.Path})
		if err != nil {
			return err
		}
		i, p.rejects = len(p.rejects), append(p.rejects, rejectFile{path, target})
	}
	if node != nil {
		node.RejectTo(p.rejects[i].target, limitOf(s.Errors))
	}
	return nil
}

func limitOf(e *flow.Errors) int64 {
	if !e.Limit.Set {
		return engine.NoLimit
	}
	return e.Limit.Value
}

// Close closes the inputs and ends the plug-ins.
func (p *Plan) Close() {
	p.env.ClosePlugins()
	for _, built := range p.open {
		built.Close()
	}
}
