package groovy

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) assert(s *syntax.Assert) []tree.Stmt {
	check := &tree.If{Cond: not(l.test(s.Cond))}
	before := l.Facts
	if s.Message == nil {
		check.Then = infer.Do(l.Throw(s.At, func(*rt.Env, []value.Value) any {
			return rt.Errorf(ops.PowerAssertion, "%s", s.At.Text()).Explain("this assertion failed: %s", s.Cond.Span().Text())
		}))
	} else {
		check.Then = infer.Do(l.assertionMessage(s))
	}
	l.Facts = before
	return []tree.Stmt{check}
}

// assertionMessage throws with the script's message, then the condition and the values of its variables.
func (l *lowerer) assertionMessage(s *syntax.Assert) tree.Expr {
	var names []string
	operands := []tree.Expr{l.expr(s.Message)}
	var gather func(x syntax.Expr)
	gather = func(x syntax.Expr) {
		switch x := x.(type) {
		case *syntax.Binary:
			gather(x.X)
			gather(x.Y)
		case *syntax.Unary:
			if x.Op == "!" {
				gather(x.X)
			}
		case *syntax.Ident:
			if l.isVariable(x.Name) {
				names, operands = append(names, x.Name), append(operands, l.expr(x))
			}
		}
	}
	gather(s.Cond)
	condition := spelled(s.Cond)
	return l.Throw(s.At, func(e *rt.Env, values []value.Value) any {
		message, before := ops.Text(e, values[0])+". Expression: "+condition, ". Values: "
		for i, name := range names {
			message, before = message+before+name+" = "+ops.Text(e, values[i+1]), ", "
		}
		return rt.Thrown(rt.AssertionError, message)
	}, operands...)
}

// spelled returns an expression as Groovy writes it back.
func spelled(x syntax.Expr) string {
	list := func(xs []syntax.Expr) string {
		all := make([]string, len(xs))
		for i, x := range xs {
			all[i] = spelled(x)
		}
		return strings.Join(all, ", ")
	}
	switch x := x.(type) {
	case *syntax.Binary:
		return "(" + spelled(x.X) + " " + x.Op + " " + spelled(x.Y) + ")"
	case *syntax.Unary:
		if x.Op == "!" {
			return spelled(x.X) // Groovy 4 leaves the sign out
		}
		return x.Op + spelled(x.X)
	case *syntax.List:
		return "[" + list(x.Items) + "]"
	case *syntax.String:
		return x.Value
	case *syntax.Index:
		return spelled(x.X) + "[" + list(x.Args) + "]"
	case *syntax.Property:
		return spelled(x.X) + "." + x.Name
	case *syntax.Call:
		if x.X == nil {
			return "this." + x.Name + "(" + list(x.Args) + ")"
		}
		return spelled(x.X) + "." + x.Name + "(" + list(x.Args) + ")"
	}
	return x.Span().Text()
}
