package arrow

import (
	"cmp"
	"errors"
	"slices"

	"github.com/apache/arrow-go/v18/arrow/ipc"
	flatbuffers "github.com/google/flatbuffers/go"

	"github.com/rowsmith/rowsmith/internal/format/column"
)

const magic = "ARROW1"

// block is where a message of a file is: its metadata, and then its body.
type block struct{ at, metadata, body int64 }

// readFooter returns a file's schema as a message, and its blocks: the dictionaries, and then the record batches.
func readFooter(file *column.File) (schema []byte, blocks []block, err error) {
	const tail = int64(4 + len(magic))
	end, err := file.Read(file.Size-tail, tail)
	if err != nil {
		return nil, nil, err
	}
	if string(end[4:]) != magic {
		return nil, nil, column.CutShort(file.Name, file.Size)
	}
	size := int64(le.Uint32(end))
	if size > min(column.MostMetadata, file.Size-tail) {
		return nil, nil, errors.New("the size of its footer is wrong")
	}
	data, err := file.Read(file.Size-tail-size, size)
	if err != nil {
		return nil, nil, err
	}
	defer column.Garbled(&err)
	root, b := rootOf(data), flatbuffers.NewBuilder(len(data)+64)
	for _, slot := range []int{footerDictionaries, footerBatches} {
		for words := range slices.Chunk(root.vector(slot, blockSize), blockSize) {
			blocks = append(blocks, block{column.Int(words, 8, 0), column.Int(words, 4, 2), column.Int(words, 8, 2)})
		}
	}
	if int(root.child(footerSchema).Pos) >= len(data) || root.at(footerSchema) == 0 {
		return nil, nil, errors.New("it has no schema")
	}
	header := embed(b, root.child(footerSchema))
	b.StartObject(messageBody)
	b.PrependInt16Slot(messageVersion, int16(ipc.MetadataV5), 0)
	b.PrependByteSlot(messageKind, byte(ipc.MessageSchema), 0)
	b.PrependUOffsetTSlot(messageHeader, header, 0)
	b.Finish(b.EndObject())
	return b.FinishedBytes(), blocks, checkBlocks(file, blocks, file.Size-tail-size)
}

// checkBlocks makes sure that a footer, which starts at end, has lost none of the messages before it.
func checkBlocks(file *column.File, blocks []block, end int64) error {
	// A writer may pad, and put the mark that ends a stream.
	const slack = 128
	for _, b := range slices.SortedFunc(slices.Values(blocks), func(a, b block) int { return cmp.Compare(b.at, a.at) }) {
		if size := b.metadata + b.body; !file.Holds(b.at, size) || b.at+size > end || end-b.at-size > slack {
			return errors.New("its list of batches doesn't match the file")
		}
		end = b.at
	}
	return nil
}

// appendFooter appends what ends a file, given the metadata of its schema message.
func appendFooter(dst, schema []byte, dictionaries, batches []block) []byte {
	b := flatbuffers.NewBuilder(len(schema))
	list := func(blocks []block) flatbuffers.UOffsetT {
		b.StartVector(blockSize, len(blocks), 8)
		for _, block := range slices.Backward(blocks) {
			b.PrependInt64(block.body)
			b.PrependInt64(block.metadata)
			b.PrependInt64(block.at)
		}
		return b.EndVector(len(blocks))
	}
	parts := []flatbuffers.UOffsetT{embed(b, rootOf(schema).child(messageHeader)), list(dictionaries), list(batches)}
	b.StartObject(footerBatches + 1)
	b.PrependInt16Slot(footerVersion, int16(ipc.MetadataV5), 0)
	for i, part := range parts {
		b.PrependUOffsetTSlot(footerSchema+i, part, 0)
	}
	b.Finish(b.EndObject())
	return append(le.AppendUint32(append(dst, b.FinishedBytes()...), uint32(len(b.FinishedBytes()))), magic...)
}
