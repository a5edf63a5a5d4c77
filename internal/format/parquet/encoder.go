package parquet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// part is what an encoder made of a batch. Its bytes go to Write by way of the engine, after a ticket for the rest.
type part struct {
	rows int
	// pieces has one for each leaf, which is empty if the leaf is carried.
	pieces []piece
	// origins, unless it is nil, says which columns have been left out, as they are those of from.
	origins
	from run
}

// newPart returns an empty part, in the memory of one that has been written if there is one.
func (t *Target) newPart() *part {
	p, ok := t.idleParts.Get().(*part)
	if !ok {
		return &part{pieces: make([]piece, len(t.leaves))}
	}
	for i := range p.pieces {
		p.pieces[i] = piece{ends: p.pieces[i].ends[:0]}
	}
	return p
}

// piece is a page, or else what a page of indexes is made from once the chunk's dictionary is known: the encoded
// levels, the distinct values, and for each value which of those it is.
type piece struct {
	levels, values int
	// size counts its bytes, and plainSize those of a page before it was compressed.
	size, plainSize int
	bounds          bounds

	indexed    bool
	levelsSize int
	ends       []uint32
}

// encoder turns batches into pages.
type encoder struct {
	target *Target
	shredder
	pager
	dictionary dictionary
	numbers    []int32
	indexes    []byte
}

func (t *Target) newEncoder() *encoder {
	return &encoder{target: t, shredder: newShredder(&t.tree),
		pager: pager{compressor: compressor{codec: t.compression.written()}}}
}

func (e *encoder) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	t := e.target
	if t.err != nil {
		return dst, t.err
	}
	if len(t.columns) == 0 {
		return dst, fmt.Errorf("can't write %s: the rows have no columns, and Parquet needs one", t.Name())
	}
	p := t.newPart()
	err := column.Sift(b, keepGoing, func(faults *column.Faults) {
		p.from, p.origins = t.carriable(b)
		for at, n := range t.columns {
			if !p.carries(at) {
				e.take(n, b, at, &t.Schema[at], faults)
			}
		}
	})
	if p.rows = b.Len; err != nil || b.Len == 0 {
		return dst, err
	}
	if p.origins != nil {
		p.inspectShare()
	}
	start := len(dst)
	dst = le.AppendUint64(dst, t.tickets.Add(1))
	for at := range t.columns {
		if !p.carries(at) {
			if dst, err = e.appendColumn(dst, at, p.pieces); err != nil {
				return dst[:start], err
			}
		}
	}
	t.parts.Store(le.Uint64(dst[start:]), p)
	return dst, nil
}

// appendColumn appends a piece for each leaf of a column that has been taken.
func (e *encoder) appendColumn(dst []byte, at int, pieces []piece) ([]byte, error) {
	n := e.target.columns[at]
	for i := n.first; i < n.past; i++ {
		if err := e.strands[i].Check(&e.target.Schema[at]); err != nil {
			return dst, err
		}
		start := len(dst)
		dst, pieces[i] = e.appendPiece(dst, i, pieces[i].ends[:0])
		pieces[i].size = len(dst) - start
	}
	return dst, nil
}

func (e *encoder) appendPiece(dst []byte, at int, ends []uint32) ([]byte, piece) {
	leaf, s := e.target.leaves[at], &e.strands[at]
	values := stored{s.Data, s.Width, s.Ends}
	p := piece{levels: len(s.definitions), values: values.len()}
	e.page = e.appendLevels(e.appendLevels(e.page[:0], s.repetitions, leaf.repeats), s.definitions, leaf.defined)
	if p.indexed = !e.target.chunks[at].plain.Load() && e.index(&values); p.indexed {
		distinct := &e.dictionary.distinct
		p.levelsSize, p.ends = len(e.page), append(ends, distinct.ends...)
		return append(append(append(dst, e.page...), distinct.data...), e.indexes...), p
	}
	dst = e.appendPlain(dst, leaf, &values, &p)
	return dst, p
}

// index numbers the values, unless so many are distinct that a dictionary wouldn't pay.
func (e *encoder) index(values *stored) bool {
	const few, most = 256, 1 << 15
	d, count := &e.dictionary, values.len()
	limit := min(max(few, count/2), most)
	d.reset(values.width)
	e.indexes = e.indexes[:0]
	for first := 0; first < count; first += few {
		e.numbers = slices.Grow(e.numbers[:0], few)[:min(few, count-first)]
		if d.number(e.numbers, values, first); d.distinct.len() > limit {
			return false
		}
		for _, n := range e.numbers {
			e.indexes = le.AppendUint16(e.indexes, uint16(n))
		}
	}
	return len(d.distinct.data) <= mostDictionary
}

// pager makes data pages for one goroutine.
type pager struct {
	compressor
	// page holds the one that is being made.
	page, runs []byte
	offsets    []uint32
}

func (p *pager) appendLevels(dst, levels []byte, most byte) []byte {
	switch {
	case most == 0:
		return dst
	case bytes.Count(levels, levels[:1]) == len(levels):
		p.runs = append(binary.AppendUvarint(p.runs[:0], uint64(len(levels))<<1), levels[0])
	default:
		p.runs, _ = (&rle.Encoding{BitWidth: bits.Len8(most)}).EncodeLevels(p.runs, levels) // only a width can be refused
	}
	return append(le.AppendUint32(dst, uint32(len(p.runs))), p.runs...)
}

// appendPlain appends the page that has the levels in page and then those values, and describes it in a piece.
func (p *pager) appendPlain(dst []byte, leaf *node, values *stored, made *piece) []byte {
	if made.bounds.join(leaf, p.boundsOf(leaf, values)); leaf.physical == format.Boolean {
		p.page = column.AppendBits(p.page, values.data)
	} else {
		p.page = values.appendTo(p.page)
	}
	dst, made.plainSize = p.appendData(dst, made.levels, format.Plain)
	return dst
}

func (p *pager) appendData(dst []byte, levels int, encoding format.Encoding) ([]byte, int) {
	header := firstHeader{Values: int32(levels), Encoding: encoding, Definitions: format.RLE, Repetitions: format.RLE}
	return p.appendPage(dst, pageHeader{Type: format.DataPage, First: thrift.New(header)}, p.page)
}
