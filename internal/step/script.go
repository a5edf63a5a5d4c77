package step

import (
	"context"
	"sync/atomic"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/exec"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// script runs a program of the typed tree, whichever language it was written in.
type script struct {
	program *tree.Program
	host    *sandbox.Host
	// first is the worker whose start is logged, and which runs the end. taken says that the engine has it.
	first *exec.Worker
	taken atomic.Bool
}

func (e *Env) newScript(program *tree.Program) *script {
	return &script{program: program, host: e.Host}
}

func (s *script) Start(ctx context.Context, b *record.Batch) (err error) {
	s.first, err = exec.NewWorker(ctx, s.program, s.host)
	b.Logs = s.first.StartLog
	return err
}

func (s *script) End(_ context.Context, b *record.Batch, _ engine.Emit) error { return s.first.End(b) }

func (s *script) Schema() record.Schema { return s.program.Output }
func (s *script) Ordered() bool         { return s.program.Ordered != "" }
func (s *script) WhyOrdered() string    { return s.program.Ordered }

func (s *script) NewWorker(ctx context.Context) (engine.Worker, error) {
	if s.first != nil && !s.taken.Swap(true) {
		return &scriptWorker{ctx: ctx, worker: s.first}, nil
	}
	w, err := exec.NewWorker(ctx, s.program, s.host)
	if err != nil {
		return nil, err
	}
	return &scriptWorker{ctx: ctx, worker: w}, nil
}

// scriptWorker is an engine.Worker, and its own exec.Overflow.
type scriptWorker struct {
	engine.Holding
	ctx    context.Context
	worker *exec.Worker
	emit   engine.Emit
}

func (w *scriptWorker) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	w.emit = emit
	return w.worker.Run(b, keepGoing, w)
}

func (w *scriptWorker) Send(b *record.Batch) error { return w.emit(b) }
func (w *scriptWorker) Release() error             { return w.Holding.Release(w.ctx, w.emit) }
