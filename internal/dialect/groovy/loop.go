package groovy

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) jump(s *syntax.Branch) []tree.Stmt {
	switch t := l.Find(s.Label, s.Continue); {
	case t == nil:
		return infer.Do(l.Refuse(s.At, "there is no loop here for this to go to; in a closure, use return"))
	case t.Value != nil:
		return infer.Do(l.Refuse(s.At, "break and continue can't leave a switch expression"))
	default:
		return l.Jump(t, s.Continue)
	}
}

func (l *lowerer) labeled(s *syntax.Labeled, gives bool) []tree.Stmt {
	labels, body := []string{s.Label}, s.Body
	for inner, ok := body.(*syntax.Labeled); ok; inner, ok = body.(*syntax.Labeled) {
		labels, body = append(labels, inner.Label), inner.Body
	}
	switch body := body.(type) {
	case *syntax.For, *syntax.ForIn, *syntax.While:
		return l.loop(body, labels)
	case *syntax.Switch:
		return l.switchStmt(body, labels, gives)
	}
	return []tree.Stmt{l.Block(&infer.Target{Labels: labels, OnlyByLabel: true}, func() []tree.Stmt { return l.stmt(body, gives) })}
}

// loopTest returns what lowers a loop's condition, or nil if that always holds.
func (l *lowerer) loopTest(x syntax.Expr) func() tree.Expr {
	if always, ok := x.(*syntax.Bool); x == nil || ok && always.Value {
		return nil
	}
	return func() tree.Expr { return l.test(x) }
}

func (l *lowerer) loop(s syntax.Stmt, labels []string) (lowered []tree.Stmt) {
	l.nested(func() {
		switch s := s.(type) {
		case *syntax.While:
			body := func() []tree.Stmt { return l.branch(s.Body, false) }
			lowered = []tree.Stmt{l.Repeat(s.At, infer.Loop{Labels: labels, Test: l.loopTest(s.Cond), Body: body, BodyFirst: s.Do})}
		case *syntax.For:
			lowered = l.sequentially(s.Init, false)
			lowered = append(lowered, l.Repeat(s.At, infer.Loop{
				Labels: labels,
				Test:   l.loopTest(s.Cond),
				Body:   func() []tree.Stmt { return l.branch(s.Body, false) },
				Next: func() (next []tree.Stmt) {
					for _, x := range s.Update {
						next = append(next, infer.Do(l.effect(x))...)
					}
					return next
				},
			}))
		case *syntax.ForIn:
			lowered = l.forIn(s, labels)
		}
	})
	return lowered
}

func (l *lowerer) forIn(s *syntax.ForIn, labels []string) []tree.Stmt {
	if s.Var.Type == nil || s.Var.Type.Name == "String" && s.Var.Type.Dims == 0 {
		name := &syntax.Param{Name: s.Var.Name, NameSpan: s.Var.NameSpan, Type: s.Var.Type}
		if unrolled := l.unroll(&fieldLoop{over: s.X, body: s.Body, name: name, labels: labels}); unrolled != nil {
			return unrolled
		}
	}
	// There is one variable for the whole loop, as closures that capture it can tell.
	var v *variable
	var first infer.Sequence
	declare := func() {
		if v = l.declareLocal(s.Var, s.Var.Name, s.Var.Type); v.Storage == tree.Boxed {
			first.Do(&tree.Set{Var: &v.Var, X: infer.Never(), Declares: true})
		}
	}
	body := func(item tree.Expr) []tree.Stmt {
		return append(infer.Do(l.store(v, item, false, s.Var.NameSpan)), l.branch(s.Body, false)...)
	}
	var all tree.Expr
	if r, ok := s.X.(*syntax.Range); ok {
		from, to := l.expr(r.From), l.expr(r.To)
		if from.Type().Kind() == value.Int && to.Type().Kind() == value.Int {
			declare()
			return append(first, l.count(from, to, r, labels, s.At, body)...)
		}
		all = l.rangeOf(from, to, r)
	} else {
		all = l.expr(s.X)
	}
	declare()
	return append(first, l.forEach(all, l.elementType(all), labels, s.At, body)...)
}

func add(x, y tree.Expr) tree.Expr { return &tree.Arith{Op: arith.Add, X: x, Y: y, T: x.Type()} }

// count loops over a range of ints, up or down, without making it.
func (l *lowerer) count(from, to tree.Expr, r *syntax.Range, labels []string, at diag.Span, body func(tree.Expr) []tree.Stmt) []tree.Stmt {
	var s infer.Sequence
	counter, i := s.Counter(from)
	to = s.Hold(to)
	step := s.Hold(infer.Cond(compare(tree.Greater, i, to), infer.Integer(-1), infer.Integer(1)))
	advance := &tree.Set{Var: counter, X: add(i, step)}
	stop := to
	if !r.ExcludeTo {
		stop = s.Hold(add(to, step))
	}
	if r.ExcludeFrom {
		s = append(s, &tree.If{Cond: not(compare(tree.Equal, i, stop)), Then: infer.Do(advance)})
	}
	return append(s, l.Repeat(at, infer.Loop{
		Labels: labels,
		Test:   func() tree.Expr { return not(compare(tree.Equal, i, stop)) },
		Body:   func() []tree.Stmt { return body(i) },
		Next:   func() []tree.Stmt { return infer.Do(advance) },
	}))
}

// forEach loops over what a value holds.
func (l *lowerer) forEach(all tree.Expr, element rt.Type, labels []string, at diag.Span, body func(tree.Expr) []tree.Stmt) []tree.Stmt {
	var s infer.Sequence
	all, letter := l.readAs(all, record.String, at), "getAt"
	if call, ok := all.(*tree.Apply); ok && len(call.Args) == 1 && call.Impl.Func.Class == rt.String && call.Impl.Func.Name == "toCharArray" {
		all, letter = call.Args[0], "charAt" // nothing else can see the array
	}
	if isText(all.Type().Kind()) {
		all = s.Hold(all)
		size := s.Hold(l.method(all, "length", nil, at))
		counter, i := s.Counter(infer.Integer(0))
		return append(s, l.Repeat(at, infer.Loop{
			Labels: labels,
			Test:   func() tree.Expr { return compare(tree.Less, i, size) },
			Body:   func() []tree.Stmt { return body(l.method(all, letter, []tree.Expr{i}, at)) },
			Next:   func() []tree.Stmt { return infer.Do(&tree.Set{Var: counter, X: add(i, infer.Integer(1))}) },
		}))
	}
	return l.Each(at, labels, l.Apply(at, rt.Fn1(ops.Iterate), all), element, body)
}
