package arrow

// This file has the FlatBuffers tables of the format's Schema.fbs, Message.fbs and File.fbs. Reading one panics on
// an offset that leads out of its bytes, so whatever does so defers column.Garbled.

import (
	"encoding/binary"
	"iter"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/value"
)

var le = binary.LittleEndian

// The slots of each table's fields.
const (
	messageVersion, messageKind, messageHeader, messageBody               = 0, 1, 2, 3
	footerVersion, footerSchema, footerDictionaries, footerBatches        = 0, 1, 2, 3
	schemaEndianness, schemaFields                                        = 0, 1
	fieldName, fieldNullable, fieldKind, fieldType                        = 0, 1, 2, 3
	fieldDictionary, fieldChildren, fieldMetadata                         = 4, 5, 6
	encodingID, encodingIndex                                             = 0, 1
	batchRows, batchNodes, batchBuffers, batchCompression, batchVariadics = 0, 1, 2, 3, 4
	dictionaryID, dictionaryBatch, dictionaryIsDelta                      = 0, 1, 2
	mostSlots                                                             = 7
)

// The kinds of message.
const (
	schemaMessage = iota + 1
	dictionaryMessage
	batchMessage
)

// The kinds of type.
const (
	nullKind = iota + 1
	intKind
	floatKind
	binaryKind
	stringKind
	boolKind
	decimalKind
	dateKind
	timeKind
	timestampKind
	intervalKind
	listKind
	structKind
	unionKind
	fixedBinaryKind
	fixedListKind
	mapKind
	durationKind
	largeBinaryKind
	largeStringKind
	largeListKind
	runEndKind
	binaryViewKind
	stringViewKind
	listViewKind
	largeListViewKind
)

const (
	magic = "ARROW1"
	// continuation starts each message.
	continuation = 0xFFFFFFFF
	// Versions count from 0.
	version4, version5 = 3, 4
	// A node and a buffer are each two integers, and a block is three.
	pairSize, blockSize = 16, 24

	extensionKey = "ARROW:extension:name"
)

// units holds the ticks in a second, by the number of a TimeUnit.
var units = [...]int64{1, 1e3, 1e6, 1e9}

// table is a table that is being read. The zero table has no fields.
type table struct{ flat flatbuffers.Table }

func rootOf(data []byte) table {
	return table{flatbuffers.Table{Bytes: slices.Clip(data), Pos: flatbuffers.GetUOffsetT(data)}}
}

func (t table) exists() bool { return t.flat.Bytes != nil }

// at returns where a field is, counted from the table, or 0 if it is absent.
func (t table) at(slot int) flatbuffers.UOffsetT {
	if !t.exists() {
		return 0
	}
	return flatbuffers.UOffsetT(t.flat.Offset(flatbuffers.VOffsetT(4 + 2*slot)))
}

// int returns a field of that many bytes.
func (t table) int(slot, width int, absent int64) int64 {
	at := t.at(slot)
	if at == 0 {
		return absent
	}
	return column.Int(t.flat.Bytes[t.flat.Pos+at:], width, 0)
}

func (t table) child(slot int) table {
	at := t.at(slot)
	if at == 0 {
		return table{}
	}
	return table{flatbuffers.Table{Bytes: t.flat.Bytes, Pos: t.flat.Indirect(t.flat.Pos + at)}}
}

// vector returns the bytes of a vector whose items have that size.
func (t table) vector(slot, size int) []byte {
	at := t.at(slot)
	if at == 0 {
		return nil
	}
	return slices.Clip(t.flat.Bytes[t.flat.Vector(at):][:size*t.flat.VectorLen(at)])
}

func (t table) text(slot int) string { return value.Borrow(t.vector(slot, 1)) }

func (t table) children(slot int) iter.Seq[table] {
	return func(yield func(table) bool) {
		for i := 0; i < len(t.vector(slot, 4)); i += 4 {
			at := t.flat.Indirect(t.flat.Vector(t.at(slot)) + flatbuffers.UOffsetT(i))
			if !yield(table{flatbuffers.Table{Bytes: t.flat.Bytes, Pos: at}}) {
				return
			}
		}
	}
}

type offset = flatbuffers.UOffsetT

// flatWriter writes tables.
type flatWriter struct{ *flatbuffers.Builder }

func newFlatWriter() flatWriter { return flatWriter{flatbuffers.NewBuilder(1024)} }

// slots holds the fields of a table, each nil or of the Go type that it has in the file.
type slots [mostSlots]any

func (w flatWriter) table(fields slots) offset {
	w.StartObject(mostSlots)
	for slot, field := range fields {
		switch field := field.(type) {
		case nil:
			continue
		case bool:
			w.PrependBool(field)
		case byte:
			w.PrependByte(field)
		case int16:
			w.PrependInt16(field)
		case int32:
			w.PrependInt32(field)
		case int64:
			w.PrependInt64(field)
		case offset:
			w.PrependUOffsetT(field)
		}
		w.Slot(slot)
	}
	return w.EndObject()
}

func (w flatWriter) tables(items []offset) offset { return w.CreateVectorOfTables(items) }

// structs writes a vector whose items are each size bytes of words.
func (w flatWriter) structs(words []int64, size int) offset {
	count := 8 * len(words) / size
	w.StartVector(size, count, 8)
	for _, word := range slices.Backward(words) {
		w.PrependInt64(word)
	}
	return w.EndVector(count)
}

// appendMessage appends a message, but for its body, and empties the writer.
func (w flatWriter) appendMessage(dst []byte, kind byte, header offset, body int) []byte {
	w.Finish(w.table(slots{messageVersion: int16(version5), messageKind: kind, messageHeader: header, messageBody: int64(body)}))
	metadata := w.FinishedBytes()
	dst = le.AppendUint32(le.AppendUint32(dst, continuation), uint32(len(metadata)+padding(len(metadata))))
	dst = append(append(dst, metadata...), make([]byte, padding(len(metadata)))...)
	w.Reset()
	return dst
}

// padding returns how many bytes bring n to a multiple of 8.
func padding(n int) int { return -n & 7 }
