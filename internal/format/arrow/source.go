// Package arrow reads and writes Arrow's IPC formats: the file, which is also Feather, and the stream.
//
// [NewSource] and [NewTarget] work over any reader or writer. [AppendSchema] and [ReadSchema] turn columns into a
// schema message and back, and a target's encoder turns a batch into a record batch message.
//
// Schemas, record batches, dictionaries and compression are arrow-go's. Messages are cut from the input here, because
// the counts in one must be vetted before arrow-go makes room for them, and a large batch is mapped so that it isn't
// held whole: a run over one of 762 MB peaks at 107 MB. The footer is written here, because arrow-go's file writer
// can't add to a dictionary.
package arrow

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// mostDepth is how deep arrow-go, like Arrow's other libraries, lets arrays nest.
const mostDepth = 63

func checkDepth(members []record.Member) error {
	if column.Depth(&record.Shape{Members: members}) > mostDepth+1 {
		return column.Refusef("its columns nest more than %d deep", mostDepth)
	}
	return nil
}

// Source is an open Arrow input of either kind, and an [engine.Source].
type Source struct {
	column.Columns
	messages messages
	size     int64
	ipc      *ipc.Reader
	fields   []*field

	// batch is the latest record batch, of which claimed rows have been handed out, and before is the rows of the others.
	batch   *batch
	claimed int
	before  int64
}

// batch is a record batch of the input.
type batch struct {
	at, size int64
	// step is how many of its rows are claimed at a time.
	rows, step int
	columns    []*part
	// mapping lasts as long as body.
	body    *memory.Buffer
	mapping column.Mapping
	// room, unless it is nil, is used again once the readers have gone on from all the rows, which done counts.
	room []byte
	done int
}

// NewSource reads the schema of in, and takes over closing it. A stream is then read only as its rows are wanted.
func NewSource(ctx context.Context, in *input.File, options column.ReadOptions) (_ *Source, err error) {
	s := &Source{messages: messages{ctx: ctx, name: in.Name(), pipe: in}, size: in.Size(), batch: &batch{}}
	if err = s.open(ctx, options.Path); err == nil {
		s.ipc, s.fields, err = openReader(&s.messages)
	}
	if err == nil {
		err = checkDepth(membersOf(s.fields))
	}
	if err = column.Locate(err, in.Name(), "in its schema or its footer"); err == nil {
		s.Columns, err = column.Declare(in.Name(), membersOf(s.fields), options)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Source) open(ctx context.Context, path string) error {
	m, head := &s.messages, make([]byte, 8)
	n, err := m.pipe.Fill(ctx, head)
	if head = head[:n]; err != nil && !input.IsEnd(err) {
		return column.Placed(err)
	}
	m.listed = bytes.HasPrefix(head, []byte(magic))
	// With no mark, a stream starts with the size of its schema, which is padded and not huge.
	if !m.listed && (n < 4 || le.Uint32(head) != continuation && (head[0]%4 != 0 || head[3] != 0 || le.Uint32(head) == 0)) {
		return column.Mismatch(m.name, "Arrow", head)
	}
	if m.unread, err = head, nil; path != "" {
		m.pipe.Close()
		m.file, err = column.OpenFile(path)
	} else if m.listed {
		m.file, err = column.CopyFile(ctx, m.pipe, head)
	}
	if err != nil || !m.listed {
		return column.Placed(err)
	}
	s.size = m.file.Size
	m.schema, m.blocks, err = readFooter(m.file)
	return err
}

// Size returns the bytes of the input, or -1 if that isn't known.
func (s *Source) Size() int64 { return s.size }

// Close closes the input.
func (s *Source) Close() error {
	if s.messages.file != nil {
		s.messages.file.Close()
	}
	return s.messages.pipe.Close()
}

// advance reads on to a record batch with rows left to claim.
func (s *Source) advance(ctx context.Context) error {
	m := &s.messages
	for m.ctx = ctx; s.claimed == s.batch.rows; {
		s.batch.mapping.Forget()
		if err := guard(s.readBatch); input.IsEnd(err) {
			if m.file != nil {
				m.file.Release()
			}
			return err
		} else if err != nil {
			return column.Locate(err, m.name, "in the message at byte %d", m.start)
		}
	}
	return nil
}

var errMisfit = errors.New("its buffers don't match the schema")

func (s *Source) readBatch() error {
	m := &s.messages
	if !s.ipc.Next() {
		return cmp.Or(m.explain(s.ipc.Err()), m.err, errMisfit)
	}
	// Workers may still be on it when the reader moves on, so it is left to the garbage collector.
	read := s.ipc.RecordBatch()
	read.Retain()
	b := &batch{at: m.start, size: m.at - m.start, rows: int(read.NumRows()), body: m.body, mapping: m.mapping, room: m.room}
	var arrays, values int
	for i, a := range read.Columns() {
		if b.columns = append(b.columns, newPart(s.fields[i], a, b.mapping != nil, &arrays, &values)); a.Len() != b.rows {
			return errors.New("its columns differ in length")
		} else if array.Validate(a) != nil {
			return errMisfit
		}
	}
	if arrays != m.arrays || b.rows < 0 || b.rows > math.MaxInt32 {
		return errMisfit
	}
	b.step = column.BatchRows(int64(b.rows), b.size, int64(values))
	s.batch, s.before, s.claimed = b, s.before+int64(s.claimed), 0
	return nil
}

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader { return &reader{source: s} }

type reader struct {
	source *Source
	batch  *batch
	// It has rows of the batch from first on, which follow so many of the input.
	first, rows int
	before      int64
}

func (r *reader) Next(ctx context.Context) (int, error) {
	const forgetEvery = 8
	s := r.source
	if old := r.batch; old != nil && old.room != nil {
		if old.done += r.rows; old.done == old.rows {
			if s.messages.idle = append(s.messages.idle, old.room); value.Poison {
				value.Spoil(old.room)
			}
		}
	}
	r.batch = nil
	if err := s.advance(ctx); err != nil {
		return 0, err
	}
	r.batch, r.first, r.before = s.batch, s.claimed, s.before+int64(s.claimed)
	r.rows = min(s.batch.step, s.batch.rows-s.claimed)
	if s.claimed += r.rows; r.first/s.batch.step%forgetEvery == forgetEvery-1 {
		s.batch.mapping.Forget()
	}
	return column.Share(s.batch.size, r.rows, int64(s.batch.rows)), nil
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	return r.source.Fill(b, (*claim)(r), r.before, keepGoing)
}

// claim is the rows that a reader has claimed.
type claim reader

func (c *claim) Len() int { return c.rows }

func (c *claim) Decode(at int, dst []value.Value, arena *value.Arena) error {
	p := c.batch.columns[at]
	return column.Locate(guard(func() error { return p.load(dst, c.first, arena) }), c.source.messages.name,
		"in column %q of the batch at byte %d, in rows %d to %d", p.name, c.batch.at, c.before+1, c.before+int64(c.rows))
}
