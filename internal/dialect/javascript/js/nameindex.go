package js

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/rowsmith/rowsmith/internal/value"
)

// nameIndex finds an object's members by open addressing. Unlike a map, it gives its memory to the next row's object.
// A slot holds a member's place plus one, or 0. The number of slots is a power of two.
type nameIndex []int32

var nameSeed = maphash.MakeSeed()

// of returns the index of some members, in the memory of x.
func (x nameIndex) of(members []value.Member) nameIndex {
	size := 1 << bits.Len(uint(3*len(members)))
	x = slices.Grow(x[:0], size)[:size]
	clear(x)
	for i := range members {
		x.add(members, i)
	}
	return x
}

func (x nameIndex) hasRoom(members int) bool { return 2*members <= len(x) }

func (x nameIndex) first(name string) int { return int(maphash.String(nameSeed, name)) & (len(x) - 1) }

// add takes the slot of a deleted member too, so that setting and deleting one name makes no long chain.
func (x nameIndex) add(members []value.Member, i int) {
	at := x.first(members[i].Name)
	for x[at] != 0 && members[x[at]-1].Value != Hole {
		at = (at + 1) & (len(x) - 1)
	}
	x[at] = int32(i + 1)
}

// find returns the place of the member of a name, or -1.
func (x nameIndex) find(members []value.Member, name string) int {
	for at := x.first(name); x[at] != 0; at = (at + 1) & (len(x) - 1) {
		if m := &members[x[at]-1]; m.Name == name && m.Value != Hole {
			return int(x[at] - 1)
		}
	}
	return -1
}
