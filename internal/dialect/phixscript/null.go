package phixscript

// Most functions give null, or false, without being called if an argument is null. This file makes that test a part of
// the call, which then needs no statement before it and no box for a cell's text.

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// nullTest says how an argument shows that it is a null which its parameter doesn't take.
type nullTest uint8

const (
	neverNull nullTest = iota
	nullValue
	emptyText
	// computed is neverNull for an argument that has to be evaluated even if another is null.
	computed
)

// argument converts a value for a parameter.
func (l *lowerer) argument(x tree.Expr, param rt.Type, at diag.Span) (tree.Expr, nullTest) {
	if param == rt.String.Type() {
		if text := l.cellText(x, at); text != nil {
			return text, emptyText
		}
	}
	if x = l.convert(x, param.Class, at); x.Type().Nullable && !param.Nullable {
		return x, nullValue
	}
	switch x.(type) {
	case *tree.Const, *tree.Get:
		return x, neverNull
	}
	return x, computed
}

func (l *lowerer) applyUnlessNull(at diag.Span, m *rt.Impl, args []tree.Expr, tests []nullTest) tree.Expr {
	switch {
	case !slices.Contains(tests, nullValue) && !slices.Contains(tests, emptyText):
		return l.Apply(at, m, args...)
	case m.Result.Class == rt.Boolean:
		return l.Apply(at, guarded[bool](m, tests, m.Result), args...)
	}
	call := l.Apply(at, guarded[value.Value](m, tests, m.Result.Class.OrNull()), args...)
	if m.Result.Class == rt.String {
		l.asText[call] = l.Apply(at, guarded[string](m, tests, rt.String.Type()), args...)
	}
	return call
}

// guarded returns the overload that gives the zero R if an argument fails its test, and otherwise calls m.
func guarded[R any](m *rt.Impl, tests []nullTest, result rt.Type) *rt.Impl {
	guard := &rt.Impl{Func: m.Func, Params: slices.Repeat([]rt.Type{rt.Any}, len(tests)), Result: result}
	return guard.BindWith(func(e *rt.Env, site int32, args []rt.Code) rt.Code {
		// The spare room keeps these off the cache lines of other workers.
		given, inner := make([]heldArgument, 0, len(args)+2), slices.Clone(args)
		for i, test := range tests {
			if test != neverNull {
				given = append(given, holdArgument(args[i], test))
				inner[i] = rt.Code{Type: args[i].Type.NotNull(), Arg: rt.Arg[value.Value]{Ptr: &given[len(given)-1].value}}
			}
		}
		return rt.Computed(result, callIfPresent(given, rt.As[R](m.Bind(e, site, inner))))
	})
}

// heldArgument is an argument, and the value that it had in the latest call.
type heldArgument struct {
	value value.Value
	test  nullTest
	text  rt.Arg[string]
	boxed rt.Arg[value.Value]
}

func holdArgument(code rt.Code, test nullTest) heldArgument {
	if test == emptyText {
		return heldArgument{test: test, text: rt.As[string](code)}
	}
	return heldArgument{test: test, boxed: rt.As[value.Value](code)}
}

func (a *heldArgument) get() (_ value.Value, present bool) {
	if a.test == emptyText {
		s := a.text.Get()
		return value.OfString(s), s != ""
	}
	v := a.boxed.Get()
	return v, a.test == computed || !v.IsNull()
}

//go:noinline
func callIfPresent[R any](given []heldArgument, call rt.Arg[R]) func() R {
	only := &given[0]
	switch {
	case len(given) > 1:
		return func() (none R) {
			// A later argument may call the macro that this call stands in, so none is stored until all are known.
			var values [3]value.Value
			all := true
			for i := range given {
				v, present := given[i].get()
				values[i], all = v, all && present
			}
			if !all {
				return none
			}
			for i := range given {
				given[i].value = values[i]
			}
			return call.Get()
		}
	case only.test == emptyText:
		return func() (none R) {
			s := only.text.Get()
			if s == "" {
				return none
			}
			only.value = value.OfString(s)
			return call.Get()
		}
	}
	return func() (none R) {
		v := only.boxed.Get()
		if v.IsNull() {
			return none
		}
		only.value = v
		return call.Get()
	}
}
