package gcollect

import (
	"iter"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// elements runs over what Groovy's loops do. Go inlines it, so a pass over a list or an array calls nothing.
func elements(e *rt.Env, self value.Value) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) {
		var c cursor
		for c.start(e, self); ; c.at++ {
			var v value.Value
			ok := true
			if c.at < len(c.items) && (c.list == nil || c.list.Version() == c.version) {
				e.Work(1)
				v = c.items[c.at]
			} else {
				v, ok = c.other(e)
			}
			if !ok || !yield(v) {
				return
			}
		}
	}
}

// cursor is a place in one of: the items of a list or an array, ASCII text, a range of integers, a copy of the row,
// or an iterator.
type cursor struct {
	at      int
	items   []value.Value
	list    *jcollect.List
	version uint32
	text    string
	counted *ranges.Range
	entry   *jcollect.Entry
	it      *jcollect.Iterator
}

func (c *cursor) start(e *rt.Env, self value.Value) {
	switch o := self.Object().(type) {
	case *jcollect.List:
		c.items, c.list, c.version = o.Elements(e), o, o.Version()
		return
	case *jcollect.Array:
		if !o.Primitive {
			c.items = o.Elements(e)
			return
		}
	case *jcollect.Map:
		if c.entry = o.Settled(); c.entry != nil {
			return
		}
	case *ranges.Range:
		if o.Counts() {
			c.counted = o
			return
		}
	case nil:
		if self.Kind().IsText() && text.IsASCII(self.Str()) {
			c.text = self.Str()
			return
		}
	}
	c.it = ops.Iterate(e, self)
}

// other returns the element at the place, where that isn't among the items.
func (c *cursor) other(e *rt.Env) (value.Value, bool) {
	if c.it != nil {
		return c.it.Next(e)
	}
	switch e.Work(1); {
	case c.entry != nil:
		entry := c.entry
		c.entry = entry.Following()
		return value.OfObject(entry), true
	case c.at < len(c.text):
		return value.OfString(c.text[c.at : c.at+1]), true
	case c.counted != nil:
		return c.counted.Nth(c.at), c.at < c.counted.Len()
	case c.list != nil && c.at != len(c.list.Items):
		c.list.CheckVersion(c.version) // as Java's iterator does, this notices a change only if the list seems to go on
	}
	return value.Nil, false
}

// roomFor returns an empty list with space for self's elements, if their number is at hand, up to a most.
func roomFor(e *rt.Env, self value.Value, most int) *jcollect.List {
	n := 0
	switch o := self.Object().(type) {
	case *ranges.Range:
		if o.Counts() {
			n = o.Len()
		}
	case interface{ Len() int }:
		n = o.Len()
	case nil:
		if self.Kind().IsText() {
			n = len(self.Str())
		}
	}
	if most == roomForAll {
		rt.CheckItems(n)
	}
	return jcollect.ListWithRoom(e, min(n, most))
}

// The space to set aside for a result that has all the elements, or some of them.
const (
	roomForAll  = 1 << 16
	roomForSome = 8
)

// toList returns self's elements in a new ArrayList.
func toList(e *rt.Env, self value.Value) *jcollect.List {
	if l, ok := self.Object().(*jcollect.List); ok {
		return jcollect.CopyList(e, l.Elements(e))
	}
	return collect(e, self, nil)
}

// similar returns the elements of a new list in the sort of thing that self is.
func similar(e *rt.Env, self value.Value, l *jcollect.List) value.Value {
	switch o := self.Object().(type) {
	case *jcollect.Array:
		return value.OfObject(jcollect.ArrayOf(e, o.Element, o.Primitive, l.Items))
	case *jcollect.Iterator:
		return value.OfObject(l.Iterate(e))
	case *jcollect.Map:
		m := blankMap(e, o)
		putEntries(e, m, l.Items)
		return value.OfObject(m)
	}
	return similarCollection(e, self, l)
}

// similarCollection is similar for the methods that give a list unless self is another collection.
func similarCollection(e *rt.Env, self value.Value, l *jcollect.List) value.Value {
	if c, ok := self.Object().(jcollect.Collection); ok {
		return value.OfObject(jcollect.Similar(e, c, l))
	}
	return value.OfObject(l)
}

// blankMap returns an empty map that is sorted as m is, or else keeps the order of insertion.
func blankMap(e *rt.Env, m *jcollect.Map) *jcollect.Map {
	if m.IsSorted() {
		return m.Blank(e)
	}
	return jcollect.NewLinkedMap(e)
}

// step is called with each element.
type step = func(value.Value) value.Value

// stepOf returns the step that calls a closure, or if there is none, gives the element itself.
func stepOf(f *rt.Closure) step {
	if f == nil {
		return itself
	}
	return f.Call1
}

func itself(v value.Value) value.Value { return v }

// stepOver is stepOf, but spreads a map's entries over two parameters.
func stepOver(e *rt.Env, self value.Value, f *rt.Closure) step {
	if !spreads(self, f, 2) {
		return stepOf(f)
	}
	s := spreaders.New(e)
	if s.f = f; s.step == nil {
		s.step = func(v value.Value) value.Value {
			entry := v.Object().(*jcollect.Entry)
			return s.f.Call2(entry.Key, entry.Value)
		}
	}
	return s.step
}

// spreader holds the closure of a step that is made once, however many rows use it.
type spreader struct {
	f    *rt.Closure
	step step
}

var spreaders = rt.NewPool[spreader]()

// spreads reports whether self is a map, and f a closure of that many parameters.
func spreads(self value.Value, f *rt.Closure, params int) bool {
	_, isMap := self.Object().(*jcollect.Map)
	return isMap && f != nil && f.Arity == params
}

// holds is ops.Truth, with no call for what most tests give.
func holds(e *rt.Env, v value.Value) bool {
	if v.Kind() == value.Bool {
		return v.Bool()
	}
	return ops.Truth(e, v)
}

// plain is the form of a method whose closure is left out.
func plain[R any](f func(*rt.Env, value.Value, *rt.Closure) R) form {
	return fn1(func(e *rt.Env, self value.Value) R { return f(e, self, nil) })
}

func call3(e *rt.Env, f *rt.Closure, a, b, c value.Value) value.Value {
	base := e.Push(a, b, c)
	result := f.Call(e.Pushed(base))
	e.Pop(base)
	return result
}

// isNull reports whether v is null, or an empty cell of a column that isn't one of text.
func isNull(e *rt.Env, v value.Value) bool {
	if v.Kind() == value.Cell {
		return v.Str() == "" && !e.Fields[v.Column()].Sample.Textual()
	}
	return v.IsNull()
}

// cast returns an object as a class that a Java cast would insist on.
func cast[T any](v value.Value, class *rt.Class) T {
	switch own := rt.ClassOf(v); {
	case own == rt.Null:
		panic(rt.NullFor(class))
	case !own.Is(class):
		panic(rt.Errorf(rt.ClassCast, "class %s cannot be cast to class %s", own.Name, class.Name))
	}
	return v.Object().(T)
}

func index(i int) value.Value { return value.OfInt(int32(i)) }
