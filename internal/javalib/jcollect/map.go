package jcollect

import (
	"iter"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Map is any of Java's maps, or a view of one.
type Map struct {
	t     *table
	class *rt.Class
	// missing, if not nil, gives the value that Get stores for a key that has none.
	missing *rt.Closure
	// window, if not nil, makes this a part of a sorted map, or its reverse.
	window *window
	loan   loan
	frozen bool
}

// store is a map with its table and its first entries, so that a small map is one allocation.
type store struct {
	m       Map
	t       table
	entries [4]Entry
}

func (s *store) init(class *rt.Class, newTree func() *tree) *Map {
	s.m.t, s.m.class, s.t.spare = &s.t, class, s.entries[:]
	switch class {
	case HashMapClass, HashSetClass:
		s.t.layout.buckets = defaultBuckets
	case concurrentMapClass:
		s.t.layout = javaLayout{buckets: defaultBuckets, concurrent: true}
	case TreeMapClass, TreeSetClass, enumMapClass, enumSetClass:
		s.t.tree, s.t.mixed = newTree(), true
		*s.t.tree = tree{compare: rt.Compare}
	}
	return &s.m
}

// NewMap returns an empty HashMap or TreeMap, or for any other class a map that keeps the order of insertion.
func NewMap(class *rt.Class) *Map { return new(store).init(class, func() *tree { return new(tree) }) }

var (
	stores = rt.NewPool[store]()
	trees  = rt.NewPool[tree]()
)

// MakeMap is NewMap in recycled memory, if it can.
func MakeMap(e *rt.Env, class *rt.Class) *Map {
	e.Grow(4 * rt.ListBytes)
	s := stores.New(e)
	*s = store{}
	s.t.recycled = e.Recycles()
	return s.init(class, func() *tree { return trees.New(e) })
}

// NewLinkedMap returns an empty LinkedHashMap, in recycled memory if it can.
func NewLinkedMap(e *rt.Env) *Map { return MakeMap(e, LinkedHashMapClass) }

// NewSortedMap returns an empty TreeMap with a comparator, as OrderOf takes it.
func NewSortedMap(comparator value.Value) *Map {
	m := NewMap(TreeMapClass)
	m.t.tree.comparator, m.t.tree.compare = comparator, OrderOf(comparator)
	return m
}

// Class implements rt.Instance.
func (m *Map) Class() *rt.Class { return m.class }

// Len returns the number of entries.
func (m *Map) Len() int {
	if m.window != nil {
		return m.window.count(m)
	}
	return m.t.size
}

// Entry returns the entry of a key, or nil. It is only for reading; Claim gives one to change.
func (m *Map) Entry(e *rt.Env, key value.Value) *Entry {
	if key.IsNull() {
		m.checkNull(key)
	}
	if m.t.tree != nil && (m.window != nil && !m.window.holds(m.t, key) || m.isOfEnum() && !m.ofSameEnum(key)) {
		return nil
	}
	return m.t.find(e, key)
}

// Has reports whether a key has an entry.
func (m *Map) Has(e *rt.Env, key value.Value) bool { return m.Entry(e, key) != nil }

// Get returns the value of a key, and whether there is one. A map with defaults always has one.
func (m *Map) Get(e *rt.Env, key value.Value) (value.Value, bool) {
	var entry *Entry
	if m.t.tree == nil && !key.IsNull() {
		entry = m.t.find(e, key)
	} else {
		entry = m.Entry(e, key)
	}
	if entry != nil {
		return entry.Value, true
	}
	if m.missing == nil {
		return value.Nil, false
	}
	v := m.missing.Call1(key)
	m.Put(e, key, v)
	return v, true
}

// Claim returns the live entry of a key, which it adds with a null value if there is none.
func (m *Map) Claim(e *rt.Env, key value.Value) (entry *Entry, added bool) {
	m.ready()
	m.checkNull(key)
	if m.window != nil && !m.window.holds(m.t, key) {
		panic(rt.Errorf(rt.IllegalArgument, "key out of range"))
	}
	return m.t.claim(e, key)
}

// Put sets the value of a key, and returns the old one or null.
func (m *Map) Put(e *rt.Env, key, v value.Value) (old value.Value) {
	var entry *Entry
	if t := m.t; m.frozen || m.loan.env != nil || t.tree != nil || t.layout.buckets != 0 {
		m.checkNull(v)
		entry, _ = m.Claim(e, key)
	} else if entry = t.find(e, key); entry == nil {
		entry = t.add(e, key, nil)
	}
	old, entry.Value = entry.Value, v
	return old
}

// PutAll puts every entry of another map.
func (m *Map) PutAll(e *rt.Env, other *Map) {
	m.ready()
	m.t.layout.expect(other.Len())
	for key, v := range other.All(e) {
		m.Put(e, key, v)
	}
}

// Remove takes out a key, and returns its value and whether it had one.
func (m *Map) Remove(e *rt.Env, key value.Value) (value.Value, bool) {
	m.ready()
	entry := m.Entry(e, key)
	if entry == nil {
		return value.Nil, false
	}
	m.t.remove(e, entry)
	return entry.Value, true
}

// RemoveIf takes out the entries that pass a test, and reports whether there were any.
func (m *Map) RemoveIf(e *rt.Env, test func(*Entry) bool) (removed bool) {
	m.ready()
	for entry := m.first(e); entry != nil; {
		e.Work(1)
		mods := m.t.mods
		drop := test(entry)
		next := m.step(entry, mods)
		if drop {
			m.t.remove(e, entry)
			removed = true
		}
		entry = next
	}
	return removed
}

// Clear takes out every entry.
func (m *Map) Clear(e *rt.Env) {
	m.ready()
	if m.window != nil {
		m.RemoveIf(e, func(*Entry) bool { return true })
		return
	}
	m.t.clear()
}

// ready comes before every change.
func (m *Map) ready() {
	if m.frozen {
		panic(readOnly())
	}
	m.own()
}

func (m *Map) checkNull(v value.Value) {
	if v.IsNull() && m.t.layout.concurrent {
		panic(rt.NullFor(rt.Object))
	}
}

func (m *Map) first(e *rt.Env) *Entry { return m.end(e, false) }

// end returns the first or the last entry, or nil.
func (m *Map) end(e *rt.Env, last bool) *Entry {
	if m.window != nil {
		return m.window.end(m.t, last)
	}
	m.own()
	if m.t.arrange(e); last {
		return m.t.last
	}
	return m.t.first
}

// step returns the entry after one, and throws if the table's count of changes is no longer mods.
func (m *Map) step(entry *Entry, mods uint32) *Entry {
	switch {
	case m.t.mods != mods:
		panic(changedMeanwhile())
	case m.window != nil:
		return m.window.step(m.t, entry)
	}
	return entry.next
}

// show returns a part of an entry for a script.
func (m *Map) show(e *rt.Env, entry *Entry, p part) value.Value {
	if p == entries && m.frozen && entry.prev != entry {
		entry = shownEntries.Of(e, Entry{Key: entry.Key, Value: entry.Value}).freeze()
	}
	return p.of(entry)
}

// Shown returns one of m's entries as a script may have it: unchangeable if m is.
func (m *Map) Shown(e *rt.Env, entry *Entry) value.Value { return m.show(e, entry, entries) }

var shownEntries = rt.NewPool[Entry]()

// Entries runs over the live entries in order, failing as Java does if the loop adds or removes any.
func (m *Map) Entries(e *rt.Env) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		next := m.first(e)
		for mods := m.t.mods; next != nil; {
			e.Work(1)
			entry := next
			next = m.step(entry, mods)
			if !yield(entry) {
				return
			}
		}
	}
}

// All is Entries for keys and values.
func (m *Map) All(e *rt.Env) iter.Seq2[value.Value, value.Value] {
	return func(yield func(key, v value.Value) bool) {
		for entry := range m.Entries(e) {
			if !yield(entry.Key, entry.Value) {
				return
			}
		}
	}
}

// IterateEntries returns the iterator of m's entry set.
func (m *Map) IterateEntries(e *rt.Env) *Iterator { return m.iterate(e, entries) }

func (m *Map) iterate(e *rt.Env, p part) *Iterator {
	first := m.first(e)
	return iterate(e, tableIterations, tableCursor{env: e, m: m, at: first, mods: m.t.mods, part: p})
}

func (m *Map) collect(e *rt.Env, p part) []value.Value {
	items := e.Values(m.Len())
	for entry := range m.Entries(e) {
		items = append(items, m.show(e, entry, p))
	}
	return items
}

// Keys returns a live view of the keys.
func (m *Map) Keys() *Set { return new(m.keys()) }

func (m *Map) keys() Set {
	if m.IsSorted() {
		return Set{m: m, class: NavigableSetClass, view: true}
	}
	return Set{m: m, class: keySetClass, view: true}
}

// EntrySet returns a live view of the entries.
func (m *Map) EntrySet() *Set { return new(m.entries()) }

func (m *Map) entries() Set { return Set{m: m, class: entrySetClass, part: entries, view: true} }

// Values returns a live view of the values.
func (m *Map) Values() Collection { return valueView{m} }

// Unmodifiable returns a live view that allows no change.
func (m *Map) Unmodifiable() *Map {
	m.own()
	view := &Map{t: m.t, class: readOnlyMapClass, window: m.window, frozen: true}
	if m.IsSorted() {
		view.class = NavigableMapClass
	}
	return view
}

// WithDefault returns a live view, of a class, in which reading a missing key stores what missing gives for it.
func (m *Map) WithDefault(class *rt.Class, missing *rt.Closure) *Map {
	m.own()
	view := *m
	view.class, view.missing = class, missing
	return &view
}

// IsSorted reports whether m is a SortedMap.
func (m *Map) IsSorted() bool { return m.t.tree != nil && m.missing == nil && !m.isOfEnum() }

func (m *Map) isOfEnum() bool { return m.class == enumMapClass || m.class == enumSetClass }

// Blank returns an empty map that orders its keys as m does.
func (m *Map) Blank(e *rt.Env) *Map {
	switch {
	case m.IsSorted():
		return NewSortedMap(m.comparator())
	case m.class == HashMapClass || m.class == enumMapClass:
		return MakeMap(e, m.class)
	}
	return NewLinkedMap(e)
}

// AppendText implements rt.Texter.
func (m *Map) AppendText(e *rt.Env, dst []byte) []byte {
	e.Enter()
	dst = append(dst, '{')
	separator := ""
	for key, v := range m.All(e) {
		dst = appendUnless(e, append(dst, separator...), key, m, "(this Map)")
		dst = appendUnless(e, append(dst, '='), v, m, "(this Map)")
		separator = ", "
	}
	e.Leave()
	return append(dst, '}')
}

// Export implements rt.Exporter.
func (m *Map) Export(e *rt.Env) value.Value {
	record, members := e.Record(m.Len())
	for key, v := range m.All(e) {
		members[0], members = value.Member{Name: rt.Text(e, key), Value: rt.Export(e, v)}, members[1:]
	}
	return record
}

// Equal implements rt.Equaler.
func (m *Map) Equal(e *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*Map)
	return ok && m.EntrySet().Equal(e, value.OfObject(o.EntrySet()))
}

// Hash implements rt.Equaler.
func (m *Map) Hash(e *rt.Env) int32 { return m.EntrySet().Hash(e) }

// valueView is what values() gives. As in Java, a map has only one, which equals only itself.
type valueView struct{ m *Map }

func (valueView) Class() *rt.Class                          { return valuesClass }
func (c valueView) Len() int                                { return c.m.Len() }
func (c valueView) Iterate(e *rt.Env) *Iterator             { return c.m.iterate(e, values) }
func (c valueView) Elements(e *rt.Env) []value.Value        { return c.m.collect(e, values) }
func (c valueView) AppendText(e *rt.Env, dst []byte) []byte { return AppendElements(e, dst, c) }
func (c valueView) Export(e *rt.Env) value.Value            { return ExportElements(e, c) }
func (c valueView) Clear(e *rt.Env)                         { c.m.Clear(e) }
func (valueView) Add(*rt.Env, value.Value) bool             { panic(readOnly()) }

func (c valueView) Remove(e *rt.Env, v value.Value) (found bool) {
	return c.RemoveIf(e, func(item value.Value) bool {
		first := !found && same(e, v, item)
		found = found || first
		return first
	})
}

func (c valueView) RemoveIf(e *rt.Env, test func(value.Value) bool) bool {
	return c.m.RemoveIf(e, func(entry *Entry) bool { return test(entry.Value) })
}
