package exec

import (
	"fmt"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// compiler turns one function into closures.
type compiler struct {
	*Worker
	frame *frame
	// result is where Return leaves its value, unless discardResult is set.
	result        *slot
	discardResult bool
	// exit is what an exception of the statement being compiled meets first, if a jump can get there.
	exit *exit
	// constants holds the expressions that are known now, and so may be folded into others. It has false for
	// those that hold closures, which a function might call.
	constants map[tree.Expr]bool
	// hoisted holds the calls that are computed before the loop that they stand in.
	hoisted map[tree.Expr]*slot
}

func (w *Worker) newCompiler(f *tree.Func) *compiler {
	fr := &frame{vars: map[*tree.Var]*slot{}}
	w.frames = append(w.frames, fr)
	c := &compiler{Worker: w, frame: fr, constants: map[tree.Expr]bool{}, hoisted: map[tree.Expr]*slot{}}
	c.result = c.temporary(f.Result)
	return c
}

func (c *compiler) expr(x tree.Expr) rt.Code {
	if c.exit != nil {
		defer c.within(nil)()
	}
	switch x := x.(type) {
	case *tree.Const:
		return c.constant(x, x.Type(), x.Value)
	case *tree.Get:
		return c.slot(x.Var).code(x.T)
	case *tree.Set:
		return formFor(x.Type()).after(c.set(x), c.slot(x.Var).code(x.Type()))
	case *tree.IsSet:
		return rt.Code{Type: x.Type(), Arg: rt.Arg[bool]{Ptr: c.slot(x.Var).flag}}
	case *tree.Input:
		return c.input(x)
	case *tree.Apply:
		return c.apply(x)
	case *tree.Dispatch:
		return c.dispatch(x)
	case *tree.Call:
		return c.call(x)
	case *tree.Lambda:
		return c.lambda(x)
	case *tree.Arith:
		return c.fold(x, c.arith(x), x.X, x.Y)
	case *tree.Compare:
		return c.compare(x, true)
	case *tree.Numeric:
		return c.fold(x, c.numeric(x), x.X)
	case *tree.IsNull:
		v := rt.As[value.Value](c.expr(x.X))
		return rt.Computed(x.Type(), func() bool { return v.Get().IsNull() })
	case *tree.NotNull:
		return c.fold(x, c.notNull(x), x.X)
	case *tree.Not:
		return c.not(x)
	case *tree.Logic:
		return c.logic(x)
	case *tree.Cond:
		return c.cond(x)
	case *tree.Pick:
		return formFor(x.T).pick(x.T, rt.As[int32](c.expr(x.Index)), c.exprs(x.Options))
	case *tree.Advance:
		return c.advance(x)
	case *tree.Concat:
		return c.fold(x, c.concat(x), x.Parts...)
	case *tree.Retype:
		return c.fold(x, c.retyped(x), x.X)
	case *tree.Member:
		e, holder, i := c.env, rt.As[value.Value](c.expr(x.X)), x.Index
		return rt.Computed(x.T, func() value.Value { return holder.Get().Object().(tree.Holder).Slots(e)[i] })
	case *tree.SetMember:
		return c.setMember(x)
	case *tree.Seq:
		first := c.optional(x.Stmts, x.X)
		if first == nil {
			return c.expr(x.X)
		}
		return formFor(x.Type()).after(first, c.expr(x.X))
	}
	panic(fmt.Sprintf("exec: unknown expression %T", x))
}

func (c *compiler) exprs(xs []tree.Expr) []rt.Code {
	codes := make([]rt.Code, len(xs))
	for i, x := range xs {
		codes[i] = c.expr(x)
	}
	return codes
}

func (c *compiler) test(x tree.Expr) rt.Arg[bool] { return rt.As[bool](c.expr(x)) }

func (c *compiler) retyped(x *tree.Retype) rt.Code {
	if k := x.T.Kind(); k == value.String || k == value.GString {
		return formFor(x.T).relabel(x.T, c.expr(x.X)) // so that null is empty text, even once it is boxed again
	}
	return retype(c.expr(x.X), x.T)
}

func retype(x rt.Code, t rt.Type) rt.Code {
	switch {
	case x.Type == t:
		return x
	case x.Type.Kind() == value.Object:
		return rt.Code{Type: t, Arg: x.Arg, Boxed: x.Boxed}
	}
	return formFor(t).relabel(t, x)
}

func (c *compiler) apply(x *tree.Apply) rt.Code {
	if result, ok := c.hoisted[x]; ok {
		return result.code(x.Type())
	}
	args := c.exprs(x.Args)
	if c.prepare(x.Impl); !isPure(x.Impl) {
		return x.Impl.Bind(c.env, x.Site, args)
	}
	if code, ok := c.overCells(x, args); ok {
		return code
	}
	if code, ok := c.tabulated(x, args); ok {
		return code
	}
	return c.fold(x, x.Impl.Bind(c.env, x.Site, args), x.Args...)
}

// prepare compiles the script's own functions among some overloads, so that it is known by the first row whether
// anything emits.
func (c *compiler) prepare(impls ...*rt.Impl) {
	for _, m := range impls {
		if f, ok := m.Source.(*tree.Func); ok {
			c.function(f)
		}
	}
}

func (c *compiler) dispatch(x *tree.Dispatch) rt.Code {
	e, site, call := c.env, x.Site, x.Call
	if c.prepare(x.Candidates...); !x.Spread {
		return rt.Computed(x.T, call.Bind(e, site, c.exprs(x.Args)))
	}
	push := rt.Pusher(e, c.exprs(x.Args))
	return rt.Computed(x.T, func() value.Value {
		base := push()
		last := base + len(x.Args) - 1
		rest := e.Pushed(last)[0].Object().(rt.Spreader).Spread()
		e.Pop(last)
		e.Push(rest...)
		e.Site = site
		result := call.Do(e, e.Pushed(base))
		e.Pop(base)
		return result
	})
}

func (c *compiler) advance(x *tree.Advance) rt.Code {
	e, stepper, into := c.env, rt.As[value.Value](c.expr(x.Stepper)), inletOf(c.slot(x.Into))
	return rt.Computed(x.Type(), func() bool {
		from := stepper.Get().Object().(rt.Stepper)
		e.Site = x.Site
		v, ok := from.Next(e)
		if ok && !into.take(v) {
			into.store(v)
		}
		return ok
	})
}

func (c *compiler) notNull(x *tree.NotNull) rt.Code {
	e, t, arg := c.env, x.Type(), rt.As[value.Value](c.expr(x.X))
	switch k := t.Kind(); {
	case k.IsDecimal():
		return rt.Computed(t, func() decimal.Decimal { return present(e, x, arg.Get()).Decimal() })
	case k == value.String:
		return rt.Computed(t, func() string { return present(e, x, arg.Get()).Str() })
	}
	return rt.Computed(t, func() value.Value { return present(e, x, arg.Get()) })
}

func present(e *rt.Env, x *tree.NotNull, v value.Value) value.Value {
	if v.IsNull() {
		missing(e, x)
	}
	return v
}

func missing(e *rt.Env, x *tree.NotNull) {
	e.Site = x.Site
	panic(x.Fail())
}

func (c *compiler) not(x *tree.Not) rt.Code {
	if compare, ok := x.X.(*tree.Compare); ok {
		return c.compare(compare, false)
	}
	b := c.test(x.X)
	return rt.Computed(x.Type(), func() bool { return !b.Get() })
}

func (c *compiler) logic(x *tree.Logic) rt.Code {
	a, b := c.test(x.X), c.test(x.Y)
	if x.Or {
		return rt.Computed(x.Type(), func() bool { return a.Get() || b.Get() })
	}
	return rt.Computed(x.Type(), func() bool { return a.Get() && b.Get() })
}

func (c *compiler) setMember(x *tree.SetMember) rt.Code {
	holder, to, i := rt.As[value.Value](c.expr(x.X)), rt.As[value.Value](c.expr(x.To)), x.Index
	return rt.Computed(x.Type(), func() value.Value {
		slots := holder.Get().Object().(tree.Holder).Slots(c.env)
		v := to.Get()
		slots[i] = v
		return v
	})
}
