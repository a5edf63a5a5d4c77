package typed

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) expr(n ast.Expression) tree.Expr {
	switch n := n.(type) {
	case *ast.NullLiteral:
		return infer.Null()
	case *ast.BooleanLiteral:
		return infer.Boolean(n.Value)
	case *ast.NumberLiteral:
		return l.numberLiteral(n)
	case *ast.StringLiteral:
		return infer.Text(textOf(n.Value))
	case *ast.TemplateLiteral:
		return l.template(n)
	case *ast.RegExpLiteral:
		return l.regExp(n, n.Pattern, n.Flags)
	case *ast.ArrayLiteral:
		return l.array(n.Value, n)
	case *ast.ThisExpression:
		return l.this(n)
	case *ast.ObjectLiteral:
		return l.object(n)
	case *ast.Identifier:
		return l.ident(n)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return l.function(n, callback{})
	case *ast.DotExpression:
		return l.dot(n)
	case *ast.BracketExpression:
		if l.isArguments(n.Left) {
			return l.element(l.argumentArray(n.Left, true), l.expr(n.Member), n)
		}
		owner, key := l.member(n)
		if id, ok := n.Left.(*ast.Identifier); ok && id.Name == "row" && l.script.NameOf(id).Kind == front.Host && !l.script.Compatible && key.Type() == numberType {
			return l.slot(key, n)
		}
		return l.element(owner, key, n)
	case *ast.OptionalChain:
		return l.chain(n.Expression)
	case *ast.Optional:
		if x := l.present[n]; x != nil {
			return x
		}
	case *ast.CallExpression:
		return l.call(n)
	case *ast.NewExpression:
		return l.construct(n)
	case *ast.UnaryExpression:
		return l.unary(n)
	case *ast.BinaryExpression:
		return l.binary(n)
	case *ast.AssignExpression:
		return l.assign(n)
	case *ast.ConditionalExpression:
		test := l.test(n.Test)
		var then, otherwise tree.Expr
		l.Either(func() { then = l.expr(n.Consequent) }, func() { otherwise = l.expr(n.Alternate) })
		return infer.Cond(test, then, otherwise)
	case *ast.SequenceExpression:
		var s infer.Sequence
		last := len(n.Sequence) - 1
		for _, x := range n.Sequence[:last] {
			s.Do(l.effect(x))
		}
		return s.Then(l.expr(n.Sequence[last]))
	}
	return l.decline(n, "%s", describe(n))
}

// describe names a part of the language that this tier lacks.
func describe(n ast.Node) string {
	switch n.(type) {
	case *ast.ClassLiteral, *ast.ClassDeclaration:
		return "this kind of class"
	case *ast.SpreadElement:
		return "the spread ..."
	case *ast.ArrayPattern, *ast.ObjectPattern:
		return "destructuring"
	case *ast.FunctionDeclaration:
		return "a function that is declared in the place of a statement"
	}
	return "this form"
}

func (l *lowerer) exprs(list []ast.Expression) []tree.Expr {
	lowered := make([]tree.Expr, len(list))
	for i, n := range list {
		lowered[i] = l.expr(n)
	}
	return lowered
}

// effect lowers an expression whose value nothing uses.
func (l *lowerer) effect(n ast.Expression) tree.Expr {
	if step, ok := n.(*ast.UnaryExpression); ok && (step.Operator == token.INCREMENT || step.Operator == token.DECREMENT) {
		return l.increment(step, false)
	}
	return l.expr(n)
}

// test lowers an expression of which only the truth matters.
func (l *lowerer) test(n ast.Expression) tree.Expr {
	if b, ok := n.(*ast.BinaryExpression); ok && (b.Operator == token.LOGICAL_AND || b.Operator == token.LOGICAL_OR) {
		logic := &tree.Logic{Or: b.Operator == token.LOGICAL_OR, X: l.test(b.Left)}
		l.Perhaps(func() { logic.Y = l.test(b.Right) })
		return logic
	}
	return l.truth(l.expr(n), n)
}

func (l *lowerer) numberLiteral(n *ast.NumberLiteral) tree.Expr {
	switch v := n.Value.(type) {
	case int64:
		return number(float64(v))
	case float64:
		return number(v)
	}
	return l.decline(n, "a BigInt")
}

// textOf returns a string of the parser's, with any halves of characters kept.
func textOf(s unistring.String) string {
	units := s.AsUtf16()
	if units == nil {
		return string(s)
	}
	var b []byte
	for _, unit := range units[1:] { // the first is a byte order mark
		b = text.AppendChar(b, unit)
	}
	return string(b)
}

func (l *lowerer) template(n *ast.TemplateLiteral) tree.Expr {
	if n.Tag != nil {
		return l.decline(n, "a tagged template")
	}
	var parts []tree.Expr
	for i, element := range n.Elements {
		if parts = append(parts, infer.Text(textOf(element.Parsed))); i < len(n.Expressions) {
			parts = append(parts, l.text(l.expr(n.Expressions[i]), n.Expressions[i]))
		}
	}
	return l.Concat(parts, rt.String, l.at(n))
}

// constantText returns the text that x is, if it is a constant one.
func constantText(x tree.Expr) (string, bool) {
	if c, ok := x.(*tree.Const); ok && c.Value.Kind() == value.String {
		return c.Value.Str(), true
	}
	return "", false
}
