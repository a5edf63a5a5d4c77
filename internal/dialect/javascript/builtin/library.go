// Package builtin is JavaScript's own library: String, Number, Math, Date, Array, Object, Map, Set, JSON, RegExp, the global
// functions, and the properties of every kind of value. Where Rhino and the standard differ, it follows Rhino.
//
// The last overload of a function takes any arguments, which Invoke converts by the types of its parameters:
// ToString for a String and ToNumber for a Double, with undefined for those that are missing. Any other overload is
// a quicker form for arguments of exactly its number and types. Static functions and constants belong to the class
// that Holder returns. A method of an array expects its receiver to be Dense.
package builtin

import (
	"math"
	"sync"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	library  = rt.NewLibrary(nil)
	declared sync.Once
)

// Library returns the functions.
func Library() *rt.Library {
	declared.Do(func() {
		for _, declare := range []func(*rt.Library){
			declareGlobals, declareURI, declareString, declareNumber, declareMath, declareArray, declareCallbacks,
			declareObject, declareErrors, declareDate, declareJavaDate, declareJSON, declareRegExp, declareTables, declareIterators,
		} {
			declare(library)
		}
	})
	return library
}

var holders = map[string]*rt.Class{
	"Math": rt.NewClass("Math"), "JSON": rt.NewClass("JSON"), "String": rt.String, "Number": rt.Double,
	"Boolean": rt.Boolean, "Date": js.DateClass, "Array": js.ArrayClass, "Object": js.ObjectClass, "RegExp": RegExpClass,
	"Map": js.MapClass, "Set": js.SetClass,
}

// Holder returns the class of a global such as Math or String, or nil.
func Holder(name string) *rt.Class { return holders[name] }

// Find returns a function of Library, or nil. class is nil for an rt.Global. A method may be one that class inherits.
func Find(class *rt.Class, role rt.Role, name string) *rt.Func {
	if impls := Library().Overloads(class, role, name); len(impls) > 0 {
		return impls[0].Func
	}
	return nil
}

// Invoke calls f with any arguments, after the receiver if it is a method.
func Invoke(e *rt.Env, f *rt.Func, args []value.Value) value.Value {
	m := f.Impls[len(f.Impls)-1]
	count := len(m.Params)
	if m.Variadic {
		count = max(count-1, len(args))
	}
	base := e.Push()
	for i := range count {
		switch v, want := js.Arg(args, i), m.Param(i).Class; {
		case want == rt.String && v.Kind() != value.String:
			e.Push(value.OfString(js.ToString(e, v)))
		case want == rt.Double && v.Kind() != value.Double:
			e.Push(value.OfDouble(js.ToNumber(e, v)))
		default:
			e.Push(v)
		}
	}
	result := m.Call(e, e.Pushed(base))
	e.Pop(base)
	return result
}

// within returns f as a position from 0 to size.
func within(f float64, size int) int {
	switch {
	case f >= float64(size):
		return size
	case f > 0:
		return int(f)
	}
	return 0
}

// fromEither is within, where a negative position counts from the end.
func fromEither(f float64, size int) int {
	if f <= -1 {
		f = math.Trunc(f) + float64(size)
	}
	return within(f, size)
}

// counted is fromEither, but gives -1 for a position before the start.
func counted(f float64, size int) int {
	if js.ToInteger(f) < float64(-size) {
		return -1
	}
	return fromEither(f, size)
}

// optional returns an argument as a number, or otherwise if it is undefined.
func optional(e *rt.Env, v value.Value, otherwise float64) float64 {
	if v == js.Undefined {
		return otherwise
	}
	return js.ToNumber(e, v)
}

var theEnd = math.Inf(1)

func number(n int) value.Value { return value.OfDouble(float64(n)) }
