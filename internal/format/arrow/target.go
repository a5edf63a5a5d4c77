package arrow

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/ipc"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
)

// Kind is one of the two formats.
type Kind uint8

// A File has a footer that lists its batches. A Stream can be read as it is written.
const (
	File Kind = iota
	Stream
)

// Compression is how the buffers of a record batch are compressed.
type Compression uint8

// The compressions.
const (
	None Compression = iota
	LZ4
	Zstd
)

// ParseCompression returns the compression of that name. The default is None.
func ParseCompression(name string) (Compression, error) {
	at := slices.Index([]string{"none", "lz4", "zstd"}, strings.ToLower(name))
	if at < 0 && name != "" {
		return None, fmt.Errorf("the compression of Arrow is lz4, zstd or none, not %q", name)
	}
	return Compression(max(at, 0)), nil
}

func (c Compression) options() []ipc.Option {
	return [][]ipc.Option{None: nil, LZ4: {ipc.WithLZ4()}, Zstd: {ipc.WithZstdLevel(1)}}[c]
}

// Target writes Arrow to its File, and is an [engine.TypedTarget].
type Target struct {
	column.Output
	kind        Kind
	compression Compression

	once    sync.Once
	members []record.Member
	schema  *arrow.Schema
	err     error
	// shared holds the dictionaries of a file, which has only one for each field. They are written last.
	shared []*dictionary
	// blocks holds the footer's lists, by the kind of message.
	blocks [ipc.MessageRecordBatch + 1][]block
}

// NewTarget touches nothing.
func NewTarget(out *output.File, kind Kind, compression Compression) *Target {
	return &Target{Output: column.Output{File: out}, kind: kind, compression: compression}
}

// TakesDeferred implements [engine.Deferring].
func (t *Target) TakesDeferred() {}

// Unsettled is also true of INT96, which has both more years and finer ticks than any one of Arrow's units.
func (t *Target) Unsettled(field *record.Field, cells bool) bool {
	has := func(form record.Form) bool {
		return field.Shape != nil && field.Shape.Contains(func(s *record.Shape) bool { return s.Stored.Form == form })
	}
	// A survey would make a struct of a map.
	return t.Output.Unsettled(field, cells) || has(record.Int96) && !has(record.KeyValues)
}

// Ordered reports whether the encoders share dictionaries, and so take turns.
func (t *Target) Ordered() bool {
	return t.kind == File && slices.ContainsFunc(t.Schema, func(f record.Field) bool { return f.Shape != nil && f.Shape.Contains(isIndexed) })
}

// settle is called once the columns have their last shapes.
func (t *Target) settle() error {
	t.once.Do(func() {
		if t.members, t.err = t.Members(); t.err == nil {
			t.err = checkDepth(t.members)
		}
		if t.err != nil {
			t.members, t.err = nil, fmt.Errorf("can't write %s: %w", t.Name(), t.err)
		} else if t.schema = arrow.NewSchema(fieldsOf(t.members), nil); t.kind == File {
			t.shared = t.newEncoder().dictionaries
		}
	})
	return t.err
}

// NewEncoder returns one worker's encoder, which makes a record batch message of each batch.
func (t *Target) NewEncoder() engine.Encoder {
	_ = t.settle() // Encode returns the error
	return t.newEncoder()
}

// Start writes the schema, unless that has been done.
func (t *Target) Start() error {
	if err := t.settle(); err != nil || t.Offset > 0 {
		return err
	}
	var head []byte
	if t.kind == File {
		head = []byte(magic + "\x00\x00")
	}
	return t.Put(AppendSchema(head, t.members))
}

// Write writes messages.
func (t *Target) Write(encoded []byte) error {
	if err := t.Start(); err != nil {
		return err
	}
	for at := int64(0); t.kind == File && at < int64(len(encoded)); {
		message := rootOf(encoded[at+8:])
		kind, b := message.int(messageKind, 1), block{t.Offset + at, 8 + int64(le.Uint32(encoded[at+4:])), message.int(messageBody, 8)}
		t.blocks[kind], at = append(t.blocks[kind], b), at+b.metadata+b.body
	}
	return t.Put(encoded)
}

// Prepare ends the file, and puts it safely on the disk.
func (t *Target) Prepare() error {
	err := t.Start()
	if err == nil && len(t.shared) > 0 {
		var encoded []byte
		if encoded, err = t.newEncoder().appendMessages(nil, 0, true); err == nil {
			err = t.Write(encoded)
		}
	}
	if err != nil {
		return err
	}
	end := le.AppendUint64(nil, continuation)
	if t.kind == File {
		end = appendFooter(end, AppendSchema(nil, t.members)[8:], t.blocks[ipc.MessageDictionaryBatch], t.blocks[ipc.MessageRecordBatch])
	}
	if err := t.Put(end); err != nil {
		return err
	}
	return t.File.Prepare()
}
