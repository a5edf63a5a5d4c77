package engine

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Stopper is a step that may end its input early, by setting a batch's Stopped. The rows before that are committed.
//
// Nothing may be made of a later row, even by another branch, so a graph that has one is run by one worker.
type Stopper interface {
	MayStop() bool
}

func (g *Graph) mayStop() bool {
	return slices.ContainsFunc(g.nodes, func(n *Node) bool {
		stopper, ok := n.step.(Stopper)
		return ok && stopper.MayStop()
	})
}

// stop ends the pass at a line of the current job, and forgets what earlier steps found wrong with later lines.
func (w *worker) stop(n *Node, line int64) {
	j := w.job
	if w.pass.tentative {
		j.abandon(ErrWrongGuess)
	}
	j.counts[n.id].cut = true
	if w.pass.stopper.Store(n); !j.abandoned && j.failedAt > line {
		j.failure = nil
	}
	// After a sort, a higher line may have come first.
	if w.ascends {
		j.rejects = slices.DeleteFunc(j.rejects, func(r reject) bool {
			forgotten := r.Line > line && r.node.diversion == nil
			j.counts[r.node.id].cut = j.counts[r.node.id].cut || forgotten
			return forgotten
		})
	}
}

// skipAll has the step that ended the input skip a batch of rows that were waiting in a spool or a gatherer.
func (w *worker) skipAll(from, stopper *Node, b *record.Batch) {
	rows := int64(b.Len)
	w.job.counts[from.id].Out += rows
	w.job.counts[stopper.id].add(Counts{In: rows, Skipped: rows})
}

// balance accounts for the rows that entered a node and went nowhere, as the input had ended before them. A step has
// skipped them, and a source hasn't read them.
func (c *Counts) balance(isSource bool) {
	if gone := c.In - c.Out - c.Skipped - c.Rejected; c.cut && gone > 0 && isSource {
		c.In -= gone
	} else if c.cut && gone > 0 {
		c.Skipped += gone
	}
	c.cut = false
}
