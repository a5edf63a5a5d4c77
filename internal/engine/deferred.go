package engine

import "github.com/rowsmith/rowsmith/internal/record"

// Deferring is a step or a target that takes columns which are still [record.Column.Deferred], and loads those that
// it needs. It must replace a column that it changes. Any other is given only columns that have been decoded.
type Deferring interface {
	TakesDeferred()
}

// load decodes a batch's columns, unless the node that it enters can do without.
func (w *worker) load(n *Node, b *record.Batch) {
	if rows, _ := b.Undecoded(); rows == nil || b.Len == 0 {
		return
	}
	_, step := n.step.(Deferring)
	if _, target := n.target.(Deferring); !step && !target {
		w.work(n, b, b.LoadAll)
	}
}

func (narrowing) TakesDeferred() {}
