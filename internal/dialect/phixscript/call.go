package phixscript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/funcs"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// language is every function, by its name in lower case. Those among forms are lowered, not called.
type language struct {
	lib       *rt.Library
	functions map[string]*rt.Func
	forms     map[*rt.Func]form
}

var theLanguage = sync.OnceValue(func() *language {
	g := &language{lib: rt.NewLibrary(nil), functions: map[string]*rt.Func{}, forms: map[*rt.Func]form{}}
	g.declareForms()
	funcs.Declare(g.lib)
	for _, f := range g.lib.Funcs() {
		g.functions[strings.ToLower(f.Name)] = f
	}
	return g
})

// Library returns PhixScript's functions.
func Library() *rt.Library { return theLanguage().lib }

// builtIn returns the function of a name, or nil if there is none or a function file replaces it.
func (u *unit) builtIn(name string) *rt.Func {
	if f := u.functions[strings.ToLower(name)]; f != nil && (u.forms[f] != nil || u.Functions.Find(name) == nil) {
		return f
	}
	return nil
}

func (l *lowerer) call(n *syntax.Node, wanted bool) tree.Expr {
	f := l.builtIn(n.Text)
	if f == nil && l.Functions.Find(n.Text) != nil {
		return l.callLinked(n)
	}
	if f == nil {
		names := l.Functions.Names()
		for _, f := range l.lib.Funcs() {
			names = append(names, f.Name)
		}
		return l.RefuseWith(diag.Errorf(n.At, "there is no function %s%s", diag.Quote(n.Text), diag.DidYouMean(n.Text, names)).
			Hint("rowsmith functions -l phixscript lists them, and a function file can add more"))
	}
	count := len(n.Args)
	i := slices.IndexFunc(f.Impls, func(m *rt.Impl) bool { return count == len(m.Params) || m.Variadic && count > len(m.Params) })
	switch {
	case i < 0:
		return l.Refuse(n.At, "%s takes %s, not %d", f.Name, arity(f), count)
	case l.forms[f] != nil:
		return l.forms[f](l, n, wanted)
	}
	return l.invoke(f.Impls[i], n)
}

func arity(f *rt.Func) string {
	var counts []string
	for _, m := range f.Impls {
		if counts = append(counts, strconv.Itoa(len(m.Params))); m.Variadic {
			counts = append(counts, "more")
		}
	}
	if list := strings.Join(counts, " or "); list != "1" {
		return fmt.Sprintf("%s arguments", list)
	}
	return "1 argument"
}

// invoke calls a function by the rules that package funcs states.
func (l *lowerer) invoke(m *rt.Impl, n *syntax.Node) tree.Expr {
	args := l.values(n.Args)
	if parts := l.splitArguments(args...); parts != nil && m.Func.Name == "countElements" {
		return l.Apply(n.At, rt.Fn2(ops.CountParts), parts...)
	}
	tests := make([]nullTest, len(args))
	for i, arg := range args {
		if text, ok := arg.(*tree.Const); ok && text.Value.Kind() == value.String && m.Checks[i] != nil {
			if err := m.Checks[i](text.Value.Str()); err != nil {
				return l.RefuseWith(diag.At(n.Args[i].At, err))
			}
		}
		args[i], tests[i] = l.argument(arg, m.Param(i), n.Args[i].At)
	}
	return l.applyUnlessNull(n.At, m, args, tests)
}

// splitArguments returns the arguments of the only expression, if that is a call of split, and otherwise nil.
func (l *lowerer) splitArguments(xs ...tree.Expr) []tree.Expr {
	if len(xs) == 1 && !l.Unoptimised {
		if call, ok := xs[0].(*tree.Apply); ok && call.Impl.Func == l.functions["split"] {
			return call.Args
		}
	}
	return nil
}

// convert returns a value as one of a class, or null.
func (l *lowerer) convert(x tree.Expr, to *rt.Class, at diag.Span) tree.Expr {
	t := x.Type()
	switch {
	case to == rt.Object || t.Within(to.Type()):
		return x
	case to == ops.ArrayClass:
		return l.Apply(at, rt.Fn1(ops.Elements), x)
	case t.Class == to || to == rt.Number && isNumber(x, true):
		return x
	}
	convert := converter(to)
	if l.reads[x].raw != nil && to != rt.String {
		return l.converted(x, to, convert, at)
	}
	return l.Apply(at, convert, x)
}

// converter returns the overload that gives any value as one of a class, or null.
func converter(to *rt.Class) *rt.Impl {
	convert, usual := ops.Text, value.String
	switch to {
	case rt.Number:
		convert, usual = ops.Number, value.Exact
	case rt.Temporal:
		convert, usual = ops.Date, value.Date
	case rt.Long:
		convert, usual = wholeOrNull, value.Long
	}
	return rt.Fn1(convert).Returns(to.OrNull()).BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		arg := rt.As[value.Value](args[0])
		return rt.Computed(to.OrNull(), func() value.Value {
			v := arg.Get()
			if v.Kind() == usual {
				return v
			}
			e.Site = site
			return convert(e, v)
		})
	})
}

func wholeOrNull(e *rt.Env, v value.Value) value.Value {
	if v = ops.Number(e, v); v.IsNull() {
		return v
	}
	return value.OfLong(ops.Whole(e, v))
}

// callLinked calls a function of a function file.
func (l *lowerer) callLinked(n *syntax.Node) tree.Expr {
	args := l.values(n.Args)
	if slices.ContainsFunc(args, infer.IsNever) {
		return infer.Never(args...)
	}
	for i, arg := range args {
		if mayBeObject(arg) {
			args[i] = l.Apply(n.Args[i].At, rt.Fn1(rt.Export), arg)
		}
	}
	result, err := l.Functions.Find(n.Text).Call(args, l.Site(n.At))
	switch {
	case err != nil:
		return l.RefuseWith(diag.At(n.At, err))
	case infer.IsNever(result):
		l.stmts.Do(result)
		return infer.Null()
	case result.Type().Class == rt.String:
		return result
	}
	l.Learn(&l.hasObjects)
	return l.Apply(n.At, rt.Fn1(ops.Import), result)
}
