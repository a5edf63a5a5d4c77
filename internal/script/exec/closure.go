package exec

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (c *compiler) lambda(x *tree.Lambda) rt.Code {
	if x.Inline {
		return fixedClosure(c.inline(x))
	}
	inner := c.newCompiler(x.Func)
	fn := inner.declare(x.Func)
	outside, inside := make([]*slot, len(x.Captures)), make([]*slot, len(x.Captures))
	for i, v := range x.Captures {
		outside[i], inside[i] = c.slot(v), inner.slot(v)
	}
	inner.define(fn, x.Func)
	if len(x.Captures) == 0 {
		closure := newClosure(c.env, x, fn.callBoxed)
		fn.quicken(closure, x)
		return fixedClosure(closure)
	}
	e := c.env
	stock := &captors{make: func() captor {
		boxes := make([]*value.Value, len(inside))
		return captor{newClosure(e, x, func(args []value.Value) value.Value { return fn.callWith(inside, boxes, args) }), boxes}
	}}
	return rt.Computed(x.Type(), func() *rt.Closure {
		made := stock.next(e)
		for i, s := range outside {
			made.boxes[i] = *s.box
		}
		return made.closure
	})
}

// captor is a closure with the variables that it has captured.
type captor struct {
	closure *rt.Closure
	boxes   []*value.Value
}

// captors holds the closures that one place in a script has made, for later rows to use again.
type captors struct {
	make func() captor
	made []captor
	row  uint64
	used int
}

func (c *captors) next(e *rt.Env) captor {
	const mostKept = 256
	if c.row != e.Row() {
		c.row, c.used = e.Row(), 0
	}
	if !e.Recycles() || c.used == mostKept {
		return c.make()
	}
	if c.used == len(c.made) {
		c.made = append(c.made, c.make())
	}
	c.used++
	return c.made[c.used-1]
}

func fixedClosure(closure *rt.Closure) rt.Code {
	boxed := value.OfObject(closure)
	return rt.Code{Type: rt.ClosureClass.Type(), Arg: rt.Arg[value.Value]{Ptr: &boxed}, Boxed: &boxed}
}

// newClosure returns the closure that gives call one argument for each parameter.
func newClosure(e *rt.Env, x *tree.Lambda, call func([]value.Value) value.Value) *rt.Closure {
	arity := len(x.Func.Params)
	closure := rt.NewClosure(e, x.Arity, func(args []value.Value) value.Value {
		if len(args) != arity || x.AlwaysAdapt {
			args = x.Adapt(e, args)
		}
		return call(args)
	})
	closure.Takes, closure.TakesOne = x.Takes, x.TakesOne
	return closure
}

// inline compiles a closure into the frame of its maker.
func (c *compiler) inline(x *tree.Lambda) *rt.Closure {
	inner := *c
	inner.result, inner.discardResult = c.temporary(x.Func.Result), false
	fn := inner.declare(x.Func)
	inner.define(fn, x.Func)
	e := c.env
	closure := newClosure(e, x, func(args []value.Value) value.Value {
		for i, s := range fn.params {
			s.store(args[i])
		}
		site := e.Site
		e.Work(1)
		result := fn.boxed()
		e.Site = site
		return result
	})
	if x.AlwaysAdapt {
		return closure
	}
	switch body := outletOf(fn); len(fn.params) {
	case 1:
		first := inletOf(fn.params[0])
		closure.Call1 = func(a value.Value) (result value.Value) {
			if !first.take(a) {
				first.store(a)
			}
			site := e.Site
			switch e.Work(1); {
			case body.text != nil:
				result = value.OfString(body.text())
			case body.test != nil:
				result = value.OfBool(body.test())
			default:
				result = body.boxed()
			}
			e.Site = site
			return result
		}
	case 2:
		first, second := inletOf(fn.params[0]), inletOf(fn.params[1])
		closure.Call2 = func(a, b value.Value) (result value.Value) {
			if !first.take(a) || !second.take(b) {
				first.store(a)
				second.store(b)
			}
			site := e.Site
			if e.Work(1); body.test != nil {
				result = value.OfBool(body.test())
			} else {
				result = body.boxed()
			}
			e.Site = site
			return result
		}
	}
	return closure
}

// quicken gives a closure that captures nothing calls that need no slice, for when it isn't running already.
func (fn *function) quicken(closure *rt.Closure, x *tree.Lambda) {
	if x.AlwaysAdapt {
		return
	}
	switch len(fn.params) {
	case 1:
		first, otherwise := inletOf(fn.params[0]), closure.Call1
		closure.Call1 = func(a value.Value) value.Value {
			if fn.activeAt != 0 || !first.take(a) {
				return otherwise(a)
			}
			return fn.callAssigned()
		}
	case 2:
		first, second, otherwise := inletOf(fn.params[0]), inletOf(fn.params[1]), closure.Call2
		closure.Call2 = func(a, b value.Value) value.Value {
			if fn.activeAt != 0 || !first.take(a) || !second.take(b) {
				return otherwise(a, b)
			}
			return fn.callAssigned()
		}
	}
}

// callAssigned calls a function that isn't running, and whose parameters have their values.
func (fn *function) callAssigned() value.Value {
	e := fn.env
	site := e.Site
	e.Work(1)
	e.Enter()
	fn.activeAt = e.Depth
	result := fn.boxed()
	e.Site, fn.activeAt = site, 0
	e.Leave()
	return result
}

// outlet runs a function's body, with a way to box the commonest results that needs no call.
type outlet struct {
	text  func() string
	test  func() bool
	boxed func() value.Value
}

func outletOf(fn *function) outlet {
	switch fn.result.typ.Kind() {
	case value.String:
		return outlet{text: *runner[string](fn), boxed: fn.boxed}
	case value.Bool:
		return outlet{test: *runner[bool](fn), boxed: fn.boxed}
	}
	return outlet{boxed: fn.boxed}
}

// inlet is a parameter, with a way to assign the commonest types that needs no call.
type inlet struct {
	*slot
	boxed  *value.Value
	text   *string
	number *int32
}

func inletOf(s *slot) *inlet {
	in := &inlet{slot: s}
	switch arg := s.arg.(type) {
	case rt.Arg[value.Value]:
		in.boxed = arg.Ptr
	case rt.Arg[string]:
		in.text = arg.Ptr
	case rt.Arg[int32]:
		in.number = arg.Ptr
	}
	return in
}

func (in *inlet) take(v value.Value) bool {
	switch {
	case in.boxed != nil:
		*in.boxed = v
	case in.text != nil && v.Kind() == value.String:
		*in.text = v.Str()
	case in.number != nil && v.Kind() == value.Int:
		*in.number = v.Int()
	default:
		return false
	}
	return true
}
