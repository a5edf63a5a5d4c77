package jcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// EmptyStack is what Stack's pop and peek throw.
var EmptyStack = rt.NewClass("java.util.EmptyStackException", rt.RuntimeException)

// ChangeableList returns s as a *List, or throws if it is a range.
func ChangeableList(s Sequence) *List {
	l, ok := s.(backed)
	if !ok {
		panic(readOnly())
	}
	return l.backing()
}

// backed is a *List, or a type that embeds one.
type backed interface{ backing() *List }

func (l *List) backing() *List { return l }

// viewable returns s as a *List to take views of: itself, or a range's elements.
func viewable(e *rt.Env, s Sequence) *List {
	if l, ok := s.(backed); ok {
		return l.backing()
	}
	return FrozenList(s.Elements(e))
}

func declareLists(lib *rt.Library) {
	c := lib.Class(ListClass)
	c.Static("of", "A list of the arguments that can't be changed. None may be null.", rt.Variadic(frozenCopy, rt.Any)).
		Example(`List.of(1, 2)`, "[1, 2]")
	c.Static("copyOf", "A copy of a collection that can't be changed.",
		rt.Fn1(func(e *rt.Env, c Collection) Sequence { return frozenCopy(e, c.Elements(e)) })).Example(`List.copyOf([1, 2])`, "[1, 2]")
	c.Method("get", "The element at a position, from 0.", rt.Fn2(func(e *rt.Env, l Sequence, i int32) value.Value { return l.At(e, int(i)) })).
		Example(`[7, 8].get(1)`, "8")
	c.Method("set", "Replaces the element at a position, and gives the old one.",
		rt.Fn3(func(e *rt.Env, l Sequence, i int32, v value.Value) value.Value {
			return ChangeableList(l).Set(e, int(i), v)
		})).Mutates().
		Example(`def l = [7, 8]; l.set(0, 1); l`, "[1, 8]")
	c.Method("add", "Inserts an element at a position.",
		rt.Proc3(func(e *rt.Env, l Sequence, i int32, v value.Value) { ChangeableList(l).Insert(e, int(i), v) })).Mutates().
		Example(`def l = [7, 8]; l.add(1, 0); l`, "[7, 0, 8]")
	c.Method("addAll", "Inserts a collection's elements at a position.", rt.Fn3(func(e *rt.Env, l Sequence, i int32, other Collection) bool {
		ChangeableList(l).Insert(e, int(i), other.Elements(e)...)
		return other.Len() > 0
	})).Mutates().Example(`def l = [7, 8]; l.addAll(1, [0, 1]); l`, "[7, 0, 1, 8]")
	c.Method("remove", "Takes out the element at a position, and gives it.",
		rt.Fn2(func(e *rt.Env, l Sequence, i int32) value.Value { return ChangeableList(l).RemoveAt(e, int(i)) })).Mutates().
		Example(`[7, 8].remove(1)`, "8")
	c.Method("indexOf", "The position of the first element that equals a value, or -1.",
		rt.Fn2(func(e *rt.Env, l Sequence, v value.Value) int32 { return int32(IndexOf(e, l.Elements(e), v)) })).
		Example(`['a', 'b'].indexOf('b')`, "1")
	c.Method("lastIndexOf", "The position of the last element that equals a value, or -1.", rt.Fn2(lastIndexOf)).
		Example(`[1, 2, 1].lastIndexOf(1)`, "2")
	c.Method("subList", "A live view of the elements from one position up to another.",
		rt.Fn3(func(e *rt.Env, l Sequence, from, to int32) Sequence {
			return viewable(e, l).SubList(int(from), int(to))
		})).
		Example(`[7, 8, 9].subList(1, 3)`, "[8, 9]")
	c.Method("listIterator", "An iterator that can also go back, from the start or from a position.",
		rt.Fn1(func(e *rt.Env, l Sequence) *Iterator { return listIterator(e, l, 0) }).Returns(ListIteratorClass.Type()),
		rt.Fn2(listIterator).Returns(ListIteratorClass.Type())).Example(`[7, 8].listIterator(1).next()`, "8")
	c.Method("replaceAll", "Replaces each element with what a function gives for it.", rt.Proc2(func(e *rt.Env, s Sequence, f *rt.Closure) {
		l := ChangeableList(s)
		items, version := l.Writable(e), l.mods
		for i, v := range items {
			e.Work(1)
			items[i] = f.Call1(v)
			l.CheckVersion(version)
		}
	})).Mutates().Example(`def l = [1, 2]; l.replaceAll { it * 2 }; l`, "[2, 4]")
	c.Method("sort", "Sorts by a comparator, or in the natural order if that is null.", rt.Proc2(sortList).Takes(1, rt.Comparator.OrNull())).Mutates().
		Example(`def l = [2, 1]; l.sort(null); l`, "[1, 2]")
	c.Method("reversed", "The elements in the opposite order, in a list that can't be changed and doesn't follow later changes.",
		rt.Fn1(func(e *rt.Env, l Sequence) Sequence { return FrozenList(Reversed(e, l.Elements(e)).Items) })).
		Example(`[1, 2].reversed()`, "[2, 1]")
	declareEnds(c)

	for _, class := range []*rt.Class{ArrayListClass, LinkedListClass, VectorClass} {
		listOf := func(e *rt.Env, c Collection) *List {
			l := CopyList(e, c.Elements(e))
			l.class = class
			return l
		}
		made := []*rt.Impl{rt.Fn0(func(e *rt.Env) *List { return lists.Of(e, List{class: class}) }), rt.Fn1(listOf)}
		if class != LinkedListClass {
			made = append(made, rt.Fn1(func(e *rt.Env, capacity int32) *List {
				nonNegative(capacity, "Illegal Capacity: %d")
				return lists.Of(e, List{class: class})
			}))
		}
		lib.Class(class).New("An empty list, or a copy of a collection.", returning(class, made...)...).
			Example(`new `+class.Simple()+`([1, 2])`, "[1, 2]")
		lib.Class(class).Method("clone", "A copy that shares the elements.", rt.Fn1(func(e *rt.Env, l *List) *List {
			return NewListOf(l.class, CopyList(e, l.Items).Items)
		}).Returns(class.Type()))
	}
	c = lib.Class(ArrayListClass)
	c.Method("ensureCapacity", "A hint about memory, which changes nothing.", rt.Proc2(func(*rt.Env, *List, int32) {}))
	c.Method("trimToSize", "A hint about memory, which changes nothing.", rt.Proc1(func(*rt.Env, *List) {}))
	declareStack(lib)
}

func returning(class *rt.Class, impls ...*rt.Impl) []*rt.Impl {
	for _, m := range impls {
		m.Returns(class.Type())
	}
	return impls
}

func declareStack(lib *rt.Library) {
	c := lib.Class(VectorClass)
	c.Method("addElement", "Adds an element.", rt.Proc2(func(e *rt.Env, l *List, v value.Value) { l.Add(e, v) })).Mutates()
	c.Method("elementAt", "The element at a position.", rt.Fn2(func(e *rt.Env, l *List, i int32) value.Value { return l.At(e, int(i)) }))
	c.Method("firstElement", "The first element.", rt.Fn1(front.get))
	c.Method("lastElement", "The last element.", rt.Fn1(back.get))

	lib.Class(EmptyStack)
	c = lib.Class(StackClass)
	top := func(l *List) int {
		if len(l.Items) == 0 {
			panic(rt.NewException(EmptyStack))
		}
		return len(l.Items) - 1
	}
	c.New("An empty stack, whose top is its last element.", rt.Fn0(func(*rt.Env) *List { return NewListOf(StackClass, nil) }).Returns(StackClass.Type()))
	c.Method("push", "Puts a value on top, and gives it.", rt.Fn2(func(e *rt.Env, l *List, v value.Value) value.Value {
		l.Add(e, v)
		return v
	})).Mutates().Example(`def s = new Stack(); s.push(1); s.push(2); s`, "[1, 2]")
	c.Method("pop", "Takes the top value.", rt.Fn1(func(e *rt.Env, l *List) value.Value { return l.RemoveAt(e, top(l)) })).Mutates().
		Example(`def s = new Stack(); s.push(1); s.push(2); s.pop()`, "2")
	c.Method("peek", "The top value.", rt.Pure1(func(l *List) value.Value { return l.Items[top(l)] })).
		Example(`def s = new Stack(); s.push(1); s.peek()`, "1")
	c.Method("empty", "Whether there are no values.", rt.Pure1(func(l *List) bool { return len(l.Items) == 0 })).Example(`new Stack().empty()`, "true")
	c.Method("search", "How far a value is from the top, which is 1, or -1.", rt.Fn2(func(e *rt.Env, l *List, v value.Value) int32 {
		if i := lastIndexOf(e, l, v); i >= 0 {
			return int32(len(l.Items)) - i
		}
		return -1
	})).Example(`def s = new Stack(); s.push('a'); s.push('b'); s.search('a')`, "2")
}

func frozenCopy(e *rt.Env, items []value.Value) Sequence {
	return RecycledFrozenList(e, readOnlyListClass, CopyList(e, noNulls(items)).Items)
}

// Reversed returns an ArrayList of items in the opposite order.
func Reversed(e *rt.Env, items []value.Value) *List {
	l := CopyList(e, items)
	slices.Reverse(l.Items)
	return l
}

func lastIndexOf(e *rt.Env, l Sequence, v value.Value) int32 {
	for i, item := range slices.Backward(l.Elements(e)) {
		if e.Work(1); same(e, v, item) {
			return int32(i)
		}
	}
	return -1
}

func listIterator(e *rt.Env, l Sequence, from int32) *Iterator {
	if uint(from) > uint(l.Len()) {
		panic(badPosition(int(from), l.Len()))
	}
	it := viewable(e, l).Iterate(e)
	it.place().at, it.place().twoWay = int(from), true
	return it
}

func sortList(e *rt.Env, s Sequence, comparator value.Value) {
	order := OrderOf(comparator)
	ChangeableList(s).Rearrange(e, func(items []value.Value) { Sort(e, items, order) })
}

// Rearrange lets sort reorder the elements in place, and throws if a comparator adds or removes any meanwhile.
func (l *List) Rearrange(e *rt.Env, sort func(items []value.Value)) {
	version := l.mods
	sort(l.Writable(e))
	l.CheckVersion(version)
}
