package arrow

import (
	"fmt"
	"slices"
	"strings"
	"sync"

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

// Target writes Arrow to its File, and is an [engine.TypedTarget].
type Target struct {
	column.Output
	kind        Kind
	compression Compression

	once    sync.Once
	members []record.Member
	err     error
	// shared holds the dictionaries of a file, which has only one for each field. They are written last.
	shared []*dictionary
	// blocks holds the footer's words, by the kind of message.
	blocks [batchMessage + 1][]int64
}

// NewTarget touches nothing.
func NewTarget(out *output.File, kind Kind, compression Compression) *Target {
	return &Target{Output: column.Output{File: out}, kind: kind, compression: compression}
}

// TakesDeferred implements [engine.Deferring].
func (t *Target) TakesDeferred() {}

// Unsettled is also true of INT96, which has both more years and finer ticks than any one of Arrow's units.
func (t *Target) Unsettled(field *record.Field, cells bool) bool {
	return t.Output.Unsettled(field, cells) || field.Shape != nil && field.Shape.Stored.Form == record.Int96
}

// Ordered reports whether the encoders share dictionaries, and so take turns.
func (t *Target) Ordered() bool {
	return t.kind == File && slices.ContainsFunc(t.Schema, func(f record.Field) bool { return f.Shape != nil && f.Shape.Contains(isIndexed) })
}

// settle is called once the columns have their last shapes.
func (t *Target) settle() error {
	t.once.Do(func() {
		if t.members, t.err = column.Members(t.Schema); t.err != nil {
			t.err = fmt.Errorf("can't write %s: %w", t.Name(), t.err)
		} else if t.kind == File {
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
		var msg message
		size := 8 + int64(le.Uint32(encoded[at+4:]))
		body, err := msg.parse(encoded[at+8 : at+size])
		if err != nil {
			return err
		}
		t.blocks[msg.kind] = append(t.blocks[msg.kind], t.Offset+at, size, body)
		at += size + body
	}
	return t.Put(encoded)
}

// Prepare ends the file, and puts it safely on the disk.
func (t *Target) Prepare() error {
	err := t.Start()
	if err == nil && len(t.shared) > 0 {
		err = t.Write(t.newEncoder().appendDictionaries(nil))
	}
	if err != nil {
		return err
	}
	end := le.AppendUint64(nil, continuation)
	if t.kind == File {
		w := newFlatWriter()
		w.Finish(w.table(slots{
			footerVersion: int16(version5), footerSchema: w.schema(t.members),
			footerDictionaries: w.structs(t.blocks[dictionaryMessage], blockSize), footerBatches: w.structs(t.blocks[batchMessage], blockSize),
		}))
		end = append(le.AppendUint32(append(end, w.FinishedBytes()...), uint32(len(w.FinishedBytes()))), magic...)
	}
	if err := t.Put(end); err != nil {
		return err
	}
	return t.File.Prepare()
}
