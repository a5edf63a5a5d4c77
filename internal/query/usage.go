package query

import (
	"context"
	"encoding/json"
	"slices"
)

// findUsed notes which tables and columns the query can touch, from DuckDB's own plan of it. If that can't be had,
// all are taken.
func (s *Step) findUsed(ctx context.Context) {
	var plan struct {
		Error bool
		Plans []operator
	}
	text, err := s.session.text(ctx, "SELECT json_serialize_plan($1::VARCHAR, optimize := false)::VARCHAR", s.text(null))
	if err != nil || json.Unmarshal([]byte(text), &plan) != nil || plan.Error {
		return
	}
	for _, t := range s.tables {
		var used []int
		scanned := false
		for i := range plan.Plans {
			plan.Plans[i].walk(func(o *operator) {
				if o.Function.Table != t.Name {
					return
				}
				scanned = true
				for _, c := range o.Columns {
					if c.Index < uint64(len(t.Schema)) {
						used = append(used, int(c.Index))
					}
				}
			})
		}
		slices.Sort(used)
		switch used = slices.Compact(used); {
		case scanned && t.Whole:
		case scanned && used == nil:
			t.used = t.used[:1] // the rows must still be counted
		default:
			t.used = used
		}
	}
}

// operator is a node of a plan.
type operator struct {
	Children []operator
	Function struct{ Table string }   `json:"function_data"`
	Columns  []struct{ Index uint64 } `json:"column_indexes"`
}

func (o *operator) walk(visit func(*operator)) {
	visit(o)
	for i := range o.Children {
		o.Children[i].walk(visit)
	}
}
