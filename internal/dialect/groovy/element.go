package groovy

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// This file follows the types of elements along a chain of calls, such as s.tokenize().collect { }.sum { },
// so that the closures in it are typed. A collection in a variable is followed only if the script never
// hands it on, so that nothing can change it.

func among(name, names string) bool { return slices.Contains(strings.Fields(names), name) }

// elementType returns the type of what iterating over x gives.
func (l *lowerer) elementType(x tree.Expr) rt.Type {
	if t, ok := l.elements[x]; ok {
		return t
	}
	if get, ok := x.(*tree.Get); ok && !get.T.Never() && get.T.Class.Is(jcollect.ListClass) {
		if v := l.variables[get.Var]; v != nil && v.sealed {
			return v.elements
		}
	}
	switch t := x.Type(); {
	case t.Never():
		return t
	case t.Class.Kind().IsText():
		return rt.String.Type()
	case t.Class.Is(rt.Array) && t.Class != rt.Array:
		// An array of objects may hold instances of subclasses, a GString among Strings excepted.
		element, primitive := jcollect.ElementOf(t.Class)
		if element != rt.BigDecimal {
			return rt.Type{Class: element, Nullable: !primitive}
		}
	}
	return rt.Any
}

// closureParams returns the types that a method gives its closure, as far as they are known.
// others is the number of arguments before the closure.
func (l *lowerer) closureParams(x tree.Expr, name string, others int, closure *syntax.Closure) []rt.Type {
	element, count := l.elementType(x), max(1, len(closure.Params))
	switch {
	case name == "times" && count == 1 && (scalarKind(x).IsNumber() || infer.IsNever(x)):
		return []rt.Type{rt.Integer.Type()}
	case count == 2 && others == 0 && l.entries[x] != nil && among(name, "each collect collectEntries findAll findResults find any every count"):
		return l.entries[x]
	case element == rt.Any || l.isOwnMethod(name):
	case count == 1 && others == 0 && among(name, "each collect findAll any every"):
		return []rt.Type{element}
	case count == 1 && others == 0 && !scalarKind(x).IsText() && among(name, "find sum count min max sort groupBy countBy collectEntries collectMany"):
		return []rt.Type{element}
	case count == 2 && others == 0 && name == "eachWithIndex":
		return []rt.Type{element, rt.Integer.Type()}
	case count == 2 && others == 1 && name == "inject":
		return []rt.Type{rt.Any, element}
	}
	return nil
}

func (l *lowerer) isOwnMethod(name string) bool {
	return slices.ContainsFunc(l.ownClasses, func(c *class) bool { return len(c.methods[name]) > 0 })
}

// followElements notes the element type of the result of a call on x.
func (l *lowerer) followElements(result, x tree.Expr, name string, args []tree.Expr) {
	var lambda *tree.Lambda
	if len(args) == 1 {
		lambda, _ = args[0].(*tree.Lambda)
	}
	switch k := scalarKind(x); {
	case infer.IsNever(x):
		l.elements[result] = rt.Type{}
	case name == "values" && len(args) == 0 && l.entries[x] != nil:
		l.elements[result] = l.entries[x][1]
	case name == "collect" && lambda != nil && !l.isOwnMethod(name):
		l.elements[result] = lambda.Func.Result
	case k.IsText() && (len(args) == 0 || len(args) == 1 && (name != "split" || scalarKind(args[0]).IsText())) && among(name, "split tokenize toList readLines findAll"):
		l.elements[result] = rt.String.Type()
	case k == value.Object && l.elementType(x) != rt.Any && len(args) < 2 && among(name, "findAll reverse sort toSorted unique take drop toList"):
		l.elements[result] = l.elementType(x)
	}
}
