package js

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Host is an object that stands for something outside the language, as a Java object does.
type Host interface {
	rt.Instance
	// Primitive is ToPrimitive.
	Primitive(e *rt.Env, hint Hint) value.Value
	// Same reports whether another object stands for the same thing.
	Same(other any) bool
}

// WrapperClass is the class of *Wrapper.
var WrapperClass = rt.ClassFor[*Wrapper]("wrapper object").Immutable()

// Wrapper is a String, Number or Boolean object, as Kettle makes of each field.
type Wrapper struct{ held value.Value }

var wrappers = rt.NewPool[Wrapper]()

// Wrap returns a string, a number or a boolean as an object, and any other value as it is.
func Wrap(e *rt.Env, v value.Value) value.Value {
	if v.IsNull() || v.Kind() == value.Object {
		return v
	}
	return value.OfObject(wrappers.Of(e, Wrapper{v}))
}

// Unwrap is the reverse of Wrap.
func Unwrap(v value.Value) value.Value {
	if w, ok := v.Object().(*Wrapper); ok {
		return w.held
	}
	return v
}

// Class implements rt.Instance.
func (*Wrapper) Class() *rt.Class { return WrapperClass }

// AppendText implements rt.Texter.
func (w *Wrapper) AppendText(e *rt.Env, dst []byte) []byte { return AppendString(e, dst, w.held) }

// Export implements rt.Exporter.
func (w *Wrapper) Export(*rt.Env) value.Value { return w.held }
