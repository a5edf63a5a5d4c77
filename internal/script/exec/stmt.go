package exec

import (
	"cmp"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// jump says where control goes after a statement: onward, out of the function, to an exit with an exception, or to a label.
type jump int32

const (
	onward jump = iota
	returning
	failing
	firstLabel
)

// step is a compiled statement.
type step func() jump

func (w *Worker) label(l *tree.Label) jump {
	if _, ok := w.labels[l]; !ok {
		w.labels[l] = firstLabel + jump(len(w.labels))
	}
	return w.labels[l]
}

func (c *compiler) block(stmts []tree.Stmt) step { return sequence(c.steps(nil, stmts, nil)) }

// optional is block, but gives nil if there is nothing to do.
func (c *compiler) optional(stmts []tree.Stmt, last tree.Expr) step {
	if steps := c.steps(nil, stmts, last); steps != nil {
		return sequence(steps)
	}
	return nil
}

// steps appends the compiled statements, with nested sequences flattened. last is the expression that the caller
// compiles to follow them, or nil.
func (c *compiler) steps(steps []step, stmts []tree.Stmt, last tree.Expr) []step {
	for i, s := range stmts {
		steps, s = c.liftTrials(steps, s)
		do, ok := s.(*tree.Do)
		if !ok {
			steps = append(steps, c.stmt(s))
			continue
		}
		switch x := do.X.(type) {
		case *tree.Const, *tree.Get:
		case *tree.Set:
			if !c.isIdle(x) && !c.alias(x, stmts[i+1:], last) {
				steps = append(steps, c.set(x))
			}
		case *tree.Pick:
			index, options := rt.As[int32](c.expr(x.Index)), make([]step, len(x.Options))
			for i, option := range x.Options {
				options[i] = c.block([]tree.Stmt{&tree.Do{X: option}})
			}
			steps = append(steps, func() jump { return options[index.Get()]() })
		case *tree.Retype:
			steps = c.steps(steps, []tree.Stmt{&tree.Do{X: x.X}}, nil)
		case *tree.Seq:
			steps = c.steps(c.steps(steps, x.Stmts, x.X), []tree.Stmt{&tree.Do{X: x.X}}, nil)
		default:
			steps = append(steps, c.effect(x))
		}
	}
	return steps
}

func (c *compiler) effect(x tree.Expr) step {
	if call, ok := x.(*tree.Apply); ok && call.Impl.Throws != nil && c.exit != nil {
		return c.fail(call)
	}
	return formFor(x.Type()).discard(c.expr(x))
}

// sequence gives each of a few statements a call instruction of its own, which the processor predicts better
// than one in a loop.
func sequence(steps []step) step {
	switch len(steps) {
	case 0:
		return func() jump { return onward }
	case 1:
		return steps[0]
	case 2:
		a, b := steps[0], steps[1]
		return func() jump {
			if to := a(); to != onward {
				return to
			}
			return b()
		}
	case 3:
		a, b, c := steps[0], steps[1], steps[2]
		return func() jump {
			if to := a(); to != onward {
				return to
			}
			if to := b(); to != onward {
				return to
			}
			return c()
		}
	}
	a, b, c, d, rest := steps[0], steps[1], steps[2], steps[3], steps[4:]
	return func() jump {
		if to := a(); to != onward {
			return to
		}
		if to := b(); to != onward {
			return to
		}
		if to := c(); to != onward {
			return to
		}
		to := d()
		for i := 0; i < len(rest) && to == onward; i++ {
			to = rest[i]()
		}
		return to
	}
}

func (c *compiler) stmt(s tree.Stmt) step {
	switch s := s.(type) {
	case *tree.If:
		return c.branch(s.Cond, c.optional(s.Then, nil), c.optional(s.Else, nil))
	case *tree.Loop:
		return c.loop(s)
	case *tree.Block:
		body, end := c.block(s.Body), c.label(s.End)
		return func() jump {
			if to := body(); to != end {
				return to
			}
			return onward
		}
	case *tree.Switch:
		return c.cases(s)
	case *tree.Jump:
		to := c.label(s.To)
		return func() jump { return to }
	case *tree.Return:
		if c.discardResult {
			return sequence(append(c.steps(nil, []tree.Stmt{&tree.Do{X: s.X}}, nil), func() jump { return returning }))
		}
		give := c.result.form.assign(c.result, c.expr(s.X))
		return func() jump { give(); return returning }
	case *tree.Emit:
		return c.emit(s)
	case *tree.Skip:
		return func() jump { c.skipped = true; return onward }
	case *tree.Stop:
		return func() jump { c.skipped, c.stopped = true, true; return onward }
	case *tree.Try:
		return c.try(s)
	}
	panic(fmt.Sprintf("exec: unknown statement %T", s))
}

// loop is the parts of a loop other than its test.
type loop struct {
	env          *rt.Env
	site         tree.Site
	body, next   step // next may be nil
	bodyFirst    bool
	leave, again jump
	// If next only adds to a variable, or with down set subtracts from it, counter is that one's rt.Arg.
	counter any
	by      rt.Code
	down    bool
}

// left returns where control goes when the body jumps out.
func (l *loop) left(to jump) jump {
	if to == l.leave {
		return onward
	}
	return to
}

func (c *compiler) loop(s *tree.Loop) step {
	before := c.hoist(s)
	test := c.condition(cmp.Or(s.Cond, tree.Expr(&tree.Const{Value: value.OfBool(true)})), true)
	l := &loop{
		env: c.env, site: s.Site, body: c.block(s.Body), bodyFirst: s.BodyFirst,
		leave: c.label(s.Break), again: c.label(s.Continue),
	}
	defer c.within(nil)()
	l.next = c.optional(s.Next, nil)
	if len(s.Next) == 1 && !s.BodyFirst {
		c.findCounter(l, s.Next[0])
	}
	return sequence(append(before, test.loop(l)))
}

func (c *compiler) findCounter(l *loop, next tree.Stmt) {
	do, ok := next.(*tree.Do)
	if !ok {
		return
	}
	set, ok := do.X.(*tree.Set)
	if !ok || set.Var.Tracked {
		return
	}
	if sum, ok := set.X.(*tree.Arith); ok && sum.Op <= arith.Sub && sum.T == set.Var.Type {
		if get, ok := sum.X.(*tree.Get); ok && get.Var == set.Var {
			l.counter, l.by, l.down = c.slot(set.Var).arg, c.expr(sum.Y), sum.Op == arith.Sub
		}
	}
}

func (c *compiler) cases(s *tree.Switch) step {
	index := rt.As[int32](c.expr(s.Index))
	bodies := make([]step, len(s.Cases))
	for i, body := range s.Cases {
		bodies[i] = c.block(body)
	}
	return func() jump {
		for _, body := range bodies[index.Get():] {
			if to := body(); to != onward {
				return to
			}
		}
		return onward
	}
}
