package bridge

import (
	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// shallow returns a value as package java takes it: the script's own objects stay goja's.
func (b *Bridge) shallow(v goja.Value) value.Value {
	o, ok := v.(*goja.Object)
	if !ok {
		return primitive(v)
	}
	if held := unwrap(o); held != nil {
		return value.OfObject(held)
	}
	switch o.ClassName() {
	case "String", "Number", "Boolean":
		return b.FromGoja(o)
	case "Function":
		if class, ok := b.side().classOf[o]; ok {
			return java.Wrap(b.e, value.OfObject(class))
		}
	}
	return value.OfObject(foreign{b, o})
}

// withArguments calls a function of package java.
func (b *Bridge) withArguments(given []goja.Value, call func([]value.Value) value.Value) goja.Value {
	base := b.e.Push()
	for _, v := range given {
		b.e.Push(b.shallow(v))
	}
	result := call(b.e.Pushed(base))
	b.e.Pop(base)
	return b.ToGoja(result)
}

// foreign is an object of goja's that Go code holds. It implements java.Foreign.
type foreign struct {
	b      *Bridge
	object *goja.Object
}

var foreignClass = rt.NewClass("object of goja's")

func (foreign) Class() *rt.Class      { return foreignClass }
func (foreign) Hash(*rt.Env) int32    { return 0 }
func (f foreign) Same(other any) bool { return other == f }
func (f foreign) Copy() value.Value   { return f.b.FromGoja(f.object) }

func (f foreign) Equal(_ *rt.Env, other value.Value) bool { return f.Same(other.Object()) }

func (f foreign) AppendText(_ *rt.Env, dst []byte) []byte { return text.Append(dst, textOf(f.object)) }

func (f foreign) Primitive(_ *rt.Env, hint js.Hint) value.Value {
	if hint == js.NumberHint {
		return value.OfDouble(f.object.ToFloat())
	}
	return value.OfString(textOf(f.object))
}

func (f foreign) Like() *rt.Class {
	switch f.object.ClassName() {
	case "Date":
		return js.DateClass
	case "Array":
		return js.ArrayClass
	case "Function":
		return rt.ClosureClass
	}
	return js.ObjectClass
}

func (f foreign) Open() any {
	switch f.Like() {
	case js.ArrayClass:
		return js.NewArray(f.b.items(f.object, f.b.shallow))
	case js.ObjectClass:
		made := js.NewObject(0)
		keys, _ := f.b.keys(f.object)
		for _, key := range keys {
			made.Set(f.b.e, key, f.b.shallow(f.object.Get(key)))
		}
		return made
	}
	return f.Copy().Object()
}
