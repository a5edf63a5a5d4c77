package parquet

import (
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// group is a row group of an input.
type group struct {
	source *Source
	// number counts from 1 in the file, and id among all files.
	number int
	id     int64
	// It has rows, which follow so many, and step of them are claimed at a time.
	rows, before, bytes int64
	step                int
	chunks              []chunk
	// done counts the rows whose readers have gone on to others.
	done int64
}

func (s *Source) newGroup(number int, before int64) *group {
	meta := &s.footer.Groups[number-1]
	g := &group{source: s, number: number, id: s.id<<32 | int64(number), rows: meta.Rows, before: before, chunks: make([]chunk, len(s.leaves))}
	var size, values int64
	for i := range g.chunks {
		c := &g.chunks[i]
		c.group, c.leaf, c.meta = g, s.leaves[i], &meta.Chunks[i].Meta
		c.scanner = c.scan()
		g.bytes, size, values = g.bytes+c.meta.PackedSize, size+c.meta.Size, values+c.meta.Values
	}
	g.step = column.BatchRows(g.rows, size, values)
	return g
}

// run is some neighbouring rows of a group.
type run struct {
	group *group
	first int64
	rows  int
}

func (g *group) runAt(first int64) run { return run{g, first, int(min(int64(g.step), g.rows-first))} }

func (r run) end() int64 { return r.first + int64(r.rows) }

// claim is a run as [record.Undecoded] rows, with room for one goroutine to decode them.
type claim struct {
	run
	stretches []stretch
	cursors   []cursor
	// held holds the pages that the values borrow.
	held []*page
}

func (c *claim) Len() int { return c.rows }

// Keep holds on to no row group, which would keep its pages in memory.
func (c *claim) Keep() func() record.Undecoded {
	s, number, before, first := c.group.source, c.group.number, c.group.before, c.first
	return func() record.Undecoded {
		s.recentMu.Lock()
		defer s.recentMu.Unlock()
		slot := &s.recent[number%len(s.recent)]
		if *slot == nil || (*slot).number != number {
			*slot = s.newGroup(number, before)
		}
		return &claim{run: (*slot).runAt(first)}
	}
}

func (c *claim) Decode(at int, dst []value.Value, arena *value.Arena) error {
	n := c.group.source.columns[at]
	if len(n.children) > 0 {
		return c.assemble(n, dst, arena)
	}
	err := c.find(n.first)
	for _, s := range c.stretches {
		if err == nil {
			err = s.page.spread(dst[:s.to-s.from], s.from, arena)
			dst = dst[s.to-s.from:]
		}
	}
	return err
}

// find leaves in stretches where a leaf has the run's rows.
func (c *claim) find(leaf int) error {
	g := c.group
	g.source.wanted[leaf].Store(true)
	// Rather than wait while another worker decodes a page, decode one that will be wanted next.
	for other := leaf + 1; !g.chunks[leaf].mu.TryLock(); other++ {
		if other == leaf+len(g.chunks) {
			g.chunks[leaf].mu.Lock()
			break
		}
		if at := other % len(g.chunks); g.source.wanted[at].Load() && g.chunks[at].mu.TryLock() {
			_ = g.chunks[at].find(c) // whoever needs the page gets the error again
		}
	}
	return g.chunks[leaf].find(c)
}
