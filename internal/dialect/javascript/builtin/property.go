package builtin

import (
	"fmt"
	"math"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Unreadable returns the error for reading a property of null or undefined.
func Unreadable(v value.Value, name string) *rt.Exception {
	name, what := strings.Clone(name), nullish(v)
	return js.Errorf(js.TypeError, "Cannot read property '%s' of undefined", name).
		ExplainLater(func() string { return fmt.Sprintf("TypeError: the property %q is read from %s", name, what) })
}

// Uncallable returns the error for calling a method of null or undefined.
func Uncallable(v value.Value, name string) *rt.Exception {
	what := nullish(v)
	return js.Errorf(js.TypeError, "Cannot read property '%s' of undefined or null", name).
		ExplainLater(func() string { return "TypeError: " + name + "() is called on " + what })
}

func nullish(v value.Value) string {
	if v.IsNull() {
		return "null"
	}
	return "undefined"
}

// Property is v.name.
func Property(e *rt.Env, v value.Value, name string) value.Value {
	switch o := v.Object().(type) {
	case *js.Object:
		return o.Get(name)
	case *java.Object:
		return javaProperty(e, o, name)
	}
	if v = js.Unwrap(v); js.IsNullish(v) {
		panic(Unreadable(v, name))
	}
	if found, ok := own(e, v, name); ok {
		return found
	}
	if re, ok := v.Object().(*RegExp); ok && re.property(name) != js.Undefined {
		return re.property(name)
	} else if t, ok := v.Object().(*js.Table); ok && name == "size" {
		return number(t.Size())
	}
	return method(rt.ClassOf(v), name)
}

// own returns a property of the value itself.
func own(e *rt.Env, v value.Value, name string) (value.Value, bool) {
	if v = js.Unwrap(v); v.Kind() == value.String {
		if name == "length" {
			return number(e.Text.Len(v.Str())), true
		}
		unit := Unit(e, v.Str(), float64(js.ArrayIndex(name)))
		return unit, unit != js.Undefined
	}
	switch o := v.Object().(type) {
	case *js.Object:
		if name == "message" && o.Message != "" {
			return o.Get(name), true
		}
		return o.Own(name)
	case *js.Array:
		if i := js.ArrayIndex(name); i >= 0 {
			return o.Own(i)
		} else if name == "length" {
			return number(o.Len()), true
		} else if o.Named != nil {
			return o.Named.Own(name)
		}
	case *java.Object:
		return js.Undefined, o.Has(e, name)
	case *RegExp:
		return o.lastIndex, name == "lastIndex"
	case *rt.Closure, *js.Native:
		if name == "length" || name == "name" || name == "prototype" {
			panic(rt.Unsupportedf("the property %s of a function that is held in a variable", name))
		}
	}
	return js.Undefined, false
}

// Length is v.length.
func Length(e *rt.Env, v value.Value) value.Value {
	if v = js.Unwrap(v); v.Kind() == value.String {
		return number(e.Text.Len(v.Str()))
	}
	if a, ok := v.Object().(*js.Array); ok {
		return number(a.Len())
	} else if o, ok := v.Object().(*java.Object); ok {
		if n, isArray := o.Len(); isArray {
			return number(n)
		}
	}
	return Property(e, v, "length")
}

// asIndex returns the array index that a number is, or -1.
func asIndex(f float64) int {
	if i := int(f); f >= 0 && f < 1<<32-1 && float64(i) == f {
		return i
	}
	return -1
}

// Unit is s[position].
func Unit(e *rt.Env, s string, position float64) value.Value {
	if i := asIndex(position); i >= 0 {
		if c, ok := e.Text.CharAt(s, i); ok {
			return value.OfString(char(e, c))
		}
	}
	return js.Undefined
}

// UnitCode is the number of s[position], or NaN.
func UnitCode(e *rt.Env, s string, position float64) float64 {
	if c, ok := e.Text.CharAt(s, asIndex(position)); ok {
		return float64(c)
	}
	return math.NaN()
}

// Item is a[position].
func Item(e *rt.Env, a *js.Array, position float64) value.Value {
	if i := asIndex(position); i >= 0 || a.Named == nil {
		return a.At(i)
	}
	return a.Named.Get(NumberText(e, position))
}

// Element is v[key].
func Element(e *rt.Env, v, key value.Value) value.Value {
	if key.Kind() == value.Double {
		if a, ok := v.Object().(*js.Array); ok {
			return Item(e, a, key.Double())
		} else if v.Kind() == value.String {
			return Unit(e, v.Str(), key.Double())
		} else if o, ok := v.Object().(*java.Object); ok {
			if n, isArray := o.Len(); isArray && asIndex(key.Double()) >= 0 {
				return javaItem(e, o, int(key.Double()), n)
			}
		}
	}
	if key.Kind() != value.String {
		return Property(e, v, js.ToString(e, key))
	} else if o, ok := v.Object().(*js.Object); ok {
		return o.Get(key.Str())
	}
	if a, ok := v.Object().(*js.Array); ok && js.ArrayIndex(key.Str()) >= 0 { // as in a for-in
		return a.At(js.ArrayIndex(key.Str()))
	}
	return Property(e, v, key.Str())
}

// Assign is v[key] = to.
func Assign(e *rt.Env, v, key, to value.Value) {
	if a, ok := v.Object().(*js.Array); ok && key.Kind() == value.Double && asIndex(key.Double()) >= 0 {
		a.Put(e, int(key.Double()), to)
		return
	}
	if o, ok := v.Object().(*java.Object); ok && key.Kind() == value.Double && asIndex(key.Double()) >= 0 {
		if _, isArray := o.Len(); isArray {
			o.SetItem(e, int(key.Double()), to)
			return
		}
	}
	name := js.ToString(e, key)
	switch o := v.Object().(type) {
	case *java.Object:
		o.Set(e, name, to)
	case *js.Object:
		if o.Message != "" && name == "message" && !isListed(o, name) && to.Kind() == value.String && to.Str() != "" {
			o.Message = to.Str()
		} else {
			o.Set(e, name, to)
		}
	case *js.Array:
		assignInArray(e, o, name, to)
	default:
		if re, ok := o.(*RegExp); ok && name == "lastIndex" && re.Global() {
			re.lastIndex = to
		} else if js.IsNullish(v) {
			panic(notAnObject().Explain("TypeError: the property %q is set on %s", name, nullish(v)))
		} else if js.IsObject(v) {
			panic(rt.Unsupportedf("setting the property %q of a %s that is held in a variable", name, rt.ClassOf(v).Simple()))
		}
	}
}

func isListed(o *js.Object, name string) bool {
	_, ok := o.Own(name)
	return ok
}

// HidesMethod reports whether compiled code would call the language's method of a name in the place of an array's own.
func HidesMethod(name string) bool {
	return name == "valueOf" || name == "toJSON" || Find(js.ArrayClass, rt.Method, name) != nil && !GivesIterator(name)
}

func assignInArray(e *rt.Env, a *js.Array, name string, to value.Value) {
	switch i := js.ArrayIndex(name); {
	case i >= 0:
		a.Put(e, i, to)
	case name == "length":
		setLength(e, a, js.ToNumber(e, to))
	case js.TypeOf(to) == "function" && HidesMethod(name):
		panic(rt.Unsupportedf("giving an array that is held in a variable its own %s", name))
	case a.Named == nil:
		a.Named = &js.Object{}
		fallthrough
	default:
		a.Named.Set(e, name, to)
	}
}
