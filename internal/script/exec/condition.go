package exec

import (
	"slices"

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

// cond compiles x ? y : z, and as one closure the commonest ways to build other things from it.
func (c *compiler) cond(x *tree.Cond) rt.Code {
	if code, ok := c.fieldOrCell(x); ok {
		return code
	}
	if code, ok := c.byText(x); ok {
		return code
	}
	form := formFor(x.T)
	switch test := x.If.(type) {
	case *tree.IsSet:
		get, _ := x.Then.(*tree.Get)
		set, _ := x.Else.(*tree.Set)
		if get != nil && set != nil && get.Var == test.Var && set.Var == test.Var && test.Var.Type == x.T {
			return form.once(c.slot(test.Var), c.expr(set.X))
		}
	case *tree.IsNull:
		if get, ok := test.X.(*tree.Get); ok {
			if p := rt.As[value.Value](c.expr(get)).Ptr; p != nil {
				return form.ifNull(x.T, p, c.expr(x.Then), c.expr(x.Else))
			}
		}
	}
	return form.choose(x.T, c.test(x.If), c.expr(x.Then), c.expr(x.Else))
}

// byText compiles a chain that compares one variable with constant texts, as a switch does, into a search.
func (c *compiler) byText(x *tree.Cond) (rt.Code, bool) {
	var subject tree.Expr
	var labels []string
	var options []tree.Expr
	rest := tree.Expr(x)
	for link := x; link != nil && link.T == x.T; link, _ = rest.(*tree.Cond) {
		compared, label := textLabel(link.If)
		if compared == nil || subject != nil && variableOf(compared) != variableOf(subject) {
			break
		}
		subject, labels, options, rest = compared, append(labels, label), append(options, link.Then), link.Else
	}
	if len(labels) < 2 {
		return rt.Code{}, false
	}
	index := labelFinder(rt.As[string](c.expr(subject)), labels)
	return formFor(x.T).pick(x.T, rt.Arg[int32]{Eval: index}, c.exprs(append(options, rest))), true
}

// textLabel returns the parts of a test that a variable equals a constant text, or nil for any other test.
func textLabel(test tree.Expr) (subject tree.Expr, label string) {
	if compare, ok := test.(*tree.Compare); ok && compare.Is == tree.Equal {
		for _, pair := range [][2]tree.Expr{{compare.X, compare.Y}, {compare.Y, compare.X}} {
			if constant, ok := pair[1].(*tree.Const); ok && constant.Value.Kind() == value.String && variableOf(pair[0]) != nil {
				return pair[0], constant.Value.Str()
			}
		}
	}
	return nil, ""
}

// variableOf returns the variable that x only reads, or nil.
func variableOf(x tree.Expr) *tree.Var {
	switch x := x.(type) {
	case *tree.Retype:
		return variableOf(x.X)
	case *tree.Get:
		return x.Var
	}
	return nil
}

// labelFinder returns what gives the place of the first label that equals subject, or their number.
//
//go:noinline
func labelFinder(subject rt.Arg[string], labels []string) func() int32 {
	// The labels that share a mark are chained in order.
	none := int32(len(labels))
	first, next := slices.Repeat([]int32{none}, rt.TextMarks), make([]int32, none)
	for i, label := range slices.Backward(labels) {
		mark := rt.TextMark(label)
		first[mark], next[i] = int32(i), first[mark]
	}
	return func() int32 {
		s := subject.Get()
		i := first[rt.TextMark(s)]
		for i != none && labels[i] != s {
			i = next[i]
		}
		return i
	}
}
