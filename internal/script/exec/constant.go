package exec

import (
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (c *compiler) constant(x tree.Expr, t rt.Type, v value.Value) rt.Code {
	s, boxed := formFor(t).newSlot(c.Worker, t), allocate[value.Value](c.Worker)
	s.store(v)
	*boxed, c.constants[x] = v, true
	return rt.Code{Type: t, Arg: s.arg, Boxed: boxed}
}

// fold evaluates code now if all its operands are constants, unless that throws or gives an object that rows
// can neither share nor copy. This is how a literal table or a format that a script builds on every row is built once.
func (c *compiler) fold(x tree.Expr, code rt.Code, operands ...tree.Expr) rt.Code {
	closures := false
	for _, operand := range operands {
		if c.constants[operand] {
			continue
		}
		if closures = c.onlyHolds(x, operand); !closures {
			return code
		}
	}
	var copied func(*rt.Env, value.Value) value.Value
	if t := code.Type; t.Never() || t.Class.Kind() == value.Object && !t.IsImmutable() && !c.program.Shareable(x) {
		call, ok := x.(*tree.Apply)
		if !ok || call.Impl.Copy == nil || len(operands) == 0 {
			return code
		}
		copied = call.Impl.Copy
	}
	var v value.Value
	site := c.env.Site
	defer c.env.Borrow(c.env.Borrow(nil))
	c.folding = true
	err := c.protect(func() { v = rt.As[value.Value](code).Get() })
	c.folding = false
	if c.env.Site = site; err != nil || v.Kind() == value.Object && rt.ClassOf(v).IsConsumable() {
		return code
	}
	if e := c.env; copied != nil {
		return rt.Computed(code.Type, func() value.Value { return copied(e, v) })
	}
	code = c.constant(x, code.Type, v)
	c.constants[x] = !closures
	return code
}

// onlyHolds reports whether x is a literal, and its operand a closure that is the same on every row, or holds some.
func (c *compiler) onlyHolds(x, operand tree.Expr) bool {
	if literal, ok := x.(*tree.Apply); !ok || literal.Impl.Copy == nil {
		return false
	}
	if closure, ok := operand.(*tree.Lambda); ok {
		return !closure.Inline && len(closure.Captures) == 0
	}
	_, known := c.constants[operand]
	return known
}
