package jcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareCollection(lib *rt.Library) {
	c := lib.Class(IterableClass)
	c.Method("iterator", "An iterator over the elements.", rt.Fn1(func(e *rt.Env, c Iterable) *Iterator { return c.Iterate(e) })).
		Example(`[7, 8].iterator().next()`, "7")
	c.Method("forEach", "Calls a function with each element.", rt.Proc2(forEach)).
		Example(`def n = 0; [1, 2].forEach { n += it }; n`, "3")

	c = lib.Class(CollectionClass)
	c.Method("size", "The number of elements.", rt.Fn1(size)).Example(`[7, 8].size()`, "2")
	c.Method("isEmpty", "Whether there are no elements.", rt.Fn1(func(_ *rt.Env, c Collection) bool { return c.Len() == 0 })).
		Example(`[].isEmpty()`, "true")
	c.Method("contains", "Whether an element equals a value. 1 and 1.0 differ here.", rt.Fn2(Contains)).
		Example(`['a', 'b'].contains('b')`, "true")
	c.Method("containsAll", "Whether every element of another collection is here.",
		rt.Fn2(func(e *rt.Env, c, other Collection) bool { return ContainsAll(e, c, other.Elements(e)) })).
		Example(`[1, 2, 3].containsAll([3, 1])`, "true")
	c.Method("add", "Adds an element, and says whether that changed anything.",
		rt.Fn2(func(e *rt.Env, c Collection, v value.Value) bool { return Changeable(c).Add(e, v) })).Mutates().
		Example(`def l = [1]; l.add(2); l`, "[1, 2]")
	c.Method("addAll", "Adds the elements of another collection.",
		rt.Fn2(func(e *rt.Env, c, other Collection) bool { return AddAll(e, c, other.Elements(e)) })).Mutates().
		Example(`def l = [1]; l.addAll([2, 3]); l`, "[1, 2, 3]")
	c.Method("remove", "Takes out the first element that equals a value, and says whether there was one.",
		rt.Fn2(removeValue)).Mutates().
		Example(`def l = ['a', 'b', 'a']; l.remove('a'); l`, "[b, a]")
	c.Method("removeAll", "Takes out the elements that another collection contains.", rt.Fn2(sieve(true))).Mutates().
		Example(`def l = [1, 2, 3]; l.removeAll([1, 3]); l`, "[2]")
	c.Method("retainAll", "Keeps only the elements that another collection contains.", rt.Fn2(sieve(false))).Mutates().
		Example(`def l = [1, 2, 3]; l.retainAll([1, 3]); l`, "[1, 3]")
	c.Method("removeIf", "Takes out the elements that pass a test.", rt.Fn2(func(e *rt.Env, c Collection, f *rt.Closure) bool {
		return Changeable(c).RemoveIf(e, func(v value.Value) bool { return Holds(e, f.Call1(v)) })
	})).Mutates().Example(`def l = [1, 2, 3]; l.removeIf { it > 1 }; l`, "[1]")
	c.Method("clear", "Takes out every element.", rt.Proc1(func(e *rt.Env, c Collection) { Changeable(c).Clear(e) })).Mutates().
		Example(`def l = [1]; l.clear(); l`, "[]")
	c.Method("toArray", "The elements in a new Object[].",
		rt.Fn1(func(e *rt.Env, c Collection) *Array {
			return NewArray(rt.Object, false, CopyList(e, c.Elements(e)).Items)
		})).
		Example(`[1, 2].toArray().length`, "2")
	c.Method("toArray", "The elements in the array given, or in a new one of its class if they don't fit.", rt.Fn2(toArray)).Mutates().
		Example(`['a', 'b'].toArray(new String[0])`, "[a, b]")
}

func size(_ *rt.Env, c Collection) int32 { return int32(c.Len()) }

func forEach(e *rt.Env, c Iterable, f *rt.Closure) {
	it := c.Iterate(e)
	for v, ok := it.Next(e); ok; v, ok = it.Next(e) {
		f.Call1(v)
	}
	if c, ok := it.cursor.(*listCursor); ok {
		c.check()
	}
}

// AddAll adds items to any collection, and reports whether that changed it.
func AddAll(e *rt.Env, c Collection, items []value.Value) (changed bool) {
	if l, ok := c.(*List); ok {
		l.AddAll(e, items)
		return len(items) > 0
	}
	e.Work(len(items))
	to := Changeable(c)
	for _, v := range items {
		changed = to.Add(e, v) || changed
	}
	return changed
}

// ContainsAll reports whether c contains each of items.
func ContainsAll(e *rt.Env, c Collection, items []value.Value) bool {
	has := Membership(e, c, len(items))
	return !slices.ContainsFunc(items, func(v value.Value) bool { return !has(v) })
}

// Membership returns Contains for c, through an index if the number of questions to come repays one.
func Membership(e *rt.Env, c Collection, questions int) func(value.Value) bool {
	if _, quick := c.(Searchable); !quick && min(questions, c.Len()) > 4*mostUnindexed {
		c = SetOf(e, LinkedHashSetClass, c.Elements(e))
	}
	return func(v value.Value) bool { return Contains(e, c, v) }
}

// sieve returns removeAll or retainAll.
func sieve(removeFound bool) func(e *rt.Env, c, other Collection) bool {
	return func(e *rt.Env, c, other Collection) (changed bool) {
		if s, ok := c.(*Set); ok && removeFound && s.Len() > other.Len() {
			// The set's own idea of equality decides here, which matters when it has a comparator.
			for _, v := range other.Elements(e) {
				changed = s.Remove(e, v) || changed
			}
			return changed
		}
		has := Membership(e, other, c.Len())
		return Changeable(c).RemoveIf(e, func(v value.Value) bool { return has(v) == removeFound })
	}
}

// ArrayStore is what Java throws for an element of the wrong class.
var ArrayStore = rt.NewClass("java.lang.ArrayStoreException", rt.RuntimeException)

// Store puts v at a valid position if it is of the element class, as Java's own copying methods do.
func (a *Array) Store(e *rt.Env, i int, v value.Value) {
	if class := rt.ClassOf(v); class != rt.Null && class != rt.Cell && (!class.Is(a.Element) || class == rt.GString && a.Element == rt.String) {
		panic(rt.Errorf(ArrayStore, "%s", class.Name))
	}
	a.all()[i] = rt.Convert(e, v, rt.Type{Class: a.Element, Nullable: !a.Primitive})
}

func toArray(e *rt.Env, c Collection, a *Array) *Array {
	items := c.Elements(e)
	switch {
	case len(items) > a.Len():
		a = MakeArray(e, a.Element, a.Primitive, len(items))
	case len(items) < a.Len():
		a.Store(e, len(items), value.Nil)
	}
	e.Work(len(items))
	for i, v := range items {
		a.Store(e, i, v)
	}
	return a
}

func declareIterators(lib *rt.Library) {
	lib.Class(ArrayStore)
	c := lib.Class(IteratorClass)
	// Looking ahead can run a function that makes the elements.
	c.Method("hasNext", "Whether an element is left.", rt.Pure1((*Iterator).HasNext)).Mutates().Example(`[].iterator().hasNext()`, "false")
	c.Method("next", "The next element.", rt.Fn1(nextOrThrow)).Mutates().Example(`def i = [7, 8].iterator(); i.next(); i.next()`, "8")
	c.Method("remove", "Takes out the element that was given last.", rt.Proc1(func(e *rt.Env, it *Iterator) { it.cursor.remove(e) })).Reaches().
		Example(`def l = [7, 8]; def i = l.iterator(); i.next(); i.remove(); l`, "[8]")
	c.Method("forEachRemaining", "Calls a function with each element that is left.",
		rt.Proc2(func(e *rt.Env, it *Iterator, f *rt.Closure) { forEach(e, it, f) })).Mutates().
		Example(`def n = 0; [1, 2].iterator().forEachRemaining { n += it }; n`, "3")

	c = lib.Class(ListIteratorClass)
	c.Method("hasPrevious", "Whether an element comes before.", rt.Pure1(func(it *Iterator) bool { return it.place().at > 0 })).
		Example(`[7].listIterator().hasPrevious()`, "false")
	c.Method("previous", "Steps back over an element, and gives it.", rt.Pure1(previous)).Mutates().
		Example(`[7, 8].listIterator(2).previous()`, "8")
	c.Method("nextIndex", "The position of the next element.", rt.Pure1(func(it *Iterator) int32 { return int32(it.place().at) })).
		Example(`[7].listIterator().nextIndex()`, "0")
	c.Method("previousIndex", "The position of the element before.", rt.Pure1(func(it *Iterator) int32 { return int32(it.place().at - 1) })).
		Example(`[7].listIterator().previousIndex()`, "-1")
	c.Method("set", "Replaces the element that was given last.", rt.Proc2(func(e *rt.Env, it *Iterator, v value.Value) {
		it.place().list.Set(e, it.place().current(), v)
	})).Reaches().Example(`def l = [7]; def i = l.listIterator(); i.next(); i.set(1); l`, "[1]")
	c.Method("add", "Inserts an element before the next one.", rt.Proc2(func(e *rt.Env, it *Iterator, v value.Value) {
		c := it.place()
		c.check()
		c.list.Insert(e, c.at, v)
		c.at, c.last, c.mods = c.at+1, -1, c.list.mods
	})).Reaches().Example(`def l = [7]; l.listIterator().add(1); l`, "[1, 7]")
}

func removeValue(e *rt.Env, c Collection, v value.Value) bool { return Changeable(c).Remove(e, v) }

func nextOrThrow(e *rt.Env, it *Iterator) value.Value {
	v, ok := it.Next(e)
	if !ok {
		panic(noSuchElement())
	}
	return v
}

// place returns the cursor of a ListIterator.
func (it *Iterator) place() *listCursor { return it.cursor.(*listCursor) }

func previous(it *Iterator) value.Value {
	c := it.place()
	if c.check(); c.at == 0 {
		panic(noSuchElement())
	}
	c.at--
	c.last = c.at
	return c.list.Items[c.at]
}
