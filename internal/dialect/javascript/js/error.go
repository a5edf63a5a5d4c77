package js

import (
	"fmt"
	"strings"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// ErrorName names a kind of error.
type ErrorName string

// The language's errors, and the two that Rhino adds.
const (
	Error          ErrorName = "Error"
	EvalError      ErrorName = "EvalError"
	RangeError     ErrorName = "RangeError"
	ReferenceError ErrorName = "ReferenceError"
	SyntaxError    ErrorName = "SyntaxError"
	TypeError      ErrorName = "TypeError"
	URIError       ErrorName = "URIError"
	// InternalError is what a script catches from a function of its host.
	InternalError ErrorName = "InternalError"
	// JavaException is what a script catches from a Java method.
	JavaException ErrorName = "JavaException"
)

// Thrown is the class of the exceptions that carry a JavaScript value.
var Thrown = rt.NewClass("JavaScript error", rt.RuntimeException)

// NewError is new Error(message), for any kind of error.
func NewError(name ErrorName, message string) *Object { return &Object{Error: name, Message: message} }

// MakeError is NewError for an error that lasts as long as the row's other objects.
func MakeError(e *rt.Env, name ErrorName, message string) *Object {
	o := MakeObject(e)
	o.Error, o.Message = name, message
	return o
}

// Errorf returns an error to panic with, which scripts can catch.
func Errorf(name ErrorName, format string, args ...any) *rt.Exception {
	message := fmt.Sprintf(format, args...)
	return carry(value.OfObject(NewError(name, message)), string(name)+": "+message)
}

// Throw returns what to panic with for `throw v`.
func Throw(e *rt.Env, v value.Value) *rt.Exception {
	if o, ok := v.Object().(*Object); ok {
		return carry(v, o.Describe(e))
	}
	return carry(v, ToString(e, v))
}

func carry(v value.Value, text string) *rt.Exception {
	x := rt.NewException(Thrown)
	text = strings.Clone(text)
	x.Message, x.Fields = value.OfString(text), []value.Value{v}
	if text != "" {
		return x.ExplainLater(func() string { return text })
	}
	return x
}

// Caught returns what a catch clause sees of an exception.
func Caught(e *rt.Env, x *rt.Exception) value.Value {
	if x.Class() == Thrown {
		return x.Fields[0]
	}
	return value.OfObject(&Object{Error: JavaException, Message: string(x.AppendText(e, nil)), Exception: x})
}

func (o *Object) errorProperty(key string) value.Value {
	switch key {
	case "name":
		return value.OfString(string(o.Error))
	case "message":
		return value.OfString(o.Message)
	case "constructor":
		return value.OfObject(&Native{string(o.Error)})
	case "stack":
		panic(rt.Unsupportedf("reaching an error's stack by a computed name"))
	}
	return Inherited(key)
}
