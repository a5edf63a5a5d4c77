package parquet

// This file builds lists, maps and records from the levels and values of their leaves.

import (
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// cursor is what a leaf has for some rows, with a value for each level.
type cursor struct {
	repetitions, definitions []byte
	values                   []value.Value
	at                       int
}

var errLevels = errors.New("the parts of its values don't fit together")

func (c *claim) assemble(n *node, dst []value.Value, arena *value.Arena) (err error) {
	for len(c.cursors) < n.past-n.first {
		c.cursors = append(c.cursors, cursor{})
	}
	a := assembler{cursors: c.cursors[:n.past-n.first], first: n.first, arena: arena}
	for i := 0; i < len(a.cursors) && err == nil; i++ {
		if err = c.find(n.first + i); err == nil {
			err = a.cursors[i].fill(c.stretches, arena)
		}
	}
	for row := 0; row < len(dst) && err == nil; row++ {
		dst[row], err = a.value(n, 0)
	}
	if err == nil && slices.ContainsFunc(a.cursors, func(c cursor) bool { return c.at != len(c.values) }) {
		err = errLevels
	}
	g := c.group
	return column.Locate(err, g.source.file.Name, "in column %q, in rows %d to %d", n.name, g.before+c.first+1, g.before+c.end())
}

func (c *cursor) fill(stretches []stretch, arena *value.Arena) error {
	c.repetitions, c.definitions, c.values, c.at = c.repetitions[:0], c.definitions[:0], c.values[:0], 0
	for _, s := range stretches {
		had, n := len(c.values), s.to-s.from
		if had+n > column.MostItems {
			return column.Excessf("it has %d items together, and the limit is %d", had+n, column.MostItems)
		}
		c.repetitions = appendLevels(c.repetitions, s.page.repetitions, s, 0)
		c.definitions = appendLevels(c.definitions, s.page.definitions, s, s.page.chunk.leaf.defined)
		c.values = slices.Grow(c.values, n)[:had+n]
		if err := s.page.spread(c.values[had:], s.from, arena); err != nil {
			return err
		}
	}
	return nil
}

// appendLevels appends a stretch of levels, which if they are nil are all the usual one.
func appendLevels(dst, levels []byte, s stretch, usual byte) []byte {
	if levels != nil {
		return append(dst, levels[s.from:s.to]...)
	}
	for range s.to - s.from {
		dst = append(dst, usual)
	}
	return dst
}

// assembler builds the values of one column. Its cursors are those of the leaves from first on.
type assembler struct {
	cursors []cursor
	first   int
	arena   *value.Arena
	// items is a stack of those of the lists that are being built.
	items []value.Value
}

// value builds a node's next value, whose leaves must start at that repetition level.
func (a *assembler) value(n *node, repeated byte) (_ value.Value, err error) {
	lead := &a.cursors[n.first-a.first]
	if lead.at == len(lead.values) || lead.repetitions[lead.at] != repeated {
		return value.Nil, errLevels
	}
	switch defined := lead.definitions[lead.at]; {
	case len(n.children) == 0:
		lead.at++
		return lead.values[lead.at-1], nil
	case defined < n.defined:
		return value.Nil, a.skip(n, defined)
	case n.Item == nil:
		whole, members := a.arena.Record(len(n.children))
		for i := 0; i < len(members) && err == nil; i++ {
			members[i].Name = n.children[i].name
			members[i].Value, err = a.value(n.children[i], repeated)
		}
		return whole, err
	case defined == n.defined:
		if err := a.skip(n, defined); err != nil {
			return value.Nil, err
		}
		return column.Collect(&n.Shape, nil)
	}
	start := len(a.items)
	for more := true; more; more = lead.at < len(lead.values) && lead.repetitions[lead.at] == n.repeats {
		item, err := a.value(n.children[0], repeated)
		if err != nil {
			return value.Nil, err
		}
		a.items, repeated = append(a.items, item), n.repeats
	}
	list, items := a.arena.List(len(a.items) - start)
	copy(items, a.items[start:])
	if a.items = a.items[:start]; n.Type == record.List {
		return list, nil
	}
	return column.Collect(&n.Shape, items)
}

// skip passes over the one level that each leaf has for a null, or for an empty list.
func (a *assembler) skip(n *node, defined byte) error {
	for i := n.first; i < n.past; i++ {
		c := &a.cursors[i-a.first]
		if c.at == len(c.values) || c.definitions[c.at] != defined {
			return errLevels
		}
		c.at++
	}
	return nil
}
