package java

import (
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/rowapi"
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

// Callable reports whether it is a method, which a static one is for an instance too.
func (m *Member) Callable() bool { return m.Methods != nil || m.Statics != nil }

// Call calls a member that is Callable on args[0], which is an *Object. It may overwrite args.
func (m *Member) Call(e *rt.Env, args []value.Value) value.Value {
	if m.Methods == nil {
		return m.Statics.Call(e, args[1:])
	}
	args[0] = args[0].Object().(*Object).Held
	return m.Methods.Call(e, args)
}

// New makes an instance, given the member "new".
func (m *Member) New(e *rt.Env, args []value.Value) value.Value {
	switch {
	case m.constructors != nil:
		return m.constructors.Call(e, args)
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
	return MemberOf(e, jdate.DateClass, name).Methods.CallOn(e, newDate(e, d), args...)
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
	// first is 1 if they are methods, and otherwise 0.
	first int
	// takesDate says that the choice may depend on what a text spells.
	takesDate bool
}

type choice struct {
	given   []kind
	impl    *rt.Impl
	lib     *rt.Library
	result  Result
	spreads bool
	// simple says that each argument passes as it is, but for the numbers that whole has a bit for, which become ints.
	simple bool
	whole  uint8
}

func overloads(impls []*rt.Impl) *Overloads {
	if len(impls) == 0 {
		return nil
	}
	o := &Overloads{impls: impls}
	if impls[0].Func.Role == rt.Method {
		o.first = 1
	}
	for _, m := range impls {
		o.takesDate = o.takesDate || slices.ContainsFunc(m.Params[o.first:], func(t rt.Type) bool { return t.Class == jdate.DateClass })
	}
	return o
}

// Call calls the best of the overloads, and may overwrite args. For methods, the first is the receiver, as a Java value.
func (o *Overloads) Call(e *rt.Env, args []value.Value) value.Value {
	for i := range o.choices {
		if c := &o.choices[i]; c.simple && c.takes(args[o.first:]) {
			return c.call(e, args)
		}
	}
	return o.convert(e, args)
}

// takes reports whether the arguments are of the kinds that c was chosen for, and if so makes them Java's values.
func (c *choice) takes(args []value.Value) bool {
	if len(args) != len(c.given) {
		return false
	}
	for i := range args {
		given, v := &c.given[i], &args[i]
		if given.sort == aJavaObject {
			if o, ok := v.Object().(*Object); !ok || rt.ClassOf(o.Held) != given.class {
				return false
			}
		} else if v.Kind() != given.class.Kind() || c.whole>>i&1 != 0 && !fitsInt(v.Double()) {
			return false
		}
	}
	for i := range args {
		if c.whole>>i&1 != 0 {
			args[i] = value.OfInt(int32(args[i].Double()))
		} else if c.given[i].sort == aJavaObject {
			args[i] = args[i].Object().(*Object).Held
		}
	}
	return true
}

func fitsInt(f float64) bool { return f >= math.MinInt32 && f <= math.MaxInt32 }

func (c *choice) call(e *rt.Env, args []value.Value) value.Value {
	outer := e.Lib
	e.Lib = c.lib
	v := c.impl.Call(e, args)
	switch e.Lib = outer; c.result {
	case Void:
		return js.Undefined
	case Primitive:
		return unboxed(v)
	}
	return Wrap(e, v)
}

// convert is Call for any arguments.
func (o *Overloads) convert(e *rt.Env, given []value.Value) value.Value {
	var room [3]argument
	var this value.Value
	args, base := room[:0], e.Push()
	if o.first == 1 {
		this = given[0]
		e.Push(this)
	}
	for _, v := range given[o.first:] {
		args = append(args, argument{})
		args[len(args)-1].classify(e, v, this)
	}
	c := o.choose(o.first, args)
	var rest []value.Value
	if c.spreads {
		rest, args = spread(e, &args[len(args)-1], c.impl), args[:len(args)-1]
	}
	for i := range args {
		e.Push(coerce(e, &args[i], c.impl.Param(o.first+i)))
	}
	e.Push(rest...)
	result := c.call(e, e.Pushed(base))
	e.Pop(base)
	return result
}

// CallOn calls the best of the overloads, which are methods, on a Java value.
func (o *Overloads) CallOn(e *rt.Env, this value.Value, args ...value.Value) value.Value {
	base := e.Push(this)
	e.Push(args...)
	result := o.Call(e, e.Pushed(base))
	e.Pop(base)
	return result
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
	if last := len(args) - 1; m.Variadic && last >= 0 && first+last == len(m.Params)-1 && args[last].class == rowapi.DataClass {
		panic(rt.Unsupportedf("a row as the variable arguments of %s", m.Func.Name))
	}
	made, lasting := &choice{impl: m, lib: Classes(), result: Gives(m), spreads: spreads(m, first, args)}, true
	made.simple = !made.spreads && len(args) <= 8
	for i, a := range args {
		made.given, lasting = append(made.given, a.kind), lasting && (a.sort != aString || !o.takesDate)
		switch want := m.Param(first + i).Class; {
		case a.sort == aNumber && want == rt.Integer:
			made.whole |= 1 << i
		case a.sort < aBoolean || a.sort > aJavaObject || !a.class.Is(want):
			made.simple = false
		}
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
