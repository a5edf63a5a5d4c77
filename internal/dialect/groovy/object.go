package groovy

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// object is an instance of a class that the script declares.
type object struct {
	class *class
	slots []value.Value
}

func (o *object) own() *class                 { return o.class }
func (o *object) Class() *rt.Class            { return o.class.Class }
func (o *object) Slots(*rt.Env) []value.Value { return o.slots }

// nearest returns the nearest of c and its superclasses that has a method, written or generated.
func (c *class) nearest(name string, params int, generates func(*class) bool) (found *class, written bool) {
	for ; c != nil; c = c.super {
		if c.declaresItself(name, params) {
			return c, true
		}
		if generates(c) {
			return c, false
		}
	}
	return nil, false
}

func shows(c *class) bool    { return c.shown != nil }
func compares(c *class) bool { return c.compared != nil }

// HasText reports whether the object has a toString.
func (o *object) HasText() bool {
	c, _ := o.class.nearest("toString", 0, shows)
	return c != nil
}

func (o *object) AppendText(e *rt.Env, dst []byte) []byte {
	return o.appendAs(e, dst, o.class)
}

// appendAs appends the text that a class gives, which is the object's own or one that it extends.
func (o *object) appendAs(e *rt.Env, dst []byte, as *class) []byte {
	c, written := as.nearest("toString", 0, shows)
	switch {
	case written:
		call := rt.Call{Name: "toString", Impls: e.Methods(c.Class, "toString")}
		return rt.AppendText(e, dst, call.Do(e, []value.Value{value.OfObject(o)}))
	case c == nil:
		panic(rt.Unsupportedf("turning a %s, which has no toString, into text", o.class.Name))
	}
	open, between, end := "(", ":", ")"
	record := c.decl.Kind == syntax.Record && annotation(c.decl.Annotations, "ToString") == nil
	if record {
		open, between, end = "[", "=", "]"
	}
	dst = append(append(dst, strings.ReplaceAll(c.Name, ".", "$")...), open...)
	e.Enter()
	separator := ""
	for _, name := range c.shown.of(c, !record) {
		v := ops.Property(e, value.OfObject(o), name)
		if v.IsNull() && c.shown.ignoreNulls {
			continue
		}
		if dst, separator = append(dst, separator...), ", "; c.shown.names || record {
			dst = append(append(dst, name...), between...)
		}
		if record {
			dst = rt.AppendText(e, dst, v)
		} else {
			dst = ops.AppendText(e, dst, v)
		}
	}
	if c.shown.super {
		if dst = append(dst, separator...); c.shown.names {
			dst = append(dst, "super:"...)
		}
		dst = o.appendAs(e, dst, c.super)
	}
	e.Leave()
	return append(dst, end...)
}

func (o *object) Equal(e *rt.Env, other value.Value) bool {
	c, written := o.class.nearest("equals", 1, compares)
	p, isObject := other.Object().(*object)
	switch {
	case written && o.accepts(e, "equals", other):
		return ops.Truth(e, e.Invoke(value.OfObject(o), "equals", other))
	case written || c == nil || !isObject || !p.class.Is(c.Class):
		return o == p
	}
	if theirs, _ := p.class.nearest("canEqual", 1, compares); !o.class.Is(theirs.Class) {
		return false
	}
	same := ops.Equal
	if c.decl.Kind == syntax.Record {
		same = rt.Equal
	}
	e.Enter()
	equal := !slices.ContainsFunc(c.compared.of(c, false), func(name string) bool {
		return !same(e, ops.Property(e, value.OfObject(o), name), ops.Property(e, other, name))
	})
	e.Leave()
	return equal
}

// accepts reports whether a method that the script wrote takes the argument.
func (o *object) accepts(e *rt.Env, name string, arg value.Value) bool {
	m := rt.Pick(e.Methods(o.Class(), name), []*rt.Class{o.Class(), rt.ClassOf(arg)})
	return m != nil && m.Source != nil
}

func (o *object) Hash(e *rt.Env) int32 {
	c, written := o.class.nearest("hashCode", 0, compares)
	switch {
	case written:
		return e.Invoke(value.OfObject(o), "hashCode").AsInt()
	case c == nil:
		return 0
	}
	hash, factor := int32(127), int32(59)
	if c.decl.Kind == syntax.Record {
		hash, factor = 0, 31
	}
	e.Enter()
	for _, name := range c.compared.of(c, false) {
		v := ops.Property(e, value.OfObject(o), name)
		if v.Kind() == value.Bool && c.decl.Kind != syntax.Record {
			v = value.OfInt(97 - 18*v.Int()) // Groovy hashes true as 79 and false as 97
		}
		hash = hash*factor + rt.Hash(e, v)
	}
	e.Leave()
	return hash
}

// HashesByIdentity lets rt.KeyHash spread the objects whose Hash is all the same.
func (o *object) HashesByIdentity() bool {
	c, _ := o.class.nearest("hashCode", 0, compares)
	return c == nil
}

func (o *object) Compare(e *rt.Env, other value.Value) int {
	if !o.class.declares("compareTo", 1) || !o.accepts(e, "compareTo", other) {
		panic(rt.Errorf(rt.ClassCast, "class %s cannot be cast to class java.lang.Comparable", o.class.Name))
	}
	return int(e.Invoke(value.OfObject(o), "compareTo", other).AsInt())
}

// Export gives the object's text if it has a toString, and otherwise a record of its properties.
func (o *object) Export(e *rt.Env) value.Value {
	self := value.OfObject(o)
	if o.HasText() {
		return value.OfString(rt.Text(e, self))
	}
	return o.class.propertyMap(e, self).Export(e)
}

// propertyMap returns the values of an instance's properties, by name.
func (c *class) propertyMap(e *rt.Env, o value.Value) *jcollect.Map {
	all := jcollect.NewMap(jcollect.LinkedHashMapClass)
	add := func(name string) { all.Put(e, value.OfString(name), ops.Property(e, o, name)) }
	for _, f := range c.fields {
		if f.property {
			add(f.Name)
		}
	}
	for ; c != nil; c = c.super {
		for _, name := range c.computedProperties() {
			add(name)
		}
	}
	return all
}

// computedProperties returns the names of the properties that c itself has a getter for, but no property field.
func (c *class) computedProperties() (names []string) {
	for _, s := range c.decl.Members {
		if m, ok := s.(*syntax.Method); ok && len(m.Params) == 0 && !m.Has("static") && !m.Has("private") {
			name := ops.PropertyName(m.Name)
			if f := c.field(name); name != "" && slices.Contains(ops.Getters(name), m.Name) && (f == nil || !f.property) {
				names = append(names, name)
			}
		}
	}
	return names
}

// enumObject is a constant of an enum that the script declares. Workers share it, and each has its own fields.
type enumObject struct {
	class   *class
	name    string
	ordinal int
}

func (o *enumObject) own() *class             { return o.class }
func (o *enumObject) Class() *rt.Class        { return o.own().Class }
func (o *enumObject) Constant() (string, int) { return o.name, o.ordinal }

func (o *enumObject) Slots(e *rt.Env) []value.Value {
	slots, ok := e.Shared[o]
	if !ok {
		slots = slices.Clone(o.class.blank)
		e.Shared[o] = slots
	}
	return slots
}

func (o *enumObject) AppendText(e *rt.Env, dst []byte) []byte {
	if o.own().declares("toString", 0) {
		return rt.AppendText(e, dst, e.Invoke(value.OfObject(o), "toString"))
	}
	return append(dst, o.name...)
}
