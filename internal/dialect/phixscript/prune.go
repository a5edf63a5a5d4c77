package phixscript

// Only once a row is lowered whole is it known which variables it reads. This file then drops what was made ready in vain.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// textLoop is a loop over an array that holds only text. whole has all its statements.
type textLoop struct {
	whole *tree.Seq
	list  tree.Expr
	body  []tree.Stmt
}

// prune gives the row its body.
func (l *lowerer) prune() {
	reads := map[*tree.Var]int{}
	l.Main.Body = l.stmts
	l.Main.Walk(func(x tree.Expr) {
		if get, ok := x.(*tree.Get); ok {
			reads[get.Var]++
		}
	})
	for _, loop := range l.textLoops {
		if emit, element := onlyEmitted(loop.body); emit != nil && reads[element] == 1 {
			loop.whole.Stmts = []tree.Stmt{&tree.Emit{Each: true, Values: []tree.Expr{loop.list}, Site: emit.Site}}
		}
	}
	unread := func(s tree.Stmt) bool { return reads[assignment(s).Var] == 0 }
	l.Main.Body = append(slices.DeleteFunc(l.prologue, unread), l.stmts...)
}

// onlyEmitted returns the Emit of a loop whose body outputs each element as it is, and the variable that has that.
// Otherwise it returns nil.
func onlyEmitted(body []tree.Stmt) (*tree.Emit, *tree.Var) {
	body = slices.DeleteFunc(slices.Clone(body), isIdle)
	if len(body) != 2 {
		return nil, nil
	}
	set := assignment(body[0])
	if emit, ok := body[1].(*tree.Emit); ok && set != nil && len(emit.Values) == 1 {
		if get, ok := emit.Values[0].(*tree.Get); ok && get.Var == set.Var {
			return emit, set.Var
		}
	}
	return nil, nil
}

// assignment returns what a statement is if that is a Set, and otherwise nil.
func assignment(s tree.Stmt) (set *tree.Set) {
	if do, ok := s.(*tree.Do); ok {
		set, _ = do.X.(*tree.Set)
	}
	return set
}

func isIdle(s tree.Stmt) (idle bool) {
	if do, ok := s.(*tree.Do); ok {
		_, idle = do.X.(*tree.Const)
	}
	return idle
}
