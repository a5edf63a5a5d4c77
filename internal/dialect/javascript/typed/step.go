package typed

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// step is what the added functions know of the step. Only a script that asks keeps the counts, or has the row API.
type step struct {
	flowName string
	// open counts the row that is running.
	read, written, skipped, open, put int64

	*java.Rows
	cells []value.Value
	emit  func(row []value.Value)
}

var steps = rt.NewMemo(func(*rt.Env, string, int) *step { return &step{} })

func (s *step) FlowName() string { return s.flowName }

func (s *step) Counts() (read, written, rejected int64) {
	return s.read, s.written + s.put, s.read - s.written - s.skipped - s.open
}

func (s *step) PutRow(row value.Value) {
	s.emit(s.Values(row))
	s.put++
}

func (s *step) begin() { s.read, s.open = s.read+1, 1 }
func (s *step) write() { s.written++ }
func (s *step) skip()  { s.skipped++ }
func (s *step) end()   { s.open = 0 }

// onStep returns an overload that is given the worker's step. It is never folded.
func onStep(result rt.Type, do func(*rt.Env, *step, []value.Value) value.Value) *rt.Impl {
	m := perWorker(func(e *rt.Env) func([]value.Value) value.Value {
		s := steps.Get(e, "", 0)
		return func(args []value.Value) value.Value { return do(e, s, args) }
	})
	rt.NewFunc("the step", m.Returns(result)).Prints().Role = rt.Constructor
	return m
}

func tellStep(do func(*rt.Env, *step, []value.Value), args ...tree.Expr) []tree.Stmt {
	return infer.Do(&tree.Apply{Args: args, Impl: onStep(rt.Any, func(e *rt.Env, s *step, args []value.Value) value.Value {
		do(e, s, args)
		return value.Nil
	})})
}

func (l *lowerer) attachStep() []tree.Stmt {
	script, flowName, emit := l.script, l.flowName, l.script.Emitter(l.Program)
	return tellStep(func(e *rt.Env, s *step, _ []value.Value) {
		s.flowName, s.Rows, s.cells = flowName, java.NewRows(e, script.Layouts()), make([]value.Value, len(script.Input))
		s.emit = func(row []value.Value) { e.Script.(tree.Runner).Call(emit, row) }
		added.Attach(e, s)
	})
}

func (l *lowerer) count(event func(*step)) []tree.Stmt {
	if l.script.Global("getProcessCount") == nil {
		return nil
	}
	return tellStep(func(_ *rt.Env, s *step, _ []value.Value) { event(s) })
}

// beginRows gives the row API the columns that it may need.
func (l *lowerer) beginRows() []tree.Stmt {
	if !l.script.UsesRows() {
		return nil
	}
	columns := l.script.Read
	cells := make([]tree.Expr, len(columns))
	for i, column := range columns {
		if cells[i] = (&tree.Input{Column: column, As: record.Any, T: rt.Any}); l.script.Input[column].Spelled {
			cells[i] = &tree.Input{Column: column, As: record.Undeclared, T: rt.Cell.Type()}
		}
	}
	return tellStep(func(_ *rt.Env, s *step, cells []value.Value) {
		for i, column := range columns {
			s.cells[column] = cells[i]
		}
		s.Begin(s.cells)
	}, cells...)
}

func (l *lowerer) withRows(at diag.Span, result rt.Type, get func(*java.Rows) value.Value) tree.Expr {
	return l.Apply(at, onStep(result, func(_ *rt.Env, s *step, _ []value.Value) value.Value { return get(s.Rows) }))
}
