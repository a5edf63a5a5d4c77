package parquet

import (
	"bytes"
	"errors"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/value"
)

// page is a data page, decoded so far that any of its values can be reached. It is never changed, and workers share it.
type page struct {
	chunk  *chunk
	at     int64
	levels int
	// definitions is nil if nothing is null. counts holds how many values come before each countStep levels.
	definitions []byte
	counts      []int32
	// For a leaf in a list, starts holds the levels at which rows start.
	repetitions []byte
	starts      []int32

	// The values are indexes into the dictionary, or else in data. If their length varies, offsets marks them.
	indexes    []int32
	dictionary []value.Value
	data       []byte
	offsets    []uint32
	// text says that the values are strings, and are known to be UTF-8.
	text bool
	// gap is how many bytes before each value are not its own.
	gap uint32

	room    pageRoom
	holders atomic.Int32
}

const (
	countStep = 1024
	// mostLevels is how many values and nulls a page may have.
	mostLevels = 1 << 27
)

var errShort = errors.New("it has fewer values than it states")

func (c *chunk) decode(at *place) (*page, error) {
	p := c.newPage(at)
	return p, c.withBytes(at, func(packed []byte) error {
		if p.levels > mostLevels {
			return column.Excessf("it states %d values, and the limit is %d", p.levels, mostLevels)
		}
		levels, data, err := c.unpack(p.room.bytes, &at.header, packed)
		if p.room.bytes = data; err != nil {
			return err
		} else if at.header.Type == format.DataPage {
			return p.decodeFirst(at.header.First.V, data)
		}
		h := at.header.Second.V
		return p.decodeParts(levels[:h.RepetitionsSize], levels[h.RepetitionsSize:], h.Encoding, data)
	})
}

// unpack decompresses a page, into room if it can. One of version 2 starts with levels, which aren't compressed.
func (c *chunk) unpack(room []byte, header *pageHeader, packed []byte) (levels, data []byte, err error) {
	codec, size := c.meta.Codec, int(header.Size)
	if h := header.Second.V; header.Type == format.DataPageV2 {
		end := int(h.RepetitionsSize) + int(h.DefinitionsSize)
		if h.RepetitionsSize < 0 || h.DefinitionsSize < 0 || end > min(len(packed), size) {
			return nil, nil, errShort
		}
		if levels, packed, size = packed[:end], packed[end:], size-end; h.Compressed.Valid && !h.Compressed.V || len(packed) == 0 {
			codec = format.Uncompressed
		}
	}
	data, err = expand(room, codec, packed, size)
	return levels, data, err
}

// decodeFirst reads a page of version 1, whose levels have their sizes before them.
func (p *page) decodeFirst(h firstHeader, data []byte) (err error) {
	leaf := p.chunk.leaf
	var levels [2][]byte
	for i, kind := range []struct {
		most     byte
		encoding format.Encoding
	}{{leaf.repeats, h.Repetitions}, {leaf.defined, h.Definitions}} {
		switch {
		case err != nil || kind.most == 0:
		case kind.encoding != format.RLE:
			err = refuseEncoding(leaf, kind.encoding)
		default:
			levels[i], data, err = cutSized(data)
		}
	}
	if err != nil {
		return err
	}
	return p.decodeParts(levels[0], levels[1], h.Encoding, data)
}

// cutSized takes from data the bytes that have their size before them.
func cutSized(data []byte) (first, rest []byte, _ error) {
	if len(data) < 4 || int64(le.Uint32(data)) > int64(len(data)-4) {
		return nil, nil, errShort
	}
	end := 4 + int(le.Uint32(data))
	return data[4:end], data[end:], nil
}

func (p *page) decodeParts(repetitions, definitions []byte, encoding format.Encoding, data []byte) (err error) {
	leaf, count := p.chunk.leaf, p.levels
	if leaf.repeats > 0 {
		if p.repetitions, err = decodeLevels(&p.room.repetitions, repetitions, p.levels, leaf.repeats); err != nil {
			return err
		}
		p.starts = p.room.starts[:0]
		for i, level := range p.repetitions {
			if level == 0 {
				p.starts = append(p.starts, int32(i))
			}
		}
		p.room.starts = p.starts
	}
	if leaf.defined > 0 && !isOneRun(definitions, p.levels, leaf.defined) {
		if p.definitions, err = decodeLevels(&p.room.definitions, definitions, p.levels, leaf.defined); err != nil {
			return err
		}
		count = 0
		for part := range slices.Chunk(p.definitions, countStep) {
			p.counts, count = append(p.counts, int32(count)), count+bytes.Count(part, []byte{leaf.defined})
		}
		p.counts = append(p.counts, int32(count))
	}
	if count == 0 {
		return nil
	}
	return p.decodeValues(encoding, data, count)
}

func decodeLevels(room *[]byte, data []byte, count int, most byte) ([]byte, error) {
	levels, err := decodeRuns((*rle.Encoding).DecodeLevels, room, data, bits.Len8(most), count)
	if err == nil && count > 0 && slices.Max(levels) > most {
		return nil, errors.New("it nests deeper than its column")
	}
	return levels, err
}

// startOf returns the level at which one of the page's rows starts.
func (p *page) startOf(row int) int {
	if p.repetitions == nil {
		return row
	}
	return int(p.starts[row])
}

// before returns how many values come before a level.
func (p *page) before(level int) int {
	if p.definitions == nil {
		return level
	}
	return int(p.counts[level/countStep]) + bytes.Count(p.definitions[level/countStep*countStep:level], []byte{p.chunk.leaf.defined})
}

// spread fills dst with a value or a null for each level from one on.
func (p *page) spread(dst []value.Value, from int, arena *value.Arena) error {
	first := p.before(from)
	n := p.before(from+len(dst)) - first
	if err := p.values(dst[:n], first, arena); err != nil {
		return p.chunk.locate(err, p.at)
	}
	for i := len(dst) - 1; i >= n; i-- {
		if p.definitions[from+i] == p.chunk.leaf.defined {
			n--
			dst[i] = dst[n]
		} else {
			dst[i] = value.Nil
		}
	}
	return nil
}

// values fills dst with the values from one on.
func (p *page) values(dst []value.Value, first int, arena *value.Arena) (err error) {
	leaf := p.chunk.leaf
	switch {
	case len(dst) == 0:
	case p.indexes != nil:
		for i, index := range p.indexes[first:][:len(dst)] {
			if uint(index) >= uint(len(p.dictionary)) {
				return errors.New("an index lies outside its dictionary")
			}
			dst[i] = p.dictionary[index]
		}
	case leaf.Width != 0:
		return leaf.Decode(dst, p.data[first*leaf.Width:], arena)
	case p.text:
		all, offsets := value.Borrow(p.data), p.offsets[first:][:len(dst)+1]
		for i := range dst {
			dst[i] = value.OfString(all[offsets[i]+p.gap : offsets[i+1]])
		}
	default:
		for i := 0; i < len(dst) && err == nil; i++ {
			dst[i], err = leaf.One(p.data[p.offsets[first+i]+p.gap:p.offsets[first+i+1]], arena)
		}
	}
	return err
}

func refuseEncoding(leaf *node, encoding format.Encoding) error {
	return column.Refusef("column %q has the encoding %s (%d), which is not supported for it", leaf.path[0], encoding, int(encoding))
}
