package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// A closure in a local that is only ever called is a function, as a method is: its parameters have the types of its
// arguments, and the row stays itself. Each is taken for one until a pass learns that it isn't.

// directClosure is such a function.
type directClosure struct {
	*tree.Func
	args []*variable
}

// lowerDirect lowers the closure that v is declared with as a function, or returns nil if it has to be a value.
func (l *lowerer) lowerDirect(v *syntax.Var) *directClosure {
	n, ok := v.Init.(*syntax.Closure)
	if !ok || v.Type != nil && v.Type.Name != "Closure" {
		return nil
	}
	holder, params := l.variable(v, v.Name), paramsOf(n)
	if holder.isValue || holder.Reassigned || slices.ContainsFunc(params, func(p *syntax.Param) bool { return p.Default != nil || isVariadic(p) }) {
		return nil
	}
	direct, unknown := &directClosure{}, make([]rt.Type, len(params))
	for i, p := range params {
		if direct.args = append(direct.args, l.variable(argumentOf{n, i}, p.Name)); l.Impatient() {
			unknown[i] = rt.Any
		}
	}
	lambda := l.closure(n, closureUse{params: unknown}).(*tree.Lambda)
	if len(lambda.Captures) > 0 {
		l.Learn(&holder.isValue)
	}
	direct.Func, l.Program.Funcs = lambda.Func, append(l.Program.Funcs, lambda.Func)
	return direct
}

// callLocal lowers v(args).
func (l *lowerer) callLocal(v *variable, n *syntax.Call) tree.Expr {
	at := n.NameSpan
	isSpecial := func(x syntax.Expr) bool {
		switch x.(type) {
		case *syntax.Entry, *syntax.Spread:
			return true
		}
		return false
	}
	if v.direct == nil || len(n.Args) != len(v.direct.args) || slices.ContainsFunc(n.Args, isSpecial) {
		return l.callOn(l.readVariable(v, at), "call", n)
	}
	call := &tree.Call{Func: v.direct.Func, Site: l.Site(at)}
	for i, arg := range n.Args {
		call.Args = append(call.Args, l.accept(v.direct.args[i], l.operand(arg), at))
	}
	if slices.ContainsFunc(call.Args, infer.IsNever) {
		return infer.Never(call.Args...)
	}
	return call
}
