package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Set is any of Java's sets, or a view of a map's keys or entries.
type Set struct {
	m     *Map
	class *rt.Class
	part  part
	// view marks a map's own keys or entries, to which nothing can be added.
	view bool
}

// NewSet returns an empty HashSet or TreeSet, or for any other class a set that keeps the order of insertion.
func NewSet(class *rt.Class) *Set {
	return &Set{m: NewMap(class), class: class}
}

var sets = rt.NewPool[Set]()

// MakeSet is NewSet in recycled memory, if it can.
func MakeSet(e *rt.Env, class *rt.Class) *Set {
	return sets.Of(e, Set{m: MakeMap(e, class), class: class})
}

// NewSortedSet returns an empty TreeSet with a comparator, as OrderOf takes it.
func NewSortedSet(comparator value.Value) *Set {
	return &Set{m: NewSortedMap(comparator), class: TreeSetClass}
}

// MakeHashSet returns an empty HashSet of a capacity, on which its order depends.
func MakeHashSet(e *rt.Env, capacity int) *Set {
	s := MakeSet(e, HashSetClass)
	s.m.t.layout.setCapacity(capacity)
	return s
}

// SetOf is the constructor of a class of set that takes a collection.
func SetOf(e *rt.Env, class *rt.Class, items []value.Value) *Set {
	s := MakeSet(e, class)
	s.m.t.layout.setCapacity(max(capacityFor(len(items)), defaultBuckets))
	s.AddAll(e, items)
	return s
}

// Class implements rt.Instance.
func (s *Set) Class() *rt.Class { return s.class }

// Len implements Collection.
func (s *Set) Len() int { return s.m.Len() }

// Elements implements Collection.
func (s *Set) Elements(e *rt.Env) []value.Value { return s.m.collect(e, s.part) }

// Iterate implements Iterable.
func (s *Set) Iterate(e *rt.Env) *Iterator { return s.m.iterate(e, s.part) }

// Has implements Searchable.
func (s *Set) Has(e *rt.Env, v value.Value) bool { return s.find(e, v) != nil }

func (s *Set) find(e *rt.Env, v value.Value) *Entry {
	if s.part == keys {
		return s.m.Entry(e, v)
	}
	if wanted, ok := v.Object().(*Entry); ok {
		if entry := s.m.Entry(e, wanted.Key); entry != nil && rt.Equal(e, entry.Value, wanted.Value) {
			return entry
		}
	}
	return nil
}

// Add implements Mutable.
func (s *Set) Add(e *rt.Env, v value.Value) bool {
	if s.view {
		panic(readOnly())
	}
	_, added := s.m.Claim(e, v)
	return added
}

// AddAll adds each of items.
func (s *Set) AddAll(e *rt.Env, items []value.Value) {
	e.Work(len(items))
	for _, v := range items {
		s.Add(e, v)
	}
}

// Remove implements Mutable.
func (s *Set) Remove(e *rt.Env, v value.Value) bool {
	s.m.ready()
	entry := s.find(e, v)
	if entry != nil {
		s.m.t.remove(e, entry)
	}
	return entry != nil
}

// RemoveIf implements Mutable.
func (s *Set) RemoveIf(e *rt.Env, test func(value.Value) bool) bool {
	return s.m.RemoveIf(e, func(entry *Entry) bool { return test(s.part.of(entry)) })
}

// Clear implements Mutable.
func (s *Set) Clear(e *rt.Env) { s.m.Clear(e) }

// IsSorted reports whether s is a SortedSet.
func (s *Set) IsSorted() bool { return s.part == keys && s.m.IsSorted() }

// Blank returns an empty TreeSet in s's order if s is sorted, and otherwise an empty LinkedHashSet.
func (s *Set) Blank(e *rt.Env) *Set {
	if s.IsSorted() {
		return NewSortedSet(s.m.comparator())
	}
	return MakeSet(e, LinkedHashSetClass)
}

// Unmodifiable returns a live view that allows no change.
func (s *Set) Unmodifiable() *Set {
	view := &Set{m: s.m.Unmodifiable(), class: readOnlySetClass, part: s.part}
	if s.IsSorted() {
		view.class = NavigableSetClass
	}
	return view
}

// AppendText implements rt.Texter.
func (s *Set) AppendText(e *rt.Env, dst []byte) []byte { return AppendElements(e, dst, s) }

// Export implements rt.Exporter.
func (s *Set) Export(e *rt.Env) value.Value { return ExportElements(e, s) }

// Equal implements rt.Equaler.
func (s *Set) Equal(e *rt.Env, other value.Value) bool {
	o, equal := other.Object().(*Set)
	if !equal || s.Len() != o.Len() {
		return false
	}
	e.Enter()
	for entry := range o.m.Entries(e) {
		if equal = s.Has(e, o.part.of(entry)); !equal {
			break
		}
	}
	e.Leave()
	return equal
}

// Hash implements rt.Equaler.
func (s *Set) Hash(e *rt.Env) (sum int32) {
	e.Enter()
	for entry := range s.m.Entries(e) {
		sum += rt.Hash(e, s.part.of(entry))
	}
	e.Leave()
	return sum
}
