package typed

// This file lowers the literals of objects and arrays.

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func (l *lowerer) object(n *ast.ObjectLiteral) tree.Expr {
	var parts, pairs []tree.Expr
	for _, property := range n.Value {
		switch p := property.(type) {
		case *ast.PropertyShort:
			pairs = append(pairs, l.newKey(infer.Text(textOf(p.Name.Name)), p), l.expr(&p.Name))
		case *ast.PropertyKeyed:
			if p.Kind == ast.PropertyKindGet || p.Kind == ast.PropertyKindSet {
				return l.decline(p, "a getter or a setter")
			}
			pairs = append(pairs, l.newKey(l.text(l.expr(p.Key), p.Key), p.Key), l.property(p.Value))
		case *ast.SpreadElement:
			parts, pairs = []tree.Expr{l.merged(append(parts, l.objectOf(pairs, n), l.expr(p.Expression)), p)}, nil
		}
	}
	if parts == nil {
		return l.objectOf(pairs, n)
	} else if pairs == nil {
		return parts[0]
	}
	return l.merged(append(parts, l.objectOf(pairs, n)), n)
}

// merged makes an object of the properties of some values.
func (l *lowerer) merged(parts []tree.Expr, n ast.Node) tree.Expr {
	return l.apply(n, fresh(rt.Variadic(func(e *rt.Env, parts []value.Value) *js.Object {
		o, base := js.MakeObject(e), e.Push()
		e.Push(value.OfObject(o))
		e.Push(parts...)
		builtin.AssignAll(e, e.Pushed(base))
		e.Pop(base)
		return o
	}, rt.Any)), parts...)
}

// objectOf makes an object of each name and the value after it. What is known of it now is prepared once.
func (l *lowerer) objectOf(pairs []tree.Expr, n ast.Node) tree.Expr {
	var members []value.Member
	var places []int
	var values []tree.Expr
	seen := map[string]bool{}
	for pair := range slices.Chunk(pairs, 2) {
		name, ok := constantText(pair[0])
		if !ok || seen[name] {
			return l.apply(n, fresh(rt.Variadic(objectOfPairs, rt.Any)), pairs...)
		}
		member := value.Member{Name: name}
		if c, ok := pair[1].(*tree.Const); ok {
			member.Value = c.Value
		} else {
			places, values = append(places, len(members)), append(values, pair[1])
		}
		members, seen[name] = append(members, member), true
	}
	template := js.Template(members)
	return l.apply(n, fresh(rt.Variadic(func(e *rt.Env, values []value.Value) *js.Object { return template.Copy(e, places, values) }, rt.Any)), values...)
}

func objectOfPairs(e *rt.Env, pairs []value.Value) *js.Object {
	o := js.MakeObject(e)
	for i := 0; i < len(pairs); i += 2 {
		o.Set(e, pairs[i].Str(), pairs[i+1])
	}
	return o
}

func isSpread(n ast.Expression) bool {
	_, ok := n.(*ast.SpreadElement)
	return ok
}

// array lowers the elements of a literal, or the arguments of a call, as a new array.
func (l *lowerer) array(list []ast.Expression, n ast.Node) tree.Expr {
	plain := slices.IndexFunc(append(slices.Clip(list), &ast.SpreadElement{}), isSpread)
	items := make([]tree.Expr, plain)
	for i, item := range list[:plain] {
		if items[i] = infer.Constant(js.Hole); item != nil {
			items[i] = l.expr(item)
		}
	}
	if plain == len(list) {
		return l.arrayOf(items, n)
	}
	more, elements := list[plain].(*ast.SpreadElement), builtin.Iterable
	if l.applied[more] {
		elements = builtin.Arguments
	}
	spread := l.apply(n, fresh(rt.Fn2(func(e *rt.Env, first *js.Array, more value.Value) *js.Array {
		return builtin.Spread(e, builtin.CopyArray(e, first.Items), elements(e, more).Items)
	})), l.arrayOf(items, n), l.iterated(more.Expression))
	if plain == len(list)-1 {
		return spread
	}
	return l.callBuiltin(builtin.Find(js.ArrayClass, rt.Method, "concat"), []tree.Expr{spread, l.array(list[plain+1:], n)}, n)
}

func (l *lowerer) arrayOf(items []tree.Expr, n ast.Node) tree.Expr {
	var known []value.Value
	for _, item := range items {
		c, ok := item.(*tree.Const)
		if !ok {
			return l.apply(n, fresh(rt.Variadic(builtin.CopyArray, rt.Any)), items...)
		}
		known = append(known, c.Value)
	}
	return l.apply(n, fresh(rt.Fn0(func(e *rt.Env) *js.Array { return builtin.CopyArray(e, known) })))
}

// iterated lowers an expression of which only the elements matter.
func (l *lowerer) iterated(n ast.Expression) tree.Expr {
	if l.isArguments(n) {
		return l.argumentArray(n, true)
	}
	return l.expr(n)
}
