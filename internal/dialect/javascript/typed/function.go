package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// routine returns a function of the top level. Its parameters have the types of its calls' arguments, and its body
// is lowered at the first call, so that what it gives is known there.
func (l *lowerer) routine(decl *ast.FunctionLiteral, args []tree.Expr) *tree.Func {
	f, known := l.routines[decl]
	if !known {
		f = &tree.Func{Name: "a function", Result: l.ResultOf(decl).Type}
		l.routines[decl], l.Program.Funcs = f, append(l.Program.Funcs, f)
	}
	params := l.arguments(decl, len(args))
	for i, x := range args {
		l.Widen(params[i], x.Type())
	}
	if !known {
		outer := l.Enter(infer.NewFunction(f, l.ResultOf(decl)))
		l.takes(params)
		l.inside(partsOf(decl), params)
		l.Position = outer
	}
	return f
}

// callDeclared calls a function of the top level. this may be nil.
func (l *lowerer) callDeclared(decl *ast.FunctionLiteral, this tree.Expr, written []ast.Expression, n ast.Node) tree.Expr {
	if hasSpread(written) {
		return l.enterRoutine(decl, this, nil, l.array(written, n), n)
	}
	return l.callRoutine(decl, this, l.exprs(written), n)
}

// callRoutine is callDeclared for arguments that have been lowered.
func (l *lowerer) callRoutine(decl *ast.FunctionLiteral, this tree.Expr, args []tree.Expr, n ast.Node) tree.Expr {
	return l.enterRoutine(decl, this, args, nil, n)
}

// enterRoutine is callRoutine, with the elements of list as the arguments if that isn't nil.
func (l *lowerer) enterRoutine(decl *ast.FunctionLiteral, this tree.Expr, args []tree.Expr, list tree.Expr, n ast.Node) tree.Expr {
	takes := l.signatureOf(partsOf(decl))
	switch {
	case !l.loaded[l.at(decl).Source]:
		return l.decline(n, "%s before the script that declares it", l.at(n).Text())
	case takes.this && this == nil:
		return l.decline(n, "this in a plain call")
	}
	l.noteCall()
	var s infer.Sequence
	var first, all []tree.Expr
	if this != nil {
		first = []tree.Expr{s.Hold(this)}[:takes.first()]
	}
	if list != nil {
		list = s.Hold(list)
		for i := range takes.params {
			args = append(args, l.element(list, number(float64(i)), n))
		}
	} else if takes.all {
		args = holdAll(&s, args)
		list = l.arrayOf(args, n)
	}
	if takes.all {
		all = []tree.Expr{list}
	}
	return s.Then(taking(takes.params, args, func(args []tree.Expr) tree.Expr {
		args = slices.Concat(first, args, all)
		call := &tree.Call{Func: l.routine(decl, args), Args: args, Site: l.Site(l.at(n))}
		if slices.ContainsFunc(args, infer.IsNever) {
			return infer.Never(args...)
		}
		return call
	}))
}

// parts is what the two kinds of function have in common.
type parts struct {
	ast.Node
	params *ast.ParameterList
	vars   []*ast.VariableDeclaration
	body   ast.ConciseBody
	// pauses marks a generator or an async function.
	pauses bool
}

func partsOf(n ast.Node) parts {
	if f, ok := n.(*ast.FunctionLiteral); ok {
		return parts{f, f.ParameterList, f.DeclarationList, f.Body, f.Async || f.Generator}
	}
	f := n.(*ast.ArrowFunctionLiteral)
	return parts{f, f.ParameterList, f.DeclarationList, f.Body, f.Async}
}

// inside lowers the body of the function that has been entered.
func (l *lowerer) inside(f parts, args []*infer.Variable) {
	if f.pauses {
		l.decline(f, "a generator or an async function")
	}
	defer func(outer *infer.Variable) { l.thisVariable = outer }(l.thisVariable)
	fn, own := l.Fn, l.receive(f, args)
	hoist := func(id *ast.Identifier) {
		if name := l.script.NameOf(id); !own[name] {
			own[name], fn.Body = true, append(fn.Body, l.hoist(name, l.declare(name))...)
		}
	}
	for _, declaration := range f.vars {
		for _, b := range declaration.List {
			front.EachName(b.Target, hoist)
		}
	}
	block, ok := f.body.(*ast.BlockStatement)
	if !ok {
		l.Finish(l.expr(f.body.(*ast.ExpressionBody).Expression))
		return
	}
	front.Inspect(block, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FunctionDeclaration:
			hoist(n.Function.Name)
		case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral, *ast.ClassLiteral:
			return false
		}
		return true
	})
	fn.Body = append(fn.Body, l.assignFunctions(block.List)...)
	l.statements(block.List)
}

// statements ends a function with its statements. A last return needs no jump.
func (l *lowerer) statements(list []ast.Statement) {
	fn := l.Fn
	if n := len(list); n > 0 {
		if last, ok := list[n-1].(*ast.ReturnStatement); ok && last.Argument != nil {
			fn.Body = append(fn.Body, l.body(list[:n-1])...)
			l.Finish(l.expr(last.Argument))
			return
		}
	}
	if fn.Body = append(fn.Body, l.body(list)...); l.Facts.Dead {
		l.Finish(nil)
	} else {
		l.Finish(undefined())
	}
}

// callback is what is known of how a function value will be called.
type callback struct {
	// inline says that it is called only before the call that it is an argument of returns.
	inline bool
	// params holds the types of its first arguments.
	params []rt.Type
	// method says that it may use this.
	method bool
}

func (l *lowerer) callbackOf(method string, receiver rt.Type) callback {
	if method == "forEach" && l.known.iterates && mayBe(receiver, js.TableClass) {
		return callback{inline: true}
	}
	switch method {
	case "replace", "replaceAll":
		return callback{inline: true, params: []rt.Type{textType}}
	case "sort", "reduce", "reduceRight":
		return callback{inline: true}
	}
	return callback{inline: true, params: []rt.Type{rt.Any, numberType}}
}

// isFunction reports whether n is a function that is known now.
func (l *lowerer) isFunction(n ast.Expression) bool {
	switch n := n.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	case *ast.Identifier:
		name := l.script.NameOf(n)
		return name.Kind == front.Global && name.Function != nil || l.builtinFunction(n) != nil
	}
	return l.builtinFunction(n) != nil
}

func (l *lowerer) builtinFunction(n ast.Expression) *rt.Func {
	if name := l.builtinName(n); name != "" {
		return builtin.Find(nil, rt.Global, name)
	}
	return l.static(n, rt.Static)
}

// function lowers a function as a value, and declines whatever else is named that has no value here.
func (l *lowerer) function(n ast.Expression, use callback) tree.Expr {
	forward := func(takes signature, call func([]tree.Expr) tree.Expr) tree.Expr {
		return l.closure(n, takes, use, func(params []*infer.Variable) {
			args := make([]tree.Expr, len(params))
			for i, v := range params {
				args[i] = &tree.Get{Var: &v.Var, T: v.Type}
			}
			l.Finish(call(args))
		})
	}
	if !l.isFunction(n) {
		return l.decline(n, "%s", l.at(n).Text())
	}
	if f := l.builtinFunction(n); f != nil {
		m := f.Impls[len(f.Impls)-1]
		if m.Variadic {
			return forward(signature{all: true}, func(args []tree.Expr) tree.Expr { return l.spreadBuiltin(f, args[0], n) })
		}
		return forward(signature{params: len(m.Params)}, func(args []tree.Expr) tree.Expr { return l.callBuiltin(f, args, n) })
	}
	if id, ok := n.(*ast.Identifier); ok {
		decl := l.script.NameOf(id).Function
		if l.signatureOf(partsOf(decl)).all {
			return forward(signature{all: true}, func(args []tree.Expr) tree.Expr { return l.enterRoutine(decl, nil, nil, args[0], n) })
		}
		return forward(signature{params: len(decl.ParameterList.List)}, func(args []tree.Expr) tree.Expr { return l.callRoutine(decl, nil, args, n) })
	}
	f := partsOf(n)
	if l.script.UsesThis(n) && !use.method {
		return l.decline(n, "this in a function that is not a method")
	}
	return l.closure(n, l.signatureOf(f), use, func(params []*infer.Variable) { l.inside(f, params) })
}

func (l *lowerer) closure(n ast.Node, takes signature, use callback, lower func(params []*infer.Variable)) tree.Expr {
	if !use.inline {
		l.Learn(&l.known.keepsFunctions)
		l.noteCall()
	}
	named := takes.first() + takes.params
	lambda := l.Closure(n, use.inline, func() {
		params := l.arguments(n, takes.count())
		l.takes(params)
		for i, v := range params {
			switch {
			case i == named:
				l.Widen(v, js.ArrayClass.Type())
			case i < len(use.params):
				l.Widen(v, use.params[i])
			default:
				l.Widen(v, rt.Any)
			}
		}
		lower(params)
	})
	switch lambda.AlwaysAdapt = takes.all; {
	case takes.this:
		lambda.Arity = js.TakesThis
	case !takes.all:
		lambda.Arity = named
	}
	lambda.Adapt = func(e *rt.Env, args []value.Value) []value.Value {
		if len(args) >= named && !takes.all {
			return args[:named]
		}
		adapted := e.Values(takes.count())
		for i := range named {
			adapted = append(adapted, js.Arg(args, i))
		}
		if takes.all {
			adapted = append(adapted, value.OfObject(builtin.CopyArray(e, args[takes.first():])))
		}
		return adapted
	}
	return lambda
}
