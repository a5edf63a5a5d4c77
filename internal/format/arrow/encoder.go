package arrow

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/record"
)

// encoder turns batches into messages.
type encoder struct {
	target       *Target
	columns      []*builder
	dictionaries []*dictionary
	// carried holds, for each column, the input's own array, or nil if its builder has the values.
	carried []arrow.ArrayData
	// writer, unless it is nil, has already made the schema's message, and writes to out.
	writer *ipc.Writer
	out    payloads
}

func (t *Target) newEncoder() *encoder {
	e := &encoder{target: t, carried: make([]arrow.ArrayData, len(t.members))}
	for i, m := range t.members {
		e.columns = append(e.columns, e.newBuilder(m.Shape, t.schema.Field(i).Type))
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
	defer clear(e.carried)
	err := column.Sift(b, keepGoing, func(faults *column.Faults) {
		for i := 0; i < len(e.dictionaries) && t.kind == Stream; i++ {
			e.dictionaries[i].values.reset()
			e.dictionaries[i].indexes.Reset()
		}
		for at, builder := range e.columns {
			if e.carried[at] = builder.carry(b, at); e.carried[at] == nil {
				builder.reset()
				builder.addColumn(b, at, &t.Schema[at], faults)
			}
		}
	})
	for at := 0; at < len(e.columns) && err == nil; at++ {
		err = e.columns[at].check(&t.Schema[at])
	}
	if err != nil || b.Len == 0 {
		return dst, err
	}
	return e.appendMessages(dst, b.Len, t.kind == Stream)
}

// carry returns a column that needn't be made into values, or nil. Decoding it is also how any damage is reported.
func (b *builder) carry(batch *record.Batch, at int) (carried arrow.ArrayData) {
	rows, whole := batch.Undecoded()
	from, isArrow := rows.(*claim)
	if !isArrow || !whole || !batch.Columns[at].Deferred {
		return nil
	}
	p := from.batch.columns[batch.Columns[at].Cell]
	shape := p.Shape
	shape.Stored.Required = b.Stored.Required
	if !shape.Equal(&b.Shape) || p.children != nil || column.IsNested(&shape) || p.Stored.Layout == record.View || p.Stored.Form == record.AllNull ||
		b.Stored.Required && p.array.NullN() > 0 {
		return nil
	}
	_ = guard(func() (err error) {
		sound := true
		if p.Width == 0 {
			_, _, _, sound, err = p.varying(from.first, from.rows)
		}
		if sound {
			carried = array.NewSliceData(p.array.Data(), int64(from.first), int64(from.first+from.rows))
		}
		return err
	})
	return carried
}

// appendMessages appends the record batch of so many rows, unless there are none, and first if asked its dictionaries.
func (e *encoder) appendMessages(dst []byte, rows int, dictionaries bool) ([]byte, error) {
	t, arrays := e.target, make([]arrow.Array, len(e.columns))
	out := &e.out
	out.Buffer, out.kinds = *bytes.NewBuffer(dst), out.kinds[:0]
	if dictionaries {
		out.kinds = append(out.kinds, ipc.MessageDictionaryBatch)
	}
	if rows > 0 {
		out.kinds = append(out.kinds, ipc.MessageRecordBatch)
	}
	err := guard(func() error {
		for at, data := range e.carried {
			if data == nil {
				data = e.columns[at].data(dictionaries)
			}
			arrays[at] = array.MakeFromData(data)
		}
		w := e.writer
		if w == nil {
			w = ipc.NewWriterWithPayloadWriter(out, t.compression.options()...)
		}
		// A writer that lasted would leave out a dictionary like its last, though another worker's may have come between.
		if len(e.dictionaries) > 0 {
			defer w.Close()
		} else {
			e.writer = w
		}
		return reword(w.Write(array.NewRecordBatch(t.schema, arrays, int64(rows))))
	})
	if err != nil {
		return dst, fmt.Errorf("can't write %s: %w", t.Name(), err)
	}
	return out.Bytes(), nil
}

// payloads is an [ipc.PayloadWriter] that keeps the messages of some kinds.
type payloads struct {
	bytes.Buffer
	kinds []ipc.MessageType
}

func (*payloads) Start() error { return nil }
func (*payloads) Close() error { return nil }

func (w *payloads) WritePayload(p ipc.Payload) (err error) {
	if slices.Contains(w.kinds, ipc.MessageType(rootOf(p.Meta().Bytes()).int(messageKind, 1))) {
		_, err = p.WritePayload(&w.Buffer)
	}
	return err
}
