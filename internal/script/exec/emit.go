package exec

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// emitted is one value of a row that the script makes: text, or else what get gives.
type emitted struct {
	isText bool
	text   rt.Arg[string]
	// loose says that get gives a script's value, which is not yet one of a row.
	loose bool
	get   rt.Arg[value.Value]
}

// emit compiles the output of a row that the script makes.
func (c *compiler) emit(s *tree.Emit) step {
	if c.emits = true; s.Each {
		return c.emitEach(rt.As[value.Value](c.expr(s.Values[0])))
	}
	w, values, callsBack := c.Worker, make([]emitted, len(s.Values)), hasCallbacks(c.program)
	nests := slices.ContainsFunc(s.Values, func(x tree.Expr) bool { return mayEmit(x, callsBack) })
	for i, x := range s.Values {
		if x == nil {
			column := w.program.Writes[i].Column
			values[i].get.Eval = func() value.Value { return w.unchanged(column) }
			continue
		}
		switch code := c.expr(x); {
		case !nests && code.Type.Kind() == value.String:
			values[i] = emitted{isText: true, text: rt.As[string](code)}
		case !nests && code.Type.Kind() == value.Object:
			values[i] = emitted{loose: true, get: rt.As[value.Value](code)}
		default:
			values[i].get = w.exported(code, s.Site)
		}
	}
	if nests {
		return w.emitFromStack(values)
	}
	return func() jump {
		at := w.next() // the script may catch what a value throws, and no half of a row must be left
		outputs := w.outputs[:len(values)]
		for i := range values {
			from := &values[i]
			if from.isText {
				outputs[i].values[at] = value.OfString(from.text.Get())
				continue
			}
			v := from.get.Get()
			if k := v.Kind(); from.loose && k != value.String && k != value.Cell {
				v = w.export(v, s.Site)
			}
			outputs[i].values[at] = v
		}
		w.claim()
		return onward
	}
}

//go:noinline
func (w *Worker) emitEach(list rt.Arg[value.Value]) step {
	return func() jump {
		for items := list.Get().Object().(rt.Spreader).Spread(); len(items) > 0; {
			at := w.next()
			taken := items[:min(len(items), w.room-at)]
			values, parents, row := w.outputs[0].values[at:], w.parents, int32(w.row)
			for i, item := range taken {
				values[i], parents = item, append(parents, row)
			}
			w.parents, items = parents, items[len(taken):]
		}
		return onward
	}
}

// emitFromStack is emit for values that have to wait for each other, as computing one may emit other rows.
func (w *Worker) emitFromStack(values []emitted) step {
	codes := make([]rt.Code, len(values))
	for i, from := range values {
		codes[i] = rt.Code{Type: rt.Any, Arg: from.get}
	}
	push := rt.Pusher(w.env, codes)
	return func() jump {
		base := push()
		at := w.claim()
		for i, v := range w.env.Pushed(base) {
			w.outputs[i].values[at] = v
		}
		w.env.Pop(base)
		return onward
	}
}

// mayEmit reports whether x may run other code of the script. A library function does so only by way of an object,
// and only if the script has a function or a closure.
func mayEmit(x tree.Expr, callsBack bool) (may bool) {
	isObject := func(x tree.Expr) bool { return !x.Type().Never() && x.Type().Class.Kind() == value.Object }
	isNotDo := func(s tree.Stmt) bool { _, ok := s.(*tree.Do); return !ok }
	tree.Walk(x, func(x tree.Expr) {
		switch x := x.(type) {
		case *tree.Call, *tree.Dispatch, *tree.Advance:
			may = true
		case *tree.Apply:
			may = may || x.Impl.Source != nil || callsBack && slices.ContainsFunc(x.Args, isObject)
		case *tree.Seq:
			may = may || slices.ContainsFunc(x.Stmts, isNotDo)
		}
	})
	return may
}

func hasCallbacks(p *tree.Program) (has bool) {
	for _, f := range p.All() {
		f.Walk(func(x tree.Expr) {
			_, isLambda := x.(*tree.Lambda)
			has = has || isLambda
		})
	}
	return has || len(p.Funcs) > 0
}
