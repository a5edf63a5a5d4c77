// Package jcollect is Java's lists, sets, maps, queues and arrays, with their iterators, comparators and
// the Collections, Arrays, Objects and Optional classes.
//
// In a signature, Iterable, Collection, Sequence (a List), *Set, *Map and *Array stand for the interfaces, and
// *List stands for ArrayList: take a Sequence to accept any list.
package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// The interfaces and classes that scripts can name.
var (
	IterableClass   = rt.InterfaceFor(func(v value.Value) Iterable { return v.Object().(Iterable) }, "java.lang.Iterable")
	CollectionClass = rt.InterfaceFor(func(v value.Value) Collection { return v.Object().(Collection) }, "java.util.Collection", IterableClass)
	IteratorClass   = rt.ClassFor[*Iterator]("java.util.Iterator").Consumable()

	ListIteratorClass = rt.NewClass("java.util.ListIterator", IteratorClass)

	ListClass          = rt.InterfaceFor(func(v value.Value) Sequence { return v.Object().(Sequence) }, "java.util.List", CollectionClass)
	QueueClass         = rt.NewClass("java.util.Queue", CollectionClass)
	DequeClass         = rt.NewClass("java.util.Deque", QueueClass)
	ArrayListClass     = rt.ClassFor[*List]("java.util.ArrayList", ListClass)
	LinkedListClass    = rt.NewClass("java.util.LinkedList", DequeClass, ListClass)
	VectorClass        = rt.NewClass("java.util.Vector", ListClass)
	StackClass         = rt.NewClass("java.util.Stack", VectorClass)
	ArrayDequeClass    = rt.NewClass("java.util.ArrayDeque", DequeClass)
	PriorityQueueClass = rt.NewClass("java.util.PriorityQueue", QueueClass)

	SetClass           = rt.ClassFor[*Set]("java.util.Set", CollectionClass)
	HashSetClass       = rt.NewClass("java.util.HashSet", SetClass)
	LinkedHashSetClass = rt.NewClass("java.util.LinkedHashSet", HashSetClass)
	SortedSetClass     = rt.NewClass("java.util.SortedSet", SetClass)
	NavigableSetClass  = rt.NewClass("java.util.NavigableSet", SortedSetClass)
	TreeSetClass       = rt.NewClass("java.util.TreeSet", NavigableSetClass)

	MapClass           = rt.ClassFor[*Map]("java.util.Map")
	HashMapClass       = rt.NewClass("java.util.HashMap", MapClass)
	LinkedHashMapClass = rt.NewClass("java.util.LinkedHashMap", HashMapClass)
	SortedMapClass     = rt.NewClass("java.util.SortedMap", MapClass)
	NavigableMapClass  = rt.NewClass("java.util.NavigableMap", SortedMapClass)
	TreeMapClass       = rt.NewClass("java.util.TreeMap", NavigableMapClass)
	EntryClass         = rt.ClassFor[*Entry]("java.util.Map.Entry")
)

// The classes of views and of collections that can't change.
var (
	subListClass      = rt.NewClass("java.util.ArrayList$SubList", ListClass)
	arrayAsListClass  = rt.NewClass("java.util.Arrays$ArrayList", ListClass)
	readOnlyListClass = rt.NewClass("java.util.Collections$UnmodifiableRandomAccessList", ListClass)
	readOnlySetClass  = rt.NewClass("java.util.Collections$UnmodifiableSet", SetClass)
	readOnlyMapClass  = rt.NewClass("java.util.Collections$UnmodifiableMap", MapClass)
	keySetClass       = rt.NewClass("java.util.LinkedHashMap$LinkedKeySet", SetClass)
	entrySetClass     = rt.NewClass("java.util.LinkedHashMap$LinkedEntrySet", SetClass)
	valuesClass       = rt.NewClass("java.util.LinkedHashMap$LinkedValues", CollectionClass)
)

// Iterable is whatever a loop can run over.
type Iterable interface {
	rt.Instance
	Iterate(e *rt.Env) *Iterator
}

// Collection is an Iterable that knows its size.
type Collection interface {
	Iterable
	Len() int
	// Elements returns a slice that must not be changed or kept. A list gives its own.
	Elements(e *rt.Env) []value.Value
}

// Sequence is a Collection with positions: a list, a range or an array.
type Sequence interface {
	Collection
	// At throws unless i is from 0 to Len()-1.
	At(e *rt.Env, i int) value.Value
}

// Mutable is a Collection that may allow changes. One that doesn't throws UnsupportedOperationException.
type Mutable interface {
	Collection
	// Add reports whether the collection changed.
	Add(e *rt.Env, v value.Value) bool
	// Remove takes out the first element that equals v, and reports whether there was one.
	Remove(e *rt.Env, v value.Value) bool
	// RemoveIf takes out the elements that pass a test, and reports whether there were any.
	RemoveIf(e *rt.Env, test func(value.Value) bool) bool
	Clear(e *rt.Env)
}

// Changeable returns c as a Mutable, or throws.
func Changeable(c Collection) Mutable {
	m, ok := c.(Mutable)
	if !ok {
		panic(readOnly())
	}
	return m
}

//go:noinline
func readOnly() *rt.Exception {
	return rt.NewException(rt.UnsupportedOperation).Explain("this collection doesn't allow that change")
}

//go:noinline
func changedMeanwhile() *rt.Exception {
	return rt.NewException(rt.ConcurrentModification).Explain("a collection was changed while a loop or a view was using it")
}

func noSuchElement() *rt.Exception {
	return rt.NewException(rt.NoSuchElement).Explain("there is no element to take")
}

// Reserve charges the row for n more elements of a collection that has some already.
func Reserve(e *rt.Env, has, n int) {
	rt.CheckItems(has + n)
	e.Grow(n * rt.ItemBytes)
}
