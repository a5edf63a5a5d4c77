package phixscript

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// loop is the innermost forEach or while.
type loop struct {
	target *infer.Target
	// result gathers the value of each pass. It is nil if nothing wants them.
	result *tree.Var
}

// elements is what a loop goes through: count of them, each given by at. The current row alone has no count.
type elements struct {
	count tree.Expr
	at    func(index tree.Expr) tree.Expr
	place diag.Span
	// texts, unless it is nil, is the array of them, and they are all text.
	texts tree.Expr
}

// elementsOf lowers expressions, of which the last gives a list. A range is counted through, and never built.
func (l *lowerer) elementsOf(nodes []*syntax.Node) elements {
	l.stmts.Do(l.sequence(nodes[:len(nodes)-1], false))
	n := nodes[len(nodes)-1]
	if n.Kind == syntax.Array && len(n.Args) == 1 && isRange(n.Args[0]) {
		n = n.Args[0]
	}
	if isRange(n) {
		first, last := l.bounds(n)
		first = l.stmts.Hold(first)
		size := rt.Pure2(func(first, last int64) int64 { return int64(ops.RangeSize(first, last)) })
		return elements{count: l.Apply(n.At, size, first, last), at: func(i tree.Expr) tree.Expr { return sum(first, i) }, place: n.At}
	}
	x := l.lower(n, true)
	if x.Type().Class == rowClass {
		return elements{at: func(tree.Expr) tree.Expr { return x }, place: n.At}
	}
	t := l.elementType(x.Type())
	if l.splitArguments(x) != nil {
		t = rt.String.Type() // nothing else has this array, to put other values in it
	}
	list := l.stmts.Hold(l.convert(l.plain(x), ops.ArrayClass, n.At))
	// Elements that the loop adds are not visited, and it gets null for those that it removes.
	count := rt.Fn1(func(_ *rt.Env, v value.Value) int64 { return int64(len(ops.List(v).Items)) })
	item := rt.Pure2(itemAt).Returns(t).BindWith(func(_ *rt.Env, _ int32, args []rt.Code) rt.Code {
		list, i := rt.As[value.Value](args[0]), rt.As[int64](args[1])
		if t == rt.String.Type() {
			return rt.Computed(t, func() string { return itemAt(list.Get(), i.Get()).Str() })
		}
		return rt.Computed(t, func() value.Value { return itemAt(list.Get(), i.Get()) })
	})
	of := elements{count: l.Apply(n.At, count, list), at: func(i tree.Expr) tree.Expr { return l.Apply(n.At, item, list, i) }, place: n.At}
	if t == rt.String.Type() {
		of.texts = list
	}
	return of
}

func itemAt(array value.Value, i int64) value.Value {
	if items := array.Object().(*ops.Array).Items; i < int64(len(items)) {
		return items[i]
	}
	return value.Nil
}

func sum(a, b tree.Expr) tree.Expr { return &tree.Arith{Op: arith.Add, X: a, Y: b, T: rt.Long.Type()} }

// each lowers a loop that runs body for each element. key tells the loop from all others.
func (l *lowerer) each(key diag.Span, of elements, body func(element tree.Expr)) {
	if of.count == nil {
		l.add(l.Unroll(&infer.Target{}, 1, func(int) []tree.Stmt { return l.apart(func() { body(of.at(nil)) }) }))
		return
	}
	var before infer.Sequence
	count := before.Hold(of.count)
	counter, index := before.Counter(long(0))
	l.loops++
	loop := l.Repeat(key, infer.Loop{
		Test: func() tree.Expr { return &tree.Compare{Is: tree.Less, X: index, Y: count} },
		Body: func() []tree.Stmt { return l.apart(func() { body(of.at(index)) }) },
		Next: func() []tree.Stmt { return infer.Do(&tree.Set{Var: counter, X: sum(index, long(1))}) },
	})
	l.loops--
	whole := &tree.Seq{Stmts: append(before, loop), X: infer.Null()}
	if l.stmts.Do(whole); of.texts != nil {
		l.textLoops = append(l.textLoops, textLoop{whole, of.texts, loop.(*tree.Loop).Body})
	}
}

// pass lowers the body of the innermost loop.
func (l *lowerer) pass(result *tree.Var, body func()) {
	outer := l.loop
	l.loop = &loop{l.Find("", false), result}
	body()
	l.loop = outer
}

func (l *lowerer) forEach(n *syntax.Node, wanted bool) tree.Expr {
	if n.Args[0].Kind != syntax.Variable {
		return l.Refuse(n.Args[0].At, "the first argument of forEach must be a $-variable")
	}
	of := l.elementsOf(n.Args[1:2])
	var result *tree.Var
	var gathered tree.Expr
	if wanted {
		result, gathered = l.stmts.Counter(l.arrayOf(n.At))
	}
	l.each(n.At, of, func(element tree.Expr) {
		l.store(l.variable(n.Args[0].Text), element)
		l.pass(result, func() {
			last := l.sequence(n.Args[2:], wanted)
			if wanted {
				last = l.append(gathered, l.plain(last), n.At)
			}
			l.stmts.Do(last)
		})
	})
	if !wanted {
		return infer.Null()
	}
	return &tree.Get{Var: result, T: result.Type}
}

func (l *lowerer) while(n *syntax.Node, _ bool) tree.Expr {
	body := func() {
		l.choose(l.test(n.Args[0]), false, infer.Null, func() tree.Expr { return l.jump(n, false) })
		l.stmts.Do(l.sequence(n.Args[1:], false))
	}
	l.add(l.Repeat(n.At, infer.Loop{Body: func() []tree.Stmt { return l.apart(func() { l.pass(nil, body) }) }}))
	return infer.Null()
}

func (l *lowerer) breakForm(n *syntax.Node, _ bool) tree.Expr {
	if l.loop != nil && l.loop.result != nil {
		l.loop.result.Type.Nullable = true
		l.stmts.Do(&tree.Set{Var: l.loop.result, X: infer.Null()})
	}
	return l.jump(n, false)
}

func (l *lowerer) jump(n *syntax.Node, continues bool) tree.Expr {
	if l.loop == nil {
		return l.Refuse(n.At, "%s() can be used only inside forEach or while", n.Text)
	}
	l.add(l.Jump(l.loop.target, continues)...)
	return infer.Null()
}
