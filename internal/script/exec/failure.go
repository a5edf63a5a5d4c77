package exec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// protect runs f, and turns a panic into an error at the place in the script that was running.
func (w *Worker) protect(f func()) (err error) {
	mark := w.env.Mark()
	defer func() {
		if r := recover(); r != nil {
			err = w.failure(r, mark)
		}
	}()
	if f(); w.thrown != nil {
		err, w.thrown = w.failure(w.thrown, mark), nil
	}
	return err
}

func (w *Worker) failure(panicked any, mark rt.Mark) error {
	w.unwind(mark)
	return diag.At(w.program.Sites[w.env.Site], asError(panicked))
}

func asError(r any) error {
	switch r := r.(type) {
	case *rt.Exception, *rt.Unsupported, *rt.Failure, *limit.Exceeded, *record.Fatal:
		return r.(error)
	}
	return &record.Fatal{Err: diag.NewBug(r)}
}

// unwind forgets the calls that a panic left.
func (w *Worker) unwind(mark rt.Mark) {
	w.env.Unwind(mark)
	for _, fr := range w.frames {
		if fr.activeAt > w.env.Depth {
			fr.activeAt = 0
		}
	}
}

// withRow adds to an error the values that the script reads from the current row.
func (w *Worker) withRow(err error) error {
	const most = 5
	var inputs []*tree.Input
	for _, f := range w.program.All() {
		f.Walk(func(x tree.Expr) {
			if in, ok := x.(*tree.Input); ok {
				inputs = append(inputs, in)
			}
		})
	}
	// The likeliest culprit is what was read last: on the failing line, or nearest above it.
	failing, _ := w.program.Sites[w.env.Site].Position()
	distance := func(in *tree.Input) uint {
		line, _ := w.program.Sites[in.Site].Position()
		return uint(failing - line)
	}
	inputs = inputs[:min(len(inputs), 1000)]
	slices.SortStableFunc(inputs, func(a, b *tree.Input) int { return cmp.Compare(distance(a), distance(b)) })
	var shown []string
	for _, in := range inputs {
		held := "null"
		if v := w.batch.Value(w.row, in.Column); !v.IsNull() {
			spelled, _ := value.AppendText(nil, v)
			held = diag.Quote(string(spelled))
		}
		if pair := w.program.Input[in.Column].Name + " = " + held; len(shown) < most && !slices.Contains(shown, pair) {
			shown = append(shown, pair)
		}
	}
	if shown == nil {
		return err
	}
	return diag.WithHint(err, "this row has %s", strings.Join(shown, ", "))
}

// enclose starts code from which a jump can't end the row, and returns what ends it.
func (c *compiler) enclose() (end func()) {
	before := c.endsRow
	c.endsRow = false
	return func() { c.endsRow = before }
}

// fail compiles a throw that nothing can catch as a jump, which costs a small part of a panic.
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
	defer c.enclose()()
	w, body := c.Worker, c.block(s.Body)
	if len(s.Catches) > 0 {
		body = c.catching(body, s.Catches)
	}
	if s.Finally == nil {
		return body
	}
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

func (c *compiler) catching(body step, catches []tree.Catch) step {
	w := c.Worker
	handlers := make([]step, len(catches))
	stores := make([]func(value.Value), len(catches))
	for i, catch := range catches {
		stores[i], handlers[i] = c.slot(catch.Var).store, c.block(catch.Body)
	}
	return func() jump {
		to, thrown := w.attempt(body)
		if thrown == nil {
			return to
		}
		for i, catch := range catches {
			if slices.Contains(catch.Classes, thrown.Class()) || !thrown.Doubtful && slices.ContainsFunc(catch.Classes, thrown.Class().Is) {
				stores[i](value.OfObject(thrown))
				return handlers[i]()
			}
		}
		panic(thrown)
	}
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
	ended = true
	return to, nil
}

// throwSteps is what an exception costs, so that a loop of them ends about as soon as any other.
const throwSteps = 100
