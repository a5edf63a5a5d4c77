package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/gdk/gregex"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) unary(n *syntax.Unary) tree.Expr {
	if n.Op == "!" {
		return not(l.test(n.X))
	}
	x := l.expr(n.X)
	if n.Op == "~" {
		if _, literal := n.X.(*syntax.String); literal || isText(scalarKind(x)) {
			return l.choose(gregex.Compile.Name, gregex.Compile.Impls, arguments{exprs: []tree.Expr{x}}, n.At)
		}
		return l.Apply(n.At, rt.Fn1(ops.Complement), x)
	}
	x = l.readAs(x, record.Exact, n.At)
	m := rt.Fn1(ops.Negate)
	if n.Op == "+" {
		m = rt.Fn1(ops.Positive)
	}
	if scalarKind(x).IsNumber() || x.Type().Class == rt.Number {
		m.Returns(x.Type().NotNull())
	}
	return l.Apply(n.At, m, x)
}

func (l *lowerer) binary(n *syntax.Binary) tree.Expr {
	switch n.Op {
	case "&&", "||":
		logic := &tree.Logic{Or: n.Op == "||", X: l.test(n.X)}
		l.Perhaps(func() { logic.Y = l.test(n.Y) })
		return logic
	case "?:":
		return l.elvis(l.expr(n.X), n.Y, n.OpSpan)
	case "<<":
		x := l.operand(n.X)
		if isRow(x) {
			return l.putAllFields(x, n.Y, n.OpSpan)
		}
		return l.operate(n.Op, x, l.expr(n.Y), n.OpSpan)
	}
	x, y := l.expr(n.X), l.expr(n.Y)
	if relation, ok := relations[n.Op]; ok {
		return l.relate(n, relation, x, y)
	}
	return l.operate(n.Op, x, y, n.OpSpan)
}

func (l *lowerer) elvis(x tree.Expr, otherwise syntax.Expr, at diag.Span) tree.Expr {
	var y tree.Expr
	l.Perhaps(func() { y = l.expr(otherwise) })
	if x = l.readBeside(x, y, at); mayBeCell(x) && !isCell(y) {
		var s infer.Sequence
		return l.elvisOfCell(&s, s.Hold(x), y, otherwise, at)
	}
	if scalarKind(x) == value.Exact && y.Type().Kind().IsInteger() {
		y = l.numeric(y, value.Exact, at)
	}
	var s infer.Sequence
	x = s.Hold(x)
	return s.Then(infer.Cond(l.truth(x, at), infer.Retype(x, x.Type().NotNull()), y))
}

// elvisOfCell is x ?: y where x may be a cell. y isn't evaluated unless it is needed, so only a literal says how
// to read the cell.
func (l *lowerer) elvisOfCell(s *infer.Sequence, x, y tree.Expr, written syntax.Expr, at diag.Span) tree.Expr {
	as, isLiteral := record.String, true
	switch written.(type) {
	case *syntax.Number:
		as = record.Exact
	case *syntax.String, *syntax.GString:
	default:
		isLiteral = false
	}
	if isLiteral {
		x = s.Hold(l.conversion(x, rt.Any, at, func(e *rt.Env, v value.Value) value.Value { return e.Read(v, as) }))
	}
	return s.Then(infer.Cond(l.truth(x, at), infer.Retype(x, x.Type().NotNull()), y))
}

// operate lowers a binary operator that evaluates both sides and is not a relation.
func (l *lowerer) operate(op string, x, y tree.Expr, at diag.Span) tree.Expr {
	switch op {
	case "=~":
		return l.choose(gregex.Find.Name, gregex.Find.Impls, arguments{exprs: []tree.Expr{x, y}}, at)
	case "==~":
		return l.choose(gregex.Match.Name, gregex.Match.Impls, arguments{exprs: []tree.Expr{x, y}}, at)
	case "in":
		return l.in(x, y, at)
	case "!in":
		return not(l.truth(l.in(x, y, at), at))
	case "===":
		return l.identical(x, y, at)
	case "!==":
		return not(l.truth(l.identical(x, y, at), at))
	case "<=>":
		x, y = l.readPair(x, y, at)
		return l.order(x, y, at)
	case "**":
		return l.dynamically(rt.Fn2(ops.Power), l.readAs(x, record.Exact, at), y, at)
	}
	i := slices.IndexFunc(ops.Operators, func(o *ops.Operator) bool { return o.Symbol == op })
	return l.arithmetic(ops.Operators[i], x, y, at)
}

func (l *lowerer) in(x, label tree.Expr, at diag.Span) tree.Expr {
	return l.Apply(at, rt.Fn2(func(e *rt.Env, v, label value.Value) bool { return ops.IsCase(e, label, v) }), x, label)
}

// identical is ===. Sharing one object among rows would show here, so its operands count as changed.
func (l *lowerer) identical(x, y tree.Expr, at diag.Span) tree.Expr {
	m := rt.Fn2(ops.Identical).Takes(1, rt.Comparable.OrNull())
	rt.NewFunc("===", m).Mutates()
	return l.Apply(at, m, x, y)
}

func (l *lowerer) arithmetic(o *ops.Operator, x, y tree.Expr, at diag.Span) tree.Expr {
	if infer.IsNever(x) || infer.IsNever(y) {
		return infer.Never(x, y)
	}
	if t := x.Type(); t.Class.Kind() == value.Object && !rt.Integer.Is(t.Class) && !rt.String.Is(t.Class) && !t.Class.Is(rt.Temporal) && !t.Nullable {
		return l.method(x, o.Method, []tree.Expr{y}, at)
	}
	x, y = l.readOperands(o, x, y, at)
	kx, ky := scalarKind(x), scalarKind(y)
	switch {
	case infer.IsNever(x) || infer.IsNever(y):
		return infer.Never(x, y)
	case o.Takes(kx) && o.Takes(ky):
		return l.numbers(o, x, y, at)
	case o == ops.Add && (isText(x.Type().Kind()) || ops.Concatenates(kx, y.Type().Kind())):
		class := rt.String
		if x.Type().Nullable && !isText(y.Type().Kind()) || kx == value.GString && (x.Type().Nullable || y.Type().Kind() == value.Object) {
			break
		}
		if ops.ConcatKind(kx, ky) == value.GString {
			class = rt.GString
		}
		return l.Concat([]tree.Expr{l.text(x, at), l.text(y, at)}, class, at)
	case o != ops.Add && isText(x.Type().Kind()) && !mayBeCell(y):
		return l.method(x, o.Method, []tree.Expr{y}, at)
	}
	m := o.Impl()
	f := rt.NewFunc(o.Symbol, m)
	f.IsMutator, f.GivesReceiver = o == ops.ShiftLeft, true
	if o == ops.Add && kx == value.String {
		return l.Apply(at, m.Returns(rt.String.Type()), x, y)
	}
	if o != ops.Add && o != ops.Sub && x.Type().Class.Is(rt.Number) {
		m.Returns(rt.Number.Type())
	}
	return l.dynamically(m, x, y, at)
}

// dynamically applies an operator by the classes that its operands turn out to have.
func (l *lowerer) dynamically(m *rt.Impl, x, y tree.Expr, at diag.Span) tree.Expr {
	if !infer.IsNever(x) && !infer.IsNever(y) && x.Type().Class.Is(rt.Number) && y.Type().Class.Is(rt.Number) {
		m.Returns(rt.Number.Type())
	}
	return l.Apply(at, m, x, y)
}

// readOperands reads undeclared cells as o uses them, where the other operand's type is known.
func (l *lowerer) readOperands(o *ops.Operator, x, y tree.Expr, at diag.Span) (tree.Expr, tree.Expr) {
	known := func(x tree.Expr) bool {
		k := scalarKind(x)
		return k.IsNumber() || k.IsText() || x.Type().Class == rt.Number
	}
	switch {
	case !known(x) || !known(y):
		return x, y
	case o == ops.Add, (o == ops.Sub || o == ops.ShiftLeft) && isCell(x) != isCell(y):
		return l.readPair(x, y, at)
	}
	return l.readAs(x, record.Exact, at), l.readAs(y, record.Exact, at)
}

// numbers applies o to operands whose kinds are known.
func (l *lowerer) numbers(o *ops.Operator, x, y tree.Expr, at diag.Span) tree.Expr {
	kind, ky := o.Kind(scalarKind(x), scalarKind(y)), scalarKind(y)
	machine := kind == value.Int || kind == value.Long
	if o.NeedsIntegers() && (!machine || ky > value.Long && ky != value.Char) || o == ops.Mod && kind == value.BigInt {
		return l.Apply(at, rt.Fn2(o.Apply).Returns(rt.KindClass(kind).Type()), x, y)
	}
	right := "a number"
	if c, ok := y.(*tree.Const); ok {
		right = string(rt.AppendText(nil, nil, c.Value))
	}
	x = l.numeric(l.notNull(x, at, func() *rt.Exception { return o.NullLeft(right) }), kind, at)
	y = l.numeric(l.notNull(y, at, o.NullRight), kind, at)
	if o == ops.Div && kind == value.Decimal {
		return l.Apply(at, rt.Fn2(func(_ *rt.Env, a, b decimal.Decimal) decimal.Decimal { return ops.Quotient(a, b) }), x, y)
	}
	return &tree.Arith{Op: o.Op, X: x, Y: y, T: x.Type(), Site: l.Site(at)}
}

var relations = map[string]tree.Relation{
	"==": tree.Equal, "!=": tree.Less | tree.Greater, "<": tree.Less, "<=": tree.Less | tree.Equal,
	">": tree.Greater, ">=": tree.Greater | tree.Equal,
}

func (l *lowerer) relate(n *syntax.Binary, is tree.Relation, x, y tree.Expr) tree.Expr {
	at := n.OpSpan
	if is == tree.Less|tree.Greater {
		return not(l.truth(l.relate(n, tree.Equal, x, y), at))
	}
	// Groovy compares primitive doubles as the processor does, and boxed ones in a total order.
	if a, b := l.primitiveKind(n.X), l.primitiveKind(n.Y); max(a, b) == value.Double && min(a, b) != value.Null {
		x, y = l.cast(x, rt.Double.Type(), at), l.cast(y, rt.Double.Type(), at)
		if is&tree.Greater != 0 {
			return not(l.truth(compare(^is&(tree.Less|tree.Equal), x, y), at)) // NaN is greater
		}
		return compare(is, x, y)
	}
	if is == tree.Equal {
		return l.equal(x, y, at)
	}
	x, y = l.readPair(x, y, at)
	if a, b, ok := l.alike(x, y, at); ok && scalarKind(a) != value.Bool && !isText(scalarKind(a)) {
		return compare(is, a, b)
	}
	return compare(is, l.order(x, y, at), infer.Integer(0))
}

func compare(is tree.Relation, x, y tree.Expr) tree.Expr {
	if infer.IsNever(x) || infer.IsNever(y) {
		return infer.Never(x, y)
	}
	return &tree.Compare{Is: is, X: x, Y: y}
}

func (l *lowerer) order(x, y tree.Expr, at diag.Span) tree.Expr {
	return l.Apply(at, rt.Fn2(func(e *rt.Env, a, b value.Value) int32 { return int32(ops.Compare(e, a, b)) }), x, y)
}

// primitiveKind returns the kind of a variable or literal that is a primitive int, long or double, or else Null.
func (l *lowerer) primitiveKind(x syntax.Expr) value.Kind {
	var t rt.Type
	switch x := x.(type) {
	case *syntax.Number:
		t = l.number(x).Type()
	case *syntax.Ident:
		if v := l.local(x.Name); v != nil {
			t = v.declared
		}
	}
	if k := t.Kind(); k == value.Int || k == value.Long || k == value.Double {
		return k
	}
	return value.Null
}

func (l *lowerer) equal(x, y tree.Expr, at diag.Span) tree.Expr {
	if _, isConst := y.(*tree.Const); isConst && scalarKind(y) == value.Null {
		if isCell(x) {
			return compare(tree.Equal, l.readAs(x, record.String, at), infer.Text(""))
		}
		if mayBeCell(x) {
			return l.Apply(at, rt.Fn1(func(_ *rt.Env, v value.Value) bool { return v.IsNull() || v.Kind() == value.Cell && v.Str() == "" }), x)
		}
		return &tree.IsNull{X: x}
	}
	x, y = l.readBeside(x, y, at), l.readBeside(y, x, at)
	if a, b, ok := l.alike(besideLabel(x, y), besideLabel(y, x), at); ok {
		return compare(tree.Equal, a, b)
	}
	return l.Apply(at, rt.Fn2(ops.EqualOperands), x, y)
}

// besideLabel lets text that may be null count as empty, if other is a constant text that is neither.
func besideLabel(x, other tree.Expr) tree.Expr {
	if c, ok := other.(*tree.Const); ok && c.Value.Kind() == value.String && c.Value.Str() != "" && x.Type() == rt.String.OrNull() {
		return infer.Retype(x, rt.String.Type())
	}
	return x
}

// alike converts two operands to one type that tree.Compare takes, if their types allow.
func (l *lowerer) alike(x, y tree.Expr, at diag.Span) (a, b tree.Expr, ok bool) {
	x, y = asChar(x, y), asChar(y, x)
	kx, ky := x.Type().Kind(), y.Type().Kind()
	switch {
	case isText(kx) && isText(ky), kx == ky && (kx == value.Bool || kx == value.Char):
		return x, y, true
	case !ops.Add.Takes(kx) || !ops.Add.Takes(ky):
		return x, y, false
	}
	kind := arith.Promote(kx, ky)
	return l.numeric(x, kind, at), l.numeric(y, kind, at), kind != value.Double
}

// asChar turns a constant of one ASCII character into that character, if other is one.
func asChar(x, other tree.Expr) tree.Expr {
	if c, ok := x.(*tree.Const); ok && other.Type().Kind() == value.Char && c.Value.Kind() == value.String && len(c.Value.Str()) == 1 {
		return infer.Constant(value.OfChar(uint16(c.Value.Str()[0])))
	}
	return x
}
