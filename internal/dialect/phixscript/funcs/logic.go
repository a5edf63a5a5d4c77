package funcs

import (
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

type comparator = func(e *rt.Env, a, b value.Value) bool

var comparators = map[string]comparator{
	"_EQUALS":                ops.Equal,
	"_NOT_EQUALS":            not(ops.Equal),
	"_LESS_THAN":             ordered(-1, false),
	"_LESS_THAN_OR_EQUAL":    ordered(-1, true),
	"_GREATER_THAN":          ordered(1, false),
	"_GREATER_THAN_OR_EQUAL": ordered(1, true),
	"_STARTS_WITH":           startsWith,
	"_NOT_STARTS_WITH":       not(startsWith),
	"_LIKE":                  like,
	"_IS_NULL":               isNull,
	"_IS_NOT_NULL":           not(isNull),
}

func declareLogic(lib *rt.Library) {
	compares := func(name, doc, comparator string) *rt.Func {
		return lib.Global(name, doc, rt.Fn2(comparators[comparator])).Naming("a", "b")
	}
	compares("eq", "Whether two values are equal, as == tests.", "_EQUALS").Example(`eq(2, 2.0)`, "1")
	compares("ne", "Whether two values differ, as != tests.", "_NOT_EQUALS").Example(`ne("a", "A")`, "1")
	compares("lt", "Whether the first value is less, as < tests.", "_LESS_THAN").Example(`lt(9, 10)`, "1")
	compares("le", "Whether the first value is less or equal, as <= tests.", "_LESS_THAN_OR_EQUAL").Example(`le("b", "a")`, "0")
	compares("gt", "Whether the first value is greater, as > tests.", "_GREATER_THAN").Example(`gt(1, _NULL)`, "0")
	compares("ge", "Whether the first value is greater or equal, as >= tests.", "_GREATER_THAN_OR_EQUAL").Example(`ge(2, 2)`, "1")
	lib.Global("fieldCondition", "Tests one value, or two, by a comparator such as _EQUALS, _LIKE or _IS_NULL.",
		rt.Fn2(fieldIs), rt.Fn3(fieldCondition)).
		Naming("value", "comparator", "other").Example(`fieldCondition("harbour", _LIKE, "h_r%")`, "1").Example(`fieldCondition(0, _IS_NULL)`, "0")
}

func not(holds comparator) comparator {
	return func(e *rt.Env, a, b value.Value) bool { return !holds(e, a, b) }
}

func ordered(sign int, orEqual bool) comparator {
	return func(e *rt.Env, a, b value.Value) bool {
		order, ok := ops.Compare(e, a, b)
		return ok && (order*sign > 0 || orEqual && order == 0)
	}
}

func isNull(_ *rt.Env, a, _ value.Value) bool { return ops.One(a).IsNull() }

func startsWith(e *rt.Env, a, b value.Value) bool {
	a, b = ops.Text(e, a), ops.Text(e, b)
	return !a.IsNull() && !b.IsNull() && text.HasPrefix(a.Str(), b.Str())
}

func like(e *rt.Env, a, b value.Value) bool {
	a, b = ops.Text(e, a), ops.Text(e, b)
	e.Work(len(a.Str()) * len(b.Str()) / 8)
	return !a.IsNull() && !b.IsNull() && text.Like(a.Str(), b.Str(), "")
}

func fieldIs(e *rt.Env, a, name value.Value) bool {
	if s := ops.String(e, name); s != "_IS_NULL" && s != "_IS_NOT_NULL" && comparators[s] != nil {
		panic(ops.Failf("%s needs a value to compare with", s))
	}
	return fieldCondition(e, a, name, value.Nil)
}

func fieldCondition(e *rt.Env, a, name, b value.Value) bool {
	holds := comparators[ops.String(e, name)]
	if holds == nil {
		panic(ops.Failf("%s is not a comparator such as _EQUALS", ops.Describe(e, name)))
	}
	return holds(e, a, b)
}
