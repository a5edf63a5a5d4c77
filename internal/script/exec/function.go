package exec

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// frame is the variables of one function. There is one copy of them, which a call that finds the function
// already running saves and restores.
type frame struct {
	vars  map[*tree.Var]*slot
	slots []*slot
	// activeAt is the depth of the outermost call under way, or 0.
	activeAt int32
}

func (fr *frame) save() {
	for _, s := range fr.slots {
		s.save()
	}
}

func (fr *frame) restore() {
	for _, s := range fr.slots {
		s.restore()
	}
}

// function is a compiled function.
type function struct {
	*frame
	env    *rt.Env
	lib    *rt.Library
	params []*slot
	result *slot
	// run is a *func() T that runs the body once the parameters are set. A recursive call holds the pointer
	// before the body is compiled. boxed does the same for callers that want a Value.
	run   any
	boxed func() value.Value
}

// function returns f compiled, or on its way to that.
func (w *Worker) function(f *tree.Func) *function {
	fn, ok := w.funcs[f]
	if !ok {
		if f.Lib != nil {
			defer func(outer *rt.Library) { w.env.Lib = outer }(w.env.Lib)
			w.env.Lib = f.Lib // for the constants that are folded
		}
		c := w.newCompiler(f)
		fn = c.declare(f)
		w.funcs[f] = fn
		c.define(fn, f)
	}
	return fn
}

func (c *compiler) declare(f *tree.Func) *function {
	fn := &function{frame: c.frame, env: c.env, result: c.result}
	for _, p := range f.Params {
		fn.params = append(fn.params, c.slot(p))
	}
	return fn
}

func (c *compiler) define(fn *function, f *tree.Func) {
	body := c.optional(f.Body, f.Last)
	last := fn.result.code(f.Result)
	if f.Last != nil {
		last = c.expr(f.Last)
	}
	fn.lib = f.Lib
	fn.result.form.finish(fn, body, last)
}

func runner[T any](fn *function) *func() T {
	if fn.run == nil {
		fn.run = new(func() T)
	}
	return fn.run.(*func() T)
}

func (formOf[T]) finish(fn *function, body step, last rt.Code) {
	result, end := fn.result.arg.(rt.Arg[T]).Ptr, rt.As[T](last)
	run := end.Func()
	if body != nil {
		run = func() T {
			if body() != onward {
				return *result
			}
			return end.Get()
		}
	}
	if inner, e := run, fn.env; fn.lib != nil {
		run = func() T {
			outer := e.Lib
			e.Lib = fn.lib
			result := inner()
			e.Lib = outer
			return result
		}
	}
	*runner[T](fn) = run
	fn.boxed = rt.As[value.Value](rt.Computed(fn.result.typ, run)).Func()
}

// enter starts a call. If it returns true the frame was saved, and the caller must defer its restore.
func (fn *function) enter() (saved bool) {
	fn.env.Work(1)
	fn.env.Enter()
	if fn.activeAt == 0 {
		fn.activeAt = fn.env.Depth
		return false
	}
	fn.save()
	return true
}

// leave ends a call that returned.
func (fn *function) leave() {
	if fn.activeAt == fn.env.Depth {
		fn.activeAt = 0
	}
	fn.env.Leave()
}

func (fn *function) callBoxed(args []value.Value) value.Value { return fn.callWith(nil, nil, args) }

// callWith calls fn with the boxes of the variables that it captured.
func (fn *function) callWith(captures []*slot, boxes []*value.Value, args []value.Value) value.Value {
	if fn.enter() {
		defer fn.restore()
	}
	for i, s := range captures {
		*s.box = boxes[i]
	}
	for i, s := range fn.params {
		s.store(args[i])
	}
	site := fn.env.Site
	result := fn.boxed()
	fn.env.Site = site
	fn.leave()
	return result
}

// callSite passes arguments in two stages, so that evaluating one can't disturb another.
type callSite struct {
	evaluate, pass step
	// direct does both with fewer copies, while the function isn't running.
	direct step
	site   tree.Site
}

func (c *compiler) call(x *tree.Call) rt.Code {
	fn := c.function(x.Func)
	var evaluate, pass, early, late []step
	for i, arg := range x.Args {
		code, param, isLast := c.expr(arg), fn.params[i], onlyReads(x.Args[i+1:])
		straight := param.form.assign(param, code)
		_, isVariable := arg.(*tree.Get)
		// A variable needs no copy if nothing runs between reading and passing it.
		if !c.constants[arg] && (!isVariable || fn.frame == c.frame || !isLast) {
			held := c.temporary(param.typ)
			evaluate, code = append(evaluate, held.form.assign(held, code)), held.code(held.typ)
		}
		switch pass = append(pass, param.form.assign(param, code)); {
		case isLast:
			early = append(early, straight)
		case c.constants[arg]:
			late = append(late, straight)
		default:
			early, late = append(early, evaluate[len(evaluate)-1]), append(late, pass[i])
		}
	}
	return fn.result.form.call(fn, &callSite{sequence(evaluate), sequence(pass), sequence(append(early, late...)), x.Site})
}

func onlyReads(xs []tree.Expr) bool {
	for _, x := range xs {
		switch x.(type) {
		case *tree.Const, *tree.Get, *tree.Input:
		default:
			return false
		}
	}
	return true
}

func (formOf[T]) call(fn *function, at *callSite) rt.Code {
	run := runner[T](fn)
	again := func() T {
		at.evaluate()
		fn.env.Site = at.site
		fn.enter()
		defer fn.restore()
		at.pass()
		result := (*run)()
		fn.leave()
		return result
	}
	e := fn.env
	return rt.Computed(fn.result.typ, func() T {
		if fn.activeAt != 0 {
			return again()
		}
		at.direct()
		e.Site = at.site
		e.Work(1)
		e.Enter()
		fn.activeAt = e.Depth
		result := (*run)()
		fn.activeAt = 0
		e.Leave()
		return result
	})
}
