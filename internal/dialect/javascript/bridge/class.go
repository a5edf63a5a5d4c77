package bridge

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// RhinoGlobals lists the globals that Rhino has beyond the language's own.
func RhinoGlobals() []string {
	return append(slices.Clip(java.Roots), "importPackage", "importClass", "JavaImporter", string(js.InternalError), string(js.JavaException))
}

func (b *Bridge) rhinoGlobal(name string) goja.Value {
	switch name {
	case "Packages":
		return b.packageNamed("")
	case "importPackage", "importClass":
		return b.Native(name, func(call goja.FunctionCall) goja.Value {
			for _, what := range call.Arguments {
				if !b.side().imported[what] {
					b.importInto(b.vm.GlobalObject(), what)
					b.side().imported[what] = true
				}
			}
			return goja.Undefined()
		})
	case "JavaImporter":
		return b.named(name, func(call goja.ConstructorCall) *goja.Object {
			defer b.rethrow(b.e.Mark())
			scope := b.vm.CreateObject(nil)
			for _, what := range call.Arguments {
				b.importInto(scope, what)
			}
			return scope
		})
	case string(js.InternalError), string(js.JavaException):
		return b.errorKind(name)
	}
	if slices.Contains(java.Roots, name) {
		return b.packageNamed(name)
	}
	return nil
}

// importInto gives a scope a class, or those of a package whose names it doesn't have yet.
func (b *Bridge) importInto(scope *goja.Object, what goja.Value) {
	o, _ := what.(*goja.Object)
	if class, ok := b.side().classOf[o]; ok {
		must(scope.Set(class.Simple(), o))
		return
	}
	pkg, ok := b.side().packageOf[o]
	if !ok {
		panic(js.Errorf(js.InternalError, "only a Java package or class can be imported, not %s", textOf(what)))
	}
	for _, name := range java.ClassesIn(pkg) {
		if scope.Get(name) == nil {
			hide(scope, name, b.class(java.Classes().Lookup(pkg+"."+name)))
		}
	}
}

// fixed is the part of a goja.DynamicObject that can't be changed or listed.
type fixed struct{}

func (fixed) Set(string, goja.Value) bool { return false }
func (fixed) Delete(string) bool          { return false }
func (fixed) Keys() []string              { return nil }

type javaPackage struct {
	fixed
	b       *Bridge
	name    string
	members map[string]goja.Value
}

func (b *Bridge) packageNamed(name string) *goja.Object {
	side := b.side()
	o, ok := side.packages[name]
	if !ok {
		o = b.vm.NewDynamicObject(&javaPackage{b: b, name: name, members: map[string]goja.Value{}})
		must(o.SetPrototype(b.described("[JavaPackage " + name + "]")))
		side.packages[name], side.packageOf[o] = o, name
	}
	return o
}

// described returns a prototype for something whose primitive value is a text.
func (b *Bridge) described(as string) *goja.Object {
	o := b.vm.CreateObject(nil)
	must(o.SetSymbol(goja.SymToPrimitive, func(goja.FunctionCall) goja.Value { return b.text(as) }))
	return o
}

func (*javaPackage) Has(string) bool { return true }

func (p *javaPackage) Get(key string) goja.Value {
	member, ok := p.members[key]
	if ok {
		return member
	}
	full := strings.TrimPrefix(p.name+"."+key, ".")
	if class := java.Classes().Lookup(full); class != nil {
		member = p.b.class(class)
	} else if err := java.UnknownClass(p.name, key); err != nil {
		panic(p.b.placed(&rt.Failure{Err: err}))
	} else {
		member = p.b.packageNamed(full)
	}
	p.members[key] = member
	return member
}

// class returns the function that stands for a class. Its static members come from its prototype.
func (b *Bridge) class(class *rt.Class) *goja.Object {
	side := b.side()
	if o, ok := side.classes[class]; ok {
		return o
	}
	constructors := java.MemberOf(b.e, class, "new")
	o := b.named(class.Simple(), func(call goja.ConstructorCall) *goja.Object {
		defer b.rethrow(b.e.Mark())
		return b.withArguments(call.Arguments, func(args []value.Value) value.Value { return constructors.New(b.e, args) }).ToObject(b.vm)
	})
	members, own := b.vm.NewDynamicObject(&statics{b: b, class: class}), b.described("[JavaClass "+class.Name+"]")
	must(own.SetSymbol(goja.SymHasInstance, func(call goja.FunctionCall) goja.Value {
		candidate, _ := call.Argument(0).(*goja.Object)
		held := unwrap(candidate)
		return b.vm.ToValue(held != nil && rt.ClassOf(held.Held).Is(class))
	}))
	must(members.SetPrototype(own))
	must(o.SetPrototype(members))
	side.classes[class], side.classOf[o] = o, class
	return o
}

type statics struct {
	fixed
	b     *Bridge
	class *rt.Class
}

func (s *statics) Has(key string) bool { return s.b.static(java.MemberOf(s.b.e, s.class, key)) != nil }

func (s *statics) Get(key string) goja.Value {
	if static := s.b.static(java.MemberOf(s.b.e, s.class, key)); static != nil {
		return static
	}
	if key == java.ClassObject {
		return s.b.wrap(&java.Object{Held: value.OfObject(s.class)})
	}
	panic(s.b.placed(&rt.Failure{Err: java.UnknownStatic(s.class, key)}))
}
