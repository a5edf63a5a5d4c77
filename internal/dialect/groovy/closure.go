package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// closureUse is what is known of how a closure will be called.
type closureUse struct {
	// inline says that it is called only before the call that it is an argument of returns.
	inline bool
	// params holds the types of its arguments, if they are known.
	params []rt.Type
	// discards says that nothing uses its result.
	discards bool
	// delegates says that bare names are also looked for in its argument.
	delegates bool
}

// omitted stands for an argument that was left out.
var omitted = value.OfObject(rt.NewClass("an omitted argument"))

// inClosure lowers the inside of a closure. key tells it from others in every pass.
func (l *lowerer) inClosure(key syntax.Node, inline bool, lower func()) *tree.Lambda {
	outer := l.fn
	if l.fn = (&function{class: outer.class, this: outer.this, delegates: outer.delegates}); inline {
		l.fn.method = outer.method
	}
	lambda := l.Closure(key, inline, func() { l.nested(lower) })
	l.fn = outer
	return lambda
}

func paramsOf(n *syntax.Closure) []*syntax.Param {
	if !n.Arrow && !n.Lambda {
		return []*syntax.Param{{Name: "it", NameSpan: n.At}}
	}
	return n.Params
}

func (l *lowerer) closure(n *syntax.Closure, use closureUse) tree.Expr {
	params := paramsOf(n)
	lambda := l.inClosure(n, use.inline, func() {
		var prologue infer.Sequence
		for i, p := range params {
			arg := l.variable(argumentOf{n, i}, p.Name)
			if i < len(use.params) {
				l.Widen(arg.Variable, use.params[i])
			} else {
				l.Widen(arg.Variable, rt.Any)
			}
			l.Fn.Params = append(l.Fn.Params, &arg.Var)
			l.bindClosureParam(&prologue, n, p, arg)
		}
		if use.delegates {
			delegate := l.declareLocal(argumentOf{n, -1}, "", nil)
			prologue.Do(l.store(delegate, &tree.Get{Var: l.Fn.Params[0], T: l.Fn.Params[0].Type}, true, n.At))
			l.fn.delegates = append([]*variable{delegate}, l.fn.delegates...)
		}
		if use.discards {
			l.Fn.Body = l.stmts(n.Body.Stmts)
			l.finish(infer.Null(), n.At)
		} else {
			l.body(n.Body.Stmts)
		}
		l.Fn.Body = append(prologue, l.Fn.Body...)
	})
	lambda.AlwaysAdapt = len(params) > 0 && isVariadic(params[len(params)-1])
	if lambda.Arity = len(params); len(params) == 1 && params[0].Type != nil {
		lambda.Takes = l.resolveType(params[0].Type).Class
	}
	lambda.Adapt = adapter(params, lambda.AlwaysAdapt)
	return lambda
}

func isVariadic(p *syntax.Param) bool { return p.Variadic || p.Type != nil && p.Type.Dims > 0 }

func (l *lowerer) bindClosureParam(prologue *infer.Sequence, n *syntax.Closure, p *syntax.Param, arg *variable) {
	var x tree.Expr = &tree.Get{Var: &arg.Var, T: arg.Type}
	if p.Default != nil {
		var fallback tree.Expr
		l.Perhaps(func() { fallback = l.expr(p.Default) })
		x = infer.Cond(l.Apply(p.At, rt.Pure1(func(v value.Value) bool { return v == omitted }), x), fallback, x)
	}
	if isVariadic(p) {
		x = l.cast(x, l.resolveType(p.Type), p.At)
	} else if p.Type != nil {
		x = l.closureArgument(x, l.resolveType(p.Type), p.At)
	}
	l.bindParam(prologue, &syntax.Method{Params: n.Params, Body: n.Body}, p, arg, x)
}

// closureArgument converts x for a closure's parameter. Unlike a method, that gets a double by its shortest digits.
func (l *lowerer) closureArgument(x tree.Expr, to rt.Type, at diag.Span) tree.Expr {
	if k := scalarKind(x); to.Class != rt.BigDecimal || k != value.Object && !k.IsFloat() {
		return l.passed(x, to, at)
	}
	return l.conversion(l.plain(x, at), to, at, func(e *rt.Env, v value.Value) value.Value {
		if v.Kind().IsFloat() {
			return rt.CastNumber(v, value.Decimal)
		}
		return rt.Convert(e, v, to)
	})
}

// adapter returns what fits any number of arguments to a closure's parameters.
func adapter(params []*syntax.Param, variadic bool) func(*rt.Env, []value.Value) []value.Value {
	var optional []int
	for i, p := range params {
		if p.Default != nil {
			optional = append(optional, i)
		}
	}
	return func(e *rt.Env, args []value.Value) []value.Value {
		if len(args) == 1 && len(params)-len(optional) > 1 && !variadic {
			if list, ok := jcollect.AsList(args[0]); ok {
				args = list.Elements(e)
			}
		}
		last, missing := len(params)-1, len(params)-len(args)
		switch {
		case variadic && missing == 0 && (args[last].IsNull() || rt.ClassOf(args[last]).Is(rt.Array)), !variadic && missing == 0:
			return args
		case variadic && missing <= 1:
			return append(args[:last:last], value.OfObject(jcollect.CopyList(e, args[last:])))
		case missing > 0 && missing <= len(optional):
			args = slices.Clone(args)
			for _, i := range optional[len(optional)-missing:] {
				args = slices.Insert(args, i, omitted)
			}
			return args
		case missing == 1 && len(params) == 1:
			return []value.Value{value.Nil}
		}
		panic(rt.Errorf(rt.MissingMethod, "No signature of method: Closure.doCall() is applicable for %d arguments", len(args)).
			Explain("a closure with %d parameters was given %d arguments", len(params), len(args)))
	}
}

// with lowers x.with { } and, if tap is set, x.tap { }.
func (l *lowerer) with(x tree.Expr, n *syntax.Closure, tap bool, at diag.Span) tree.Expr {
	if len(n.Params) > 1 || n.Arrow && len(n.Params) == 0 {
		return l.Refuse(n.At, "the closure of with or tap takes one parameter")
	}
	var s infer.Sequence
	x = s.Hold(x)
	lambda := l.closure(n, closureUse{inline: true, params: []rt.Type{x.Type()}, delegates: true}).(*tree.Lambda)
	m := rt.Fn2(func(_ *rt.Env, x value.Value, c *rt.Closure) value.Value { return c.Call1(x) }).Returns(lambda.Func.Result)
	// The subject's Source marks the result as the script's own, which the analysis can't trace.
	m.Source = lambda
	if !tap {
		return s.Then(l.Apply(at, m, x, lambda))
	}
	s.Do(l.Apply(at, m, x, lambda))
	return s.Then(x)
}

// methodRef lowers x.&name and x::name to a closure that calls the method with whatever it is given.
func (l *lowerer) methodRef(n *syntax.MethodRef) tree.Expr {
	if n.Dynamic != nil {
		return l.Refuse(n.NameSpan, "a method reference with a computed name is not supported")
	}
	at, class := n.NameSpan, l.classNamed(n.X)
	if class != nil && class.Is(rt.Array) {
		size := rt.Fn1(func(e *rt.Env, size int32) value.Value { return makeArray(e, class, []value.Value{value.OfInt(size)}) })
		return l.forwarder(n, infer.Null(), 1, func(_ tree.Expr, args arguments) tree.Expr {
			return l.choose("new", rt.NewFunc("new", size).Impls, args, at)
		})
	}
	if routines := l.methods[n.Name]; l.fn.class == nil && l.isBuiltIn(n.X, "this") && routines != nil {
		return l.forwarder(n, infer.Null(), len(routines[0].params), func(_ tree.Expr, args arguments) tree.Expr { return l.callRoutine(routines, args, at) })
	}
	if globals := l.lib.Overloads(nil, rt.Global, n.Name); l.fn.class == nil && l.isBuiltIn(n.X, "this") && globals != nil {
		return l.forwarder(n, infer.Null(), 1, func(_ tree.Expr, args arguments) tree.Expr { return l.choose(n.Name, globals, args, at) })
	}
	if class == nil {
		x := l.expr(n.X)
		return l.forwarder(n, x, l.fewestParams(x.Type().Class, n.Name)-1, func(x tree.Expr, args arguments) tree.Expr { return l.methodWith(x, n.Name, args, at) })
	}
	if n.Name == "new" {
		return l.forwarder(n, infer.Null(), 1, func(_ tree.Expr, args arguments) tree.Expr { return l.instantiate(class, args, at) })
	}
	return l.classMethodRef(n, class)
}

// classMethodRef lowers C::name, which is a static method or takes the receiver as its first argument.
func (l *lowerer) classMethodRef(n *syntax.MethodRef, class *rt.Class) tree.Expr {
	at, arity := n.NameSpan, l.fewestParams(class, n.Name)
	statics := append(l.lib.Overloads(class, rt.Static, n.Name), l.dynamicImpls(l.staticRoutines(class, n.Name))...)
	if class.Constants != nil {
		statics = append(statics, enumStatics(class, n.Name)...)
	}
	methods, _ := l.methodsFor(class, n.Name)
	if len(statics)+len(methods) == 0 {
		return l.refuseMethod(class.Type(), class, n.Name, nil, arguments{}, at)
	}
	if len(statics) > 0 {
		arity = len(slices.MinFunc(statics, func(a, b *rt.Impl) int { return len(a.Params) - len(b.Params) }).Params)
	}
	return l.forwarder(n, infer.Null(), arity, func(_ tree.Expr, args arguments) tree.Expr {
		if len(statics) == 0 && !args.spread {
			return infer.Retype(l.dispatch(rt.Call{Name: n.Name}, methods, args, at), rt.Any)
		}
		call := rt.Call{Name: n.Name, Impls: append([]*rt.Impl{}, statics...)}
		call.Otherwise = func(e *rt.Env, name string, args []value.Value) value.Value {
			if len(args) == 0 {
				panic(rt.NoSuchMethod(name, args, false))
			}
			return e.Invoke(args[0], name, args[1:]...)
		}
		return infer.Retype(l.dispatch(call, slices.Concat(statics, methods), args, at), rt.Any)
	})
}

// fewestParams returns the fewest parameters, the receiver included, that a method of that name has.
func (l *lowerer) fewestParams(class *rt.Class, name string) int {
	if class == nil || class == rt.Cell {
		class = rt.Object
	}
	methods, _ := l.methodsFor(class, name)
	if len(methods) == 0 {
		return 2
	}
	return len(slices.MinFunc(methods, func(a, b *rt.Impl) int { return len(a.Params) - len(b.Params) }).Params)
}

// forwarder returns a closure that gives call a value, which is evaluated now, and all its own arguments.
func (l *lowerer) forwarder(key syntax.Node, held tree.Expr, arity int, call func(held tree.Expr, args arguments) tree.Expr) tree.Expr {
	var s infer.Sequence
	var lambda *tree.Lambda
	at := key.Span()
	l.nested(func() {
		// A closure that captures nothing is made only once.
		receiver := func() tree.Expr { return held }
		if _, isConstant := held.(*tree.Const); !isConstant {
			v := l.declareLocal(key, "", nil)
			s.Do(l.store(v, held, true, at))
			receiver = func() tree.Expr { return l.readVariable(v, at) }
		}
		lambda = l.inClosure(key, false, func() {
			param := &tree.Var{Type: rt.Any}
			given := &tree.Get{Var: param, T: rt.Any}
			l.Fn.Params, l.Fn.Result = []*tree.Var{param}, rt.Any
			usual := []tree.Expr{given}
			if arity == 2 {
				second := &tree.Var{Type: rt.Any}
				l.Fn.Params, usual = append(l.Fn.Params, second), append(usual, &tree.Get{Var: second, T: rt.Any})
			}
			all := l.Apply(at, unpacker(arity), given, usual[len(usual)-1])
			l.Fn.Last = call(receiver(), arguments{[]tree.Expr{all}, true})
			var direct tree.Expr
			if arity <= 2 && !l.Unoptimised && l.Attempt(func() { direct = call(receiver(), arguments{exprs: usual}) }) {
				isPacked := rt.Fn1(func(_ *rt.Env, v value.Value) bool { _, is := v.Object().(*packed); return is })
				l.Fn.Last = infer.Cond(l.Apply(at, isPacked, given), l.Fn.Last, direct)
			}
		})
	})
	lambda.Arity = max(arity, 1)
	lambda.Adapt = func(e *rt.Env, args []value.Value) []value.Value {
		all := packs.Of(e, packed{append(e.Values(len(args)), args...)})
		return append(e.Values(2), value.OfObject(all), value.Nil)[:len(lambda.Func.Params)]
	}
	return s.Then(lambda)
}

// packed stands for the arguments of a forwarder, unless there is one for each of its parameters.
type packed struct{ args []value.Value }

var packs = rt.NewPool[packed]()

func (*packed) Class() *rt.Class { return rt.Object }

// unpacker returns the function that gives all of a forwarder's arguments, from its first and its last parameter.
// A lone list is spread if the method takes several.
func unpacker(arity int) *rt.Impl {
	return rt.Fn2(func(e *rt.Env, first, last value.Value) *jcollect.Array {
		args := append(e.Values(2), first)
		if p, ok := first.Object().(*packed); ok {
			args = p.args
		} else if arity == 2 {
			args = append(args, last)
		}
		if len(args) == 1 && arity > 1 {
			if list, ok := jcollect.AsList(args[0]); ok {
				args = list.Elements(e)
			}
		}
		return jcollect.ArrayOf(e, rt.Object, false, args)
	})
}

// anonymous lowers new Interface() { ... } with a single method, as the closure that it amounts to.
func (l *lowerer) anonymous(n *syntax.New) tree.Expr {
	class := l.findClass(n.Type.Name)
	if len(n.Body.Members) == 1 && class != nil && rt.ClosureClass.Is(class) && class != rt.Object {
		if m, ok := n.Body.Members[0].(*syntax.Method); ok && m.Body != nil {
			closure, known := l.closures[m]
			if !known {
				closure = &syntax.Closure{Params: m.Params, Arrow: true, Body: m.Body}
				closure.At, l.closures[m] = m.At, closure
			}
			return l.cast(l.closure(closure, closureUse{}), class.Type(), n.At)
		}
	}
	return l.Refuse(n.At, "an anonymous class is supported only for a functional interface such as Comparator; declare a class instead")
}
