package typed

import (
	"math"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/elementary"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/arith"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) unary(n *ast.UnaryExpression) tree.Expr {
	switch n.Operator {
	case token.INCREMENT, token.DECREMENT:
		return l.increment(n, n.Postfix)
	case token.NOT:
		return not(l.test(n.Operand))
	case token.PLUS:
		return l.number(l.expr(n.Operand), n)
	case token.MINUS:
		x := l.expr(n.Operand)
		if c, ok := x.(*tree.Const); ok && x.Type() == numberType {
			return number(-c.Value.Double())
		}
		return l.operate(token.MULTIPLY, x, number(-1), n)
	case token.BITWISE_NOT:
		return l.operate(token.EXCLUSIVE_OR, l.expr(n.Operand), number(-1), n)
	case token.VOID:
		return infer.Sequence(infer.Do(l.effect(n.Operand))).Then(undefined())
	case token.DELETE:
		return l.delete(n)
	}
	return l.typeOf(n.Operand)
}

func (l *lowerer) typeOf(n ast.Expression) tree.Expr {
	id, plain := n.(*ast.Identifier)
	if !plain {
		return l.apply(n, rt.Pure1(js.TypeOf), l.expr(n))
	}
	switch name := l.script.NameOf(id); {
	case name.Kind == front.Unknown:
		return infer.Text("undefined")
	case name.Kind == front.Builtin && (name.Name == "Math" || name.Name == "JSON"):
		return infer.Text("object")
	case name.Kind == front.Added, name.Kind == front.Builtin && l.isFunctionName(name.Name):
		return infer.Text("function")
	case l.known.paths[name] != "" && l.javaNamed(name) == nil:
		return l.decline(id, "typeof a Java package")
	case name.Kind == front.Global && name.Function == nil:
		return l.apply(n, rt.Pure1(js.TypeOf), l.bound(l.at(n), name, undefinedValue))
	}
	return l.apply(n, rt.Pure1(js.TypeOf), l.ident(id))
}

func isLogical(op token.Token) bool {
	return op == token.LOGICAL_AND || op == token.LOGICAL_OR || op == token.COALESCE
}

func (l *lowerer) binary(n *ast.BinaryExpression) tree.Expr {
	if x := l.constructorTest(n); x != nil {
		return x
	}
	x := l.expr(n.Left)
	switch {
	case isLogical(n.Operator):
		return l.logical(n.Operator, x, func() tree.Expr { return l.expr(n.Right) }, n)
	case n.Operator == token.INSTANCEOF:
		return l.instanceOf(x, n)
	}
	return l.operate(n.Operator, x, l.expr(n.Right), n)
}

// logical lowers &&, || and ??, whose value is one of their operands.
func (l *lowerer) logical(op token.Token, x tree.Expr, second func() tree.Expr, n ast.Node) tree.Expr {
	var y tree.Expr
	l.Perhaps(func() { y = second() })
	switch t := x.Type(); {
	case t.Never():
		return x
	case t == truthType && y.Type() == truthType && op != token.COALESCE:
		return &tree.Logic{Or: op == token.LOGICAL_OR, X: x, Y: y}
	case op != token.LOGICAL_AND && (t.Class == rt.Null || t.Class == js.UndefinedClass):
		return infer.Sequence(infer.Do(x)).Then(y)
	}
	var s infer.Sequence
	x = s.Hold(x)
	switch op {
	case token.LOGICAL_AND:
		return s.Then(infer.Cond(l.truth(x, n), y, x))
	case token.LOGICAL_OR:
		return s.Then(infer.Cond(l.truth(x, n), infer.Retype(x, x.Type().NotNull()), y))
	}
	return s.Then(infer.Cond(l.isNullish(x, n), y, infer.Retype(x, x.Type().NotNull())))
}

func (l *lowerer) isNullish(x tree.Expr, n ast.Node) tree.Expr {
	if !mayBe(x.Type(), js.UndefinedClass) {
		return &tree.IsNull{X: x}
	}
	return l.apply(n, rt.Pure1(js.IsNullish), x)
}

func (l *lowerer) instanceOf(x tree.Expr, n *ast.BinaryExpression) tree.Expr {
	if f := l.declared(n.Right); f != nil {
		return l.isInstance(x, f, n)
	} else if class := l.javaClass(n.Right); class != nil {
		return l.apply(n, rt.Pure1(func(v value.Value) bool {
			o, ok := v.Object().(*java.Object)
			return ok && rt.ClassOf(o.Held).Is(class)
		}), x)
	}
	name := l.builtinName(n.Right)
	if builtin.Holder(name) == nil && !isErrorName(name) || name == "Math" || name == "JSON" {
		return l.decline(n.Right, "instanceof with this type")
	}
	return l.apply(n, rt.Pure1(func(v value.Value) bool { return builtin.InstanceOf(v, name) }), x)
}

// constructorTest lowers x.constructor === Array and its like. It returns nil for any other operation.
func (l *lowerer) constructorTest(n *ast.BinaryExpression) tree.Expr {
	dot, ok := n.Left.(*ast.DotExpression)
	class, equal := l.builtinName(n.Right), n.Operator == token.EQUAL || n.Operator == token.STRICT_EQUAL
	if !ok || dot.Identifier.Name != "constructor" || !slices.Contains([]string{"Array", "String", "Number", "Boolean", "Date"}, class) ||
		!equal && n.Operator != token.NOT_EQUAL && n.Operator != token.STRICT_NOT_EQUAL {
		return nil
	}
	x := l.defined(l.expr(dot.Left), dot, func(v value.Value) *rt.Exception { return builtin.Unreadable(v, "constructor") })
	if l.mayBeJava(x.Type()) {
		return l.decline(dot, "the property constructor")
	}
	return l.apply(n, rt.Pure1(func(v value.Value) bool { return (rt.ClassOf(js.Unwrap(v)) == builtin.Holder(class)) == equal }), x)
}

func isErrorName(name string) bool { return slices.Contains(builtin.ErrorNames, js.ErrorName(name)) }

var (
	arithmetic = map[token.Token]arith.Op{token.PLUS: arith.Add, token.MINUS: arith.Sub, token.MULTIPLY: arith.Mul, token.SLASH: arith.Quo}
	relations  = map[token.Token]tree.Relation{
		token.LESS: tree.Less, token.LESS_OR_EQUAL: tree.Less | tree.Equal,
		token.GREATER: tree.Greater, token.GREATER_OR_EQUAL: tree.Greater | tree.Equal,
	}
)

// operate applies an operator that evaluates both of its operands.
func (l *lowerer) operate(op token.Token, x, y tree.Expr, n ast.Node) tree.Expr {
	switch op {
	case token.STRICT_EQUAL, token.STRICT_NOT_EQUAL, token.IN:
	case token.EQUAL, token.NOT_EQUAL:
		if !mayBeObject(x.Type()) || !mayBeObject(y.Type()) {
			x, y = l.plain(x), l.plain(y)
		}
	default:
		x, y = l.plain(x), l.plain(y)
	}
	return converting([]tree.Expr{x, y}, func(operands []tree.Expr) tree.Expr {
		x, y := operands[0], operands[1]
		switch {
		case op == token.PLUS && (!isNumeric(x.Type()) || !isNumeric(y.Type())):
			return l.add(x, y, n)
		case op == token.EQUAL || op == token.STRICT_EQUAL:
			return l.equal(x, y, op == token.STRICT_EQUAL, n)
		case op == token.NOT_EQUAL || op == token.STRICT_NOT_EQUAL:
			return not(l.equal(x, y, op == token.STRICT_NOT_EQUAL, n))
		case op == token.IN:
			if name, _ := constantText(x); name != "" && l.extensions(y.Type(), name) != nil {
				return l.decline(n, "the method %s as a value", name)
			}
			return l.apply(n, rt.Fn2(builtin.In), x, y)
		case relations[op] != 0:
			return l.compare(relations[op], x, y, n)
		}
		x, y = l.number(x, n), l.number(y, n)
		if simple, ok := arithmetic[op]; ok {
			return &tree.Arith{Op: simple, X: x, Y: y, T: numberType}
		}
		return l.apply(n, rt.Fn2(onNumbers(op)), x, y)
	})
}

func onNumbers(op token.Token) func(e *rt.Env, a, b float64) float64 {
	switch op {
	case token.REMAINDER:
		return remainder
	case token.EXPONENT:
		return func(_ *rt.Env, a, b float64) float64 { return elementary.Pow(a, b) }
	case token.AND:
		return func(_ *rt.Env, a, b float64) float64 { return float64(js.ToInt32(a) & js.ToInt32(b)) }
	case token.OR:
		return func(_ *rt.Env, a, b float64) float64 { return float64(js.ToInt32(a) | js.ToInt32(b)) }
	case token.EXCLUSIVE_OR:
		return func(_ *rt.Env, a, b float64) float64 { return float64(js.ToInt32(a) ^ js.ToInt32(b)) }
	case token.SHIFT_LEFT:
		return func(_ *rt.Env, a, b float64) float64 { return float64(js.ToInt32(a) << (js.ToInt32(b) & 31)) }
	case token.SHIFT_RIGHT:
		return func(_ *rt.Env, a, b float64) float64 { return float64(js.ToInt32(a) >> (js.ToInt32(b) & 31)) }
	}
	return func(_ *rt.Env, a, b float64) float64 { return float64(uint32(js.ToInt32(a)) >> (js.ToInt32(b) & 31)) }
}

func remainder(_ *rt.Env, a, b float64) float64 {
	if x, y := int64(a), int64(b); !math.Signbit(a) && y > 0 && a < 1<<53 && b < 1<<53 && float64(x) == a && float64(y) == b {
		if x|y < 1<<32 { // a narrower division is quicker
			return float64(uint32(x) % uint32(y))
		}
		return float64(x % y)
	}
	return math.Mod(a, b)
}

// add lowers + where an operand may be text.
func (l *lowerer) add(x, y tree.Expr, n ast.Node) tree.Expr {
	if x.Type() != textType && y.Type() != textType {
		return l.apply(n, rt.Fn2(js.Add).Returns(primitiveType), x, y)
	}
	parts := []tree.Expr{x, y}
	for i, part := range parts {
		if t := part.Type(); mayBe(t, js.ObjectClass) || l.mayBeJava(t) {
			part = l.apply(n, rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return js.ToPrimitive(e, v, js.NoHint) }), part)
		}
		parts[i] = l.text(part, n)
	}
	return l.Concat(parts, rt.String, l.at(n))
}

func (l *lowerer) equal(x, y tree.Expr, strict bool, n ast.Node) tree.Expr {
	if c, ok := x.(*tree.Const); ok {
		x, y = y, c
	}
	tx, ty := x.Type(), y.Type()
	c, isConstant := y.(*tree.Const)
	switch s, _ := constantText(y); {
	case l.codes[x] != nil && text.Len(s) == 1:
		return &tree.Compare{Is: tree.Equal, X: l.codes[x], Y: number(float64(text.AppendUnits(nil, s)[0]))}
	case tx == ty && (tx == numberType || tx == textType || tx == truthType):
		return &tree.Compare{Is: tree.Equal, X: x, Y: y}
	case isConstant && js.IsNullish(c.Value) && !strict:
		return l.isNullish(x, n)
	case isConstant && c.Value.IsNull():
		return &tree.IsNull{X: x}
	case ty == textType && (strict || tx.Class == rt.String):
		return l.apply(n, rt.Fn2(func(_ *rt.Env, v value.Value, s string) bool { return v.Kind() == value.String && v.Str() == s }), x, y)
	case ty == textType && l.mayBeJava(tx):
		return l.apply(n, rt.Fn2(java.EqualText), x, y)
	case ty == numberType && (strict || tx.Class == rt.Double):
		return l.apply(n, rt.Fn2(func(_ *rt.Env, v value.Value, f float64) bool { return v.Kind() == value.Double && v.Double() == f }), x, y)
	case mayBeObject(tx) && mayBeObject(ty):
		l.Learn(&l.known.comparesObjects)
	}
	if strict {
		return l.apply(n, rt.Pure2(js.StrictEqual), x, y)
	}
	return l.apply(n, rt.Fn2(js.Equal), x, y)
}

func (l *lowerer) compare(is tree.Relation, x, y tree.Expr, n ast.Node) tree.Expr {
	holds := func(sign int) bool { return is>>(min(max(sign, -1), 1)+1)&1 != 0 }
	switch {
	case isNumeric(x.Type()) || isNumeric(y.Type()):
		return &tree.Compare{Is: is, X: l.number(x, n), Y: l.number(y, n)}
	case x.Type() == textType && y.Type() == textType:
		return l.apply(n, rt.Fn2(func(_ *rt.Env, a, b string) bool { return holds(text.Compare(a, b)) }), x, y)
	}
	return l.apply(n, rt.Fn2(func(e *rt.Env, a, b value.Value) bool {
		sign, ordered := js.Compare(e, a, b)
		return ordered && holds(sign)
	}), x, y)
}
