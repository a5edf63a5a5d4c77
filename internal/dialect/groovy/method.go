package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// method calls a method on x.
func (l *lowerer) method(x tree.Expr, name string, args []tree.Expr, at diag.Span) tree.Expr {
	return l.methodWith(x, name, arguments{exprs: args}, at)
}

// readReceiver reads an undeclared cell as the class that has the method, where that is known before the run.
func (l *lowerer) readReceiver(x tree.Expr, name string, args int, at diag.Span) tree.Expr {
	if !isCell(x) {
		return x
	}
	switch l.lib.ReadingFor(name, args) {
	case rt.AsText:
		if len(l.lib.Methods(rt.String, name)) > 0 {
			return l.readAs(x, record.String, at)
		}
	case rt.AsNumber:
		return l.readAs(x, record.Exact, at)
	case rt.AsTemporal:
		return l.Apply(at, rt.Fn1((*rt.Env).ReadTemporal).Returns(rt.Temporal.OrNull()), x)
	}
	return x
}

// presentFor returns a receiver of a known class, which throws if it is null and null lacks the method.
func (l *lowerer) presentFor(x tree.Expr, name string, at diag.Span) tree.Expr {
	if class := x.Type().Class; class == rt.Object || class == rt.Null || len(l.lib.Methods(rt.Null, name)) > 0 {
		return x
	}
	return l.notNull(x, at, func() *rt.Exception { return rt.NoSuchMethod(name, []value.Value{value.Nil}, true) })
}

func (l *lowerer) methodWith(x tree.Expr, name string, args arguments, at diag.Span) tree.Expr {
	if x.Type().Class == rt.Cell {
		x = l.readReceiver(l.presentFor(x, name, at), name, len(args.exprs), at)
	}
	if len(args.exprs) == 1 && !args.spread {
		if l.lib.ReadingFor(name, 1) == rt.AsArgument && scalarKind(x) != value.Object {
			x, args.exprs[0] = l.readBeside(x, args.exprs[0], at), l.readBeside(args.exprs[0], x, at)
		}
		if name == ops.IntDiv.Method && scalarKind(x).IsNumber() && scalarKind(args.exprs[0]).IsNumber() {
			return l.numbers(ops.IntDiv, x, args.exprs[0], at)
		}
	}
	x = l.presentFor(x, name, at)
	t := x.Type()
	class := t.Class
	if t.Never() || class == rt.Cell || class == rt.Null {
		class = rt.Object
	}
	impls, inherited := l.methodsFor(class, name)
	if t.Nullable && class != rt.Object {
		impls, inherited = append(impls, l.lib.Methods(rt.Null, name)...), false
	}
	all := args.after(x)
	l.settleFor(impls, all, at)
	possible := l.feasible(impls, all)
	falls := l.mayFallBack(class, name, args)
	if len(possible) == 0 && !falls {
		if l.hasStatic(class, name) && t.Class == class {
			return infer.Sequence{&tree.Do{X: x}}.Then(l.staticCall(class, name, args, at))
		}
		excused := l.testsTypes
		if l.unrolling != nil {
			impls, _ = l.methodsFor(rt.Object, name)
			excused = l.excuses(impls, all) || l.mayFallBack(rt.Object, name, args)
		}
		if !excused || len(l.lib.Named(rt.Method, name)) == 0 && !l.catchesMissing {
			return l.refuseMethod(t, class, name, impls, args, at)
		}
	}
	if isCell(x) && !l.testsTypes && !slices.ContainsFunc([]*rt.Class{rt.String, rt.Exact}, func(c *rt.Class) bool { return l.hasMethod(c, name) }) {
		return l.refuseMethod(t, rt.Cell, name, nil, args, at)
	}
	if slices.ContainsFunc(all.exprs, infer.IsNever) {
		return infer.Never(all.exprs...)
	}
	if inherited && !falls && !t.Nullable && t.Class == class && class != rt.Object {
		if m := l.certain(possible, all); m != nil {
			return l.invoke(m, all.exprs, at)
		}
	}
	d := l.dispatch(rt.Call{Name: name}, possible, all, at)
	if falls {
		d.Call.Otherwise, d.T = fallback, rt.Any
		d.Candidates = append(d.Candidates, fallbackImpl(name))
	}
	return d
}

// mayFallBack reports whether fallback may answer a call.
func (l *lowerer) mayFallBack(class *rt.Class, name string, args arguments) bool {
	if class.Kind() != value.Object {
		return false
	}
	if name == "getAt" || name == "putAt" {
		return len(args.exprs) > 0 && !class.Is(jcollect.MapClass) && l.mayAccept(args.exprs[0].Type(), rt.String.Type()) && !isCell(args.exprs[0])
	}
	return l.callableKeys[name] && (l.overlap(class, jcollect.MapClass) || l.hasMethod(class, "@"+name))
}

// fallbackImpl stands for fallback in the analysis of effects.
func fallbackImpl(name string) *rt.Impl {
	m := rt.Variadic(func(e *rt.Env, args []value.Value) value.Value { return fallback(e, name, args) }, rt.Any)
	rt.NewFunc(name, m).IsMutator = name == "putAt"
	return m
}

func (l *lowerer) refuseMethod(t rt.Type, class *rt.Class, name string, impls []*rt.Impl, args arguments, at diag.Span) tree.Expr {
	if t.Class == rt.Cell {
		class = rt.Cell
	}
	hint := diag.DidYouMean(name, l.memberNames(class, rt.Method))
	switch {
	case len(impls) > 0:
		return l.refuseOverload(name, impls, args, at)
	case class == rt.Object:
		return l.Refuse(at, "the method %s is unknown or not supported%s", name, hint)
	}
	return l.Refuse(at, "%s has no method %s, or rowsmith doesn't support it%s", describe(class), name, hint)
}

func (l *lowerer) hasStatic(c *rt.Class, name string) bool {
	return len(l.lib.Overloads(c, rt.Static, name)) > 0 || len(l.staticRoutines(c, name)) > 0 ||
		c.Constants != nil && (name == "values" || name == "valueOf")
}

// staticCall calls a static method that c has.
func (l *lowerer) staticCall(c *rt.Class, name string, args arguments, at diag.Span) tree.Expr {
	if routines := l.staticRoutines(c, name); len(routines) > 0 {
		return l.callRoutine(routines, args, at)
	}
	impls := l.lib.Overloads(c, rt.Static, name)
	if c.Constants != nil {
		impls = append(impls, enumStatics(c, name)...)
	}
	return l.choose(c.Simple()+"."+name, impls, args, at)
}

func enumStatics(c *rt.Class, name string) []*rt.Impl {
	switch name {
	case "values":
		return rt.NewFunc(name, rt.Fn0(func(*rt.Env) value.Value {
			return value.OfObject(jcollect.NewArray(c, false, slices.Clone(c.Constants)))
		}).Returns(jcollect.ArrayClass(c, false).Type())).Impls
	case "valueOf":
		return rt.NewFunc(name, rt.Fn1(func(_ *rt.Env, name string) value.Value { return ops.EnumValue(c, name) }).Returns(c.Type())).Impls
	}
	return nil
}
