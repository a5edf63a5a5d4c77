package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// reflective lists the properties that show how the engine itself is built.
var reflective = []string{"__proto__", "prototype", "constructor", "stack", "lineNumber", "fileName", "rhinoException"}

// builtinName returns the name of the language's own global that n is, or "".
func (l *lowerer) builtinName(n ast.Expression) string {
	if id, ok := n.(*ast.Identifier); ok && l.script.NameOf(id).Kind == front.Builtin {
		return id.Name.String()
	}
	return ""
}

// static returns what a member such as Math.PI or Date.now stands for in a role, or nil.
func (l *lowerer) static(n ast.Expression, role rt.Role) *rt.Func {
	if dot, ok := n.(*ast.DotExpression); ok {
		if class := builtin.Holder(l.builtinName(dot.Left)); class != nil {
			return builtin.Find(class, role, dot.Identifier.Name.String())
		}
	}
	return nil
}

func (l *lowerer) dot(n *ast.DotExpression) tree.Expr {
	if f := l.static(n, rt.Constant); f != nil {
		return infer.Constant(f.Impls[0].Call(nil, nil))
	}
	if length := l.hoisted[n]; length != nil {
		return length
	} else if group := l.lastGroup(n); group != nil {
		return group
	}
	switch {
	case builtin.Holder(l.builtinName(n.Left)) != nil:
		return l.function(n, callback{})
	case l.javaClass(n.Left) != nil:
		return l.javaField(l.javaClass(n.Left), n)
	case l.prototypeIn(n) != nil:
		return l.readPrototype(l.prototypeIn(n), n)
	case l.isArguments(n.Left) && n.Identifier.Name == "length":
		return l.length(l.argumentArray(n.Left, false), n)
	}
	owner, key := l.member(n)
	return l.element(owner, key, &n.Identifier)
}

// member lowers the two parts of a.b or a[b]. It returns nil for any other expression.
func (l *lowerer) member(n ast.Expression) (owner, key tree.Expr) {
	switch n := n.(type) {
	case *ast.DotExpression:
		return l.expr(n.Left), infer.Text(textOf(n.Identifier.Name))
	case *ast.BracketExpression:
		return l.expr(n.Left), l.expr(n.Member)
	}
	return nil, nil
}

// defined returns x, and throws what fail gives if that is null or undefined.
func (l *lowerer) defined(x tree.Expr, n ast.Node, fail func(value.Value) *rt.Exception) tree.Expr {
	switch t := x.Type(); {
	case mayBe(t, js.UndefinedClass):
		return l.Apply(l.at(n), passing(rt.Pure1(func(v value.Value) value.Value {
			if js.IsNullish(v) {
				panic(fail(v))
			}
			return v
		}).Returns(t.NotNull())), x)
	case t.Nullable:
		present := &tree.NotNull{X: x, Fail: func() *rt.Exception { return fail(value.Nil) }, Site: l.Site(l.at(n))}
		if read := l.repeated[x]; read != nil {
			return l.once(read, present)
		}
		return present
	}
	return x
}

func (l *lowerer) element(owner, key tree.Expr, n ast.Node) tree.Expr {
	owner, key = l.plain(owner), l.plain(key)
	t := owner.Type()
	name, isNamed := constantText(key)
	switch {
	case name != "" && l.extensions(t, name) != nil:
		return l.decline(n, "the method %s as a value", name)
	case slices.Contains(reflective, name):
		return l.decline(n, "the property %s", name)
	case t.Class == rt.ClosureClass:
		return l.decline(n, "a property of a function")
	case name == "callee":
		return l.decline(n, "the property callee")
	case name == "javaException":
		return l.apply(n, rt.Fn1(builtin.JavaException).Returns(l.javaType(rt.Any)), owner)
	case l.mayBeJava(t) && name != "length" && (isNamed || key.Type() != numberType): // it may call a getter
		return l.apply(n, marked(rt.Fn2(builtin.Element), func(f *rt.Func) { f.Prints() }), owner, key)
	case name == "length":
		return l.length(owner, n)
	case name == "size" && !t.Nullable && !t.Never() && t.Class.Is(js.TableClass):
		return l.apply(n, rt.Pure1(func(t *js.Table) float64 { return float64(t.Size()) }), owner)
	case isNamed:
		return l.apply(n, rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
			if o, ok := v.Object().(*js.Object); ok {
				return o.Get(name)
			}
			return builtin.Property(e, v, name)
		}), owner)
	case t == js.ArrayClass.Type() && key.Type() == numberType:
		return l.apply(n, rt.Fn2(func(e *rt.Env, a value.Value, i float64) value.Value {
			return builtin.Item(e, a.Object().(*js.Array), i)
		}), owner, key)
	case t.Class == rt.String && key.Type() == numberType && (!t.Nullable || isInert(key)):
		owner = l.defined(owner, n, func(v value.Value) *rt.Exception { return builtin.Unreadable(v, "an element") })
		unit := l.apply(n, rt.Fn2(builtin.Unit), owner, key)
		l.codes[unit] = l.apply(n, rt.Fn2(builtin.UnitCode), owner, key)
		return unit
	}
	return l.apply(n, rt.Fn2(builtin.Element), owner, key)
}

func (l *lowerer) length(owner tree.Expr, n ast.Node) tree.Expr {
	m := rt.Fn1(func(_ *rt.Env, a value.Value) float64 { return float64(a.Object().(*js.Array).Len()) })
	switch owner.Type().Class {
	case js.ArrayClass:
	case rt.String:
		m = rt.Fn1(func(e *rt.Env, s string) float64 { return float64(e.Text.Len(s)) })
		m.Total = true
	default:
		if class := l.known.javaClassOf[owner.Type().Class]; class != nil && class.Is(rt.Array) {
			return infer.Retype(l.apply(n, rt.Fn1(builtin.Length), owner), numberType)
		}
		return l.apply(n, rt.Fn1(builtin.Length), owner)
	}
	return l.apply(n, m, l.defined(owner, n, func(v value.Value) *rt.Exception { return builtin.Unreadable(v, "length") }))
}

// newKey notes a key that the script gives a property, and returns it.
func (l *lowerer) newKey(key tree.Expr, n ast.Node) tree.Expr {
	name, ok := constantText(key)
	if slices.Contains(reflective, name) {
		return l.decline(n, "the property %s", name)
	} else if ok {
		l.noteProperty(name)
	}
	return key
}

func (l *lowerer) noteProperty(name string) {
	if !l.known.properties[name] {
		l.known.properties[name], l.Changed = true, true
	}
}

func (l *lowerer) setElement(owner, key, x tree.Expr, n ast.Node) tree.Expr {
	name, isNamed := constantText(key)
	if mayBe(owner.Type(), js.ArrayClass) && (!isNamed || js.ArrayIndex(name) >= 0) {
		l.Learn(&l.known.sparse)
	}
	switch class := owner.Type().Class; {
	case class == nil, class == js.ObjectClass:
	case class == builtin.RegExpClass && name == "lastIndex":
	case class == rt.ClosureClass, class == js.DateClass, class == js.WrapperClass, class.Is(builtin.RegExpClass), class.Is(js.TableClass):
		return l.decline(n, "a new property of a function, a date, a regular expression, a Map or a Set")
	case mayBe(x.Type(), rt.ClosureClass) && l.known.keepsFunctions && builtin.HidesMethod(name):
		return l.decline(n, "its own %s in the place of the language's", name)
	}
	strict := l.script.IsStrict(n)
	return infer.Retype(l.Apply(l.at(n), mutating(rt.Fn3(func(e *rt.Env, owner, key, x value.Value) value.Value {
		if strict && !js.IsObject(owner) && !js.IsNullish(owner) {
			panic(js.Errorf(js.TypeError, "Cannot create property '%s' on a %s", js.ToString(e, key), js.TypeOf(owner)))
		}
		builtin.Assign(e, owner, key, x)
		return x
	})), owner, l.newKey(key, n), x), x.Type())
}

func (l *lowerer) delete(n *ast.UnaryExpression) tree.Expr {
	owner, key := l.member(n.Operand)
	if owner == nil {
		return l.decline(n, "delete of what is no property")
	}
	strict := l.script.IsStrict(n)
	return l.apply(n, mutating(rt.Fn2(func(e *rt.Env, owner value.Value, key string) bool {
		deleted := builtin.Delete(e, owner, key)
		if strict && !deleted {
			panic(js.Errorf(js.TypeError, "Cannot delete property '%s'", key))
		}
		return deleted
	})), owner, l.text(key, n))
}
