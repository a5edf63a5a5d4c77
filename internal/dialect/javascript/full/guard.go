package full

// This file rewrites the code that could build something huge in one step, which no watchdog could interrupt.

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
)

// checkFirst has the size of a pattern, a buffer or eval's code checked before it is made.
func (r *rewriter) checkFirst(callee ast.Expression, args []ast.Expression) {
	id, _ := callee.(*ast.Identifier)
	name := r.NameOf(id)
	if name == nil || name.Kind != front.Builtin || len(args) == 0 {
		return
	}
	spread, isSpread := args[0].(*ast.SpreadElement)
	switch {
	case name.Name == "eval" && !isSpread:
		args[0] = call(codeName, id.Idx, args[0])
	case name.Name == "eval":
		spread.Expression = &ast.ArrayLiteral{LeftBracket: id.Idx, Value: []ast.Expression{call(codeName, id.Idx, &ast.SpreadElement{Expression: spread.Expression})}}
	case !isSpread && (name.Name == "RegExp" || name.Name != "Array" && strings.Contains(name.Name, "Array")):
		args[0] = call(firstName, id.Idx, args[0])
	}
}

func isEval(n ast.Expression) bool {
	id, ok := n.(*ast.Identifier)
	return ok && id.Name == "eval"
}

// guards reports whether an operator becomes a call. ** always does, as goja's last digit is not always that of Math.pow.
func (r *rewriter) guards(op token.Token) bool {
	return op == token.EXPONENT || r.bigInts && front.GrowsBigInts(op)
}

func operation(op token.Token, left, right ast.Expression) ast.Expression {
	at := left.Idx0()
	return call(operateName, at, &ast.StringLiteral{Idx: at, Value: unistring.String(op.String())}, left, right)
}

// spellOut turns x op= y into x = x op y, as a call, and evaluates the parts of x once.
func (r *rewriter) spellOut(x *ast.AssignExpression) {
	current := x.Left
	switch target := x.Left.(type) {
	case *ast.DotExpression:
		current = &ast.DotExpression{Left: r.hold(&target.Left), Identifier: target.Identifier}
	case *ast.PrivateDotExpression:
		current = &ast.PrivateDotExpression{Left: r.hold(&target.Left), Identifier: target.Identifier}
	case *ast.BracketExpression:
		current = &ast.BracketExpression{Left: r.hold(&target.Left), Member: r.hold(&target.Member), LeftBracket: target.LeftBracket, RightBracket: target.RightBracket}
	}
	x.Operator, x.Right = token.ASSIGN, operation(x.Operator, current, x.Right)
}

// doubles reports whether an assignment adds a variable to itself. goja joins long strings only when they are
// used, so one that doubles would pass every limit unseen, and then ask for all the memory at once.
func doubles(x *ast.AssignExpression) bool {
	target, ok := x.Left.(*ast.Identifier)
	uses := 0
	if x.Operator == token.PLUS {
		uses++
	}
	front.Inspect(x.Right, func(n ast.Node) bool {
		if id, isName := n.(*ast.Identifier); ok && isName && id.Name == target.Name {
			uses++
		}
		sum, isBinary := n.(*ast.BinaryExpression)
		return isBinary && sum.Operator == token.PLUS
	})
	return uses > 1
}
