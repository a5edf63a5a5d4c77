package arrow

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
)

// message is a schema, a dictionary or a record batch.
type message struct {
	// at is where it starts, and size counts its body too.
	at, size int64
	kind     int64
	header   table
	body     span
}

// span is bytes that are in memory, or else still in a file.
type span struct {
	data     []byte
	file     *column.File
	at, size int64
}

func (s span) part(at, size int64) (span, bool) {
	if at < 0 || size < 0 || at > s.size || size > s.size-at {
		return span{}, false
	}
	if s.file == nil {
		s.data = s.data[at : at+size]
	}
	s.at, s.size = s.at+at, size
	return s, true
}

func (s span) bytes() ([]byte, error) {
	if s.file == nil {
		return s.data, nil
	}
	return s.file.Read(s.at, s.size)
}

// messages reads one message after another, from a file or else a pipe.
type messages struct {
	name string
	file *column.File
	pipe *input.File
	// unread holds bytes that have been taken from the pipe.
	unread []byte
	at     int64
}

// take returns the next n bytes. Memory is taken only as they turn up.
func (m *messages) take(ctx context.Context, n int64) (span, error) {
	s := span{file: m.file, at: m.at, size: n}
	if m.file != nil && !m.file.Holds(m.at, n) {
		return s, column.CutShort(m.name, m.file.Size)
	}
	if m.file == nil {
		had := min(n, int64(len(m.unread)))
		s.data, m.unread = m.unread[:had:had], m.unread[had:]
		for have := had; have < n; have = int64(len(s.data)) {
			more := int(min(n-have, max(have, 16<<20)))
			s.data = slices.Grow(s.data, more)
			got, err := m.pipe.Fill(ctx, s.data[have:][:more])
			if s.data = s.data[:int(have)+got]; got < more && input.IsEnd(err) {
				return s, column.CutShort(m.name, m.at+int64(len(s.data)))
			} else if got < more {
				return s, column.Placed(err)
			}
		}
	}
	m.at += n
	return s, nil
}

func (m *messages) read(ctx context.Context, n int64) ([]byte, error) {
	s, err := m.take(ctx, n)
	if err != nil {
		return nil, err
	}
	return s.bytes()
}

// next returns the next message, or io.EOF at the mark that ends a stream.
func (m *messages) next(ctx context.Context) (_ message, err error) {
	msg := message{at: m.at}
	word, err := m.read(ctx, 4)
	if err == nil && le.Uint32(word) == continuation { // streams from before 2019 lack it
		word, err = m.read(ctx, 4)
	}
	if err != nil {
		return msg, err
	}
	size := int64(le.Uint32(word))
	if size == 0 {
		return msg, io.EOF
	}
	if size > column.MostMetadata {
		return msg, column.Excessf("its description states a size of %d bytes, and the limit is 256 MB", size)
	}
	metadata, err := m.read(ctx, size)
	if err == nil {
		size, err = msg.parse(metadata)
	}
	if err == nil {
		msg.body, err = m.take(ctx, size)
	}
	msg.size = m.at - msg.at
	return msg, err
}

// hasMore reports whether anything follows the end of a stream.
func (m *messages) hasMore(ctx context.Context) (bool, error) {
	if m.file != nil {
		return m.at < m.file.Size, nil
	}
	n, err := m.pipe.Fill(ctx, make([]byte, 1))
	if input.IsEnd(err) {
		err = nil
	}
	return n+len(m.unread) > 0, column.Placed(err)
}

// parse reads a message's metadata, and returns the size of its body.
func (m *message) parse(metadata []byte) (body int64, err error) {
	defer column.Garbled(&err)
	root := rootOf(metadata)
	m.kind, m.header, body = root.int(messageKind, 1, 0), root.child(messageHeader), root.int(messageBody, 8, 0)
	switch version := root.int(messageVersion, 2, 0); {
	case body < 0 || !m.header.exists() || m.kind < schemaMessage || m.kind > batchMessage:
		return 0, column.ErrGarbled
	case version != version4 && version != version5:
		return 0, column.Refusef("it is in version %d of the format, and only 4 and 5 are supported", version+1)
	}
	return body, nil
}

// footer is what ends a file.
type footer struct {
	schema table
	// blocks holds where each message starts: the dictionaries, and then the record batches.
	blocks []int64
}

func readFooter(file *column.File) (f footer, err error) {
	const tail = int64(4 + len(magic))
	end, err := file.Read(file.Size-tail, tail)
	if err != nil {
		return f, err
	}
	if string(end[4:]) != magic {
		return f, column.CutShort(file.Name, file.Size)
	}
	size := int64(le.Uint32(end))
	if size > min(column.MostMetadata, file.Size-tail) {
		return f, errors.New("the size of its footer is wrong")
	}
	data, err := file.Read(file.Size-tail-size, size)
	if err != nil {
		return f, err
	}
	defer column.Garbled(&err)
	root := rootOf(data)
	f.schema = root.child(footerSchema)
	for _, slot := range []int{footerDictionaries, footerBatches} {
		for block := range slices.Chunk(root.vector(slot, blockSize), blockSize) {
			f.blocks = append(f.blocks, column.Int(block, 8, 0))
		}
	}
	return f, f.check(file, file.Size-tail-size, root)
}

// check makes sure that the footer, which starts at end, has lost none of the messages before it.
func (f *footer) check(file *column.File, end int64, root table) error {
	// A writer may pad, and put the mark that ends a stream.
	const slack = 128
	type extent struct{ from, to int64 }
	var extents []extent
	for _, slot := range []int{footerDictionaries, footerBatches} {
		for block := range slices.Chunk(root.vector(slot, blockSize), blockSize) {
			at := column.Int(block, 8, 0)
			extents = append(extents, extent{at, at + column.Int(block, 4, 2) + column.Int(block, 8, 2)})
		}
	}
	slices.SortFunc(extents, func(a, b extent) int { return cmp.Compare(a.from, b.from) })
	for i, e := range extents {
		next := end
		if i+1 < len(extents) {
			next = extents[i+1].from
		}
		if !file.Holds(e.from, e.to-e.from) || e.to > next || next-e.to > slack {
			return errors.New("its list of batches doesn't match the file")
		}
	}
	return nil
}
