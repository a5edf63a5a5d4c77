package groovy

import (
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

// scalarKind returns the kind of x's values other than null, or value.Object if they may differ.
func scalarKind(x tree.Expr) value.Kind {
	if t := x.Type(); !t.Never() {
		return t.Class.Kind()
	}
	return value.Object
}

func isCell(x tree.Expr) bool { return x.Type().Kind() == value.Cell }

func isText(k value.Kind) bool { return k == value.String || k == value.GString }

// mayBeCell reports whether x may give an undeclared cell.
func mayBeCell(x tree.Expr) bool { return x.Type().Class == rt.Cell || x.Type().Class == rt.Object }

// notNull returns x, which throws what fail gives if it is null. An empty field says so itself.
func (l *lowerer) notNull(x tree.Expr, at diag.Span, fail func() *rt.Exception) tree.Expr {
	if !x.Type().Nullable {
		return x
	}
	if in, ok := x.(*tree.Input); ok {
		required := *in
		required.T.Nullable, required.Fail = false, fail
		return &required
	}
	if as, ok := l.cellReads[x]; ok {
		return l.Apply(at, rt.Fn1(func(e *rt.Env, cell value.Value) value.Value {
			v := e.Read(cell, as)
			if v.IsNull() {
				panic(fail().Explain("%v", e.Blank(cell)))
			}
			return v
		}).Returns(x.Type().NotNull()), x.(*tree.Apply).Args[0])
	}
	return &tree.NotNull{X: x, Fail: fail, Site: l.Site(at)}
}

var cellClasses = map[record.Type]*rt.Class{
	record.String: rt.String, record.Integer: rt.Long, record.Number: rt.Double, record.Decimal: rt.BigDecimal,
	record.Exact: rt.Exact, record.Boolean: rt.Boolean, record.Date: rt.LocalDate, record.Time: rt.LocalTime,
	record.Timestamp: rt.Temporal,
}

// readAs reads x, if it is known to be an undeclared cell, as a type.
func (l *lowerer) readAs(x tree.Expr, as record.Type, at diag.Span) tree.Expr {
	if !isCell(x) {
		return x
	}
	t := rt.Type{Class: cellClasses[as], Nullable: as != record.String}
	if in, ok := x.(*tree.Input); ok {
		return &tree.Input{Column: in.Column, As: as, T: t, Site: in.Site}
	}
	if as == record.String {
		return infer.Retype(x, t)
	}
	read := l.Apply(at, rt.Fn1(func(e *rt.Env, cell value.Value) value.Value { return e.Read(cell, as) }).Returns(t), x)
	l.cellReads[read] = as
	return read
}

// readBeside reads x, if it is known to be an undeclared cell, as the kind of thing that other is known to be.
func (l *lowerer) readBeside(x, other tree.Expr, at diag.Span) tree.Expr {
	switch k := scalarKind(other); {
	case k.IsNumber() || other.Type().Class == rt.Number:
		return l.readAs(x, record.Exact, at)
	case isText(k) || k == value.Char:
		return l.readAs(x, record.String, at)
	}
	return x
}

// readPair is rt.Env.Pair, as far as that can be done before the run.
func (l *lowerer) readPair(x, y tree.Expr, at diag.Span) (tree.Expr, tree.Expr) {
	if !isCell(x) || !isCell(y) {
		return l.readBeside(x, y, at), l.readBeside(y, x, at)
	}
	i, j := l.columnOf(x), l.columnOf(y)
	if i < 0 || j < 0 || l.unrolling != nil {
		return x, y
	}
	settled := func(cell tree.Expr, t rt.Type) tree.Expr {
		return l.Apply(at, rt.Fn1((*rt.Env).Settle).Returns(t), cell)
	}
	switch first, second := &l.Input[i], &l.Input[j]; {
	case first.Sample.Style.Dates || second.Sample.Style.Dates: // text to +, but dates to <
	case first.Sample.Textual():
		return settled(x, rt.String.Type()), l.readAs(y, record.String, at)
	case second.Sample.Textual():
		return l.readAs(x, record.String, at), settled(y, rt.String.Type())
	case first.Sample.Mixed():
		return l.RefuseWith(diag.At(at, rt.MixedField(first))), y
	case second.Sample.Mixed():
		return x, l.RefuseWith(diag.At(at, rt.MixedField(second)))
	case first.Sample.Numeric() && second.Sample.Numeric():
		return settled(x, rt.Exact.OrNull()), settled(y, rt.Exact.OrNull())
	}
	return x, y
}

// columnOf returns the one column that a cell comes from, or -1.
func (l *lowerer) columnOf(x tree.Expr) int {
	switch x := x.(type) {
	case *tree.Input:
		return x.Column
	case *tree.Get:
		if v := l.variables[x.Var]; v != nil && v.column > 0 {
			return v.column - 1
		}
	}
	return -1
}

// interpolated returns x as a GString shows it.
func (l *lowerer) interpolated(x tree.Expr, at diag.Span) tree.Expr {
	if scalarKind(x) != value.Object {
		return l.text(x, at)
	}
	return l.Apply(at, rt.Fn1(ops.Interpolated), x)
}

// text returns what Groovy's toString gives for x.
func (l *lowerer) text(x tree.Expr, at diag.Span) tree.Expr {
	if x = l.readAs(x, record.String, at); isText(x.Type().Kind()) {
		return x
	}
	return l.Apply(at, rt.Fn1(ops.Text), x)
}

// truth returns x by Groovy truth.
func (l *lowerer) truth(x tree.Expr, at diag.Span) tree.Expr {
	switch k := x.Type().Kind(); {
	case k == value.Bool:
		return x
	case k == value.Int || k == value.Long:
		return not(&tree.Compare{Is: tree.Equal, X: x, Y: zeroOf(x.Type())})
	case isText(scalarKind(x)): // null reads as empty
		return not(&tree.Compare{Is: tree.Equal, X: infer.Retype(x, x.Type().NotNull()), Y: infer.Text("")})
	case infer.IsNever(x):
		return &tree.Retype{X: x, T: rt.Boolean.Type()}
	}
	return l.Apply(at, rt.Fn1(ops.Truth), x)
}

func (l *lowerer) test(x syntax.Expr) tree.Expr { return l.truth(l.expr(x), x.Span()) }

func not(x tree.Expr) tree.Expr {
	if inner, ok := x.(*tree.Not); ok {
		return inner.X
	}
	return &tree.Not{X: x}
}

// numeric converts a number or a character that isn't null.
func (l *lowerer) numeric(x tree.Expr, to value.Kind, at diag.Span) tree.Expr {
	if x.Type().Kind() == to || infer.IsNever(x) {
		return x
	}
	return &tree.Numeric{X: x, T: rt.KindClass(to).Type(), Site: l.Site(at)}
}

// converted returns the type of x once it is converted to a declared type.
func converted(x tree.Expr, to rt.Type) rt.Type {
	to.Nullable = to.Nullable && (x.Type().Nullable || mayBeCell(x) && to.Class != rt.String)
	return to
}

// conversion calls a function that gives its argument, or a new value made from it.
func (l *lowerer) conversion(x tree.Expr, to rt.Type, at diag.Span, convert func(*rt.Env, value.Value) value.Value) tree.Expr {
	m := rt.Fn1(convert).Returns(converted(x, to))
	rt.NewFunc("a conversion", m).GivesReceiver = true
	return l.Apply(at, m, x)
}

// cast converts x as assigning it to a variable of a declared type does.
func (l *lowerer) cast(x tree.Expr, to rt.Type, at diag.Span) tree.Expr {
	if isRow(x) && jcollect.MapClass.Is(to.Class) {
		return x
	}
	x = l.plain(x, at)
	want := to.Class.Kind()
	switch {
	case to.Class == rt.Null:
		return infer.Sequence{&tree.Do{X: x}}.Then(infer.Null())
	case want == value.String:
		x = l.readAs(x, record.String, at)
	case want == value.Decimal:
		x = l.readAs(x, record.Decimal, at)
	case want == value.Double:
		x = l.readAs(x, record.Exact, at)
	}
	if k := scalarKind(x); !to.Nullable && k.IsNumber() && want.IsNumber() {
		x = l.notNull(x, at, func() *rt.Exception { return ops.NullPrimitive(to.Class) })
	}
	switch k := x.Type().Kind(); {
	case x.Type().Within(to) && to.Class != rt.Comparator: // a closure changes when it becomes one
		return x
	case k == value.GString && want == value.String:
		return infer.Retype(x, rt.String.Type())
	case (k.IsNumber() || k == value.Char) && want.IsNumber(), k.IsInteger() && want == value.Char && k >= value.Int:
		return l.numeric(x, want, at)
	}
	return l.conversion(x, to, at, func(e *rt.Env, v value.Value) value.Value { return ops.CastTo(e, v, to) })
}

// castExpr lowers (T) x and x as T.
func (l *lowerer) castExpr(n *syntax.Cast) tree.Expr {
	x, to, at := l.expr(n.X), l.resolveType(n.Type), n.At
	want, k := to.Class.Kind(), x.Type().Kind()
	switch {
	case n.As && isText(scalarKind(x)) && want >= value.Int && want.IsNumber():
		if !to.Nullable {
			x = l.notNull(x, at, func() *rt.Exception { return rt.NullFor(to.Class) })
		}
		return l.guarded(x, true, at, func(x tree.Expr) tree.Expr { return l.method(x, ops.TextParsers[want], nil, at) })
	case !mayBeCell(x) && (!n.As || x.Type().Within(to) || k.IsNumber() && k != value.Float && want.IsNumber()):
		return l.cast(x, to, at)
	case isCell(x) && (want == value.String || want == value.Decimal):
		return l.cast(x, to, at)
	}
	return l.conversion(x, to, at, func(e *rt.Env, v value.Value) value.Value {
		if v.Kind() == value.Cell && want.IsNumber() {
			if made := ops.CellAsNumber(e, v, to.Class); !made.IsNull() {
				return made
			}
		} else if n.As {
			made := ops.As(e, v, to.Class)
			if v.IsNull() && !to.Nullable && want != value.Bool {
				panic(rt.NullFor(to.Class))
			}
			if !made.IsNull() {
				v = made
			}
		}
		return ops.CastTo(e, v, to)
	})
}

// argument converts x as passing it to a parameter does.
func (l *lowerer) argument(x tree.Expr, to rt.Type, at diag.Span) tree.Expr {
	want := to.Class.Kind()
	switch {
	case x.Type().Within(to):
		return x
	case want == value.String || to.Class == rt.CharSequence:
		x = l.readAs(x, record.String, at)
	case want.IsNumber() || to.Class == rt.Number:
		x = l.readAs(x, record.Exact, at)
	}
	if !to.Nullable {
		x = l.notNull(x, at, func() *rt.Exception { return rt.NullFor(to.Class) })
	}
	switch k := x.Type().Kind(); {
	case x.Type().Within(to):
		return x
	case k == value.GString && want == value.String:
		return infer.Retype(x, rt.String.Type())
	case k.IsNumber() && want.IsNumber() && k < want:
		return l.numeric(x, want, at)
	}
	return l.conversion(x, to, at, func(e *rt.Env, v value.Value) value.Value { return rt.Convert(e, v, to) })
}
