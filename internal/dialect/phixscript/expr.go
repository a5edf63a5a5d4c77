package phixscript

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// lower returns an expression that must be evaluated once, after l.stmts. It may be a Boolean or the current row.
// Unless wanted is set, its value may be any.
func (l *lowerer) lower(n *syntax.Node, wanted bool) tree.Expr {
	if x := l.steadily(n); x != nil {
		return x
	}
	switch n.Kind {
	case syntax.Number:
		return l.number(n)
	case syntax.String:
		return infer.Text(n.Text)
	case syntax.Variable:
		return l.read(l.variable(n.Text))
	case syntax.Name:
		return l.name(n)
	case syntax.Call:
		return l.call(n, wanted)
	case syntax.Assign:
		v := l.variable(n.Args[0].Text)
		l.store(v, l.lower(n.Args[1], true))
		return l.read(v)
	case syntax.Unary:
		return l.unary(n)
	case syntax.Binary:
		return l.binary(n)
	case syntax.Range:
		first, last := l.bounds(n)
		return l.Apply(n.At, rt.Fn2(ops.Range), first, last)
	case syntax.Array:
		return l.array(n)
	case syntax.Index:
		return l.index(n)
	case syntax.Yield:
		return l.yieldElement(n.Args[0])
	case syntax.Member:
		return l.member(n.Args[0], n.Text, n.At)
	}
	return l.json(n)
}

func (l *lowerer) number(n *syntax.Node) tree.Expr {
	const mostScale = 1000
	d, ok := decimal.Parse(n.Text)
	if !ok || len(n.Text) > mostScale || max(d.Scale(), -d.Scale()) > mostScale {
		return l.Refuse(n.At, "this number is too long")
	}
	if whole, ok := d.Int64(); ok {
		return long(whole)
	}
	return infer.Constant(ops.Exact(d))
}

func (l *lowerer) unary(n *syntax.Node) tree.Expr {
	if n.Text == "!" {
		return &tree.Not{X: l.test(n.Args[0])}
	}
	x := l.value(n.Args[0])
	if n.Text == "+" {
		return l.convert(x, rt.Number, n.At)
	}
	return l.Apply(n.At, rt.Fn2(ops.Subtract).Returns(rt.Number.OrNull()), infer.Null(), x)
}

var (
	arithmetic = map[string]func(*rt.Env, value.Value, value.Value) value.Value{
		"-": ops.Subtract, "*": ops.Multiply, "/": ops.Divide, "%": ops.Remainder, "^": ops.Power,
	}
	comparisons = map[string]string{"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
)

func (l *lowerer) binary(n *syntax.Node) tree.Expr {
	if n.Text == "&&" || n.Text == "||" {
		return l.logic(n.Args, n.Text == "||")
	}
	xs := l.values(n.Args)
	if operate := arithmetic[n.Text]; operate != nil {
		return l.Apply(n.At, rt.Fn2(operate).Returns(rt.Number.OrNull()), l.asNumber(xs[0], n.At), l.asNumber(xs[1], n.At))
	}
	if n.Text == "==" || n.Text == "!=" {
		return l.equality(xs[0], xs[1], n)
	}
	l.checkSettled(xs[0], xs[1], n.At)
	for i, x := range xs {
		if x.Type().Class == rt.Cell && isNumber(xs[1-i], false) {
			xs[i] = l.asNumber(x, n.At)
		}
	}
	if name := comparisons[n.Text]; name != "" {
		return l.Apply(n.At, l.functions[name].Impls[0], xs...)
	}
	if text := rt.String.Type(); xs[0].Type() == text || xs[1].Type() == text {
		return l.Concat([]tree.Expr{l.text(xs[0], n.At), l.text(xs[1], n.At)}, rt.String, n.At)
	}
	add := rt.Fn2(ops.Add)
	if isNumber(xs[0], true) && isNumber(xs[1], true) {
		add.Returns(rt.Type{Class: rt.Number, Nullable: xs[0].Type().Nullable && xs[1].Type().Nullable})
	}
	return l.Apply(n.At, add, xs...)
}

func isNumber(x tree.Expr, orNull bool) bool {
	return x.Type().Within(rt.Type{Class: rt.Number, Nullable: orNull})
}

// equality lowers == or !=. A cell equals a text that isn't empty only if it is spelled the same.
func (l *lowerer) equality(a, b tree.Expr, n *syntax.Node) tree.Expr {
	var equal tree.Expr
	if given, ok := b.(*tree.Const); ok && given.Value.Kind() == value.String && given.Value.Str() != "" && l.cellText(a, n.At) != nil {
		equal = &tree.Compare{Is: tree.Equal, X: l.cellText(a, n.At), Y: b}
	} else {
		equal = l.Apply(n.At, rt.Fn2(ops.Equal), a, b)
	}
	if n.Text == "!=" && !infer.IsNever(equal) {
		return &tree.Not{X: equal}
	}
	return equal
}

// text returns the text of any value, which for null is empty.
func (l *lowerer) text(x tree.Expr, at diag.Span) tree.Expr {
	if x.Type() == rt.String.Type() {
		return x
	}
	if text := l.cellText(x, at); text != nil {
		return text
	}
	if text, ok := l.asText[x]; ok {
		return text
	}
	spell := rt.Fn1(ops.String)
	if x.Type().Class == rt.String {
		spell.BindWith(func(_ *rt.Env, _ int32, args []rt.Code) rt.Code {
			return rt.Code{Type: spell.Result, Arg: rt.As[string](args[0])} // null reads as empty text
		})
	}
	return l.Apply(at, spell, x)
}

// checkSettled refuses to add or order two undeclared fields if the opening rows don't say what they hold.
func (l *lowerer) checkSettled(a, b tree.Expr, at diag.Span) {
	if l.reads[a].raw == nil || l.reads[b].raw == nil || a.Type().Class != rt.Cell || b.Type().Class != rt.Cell {
		return
	}
	first, second := &l.Program.Input[l.reads[a].column], &l.Program.Input[l.reads[b].column]
	switch {
	case first.Sample.Textual() || second.Sample.Textual():
	case first.Sample.Mixed():
		l.RefuseWith(diag.At(at, rt.MixedField(first)))
	case second.Sample.Mixed():
		l.RefuseWith(diag.At(at, rt.MixedField(second)))
	}
}

// logic lowers conditions that are tested until one is true, or without or, until one is false.
func (l *lowerer) logic(nodes []*syntax.Node, or bool) tree.Expr {
	x := l.test(nodes[0])
	for _, n := range nodes[1:] {
		then, otherwise := func() tree.Expr { return l.test(n) }, func() tree.Expr { return infer.Boolean(or) }
		if or {
			then, otherwise = otherwise, then
		}
		x = l.choose(x, true, then, otherwise)
	}
	return x
}

// bounds lowers the ends of a range.
func (l *lowerer) bounds(n *syntax.Node) (first, last tree.Expr) {
	xs := l.values(n.Args)
	return l.Apply(n.Args[0].At, rt.Fn1(ops.Whole), xs[0]), l.Apply(n.Args[1].At, rt.Fn1(ops.Whole), xs[1])
}

func isRange(n *syntax.Node) bool { return n.Kind == syntax.Range }

// array lowers an array, in which a range stands for all its numbers.
func (l *lowerer) array(n *syntax.Node) tree.Expr {
	switch {
	case len(n.Args) == 1 && isRange(n.Args[0]):
		return l.lower(n.Args[0], true)
	case !slices.ContainsFunc(n.Args, isRange):
		return l.arrayOf(n.At, l.values(n.Args)...)
	}
	return l.Literal(n.At, ops.ArrayClass, func(e *rt.Env, items []value.Value) value.Value {
		a := ops.NewArray(e, 0)
		for i, item := range items {
			if !isRange(n.Args[i]) {
				a.Add(e, item)
				continue
			}
			for _, number := range ops.List(item).Items {
				a.Add(e, number)
			}
		}
		return a.Value()
	}, l.values(n.Args)...)
}

func (l *lowerer) arrayOf(at diag.Span, items ...tree.Expr) tree.Expr {
	if len(items) == 0 {
		// Such an array is about to be added to.
		m := rt.Fn0(func(e *rt.Env) value.Value { return ops.NewArray(e, 2).Value() }).Returns(ops.ArrayClass.Type())
		rt.NewFunc("a literal", m).Role = rt.Constructor
		return l.Apply(at, m)
	}
	return l.Literal(at, ops.ArrayClass, func(e *rt.Env, items []value.Value) value.Value { return ops.ArrayOf(e, items).Value() }, items...)
}

func (l *lowerer) index(n *syntax.Node) tree.Expr {
	if key := n.Args[1]; key.Kind == syntax.String {
		return l.member(n.Args[0], key.Text, key.At)
	}
	if part := l.elementPart(n.Args[0], n.Args[1]); part != nil {
		return part
	}
	xs := l.values(n.Args)
	position, ok := xs[1].(*tree.Const)
	if !ok || position.Value.Kind() != value.Long {
		return l.Apply(n.At, rt.Fn2(ops.Element), xs...)
	}
	return l.at(xs[0], position.Value.Long(), n.At)
}

// at returns the element of a list at a position that is known now.
func (l *lowerer) at(list tree.Expr, position int64, at diag.Span) tree.Expr {
	if parts := l.splitArguments(list); parts != nil {
		return l.Apply(at, rt.Fn3(ops.PartAt).Returns(rt.String.OrNull()), parts[0], parts[1], long(position))
	}
	t := l.elementType(list.Type())
	return l.Apply(at, rt.Fn1(func(_ *rt.Env, v value.Value) value.Value { return ops.At(v, position) }).Returns(t.Class.OrNull()), list)
}

// json lowers braces, and what has a meaning only between them. A pair sets its key at once, so that @ sees it.
func (l *lowerer) json(n *syntax.Node) tree.Expr {
	put := mutator(rt.Fn3(func(e *rt.Env, object, key, v value.Value) value.Value {
		if key = ops.One(key); !key.Kind().IsText() {
			panic(ops.Failf("a key must be text, not %s", ops.Describe(e, key)))
		}
		object.Object().(*ops.Object).Put(e, key.Str(), v)
		return value.Nil
	}).Takes(0, ops.ObjectClass.Type()).Returns(rt.Null.Type()))
	switch depth := len(l.objects); {
	case n.Kind == syntax.Object:
		object := l.newObject(n.At)
		l.objects = append(l.objects, object)
		for _, item := range n.Args {
			x := l.value(item)
			if item.Kind != syntax.Pair {
				x = l.Apply(item.At, mutator(rt.Proc2(func(e *rt.Env, o *ops.Object, v value.Value) { o.Merge(e, v) })), object, x)
			}
			l.stmts.Do(x)
		}
		l.objects = l.objects[:depth]
		return object
	case depth == 0:
		return l.Refuse(n.At, "%s has a meaning only between braces", n.Text)
	case n.Kind == syntax.Pair:
		xs := l.values(n.Args)
		return l.Apply(n.At, put, l.objects[depth-1], xs[0], xs[1])
	case n.Kind == syntax.Pick:
		object := l.newObject(n.At)
		for _, member := range n.Args {
			l.stmts.Do(l.Apply(n.At, put, object, infer.Text(member.Text), l.value(member)))
		}
		return object
	}
	return l.enclosing(n)
}

func (l *lowerer) newObject(at diag.Span) tree.Expr {
	l.Learn(&l.hasObjects)
	return l.stmts.Hold(l.Literal(at, ops.ObjectClass, func(e *rt.Env, _ []value.Value) value.Value { return value.OfObject(ops.NewObject(e)) }))
}

// enclosing lowers $, or @ with any number of .^ after it.
func (l *lowerer) enclosing(n *syntax.Node) tree.Expr {
	from, depth := n, len(l.objects)
	for ; from.Kind == syntax.Parent; from = from.Args[0] {
		depth--
	}
	switch {
	case n.Kind == syntax.Root:
		return l.objects[0]
	case from.Kind != syntax.Current:
		return l.Refuse(n.At, ".^ can follow only @")
	case depth < 1:
		return l.Refuse(n.At, "there is no object around this one")
	}
	return l.objects[depth-1]
}
