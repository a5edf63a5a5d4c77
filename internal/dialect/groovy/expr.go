package groovy

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/ranges"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// expr lowers an expression whose value may go anywhere.
func (l *lowerer) expr(x syntax.Expr) tree.Expr { return l.plain(l.operand(x), x.Span()) }

// operand lowers an expression that may be the row itself.
func (l *lowerer) operand(x syntax.Expr) tree.Expr {
	lowered := l.lowerExpr(x)
	if l.Unoptimised && !isRow(lowered) {
		return infer.Retype(lowered, rt.Any)
	}
	return lowered
}

func (l *lowerer) lowerExpr(x syntax.Expr) tree.Expr {
	switch x := x.(type) {
	case *syntax.Null:
		return infer.Null()
	case *syntax.Bool:
		return infer.Boolean(x.Value)
	case *syntax.Number:
		return l.number(x)
	case *syntax.String:
		return infer.Text(x.Value)
	case *syntax.GString:
		return l.gstring(x)
	case *syntax.List:
		return l.list(x.Items, x.At)
	case *syntax.Map:
		return l.mapOf(x.Entries, x.At)
	case *syntax.Range:
		return l.rangeOf(l.expr(x.From), l.expr(x.To), x)
	case *syntax.Ident:
		return l.ident(x)
	case *syntax.TypeExpr:
		return infer.Constant(value.OfObject(l.resolveType(x.Type).Class))
	case *syntax.Property:
		return l.property(x)
	case *syntax.Index:
		return l.index(x)
	case *syntax.Call:
		return l.call(x)
	case *syntax.New:
		return l.construct(x)
	case *syntax.NewArray:
		return l.newArray(x)
	case *syntax.Closure:
		return l.closure(x, closureUse{})
	case *syntax.MethodRef:
		return l.methodRef(x)
	case *syntax.Unary:
		return l.unary(x)
	case *syntax.Binary:
		return l.binary(x)
	case *syntax.Ternary:
		return l.choice(l.test(x.Cond), func() tree.Expr { return l.expr(x.Then) }, func() tree.Expr { return l.expr(x.Else) })
	case *syntax.IncDec:
		return l.incDec(x, true)
	case *syntax.Assign:
		return l.assign(x, true)
	case *syntax.MultiAssign:
		return l.multiAssign(x)
	case *syntax.Cast:
		return l.castExpr(x)
	case *syntax.InstanceOf:
		return l.instanceOf(x)
	case *syntax.SwitchExpr:
		return l.switchExpr(x)
	}
	return l.Refuse(x.Span(), "this expression is not supported here")
}

func (l *lowerer) number(x *syntax.Number) tree.Expr {
	if x.Suffix == 'd' || x.Suffix == 'f' {
		bits := map[byte]int{'d': 64, 'f': 32}[x.Suffix]
		f, _ := strconv.ParseFloat(x.Digits, bits)
		if x.Suffix == 'f' {
			return infer.Constant(value.OfFloat(float32(f)))
		}
		return infer.Constant(value.OfDouble(f))
	}
	if x.Fraction {
		if d, ok := decimal.Parse(x.Digits); ok {
			return infer.Constant(value.OfDecimal(d))
		}
	}
	if x.Fraction || len(x.Digits) > decimal.MaxDigits/2 {
		return l.Refuse(x.At, "this number is too long")
	}
	n, _ := new(big.Int).SetString(x.Digits, x.Radix)
	switch small := n.Int64(); {
	case x.Suffix == 'i', x.Suffix == 0 && n.IsInt64() && small >= math.MinInt32 && small <= math.MaxInt32:
		return infer.Constant(value.OfInt(int32(small)))
	case x.Suffix == 'l', x.Suffix == 0 && n.IsInt64():
		return infer.Constant(value.OfLong(small))
	}
	return infer.Constant(value.OfBigInt(decimal.FromBig(n, 0)))
}

func (l *lowerer) gstring(x *syntax.GString) tree.Expr {
	values := make([]tree.Expr, len(x.Values))
	for i, written := range x.Values {
		if _, lazy := written.(*syntax.Closure); lazy {
			return l.Refuse(written.Span(), "a closure inside a GString, which makes it lazy, is not supported")
		}
		values[i] = l.expr(written)
	}
	// All values are found before any is shown, so a later one may change the object that an earlier one gave.
	var first infer.Sequence
	if len(values) > 1 && slices.ContainsFunc(values[:len(values)-1], func(v tree.Expr) bool { return !v.Type().IsImmutable() }) {
		for i, v := range values {
			values[i] = first.Hold(v)
		}
	}
	var parts []tree.Expr
	for i, s := range x.Strings {
		if s != "" {
			parts = append(parts, infer.Text(s))
		}
		if i < len(values) {
			parts = append(parts, l.interpolated(values[i], x.Values[i].Span()))
		}
	}
	return first.Then(l.Concat(parts, rt.GString, x.At))
}

func (l *lowerer) list(items []syntax.Expr, at diag.Span) tree.Expr {
	operands, spread := make([]tree.Expr, len(items)), make([]bool, len(items))
	for i, item := range items {
		if s, ok := item.(*syntax.Spread); ok {
			item, spread[i] = s.X, true
		}
		operands[i] = l.expr(item)
	}
	return l.listOf(operands, spread, at)
}

// listOf makes a list of items. Those that spread marks, if it is not nil, are collections of them.
func (l *lowerer) listOf(items []tree.Expr, spread []bool, at diag.Span) tree.Expr {
	if !slices.Contains(spread, true) {
		build := func(e *rt.Env, items []value.Value) value.Value { return value.OfObject(jcollect.CopyList(e, items)) }
		list := copiedBy(l.Literal(at, jcollect.ArrayListClass, build, items...), func(e *rt.Env, list value.Value) value.Value {
			return build(e, list.Object().(*jcollect.List).Items)
		})
		if call, ok := list.(*tree.Apply); ok {
			call.Impl.BindWith(jcollect.ListOf)
		}
		for _, item := range items {
			l.elements[list] = l.elements[list].Join(item.Type())
		}
		return list
	}
	return l.Literal(at, jcollect.ArrayListClass, func(e *rt.Env, items []value.Value) value.Value {
		list := jcollect.ListWithRoom(e, 0)
		for i, item := range items {
			switch {
			case !spread[i] || item.IsNull():
				list.Add(e, item)
			case item.Kind() != value.Object || rt.ClassOf(item).Is(jcollect.MapClass):
				panic(rt.Errorf(rt.IllegalArgument, "cannot spread the type %s with value %s", rt.ClassOf(item).Name, ops.Text(e, item)))
			default:
				list.AddAll(e, ops.Elements(e, item))
			}
		}
		return value.OfObject(list)
	}, items...)
}

func (l *lowerer) mapOf(entries []*syntax.Entry, at diag.Span) tree.Expr {
	var operands []tree.Expr
	for _, entry := range entries {
		if entry.Key == nil {
			operands = append(operands, infer.Null(), l.argument(l.expr(entry.Value), jcollect.MapClass.Type(), entry.At))
		} else {
			operands = append(operands, l.expr(entry.Key), l.expr(entry.Value))
		}
	}
	made := l.Literal(at, jcollect.LinkedHashMapClass, func(e *rt.Env, pairs []value.Value) value.Value {
		m := jcollect.NewLinkedMap(e)
		for i, entry := range entries {
			if key, v := pairs[2*i], pairs[2*i+1]; entry.Key == nil {
				m.PutAll(e, v.Object().(*jcollect.Map))
			} else {
				m.Put(e, key, v)
			}
		}
		return value.OfObject(m)
	}, operands...)
	if l.Unoptimised {
		return made
	}
	return copiedBy(made, func(e *rt.Env, m value.Value) value.Value { return value.OfObject(m.Object().(*jcollect.Map).Lend(e)) })
}

// copiedBy returns a literal, which is built once and then copied if it turns out to be constant.
func copiedBy(literal tree.Expr, copied func(*rt.Env, value.Value) value.Value) tree.Expr {
	if call, ok := literal.(*tree.Apply); ok {
		call.Impl.Copy = copied
	}
	return literal
}

func (l *lowerer) rangeOf(from, to tree.Expr, x *syntax.Range) tree.Expr {
	made := l.Apply(x.OpSpan, rt.Fn2(func(e *rt.Env, from, to value.Value) *ranges.Range {
		return ops.NewRange(e, from, to, x.ExcludeFrom, x.ExcludeTo)
	}), from, to)
	if from.Type().Kind() == value.Int && to.Type().Kind() == value.Int {
		l.elements[made] = rt.Integer.Type()
	}
	return made
}

func (l *lowerer) newArray(x *syntax.NewArray) tree.Expr {
	t := l.resolveType(x.Type)
	if x.Init != nil {
		return l.cast(l.expr(x.Init), t, x.At)
	}
	sizes := make([]tree.Expr, len(x.Sizes))
	for i, size := range x.Sizes {
		sizes[i] = l.cast(l.expr(size), rt.Integer.Type(), size.Span())
	}
	return l.Literal(x.At, t.Class, func(e *rt.Env, sizes []value.Value) value.Value { return makeArray(e, t.Class, sizes) }, sizes...)
}

func makeArray(e *rt.Env, class *rt.Class, sizes []value.Value) value.Value {
	element, primitive := jcollect.ElementOf(class)
	array := jcollect.MakeArray(e, element, primitive, int(sizes[0].Int()))
	if len(sizes) > 1 {
		for i := range array.Len() {
			e.Grow(2 * rt.ItemBytes)
			array.Elements(e)[i] = makeArray(e, element, sizes[1:])
		}
	}
	return value.OfObject(array)
}

func (l *lowerer) instanceOf(x *syntax.InstanceOf) tree.Expr {
	class := l.resolveType(x.Type).Class
	is := l.Apply(x.At, rt.Fn1(func(e *rt.Env, v value.Value) bool { return ops.InstanceOf(e, v, class) }), l.expr(x.X))
	if x.Not {
		return not(l.truth(is, x.At))
	}
	return is
}
