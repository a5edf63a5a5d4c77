package builtin

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareArray(lib *rt.Library) {
	c := lib.Class(js.ArrayClass)
	spreading := func(f func(*rt.Env, *js.Array, []value.Value) value.Value, result *rt.Class) *rt.Impl {
		return rt.Variadic(func(e *rt.Env, args []value.Value) value.Value {
			return f(e, args[0].Object().(*js.Array), args[1:])
		}, rt.Any, rt.Any).Returns(result.Type())
	}
	c.New("An array of some elements, or an empty one of a length.", rt.Variadic(construct, rt.Any))
	c.Static("isArray", "Whether a value is an array.", rt.Pure1(func(v value.Value) bool { return InstanceOf(v, "Array") }))
	c.Method("push", "Adds elements at the end, and gives the new length.", rt.Fn2(pushOne), spreading(push, rt.Double)).Mutates()
	c.Method("unshift", "Adds elements at the start, and gives the new length.", rt.Fn2(func(e *rt.Env, a *js.Array, item value.Value) float64 {
		return unshift(e, a, []value.Value{item}).Double()
	}), spreading(unshift, rt.Double)).Mutates()
	c.Method("pop", "Takes out the last element.", rt.Fn1(pop)).Mutates()
	c.Method("shift", "Takes out the first element.", rt.Pure1(shift)).Mutates()
	c.Method("splice", "Takes out some elements from a position on, puts others there, and gives those taken.", spreading(splice, js.ArrayClass)).Mutates()
	c.Method("reverse", "Turns the array round.", rt.Fn1(reverse)).Mutates()
	c.Method("fill", "Puts a value in every place, or in those between two positions.", rt.Fn4(fill)).Mutates()
	c.Method("concat", "A new array with more elements, or those of other arrays, at its end.", spreading(concatArrays, js.ArrayClass))
	c.Method("flat", "A new array with the elements of the arrays in it in their place, to a depth.", rt.Fn2(func(e *rt.Env, a *js.Array, depth value.Value) *js.Array {
		return flatten(e, js.MakeArray(e, 0), a, optional(e, depth, 1))
	}))
	c.Method("at", "The element at a position; a negative one counts from the end.", rt.Pure2(func(a *js.Array, i float64) value.Value {
		return a.At(counted(i, len(a.Items)))
	}))
	c.Method("slice", "A new array of the elements between two positions.", rt.Fn3(sliceArray))
	c.Method("join", "The elements as text, with commas or a separator between them.", rt.Fn2(joinWith), rt.Fn2(join))
	c.Method("indexOf", "Where an element first is, from a position on, or -1.", rt.Fn3(indexOfItem))
	c.Method("lastIndexOf", "Where an element last is, up to a position, or -1.", spreading(lastIndexOfItem, rt.Double))
	c.Method("includes", "Whether an element is there, from a position on.", rt.Fn3(includesItem))
}

// CopyArray returns a new array of some elements.
func CopyArray(e *rt.Env, items []value.Value) *js.Array {
	e.Grow(rt.ItemBytes * (len(items) + 2))
	a := js.MakeArray(e, len(items))
	a.Items = append(a.Items, items...)
	return a
}

// Spread adds elements to an array, with undefined for a hole, and returns that.
func Spread(e *rt.Env, into *js.Array, items []value.Value) *js.Array {
	for i := range items {
		into.Push(e, (&js.Array{Items: items}).At(i))
	}
	return into
}

func construct(e *rt.Env, args []value.Value) *js.Array {
	if len(args) != 1 || args[0].Kind() != value.Double {
		return CopyArray(e, args)
	}
	a := js.MakeArray(e, 0)
	setLength(e, a, args[0].Double())
	return a
}

func setLength(e *rt.Env, a *js.Array, length float64) {
	if length != float64(uint32(js.ToInt32(length))) {
		panic(js.Errorf(js.RangeError, "Invalid array length"))
	}
	a.SetLength(e, int(length))
}

// replaceItems puts items in the place of those from from up to to.
func replaceItems(e *rt.Env, a *js.Array, from, to int, items []value.Value) {
	rt.CheckItems(len(a.Items) + len(items))
	e.Grow(rt.ItemBytes * len(items))
	e.Work((len(a.Items) - to) / 16)
	a.Items = slices.Replace(a.Items, from, to, items...)
}

func pushOne(e *rt.Env, a *js.Array, item value.Value) float64 {
	a.Push(e, item)
	return float64(len(a.Items))
}

func push(e *rt.Env, a *js.Array, items []value.Value) value.Value {
	replaceItems(e, a, len(a.Items), len(a.Items), items)
	return number(len(a.Items))
}

func unshift(e *rt.Env, a *js.Array, items []value.Value) value.Value {
	a.Prepend(e, items)
	return number(len(a.Items))
}

func pop(e *rt.Env, a *js.Array) value.Value {
	last := a.At(len(a.Items) - 1)
	a.Resize(e, max(len(a.Items)-1, 0))
	return last
}

func shift(a *js.Array) value.Value {
	first := a.At(0)
	a.Items = a.Items[min(1, len(a.Items)):]
	return first
}

func splice(e *rt.Env, a *js.Array, args []value.Value) value.Value {
	start, count := js.ToNumber(e, js.Arg(args, 0)), theEnd
	if len(args) != 1 {
		count = js.ToNumber(e, js.Arg(args, 1))
	}
	from := fromEither(start, len(a.Items))
	to := from + within(count, len(a.Items)-from)
	taken := CopyArray(e, a.Items[from:to])
	replaceItems(e, a, from, to, args[min(2, len(args)):])
	return value.OfObject(taken)
}

func reverse(e *rt.Env, a *js.Array) *js.Array {
	e.Work(len(a.Items) / 4)
	slices.Reverse(a.Items)
	return a
}

func fill(e *rt.Env, a *js.Array, item value.Value, from float64, to value.Value) *js.Array {
	end := fromEither(optional(e, to, theEnd), len(a.Items))
	e.Work(end / 4)
	for i := fromEither(from, len(a.Items)); i < end; i++ {
		a.Items[i] = item
	}
	return a
}

func concatArrays(e *rt.Env, a *js.Array, more []value.Value) value.Value {
	joined := CopyArray(e, a.Items)
	for _, v := range more {
		if other := AsArray(e, v); other != nil {
			push(e, joined, other.Items)
		} else {
			joined.Push(e, v)
		}
	}
	return value.OfObject(joined)
}

func flatten(e *rt.Env, into, from *js.Array, depth float64) *js.Array {
	e.Enter()
	for _, item := range from.Items {
		if inner := AsArray(e, item); inner != nil && depth >= 1 {
			flatten(e, into, inner, depth-1)
		} else if item != js.Hole {
			into.Push(e, item)
		}
		e.Work(1)
	}
	e.Leave()
	return into
}

func sliceArray(e *rt.Env, a *js.Array, from float64, to value.Value) *js.Array {
	end := fromEither(optional(e, to, theEnd), len(a.Items))
	return CopyArray(e, a.Items[min(fromEither(from, len(a.Items)), end):end])
}

func joinWith(e *rt.Env, a *js.Array, separator string) string {
	return e.String(a.AppendJoined(e, e.Buffer(), separator))
}

func join(e *rt.Env, a *js.Array, separator value.Value) string {
	if separator == js.Undefined {
		return joinWith(e, a, ",")
	}
	return joinWith(e, a, js.ToString(e, separator))
}

func indexOfItem(e *rt.Env, a *js.Array, item value.Value, from float64) float64 {
	e.Work(len(a.Items) / 4)
	for i := fromEither(from, len(a.Items)); i < len(a.Items); i++ {
		if js.StrictEqual(a.Items[i], item) {
			return float64(i)
		}
	}
	return -1
}

func lastIndexOfItem(e *rt.Env, a *js.Array, args []value.Value) value.Value {
	from := theEnd
	if len(args) > 1 {
		from = js.ToInteger(js.ToNumber(e, args[1]))
	}
	if from < 0 {
		from += float64(len(a.Items))
	}
	e.Work(len(a.Items) / 4)
	i := within(from+1, len(a.Items)) - 1
	for i >= 0 && !js.StrictEqual(a.Items[i], js.Arg(args, 0)) {
		i--
	}
	return number(i)
}

func includesItem(e *rt.Env, a *js.Array, item value.Value, from float64) bool {
	isNaN := func(v value.Value) bool { return v.Kind() == value.Double && math.IsNaN(v.Double()) }
	e.Work(len(a.Items) / 4)
	for i := fromEither(from, len(a.Items)); i < len(a.Items); i++ {
		if js.StrictEqual(a.At(i), item) || isNaN(item) && isNaN(a.At(i)) {
			return true
		}
	}
	return false
}
