// Package js is JavaScript's values on value.Value, with the language's conversions, comparisons and errors.
//
//	undefined   Undefined
//	null        value.Nil
//	boolean     value.Bool
//	number      value.Double; the conversions also take a library's other numbers
//	string      value.String
//	function    *rt.Closure or *Native
//	object      *Object (errors too), *Array, *Date, *Table, *Iterator, *Wrapper, a Host, or a library's rt.Instance
package js

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type undefined struct{ hole bool }

func (*undefined) Class() *rt.Class           { return UndefinedClass }
func (*undefined) Export(*rt.Env) value.Value { return value.Nil }

var (
	// UndefinedClass is the class of Undefined.
	UndefinedClass = rt.NewClass("undefined").Immutable()
	// Undefined is undefined. Compare with ==.
	Undefined = value.OfObject(&undefined{})
	// Hole fills a place of an Array that has no element. Scripts never see it.
	Hole = value.OfObject(&undefined{hole: true})
)

// IsNullish reports whether v is null or undefined.
func IsNullish(v value.Value) bool { return v.IsNull() || v == Undefined }

// IsObject reports whether v is an object or a function.
func IsObject(v value.Value) bool { return v.Kind() == value.Object && v != Undefined }

// Arg returns argument i, or undefined if there are too few.
func Arg(args []value.Value, i int) value.Value {
	if i < len(args) {
		return args[i]
	}
	return Undefined
}

// Native is a function of the language itself that a script has got hold of, as ({}).constructor gives.
// It can be tested and printed, but not called.
type Native struct{ Name string }

// NativeClass is the class of *Native.
var NativeClass = rt.NewClass("native function").Immutable()

// Class implements rt.Instance.
func (*Native) Class() *rt.Class { return NativeClass }

// AppendText implements rt.Texter.
func (f *Native) AppendText(_ *rt.Env, dst []byte) []byte {
	return append(append(append(dst, "function "...), f.Name...), "() { [native code] }"...)
}

// TypeOf is the operator typeof.
func TypeOf(v value.Value) string {
	switch k := v.Kind(); {
	case k == value.Bool:
		return "boolean"
	case k.IsNumber():
		return "number"
	case k.IsText():
		return "string"
	case v == Undefined:
		return "undefined"
	}
	switch v.Object().(type) {
	case *rt.Closure, *Native:
		return "function"
	}
	return "object"
}
