package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Inside with and tap, a bare name that is not a local or a class belongs to the innermost subject that has it,
// and only then to the script or the class around. A map has every property.

// delegatedPlace returns what a bare name means among delegates. owner gives its meaning outside them, or nil.
func (l *lowerer) delegatedPlace(delegates []*variable, name string, at diag.Span, owner func() *place) *place {
	if len(delegates) == 0 {
		return owner()
	}
	subject := l.readVariable(delegates[0], at)
	t, accessors := subject.Type(), append(ops.Getters(name), ops.Setters(name)...)
	if t.Never() || t.Class == rowClass || t.Class.Is(jcollect.MapClass) || l.staticPlace(t.Class, name, at) != nil ||
		ops.Accessor(l.lib, t.Class, accessors, 0) != "" || ops.Accessor(l.lib, t.Class, accessors, 1) != "" {
		return l.propertyPlace(subject, name, at)
	}
	outer := l.delegatedPlace(delegates[1:], name, at, owner)
	if t.Class != rt.Cell && !l.overlap(t.Class, jcollect.MapClass) && !l.hasMethod(t.Class, accessors...) {
		return outer
	}
	inner := l.propertyPlace(subject, name, at)
	if outer == nil {
		return inner
	}
	has := func() tree.Expr { return l.Apply(at, rt.Fn2(ops.HasProperty), subject, infer.Text(name)) }
	return &place{
		get: func() tree.Expr { return l.choice(has(), inner.get, outer.get) },
		set: l.assigning(at, func(x tree.Expr) tree.Expr {
			return l.choice(has(), func() tree.Expr { return inner.set(x) }, func() tree.Expr { return outer.set(x) })
		}),
	}
}

// choice lowers test ? then : otherwise.
func (l *lowerer) choice(test tree.Expr, then, otherwise func() tree.Expr) tree.Expr {
	var a, b tree.Expr
	l.Either(func() { a = then() }, func() { b = otherwise() })
	return infer.Cond(test, a, b)
}

// delegatedCall lowers f(args) among delegates. owner lowers it outside them, or gives nil.
func (l *lowerer) delegatedCall(delegates []*variable, n *syntax.Call, owner func() tree.Expr) tree.Expr {
	if len(delegates) == 0 {
		return owner()
	}
	name, at, count := n.Name, n.NameSpan, 1+len(n.Args)
	if slices.ContainsFunc(n.Args, func(x syntax.Expr) bool { _, named := x.(*syntax.Entry); return named }) {
		count = -1
	}
	fits := func(m *rt.Impl) bool { return count < 0 || m.Fits(count) }
	subject := l.readVariable(delegates[0], at)
	class := subject.Type().Class
	switch class {
	case nil, rt.Cell, rt.Null:
		class = rt.Object
	case rowClass:
		class = jcollect.MapClass
	}
	inner := func() tree.Expr { return l.callOn(subject, name, n) }
	possible, _ := l.methodsFor(class, name)
	switch {
	case slices.ContainsFunc(l.lib.Methods(class, name), func(m *rt.Impl) bool { return fits(m) && m.Func.Class != rt.Object }):
		return inner()
	case !slices.ContainsFunc(possible, fits):
		return l.delegatedCall(delegates[1:], n, owner)
	}
	var outer tree.Expr
	before := l.Facts
	if !l.Attempt(func() { outer = l.delegatedCall(delegates[1:], n, owner) }) || outer == nil {
		l.Facts = before
		return inner()
	}
	if hasClosure(n) {
		return l.Refuse(at, "%s may belong to the subject of with or tap, or to what is around it; write it.%[1]s or this.%[1]s", name)
	}
	responds := l.Apply(at, rt.Fn1(func(e *rt.Env, v value.Value) bool {
		if v.Kind() == value.Cell {
			v = value.OfString(v.Str())
		}
		return slices.ContainsFunc(e.Methods(rt.ClassOf(v), name), fits)
	}), subject)
	after := l.Facts
	l.Facts = before
	own := inner()
	l.Facts = l.Facts.Join(after)
	return infer.Cond(responds, own, outer)
}

// hasClosure reports whether there is a closure in n, which can be lowered only once.
func hasClosure(n syntax.Node) (found bool) {
	syntax.Inspect(n, func(n syntax.Node) bool {
		_, is := n.(*syntax.Closure)
		found = found || is
		return !found
	})
	return found
}
