package js

import (
	"cmp"
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	// TableClass is the class of *Table, from which MapClass and SetClass inherit.
	TableClass = rt.ClassFor[*Table]("Map or Set")
	MapClass   = rt.NewClass("Map", TableClass)
	SetClass   = rt.NewClass("Set", TableClass)
)

// Table is a Map or a Set. In a Set, each key is its own value.
type Table struct {
	class   *rt.Class
	entries []entry // in the order of their making; a deleted one has the key Hole
	index   map[tableKey]int
	size    int
	made    int
}

type entry struct {
	key, value value.Value
	// serial counts from 1, and is how an iterator finds its place whatever has been deleted.
	serial int
}

// tableKey is a key in a form that == compares.
type tableKey struct {
	text   string
	isText bool
	other  value.Value
}

func keyOf(v value.Value) tableKey {
	if v.Kind() == value.String {
		return tableKey{text: v.Str(), isText: true}
	}
	return tableKey{other: v}
}

// normal returns the one form of a key that has several: zero and NaN.
func normal(v value.Value) value.Value {
	switch f := v.Double(); {
	case v.Kind() != value.Double:
		return v
	case f == 0:
		return value.OfDouble(0)
	case math.IsNaN(f):
		return value.OfDouble(math.NaN())
	}
	return v
}

var tables = rt.NewPool[Table]()

// MakeTable returns an empty Map or Set that lasts as long as the row's other objects.
func MakeTable(e *rt.Env, class *rt.Class) *Table {
	t := tables.New(e)
	*t = Table{class: class, entries: t.entries[:0]}
	return t
}

// Class implements rt.Instance.
func (t *Table) Class() *rt.Class { return t.class }

// Size returns the number of entries.
func (t *Table) Size() int { return t.size }

func (t *Table) find(key value.Value) int {
	sought := keyOf(normal(key))
	if t.index != nil {
		if i, ok := t.index[sought]; ok {
			return i
		}
		return -1
	}
	for i := range t.entries {
		if k := t.entries[i].key; sought.isText && k.Kind() == value.String && sameName(k.Str(), sought.text) || !sought.isText && k == sought.other {
			return i
		}
	}
	return -1
}

// Get returns the value of a key, or undefined and false.
func (t *Table) Get(key value.Value) (value.Value, bool) {
	if i := t.find(key); i >= 0 {
		return t.entries[i].value, true
	}
	return Undefined, false
}

// Set gives a key a value, which a Set ignores.
func (t *Table) Set(e *rt.Env, key, v value.Value) {
	if key = normal(key); t.class == SetClass {
		v = key
	}
	if i := t.find(key); i >= 0 {
		t.entries[i].value = v
		return
	}
	e.Grow(3 * rt.ItemBytes)
	rt.CheckItems(t.size + 1)
	t.size, t.made = t.size+1, t.made+1
	if t.entries = append(t.entries, entry{key, v, t.made}); t.index != nil {
		t.index[keyOf(key)] = len(t.entries) - 1
	} else if len(t.entries) > fewMembers {
		t.compact()
	}
}

// Delete takes a key out, and reports whether it was there.
func (t *Table) Delete(key value.Value) bool {
	i := t.find(key)
	if i < 0 {
		return false
	}
	delete(t.index, keyOf(t.entries[i].key))
	t.entries[i].key, t.entries[i].value = Hole, Hole
	if t.size--; 2*t.size < len(t.entries) {
		t.compact()
	}
	return true
}

// Clear takes every key out.
func (t *Table) Clear() { t.entries, t.index, t.size = nil, nil, 0 }

func (t *Table) compact() {
	t.entries, t.index = slices.DeleteFunc(t.entries, func(x entry) bool { return x.key == Hole }), nil
	if len(t.entries) > fewMembers {
		t.index = make(map[tableKey]int, 2*len(t.entries))
		for i, x := range t.entries {
			t.index[keyOf(x.key)] = i
		}
	}
}

// After returns the entry that follows a place, which is 0 at first, and the place after that, which is 0 at the end.
func (t *Table) After(e *rt.Env, place int) (key, v value.Value, next int) {
	i, _ := slices.BinarySearchFunc(t.entries, place+1, func(x entry, serial int) int { return cmp.Compare(x.serial, serial) })
	for _, x := range t.entries[i:] {
		if e.Work(1); x.key != Hole {
			return x.key, x.value, x.serial
		}
	}
	return Undefined, Undefined, 0
}

// AppendText implements rt.Texter.
func (t *Table) AppendText(_ *rt.Env, dst []byte) []byte { return appendTag(dst, t.class.Name) }

func appendTag(dst []byte, tag string) []byte {
	return append(append(append(dst, "[object "...), tag...), ']')
}

// Export implements rt.Exporter. It gives the table's properties, of which there are none.
func (*Table) Export(e *rt.Env) value.Value { return new(Object).Export(e) }
