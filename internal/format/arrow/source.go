// Package arrow reads and writes Arrow's IPC formats: the file, which is also Feather, and the stream.
//
// [NewSource] and [NewTarget] work over any reader or writer. [AppendSchema] and [ReadSchema] turn columns into a
// schema message and back, and a target's encoder turns a batch into a record batch message.
package arrow

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"maps"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Source is an open Arrow input of either kind, and an [engine.Source].
type Source struct {
	column.Columns
	messages messages
	size     int64
	// blocks holds where a file's remaining messages start. It is nil for a stream.
	blocks []int64

	schemaReader
	fields []*field
	// values holds what each dictionary has so far. A batch keeps the slices that it was read with.
	values map[int64][]value.Value

	// batch is the latest record batch, of which claimed rows have been handed out, and before is the rows of the others.
	batch   *batch
	claimed int
	before  int64
	ended   bool
}

// NewSource reads the schema of in, and takes over closing it. A stream is then read only as its rows are wanted.
func NewSource(ctx context.Context, in *input.File, options column.ReadOptions) (_ *Source, err error) {
	s := &Source{messages: messages{name: in.Name(), pipe: in}, size: in.Size(), values: map[int64][]value.Value{}}
	schema, err := s.open(ctx, options.Path)
	if err == nil {
		s.fields, err = s.read(schema)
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

func (s *Source) open(ctx context.Context, path string) (schema table, err error) {
	m, head := &s.messages, make([]byte, 8)
	n, err := m.pipe.Fill(ctx, head)
	if head = head[:n]; err != nil && !input.IsEnd(err) {
		return schema, column.Placed(err)
	}
	isFile := bytes.HasPrefix(head, []byte(magic))
	// With no mark, a stream starts with the size of its schema, which is padded and not huge.
	if !isFile && (n < 4 || le.Uint32(head) != continuation && (head[0]%4 != 0 || head[3] != 0 || le.Uint32(head) == 0)) {
		return schema, column.Mismatch(m.name, "Arrow", head)
	}
	if m.unread, err = head, nil; path != "" {
		m.pipe.Close()
		m.file, err = column.OpenFile(path)
	} else if isFile {
		m.file, err = column.CopyFile(ctx, m.pipe, head)
	}
	if err != nil {
		return schema, column.Placed(err)
	}
	if isFile {
		footer, err := readFooter(m.file)
		s.blocks, s.size = append([]int64{}, footer.blocks...), m.file.Size
		return footer.schema, err
	}
	first, err := m.next(ctx)
	if err == nil && first.kind != schemaMessage || input.IsEnd(err) {
		err = errors.New("it doesn't start with a schema")
	}
	return first.header, err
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
	for s.batch == nil || s.claimed == s.batch.rows {
		msg, err := s.nextMessage(ctx)
		if s.ended = input.IsEnd(err); s.ended {
			if s.messages.file != nil {
				s.messages.file.Release()
			}
			return err
		}
		switch {
		case err != nil:
		case msg.kind == dictionaryMessage:
			err = s.readDictionary(msg)
		case msg.kind == batchMessage:
			s.before, s.claimed = s.before+int64(s.claimed), 0
			s.batch, err = readBatch(msg, msg.header, s.fields, maps.Clone(s.values))
		default:
			err = errors.New("it has a second schema")
		}
		if err != nil {
			return column.Locate(err, s.messages.name, "in the message at byte %d", msg.at)
		}
	}
	return nil
}

func (s *Source) nextMessage(ctx context.Context) (message, error) {
	m := &s.messages
	if s.ended || s.blocks != nil && len(s.blocks) == 0 {
		return message{}, io.EOF
	}
	if s.blocks != nil {
		m.at, s.blocks = s.blocks[0], s.blocks[1:]
	}
	msg, err := m.next(ctx)
	if input.IsEnd(err) {
		if more, failure := m.hasMore(ctx); more || failure != nil {
			err = cmp.Or(failure, errors.New("more bytes follow the mark that ends it"))
		}
	}
	return msg, err
}

func (s *Source) readDictionary(msg message) (err error) {
	defer column.Garbled(&err)
	id := msg.header.int(dictionaryID, 8, 0)
	f := s.dictionaries[id]
	if f == nil {
		return errors.New("no column uses its dictionary")
	}
	b, err := readBatch(msg, msg.header.child(dictionaryBatch), []*field{f}, s.values)
	if err != nil {
		return err
	}
	values, err := b.columns[0].values(0, int64(b.rows), &memory{arena: &value.Arena{Copying: true}})
	if msg.header.int(dictionaryIsDelta, 1, 0) != 0 {
		values = append(s.values[id], values...)
	}
	s.values[id] = values
	return err
}

// NewReader returns one worker's reader.
func (s *Source) NewReader() engine.Reader { return &reader{source: s} }

type reader struct {
	source *Source
	batch  *batch
	// It has rows of the batch from first on, which follow so many of the input.
	first, rows int
	before      int64
	memory      memory
}

func (r *reader) Next(ctx context.Context) (int, error) {
	s := r.source
	if err := s.advance(ctx); err != nil {
		return 0, err
	}
	r.memory.reset()
	r.batch, r.first, r.before = s.batch, s.claimed, s.before+int64(s.claimed)
	r.rows = min(s.batch.step, s.batch.rows-s.claimed)
	s.claimed += r.rows
	return column.Share(s.batch.size, r.rows, int64(s.batch.rows)), nil
}

func (r *reader) Decode(b *record.Batch, keepGoing bool) error {
	return r.source.Fill(b, (*claim)(r), r.before, keepGoing)
}

// claim is the rows that a reader has claimed.
type claim reader

func (c *claim) Len() int { return c.rows }

func (c *claim) Decode(at int, dst []value.Value, arena *value.Arena) error {
	a := c.batch.columns[at]
	c.memory.arena = arena
	return column.Locate(a.load(dst, int64(c.first), &c.memory), c.source.messages.name,
		"in column %q of the batch at byte %d, in rows %d to %d", a.name, c.batch.at, c.before+1, c.before+int64(c.rows))
}
