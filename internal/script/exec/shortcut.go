package exec

// This file avoids calls to pure functions whose results are known already.

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func isPure(m *rt.Impl) bool { return m.Source == nil && !m.Func.IsMutator && !tree.Unrepeatable(m) }

// tabulated compiles a pure function of one character so that it remembers its result for each ASCII one, and
// likewise a text function of one byte. Its other arguments must be constants. It reports whether the call is of that kind.
func (c *compiler) tabulated(x *tree.Apply, args []rt.Code) (rt.Code, bool) {
	unknown := func(arg tree.Expr) bool { return !c.constants[arg] }
	i := slices.IndexFunc(x.Args, unknown)
	if i < 0 || x.Impl.Total || x.Impl.Bespoke || slices.ContainsFunc(x.Args[i+1:], unknown) {
		return rt.Code{}, false
	}
	given := args[i]
	if class := given.Type.Class; x.Type().Kind() == value.String && (class == rt.Byte || class == rt.Object) {
		held := c.temporary(given.Type)
		args[i] = held.code(given.Type)
		return textsOfBytes(given, held, x.Impl.Bind(c.env, x.Site, args)), true
	}
	var tabulate func(given rt.Code, held *slot, call rt.Code) rt.Code
	switch x.Type().Kind() {
	case value.Bool:
		tabulate = table[bool]
	case value.Int:
		tabulate = table[int32]
	case value.Char:
		tabulate = table[uint16]
	}
	if k := given.Type.Kind(); tabulate == nil || k != value.Char && k != value.String {
		return rt.Code{}, false
	}
	held := c.temporary(given.Type)
	args[i] = held.code(given.Type)
	return tabulate(given, held, x.Impl.Bind(c.env, x.Site, args)), true
}

func textsOfBytes(given rt.Code, held *slot, call rt.Code) rt.Code {
	var texts *[256]string
	arg, p, compute := rt.As[value.Value](given), held.arg.(rt.Arg[value.Value]).Ptr, rt.As[string](call).Func()
	return rt.Computed(call.Type, func() string {
		v := arg.Get()
		if *p = v; v.Kind() != value.Byte {
			return compute()
		}
		if texts == nil {
			texts = new([256]string)
		}
		known := &texts[byte(v.Long())]
		if *known == "" {
			*known = strings.Clone(compute())
		}
		return *known
	})
}

func table[R any](given rt.Code, held *slot, call rt.Code) rt.Code {
	results := new([128]struct {
		result R
		known  bool
	})
	compute := rt.As[R](call).Func()
	learn := func(char uint16) R {
		result := compute()
		if char < 128 {
			results[char].result, results[char].known = result, true
		}
		return result
	}
	if p, isChar := held.arg.(rt.Arg[uint16]); isChar {
		arg := rt.As[uint16](given)
		return rt.Computed(call.Type, func() R {
			char := arg.Get()
			if char < 128 && results[char].known {
				return results[char].result
			}
			*p.Ptr = char
			return learn(char)
		})
	}
	arg, p := rt.As[string](given), held.arg.(rt.Arg[string]).Ptr
	return rt.Computed(call.Type, func() R {
		s := arg.Get()
		if len(s) == 1 && results[s[0]&127].known {
			return results[s[0]&127].result
		}
		if *p = s; len(s) != 1 {
			return compute()
		}
		return learn(uint16(s[0]))
	})
}

// hoist returns the steps that compute, before a loop, the calls in it that can't fail and give the same result on
// every pass: in practice, the length of a string.
func (c *compiler) hoist(s *tree.Loop) (before []step) {
	whole := &tree.Func{Body: []tree.Stmt{s}}
	assigned, opaque := map[*tree.Var]bool{}, false
	whole.Walk(func(x tree.Expr) {
		switch x := x.(type) {
		case *tree.Set:
			assigned[x.Var] = true
		case *tree.Advance:
			assigned[x.Into] = true
		case *tree.Lambda:
			opaque = opaque || !x.Inline // its body has a frame of its own
		}
	})
	if opaque {
		return nil
	}
	whole.Walk(func(x tree.Expr) {
		call, ok := x.(*tree.Apply)
		if _, done := c.hoisted[x]; !ok || done || !call.Impl.Total || len(call.Args) != 1 {
			return
		}
		arg := call.Args[0]
		if text, ok := arg.(*tree.Retype); ok && text.X.Type().Kind().IsText() {
			arg = text.X
		}
		if get, ok := arg.(*tree.Get); ok && c.isOnlySetHere(get.Var) && !assigned[get.Var] && get.T == get.Var.Type {
			result := c.temporary(x.Type())
			before = append(before, result.form.assign(result, c.expr(x)))
			c.hoisted[x] = result
		}
	})
	return before
}

// isOnlySetHere reports whether v exists already, and no other function can assign it.
func (c *compiler) isOnlySetHere(v *tree.Var) bool {
	_, exists := c.frame.vars[v]
	return exists && v.Storage == tree.Local
}
