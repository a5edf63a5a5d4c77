package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// A closure in a local that is only ever called is typed as a method is: its parameters have the types of its
// arguments, and the row stays itself. Each is taken for one until a pass learns that it isn't.

// directClosure is such a closure. One that captures nothing is a function, and its variable is never read.
type directClosure struct {
	*tree.Lambda
	args []*variable
}

// lowerDirect lowers the closure that v is declared with, or returns nil if it isn't a direct one.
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
	direct.Lambda, l.hasDirect = l.closure(n, closureUse{params: unknown}).(*tree.Lambda), true
	if len(direct.Captures) == 0 {
		l.Program.Funcs = append(l.Program.Funcs, direct.Func)
	}
	return direct
}

// held returns what the closure's variable is given.
func (d *directClosure) held() tree.Expr {
	if len(d.Captures) == 0 {
		return &tree.Retype{X: infer.Null(), T: rt.ClosureClass.Type()}
	}
	return d.Lambda
}

// callLocal lowers v(args).
func (l *lowerer) callLocal(v *variable, n *syntax.Call) tree.Expr {
	at, direct := n.NameSpan, v.direct
	if direct == nil || len(n.Args) != len(direct.args) || slices.ContainsFunc(n.Args, isNamedOrSpread) {
		return l.callOn(l.readVariable(v, at), "call", n)
	}
	args := make([]tree.Expr, len(n.Args))
	for i, arg := range n.Args {
		x := l.operand(arg)
		if l.untypedClosures && !isRow(x) {
			x = infer.Retype(x, rt.Any)
		}
		args[i] = l.accept(direct.args[i], x, at)
	}
	if slices.ContainsFunc(args, infer.IsNever) {
		return infer.Never(args...)
	}
	if len(direct.Captures) == 0 {
		return &tree.Call{Func: direct.Func, Args: args, Site: l.Site(at)}
	}
	call := rt.Variadic(func(_ *rt.Env, args []value.Value) value.Value {
		return args[0].Object().(*rt.Closure).Call(args[1:])
	}, rt.Any).Returns(direct.Func.Result)
	call.Source = direct.Lambda
	operands := []tree.Expr{l.Read(v.Variable, nil)}
	for i, x := range args {
		operands = append(operands, infer.Retype(x, direct.args[i].Type))
	}
	return l.Apply(at, call, operands...)
}

func isNamedOrSpread(x syntax.Expr) bool {
	switch x.(type) {
	case *syntax.Entry, *syntax.Spread:
		return true
	}
	return false
}
