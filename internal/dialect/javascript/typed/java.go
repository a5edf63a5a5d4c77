package typed

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// javaKnowledge is what the passes have learnt of a script's use of Java.
type javaKnowledge struct {
	// usesJava says that a value may be a Java object, and usesLayouts that it may be the layout of a row.
	usesJava, usesLayouts bool
	// paths holds the package or class that an imported name, or a variable that is assigned once, stands for.
	paths map[*front.Name]string
	// wrapperOf holds the static type for the objects of a Java class, and javaClassOf is its reverse.
	wrapperOf, javaClassOf map[*rt.Class]*rt.Class
}

// javaType returns the type of Java's values of a type, as scripts see them.
func (l *lowerer) javaType(t rt.Type) rt.Type {
	if l.Learn(&l.known.usesJava); t.Class == rt.Object { // a collection may hold the script's own objects
		return rt.Any
	}
	wrapper := l.known.wrapperOf[t.Class]
	if wrapper == nil {
		if wrapper = rt.NewClass(t.Class.Name, java.ObjectClass); t.Class.IsImmutable() && t.Class != rt.ClosureClass {
			wrapper.Immutable()
		}
		l.known.wrapperOf[t.Class], l.known.javaClassOf[wrapper] = wrapper, t.Class
	}
	return rt.Type{Class: wrapper, Nullable: t.Nullable}
}

func (l *lowerer) mayBeJava(t rt.Type) bool { return l.known.usesJava && mayBe(t, java.ObjectClass) }

// javaConstant returns a Java object that workers may share, or a primitive value.
func (l *lowerer) javaConstant(v value.Value) tree.Expr {
	if o, ok := v.Object().(*java.Object); ok {
		return infer.Retype(infer.Constant(v), l.javaType(rt.ClassOf(o.Held).Type()))
	}
	return infer.Constant(v)
}

// javaPath returns the dotted name of the package or class that n is, or "".
func (l *lowerer) javaPath(n ast.Expression) string {
	switch n := n.(type) {
	case *ast.Identifier:
		name := l.script.NameOf(n)
		if name.Kind == front.Java && slices.Contains(java.Roots, name.Name) {
			return name.Name
		}
		return l.known.paths[name]
	case *ast.DotExpression:
		if before := l.javaPath(n.Left); before != "" {
			path := strings.TrimPrefix(before+"."+n.Identifier.Name.String(), "Packages.")
			if java.Classes().Lookup(path) != nil || java.Classes().Lookup(before) == nil && java.CheckPath(path) == nil {
				return path
			}
		}
	}
	return ""
}

// javaClass returns the class that n names, or nil.
func (l *lowerer) javaClass(n ast.Expression) *rt.Class {
	if path := l.javaPath(n); path != "" {
		return java.Classes().Lookup(path)
	}
	return nil
}

func (l *lowerer) notePath(name *front.Name, path string) {
	if l.known.paths[name] == "" {
		l.known.paths[name], l.Changed = path, true
	}
}

// given lowers the value that a variable is assigned. One that only ever names a Java class is then used as that name.
func (l *lowerer) given(to, x ast.Expression) tree.Expr {
	if id, ok := to.(*ast.Identifier); ok && l.script.NameOf(id).Once() && l.script.NameOf(id).Kind != front.Field {
		if path := l.javaPath(x); path != "" {
			l.notePath(l.script.NameOf(id), path)
			return infer.Constant(value.OfObject(&js.Native{Name: path}))
		}
	}
	return l.expr(x)
}

// imports lowers importPackage and importClass.
func (l *lowerer) imports(what []ast.Expression) {
	for _, n := range what {
		path, class := l.javaPath(n), l.javaClass(n)
		names := java.ClassesIn(path)
		if class != nil {
			path, names = strings.TrimSuffix(class.Name, "."+class.Simple()), []string{class.Simple()}
		}
		if len(names) == 0 {
			l.decline(n, "an import of %s", l.at(n).Text())
		}
		for _, simple := range names {
			switch name := l.script.Global(simple); {
			case name == nil:
			case name.Kind == front.Java && (class == nil || l.known.paths[name] == "" || l.javaNamed(name) == class):
				l.notePath(name, path+"."+simple)
			case class != nil:
				l.decline(n, "an import of a name that is taken")
			}
		}
	}
}

func (l *lowerer) javaNamed(name *front.Name) *rt.Class {
	return java.Classes().Lookup(l.known.paths[name])
}

// javaField lowers a static field.
func (l *lowerer) javaField(class *rt.Class, n *ast.DotExpression) tree.Expr {
	if constant := java.Declared(class, rt.Constant, n.Identifier.Name.String()); len(constant) > 0 {
		return l.javaConstant(java.Constant(constant[0]))
	}
	return l.decline(n, "%s as a value", l.at(n).Text())
}

// callJava calls a static method of a class, or with the name "new" a constructor.
func (l *lowerer) callJava(class *rt.Class, name string, written []ast.Expression, n ast.Node) tree.Expr {
	role, args := rt.Static, l.exprs(written)
	if name == "new" {
		role = rt.Constructor
	}
	m := perWorker(func(e *rt.Env) func([]value.Value) value.Value {
		member := java.MemberOf(e, class, name)
		if role == rt.Constructor {
			return func(args []value.Value) value.Value { return member.New(e, args) }
		}
		return func(args []value.Value) value.Value { return member.Statics.Call(e, args) }
	})
	rt.NewFunc(name, m).Role = role
	if l.mayRun(m, java.Declared(class, role, name), args); m.Result.Never() {
		if role != rt.Constructor || !slices.Contains(rt.Functional, class) {
			return l.decline(n, "%s with %d arguments", l.at(n).Text(), len(args))
		}
		m.Result = l.javaType(rt.ClosureClass.Type())
	}
	return l.apply(n, m, args...)
}

// javaMethods returns those that a call may choose on a value of type t, and whether it must choose one of them.
func (l *lowerer) javaMethods(t rt.Type, name string) (impls []*rt.Impl, only bool) {
	class := l.known.javaClassOf[t.Class]
	for _, f := range slices.Concat(java.Classes().Named(rt.Method, name), java.Classes().Named(rt.Static, name)) {
		if !f.IsOwn && (class == nil || class.Is(f.Class) || mayInherit(class, f.Class)) {
			impls, only = append(impls, f.Impls...), only || class != nil && class.Is(f.Class) && !class.Is(rt.Array)
		}
	}
	return impls, only
}

// mayInherit reports whether an instance of one class may also be one of another.
func mayInherit(class, other *rt.Class) bool {
	return other.Is(class) || java.Classes().AnyClass(func(c *rt.Class) bool { return c.Is(class) && c.Is(other) })
}

// mayRun gives m, a call that chooses among Java's overloads, the results and the effects of all that fit its arguments.
func (l *lowerer) mayRun(m *rt.Impl, impls []*rt.Impl, args []tree.Expr) {
	f := m.Func
	for _, impl := range impls {
		if count := len(args); !impl.Fits(count) && (impl.Func.Role == f.Role || !impl.Fits(count-1)) {
			continue
		}
		switch result := java.Gives(impl); {
		case result == java.Void:
			m.Result = m.Result.Join(js.UndefinedClass.Type())
		case result == java.Primitive && impl.Result.Class == rt.Boolean:
			m.Result = m.Result.Join(truthType)
		case result == java.Primitive:
			m.Result = m.Result.Join(numberType)
		case !impl.Result.Never():
			m.Result = m.Result.Join(l.javaType(impl.Result))
		}
		f.IsMutator, f.ReachesOthers = f.IsMutator || impl.Func.IsMutator, f.ReachesOthers || impl.Func.ReachesOthers
		f.IsVolatile = f.IsVolatile || tree.Unrepeatable(impl)
		if comparesKey(impl.Func, f.Role, args) {
			l.Learn(&l.known.comparesObjects)
		}
		if impl.Func.IsMutator && slices.ContainsFunc(impl.Params[min(1, len(impl.Params)):], isChangeable) {
			m.Params = []rt.Type{java.ObjectClass.OrNull()} // the analysis takes any value for one that is only stored
		}
	}
	if l.known.keepsFunctions && slices.ContainsFunc(args, func(x tree.Expr) bool { return mayBe(x.Type(), rt.ClosureClass) || mayBe(x.Type(), js.ObjectClass) }) {
		l.callingBack(m)
	}
}

// comparesKey reports whether a call may have a collection or a map tell one object from another that looks the same.
func comparesKey(f *rt.Func, role rt.Role, args []tree.Expr) bool {
	if role == rt.Method {
		args = args[1:]
	}
	return len(args) > 0 && hasIdentity(args[0]) && (f.Class.Is(jcollect.CollectionClass) || f.Class.Is(jcollect.MapClass))
}

func isChangeable(param rt.Type) bool { return param.Class != rt.Object && !param.IsImmutable() }

// perWorker returns an overload that takes any arguments, whose code each worker makes for itself. It gives
// nothing until it is given a Result.
func perWorker(build func(*rt.Env) func(args []value.Value) value.Value) *rt.Impl {
	m := &rt.Impl{Params: []rt.Type{rt.Any}, Variadic: true}
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		push, call := rt.Pusher(e, args), build(e)
		return rt.Computed(m.Result, func() value.Value {
			base := push()
			e.Site = site
			result := call(e.Pushed(base))
			e.Pop(base)
			return result
		})
	})
}
