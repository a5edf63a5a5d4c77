package arrow

import (
	"bytes"

	"github.com/pierrec/lz4/v4"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// encoder turns batches into messages.
type encoder struct {
	target       *Target
	columns      []*builder
	dictionaries []*dictionary
	flat         flatWriter

	// These describe the record batch that is being made.
	body                      []byte
	nodes, buffers, variadics []int64

	scratch []byte
	lz4     *lz4.Writer
}

func (t *Target) newEncoder() *encoder {
	e := &encoder{target: t, flat: newFlatWriter()}
	for _, m := range t.members {
		e.columns = append(e.columns, e.newBuilder(m.Shape))
	}
	return e
}

func (e *encoder) Encode(dst []byte, b *record.Batch, keepGoing bool) ([]byte, error) {
	t := e.target
	if t.err != nil {
		return dst, t.err
	}
	for at, builder := range e.columns {
		if builder.nullSize()*float64(b.Len) > column.MostBlock {
			return dst, column.TooLarge(&t.Schema[at])
		}
	}
	err := column.Sift(b, keepGoing, func(faults *column.Faults) {
		for i := 0; i < len(e.dictionaries) && t.kind == Stream; i++ {
			e.dictionaries[i].values.reset()
			clear(e.dictionaries[i].indexes)
		}
		for at, builder := range e.columns {
			builder.reset()
			builder.addColumn(b, at, &t.Schema[at], faults)
		}
	})
	for at := 0; at < len(e.columns) && err == nil; at++ {
		err = e.columns[at].check(&t.Schema[at])
	}
	if err != nil || b.Len == 0 {
		return dst, err
	}
	if t.kind == Stream {
		dst = e.appendDictionaries(dst)
	}
	header := e.recordBatch(b.Len, e.columns...)
	return append(e.flat.appendMessage(dst, batchMessage, header, len(e.body)), e.body...), nil
}

func (e *encoder) appendDictionaries(dst []byte) []byte {
	for id, d := range e.dictionaries {
		header := e.flat.table(slots{dictionaryID: int64(id), dictionaryBatch: e.recordBatch(len(d.values.Present), &d.values)})
		dst = append(e.flat.appendMessage(dst, dictionaryMessage, header, len(e.body)), e.body...)
	}
	return dst
}

// recordBatch fills the body, and returns the table that describes it.
func (e *encoder) recordBatch(rows int, columns ...*builder) offset {
	e.body, e.nodes, e.buffers, e.variadics = e.body[:0], e.nodes[:0], e.buffers[:0], e.variadics[:0]
	for _, b := range columns {
		e.putArray(b)
	}
	w := e.flat
	header := slots{batchRows: int64(rows), batchNodes: w.structs(e.nodes, pairSize), batchBuffers: w.structs(e.buffers, pairSize)}
	if c := e.target.compression; c != None {
		header[batchCompression] = w.table(slots{byte(c - LZ4)})
	}
	if len(e.variadics) > 0 {
		header[batchVariadics] = w.structs(e.variadics, 8)
	}
	return w.table(header)
}

func (e *encoder) putArray(b *builder) {
	nulls := bytes.Count(b.Present, []byte{0})
	if e.nodes = append(e.nodes, int64(len(b.Present)), int64(nulls)); b.Stored.Form == record.AllNull {
		return
	}
	if nulls == 0 {
		e.put(nil)
	} else {
		e.putScratch(column.AppendBits(e.scratch, b.Present))
	}
	switch view := b.Stored.Layout&record.View != 0; {
	case b.Type == record.Boolean:
		e.putScratch(column.AppendBits(e.scratch, b.Data))
	case b.Width != 0:
		e.put(b.Data)
	case b.Item != nil && view:
		e.putListViews(b)
	case b.Item != nil && b.Stored.Size == 0:
		e.putScratch(appendOffsets(e.scratch, b))
	case column.IsNested(&b.Shape):
	case view:
		e.putScratch(appendViews(e.scratch, b))
		e.put(b.Data)
		e.variadics = append(e.variadics, 1)
	default:
		e.putScratch(appendOffsets(e.scratch, b))
		e.put(b.Data)
	}
	for _, child := range b.children {
		e.putArray(child)
	}
}

func appendOffsets(dst []byte, b *builder) []byte {
	width := offsetWidth(&b.Shape)
	start := len(dst) + width
	dst = append(dst, make([]byte, width*(len(b.Ends)+1))...)
	for i, end := range b.Ends {
		le.PutUint32(dst[start+i*width:], end)
	}
	return dst
}

func (e *encoder) putListViews(b *builder) {
	width, offsets := offsetWidth(&b.Shape), appendOffsets(e.scratch, b)
	offsets = offsets[:len(offsets)-width]
	e.put(offsets)
	for i, end := range b.Ends {
		le.PutUint32(offsets[i*width:], end-le.Uint32(offsets[i*width:]))
	}
	e.putScratch(offsets)
}

func appendViews(dst []byte, b *builder) []byte {
	var start uint32
	for _, end := range b.Ends {
		var view [viewSize]byte
		le.PutUint32(view[:], end-start)
		if copy(view[4:], b.Data[start:end]); end-start > mostInView {
			le.PutUint64(view[8:], uint64(start)<<32)
		}
		dst, start = append(dst, view[:]...), end
	}
	return dst
}

// putScratch is put for what was appended to the scratch space.
func (e *encoder) putScratch(data []byte) {
	e.put(data)
	e.scratch = data[:0]
}

// put adds a buffer to the body.
func (e *encoder) put(data []byte) {
	start := len(e.body)
	switch c := e.target.compression; {
	case c == None || len(data) == 0:
		e.body = append(e.body, data...)
	case c == Zstd:
		e.body = column.AppendZstd(le.AppendUint64(e.body, uint64(len(data))), data)
	default:
		e.body = e.appendLZ4(le.AppendUint64(e.body, uint64(len(data))), data)
	}
	e.buffers = append(e.buffers, int64(start), int64(len(e.body)-start))
	e.body = append(e.body, make([]byte, padding(len(e.body)))...)
}

// appendLZ4 appends a frame. The options are fixed and the frame goes to memory, so nothing can fail.
func (e *encoder) appendLZ4(dst, data []byte) []byte {
	if e.lz4 == nil {
		e.lz4 = lz4.NewWriter(nil)
		_ = e.lz4.Apply(lz4.BlockSizeOption(lz4.Block256Kb))
	}
	frame := bytes.NewBuffer(dst)
	e.lz4.Reset(frame)
	_, _ = e.lz4.Write(data)
	_ = e.lz4.Close()
	return frame.Bytes()
}
