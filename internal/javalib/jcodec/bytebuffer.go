package jcodec

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	bufferClass     = rt.ClassFor[*byteBuffer]("java.nio.ByteBuffer")
	byteOrderClass  = rt.ClassFor[*byteOrder]("java.nio.ByteOrder").Immutable()
	bufferUnderflow = rt.NewClass("java.nio.BufferUnderflowException", rt.RuntimeException)
	bufferOverflow  = rt.NewClass("java.nio.BufferOverflowException", rt.RuntimeException)

	bigEndian, littleEndian = &byteOrder{"BIG_ENDIAN"}, &byteOrder{"LITTLE_ENDIAN"}
)

type byteOrder struct{ name string }

func (*byteOrder) Class() *rt.Class                          { return byteOrderClass }
func (o *byteOrder) AppendText(_ *rt.Env, dst []byte) []byte { return append(dst, o.name...) }

// A byteBuffer reads and writes numbers in an array, which the script may also hold.
type byteBuffer struct {
	array           *jcollect.Array
	position, limit int
	order           *byteOrder
}

func (*byteBuffer) Class() *rt.Class { return bufferClass }

func wrapBytes(array *jcollect.Array) *byteBuffer {
	return &byteBuffer{array: array, limit: array.Len(), order: bigEndian}
}

func allocate(e *rt.Env, size int32) *byteBuffer {
	if size < 0 {
		panic(rt.Errorf(rt.IllegalArgument, "capacity < 0: (%d < 0)", size))
	}
	return wrapBytes(jcollect.MakeArray(e, rt.Byte, true, int(size)))
}

// advance steps over n bytes and returns them, or throws an exception of the class.
func (b *byteBuffer) advance(n int, short *rt.Class) []value.Value {
	if n > b.limit-b.position {
		panic(rt.NewException(short))
	}
	b.position += n
	return b.array.Elements(nil)[b.position-n : b.position]
}

func (b *byteBuffer) at(i int32, n int) []value.Value {
	if i < 0 || int(i)+n > b.limit {
		panic(rt.NewException(rt.IndexOutOfBounds))
	}
	return b.array.Elements(nil)[i : int(i)+n]
}

// shift returns where byte i of n stands in a number.
func (b *byteBuffer) shift(i, n int) int {
	if b.order == bigEndian {
		return 8 * (n - 1 - i)
	}
	return 8 * i
}

func (b *byteBuffer) read(bytes []value.Value) (bits uint64) {
	for i, v := range bytes {
		bits |= uint64(byte(v.Int())) << b.shift(i, len(bytes))
	}
	return bits
}

func (b *byteBuffer) write(bytes []value.Value, bits uint64) *byteBuffer {
	for i := range bytes {
		bytes[i] = value.OfByte(int8(bits >> b.shift(i, len(bytes))))
	}
	return b
}

func (b *byteBuffer) moveTo(position int32) *byteBuffer {
	if position < 0 || int(position) > b.limit {
		panic(rt.Errorf(rt.IllegalArgument, "the position %d is outside the limit %d", position, b.limit))
	}
	b.position = int(position)
	return b
}

// declareAccess declares the get and put of a type of number that takes size bytes.
func declareAccess[T any](c rt.Decl, suffix, what string, size int, from func(uint64) T, to func(T) uint64) {
	c.Method("get"+suffix, "Reads the next "+what+", or the one at a position.",
		rt.Pure1(func(b *byteBuffer) T { return from(b.read(b.advance(size, bufferUnderflow))) }),
		rt.Pure2(func(b *byteBuffer, i int32) T { return from(b.read(b.at(i, size))) })).Mutates()
	c.Method("put"+suffix, "Writes the next "+what+", or the one at a position.",
		rt.Pure2(func(b *byteBuffer, n T) *byteBuffer { return b.write(b.advance(size, bufferOverflow), to(n)) }),
		rt.Fn3(func(_ *rt.Env, b *byteBuffer, i int32, n T) *byteBuffer { return b.write(b.at(i, size), to(n)) })).Mutates()
}

func declareWholeAccess[T int8 | int16 | int32 | int64](c rt.Decl, suffix, what string, size int) {
	declareAccess(c, suffix, what, size, func(bits uint64) T { return T(bits) }, func(n T) uint64 { return uint64(n) })
}

func declareByteBuffer(lib *rt.Library) {
	lib.Class(bufferUnderflow)
	lib.Class(bufferOverflow)
	orders := lib.Class(byteOrderClass)
	orders.Constant(bigEndian.name, "The highest byte first, as a new buffer has it.", value.OfObject(bigEndian))
	orders.Constant(littleEndian.name, "The lowest byte first.", value.OfObject(littleEndian))

	c := lib.Class(bufferClass)
	c.Static("allocate", "A buffer of a number of zero bytes.", rt.Fn1(allocate)).
		Example(`java.nio.ByteBuffer.allocate(4).putInt(258).array()`, "[0, 0, 1, 2]")
	c.Static("wrap", "A buffer that shares an array.", OfByteArrays(rt.Pure1(wrapBytes))).
		Example(`java.nio.ByteBuffer.wrap([1, 2] as byte[]).getShort()`, "258")
	declareWholeAccess[int8](c, "", "byte", 1)
	declareWholeAccess[int16](c, "Short", "short", 2)
	declareWholeAccess[int32](c, "Int", "int", 4)
	declareWholeAccess[int64](c, "Long", "long", 8)
	declareAccess(c, "Double", "double", 8, math.Float64frombits, math.Float64bits)
	declareAccess(c, "Float", "float", 4, func(bits uint64) float32 { return math.Float32frombits(uint32(bits)) },
		func(f float32) uint64 { return uint64(math.Float32bits(f)) })
	c.Method("get", "Fills an array with the next bytes.", OfByteArrays(rt.Fn2(func(e *rt.Env, b *byteBuffer, into *jcollect.Array) *byteBuffer {
		e.Work(copy(into.Elements(nil), b.advance(into.Len(), bufferUnderflow)))
		return b
	}))).Mutates()
	c.Method("put", "Writes an array's bytes next.", OfByteArrays(rt.Fn2(func(e *rt.Env, b *byteBuffer, from *jcollect.Array) *byteBuffer {
		e.Work(copy(b.advance(from.Len(), bufferOverflow), from.Elements(nil)))
		return b
	}))).Mutates()
	c.Method("array", "The array behind the buffer.", OfByteArrays(rt.Pure1(func(b *byteBuffer) *jcollect.Array { return b.array })))
	c.Method("order", "Sets the order of a number's bytes.", rt.Pure2(func(b *byteBuffer, order *byteOrder) *byteBuffer {
		b.order = order
		return b
	})).Mutates()
	c.Method("position", "Where the next byte is.", rt.Pure1(func(b *byteBuffer) int32 { return int32(b.position) }))
	c.Method("position", "Moves to a position.", rt.Pure2((*byteBuffer).moveTo)).Mutates()
	c.Method("rewind", "Moves to the start.", rt.Pure1(func(b *byteBuffer) *byteBuffer { return b.moveTo(0) })).Mutates()
	c.Method("flip", "Puts the limit at the position, and moves to the start.", rt.Pure1(func(b *byteBuffer) *byteBuffer {
		b.limit = b.position
		return b.moveTo(0)
	})).Mutates()
	c.Method("clear", "Puts the limit at the end, and moves to the start.", rt.Pure1(func(b *byteBuffer) *byteBuffer {
		b.limit = b.array.Len()
		return b.moveTo(0)
	})).Mutates()
	c.Method("limit", "Where reading and writing must stop.", rt.Pure1(func(b *byteBuffer) int32 { return int32(b.limit) }))
	c.Method("capacity", "The size of the array.", rt.Pure1(func(b *byteBuffer) int32 { return int32(b.array.Len()) }))
	c.Method("remaining", "The number of bytes before the limit.", rt.Pure1(func(b *byteBuffer) int32 { return int32(b.limit - b.position) }))
	c.Method("hasRemaining", "Whether a byte is left before the limit.", rt.Pure1(func(b *byteBuffer) bool { return b.position < b.limit }))
}
