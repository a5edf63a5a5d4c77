package java

import (
	"math"
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Foreign is an object of goja's, which is looked into only if a parameter needs that.
type Foreign interface {
	js.Host
	// Like returns the class that it would have in package js.
	Like() *rt.Class
	// Open returns an instance of that class, in which any other object is Foreign. Copy leaves none so.
	Open() any
	Copy() value.Value
}

func opened(v value.Value) any {
	if o, ok := v.Object().(Foreign); ok {
		return o.Open()
	}
	return v.Object()
}

// scripted is a script's own object as Java holds it.
type scripted struct{ v value.Value }

var scriptedClass = rt.NewClass("org.mozilla.javascript.NativeObject")

func (*scripted) Class() *rt.Class   { return scriptedClass }
func (*scripted) Hash(*rt.Env) int32 { return 0 }

func (s *scripted) AppendText(e *rt.Env, dst []byte) []byte { return js.AppendString(e, dst, s.v) }

func (s *scripted) Equal(_ *rt.Env, other value.Value) bool {
	o, ok := other.Object().(*scripted)
	return ok && js.StrictEqual(s.v, o.v)
}

// element converts a value for an array of a class.
func element(e *rt.Env, v value.Value, class *rt.Class, primitive bool) value.Value {
	var a argument
	a.classify(e, v, value.Nil)
	to := rt.Type{Class: class, Nullable: !primitive}
	if weight(a, to) == unfit {
		panic(js.Errorf(js.InternalError, "Cannot convert %s to %s", js.ToString(e, v), class.Name))
	}
	return coerce(e, &a, to)
}

// elements is element for each of those of a script's array.
func elements(e *rt.Env, array value.Value, class *rt.Class, primitive bool) []value.Value {
	from := opened(array).(*js.Array).Dense(e)
	e.Grow(len(from.Items) * rt.ItemBytes)
	e.Enter()
	items := make([]value.Value, len(from.Items))
	for i := range items {
		items[i] = element(e, from.At(i), class, primitive)
	}
	e.Leave()
	return items
}

// spread returns the variadic arguments of m that an array stands for.
func spread(e *rt.Env, array *argument, m *rt.Impl) (items []value.Value) {
	each := m.Params[len(m.Params)-1]
	switch {
	case array.sort == anArray:
		items = elements(e, array.script, each.Class, false)
	case m.TakesArray:
		return []value.Value{array.held}
	default:
		items = slices.Clone(array.held.Object().(rt.Spreader).Spread())
	}
	for i, item := range items {
		items[i] = rt.Convert(e, item, each)
	}
	return items
}

// coerce converts an argument for a parameter that it suits.
func coerce(e *rt.Env, a *argument, to rt.Type) value.Value {
	want := to.Class
	switch {
	case a.sort == aNull:
		return rt.Convert(e, value.Nil, to)
	case a.class == want:
		return a.held
	case a.sort == anUndefined:
		return value.OfString("undefined")
	case a.sort <= aDate && a.class.Is(want):
		return a.held
	case want == rt.String:
		return value.OfString(js.ToString(e, a.script))
	case want == jdate.DateClass:
		return newDate(e, js.DateOf(e, spelledDate(a.held.Str())))
	case want == rt.Character && a.held.Kind() == value.String && text.Len(a.held.Str()) == 1:
		c, _ := e.Text.CharAt(a.held.Str(), 0)
		return value.OfChar(c)
	case ranks[want.Kind()] > 0:
		return narrow(e, a, want)
	}
	return coerceObject(e, a.script, a.sort == anArray, want)
}

func coerceObject(e *rt.Env, v value.Value, isArray bool, want *rt.Class) value.Value {
	switch class, primitive := jcollect.ElementOf(want); {
	case want == rt.Object:
		return value.OfObject(&scripted{v})
	case jcollect.MapClass.Is(want):
		entries := jcollect.NewLinkedMap(e)
		if o, ok := opened(v).(*js.Object); ok {
			for _, m := range o.Members() {
				entries.Put(e, value.OfString(m.Name), element(e, m.Value, rt.Object, false))
			}
		}
		return value.OfObject(entries)
	case !isArray:
		return implementation(e, v)
	case class != nil:
		return value.OfObject(jcollect.NewArray(class, primitive, elements(e, v, class, primitive)))
	}
	// The list is a copy, so a change to it must fail.
	return value.OfObject(jcollect.FrozenList(elements(e, v, rt.Object, false)))
}

// narrow makes a primitive number or character of an argument. A fraction is dropped, and what doesn't fit is an error.
func narrow(e *rt.Env, a *argument, want *rt.Class) value.Value {
	to, n := want.Kind(), a.held
	if !n.Kind().IsNumber() {
		n = value.OfDouble(js.ToNumber(e, a.script))
	}
	if to.IsFloat() || to == value.Long && n.Kind().IsInteger() {
		return rt.CastNumber(n, to)
	}
	var narrowed value.Value
	if to == value.Char {
		narrowed = value.OfChar(uint16(n.AsInt()))
	} else {
		narrowed = rt.CastNumber(n, to)
	}
	if narrowed.AsDouble() != math.Trunc(n.AsDouble()) {
		panic(js.Errorf(js.InternalError, "Cannot convert %s to %s", js.ToString(e, a.script), want.Name))
	}
	return narrowed
}

// implementation returns a function, or the first method of an object, as an instance of a functional interface.
func implementation(e *rt.Env, v value.Value) value.Value {
	found := opened(v)
	if o, ok := found.(*js.Object); ok && len(o.Members()) > 0 {
		found = opened(o.Members()[0].Value)
	}
	f, ok := found.(*rt.Closure)
	if !ok {
		panic(js.Errorf(js.InternalError, "a function is needed, not %s", js.ToString(e, v)))
	}
	return value.OfObject(rt.NewClosure(e, 1, func(args []value.Value) value.Value {
		base := e.Push()
		for _, arg := range args {
			e.Push(handed(e, arg))
		}
		result := js.CallOn(e, f, v, e.Pushed(base)...)
		if e.Pop(base); result == js.Undefined {
			return value.Nil
		}
		return element(e, result, rt.Object, false)
	}))
}

// handed returns what Java gives a script's function: strings and numbers as its own, and the rest as Java objects.
func handed(e *rt.Env, v value.Value) value.Value {
	switch k := v.Kind(); {
	case k.IsText():
		return value.OfString(v.Str())
	case isPrimitive(k) && k != value.Char:
		return unboxed(v)
	}
	return Wrap(e, v)
}
