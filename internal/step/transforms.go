package step

import (
	"context"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lookup"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/transform"
)

func init() {
	define(func(_ *Env, _ context.Context, r *flow.Rows, _ Input) (Source, error) { return transform.InlineRows(r) })
	define(func(_ *Env, _ context.Context, g *flow.Generate, _ Input) (Source, error) {
		return transform.Generate(g)
	})
	define((*Env).newLookup)
	define((*Env).newDiscard)
	define((*Env).newLimit)
	define(func(e *Env, _ context.Context, c *flow.Cast, in Input) (Transform, error) {
		return e.lowered(transform.Cast(c, in.columns(), e.Host))
	})

	defineArranged(transform.Select)
	defineArranged(transform.Drop)
	defineArranged(transform.Rename)
	defineArranged(transform.Copy)
	defineArranged(transform.Constants)
	defineArranged(transform.Status)

	defineLowered(transform.Construct)
	defineLowered(transform.Case)
	defineLowered(transform.Mask)
	defineLowered(transform.Pad)
	defineLowered(transform.MinimizeWhitespace)
	defineLowered(transform.RemoveSubstring)
	defineLowered(transform.Substring)
	defineLowered(transform.Trim)
	defineLowered(transform.Truncate)
	defineLowered(transform.ListCreate)
	defineLowered(transform.ListCopy)
	defineLowered(transform.ListRename)
	defineLowered(transform.ListSort)
	defineLowered(transform.ListSum)
}

func (in Input) columns() transform.Input {
	return transform.Input{Schema: in.Schema, Unbound: in.Unbound}
}

func defineArranged[S any](arrange func(*S, transform.Input) (*transform.Arrangement, error)) {
	define(func(_ *Env, _ context.Context, spec *S, in Input) (Transform, error) {
		return arrange(spec, in.columns())
	})
}

func defineLowered[S any](lower func(*S, transform.Input) (*tree.Program, error)) {
	define(func(e *Env, _ context.Context, spec *S, in Input) (Transform, error) {
		return e.lowered(lower(spec, in.columns()))
	})
}

func (e *Env) lowered(program *tree.Program, err error) (Transform, error) {
	if err != nil {
		return nil, err
	}
	return e.newScript(program), nil
}

func (e *Env) newLookup(_ context.Context, spec *flow.Lookup, in Input) (Built, error) {
	table := in.Pipes[0]
	built, err := lookup.New(spec, in.columns(), table.columns())
	if err != nil || table.Unbound && spec.Fields == nil {
		// With the table's fields unknown, so are those that leave the step.
		return nil, err
	}
	table.Take = built.Take
	return built, nil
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
