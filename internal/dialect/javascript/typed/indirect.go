package typed

// This file lowers call and apply, and the calls whose arguments are spread.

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

func hasSpread(written []ast.Expression) bool { return slices.ContainsFunc(written, isSpread) }

// spreading returns call for arguments whose last is an array of all the rest.
func spreading(e *rt.Env, call func([]value.Value) value.Value) func([]value.Value) value.Value {
	return func(args []value.Value) value.Value {
		last := len(args) - 1
		base := e.Push(args[:last]...)
		e.Push(args[last].Object().(*js.Array).Items...)
		result := call(e.Pushed(base))
		e.Pop(base)
		return result
	}
}

// spreadBuiltin calls a function of package builtin, which is no method, with the elements of an array.
func (l *lowerer) spreadBuiltin(f *rt.Func, list tree.Expr, n ast.Node) tree.Expr {
	m := perWorker(func(e *rt.Env) func([]value.Value) value.Value {
		return spreading(e, func(args []value.Value) value.Value { return builtin.Invoke(e, f, args) })
	}).Returns(f.Impls[len(f.Impls)-1].Result)
	if m.Func = f; f.IsMutator {
		m = marked(m, func(f *rt.Func) { f.Reaches() })
		l.Learn(&l.known.sparse)
	}
	return l.apply(n, m, list)
}

// callValue calls a function that is found at run time, on this.
func (l *lowerer) callValue(f, this tree.Expr, written []ast.Expression, n ast.Node) tree.Expr {
	if !hasSpread(written) {
		return l.callClosure(append([]tree.Expr{f, this}, l.exprs(written)...), n)
	}
	m := perWorker(func(e *rt.Env) func([]value.Value) value.Value {
		return spreading(e, func(args []value.Value) value.Value { return callFirst(e, args) })
	})
	return l.apply(n, l.callingBack(m.Returns(rt.Any)), f, this, l.array(written, n))
}

// callClosure calls the first of args, on the second as this, with the rest.
func (l *lowerer) callClosure(args []tree.Expr, n ast.Node) tree.Expr {
	return l.apply(n, l.callingBack(rt.Variadic(callFirst, rt.Any)), args...)
}

func callFirst(e *rt.Env, args []value.Value) value.Value {
	return js.CallOn(e, builtin.Callable(e, args[0]), args[1], args[2:]...)
}

// callAtOnce calls a function in the place where it is written, so it can share the variables around it.
func (l *lowerer) callAtOnce(n *ast.CallExpression) tree.Expr {
	args, use := l.exprs(n.ArgumentList), callback{inline: true}
	for _, x := range args {
		use.params = append(use.params, x.Type())
	}
	f := l.function(n.Callee, use)
	result := l.callClosure(append([]tree.Expr{f, noThis()}, args...), n.Callee)
	if lambda, ok := f.(*tree.Lambda); ok {
		return infer.Retype(result, lambda.Func.Result)
	}
	return result
}

// passed returns the this and the arguments that call or apply passes on. this is nil for any other method.
func (l *lowerer) passed(method string, written []ast.Expression) (this ast.Expression, rest []ast.Expression) {
	switch {
	case method == "call" && len(written) > 0:
		return written[0], written[1:]
	case method == "apply" && len(written) == 2 && !isSpread(written[1]):
		list := &ast.SpreadElement{Expression: written[1]}
		l.applied[list] = true
		return written[0], []ast.Expression{list}
	}
	return nil, nil
}

// callOn lowers f.call(this, ...) and f.apply(this, list), as far as f is known now. It returns nil for any other.
func (l *lowerer) callOn(callee *ast.DotExpression, written []ast.Expression) tree.Expr {
	f := callee.Left
	this, rest := l.passed(callee.Identifier.Name.String(), written)
	if this == nil {
		return nil
	}
	if static := l.static(f, rt.Static); static != nil {
		var s infer.Sequence
		if builtin.Holder(l.builtinName(this)) == nil {
			s.Do(l.expr(this))
		}
		return s.Then(l.callListed(static, rest, f))
	}
	if name := l.declared(f); name != nil {
		x := l.expr(this)
		if t := x.Type(); !t.Never() && t != objectType && l.script.UsesThis(name.Function) {
			return l.decline(f, "call with what may be no object")
		}
		return l.callDeclared(name.Function, x, rest, f)
	}
	return l.callBorrowed(f, this, rest)
}

// callBorrowed calls one of the language's methods on a value that it is lent to. It returns nil for any other function.
func (l *lowerer) callBorrowed(f, this ast.Expression, written []ast.Expression) tree.Expr {
	switch class, method := l.lender(f); {
	case class == "Object" && method == "toString" && len(written) == 0:
		return l.apply(f, rt.Fn1(builtin.Tag), l.expr(this))
	case class == "Object" && method == "hasOwnProperty":
		owner := l.defined(l.expr(this), f, func(v value.Value) *rt.Exception { return builtin.Uncallable(v, method) })
		return l.callBuiltin(builtin.Find(rt.Object, rt.Method, method), append([]tree.Expr{owner}, l.exprs(written)...), f)
	case class != "Array" || method == "toString":
		return nil
	case l.isArguments(this):
		if m := builtin.Find(js.ArrayClass, rt.Method, method); m == nil || m.IsMutator || method == "concat" || method == "valueOf" {
			return nil
		} else if builtin.Callback(method) == 0 && len(written) > 0 && !l.script.HidesArray(written[0], method) {
			return l.decline(f, "arguments as a callback's array")
		}
		return l.callMethodOf(l.argumentArray(this, true), method, written, f)
	default:
		receiver := l.expr(this)
		if t := receiver.Type(); !t.Never() && t != js.ArrayClass.Type() {
			return l.decline(f, "a method of arrays on what may be none")
		}
		return l.callMethodOf(receiver, method, written, f)
	}
}

// lender returns the class and the name of a method that is written as Array.prototype.push, [].push or list.push.
func (l *lowerer) lender(f ast.Expression) (class, method string) {
	dot, ok := f.(*ast.DotExpression)
	if class, method = l.script.PrototypeMethod(f); class != "" || !ok {
		return class, method
	}
	switch of := dot.Left.(type) {
	case *ast.ObjectLiteral:
		if len(of.Value) == 0 {
			class = "Object"
		}
	case *ast.ArrayLiteral:
		if len(of.Value) == 0 {
			class = "Array"
		}
	case *ast.Identifier:
		name := l.script.NameOf(of)
		if v := l.variable(name); v != nil && name.Kind != front.Field && l.Facts.Of(v) == (infer.Fact{Type: js.ArrayClass.Type()}) {
			class = "Array"
		}
	}
	if method = dot.Identifier.Name.String(); class == "Array" && (builtin.Find(js.ArrayClass, rt.Method, method) == nil || builtin.GivesIterator(method) && l.known.properties[method]) {
		return "", ""
	}
	return class, method
}

// callIndirectly lowers call and apply on what can only be a function of the script's. It returns nil for any other.
func (l *lowerer) callIndirectly(f tree.Expr, name string, written []ast.Expression, n ast.Node) tree.Expr {
	this, rest := l.passed(name, written)
	_, passesOwn := this.(*ast.ThisExpression) // any other might have to be wrapped, or stand for the global object
	if this == nil || l.known.properties[name] || l.mayBeJava(f.Type()) || l.known.hasMethods && !passesOwn {
		return nil
	}
	return l.callValue(f, l.expr(this), rest, n)
}
