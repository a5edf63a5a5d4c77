package step

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lookup"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/transform"
)

func init() {
	define(func(_ *Env, _ context.Context, r *flow.Rows, _ Input) (Source, error) { return transform.InlineRows(r) })
	define(func(_ *Env, _ context.Context, g *flow.Generate, _ Input) (Source, error) {
		return transform.Generate(g)
	})
	define((*Env).newLookup)
	define(func(e *Env, _ context.Context, c *flow.Cast, in Input) (Transform, error) {
		return e.lowered(transform.Cast(c, in.columns(), e.Host))
	})

	defineArranged(transform.Select)
	defineArranged(transform.Drop)
	defineArranged(transform.Rename)
	defineArranged(transform.Copy)
	defineArranged(transform.Constants)
	defineArranged(transform.Status)
	defineArranged(func(_ *flow.Pass, in transform.Input) (*transform.Arrangement, error) {
		return transform.Unchanged(in.Schema), nil
	})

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
