package engine

// This file finds the columns that reach a target as free of nulls as their source says they are.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Requiring is a target that can mark columns as never null. Require is called before Open.
type Requiring interface {
	Require(columns []int)
}

// Vouching is a source that knows of columns with no nulls. It is asked about the shapes in its own schema.
type Vouching interface {
	NeverNull(*record.Shape) bool
}

// Rewriter is a [Deferring] step that may put nulls in some column, though that keeps its shape.
type Rewriter interface {
	Rewrites(*record.Shape) bool
}

func tellRequired(target Target, from *Node) {
	requiring, ok := target.(Requiring)
	if !ok {
		return
	}
	var columns []int
	for column, field := range from.schema {
		if from.neverNull(field.Shape, map[passage]bool{}) {
			columns = append(columns, column)
		}
	}
	requiring.Require(columns)
}

// passage is a column that leaves a node. A step that changes a column gives it another shape, or none.
type passage struct {
	node  *Node
	shape *record.Shape
}

func placeOf(schema record.Schema, shape *record.Shape) int {
	return slices.IndexFunc(schema, func(f record.Field) bool { return f.Shape == shape })
}

// neverNull follows a column back to its sources, through only such steps as are known to add no nulls to it.
func (n *Node) neverNull(shape *record.Shape, followed map[passage]bool) bool {
	column := placeOf(n.schema, shape)
	if shape == nil || !shape.NeverNull || column < 0 {
		return false
	} else if followed[passage{n, shape}] {
		return true // or else the answer is already no
	}
	followed[passage{n, shape}] = true
	if source, ok := n.source.(Vouching); ok {
		return !n.gathers() && source.NeverNull(shape)
	} else if step, ok := n.step.(Rewriter); ok && step.Rewrites(shape) {
		return false
	} else if _, ok := n.step.(Deferring); ok {
		return n.from[0].neverNull(shape, followed)
	}
	for i := 0; i < len(n.from) && n.isMerge(); i++ {
		from := n.from[i]
		if _, isSide := from.step.(*drain); isSide {
			// The step that follows may take the column from these rows, and not find one.
			if placeOf(from.from[0].schema, shape) >= 0 {
				return false
			}
			continue
		}
		// Two columns may have come from one.
		for c, at := range n.places[i] {
			if n.schema[c].Shape == shape && (at < 0 || !from.neverNull(from.schema[at].Shape, followed)) {
				return false
			}
		}
	}
	return n.isMerge()
}

// NeverNull implements [Vouching].
func (s *Series) NeverNull(shape *record.Shape) bool {
	column := placeOf(s.schema, shape)
	for i, places := range s.places {
		if column >= len(places) || places[column] < 0 || !s.schemas[i][places[column]].Shape.NeverNull {
			return false
		}
	}
	return true
}
