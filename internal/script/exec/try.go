package exec

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// An exit is a try, or the end of the row, that a jump can get to.
type exit struct {
	catches []tree.Catch
	// entries holds the jump to each of the catches, for those that ignore their exception, or else onward.
	entries []jump
}

// within starts code from which a jump gets to an exit, or with nil to none, and returns what ends it.
func (c *compiler) within(x *exit) (end func()) {
	before := c.exit
	c.exit = x
	return func() { c.exit = before }
}

// fail compiles a throw as a jump, which costs a small part of a panic.
func (c *compiler) fail(x *tree.Apply) step {
	w, e, push := c.Worker, c.env, rt.Pusher(c.env, c.exprs(x.Args))
	return func() jump {
		base := push()
		e.Site = x.Site
		w.thrown = x.Impl.Throws(e, e.Pushed(base))
		e.Pop(base)
		return failing
	}
}

func (c *compiler) try(s *tree.Try) step {
	if s.Finally == nil {
		return c.catching(s)
	}
	end := c.within(&exit{})
	w, body := c.Worker, c.catching(s)
	end()
	finally := c.block(s.Finally)
	return func() jump {
		to, thrown := w.attempt(body)
		site := w.env.Site
		if leave := finally(); leave != onward {
			return leave
		}
		if thrown != nil {
			w.env.Site = site
			panic(thrown)
		}
		return to
	}
}

// catching compiles the body and the catches of a try.
func (c *compiler) catching(s *tree.Try) step {
	if len(s.Catches) == 0 {
		return c.block(s.Body)
	}
	w, x := c.Worker, &exit{s.Catches, make([]jump, len(s.Catches))}
	for i, catch := range s.Catches {
		if c.ignores(catch) {
			x.entries[i] = c.label(new(tree.Label))
		}
	}
	end := c.within(x)
	body := c.block(s.Body)
	end()
	handlers := make([]step, len(s.Catches))
	stores := make([]func(value.Value), len(s.Catches))
	for i, catch := range s.Catches {
		if x.entries[i] != onward && c.usages[catch.Var].reads > 0 {
			catch.Body = catch.Body[1:]
		}
		stores[i], handlers[i] = c.slot(catch.Var).store, c.block(catch.Body)
	}
	return func() jump {
		to, thrown := w.attempt(body)
		if thrown == nil {
			if i := slices.Index(x.entries, to); to != onward && i >= 0 {
				return handlers[i]()
			}
			return to
		}
		i := x.catcher(thrown.Class(), thrown.Doubtful)
		if i < 0 {
			panic(thrown)
		}
		stores[i](value.OfObject(thrown))
		return handlers[i]()
	}
}

// catcher returns the number of the catch that takes an exception, or -1.
func (x *exit) catcher(class *rt.Class, doubtful bool) int {
	return slices.IndexFunc(x.catches, func(catch tree.Catch) bool {
		return slices.Contains(catch.Classes, class) || !doubtful && slices.ContainsFunc(catch.Classes, class.Is)
	})
}

// ignores reports whether a catch does nothing with its exception, except that its first statement may give it a
// name that nothing reads.
func (c *compiler) ignores(catch tree.Catch) bool {
	if reads := c.usages[catch.Var].reads; reads != 1 {
		return reads == 0
	}
	do, ok := catch.Body[0].(*tree.Do)
	if !ok {
		return false
	}
	set, ok := do.X.(*tree.Set)
	if !ok || set.Var.Storage != tree.Local || c.usages[set.Var].reads > 0 {
		return false
	}
	named := set.X
	if view, ok := named.(*tree.Apply); ok && len(view.Args) == 1 && isPure(view.Impl) {
		named = view.Args[0]
	}
	get, ok := named.(*tree.Get)
	return ok && get.Var == catch.Var
}

// attempt runs body, and stops any exception that scripts can catch.
func (w *Worker) attempt(body step) (to jump, thrown *rt.Exception) {
	mark, ended := w.env.Mark(), false
	defer func() {
		if ended {
			return
		}
		r := recover()
		if thrown, ended = r.(*rt.Exception); !ended {
			panic(r)
		}
		w.unwind(mark)
		w.env.Work(throwSteps)
	}()
	to = body()
	if ended = true; to != failing {
		return to, nil
	}
	r := w.thrown
	w.thrown = nil
	thrown, ok := r.(*rt.Exception)
	if !ok {
		panic(r)
	}
	w.env.Work(throwSteps)
	return onward, thrown
}

// throwSteps is what an exception costs, so that a loop of them ends about as soon as any other.
const throwSteps = 100
