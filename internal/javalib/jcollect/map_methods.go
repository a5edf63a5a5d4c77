package jcollect

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	simpleEntryClass   = rt.NewClass("java.util.AbstractMap.SimpleEntry", EntryClass)
	concurrentMapClass = rt.NewClass("java.util.concurrent.ConcurrentHashMap", MapClass)
)

func declareMaps(lib *rt.Library) {
	c := lib.Class(MapClass)
	c.Static("of", "A map of keys and values in turn that can't be changed. None may be null, and no key repeated.", rt.Variadic(mapOf, rt.Any)).
		Example(`Map.of('a', 1)`, "[a:1]")
	c.Static("ofEntries", "A map of entries that can't be changed.", rt.Variadic(func(e *rt.Env, entries []value.Value) *Map {
		var flat []value.Value
		for _, v := range entries {
			entry := v.Object().(*Entry)
			flat = append(flat, entry.Key, entry.Value)
		}
		return mapOf(e, flat)
	}, EntryClass.Type())).Example(`Map.ofEntries(Map.entry('a', 1))`, "[a:1]")
	c.Static("entry", "A key and a value, neither null.", rt.Pure2(func(key, v value.Value) *Entry { return frozenEntry(NotNull(key), NotNull(v)) })).
		Example(`Map.entry('a', 1)`, "a=1")
	c.Static("copyOf", "A copy of a map that can't be changed.", rt.Fn1(func(e *rt.Env, m *Map) *Map {
		noNulls(m.collect(e, keys))
		noNulls(m.collect(e, values))
		return MapOf(e, LinkedHashMapClass, m).Unmodifiable()
	})).Example(`Map.copyOf([a: 1])`, "[a:1]")

	c.Method("size", "The number of entries.", rt.Fn1(func(_ *rt.Env, m *Map) int32 { return int32(m.Len()) })).Example(`[a: 1].size()`, "1")
	c.Method("isEmpty", "Whether there are no entries.", rt.Fn1(func(_ *rt.Env, m *Map) bool { return m.Len() == 0 })).Example(`[:].isEmpty()`, "true")
	c.Method("get", "The value of a key, or null.", rt.Fn2(ValueOf)).Example(`[a: 1].get('a')`, "1")
	c.Method("getOrDefault", "The value of a key, or another if the key has no entry.", rt.Fn3(func(e *rt.Env, m *Map, key, otherwise value.Value) value.Value {
		if v, ok := m.Get(e, key); ok {
			return v
		}
		return otherwise
	})).Example(`[a: 1].getOrDefault('b', 0)`, "0")
	c.Method("containsKey", "Whether a key has an entry.", rt.Fn2(func(e *rt.Env, m *Map, key value.Value) bool { return m.Has(e, key) })).
		Example(`[a: null].containsKey('a')`, "true")
	c.Method("containsValue", "Whether any key has a value.", rt.Fn2(func(e *rt.Env, m *Map, v value.Value) bool { return Contains(e, m.Values(), v) })).
		Example(`[a: 1].containsValue(1)`, "true")
	c.Method("keySet", "A live view of the keys.", rt.Fn1(func(e *rt.Env, m *Map) *Set { return sets.Of(e, m.keys()) })).Example(`[a: 1, b: 2].keySet()`, "[a, b]")
	c.Method("values", "A live view of the values.", rt.Pure1((*Map).Values)).Example(`[a: 1, b: 2].values()`, "[1, 2]")
	c.Method("entrySet", "A live view of the entries.", rt.Fn1(func(e *rt.Env, m *Map) *Set { return sets.Of(e, m.entries()) })).Example(`[a: 1].entrySet()`, "[a=1]")
	c.Method("forEach", "Calls a function with each key and value.", rt.Proc2(func(e *rt.Env, m *Map, f *rt.Closure) {
		m.visit(e, func(entry *Entry) { f.Call2(entry.Key, entry.Value) })
	})).Example(`def s = ''; [a: 1].forEach { k, v -> s += k + v }; s`, "a1")
	declareMapChanges(c)
	declareMapClasses(lib)
	declareEntry(lib)
}

func declareMapChanges(c rt.Decl) {
	c.Method("put", "Sets the value of a key, and gives the old one or null.",
		rt.Fn3(func(e *rt.Env, m *Map, key, v value.Value) value.Value { return m.Put(e, key, v) })).Mutates().
		Example(`def m = [:]; m.put('a', 1); m`, "[a:1]")
	c.Method("putAll", "Puts every entry of another map.", rt.Proc2(func(e *rt.Env, m, other *Map) { m.PutAll(e, other) })).Mutates().
		Example(`def m = [a: 1]; m.putAll([b: 2]); m`, "[a:1, b:2]")
	c.Method("putIfAbsent", "Sets a key whose value is missing or null, and gives the old value.", rt.Fn3(func(e *rt.Env, m *Map, key, v value.Value) value.Value {
		if old := ValueOf(e, m, key); !old.IsNull() {
			m.ready()
			return old
		}
		return m.Put(e, key, v)
	})).Mutates().Example(`def m = [a: 1]; m.putIfAbsent('a', 2); m`, "[a:1]")
	c.Method("remove", "Takes out a key and gives its value, or takes it out only if it has a given value.",
		rt.Fn2(func(e *rt.Env, m *Map, key value.Value) value.Value { old, _ := m.Remove(e, key); return old }),
		rt.Fn3(func(e *rt.Env, m *Map, key, v value.Value) bool {
			return m.EntrySet().Remove(e, value.OfObject(NewEntry(key, v)))
		})).Mutates().
		Example(`[a: 1].remove('a')`, "1")
	c.Method("replace", "Sets a key that has an entry, or one that has a given value.",
		rt.Fn3(func(e *rt.Env, m *Map, key, v value.Value) value.Value {
			if m.ready(); !m.Has(e, key) {
				return value.Nil
			}
			return m.Put(e, key, v)
		}),
		rt.Fn4(func(e *rt.Env, m *Map, key, old, v value.Value) bool {
			m.ready()
			entry := m.EntrySet().find(e, value.OfObject(NewEntry(key, old)))
			if entry != nil {
				entry.Value = v
			}
			return entry != nil
		})).Mutates().Example(`def m = [a: 1]; m.replace('a', 2); m.replace('b', 3); m`, "[a:2]")
	c.Method("replaceAll", "Replaces each value with what a function gives for its key and value.", rt.Proc2(func(e *rt.Env, m *Map, f *rt.Closure) {
		m.ready()
		m.visit(e, func(entry *Entry) { entry.Value = f.Call2(entry.Key, entry.Value) })
	})).Mutates().Example(`def m = [a: 1]; m.replaceAll { k, v -> v + 1 }; m`, "[a:2]")
	c.Method("clear", "Takes out every entry.", rt.Proc1(func(e *rt.Env, m *Map) { m.Clear(e) })).Mutates().Example(`def m = [a: 1]; m.clear(); m`, "[:]")
	c.Method("computeIfAbsent", "The value of a key, which a function of the key supplies if it is missing or null.",
		rt.Fn3(func(e *rt.Env, m *Map, key value.Value, f *rt.Closure) value.Value {
			return ComputeIfAbsent(e, m, key, f.Call1)
		})).Mutates().Example(`def m = [:]; m.computeIfAbsent('a') { [] } << 1; m`, "[a:[1]]")
	c.Method("computeIfPresent", "Replaces a value that isn't null by a function of the key and value. Null takes the key out.",
		rt.Fn3(func(e *rt.Env, m *Map, key value.Value, f *rt.Closure) value.Value {
			return m.compute(e, key, false, func(old value.Value) (value.Value, bool) {
				if old.IsNull() {
					return old, false
				}
				return f.Call2(key, old), true
			})
		})).Mutates().Example(`[a: 1].computeIfPresent('a') { k, v -> v + 1 }`, "2")
	c.Method("compute", "Sets a key to a function of the key and its value or null. Null takes the key out.",
		rt.Fn3(func(e *rt.Env, m *Map, key value.Value, f *rt.Closure) value.Value {
			return m.compute(e, key, true, func(old value.Value) (value.Value, bool) { return f.Call2(key, old), true })
		})).Mutates().Example(`[:].compute('a') { k, v -> (v ?: 0) + 1 }`, "1")
	c.Method("merge", "Sets a key to a value, or if it has one, to a function of the old value and the new.", rt.Fn4(Merge)).Mutates().
		Example(`[a: 1].merge('a', 2) { x, y -> x + y }`, "3")
}

func declareMapClasses(lib *rt.Library) {
	for _, class := range []*rt.Class{HashMapClass, LinkedHashMapClass} {
		sized := func(_ *rt.Env, capacity int32) *Map {
			m := NewMap(class)
			m.t.layout.setCapacity(nonNegative(capacity, illegalCapacity))
			return m
		}
		lib.Class(class).New("An empty map, or a copy of another.", returning(class,
			rt.Fn0(func(e *rt.Env) *Map { return MakeMap(e, class) }),
			rt.Fn1(sized),
			rt.Fn2(func(e *rt.Env, capacity int32, load float32) *Map { checkLoad(class, load); return sized(e, capacity) }),
			rt.Fn1(func(e *rt.Env, m *Map) *Map { return MapOf(e, class, m) }))...).
			Example(`new `+class.Simple()+`([a: 1])`, "[a:1]")
	}
	lib.Class(concurrentMapClass).New("A map with no null keys or values, for looking things up. Going through it is refused.", returning(concurrentMapClass,
		rt.Fn0(func(*rt.Env) *Map { return NewMap(concurrentMapClass) }),
		rt.Fn1(func(*rt.Env, int32) *Map { return NewMap(concurrentMapClass) }),
		rt.Fn1(func(e *rt.Env, m *Map) *Map { return MapOf(e, concurrentMapClass, m) }))...).
		Example(`new java.util.concurrent.ConcurrentHashMap([a: 1, b: 2]).get('b')`, "2")
	lib.Class(TreeMapClass).New("A sorted map, empty or a copy of another, in a comparator's order if one is given.", returning(TreeMapClass,
		rt.Fn0(func(e *rt.Env) *Map { return MakeMap(e, TreeMapClass) }),
		rt.Pure1(NewSortedMap).Takes(0, rt.Comparator.OrNull()),
		rt.Fn1(func(e *rt.Env, m *Map) *Map {
			if m.IsSorted() {
				return m.Clone(e)
			}
			return MapOf(e, TreeMapClass, m)
		}))...).Keeps().Example(`new TreeMap([b: 1, a: 2])`, "[a:2, b:1]")
	for _, class := range []*rt.Class{HashMapClass, TreeMapClass} {
		lib.Class(class).Method("clone", "A copy that shares the keys and values.",
			rt.Fn1(func(e *rt.Env, m *Map) *Map { return m.Clone(e) }).Returns(class.Type()))
	}
}

func declareEntry(lib *rt.Library) {
	c := lib.Class(EntryClass)
	c.Method("getKey", "The key.", rt.Pure1(func(n *Entry) value.Value { return n.Key })).Example(`Map.entry('a', 1).key`, "a")
	c.Method("getValue", "The value.", rt.Pure1(func(n *Entry) value.Value { return n.Value })).Example(`Map.entry('a', 1).value`, "1")
	c.Method("setValue", "Changes the value, in the map too, and gives the old one.", rt.Pure2(func(n *Entry, v value.Value) value.Value {
		if n.prev == n {
			panic(readOnly())
		}
		n.Value, v = v, n.Value
		return v
	})).Mutates().Example(`def m = [a: 1]; m.entrySet().forEach { it.setValue(2) }; m`, "[a:2]")
	for _, by := range []struct {
		name string
		part part
		want string
	}{{"Key", keys, "a=2"}, {"Value", values, "b=1"}} {
		comparing := func(e *rt.Env, comparator value.Value) *Comparator {
			return NewComparator(OrderOf(comparator).on(func(v value.Value) value.Value {
				return by.part.of(rt.Convert(e, v, EntryClass.Type()).Object().(*Entry))
			}))
		}
		c.Static("comparingBy"+by.name, "A comparator of entries, by that part in its natural order or a comparator's.",
			rt.Fn0(func(e *rt.Env) *Comparator { return comparing(e, value.Nil) }), rt.Fn1(comparing).Takes(0, rt.Comparator.Type())).Keeps().
			Example(`Collections.min([a: 2, b: 1].entrySet(), Map.Entry.comparingBy`+by.name+`())`, by.want)
	}
	lib.Class(simpleEntryClass).New("A key and a value that are in no map.", rt.Pure2(NewEntry)).
		Example(`new AbstractMap.SimpleEntry('a', 1)`, "a=1")
}

// ValueOf is Java's get, which gives null for a missing key.
func ValueOf(e *rt.Env, m *Map, key value.Value) value.Value {
	v, _ := m.Get(e, key)
	return v
}

// MapOf is the constructor of a class of map that takes another map.
func MapOf(e *rt.Env, class *rt.Class, other *Map) *Map {
	m := MakeMap(e, class)
	m.PutAll(e, other)
	return m
}

// Clone returns a copy of m of the class that Blank gives.
func (m *Map) Clone(e *rt.Env) *Map {
	copied := m.Blank(e)
	copied.PutAll(e, m)
	return copied
}

func mapOf(e *rt.Env, flat []value.Value) *Map {
	if len(flat)%2 != 0 {
		panic(rt.NoSuchMethod("Map.of", flat, false))
	}
	m := NewMap(LinkedHashMapClass)
	for flat = noNulls(flat); len(flat) > 0; flat = flat[2:] {
		if !m.Put(e, flat[0], flat[1]).IsNull() {
			panic(rt.Errorf(rt.IllegalArgument, "duplicate key: %s", rt.Text(e, flat[0])))
		}
	}
	return m.Unmodifiable()
}

// visit is a loop over the entries that also fails if the last pass adds or removes any.
func (m *Map) visit(e *rt.Env, f func(*Entry)) {
	mods := m.t.mods
	for entry := range m.Entries(e) {
		f(entry)
	}
	if mods != m.t.mods {
		panic(changedMeanwhile())
	}
}

// ComputeIfAbsent is Java's Map.computeIfAbsent.
func ComputeIfAbsent(e *rt.Env, m *Map, key value.Value, f func(key value.Value) value.Value) value.Value {
	return m.compute(e, key, true, func(old value.Value) (value.Value, bool) {
		if !old.IsNull() {
			return old, false
		}
		v := f(key)
		return v, !v.IsNull()
	})
}

// Merge is Java's Map.merge.
func Merge(e *rt.Env, m *Map, key, v value.Value, f *rt.Closure) value.Value {
	NotNull(v)
	return m.compute(e, key, true, func(old value.Value) (value.Value, bool) {
		if old.IsNull() {
			return v, true
		}
		return f.Call2(old, v), true
	})
}

// compute gives a key the value that f makes of its old one, if f says so; null takes the key out.
// A HashMap grows before such a call if it may add, not after, and puts the new key first in its bucket.
func (m *Map) compute(e *rt.Env, key value.Value, mayAdd bool, f func(old value.Value) (v value.Value, store bool)) value.Value {
	m.ready()
	t, old := m.t, value.Nil
	if mayAdd {
		t.layout.catchUp(t.size)
	}
	if m.missing != nil {
		m.Get(e, key)
	}
	entry, mods := m.Entry(e, key), t.mods
	if entry != nil {
		old = entry.Value
	}
	v, store := f(old)
	switch {
	case mods != t.mods:
		panic(changedMeanwhile())
	case !store:
	case v.IsNull():
		m.Remove(e, key)
	case entry != nil:
		entry.Value = v
	case t.layout.buckets != 0:
		t.add(e, key, t.first).Value = v
		t.layout.stale = true
	default:
		m.Put(e, key, v)
	}
	return v
}
