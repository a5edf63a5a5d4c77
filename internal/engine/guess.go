package engine

// This file settles a target's types on the strength of the first rows, so that no row need wait in a spool.

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ErrWrongGuess fails a [Graph.Tentative] run that might not give what any other would.
var ErrWrongGuess = errors.New("the opening rows don't speak for all")

// Guessing is a TypedTarget that a [Graph.Tentative] run settles by the first rows, and again after the last, with
// shapes that are alike. Nothing may take the rows that it hands on.
type Guessing interface {
	// Alike reports whether the values of an unsettled column come out the same under two shapes.
	Alike(field *record.Field, a, b *record.Shape) bool
}

// guess is a survey that lets the rows through, and fails the run once they contradict the first that it saw.
type guess struct {
	*survey
	alike func(field *record.Field, a, b *record.Shape) bool

	once sync.Once
	// first is what those rows held, and shapes what the target was told of each column. Both are nil until then.
	first  []record.Quantities
	shapes []record.Shape
}

func (g *guess) NewWorker(context.Context) (Worker, error) {
	return &guesser{guess: g, fits: g.newFits()}, nil
}

func (g *guess) settle(fits []record.Quantities) {
	g.first = join(len(fits), fits)
	// A source may have seen more of a column that is so far blank.
	likely := join(len(fits), fits)
	for i, column := range g.columns {
		if field := &g.schema[column]; likely[i].IsBlank() && field.Type == record.Undeclared && field.Sample.Numeric() {
			likely[i].Fit.Add(value.OfCell(field.Sample.Number, column), field, 0)
		}
	}
	schema := g.settled(likely)
	for _, column := range g.columns {
		g.shapes = append(g.shapes, *schema[column].Shape)
	}
	g.target.Settle(schema)
}

func (g *guess) End(context.Context, *record.Batch, Emit) error {
	schema := g.settled(g.joined())
	for i := range g.shapes {
		if column := g.columns[i]; !g.alike(&g.schema[column], schema[column].Shape, &g.shapes[i]) {
			return ErrWrongGuess
		}
	}
	g.target.Settle(schema)
	return nil
}

type guesser struct {
	*guess
	fits []record.Quantities
	// known marks the columns of which no cell could change anything. It is nil before the first batch.
	known []bool
	// shape is room for that of one column at a time.
	shape record.Shape
}

func (w *guesser) Run(b *record.Batch, _ bool, _ Emit) error {
	for i, column := range w.columns {
		if w.known == nil || !w.known[i] {
			w.fits[i].AddColumn(b, column, &w.schema[column], false)
		}
	}
	if w.known == nil {
		w.once.Do(func() { w.settle(w.fits) })
		for i, column := range w.columns {
			w.fits[i].Join(&w.first[i])
			// Other cells can only make text of dates and times, which some targets write as text anyway.
			field, shape := &w.schema[column], &w.shapes[i]
			temporal := !w.first[i].IsBlank() && slices.Contains([]record.Type{record.Date, record.Time, record.Timestamp}, shape.Type)
			w.known = append(w.known, temporal && w.alike(field, shape, &record.Shape{Type: record.String}))
		}
	}
	// A spool wouldn't keep the spelling of a JSON input's members.
	for column := range b.Columns {
		if b.Columns[column].JSON {
			b.Load(column)
			b.Columns[column].JSON = false
		}
	}
	for i, column := range w.columns {
		field := &w.schema[column]
		if w.shape = w.fits[i].Shape(field.Type); !w.fits[i].IsBlank() && !w.alike(field, &w.shape, &w.shapes[i]) {
			return ErrWrongGuess
		}
	}
	return nil
}

// isGuessed reports whether n is a target whose types are guessed.
func (n *Node) isGuessed() bool {
	if n.target == nil {
		return false
	}
	_, ok := n.from[0].step.(*guess)
	return ok
}
