// Package keyed is the hash index in which lookups and joins find their rows, and groups and dictionaries number their keys.
package keyed

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"

	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/value"
)

// An entry is found by a number of 32 bits: its block, and its place there in units of 4 bytes.
const (
	unitBits  = 2
	unit      = 1 << unitBits
	blockBits = 20
	placeBits = blockBits - unitBits
	// MostBytes is how much an index can hold, less the room that its blocks may waste.
	MostBytes = 1 << (32 + unitBits - 1)
)

var seed = maphash.MakeSeed()

// Hash returns what an index knows a key by.
func Hash(key string) uint32 { return uint32(maphash.String(seed, key)) }

// Index maps keys to bytes. It holds no pointer for an entry, so the garbage collector has nothing to scan. Once it is
// filled, any number of goroutines may read it. The zero Index is empty.
type Index struct {
	// A slot has a hash above the number of an entry, or is 0. The search for a hash starts at the slot that its top bits number.
	slots []uint64
	shift uint8
	count int
	// An entry is the key's length, the key, and the bytes that were put with it.
	blocks [][]byte
	bytes  int
}

// Bytes returns how much memory the index takes.
func (x *Index) Bytes() int { return x.bytes + 8*len(x.slots) }

// Len returns how many keys it has.
func (x *Index) Len() int { return x.count }

// Reset empties the index. It keeps its room only if that was well used, as clearing it takes time.
func (x *Index) Reset() {
	if len(x.blocks) == 0 || len(x.slots) > max(8*x.count, 4096) {
		*x = Index{}
		return
	}
	last := x.blocks[len(x.blocks)-1][:unit]
	clear(x.slots)
	clear(x.blocks)
	x.count, x.blocks, x.bytes = 0, append(x.blocks[:0], last), cap(last)
}

// Number returns a key's place among all in the order that they came, and whether it has only now been added. An index
// takes either Number and Find, or Put and Get.
func (x *Index) Number(hash uint32, key string) (number int, added bool) {
	x.Reserve(1)
	slot, held := x.search(hash, key)
	if held != nil {
		return int(binary.LittleEndian.Uint32(held)), false
	}
	var place [4]byte
	binary.LittleEndian.PutUint32(place[:], uint32(x.count))
	x.count++
	x.store(slot, hash, key, place[:])
	return x.count - 1, true
}

// Find returns a key's Number, or -1.
func (x *Index) Find(hash uint32, key string) int {
	if held := x.Get(hash, key); held != nil {
		return int(binary.LittleEndian.Uint32(held))
	}
	return -1
}

// Get returns the bytes of a key, which other entries follow, or nil.
func (x *Index) Get(hash uint32, key string) []byte {
	if x.count == 0 {
		return nil
	}
	_, held := x.search(hash, key)
	return held
}

func (x *Index) search(hash uint32, key string) (slot *uint64, held []byte) {
	for i := int(hash >> x.shift); ; i = (i + 1) & (len(x.slots) - 1) {
		if slot = &x.slots[i]; *slot == 0 {
			return slot, nil
		}
		if uint32(*slot>>32) != hash {
			continue
		}
		if entry := x.at(*slot); len(key) < 0x80 && int(entry[0]) == len(key) && string(entry[1:1+len(key)]) == key {
			return slot, entry[1+len(key):]
		} else if its, held := CutText(entry); its == key {
			return slot, held
		}
	}
}

func (x *Index) at(slot uint64) []byte {
	return x.blocks[uint32(slot)>>placeBits][slot&(1<<placeBits-1)<<unitBits:]
}

// AppendText appends a text after its length.
func AppendText(dst []byte, s string) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(s))), s...)
}

// CutText returns the text that AppendText put at the start of b, which it borrows, and what follows it.
func CutText(b []byte) (s string, rest []byte) {
	size, n := uint64(b[0]), 1
	if size >= 0x80 {
		size, n = binary.Uvarint(b)
	}
	return value.Borrow(b[n:][:size]), b[n+int(size):]
}

// Put gives a key some bytes, in the place of any that it had.
func (x *Index) Put(hash uint32, key string, held []byte) {
	x.Reserve(1)
	slot, old := x.search(hash, key)
	if old == nil {
		x.count++
	}
	x.store(slot, hash, key, held)
}

func (x *Index) store(slot *uint64, hash uint32, key string, held []byte) {
	number := x.room(binary.MaxVarintLen32 + len(key) + len(held))
	block := &x.blocks[number>>placeBits]
	*block = append(AppendText(*block, key), held...)
	*slot = uint64(hash)<<32 | uint64(number)
}

// room returns the number of the next entry, in a block that has that many bytes free.
func (x *Index) room(size int) uint32 {
	if last := len(x.blocks) - 1; last >= 0 {
		block := x.blocks[last]
		if start := (len(block) + unit - 1) &^ (unit - 1); start+size <= min(cap(block), 1<<blockBits) {
			x.blocks[last] = block[:start]
			return uint32(last<<placeBits | start>>unitBits)
		}
	}
	if len(x.blocks) == 1<<(32-placeBits) {
		panic(limit.Exceededf("the keys take more than %d GB, the most that they may", 2*MostBytes>>30))
	}
	// A block's first unit stays empty, so that no entry has the number 0.
	block := make([]byte, unit, max(unit+size, min(max(2*x.bytes, 64), 1<<blockBits)))
	x.blocks, x.bytes = append(x.blocks, block), x.bytes+cap(block)
	return uint32((len(x.blocks)-1)<<placeBits | 1)
}

// Reserve makes room for more keys.
func (x *Index) Reserve(more int) {
	if 4*(x.count+more) > 3*len(x.slots) {
		x.grow(more)
	}
}

func (x *Index) grow(more int) {
	old, size := x.slots, max(bits.Len(uint(4*(x.count+more)/3)), 3)
	x.slots, x.shift = make([]uint64, 1<<size), uint8(32-size)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := int(slot >> 32 >> x.shift)
		for x.slots[i] != 0 {
			i = (i + 1) & (len(x.slots) - 1)
		}
		x.slots[i] = slot
	}
}

// cached is the size of an index that a core's nearest cache holds anyway.
const cached = 32 << 10

// Warm reads what the searches for some hashes will. No read depends on the one before, so their waits for memory
// overlap. The result is only so that the reads are made.
func (x *Index) Warm(hashes []uint32) (sum uint64) {
	if x.Bytes() < cached {
		return 0
	}
	for _, hash := range hashes {
		sum += x.slots[hash>>x.shift]
	}
	for _, hash := range hashes {
		for i := int(hash >> x.shift); i < len(x.slots) && x.slots[i] != 0; i++ {
			if slot := x.slots[i]; uint32(slot>>32) == hash {
				sum += uint64(x.at(slot)[0])
				break
			}
		}
	}
	return sum
}

// Keys yields every key.
func (x *Index) Keys(yield func(string) bool) {
	for _, slot := range x.slots {
		if slot != 0 {
			if key, _ := CutText(x.at(slot)); !yield(key) {
				return
			}
		}
	}
}
