package parquet

import (
	"slices"
	"sync"

	"github.com/rowsmith/rowsmith/internal/value"
)

// This file uses the memory of decoded pages again, once no chunk or claim holds them.

// pageRoom is the memory of a page.
type pageRoom struct {
	bytes, booleans, definitions, repetitions []byte
	indexes, starts                           []int32
	offsets                                   []uint32
}

// spares is the memory that a leaf is done with. Its pages are of much the same size, and there are never more of them
// than it has held at once.
type spares struct {
	pages   stack[*page]
	entries stack[[]entry]
}

func (c *chunk) spares() *spares { return &c.group.source.spares[c.leaf.first] }

// stack may be shared by goroutines.
type stack[T any] struct {
	mu    sync.Mutex
	items []T
}

func (s *stack[T]) push(item T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items = append(s.items, item)
}

// pop returns the zero T if there is no item.
func (s *stack[T]) pop() (item T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.items) - 1; last >= 0 {
		item = s.items[last]
		s.items = slices.Delete(s.items, last, last+1)
	}
	return item
}

// newPage returns a page that has one holder.
func (c *chunk) newPage(at *place) *page {
	p := c.spares().pages.pop()
	if p == nil {
		p = &page{}
	}
	p.chunk, p.at, p.levels = c, at.at, at.values
	p.holders.Store(1)
	return p
}

func (p *page) release() {
	if p.holders.Add(-1) > 0 {
		return
	}
	if value.Poison {
		value.Spoil(p.room.bytes)
	}
	spares := p.chunk.spares()
	*p = page{room: p.room}
	spares.pages.push(p)
}

// drop lets go of an entry's page, which is decoded again if it is wanted.
func (e *entry) drop() {
	if e.page != nil {
		e.page.release()
		e.page = nil
	}
}

// drop lets go of all the group's pages, which are scanned again if they are wanted.
func (g *group) drop() {
	for i := range g.chunks {
		c := &g.chunks[i]
		c.mu.Lock()
		for at := range c.entries {
			c.entries[at].drop()
		}
		if c.entries != nil {
			c.spares().entries.push(c.entries[:0])
			c.entries, c.kept, c.scanner = nil, 0, c.scan()
		}
		c.mu.Unlock()
	}
}

// release ends the life of the values that have been decoded.
func (c *claim) release() {
	for _, p := range c.held {
		p.release()
	}
	clear(c.held)
	c.held = c.held[:0]
}
