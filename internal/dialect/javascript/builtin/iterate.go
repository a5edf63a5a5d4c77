package builtin

import (
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareIterators(lib *rt.Library) {
	for _, class := range []*rt.Class{js.ArrayClass, js.TableClass} {
		for part, name := range []string{js.Keys: "keys", js.Values: "values", js.Entries: "entries"} {
			lib.Class(class).Method(name, "An iterator over the "+name+".", rt.Fn1(func(e *rt.Env, v value.Value) *js.Iterator {
				return js.Iterate(e, v.Object().(rt.Instance), js.Part(part))
			}))
		}
	}
	lib.Class(js.IteratorClass).Method("next", "The next value, and whether there was none.", rt.Fn1(func(e *rt.Env, it *js.Iterator) *js.Object {
		v, more := it.Next(e)
		return js.ObjectOf(e, value.Member{Name: "value", Value: v}, value.Member{Name: "done", Value: value.OfBool(!more)})
	})).Mutates()
	lib.Class(js.ArrayClass).Static("from", "An array of what can be iterated over or has a length, by way of a function if one is given.", rt.Fn2(arrayFrom))
}

// GivesIterator reports whether the language's method of a name does.
func GivesIterator(method string) bool {
	return method == "keys" || method == "values" || method == "entries" || method == "matchAll"
}

// Iterator returns what for-of takes its elements from.
func Iterator(e *rt.Env, v value.Value) *js.Iterator {
	switch o := v.Object().(type) {
	case *js.Iterator:
		return o
	case *js.Table:
		if o.Class() == js.MapClass {
			return js.Iterate(e, o, js.Entries)
		}
		return js.Iterate(e, o, js.Values)
	}
	return js.Iterate(e, Iterable(e, v), js.Values)
}

// Iterable returns the elements that for-of would visit: an array itself, or a new one.
func Iterable(e *rt.Env, v value.Value) *js.Array { return Leading(e, v, limit.Items+1) }

// Leading is Iterable, but takes no more than so many elements from an iterator.
func Leading(e *rt.Env, v value.Value, most int) *js.Array {
	switch o := v.Object().(type) {
	case *js.Array:
		return o.Dense(e)
	case *js.Table, *js.Iterator:
		all, it := js.MakeArray(e, 0), Iterator(e, v)
		for range most {
			item, more := it.Next(e)
			if !more {
				break
			}
			all.Push(e, item)
		}
		return all
	case *java.Object:
		if v = o.Held; v.Kind() != value.String {
			return o.Iterable(e)
		}
	}
	if v = js.Unwrap(v); js.IsNullish(v) {
		panic(notAnObject())
	} else if v.Kind() != value.String {
		panic(js.Errorf(js.TypeError, "object is not iterable"))
	}
	chars := js.MakeArray(e, 0)
	for rest := v.Str(); rest != ""; {
		_, size := text.Decode(rest)
		chars.Push(e, value.OfString(rest[:size]))
		rest = rest[size:]
	}
	return chars
}

// Each returns what for each goes over in the place of v, which differs for what has elements that aren't properties.
func Each(e *rt.Env, v value.Value) value.Value {
	switch v.Object().(type) {
	case *java.Object, *js.Table, *js.Iterator:
		return value.OfObject(Iterable(e, v))
	}
	return v
}

// Arguments returns those that apply passes on.
func Arguments(e *rt.Env, list value.Value) *js.Array {
	switch a := AsArray(e, list); {
	case a != nil:
		return a
	case js.IsNullish(list):
		return js.MakeArray(e, 0)
	case !js.IsObject(list):
		panic(js.Errorf(js.TypeError, "Value is not an object: %s", js.ToString(e, list)))
	}
	return indexed(e, list)
}

// indexed returns the elements of a value that isn't an array, up to its length.
func indexed(e *rt.Env, v value.Value) *js.Array {
	n := within(js.ToNumber(e, Length(e, v)), mostUnits)
	rt.CheckItems(n)
	all := js.MakeArray(e, n)
	for i := range n {
		all.Push(e, Element(e, v, number(i)))
	}
	return all
}

func arrayFrom(e *rt.Env, v, f value.Value) *js.Array {
	var closure *rt.Closure
	if f != js.Undefined {
		closure = Callable(e, f)
	}
	made, elements, counted := js.MakeArray(e, 0), v, false
	switch v.Object().(type) {
	case *js.Array, *js.Table, *js.Iterator, *java.Object:
	default:
		if counted = js.Unwrap(v).Kind() != value.String; counted {
			elements = value.OfObject(indexed(e, v))
		}
	}
	it := Iterator(e, elements)
	for item, more := it.Next(e); more; item, more = it.Next(e) {
		if closure != nil {
			if counted { // the function may have changed it
				item = Element(e, v, number(len(made.Items)))
			}
			item = js.Call(e, closure, item, number(len(made.Items)))
		}
		made.Push(e, item)
	}
	return made
}
