package bridge

import (
	"reflect"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// javaSide is what a runtime needs only once a script uses Java.
type javaSide struct {
	objectPrototype, stringPrototype *goja.Object

	functions map[*java.Overloads]goja.Value
	classes   map[*rt.Class]*goja.Object
	classOf   map[*goja.Object]*rt.Class
	packages  map[string]*goja.Object
	packageOf map[*goja.Object]string
	imported  map[goja.Value]bool
}

func (b *Bridge) side() *javaSide {
	if b.java != nil {
		return b.java
	}
	b.java = &javaSide{
		b.vm.CreateObject(nil), b.vm.CreateObject(b.prototype("String")),
		map[*java.Overloads]goja.Value{}, map[*rt.Class]*goja.Object{}, map[*goja.Object]*rt.Class{},
		map[string]*goja.Object{}, map[*goja.Object]string{}, map[goja.Value]bool{},
	}
	for _, prototype := range []*goja.Object{b.java.objectPrototype, b.java.stringPrototype} {
		must(prototype.SetSymbol(goja.SymToPrimitive, b.Native("toPrimitive", b.toPrimitive)))
		hide(prototype, "toJSON", b.Native("toJSON", func(call goja.FunctionCall) goja.Value { return b.ToGoja(receiver(call, rt.Object).JSON(b.e)) }))
	}
	must(b.java.objectPrototype.SetSymbol(goja.SymIterator, b.Native("iterator", b.iterate)))
	return b.java
}

// instance and javaString are Java objects. goja's == compares these structs, which gives the rule of java.Object.Same.
type (
	instance struct {
		b *Bridge
		v value.Value
	}
	javaString struct {
		b *Bridge
		s string
	}
)

// holder is what stands behind every Java object.
type holder interface{ held() *java.Object }

func (i instance) held() *java.Object   { return &java.Object{Held: i.v} }
func (s javaString) held() *java.Object { return &java.Object{Held: value.OfString(s.s)} }

func (b *Bridge) wrap(o *java.Object) goja.Value {
	if _, isArray := o.Len(); isArray {
		return b.vm.NewDynamicArray(javaArray{b, o.Held})
	}
	var handler goja.DynamicObject = instance{b, o.Held}
	prototype := b.side().objectPrototype
	if o.Held.Kind().IsText() {
		handler, prototype = javaString{b, o.Held.Str()}, b.side().stringPrototype
	}
	made := b.vm.NewDynamicObject(handler)
	must(made.SetPrototype(prototype))
	return made
}

// unwrap returns the Java object that o is, or nil. o may be nil.
func unwrap(o *goja.Object) *java.Object {
	if o == nil {
		return nil
	}
	switch o.ExportType() {
	case reflect.TypeFor[instance](), reflect.TypeFor[javaString](), reflect.TypeFor[javaArray]():
		return o.Export().(holder).held()
	}
	return nil
}

func receiver(call goja.FunctionCall, class *rt.Class) *java.Object {
	this, _ := call.This.(*goja.Object)
	o := unwrap(this)
	if o == nil || !rt.ClassOf(o.Held).Is(class) {
		panic(js.Errorf(js.InternalError, "a method of %s was called on what is not one", class.Name))
	}
	return o
}

func (b *Bridge) toPrimitive(call goja.FunctionCall) goja.Value {
	hint := js.NoHint
	switch call.Argument(0).String() {
	case "string":
		hint = js.StringHint
	case "number":
		hint = js.NumberHint
	}
	return b.ToGoja(receiver(call, rt.Object).Primitive(b.e, hint))
}

// iterate serves for-of, over a copy of the elements.
func (b *Bridge) iterate(call goja.FunctionCall) goja.Value {
	elements := b.array(receiver(call, rt.Object).Iterable(b.e).Items)
	values, _ := goja.AssertFunction(elements.GetSymbol(goja.SymIterator))
	iterator, err := values(elements)
	must(err)
	return iterator
}

// function returns the methods or the static methods of a member as a function.
func (b *Bridge) function(m *java.Member, overloads *java.Overloads) goja.Value {
	f, ok := b.side().functions[overloads]
	if !ok {
		f = b.Native(m.Name, func(call goja.FunctionCall) goja.Value {
			return b.withArguments(call.Arguments, func(args []value.Value) value.Value {
				if overloads == m.Statics {
					return overloads.Call(b.e, args)
				}
				return overloads.CallOn(b.e, receiver(call, m.Class).Held, args...)
			})
		})
		b.side().functions[overloads] = f
	}
	return f
}

// static returns a constant, a static method or a nested class, or nil.
func (b *Bridge) static(m *java.Member) goja.Value {
	switch {
	case m.Constant != nil:
		return b.ToGoja(java.Constant(m.Constant))
	case m.Statics != nil:
		return b.function(m, m.Statics)
	case m.Nested != nil:
		return b.class(m.Nested)
	}
	return nil
}

// get returns a member of a Java object, or nil.
func (b *Bridge) get(o *java.Object, key string) goja.Value {
	m := o.Member(b.e, key)
	if m.Methods != nil {
		return b.function(m, m.Methods)
	} else if static := b.static(m); static != nil {
		return static
	}
	defer b.rethrow(b.e.Mark())
	if v, ok := o.Get(b.e, m); ok {
		return b.ToGoja(v)
	}
	return nil
}

func (b *Bridge) set(o *java.Object, key string, to goja.Value) bool {
	defer b.rethrow(b.e.Mark())
	o.Set(b.e, key, b.shallow(to))
	return true
}

func (i instance) Get(key string) goja.Value         { return i.b.get(i.held(), key) }
func (i instance) Has(key string) bool               { return i.held().Has(i.b.e, key) }
func (i instance) Set(key string, v goja.Value) bool { return i.b.set(i.held(), key, v) }
func (instance) Delete(string) bool                  { return false }
func (i instance) Keys() []string                    { return i.held().Keys() }

func (s javaString) Get(key string) goja.Value         { return s.b.get(s.held(), key) }
func (s javaString) Has(key string) bool               { return s.held().Has(s.b.e, key) }
func (s javaString) Set(key string, v goja.Value) bool { return s.b.set(s.held(), key, v) }
func (javaString) Delete(string) bool                  { return false }
func (s javaString) Keys() []string                    { return s.held().Keys() }

// javaArray is a Java array.
type javaArray instance

func (a javaArray) held() *java.Object { return instance(a).held() }
func (a javaArray) SetLen(n int) bool  { return n == a.Len() }

func (a javaArray) Len() int {
	n, _ := a.held().Len()
	return n
}

func (a javaArray) Get(i int) goja.Value {
	if i < 0 || i >= a.Len() {
		return nil
	}
	defer a.b.rethrow(a.b.e.Mark())
	return a.b.ToGoja(a.held().Item(a.b.e, i))
}

func (a javaArray) Set(i int, v goja.Value) bool {
	defer a.b.rethrow(a.b.e.Mark())
	a.held().SetItem(a.b.e, i, a.b.shallow(v))
	return true
}
