package exec

// Scripts often parse a text in a try to see whether it is a number or a date. Where the catch ignores the
// exception, such a call becomes a statement of its own, which jumps to the catch without making one.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// entry returns the jump that takes the place of a call's exception, or onward if there is none.
func (c *compiler) entry(x tree.Expr) jump {
	if call, ok := x.(*tree.Apply); ok && call.Impl.Trial != nil && slices.ContainsFunc(call.Args, varies) {
		if i := c.exit.catcher(call.Impl.Trial.Throws, false); i >= 0 {
			return c.exit.entries[i]
		}
	}
	return onward
}

func varies(x tree.Expr) bool {
	_, constant := x.(*tree.Const)
	return !constant
}

// liftTrials appends the steps for the trials that a statement begins with, and returns the rest of it.
func (c *compiler) liftTrials(steps []step, s tree.Stmt) ([]step, tree.Stmt) {
	if c.exit == nil || len(c.exit.catches) == 0 {
		return steps, s
	}
	switch old := s.(type) {
	case *tree.Do:
		s = &tree.Do{X: c.lift(&steps, old.X)}
	case *tree.Return:
		s = &tree.Return{X: c.lift(&steps, old.X)}
	case *tree.If:
		s = &tree.If{Cond: c.lift(&steps, old.Cond), Then: old.Then, Else: old.Else}
	}
	return steps, s
}

// lift appends the steps for what x does up to its leading trials, and returns what it does after them.
func (c *compiler) lift(steps *[]step, x tree.Expr) tree.Expr {
	if !c.hasTrial(x) {
		return x
	}
	switch x := x.(type) {
	case *tree.Seq:
		*steps = c.steps(*steps, x.Stmts, x.X)
		return c.lift(steps, x.X)
	case *tree.Cond:
		if c.hasTrial(x.Then) || c.hasTrial(x.Else) {
			result := c.newLocal(x.T)
			give := func(x tree.Expr) []tree.Stmt { return []tree.Stmt{&tree.Do{X: &tree.Set{Var: result.Var, X: x}}} }
			*steps = c.steps(*steps, []tree.Stmt{&tree.If{Cond: x.If, Then: give(x.Then), Else: give(x.Else)}}, nil)
			return result
		}
	}
	x, first := withFirst(x)
	if first != nil {
		*first = c.lift(steps, *first)
	}
	to := c.entry(x)
	if to == onward {
		return x
	}
	result := c.newLocal(x.Type())
	*steps = append(*steps, c.trial(x.(*tree.Apply), c.slot(result.Var), to))
	return result
}

func (c *compiler) hasTrial(x tree.Expr) (has bool) {
	tree.Walk(x, func(x tree.Expr) { has = has || c.entry(x) != onward })
	return has
}

// newLocal returns the read of a new local.
func (c *compiler) newLocal(t rt.Type) *tree.Get {
	v := &tree.Var{Type: t}
	c.usages[v] = usage{sets: 2, reads: 1}
	return &tree.Get{Var: v, T: t}
}

// withFirst returns a copy of x, and the place in that of the operand that is evaluated before anything else is done.
// The place is nil if none is known.
func withFirst(x tree.Expr) (_ tree.Expr, first *tree.Expr) {
	among := func(operands *[]tree.Expr) *tree.Expr {
		*operands = slices.Clone(*operands)
		if i := slices.IndexFunc(*operands, varies); i >= 0 {
			return &(*operands)[i]
		}
		return nil
	}
	switch x := x.(type) {
	case *tree.Set:
		if y := *x; x.Var.Storage != tree.Boxed || !x.Declares { // else its box is made first
			return &y, &y.X
		}
	case *tree.Apply:
		y := *x
		return &y, among(&y.Args)
	case *tree.Dispatch:
		y := *x
		return &y, among(&y.Args)
	case *tree.Call:
		y := *x
		return &y, among(&y.Args)
	case *tree.Concat:
		y := *x
		return &y, among(&y.Parts)
	case *tree.Arith:
		y := *x
		return &y, &y.X
	case *tree.Compare:
		y := *x
		return &y, &y.X
	case *tree.NotNull:
		y := *x
		return &y, &y.X
	case *tree.Retype:
		y := *x
		return &y, &y.X
	case *tree.Numeric:
		y := *x
		return &y, &y.X
	}
	return x, nil
}

func (c *compiler) trial(x *tree.Apply, result *slot, to jump) step {
	e, push, try, store := c.env, rt.Pusher(c.env, c.exprs(x.Args)), x.Impl.Trial.Call, result.store
	return func() jump {
		base := push()
		e.Site = x.Site
		v, ok := try(e, e.Pushed(base))
		if e.Pop(base); !ok {
			e.Work(throwSteps)
			return to
		}
		store(v)
		return onward
	}
}
