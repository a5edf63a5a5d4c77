package gcollect

import (
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var mapWithDefaultClass = rt.NewClass("groovy.lang.MapWithDefault", jcollect.MapClass)

func declareMaps(d declarer) {
	d.method(maps, "getAt", "The value of a key, or null.",
		fn2(func(e *rt.Env, m *jcollect.Map, key value.Value) value.Value {
			return jcollect.ValueOf(e, m, subscript(key))
		})).example(`[a: 1]['a']`, "1")
	d.method(maps, "putAt", "Sets the value of a key.", fn3(func(e *rt.Env, m *jcollect.Map, key, v value.Value) value.Value {
		m.Put(e, subscript(key), v)
		return v
	})).mutates().example(`def m = [:]; m['a'] = 1; m`, "[a:1]")
	d.method(maps, "get", "The value of a key, which is first set to a default if it has no entry.", fn3(func(e *rt.Env, m *jcollect.Map, key, otherwise value.Value) value.Value {
		if !m.Has(e, key) {
			m.Put(e, key, otherwise)
		}
		return jcollect.ValueOf(e, m, key)
	})).mutates().example(`def m = [:]; m.get('a', []) << 1; m`, "[a:[1]]")
	d.method(maps, "withDefault", "A view in which reading a missing key stores what a closure gives for it.",
		fn2(func(_ *rt.Env, m *jcollect.Map, f *rt.Closure) *jcollect.Map {
			return m.WithDefault(mapWithDefaultClass, f)
		})).
		mutates().mark((*rt.Func).Volatile, (*rt.Func).Keeps).example(`def m = [:].withDefault { 0 }; m.a += 2; m`, "[a:2]")
	d.method(maps, "isCase", "Whether a key's value is true, which is what `in` and a switch ask.",
		fn2(func(e *rt.Env, m *jcollect.Map, key value.Value) bool {
			return ops.Truth(e, jcollect.ValueOf(e, m, key))
		})).example(`'a' in [a: 0]`, "false")

	d.method(maps, "leftShift", "Puts an entry, or another map's entries, and gives the map: the operator <<.",
		fn2(putAll).takes(1, jcollect.MapClass), fn2(putAll).takes(1, jcollect.EntryClass)).mutates().example(`[a: 1] << [b: 2]`, "[a:1, b:2]")
	d.method(maps, "putAll", "Puts a collection of entries, and gives the map.", fn2(putAll).takes(1, jcollect.CollectionClass)).mutates()
	merged := fn2(func(e *rt.Env, m *jcollect.Map, other value.Value) *jcollect.Map { return putAll(e, m.Clone(e), other) })
	d.method(maps, "plus", "A copy with the entries of another map or a collection put in. With text, the two joined as text.",
		merged.takes(1, jcollect.MapClass), merged.takes(1, jcollect.CollectionClass),
		fn2(func(e *rt.Env, self value.Value, s string) string { return e.Concat(ops.Text(e, self), s) })).example(`[a: 1, b: 2] + [b: 3]`, "[a:1, b:3]")
	d.method(maps, "minus", "A copy without the entries that another map has too.", alsoIn(false)).example(`[a: 1, b: 2] - [a: 1]`, "[b:2]")
	d.method(maps, "intersect", "The entries that another map has too.", alsoIn(true)).example(`[a: 1, b: 2].intersect([a: 1])`, "[a:1]")
	d.method(maps, "subMap", "A copy with just some keys, in their order.", variadic(subMap, rt.Any),
		fn2(func(e *rt.Env, self value.Value, keys jcollect.Collection) *jcollect.Map {
			return subMap(e, self, keys.Elements(e))
		})).
		example(`[a: 1, b: 2, c: 3].subMap(['c', 'a'])`, "[c:3, a:1]")

	d.method(maps, "sort", "A sorted copy: by key, by a comparator of keys, or by a closure of one entry or two.",
		fn1(func(e *rt.Env, m *jcollect.Map) *jcollect.Map {
			if m.IsSorted() {
				return m.Clone(e)
			}
			return jcollect.MapOf(e, jcollect.TreeMapClass, m)
		}), fn2(sortEntries).takes(1, rt.ClosureClass),
		fn2(func(e *rt.Env, m *jcollect.Map, comparator value.Value) *jcollect.Map {
			sorted := jcollect.NewSortedMap(comparator)
			sorted.PutAll(e, m)
			return sorted
		}).takes(1, rt.Comparator)).example(`[a: 2, b: 1].sort { it.value }`, "[b:1, a:2]")
	d.method(maps, "toSorted", "A sorted copy: by value, or by a closure or a comparator of entries.",
		fn1(func(e *rt.Env, m *jcollect.Map) *jcollect.Map {
			if m.IsSorted() {
				return jcollect.MapOf(e, jcollect.LinkedHashMapClass, m)
			}
			return sortEntries(e, m, value.OfObject(byValue))
		}), fn2(sortEntries).takes(1, rt.Comparator)).example(`[a: 2, b: 1].toSorted()`, "[b:1, a:2]")
}

var byValue = jcollect.NewComparator(func(e *rt.Env, a, b value.Value) int {
	return sortOrder(e, a.Object().(*jcollect.Entry).Value, b.Object().(*jcollect.Entry).Value)
})

// subscript returns the key that m[key] uses: there a GString becomes a String, though it doesn't for get and put.
func subscript(key value.Value) value.Value {
	if key.Kind() == value.GString {
		return value.OfString(key.Str())
	}
	return key
}

func putEntries(e *rt.Env, m *jcollect.Map, entries []value.Value) {
	for _, v := range entries {
		entry := cast[*jcollect.Entry](v, jcollect.EntryClass)
		m.Put(e, entry.Key, entry.Value)
	}
}

// putAll puts a map, an entry or a collection of entries.
func putAll(e *rt.Env, m *jcollect.Map, other value.Value) *jcollect.Map {
	if o, ok := other.Object().(*jcollect.Map); ok {
		m.PutAll(e, o)
	} else {
		putEntries(e, m, ops.Elements(e, other))
	}
	return m
}

func alsoIn(wanted bool) form {
	return fn2(func(e *rt.Env, m, other *jcollect.Map) *jcollect.Map {
		kept := blankMap(e, m)
		for key, v := range m.All(e) {
			entry := other.Entry(e, key)
			if (entry != nil && ops.Equal(e, v, entry.Value)) == wanted {
				kept.Put(e, key, v)
			}
		}
		return kept
	})
}

func subMap(e *rt.Env, self value.Value, keys []value.Value) *jcollect.Map {
	m, part := self.Object().(*jcollect.Map), jcollect.NewLinkedMap(e)
	e.Work(len(keys))
	for _, key := range keys {
		if entry := m.Entry(e, key); entry != nil {
			part.Put(e, key, entry.Value)
		}
	}
	return part
}

func sortEntries(e *rt.Env, m *jcollect.Map, by value.Value) *jcollect.Map {
	entries, sorted := m.EntrySet().Elements(e), jcollect.NewLinkedMap(e)
	sortItems(e, entries, by)
	putEntries(e, sorted, entries)
	return sorted
}
