package engine

import (
	"context"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// mostInFlight caps the input that has been claimed and has not yet taken effect. Cell positions,
	// values and encoded rows make it about four times as much memory.
	mostInFlight = 8 << 20
	// leastWeight is what even the smallest chunk counts for, so that the cap also bounds the workers.
	leastWeight = 128 << 10
	// patience is how long a worker spins before it sleeps. Most waits are shorter than waking a thread.
	patience = 100 * time.Microsecond
)

// pass carries the chunks of one source or spool through the graph. Each chunk is a job, numbered in input
// order. A job only ever waits for earlier ones, so a pass can't deadlock.
type pass struct {
	*run
	from      *Node
	newReader func() Reader
	running   sync.WaitGroup

	// Whoever sets claiming may call Reader.Next, and owns next, hired and drained.
	claiming atomic.Bool
	next     int64
	hired    int
	drained  bool
	// stopper is the step that has ended the input, if one has.
	stopper atomic.Pointer[Node]

	// head is the first job that has yet to take effect. Only its holder touches the sinks and the counts.
	head     atomic.Int64
	inFlight atomic.Int64

	mu       sync.Mutex // guards finished and run.idle
	finished map[int64]*job
	changed  sync.Cond
	sleepers atomic.Int32
}

func (r *run) newPass() *pass {
	p := &pass{run: r, finished: map[int64]*job{}}
	p.changed.L = &p.mu
	for i := range r.states {
		r.states[i].turn.Store(0)
	}
	return p
}

// once makes a pass of one job.
func (r *run) once(do func(*worker)) error {
	p := r.newPass()
	w := p.hire()
	w.job = p.newJob(0, 0)
	w.batch.Reset()
	do(w)
	w.finish()
	return context.Cause(r.ctx)
}

// stream makes a pass over all that the readers give, as the rows that leave from.
func (r *run) stream(from *Node, newReader func() Reader) error {
	p := r.newPass()
	p.from, p.newReader = from, newReader
	defer context.AfterFunc(r.ctx, p.wake)()
	p.employ(p.hire())
	p.running.Wait()
	return context.Cause(r.ctx)
}

func (p *pass) hire() *worker {
	if p.hired == len(p.workers) {
		p.workers = append(p.workers, newWorker(p.run))
	}
	w := p.workers[p.hired]
	p.hired++
	w.pass = p
	return w
}

// employ has a worker carry chunks until there are none left or the run has failed.
func (p *pass) employ(w *worker) {
	err := guard(func() error {
		reader := p.newReader()
		for p.claim(w, reader) {
			w.read(p.from, reader)
			w.finish()
		}
		return nil
	})
	if err != nil {
		p.cancel(err)
	}
}

// claim gives a worker the next job, if there is one. Workers are hired only as chunks turn up for them.
func (p *pass) claim(w *worker, reader Reader) bool {
	if !p.await(func() bool { return p.claiming.CompareAndSwap(false, true) }) {
		return false
	}
	defer func() {
		p.claiming.Store(false)
		p.wake()
	}()
	hasRoom := func() bool {
		return p.inFlight.Load() < mostInFlight && p.next-p.head.Load() <= int64(3*p.hired)
	}
	if p.drained || p.stopper.Load() != nil && p.from.isInput() || !p.await(hasRoom) {
		return false
	}

	began, size := time.Now(), 0
	err := guard(func() (err error) {
		size, err = reader.Next(p.ctx)
		return err
	})
	if p.drained = err != nil; err == io.EOF { //nolint:errorlint // a failure may wrap it
		return false
	}
	w.job = p.newJob(p.next, int64(max(size, leastWeight)))
	w.job.counts[p.from.id].Busy = time.Since(began)
	p.next++
	if p.from.isInput() {
		w.job.progress = int64(size)
	}
	if err != nil {
		w.job.abandon(p.from.blame(err))
	} else if p.hired < p.options.Workers && int64(p.hired)*w.job.weight < mostInFlight {
		another := p.hire()
		p.running.Go(func() { p.employ(another) })
	}
	return true
}

func (p *pass) newJob(number, weight int64) *job {
	p.inFlight.Add(weight)
	p.mu.Lock()
	defer p.mu.Unlock()
	var j *job
	if last := len(p.idle) - 1; last >= 0 {
		j, p.idle = p.idle[last], p.idle[:last]
	} else {
		j = &job{encoded: make([][]byte, len(p.sinks)), counts: make([]Counts, len(p.nodes))}
	}
	j.number, j.weight, j.progress = number, weight, 0
	return j
}

// deliver lets a finished job take effect. If earlier ones haven't, it is left for the worker that
// delivers the last of them, so that nobody waits to write.
func (p *pass) deliver(j *job) {
	p.mu.Lock()
	if j.number != p.head.Load() {
		p.finished[j.number], j = j, nil
	}
	p.mu.Unlock()
	for j != nil && p.settle(j, true) {
		p.inFlight.Add(-j.weight)
		p.mu.Lock()
		p.idle = append(p.idle, j)
		head := p.head.Add(1)
		j = p.finished[head]
		delete(p.finished, head)
		p.mu.Unlock()
		p.wake()
	}
}

// await waits until ready is true, or reports false if the run ends first. Whoever changes what ready
// looks at must call wake.
func (p *pass) await(ready func() bool) bool {
	for began := time.Now(); p.ctx.Err() == nil && time.Since(began) < patience; runtime.Gosched() {
		if ready() {
			return true
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.sleepers.Add(1)
	defer p.sleepers.Add(-1)
	for p.ctx.Err() == nil {
		if ready() {
			return true
		}
		p.changed.Wait()
	}
	return false
}

func (p *pass) wake() {
	if p.sleepers.Load() > 0 {
		p.mu.Lock()
		p.changed.Broadcast()
		p.mu.Unlock()
	}
}
