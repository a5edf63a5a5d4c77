package builtin

// This file gives Java's objects their properties and methods, with those of JavaScript's strings and arrays.

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

func declareJavaDate(lib *rt.Library) {
	for name, result := range map[string]*rt.Class{
		"before": rt.Boolean, "after": rt.Boolean, "equals": rt.Boolean, "compareTo": rt.Double, "hashCode": rt.Double, "clone": js.DateClass,
	} {
		lib.Class(js.DateClass).Method(name, "The same as java.util.Date's.", rt.Variadic(func(e *rt.Env, args []value.Value) value.Value {
			return java.CallOnDate(e, args[0].Object().(*js.Date), name, args[1:])
		}, rt.Any, rt.Any).Returns(result.Type()))
	}
}

func javaProperty(e *rt.Env, o *java.Object, name string) value.Value {
	if n, isArray := o.Len(); isArray {
		if i := js.ArrayIndex(name); i >= 0 {
			return javaItem(e, o, i, n)
		} else if name == "length" {
			return number(n)
		}
		return method(js.ArrayClass, name)
	}
	m := o.Member(e, name)
	if m.Callable() || m.Nested != nil {
		return value.OfObject(&js.Native{Name: strings.Clone(name)})
	}
	v, ok := o.Get(e, m)
	if !ok && o.Held.Kind() == value.String {
		return method(rt.String, name)
	}
	return v
}

// JavaException is error.javaException.
func JavaException(e *rt.Env, v value.Value) value.Value {
	if o, ok := v.Object().(*js.Object); ok && o.Exception != nil {
		return java.Wrap(e, value.OfObject(o.Exception))
	}
	return Property(e, v, "javaException")
}

func javaItem(e *rt.Env, array *java.Object, i, length int) value.Value {
	if i >= length {
		return js.Undefined
	}
	return array.Item(e, i)
}

// AsArray returns an array of JavaScript's, a copy of one of Java's, or nil.
func AsArray(e *rt.Env, v value.Value) *js.Array {
	switch o := v.Object().(type) {
	case *js.Array:
		return o.Dense(e)
	case *java.Object:
		if _, isArray := o.Len(); isArray {
			return o.Elements(e)
		}
	}
	return nil
}

// callOnJava is Call for a Java object, which is args[0].
func (m *Method) callOnJava(e *rt.Env, o *java.Object, args []value.Value) value.Value {
	if class := rt.ClassOf(o.Held); class != m.javaClass {
		m.javaClass, m.javaMember = class, java.MemberOf(e, class, m.Name)
		if _, isArray := o.Len(); isArray || !m.javaMember.Callable() {
			m.javaMember = nil
		}
	}
	if m.javaMember != nil {
		return m.javaMember.Call(e, args)
	}
	if o.Held.Kind() == value.String {
		args[0] = o.Held
		return m.Call(e, args)
	}
	copied := AsArray(e, args[0])
	if copied == nil {
		return m.callProperty(e, args)
	}
	length := len(copied.Items)
	args[0] = value.OfObject(copied)
	result := m.Call(e, args)
	if f := Find(js.ArrayClass, rt.Method, m.Name); f == nil || !f.IsMutator {
		return result
	}
	if len(copied.Items) != length {
		panic(js.Errorf(js.TypeError, "a Java array can't change its length"))
	}
	for i := range length {
		o.SetItem(e, i, copied.At(i))
	}
	if result.Object() == copied {
		return value.OfObject(o)
	}
	return result
}
