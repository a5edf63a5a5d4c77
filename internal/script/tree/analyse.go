package tree

import (
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Analyse works out what the program carries from row to row, and which objects it never changes.
//
// Every worker runs Start for itself, so state that rows only read doesn't make a program ordered. The analysis
// errs on the side of order: a change to an object that can't be traced counts as a change to every object.
func (p *Program) Analyse() {
	a := &analysis{sources: map[*Var][]Expr{}, changed: map[Expr]bool{}, traced: map[*Var]bool{}}
	for _, f := range p.All() {
		a.noteParams(f)
		f.Walk(a.noteSources)
	}
	lasting := lastingClosures(p.Starts())
	roots := []*Func{p.Row}
	for _, lambda := range lasting {
		roots, a.state = append(roots, lambda.Func), append(a.state, lambda.Captures...)
	}
	for _, f := range reachable(roots...) {
		f.Walk(func(x Expr) { a.noteChanges(x); a.noteStateSet(p, x) })
	}
	for _, v := range a.state {
		if (a.untraced || a.traced[v]) && mayChange(v.Type) {
			p.Keeps = true
			p.order("the script may change what %s holds, which lasts from row to row", v.Name)
		}
	}
	if p.End != nil {
		for _, f := range reachable(p.End) {
			f.Walk(a.noteChanges)
		}
	}
	differs := func(m *rt.Impl) bool { return Unrepeatable(m) && !m.Func.OnlyPrints }
	for _, f := range reachable(p.Starts()...) {
		f.Walk(func(x Expr) {
			a.noteChanges(x)
			if i := slices.IndexFunc(impls(x), differs); i >= 0 && len(a.state) > 0 {
				p.Keeps = p.Keeps || slices.ContainsFunc(a.state, func(v *Var) bool { return mayChange(v.Type) })
				p.order("the first value of %s depends on %s, so workers can't each make their own", a.state[0].Name, describe(impls(x)[i].Func))
			}
		})
	}
	if p.changed = a.changed; a.untraced {
		p.changed = nil
	}
}

// Shareable reports whether every row may use one object as the value of x.
func (p *Program) Shareable(x Expr) bool { return p.changed != nil && !p.changed[x] }

// Unrepeatable reports whether two calls of m with equal arguments can be told apart, even if nothing is changed.
func Unrepeatable(m *rt.Impl) bool {
	return m.Func.IsVolatile || !m.Result.Never() && m.Result.Class.IsConsumable()
}

func describe(f *rt.Func) string {
	if f.Role == rt.Constructor && f.Class != nil {
		return "new " + f.Class.Simple()
	}
	return f.Name
}

func (p *Program) order(format string, args ...any) {
	if p.Ordered == "" {
		p.Ordered = fmt.Sprintf(format, args...)
	}
}

type analysis struct {
	// sources holds what is assigned to each variable; nil among them stands for an unknown value.
	sources map[*Var][]Expr
	state   []*Var
	// changed and traced hold the expressions and variables whose objects may be changed.
	changed  map[Expr]bool
	traced   map[*Var]bool
	untraced bool
}

func (a *analysis) noteParams(f *Func) {
	for _, v := range f.Params {
		a.sources[v] = append(a.sources[v], nil)
	}
}

func (a *analysis) noteSources(x Expr) {
	switch x := x.(type) {
	case *Lambda:
		a.noteParams(x.Func)
	case *Advance:
		a.sources[x.Into] = append(a.sources[x.Into], nil)
	case *Set:
		if x.Var.Storage == State && a.sources[x.Var] == nil {
			a.state = append(a.state, x.Var)
		}
		a.sources[x.Var] = append(a.sources[x.Var], x.X)
	}
}

func (a *analysis) noteStateSet(p *Program, x Expr) {
	if set, ok := x.(*Set); ok && !set.Declares && slices.Contains(a.state, set.Var) {
		p.order("%s keeps its value from row to row", set.Var.Name)
		t := set.X.Type()
		p.Keeps = p.Keeps || set.Var.Storage != State || !t.Never() && t.Class.Kind() == value.Object && t.Class != rt.Number
	}
}

// mayChange reports whether a value of type t can change, or lead to one that can.
func mayChange(t rt.Type) bool {
	return !t.Never() && t.Class.Kind() == value.Object && (!t.IsImmutable() || t.Class == rt.ClosureClass)
}

func (a *analysis) noteChanges(x Expr) {
	if set, ok := x.(*SetMember); ok && !set.Building {
		a.trace(set.X)
	}
	for _, m := range impls(x) {
		if !m.Func.IsMutator {
			continue
		}
		if dispatch, ok := x.(*Dispatch); ok && dispatch.Spread || m.Func.ReachesOthers {
			a.trace(nil)
		}
		for i, arg := range operands(x) {
			if (i < len(m.Params) || m.Variadic) && mayMutate(m, i) {
				a.trace(arg)
			}
		}
	}
}

// mayMutate reports whether a mutator may change its argument i in a way that matters here.
func mayMutate(m *rt.Impl, i int) bool {
	switch class := m.Param(i).Class; {
	case class.IsConsumable():
		return false // it is never shared, and makes a program ordered just by being state
	case i == 0:
		return true
	default:
		return class != rt.Object && class != rt.ClosureClass // what may be anything is stored or compared
	}
}

// trace notes that the object which x gives may be changed, and follows it back to where it was made.
func (a *analysis) trace(x Expr) {
	if x == nil {
		a.untraced = true
		return
	}
	if !mayChange(x.Type()) || a.changed[x] {
		return
	}
	a.changed[x] = true
	from := operands(x)
	switch x := x.(type) {
	case *Lambda, *Input:
	case *Get:
		if !a.traced[x.Var] {
			a.traced[x.Var], from = true, a.sources[x.Var]
		}
	case *Set, *Retype, *NotNull, *Seq, *Cond, *Pick:
	case *Apply, *Dispatch:
		from = aliased(x)
	default:
		a.untraced = true
	}
	for _, source := range from {
		a.trace(source)
	}
}

// aliased returns the operands that the result of a call may be, or be a view of. A library function whose
// result is of a known class never takes it out of a collection; any other might, which gives nil.
func aliased(call Expr) []Expr {
	all := impls(call)
	switch {
	case !slices.ContainsFunc(all, func(m *rt.Impl) bool { return m.Func.Role != rt.Constructor || m.Source != nil }):
		return nil
	case slices.ContainsFunc(all, func(m *rt.Impl) bool { return m.Source != nil || m.Result.Class == rt.Object && !m.Func.GivesReceiver }):
		return []Expr{nil}
	case !slices.ContainsFunc(all, func(m *rt.Impl) bool { return m.Func.Role != rt.Method && !m.Func.GivesReceiver }):
		return operands(call)[:1]
	}
	return operands(call)
}

func impls(x Expr) []*rt.Impl {
	switch x := x.(type) {
	case *Apply:
		return []*rt.Impl{x.Impl}
	case *Dispatch:
		return x.Candidates
	}
	return nil
}

// lastingClosures returns the closures that the starts may leave behind for the rows.
func lastingClosures(starts []*Func) (lasting []*Lambda) {
	for _, f := range reachable(starts...) {
		f.Walk(func(x Expr) {
			if lambda, ok := x.(*Lambda); ok && !lambda.Inline {
				lasting = append(lasting, lambda)
			}
		})
	}
	return lasting
}

// reachable returns the roots and the functions that may run because of them.
func reachable(roots ...*Func) []*Func {
	found := slices.Clone(roots)
	add := func(f *Func) {
		if !slices.Contains(found, f) {
			found = append(found, f)
		}
	}
	for i := 0; i < len(found); i++ {
		for _, f := range found[i].Implied {
			add(f)
		}
		found[i].Walk(func(x Expr) {
			if call, ok := x.(*Call); ok {
				add(call.Func)
			}
			for _, m := range impls(x) {
				if f, ok := m.Source.(*Func); ok {
					add(f)
				}
			}
		})
	}
	return found
}
