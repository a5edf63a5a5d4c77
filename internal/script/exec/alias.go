package exec

// Front ends copy an operand to a variable of its own in case a later one changes it, which few do.

import "github.com/rowsmith/rowsmith/internal/script/tree"

// usage is how often some code assigns a variable, and how often it reads it or its flag.
type usage struct{ sets, reads int }

type usages map[*tree.Var]usage

func (all usages) note(x tree.Expr) {
	add := func(v *tree.Var, sets, reads int) { all[v] = usage{all[v].sets + sets, all[v].reads + reads} }
	switch x := x.(type) {
	case *tree.Set:
		add(x.Var, 1, 0)
	case *tree.Advance:
		add(x.Into, 1, 0)
	case *tree.Get:
		add(x.Var, 0, 1)
	case *tree.IsSet:
		add(x.Var, 0, 1)
	}
}

func usagesOf(p *tree.Program) usages {
	all := usages{}
	for _, f := range p.All() {
		f.Walk(all.note)
	}
	for _, write := range p.Writes {
		if write.Value != nil {
			all.note(write.Value)
		}
	}
	return all
}

// isIdle reports whether x gives a local that nothing reads a value that takes no computing.
func (c *compiler) isIdle(x *tree.Set) bool {
	switch x.X.(type) {
	case *tree.Const, *tree.Get:
		return x.Var.Storage == tree.Local && c.usages[x.Var].reads == 0
	}
	return false
}

// mostAliased bounds the statements that are searched for each copy.
const mostAliased = 32

// alias lets a local share the memory of the one that it is a copy of, and reports whether it could: only the
// statements after the copy and then last, which may be nil, read it, and they assign neither.
func (c *compiler) alias(x *tree.Set, after []tree.Stmt, last tree.Expr) bool {
	from, ok := x.X.(*tree.Get)
	if !ok || x.Var.Storage != tree.Local || from.Var.Storage != tree.Local || x.Var.Type != from.Var.Type ||
		c.usages[x.Var].sets != 1 || len(after) > mostAliased {
		return false
	}
	here := usages{}
	(&tree.Func{Body: after, Last: last}).Walk(here.note)
	if here[x.Var] != (usage{reads: c.usages[x.Var].reads}) || here[from.Var].sets > 0 {
		return false
	}
	c.frame.vars[x.Var] = c.slot(from.Var)
	return true
}
