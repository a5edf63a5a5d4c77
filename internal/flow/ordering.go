package flow

import "github.com/rowsmith/rowsmith/internal/diag"

// Ordering holds the keys by which a step's rows are put in order before they enter it.
type Ordering struct {
	// Sort the rows by these keys before they enter the step. Those with equal keys keep their order.
	OrderBy RowKeys `json:"order_by,omitempty"`
	// Bring together the rows that are equal in these keys, and run the step afresh on each such partition.
	PartitionBy RowKeys `json:"partition_by,omitempty"`
}

// Reorders reports whether the step's rows are sorted before they enter it.
func (o *Ordering) Reorders() bool { return len(o.OrderBy)+len(o.PartitionBy) > 0 }

func (s *Step) checkOrdering() error {
	switch {
	case !s.Reorders():
		return nil
	case s.Inputs == nil && s.Unsupported == nil:
		return diag.Errorf(s.At, "this %s step takes no rows, so it has none to put in order", s.Kind()).
			Hint("give order_by and partition_by to the step that needs its rows so")
	case s.Sort != nil || s.SQL != nil:
		return diag.Errorf(s.At, "order_by and partition_by don't apply to a %s step, which orders its rows itself", s.Kind())
	case len(s.PartitionBy) > 0 && (s.Ends() || s.Join != nil):
		return diag.Errorf(s.PartitionBy[0].Field.At, "a %s step can't be run afresh on each partition", s.Kind()).
			Hint("to bring equal rows together, list these keys first in order_by")
	}
	if err := s.PartitionBy.check(false); err != nil {
		return err
	}
	return s.OrderBy.check(true)
}
