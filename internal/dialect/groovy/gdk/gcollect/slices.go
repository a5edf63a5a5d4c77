package gcollect

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareSlices(d declarer) {
	withMaps := shapes.and(jcollect.MapClass)
	d.method(withMaps, "take", "At most a number of the first elements.",
		fn2(func(e *rt.Env, self value.Value, n int32) value.Value { return similar(e, self, leading(e, self, n)) }).alike()).example(`[1, 2, 3].take(2)`, "[1, 2]")
	d.method(withMaps, "drop", "All but a number of the first elements.", fn2(drop).alike()).example(`[1, 2, 3].drop(2)`, "[3]")
	d.method(shapes, "takeRight", "At most a number of the last elements.", fn2(func(e *rt.Env, self value.Value, n int32) value.Value {
		items := ops.Elements(e, self)
		return similar(e, self, jcollect.CopyList(e, items[len(items)-within(n, items):]))
	}).alike()).example(`[1, 2, 3].takeRight(2)`, "[2, 3]")
	d.method(shapes, "dropRight", "All but a number of the last elements.", fn2(func(e *rt.Env, self value.Value, n int32) value.Value {
		items := ops.Elements(e, self)
		return similar(e, self, jcollect.CopyList(e, items[:len(items)-within(n, items)]))
	}).alike()).example(`[1, 2, 3].dropRight(2)`, "[1]")
	d.method(withMaps, "takeWhile", "The elements before the first that fails a test.", fn2(takeWhile).alike()).example(`[1, 5, 2].takeWhile { it < 3 }`, "[1]")
	d.method(withMaps, "dropWhile", "The elements from the first that fails a test.", fn2(func(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
		s, started := stepOver(e, self, f), false
		return similar(e, self, filter(e, self, func(v value.Value) bool { started = started || !holds(e, s(v)); return started }))
	}).alike()).example(`[1, 5, 2].dropWhile { it < 3 }`, "[5, 2]")

	for _, name := range []string{"first", "head"} {
		d.method(stored, name, "The first element.", fn1(first)).example(`[7, 8].`+name+`()`, "7")
	}
	d.method(stored, "last", "The last element.", fn1(last)).example(`[7, 8].last()`, "8")
	d.method(shapes, "tail", "All but the first element.", fn1(func(e *rt.Env, self value.Value) value.Value {
		return similar(e, self, jcollect.CopyList(e, notEmpty(e, self, "tail() for", "iterable")[1:]))
	}).alike()).example(`[1, 2, 3].tail()`, "[2, 3]")
	d.method(shapes, "init", "All but the last element.", fn1(func(e *rt.Env, self value.Value) value.Value {
		items := notEmpty(e, self, "init() for", "Iterable")
		return similar(e, self, jcollect.CopyList(e, items[:len(items)-1]))
	}).alike()).example(`[1, 2, 3].init()`, "[1, 2]")
	iterable := owners{jcollect.IterableClass}
	d.method(iterable, "tails", "The elements, then all but the first, and so on down to none.",
		shrinking(func(items []value.Value, n int) []value.Value { return items[n:] })).example(`[1, 2].tails()`, "[[1, 2], [2], []]")
	d.method(iterable, "inits", "The elements, then all but the last, and so on down to none.",
		shrinking(func(items []value.Value, n int) []value.Value { return items[:len(items)-n] })).example(`[1, 2].inits()`, "[[1, 2], [1], []]")
}

func within(n int32, items []value.Value) int { return min(max(int(n), 0), len(items)) }

// leading returns a list of the first n elements, and asks for no more.
func leading(e *rt.Env, self value.Value, n int32) *jcollect.List {
	taken := roomFor(e, self, min(int(n), roomForSome))
	if n <= 0 {
		return taken
	}
	for v := range elements(e, self) {
		if taken.Add(e, v); len(taken.Items) == int(n) {
			break
		}
	}
	return taken
}

func drop(e *rt.Env, self value.Value, n int32) value.Value {
	if _, isIterator := self.Object().(*jcollect.Iterator); isIterator {
		leading(e, self, n)
		return self
	}
	items := ops.Elements(e, self)
	return similar(e, self, jcollect.CopyList(e, items[within(n, items):]))
}

func takeWhile(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	s, taken := stepOver(e, self, f), roomFor(e, self, roomForSome)
	for v := range elements(e, self) {
		if !holds(e, s(v)) {
			break
		}
		taken.Add(e, v)
	}
	return similar(e, self, taken)
}

func emptyError(self value.Value, what, noun string) *rt.Exception {
	switch class := rt.ClassOf(self); {
	case class.Is(rt.Array) && what == "last() element from":
		noun = "Array"
	case class.Is(rt.Array):
		noun = "array"
	case class.Is(jcollect.ListClass) && strings.HasSuffix(what, "from"):
		noun = "List"
	}
	return rt.Errorf(rt.NoSuchElement, "Cannot access %s an empty %s", what, noun)
}

func notEmpty(e *rt.Env, self value.Value, what, noun string) []value.Value {
	items := ops.Elements(e, self)
	if len(items) == 0 {
		panic(emptyError(self, what, noun))
	}
	return items
}

func first(e *rt.Env, self value.Value) value.Value {
	for v := range elements(e, self) {
		return v
	}
	panic(emptyError(self, "first() element from", "Iterable"))
}

func last(e *rt.Env, self value.Value) value.Value {
	if s, ok := self.Object().(jcollect.Sequence); ok && s.Len() > 0 {
		return s.At(e, s.Len()-1)
	}
	items := notEmpty(e, self, "last() element from", "Iterable")
	return items[len(items)-1]
}

func shrinking(without func(items []value.Value, n int) []value.Value) form {
	return fn1(func(e *rt.Env, self value.Value) *jcollect.List {
		items, all := ops.Elements(e, self), jcollect.ListWithRoom(e, 0)
		for n := range len(items) + 1 {
			all.Add(e, value.OfObject(jcollect.CopyList(e, without(items, n))))
		}
		return all
	})
}
