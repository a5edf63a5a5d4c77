package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// signature is what a function is given, in order: this if it uses that, a value for each parameter, and an array
// of all the arguments if it uses that.
type signature struct {
	this, all bool
	params    int
}

func (l *lowerer) signatureOf(f parts) signature {
	return signature{l.script.UsesThis(f.Node), l.script.ArgumentsOf(f.Node) != nil || f.params.Rest != nil, len(f.params.List)}
}

func (s signature) first() int {
	if s.this {
		return 1
	}
	return 0
}

func (s signature) count() int {
	if s.all {
		return s.first() + s.params + 1
	}
	return s.first() + s.params
}

type (
	// argumentOf is the key of the variable that a function is given an argument in.
	argumentOf struct {
		function ast.Node
		index    int
	}
	thisOf struct{ function ast.Node }
)

// arguments returns the variables that the function n is given its arguments in.
func (l *lowerer) arguments(n ast.Node, count int) []*infer.Variable {
	args := make([]*infer.Variable, count)
	for i := range args {
		args[i] = l.Variable(argumentOf{n, i}, "an argument")
	}
	return args
}

// takes gives parameters to the function that has been entered.
func (l *lowerer) takes(params []*infer.Variable) {
	for _, v := range params {
		l.Fn.Params = append(l.Fn.Params, &v.Var)
	}
}

// receive starts the body of a function with its parameters. It returns their names.
func (l *lowerer) receive(f parts, args []*infer.Variable) map[*front.Name]bool {
	var s infer.Sequence
	takes, own := l.signatureOf(f), map[*front.Name]bool{}
	for _, v := range args {
		l.Declare(v)
	}
	if _, plain := f.Node.(*ast.FunctionLiteral); plain {
		l.thisVariable = nil
	}
	if takes.this {
		l.thisVariable = l.Variable(thisOf{f.Node}, "this")
		l.Declare(l.thisVariable)
		s.Do(l.Store(l.thisVariable, l.Read(args[0], nil), true))
	}
	if name := l.script.ArgumentsOf(f.Node); name != nil {
		s.Do(l.Store(l.declare(name), l.Read(args[len(args)-1], nil), true))
	}
	bind := func(id *ast.Identifier, x tree.Expr) tree.Expr {
		own[l.script.NameOf(id)] = true
		return l.let(id, x)
	}
	for i, p := range f.params.List {
		given := args[takes.first()+i]
		if id, ok := p.Target.(*ast.Identifier); ok && p.Initializer == nil && !l.script.NameOf(id).Captured {
			own[l.script.NameOf(id)], l.inScope[l.script.NameOf(id)] = true, given
		} else {
			s.Do(l.destructure(p.Target, l.orDefault(l.Read(given, nil), p.Initializer), bind))
		}
	}
	if f.params.Rest != nil {
		s.Do(l.destructure(f.params.Rest, l.rest(l.Read(args[len(args)-1], nil), takes.params, f), bind))
	}
	l.Fn.Body = append(l.Fn.Body, s...)
	return own
}

func (l *lowerer) isArguments(n ast.Expression) bool {
	id, ok := n.(*ast.Identifier)
	return ok && l.script.NameOf(id).Kind == front.Arguments
}

// argumentArray returns arguments as an array, for a use that can't tell it from one.
func (l *lowerer) argumentArray(n ast.Expression, readsElements bool) tree.Expr {
	name := l.script.NameOf(n.(*ast.Identifier))
	assigned := func(p *ast.Binding) bool {
		id, ok := p.Target.(*ast.Identifier)
		return ok && !l.script.NameOf(id).Once()
	}
	if name.Assigned || readsElements && slices.ContainsFunc(partsOf(name.Owner).params.List, assigned) {
		return l.decline(n, "arguments beside a parameter that is assigned")
	}
	return l.Read(l.inScope[name], nil)
}
