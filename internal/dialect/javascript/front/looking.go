package front

// This file follows a table, and the tables inside it, through the expressions and variables that it gets into.

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// looking is the search for a use that may change one table or let it out.
type looking struct {
	*inference
	// followed holds each variable's verdict, which is true while its uses are being looked at.
	followed map[held]bool
}

type held struct {
	variable *Name
	table    *table
}

// owns reports whether a method of any of some names may be the script's own.
func (l *looking) owns(names ...string) bool {
	return l.unnamedMethod || slices.ContainsFunc(names, func(name string) bool { return l.methods[name] })
}

// mayPrint reports whether making a table a text or a number runs only the language's code.
func (l *looking) mayPrint() bool { return !l.owns("valueOf", "toString", "join") }

// into reports whether what takes the value of n, which may be a table, only looks into that.
func (l *looking) into(n ast.Node, t *table) bool {
	n = l.outermost(n)
	switch use := l.parents[n].(type) {
	case *ast.DotExpression, *ast.BracketExpression:
		of, _ := member(use)
		return of == n && l.intoMember(use, t)
	case *ast.IfStatement, *ast.ExpressionStatement:
		return true
	case *ast.ConditionalExpression:
		return use.Test == n || l.into(use, t)
	case *ast.UnaryExpression:
		return use.Operator == token.NOT || use.Operator == token.TYPEOF
	case *ast.BinaryExpression:
		switch op := use.Operator; {
		case op == token.STRICT_EQUAL, op == token.STRICT_NOT_EQUAL, op == token.IN && use.Right == n, op == token.LOGICAL_AND && use.Left == n:
			return true
		case isLogical(op):
			return l.into(use, t)
		}
		return l.mayPrint()
	case *ast.Binding, *ast.AssignExpression:
		target, value := l.binding(use)
		return value == n && l.through(target, t)
	case *ast.ForInStatement:
		return t.plain && (!l.IsForEach(use) || l.throughEach(use.Into, t))
	case *ast.ForOfStatement:
		return t.plain && l.throughEach(use.Into, t)
	case *ast.CallExpression:
		return use.Callee != n && l.intoArgument(use, slices.IndexFunc(use.ArgumentList, func(x ast.Expression) bool { return x == n }), t)
	}
	return false
}

// intoParts is into for what may be any of a table's properties of a name. An empty name stands for all.
func (l *looking) intoParts(n ast.Node, t *table, name string) bool {
	return all(t.parts, func(p part) bool { return name != "" && p.name != "" && p.name != name || l.into(n, p.table) })
}

func (l *looking) intoMember(n ast.Node, t *table) bool {
	_, name := member(n)
	n = l.outermost(n)
	switch outer := l.parents[n].(type) {
	case *ast.NewExpression:
		if outer.Callee == n {
			return false
		}
	case *ast.TemplateLiteral:
		if outer.Tag == n {
			return false
		}
	case *ast.CallExpression:
		if outer.Callee == n {
			return t.functions[name] || t.methods.has(name) && !l.owns(name) && l.intoMethod(outer, name, t)
		}
	}
	return (t.plain || len(t.functions) > 0 && name != "") && !l.altered[n] && l.intoParts(n, t, name)
}

// intoMethod follows what one of the language's methods gives of a table, to its callback and as its result.
func (l *looking) intoMethod(call *ast.CallExpression, method string, t *table) bool {
	if takeCallback.has(method) {
		if method == "sort" || len(call.ArgumentList) == 0 || !l.HidesArray(call.ArgumentList[0], method) {
			return false
		}
		if params, _ := parametersOf(call.ArgumentList[0]); len(params.List) > 0 && !l.throughEach(params.List[0].Target, t) {
			return false
		}
	}
	switch {
	case len(t.parts) == 0:
		return true
	case words(" at find findLast ").has(method):
		return l.intoParts(call, t, "")
	case words(" slice concat filter ").has(method):
		return l.into(call, t)
	}
	return !strings.HasPrefix(method, "reduce") && (method != "join" || l.mayPrint())
}

// HidesArray reports whether the callback of an array's method has no parameter for the array itself.
func (s *Script) HidesArray(callback ast.Node, method string) bool {
	if !isFunction(callback) || s.arguments[callback] != nil {
		return false
	}
	params, _ := parametersOf(callback)
	return params.Rest == nil && (len(params.List) <= 2 || len(params.List) == 3 && strings.HasPrefix(method, "reduce"))
}

func (l *looking) intoArgument(call *ast.CallExpression, i int, t *table) bool {
	if f := l.callee(call); f != nil {
		params, _ := parametersOf(f)
		spreads := slices.ContainsFunc(call.ArgumentList, func(x ast.Expression) bool { return has[*ast.SpreadElement](x) })
		return !spreads && l.ArgumentsOf(f) == nil && i < len(params.List) && l.through(params.List[i].Target, t)
	} else if f, ok := call.Callee.(*ast.Identifier); ok {
		return t.methods == dateGetters && l.names[f].Kind == Added && f.Name != "decode"
	}
	of, name := member(call.Callee)
	if t.plain && l.is(of, Builtin, "Object") {
		return !l.methods[name] && (name == "keys" || len(t.parts) == 0 && words(" values entries ").has(name))
	}
	return i == 0 && t.takenBy.has(name) && !l.owns(name)
}

// throughEach is through for each of a table's properties.
func (l *looking) throughEach(target ast.Node, t *table) bool {
	return all(t.parts, func(p part) bool { return l.through(target, p.table) })
}

// through reports whether a variable or a pattern that is given a table only serves to look into that.
func (l *looking) through(target ast.Node, t *table) bool {
	switch target := target.(type) {
	case *ast.ForIntoVar:
		return l.through(target.Binding.Target, t)
	case *ast.ForDeclaration:
		return l.through(target.Target, t)
	case *ast.ArrayPattern, *ast.ObjectPattern:
		return t.plain && len(t.parts) == 0
	case *ast.Identifier:
		key := held{l.names[target], t}
		if _, seen := l.followed[key]; !seen && key.variable.Kind <= Global && l.ArgumentsOf(key.variable.Owner) == nil {
			l.followed[key] = true
			l.followed[key] = all(l.usesOf[key.variable], func(id *ast.Identifier) bool { return l.isGiven(id) || l.into(id, t) })
		}
		return l.followed[key]
	}
	return false
}
