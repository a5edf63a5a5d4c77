package spark

// This file writes a task's share of a write step, and joins the shares into one file.

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

func isParquet(file flow.File) bool {
	format, _ := step.FormatOf(file)
	return format == "parquet"
}

// share is the target of a write step in a task. It stores a whole file, or else only what the encoders give, for the
// same target to take where the shares are joined.
type share struct {
	engine.Target
	sink    *sink
	settled record.Schema
	isWhole bool
}

// deferringShare is one whose target is [engine.Deferring].
type deferringShare struct{ share }

func (deferringShare) TakesDeferred() {}

// newShare makes a file of each share of Parquet, whose encoders leave much to their target.
func (w *worker) newShare(s *flow.Step, m *member) (_ engine.Target, err error) {
	t := share{sink: w.newSink(writtenOutput(m.Name)), settled: w.patterns.schema(m.Settled), isWhole: m.Into != "" || isParquet(s.Write.File)}
	if m.Into != "" {
		t.sink.folder, t.sink.single = m.Into, true
	}
	to := io.Discard
	if t.isWhole {
		to = t.sink
	}
	t.Target, err = w.part.Env.NewTargetTo(to, s.Write.File)
	if _, defers := t.Target.(engine.Deferring); defers {
		return deferringShare{t}, err
	}
	return t, err
}

func (t share) Open(ctx context.Context, schema record.Schema) error {
	err := t.Target.Open(ctx, schema)
	if err == nil && len(t.settled) > 0 {
		t.Target.(engine.TypedTarget).Settle(t.settled)
	}
	return err
}

func (t share) Write(encoded []byte) error {
	if t.isWhole {
		return t.Target.Write(encoded)
	}
	_, err := t.sink.Write(encoded)
	return err
}

func (t share) Prepare() error {
	if t.isWhole {
		if err := t.Target.Prepare(); err != nil {
			return err
		}
	}
	return t.sink.close()
}

// joinShares writes the one file of a write step.
func (w *worker) joinShares(ctx context.Context) error {
	m := w.job.Stage.Steps[0]
	s := stepNamed(w.flow, m.Name)
	target, err := w.newShare(s, m)
	if err == nil {
		err = target.Open(ctx, w.patterns.schema(w.job.Stage.Columns))
	}
	if err != nil {
		return err
	}
	defer target.Close()
	if err := join(ctx, target, s.Write.File, w.in, w.task.Shares); err != nil {
		return err
	}
	return target.Prepare()
}

// join gives an open target shares of those sizes.
func join(ctx context.Context, target engine.Target, file flow.File, shares io.Reader, sizes []int64) error {
	if !isParquet(file) {
		_, err := io.CopyBuffer(writerTo{target}, shares, make([]byte, pieceSize))
		return err
	}
	// The target copies the column chunks as they are.
	for _, size := range sizes {
		source, err := parquet.NewSource(ctx, input.FromReader(file.Path.Value, io.LimitReader(shares, size)), column.ReadOptions{})
		if err != nil {
			return err
		}
		if err := errors.Join(pour(ctx, source, target), source.Close()); err != nil {
			return err
		}
	}
	return nil
}

type writerTo struct{ target engine.Target }

func (w writerTo) Write(p []byte) (int, error) { return len(p), w.target.Write(p) }

// pour gives all the rows of a source to an open target, which must take them.
func pour(ctx context.Context, source engine.Source, target engine.Target) error {
	var encoded []byte
	encoder := target.NewEncoder()
	_, defers := target.(engine.Deferring)
	return eachBatch(ctx, source, defers, false, func(b *record.Batch) (err error) {
		if encoded, err = encoder.Encode(encoded[:0], b, false); err != nil {
			return err
		}
		if len(b.Rejects) > 0 {
			return diag.WithHint(fmt.Errorf("line %d: %w", b.Rejects[0].Line, b.Rejects[0].Err), "this is a rejected row, which the rejects file can't hold")
		}
		if err := b.Damage(); err != nil || len(encoded) == 0 {
			return err
		}
		return target.Write(encoded)
	})
}

// eachBatch shows take all the batches of a source.
func eachBatch(ctx context.Context, source engine.Source, deferred, keepGoing bool, take func(*record.Batch) error) error {
	var b record.Batch
	for reader := source.NewReader(); ctx.Err() == nil; {
		_, err := reader.Next(ctx)
		if input.IsEnd(err) {
			return nil
		}
		if b.Reset(); deferred {
			b.AllowDeferred()
		}
		if err == nil {
			err = reader.Decode(&b, keepGoing)
		}
		if err == nil {
			err = take(&b)
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}
