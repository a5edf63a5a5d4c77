package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// function is what Groovy adds to the function or closure that is being lowered.
type function struct {
	// method is the one whose frame it runs in; nil in a closure that may outlive it.
	method    *syntax.Method
	class     *class
	this      *variable
	delegates []*variable
	// result is its declared type; the zero Type for def.
	result rt.Type
	// shows turns the result into text, for eval.
	shows bool
	// yields makes it that of a formula.
	yields bool
	// rowUse is where it first needs a row, if it does.
	rowUse diag.Span
}

// inFunction lowers the inside of a function that captures nothing. returned may be nil if lower sets its Result.
func (l *lowerer) inFunction(f *tree.Func, returned *infer.Variable, fn *function, lower func()) {
	outer, names := l.Enter(infer.NewFunction(f, returned)), l.surroundings
	l.surroundings = surroundings{fn: fn}
	l.nested(lower)
	l.Position, l.surroundings = outer, names
}

// These tell a function's own variables from others, in every pass.
type (
	resultOf   struct{ function any }
	argumentOf struct {
		function any
		index    int
	}
	paramOf struct{ argument *variable }
	arityOf struct {
		method *syntax.Method
		count  int
	}
)

// routine is a method with one number of parameters. One with default values has several.
type routine struct {
	*tree.Func
	decl  *syntax.Method
	class *class
	// params lists those that callers give. args holds a variable for each, after one for this if there is one.
	params []*syntax.Param
	args   []*variable
	types  []rt.Type
	// full is the routine that has every parameter.
	full   *routine
	result *variable
}

func (r *routine) hasThis() bool { return len(r.args) > len(r.params) }

func (r *routine) isVariadic() bool {
	return len(r.params) > 0 && isVariadic(r.params[len(r.params)-1])
}

func (r *routine) isGivenArray(args []tree.Expr) bool {
	return len(args) == len(r.args) && args[len(args)-1].Type().Within(r.types[len(args)-1])
}

// declareRoutines returns the routines of a method, the full one first. owner is nil for the script's own.
func (l *lowerer) declareRoutines(m *syntax.Method, owner *class) (routines []*routine) {
	params := m.Params
	for {
		key := arityOf{m, len(params)}
		r := &routine{Func: &tree.Func{Name: m.Name}, decl: m, class: owner, params: params}
		r.result = l.declared(resultOf{key}, "result", m.Result, tree.Local)
		if owner != nil && !m.Has("static") {
			r.args, r.types = append(r.args, l.variable(argumentOf{key, -1}, "this")), append(r.types, owner.Type())
		}
		for i, p := range params {
			r.args, r.types = append(r.args, l.variable(argumentOf{key, i}, p.Name)), append(r.types, l.resolveType(p.Type))
		}
		for _, arg := range r.args {
			r.Params = append(r.Params, &arg.Var)
		}
		for _, v := range append(slices.Clip(r.args), r.result) {
			if l.Impatient() && v.Type.Never() {
				l.Widen(v.Variable, rt.Any) // or a long chain of calls would take a pass for each link
			}
		}
		routines = append(routines, r)
		r.full, r.Result = routines[0], r.result.Type
		l.Program.Funcs = append(l.Program.Funcs, r.Func)
		i := len(params) - 1
		for i >= 0 && params[i].Default == nil {
			i--
		}
		if i < 0 {
			return routines
		}
		params = slices.Delete(slices.Clone(params), i, i+1)
	}
}

// defineRoutines lowers the bodies of those among routines that belong to m.
func (l *lowerer) defineRoutines(routines []*routine, m *syntax.Method) {
	for _, r := range routines {
		if r.decl != m {
			continue
		}
		l.inRoutine(r, func() {
			switch {
			case r != r.full:
				l.fillDefaults(r)
			case m.Body == nil:
				l.finish(l.Throw(m.NameSpan, func(*rt.Env, []value.Value) any {
					return rt.Errorf(rt.MissingMethod, "the method %s is abstract", m.Name)
				}), m.NameSpan)
			case m.Constructor:
				l.constructorBody(r)
			default:
				l.body(m.Body.Stmts)
			}
		})
	}
}

// inRoutine lowers the inside of a routine, with its parameters in scope.
func (l *lowerer) inRoutine(r *routine, lower func()) {
	fn := &function{class: r.class, method: r.decl, result: r.result.declared}
	l.inFunction(r.Func, r.result.Variable, fn, func() {
		var prologue infer.Sequence
		args := r.args
		if r.hasThis() {
			fn.this, args = l.declareLocal(paramOf{args[0]}, "", nil), args[1:]
			prologue.Do(l.store(fn.this, &tree.Get{Var: &r.args[0].Var, T: r.args[0].Type}, true, r.decl.NameSpan))
		}
		for i, p := range r.params {
			l.bindParam(&prologue, r.decl, p, args[i], &tree.Get{Var: &args[i].Var, T: args[i].Type})
		}
		lower()
		r.Body = append(prologue, r.Body...)
	})
}

// bindParam brings a parameter into scope with the value x. Where it can, that is the argument's own variable.
func (l *lowerer) bindParam(prologue *infer.Sequence, body syntax.Node, p *syntax.Param, arg *variable, x tree.Expr) {
	if _, asGiven := x.(*tree.Get); asGiven && !disturbs(body, p.Name) {
		l.Declare(arg.Variable)
		l.scope.names[p.Name] = arg
		if p.Type != nil {
			arg.declared = l.resolveType(p.Type)
		}
		return
	}
	prologue.Do(l.store(l.declareLocal(paramOf{arg}, p.Name, p.Type), x, true, p.NameSpan))
}

// fillDefaults lowers a routine that lacks some parameters, as a call to the full one.
func (l *lowerer) fillDefaults(r *routine) {
	var s infer.Sequence
	var args []tree.Expr
	at := r.decl.NameSpan
	if r.hasThis() {
		args = append(args, l.this(at))
	}
	for _, p := range r.decl.Params {
		if !slices.Contains(r.params, p) {
			v := l.declareLocal(argumentOf{r.result, len(args)}, p.Name, p.Type)
			s.Do(l.store(v, l.expr(p.Default), true, p.At))
		}
		args = append(args, l.readVariable(l.local(p.Name), at))
	}
	if r.hasThis() && !r.decl.Constructor {
		l.finish(s.Then(l.method(args[0], r.decl.Name, args[1:], at)), at)
	} else {
		l.finish(s.Then(l.callDirectly(r.full, args, at)), at)
	}
}

// body lowers the statements of a function, whose last one gives its value.
func (l *lowerer) body(stmts []syntax.Stmt) {
	fn := l.Fn
	var last tree.Expr
	var at diag.Span
	l.nested(func() {
		if n := len(stmts); n > 0 {
			at = stmts[n-1].Span()
			if s, ok := stmts[n-1].(*syntax.ExprStmt); ok {
				fn.Body = append(fn.Body, l.sequentially(stmts[:n-1], false)...)
				last = l.expr(s.X)
				return
			}
		}
		if fn.Body = append(fn.Body, l.sequentially(stmts, true)...); !l.Facts.Dead {
			last = zeroOf(l.fn.result)
		}
	})
	l.finish(last, at)
}

// finish ends the function with a value, which is nil if control never gets there.
func (l *lowerer) finish(last tree.Expr, at diag.Span) {
	if last != nil {
		last = l.returned(last, at)
	}
	l.Finish(last)
}

// returned converts x to the function's result.
func (l *lowerer) returned(x tree.Expr, at diag.Span) tree.Expr {
	switch x = l.plain(x, at); {
	case l.fn.shows:
		x = l.interpolated(x, at)
	case l.fn.yields:
		x = l.yielded(x, at)
	case !l.fn.result.Never():
		x = l.cast(x, l.fn.result, at)
	}
	return x
}

// passed converts x for a parameter of the script's own. The row stays itself.
func (l *lowerer) passed(x tree.Expr, to rt.Type, at diag.Span) tree.Expr {
	if isRow(x) && jcollect.MapClass.Is(to.Class) {
		return x
	}
	if to.Class == rt.Comparator {
		return l.cast(l.argument(x, to, at), to, at)
	}
	return l.argument(l.plain(x, at), to, at)
}

// callRoutine calls the routine that fits. If that is known now, its parameters get the types of these arguments.
func (l *lowerer) callRoutine(routines []*routine, args arguments, at diag.Span) tree.Expr {
	fitting := slices.DeleteFunc(slices.Clone(routines), func(r *routine) bool { return len(r.args) != len(args.exprs) && !r.isVariadic() })
	if len(fitting) == 1 && !args.spread && (!fitting[0].isVariadic() || fitting[0].isGivenArray(args.exprs)) {
		r, suits := fitting[0], true
		for i, x := range args.exprs {
			suits = suits && (isRow(x) || l.mayAccept(x.Type(), r.types[i]))
		}
		if suits || slices.ContainsFunc(args.exprs, infer.IsNever) {
			return l.callDirectly(r, args.exprs, at)
		}
	}
	for i, x := range args.exprs {
		args.exprs[i] = l.plain(x, at)
	}
	for _, r := range routines {
		l.noteRowUse(l.readsRow[r.decl], at)
	}
	return l.choose(routines[0].Name, l.dynamicImpls(routines), args, at)
}

func (l *lowerer) callDirectly(r *routine, args []tree.Expr, at diag.Span) tree.Expr {
	l.noteRowUse(l.readsRow[r.decl], at)
	call := &tree.Call{Func: r.Func, Site: l.Site(at)}
	for i, x := range args {
		call.Args = append(call.Args, l.accept(r.args[i], l.passed(x, r.types[i], at), at))
	}
	if slices.ContainsFunc(call.Args, infer.IsNever) {
		return infer.Never(call.Args...)
	}
	return call
}

// dynamicImpls returns routines as overloads. They may then be given anything that their declared types allow.
func (l *lowerer) dynamicImpls(routines []*routine) (impls []*rt.Impl) {
	for _, r := range routines {
		for i, arg := range r.args {
			l.Widen(arg.Variable, r.types[i])
			arg.column = -1
		}
		m := r.Impl(r.types)
		if r.isVariadic() {
			gatherRest(m)
		}
		impls = append(impls, m)
	}
	rt.NewFunc("a method", impls...)
	return impls
}

// gatherRest makes an overload whose last parameter is an array take the elements instead.
func gatherRest(m *rt.Impl) {
	last, call := len(m.Params)-1, m.Call
	if !m.Params[last].Class.Is(rt.Array) {
		return // its class was refused
	}
	element, primitive := jcollect.ElementOf(m.Params[last].Class)
	m.Variadic, m.Params[last] = true, rt.Type{Class: element, Nullable: !primitive}
	m.TakesArray = true
	m.Call = func(e *rt.Env, args []value.Value) value.Value {
		if len(args) == last+1 && (args[last].IsNull() || rt.ClassOf(args[last]).Is(rt.Array)) {
			args[last] = ops.Cast(e, args[last], jcollect.ArrayClass(element, primitive))
			return call(e, args)
		}
		return call(e, append(args[:last:last], value.OfObject(jcollect.NewArray(element, primitive, slices.Clone(args[last:])))))
	}
}
