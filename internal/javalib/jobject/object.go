// Package jobject declares what all of Java's objects have, and the classes of the language itself: Class, Enum,
// the exceptions, and System's streams.
package jobject

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Text is how a dialect makes text of any value.
type Text func(*rt.Env, value.Value) string

// Declare adds the classes to a library.
func Declare(lib *rt.Library, text Text) {
	DeclareObject(lib.Class(rt.Object), text)
	lib.Class(rt.Comparable).Method("compareTo", "Negative, zero or positive as the value comes before, with or after another.",
		rt.Fn2(func(e *rt.Env, a, b value.Value) int32 { return int32(rt.Compare(e, a, b)) }))
	declareClass(lib.Class(rt.ClassClass))
	declareEnum(lib.Class(rt.EnumClass))
	declareExceptions(lib, text)
	declareStreams(lib, text)
}

// DeclareObject gives a class the methods of Object.
func DeclareObject(c rt.Decl, text Text) {
	c.Method("toString", "The value as text.", rt.Fn1(text)).Example(`[a: [1, null]].toString()`, "[a:[1, null]]")
	c.Method("equals", "Java's equality, under which 1 and 1L differ.", rt.Fn2(rt.Equal)).Example(`null.equals(null)`, "true")
	c.Method("hashCode", "Java's hash code.", rt.Fn1(rt.Hash))
	c.Method("getClass", "The value's class.", rt.Pure1(classOf)).Example(`1.5.getClass().simpleName`, "BigDecimal")
}

func classOf(v value.Value) *rt.Class {
	switch {
	case v.Kind() != value.Exact:
		return rt.ClassOf(v)
	case v.IsIntegral():
		return rt.Long
	}
	return rt.BigDecimal
}

func declareClass(c rt.Decl) {
	c.Method("getName", "The class's full name.", rt.Pure1(func(c *rt.Class) string { return c.Name })).
		Example(`'a'.class.name`, "java.lang.String")
	c.Method("getSimpleName", "The class's name without its package.", rt.Pure1((*rt.Class).Simple)).
		Example(`[:].getClass().simpleName`, "LinkedHashMap")
	c.Method("isAssignableFrom", "Whether another class is this one or inherits from it.",
		rt.Pure2(func(c, other *rt.Class) bool { return other.Is(c) })).Example(`List.isAssignableFrom(ArrayList)`, "true")
	c.Method("isArray", "Whether the class is that of an array.", rt.Pure1(func(c *rt.Class) bool { return c.Is(rt.Array) })).
		Example(`'a b'.split().class.isArray()`, "true")
	c.Method("isEnum", "Whether the class is an enum.", rt.Pure1(func(c *rt.Class) bool { return c.Constants != nil }))
}

func declareEnum(c rt.Decl) {
	c.Method("name", "The constant's name.", rt.Pure1(func(o rt.Enumerated) string {
		name, _ := o.Constant()
		return name
	})).Example("enum Size { S, M }\nSize.M.name()", "M")
	c.Method("ordinal", "The constant's position, from 0.", rt.Pure1(func(o rt.Enumerated) int32 {
		_, ordinal := o.Constant()
		return int32(ordinal)
	})).Example("enum Size { S, M }\nSize.M.ordinal()", "1")
}

func declareExceptions(lib *rt.Library, text Text) {
	for _, class := range rt.Exceptions {
		if strings.HasPrefix(class.Name, "java.") {
			lib.Class(class)
		}
	}
	c := lib.Class(rt.Throwable)
	c.Method("getMessage", "The exception's message, or null.", rt.Pure1(func(x *rt.Exception) value.Value { return x.Message }).Returns(rt.String.OrNull())).
		Example(`new IllegalStateException('no stock').message`, "no stock")
	c.Method("getLocalizedMessage", "The same as getMessage.",
		rt.Fn1(func(e *rt.Env, x value.Value) value.Value { return e.Invoke(x, "getMessage") }))
	c.Method("getCause", "The exception that caused this one, or null.", rt.Pure1(func(x *rt.Exception) value.Value { return x.Cause }).Returns(rt.Throwable.OrNull())).
		Example(`new RuntimeException('outer', new Exception('inner')).cause.message`, "inner")
	c.Method("initCause", "Sets the cause.", rt.Pure2(func(x, cause *rt.Exception) *rt.Exception {
		x.Cause = value.OfObject(cause)
		return x
	})).Mutates()
	c.Method("printStackTrace", "Writes the exception to the run's log.", rt.Proc1(text.line)).Prints()
}
