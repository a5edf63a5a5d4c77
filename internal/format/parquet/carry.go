package parquet

// This file carries column chunks from an input to the output undecoded.
//
// An encoder leaves out the unchanged columns of a batch that has all the rows of its run. If Write then gets every
// run of the row group, it copies their chunks. If not, it encodes what was left out after all, and tells the encoders
// not to leave out any more of that group.

import (
	"slices"
	"strings"
	"sync"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// carrier is what a target keeps for carrying.
type carrier struct {
	// broken holds, by the id of a row group, the first row from which it is known not to come one to one.
	brokenMu sync.Mutex
	broken   map[int64]int64

	carrying carrying
	// These encode the columns that couldn't be carried after all.
	encoder *encoder
	claim   claim
	batch   record.Batch
	pieces  []piece
	encoded []byte
}

// carrying is the input row group that the open one is so far the start of, if there is one.
type carrying struct {
	group *group
	origins
}

// origins holds, for each column of the output, the one of the input that it can be copied from, or -1.
type origins []int

func (o origins) carries(column int) bool { return o != nil && o[column] >= 0 }

// chunk returns where one of a column's leaves comes from.
func (c carrying) chunk(column, leaf int) *chunk {
	return &c.group.chunks[c.group.source.columns[c.origins[column]].first+leaf]
}

// isBroken reports whether a run's group is known not to come one to one up to it. seen says that the run itself doesn't.
func (c *carrier) isBroken(r run, seen bool) bool {
	c.brokenMu.Lock()
	defer c.brokenMu.Unlock()
	first, known := c.broken[r.group.id]
	if seen && (!known || r.first < first) {
		if c.broken == nil {
			c.broken = map[int64]int64{}
		}
		c.broken[r.group.id] = r.first
	}
	return seen || known && first <= r.first
}

// carriable returns which columns of a batch needn't be encoded, or nil, and the rows that they are.
func (t *Target) carriable(b *record.Batch) (run, origins) {
	rows, whole := b.Undecoded()
	from, ok := rows.(*claim)
	if !ok || t.isBroken(from.run, !whole) {
		return run{}, nil
	}
	var found origins
	recoded := func(c *chunk) bool { return t.compression.everywhere && c.meta.Codec != t.compression.codec }
	for at, c := range b.Columns {
		if !c.Deferred {
			continue
		}
		n := from.group.source.columns[c.Cell]
		carried := n.storedAs(t.columns[at])
		for i := n.first; i < n.past; i++ {
			carried = carried && !recoded(&from.group.chunks[i])
		}
		if carried && found == nil {
			found = slices.Repeat(origins{-1}, len(b.Columns))
		}
		if carried {
			found[at] = c.Cell
		}
	}
	return from.run, found
}

// follow readies the open row group for a part, and sees to the columns that the part has left out.
func (t *Target) follow(p *part) error {
	if g := t.carrying.group; g != nil && slices.Equal(p.origins, t.carrying.origins) && p.from.group.id == g.id && p.from.first == t.rows {
		return nil
	}
	if err := t.stopCarrying(); err != nil || p.origins == nil {
		return err
	}
	if p.from.first > 0 {
		t.isBroken(p.from, true)
		return t.encodeCarried(p.from, p.origins)
	}
	err := t.endGroup()
	t.carrying = carrying{p.from.group, p.origins}
	return err
}

// stopCarrying makes an ordinary row group of the open one.
func (t *Target) stopCarrying() (err error) {
	was := t.carrying
	t.carrying = carrying{}
	for first := int64(0); was.group != nil && first < t.rows && err == nil; first += int64(was.group.step) {
		if err = t.encodeCarried(was.group.runAt(first), was.origins); err == nil {
			err = t.relieve()
		}
	}
	return err
}

func (t *Target) encodeCarried(r run, from origins) (err error) {
	if t.encoder == nil {
		t.encoder, t.pieces = t.newEncoder(), make([]piece, len(t.leaves))
	}
	b := &t.batch
	b.Reset()
	t.claim.release()
	t.claim.run = r
	b.Defer(&t.claim, len(r.group.source.columns), r.group.before+r.first+1)
	for at, n := range t.columns {
		if !from.carries(at) {
			continue
		}
		// The column has the type that it had, so only a value that the input shouldn't have held can be at fault.
		if err = column.Sift(b, false, func(faults *column.Faults) { t.encoder.take(n, b, from[at], &t.Schema[at], faults) }); err == nil && len(b.Rejects) > 0 {
			err = column.Locate(b.Rejects[0].Err, r.group.source.file.Name, "in row %d", b.Rejects[0].Line)
		}
		if err == nil {
			t.encoded, err = t.encoder.appendColumn(t.encoded[:0], at, t.pieces)
		}
		if err != nil {
			return err
		}
		t.add(n.first, t.pieces[n.first:n.past], t.encoded)
	}
	return nil
}

// inspection is what is found of a chunk without decoding it.
type inspection struct {
	once sync.Once
	// dictionary and size count the bytes of its dictionary page, and of all its pages.
	dictionary, size int64
	err              error
}

// inspect checks each page's header, and its checksum or else that it decompresses.
func (c *chunk) inspect() *inspection {
	found := &c.inspection
	found.once.Do(func() {
		scanner := c.scan()
		for scanner.values < c.meta.Values && found.err == nil {
			var p place
			if p, found.err = scanner.next(); found.err == nil {
				found.err = c.withBytes(&p, func(packed []byte) error { return c.checkPage(&p.header, packed) })
			}
			if p.header.Type == format.DictionaryPage {
				found.dictionary = p.end() - p.at
			}
		}
		found.size = scanner.at - c.meta.start()
	})
	return found
}

func (c *chunk) checkPage(header *pageHeader, packed []byte) error {
	if header.Checksum.Valid {
		return nil
	}
	room := rawPages.Get().(*[]byte)
	defer rawPages.Put(room)
	_, data, err := c.unpack(*room, header, packed)
	if err == nil {
		*room = data
	}
	return err
}

// inspectShare spreads the work on a row group's carried chunks over its runs, and so over the workers.
func (p *part) inspectShare() {
	g := p.from.group
	runs, own := (g.rows-1)/int64(g.step)+1, p.from.first/int64(g.step)
	for _, origin := range p.origins {
		if origin < 0 {
			continue
		}
		for n, i := g.source.columns[origin], 0; i < n.past-n.first; i++ {
			if int64(n.first+i)%runs == own {
				g.chunks[n.first+i].inspect()
			}
		}
	}
}

// copyChunk writes a chunk of an input, unless it is found damaged.
func (t *Target) copyChunk(c *chunk, leaf *node) (chunkMeta, error) {
	meta, source, found := *c.meta, c.group.source, c.inspect()
	if found.err != nil {
		return meta, found.err
	}
	if meta.Path, meta.DictionaryOffset, meta.DataOffset = leaf.path, 0, t.Offset+found.dictionary; found.dictionary > 0 {
		meta.DictionaryOffset = t.Offset
	}
	// Bounds mean nothing unless the file says in which order.
	if at, orders := c.leaf.first, source.footer.ColumnOrders; at >= len(orders) || orders[at].Value == nil {
		meta.Statistics = statistics{Nulls: meta.Statistics.Nulls}
	}
	// Its strings would keep the whole of the input's footer in memory.
	meta.Statistics.Least.V, meta.Statistics.Most.V = strings.Clone(meta.Statistics.Least.V), strings.Clone(meta.Statistics.Most.V)
	return meta, t.copy(extent{c.meta.start(), found.size}, source.file.ReadAt)
}
