package ops

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Getters returns the methods that may stand for a property, in the order in which they are tried. A script's
// class has a method named with @ for each field.
func Getters(name string) []string {
	return []string{"get" + capitalize(name), "is" + capitalize(name), "@" + name}
}

// Setters is Getters for assignment.
func Setters(name string) []string { return []string{"set" + capitalize(name), "@" + name} }

func capitalize(name string) string {
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}

// PropertyName returns the property that a method is a getter of, or "".
func PropertyName(method string) string {
	for _, prefix := range []string{"get", "is", "@"} {
		if rest, ok := strings.CutPrefix(method, prefix); ok && rest != "" {
			first, size := utf8.DecodeRuneInString(rest)
			if second, _ := utf8.DecodeRuneInString(rest[size:]); unicode.IsUpper(second) {
				return rest // getID is the property ID
			}
			return string(unicode.ToLower(first)) + rest[size:]
		}
	}
	return ""
}

// Accessor returns the first of the named methods that a class has with that many arguments, or "".
func Accessor(lib *rt.Library, class *rt.Class, names []string, args int) string {
	for _, name := range names {
		for _, m := range lib.Methods(class, name) {
			if m.Fits(1+args) && !m.Variadic {
				return name
			}
		}
	}
	return ""
}

// accessors remembers, for one property in one Env, which method stands for it in each class.
type accessors struct {
	names   []string
	classes []*rt.Class
	calls   []*rt.Call // nil where the class has none
}

var accessorMemo = rt.NewMemo(func(_ *rt.Env, name string, args int) *accessors {
	if args == 0 {
		return &accessors{names: Getters(name)}
	}
	return &accessors{names: Setters(name)}
})

// access calls the getter or setter of a property of args[0], and reports whether there is one.
func access(e *rt.Env, name string, args ...value.Value) (value.Value, bool) {
	a, class := accessorMemo.Get(e, name, len(args)-1), rt.ClassOf(args[0])
	i := 0
	for i < len(a.classes) && a.classes[i] != class {
		i++
	}
	if i == len(a.classes) {
		a.classes, a.calls = append(a.classes, class), append(a.calls, nil)
		if method := Accessor(e.Lib, class, a.names, len(args)-1); method != "" {
			a.calls[i] = &rt.Call{Name: method, Otherwise: setConverted}
		}
	}
	if a.calls[i] == nil {
		return value.Nil, false
	}
	base := e.Push(args...)
	result := a.calls[i].Do(e, e.Pushed(base))
	e.Pop(base)
	return result, true
}

// Property is v.name.
func Property(e *rt.Env, v value.Value, name string) value.Value {
	switch o := v.Object().(type) {
	case *jcollect.Map:
		found, _ := o.Get(e, value.OfString(name))
		return found
	case *jcollect.Entry:
		switch name {
		case "key":
			return o.Key
		case "value":
			return o.Value
		}
	case *jcollect.Array:
		if name == "length" {
			return value.OfInt(int32(o.Len()))
		}
	}
	if v.Kind() == value.Cell {
		v = readForProperty(e, v, name)
	}
	if result, ok := access(e, name, v); ok {
		return result
	}
	owner, isClass := v.Object().(*rt.Class)
	if !isClass {
		owner = rt.ClassOf(v)
	}
	if constants := e.Overloads(owner, rt.Constant, name); constants != nil {
		return constants[0].Call(e, nil)
	}
	c, ok := v.Object().(jcollect.Collection)
	if !ok {
		panic(noProperty(v, name, "get"))
	}
	e.Enter()
	all := jcollect.ListWithRoom(e, 0)
	for _, item := range c.Elements(e) {
		if !item.IsNull() {
			all.Add(e, Property(e, item, name))
		}
	}
	e.Leave()
	return value.OfObject(all)
}

func readForProperty(e *rt.Env, cell value.Value, name string) value.Value {
	switch {
	case name == "class":
		return e.Settle(cell)
	case readsAsText.Get(e, name, 0):
		return e.Read(cell, record.String)
	}
	return e.ReadTemporal(cell)
}

var readsAsText = rt.NewMemo(func(e *rt.Env, name string, _ int) bool {
	has := func(c *rt.Class) bool { return Accessor(e.Lib, c, Getters(name), 0) != "" }
	return has(rt.String) || !has(rt.LocalDate) && !has(rt.LocalDateTime)
})

// SetProperty is v.name = to.
func SetProperty(e *rt.Env, v value.Value, name string, to value.Value) {
	if m, ok := v.Object().(*jcollect.Map); ok {
		m.Put(e, value.OfString(name), to)
		return
	}
	if _, ok := access(e, name, v, to); ok {
		return
	}
	if Accessor(e.Lib, rt.ClassOf(v), Getters(name), 0) != "" {
		panic(ReadOnly(rt.ClassOf(v), name))
	}
	panic(noProperty(v, name, "set"))
}

// ReadOnly returns the exception for assigning a property that has no setter.
func ReadOnly(class *rt.Class, name string) *rt.Exception {
	return rt.Errorf(rt.ReadOnlyProperty, "Cannot set readonly property: %s for class: %s", name, class.Name)
}

func noProperty(v value.Value, name, verb string) *rt.Exception {
	if v.IsNull() {
		return rt.Errorf(rt.NullPointer, "Cannot %s property '%s' on null object", verb, name)
	}
	x := rt.Errorf(rt.MissingProperty, "No such property: %s for class: %s", name, rt.ClassOf(v).Name)
	x.Doubtful = true
	return x.Explain("a %s has no property %q, or rowsmith doesn't support it", rt.ClassOf(v).Simple(), name)
}

// HasProperty reports whether v has a property of its own by that name. A map has them all.
func HasProperty(e *rt.Env, v value.Value, name string) bool {
	if v.Kind() == value.Cell {
		v = readForProperty(e, v, name)
	}
	class := rt.ClassOf(v)
	return class.Is(jcollect.MapClass) || Accessor(e.Lib, class, Getters(name), 0) != "" || Accessor(e.Lib, class, Setters(name), 1) != ""
}

// setConverted calls a class's only setter of a name with a value that has to be converted for it.
func setConverted(e *rt.Env, name string, args []value.Value) value.Value {
	setters := e.Methods(rt.ClassOf(args[0]), name)
	if len(setters) != 1 {
		panic(rt.NoSuchMethod(name, args, true))
	}
	args[1] = CastTo(e, args[1], setters[0].Param(1))
	return setters[0].Call(e, args)
}
