package engine

// This file has what lets columns stay undecoded on their way through a graph.

import (
	"sync"

	"github.com/rowsmith/rowsmith/internal/record"
)

// Deferring is a step or a target that takes columns which are still [record.Column.Deferred], and loads those that
// it needs. It must replace a column that it changes. Any other is given only columns that have been decoded, and so
// is any source that passes on the rows of another.
type Deferring interface {
	TakesDeferred()
}

func (*Series) TakesDeferred()   {}
func (narrowing) TakesDeferred() {}
func (outlet) TakesDeferred()    {}
func (*drain) TakesDeferred()    {}
func (*survey) TakesDeferred()   {}

// load decodes a batch's columns, unless the node that it enters can do without.
func (w *worker) load(n *Node, b *record.Batch) {
	if rows, _ := b.Undecoded(); rows == nil || b.Len == 0 || n.isMerge() {
		return
	}
	_, step := n.step.(Deferring)
	if _, target := n.target.(Deferring); !step && !target {
		w.work(n, b, b.LoadAll)
	}
}

// shelf holds what finds again the undecoded columns of a spool's frames, which so needn't be in them.
type shelf struct {
	mu    sync.Mutex
	finds []func() record.Undecoded
}

// append appends where a batch's Deferred columns are, or if they can't be found again, loads them.
func (s *shelf) append(dst []byte, b *record.Batch) ([]byte, error) {
	rows, _ := b.Undecoded()
	lasting, ok := rows.(record.Lasting)
	if !ok || s == nil {
		return appendInts(dst, 0), b.LoadAll()
	}
	s.mu.Lock()
	s.finds = append(s.finds, lasting.Keep())
	ticket := len(s.finds)
	s.mu.Unlock()
	picks := b.Picks()
	dst = appendInts(dst, int64(ticket), int64(len(picks)))
	for _, row := range picks {
		dst = appendInts(dst, int64(row))
	}
	return dst, nil
}

func (s *shelf) decode(d *Decoder, b *record.Batch) {
	ticket := d.Int()
	if ticket == 0 {
		return
	}
	picks := make([]int32, d.Int())
	for i := range picks {
		picks[i] = int32(d.Int())
	}
	b.Redefer(s.finds[ticket-1](), picks)
}
