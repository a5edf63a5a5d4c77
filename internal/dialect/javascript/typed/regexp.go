package typed

import (
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/pattern"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// regExp makes a regular expression of a constant pattern.
func (l *lowerer) regExp(n ast.Node, source, letters string) tree.Expr {
	p := l.known.patterns[n]
	if p == nil {
		flags, err := pattern.ParseFlags(letters)
		if err == nil {
			p, err = pattern.Compile(source, flags)
		}
		if err != nil {
			return l.decline(n, "a regular expression with %v", err)
		}
		l.known.patterns[n] = p
	}
	remembers := l.known.readsLastMatch
	return l.makeRegExp(n, rt.Fn0(func(e *rt.Env) *builtin.RegExp { return builtin.NewRegExp(e, p, remembers) }), p.Flags)
}

// makeRegExp calls what gives a regular expression with some flags. A match that must be remembered is never folded.
func (l *lowerer) makeRegExp(n ast.Node, m *rt.Impl, flags pattern.Flags, args ...tree.Expr) tree.Expr {
	m = fresh(m.Returns((&builtin.RegExp{Pattern: &pattern.Pattern{Flags: flags}}).Class().Type()))
	m.Func.IsVolatile, m.Func.OnlyPrints = l.known.readsLastMatch, true
	return l.apply(n, m, args...)
}

// newRegExp lowers new RegExp(source, flags).
func (l *lowerer) newRegExp(args []tree.Expr, n ast.Node) tree.Expr {
	if slices.ContainsFunc(args, infer.IsNever) {
		return infer.Never(args...)
	}
	letters, known := "", len(args) == 1
	if len(args) == 2 {
		letters, known = constantText(args[1])
	}
	flags, err := pattern.ParseFlags(letters)
	if !known || err != nil {
		return l.decline(n, "new RegExp with these flags")
	}
	if source, ok := constantText(args[0]); ok {
		return l.regExp(n, source, letters)
	}
	remembers, inherits := l.known.readsLastMatch, len(args) == 1
	m := rt.Fn1(func(e *rt.Env, source value.Value) *builtin.RegExp {
		if re, ok := source.Object().(*builtin.RegExp); ok && inherits {
			return builtin.NewRegExp(e, re.Pattern, remembers)
		}
		return builtin.NewRegExp(e, builtin.PatternOf(e, source, flags), remembers)
	})
	if inherits && mayBe(args[0].Type(), builtin.RegExpClass) {
		return l.makeRegExp(n, m, pattern.Global, args[0])
	}
	return l.makeRegExp(n, m, flags, args[0])
}

// asRegExp returns the argument of match or search, which take a text as a pattern.
func (l *lowerer) asRegExp(x tree.Expr, n ast.Node) tree.Expr {
	if source, ok := constantText(x); ok {
		return l.regExp(n, source, "")
	} else if !l.known.readsLastMatch {
		return x
	}
	m := marked(rt.Fn1(func(e *rt.Env, v value.Value) *builtin.RegExp { return builtin.AsRegExp(e, v, true) }), func(f *rt.Func) { f.Prints() })
	return l.apply(n, m, x)
}

// lastGroup lowers RegExp.$1 and its kin. It returns nil for any other property.
func (l *lowerer) lastGroup(n *ast.DotExpression) tree.Expr {
	group := slices.Index([]string{"lastMatch", "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9"}, n.Identifier.Name.String())
	if group < 0 || l.builtinName(n.Left) != "RegExp" {
		return nil
	}
	l.Learn(&l.known.readsLastMatch)
	return l.apply(n, marked(rt.Fn0(func(e *rt.Env) string { return builtin.LastGroup(e, group) }), func(f *rt.Func) { f.Prints() }))
}
