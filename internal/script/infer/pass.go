// Package infer is the part of lowering to the typed tree that knows no language.
//
// Types are inferred by lowering the whole script again and again. Each Pass starts from the Knowledge that the
// last one left of every variable and function, which only ever widens, and the first that learns nothing is the
// result. A front end embeds a *Pass in its lowerer:
//
//	known := infer.NewKnowledge()
//	program, refusal := known.Settle(func() *infer.Pass {
//		l := &lowerer{Pass: known.Begin(lib, source)}
//		l.Enter(l.Main)
//		l.Main.Body = l.stmts(script.Body)
//		return l.Pass
//	})
//
// In an early pass a type may be too narrow, or the zero Type, which IsNever tests. Code that meets such an
// operand gives Never and goes on, and only the last pass's refusals count.
//
// Within a pass, Facts follow the flow of control, so a variable that holds several types in its life is still
// read as the one that it holds at each place. For that, lower code in the order in which it runs, and pass
// whatever may be skipped or repeated through Perhaps, Either, Repeat, Switch or Try.
package infer

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Knowledge is what the passes have learnt of a script.
type Knowledge struct {
	// Changed says that this pass has learnt something. A front end sets it for what it learns itself.
	Changed bool
	// Precise is a class that variables keep even when inference is slow to settle. It may be nil.
	Precise *rt.Class

	// impatient says that whatever widens now widens fully.
	impatient bool
	variables map[any]*Variable
	// assignedIn lists the variables that each region assigns.
	assignedIn map[any][]*Variable
	// holdsObjects says that some state might keep a closure beyond its row.
	holdsObjects bool
}

// NewKnowledge returns the knowledge that the first pass starts from.
func NewKnowledge() *Knowledge {
	return &Knowledge{variables: map[any]*Variable{}, assignedIn: map[any][]*Variable{}}
}

// Learn sets a flag that later passes depend on.
func (k *Knowledge) Learn(flag *bool) {
	if !*flag {
		*flag, k.Changed = true, true
	}
}

// Impatient reports whether inference is slow to settle, so that whatever widens should widen fully.
func (k *Knowledge) Impatient() bool { return k.impatient }

// patientPasses is how many passes inference may take before it settles for types that are found at run time.
const patientPasses = 40

// mostPasses is how many it may take at all. A pass follows at least one assignment that comes after its use.
const mostPasses = 300

// Settle calls lower until a pass learns nothing, and returns that pass's program, analysed, or its earliest refusal.
func (k *Knowledge) Settle(lower func() *Pass) (*tree.Program, *diag.Error) {
	for count := 1; ; count++ {
		k.Changed, k.impatient = false, count > patientPasses
		switch p := lower(); {
		case k.Changed && count == mostPasses:
			return nil, diag.Errorf(p.Program.Sites[0], "the script's values depend on later ones through more than %d steps", mostPasses)
		case k.Changed:
		case p.refusal != nil:
			return nil, p.refusal
		default:
			p.Program.Analyse()
			return p.Program, nil
		}
	}
}

// Pass is one lowering of a script.
type Pass struct {
	*Knowledge
	Program *tree.Program
	// Start and Main are the functions that run once in each worker, and for each row.
	Start, Main *Function
	Position

	refusal *diag.Error
}

// Position is the place in the script that is being lowered.
type Position struct {
	Fn    *Function
	Facts Facts
}

// Begin starts a pass, in its Start function.
func (k *Knowledge) Begin(lib *rt.Library, source *diag.Source) *Pass {
	p := &Pass{Knowledge: k, Program: &tree.Program{Lib: lib, Sites: []diag.Span{{Source: source}}}}
	p.Start, p.Main = p.Root("start"), p.Root("row")
	p.Start.Result, p.Start.Last, p.Main.Result = rt.Null.Type(), Null(), rt.Any
	p.Program.Start, p.Program.Row = p.Start.Func, p.Main.Func
	p.Enter(p.Start)
	return p
}

// Refuse notes why the script can't run, and returns an expression to go on with.
func (p *Pass) Refuse(at diag.Span, format string, args ...any) tree.Expr {
	return p.RefuseWith(diag.Errorf(at, format, args...))
}

// RefuseWith is Refuse for an error that is made already.
func (p *Pass) RefuseWith(err *diag.Error) tree.Expr {
	if p.refusal == nil || err.Span.Start < p.refusal.Span.Start {
		p.refusal = err
	}
	return Never()
}

// Attempt lowers code that has an alternative, and reports whether it wasn't refused. Its refusal doesn't count.
func (p *Pass) Attempt(lower func()) bool {
	earlier := p.refusal
	p.refusal = nil
	lower()
	accepted := p.refusal == nil
	p.refusal = earlier
	return accepted
}

// Site numbers a place in the source.
func (p *Pass) Site(at diag.Span) tree.Site { return p.Program.AddSite(at) }

// Apply calls an overload that belongs to no library, or that has been chosen already.
func (p *Pass) Apply(at diag.Span, m *rt.Impl, args ...tree.Expr) tree.Expr {
	if m.Func == nil {
		rt.NewFunc("an operator", m)
	}
	if slices.ContainsFunc(args, IsNever) {
		return Never(args...)
	}
	return &tree.Apply{Impl: m, Args: args, Site: p.Site(at)}
}

// Throw returns an expression that evaluates its operands and then panics with what fail makes of them.
func (p *Pass) Throw(at diag.Span, fail func(*rt.Env, []value.Value) any, operands ...tree.Expr) tree.Expr {
	m := rt.Variadic(func(e *rt.Env, args []value.Value) value.Value { panic(fail(e, args)) }, rt.Any)
	m.Throws = fail
	return p.Apply(at, m.Returns(rt.Type{}), operands...)
}

// Literal calls a function that makes a new object of its operands.
func (p *Pass) Literal(at diag.Span, class *rt.Class, build func(*rt.Env, []value.Value) value.Value, operands ...tree.Expr) tree.Expr {
	m := rt.Variadic(build, rt.Any).Returns(class.Type())
	rt.NewFunc("a literal", m).Role = rt.Constructor
	return p.Apply(at, m, operands...)
}

// Concat joins texts into one of a class, taking apart those that are joins themselves.
func (p *Pass) Concat(parts []tree.Expr, class *rt.Class, at diag.Span) tree.Expr {
	if slices.ContainsFunc(parts, IsNever) {
		return Never(parts...)
	}
	joined := &tree.Concat{T: class.Type(), Site: p.Site(at)}
	for _, part := range parts {
		if inner, ok := part.(*tree.Concat); ok {
			joined.Parts = append(joined.Parts, inner.Parts...)
		} else {
			joined.Parts = append(joined.Parts, part)
		}
	}
	return joined
}
