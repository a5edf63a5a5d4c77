package phixscript

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// form lowers a call to a function that decides when its arguments are evaluated, or that assigns one.
type form func(l *lowerer, call *syntax.Node, wanted bool) tree.Expr

// takes returns the signature of a form with n arguments, and takesMore that of one with at least n.
func takes(n int) *rt.Impl {
	return &rt.Impl{Params: slices.Repeat([]rt.Type{rt.Any}, n), Result: rt.Any}
}

func takesMore(n int) *rt.Impl {
	m := takes(n)
	m.Variadic = true
	return m
}

func (g *language) declareForms() {
	declare := func(name, doc string, lower form, signatures ...*rt.Impl) *rt.Func {
		f := g.lib.Global(name, doc, signatures...)
		g.forms[f] = lower
		return f
	}
	boolean, array := rt.Boolean.Type(), ops.ArrayClass.Type()
	declare("do", "Evaluates its arguments in order, and gives the value of the last.",
		func(l *lowerer, n *syntax.Node, wanted bool) tree.Expr { return l.sequence(n.Args, wanted) }, takesMore(1)).
		Naming("expression").Example(`do($side = 4, $side * $side)`, "16")
	declare("if", "The second argument if the first is true, and otherwise the third or null. Only that one is evaluated.",
		(*lowerer).ifForm, takes(2), takes(3)).
		Naming("condition", "then", "otherwise").Example(`if(2 > 3, "more", "less")`, "less")
	declare("ifNull", "The second argument if the first is null, and otherwise the third, or the first itself.",
		(*lowerer).ifNull, takes(2), takes(3)).
		Naming("value", "whenNull", "otherwise").Example(`ifNull($unset, "unknown")`, "unknown")
	declare("switch", "The value of the first [condition, value] whose condition is true, or else a last argument that is no pair, or null.",
		func(l *lowerer, n *syntax.Node, wanted bool) tree.Expr { return l.cases(n.Args, wanted) }, takesMore(1)).
		Naming("case").Example(`do($n = 15, switch([$n < 10, "small"], [$n < 100, "medium"], "large"))`, "medium")
	declare("and", "Whether all the arguments are true, as && tests. It stops at the first that is not.",
		func(l *lowerer, n *syntax.Node, _ bool) tree.Expr { return l.logic(n.Args, false) }, takesMore(1).Returns(boolean)).Own().
		Naming("condition").Example(`and(1, "yes", 0)`, "0")
	declare("or", "Whether any argument is true, as || tests. It stops at the first that is.",
		func(l *lowerer, n *syntax.Node, _ bool) tree.Expr { return l.logic(n.Args, true) }, takesMore(1).Returns(boolean)).Own().
		Naming("condition").Example(`or(0, _NULL, 7)`, "1")
	declare("not", "Whether a value is 0 or null, as ! tests.",
		func(l *lowerer, n *syntax.Node, _ bool) tree.Expr { return &tree.Not{X: l.test(n.Args[0])} }, takes(1).Returns(boolean)).
		Naming("condition").Example(`not(_NULL)`, "1")
	declare("forEach", "Sets a $-variable to each element or record, evaluates the other arguments, and gives an array of each pass's last value.",
		(*lowerer).forEach, takesMore(3).Returns(array)).
		Naming("$variable", "list", "expression").Example(`forEach($n, [1..4], $n * $n)`, "[1,4,9,16]")
	declare("while", "Evaluates the other arguments for as long as the first is true, and gives null.", (*lowerer).while, takesMore(2)).Own().
		Naming("condition", "expression").Example(`do($n = 1, while($n < 100, $n = $n * 3), $n)`, "243")
	declare("break", "Ends the innermost loop, whose value is then null.", (*lowerer).breakForm, takes(0).Returns(rt.Type{})).
		Naming().Example(`do(forEach($n, [3, 8, 12], if($n > 5, break())), $n)`, "8")
	declare("continue", "Starts the next pass of the innermost loop. This one adds nothing to the loop's value.",
		func(l *lowerer, n *syntax.Node, _ bool) tree.Expr { return l.jump(n, true) }, takes(0).Returns(rt.Type{})).
		Naming().Example(`forEach($n, [1..5], if($n % 2, continue()), $n)`, "[2,4]")
	declare("addElement", "Appends a value to an array, and gives the array. Null or a single value first becomes an array, in its $-variable too.",
		(*lowerer).addElement, takes(2).Returns(array)).Mutates().
		Naming("array", "value").Example(`do(addElement($trees, "oak"), addElement($trees, "elm"), $trees)`, `["oak","elm"]`)
	declare("cache", "Keeps a value for each key from row to row. The other arguments see it as _cacheValue, and the last replaces it.",
		(*lowerer).cacheForm, takes(1), takesMore(2)).Mutates().
		Naming("key", "expression").Example(`do(forEach($n, [5, 7], cache("total", _cacheValue + $n)), cache("total"))`, "12")
	declare("lookup", "Evaluates the arguments after a pipe, which set $-variables, and gives the pipe's records that match them.",
		(*lowerer).lookup, takes(1), takesMore(2)).Naming("pipe", "$variable = value")
}

// optional returns what lowers argument i of a call, which is null if it is left out.
func (l *lowerer) optional(n *syntax.Node, i int, wanted bool) func() tree.Expr {
	return func() tree.Expr { return l.sequence(n.Args[i:min(i+1, len(n.Args))], wanted) }
}

func (l *lowerer) ifForm(n *syntax.Node, wanted bool) tree.Expr {
	return l.choose(l.test(n.Args[0]), wanted, l.optional(n, 1, wanted), l.optional(n, 2, wanted))
}

func (l *lowerer) ifNull(n *syntax.Node, wanted bool) tree.Expr {
	x := l.stmts.Hold(l.value(n.Args[0]))
	otherwise := l.optional(n, 2, wanted)
	if t := x.Type(); len(n.Args) == 2 && t.Class != rt.Null {
		otherwise = func() tree.Expr { return infer.Retype(x, t.NotNull()) }
	}
	isNull := l.Apply(n.At, rt.Pure1(func(v value.Value) bool {
		records, ok := v.Object().(*ops.Records)
		return ok && len(records.Items) == 0 || ops.One(v).IsNull()
	}), x)
	if !infer.IsNever(x) && !mayBeObject(x) {
		isNull = &tree.IsNull{X: x}
	}
	return l.choose(isNull, wanted, l.optional(n, 1, wanted), otherwise)
}

func isCase(n *syntax.Node) bool { return n.Kind == syntax.Array && len(n.Args) == 2 }

// cases lowers the arguments of switch from one on.
func (l *lowerer) cases(nodes []*syntax.Node, wanted bool) tree.Expr {
	if len(nodes) == 0 {
		return infer.Null()
	}
	switch pair := nodes[0]; {
	case len(nodes) > syntax.MostDepth:
		return l.Refuse(pair.At, "a switch can't have more than %d cases", syntax.MostDepth)
	case isCase(pair):
		return l.choose(l.test(pair.Args[0]), wanted, l.optional(pair, 1, wanted), func() tree.Expr { return l.cases(nodes[1:], wanted) })
	case len(nodes) > 1:
		return l.Refuse(pair.At, "each argument of switch but the last must be [condition, value]")
	}
	return l.lower(nodes[0], wanted)
}

func (l *lowerer) addElement(n *syntax.Node, _ bool) tree.Expr {
	xs := l.values(n.Args)
	if xs[0].Type() != ops.ArrayClass.Type() {
		xs[0] = l.stmts.Hold(l.Apply(n.At, rt.Fn1(ops.Changeable), xs[0]))
		if xs[1] = l.stmts.Hold(xs[1]); n.Args[0].Kind == syntax.Variable {
			l.store(l.variable(n.Args[0].Text), xs[0])
		}
	}
	return l.append(xs[0], xs[1], n.At)
}

// append adds an item to what is known to be an array, and gives the array.
func (l *lowerer) append(array, item tree.Expr, at diag.Span) tree.Expr {
	add := rt.Fn2(func(e *rt.Env, a, v value.Value) value.Value {
		a.Object().(*ops.Array).Add(e, v)
		return a
	})
	return l.Apply(at, mutator(add.Returns(ops.ArrayClass.Type())), array, item)
}

func (l *lowerer) cacheForm(n *syntax.Node, _ bool) tree.Expr {
	if l.cache == nil {
		empty := l.Literal(n.At, ops.CacheClass, func(*rt.Env, []value.Value) value.Value { return value.OfObject(&ops.Cache{}) })
		l.cache = l.state("cache()", empty.Type(), empty)
	}
	cache := &tree.Get{Var: l.cache, T: l.cache.Type}
	key := l.stmts.Hold(l.text(l.value(n.Args[0]), n.At))
	stored := l.Apply(n.At, rt.Pure2((*ops.Cache).Get), cache, key)
	if len(n.Args) == 1 {
		return stored
	}
	outer := l.cacheValue
	l.cacheValue = l.stmts.Hold(stored)
	result := l.stmts.Hold(l.plain(l.sequence(n.Args[1:], true)))
	l.cacheValue = outer
	put := rt.Proc3(func(_ *rt.Env, c *ops.Cache, key string, v value.Value) { c.Put(key, v) })
	l.stmts.Do(l.Apply(n.At, mutator(put), cache, key, result))
	return result
}
