package typed

// This file lowers this, constructors and prototypes, as far as they can be followed before the run.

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

var objectType = js.ObjectClass.Type()

func (l *lowerer) this(n ast.Node) tree.Expr {
	if l.thisVariable == nil {
		return l.decline(n, "this")
	}
	switch x := l.Read(l.thisVariable, nil); x.Type() {
	case textType, numberType:
		return l.wrap(x, n)
	case rt.Any:
		return l.apply(n, passing(rt.Pure1(func(v value.Value) value.Value {
			if v == js.Hole {
				panic(rt.Unsupportedf("this in a method that is called apart from its object"))
			}
			return v
		})), x)
	default:
		return x
	}
}

// wrap returns a string, a number or a boolean as an object.
func (l *lowerer) wrap(x tree.Expr, n ast.Node) tree.Expr {
	l.Learn(&l.known.wraps)
	wrapper := l.apply(n, fresh(rt.Fn1(js.Wrap).Returns(js.WrapperClass.Type())), x)
	l.unwrapped[wrapper] = x
	return wrapper
}

// property lowers the value of a property, which is the only place for a function value that uses this.
func (l *lowerer) property(n ast.Expression) tree.Expr {
	if f, ok := n.(*ast.FunctionLiteral); ok && l.script.UsesThis(f) {
		l.Learn(&l.known.hasMethods)
		return l.function(f, callback{method: true})
	}
	return l.expr(n)
}

// declared returns the top-level function that n names, or nil.
func (l *lowerer) declared(n ast.Expression) *front.Name {
	if id, ok := n.(*ast.Identifier); ok && l.script.NameOf(id).Kind == front.Global && l.script.NameOf(id).Function != nil {
		return l.script.NameOf(id)
	}
	return nil
}

// prototypeIn returns the function whose prototype n is, or nil.
func (l *lowerer) prototypeIn(n ast.Expression) *front.Name {
	if dot, ok := n.(*ast.DotExpression); ok && dot.Identifier.Name == "prototype" {
		return l.declared(dot.Left)
	}
	return nil
}

type prototypeKey struct{ function *front.Name }

// prototype returns the variable that holds that of a top-level function.
func (l *lowerer) prototype(f *front.Name) *infer.Variable {
	if !l.known.constructors[f] {
		l.known.constructors[f], l.Changed = true, true
	}
	v := l.Variable(prototypeKey{f}, "the prototype of "+f.Name)
	if v.Storage = tree.Global; f.Life != front.PerRow || l.script.EndPart != nil {
		v.Storage = tree.State
	}
	return v
}

func (l *lowerer) readPrototype(f *front.Name, n ast.Node) tree.Expr {
	if !l.loaded[f.At.Source] {
		return l.decline(n, "%s before the script that declares it", f.Name)
	}
	return l.Read(l.prototype(f), nil)
}

// makePrototypes gives a new one to each constructor that a script declares.
func (l *lowerer) makePrototypes(script []ast.Statement) (s infer.Sequence) {
	for _, stmt := range script {
		if decl, ok := stmt.(*ast.FunctionDeclaration); ok && l.known.constructors[l.script.NameOf(decl.Function.Name)] {
			s.Do(l.Store(l.prototype(l.script.NameOf(decl.Function.Name)), l.apply(decl, fresh(rt.Fn0(js.MakeObject))), false))
		}
	}
	return s
}

func (l *lowerer) setPrototype(f *front.Name, n ast.Expression) tree.Expr {
	x := l.expr(n)
	if !l.isPlainObject(n) || !infer.IsNever(x) && x.Type() != objectType {
		return l.decline(n, "this kind of prototype")
	}
	if !l.known.replaced[f] {
		l.known.replaced[f], l.Changed = true, true
	}
	return l.Store(l.prototype(f), x, false)
}

// isPlainObject reports whether n, if it gives a *js.Object, surely doesn't give an error.
func (l *lowerer) isPlainObject(n ast.Expression) bool {
	switch n := n.(type) {
	case *ast.ObjectLiteral:
		return true
	case *ast.NewExpression:
		return l.declared(n.Callee) != nil
	case *ast.CallExpression:
		callee, ok := n.Callee.(*ast.DotExpression)
		return ok && l.builtinName(callee.Left) == "Object"
	}
	return l.prototypeIn(n) != nil
}

// inheriting makes an object that has a prototype.
func (l *lowerer) inheriting(prototype tree.Expr, n ast.Node) tree.Expr {
	return l.apply(n, fresh(rt.Fn1(func(e *rt.Env, prototype *js.Object) *js.Object {
		o := js.MakeObject(e)
		o.Proto, o.Bare = prototype, prototype.Bare
		return o
	})), prototype)
}

// create lowers Object.create. It returns nil for a prototype that may be anything.
func (l *lowerer) create(prototype ast.Expression, n ast.Node) tree.Expr {
	if l.prototypeIn(prototype) != nil {
		return l.inheriting(l.expr(prototype), n)
	} else if _, bare := prototype.(*ast.NullLiteral); !bare {
		return nil
	}
	return l.apply(n, fresh(rt.Fn0(func(e *rt.Env) *js.Object {
		o := js.MakeObject(e)
		o.Bare = true
		return o
	})))
}

// newInstance lowers new for a top-level function.
func (l *lowerer) newInstance(f *front.Name, n *ast.NewExpression) tree.Expr {
	var s infer.Sequence
	args := holdAll(&s, l.exprs(n.ArgumentList))
	made := s.Hold(l.inheriting(l.readPrototype(f, n), n))
	result := l.callRoutine(f.Function, made, args, n.Callee)
	if mayBeObject(result.Type()) {
		return l.decline(n.Callee, "a constructor that returns an object")
	}
	s.Do(result)
	return s.Then(made)
}

func (l *lowerer) isInstance(x tree.Expr, f *front.Name, n ast.Node) tree.Expr {
	l.Learn(&l.known.comparesObjects)
	return l.apply(n, rt.Pure2(func(v value.Value, prototype *js.Object) bool {
		o, _ := v.Object().(*js.Object)
		for o != nil && o.Proto != prototype {
			o = o.Proto
		}
		return o != nil
	}), x, l.readPrototype(f, n))
}

// isExtension reports whether a statement gives a class of the language a method, and so has nothing to run.
func (l *lowerer) isExtension(s ast.Statement) bool {
	i := slices.IndexFunc(l.script.Extensions, func(x *front.Extension) bool { return x.Statement == s })
	if i < 0 {
		return false
	}
	x := l.script.Extensions[i]
	class := builtin.Holder(x.Class)
	exists := builtin.Find(class, rt.Method, x.Name) != nil
	implied := slices.Contains([]string{"toString", "valueOf", "toJSON", "toISOString", "join", "length"}, x.Name) || slices.Contains(reflective, x.Name)
	if x.IfMissing && builtin.Lacks(class, x.Name) || !x.IfMissing && (implied || x.Late && (exists || builtin.Lacks(class, x.Name))) {
		l.decline(s, "its own %s in the place of the language's", x.Name)
	}
	return true
}

// extensions returns the script's own methods of a name that a value of type t may have. An empty name stands for all.
func (l *lowerer) extensions(t rt.Type, name string) (found []*front.Extension) {
	for _, x := range l.script.Extensions {
		class := builtin.Holder(x.Class)
		reaches := mayBe(t, class) || class != js.DateClass && (t.Class == js.WrapperClass || l.mayBeJava(t))
		if reaches && (name == "" || name == x.Name) && (!x.IfMissing || builtin.Find(class, rt.Method, x.Name) == nil) {
			found = append(found, x)
		}
	}
	return found
}

// callExtended calls a method that the script may have given to the class of the receiver, which is args[0].
func (l *lowerer) callExtended(candidates []*front.Extension, args []tree.Expr, n ast.Node) tree.Expr {
	name, t := candidates[0].Name, args[0].Type()
	if t.Class == builtin.Holder(candidates[0].Class) {
		return l.callRoutine(candidates[0].Function, args[0], args[1:], n)
	}
	if l.mayBeJava(t) { // this would be the Java object, whose length and charAt are not JavaScript's
		return l.decline(n, "the method %s on what may be a Java object", name)
	}
	var s infer.Sequence
	args = holdAll(&s, args)
	this := s.Hold(l.apply(n, passing(rt.Pure1(js.Unwrap)), args[0]))
	l.noteProperty(name)
	result := l.dispatch(name, args, false, n)
	for _, x := range candidates {
		class := builtin.Holder(x.Class)
		is := l.apply(n, rt.Pure1(func(v value.Value) bool { return rt.ClassOf(v) == class }), this)
		result = infer.Cond(is, l.callRoutine(x.Function, infer.Retype(this, class.Type()), args[1:], n), result)
	}
	return s.Then(result)
}
