// Package bridge gives a goja runtime what Rhino and Kettle give a script: the added functions, Java's classes,
// by way of package java, and the wrapper objects of fields.
//
// An *rt.Exception in a bridged call is thrown as a JavaScript error. Any other panic passes through goja.
package bridge

import (
	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Bridge joins one goja runtime and one rt.Env, whose strings must not borrow an arena.
type Bridge struct {
	// Quirks makes the added functions give Java's dates, as they do in Kettle.
	Quirks bool
	// Here, if not nil, returns the place in the script that is running. It is given to errors that scripts can't
	// catch, for which goja keeps no stack.
	Here func() diag.Span

	vm *goja.Runtime
	e  *rt.Env
	// builtins holds the language's constructors as they were before any script ran.
	builtins map[string]*goja.Object
	globals  map[string]goja.Value
	// origin is the key under which an error holds the exception that it was made from.
	origin *goja.Symbol
	java   *javaSide
	// marked says that some object has a Mark.
	marked bool
}

// New adds Rhino's methods to the runtime's strings and Java's to its dates. Any change to Date comes first.
func New(vm *goja.Runtime, e *rt.Env) *Bridge {
	b := &Bridge{vm: vm, e: e, builtins: map[string]*goja.Object{}, globals: map[string]goja.Value{}, origin: goja.NewSymbol("exception")}
	for _, name := range []string{"Date", "String", "Error"} {
		b.builtins[name] = vm.Get(name).ToObject(vm)
	}
	b.extendStrings()
	b.extendDates()
	return b
}

// Global returns an added function or one of [RhinoGlobals], or nil if there is none of that name.
func (b *Bridge) Global(name string) goja.Value {
	v, ok := b.globals[name]
	if ok {
		return v
	}
	if traits := added.TraitsOf(name); traits != nil {
		v = b.added(traits)
	} else {
		v = b.rhinoGlobal(name)
	}
	b.globals[name] = v
	return v
}

// Native returns a JavaScript function whose *rt.Exception scripts can catch.
func (b *Bridge) Native(name string, f func(goja.FunctionCall) goja.Value) *goja.Object {
	return b.named(name, func(call goja.FunctionCall) goja.Value {
		defer b.rethrow(b.e.Mark())
		return f(call)
	})
}

// named makes a function, which would otherwise be called what Go calls it.
func (b *Bridge) named(name string, f any) *goja.Object {
	o := b.vm.ToValue(f).(*goja.Object)
	must(o.DefineDataProperty("name", b.text(name), goja.FLAG_FALSE, goja.FLAG_TRUE, goja.FLAG_FALSE))
	return o
}

// hide gives an object a property that for-in doesn't list.
func hide(o *goja.Object, name string, v goja.Value) {
	must(o.DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_FALSE))
}

// must passes on what goja reports of a call: the script's own exception, or an interruption.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (b *Bridge) added(traits *added.Traits) goja.Value {
	return b.Native(traits.Name, func(call goja.FunctionCall) goja.Value {
		base := b.e.Push()
		for i, arg := range call.Arguments {
			if o, ok := arg.(*goja.Object); ok && i > 0 && o == call.Arguments[0] && traits.Reads(i) == traits.Reads(0) {
				b.e.Push(b.e.Pushed(base)[0]) // decode finds an object equal to itself
			} else {
				b.e.Push(b.addedArgument(arg, traits.Reads(i)))
			}
		}
		result := traits.Call(b.e, b.e.Pushed(base))
		b.e.Pop(base)
		if result.Kind() == value.String {
			return b.text(result.Str())
		}
		if b.Quirks {
			result = java.WrapDate(b.e, result)
		}
		return b.ToGoja(result)
	})
}

// addedArgument lets goja make the text or number of an object, so that its own methods run. Where any value will
// do, an object keeps its identity, which is why decode never matches a wrapped field.
func (b *Bridge) addedArgument(v goja.Value, as record.Type) value.Value {
	o, ok := v.(*goja.Object)
	if !ok {
		return primitive(v)
	}
	if held := unwrap(o); held != nil {
		return value.OfObject(held)
	} else if o.ClassName() == "Date" || o.ClassName() == "Boolean" && as != record.Any {
		return b.FromGoja(o)
	}
	switch as {
	case record.String:
		return value.OfString(textOf(o))
	case record.Number:
		return value.OfDouble(o.ToFloat())
	}
	return value.OfObject(foreign{b, o})
}
