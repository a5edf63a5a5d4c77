package jcollect

import (
	"math"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Entry is a key and its value. One that is in a map stays live: it never moves in memory.
type Entry struct {
	Key, Value value.Value

	prev, next *Entry
	hash       uint32 // for the index
	javaHash   int32  // for a HashMap's order; 0 until that is needed
}

// NewEntry returns an entry that is in no map.
func NewEntry(key, v value.Value) *Entry { return &Entry{Key: key, Value: v} }

// Class implements rt.Instance.
func (*Entry) Class() *rt.Class { return EntryClass }

// AppendText implements rt.Texter.
func (n *Entry) AppendText(e *rt.Env, dst []byte) []byte {
	e.Enter()
	dst = rt.AppendText(e, append(rt.AppendText(e, dst, n.Key), '='), n.Value)
	e.Leave()
	return dst
}

// Equal implements rt.Equaler.
func (n *Entry) Equal(e *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Entry)
	return ok && equalElements(e, []value.Value{n.Key, n.Value}, []value.Value{o.Key, o.Value}, rt.Equal)
}

// Hash implements rt.Equaler.
func (n *Entry) Hash(e *rt.Env) int32 {
	e.Enter()
	hash := rt.Hash(e, n.Key) ^ rt.Hash(e, n.Value)
	e.Leave()
	return hash
}

// table is the store behind a map or a set and all its views. The entries are linked in the order of iteration.
// A few are found by walking the links, more through an index that searching makes, and sorted ones through a tree.
type table struct {
	first, last *Entry
	spare       []Entry
	index       *hashIndex
	tree        *tree
	// recent holds, by the mark of its key, an entry that was found before, once many have been.
	recent *[rt.TextMarks]*Entry
	// marks has a bit for the mark of each String that has been a key. mixed says that keys may be anything else,
	// or that a tree says which are equal.
	marks    uint64
	mixed    bool
	finds    uint8
	size     int
	mods     uint32 // counts changes of size, which end iterators
	layout   javaLayout
	walks    uint8 // counts the searches made with no index, of a table that could use one
	recycled bool  // it dies with the row, and so may grow into recycled memory
}

var (
	spareEntries = rt.NewSlab[Entry]()
	indexSlots   = rt.NewSlab[*Entry]()
)

// extension returns n zeros for t to keep.
func extension[T any](e *rt.Env, t *table, from rt.Slab[T], n int) []T {
	if t.recycled {
		return from.Make(e, n)
	}
	return make([]T, n)
}

const (
	// mostUnindexed is the size up to which comparing every key beats hashing one.
	mostUnindexed = 12
	// mostWalks is how many searches of a larger table cost less than indexing it.
	mostWalks = 6
	// mostSpare bounds how many removed entries one live entry can keep in memory.
	mostSpare  = 32
	entryBytes = 3 * rt.ItemBytes
)

func (t *table) find(e *rt.Env, key value.Value) *Entry {
	if k := key.Kind(); k != value.String && k != value.Cell || t.mixed {
		return t.search(e, key)
	}
	s := key.Str()
	mark := rt.TextMark(s)
	switch {
	case t.marks>>mark&1 == 0:
		return nil
	case t.recent != nil:
		entry := t.recent[mark]
		if entry == nil || entry.Key.Str() != s {
			if entry = t.search(e, key); entry != nil {
				t.recent[mark] = entry
			}
		}
		return entry
	case t.size <= rt.TextMarks && !t.recycled:
		if t.finds++; t.finds == math.MaxUint8 {
			t.recent = new([rt.TextMarks]*Entry)
		}
	}
	return t.search(e, key)
}

func (t *table) search(e *rt.Env, key value.Value) *Entry {
	switch {
	case t.index != nil:
		return t.index.find(e, t, key)
	case t.tree != nil:
		entry, _ := t.tree.find(e, key)
		return entry
	case t.size > mostUnindexed:
		if t.walks++; t.walks > mostWalks {
			t.index = newHashIndex(e, t)
			return t.index.find(e, t, key)
		}
	}
	isText := key.Kind() == value.String || key.Kind() == value.Cell
	for entry := t.first; entry != nil; entry = entry.next {
		if isText && entry.Key.Kind() == value.String {
			if a, b := key.Str(), entry.Key.Str(); len(a) == len(b) && (a == "" || a[0] == b[0] && a == b) {
				return entry
			}
		} else if rt.Equal(e, key, entry.Key) {
			return entry
		}
	}
	return nil
}

// claim returns the entry for a key, which it adds with a null value if there is none.
func (t *table) claim(e *rt.Env, key value.Value) (entry *Entry, added bool) {
	if t.tree != nil {
		return t.tree.claim(e, t, key)
	}
	if entry = t.find(e, key); entry != nil {
		return entry, false
	}
	entry = t.add(e, key, nil)
	t.layout.added(t.size)
	return entry, true
}

// add links a new entry before another, or last if that is nil.
func (t *table) add(e *rt.Env, key value.Value, before *Entry) *Entry {
	rt.CheckItems(t.size + 1)
	e.Grow(entryBytes)
	if len(t.spare) == 0 {
		t.spare = extension(e, t, spareEntries, min(max(t.size, 4), mostSpare))
	}
	entry := &t.spare[0]
	t.spare, entry.Key = t.spare[1:], key
	if key.Kind() == value.String {
		t.marks |= 1 << rt.TextMark(key.Str())
	} else {
		t.mixed = true
	}
	t.link(entry, before)
	t.size++
	t.mods++
	if t.index != nil {
		t.index.add(e, t, entry)
	}
	return entry
}

func (t *table) link(entry, before *Entry) {
	after := &t.last
	if before != nil {
		after = &before.prev
	}
	entry.prev, entry.next = *after, before
	*after = entry
	if entry.prev == nil {
		t.first = entry
	} else {
		entry.prev.next = entry
	}
}

func (t *table) unlink(entry *Entry) {
	if entry.prev == nil {
		t.first = entry.next
	} else {
		entry.prev.next = entry.next
	}
	if entry.next == nil {
		t.last = entry.prev
	} else {
		entry.next.prev = entry.prev
	}
	entry.prev, entry.next = nil, nil
}

func (t *table) remove(e *rt.Env, entry *Entry) {
	switch {
	case t.index != nil:
		t.index.remove(entry)
	case t.tree != nil:
		t.tree.remove(e, entry)
	}
	if t.recent != nil && !t.mixed {
		t.recent[rt.TextMark(entry.Key.Str())] = nil
	}
	t.unlink(entry)
	t.size--
	t.mods++
}

func (t *table) clear() {
	t.first, t.last, t.spare, t.index, t.size, t.walks = nil, nil, nil, nil, 0, 0
	t.recent, t.marks = nil, 0
	t.mods++
	if t.tree != nil {
		t.tree.blocks = nil
	}
}
