package step

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
)

func init() {
	define((*Env).newDiscard)
	define((*Env).newLimit)
}

// head is a step that keeps its first rows.
type head struct {
	schema record.Schema
	// left is how many rows it has yet to keep.
	left    int64
	ordered string
}

func (e *Env) newLimit(_ context.Context, l *flow.Limit, in Input) (Transform, error) {
	return &head{in.Schema, l.Rows.Value, "limit counts the rows"}, nil
}

func (e *Env) newDiscard(_ context.Context, d *flow.Discard, in Input) (Transform, error) {
	discards := func(l flow.Link) bool { return l.Discard == d }
	for _, s := range e.Flow.Steps {
		if slices.ContainsFunc(s.Inputs, discards) || slices.ContainsFunc(s.Pipes, discards) && s.Lookup != nil {
			return nil, diag.Errorf(s.At, "step %s would take its rows from a discard step, which gives none", diag.Quote(s.Name.Value)).
				Hint("say where they come from with from")
		}
	}
	return &head{schema: in.Schema}, nil
}

func (h *head) Schema() record.Schema                            { return h.schema }
func (h *head) Ordered() bool                                    { return h.ordered != "" }
func (h *head) WhyOrdered() string                               { return h.ordered }
func (h *head) NewWorker(context.Context) (engine.Worker, error) { return new(*h), nil }

func (h *head) Run(b *record.Batch, _ bool, _ engine.Emit) error {
	kept := int(min(h.left, int64(b.Len)))
	h.left, b.Skipped = h.left-int64(kept), b.Skipped+b.Len-kept
	b.Truncate(kept)
	return nil
}
