package plan

// This file spares a sort the work that the steps after it don't need.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/rowset"
	"github.com/rowsmith/rowsmith/internal/step"
	"github.com/rowsmith/rowsmith/internal/transform"
)

// sharedSort is a sort whose work is partly done by the one step that takes its rows: either before it, by a thinning,
// or after it, by a join.
type sharedSort struct {
	sort, next *flow.Step
	sorter     *rowset.Sort
	thinning   *rowset.Thinning
	// leftToJoin says that the sort lets its rows through.
	leftToJoin bool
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
	if len(takers) == 1 {
		shared := &sharedSort{sort: s, next: takers[0]}
		if p.sorts = append(p.sorts, shared); shared.next.Group != nil || shared.next.Unique != nil {
			shared.thinning = rowset.NewThinning(from.Schema())
			from = p.graph.AddStep(shared.next.Name.Value, shared.thinning, from).Hide()
		}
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

// shareSorts returns what is wired for a step that has been built.
func (p *Plan) shareSorts(s *flow.Step, built step.Built) step.Built {
	for _, shared := range p.sorts {
		switch {
		case s == shared.sort:
			shared.sorter = built.(*rowset.Sort)
			if shared.leftToJoin = shared.suitsJoin(); shared.leftToJoin {
				return transform.Unchanged(shared.sorter.Schema())
			}
		case s == shared.next && shared.thinning != nil:
			shared.thinning.Serve(shared.sorter, built)
		case s == shared.next && shared.leftToJoin:
			for _, input := range shared.joinInputs() {
				built.(*rowset.MergeJoin).SortLike(shared.sorter, input)
			}
		}
	}
	return built
}

// suitsJoin reports whether the next step is a join whose own keys put the rows in the same order.
func (s *sharedSort) suitsJoin() bool {
	join := s.next.Join
	return join != nil && join.Sorted.Value && s.next.Errors == nil &&
		!slices.ContainsFunc(s.joinInputs(), func(input int) bool { return !s.sorter.OrdersAs(join.Key, input) })
}

// joinInputs returns 0 if the sort gives the left rows, and 1 if it gives the right ones.
func (s *sharedSort) joinInputs() (inputs []int) {
	for input, link := range slices.Concat(s.next.Inputs, s.next.Pipes) {
		if link.Step == s.sort {
			inputs = append(inputs, input)
		}
	}
	return inputs
}

// countThinned counts the rows that were spared a sort as if they had gone through it.
func (p *Plan) countThinned(s *flow.Step, counts *engine.Counts) {
	for _, shared := range p.sorts {
		if shared.thinning == nil {
			continue
		} else if dropped := shared.thinning.Dropped(); s == shared.sort {
			counts.In, counts.Out = counts.In+dropped, counts.Out+dropped
		} else if s == shared.next {
			counts.In += dropped
		}
	}
}
