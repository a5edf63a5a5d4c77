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
	s := &survey{schema: from.schema, columns: from.Unsettled(target), target: target}
	if len(s.columns) == 0 {
		return from
	}
	if guessing, ok := target.(Guessing); ok && g.Tentative {
		return g.AddStep(name, &guess{survey: s, alike: guessing.Alike}, from).Hide()
	}
	// A merge holds its later inputs back until the first has ended, and this first one gives no rows.
	return g.Merge(g.AddStep(name, s, from).Hide(), from)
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

	// fits holds, for each worker, what it has seen of each of the columns.
	mu   sync.Mutex
	fits [][]record.Quantities
}

func (s *survey) Schema() record.Schema { return s.schema }
func (s *survey) Ordered() bool         { return false }

func (s *survey) NewWorker(context.Context) (Worker, error) { return &surveyor{s, s.newFits()}, nil }

func (s *survey) newFits() []record.Quantities {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.fits = append(s.fits, make([]record.Quantities, len(s.columns)))
	return s.fits[len(s.fits)-1]
}

// joined returns what all the workers have seen.
func (s *survey) joined() []record.Quantities { return join(len(s.columns), s.fits...) }

func join(columns int, all ...[]record.Quantities) []record.Quantities {
	joined := make([]record.Quantities, columns)
	for _, fits := range all {
		for i := range joined {
			joined[i].Join(&fits[i])
		}
	}
	return joined
}

// settled returns the schema with the shapes that fit.
func (s *survey) settled(fits []record.Quantities) record.Schema {
	schema := slices.Clone(s.schema)
	for i, column := range s.columns {
		schema[column].Settle(fits[i].Shape(schema[column].Type))
	}
	return schema
}

func (s *survey) End(context.Context, *record.Batch, Emit) error {
	s.target.Settle(s.settled(s.joined()))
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
