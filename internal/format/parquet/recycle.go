package parquet

import "github.com/rowsmith/rowsmith/internal/value"

// This file uses the memory of decoded pages again, once no chunk or claim holds them.

// pageRoom is the memory of a page.
type pageRoom struct {
	bytes, booleans, definitions, repetitions []byte
	indexes, starts                           []int32
	offsets                                   []uint32
}

// newPage returns a page that has one holder. A leaf's pages are of much the same size, and it never has more rooms than
// it has held at once.
func (c *chunk) newPage(at *place) *page {
	p := &page{chunk: c, at: at.at, levels: at.values}
	p.holders.Store(1)
	s := c.group.source
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	if idle := &s.idle[c.leaf.first]; len(*idle) > 0 {
		p.room, (*idle)[len(*idle)-1], *idle = (*idle)[len(*idle)-1], pageRoom{}, (*idle)[:len(*idle)-1]
	}
	return p
}

func (p *page) release() {
	if p.holders.Add(-1) > 0 {
		return
	}
	if value.Poison {
		value.Spoil(p.room.bytes)
	}
	s := p.chunk.group.source
	s.idleMu.Lock()
	defer s.idleMu.Unlock()
	s.idle[p.chunk.leaf.first] = append(s.idle[p.chunk.leaf.first], p.room)
}

// drop lets go of an entry's page, which is decoded again if it is wanted.
func (e *entry) drop() {
	if e.page != nil {
		e.page.release()
		e.page = nil
	}
}

// drop lets go of all the group's pages.
func (g *group) drop() {
	for i := range g.chunks {
		c := &g.chunks[i]
		c.mu.Lock()
		for at := range c.entries {
			c.entries[at].drop()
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
