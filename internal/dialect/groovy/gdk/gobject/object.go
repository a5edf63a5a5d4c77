// Package gobject declares what Groovy gives every object, and the classes of the language itself:
// null, closures, enums, exceptions and classes.
package gobject

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/javalib/jobject"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Declare adds the classes to a library.
func Declare(lib *rt.Library) {
	jobject.Declare(lib, ops.Text)
	jobject.DeclareObject(lib.Class(rt.Null), ops.Text)
	for _, class := range []*rt.Class{rt.Object, rt.Null} {
		declareObject(lib.Class(class))
	}
	lib.Class(rt.GString)
	lib.Class(rt.Null).Method("plus", "The text null followed by another text.",
		rt.Fn2(func(e *rt.Env, _ value.Value, s string) string { return e.Concat("null", s) }))
	declareClass(lib.Class(rt.ClassClass))
	declareEnum(lib.Class(rt.EnumClass))
	declareExceptions(lib)
	declareClosure(lib)
	declarePrinting(lib)
	declareRowFunctions(lib)
}

// declareRowFunctions describes the two functions that the compiler turns into statements.
func declareRowFunctions(lib *rt.Library) {
	lowered := func(*rt.Env, []value.Value) value.Value {
		panic(rt.Unsupportedf("calling emit or skip through a method reference"))
	}
	lib.Global("emit", "Outputs a row now: the current one, with the fields that a record names replaced.",
		rt.FnN(lowered, jcollect.MapClass.Type()).Returns(rt.Null.Type())).Own().Volatile()
	lib.Global("skip", "Keeps the current row from being output. The script goes on, and may still emit others.",
		rt.FnN(lowered).Returns(rt.Null.Type())).Own().Volatile()
}

func declareObject(c rt.Decl) {
	c.Method("inspect", "The value as Groovy source would spell it.", rt.Fn1(func(e *rt.Env, v value.Value) string {
		return e.String(appendInspected(e, e.Buffer(), v))
	})).Example(`[a: 'x', b: 1].inspect()`, "['a':'x', 'b':1]")
	c.Method("is", "Whether two values are the same object.", rt.Fn2(ops.Identical)).Example(`[].is([])`, "false")
	c.Method("asBoolean", "Groovy truth.", rt.Fn1(asBoolean)).Example(`''.asBoolean()`, "false")
	c.Method("asType", "The operator as.", rt.Fn2(ops.As)).Example(`'12'.asType(Integer) + 1`, "13")
	c.Method("isCase", "Whether a switch would take this as a match for a value.", rt.Fn2(isCase)).Example(`1.isCase(1.0)`, "true")
	c.Method("with", "Calls a closure with the value, whose methods and properties it can use by their bare names.",
		rt.Fn2(func(_ *rt.Env, v value.Value, f *rt.Closure) value.Value { return f.Call1(v) })).
		Example(`'abc'.with { toUpperCase() + length() }`, "ABC3")
	c.Method("tap", "The same as with, but gives the value itself.",
		rt.Fn2(func(_ *rt.Env, v value.Value, f *rt.Closure) value.Value { f.Call1(v); return v })).
		Example(`[].tap { add(1) }`, "[1]")
}

func asBoolean(e *rt.Env, v value.Value) bool {
	switch o := v.Object().(type) {
	case nil, jcollect.Collection, *jcollect.Map:
		return ops.Truth(e, v)
	case *jcollect.Iterator:
		return o.HasNext()
	case jnumber.Counter:
		return !o.IsZeroCount()
	}
	return !rt.ClassOf(v).Is(rt.CharSequence) || rt.Text(e, v) != ""
}

func isCase(e *rt.Env, label, v value.Value) bool {
	switch label.Object().(type) {
	case nil, *rt.Class, *rt.Closure, *ranges.Range:
		return ops.IsCase(e, label, v)
	}
	return rt.Equal(e, label, v)
}

var escapes = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\t", `\t`, "\r", `\r`, "\b", `\b`, "\f", `\f`, "'", `\'`)

func appendInspected(e *rt.Env, dst []byte, v value.Value) []byte {
	e.Enter()
	defer e.Leave()
	rt.CheckText(len(dst))
	switch o := v.Object().(type) {
	case *ranges.Range:
		return o.AppendEnds(e, dst, appendInspected)
	case *jcollect.Map:
		if o.Len() == 0 {
			return append(dst, "[:]"...)
		}
		before := "["
		for key, item := range o.All(e) {
			dst = appendInspected(e, append(appendInspected(e, append(dst, before...), key), ':'), item)
			before = ", "
		}
		return append(dst, ']')
	case jcollect.Collection:
		dst = append(dst, '[')
		for i, item := range o.Elements(e) {
			if i > 0 {
				dst = append(dst, ", "...)
			}
			dst = appendInspected(e, dst, item)
		}
		return append(dst, ']')
	}
	if v.Kind() == value.GString {
		return append(append(append(dst, '"'), v.Str()...), '"')
	}
	if v.Kind().IsText() {
		return append(append(append(dst, '\''), escapes.Replace(v.Str())...), '\'')
	}
	return ops.AppendText(e, dst, v)
}

func declareClass(c rt.Decl) {
	c.Method("isInstance", "Whether a value is an instance of the class.",
		rt.Fn2(func(e *rt.Env, c *rt.Class, v value.Value) bool { return ops.InstanceOf(e, v, c) })).
		Example(`Number.isInstance(1)`, "true")
}

func declareEnum(c rt.Decl) {
	neighbour := func(step int) *rt.Impl {
		return rt.Pure1(func(o rt.Enumerated) value.Value {
			_, ordinal := o.Constant()
			all := o.Class().Enum().Constants
			return all[(ordinal+step+len(all))%len(all)]
		})
	}
	c.Method("next", "The next constant; after the last, the first.", neighbour(1)).Example("enum Size { S, M }\nSize.M.next()", "S")
	c.Method("previous", "The constant before; before the first, the last.", neighbour(-1))
}

// scriptsExceptions are those that only scripts throw.
var scriptsExceptions = []*rt.Class{
	rt.NewClass("java.io.FileNotFoundException", rt.IOException),
	rt.NewClass("java.lang.InterruptedException", rt.CheckedException),
	rt.NewClass("java.lang.CloneNotSupportedException", rt.CheckedException),
	rt.NewClass("java.lang.SecurityException", rt.RuntimeException),
}

func declareExceptions(lib *rt.Library) {
	for _, class := range scriptsExceptions {
		lib.Class(class)
	}
	for _, class := range rt.Exceptions {
		lib.Class(class)
	}
	lib.Class(ops.PowerAssertion)
}
