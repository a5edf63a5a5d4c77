package arrow

import (
	"bytes"
	"errors"
	"math"
	"sync"

	"github.com/pierrec/lz4/v4"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// batch is a record batch of the input, whose buffers are read only as far as they are needed.
type batch struct {
	at, size int64
	// step is how many of its rows are claimed at a time.
	rows, step int
	columns    []*array
}

// batchReader hands out the nodes and buffers of a record batch, which are listed depth first.
type batchReader struct {
	body                      span
	compression               Compression
	nodes, buffers, variadics []byte
	dictionaries              map[int64][]value.Value
	values                    int64
}

var errMisfit = errors.New("its buffers don't match the schema")

func readBatch(msg message, header table, fields []*field, dictionaries map[int64][]value.Value) (_ *batch, err error) {
	defer column.Garbled(&err)
	r := &batchReader{
		body: msg.body, dictionaries: dictionaries,
		nodes: header.vector(batchNodes, pairSize), buffers: header.vector(batchBuffers, pairSize), variadics: header.vector(batchVariadics, 8),
	}
	if compression := header.child(batchCompression); compression.exists() {
		r.compression = []Compression{LZ4, Zstd}[compression.int(0, 1, 0)]
	}
	rows := header.int(batchRows, 8, 0)
	b := &batch{at: msg.at, size: msg.size, rows: int(rows)}
	for _, f := range fields {
		a, err := r.array(f)
		if err != nil {
			return nil, err
		} else if a.length != rows {
			return nil, errors.New("its columns differ in length")
		}
		b.columns = append(b.columns, a)
	}
	if rows < 0 || rows > math.MaxInt32 || len(r.nodes)+len(r.buffers) > 0 {
		return nil, errMisfit
	}
	b.step = column.BatchRows(rows, msg.size, r.values)
	return b, nil
}

func (r *batchReader) array(f *field) (*array, error) {
	if len(r.nodes) == 0 {
		return nil, errMisfit
	}
	a := &array{field: f, length: column.Int(r.nodes, 8, 0), nulls: column.Int(r.nodes, 8, 1)}
	r.nodes, r.values = r.nodes[pairSize:], r.values+a.length
	count, children := buffersOf(&f.Shape), f.children
	if f.index != nil {
		count, children, a.dictionary = 2, nil, r.dictionaries[f.id]
	} else if f.Stored.Layout == record.View && f.Type != record.List {
		count, r.variadics = count+max(0, column.Int(r.variadics, 8, 0)), r.variadics[8:]
	}
	if a.nulls < 0 || a.nulls > a.length || count < 0 || count > int64(len(r.buffers)/pairSize) {
		return nil, errMisfit
	}
	a.buffers = make([]buffer, count)
	for i := range a.buffers {
		part, inside := r.body.part(column.Int(r.buffers, 8, 0), column.Int(r.buffers, 8, 1))
		if r.buffers = r.buffers[pairSize:]; !inside {
			return nil, errors.New("a buffer lies outside it")
		}
		a.buffers[i].span, a.buffers[i].compression = part, r.compression
	}
	if f.index == nil && f.Width > 1 && r.compression == None && a.buffers[1].size/int64(f.Width) < a.length {
		return nil, errShort
	}
	for _, child := range children {
		part, err := r.array(child)
		if err != nil {
			return nil, err
		} else if f.Stored.Size != 0 && part.length/int64(f.Stored.Size) < a.length {
			return nil, errMisfit
		}
		a.children = append(a.children, part)
	}
	return a, nil
}

// buffersOf returns how many buffers a shape has, the first of which says which values are null.
func buffersOf(s *record.Shape) int64 {
	switch view := s.Stored.Layout&record.View != 0; {
	case s.Stored.Form == record.AllNull:
		return 0
	case s.Item != nil && view:
		return 3
	case s.Item != nil && s.Stored.Size == 0:
		return 2
	case column.IsNested(s):
		return 1
	case widthOf(s) == 0 && !view:
		return 3
	}
	return 2
}

// buffer is one buffer of a record batch. Several workers may read it at once.
type buffer struct {
	span
	compression Compression

	once  sync.Once
	whole []byte
	err   error
}

var errShort = errors.New("a buffer is too short for its values")

// read returns some of the buffer's bytes. Unless they are compressed, only those are taken from the file.
func (b *buffer) read(at, size int64, m *memory) ([]byte, error) {
	if b.compression != None || b.file == nil {
		return b.readHeld(at, size)
	}
	part, inside := b.part(at, size)
	if !inside {
		return nil, errShort
	}
	data := m.take(int(size))
	return data, b.file.ReadAt(data, part.at)
}

// readHeld is read by way of all the bytes, which are then kept in memory.
func (b *buffer) readHeld(at, size int64) ([]byte, error) {
	b.once.Do(func() {
		if b.whole, b.err = b.bytes(); b.err == nil && b.compression != None && len(b.whole) > 0 {
			b.whole, b.err = b.compression.expand(b.whole)
		}
	})
	part, inside := span{data: b.whole, size: int64(len(b.whole))}.part(at, size)
	if b.err == nil && !inside {
		return nil, errShort
	}
	return part.data, b.err
}

var lz4Readers = sync.Pool{New: func() any { return lz4.NewReader(nil) }}

// expand decompresses a buffer, which starts with its size, or with -1 if it was left as it was.
func (c Compression) expand(data []byte) ([]byte, error) {
	if len(data) < 8 {
		return nil, errShort
	}
	size, packed := column.Int(data, 8, 0), data[8:]
	if size == -1 {
		return packed, nil
	}
	if err := column.CheckBlock(size); err != nil {
		return nil, err
	}
	if c == Zstd {
		return column.Unzstd(packed, int(size))
	}
	r := lz4Readers.Get().(*lz4.Reader)
	defer lz4Readers.Put(r)
	r.Reset(bytes.NewReader(packed))
	return column.Expand(r, packed, int(size))
}

// memory is what the values of some rows borrow.
type memory struct {
	arena *value.Arena
	block []byte
}

func (m *memory) take(n int) []byte {
	if n > cap(m.block)-len(m.block) {
		m.block = make([]byte, 0, max(n, 2*cap(m.block)))
	}
	m.block = m.block[:len(m.block)+n]
	return m.block[len(m.block)-n:]
}

func (m *memory) reset() {
	if m.block = m.block[:0]; value.Poison {
		value.Spoil(m.block)
	}
}
