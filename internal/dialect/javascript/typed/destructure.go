package typed

// This file lowers the forms that take values apart.

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// destructure gives bind each name of a target with its part of x, and has the value of x.
func (l *lowerer) destructure(target ast.Expression, x tree.Expr, bind func(*ast.Identifier, tree.Expr) tree.Expr) tree.Expr {
	var s infer.Sequence
	part := func(target ast.Expression, x tree.Expr) {
		if optional, ok := target.(*ast.AssignExpression); ok {
			target, x = optional.Left, l.orDefault(x, optional.Right)
		}
		s.Do(l.destructure(target, x, bind))
	}
	switch target := target.(type) {
	case *ast.Identifier:
		return bind(target, x)
	case *ast.ArrayPattern:
		x = s.Hold(x)
		elements := builtin.Iterable
		if target.Rest == nil {
			elements = func(e *rt.Env, v value.Value) *js.Array { return builtin.Leading(e, v, len(target.Elements)) }
		}
		array := s.Hold(l.apply(target, rt.Fn1(elements), x))
		for i, element := range target.Elements {
			if element != nil {
				part(element, l.element(array, number(float64(i)), target))
			}
		}
		if target.Rest != nil {
			part(target.Rest, l.rest(array, len(target.Elements), target))
		}
	case *ast.ObjectPattern:
		if x = s.Hold(x); target.Rest != nil || len(target.Properties) == 0 {
			return l.decline(target, "this kind of destructuring")
		}
		for _, property := range target.Properties {
			switch p := property.(type) {
			case *ast.PropertyShort:
				part(&p.Name, l.orDefault(l.element(x, infer.Text(textOf(p.Name.Name)), p), p.Initializer))
			case *ast.PropertyKeyed:
				part(p.Value, l.element(x, l.expr(p.Key), p))
			}
		}
	default:
		return l.update(target, func(p place) tree.Expr { return p.set(x) })
	}
	return s.Then(x)
}

// orDefault returns x, or if that is undefined and there is one, a default.
func (l *lowerer) orDefault(x tree.Expr, otherwise ast.Expression) tree.Expr {
	if otherwise == nil || !mayBe(x.Type(), js.UndefinedClass) {
		return x
	}
	var s infer.Sequence
	var y tree.Expr
	if x = s.Hold(x); x.Type() == js.UndefinedClass.Type() {
		return s.Then(l.expr(otherwise))
	}
	l.Perhaps(func() { y = l.expr(otherwise) })
	return s.Then(infer.Cond(l.operate(token.STRICT_EQUAL, x, undefined(), otherwise), y, x))
}

// rest returns a new array of the elements from a position on.
func (l *lowerer) rest(array tree.Expr, from int, n ast.Node) tree.Expr {
	return l.apply(n, fresh(rt.Fn1(func(e *rt.Env, a *js.Array) *js.Array {
		return builtin.Spread(e, js.MakeArray(e, 0), a.Items[min(from, len(a.Items)):])
	})), array)
}
