package java

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Member is all that one name stands for in a class. Each part may be nil. It belongs to one Env.
type Member struct {
	Class *rt.Class
	Name  string

	Methods, Statics *Overloads
	Constant         *rt.Impl
	Nested           *rt.Class

	constructors, getters, setters *Overloads
}

type memberKey struct {
	class *rt.Class
	name  string
}

var members = rt.NewMemo(func(*rt.Env, string, int) map[memberKey]*Member { return map[memberKey]*Member{} })

// Declared returns the overloads that a class has of a role and a name, but for those that real Java lacks.
func Declared(class *rt.Class, role rt.Role, name string) []*rt.Impl {
	return slices.DeleteFunc(Classes().Overloads(class, role, name), func(m *rt.Impl) bool { return m.Func.IsOwn })
}

// MemberOf returns what a name stands for in a class. The name "new" stands for its constructors.
func MemberOf(e *rt.Env, class *rt.Class, name string) *Member {
	known := members.Get(e, "", 0)
	if m, ok := known[memberKey{class, name}]; ok {
		return m
	}
	m := &Member{Class: class, Name: strings.Clone(name), Nested: Classes().Lookup(class.Name + "." + name)}
	m.Methods, m.Statics = overloads(Declared(class, rt.Method, name)), overloads(Declared(class, rt.Static, name))
	m.constructors = overloads(Declared(class, rt.Constructor, name))
	if constant := Declared(class, rt.Constant, name); len(constant) > 0 {
		m.Constant = constant[0]
	}
	if name != "" && !isClassName(name) {
		accessors := func(prefix string, params int) []*rt.Impl {
			all := Declared(class, rt.Method, prefix+strings.ToUpper(name[:1])+name[1:])
			return slices.DeleteFunc(all, func(m *rt.Impl) bool { return len(m.Params) != params })
		}
		m.getters, m.setters = overloads(append(accessors("get", 1), accessors("is", 1)...)), overloads(accessors("set", 2))
	}
	const mostMembers = 10_000 // a script can make up any number of names
	if len(known) < mostMembers {
		known[memberKey{class, m.Name}] = m
	}
	return m
}

// Callable returns what a call of the member on an instance chooses among, or nil.
func (m *Member) Callable() *Overloads {
	if m.Methods != nil {
		return m.Methods
	}
	return m.Statics
}

// New makes an instance, given the member "new".
func (m *Member) New(e *rt.Env, args []value.Value) value.Value {
	switch {
	case m.constructors != nil:
		return m.constructors.Call(e, value.Nil, args)
	case slices.Contains(rt.Functional, m.Class) && len(args) == 1:
		return Wrap(e, implementation(e, args[0]))
	}
	panic(rt.Unsupportedf("making a %s with new", m.Class.Name))
}

// Constant returns the value of a static field, which workers may share.
func Constant(m *rt.Impl) value.Value {
	v := m.Call(nil, nil)
	if Gives(m) == Primitive {
		return unboxed(v)
	}
	return value.OfObject(&Object{v})
}

// DateMethods lists those of java.util.Date that JavaScript's dates are given too.
var DateMethods = []string{"before", "after", "compareTo", "equals", "hashCode", "clone", "toInstant"}

// CallOnDate calls one of DateMethods.
func CallOnDate(e *rt.Env, d *js.Date, name string, args []value.Value) value.Value {
	if name == "clone" {
		return value.OfObject(js.MakeDate(e, d.Millis))
	}
	return MemberOf(e, jdate.DateClass, name).Methods.Call(e, newDate(e, d), args)
}

// Result is how a script sees what a method gives.
type Result uint8

// The kinds of result.
const (
	Wrapped Result = iota
	Primitive
	Void
)

// Gives returns how a script sees the result of m. A Library doesn't tell int from Integer, but of the methods
// that it has, only a few give the object.
func Gives(m *rt.Impl) Result {
	f := m.Func
	boxes := f.Role == rt.Constructor || f.Name == "valueOf" || f.Name == "decode" || f.Role == rt.Constant && m.Result.Class == rt.Boolean
	switch {
	case m.Result.Class == rt.Null:
		return Void
	case isPrimitive(m.Result.Kind()) && !boxes:
		return Primitive
	}
	return Wrapped
}

// unboxed returns one of Java's primitive values as JavaScript's.
func unboxed(v value.Value) value.Value {
	if v.Kind() == value.Bool {
		return v
	}
	return value.OfDouble(v.AsDouble())
}

// Overloads is the forms of a function, which remembers what it has chosen for arguments of each sort.
type Overloads struct {
	impls   []*rt.Impl
	choices []choice
	// takesDate says that the choice may depend on what a text spells.
	takesDate bool
}

type choice struct {
	given   []kind
	impl    *rt.Impl
	result  Result
	spreads bool
}

func overloads(impls []*rt.Impl) *Overloads {
	if len(impls) == 0 {
		return nil
	}
	return &Overloads{impls: impls, takesDate: slices.ContainsFunc(impls, func(m *rt.Impl) bool {
		return slices.ContainsFunc(m.Params, func(t rt.Type) bool { return t.Class == jdate.DateClass })
	})}
}

// Call calls the best of the overloads. this, a Java value, is used only if they are methods.
func (o *Overloads) Call(e *rt.Env, this value.Value, given []value.Value) value.Value {
	var room [3]argument
	args := room[:0]
	for _, v := range given {
		args = append(args, argument{})
		args[len(args)-1].classify(e, v, this)
	}
	base, first := e.Push(), 0
	if o.impls[0].Func.Role == rt.Method {
		e.Push(this)
		first = 1
	}
	chosen := o.choose(first, args)
	m, result := chosen.impl, chosen.result
	var rest []value.Value
	if chosen.spreads {
		rest, args = spread(e, &args[len(args)-1], m), args[:len(args)-1]
	}
	for i := range args {
		e.Push(coerce(e, &args[i], m.Param(first+i)))
	}
	e.Push(rest...)
	outer := e.Lib
	e.Lib = Classes()
	v := m.Call(e, e.Pushed(base))
	e.Lib = outer
	e.Pop(base)
	switch result {
	case Void:
		return js.Undefined
	case Primitive:
		return unboxed(v)
	}
	return Wrap(e, v)
}

func (o *Overloads) choose(first int, args []argument) *choice {
next:
	for i := range o.choices {
		known := &o.choices[i]
		if len(known.given) != len(args) {
			continue
		}
		for j, k := range known.given {
			if k != args[j].kind {
				continue next
			}
		}
		return known
	}
	m := best(o.impls, first, args)
	if m == nil {
		panic(noOverload(o.impls, args))
	}
	made, lasting := &choice{impl: m, result: Gives(m), spreads: spreads(m, first, args)}, true
	for _, a := range args {
		made.given, lasting = append(made.given, a.kind), lasting && (a.sort != aString || !o.takesDate)
	}
	const mostChoices = 16
	if lasting && len(o.choices) < mostChoices {
		o.choices = append(o.choices, *made)
	}
	return made
}

// keepsDates reports whether a receiver holds JavaScript's dates as they are. Any other is given Java's.
func keepsDates(receiver value.Value) bool {
	switch receiver.Object().(type) {
	case jcollect.Collection, *jcollect.Map:
		return true
	}
	return false
}
