package ops

import (
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Iterate returns what `for (x in v)` walks: text by its characters, a map by its entries, null as nothing,
// and what has no elements as itself.
func Iterate(e *rt.Env, v value.Value) *jcollect.Iterator {
	switch o := v.Object().(type) {
	case *jcollect.Iterator:
		return o
	case *jcollect.List:
		return o.Iterate(e)
	case jcollect.Iterable:
		return o.Iterate(e)
	case *jcollect.Map:
		return o.IterateEntries(e)
	case rt.Instance:
		if method := ownIterator(e, o.Class()); method != nil {
			if made := method.Call(e, []value.Value{v}); made != v {
				e.Enter()
				defer e.Leave()
				return Iterate(e, made)
			}
		}
		if e.Responds(v, "hasNext") {
			return stepping(e, v, "hasNext", "next")
		}
		if e.Responds(v, "hasMoreElements") {
			return stepping(e, v, "hasMoreElements", "nextElement")
		}
	}
	return jcollect.NewList(plainElements(e, v)).Iterate(e)
}

// ownIterator returns a class's iterator method, unless that is only the one that Groovy adds to everything.
func ownIterator(e *rt.Env, class *rt.Class) *rt.Impl {
	for _, m := range e.Methods(class, "iterator") {
		if m.Func.Class != rt.Object && m.Fits(1) {
			return m
		}
	}
	return nil
}

func stepping(e *rt.Env, v value.Value, more, next string) *jcollect.Iterator {
	return jcollect.NewIterator(func() (value.Value, bool) {
		if !Truth(e, e.Invoke(v, more)) {
			return value.Nil, false
		}
		return e.Invoke(v, next), true
	})
}

// Elements returns all that Iterate gives. The slice must not be changed.
func Elements(e *rt.Env, v value.Value) []value.Value {
	switch o := v.Object().(type) {
	case nil:
		return plainElements(e, v)
	case jcollect.Collection:
		return o.Elements(e)
	}
	all := jcollect.ListWithRoom(e, 0)
	for it := Iterate(e, v); ; {
		item, ok := it.Next(e)
		if !ok {
			return all.Items
		}
		all.Add(e, item)
	}
}

func plainElements(e *rt.Env, v value.Value) []value.Value {
	if class, ok := v.Object().(*rt.Class); ok && class.Constants != nil {
		return append([]value.Value(nil), class.Constants...)
	}
	switch {
	case v.IsNull():
		return nil
	case !v.Kind().IsText():
		return []value.Value{v}
	}
	s := rt.Text(e, v)
	n := text.Len(s)
	rt.CheckItems(n)
	e.Grow(n * rt.ItemBytes)
	chars := e.Values(n)
	for c := range text.Chars(s) {
		chars = append(chars, value.OfString(text.Char(c)))
	}
	return chars
}
