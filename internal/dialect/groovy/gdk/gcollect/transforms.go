package gcollect

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareTransforms(d declarer) {
	collection := jcollect.CollectionClass.Type()
	d.method(anything, "collect", "A list of what a closure gives for each element, or of the elements.", plain(collect), fn2(collect)).
		example(`[1, 2].collect { it * 2 }`, "[2, 4]")
	d.method(anything, "collect", "Adds what a closure gives for each element to a collection, and gives that.", into(collect)).mutates().
		example(`[1, 2, 3].collect([] as Set) { it % 2 }`, "[1, 0]")
	withMaps := iterables.and(jcollect.MapClass)
	d.method(withMaps, "collectMany", "One list of the collections that a closure gives for each element.", fn2(collectMany)).
		example(`[1, 2].collectMany { [it, -it] }`, "[1, -1, 2, -2]")
	d.method(withMaps, "collectMany", "Adds the collections that a closure gives to a collection, and gives that.", into(collectMany)).mutates()
	d.method(withMaps, "collectEntries", "A map of the pairs, entries or maps that a closure gives for each element, or that the elements are.",
		plain(collectEntries), fn2(collectEntries)).example(`['a', 'bb'].collectEntries { [it, it.size()] }`, "[a:1, bb:2]")
	d.method(withMaps, "collectEntries", "Puts the pairs, entries or maps that a closure gives, or that the elements are, in a map, and gives that.",
		fn2(func(e *rt.Env, self value.Value, m *jcollect.Map) *jcollect.Map {
			return collectEntriesInto(e, self, m, nil)
		}), fn3(collectEntriesInto)).mutates().
		example(`['b'].collectEntries([a: 1]) { [it, 2] }`, "[a:1, b:2]")
	d.method(stored, "collectNested", "What a closure gives for each element, keeping the shape of nested collections.", fn2(collectNested)).
		example(`[1, [2, 3]].collectNested { it * 2 }`, "[2, [4, 6]]")
	d.method(stored, "flatten", "The elements with nested collections and arrays opened out, after a closure if one is given.",
		plain(flatten).returns(collection), fn2(flatten).returns(collection)).example(`[1, [2, [3]]].flatten()`, "[1, 2, 3]")
	d.method(lists, "transpose", "A list of the first elements of each list, one of the second, and so on.", fn1(transpose)).
		example(`[['a', 'b'], [1, 2]].transpose()`, "[[a, 1], [b, 2]]")

	numbered, iterators := owners{jcollect.IterableClass}, owners{jcollect.IteratorClass}
	const pairsDoc = "Pairs of each element and its position, counted from 0 or from a number."
	d.method(numbered, "withIndex", pairsDoc, fromZero(withIndex), fn2(withIndex)).example(`['a', 'b'].withIndex(1)`, "[[a, 1], [b, 2]]")
	d.method(stored, "indexed", "A map from each position, counted from 0 or from a number, to its element.", fromZero(indexed), fn2(indexed)).
		example(`['a', 'b'].indexed()`, "[0:a, 1:b]")
	d.method(iterators, "withIndex", pairsDoc, fromZero(numbering(false)), fn2(numbering(false)))
	d.method(iterators, "indexed", "Pairs of each position and its element.", fromZero(numbering(true)), fn2(numbering(true)))
	d.method(owners{jcollect.CollectionClass, rt.Array}, "getIndices", "The range of the positions.",
		fn1(func(e *rt.Env, c jcollect.Collection) *ranges.Range {
			return ranges.Ints(e, 0, int32(c.Len()), false, true)
		})).
		example(`['a', 'b'].indices.toList()`, "[0, 1]")
}

func collect(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.List {
	s, results := stepOver(e, self, f), roomFor(e, self, roomForAll)
	for v := range elements(e, self) {
		results.Add(e, s(v))
	}
	return results
}

// into is the form of a method that is given a collection to add its results to.
func into(gather func(*rt.Env, value.Value, *rt.Closure) *jcollect.List) form {
	return fn3(func(e *rt.Env, self value.Value, target jcollect.Collection, f *rt.Closure) jcollect.Collection {
		jcollect.AddAll(e, target, gather(e, self, f).Items)
		return target
	})
}

func collectMany(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.List {
	s, results := stepOver(e, self, f), jcollect.ListWithRoom(e, roomForSome)
	for v := range elements(e, self) {
		if part := s(v); !part.IsNull() {
			results.AddAll(e, cast[jcollect.Collection](part, jcollect.CollectionClass).Elements(e))
		}
	}
	return results
}

func collectEntries(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.Map {
	if m, ok := self.Object().(*jcollect.Map); ok {
		return collectEntriesInto(e, self, blankMap(e, m), f)
	}
	return collectEntriesInto(e, self, jcollect.NewLinkedMap(e), f)
}

func collectEntriesInto(e *rt.Env, self value.Value, m *jcollect.Map, f *rt.Closure) *jcollect.Map {
	s := stepOver(e, self, f)
	for v := range elements(e, self) {
		result := s(v)
		switch o := result.Object().(type) {
		case *jcollect.Map:
			m.PutAll(e, o)
		case *jcollect.Entry:
			m.Put(e, o.Key, o.Value)
		case *jcollect.List:
			var pair [2]value.Value
			copy(pair[:], o.Elements(e))
			m.Put(e, pair[0], pair[1])
		case jcollect.Sequence:
			m.Put(e, listAt(e, o, 0), listAt(e, o, 1))
		default:
			if !result.IsNull() {
				m.Put(e, e.Invoke(result, "getKey"), e.Invoke(result, "getValue"))
			}
		}
	}
	return m
}

func collectNested(e *rt.Env, self value.Value, f *rt.Closure) *jcollect.List {
	e.Enter()
	results := roomFor(e, self, roomForAll)
	for v := range elements(e, self) {
		if rt.ClassOf(v).Is(jcollect.CollectionClass) {
			results.Add(e, similarCollection(e, v, collectNested(e, v, f)))
		} else {
			results.Add(e, f.Call1(v))
		}
	}
	e.Leave()
	return results
}

func flatten(e *rt.Env, self value.Value, f *rt.Closure) value.Value {
	flat := jcollect.ListWithRoom(e, roomForSome)
	flattenInto(e, flat, self, f)
	return similarCollection(e, self, flat)
}

func flattenInto(e *rt.Env, flat *jcollect.List, nested value.Value, f *rt.Closure) {
	e.Enter()
	for v := range elements(e, nested) {
		_, opens := v.Object().(jcollect.Collection)
		if !opens && f != nil {
			// A closure that only wraps an element has come to the bottom.
			leaf := v
			v = f.Call1(leaf)
			if c, ok := v.Object().(jcollect.Collection); ok {
				if opens = c.Len() != 1 || c.Elements(e)[0] != leaf; !opens {
					v = leaf
				}
			}
		}
		if opens {
			flattenInto(e, flat, v, f)
		} else {
			flat.Add(e, v)
		}
	}
	e.Leave()
}

func transpose(e *rt.Env, self jcollect.Sequence) *jcollect.List {
	var rows []jcollect.Sequence
	width := 0
	for i, v := range self.Elements(e) {
		row, ok := v.Object().(jcollect.Sequence)
		if !ok {
			row = cast[jcollect.Sequence](ops.Cast(e, v, jcollect.ListClass), jcollect.ListClass)
		}
		if rows = append(rows, row); i == 0 || row.Len() < width {
			width = row.Len()
		}
	}
	columns := jcollect.ListWithRoom(e, width)
	for i := range width {
		column := jcollect.ListWithRoom(e, len(rows))
		for _, row := range rows {
			column.Add(e, row.At(e, i))
		}
		columns.Add(e, value.OfObject(column))
	}
	return columns
}

func fromZero[R any](f func(*rt.Env, value.Value, int32) R) form {
	return fn1(func(e *rt.Env, self value.Value) R { return f(e, self, 0) })
}

func withIndex(e *rt.Env, self value.Value, first int32) *jcollect.List {
	pairs := roomFor(e, self, roomForAll)
	for v := range elements(e, self) {
		pairs.Add(e, value.OfObject(newTuple(e, v, value.OfInt(first+int32(len(pairs.Items))))))
	}
	return pairs
}

func indexed(e *rt.Env, self value.Value, first int32) *jcollect.Map {
	m := jcollect.NewLinkedMap(e)
	for v := range elements(e, self) {
		m.Put(e, value.OfInt(first+int32(m.Len())), v)
	}
	return m
}

// numbering pairs an iterator's elements with their positions as they are asked for.
func numbering(positionFirst bool) func(*rt.Env, value.Value, int32) *jcollect.Iterator {
	return func(e *rt.Env, self value.Value, n int32) *jcollect.Iterator {
		it := ops.Iterate(e, self)
		return jcollect.NewIterator(func() (value.Value, bool) {
			e.Enter()
			v, ok := it.Next(e)
			e.Leave()
			pair := newTuple(e, v, value.OfInt(n))
			if n++; positionFirst {
				slices.Reverse(pair.Items)
			}
			return value.OfObject(pair), ok
		})
	}
}
