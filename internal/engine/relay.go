package engine

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Relay is a step that has its rows worked on elsewhere, in input order, with several batches out at once. It is
// not Ordered. If it Relays, its workers are [Sender]s.
type Relay interface {
	Relays() bool
}

// Sender is a worker of a [Relay].
type Sender interface {
	// Send gets each batch just before Run does. The workers call it one at a time, in input order.
	Send(b *record.Batch, keepGoing bool) error
}

func (n *Node) relays() bool {
	relay, ok := n.step.(Relay)
	return ok && relay.Relays()
}

// waitingWorkers returns how many workers beyond one for each core keep the graph's relays supplied.
func (g *Graph) waitingWorkers() int {
	if slices.ContainsFunc(g.nodes, (*Node).relays) {
		return 2
	}
	return 0
}

// send gives a batch to a relay in the job's turn, and gives up the turn without waiting for the answer.
func (w *worker) send(n *Node, b *record.Batch, last bool) {
	state := &w.pass.states[n.id]
	if !w.awaitTurn(state) {
		b.Len = 0
		return
	}
	if b.Len > 0 {
		w.work(n, b, func() error {
			if err := w.ensureWorker(n); err != nil {
				return err
			}
			return w.steps[n.id].(Sender).Send(b, n.keepsGoing())
		})
	}
	w.passTurn(state, last)
}
