package parquet

import (
	"errors"
	"hash/crc32"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/value"
)

// chunk is a leaf's pages in one row group. Any rows can be found in it, and the pages near the latest stay decoded.
type chunk struct {
	group *group
	leaf  *node
	meta  *chunkMeta

	mu      sync.Mutex
	scanner scanner
	// entries holds the data pages that have been scanned. Those before kept aren't decoded.
	entries    []entry
	kept       int
	dictionary []value.Value
	err        error

	inspection inspection
}

// entry is a data page, in which so many rows start after those of the pages before it.
type entry struct {
	place
	first, rows int64
	page        *page
}

// stretch is the levels of a page from one position to another.
type stretch struct {
	page     *page
	from, to int
}

// find leaves in a claim's stretches where its rows are. It is called with the chunk locked, and unlocks it.
func (c *chunk) find(claim *claim) error {
	defer c.mu.Unlock()
	r := claim.run
	claim.stretches = claim.stretches[:0]
	at := sort.Search(len(c.entries), func(i int) bool { return c.entries[i].first+c.entries[i].rows > r.first })
	c.forget(at, r)
	for ; c.err == nil; at++ {
		if at == len(c.entries) && !c.scanEntry() {
			break
		}
		e := &c.entries[at]
		if e.first+e.rows <= r.first {
			e.drop()
			continue
		}
		if c.kept = min(c.kept, at); e.page == nil {
			if e.page, c.err = c.decode(&e.place); c.err != nil {
				break
			}
		}
		s := stretch{page: e.page, to: e.page.levels}
		if r.first >= e.first {
			s.from = e.page.startOf(int(r.first - e.first))
		}
		if r.end() < e.first+e.rows {
			s.to = e.page.startOf(int(r.end() - e.first))
		}
		e.page.holders.Add(1)
		claim.stretches, claim.held = append(claim.stretches, s), append(claim.held, e.page)
		// A row with lists may run on into the next page.
		if r.end() < e.first+e.rows || r.end() == e.first+e.rows && c.leaf.repeats == 0 {
			break
		}
	}
	return c.err
}

// forget drops the decoded pages before at that no worker is likely to be on still.
func (c *chunk) forget(at int, r run) {
	behind := r.first - 2*c.group.source.readers.Load()*int64(c.group.step)
	for ; c.kept < at && c.entries[c.kept].first+c.entries[c.kept].rows <= behind; c.kept++ {
		c.entries[c.kept].drop()
	}
}

// scanEntry adds the next data page to entries, if there is one.
func (c *chunk) scanEntry() bool {
	var e entry
	if last := len(c.entries) - 1; last >= 0 {
		e.first = c.entries[last].first + c.entries[last].rows
	}
	for e.values == 0 && c.err == nil {
		if c.scanner.values == c.meta.Values {
			if e.first != c.group.rows {
				c.err = c.locate(errors.New("it doesn't have the group's rows"), c.scanner.at)
			}
			return false
		}
		if e.place, c.err = c.scanner.next(); c.err == nil && e.header.Type == format.DictionaryPage {
			c.dictionary, c.err = c.decodeDictionary(&e.place)
		}
	}
	if e.rows = int64(e.values); c.err == nil && c.leaf.repeats > 0 {
		if e.page, c.err = c.decode(&e.place); c.err == nil {
			e.rows = int64(len(e.page.starts))
		}
	}
	if c.err == nil && (e.first+e.rows > c.group.rows || len(c.entries) == 0 && e.page != nil && e.page.repetitions[0] != 0) {
		c.err = c.locate(errors.New("it has more than the group's rows"), e.at)
	}
	if c.entries == nil {
		c.entries = c.spares().entries.pop()
	}
	c.entries = append(c.entries, e)
	return c.err == nil
}

func (c *chunk) locate(err error, at int64) error {
	if err == nil {
		return nil
	}
	return column.Locate(err, c.group.source.file.Name, "in the page at byte %d (row group %d, column %q)", at, c.group.number, strings.Join(c.leaf.path, "."))
}

// place is a page in a file: its header is at one offset, and its bytes at another.
type place struct {
	header   pageHeader
	at, body int64
	// values counts a data page's levels.
	values int
}

func (p *place) end() int64 { return p.body + int64(p.header.PackedSize) }

// scanner goes through the headers of a chunk's pages.
type scanner struct {
	chunk  *chunk
	at     int64
	values int64
	// window and header are memory for reading one.
	window []byte
	header pageHeader
}

func (c *chunk) scan() scanner { return scanner{chunk: c, at: c.meta.start()} }

func (s *scanner) next() (p place, err error) {
	c, file := s.chunk, s.chunk.group.source.file
	// Some old writers left the dictionary page's header out of a chunk's size.
	const slack, mostHeader = 100, 16 << 20
	end := min(c.meta.start()+c.meta.PackedSize+slack, file.Size)
	for window := int64(256); ; window *= 16 {
		size := int(min(window, end-s.at))
		s.window, s.header = slices.Grow(s.window[:0], size)[:size], pageHeader{}
		if err := file.ReadAt(s.window, s.at); err != nil {
			return p, err
		}
		n, err := readThrift(s.window, &s.header)
		if p = (place{header: s.header, at: s.at, body: s.at + int64(n)}); err == nil {
			break
		} else if window >= min(mostHeader, end-s.at) {
			return p, c.locate(errors.New("its header is garbled"), s.at)
		}
	}
	h, sound := &p.header, true
	switch h.Type {
	case format.DataPage:
		p.values, sound = int(h.First.V.Values), h.First.Valid
	case format.DataPageV2:
		p.values, sound = int(h.Second.V.Values), h.Second.Valid
	case format.DictionaryPage:
		sound = h.Dictionary.Valid && s.at == c.meta.start()
	}
	if s.values += int64(p.values); !sound || p.values < 0 || s.values > c.meta.Values || h.PackedSize < 0 || p.end() > end {
		return p, c.locate(errors.New("its header doesn't match the footer"), s.at)
	}
	s.at = p.end()
	return p, c.locate(column.CheckBlock(int64(h.Size)), p.at)
}

var errChecksum = errors.New("its checksum is wrong")

var rawPages = sync.Pool{New: func() any { return new([]byte) }}

// withBytes calls use with a page's bytes as the file has them, which are good until it returns.
func (c *chunk) withBytes(p *place, use func(packed []byte) error) error {
	room := rawPages.Get().(*[]byte)
	defer rawPages.Put(room)
	*room = slices.Grow((*room)[:0], int(p.header.PackedSize))[:p.header.PackedSize]
	err := c.group.source.file.ReadAt(*room, p.body)
	if sum, given := p.header.Checksum.Get(); err == nil && given && uint32(sum) != crc32.ChecksumIEEE(*room) {
		err = errChecksum
	}
	if err == nil {
		err = use(*room)
	}
	return c.locate(err, p.at)
}

func (c *chunk) decodeDictionary(p *place) (values []value.Value, _ error) {
	err := c.withBytes(p, func(packed []byte) error {
		data, err := expand(nil, c.meta.Codec, packed, int(p.header.Size))
		if err != nil {
			return err
		}
		h, entries := p.header.Dictionary.V, &page{chunk: c}
		if h.Values < 0 || h.Encoding != format.Plain && h.Encoding != oldDictionary {
			return errors.New("it is no dictionary")
		}
		if h.Values > column.MostItems {
			return column.Excessf("it states %d values, and the limit is %d", h.Values, column.MostItems)
		}
		if err := entries.decodePlain(data, int(h.Values)); err != nil {
			return err
		}
		values = make([]value.Value, h.Values)
		return entries.values(values, 0, &value.Arena{Copying: true})
	})
	return values, err
}
