package exec

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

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
