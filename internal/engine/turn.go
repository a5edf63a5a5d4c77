package engine

// This file has how workers take turns at a node that needs its rows in order.

import (
	"time"

	"github.com/rowsmith/rowsmith/internal/record"
)

// awaitTurn waits until a node has had the rows of all earlier jobs, or reports false if the run ends first.
func (w *worker) awaitTurn(state *nodeState) bool {
	if w.pass.await(func() bool { return state.turn.Load() == w.job.number }) {
		return true
	}
	w.job.abandon(errHalted)
	return false
}

// passTurn lets the next job in. A failed job keeps the turn, so that the node sees no later rows.
func (w *worker) passTurn(state *nodeState, last bool) {
	if last && w.job.failure == nil {
		state.turn.Add(1)
		w.pass.wake()
	}
}

// Forerunner does what it can of a batch before its turn, beside the other workers. The encoder of an [OrderedTarget]
// may be one.
type Forerunner interface {
	// Forerun is followed by Encode or Run of the same batch. It may note rejects, which that must leave out.
	Forerun(b *record.Batch, keepGoing bool)
}

// Anticipating is the worker of an ordered step that can do some of its work on a batch before its turn.
type Anticipating interface {
	// NewForerunner returns what one of the run's workers calls in its place.
	NewForerunner() interface {
		Worker
		Forerunner
	}
}

// forerun gives a batch to what taker returns, if that is a Forerunner.
func (w *worker) forerun(n *Node, b *record.Batch, taker func() any) {
	if b.Len == 0 {
		return
	}
	began := time.Now()
	err := guard(func() error {
		if early, ok := taker().(Forerunner); ok {
			early.Forerun(b, n.keepsGoing())
		}
		return nil
	})
	if w.job.counts[n.id].Busy += time.Since(began); err != nil {
		w.job.abandon(n.blame(err))
	}
}
