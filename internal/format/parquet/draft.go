package parquet

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// mostDictionary is the bytes at which a chunk stops adding to its dictionary.
const mostDictionary = 1 << 20

// draft is a column chunk that is being written.
type draft struct {
	leaf *node
	// plain says that the leaf has given up dictionaries, for the rest of the file. Encoders look at it only to save
	// work, so the file is the same whenever they do.
	plain atomic.Bool

	dictionary dictionary
	// The data pages are at spilled in the target's temporary file, and then in pages.
	spilled []extent
	pages   []byte

	levels, values, size     int64
	indexedPages, plainPages int32
	bounds                   bounds
}

type extent struct{ at, size int64 }

func (d *draft) reset() {
	d.dictionary.reset(d.leaf.Width)
	d.spilled, d.pages, d.bounds = d.spilled[:0], d.pages[:0], bounds{}
	d.levels, d.values, d.size, d.indexedPages, d.plainPages = 0, 0, 0, 0, 0
}

// drafter adds pieces to drafts, in input order.
type drafter struct {
	pager
	numbers, indexes []int32
	values           stored
}

func (w *drafter) add(d *draft, p piece, data []byte) {
	d.levels, d.values = d.levels+int64(p.levels), d.values+int64(p.values)
	if !p.indexed || len(d.dictionary.distinct.data) > mostDictionary {
		d.plain.Store(true)
	}
	if p.indexed {
		w.page = append(w.page[:0], data[:p.levelsSize]...)
		distinct, indexes := stored{data[p.levelsSize : len(data)-2*p.values], d.leaf.Width, p.ends}, data[len(data)-2*p.values:]
		if !d.plain.Load() {
			w.addIndexed(d, p.levels, &distinct, indexes)
			return
		}
		w.lookUp(&distinct, indexes)
		d.pages = w.appendPlain(d.pages, d.leaf, &w.values, &p)
	} else {
		d.pages = append(d.pages, data...)
	}
	d.bounds.join(d.leaf, p.bounds)
	d.size += int64(p.plainSize)
	d.plainPages++
}

func (w *drafter) addIndexed(d *draft, levels int, distinct *stored, indexes []byte) {
	w.numbers, w.indexes = slices.Grow(w.numbers[:0], distinct.len())[:distinct.len()], slices.Grow(w.indexes[:0], len(indexes)/2)[:len(indexes)/2]
	d.dictionary.number(w.numbers, distinct, 0)
	for i := range w.indexes {
		w.indexes[i] = w.numbers[le.Uint16(indexes[2*i:])]
	}
	width := bits.Len(uint(max(d.dictionary.distinct.len()-1, 1)))
	w.runs, _ = (&rle.Encoding{BitWidth: width}).EncodeInt32(w.runs, w.indexes) // only a width can be refused
	w.page = append(append(w.page, byte(width)), w.runs...)
	var size int
	d.pages, size = w.appendData(d.pages, levels, format.RLEDictionary)
	d.size += int64(size)
	d.indexedPages++
}

// lookUp leaves in values those that indexes stand for.
func (w *drafter) lookUp(distinct *stored, indexes []byte) {
	w.values.reset(distinct.width)
	for i := 0; i < len(indexes); i += 2 {
		w.values.add(distinct.at(int(le.Uint16(indexes[i:]))))
	}
}

// finish returns the page of a draft's dictionary, if it has one, and all but the place of the chunk.
func (w *drafter) finish(d *draft) (dictionaryPage []byte, meta chunkMeta) {
	meta = chunkMeta{Type: d.leaf.physical, Path: d.leaf.path, Codec: w.codec, Values: d.levels, Size: d.size, Encodings: []format.Encoding{format.Plain, format.RLE}}
	if d.indexedPages > 0 {
		distinct := &d.dictionary.distinct
		header := dictionaryHeader{Values: int32(distinct.len()), Encoding: format.Plain}
		var size int
		w.runs = distinct.appendTo(w.runs[:0])
		w.page, size = w.appendPage(w.page[:0], pageHeader{Type: format.DictionaryPage, Dictionary: thrift.New(header)}, w.runs)
		dictionaryPage, meta.Size, meta.Encodings = w.page, meta.Size+int64(size), append(meta.Encodings, format.RLEDictionary)
		meta.Pages = append(meta.Pages,
			format.PageEncodingStats{PageType: format.DictionaryPage, Encoding: format.Plain, Count: 1},
			format.PageEncodingStats{PageType: format.DataPage, Encoding: format.RLEDictionary, Count: d.indexedPages})
		d.bounds.join(d.leaf, w.boundsOf(d.leaf, distinct))
	}
	if d.plainPages > 0 {
		meta.Pages = append(meta.Pages, format.PageEncodingStats{PageType: format.DataPage, Encoding: format.Plain, Count: d.plainPages})
	}
	meta.Statistics = d.bounds.statistics(d.leaf, d.levels-d.values)
	return dictionaryPage, meta
}
