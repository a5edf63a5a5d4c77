package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/javalib/jdate"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) call(n *ast.CallExpression) tree.Expr {
	if class := l.javaClass(n.Callee); class != nil {
		return l.callJava(class, "new", n.ArgumentList, n.Callee)
	}
	switch callee := n.Callee.(type) {
	case *ast.Identifier:
		if x := l.callNamed(callee, n); x != nil {
			return x
		}
	case *ast.DotExpression:
		if x := l.callStatic(callee, n.ArgumentList); x != nil {
			return x
		}
		if builtin.Holder(l.builtinName(callee.Left)) == nil {
			return l.callMethod(callee.Left, callee.Identifier.Name.String(), n.ArgumentList, &callee.Identifier)
		}
	case *ast.BracketExpression:
		if name, ok := callee.Member.(*ast.StringLiteral); ok {
			return l.callMethod(callee.Left, textOf(name.Value), n.ArgumentList, name)
		}
		return l.callComputed(callee, n)
	}
	return l.callValue(append([]tree.Expr{l.expr(n.Callee), noThis()}, l.exprs(n.ArgumentList)...), n.Callee)
}

// callStatic lowers the call of a member of something that is known now. It returns nil for any other.
func (l *lowerer) callStatic(callee *ast.DotExpression, written []ast.Expression) tree.Expr {
	switch name := callee.Identifier.Name.String(); {
	case l.static(callee, rt.Static) != nil && slices.ContainsFunc(written, isSpread):
		return l.spread(l.static(callee, rt.Static), []tree.Expr{undefined(), l.array(written, callee)}, callee)
	case l.static(callee, rt.Static) != nil:
		return l.callBuiltin(l.static(callee, rt.Static), l.exprs(written), callee)
	case l.javaClass(callee.Left) != nil && name != "new":
		return l.callJava(l.javaClass(callee.Left), name, written, callee)
	case name == "apply" && len(written) == 2 && l.static(callee.Left, rt.Static) != nil:
		return l.spread(l.static(callee.Left, rt.Static), l.exprs(written), callee)
	case name == "call" && len(written) > 0:
		return l.callOn(callee.Left, written)
	case name == "create" && len(written) == 1 && l.builtinName(callee.Left) == "Object":
		return l.create(written[0], callee)
	}
	return nil
}

// callValue calls the first of args, on the second as this, with the rest.
func (l *lowerer) callValue(args []tree.Expr, n ast.Node) tree.Expr {
	return l.apply(n, l.callingBack(rt.Variadic(func(e *rt.Env, args []value.Value) value.Value {
		return js.CallOn(e, builtin.Callable(e, args[0]), args[1], args[2:]...)
	}, rt.Any)), args...)
}

// callingBack marks an overload that may run the script's own code, and returns it.
func (l *lowerer) callingBack(m *rt.Impl) *rt.Impl {
	m.Source = l.script
	return m
}

// callNamed lowers the call of a function that is known now. It returns nil for one that a variable holds.
func (l *lowerer) callNamed(id *ast.Identifier, n *ast.CallExpression) tree.Expr {
	name := l.script.NameOf(id)
	switch {
	case name.Kind == front.Global && name.Function != nil:
		return l.callRoutine(name.Function, nil, l.exprs(n.ArgumentList), id)
	case name.Kind == front.Added:
		return l.callAdded(name.Name, l.exprs(n.ArgumentList), id)
	case name.Kind == front.Host:
		return l.callHost(name.Name, n.ArgumentList, id)
	case name.Kind == front.Linked:
		return l.callLinked(name.Name, l.exprs(n.ArgumentList), id)
	case name.Kind != front.Builtin:
		return nil
	case name.Name == "Array" || name.Name == "RegExp":
		return l.instantiate(name.Name, n.ArgumentList, n)
	}
	if f := builtin.Find(nil, rt.Global, name.Name); f != nil {
		return l.callBuiltin(f, l.exprs(n.ArgumentList), id)
	}
	return l.decline(id, "%s()", name.Name)
}

// exactly returns the overload, before the last, that takes arguments of these types as they are, or nil.
func exactly(f *rt.Func, args []tree.Expr) *rt.Impl {
	for _, m := range f.Impls[:len(f.Impls)-1] {
		if slices.EqualFunc(args, m.Params, func(x tree.Expr, param rt.Type) bool { return x.Type().Within(param) }) {
			return m
		}
	}
	return nil
}

// callBuiltin calls a function of package builtin, on a receiver of its class if it is a method.
func (l *lowerer) callBuiltin(f *rt.Func, args []tree.Expr, n ast.Node) tree.Expr {
	if len(args) == 1 && f.Role == rt.Global {
		switch f.Name {
		case "String":
			return l.text(args[0], n)
		case "Number":
			return l.number(args[0], n)
		}
	}
	if m := exactly(f, args); m != nil {
		return l.apply(n, m, args...)
	}
	m := f.Impls[len(f.Impls)-1]
	count := len(m.Params)
	if m.Variadic {
		count = max(count-1, len(args))
	}
	return taking(count, args, func(args []tree.Expr) tree.Expr {
		return converting(args, func(args []tree.Expr) tree.Expr {
			for i, x := range args {
				args[i] = l.as(x, m.Param(i), n)
			}
			if quick := exactly(f, args); quick != nil {
				m = quick
			}
			return l.apply(n, m, args...)
		})
	})
}

// spread lowers f.apply(anything, array).
func (l *lowerer) spread(f *rt.Func, args []tree.Expr, n ast.Node) tree.Expr {
	m := rt.Fn2(func(e *rt.Env, _, list value.Value) value.Value {
		a := builtin.AsArray(e, list)
		if a == nil {
			panic(rt.Unsupportedf("apply with what is not an array"))
		}
		base := e.Push()
		for i := range a.Items {
			e.Push(a.At(i))
		}
		result := builtin.Invoke(e, f, e.Pushed(base))
		e.Pop(base)
		return result
	}).Returns(f.Impls[len(f.Impls)-1].Result)
	m.Func = f
	return l.apply(n, m, args...)
}

// callHost lowers a function that the step supplies. It returns nil for one that only goja has.
func (l *lowerer) callHost(name string, written []ast.Expression, n ast.Node) tree.Expr {
	switch {
	case name == "getInputRowMeta" && len(written) == 0:
		return l.javaConstant(java.Layout(l.script.Input))
	case name == "getOutputRowMeta" && len(written) == 0:
		return l.javaConstant(java.Layout(l.script.Output))
	case name == "createRowCopy" && len(written) == 1:
		l.Learn(&l.known.usesJava)
		return l.apply(n, onStep(java.ObjectClass.Type(), func(_ *rt.Env, s *step, args []value.Value) value.Value {
			return s.CopyRow(args[0].Double())
		}), l.number(l.expr(written[0]), n))
	case name == "putRow" && len(written) == 1:
		return l.apply(n, onStep(js.UndefinedClass.Type(), func(_ *rt.Env, s *step, args []value.Value) value.Value {
			s.PutRow(args[0])
			return js.Undefined
		}), l.expr(written[0]))
	case name == "getProcessCount":
		return l.callAdded(name, l.exprs(written), n)
	}
	return nil
}

func (l *lowerer) callAdded(name string, args []tree.Expr, n ast.Node) tree.Expr {
	f := l.Program.Lib.Named(rt.Global, name)[0]
	for i, x := range args {
		if added.TraitsOf(name).Reads(i) != record.Any {
			args[i] = l.plain(x)
		}
	}
	if name == "decode" && len(args) > 1 && hasIdentity(args[0]) && slices.ContainsFunc(args[1:], hasIdentity) {
		l.Learn(&l.known.comparesObjects)
	}
	m := exactly(f, args)
	if m == nil {
		m = f.Impls[len(f.Impls)-1]
	}
	for i, check := range m.Checks {
		if constant, ok := constantText(args[min(i, len(args)-1)]); ok && i < len(args) && check(constant) != nil {
			return l.decline(n, "%s with %s", name, diag.Quote(constant))
		}
	}
	x := l.applyUnlessNull(m, args, n)
	if t := x.Type(); (l.script.Quirks || l.script.Compatible) && mayBe(t, js.DateClass) {
		result := l.javaType(rt.Any)
		if t.Class == js.DateClass {
			result = l.javaType(rt.Type{Class: jdate.DateClass, Nullable: t.Nullable})
		}
		return l.apply(n, rt.Fn1(java.WrapDate).Returns(result), x)
	}
	return x
}

// applyUnlessNull calls m, or where no argument is null, any overload of its function that then needs no boxing.
func (l *lowerer) applyUnlessNull(m *rt.Impl, args []tree.Expr, n ast.Node) tree.Expr {
	var s infer.Sequence
	var anyNull tree.Expr
	held, present := holdAll(&s, args), make([]tree.Expr, len(args))
	for i, x := range held {
		switch present[i] = infer.Retype(x, x.Type().NotNull()); {
		case !x.Type().Nullable:
		case anyNull == nil:
			anyNull = &tree.IsNull{X: x}
		default:
			anyNull = &tree.Logic{Or: true, X: anyNull, Y: &tree.IsNull{X: x}}
		}
	}
	if quick := exactly(m.Func, present); quick != nil && quick != m && !slices.ContainsFunc(present, infer.IsNever) {
		return s.Then(infer.Cond(anyNull, l.apply(n, m, held...), l.apply(n, quick, present...)))
	}
	return l.apply(n, m, args...)
}

func (l *lowerer) construct(n *ast.NewExpression) tree.Expr {
	if class := l.javaClass(n.Callee); class != nil {
		return l.callJava(class, "new", n.ArgumentList, n.Callee)
	} else if f := l.declared(n.Callee); f != nil {
		return l.newInstance(f, n)
	}
	name := l.builtinName(n.Callee)
	if name == "" {
		return l.decline(n.Callee, "new %s", l.at(n.Callee).Text())
	}
	return l.instantiate(name, n.ArgumentList, n)
}

func (l *lowerer) instantiate(name string, written []ast.Expression, n ast.Node) tree.Expr {
	args := l.exprs(written)
	_, isCall := n.(*ast.CallExpression)
	switch {
	case name == "RegExp" && isCall && len(args) == 1 && mayBe(args[0].Type(), builtin.RegExpClass):
		return l.decline(n, "RegExp() of a regular expression")
	case name == "RegExp":
		return l.newRegExp(args, n)
	case name == "Object" && len(args) == 0:
		return l.apply(n, fresh(rt.Fn0(js.MakeObject)))
	case isErrorName(name):
		return l.callBuiltin(builtin.Find(nil, rt.Global, name), args, n)
	case name == "String" || name == "Number" || name == "Boolean":
		return l.wrap(l.callBuiltin(builtin.Find(nil, rt.Global, name), args, n), n)
	case name != "Array" && name != "Date":
		return l.decline(n, "new %s", name)
	}
	m := builtin.Find(builtin.Holder(name), rt.Constructor, "new").Impls[0]
	return l.apply(n, marked(m, func(f *rt.Func) { f.IsVolatile = f.IsVolatile && len(args) == 0 }), args...)
}
