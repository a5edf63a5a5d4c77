package arrow

import (
	"cmp"
	"context"
	"errors"
	"io"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/apache/arrow-go/v18/arrow/ipc"
	"github.com/apache/arrow-go/v18/arrow/memory"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/input"
)

const (
	// continuation starts each message.
	continuation = 0xFFFFFFFF
	// A file's record batch of leastMapped bytes or more is mapped, and not read.
	leastMapped = 4 << 20
)

// messages gives an [ipc.Reader] one vetted message after another, from a file or else a pipe. It is also that
// reader's allocator.
type messages struct {
	memory.GoAllocator
	ctx  context.Context
	name string
	file *column.File
	pipe *input.File
	// unread holds bytes that have been taken from the pipe.
	unread []byte
	at     int64

	// schema, unless it is nil, is the next message. If listed, blocks holds the rest.
	schema []byte
	listed bool
	blocks []block

	// The latest message is at start, and err says why there is none.
	start   int64
	arrays  int
	body    *memory.Buffer
	mapping column.Mapping
	err     error
	// dictionaries counts the bytes of those so far.
	dictionaries int64
	// room is the memory of the latest record batch, if it was read, and idle that of those that are done with.
	room []byte
	idle [][]byte
}

func (*messages) Retain()  {}
func (*messages) Release() {}

// Allocate makes room for a decompressed buffer or a dictionary that has grown, unless damage has made up its size.
func (m *messages) Allocate(size int) []byte {
	const mostRatio = 1 << 15 // zstd's, which is more than LZ4's
	if m.err = column.CheckBlock(int64(size)); m.err == nil && int64(size/mostRatio) > m.at-m.start+m.dictionaries {
		m.err = column.ErrSize
	}
	if m.err != nil {
		panic(m.err) // the reader recovers
	}
	return m.GoAllocator.Allocate(size)
}

// Message returns io.EOF only at a proper end.
func (m *messages) Message() (msg *ipc.Message, _ error) {
	msg, m.err = m.next()
	return msg, m.err
}

func (m *messages) next() (_ *ipc.Message, err error) {
	metadata := m.schema
	if m.schema = nil; metadata == nil {
		if metadata, err = m.nextMetadata(); err != nil {
			return nil, err
		}
	}
	kind, size, arrays, err := vet(metadata)
	if err != nil {
		return nil, err
	}
	if m.arrays, m.mapping, m.room = arrays, nil, nil; kind == ipc.MessageDictionaryBatch {
		m.dictionaries += size
	} else if m.file != nil && size >= leastMapped {
		m.mapping = m.file.Map(m.at, size)
	}
	if m.mapping != nil {
		m.body, m.at = memory.NewBufferBytes(slices.Clip(m.mapping[len(m.mapping)-int(size):])), m.at+size
		runtime.AddCleanup(m.body, column.Mapping.Close, m.mapping)
	} else {
		var data []byte
		if kind == ipc.MessageRecordBatch && size < leastMapped {
			m.room = m.takeRoom(int(size))
		}
		data, err = m.readInto(m.room, size)
		m.body = memory.NewBufferBytes(slices.Clip(data))
	}
	return ipc.NewMessage(memory.NewBufferBytes(slices.Clip(metadata)), m.body), err
}

func (m *messages) nextMetadata() ([]byte, error) {
	if m.listed && len(m.blocks) == 0 {
		return nil, io.EOF
	} else if m.listed {
		m.at, m.blocks = m.blocks[0].at, m.blocks[1:]
	}
	m.start = m.at
	word, err := m.read(4)
	if err == nil && le.Uint32(word) == continuation { // streams from before 2019 lack it
		word, err = m.read(4)
	}
	if err != nil {
		return nil, err
	}
	switch size := int64(le.Uint32(word)); {
	case size == 0:
		return nil, m.end()
	case size > column.MostMetadata:
		return nil, column.Excessf("its description states a size of %d bytes, and the limit is 256 MB", size)
	default:
		return m.read(size)
	}
}

// end follows the mark that ends a stream.
func (m *messages) end() error {
	more := m.file != nil && m.at < m.file.Size
	if m.file == nil {
		n, err := m.pipe.Fill(m.ctx, make([]byte, 1))
		if more = n+len(m.unread) > 0; err != nil && !input.IsEnd(err) {
			return column.Placed(err)
		}
	}
	if more {
		return errors.New("more bytes follow the mark that ends it")
	}
	return io.EOF
}

func (m *messages) takeRoom(size int) (room []byte) {
	if last := len(m.idle) - 1; last >= 0 {
		room, m.idle = m.idle[last], m.idle[:last]
	}
	if cap(room) < size {
		room = make([]byte, 0, size+size/8)
	}
	return room
}

func (m *messages) read(n int64) ([]byte, error) { return m.readInto(nil, n) }

// readInto returns the next n bytes, in room if that is large enough. Other memory is taken only as they turn up.
func (m *messages) readInto(room []byte, n int64) ([]byte, error) {
	if m.at += n; m.file != nil && n <= int64(cap(room)) {
		return room[:n], m.file.ReadAt(room[:n], m.at-n)
	} else if m.file != nil {
		return m.file.Read(m.at-n, n)
	}
	had := min(n, int64(len(m.unread)))
	data := append(room[:0], m.unread[:had]...)
	m.unread = m.unread[had:]
	for have := had; have < n; have = int64(len(data)) {
		more := int(min(n-have, max(have, 16<<20)))
		data = slices.Grow(data, more)
		got, err := m.pipe.Fill(m.ctx, data[have:][:more])
		if data = data[:int(have)+got]; got < more && input.IsEnd(err) {
			return nil, column.CutShort(m.name, m.at-n+int64(len(data)))
		} else if got < more {
			return nil, column.Placed(err)
		}
	}
	return data, nil
}

// explain words what went wrong in the reader, which may be nothing.
func (m *messages) explain(err error) error {
	if err == nil {
		return nil
	} else if input.IsEnd(m.err) {
		return errors.New("it ends before its schema or a dictionary")
	}
	return cmp.Or(m.err, reword(err))
}

// reword keeps only the cause of an error of arrow-go's, and nothing of a runtime error that it has recovered.
func reword(err error) error {
	if err == nil {
		return nil
	} else if _, panicked := errors.AsType[runtime.Error](err); panicked || strings.Contains(err.Error(), "runtime error") {
		return column.ErrGarbled
	}
	return errors.New(regexp.MustCompile(`^.*arrow/\w+: (unknown error while \w+: )?`).ReplaceAllString(err.Error(), ""))
}

// guard calls a function that looks at an input's buffers, where damage or a mapped file that has shrunk may make it panic.
func guard(look func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if recover() != nil { // arrow-go panics with values of any type
			err = column.ErrGarbled
		}
	}()
	return look()
}
