package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Sorted sets are declared through their maps.

var neighbours = []struct {
	name, phrase   string
	after, orEqual bool
	// of20 is the neighbour of 20 among 10, 20 and 30.
	of20 string
}{
	{"lower", "greatest one below", false, false, "10"},
	{"floor", "greatest one at or below", false, true, "20"},
	{"ceiling", "least one at or above", true, true, "20"},
	{"higher", "least one above", true, false, "30"},
}

func declareSorted(lib *rt.Library) {
	lib.Class(NavigableMapClass)
	lib.Class(NavigableSetClass)
	m, s := lib.Class(SortedMapClass), lib.Class(SortedSetClass)
	const aMap, aSet = `new TreeMap([10: 'a', 20: 'b', 30: 'c'])`, `new TreeSet([10, 20, 30])`
	for _, n := range neighbours {
		find := func(e *rt.Env, m *Map, key value.Value) *Entry { return m.neighbour(e, key, n.after, n.orEqual) }
		m.Method(n.name+"Key", "Of the keys, the "+n.phrase+" a key, or null.",
			rt.Fn2(func(e *rt.Env, m *Map, key value.Value) value.Value { return keyOrNull(find(e, m, key)) })).
			Example(aMap+"."+n.name+"Key(20)", n.of20)
		m.Method(n.name+"Entry", "Of the entries, the "+n.phrase+" a key, or null.",
			rt.Fn2(func(e *rt.Env, m *Map, key value.Value) value.Value { return snapshot(find(e, m, key)) }).Returns(EntryClass.OrNull())).
			Example(aMap+"."+n.name+"Entry(20).key", n.of20)
		s.Method(n.name, "Of the elements, the "+n.phrase+" a value, or null.",
			rt.Fn2(func(e *rt.Env, s *Set, v value.Value) value.Value { return keyOrNull(find(e, s.m, v)) })).
			Example(aSet+"."+n.name+"(20)", n.of20)
	}
	for _, end := range []struct {
		side              side
		name, title, want string
	}{{front, "first", "First", "10"}, {back, "last", "Last", "30"}} {
		m.Method(end.name+"Key", "The "+end.name+" key.", rt.Fn1(end.side.key)).Example(aMap+"."+end.name+"Key()", end.want)
		s.Method(end.name, "The "+end.name+" element.", rt.Fn1(end.side.ofSet)).Example(aSet+"."+end.name+"()", end.want)
		s.Method("poll"+end.title, "Takes the "+end.name+" element, or gives null.",
			rt.Fn1(func(e *rt.Env, s *Set) value.Value { return keyOrNull(end.side.poll(e, s.m)) })).Mutates().
			Example(aSet+".poll"+end.title+"()", end.want)
		for _, c := range []rt.Decl{m, lib.Class(LinkedHashMapClass)} {
			c.Method(end.name+"Entry", "The "+end.name+" entry, or null.",
				rt.Fn1(func(e *rt.Env, m *Map) value.Value { return snapshot(m.end(e, bool(end.side))) }).Returns(EntryClass.OrNull()))
			c.Method("poll"+end.title+"Entry", "Takes the "+end.name+" entry, or gives null.",
				rt.Fn1(func(e *rt.Env, m *Map) value.Value { return snapshot(end.side.poll(e, m)) }).Returns(EntryClass.OrNull())).Mutates()
		}
	}

	const inclusive = " Booleans say whether each end is included."
	for _, v := range []struct {
		name, doc, call, keys string
		cut                   func(e *rt.Env, m *Map, args []value.Value) *Map
		forms                 [][]rt.Type
	}{
		{"head", "A live view of what is below a key." + inclusive, "(20)", "[10]",
			func(e *rt.Env, m *Map, args []value.Value) *Map { return m.between(e, bound{}, boundOf(args, false)) },
			[][]rt.Type{{rt.Any}, {rt.Any, rt.Boolean.Type()}}},
		{"tail", "A live view of what is at or above a key." + inclusive, "(20)", "[20, 30]",
			func(e *rt.Env, m *Map, args []value.Value) *Map { return m.between(e, boundOf(args, true), bound{}) },
			[][]rt.Type{{rt.Any}, {rt.Any, rt.Boolean.Type()}}},
		{"sub", "A live view from one key up to another." + inclusive, "(10, 30)", "[10, 20]",
			func(e *rt.Env, m *Map, args []value.Value) *Map {
				return m.between(e, boundOf(args[:len(args)/2], true), boundOf(args[len(args)/2:], false))
			},
			[][]rt.Type{{rt.Any, rt.Any}, {rt.Any, rt.Boolean.Type(), rt.Any, rt.Boolean.Type()}}},
		{"descending", "A live view in the opposite order.", "()", "[30, 20, 10]",
			func(e *rt.Env, m *Map, _ []value.Value) *Map { return m.descending(e) }, [][]rt.Type{{}}},
	} {
		var ofMap, ofSet []*rt.Impl
		for _, form := range v.forms {
			params := append([]rt.Type{rt.Any}, form...)
			ofMap = append(ofMap, rt.FnN(func(e *rt.Env, args []value.Value) *Map { return v.cut(e, args[0].Object().(*Map), args[1:]) }, params...))
			ofSet = append(ofSet, rt.FnN(func(e *rt.Env, args []value.Value) *Set {
				whole := args[0].Object().(*Set)
				return &Set{m: v.cut(e, whole.m, args[1:]), class: NavigableSetClass, view: whole.view}
			}, params...))
		}
		m.Method(v.name+"Map", v.doc, returning(NavigableMapClass, ofMap...)...).Example(aMap+"."+v.name+"Map"+v.call+".keySet()", v.keys)
		s.Method(v.name+"Set", v.doc, returning(NavigableSetClass, ofSet...)...).Example(aSet+"."+v.name+"Set"+v.call, v.keys)
	}
	m.Method("navigableKeySet", "A live view of the keys.", rt.Pure1((*Map).Keys).Returns(NavigableSetClass.Type()))
	m.Method("descendingKeySet", "A live view of the keys in the opposite order.",
		rt.Fn1(func(e *rt.Env, m *Map) *Set { return m.descending(e).Keys() }).Returns(NavigableSetClass.Type())).
		Example(aMap+".descendingKeySet()", "[30, 20, 10]")
	s.Method("descendingIterator", "An iterator in the opposite order.",
		rt.Fn1(func(e *rt.Env, s *Set) *Iterator { return s.m.descending(e).iterate(e, keys) })).Example(aSet+".descendingIterator().next()", "30")
	m.Method("comparator", "The comparator, or null for the natural order.", rt.Pure1((*Map).comparator))
	s.Method("comparator", "The comparator, or null for the natural order.", rt.Pure1(func(s *Set) value.Value { return s.m.comparator() }))
}

// boundOf reads a key and, if it follows, whether it is included.
func boundOf(args []value.Value, usuallyInclusive bool) bound {
	if len(args) > 1 {
		usuallyInclusive = args[1].Bool()
	}
	return bound{key: args[0], set: true, inclusive: usuallyInclusive}
}

func keyOrNull(entry *Entry) value.Value {
	if entry == nil {
		return value.Nil
	}
	return entry.Key
}

func snapshot(entry *Entry) value.Value {
	if entry == nil {
		return value.Nil
	}
	return value.OfObject(frozenEntry(entry.Key, entry.Value))
}

func (s side) poll(e *rt.Env, m *Map) *Entry {
	m.ready()
	entry := m.end(e, bool(s))
	if entry != nil {
		m.t.remove(e, entry)
	}
	return entry
}
