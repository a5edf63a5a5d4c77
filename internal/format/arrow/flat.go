package arrow

// This file looks into the FlatBuffers tables of the format's Schema.fbs, Message.fbs and File.fbs, before arrow-go
// does. Reading one panics on an offset that leads out of its bytes, so whatever does so defers column.Garbled.

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/ipc"
	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

var le = binary.LittleEndian

// The slots of the fields that are looked at.
const (
	messageVersion, messageKind, messageHeader, messageBody, messagePairs = 0, 1, 2, 3, 4
	footerVersion, footerSchema, footerDictionaries, footerBatches        = 0, 1, 2, 3
	schemaFields, schemaPairs, fieldName, fieldChildren, fieldPairs       = 1, 2, 0, 5, 6
	batchNodes, batchBuffers, batchVariadics, dictionaryBatch             = 1, 2, 4, 1
)

// A node and a buffer are each two integers, and a block is three.
const pairSize, blockSize = 16, 24

// table is a table that is being read.
type table struct{ flatbuffers.Table }

func rootOf(data []byte) table {
	return table{flatbuffers.Table{Bytes: slices.Clip(data), Pos: flatbuffers.GetUOffsetT(data)}}
}

// at returns where a field is, counted from the table, or 0 if it is absent.
func (t table) at(slot int) flatbuffers.UOffsetT {
	return flatbuffers.UOffsetT(t.Offset(flatbuffers.VOffsetT(4 + 2*slot)))
}

// int returns a field of that many bytes.
func (t table) int(slot, width int) int64 {
	if at := t.at(slot); at != 0 {
		return column.Int(t.Bytes[t.Pos+at:], width, 0)
	}
	return 0
}

func (t table) child(slot int) table {
	if t.at(slot) == 0 {
		return table{} // reading it panics
	}
	return table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(t.Pos + t.at(slot))}}
}

// vector returns the bytes of a vector whose items have that size.
func (t table) vector(slot, size int) []byte {
	if at := t.at(slot); at != 0 {
		return t.Bytes[t.Vector(at):][:size*t.VectorLen(at)]
	}
	return nil
}

func (t table) children(slot int) iter.Seq[table] {
	return func(yield func(table) bool) {
		for i := 0; i < len(t.vector(slot, 4)); i += 4 {
			if !yield(table{flatbuffers.Table{Bytes: t.Bytes, Pos: t.Indirect(t.Vector(t.at(slot)) + flatbuffers.UOffsetT(i))}}) {
				return
			}
		}
	}
}

// vetter shows that a message has the items that it claims. arrow-go makes room for them on trust, outside its
// allocator, and would follow a loop of fields until the stack ran out.
type vetter struct {
	fields int
	// room is how many more bytes of text there may be. Tables can share one text, which is copied for each.
	room int
}

// vet returns the kind of a message, the size of its body, and how many arrays a record batch has.
func vet(metadata []byte) (kind ipc.MessageType, body int64, arrays int, err error) {
	defer column.Garbled(&err)
	root, v := rootOf(metadata), vetter{room: 64 * len(metadata)}
	kind, body = ipc.MessageType(root.int(messageKind, 1)), root.int(messageBody, 8)
	header, version := root.child(messageHeader), ipc.MetadataVersion(root.int(messageVersion, 2))
	switch v.pairs(root, messagePairs); {
	case body < 0 || kind < ipc.MessageSchema || kind > ipc.MessageRecordBatch:
		return kind, 0, 0, column.ErrGarbled
	case version != ipc.MetadataV4 && version != ipc.MetadataV5:
		return kind, 0, 0, column.Refusef("it is in version %d of the format, and only 4 and 5 are supported", version+1)
	case kind == ipc.MessageSchema:
		v.pairs(header, schemaPairs)
		return kind, body, 0, v.children(header, schemaFields, 0)
	case kind == ipc.MessageDictionaryBatch:
		header = header.child(dictionaryBatch)
	}
	for count := range slices.Chunk(header.vector(batchVariadics, 8), 8) {
		if le.Uint64(count) > uint64(len(header.vector(batchBuffers, pairSize))/pairSize) {
			v.room = -1
		}
	}
	if v.room < 0 {
		err = column.ErrGarbled
	}
	return kind, body, len(header.vector(batchNodes, pairSize)) / pairSize, err
}

func (v *vetter) pairs(parent table, slot int) {
	for pair := range parent.children(slot) {
		v.room -= 32 + len(pair.vector(0, 1)) + len(pair.vector(1, 1))
	}
}

func (v *vetter) children(parent table, slot, depth int) error {
	if v.room < 0 {
		return column.ErrGarbled
	}
	for field := range parent.children(slot) {
		if v.fields++; v.fields > column.MostColumns || depth > column.MostDepth {
			return column.Refusef("it has more than %d columns, or they nest more than %d deep", column.MostColumns, column.MostDepth)
		}
		v.room -= len(field.vector(fieldName, 1))
		v.pairs(field, fieldPairs)
		if err := v.children(field, fieldChildren, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// embed copies a table, with all the bytes that it is in, to a builder. That is how a schema gets from a message to a
// footer, and back.
func embed(b *flatbuffers.Builder, t table) flatbuffers.UOffsetT {
	b.Prep(8, len(t.Bytes))
	return b.CreateByteVector(t.Bytes) - 4 - t.Pos
}
