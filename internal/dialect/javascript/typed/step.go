package typed

import (
	"sync"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// step is what the added functions know of the step. Only a script that asks keeps the counts, or has the row API.
type step struct {
	e        *rt.Env
	flowName string
	// open counts the row that is running.
	read, written, skipped, open, put int64

	*java.Rows
	// cells is the current row, and leaving the columns that putRow is about to emit.
	cells, leaving []value.Value
}

var steps = rt.NewMemo(func(e *rt.Env, _ string, _ int) *step { return &step{e: e} })

func (s *step) FlowName() string { return s.flowName }

func (s *step) Counts() (read, written, rejected int64) {
	return s.read, s.written + s.put, s.read - s.written - s.skipped - s.open
}

func (s *step) begin() { s.read, s.open = s.read+1, 1 }
func (s *step) write() { s.written++ }
func (s *step) skip()  { s.skipped++ }
func (s *step) end()   { s.open = 0 }

// onStep returns an overload whose code each worker makes with its step, from that of the arguments. It is never folded.
func onStep(result rt.Type, build func(s *step, site int32, args []rt.Code) func() value.Value) *rt.Impl {
	m := &rt.Impl{Params: []rt.Type{rt.Any}, Variadic: true, Result: result}
	rt.NewFunc("the step", m).Prints().Role = rt.Constructor
	return m.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		return rt.Computed(result, build(steps.Get(e, "", 0), site, args))
	})
}

// askStep calls a function of the worker's step and of one argument.
func askStep[A any](l *lowerer, at diag.Span, result rt.Type, x tree.Expr, do func(*step, A) value.Value) tree.Expr {
	return l.Apply(at, onStep(result, func(s *step, site int32, args []rt.Code) func() value.Value {
		arg := rt.As[A](args[0])
		return func() value.Value {
			given := arg.Get()
			s.e.Site = site
			return do(s, given)
		}
	}), x)
}

func (l *lowerer) withRows(at diag.Span, result rt.Type, get func(*java.Rows) value.Value) tree.Expr {
	return askStep(l, at, result, infer.Boolean(true), func(s *step, _ bool) value.Value { return get(s.Rows) })
}

func (l *lowerer) tellStep(do func(*step)) []tree.Stmt {
	return infer.Do(askStep(l, l.Program.Sites[0], rt.Any, infer.Boolean(true), func(s *step, _ bool) value.Value {
		do(s)
		return value.Nil
	}))
}

func (l *lowerer) attachStep() []tree.Stmt {
	script, flowName := l.script, l.flowName
	return l.tellStep(func(s *step) {
		s.flowName, s.Rows, s.cells = flowName, java.NewRows(s.e, script.Layouts()), make([]value.Value, len(script.Input))
		added.Attach(s.e, s)
	})
}

func (l *lowerer) count(event func(*step)) []tree.Stmt {
	if l.script.Global("getProcessCount") == nil {
		return nil
	}
	return l.tellStep(event)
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
	return infer.Do(&tree.Apply{Args: cells, Impl: onStep(rt.Any, func(s *step, _ int32, args []rt.Code) func() value.Value {
		cells := make([]rt.Arg[value.Value], len(args))
		for i, arg := range args {
			cells[i] = rt.As[value.Value](arg)
		}
		return func() value.Value {
			for i, column := range columns {
				s.cells[column] = cells[i].Get()
			}
			s.Begin(s.cells)
			return value.Nil
		}
	})})
}

// startTime lowers a reading of the clock that the first worker to get there makes for all.
func (l *lowerer) startTime(n ast.Node) tree.Expr {
	var once sync.Once
	var millis float64
	return l.apply(n, marked(rt.Fn0(func(e *rt.Env) float64 {
		once.Do(func() { millis = float64(e.Host.Now().UnixMilli()) })
		return millis
	}), func(f *rt.Func) { f.IsVolatile = true }))
}

// callHost lowers a function that the step supplies. It returns nil for one that only goja has.
func (l *lowerer) callHost(name string, written []ast.Expression, n ast.Node) tree.Expr {
	switch {
	case name == "getInputRowMeta" && len(written) == 0:
		return l.layout(l.script.Input)
	case name == "getOutputRowMeta" && len(written) == 0:
		return l.layout(l.script.Output)
	case name == "createRowCopy" && len(written) == 1:
		l.Learn(&l.known.usesJava)
		return askStep(l, l.at(n), java.ObjectClass.Type(), l.number(l.expr(written[0]), n), func(s *step, slots float64) value.Value { return s.CopyRow(slots) })
	case name == "putRow" && len(written) == 1:
		return l.putRow(l.expr(written[0]), l.at(n))
	case name == "getProcessCount":
		return l.callAdded(name, l.exprs(written), n)
	}
	return nil
}

func (l *lowerer) layout(schema record.Schema) tree.Expr {
	l.Learn(&l.known.usesLayouts)
	return l.javaConstant(java.Layout(schema))
}

// putRow emits the columns that a script may write. The others stay as the input spelled them.
func (l *lowerer) putRow(array tree.Expr, at diag.Span) tree.Expr {
	if infer.IsNever(array) {
		return array
	}
	var s infer.Sequence
	emit := &tree.Emit{Site: l.Site(at)}
	s.Do(askStep(l, at, rt.Any, array, func(s *step, array value.Value) value.Value {
		s.leaving = s.Values(array)
		s.put++
		return value.Nil
	}))
	for i := range l.script.Written {
		emit.Values = append(emit.Values, s.Hold(l.Apply(at, onStep(rt.Any, func(s *step, _ int32, _ []rt.Code) func() value.Value {
			return func() value.Value { return s.leaving[i] }
		}))))
	}
	return append(s, emit).Then(undefined())
}

// slot lowers row[position].
func (l *lowerer) slot(position tree.Expr, n ast.Node) tree.Expr {
	l.Learn(&l.known.usesJava)
	return askStep(l, l.at(n), rt.Any, position, func(s *step, position float64) value.Value {
		if i := int(position); i < 0 || float64(i) != position || i >= len(s.cells) {
			return builtin.Element(s.e, s.Row(), value.OfDouble(position))
		}
		return java.Wrap(s.e, s.Slot(int(position)))
	})
}
