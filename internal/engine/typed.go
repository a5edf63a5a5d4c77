package engine

import (
	"context"
	"slices"
	"sync"

	"github.com/rowsmith/rowsmith/internal/record"
)

// TypedTarget is a target that needs more of a column than its type may say. If so, its rows are spooled until the
// last has been seen.
type TypedTarget interface {
	Target
	// Unsettled reports whether it needs the shape of a column. cells says that an Any may hold undeclared cells.
	Unsettled(field *record.Field, cells bool) bool
	// Settle is called, if any column is unsettled, after Open and before NewEncoder. Each of those then has the shape
	// that fits all its values. It is never called for a file of rejects.
	Settle(record.Schema)
}

// Observer is a TypedTarget that looks at the rows too, before Settle. Several goroutines may call it at once.
type Observer interface {
	Observe(*record.Batch)
}

// Computer is a TypedTarget that may compute with the values, and so want them taken as [record.Quantities].
type Computer interface {
	Computes() bool
}

// settled returns a node that gives the rows of from, once the target has been told their types.
func (g *Graph) settled(name string, target TypedTarget, from *Node) *Node {
	s := &survey{schema: from.schema, target: target}
	cells := from.mayHoldCells(map[*Node]bool{})
	for column := range from.schema {
		if target.Unsettled(&from.schema[column], cells) {
			s.columns = append(s.columns, column)
		}
	}
	if len(s.columns) == 0 {
		return from
	}
	// A merge holds its later inputs back until the first has ended, and this first one gives no rows.
	first := g.AddStep(name, s, from)
	first.hidden = true
	return g.Merge(first, from)
}

// mayHoldCells reports whether the cells of a text file enter n or any node before it that hasn't been asked.
func (n *Node) mayHoldCells(asked map[*Node]bool) bool {
	if asked[n] {
		return false
	}
	asked[n] = true
	return slices.ContainsFunc(n.schema, func(f record.Field) bool { return f.Spelled || f.Type == record.Undeclared }) ||
		slices.ContainsFunc(n.from, func(from *Node) bool { return from.mayHoldCells(asked) })
}

// survey is a step that takes note of the values in some columns, and gives no rows.
type survey struct {
	schema  record.Schema
	columns []int
	target  TypedTarget

	mu      sync.Mutex
	workers []*surveyor
}

func (s *survey) Schema() record.Schema { return s.schema }
func (s *survey) Ordered() bool         { return false }

func (s *survey) NewWorker(context.Context) (Worker, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := &surveyor{s, make([]record.Quantities, len(s.columns))}
	s.workers = append(s.workers, w)
	return w, nil
}

func (s *survey) End(context.Context, *record.Batch, Emit) error {
	schema := slices.Clone(s.schema)
	for i, column := range s.columns {
		var fit record.Quantities
		for _, w := range s.workers {
			fit.Join(&w.fits[i])
		}
		schema[column].Settle(fit.Shape(schema[column].Type))
	}
	s.target.Settle(schema)
	return nil
}

type surveyor struct {
	survey *survey
	fits   []record.Quantities
}

func (w *surveyor) Run(b *record.Batch, _ bool, _ Emit) error {
	computer, ok := w.survey.target.(Computer)
	computes := ok && computer.Computes()
	for i, column := range w.survey.columns {
		w.fits[i].AddColumn(b, column, &w.survey.schema[column], computes)
	}
	if observer, ok := w.survey.target.(Observer); ok {
		observer.Observe(b)
	}
	b.Truncate(0)
	return nil
}
