package value

const (
	arenaBlock  = 32 << 10
	arenaBlocks = 32
	arenaRoom   = 256
	// The first block grows, up to largestBlock, to hold all of a batch's strings of more than longString bytes.
	longString   = 1 << 10
	largestBlock = 8 << 20
)

// Poison makes recycled memory unreadable, so that a test sees any string that outlived its batch.
var Poison bool

// Arena holds the strings that are built for one batch, so that they never reach the garbage collector.
// Once it is full, and while Copying is set, strings go to the heap. The zero Arena is ready.
type Arena struct {
	// Copying gives every string memory of its own, for those that must outlive Reset.
	Copying bool

	free []byte
	// spare is what a nested call left of its block, for the next that is nested.
	spare  []byte
	blocks [][]byte
	used   int
	// long counts the bytes of the long strings since Reset.
	long int

	items   slab[Value]
	members slab[Member]
	lists   slab[[]Value]
	records slab[[]Member]
}

// Buffer returns an empty slice to append to. Pass the result to String. Calls may nest.
func (a *Arena) Buffer() []byte {
	b := a.free
	if cap(b) < arenaRoom {
		return a.nextBlock()
	}
	a.free = nil
	return b
}

func (a *Arena) nextBlock() []byte {
	a.free = nil
	if b := a.spare; cap(b) >= arenaRoom {
		a.spare = nil
		return b
	}
	if a.Copying || a.used >= arenaBlocks {
		a.used = max(a.used, arenaBlocks+1)
		return make([]byte, 0, 2*arenaRoom)
	}
	if a.used == len(a.blocks) {
		a.blocks = append(a.blocks, make([]byte, 0, arenaBlock))
	}
	a.used++
	return a.blocks[a.used-1]
}

// String ends the buffer that Buffer gave out. The result is good until Reset.
func (a *Arena) String(b []byte) string {
	if cap(a.free) >= arenaRoom && !sameBlock(a.free, b) {
		a.spare = a.free
	}
	if a.Copying || a.used > arenaBlocks {
		return a.copied(b)
	}
	if a.free = b[len(b):]; len(b) > longString {
		a.long += len(b)
	}
	return Borrow(b)
}

func sameBlock(a, b []byte) bool { return cap(b) > 0 && &a[:cap(a)][cap(a)-1] == &b[:cap(b)][cap(b)-1] }

func (a *Arena) copied(b []byte) string {
	if len(b) > arenaBlock && (a.blocks == nil || len(b) > cap(a.blocks[0])) {
		return Borrow(b) // append has already moved it to memory of its own
	}
	a.free = b[:0]
	return string(b)
}

// Reset ends the life of every string in the arena.
func (a *Arena) Reset() {
	if Poison {
		for _, block := range a.blocks {
			Spoil(block)
		}
		clear(a.items.room)
		clear(a.members.room)
	}
	if a.blocks != nil && min(a.long+a.long/4, largestBlock) > cap(a.blocks[0]) {
		a.blocks[0] = make([]byte, 0, min(a.long+a.long/2, largestBlock))
	}
	a.free, a.spare, a.used, a.long = nil, nil, 0, 0
	a.items.used, a.members.used, a.lists.used, a.records.used = 0, 0, 0, 0
}

// List returns a List of n items, which the caller must all set. Like a string, it is good until Reset.
func (a *Arena) List(n int) (Value, []Value) {
	items := &a.lists.take(a, 1)[0]
	*items = a.items.take(a, n)
	return ofInterface(List, items), *items
}

// Record is List for a Record.
func (a *Arena) Record(n int) (Value, []Member) {
	members := &a.records.take(a, 1)[0]
	*members = a.members.take(a, n)
	return ofInterface(Record, members), *members
}

// A slab grows until it holds what one batch needs, up to slabSize elements.
type slab[T any] struct {
	room []T
	used int
}

const slabSize = 1 << 15

func (s *slab[T]) take(a *Arena, n int) []T {
	if a.Copying || n > slabSize-s.used {
		return make([]T, n)
	}
	if s.used += n; s.used > len(s.room) {
		s.room = make([]T, min(2*s.used, slabSize))
	}
	return s.room[s.used-n : s.used : s.used]
}

// Spoil overwrites the whole capacity of b.
func Spoil(b []byte) {
	b = b[:cap(b)]
	for i := range b {
		b[i] = 0xDB
	}
}
