package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

// This file lowers the commonest ways to make an instance of a script's class so that nothing is left to choose at
// run time. Each gives nil for a call that has to go through the class's overloads of new.

// constructDirectly calls the one constructor that the arguments may suit.
func (l *lowerer) constructDirectly(class *rt.Class, impls []*rt.Impl, args arguments, at diag.Span) tree.Expr {
	c, possible := l.ownClass(class), l.feasible(impls, args)
	if c == nil || c.immutable || l.Unoptimised || args.spread || len(possible) != 1 || possible[0].Variadic {
		return nil
	}
	i := slices.IndexFunc(c.constructors, func(r *routine) bool { return possible[0].Source == r.Func })
	if i < 0 {
		return nil
	}
	var s infer.Sequence
	allocate := rt.Fn0(c.allocate).Returns(c.Type())
	rt.NewFunc("new", allocate).Mutates().Role = rt.Constructor // so that rows never share one
	made := s.Hold(l.Apply(at, allocate))
	s.Do(l.callDirectly(c.constructors[i], args.after(made).exprs, at))
	return s.Then(made)
}

// constructByName lowers new C(a: x, b: y), where the names are those of plain properties.
func (l *lowerer) constructByName(class *rt.Class, written []syntax.Expr, at diag.Span) tree.Expr {
	c := l.ownClass(class)
	entries, constant := constantEntries(written)
	if c == nil || c.immutable || !constant || len(entries) == 0 {
		return nil
	}
	if m := rt.Pick(l.lib.Overloads(class, rt.Constructor, "new"), []*rt.Class{jcollect.LinkedHashMapClass}); m == nil || m.Source != c {
		return nil
	}
	var fields []*member
	for _, entry := range entries {
		f := l.plainProperty(class, entry.Key.(*syntax.String).Value)
		if f == nil || slices.Contains(fields, f) {
			return nil
		}
		fields = append(fields, f)
	}
	var s infer.Sequence
	values := make([]tree.Expr, len(entries))
	for i, entry := range entries {
		values[i] = s.Hold(l.expr(entry.Value))
	}
	made := s.Hold(l.instantiate(class, arguments{}, at))
	for i, f := range fields {
		s.Do(&tree.SetMember{X: made, Index: f.index, To: l.cast(values[i], f.typ, at), Building: true})
	}
	return s.Then(made)
}

// plainProperty returns the field that assigning a property of any instance of a class just sets, or nil.
func (l *lowerer) plainProperty(of *rt.Class, name string) *member {
	c := l.ownClass(of)
	if c == nil || l.Unoptimised || l.hasOwnAccessor(name) {
		return nil
	}
	f := c.field(name)
	hides := func(other *class) bool { return other.Is(of) && other.field(name) != f }
	if f == nil || !f.property || f.final || slices.ContainsFunc(l.ownClasses, hides) {
		return nil
	}
	return f
}
