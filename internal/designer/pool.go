package designer

// This file is the server's side of its workers.

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"sync"
	"time"
)

const (
	// spares is how many workers wait, started, so that a preview doesn't pay for a process to start.
	spares = 2
	// mostAtOnce bounds the tasks that are under way. Others wait their turn.
	mostAtOnce   = 12
	mostRequest  = 32 << 20
	mostAnswered = 64 << 20
	// A worker that is told to stop is killed after one of these. A run may have a transaction to roll back.
	briefGrace = 300 * time.Millisecond
	runGrace   = 10 * time.Second
)

// worker is a process that does one task. It takes the end of its input as the order to stop.
type worker struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	output io.Reader
}

type pool struct {
	command []string
	dir     string
	turns   chan struct{}
	living  sync.WaitGroup

	mu      sync.Mutex
	waiting []*worker
	closed  bool
	// cancels holds what cancels each run, by the id that the page gave it.
	cancels map[string]context.CancelFunc
}

func newPool(command []string, dir string) *pool {
	return &pool{command: command, dir: dir, turns: make(chan struct{}, mostAtOnce), cancels: map[string]context.CancelFunc{}}
}

// start is called with the lock held.
func (p *pool) start() (_ *worker, err error) {
	if p.closed {
		return nil, errors.New("the server is stopping")
	}
	w := &worker{cmd: exec.Command(p.command[0], p.command[1:]...)}
	w.cmd.Dir = p.dir
	if w.input, err = w.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if w.output, err = w.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := w.cmd.Start(); err != nil {
		return nil, fmt.Errorf("can't start a worker: %w", err)
	}
	p.living.Add(1)
	return w, nil
}

func (p *pool) refill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.waiting) < spares {
		w, err := p.start()
		if err != nil {
			return
		}
		p.waiting = append(p.waiting, w)
	}
}

func (p *pool) take() (*worker, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.waiting) == 0 {
		return p.start()
	}
	w := p.waiting[0]
	p.waiting = p.waiting[1:]
	return w, nil
}

// stop tells a worker to stop, and kills it if it hasn't after grace.
func (w *worker) stop(grace time.Duration) {
	w.input.Close()
	time.AfterFunc(grace, func() { _ = w.cmd.Process.Kill() })
}

func (p *pool) retire(w *worker, grace time.Duration) {
	defer p.living.Done()
	w.stop(grace)
	_ = w.cmd.Wait()
}

// close waits for all the workers to end.
func (p *pool) close() {
	p.mu.Lock()
	for _, w := range p.waiting {
		go p.retire(w, briefGrace)
	}
	p.waiting, p.closed = nil, true
	p.mu.Unlock()
	p.living.Wait()
}

// do has a worker do a task, and hands on each line of its answer. It reports whether the last one came.
func (p *pool) do(ctx context.Context, task *request, grace time.Duration, take func(line []byte)) (complete bool, _ error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return false, nil
	}
	w, err := p.take()
	if err != nil {
		return false, err
	}
	defer func() {
		go p.retire(w, grace)
		go p.refill()
	}()
	defer context.AfterFunc(ctx, func() { w.stop(grace) })()
	if err := json.NewEncoder(w.input).Encode(task); err != nil {
		return false, nil
	}
	lines := bufio.NewScanner(w.output)
	lines.Buffer(nil, mostAnswered)
	for lines.Scan() {
		// Any other line is something that a library printed, in which no secret has been hidden.
		switch line := lines.Bytes(); {
		case len(line) == 0:
		case line[0] == moreToCome:
			take(line[1:])
		case line[0] == lastLine:
			take(line[1:])
			return true, nil
		}
	}
	return false, nil
}

// delegate answers with the lines of JSON that a worker gives for a task.
func (s *Server) delegate(w http.ResponseWriter, r *http.Request) (any, error) {
	kind, known := taskNamed(r.PathValue("task"))
	if !known {
		return nil, refuse(http.StatusNotFound, "there is no such task")
	}
	task, err := s.readRequest(w, r)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	grace := runGrace
	if !kind.long {
		ctx, cancel = context.WithTimeout(ctx, s.options.Patience)
		defer cancel()
		grace = briefGrace
	}
	if id := r.URL.Query().Get("id"); id != "" {
		s.workers.setCancel(id, cancel)
		defer s.workers.setCancel(id, nil)
	}
	tooSlow := func() bool { return errors.Is(ctx.Err(), context.DeadlineExceeded) }
	sent := false
	complete, err := s.workers.do(ctx, task, grace, func(line []byte) {
		if sent = !tooSlow(); sent {
			fmt.Fprintf(w, "%s\n", line)
			_ = http.NewResponseController(w).Flush()
		}
	})
	switch {
	case complete && sent:
		return nil, nil
	case tooSlow():
		err = fmt.Errorf("this took more than %v, so it was stopped; a script may be looping, or a step may need all of a large input", s.options.Patience)
	case ctx.Err() != nil:
		err = errCancelled
	case err == nil:
		err = errors.New("the process that was doing this ended before it had finished; it may have run out of memory")
	}
	return answer{Problems: []problem{{Message: err.Error()}}}, nil
}

func (s *Server) readRequest(w http.ResponseWriter, r *http.Request) (*request, error) {
	task := &request{}
	err := json.NewDecoder(http.MaxBytesReader(w, r.Body, mostRequest)).Decode(&task.question)
	if _, over := errors.AsType[*http.MaxBytesError](err); over {
		return nil, refuse(http.StatusRequestEntityTooLarge, "the unsaved files come to more than %d MB; save some of them", mostRequest>>20)
	} else if err != nil {
		return nil, fmt.Errorf("the request isn't valid: %w", err)
	}
	for _, name := range []string{task.Path, task.To} {
		if err := checkPath(name); name != "" && err != nil {
			return nil, err
		}
	}
	s.folder.learn(task.Text)
	o := s.options
	task.Task, task.Variables, task.Inherited, task.Policy, task.Workers = r.PathValue("task"), s.folder.variables(), o.Params, o.Policy, o.Workers
	return task, nil
}

func (p *pool) setCancel(id string, cancel context.CancelFunc) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.cancels[id] = cancel; cancel == nil {
		delete(p.cancels, id)
	}
}

func (s *Server) cancel(_ http.ResponseWriter, r *http.Request) (any, error) {
	s.workers.mu.Lock()
	defer s.workers.mu.Unlock()
	if cancel := s.workers.cancels[r.URL.Query().Get("id")]; cancel != nil {
		cancel()
	}
	return nil, nil
}
