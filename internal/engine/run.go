package engine

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
)

// run is one run of a graph: a series of passes, each of which takes one source, spool or hook as far as
// its rows can go.
type run struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	options Options
	nodes   []*Node
	// mayStop says that some step is a Stopper, and tentative that the graph is.
	mayStop, tentative bool
	states             []nodeState

	sinks   []sink
	files   []*rejectFile
	targets []sink // those that are open
	workers []*worker
	idle    []*job

	counts      []Counts
	counted     time.Time
	runaways    int
	done, total int64
}

// nodeState is what a run keeps for a node.
type nodeState struct {
	sink int // of a target
	file *rejectFile

	// An ordered step has one worker, which is for the job whose number is turn.
	ordered Worker
	// inTurn marks a target whose encoders take the same turns.
	inTurn bool
	turn   atomic.Int64

	// A merge lets the rows of its current input through, and spools those of later ones. For a gatherer,
	// current counts the inputs that have ended.
	current int
	inputs  []mergeInput
}

type mergeInput struct {
	spool spool
	sink  int
	ended bool
}

// sink is somewhere that encoded rows go: a target or a spool. Its errors are blamed on node.
type sink struct {
	node   *Node
	target Target
	write  func([]byte) error
}

// Run runs the graph, once, and commits its targets if every step succeeds. If ctx is cancelled before
// that, it commits nothing and returns the cause. The report is never nil.
func (g *Graph) Run(ctx context.Context, options Options) (*Report, error) {
	began := time.Now()
	if options.Workers <= 0 {
		options.Workers = runtime.GOMAXPROCS(0) + g.waitingWorkers()
	}
	r := &run{options: options, nodes: g.nodes, mayStop: g.mayStop(), tentative: g.Tentative}
	r.states, r.counts = make([]nodeState, len(g.nodes)), make([]Counts, len(g.nodes))
	if r.mayStop {
		r.options.Workers = 1
	}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	defer r.cancel(nil)

	err := guard(r.open)
	report := &Report{Started: err == nil}
	if err == nil {
		err = guard(r.process)
	}
	if report.Committing = err == nil; report.Committing {
		err = guard(r.commit)
	}
	r.close()

	report.Steps, report.Elapsed = r.stepCounts(), time.Since(began)
	return report, err
}

func (r *run) open() error {
	for _, n := range r.nodes {
		state := &r.states[n.id]
		switch {
		case n.gathers():
		case n.source != nil:
			if size := n.source.Size(); size < 0 || r.total < 0 {
				r.total = -1
			} else {
				r.total += size
			}
		case n.target != nil:
			var err error
			if state.sink, err = r.openTarget(n, n.target, n.schema); err != nil {
				return err
			}
			ordered, ok := n.target.(OrderedTarget)
			state.inTurn = ok && ordered.Ordered()
		case n.isMerge():
			state.inputs = make([]mergeInput, len(n.from))
			for i := range state.inputs {
				state.inputs[i].sink = r.addSink(sink{node: n, write: state.inputs[i].spool.write})
			}
		}
	}
	return r.openRejectFiles()
}

func (r *run) openTarget(n *Node, target Target, schema record.Schema) (int, error) {
	if err := target.Open(r.ctx, schema); err != nil {
		return 0, n.blame(err)
	}
	s := sink{node: n, target: target, write: target.Write}
	r.targets = append(r.targets, s)
	return r.addSink(s), nil
}

func (r *run) addSink(s sink) int {
	r.sinks = append(r.sinks, s)
	return len(r.sinks) - 1
}

func (r *run) process() error {
	if err := r.start(); err != nil {
		return err
	}
	for _, n := range readingOrder(r.nodes) {
		if !n.isInput() {
			continue
		}
		if err := r.stream(n, n.source.NewReader); err != nil {
			return err
		}
		if err := r.end(n); err != nil {
			return err
		}
	}
	return r.prepare()
}

// start runs the start hooks. Their rows are sent on from the last step to the first, so that each step's
// own come before any that it is given.
func (r *run) start() error {
	rows := make([]*record.Batch, len(r.nodes))
	for _, n := range r.nodes {
		if starter, ok := n.step.(Starter); ok {
			rows[n.id] = &record.Batch{}
			err := r.once(func(w *worker) {
				w.work(n, rows[n.id], func() error { return starter.Start(r.ctx, rows[n.id]) })
			})
			if err != nil {
				return err
			}
		}
		if n.step != nil && n.step.Ordered() {
			var err error
			if r.states[n.id].ordered, err = n.step.NewWorker(r.ctx); err != nil {
				return n.blame(err)
			}
		}
	}
	for id, b := range slices.Backward(rows) {
		if b != nil && b.Len > 0 {
			if err := r.once(func(w *worker) { w.leave(r.nodes[id], b, true) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// end follows the last row that enters n: it runs the end hook, then ends whatever was waiting only for n.
func (r *run) end(n *Node) error {
	if ender, ok := n.step.(Ender); ok {
		err := r.once(func(w *worker) {
			w.work(n, &w.batch, func() error { return ender.End(r.ctx, &w.batch, w.emitter(n)) })
			w.leave(n, &w.batch, true)
		})
		if err != nil {
			return err
		}
	}
	for _, e := range n.to {
		var err error
		all := true
		if e.node.isMerge() {
			all, err = r.endInput(e)
		} else if e.node.gathers() {
			all, err = r.endIntake(e.node)
		}
		if err == nil && all {
			err = r.end(e.node)
		}
		if err != nil {
			return err
		}
	}
	if n.diversion != nil {
		return r.end(n.diversion)
	}
	return nil
}

// endInput moves a merge on past the inputs that have ended, replaying the spool of each one that it
// reaches. It reports whether all have ended.
func (r *run) endInput(e edge) (bool, error) {
	state := &r.states[e.node.id]
	state.inputs[e.input].ended = true
	for state.inputs[state.current].ended {
		if state.current++; state.current == len(state.inputs) {
			return true, nil
		}
		spool := &state.inputs[state.current].spool
		if err := r.stream(e.node, spool.newReader); err != nil {
			return false, err
		}
		spool.close()
	}
	return false, nil
}

func (r *run) prepare() error {
	for _, s := range r.targets {
		began := time.Now()
		if err := s.target.Prepare(); err != nil {
			return r.interruptedOr(s.node.blame(err))
		}
		r.counts[s.node.id].Busy += time.Since(began)
	}
	return context.Cause(r.ctx)
}

func (r *run) commit() error {
	// Rejects go first, so that if a commit fails no output is left without its account of the missing rows.
	var done []string
	for i, s := range slices.Backward(r.targets) {
		err := s.node.blame(s.target.Commit())
		switch {
		case err != nil && done != nil:
			return diag.WithHint(err, "these were committed before that: %s", strings.Join(done, ", "))
		case err != nil:
			return err
		case i >= len(r.targets)-len(r.files):
			done = append(done, fmt.Sprintf("the rejects of step %q", s.node.name))
		case !s.node.hidden:
			done = append(done, fmt.Sprintf("step %q", s.node.name))
		}
	}
	return nil
}

func (r *run) interruptedOr(err error) error {
	r.cancel(err)
	return context.Cause(r.ctx)
}

func (r *run) close() {
	for _, s := range r.targets {
		_ = guard(func() error { s.target.Close(); return nil }) // the other targets must still be closed
	}
	for i := range r.states {
		for k := range r.states[i].inputs {
			r.states[i].inputs[k].spool.close()
		}
	}
}
