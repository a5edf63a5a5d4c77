package jcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// tree finds the entries of a sorted table. It has two levels: short sorted blocks, none empty, in order.
type tree struct {
	blocks [][]*Entry
	// comparator is null for the natural order.
	comparator value.Value
	compare    Order
	// A small tree's only block and its entries need no other memory.
	room    [8]*Entry
	oneOnly [1][]*Entry
}

const mostInBlock = 512

// place is where an entry is in a tree, or would go.
type place struct{ block, at int }

// find returns the entry of a key, if there is one, and the place of the first entry that isn't less.
func (x *tree) find(e *rt.Env, key value.Value) (*Entry, place) {
	if len(x.blocks) == 0 {
		if x.comparator.IsNull() && key.IsNull() {
			x.compare(e, key, key)
		}
		return nil, place{}
	}
	e.Work(1)
	against := func(entry *Entry, key value.Value) int { return -x.compare(e, key, entry.Key) }
	b, _ := slices.BinarySearchFunc(x.blocks[:len(x.blocks)-1], key, func(block []*Entry, key value.Value) int {
		return against(block[len(block)-1], key)
	})
	at, found := slices.BinarySearchFunc(x.blocks[b], key, against)
	if found {
		return x.blocks[b][at], place{b, at}
	}
	return nil, place{b, at}
}

// entryAt returns nil for the place after the last entry.
func (x *tree) entryAt(p place) *Entry {
	if len(x.blocks) == 0 || p.at == len(x.blocks[p.block]) {
		return nil
	}
	return x.blocks[p.block][p.at]
}

func (x *tree) claim(e *rt.Env, t *table, key value.Value) (entry *Entry, added bool) {
	entry, p := x.find(e, key)
	if entry != nil {
		return entry, false
	}
	if len(x.blocks) == 0 {
		x.compare(e, key, key) // Java refuses a first key that can't be compared
		entry = t.add(e, key, nil)
		x.blocks = append(x.oneOnly[:0], append(x.room[:0], entry))
		return entry, true
	}
	entry = t.add(e, key, x.entryAt(p))
	block := slices.Insert(x.blocks[p.block], p.at, entry)
	x.blocks[p.block] = block
	if len(block) > mostInBlock {
		x.blocks[p.block] = slices.Clone(block[:mostInBlock/2])
		x.blocks = slices.Insert(x.blocks, p.block+1, block[mostInBlock/2:])
	}
	return entry, true
}

func (x *tree) remove(e *rt.Env, entry *Entry) {
	found, p := x.find(e, entry.Key)
	if found != entry { // the key has changed, or the comparator contradicts itself
		e.Work(len(x.blocks) * mostInBlock)
		p.block = slices.IndexFunc(x.blocks, func(block []*Entry) bool {
			p.at = slices.Index(block, entry)
			return p.at >= 0
		})
	}
	if x.blocks[p.block] = slices.Delete(x.blocks[p.block], p.at, p.at+1); len(x.blocks[p.block]) == 0 {
		x.blocks = slices.Delete(x.blocks, p.block, p.block+1)
	}
}

// neighbour returns the nearest entry above or below a key, or at it if that counts, or nil.
func (t *table) neighbour(e *rt.Env, key value.Value, above, orEqual bool) *Entry {
	found, p := t.tree.find(e, key)
	ceiling := t.tree.entryAt(p)
	switch {
	case found != nil && orEqual:
		return found
	case found != nil && above:
		return found.next
	case above:
		return ceiling
	case ceiling == nil:
		return t.last
	}
	return ceiling.prev
}
