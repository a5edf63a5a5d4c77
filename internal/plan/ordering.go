package plan

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/rowset"
	"github.com/rowsmith/rowsmith/internal/step"
)

// wireInOrder wires a step behind the sort that its order_by and partition_by call for, if any.
func (p *Plan) wireInOrder(s *flow.Step, built step.Built, from *engine.Node, in step.Input) error {
	if s.Reorders() && s != p.sorted {
		sort, err := rowset.NewOrdering(&s.Ordering, in.Schema)
		if err != nil {
			return err
		}
		p.open, from = append(p.open, sort), p.graph.AddGatherer(s.Name.Value, sort, from).Hide()
	}
	if len(s.PartitionBy) > 0 {
		transform, ok := built.(step.Transform)
		if !ok {
			return diag.Errorf(s.PartitionBy[0].Field.At, "this %s step can't be run afresh on each partition", s.Kind())
		}
		each, err := p.env.Partition(s, transform, in)
		if err != nil {
			return err
		}
		if each != nil {
			p.open, built = append(p.open, each), each
		}
	}
	if whole, ok := built.(interface{ AsGatherer() engine.Gatherer }); ok {
		if gatherer := whole.AsGatherer(); gatherer != nil {
			built = gatherer
		}
	}
	p.wire(s, built, from, in.Pipes)
	return nil
}
