package gcollect

import (
	"iter"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// elements runs over what Groovy's loops do, with no iterator for a list, an array, a map, text or integers.
func elements(e *rt.Env, self value.Value) iter.Seq[value.Value] {
	return func(yield func(value.Value) bool) { visit(e, self, yield) }
}

func visit(e *rt.Env, self value.Value, yield func(value.Value) bool) {
	switch o := self.Object().(type) {
	case nil:
		if self.Kind().IsText() {
			visitText(e, self.Str(), yield)
			return
		}
	case *jcollect.List:
		// As Java's iterator does, this notices a change only if the list seems to go on.
		for i, size, version := 0, o.Len(), o.Version(); i != size; i, size = i+1, len(o.Items) {
			e.Work(1)
			if o.CheckVersion(version); !yield(o.Items[i]) {
				return
			}
		}
		return
	case *jcollect.Array:
		o = o.Looped(e)
		for i := range o.Len() {
			if e.Work(1); !yield(o.At(e, i)) {
				return
			}
		}
		return
	case *jcollect.Map:
		for entry := range o.Entries(e) {
			if !yield(o.Shown(e, entry)) {
				return
			}
		}
		return
	case *ranges.Range:
		if o.Counts() {
			for i := range o.Len() {
				if e.Work(1); !yield(o.Nth(i)) {
					return
				}
			}
			return
		}
	}
	it := ops.Iterate(e, self)
	for v, ok := it.Next(e); ok && yield(v); {
		v, ok = it.Next(e)
	}
}

func visitText(e *rt.Env, s string, yield func(value.Value) bool) {
	for ; s != "" && s[0] < utf8.RuneSelf; s = s[1:] {
		if e.Work(1); !yield(value.OfString(s[:1])) {
			return
		}
	}
	for c := range text.Chars(s) {
		if e.Work(1); !yield(value.OfString(text.Char(c))) {
			return
		}
	}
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
		return m.Blank()
	}
	return jcollect.NewLinkedMap(e)
}

// step is a closure that is called with each element. A map's entries are spread over two parameters.
// With no closure, it gives the element itself.
type step struct {
	f      *rt.Closure
	spread bool
}

func stepOver(self value.Value, f *rt.Closure) step {
	if f == nil || f.Arity != 2 {
		return step{f: f}
	}
	_, isMap := self.Object().(*jcollect.Map)
	return step{f, isMap}
}

func (s step) of(v value.Value) value.Value {
	switch {
	case s.spread:
		entry := v.Object().(*jcollect.Entry)
		return s.f.Call2(entry.Key, entry.Value)
	case s.f == nil:
		return v
	}
	return s.f.Call1(v)
}

func (s step) passes(e *rt.Env, v value.Value) bool { return ops.Truth(e, s.of(v)) }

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
