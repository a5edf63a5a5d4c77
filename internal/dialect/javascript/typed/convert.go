package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

var (
	numberType = rt.Double.Type()
	textType   = rt.String.Type()
	truthType  = rt.Boolean.Type()
	// primitiveType is what strings, numbers and booleans have in common.
	primitiveType = rt.Comparable.Type()
)

func number(f float64) tree.Expr { return infer.Constant(value.OfDouble(f)) }
func undefined() tree.Expr       { return infer.Constant(js.Undefined) }
func noThis() tree.Expr          { return infer.Constant(js.Hole) }

// mayBe reports whether a value of type t may be of a class.
func mayBe(t rt.Type, class *rt.Class) bool {
	return !t.Never() && (class.Is(t.Class) || t.Class.Is(class))
}

func mayBeObject(t rt.Type) bool {
	return !t.Never() && t.Class.Kind() == value.Object && t.Class != primitiveType.Class && t.Class != js.UndefinedClass
}

// hasIdentity reports whether x may be an object that is equal only to itself.
func hasIdentity(x tree.Expr) bool { return mayBeObject(x.Type()) && !x.Type().IsImmutable() }

// isNumeric reports whether a value of type t is never text to + or <.
func isNumeric(t rt.Type) bool { return !mayBe(t, rt.String) && !mayBeObject(t) }

func (l *lowerer) number(x tree.Expr, n ast.Node) tree.Expr {
	x = l.plain(x)
	switch t, read := x.Type(), l.fields[x]; {
	case t == numberType || t.Never():
		return x
	case read != nil && read.As == front.AsNumber:
		return read.NumberExpr(l.Site(read.At))
	case t == textType:
		return l.apply(n, rt.Pure1(js.ParseNumber), x)
	}
	return l.apply(n, rt.Fn1(js.ToNumber), x)
}

func (l *lowerer) text(x tree.Expr, n ast.Node) tree.Expr {
	x = l.plain(x)
	switch t := x.Type(); {
	case t == textType:
		return x
	case t == numberType:
		return l.apply(n, rt.Fn1(builtin.NumberText), x)
	case t.Class == rt.ClosureClass:
		return l.decline(n, "the text of a function")
	}
	return l.apply(n, rt.Fn1(js.ToString), x)
}

func (l *lowerer) truth(x tree.Expr, n ast.Node) tree.Expr {
	switch t := x.Type(); {
	case t == truthType || t.Never():
		return x
	case t.Class == js.WrapperClass && t.Nullable:
		return not(&tree.IsNull{X: l.plain(x)})
	case t == numberType:
		return l.apply(n, rt.Pure1(js.Truth), x)
	case t == textType:
		return not(&tree.Compare{Is: tree.Equal, X: x, Y: infer.Text("")})
	}
	return l.apply(n, rt.Pure1(js.ToBoolean), x)
}

func not(x tree.Expr) tree.Expr {
	switch x := x.(type) {
	case *tree.Not:
		return x.X
	case *tree.Const:
		return infer.Boolean(!x.Value.Bool())
	}
	return &tree.Not{X: x}
}

// as converts an argument by the type of its parameter.
func (l *lowerer) as(x tree.Expr, param rt.Type, n ast.Node) tree.Expr {
	switch param {
	case numberType:
		return l.number(x, n)
	case textType:
		return l.text(x, n)
	}
	return x
}

// isInert reports whether evaluating x can neither change anything nor fail.
func isInert(x tree.Expr) bool {
	switch x.(type) {
	case *tree.Const, *tree.Get, *tree.Lambda:
		return true
	}
	return false
}

// converting gives use operands that it may convert. Objects are converted only once all the operands are
// evaluated, since a later one may change them.
func converting(operands []tree.Expr, use func([]tree.Expr) tree.Expr) tree.Expr {
	if slices.ContainsFunc(operands, infer.IsNever) {
		return infer.Never(operands...)
	}
	first := slices.IndexFunc(operands, func(x tree.Expr) bool { return mayBeObject(x.Type()) })
	if first < 0 || !slices.ContainsFunc(operands[first+1:], mayChange) {
		return use(operands)
	}
	var s infer.Sequence
	result := use(holdAll(&s, operands))
	return s.Then(result)
}

// mayChange reports whether evaluating x may change an object or a variable.
func mayChange(x tree.Expr) (changes bool) {
	if isInert(x) {
		return false
	}
	tree.Walk(x, func(x tree.Expr) {
		switch x := x.(type) {
		case *tree.Set, *tree.Call:
			changes = true
		case *tree.Apply:
			changes = changes || x.Impl.Func.IsMutator || x.Impl.Source != nil
		}
	})
	return changes
}

func holdAll(s *infer.Sequence, operands []tree.Expr) []tree.Expr {
	held := make([]tree.Expr, len(operands))
	for i, x := range operands {
		held[i] = s.Hold(x)
	}
	return held
}

// taking gives use exactly n of the arguments: undefined for those that are missing, and none that are extra,
// though those are still evaluated.
func taking(n int, args []tree.Expr, use func([]tree.Expr) tree.Expr) tree.Expr {
	var s infer.Sequence
	if args = slices.Clone(args); len(args) > n {
		args = holdAll(&s, args)[:n]
	}
	for len(args) < n {
		args = append(args, undefined())
	}
	return s.Then(use(args))
}
