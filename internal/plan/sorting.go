package plan

// This file spares a sort the columns and the rows that the steps after it don't need.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/rowset"
	"github.com/rowsmith/rowsmith/internal/step"
	"github.com/rowsmith/rowsmith/internal/transform"
)

// thinned is a sort, the one step that takes its rows, and the step before them that may do the work of that one.
type thinned struct {
	*rowset.Thinning
	sort, next *flow.Step
	sorter     *rowset.Sort
}

// beforeSort returns the node that a sort takes its rows from, in the place of from.
func (p *Plan) beforeSort(s *flow.Step, from *engine.Node) *engine.Node {
	takers := p.env.Flow.TakersOf(s)
	if s.Errors != nil || s.Reorders() || slices.ContainsFunc(takers, func(next *flow.Step) bool { return len(next.Inputs) > 1 || next.Reorders() }) {
		return from
	}
	if used := fieldsUsedBy(takers); used != nil {
		// A field that is missing is left for its own step to refuse.
		if only, err := transform.Only(append(used, s.Sort.By.Fields()...), transform.Input{Schema: from.Schema()}); err == nil {
			from = p.graph.AddStep(s.Name.Value, only, from).Hide()
		}
	}
	if len(takers) == 1 && (takers[0].Group != nil || takers[0].Unique != nil) {
		t := &thinned{Thinning: rowset.NewThinning(from.Schema()), sort: s, next: takers[0]}
		p.thinned, from = append(p.thinned, t), p.graph.AddStep(t.next.Name.Value, t.Thinning, from).Hide()
	}
	return from
}

// fieldsUsedBy returns the only fields that some steps look at or hand on, or nil if they may need any.
func fieldsUsedBy(steps []*flow.Step) (used flow.List) {
	for _, s := range steps {
		fields := s.OnlyFields()
		if fields == nil || s.Errors != nil {
			return nil
		}
		used = append(used, fields...)
	}
	return used
}

// thin tells the thinning, if there is one, of a step that has been built.
func (p *Plan) thin(s *flow.Step, built step.Built) {
	for _, t := range p.thinned {
		if s == t.sort {
			t.sorter = built.(*rowset.Sort)
		} else if s == t.next {
			t.Serve(t.sorter, built)
		}
	}
}

// countThinned counts the rows that were spared a sort as if they had gone through it.
func (p *Plan) countThinned(s *flow.Step, counts *engine.Counts) {
	for _, t := range p.thinned {
		if dropped := t.Dropped(); s == t.sort {
			counts.In, counts.Out = counts.In+dropped, counts.Out+dropped
		} else if s == t.next {
			counts.In += dropped
		}
	}
}
