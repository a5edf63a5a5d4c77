package java

import (
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Len returns the length of a Java array, which has the methods of JavaScript's but can't grow, and false for
// any other object.
func (o *Object) Len() (int, bool) {
	switch a := o.Held.Object().(type) {
	case *jcollect.Array:
		return a.Len(), true
	case *rowArray:
		return a.size, true
	}
	return 0, false
}

// Item returns an element that an array has.
func (o *Object) Item(e *rt.Env, i int) value.Value {
	a, ok := o.Held.Object().(*jcollect.Array)
	switch {
	case !ok:
		return Wrap(e, o.Held.Object().(*rowArray).Slot(i))
	case a.Primitive:
		return unboxed(a.At(e, i))
	}
	return Wrap(e, a.At(e, i))
}

// SetItem assigns an element of an array.
func (o *Object) SetItem(e *rt.Env, i int, v value.Value) {
	if a, ok := o.Held.Object().(*jcollect.Array); ok {
		checkIndex(i, a.Len())
		a.Elements(e)[i] = element(e, v, a.Element, a.Primitive)
	} else {
		o.Held.Object().(*rowArray).store(i, v)
	}
}

func checkIndex(i, length int) {
	if uint(i) >= uint(length) {
		outOfBounds(i, length)
	}
}

//go:noinline
func outOfBounds(i, length int) {
	panic(js.Errorf(js.InternalError, "Array index %d is out of bounds [0..%d].", i, length-1))
}

// Elements returns a copy of an array or a collection, and nil for any other object.
func (o *Object) Elements(e *rt.Env) *js.Array {
	if n, isArray := o.Len(); isArray {
		copied := js.MakeArray(e, n)
		for i := range n {
			copied.Push(e, o.Item(e, i))
		}
		return copied
	}
	collection, ok := o.Held.Object().(jcollect.Collection)
	if !ok {
		return nil
	}
	copied := js.MakeArray(e, 0)
	for _, item := range collection.Elements(e) {
		copied.Push(e, Wrap(e, item))
	}
	return copied
}

// Iterable is Elements for a loop, which fails on any other object.
func (o *Object) Iterable(e *rt.Env) *js.Array {
	elements := o.Elements(e)
	if elements == nil {
		panic(js.Errorf(js.TypeError, "a %s is not iterable", rt.ClassOf(o.Held).Name))
	}
	return elements
}
