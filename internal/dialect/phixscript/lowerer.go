package phixscript

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// unit is the scripts that share variables, and what the passes over them have learnt.
type unit struct {
	Options
	*language
	known *infer.Knowledge

	variables []*variable
	byName    map[string]*variable
	// pipes starts with in, if there are any.
	pipes []*pipe
	// hasObjects says that a value may have keys which no pipe has as attributes.
	hasObjects bool

	// attributes and filter are a step's. rereads says that an attribute's value may be wanted, or changed, before it is output.
	attributes []expression
	filter     []*syntax.Node
	rereads    bool

	// changesArrays and mayNotEnd describe a multiplier that yields. yieldsTooSoon says that it may change an element afterwards.
	changesArrays, mayNotEnd, yieldsTooSoon bool
}

func newUnit(options Options) *unit {
	u := &unit{Options: options, language: theLanguage(), known: infer.NewKnowledge(), byName: map[string]*variable{}}
	u.known.Precise = rowClass
	return u
}

// lowerer is one pass over a unit.
type lowerer struct {
	*infer.Pass
	*unit
	// stmts is what must run before the expression that is being lowered.
	stmts infer.Sequence

	surroundings
	// out is the output record, while its attributes and filter are lowered. outputs has one for each place that makes any.
	out     *output
	outputs []*output
	// cache and previous are state: what cache() holds, and the attributes that _prevOut reads.
	cache    *tree.Var
	previous map[int]*tree.Var
	// reads holds the expressions that only read a field of the current row.
	reads map[tree.Expr]fieldRead
	// asText holds, for a call that gives a String or null, the same call with empty text for null.
	asText map[tree.Expr]tree.Expr
	// shared holds what is computed once for each row, and loops counts the loops that are open.
	shared tree.PerRow
	loops  int
	// prologue starts the row. It reads the columns that loops use, which hoisted then gives.
	prologue infer.Sequence
	hoisted  map[conversion]tree.Expr
	// yielded counts the elements of a multiplier that may not end.
	yielded *tree.Var
	// textLoops may each turn out to be one Emit.
	textLoops []textLoop
	// sample is what the opening rows say of all the columns that are read.
	sample record.Sample
}

// surroundings is what the forms around an expression let it name.
type surroundings struct {
	loop *loop
	// objects holds those that are being built, the innermost last.
	objects    []tree.Expr
	cacheValue tree.Expr
	// indexing is the pipe whose index expression this is, or nil.
	indexing *pipe
}

func long(n int64) tree.Expr { return infer.Constant(value.OfLong(n)) }

// apart lowers something without adding its statements, and returns them.
func (l *lowerer) apart(lower func()) infer.Sequence {
	outer := l.stmts
	l.stmts = nil
	lower()
	inner := l.stmts
	l.stmts = outer
	return inner
}

func (l *lowerer) add(stmts ...tree.Stmt) { l.stmts = append(l.stmts, stmts...) }

// value lowers an expression to a value of the script.
func (l *lowerer) value(n *syntax.Node) tree.Expr { return l.plain(l.lower(n, true)) }

// plain turns the two things that exist only while lowering into values: a Boolean, and the current row.
func (l *lowerer) plain(x tree.Expr) tree.Expr {
	switch x.Type().Class {
	case rt.Boolean:
		return infer.Cond(x, long(1), long(0))
	case rowClass:
		return l.rowRecord()
	}
	return x
}

// values lowers expressions that are evaluated in order.
func (l *lowerer) values(nodes []*syntax.Node) []tree.Expr {
	xs, held := make([]tree.Expr, len(nodes)), 0
	for i, n := range nodes {
		first := l.apart(func() { xs[i] = l.value(n) })
		for ; len(first) > 0 && held < i; held++ {
			if !l.isCellRead(xs[held]) {
				xs[held] = l.stmts.Hold(xs[held])
			}
		}
		l.add(first...)
	}
	return xs
}

// sequence lowers expressions of which only the last one's value may be wanted.
func (l *lowerer) sequence(nodes []*syntax.Node, wanted bool) tree.Expr {
	last := infer.Null()
	for i, n := range nodes {
		l.stmts.Do(last)
		last = l.lower(n, wanted && i == len(nodes)-1)
	}
	return last
}

// test lowers a condition to a Boolean.
func (l *lowerer) test(n *syntax.Node) tree.Expr { return l.truth(l.lower(n, true), n.At) }

func (l *lowerer) truth(x tree.Expr, at diag.Span) tree.Expr {
	if x.Type().Class == rt.Boolean {
		return x
	}
	return l.Apply(at, rt.Pure1(ops.Truth), l.plain(x))
}

// choose lowers two expressions, of which test says which is evaluated.
func (l *lowerer) choose(test tree.Expr, wanted bool, then, otherwise func() tree.Expr) tree.Expr {
	var a, b tree.Expr
	var beforeA, beforeB infer.Sequence
	l.Either(func() { beforeA = l.apart(func() { a = then() }) }, func() { beforeB = l.apart(func() { b = otherwise() }) })
	if wanted && (a.Type().Class != rt.Boolean || b.Type().Class != rt.Boolean) {
		a, b = l.plain(a), l.plain(b)
	}
	if wanted && len(beforeA)+len(beforeB) == 0 {
		return infer.Cond(test, a, b)
	}
	result := infer.Null()
	if wanted {
		held := &tree.Var{Type: a.Type().Join(b.Type())}
		a, b, result = &tree.Set{Var: held, X: a}, &tree.Set{Var: held, X: b}, &tree.Get{Var: held, T: held.Type}
	}
	beforeA.Do(a)
	beforeB.Do(b)
	l.add(&tree.If{Cond: test, Then: beforeA, Else: beforeB})
	return result
}

// variable is a $-variable. It is null until it is assigned.
type variable struct {
	*infer.Variable
	// cleared says that a read may come before any assignment, so that it must really be set to null.
	cleared bool
	// perRecord says that an attribute or the filter assigns it.
	perRecord bool
}

func (l *lowerer) variable(name string) *variable {
	key := strings.ToLower(name)
	v := l.byName[key]
	if v == nil {
		v = &variable{Variable: l.Variable(key, name)}
		v.StartsUnset, l.Changed = true, true
		l.byName[key], l.variables = v, append(l.variables, v)
	}
	return v
}

// unset starts a new life of v.
func (l *lowerer) unset(v *variable) {
	if l.Declare(v.Variable); v.cleared {
		l.store(v, infer.Null())
	} else if l.Facts.Of(v.Variable) != (infer.Fact{Unset: true}) {
		l.Facts = l.Facts.With(v.Variable, infer.Fact{Unset: true})
	}
}

func (l *lowerer) read(v *variable) tree.Expr {
	if known := l.Facts.Of(v.Variable); known.Unset {
		if !known.Type.Never() {
			l.Learn(&v.cleared)
		}
		return infer.Null()
	}
	return l.Read(v.Variable, nil)
}

// store assigns v. A variable can stand for the current row only if it never holds anything else.
func (l *lowerer) store(v *variable, x tree.Expr) {
	if x.Type().Class != rowClass || !v.Type.Never() && v.Type != x.Type() {
		x = l.plain(x)
	}
	if l.out != nil {
		l.Learn(&v.perRecord)
	}
	l.stmts.Do(l.Store(v.Variable, x, true))
}

// state returns a new variable that lasts from row to row.
func (l *lowerer) state(name string, t rt.Type, first tree.Expr) *tree.Var {
	v := &tree.Var{Name: name, Type: t, Storage: tree.State}
	l.Start.Body = append(l.Start.Body, &tree.Do{X: &tree.Set{Var: v, X: first, Declares: true}})
	return v
}

// mutator marks an overload that changes its first argument.
func mutator(m *rt.Impl) *rt.Impl {
	rt.NewFunc("an operator", m).Mutates()
	return m
}

// volatile marks an overload that mustn't be called before the run.
func volatile(m *rt.Impl) *rt.Impl {
	rt.NewFunc("an operator", m).Volatile()
	return m
}
