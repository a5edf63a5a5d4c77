package step

import (
	"context"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/rowset"
)

func init() {
	defineBound(rowset.NewSort)
	defineBound(rowset.NewUnique)
	defineBound(rowset.NewGroup)
	defineBound(rowset.NewUnpivot)
	define((*Env).newSequence)
	defineBound(rowset.NewSplitColumns)
	define((*Env).newSplit)
	define((*Env).newJoin)
}

// defineBound defines a kind of step that has nothing to check until its columns are known.
func defineBound[S, B any](build func(*S, record.Schema) (B, error)) {
	define(func(_ *Env, _ context.Context, spec *S, in Input) (Built, error) {
		if in.Unbound {
			return nil, nil
		}
		return build(spec, in.Schema)
	})
}

func (*Env) newSplit(_ context.Context, spec *flow.Split, in Input) (Built, error) {
	if in.Unbound {
		_, err := rowset.CompilePattern(spec)
		return nil, err
	}
	return rowset.NewSplit(spec, in.Schema)
}

func (*Env) newSequence(_ context.Context, spec *flow.Sequence, in Input) (Built, error) {
	if in.Unbound {
		return nil, nil
	}
	sequence, err := rowset.NewSequence(spec, in.Schema)
	for _, pipe := range in.Pipes {
		pipe.Take = unfailing(sequence.Skip)
	}
	return sequence, err
}

func (*Env) newJoin(_ context.Context, spec *flow.Join, in Input) (Built, error) {
	right := in.Pipes[0]
	switch {
	case in.Unbound || right.Unbound:
		return nil, nil
	case spec.Sorted.Value:
		return rowset.NewMergeJoin(spec, in.Schema, right.Schema)
	}
	join, err := rowset.NewHashJoin(spec, in.Schema, right.Schema)
	right.Take = join.Take
	return join, err
}
