package typed

import (
	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// chain lowers members and calls with ?. among them, of which those in l.present have been found not to be null.
func (l *lowerer) chain(n ast.Expression) tree.Expr {
	var first *ast.Optional
	for link := n; link != nil; link = headOf(link) {
		if optional, ok := link.(*ast.Optional); ok && l.present[optional] == nil {
			first = optional
		}
		if call, ok := link.(*ast.CallExpression); ok {
			if callee, ok := call.Callee.(*ast.Optional); ok && headOf(callee.Expression) != nil {
				return l.decline(call, "?. before the arguments of a method")
			}
		}
	}
	if first == nil {
		return l.expr(n)
	}
	var s infer.Sequence
	var rest tree.Expr
	x := s.Hold(l.expr(first.Expression))
	if l.present[first] = infer.Retype(x, x.Type().NotNull()); infer.IsNever(x) {
		defer delete(l.present, first)
		return s.Then(infer.Never(l.chain(n)))
	}
	l.Perhaps(func() { rest = l.chain(n) })
	delete(l.present, first)
	return s.Then(infer.Cond(l.isNullish(x, first.Expression), undefined(), rest))
}

// headOf returns what a member or a call goes on from, or nil.
func headOf(n ast.Expression) ast.Expression {
	switch n := n.(type) {
	case *ast.DotExpression:
		return n.Left
	case *ast.BracketExpression:
		return n.Left
	case *ast.CallExpression:
		return n.Callee
	case *ast.Optional:
		return n.Expression
	}
	return nil
}
