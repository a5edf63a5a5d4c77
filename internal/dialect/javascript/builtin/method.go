package builtin

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Lacks reports whether a value of a class may have a method that only goja has. class is nil for any class.
func Lacks(class *rt.Class, method string) bool {
	for _, lacking := range [...]struct {
		owner *rt.Class
		names string
	}{
		{rt.Object, " isPrototypeOf propertyIsEnumerable toLocaleString __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ "},
		{rt.String, " isWellFormed toWellFormed anchor big blink bold fixed fontcolor fontsize italics link small strike sub sup "},
		{js.ArrayClass, " copyWithin toReversed toSorted toSpliced with "},
		{js.DateClass, " toInstant "},
		{RegExpClass, " compile "},
		{js.MapClass, " getOrInsert getOrInsertComputed "},
		{js.SetClass, " difference intersection isDisjointFrom isSubsetOf isSupersetOf symmetricDifference union "},
		{rt.ClosureClass, " apply bind call "},
	} {
		if (class == nil || class.Is(lacking.owner)) && strings.Contains(lacking.names, " "+method+" ") {
			return class == nil || Find(class, rt.Method, method) == nil
		}
	}
	return false
}

// method returns a property that the values of a class inherit.
func method(class *rt.Class, name string) value.Value {
	if name == "constructor" {
		panic(rt.Unsupportedf("reaching a constructor by a computed name"))
	}
	if class == js.IteratorClass && name != "next" {
		panic(rt.Unsupportedf("the property %s of an iterator that is held in a variable", name))
	}
	if Find(class, rt.Method, name) != nil || Lacks(class, name) {
		return value.OfObject(&js.Native{Name: strings.Clone(name)})
	}
	return js.Inherited(name)
}

// Method calls the method of one name on whatever it is given. Each worker needs a copy of its own.
type Method struct {
	Name string
	// Funcs lists the library's methods of that name, with any that every value has last.
	Funcs []*rt.Func

	// javaMember is the method that the class of the last Java object has of that name, or nil.
	javaClass  *rt.Class
	javaMember *java.Member
}

// MethodNamed returns what calls a method.
func MethodNamed(name string) Method {
	m := Method{Name: name, Funcs: slices.Clone(Library().Named(rt.Method, name))}
	if i := slices.IndexFunc(m.Funcs, func(f *rt.Func) bool { return f.Class == rt.Object }); i >= 0 {
		common := m.Funcs[i]
		m.Funcs = append(slices.Delete(m.Funcs, i, i+1), common)
	}
	return m
}

// Call calls the method of the first argument with the rest. It may overwrite them.
func (m *Method) Call(e *rt.Env, args []value.Value) value.Value {
	switch o := args[0].Object().(type) {
	case *js.Object:
		if f, ok := o.Find(m.Name); ok {
			return js.CallOn(e, Callable(e, f), args[0], args[1:]...)
		}
	case *java.Object:
		return m.callOnJava(e, o, args)
	case *js.Wrapper:
		args[0] = js.Unwrap(args[0])
	case *js.Array:
		if f, ok := o.Dense(e).Named.Find(m.Name); ok {
			return js.CallOn(e, Callable(e, f), args[0], args[1:]...)
		}
	}
	if js.IsNullish(args[0]) {
		panic(Uncallable(args[0], m.Name))
	}
	class := rt.ClassOf(args[0])
	for _, f := range m.Funcs {
		if class == f.Class || class.Is(f.Class) {
			return Invoke(e, f, args)
		}
	}
	return m.callProperty(e, args)
}

func (m *Method) callProperty(e *rt.Env, args []value.Value) value.Value {
	if f := Property(e, args[0], m.Name); f != js.Undefined {
		return js.CallOn(e, Callable(e, f), args[0], args[1:]...)
	}
	panic(js.Errorf(js.TypeError, "Object has no member '%s'", m.Name).
		Explain("TypeError: a value of type %s has no method %s()", js.TypeOf(args[0]), m.Name))
}
