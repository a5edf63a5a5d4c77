package dbms

import (
	"encoding/binary"
	"math"

	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	mostChunkBytes = 192 << 10
	mostChunkRows  = 2048
)

// Chunk is rows of cells as a driver has them: null, Long, Double, String or Bytes. It is quick to fill, and leaves
// the reading of values to the workers.
type Chunk struct {
	Data []byte
	Rows int
}

// Reset empties the chunk for reuse.
func (c *Chunk) Reset() { c.Data, c.Rows = c.Data[:0], 0 }

// IsFull reports whether the chunk has enough rows for one batch.
func (c *Chunk) IsFull() bool { return len(c.Data) >= mostChunkBytes || c.Rows >= mostChunkRows }

// AppendNull appends a null cell.
func AppendNull(dst []byte) []byte { return append(dst, byte(value.Null)) }

// AppendLong appends an integer cell.
func AppendLong(dst []byte, n int64) []byte {
	return binary.LittleEndian.AppendUint64(append(dst, byte(value.Long)), uint64(n))
}

// AppendDouble appends a floating-point cell.
func AppendDouble(dst []byte, f float64) []byte {
	return binary.LittleEndian.AppendUint64(append(dst, byte(value.Double)), math.Float64bits(f))
}

// AppendRun appends a cell of the kind String or Bytes.
func AppendRun[T string | []byte](dst []byte, kind value.Kind, content T) []byte {
	n := len(content)
	return append(append(dst, byte(kind), byte(n), byte(n>>8), byte(n>>16), byte(n>>24)), content...)
}

// NextCell returns the first cell of data, which it borrows, and the rest.
func NextCell(data []byte) (value.Value, []byte) {
	kind := value.Kind(data[0])
	switch kind {
	case value.Null:
		return value.Nil, data[1:]
	case value.Long:
		return value.OfLong(int64(binary.LittleEndian.Uint64(data[1:]))), data[9:]
	case value.Double:
		return value.OfDouble(math.Float64frombits(binary.LittleEndian.Uint64(data[1:]))), data[9:]
	}
	end := 5 + int(binary.LittleEndian.Uint32(data[1:]))
	if kind == value.Bytes {
		return value.OfBytes(value.Borrow(data[5:end])), data[end:]
	}
	return value.OfString(value.Borrow(data[5:end])), data[end:]
}
