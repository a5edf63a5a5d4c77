package flow

import (
	"cmp"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Join is a step that pairs its own rows, the left, with those of another step, the right.
type Join struct {
	// The step that gives the right rows.
	With Text `json:"with"`
	// inner (the default), left, right, full or cross.
	Type Text `json:"type,omitempty"`
	// The columns that must be equal.
	Key JoinKeys `json:"key,omitempty"`
	// The right columns to add, each a name or {name: new name}. The default is all but keys that the left has by the same name.
	Fields JoinFields `json:"fields,omitempty"`
	// Add all the right columns, keys too, and give a name that is taken, in any case, the ending _1 or _2 and so on.
	NumberClashes Switch `json:"number_clashes,omitempty"`
	// Let a null key match a null key.
	MatchNulls Switch `json:"match_nulls,omitempty"`
	// Both inputs are sorted by the key, so merge them. Memory then stays flat, and the rows come in the order of the key.
	Sorted Switch `json:"sorted,omitempty"`
	// With sorted, what a row that is out of order does: fail (the default), or warn and merge on, which can miss matches.
	Disorder Text `json:"disorder,omitempty"`
	// How many megabytes of right rows the step may hold before the run fails. The default is 4096.
	LimitMB Count `json:"limit_mb,omitempty"`
}

// JoinKey is a left column and the right one that it must equal. One name may stand for both.
type JoinKey struct {
	// The left column.
	Left Text `json:"left"`
	// The right column. The default has the same name.
	Right Text `json:"right,omitempty"`
	Comparison
}

// JoinKeys is a list of keys. One key may stand for a list of one, and so may a map from left names to right ones.
type JoinKeys []JoinKey

func (k *JoinKeys) decode(p *params, n *node, what string) error {
	switch {
	case n.shape == sequence:
		if len(n.items) == 0 {
			return diag.Errorf(n.at, "%s is an empty list", what)
		}
		for _, item := range n.items {
			if err := k.decode(p, item, "an item of "+what); err != nil {
				return err
			}
		}
		return nil
	case n.shape == mapping && n.get("left") != nil:
		*k = append(*k, JoinKey{})
		key := &(*k)[len(*k)-1]
		err := p.decode(n, what, key)
		key.Right = cmp.Or(key.Right, key.Left)
		return err
	}
	var pairs JoinFields
	err := pairs.decode(p, n, what)
	for _, pair := range pairs {
		*k = append(*k, JoinKey{Left: pair.Key, Right: pair.Value})
	}
	return err
}

// JoinFields is a list of columns, each with the name that it gets. It is empty, and not nil, if it was given as [].
type JoinFields []Pair

func (f *JoinFields) decode(p *params, n *node, what string) error {
	switch n.shape {
	case sequence:
		*f = append(JoinFields{}, *f...)
		for _, item := range n.items {
			if err := f.decode(p, item, "an item of "+what); err != nil {
				return err
			}
		}
		return nil
	case mapping:
		return p.decode(n, what, (*Pairs)(f))
	}
	var name Text
	err := p.decode(n, what, &name)
	*f = append(*f, Pair{name, name})
	return err
}

func (j *Join) pipes() List { return List{j.With} }

func (j *Join) check(at diag.Span) error {
	switch cross := j.Type.Value == "cross"; {
	case cross && (j.Key != nil || j.Sorted.Set || j.MatchNulls.Set):
		return diag.Errorf(j.Type.At, "a cross join pairs all rows, so key, sorted and match_nulls don't apply")
	case !cross && j.Key == nil:
		return diag.Errorf(at, "join needs the key %q", "key").Hint("to pair every row with every other, add type: cross")
	case j.NumberClashes.Value && j.Fields != nil:
		return diag.Errorf(at, "join takes either fields or number_clashes")
	case j.Disorder.Value != "" && !j.Sorted.Value:
		return diag.Errorf(j.Disorder.At, "disorder applies only with sorted: true")
	}
	for _, key := range j.Key {
		if err := key.check(key.Left.At, j.Sorted.Value); err != nil {
			return err
		}
	}
	return cmp.Or(j.Type.among("type", "inner", "left", "right", "full", "cross"), j.Disorder.among("disorder", "fail", "warn"))
}
