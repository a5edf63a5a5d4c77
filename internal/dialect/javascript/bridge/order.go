package bridge

// Rhino lists an object's keys as they were added, where goja lists those that are whole numbers first. So such a key
// is given a mark: a property that for-in doesn't list, whose name goja does keep in order.

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
)

// Mark starts the name of a mark, which goes on with its key.
const Mark = "\x00key "

// NoteKey is for just before a property of v is assigned.
func (b *Bridge) NoteKey(v, key goja.Value) {
	o, ok := v.(*goja.Object)
	if _, converts := key.(*goja.Object); !ok || o.ClassName() != "Object" || converts && key.ToObject(b.vm).ClassName() == "Object" {
		return
	}
	if name := key.String(); js.ArrayIndex(name) >= 0 && unwrap(o) == nil && o.Get(name) == nil {
		_ = o.Delete(Mark + name) // a frozen object takes neither the mark nor the key
		_ = o.DefineDataProperty(Mark+name, goja.Null(), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE)
		b.marked = true
	}
}

// HideMarks is for an object literal that was given its marks as ordinary properties.
func (b *Bridge) HideMarks(o *goja.Object) {
	for _, name := range o.Keys() {
		if strings.HasPrefix(name, Mark) {
			hide(o, name, goja.Null())
			b.marked = true
		}
	}
}

// Marked reports whether any object has a mark.
func (b *Bridge) Marked() bool { return b.marked }

// keys is o.Keys in Rhino's order. It reports whether that may differ from goja's.
func (b *Bridge) keys(o *goja.Object) (keys []string, differs bool) {
	if keys = o.Keys(); !b.marked || len(keys) == 0 || js.ArrayIndex(keys[0]) < 0 || o.ClassName() != "Object" {
		return keys, false
	}
	places := map[string]int{}
	for i, name := range o.GetOwnPropertyNames() {
		places[strings.TrimPrefix(name, Mark)] = i
	}
	slices.SortFunc(keys, func(x, y string) int { return places[x] - places[y] })
	return keys, true
}

// InOrder returns v, or a view of it that lists its keys in Rhino's order.
func (b *Bridge) InOrder(v goja.Value) goja.Value {
	o, ok := v.(*goja.Object)
	if !ok || !b.marked || o.ClassName() != "Object" || unwrap(o) != nil {
		return v
	}
	keys, differs := b.keys(o)
	if !differs {
		return v
	}
	view := b.vm.NewDynamicObject(&ordered{object: o, keys: keys})
	must(view.SetPrototype(o.Prototype()))
	return view
}

type ordered struct {
	fixed
	object *goja.Object
	keys   []string
}

func (o *ordered) Keys() []string            { return o.keys }
func (o *ordered) Get(key string) goja.Value { return o.object.Get(key) }
func (o *ordered) Has(key string) bool       { return o.object.Get(key) != nil }
