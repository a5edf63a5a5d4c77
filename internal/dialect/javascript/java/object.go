// Package java gives scripts Java's classes and Kettle's rows by Rhino's rules, on the values of package js. Both
// tiers call it: the typed tier directly, and goja through package bridge.
package java

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/rowapi"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ObjectClass is the class of *Object.
var ObjectClass = rt.ClassFor[*Object]("Java object")

// Object is a Java value as Rhino shows it: as an object, even if it is a string or a number.
type Object struct{ Held value.Value }

var objects = rt.NewPool[Object]()

// Wrap returns a Java value as a script's.
func Wrap(e *rt.Env, v value.Value) value.Value {
	switch k := v.Kind(); {
	case k == value.Null:
		return v
	case k.IsText():
		v = value.OfString(v.Str())
	}
	if own, ok := v.Object().(*scripted); ok {
		return own.v
	}
	return value.OfObject(objects.Of(e, Object{v}))
}

// WrapDate returns a JavaScript date as Java's, as Kettle gives dates to scripts, and any other value as it is.
func WrapDate(e *rt.Env, v value.Value) value.Value {
	if d, ok := v.Object().(*js.Date); ok {
		return Wrap(e, newDate(e, d))
	}
	return v
}

// newDate takes an invalid date for 1970, as Rhino does.
func newDate(e *rt.Env, d *js.Date) value.Value {
	return value.OfObject(jdate.New(e, jdate.Util, value.OfDouble(d.Millis).AsLong()))
}

// Class implements rt.Instance.
func (*Object) Class() *rt.Class { return ObjectClass }

// Unwrap returns the Java value.
func (o *Object) Unwrap() value.Value { return o.Held }

// Primitive implements js.Host.
func (o *Object) Primitive(e *rt.Env, hint js.Hint) value.Value {
	switch k := o.Held.Kind(); {
	case k == value.String, k == value.Bool && hint == js.NoHint:
		return o.Held
	case k.IsNumber() && hint != js.StringHint:
		return value.OfDouble(o.Held.AsDouble())
	}
	return value.OfString(e.String(o.AppendText(e, e.Buffer())))
}

// Same implements js.Host: two wrappers are equal if they hold the same object, or equal strings or numbers.
func (o *Object) Same(other any) bool {
	p, ok := other.(*Object)
	return ok && (o.Held == p.Held || o.Held.Kind() == value.String && js.StrictEqual(o.Held, p.Held))
}

// EqualText is v == s, and is quickest for one of Java's strings.
func EqualText(e *rt.Env, v value.Value, s string) bool {
	if o, ok := v.Object().(*Object); ok && o.Held.Kind() == value.String {
		return o.Held.Str() == s
	}
	return js.Equal(e, v, value.OfString(s))
}

// Equal implements rt.Equaler, for the added function decode.
func (o *Object) Equal(e *rt.Env, other value.Value) bool {
	p, ok := other.Object().(*Object)
	return ok && o.Held.Kind() == value.Object && rt.Equal(e, o.Held, p.Held)
}

// Hash implements rt.Equaler.
func (o *Object) Hash(e *rt.Env) int32 { return rt.Hash(e, o.Held) }

// AppendText implements rt.Texter.
func (o *Object) AppendText(e *rt.Env, dst []byte) []byte {
	if _, isArray := o.Len(); isArray {
		return o.Elements(e).AppendText(e, dst)
	}
	return rt.AppendText(e, dst, o.Held)
}

// Export implements rt.Exporter.
func (o *Object) Export(e *rt.Env) value.Value { return rt.Export(e, o.Held) }

// Output returns what a script has given for a column of a type, as a value that has no wrapper. An object makes
// its own text, so a BigDecimal keeps its digits, and a Value of compatibility mode gives what its getter for the type does.
func Output(e *rt.Env, v value.Value, as record.Type) value.Value {
	switch o := v.Object().(type) {
	case *Object:
		if field, ok := o.Held.Object().(*rowapi.Value); ok {
			return field.Output(e, as)
		}
		if as != record.String && o.Held.Kind() != value.Char {
			return o.Held
		}
	case Foreign:
		if as != record.String {
			return o.Copy()
		}
	default:
		return js.Unwrap(v)
	}
	return value.OfString(js.ToString(e, v))
}

// JSON returns what JSON.stringify writes in the place of o.
func (o *Object) JSON(e *rt.Env) value.Value {
	if entries, ok := o.Held.Object().(*jcollect.Map); ok {
		made := js.MakeObject(e)
		for key, item := range entries.All(e) {
			if key.Kind().IsText() {
				made.Set(e, key.Str(), Wrap(e, item))
			}
		}
		return value.OfObject(made)
	}
	if elements := o.Elements(e); elements != nil {
		return value.OfObject(elements)
	}
	return o.Primitive(e, js.NoHint)
}

// Get returns a property that isn't a method, and reports whether there is one.
func (o *Object) Get(e *rt.Env, m *Member) (value.Value, bool) {
	list, isList := jcollect.AsList(o.Held)
	switch i := js.ArrayIndex(m.Name); {
	case m.Constant != nil:
		return Constant(m.Constant), true
	case m.getters != nil:
		return m.getters.CallOn(e, o.Held), true
	case isList && m.Name == "length":
		return value.OfDouble(float64(list.Len())), true
	case isList && i >= 0 && i < list.Len():
		return Wrap(e, list.At(e, i)), true
	case looksLikeMethod(m.Name) && o.Held.Kind() == value.Object && !m.Class.Is(jdate.DateClass):
		// Java may well have it, and undefined would let a script that catches errors go on.
		panic(rt.Unsupportedf("the method %s of %s", m.Name, m.Class.Name))
	}
	return js.Undefined, false
}

func looksLikeMethod(name string) bool {
	return name != "toJSON" && slices.ContainsFunc([]string{"get", "set", "is", "to", "add", "remove", "read", "write"}, func(verb string) bool {
		rest, ok := strings.CutPrefix(name, verb)
		return ok && (rest == "" || isClassName(rest))
	})
}

// Member returns what a name stands for in o's class.
func (o *Object) Member(e *rt.Env, name string) *Member { return MemberOf(e, rt.ClassOf(o.Held), name) }

// positions returns the length of an array or a list.
func (o *Object) positions() (int, bool) {
	if n, isArray := o.Len(); isArray {
		return n, true
	}
	if list, ok := jcollect.AsList(o.Held); ok {
		return list.Len(), true
	}
	return 0, false
}

// Has is name in o.
func (o *Object) Has(e *rt.Env, name string) bool {
	if n, ok := o.positions(); ok && js.ArrayIndex(name) >= 0 {
		return js.ArrayIndex(name) < n
	}
	m := o.Member(e, name)
	return m.Callable() || m.Constant != nil || m.Nested != nil || m.getters != nil
}

// Set is o[name] = to.
func (o *Object) Set(e *rt.Env, name string, to value.Value) {
	i := js.ArrayIndex(name)
	if _, isArray := o.Len(); isArray {
		if i >= 0 {
			o.SetItem(e, i, to)
		}
		return
	}
	if n, isList := o.positions(); isList && i >= 0 {
		method := "set"
		if i == n {
			method = "add"
		}
		if change := o.Member(e, method).Methods; change != nil {
			change.CallOn(e, o.Held, value.OfDouble(float64(i)), to)
			return
		}
	}
	m := o.Member(e, name)
	if m.setters == nil {
		panic(js.Errorf(js.InternalError, "the Java class %s has no field %s to set", m.Class.Name, name))
	}
	m.setters.CallOn(e, o.Held, to)
}

// Keys lists the positions of an array or a list. Rhino would list the methods of any other object, which no loop wants.
func (o *Object) Keys() []string {
	n, ok := o.positions()
	if !ok {
		panic(rt.Unsupportedf("listing the members of a %s", rt.ClassOf(o.Held).Name))
	}
	keys := make([]string, n)
	for i := range keys {
		keys[i] = strconv.Itoa(i)
	}
	return keys
}
