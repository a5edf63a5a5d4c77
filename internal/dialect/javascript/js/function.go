package js

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// TakesThis is the Arity of a function that uses this, which it is given before its arguments. It is Hole in a plain call.
const TakesThis = -1

// Call calls a function.
func Call(e *rt.Env, f *rt.Closure, args ...value.Value) value.Value {
	switch {
	case f.Arity == 1 && len(args) >= 1:
		return f.Call1(args[0])
	case f.Arity == 2 && len(args) >= 2:
		return f.Call2(args[0], args[1])
	}
	return CallOn(e, f, Hole, args...)
}

// CallOn calls a function as a method of an object.
func CallOn(e *rt.Env, f *rt.Closure, this value.Value, args ...value.Value) value.Value {
	base := e.Push()
	if f.Arity == TakesThis {
		e.Push(this)
	}
	e.Push(args...)
	result := f.Call(e.Pushed(base))
	e.Pop(base)
	return result
}
