package bridge

import (
	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// rethrow, when deferred, turns an exception of Go code into one of the script.
func (b *Bridge) rethrow(mark rt.Mark) {
	thrown := recover()
	if thrown == nil {
		return
	}
	b.e.Unwind(mark)
	x, ok := thrown.(*rt.Exception)
	if !ok || x.Doubtful { // real Java may have had an answer, so the script mustn't go on as if it had none
		panic(b.placed(thrown))
	}
	caught := b.ToGoja(js.Caught(b.e, x))
	if o, ok := caught.(*goja.Object); ok && o.ClassName() == "Error" {
		held := b.wrap(&java.Object{Held: value.OfObject(x)})
		must(o.DefineDataPropertySymbol(b.origin, held, goja.FLAG_FALSE, goja.FLAG_FALSE, goja.FLAG_FALSE))
		if x.Class() != js.Thrown {
			get := b.Native("javaException", func(goja.FunctionCall) goja.Value { return held })
			must(o.DefineAccessorProperty("javaException", get, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
		}
	}
	panic(caught)
}

// placed returns what to panic with for a panic that scripts can't catch.
func (b *Bridge) placed(thrown any) any {
	switch thrown.(type) {
	case *rt.Exception, *rt.Failure, *rt.Unsupported, *limit.Exceeded:
		if b.Here != nil {
			return &rt.Failure{Err: diag.At(b.Here(), thrown.(error))}
		}
		return &rt.Failure{Err: thrown.(error)}
	}
	return thrown
}

// Exception returns the exception that a thrown value was made from, or is, whose text is the clearer one for an
// error that no script caught. Otherwise it returns nil.
func (b *Bridge) Exception(thrown goja.Value) *rt.Exception {
	o, ok := thrown.(*goja.Object)
	if !ok {
		return nil
	}
	if o.ClassName() == "Error" {
		if o, ok = o.GetSymbol(b.origin).(*goja.Object); !ok {
			return nil
		}
	}
	held := unwrap(o)
	if held == nil {
		return nil
	}
	x, _ := held.Held.Object().(*rt.Exception)
	return x
}

func (b *Bridge) errorConstructor(name js.ErrorName) goja.Value {
	if rhinos := b.Global(string(name)); rhinos != nil {
		return rhinos
	}
	if constructor := b.vm.Get(string(name)); constructor != nil {
		return constructor
	}
	return b.builtins["Error"]
}

// errorKind returns the constructor of a kind of error that only Rhino has.
func (b *Bridge) errorKind(name string) goja.Value {
	base := b.builtins["Error"]
	prototype := b.vm.CreateObject(base.Get("prototype").ToObject(b.vm))
	constructor := b.named(name, func(call goja.ConstructorCall) *goja.Object {
		made := b.construct(base, call.Arguments...)
		must(made.SetPrototype(prototype))
		return made
	})
	hide(prototype, "name", b.text(name))
	hide(prototype, "constructor", constructor)
	must(constructor.Set("prototype", prototype))
	return constructor
}
