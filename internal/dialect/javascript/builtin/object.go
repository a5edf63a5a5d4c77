package builtin

import (
	"strconv"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareObject(lib *rt.Library) {
	c := lib.Class(js.ObjectClass)
	listing := func(name, doc string, item func(e *rt.Env, o, key value.Value) value.Value) {
		c.Static(name, doc, rt.Fn1(func(e *rt.Env, o value.Value) *js.Array {
			if js.IsNullish(o) {
				panic(notAnObject())
			}
			keys := Keys(e, o)
			for i, key := range keys.Items {
				keys.Items[i] = item(e, o, key)
			}
			return keys
		}))
	}
	c.Static("assign", "Copies the properties of other objects to the first, and gives that.", rt.Variadic(AssignAll, rt.Any, rt.Any)).Mutates()
	c.Static("fromEntries", "An object of some pairs of a name and a value.", rt.Fn1(func(e *rt.Env, pairs value.Value) *js.Object {
		o := js.MakeObject(e)
		eachPair(e, pairs, func(key, v value.Value) { o.Set(e, js.ToString(e, key), v) })
		return o
	}))
	listing("keys", "The names of an object's properties.", func(_ *rt.Env, _, key value.Value) value.Value { return key })
	listing("values", "The values of an object's properties.", Element)
	listing("entries", "An object's properties, each as [name, value].", func(e *rt.Env, o, key value.Value) value.Value {
		return value.OfObject(CopyArray(e, []value.Value{key, Element(e, o, key)}))
	})

	all := lib.Class(rt.Object)
	all.Method("hasOwnProperty", "Whether the value itself has a property.", rt.Fn2(HasOwn))
	all.Method("valueOf", "The value itself.", rt.Pure1(func(v value.Value) value.Value { return v }))
	all.Method("toString", "The value as text.", rt.Fn1(func(e *rt.Env, v value.Value) string {
		if o, ok := v.Object().(*js.Object); ok {
			return o.Describe(e)
		}
		return js.ToString(e, v)
	}))
}

// AssignAll is Object.assign.
func AssignAll(e *rt.Env, args []value.Value) value.Value {
	if js.IsNullish(args[0]) {
		panic(notAnObject())
	}
	for _, from := range args[1:] {
		for _, key := range Keys(e, from).Items {
			Assign(e, args[0], key, Element(e, from, key))
		}
	}
	return args[0]
}

// Tag is Object.prototype.toString.call(v).
func Tag(e *rt.Env, v value.Value) string {
	tag := "Object"
	switch class := rt.ClassOf(js.Unwrap(v)); {
	case class == rt.Null:
		tag = "Null"
	case class == js.UndefinedClass:
		tag = "Undefined"
	case class == rt.Double:
		tag = "Number"
	case class == rt.String, class == rt.Boolean, class == js.DateClass, class.Is(js.TableClass):
		tag = class.Simple()
	case class == js.IteratorClass:
		tag = v.Object().(*js.Iterator).Tag
	case class.Is(RegExpClass):
		tag = "RegExp"
	case js.TypeOf(v) == "function":
		tag = "Function"
	case InstanceOf(v, "Array"):
		tag = "Array"
	case InstanceOf(v, string(js.Error)):
		tag = "Error"
	}
	return e.Concat(e.Concat("[object ", tag), "]")
}

func notAnObject() *rt.Exception {
	return js.Errorf(js.TypeError, "Cannot convert undefined or null to object")
}

// AllKeys returns the names that for-in visits, which are inherited ones too.
func AllKeys(e *rt.Env, v value.Value) *js.Array {
	keys := Keys(e, v)
	o, _ := v.Object().(*js.Object)
	for ; o != nil && o.Proto != nil; o = o.Proto {
		for _, m := range o.Proto.Members() {
			if name := value.OfString(m.Name); !includesItem(e, keys, name, 0) {
				keys.Push(e, name)
			}
		}
	}
	return keys
}

// Visits reports whether for-in gets to a name that AllKeys gave, which it doesn't if that has been deleted.
func Visits(e *rt.Env, v value.Value, key string) bool {
	if o, ok := v.Object().(*js.Object); ok {
		_, ok = o.Find(key)
		return ok
	}
	return HasOwn(e, v, key)
}

// Keys returns the names of a value's own properties.
func Keys(e *rt.Env, v value.Value) *js.Array {
	keys, v := js.MakeArray(e, 0), js.Unwrap(v)
	if o, ok := v.Object().(*java.Object); ok {
		for _, key := range o.Keys() {
			keys.Push(e, value.OfString(key))
		}
	}
	named, _ := v.Object().(*js.Object)
	if a, ok := v.Object().(*js.Array); ok {
		for i, item := range a.Items {
			if item != js.Hole {
				keys.Push(e, value.OfString(strconv.Itoa(i)))
			}
		}
		for _, i := range a.FarIndexes() {
			keys.Push(e, value.OfString(strconv.Itoa(i)))
		}
		named = a.Named
	} else if v.Kind() == value.String {
		for i := range e.Text.Len(v.Str()) {
			keys.Push(e, value.OfString(strconv.Itoa(i)))
		}
	}
	if named != nil {
		for _, m := range named.Members() {
			keys.Push(e, value.OfString(m.Name))
		}
	}
	return keys
}

// HasOwn is v.hasOwnProperty(key).
func HasOwn(e *rt.Env, v value.Value, key string) bool {
	_, ok := own(e, v, key)
	return ok
}

// In is key in v.
func In(e *rt.Env, key, v value.Value) bool {
	if !js.IsObject(v) {
		panic(js.Errorf(js.TypeError, "Value is not an object: %s", js.ToString(e, v)))
	}
	name := js.ToString(e, key)
	if o, ok := v.Object().(*java.Object); ok {
		return o.Has(e, name)
	}
	return Visits(e, v, name) || Property(e, v, name) != js.Undefined
}

// Delete is delete v[key].
func Delete(e *rt.Env, v value.Value, key string) bool {
	switch o := v.Object().(type) {
	case *js.Object:
		o.Delete(key)
		return true
	case *js.Array:
		if i := js.ArrayIndex(key); i >= 0 {
			o.Delete(i)
		} else if o.Named != nil {
			o.Named.Delete(key)
		}
		return key != "length"
	}
	if js.IsNullish(v) {
		panic(notAnObject())
	}
	return !HasOwn(e, v, key)
}

// InstanceOf is v instanceof the global of that name, which Holder or ErrorNames knows.
func InstanceOf(v value.Value, name string) bool {
	if o, ok := v.Object().(*java.Object); ok {
		_, isArray := o.Len()
		return isArray && (name == "Array" || name == "Object") || o.Held.Kind() == value.String && (name == "String" || name == "Object")
	}
	switch o, _ := v.Object().(*js.Object); {
	case !js.IsObject(v):
		return false
	case name == "Object":
		return o == nil || !o.Bare
	case o != nil && o.Error != "":
		return name == string(js.Error) || name == string(o.Error)
	}
	return rt.ClassOf(js.Unwrap(v)).Is(Holder(name))
}
