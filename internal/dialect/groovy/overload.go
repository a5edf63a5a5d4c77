package groovy

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// arguments is the lowered arguments of a call. If spread is set, the last is an array of any number of them.
type arguments struct {
	exprs  []tree.Expr
	spread bool
}

func (a arguments) after(receiver tree.Expr) arguments {
	return arguments{append([]tree.Expr{receiver}, a.exprs...), a.spread}
}

func (a arguments) String() string {
	names := make([]string, len(a.exprs))
	for i, x := range a.exprs {
		names[i] = x.Type().String()
	}
	return strings.Join(names, ", ")
}

// overlap reports whether some object may be an instance of both classes.
func (l *lowerer) overlap(a, b *rt.Class) bool {
	if a.Kind() != value.Object {
		return a.Is(b)
	}
	return a.Is(b) || b.Is(a) || b.Kind() == value.Object && slices.ContainsFunc(l.descendantsOf(a), func(c *rt.Class) bool { return c.Is(b) })
}

// descendantsOf returns the classes that are c or inherit from it.
func (l *lowerer) descendantsOf(c *rt.Class) []*rt.Class {
	if l.descendants == nil {
		l.descendants = map[*rt.Class][]*rt.Class{}
		l.lib.AnyClass(func(class *rt.Class) bool {
			for _, ancestor := range class.Ancestors() {
				l.descendants[ancestor] = append(l.descendants[ancestor], class)
			}
			return false
		})
	}
	return l.descendants[c]
}

// mayAccept reports whether some value of type t suits a parameter.
func (l *lowerer) mayAccept(t, param rt.Type) bool {
	switch {
	case t.Never() || t.Class == rt.Object || t.Nullable && param.Nullable:
		return true
	case t.Class == rt.Number && param.Class.Kind().IsNumber():
		return true
	case rt.Cost(t.Class, param) != rt.Impossible || l.overlap(t.Class, param.Class):
		return true
	}
	return t.Class.Kind() == value.Object && slices.ContainsFunc(l.descendantsOf(t.Class), func(c *rt.Class) bool { return rt.Cost(c, param) != rt.Impossible })
}

// feasible returns the overloads that some values of the arguments' types would suit.
func (l *lowerer) feasible(impls []*rt.Impl, args arguments) []*rt.Impl {
	return slices.DeleteFunc(slices.Clone(impls), func(m *rt.Impl) bool {
		if args.spread {
			return false
		}
		if !m.Fits(len(args.exprs)) {
			return true
		}
		for i, x := range args.exprs {
			isReceiver := i == 0 && m.Func.Role == rt.Method
			if !isReceiver && !l.mayAccept(x.Type(), m.Param(i)) && !l.maySpread(m, args, i) {
				return true
			}
		}
		return false
	})
}

// maySpread reports whether argument i may be an array that stands for m's variadic ones.
func (l *lowerer) maySpread(m *rt.Impl, args arguments, i int) bool {
	t := args.exprs[i].Type()
	return m.Variadic && i == len(m.Params)-1 && i == len(args.exprs)-1 && !t.Never() && l.overlap(t.Class, rt.Array)
}

// certain returns the overload that every value of the arguments' types would choose, or nil.
func (l *lowerer) certain(impls []*rt.Impl, args arguments) *rt.Impl {
	if args.spread || len(impls) == 0 {
		return nil
	}
	chosen := impls[0]
	if len(impls) > 1 {
		if l.castsAmong(args) != nil {
			return nil
		}
		chosen = l.pickByType(impls, args.exprs)
	}
	if chosen != nil && len(args.exprs) > 0 && l.maySpread(chosen, args, len(args.exprs)-1) {
		return nil
	}
	return chosen
}

// castsAmong returns, by position, the classes that arguments were cast to.
func (l *lowerer) castsAmong(args arguments) (casts map[int]*rt.Class) {
	for i, x := range args.exprs {
		if class := l.casts[x]; class != nil {
			if casts == nil {
				casts = map[int]*rt.Class{}
			}
			casts[i] = class
		}
	}
	return casts
}

func (l *lowerer) pickByType(impls []*rt.Impl, args []tree.Expr) *rt.Impl {
	// open is the one argument that may be of a subclass, or -1.
	classes, open := make([]*rt.Class, len(args)), -1
	for i, x := range args {
		classes[i] = x.Type().Class
		decides := slices.ContainsFunc(impls, func(m *rt.Impl) bool { return m.Param(i) != impls[0].Param(i) })
		isReceiver := i == 0 && impls[0].Func.Role == rt.Method
		switch {
		case isReceiver:
		case !decides:
			classes[i] = impls[0].Param(i).Class
		case classes[i].Kind() == value.Object && classes[i] != rt.ClosureClass:
			if open >= 0 || classes[i] == rt.Object || slices.ContainsFunc(args, func(x tree.Expr) bool { return x.Type().Nullable }) {
				return nil
			}
			open = i
		}
	}
	chosen := rt.Pick(impls, classes)
	if open >= 0 {
		subclasses := l.descendantsOf(classes[open])
		if len(subclasses) == 0 || slices.ContainsFunc(subclasses, func(c *rt.Class) bool {
			classes[open] = c
			return c.Kind() != value.Object || rt.Pick(impls, classes) != chosen
		}) {
			return nil
		}
	}
	for i, x := range args {
		if !x.Type().Nullable {
			continue
		}
		withNull := slices.Clone(classes)
		withNull[i] = rt.Null
		if other := rt.Pick(impls, withNull); other != nil && other != chosen && other.Param(i).Nullable {
			return nil
		}
	}
	return chosen
}

// settleFor settles the undeclared cells for which the script's own overloads take both a number and text.
func (l *lowerer) settleFor(impls []*rt.Impl, args arguments, at diag.Span) {
	for i, x := range args.exprs {
		takes := func(is func(*rt.Class) bool) bool {
			return slices.ContainsFunc(impls, func(m *rt.Impl) bool {
				return m.Source != nil && m.Fits(len(args.exprs)) && is(m.Param(i).Class)
			})
		}
		if mayBeCell(x) && takes(rt.String.Is) && takes(func(c *rt.Class) bool { return c.Is(rt.Number) }) {
			args.exprs[i] = l.conversion(x, rt.Any, at, (*rt.Env).Settle)
		}
	}
}

// choose calls the best of a set of overloads: now if the types settle which, and otherwise at run time.
func (l *lowerer) choose(name string, impls []*rt.Impl, args arguments, at diag.Span) tree.Expr {
	l.settleFor(impls, args, at)
	possible := l.feasible(impls, args)
	switch {
	case slices.ContainsFunc(args.exprs, infer.IsNever):
		return infer.Never(args.exprs...)
	case len(possible) == 0 && !l.excuses(impls, args):
		return l.refuseOverload(name, impls, args, at)
	}
	if m := l.certain(possible, args); m != nil {
		return l.invoke(m, args.exprs, at)
	}
	return l.dispatch(rt.Call{Name: name, Impls: impls}, possible, args, at)
}

// invoke calls an overload that has been chosen.
func (l *lowerer) invoke(m *rt.Impl, args []tree.Expr, at diag.Span) tree.Expr {
	l.checkConstants([]*rt.Impl{m}, args, at)
	converted := make([]tree.Expr, len(args))
	for i, x := range args {
		converted[i] = l.argument(x, m.Param(i), at)
	}
	if f, ok := m.Source.(*tree.Func); ok && !m.Variadic && m.Func.Role != rt.Constructor && !slices.ContainsFunc(converted, infer.IsNever) {
		return &tree.Call{Func: f, Args: converted, Site: l.Site(at)}
	}
	return l.Apply(at, m, converted...)
}

func (l *lowerer) dispatch(call rt.Call, possible []*rt.Impl, args arguments, at diag.Span) *tree.Dispatch {
	l.checkConstants(possible, args.exprs, at)
	call.Cast = l.castsAmong(args)
	d := &tree.Dispatch{Call: call, Candidates: possible, Args: args.exprs, Spread: args.spread, Site: l.Site(at)}
	for _, m := range possible {
		d.T = d.T.Join(m.Result)
	}
	return d
}

// checkConstants refuses a constant argument, such as a pattern, that none of the overloads supports.
func (l *lowerer) checkConstants(impls []*rt.Impl, args []tree.Expr, at diag.Span) {
	for i, x := range args {
		if widened, ok := x.(*tree.Retype); ok {
			x = widened.X
		}
		c, ok := x.(*tree.Const)
		if !ok || c.Value.Kind() != value.String {
			continue
		}
		var err error
		for _, m := range impls {
			if !m.Fits(len(args)) || rt.Cost(rt.String, m.Param(i)) == rt.Impossible {
				continue
			}
			if err = nil; m.Checks[i] != nil {
				err = m.Checks[i](c.Value.Str())
			}
			if err == nil {
				break
			}
		}
		if err != nil {
			l.RefuseWith(diag.At(at, err))
		}
	}
}

func (l *lowerer) refuseOverload(name string, impls []*rt.Impl, args arguments, at diag.Span) tree.Expr {
	const most = 6
	err := diag.Errorf(at, "%s can't be called with (%s), or rowsmith doesn't support that", name, args)
	var forms []string
	for _, m := range impls {
		if form := "(" + m.ParamList() + ")"; !slices.Contains(forms, form) && len(forms) < most {
			forms = append(forms, form)
		}
	}
	return l.RefuseWith(err.Hint("it takes %s", strings.Join(forms, " or ")))
}

// methodsFor returns the overloads that an instance of c, or of any subclass, may have. inherited says that
// they are the same for all of those.
func (l *lowerer) methodsFor(c *rt.Class, name string) (impls []*rt.Impl, inherited bool) {
	impls, inherited = l.lib.Methods(c, name), true
	if c.Kind() != value.Object {
		return impls, true
	}
	for _, f := range l.lib.Named(rt.Method, name) {
		if !c.Is(f.Class) && l.overlap(c, f.Class) {
			impls, inherited = append(impls, f.Impls...), false
		}
	}
	return impls, inherited
}

// hasMethod reports whether an instance of c may have any of the named methods.
func (l *lowerer) hasMethod(c *rt.Class, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		impls, _ := l.methodsFor(c, name)
		return len(impls) > 0
	})
}

// memberNames lists the members that an instance of c may have, for hints.
func (l *lowerer) memberNames(c *rt.Class, role rt.Role) (names []string) {
	for _, f := range l.lib.Funcs() {
		switch {
		case f.Role != role:
		case role == rt.Global, c == rt.Cell && (rt.String.Is(f.Class) || rt.Exact.Is(f.Class) || rt.LocalDate.Is(f.Class)),
			c.Is(f.Class), role == rt.Method && f.Class.Is(c):
			names = append(names, f.Name)
		}
	}
	return names
}

func describe(c *rt.Class) string {
	if c == rt.Cell {
		return "a field, whether read as text, a number or a date,"
	}
	return c.Simple()
}

// fallback is what a call does when the receiver has no such method: call a closure that it holds by that name,
// or take a subscript as a property's name.
func fallback(e *rt.Env, name string, args []value.Value) value.Value {
	_, isMap := args[0].Object().(*jcollect.Map)
	switch {
	case args[0].Kind() != value.Object:
	case name == "getAt" && len(args) == 2 && args[1].Kind().IsText():
		return ops.Property(e, args[0], args[1].Str())
	case name == "putAt" && len(args) == 3 && args[1].Kind().IsText():
		ops.SetProperty(e, args[0], args[1].Str(), args[2])
		return value.Nil
	case isMap || e.Responds(args[0], "@"+name):
		if closure, ok := ops.Property(e, args[0], name).Object().(*rt.Closure); ok {
			return closure.Call(args[1:])
		}
	}
	panic(rt.NoSuchMethod(name, args, true))
}
