package exec

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// condition is a compiled test that can make the statements which depend on it.
type condition interface {
	// branch returns an if, whose otherwise may be nil.
	branch(then, otherwise step) step
	loop(l *loop) step
}

// branch compiles an if, whose && and || become jumps between its tests. Either statement may be nil.
func (c *compiler) branch(x tree.Expr, then, otherwise step) step {
	switch x := x.(type) {
	case *tree.Not:
		if _, isLogic := x.X.(*tree.Logic); isLogic {
			return c.branch(x.X, otherwise, then)
		}
	case *tree.Logic:
		if second := c.branch(x.Y, then, otherwise); x.Or {
			otherwise = second
		} else {
			then = second
		}
		return c.branch(x.X, then, otherwise)
	}
	if then == nil && otherwise != nil {
		return c.condition(x, false).branch(otherwise, nil)
	}
	if then == nil {
		then = sequence(nil)
	}
	return c.condition(x, true).branch(then, otherwise)
}

// condition compiles the test that x is want.
func (c *compiler) condition(x tree.Expr, want bool) condition {
	switch x := x.(type) {
	case *tree.Not:
		return c.condition(x.X, !want)
	case *tree.Compare:
		a, b := c.expr(x.X), c.expr(x.Y)
		switch a.Type.Kind() {
		case value.Int:
			return relate(x.Is, want, rt.As[int32](a), rt.As[int32](b))
		case value.Long:
			return relate(x.Is, want, rt.As[int64](a), rt.As[int64](b))
		case value.Double:
			return relate(x.Is, want, rt.As[float64](a), rt.As[float64](b))
		case value.Char:
			return relate(x.Is, want, rt.As[uint16](a), rt.As[uint16](b))
		case value.String, value.GString:
			if other := rt.As[string](b).Ptr; other != nil {
				return &sameText{rt.As[string](a), other, want}
			}
		}
		return &truth{rt.Arg[bool]{Eval: comparison(x.Is, want, a, b)}, true}
	}
	return &truth{c.test(x), want}
}

// truth is the condition that a Boolean is want.
type truth struct {
	rt.Arg[bool]
	want bool
}

//go:noinline
func (t *truth) branch(then, otherwise step) step {
	return func() jump {
		switch {
		case t.Get() == t.want:
			return then()
		case otherwise != nil:
			return otherwise()
		}
		return onward
	}
}

//go:noinline
func (t *truth) loop(l *loop) step {
	return func() jump {
		for more := l.bodyFirst || t.Get() == t.want; more; more = t.Get() == t.want {
			if to := l.body(); to != onward && to != l.again {
				return l.left(to)
			}
			if l.next != nil {
				l.next()
			}
			l.env.Site = l.site
			l.env.Work(1)
		}
		return onward
	}
}

// sameText is the condition that a == b is want, where b is a variable or a constant.
type sameText struct {
	a    rt.Arg[string]
	b    *string
	want bool
}

//go:noinline
func (t *sameText) branch(then, otherwise step) step {
	return func() jump {
		switch a := t.a.Get(); {
		case (a == *t.b) == t.want:
			return then()
		case otherwise != nil:
			return otherwise()
		}
		return onward
	}
}

func (t *sameText) loop(l *loop) step {
	return (&truth{rt.Arg[bool]{Eval: equal(t.want, t.a, rt.Arg[string]{Ptr: t.b})}, true}).loop(l)
}
