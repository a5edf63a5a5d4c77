package builtin

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Callback returns which argument of a method, not counting the receiver, is a function that it calls and doesn't
// keep, or -1.
func Callback(method string) int {
	switch method {
	case "forEach", "map", "filter", "some", "every", "find", "findIndex", "findLast", "findLastIndex", "flatMap", "reduce", "reduceRight", "sort":
		return 0
	case "replace", "replaceAll":
		return 1
	}
	return -1
}

func declareCallbacks(lib *rt.Library) {
	c := lib.Class(js.ArrayClass)
	c.Method("forEach", "Calls a function with each element.", rt.Fn2(forEach).Returns(js.UndefinedClass.Type()))
	c.Method("map", "A new array of what a function gives for each element.", rt.Fn2(mapItems))
	c.Method("filter", "A new array of the elements that pass a test.", rt.Fn2(filter))
	c.Method("some", "Whether any element passes a test.", rt.Fn2(func(e *rt.Env, a *js.Array, f value.Value) bool { return anyGives(e, a, f, true) }))
	c.Method("every", "Whether all the elements pass a test.", rt.Fn2(func(e *rt.Env, a *js.Array, f value.Value) bool { return !anyGives(e, a, f, false) }))
	c.Method("flatMap", "The same as map and then flat.", rt.Fn2(flatMap))
	for name, which := range map[string]string{"find": "first", "findLast": "last"} {
		backward := which == "last"
		c.Method(name, "The "+which+" element that passes a test.", rt.Fn2(func(e *rt.Env, a *js.Array, f value.Value) value.Value {
			_, item := find(e, a, f, backward)
			return item
		}))
		c.Method(name+"Index", "Where the "+which+" element is that passes a test, or -1.", rt.Fn2(func(e *rt.Env, a *js.Array, f value.Value) float64 {
			i, _ := find(e, a, f, backward)
			return float64(i)
		}))
	}
	c.Method("reduce", "Combines the elements by a function, from the first.", reducing(false))
	c.Method("reduceRight", "Combines the elements by a function, from the last.", reducing(true))
	c.Method("sort", "Puts the elements in the order of their text, or of a function.", rt.Fn2(sortItems)).Mutates()
}

// Callable returns v as a function, or throws.
func Callable(e *rt.Env, v value.Value) *rt.Closure {
	switch f := v.Object().(type) {
	case *rt.Closure:
		return f
	case *js.Native:
		panic(rt.Unsupportedf("calling %s by way of a variable or a computed name", f.Name))
	}
	shown := js.ToString(e, v)
	if js.IsObject(v) {
		panic(js.Errorf(js.TypeError, "Not a function: %s", shown))
	}
	panic(js.Errorf(js.TypeError, "Value is not an object: %s", shown).Explain("TypeError: %s is not a function", shown))
}

// visit gives took each element that is still there and what f makes of it, until it returns false.
func visit(e *rt.Env, a *js.Array, f value.Value, took func(i int, item, result value.Value) bool) {
	closure := Callable(e, f)
	for i := range len(a.Items) {
		if i >= len(a.Items) || a.Items[i] == js.Hole {
			continue
		}
		var item, result value.Value
		if item = a.Items[i]; closure.Arity == 1 {
			result = closure.Call1(item)
		} else {
			result = js.Call(e, closure, item, number(i), value.OfObject(a))
		}
		if !took(i, item, result) {
			return
		}
	}
}

func forEach(e *rt.Env, a *js.Array, f value.Value) value.Value {
	visit(e, a, f, func(int, value.Value, value.Value) bool { return true })
	return js.Undefined
}

func mapItems(e *rt.Env, a *js.Array, f value.Value) *js.Array {
	mapped := js.MakeArray(e, len(a.Items))
	e.Grow(rt.ItemBytes * len(a.Items))
	mapped.Items = mapped.Items[:len(a.Items)]
	for i := range mapped.Items {
		mapped.Items[i] = js.Hole
	}
	visit(e, a, f, func(i int, _, result value.Value) bool {
		mapped.Items[i] = result
		return true
	})
	return mapped
}

func filter(e *rt.Env, a *js.Array, f value.Value) *js.Array {
	passed := js.MakeArray(e, min(len(a.Items), 64))
	visit(e, a, f, func(_ int, item, result value.Value) bool {
		if js.ToBoolean(result) {
			passed.Push(e, item)
		}
		return true
	})
	return passed
}

func anyGives(e *rt.Env, a *js.Array, f value.Value, want bool) (found bool) {
	visit(e, a, f, func(_ int, _, result value.Value) bool {
		found = js.ToBoolean(result) == want
		return !found
	})
	return found
}

func flatMap(e *rt.Env, a *js.Array, f value.Value) *js.Array {
	all := js.MakeArray(e, 0)
	visit(e, a, f, func(_ int, _, result value.Value) bool {
		if inner := AsArray(e, result); inner != nil {
			flatten(e, all, inner, 0)
		} else {
			all.Push(e, result)
		}
		return true
	})
	return all
}

func find(e *rt.Env, a *js.Array, f value.Value, backward bool) (int, value.Value) {
	closure, size := Callable(e, f), len(a.Items)
	for i := range size {
		if backward {
			i = size - 1 - i
		}
		if item := a.At(i); js.ToBoolean(js.Call(e, closure, item, number(i), value.OfObject(a))) {
			return i, item
		}
	}
	return -1, js.Undefined
}

func reducing(backward bool) *rt.Impl {
	return rt.Variadic(func(e *rt.Env, args []value.Value) value.Value {
		a, closure, result := args[0].Object().(*js.Array), Callable(e, js.Arg(args, 1)), js.Hole
		if len(args) > 2 {
			result = args[2]
		}
		size := len(a.Items)
		for i := range size {
			if backward {
				i = size - 1 - i
			}
			switch {
			case i >= len(a.Items) || a.Items[i] == js.Hole:
			case result == js.Hole:
				result = a.Items[i]
			default:
				result = js.Call(e, closure, result, a.Items[i], number(i), value.OfObject(a))
			}
		}
		if result == js.Hole {
			panic(js.Errorf(js.TypeError, "No initial value").Explain("TypeError: an empty array is reduced with no initial value"))
		}
		return result
	}, rt.Any, rt.Any)
}

func sortItems(e *rt.Env, a *js.Array, f value.Value) *js.Array {
	closure, ok := f.Object().(*rt.Closure)
	if !ok && f != js.Undefined {
		panic(js.Errorf(js.TypeError, "The comparison function must be either a function or undefined"))
	}
	// The sort asks only whether the result is below zero.
	slices.SortStableFunc(a.Items, func(x, y value.Value) int {
		if e.Work(1); precedes(e, closure, x, y) {
			return -1
		}
		return 0
	})
	return a
}

// precedes orders two elements by a function, or if that is nil, by their text.
func precedes(e *rt.Env, by *rt.Closure, x, y value.Value) bool {
	switch {
	case by == nil && x.Kind() == value.String && y.Kind() == value.String:
		return text.Compare(x.Str(), y.Str()) < 0
	case x == js.Hole || y == js.Hole: // holes go last, after undefined
		return x != js.Hole
	case x == js.Undefined || y == js.Undefined:
		return x != js.Undefined
	case by == nil:
		return text.Compare(js.ToString(e, x), js.ToString(e, y)) < 0
	}
	// Rhino asks whether the earlier element is the greater, so a function that gives a > b sorts too.
	sign := js.ToNumber(e, js.Call(e, by, y, x))
	return sign > 0 || math.IsNaN(sign)
}
