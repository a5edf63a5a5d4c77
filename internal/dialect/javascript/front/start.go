package front

// This file finds what the start script may do that stops each worker from running it, or that rows could change unseen.

import (
	"strings"

	"github.com/dop251/goja/ast"
)

const (
	// unsteady are the names that give each worker's start script another value.
	unsteady words = " random Random SecureRandom ThreadLocalRandom randomUUID shuffle now sysdate getInstance GregorianCalendar "
	// changers are the methods that, once borrowed or bound, may change an object with no call of them to be seen.
	changers = arrayChangers + dateSetters + "copyWithin "
)

func (in *inference) startEffect(n ast.Node) string {
	switch n := n.(type) {
	case *ast.DotExpression, *ast.BracketExpression:
		return in.hiddenState(n)
	case *ast.Identifier:
		if of, _ := member(in.parents[n]); in.is(n, Builtin, "RegExp") && !in.isCalled(n) && of == nil && !isOperand(in.parents[n]) {
			return sticky
		}
		return in.capturedState(n)
	case *ast.FunctionLiteral:
		if given := in.ArgumentsOf(n); given != nil && given.Captured {
			return "a function of the start script may keep arguments"
		}
	case *ast.RegExpLiteral:
		if strings.Contains(n.Flags, "y") {
			return sticky
		}
	case *ast.NewExpression:
		if in.makesSticky(n.Callee, n.ArgumentList) {
			return sticky
		}
	case *ast.AssignExpression:
		// Such an object can be reached by ways that aren't followed, as through a prototype.
		if of, _ := member(n.Left); of != nil && in.isLasting(of) && in.shapes[n.Right]&(object|date|unknown) != 0 && !isFunction(n.Right) {
			return "the start script keeps an object in " + in.Span(n.Left).Text()
		}
	case *ast.CallExpression:
		if in.makesSticky(n.Callee, n.ArgumentList) {
			return sticky
		}
	}
	return ""
}

func isOperand(use ast.Node) bool {
	operation, ok := use.(*ast.BinaryExpression)
	return ok && !isLogical(operation.Operator)
}

// hiddenState finds a member by which the start script may make state that the rows' code doesn't show.
func (in *inference) hiddenState(n ast.Node) string {
	of, name := member(n)
	_, steps := in.parents[n].(*ast.UnaryExpression)
	switch called := in.isCalled(n); {
	case in.altered[n] && !steps && !in.isStatement(in.parents[n]) && in.shapes[of]&(lasting|shared) == lasting: // in a pattern, say
		return "the start script may keep an object in " + in.Span(n).Text()
	case called && (name == "bind" || name == "constructor" || name == "compile" && in.rootKind(of) != Java && in.shapes[of]&object != 0),
		!called && !in.altered[n] && changers.has(name) && !in.methods[name]:
		return in.Span(n).Text() + " may change an object that outlives the row"
	}
	return ""
}

// IsStartTime reports whether n is a new Date() or a Date.now() that the start script runs at most once. The workers
// of the typed tier share what that gives.
func (s *Script) IsStartTime(n ast.Node) bool {
	reads := false
	switch n := n.(type) {
	case *ast.NewExpression:
		reads = s.is(n.Callee, Builtin, "Date") && len(n.ArgumentList) == 0
	case *ast.CallExpression:
		dot, ok := n.Callee.(*ast.DotExpression)
		reads = ok && dot.Identifier.Name == "now" && s.is(dot.Left, Builtin, "Date") && len(n.ArgumentList) == 0
	}
	return reads && s.isInStart(n, func(outer ast.Node) bool {
		switch outer.(type) {
		case *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement, *ast.WhileStatement, *ast.DoWhileStatement:
			return true
		}
		return isFunction(outer)
	})
}

// readsOwnClock is readsClock but for the times that workers share.
func (in *inference) readsOwnClock(n ast.Node) string {
	if in.IsStartTime(n) || in.IsStartTime(in.parents[n]) {
		in.SharesTime = true
		return ""
	}
	return in.readsClock(n)
}

// readsClock finds what would give each worker's start script another value.
func (in *inference) readsClock(n ast.Node) string {
	_, name := member(n)
	switch n := n.(type) {
	case *ast.PropertyShort, *ast.PropertyKeyed:
		if _, picks := in.parents[n].(*ast.ObjectPattern); picks {
			name, _ = propertyGiven(n)
		}
	case *ast.Identifier:
		if in.names[n].Kind > Field {
			name = n.Name.String()
		}
	case *ast.NewExpression:
		if _, class := member(n.Callee); len(n.ArgumentList) == 0 && (class == "Date" || in.Span(n.Callee).Text() == "Date") {
			name = "now"
		}
	case *ast.CallExpression:
		if in.is(n.Callee, Builtin, "Date") {
			name = "now"
		}
	}
	if unsteady.has(name) {
		return "the start script reads the clock or a random number"
	}
	return ""
}

// makesSticky reports whether a call may make a regex with the flag y, which even replace and match move on.
func (in *inference) makesSticky(callee ast.Node, args []ast.Expression) bool {
	if !in.is(callee, Builtin, "RegExp") {
		return false
	} else if len(args) < 2 {
		return len(args) == 1 && has[*ast.SpreadElement](args[0])
	}
	flags, ok := args[1].(*ast.StringLiteral)
	return !ok || strings.Contains(flags.Value.String(), "y")
}

// capturedState finds a function that the start script makes inside another, and that may so keep variables.
func (in *inference) capturedState(id *ast.Identifier) string {
	name := in.names[id]
	changes := name.assignedWithin || name.holds == nil && (name.assignments > 1 || !name.shape.only(number|text|boolean))
	if name.Kind == Local && name.Captured && changes {
		return "a function of the start script may keep " + name.Name
	}
	return ""
}

// startHasStickyRegex reports whether the start script may make a regex that remembers where it last matched.
func (in *inference) startHasStickyRegex() bool {
	return in.startHas(func(n ast.Node) bool {
		literal, ok := n.(*ast.RegExpLiteral)
		return ok && strings.ContainsAny(literal.Flags, "gy") || in.is(n, Builtin, "RegExp")
	})
}

// startIterates reports whether the start script may make an iterator, which a loop or a spread moves on.
func (in *inference) startIterates() bool {
	return in.startHas(func(n ast.Node) bool {
		of, name := member(n)
		f, ok := n.(*ast.FunctionLiteral)
		if key, _ := propertyGiven(n); key != "" {
			name = key // a pattern may pick the method
		}
		return ok && f.Generator || of != nil && name == "" && in.isCalled(n) ||
			words(" keys values entries matchAll iterator listIterator descendingIterator ").has(name) && !in.is(of, Builtin, "Object")
	})
}

func (in *inference) startHas(wanted func(ast.Node) bool) (found bool) {
	for _, root := range in.startCode {
		Inspect(root, func(n ast.Node) bool {
			found = found || wanted(n)
			return !found
		})
	}
	return found
}
