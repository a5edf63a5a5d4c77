package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// FrozenMap returns a LinkedHashMap that allows no change, of keys that all differ. Those from firstOptional on are
// left out if their values are null.
func FrozenMap(e *rt.Env, keys, values []value.Value, firstOptional int) *Map {
	e.Grow(len(keys) * entryBytes)
	m := MakeMap(e, readOnlyMapClass)
	entries, link := extension(e, m.t, spareEntries, len(keys)), &m.t.first
	for i, v := range values {
		if entry := &entries[i]; i < firstOptional || !v.IsNull() {
			entry.Key, entry.Value = keys[i], v
			*link, link = entry.freeze(), &entry.next
			m.t.last = entry
			m.t.size++
		}
	}
	m.frozen, m.t.mixed = true, true
	return m
}

// frozenEntry returns an entry whose value can't be set.
func frozenEntry(key, v value.Value) *Entry { return NewEntry(key, v).freeze() }

// freeze marks an entry that will never be unlinked by a link back to itself.
func (n *Entry) freeze() *Entry {
	n.prev = n
	return n
}

// Settled returns the first entry of a map that FrozenMap made, and nil for any other. Following gives the rest.
func (m *Map) Settled() *Entry {
	if first := m.t.first; m.frozen && first != nil && first.prev == first {
		return first
	}
	return nil
}

// Following returns the entry after n, or nil.
func (n *Entry) Following() *Entry { return n.next }
