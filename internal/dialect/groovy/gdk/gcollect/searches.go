package gcollect

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareSearches(d declarer) {
	d.method(anything, "find", "The first element that passes a test or is itself true, or null.", plain(find), fn2(find)).example(`[1, 2, 3].find { it > 1 }`, "2")
	d.method(anything, "any", "Whether an element passes a test, or is itself true.", plain(anyPasses), fn2(anyPasses)).example(`[1, 2].any { it > 1 }`, "true")
	d.method(anything, "every", "Whether every element passes a test, or is itself true.", plain(every), fn2(every)).example(`[1, 2].every { it > 1 }`, "false")

	const findAllDoc = "The elements that pass a test, or are themselves true."
	d.method(anything, "findAll", findAllDoc, plain(findAll), fn2(findAll)).example(`[a: 1, b: 2].findAll { k, v -> v > 1 }`, "[b:2]")
	list := jcollect.ListClass.Type()
	d.method(sequences, "findAll", findAllDoc, plain(findAll).returns(list), fn2(findAll).returns(list)).example(`[1, 2, 3].findAll { it > 1 }`, "[2, 3]")
	collection := jcollect.CollectionClass.Type()
	d.method(anything, "grep", "The elements that a switch would match with a label, or that are true.", plain(findAll).returns(collection), fn2(grep).returns(collection)).
		example(`[1, 'a', 2].grep(Number)`, "[1, 2]")
	d.method(anything, "split", "Two collections: the elements that pass a test, and those that don't.", fn2(split)).
		example(`[1, 2, 3].split { it % 2 }`, "[[1, 3], [2]]")

	d.method(anything, "findResult", "The first result of a closure, or the first element, that isn't null; or else a value that is given first.",
		fn2(func(e *rt.Env, self value.Value, f *rt.Closure) value.Value { return findResult(e, self, value.Nil, f) }), fn3(findResult),
		fn1(func(e *rt.Env, self value.Value) value.Value { return findResult(e, self, value.Nil, nil) }),
		fn2(func(e *rt.Env, self, otherwise value.Value) value.Value { return findResult(e, self, otherwise, nil) })).
		example(`[1, 2, 3].findResult { it > 1 ? "n$it" : null }`, "n2")
	d.method(iterables.and(jcollect.MapClass), "findResults", "The results of a closure, or the elements, that aren't null.", plain(findResults), fn2(findResults)).
		example(`[1, 2, 3].findResults { it > 1 ? it * 2 : null }`, "[4, 6]")
	d.method(anything, "findIndexOf", "The position of the first element that passes a test, from a position if one is given, or -1.", fromStart(findIndexOf), fn3(findIndexOf)).
		example(`[5, 6, 7].findIndexOf { it > 5 }`, "1")
	d.method(anything, "findLastIndexOf", "The position of the last element that passes a test, from a position if one is given, or -1.", fromStart(findLastIndexOf), fn3(findLastIndexOf)).
		example(`[5, 6, 7].findLastIndexOf { it > 5 }`, "2")
	d.method(anything, "findIndexValues", "The positions, as Longs, of the elements that pass a test, from a position if one is given.", fromStart(findIndexValues), fn3(findIndexValues)).
		example(`[5, 6, 7].findIndexValues { it > 5 }`, "[1, 2]")

	d.method(iterables, "count", "How many elements equal a value, as == has it.", fn2(countEqual)).example(`[1, 1.0, 2].count(1)`, "2")
	d.method(iterables.and(jcollect.MapClass), "count", "How many elements pass a test, added to a number if one is given.", fn2(count),
		fn3(func(e *rt.Env, self, first value.Value, f *rt.Closure) value.Value {
			return ops.Plus(e, first, value.OfInt(count(e, self, f)))
		}).takes(1, rt.Number)).
		example(`[1, 2, 3].count { it > 1 }`, "2")
	d.method(arrays, "contains", "Whether an element equals a value, as == has it.", fn2(func(e *rt.Env, self, v value.Value) bool { return countEqual(e, self, v) > 0 })).
		example(`'a,b'.split(',').contains('b')`, "true")
	d.method(owners{jcollect.CollectionClass, rt.Array}, "isCase", "Whether a value is an element, which is what `in` and a switch ask.", fn2(jcollect.Contains)).
		example(`2 in [1, 2]`, "true")
	d.method(owners{jcollect.CollectionClass}, "containsAll", "Whether every argument is an element.", variadic(func(e *rt.Env, self value.Value, items []value.Value) bool {
		return jcollect.ContainsAll(e, self.Object().(jcollect.Collection), items)
	}, rt.Any)).example(`[1, 2, 3].containsAll(1, 3)`, "true")
}

func firstWhere(e *rt.Env, self value.Value, f *rt.Closure, verdict bool) (value.Value, bool) {
	s := stepOver(e, self, f)
	for v := range elements(e, self) {
		if holds(e, s(v)) == verdict {
			return v, true
		}
	}
	return value.Nil, false
}

func find(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	v, _ := firstWhere(e, self, f, true)
	return v
}

func anyPasses(e *rt.Env, self value.Value, f *rt.Closure) bool {
	_, found := firstWhere(e, self, f, true)
	return found
}

func every(e *rt.Env, self value.Value, f *rt.Closure) bool {
	_, failed := firstWhere(e, self, f, false)
	return !failed
}

// filter returns a list of the elements that keep passes.
func filter(e *rt.Env, self value.Value, keep func(value.Value) bool) *jcollect.List {
	kept := roomFor(e, self, roomForSome)
	for v := range elements(e, self) {
		if keep(v) {
			kept.Add(e, v)
		}
	}
	return kept
}

func findAll(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	s, kept := stepOver(e, self, f), roomFor(e, self, roomForSome)
	for v := range elements(e, self) {
		if holds(e, s(v)) {
			kept.Add(e, v)
		}
	}
	if _, isMap := self.Object().(*jcollect.Map); isMap && f != nil {
		return similar(e, self, kept)
	}
	return similarCollection(e, self, kept)
}

func grep(e *rt.Env, self, label value.Value) value.Value {
	return similarCollection(e, self, filter(e, self, func(v value.Value) bool { return ops.IsCase(e, label, v) }))
}

func split(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.List {
	failed := jcollect.ListWithRoom(e, 0)
	passed := filter(e, self, func(v value.Value) bool { return ops.Truth(e, f.Call1(v)) || !failed.Add(e, v) })
	return jcollect.NewList([]value.Value{similarCollection(e, self, passed), similarCollection(e, self, failed)})
}

func findResult(e *rt.Env, self, otherwise value.Value, f *rt.Closure) value.Value {
	s := stepOver(e, self, f)
	for v := range elements(e, self) {
		if result := s(v); !isNull(e, result) {
			return result
		}
	}
	return otherwise
}

func findResults(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.List {
	s, results := stepOver(e, self, f), roomFor(e, self, roomForSome)
	for v := range elements(e, self) {
		if result := s(v); !isNull(e, result) {
			results.Add(e, result)
		}
	}
	return results
}

func fromStart[R any](search func(*rt.Env, value.Value, int32, *rt.Closure) R) form {
	return fn2(func(e *rt.Env, self value.Value, f *rt.Closure) R { return search(e, self, 0, f) })
}

// positions calls found with each position, from one on, whose element passes a test, while it asks for more.
func positions(e *rt.Env, self value.Value, from int32, f *rt.Closure, found func(int32) bool) {
	i := int32(0)
	for v := range elements(e, self) {
		if i >= from && ops.Truth(e, f.Call1(v)) && !found(i) {
			return
		}
		i++
	}
}

func findIndexOf(e *rt.Env, self value.Value, from int32, f *rt.Closure) int32 {
	first := int32(-1)
	positions(e, self, from, f, func(i int32) bool { first = i; return false })
	return first
}

func findLastIndexOf(e *rt.Env, self value.Value, from int32, f *rt.Closure) int32 {
	last := int32(-1)
	positions(e, self, from, f, func(i int32) bool { last = i; return true })
	return last
}

func findIndexValues(e *rt.Env, self value.Value, from int32, f *rt.Closure) *jcollect.List {
	all := jcollect.ListWithRoom(e, 0)
	positions(e, self, from, f, func(i int32) bool { return all.Add(e, value.OfLong(int64(i))) })
	return all
}

func count(e *rt.Env, self value.Value, f *rt.Closure) (n int32) {
	s := stepOver(e, self, f)
	for v := range elements(e, self) {
		if holds(e, s(v)) {
			n++
		}
	}
	return n
}

func countEqual(e *rt.Env, self, wanted value.Value) (n int32) {
	for v := range elements(e, self) {
		if ops.Equal(e, v, wanted) {
			n++
		}
	}
	return n
}
