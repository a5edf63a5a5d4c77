package typed

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// hasOnlyBuiltins reports whether the methods of every value of type t are those of its class in package builtin.
func hasOnlyBuiltins(t rt.Type) bool {
	return slices.ContainsFunc([]*rt.Class{rt.String, rt.Double, rt.Boolean, js.ArrayClass, js.DateClass, builtin.RegExpClass, js.MapClass, js.SetClass, js.IteratorClass}, t.Class.Is)
}

func (l *lowerer) callMethod(of ast.Expression, name string, written []ast.Expression, n ast.Node) tree.Expr {
	if replacesMethod(name, written) {
		return l.decline(n, "an argument that replaces the method %s", name)
	} else if l.prototypeIn(of) != nil && name == "hasOwnProperty" {
		return l.decline(n, "hasOwnProperty of a prototype") // its constructor is not kept
	}
	return l.callMethodOf(l.plain(l.expr(of)), name, written, n)
}

func (l *lowerer) callMethodOf(receiver tree.Expr, name string, written []ast.Expression, n ast.Node) tree.Expr {
	t := receiver.Type()
	if x := l.callIndirectly(receiver, name, written, n); x != nil {
		return x
	} else if builtin.GivesIterator(name) {
		l.Learn(&l.known.iterates)
	}
	extensions := l.extensions(t, name)
	if extensions != nil && l.known.readsLastMatch && (name == "match" || name == "search") {
		return l.decline(n, "its own %s in the place of the language's", name)
	} else if l.known.readsLastMatch && name == "matchAll" {
		return l.decline(n, "matchAll beside RegExp.$1 or its kin")
	}
	spreads := hasSpread(written) && extensions == nil && !l.mayBeJava(t) &&
		(builtin.MethodNamed(name).Funcs == nil || slices.Contains([]string{"push", "unshift", "splice", "concat"}, name))
	var args []tree.Expr
	if spreads {
		args = []tree.Expr{nil, l.array(written, n)}
	} else {
		args = l.methodArguments(t, name, written, extensions == nil && !l.mayBeOwn(t) && !l.mayBeJava(t))
	}
	if t.Never() || t.Class == rt.Null {
		receiver = infer.Retype(receiver, rt.Any)
	}
	args[0] = l.defined(receiver, n, func(v value.Value) *rt.Exception { return builtin.Uncallable(v, name) })
	switch {
	case t.Never():
		return infer.Never(args...)
	case extensions != nil:
		return l.callExtended(extensions, args, n)
	case spreads, builtin.GivesIterator(name) && l.known.properties[name]:
		return l.dispatch(name, args, spreads, n)
	case !hasOnlyBuiltins(t):
		return l.callLikelyText(name, args, n)
	}
	f := builtin.Find(t.Class, rt.Method, name)
	if f == nil {
		return l.decline(n, "the method %s", name)
	}
	x := l.callBuiltin(f, args, n)
	if call, ok := x.(*tree.Apply); ok && name == "charAt" {
		l.codes[x] = l.callBuiltin(builtin.Find(rt.String, rt.Method, "charCodeAt"), call.Args, n)
	}
	return x
}

// replacesMethod reports whether an argument assigns a property of a name. A method is looked up after the
// arguments here, where the language does so before them.
func replacesMethod(name string, written []ast.Expression) (does bool) {
	for _, arg := range written {
		front.Inspect(arg, func(n ast.Node) bool {
			if set, ok := n.(*ast.AssignExpression); ok {
				dot, ok := set.Left.(*ast.DotExpression)
				does = does || ok && dot.Identifier.Name.String() == name
			}
			return !does
		})
	}
	return does
}

// callLikelyText is dispatch with a direct call for a text, which most elements and properties are.
func (l *lowerer) callLikelyText(name string, args []tree.Expr, n ast.Node) tree.Expr {
	f := builtin.Find(rt.String, rt.Method, name)
	if f == nil || !mayBe(args[0].Type(), rt.String) || slices.ContainsFunc(args, isLambda) || slices.ContainsFunc(args, infer.IsNever) {
		return l.dispatch(name, args, false, n)
	}
	var s infer.Sequence
	args = holdAll(&s, args)
	isText := l.apply(n, rt.Fn1(func(_ *rt.Env, v value.Value) bool { return v.Kind() == value.String }), args[0])
	direct := l.callBuiltin(f, append([]tree.Expr{infer.Retype(args[0], textType)}, args[1:]...), n)
	return s.Then(infer.Cond(isText, direct, l.dispatch(name, args, false, n)))
}

func isLambda(x tree.Expr) bool {
	_, ok := x.(*tree.Lambda)
	return ok
}

// mayBeOwn reports whether a value of type t may have methods that the script gave it.
func (l *lowerer) mayBeOwn(t rt.Type) bool { return l.known.keepsFunctions && mayBe(t, js.ObjectClass) }

// methodArguments lowers the arguments of a method, and leaves room before them for its receiver. isBuiltin says
// that the method is the language's own.
func (l *lowerer) methodArguments(receiver rt.Type, name string, written []ast.Expression, isBuiltin bool) []tree.Expr {
	args := make([]tree.Expr, 1, 1+len(written))
	for i, arg := range written {
		if i == builtin.Callback(name) && isBuiltin && l.isFunction(arg) {
			args = append(args, l.function(arg, l.callbackOf(name, receiver)))
		} else {
			args = append(args, l.expr(arg))
		}
	}
	switch {
	case len(written) == 0:
	case name == "indexOf" || name == "lastIndexOf" || name == "includes":
		if mayBeObject(args[1].Type()) {
			l.Learn(&l.known.comparesObjects)
		}
	case (name == "match" || name == "search") && (isBuiltin || l.known.readsLastMatch):
		args[1] = l.asRegExp(args[1], written[0])
	case len(written) > 1 && builtin.Callback(name) == 0 && !strings.HasPrefix(name, "reduce") && l.known.hasMethods:
		l.decline(written[1], "an object for a callback's this")
	}
	return args
}

// dispatch calls a method that is found at run time. spreads says that the arguments come as an array.
func (l *lowerer) dispatch(name string, args []tree.Expr, spreads bool, n ast.Node) tree.Expr {
	method, t := builtin.MethodNamed(name), args[0].Type()
	m := perWorker(func(e *rt.Env) func([]value.Value) value.Value {
		own := method
		call := func(args []value.Value) value.Value { return own.Call(e, args) }
		if spreads {
			return spreading(e, call)
		}
		return call
	})
	call := rt.NewFunc(name, m)
	call.Role = rt.Method
	if l.mayBeJava(t) {
		if l.known.usesLayouts && !spreads && len(args) <= 2 && java.IsLayoutMethod(name) {
			remembering(m, method)
		}
		impls, only := l.javaMethods(t, name)
		if l.mayRun(m, impls, args); only && !m.Result.Never() {
			return l.apply(n, m, args...)
		}
	}
	own := l.known.properties[name]
	if !own && (method.Funcs == nil && m.Result.Never() || builtin.Lacks(nil, name)) {
		return l.decline(n, "the method %s", name)
	}
	for _, f := range method.Funcs {
		if !l.known.iterates && (f.Class.Is(js.TableClass) || f.Class == js.IteratorClass) && (own || !m.Result.Never()) {
			continue
		}
		m.Result, call.IsMutator = m.Result.Join(f.Impls[len(f.Impls)-1].Result), call.IsMutator || f.IsMutator
	}
	if l.mayBeOwn(t) || own && l.known.keepsFunctions || l.mayBeJava(t) && (name == "sort" || name == "reverse" || name == "fill") {
		l.callingBack(m).Result = rt.Any
	}
	return l.apply(n, m, args...)
}

// remembering has the call of a method with at most one argument remember what layouts answer.
func remembering(m *rt.Impl, method builtin.Method) {
	m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		own, answers, count := method, new(java.Answers), len(args)
		receiver, arg := rt.As[value.Value](args[0]), rt.Arg[value.Value]{Ptr: new(value.Nil)}
		if count == 2 {
			arg = rt.As[value.Value](args[1])
		}
		call := func(receiver, arg value.Value) value.Value {
			base := e.Push(receiver, arg)
			e.Site = site
			result := own.Call(e, e.Pushed(base)[:count])
			e.Pop(base)
			return result
		}
		return rt.Computed(m.Result, func() value.Value { return answers.Ask(receiver.Get(), arg.Get(), call) })
	})
}

// callComputed lowers a[b](...), which is taken to call a function of the script's own.
func (l *lowerer) callComputed(callee *ast.BracketExpression, n *ast.CallExpression) tree.Expr {
	var s infer.Sequence
	owner, key := l.member(callee)
	owner = s.Hold(owner)
	call := l.callValue(l.element(owner, key, callee), owner, n.ArgumentList, callee)
	if t := owner.Type(); !t.Never() && t.Class != js.ObjectClass && key.Type() != numberType {
		return l.decline(callee, "a method with a computed name")
	}
	return s.Then(call)
}
