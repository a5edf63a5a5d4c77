package parquet

// This file takes lists, maps and records apart into the levels and values of their leaves.

import (
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// strand is what a batch has for one leaf.
type strand struct {
	column.Vector
	repetitions, definitions []byte
}

// shredder fills the strands of a file's leaves.
type shredder struct {
	strands []strand
	// members is a stack of those of the records that are being taken apart.
	members []value.Value
	field   *record.Field
	arena   *value.Arena
}

func newShredder(t *tree) shredder {
	strands := make([]strand, len(t.leaves))
	for i, leaf := range t.leaves {
		strands[i].Vector = column.Vector{Scalar: leaf.Scalar, Packed: true}
	}
	return shredder{strands: strands}
}

// take replaces what the leaves of a node have by a column of a batch.
func (s *shredder) take(n *node, b *record.Batch, at int, field *record.Field, faults *column.Faults) {
	for i := n.first; i < n.past; i++ {
		own := &s.strands[i]
		own.Reset()
		own.repetitions, own.definitions = own.repetitions[:0], own.definitions[:0]
	}
	if len(n.children) == 0 {
		own := &s.strands[n.first]
		own.AddColumn(b, at, field, faults)
		own.definitions = append(own.definitions, own.Present...)
		return
	}
	s.field, s.arena = field, &b.Arena
	for row := range b.Len {
		s.members = s.members[:0]
		if err := s.add(n, b.Value(row, at), 0); err != nil {
			faults.Note(row, err)
		}
	}
}

// add adds a value whose leaves start at that repetition level.
func (s *shredder) add(n *node, x value.Value, repeated byte) (err error) {
	switch x, err = column.Conform(x, s.field, &n.Shape, s.arena); {
	case err != nil:
	case x.IsNull():
		s.mark(n, repeated, n.defined-1)
	case len(n.children) == 0:
		s.mark(n, repeated, n.defined)
		err = s.strands[n.first].Add(x, s.field)
	case n.Item == nil:
		start := len(s.members)
		s.members, err = column.AppendMembers(s.members, x, s.field, &n.Shape)
		for i := 0; i < len(n.children) && err == nil; i++ {
			err = s.add(n.children[i], s.members[start+i], repeated)
		}
		s.members = s.members[:start]
	default:
		var items []value.Value
		if items, err = column.Items(x, s.field, &n.Shape); len(items) == 0 {
			s.mark(n, repeated, n.defined)
		}
		for i := 0; i < len(items) && err == nil; i++ {
			err, repeated = s.add(n.children[0], items[i], repeated), n.repeats
		}
	}
	return err
}

// mark gives each leaf of a node one more level.
func (s *shredder) mark(n *node, repeated, defined byte) {
	for i := n.first; i < n.past; i++ {
		own := &s.strands[i]
		own.repetitions, own.definitions = append(own.repetitions, repeated), append(own.definitions, defined)
	}
}
