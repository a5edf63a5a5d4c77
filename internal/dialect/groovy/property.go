package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// guarded lowers what use makes of x; if safe is set, only when x isn't null.
func (l *lowerer) guarded(x tree.Expr, safe bool, at diag.Span, use func(tree.Expr) tree.Expr) tree.Expr {
	if !safe || !x.Type().Nullable {
		return use(x)
	}
	var s infer.Sequence
	var result tree.Expr
	x = s.Hold(x)
	l.Perhaps(func() { result = l.plain(use(&tree.Retype{X: x, T: x.Type().NotNull()}), at) })
	return s.Then(infer.Cond(&tree.IsNull{X: x}, infer.Null(), result))
}

// selecting lowers what use makes of x after a dot, a ?. or a *.
func (l *lowerer) selecting(x tree.Expr, selector *syntax.Selector, use func(tree.Expr) tree.Expr) tree.Expr {
	at := selector.NameSpan
	if !selector.Spread {
		return l.guarded(x, selector.Safe, at, use)
	}
	x = l.plain(x, at)
	element := l.elementType(x)
	return l.guarded(x, true, at, func(all tree.Expr) tree.Expr {
		var s infer.Sequence
		var each tree.Expr
		results := s.Hold(l.listOf(nil, nil, at))
		s = append(s, l.forEach(all, element, nil, at, func(item tree.Expr) []tree.Stmt {
			each = l.guarded(item, true, at, use)
			add := rt.Fn2(func(e *rt.Env, list, v value.Value) bool { return list.Object().(*jcollect.List).Add(e, v) })
			rt.NewFunc("*.", add).Mutates()
			return infer.Do(l.Apply(at, add, results, l.plain(each, at)))
		})...)
		made := s.Then(results)
		l.elements[made] = each.Type()
		return made
	})
}

func (l *lowerer) property(n *syntax.Property) tree.Expr {
	if c := l.classNamed(n); c != nil {
		return infer.Constant(value.OfObject(c))
	}
	if p := l.namedPlace(n); p != nil {
		return p.get()
	}
	if refused := l.unknownPath(n); refused != nil {
		return refused
	}
	if c := l.classNamed(n.X); c != nil && n.Dynamic == nil && !n.Spread {
		if n.Name == "class" {
			return infer.Constant(value.OfObject(c))
		}
		if !l.hasMethod(rt.ClassClass, ops.Getters(n.Name)...) {
			return l.Refuse(n.NameSpan, "%s has no constant or property %s, or rowsmith doesn't support it%s",
				c.Simple(), n.Name, diag.DidYouMean(n.Name, l.memberNames(c, rt.Constant)))
		}
	}
	x := l.operand(n.X)
	if n.Safe && mayBeCell(x) && !l.hasMethod(rt.String, ops.Getters(n.Name)...) {
		x = l.blankAsNull(x, rt.NotCell, n.NameSpan)
	}
	return l.selecting(x, &n.Selector, func(x tree.Expr) tree.Expr {
		var s infer.Sequence
		if n.Dynamic != nil {
			x = s.Hold(x)
		}
		p := l.selectedPlace(&s, x, n)
		return s.Then(p.get())
	})
}

// namedPlace returns a property that needs no object: a static one, or one of this. It returns nil for any other.
func (l *lowerer) namedPlace(n *syntax.Property) *place {
	if n.Dynamic != nil || n.Spread {
		return nil
	}
	if c := l.classNamed(n.X); c != nil {
		return l.staticPlace(c, n.Name, n.NameSpan)
	}
	switch {
	case !l.isBuiltIn(n.X, "this") && !l.isBuiltIn(n.X, "super"):
		return nil
	case l.fn.this != nil && l.isBuiltIn(n.X, "super"):
		return l.superPlace(n.Name, n.NameSpan)
	case l.fn.class != nil:
		return l.memberPlace(n.Name, n.NameSpan)
	case l.state[n.Name] != nil:
		return l.variablePlace(l.state[n.Name], n.NameSpan)
	case n.Name == "data" || n.Name == "binding" || n.Name == "class" || n.Name == "metaClass":
		return nil
	}
	return l.variablePlace(l.binding(n.Name), n.NameSpan)
}

// staticPlace returns a constant, a static field or a static property of a class, or nil.
func (l *lowerer) staticPlace(c *rt.Class, name string, at diag.Span) *place {
	if v := l.staticField(c, name); v != nil {
		return l.variablePlace(v, at)
	}
	p := &place{set: func(tree.Expr) tree.Expr { return l.Refuse(at, "%s.%s can't be assigned", c.Simple(), name) }}
	if found := l.lib.Overloads(c, rt.Constant, name); found != nil {
		p.get = func() tree.Expr { return infer.Constant(found[0].Call(nil, nil)) }
		return p
	}
	for _, getter := range ops.Getters(name) {
		if l.hasStatic(c, getter) {
			p.get = func() tree.Expr { return l.staticCall(c, getter, arguments{}, at) }
			return p
		}
	}
	return nil
}

func (l *lowerer) selectedPlace(s *infer.Sequence, x tree.Expr, n *syntax.Property) *place {
	at := n.NameSpan
	switch {
	case n.Dynamic != nil && isRow(x):
		return l.fieldPlace(s, n.Dynamic)
	case n.Dynamic != nil:
		return l.lookupPlace(x, s.Hold(l.text(l.expr(n.Dynamic), at)), at)
	case n.Direct:
		return &place{
			get: func() tree.Expr { return l.method(x, "@"+n.Name, nil, at) },
			set: l.assigning(at, func(to tree.Expr) tree.Expr { return l.method(x, "@"+n.Name, []tree.Expr{to}, at) }),
		}
	case n.Name == "metaClass":
		l.Refuse(at, "metaClass is not supported")
	}
	return l.propertyPlace(x, n.Name, at)
}

// lookupPlace returns the property whose owner's class, or whose name, is only known at run time.
func (l *lowerer) lookupPlace(x, name tree.Expr, at diag.Span) *place {
	return &place{
		get: func() tree.Expr { return l.Apply(at, rt.Fn2(ops.Property), x, name) },
		set: l.assigning(at, func(to tree.Expr) tree.Expr {
			m := rt.Proc3(ops.SetProperty)
			rt.NewFunc("an assignment", m).Mutates()
			return l.Apply(at, m, x, name, to)
		}),
	}
}

func (l *lowerer) propertyPlace(x tree.Expr, name string, at diag.Span) *place {
	if isRow(x) {
		return l.namedField(name, at)
	}
	p := l.lookupPlace(x, infer.Text(name), at)
	set := p.set
	p.get = func() tree.Expr { return l.propertyOf(x, name, at) }
	p.set = func(to tree.Expr) tree.Expr {
		if t := x.Type(); l.isClosed(t) && !l.hasMethod(t.Class, append(ops.Setters(name), ops.Getters(name)...)...) {
			l.refuseProperty(t.Class, name, at)
		}
		if f := l.plainProperty(x.Type().Class, name); f != nil && !x.Type().Nullable {
			return l.assigning(at, func(to tree.Expr) tree.Expr {
				return &tree.SetMember{X: x, Index: f.index, To: l.cast(to, f.typ, at)}
			})(to)
		}
		if setter := l.soleSetter(x.Type(), name); setter != nil && to.Type().Within(setter.Param(1)) {
			return l.assigning(at, func(to tree.Expr) tree.Expr { return l.method(x, setter.Func.Name, []tree.Expr{to}, at) })(to)
		}
		return set(to)
	}
	return p
}

// soleSetter returns the one method of a library that assigning a property of any value of type t calls, or nil.
func (l *lowerer) soleSetter(t rt.Type, name string) *rt.Impl {
	if !l.isClosed(t) || t.Nullable || l.ownClass(t.Class) != nil {
		return nil
	}
	if impls, inherited := l.methodsFor(t.Class, ops.Setters(name)[0]); inherited && len(impls) == 1 && len(impls[0].Params) == 2 && !impls[0].Variadic {
		return impls[0]
	}
	return nil
}

// isClosed reports whether the properties that a value of type t has are known before the run.
func (l *lowerer) isClosed(t rt.Type) bool {
	return !t.Never() && !l.testsTypes && t.Class != rt.Null && t.Class != rt.Cell && !t.Class.Is(rt.Array) &&
		!l.overlap(t.Class, jcollect.MapClass) && !l.overlap(t.Class, jcollect.CollectionClass)
}

func (l *lowerer) propertyOf(x tree.Expr, name string, at diag.Span) tree.Expr {
	if isRow(x) {
		return l.namedField(name, at).get()
	}
	getters := ops.Getters(name)
	if isCell(x) && name != "class" && l.hasMethod(rt.String, getters...) {
		x = l.readAs(x, record.String, at)
	}
	t := x.Type()
	switch {
	case t.Never():
		return x
	case t.Class.Is(rt.Array) && name == "length":
		return l.Apply(at, rt.Fn2(ops.Property).Returns(rt.Integer.Type()), x, infer.Text(name))
	case t.Class == rt.Cell || t.Class == rt.Null || l.overlap(t.Class, jcollect.MapClass):
		if t.Class == rt.Cell && !l.testsTypes && !l.hasMethod(rt.Temporal, getters...) {
			return l.refuseProperty(rt.Cell, name, at)
		}
	case ops.Accessor(l.lib, t.Class, getters, 0) != "":
		x = l.notNull(x, at, func() *rt.Exception {
			return rt.Errorf(rt.NullPointer, "Cannot get property '%s' on null object", name)
		})
		return l.method(x, ops.Accessor(l.lib, t.Class, getters, 0), nil, at)
	case l.staticPlace(t.Class, name, at) != nil:
		return infer.Sequence{&tree.Do{X: x}}.Then(l.staticPlace(t.Class, name, at).get())
	case l.isClosed(t) && !l.hasMethod(t.Class, getters...):
		return l.refuseProperty(t.Class, name, at)
	}
	return l.lookupPlace(x, infer.Text(name), at).get()
}

func (l *lowerer) refuseProperty(c *rt.Class, name string, at diag.Span) tree.Expr {
	methods := l.memberNames(c, rt.Method)
	var properties []string
	for _, method := range methods {
		properties = append(properties, ops.PropertyName(method))
	}
	err := diag.Errorf(at, "%s has no property %s, or rowsmith doesn't support it%s", describe(c), name, diag.DidYouMean(name, properties))
	if slices.Contains(methods, name) {
		err = err.Hint("to call the method, write %s()", name)
	}
	return l.RefuseWith(err)
}

// blankAsNull returns x, or null if it is a cell that is empty, or that a method reads as null.
func (l *lowerer) blankAsNull(x tree.Expr, reading rt.CellReading, at diag.Span) tree.Expr {
	m := rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return e.Beside(e.ReadFor(reading, v), value.Nil) }).Returns(x.Type().Class.OrNull())
	rt.NewFunc("?.", m).GivesReceiver = true
	return l.Apply(at, m, x)
}

func (l *lowerer) index(n *syntax.Index) tree.Expr {
	return l.guarded(l.operand(n.X), n.Safe, n.OpSpan, func(x tree.Expr) tree.Expr {
		if isRow(x) && len(n.Args) == 1 {
			var s infer.Sequence
			p := l.fieldPlace(&s, n.Args[0])
			return s.Then(p.get())
		}
		return l.subscript(l.plain(x, n.At), l.subscriptOf(n), n.OpSpan)
	})
}

func (l *lowerer) subscriptOf(n *syntax.Index) tree.Expr {
	if len(n.Args) == 1 {
		if _, spread := n.Args[0].(*syntax.Spread); !spread {
			return l.expr(n.Args[0])
		}
	}
	return l.list(n.Args, n.OpSpan)
}

func (l *lowerer) subscript(x, i tree.Expr, at diag.Span) tree.Expr {
	element := l.elementType(x)
	found := l.method(x, "getAt", []tree.Expr{i}, at)
	if !i.Type().Kind().IsInteger() || found.Type() != rt.Any || element.Never() {
		return found
	}
	// Past its end a list gives null, where an array throws.
	element.Nullable = element.Nullable || !x.Type().Class.Is(rt.Array)
	return infer.Retype(found, element)
}

func (l *lowerer) indexPlace(s *infer.Sequence, x tree.Expr, n *syntax.Index) *place {
	if isRow(x) && len(n.Args) == 1 {
		return l.fieldPlace(s, n.Args[0])
	}
	at := n.OpSpan
	i := s.Hold(l.subscriptOf(n))
	return &place{
		get: func() tree.Expr { return l.subscript(x, i, at) },
		set: l.assigning(at, func(to tree.Expr) tree.Expr { return l.method(x, "putAt", []tree.Expr{i, to}, at) }),
	}
}
