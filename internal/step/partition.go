package step

// This file runs a step afresh on each partition of its rows.

import (
	"bytes"
	"context"
	"io"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset"
	"github.com/rowsmith/rowsmith/internal/rowset/key"
)

// Partitioned is a step that starts afresh on each partition.
type Partitioned interface {
	Transform
	io.Closer
}

// WhyStateful says why what a step gives may depend on which rows it is given together, or is empty.
func WhyStateful(s *flow.Step, built Transform) string {
	switch {
	case built.WhyOrdered() != "":
		return built.WhyOrdered()
	case built.Ordered():
		return "it takes its rows in order"
	case s.JavaScript != nil && s.JavaScript.End != nil:
		return "it has an end script"
	}
	if step, ok := built.(*kettleStep); ok && step.compiled.SharesTime {
		return "the start script reads the clock"
	}
	return ""
}

// Partition returns what stands for a step that has partition_by, once its rows are in order, or nil if starting it afresh
// would change nothing.
func (e *Env) Partition(s *flow.Step, built Transform, in Input) (Partitioned, error) {
	at := s.PartitionBy[0].Field.At
	switch stopper, _ := built.(engine.Stopper); {
	case WhyStateful(s, built) == "":
		return nil, nil
	case s.UDF != nil:
		return nil, diag.Errorf(at, "a plug-in can't be started afresh for each partition").
			Hint("list these keys first in order_by, or if it keeps nothing from row to row, say `parallel: true`")
	case stopper != nil && stopper.MayStop():
		return nil, diag.Errorf(at, "a script that may ABORT ends all of its input, so it can't have partition_by")
	}
	keys, _, err := rowset.OrderingKeys(&s.Ordering, in.Schema)
	return &partitioned{Transform: built, keys: keys, afresh: func(ctx context.Context) (Transform, error) {
		if fresh := renewed(built); fresh != nil {
			return fresh, nil
		}
		again, err := e.Build(ctx, s, in)
		fresh, _ := again.(Transform)
		return fresh, err
	}}, err
}

// renewed returns a step that has seen no row and shares the compiled scripts of another, or nil if that has none.
func renewed(built Transform) Transform {
	again := func(s *script) *script { return &script{program: s.program, host: s.host} }
	switch s := built.(type) {
	case *script:
		return again(s)
	case *computed:
		return again(s.script)
	case *kettleStep:
		return &kettleStep{script: again(s.script), compiled: s.compiled, env: s.env}
	case *grouped:
		return &grouped{script: again(s.script), input: s.input, keys: s.keys}
	case *choice:
		return s
	}
	return nil
}

// partitioned gives each run of rows with equal keys to a step of its own, from the start hook to the end hook.
type partitioned struct {
	Transform
	keys   key.Columns
	afresh func(context.Context) (Transform, error)

	ctx context.Context
	// current has the rows whose key is last. It is nil before the first.
	current    Transform
	worker     engine.Worker
	last, next []byte
	piece      record.Batch
}

func (p *partitioned) Ordered() bool { return true }

func (p *partitioned) NewWorker(ctx context.Context) (engine.Worker, error) {
	p.ctx = ctx
	return p, nil
}

func (p *partitioned) Run(b *record.Batch, keepGoing bool, emit engine.Emit) (err error) {
	defer b.Truncate(0)
	start := 0
	for row := range b.Len {
		if p.next, _, err = p.keys.Append(p.next[:0], b, row); err != nil {
			return err
		}
		if p.current != nil && bytes.Equal(p.next, p.last) {
			continue
		}
		if goesOn, err := p.feed(b, start, row, keepGoing, emit); !goesOn {
			return err
		}
		if err := p.End(p.ctx, nil, emit); err != nil {
			return err
		}
		if err := p.begin(emit); err != nil {
			return err
		}
		start, p.last, p.next = row, p.next, p.last
	}
	_, err = p.feed(b, start, b.Len, keepGoing, emit)
	return err
}

// feed runs the current step on some of a batch's rows, and reports whether the run goes on.
func (p *partitioned) feed(b *record.Batch, start, end int, keepGoing bool, emit engine.Emit) (bool, error) {
	if start == end {
		return true, nil
	}
	piece := p.empty()
	piece.Len, piece.Origin, piece.Lines = end-start, b.Origin, append(piece.Lines, b.Lines[start:end]...)
	for _, column := range b.Columns { // a sort leaves every column with Values
		piece.Columns = append(piece.Columns, record.Column{Values: append(piece.NewValues(piece.Len)[:0], column.Values[start:end]...)})
	}
	if err := p.worker.Run(piece, keepGoing, emit); err != nil {
		b.Logs = piece.Logs
		return false, err
	}
	failed := len(piece.Rejects) > 0 && !keepGoing || piece.Doomed()
	err := emit(piece)
	return !failed && err == nil, err
}

func (p *partitioned) empty() *record.Batch {
	p.piece.Reset()
	return &p.piece
}

func (p *partitioned) begin(emit engine.Emit) (err error) {
	if p.current, err = p.afresh(p.ctx); err != nil {
		return err
	}
	if starter, ok := p.current.(engine.Starter); ok {
		if err := p.handOn(starter.Start(p.ctx, p.empty()), emit); err != nil {
			return err
		}
	}
	p.worker, err = p.current.NewWorker(p.ctx)
	return err
}

// End ends the current partition, if there is one.
func (p *partitioned) End(ctx context.Context, _ *record.Batch, emit engine.Emit) error {
	defer p.Close()
	if ender, ok := p.current.(engine.Ender); ok {
		return p.handOn(ender.End(ctx, p.empty(), emit), emit)
	}
	return nil
}

// handOn emits what a hook has left in the piece. If the hook failed, that is only its log.
func (p *partitioned) handOn(err error, emit engine.Emit) error {
	if err != nil {
		p.piece.Truncate(0)
		_ = emit(&p.piece) // the hook's error is the one to report
		return err
	}
	return emit(&p.piece)
}

func (p *partitioned) Close() error {
	closer, ok := p.current.(io.Closer)
	if p.current = nil; ok {
		return closer.Close()
	}
	return nil
}
