package groovy

import (
	"cmp"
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
	if at := l.fn.rowUse; inline {
		outer.rowUse = cmp.Or(outer.rowUse, at)
	} else if at.Source != nil && !l.inMain {
		lambda.Func.Body = append(l.needRow(at), lambda.Func.Body...)
	}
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
	lambda.Adapt, lambda.TakesOne = adapter(params, lambda.AlwaysAdapt), takesOne(params)
	return lambda
}

// takesOne reports whether at most one parameter lacks a default.
func takesOne(params []*syntax.Param) bool {
	isRequired := func(p *syntax.Param) bool { return p.Default == nil }
	return !slices.ContainsFunc(params[slices.IndexFunc(params, isRequired)+1:], isRequired)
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
		if len(args) == 1 && !takesOne(params) && !variadic {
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
