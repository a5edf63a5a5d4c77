package exec

// Loops over characters and digits spend their time here. A closure that calls nothing needs no stack frame, so
// each operation has a form for operands that are variables or constants, and tests are part of their statement.

import (
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func integers[T arith.Integer](e *rt.Env, node *tree.Arith, a, b rt.Arg[T], bits uint, constantDivisor bool) func() T {
	op, site, p, q := node.Op, node.Site, a.Ptr, b.Ptr
	if p != nil && q != nil {
		switch op {
		case arith.Add:
			return func() T { return *p + *q }
		case arith.Sub:
			return func() T { return *p - *q }
		case arith.Mul:
			return func() T { return *p * *q }
		}
	}
	if eval := machine(op, a, b); eval != nil {
		return eval
	}
	switch safe := constantDivisor && *q != 0; {
	case op == arith.Rem && safe && *q == 2 && p != nil:
		return func() T { return *p % 2 }
	case op == arith.Rem && safe && *q == 10:
		return func() T { return a.Get() % 10 }
	case op == arith.Rem && safe:
		return func() T { return a.Get() % *q }
	case op == arith.Quo && safe && *q == 10:
		return func() T { return a.Get() / 10 }
	case op == arith.And:
		return func() T { x := a.Get(); return x & b.Get() }
	}
	return func() T {
		x, y := a.Get(), b.Get()
		e.Site = site
		return arith.Integers(op, x, y, bits)
	}
}

// fusedSet compiles n = a + b and its like, and b = !b, as one closure, or returns nil.
func (c *compiler) fusedSet(to *slot, x *tree.Set) step {
	if to.flag != nil || to.typ != x.X.Type() {
		return nil
	}
	if not, ok := x.X.(*tree.Not); ok {
		if get, isVariable := not.X.(*tree.Get); isVariable {
			p, direct := to.arg.(rt.Arg[bool])
			if from := c.test(get).Ptr; direct && from != nil {
				return func() jump { *p.Ptr = !*from; return onward }
			}
		}
	}
	node, ok := x.X.(*tree.Arith)
	if !ok || node.Op > arith.Mul {
		return nil
	}
	switch p := to.arg.(type) {
	case rt.Arg[int32]:
		return storeArith(p.Ptr, node.Op, c.expr(node.X), c.expr(node.Y))
	case rt.Arg[int64]:
		return storeArith(p.Ptr, node.Op, c.expr(node.X), c.expr(node.Y))
	case rt.Arg[float64]:
		if _, weighted := node.Y.(*tree.Arith); !weighted {
			return storeArith(p.Ptr, node.Op, c.expr(node.X), c.expr(node.Y))
		}
	}
	return nil
}

func storeArith[T arith.Integer | float64](to *T, op arith.Op, left, right rt.Code) step {
	a, b := rt.As[T](left), rt.As[T](right)
	switch p, q := a.Ptr, b.Ptr; {
	case p != nil && q != nil && op == arith.Add:
		return func() jump { *to = *p + *q; return onward }
	case p != nil && q != nil && op == arith.Sub:
		return func() jump { *to = *p - *q; return onward }
	case p != nil && q != nil:
		return func() jump { *to = *p * *q; return onward }
	case op == arith.Add:
		return func() jump { x := a.Get(); *to = x + b.Get(); return onward }
	case op == arith.Sub:
		return func() jump { x := a.Get(); *to = x - b.Get(); return onward }
	}
	return func() jump { x := a.Get(); *to = x * b.Get(); return onward }
}

// ordinal is a type whose comparisons are done in place.
type ordinal interface {
	arith.Integer | uint16 | float64
}

// relation is the test that a == b, a < b or a <= b, with the operands swapped if need be, is want. b is a variable or
// a constant, so it may be read at any time after a is evaluated.
type relation[T ordinal] struct {
	a                             rt.Arg[T]
	b                             *T
	equal, swapped, orEqual, want bool
}

func (r *relation[T]) holds(a T) bool {
	b := *r.b
	if r.equal {
		return (a == b) == r.want
	}
	if r.swapped {
		a, b = b, a
	}
	if r.orEqual {
		return (a <= b) == r.want
	}
	return (a < b) == r.want
}

func relate[T ordinal](is tree.Relation, want bool, a, b rt.Arg[T]) condition {
	if b.Ptr == nil {
		return &truth{rt.Arg[bool]{Eval: ordered(is, want, a, b)}, true}
	}
	return &relation[T]{a: a, b: b.Ptr, equal: is == tree.Equal, swapped: is&tree.Greater != 0, orEqual: is&tree.Equal != 0, want: want}
}

//go:noinline
func (r *relation[T]) branch(then, otherwise step) step {
	if p := r.a.Ptr; p != nil && otherwise == nil {
		return func() jump {
			if r.holds(*p) {
				return then()
			}
			return onward
		}
	}
	return func() jump {
		switch {
		case r.holds(r.a.Get()):
			return then()
		case otherwise != nil:
			return otherwise()
		}
		return onward
	}
}

// loop runs a counted loop with no call but that of its body.
func (r *relation[T]) loop(l *loop) step {
	counter := r.a.Ptr
	by, _ := l.by.Arg.(rt.Arg[T])
	if own, _ := l.counter.(rt.Arg[T]); counter == nil || own.Ptr != counter || by.Ptr == nil {
		return (&truth{rt.Arg[bool]{Eval: func() bool { return r.holds(r.a.Get()) }}, true}).loop(l)
	}
	e, body, sign := l.env, l.body, T(1)
	if l.down {
		sign = 0 - sign
	}
	return func() jump {
		for ; r.holds(*counter); *counter += sign * *by.Ptr {
			if to := body(); to != onward && to != l.again {
				return l.left(to)
			}
			e.Site = l.site
			e.Work(1)
		}
		return onward
	}
}
