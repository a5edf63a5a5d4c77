package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) switchStmt(s *syntax.Switch, labels []string, gives bool) []tree.Stmt {
	return l.cases(s.Subject, s.Cases, &infer.Target{Labels: labels}, gives)
}

func (l *lowerer) switchExpr(x *syntax.SwitchExpr) tree.Expr {
	v := l.Variable(x, "")
	l.Declare(v)
	s := infer.Sequence(infer.Do(l.Store(v, infer.Null(), true)))
	s = append(s, l.cases(x.Subject, x.Cases, &infer.Target{Value: v}, false)...)
	return s.Then(l.Read(v, nil))
}

func (l *lowerer) yield(s *syntax.Yield) []tree.Stmt {
	for _, t := range slices.Backward(l.Fn.Targets) {
		if t.Value != nil {
			return append(infer.Do(l.Store(t.Value, l.expr(s.X), false)), l.Jump(t, false)...)
		}
	}
	return infer.Do(l.Refuse(s.At, "yield belongs in a switch expression"))
}

func (l *lowerer) cases(subject syntax.Expr, written []*syntax.Case, t *infer.Target, gives bool) []tree.Stmt {
	var s infer.Sequence
	x := s.Hold(l.switchSubject(subject, written))
	cases := make([]infer.Case, len(written))
	for i, c := range written {
		for _, label := range c.Values {
			cases[i].Tests = append(cases[i].Tests, func() tree.Expr { return l.isCase(label, x) })
		}
		cases[i].Body = func() []tree.Stmt { return l.caseBody(c, t, gives, i == len(written)-1) }
	}
	return append(s, l.Switch(t, cases))
}

// switchSubject reads an undeclared cell as text if every label is text.
func (l *lowerer) switchSubject(subject syntax.Expr, cases []*syntax.Case) tree.Expr {
	x := l.expr(subject)
	for _, c := range cases {
		for _, label := range c.Values {
			if _, ok := label.(*syntax.String); !ok {
				return x
			}
		}
	}
	return l.readAs(x, record.String, subject.Span())
}

// caseBody lowers a case. In a switch that gives a function's value, that is the statement before a break.
func (l *lowerer) caseBody(c *syntax.Case, t *infer.Target, gives, isLast bool) (lowered []tree.Stmt) {
	body := c.Body
	if n := len(body); gives && n > 1 {
		if last, ok := body[n-1].(*syntax.Branch); ok && !last.Continue && last.Label == "" {
			return append(l.stmtsGiving(body[:n-1], true), l.jump(last)...)
		}
	}
	lowered = l.stmtsGiving(body, gives && isLast)
	if c.Arrow {
		lowered = append(lowered, l.Jump(t, false)...)
	}
	return lowered
}

func (l *lowerer) stmtsGiving(list []syntax.Stmt, gives bool) (lowered []tree.Stmt) {
	l.nested(func() { lowered = l.sequentially(list, gives) })
	return lowered
}

func (l *lowerer) isCase(written syntax.Expr, x tree.Expr) tree.Expr {
	at := written.Span()
	label := l.caseLabel(written, x, at)
	kl, kx := label.Type().Kind(), besideLabel(x, label).Type().Kind()
	if isText(kl) && isText(kx) || kl.IsInteger() && kx.IsInteger() {
		return l.equal(label, x, at)
	}
	return l.truth(l.Apply(at, rt.Fn2(ops.IsCase), label, x), at)
}

// caseLabel lowers a label, which may be a bare constant of the subject's enum.
func (l *lowerer) caseLabel(written syntax.Expr, x tree.Expr, at diag.Span) tree.Expr {
	if id, ok := written.(*syntax.Ident); ok && !l.isVariable(id.Name) && scalarKind(x) == value.Object {
		for _, c := range l.ownClasses {
			if p := l.staticPlace(c.Class, id.Name, at); p != nil && c.Constants != nil && (infer.IsNever(x) || l.overlap(x.Type().Class, c.Class)) {
				return p.get()
			}
		}
	}
	return l.expr(written)
}
