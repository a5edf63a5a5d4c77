package typed

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// place is something that can be assigned, whose own operands have been evaluated.
type place struct {
	get func() tree.Expr
	set func(tree.Expr) tree.Expr
}

// update lowers an assignment to target. change is given the place.
func (l *lowerer) update(target ast.Expression, change func(place) tree.Expr) tree.Expr {
	if id, ok := target.(*ast.Identifier); ok {
		return change(place{
			get: func() tree.Expr { return l.ident(id) },
			set: func(x tree.Expr) tree.Expr { return l.assignTo(id, x) },
		})
	}
	owner, key := l.member(target)
	if owner == nil {
		return l.decline(target, "%s", describe(target))
	}
	var s infer.Sequence
	owner, key = s.Hold(owner), s.Hold(key)
	return s.Then(change(place{
		get: func() tree.Expr { return l.element(owner, key, target) },
		set: func(x tree.Expr) tree.Expr { return l.setElement(owner, key, x, target) },
	}))
}

func (l *lowerer) assign(n *ast.AssignExpression) tree.Expr {
	if _, isPattern := n.Left.(ast.BindingTarget); isPattern && n.Operator == token.ASSIGN {
		return l.destructure(n.Left, l.given(n.Left, n.Right), l.assignTo)
	} else if f := l.prototypeIn(n.Left); f != nil && n.Operator == token.ASSIGN {
		return l.setPrototype(f, n.Right)
	} else if dot, ok := n.Left.(*ast.DotExpression); ok && dot.Identifier.Name == "constructor" && l.prototypeIn(dot.Left) != nil && l.declared(n.Right) != nil {
		// Reading it is declined, so only its being listed shows, and it isn't in the prototype that a function starts with.
		listed := l.known.replaced[l.prototypeIn(dot.Left)]
		return l.apply(n, mutating(rt.Fn1(func(e *rt.Env, o *js.Object) value.Value {
			if listed {
				o.Set(e, "constructor", js.Inherited("constructor"))
			}
			return js.Undefined
		})), l.expr(dot.Left))
	}
	return l.update(n.Left, func(p place) tree.Expr {
		switch {
		case n.Operator == token.ASSIGN:
			return p.set(l.property(n.Right))
		case isLogical(n.Operator):
			return l.logical(n.Operator, p.get(), func() tree.Expr { return p.set(l.expr(n.Right)) }, n)
		}
		return p.set(l.operate(n.Operator, p.get(), l.expr(n.Right), n))
	})
}

// increment lowers ++ and --, with the value from before if wantsOld is set.
func (l *lowerer) increment(n *ast.UnaryExpression, wantsOld bool) tree.Expr {
	op := token.PLUS
	if n.Operator == token.DECREMENT {
		op = token.MINUS
	}
	return l.update(n.Operand, func(p place) tree.Expr {
		old := l.number(p.get(), n)
		if !wantsOld {
			return p.set(l.operate(op, old, number(1), n))
		}
		var s infer.Sequence
		old = s.Hold(old)
		s.Do(p.set(l.operate(op, old, number(1), n)))
		return s.Then(old)
	})
}
