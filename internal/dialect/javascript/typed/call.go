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
	if l.script.IsStartTime(n) {
		return l.startTime(n)
	} else if l.script.RunsAtOnce(n.Callee) && !hasSpread(n.ArgumentList) {
		return l.callAtOnce(n)
	}
	switch callee := n.Callee.(type) {
	case *ast.OptionalChain:
		return l.decline(callee, "the call of a ?. in brackets")
	case *ast.Identifier:
		if x := l.callNamed(callee, n); x != nil {
			return x
		}
	case *ast.DotExpression:
		if l.script.IsNeverChanged(n) && callee.Identifier.Name == "freeze" {
			return l.expr(n.ArgumentList[0])
		} else if x := l.callStatic(callee, n.ArgumentList); x != nil {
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
	return l.callValue(l.expr(n.Callee), noThis(), n.ArgumentList, n.Callee)
}

// callStatic lowers the call of a member of something that is known now. It returns nil for any other.
func (l *lowerer) callStatic(callee *ast.DotExpression, written []ast.Expression) tree.Expr {
	switch name := callee.Identifier.Name.String(); {
	case l.static(callee, rt.Static) != nil:
		return l.callListed(l.static(callee, rt.Static), written, callee)
	case l.javaClass(callee.Left) != nil && name != "new":
		return l.callJava(l.javaClass(callee.Left), name, written, callee)
	case name == "create" && len(written) == 1 && l.builtinName(callee.Left) == "Object":
		return l.create(written[0], callee)
	}
	return l.callOn(callee, written)
}

// callListed calls a function of package builtin that is no method.
func (l *lowerer) callListed(f *rt.Func, written []ast.Expression, n ast.Node) tree.Expr {
	switch {
	case f.Name == "from" && (len(written) > 2 || hasSpread(written)):
		return l.decline(n, "an object for a callback's this")
	case f.Name == "from" && len(written) == 2 && l.isFunction(written[1]):
		return l.callBuiltin(f, []tree.Expr{l.iterated(written[0]), l.function(written[1], l.callbackOf("map", js.ArrayClass.Type()))}, n)
	case f.Name == "from" && len(written) == 1:
		return l.callBuiltin(f, []tree.Expr{l.iterated(written[0])}, n)
	case hasSpread(written):
		return l.spreadBuiltin(f, l.array(written, n), n)
	}
	return l.callBuiltin(f, l.exprs(written), n)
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
		return l.callDeclared(name.Function, nil, n.ArgumentList, id)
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
	if f.Role == rt.Static && f.IsMutator {
		l.Learn(&l.known.sparse)
	} else if f.Role == rt.Method && f.Class == js.ArrayClass && l.known.sparse {
		return l.callDense(f, args, n)
	}
	return l.callConverting(f, args, n)
}

// callDense calls a method of an array that may be sparse, if only by the doing of an argument.
func (l *lowerer) callDense(f *rt.Func, args []tree.Expr, n ast.Node) tree.Expr {
	var s infer.Sequence
	if args = slices.Clone(args); slices.ContainsFunc(args[1:], mayChange) {
		for i, x := range args {
			if !isLambda(x) {
				args[i] = s.Hold(x)
			}
		}
	}
	args[0] = l.Apply(l.at(n), passing(rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
		v.Object().(*js.Array).Dense(e)
		return v
	}).Returns(js.ArrayClass.Type())), args[0])
	return s.Then(l.callConverting(f, args, n))
}

func (l *lowerer) callConverting(f *rt.Func, args []tree.Expr, n ast.Node) tree.Expr {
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
	if l.script.IsStartTime(n) {
		args = []tree.Expr{l.startTime(n)}
	}
	_, isCall := n.(*ast.CallExpression)
	switch {
	case name == "RegExp" && isCall && len(args) == 1 && mayBe(args[0].Type(), builtin.RegExpClass):
		return l.decline(n, "RegExp() of a regular expression")
	case name == "RegExp":
		return l.newRegExp(args, n)
	case name == "Object" && len(args) == 0:
		return l.apply(n, fresh(rt.Fn0(js.MakeObject)))
	case isErrorName(name) && len(written) > 1 && mayBeObject(args[1].Type()):
		return l.decline(n, "the cause of an error")
	case isErrorName(name):
		return l.callBuiltin(builtin.Find(nil, rt.Global, name), args, n)
	case name == "String" || name == "Number" || name == "Boolean":
		return l.wrap(l.callBuiltin(builtin.Find(nil, rt.Global, name), args, n), n)
	case name == "Map" || name == "Set":
		l.Learn(&l.known.iterates)
		l.Learn(&l.known.comparesObjects)
		return l.callBuiltin(builtin.Find(builtin.Holder(name), rt.Constructor, "new"), args, n)
	case name != "Array" && name != "Date":
		return l.decline(n, "new %s", name)
	}
	m := builtin.Find(builtin.Holder(name), rt.Constructor, "new").Impls[0]
	return l.apply(n, marked(m, func(f *rt.Func) { f.IsVolatile = f.IsVolatile && len(args) == 0 }), args...)
}
