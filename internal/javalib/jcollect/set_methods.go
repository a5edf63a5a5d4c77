package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareSets(lib *rt.Library) {
	// The JVM shuffles the order of these on each run, so any order is theirs.
	c := lib.Class(SetClass)
	c.Static("of", "A set of the arguments that can't be changed. None may be null or repeated.", rt.Variadic(setOfDistinct, rt.Any)).
		Example(`Set.of('a', 'b').contains('a')`, "true")
	c.Static("copyOf", "A set of a collection's elements that can't be changed.", rt.Fn1(func(e *rt.Env, c Collection) *Set {
		return SetOf(e, LinkedHashSetClass, noNulls(c.Elements(e))).Unmodifiable()
	})).Example(`Set.copyOf([1, 1])`, "[1]")

	for _, class := range []*rt.Class{HashSetClass, LinkedHashSetClass} {
		sized := func(_ *rt.Env, capacity int32) *Set {
			s := NewSet(class)
			s.m.t.layout.setCapacity(nonNegative(capacity, illegalCapacity))
			return s
		}
		lib.Class(class).New("An empty set, or one of a collection's elements.", returning(class,
			rt.Fn0(func(e *rt.Env) *Set { return MakeSet(e, class) }),
			rt.Fn1(sized),
			rt.Fn2(func(e *rt.Env, capacity int32, load float32) *Set { checkLoad(class, load); return sized(e, capacity) }),
			rt.Fn1(func(e *rt.Env, c Collection) *Set { return SetOf(e, class, c.Elements(e)) }))...).
			Example(`new `+class.Simple()+`([1, 2, 1])`, "[1, 2]")
	}
	lib.Class(TreeSetClass).New("A sorted set, empty or of a collection's elements, in a comparator's order if one is given.", returning(TreeSetClass,
		rt.Fn0(func(e *rt.Env) *Set { return MakeSet(e, TreeSetClass) }),
		rt.Pure1(NewSortedSet).Takes(0, rt.Comparator.OrNull()),
		rt.Fn1(func(e *rt.Env, c Collection) *Set {
			if s, ok := c.(*Set); ok && s.IsSorted() {
				return s.Clone(e)
			}
			return SetOf(e, TreeSetClass, c.Elements(e))
		}))...).Keeps().Example(`new TreeSet(['b', 'a'])`, "[a, b]")
	for _, class := range []*rt.Class{HashSetClass, TreeSetClass} {
		lib.Class(class).Method("clone", "A copy that shares the elements.",
			rt.Fn1(func(e *rt.Env, s *Set) *Set { return s.Clone(e) }).Returns(class.Type()))
	}
	for _, class := range []*rt.Class{LinkedHashSetClass, SortedSetClass} {
		c := lib.Class(class)
		c.Method("getFirst", "The first element.", rt.Fn1(front.ofSet))
		c.Method("getLast", "The last element.", rt.Fn1(back.ofSet))
	}
}

func (s side) ofSet(e *rt.Env, set *Set) value.Value { return s.key(e, set.m) }

func (s side) key(e *rt.Env, m *Map) value.Value {
	entry := m.end(e, bool(s))
	if entry == nil {
		panic(noSuchElement())
	}
	return entry.Key
}

const illegalCapacity = "Illegal initial capacity: %d"

func checkLoad(class *rt.Class, load float32) {
	if load != 0.75 && (class == HashMapClass || class == HashSetClass) {
		panic(rt.Unsupportedf("a load factor other than 0.75"))
	}
}

func setOfDistinct(e *rt.Env, items []value.Value) *Set {
	s := NewSet(LinkedHashSetClass)
	for _, v := range noNulls(items) {
		if !s.Add(e, v) {
			panic(rt.Errorf(rt.IllegalArgument, "duplicate element: %s", rt.Text(e, v)))
		}
	}
	return s.Unmodifiable()
}

// Clone returns a copy of s that can be changed: a HashSet if s is one, and otherwise of the class that Blank gives.
func (s *Set) Clone(e *rt.Env) *Set {
	copied := s.Blank(e)
	if s.class == HashSetClass {
		copied = MakeHashSet(e, capacityFor(s.Len()))
	}
	copied.AddAll(e, s.Elements(e))
	return copied
}
