package engine

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// errHalted is what Emit returns once nothing more that the step makes could count.
var errHalted = errors.New("the run has stopped")

// worker carries one job at a time through the graph, depth first. Whatever goes wrong is noted in the job.
type worker struct {
	pass  *pass
	job   *job
	batch record.Batch
	// ascends says, in a run that may stop, that the batch's rows came in the order of their lines.
	ascends bool

	// These are made when first needed: one for each node, and an encoder for each sink.
	steps      []Worker
	emitters   []Emit
	forks      []*record.Batch
	diversions []*record.Batch
	encoders   []Encoder
	// lastEncoded holds, for each sink, a little more than the bytes that the last batch gave.
	lastEncoded []int

	// kept and keptText hold the rows of the job's rejects until they are encoded, by way of rejected.
	kept     []value.Value
	keptText value.Arena
	rejected record.Batch
	// emitting is the time spent inside Emit, which belongs to the later steps.
	emitting time.Duration
}

func newWorker(r *run) *worker {
	nodes := len(r.nodes)
	return &worker{
		steps: make([]Worker, nodes), emitters: make([]Emit, nodes), forks: make([]*record.Batch, nodes),
		diversions: make([]*record.Batch, nodes), encoders: make([]Encoder, len(r.sinks)), lastEncoded: make([]int, len(r.sinks)),
	}
}

// read decodes the claimed chunk and sends its rows on.
func (w *worker) read(from *Node, reader Reader) {
	if w.job.abandoned {
		return
	}
	b := &w.batch
	b.Reset()
	if _, defers := from.source.(Deferring); defers {
		b.AllowDeferred()
	}
	w.work(from, b, func() error {
		err := reader.Decode(b, from.keepsGoing())
		w.job.counts[from.id].In += int64(b.Len + b.Skipped + len(b.Rejects))
		return err
	})
	if stopper := w.pass.stopper.Load(); stopper != nil {
		w.skipAll(from, stopper, b)
		return
	}
	w.ascends = w.pass.mayStop && !from.gathers() && slices.IsSorted(b.Lines[:b.Len])
	w.leave(from, b, true)
}

// work runs some of a node's own code on a batch, and takes what that has to report.
func (w *worker) work(n *Node, b *record.Batch, do func() error) {
	began, before := time.Now(), w.emitting
	err := guard(do)
	w.job.counts[n.id].Busy += time.Since(began) - (w.emitting - before)
	if damage := b.Damage(); damage != nil {
		err, b.Rejects, b.Logs = damage, b.Rejects[:0], nil
	}
	w.takeNotes(n, b)
	if err != nil {
		b.Len = 0
		if !errors.Is(err, errHalted) || w.job.failure == nil {
			w.job.abandon(n.blame(err))
		}
	}
}

func (w *worker) takeNotes(n *Node, b *record.Batch) {
	w.job.counts[n.id].add(Counts{Skipped: int64(b.Skipped), Tallies: b.Tallies})
	if w.pass.options.Log != nil {
		for _, text := range b.Logs {
			w.job.logs = append(w.job.logs, logLine{n, strings.Clone(text)})
		}
	}
	for _, bad := range b.Rejects {
		w.reject(reject{Reject: bad, node: n, origin: b.Origin})
	}
	b.Rejects, b.Logs, b.Skipped, b.Tallies = b.Rejects[:0], nil, 0, nil
}

// leave gives a batch that leaves n to each node after it. last says that the job has no more for them.
func (w *worker) leave(n *Node, b *record.Batch, last bool) {
	w.job.counts[n.id].Out += int64(b.Len)
	for i, e := range n.to {
		share := b
		if i < len(n.to)-1 {
			if w.forks[n.id] == nil {
				w.forks[n.id] = &record.Batch{}
			}
			share = w.forks[n.id]
			share.Fork(b)
		}
		w.enter(e, share, last)
	}
	if n.diversion != nil {
		w.leaveDiverted(n.diversion, last)
	}
}

func (w *worker) enter(e edge, b *record.Batch, last bool) {
	n, j := e.node, w.job
	if w.load(n, b); j.abandoned {
		return
	}
	if j.failure != nil && b.Len > 0 {
		if at := slices.IndexFunc(b.Lines[:b.Len], func(line int64) bool { return line >= j.failedAt }); at >= 0 {
			b.Truncate(at)
		}
	}
	j.counts[n.id].In += int64(b.Len)
	switch state := &w.pass.states[n.id]; {
	case n.step != nil:
		w.runStep(n, b, last)
	case n.gathers():
		return
	case n.target != nil:
		if state.inTurn {
			w.forerun(n, b, func() any { return w.encoder(state.sink) })
		}
		if !state.inTurn || !j.abandoned && w.awaitTurn(state) {
			w.encode(n, state.sink, b, n.keepsGoing())
		}
		if state.inTurn {
			w.passTurn(state, last)
		}
	default:
		if b.Len > 0 {
			w.work(n, b, func() error { n.arrange(b, e.input); return nil }) // it may load a column that is damaged
		}
		if e.input != state.current {
			if sink := state.inputs[e.input].sink; b.Len > 0 {
				w.work(n, b, func() (err error) {
					j.encoded[sink], err = appendFrame(j.encoded[sink], b, &state.inputs[e.input].spool.shelf)
					return err
				})
			}
			return
		}
	}
	w.leave(n, b, last)
}

func (w *worker) runStep(n *Node, b *record.Batch, last bool) {
	state := &w.pass.states[n.id]
	if ahead, ok := state.ordered.(Anticipating); ok {
		if w.steps[n.id] == nil {
			w.steps[n.id] = ahead.NewForerunner()
		}
		w.forerun(n, b, func() any { return w.steps[n.id] })
	} else if state.ordered != nil {
		w.steps[n.id] = state.ordered
	}
	if state.ordered != nil && (w.job.abandoned || !w.awaitTurn(state)) {
		return
	}
	if n.relays() {
		w.send(n, b, last)
	}
	if b.Len > 0 {
		w.work(n, b, func() error {
			if err := w.ensureWorker(n); err != nil {
				return err
			}
			return w.steps[n.id].Run(b, n.keepsGoing(), w.emitter(n))
		})
		if b.Stopped {
			b.Stopped = false
			w.stop(n, b.StoppedAt)
		}
	}
	if state.ordered != nil {
		w.passTurn(state, last)
	}
}

func (w *worker) ensureWorker(n *Node) (err error) {
	if w.steps[n.id] == nil {
		w.steps[n.id], err = n.step.NewWorker(w.pass.ctx)
	}
	return err
}

func (w *worker) encode(n *Node, sink int, b *record.Batch, keepGoing bool) {
	if b.Len == 0 {
		return
	}
	w.work(n, b, func() (err error) {
		// A buffer that grew bit by bit would leave five times its size as garbage.
		encoded := slices.Grow(w.job.encoded[sink], w.lastEncoded[sink])
		w.job.encoded[sink], err = w.encoder(sink).Encode(encoded, b, keepGoing)
		w.lastEncoded[sink] = (len(w.job.encoded[sink]) - len(encoded)) * 9 / 8
		return err
	})
}

func (w *worker) encoder(sink int) Encoder {
	if w.encoders[sink] == nil {
		w.encoders[sink] = w.pass.sinks[sink].target.NewEncoder()
	}
	return w.encoders[sink]
}

func (w *worker) emitter(n *Node) Emit {
	if w.emitters[n.id] == nil {
		w.emitters[n.id] = func(b *record.Batch) error { return w.emit(n, b) }
	}
	return w.emitters[n.id]
}

func (w *worker) emit(n *Node, b *record.Batch) error {
	p, j := w.pass, w.job
	began, before := time.Now(), w.emitting
	defer func() { w.emitting = before + time.Since(began) }()

	var reached int64
	if b.Len > 0 {
		reached = b.Lines[b.Len-1]
	}
	w.takeNotes(n, b)
	w.leave(n, b, false)
	if !j.abandoned && j.isFull() {
		w.encodeRejects()
		if !p.await(func() bool { return p.head.Load() == j.number }) || !p.settle(j, false) {
			j.abandon(errHalted)
		}
	}
	if p.ctx.Err() != nil {
		j.abandon(errHalted)
	}
	if j.abandoned || !j.precedesFailure(reached) {
		return errHalted
	}
	return nil
}

// finish hands the job in. After a failed job the worker stays put until the run ends, since the error
// may still borrow the batch.
func (w *worker) finish() {
	w.encodeRejects()
	failed := w.job.failure != nil
	w.pass.deliver(w.job)
	if failed {
		<-w.pass.ctx.Done()
	}
}
