package front

// This file finds where each variable is used.

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// places is where each node and each use of a variable stands.
type places struct {
	parents map[ast.Node]ast.Node
	usesOf  map[*Name][]*ast.Identifier
	// altered holds the members that are assigned or deleted.
	altered map[ast.Node]bool
	// methods holds the names of the properties that the scripts give values, any of which may be a function.
	// unnamedMethod says that they may have a method of any name.
	methods       map[string]bool
	unnamedMethod bool
}

func (s *Script) findPlaces() error {
	s.places = places{parents: map[ast.Node]ast.Node{}, usesOf: map[*Name][]*ast.Identifier{}, altered: map[ast.Node]bool{}, methods: map[string]bool{"": true}}
	s.inspect(func(n ast.Node) {
		_, stored := member(targetOf(n))
		given, _ := propertyGiven(n)
		s.methods[stored], s.methods[given] = true, true
		children(n, func(child ast.Node) { s.parents[child] = n })
		if id, ok := n.(*ast.Identifier); ok {
			s.usesOf[s.names[id]] = append(s.usesOf[s.names[id]], id)
		} else if unary, ok := n.(*ast.UnaryExpression); ok && unary.Operator == token.DELETE {
			s.altered[unary.Operand] = true
		} else if target := targetOf(n); target != nil {
			targets(target, func(*ast.Identifier) {}, func(place ast.Node) { s.altered[place] = true })
		}
	})
	s.unnamedMethod = s.hasUnnamedMethod()
	return nil
}

// isStatement reports whether nothing takes the value of an expression.
func (s *Script) isStatement(n ast.Node) bool {
	_, ok := s.parents[n].(*ast.ExpressionStatement)
	return ok
}

// binding returns the target and the value of a declaration, or of an assignment that is a statement.
func (s *Script) binding(n ast.Node) (target ast.Node, value ast.Expression) {
	switch n := n.(type) {
	case *ast.Binding:
		return n.Target, n.Initializer
	case *ast.AssignExpression:
		if n.Operator == token.ASSIGN && s.isStatement(n) {
			return n.Left, n.Right
		}
	}
	return nil, nil
}

// isGiven reports whether a use of a variable declares it, or only assigns it.
func (s *Script) isGiven(id *ast.Identifier) bool {
	_, declares := s.parents[id].(*ast.ForDeclaration)
	target, _ := s.binding(s.parents[id])
	return declares || target == id
}

// isInStart reports whether n stands in the start script, outside any class and any node that a test picks.
func (s *Script) isInStart(n ast.Node, encloses func(ast.Node) bool) bool {
	for ; s.parents[n] != nil; n = s.parents[n] {
		if _, isClass := n.(*ast.ClassLiteral); isClass || encloses(n) {
			return false
		}
	}
	return s.StartPart != nil && n == s.StartPart.Program
}

// isCalled reports whether n is what a call or a new runs.
func (s *Script) isCalled(n ast.Node) bool {
	switch n = s.outermost(n); use := s.parents[n].(type) {
	case *ast.CallExpression:
		return use.Callee == n
	case *ast.NewExpression:
		return use.Callee == n
	}
	return false
}

// RunsAtOnce reports whether what is called is a function that is written in that place, and can't get hold of itself.
func (s *Script) RunsAtOnce(callee ast.Expression) bool {
	switch f := callee.(type) {
	case *ast.FunctionLiteral:
		return f.Name == nil && !f.Generator && !f.Async && s.arguments[f] == nil && !s.usesThis[f]
	case *ast.ArrowFunctionLiteral:
		return !f.Async
	}
	return false
}

// isPlainForEach reports whether a call is of the language's or Java's forEach, whose function can't outlast it.
func (s *Script) isPlainForEach(n *ast.CallExpression) bool {
	_, method := member(n.Callee)
	return method == "forEach" && len(n.ArgumentList) == 1 && s.RunsAtOnce(n.ArgumentList[0]) && !s.methods[method] && !s.unnamedMethod
}

// readsSlots reports whether a script may look at what a row's array holds. One that only fills copies in and puts them doesn't.
func (s *Script) readsSlots() bool {
	isPut := func(n ast.Node) bool {
		call, ok := s.parents[n].(*ast.CallExpression)
		return ok && s.is(call.Callee, Host, "putRow")
	}
	reads := func(id *ast.Identifier) bool {
		bound, _ := s.binding(s.parents[id])
		element, _ := s.binding(s.parents[s.parents[id]])
		of, _ := member(element)
		return !isPut(id) && bound != id && of != id
	}
	return s.uses("row") || s.Compatible || s.uses("createRowCopy") && slices.ContainsFunc(s.usesOf[s.globals["createRowCopy"]], func(id *ast.Identifier) bool {
		call, ok := s.parents[id].(*ast.CallExpression)
		if !ok || call.Callee != id || isPut(call) {
			return !ok || call.Callee != id
		}
		target, _ := s.binding(s.parents[call])
		variable, _ := target.(*ast.Identifier)
		name := s.names[variable]
		return name == nil || name.Kind > Global || name.parameter || slices.ContainsFunc(s.usesOf[name], reads) ||
			slices.ContainsFunc(s.Outputs, func(o *Output) bool { return o.Name == name })
	})
}

// outermost returns n with any ?. around it.
func (s *Script) outermost(n ast.Node) ast.Node {
	switch outer := s.parents[n].(type) {
	case *ast.Optional, *ast.OptionalChain:
		return s.outermost(outer)
	}
	return n
}

// hasUnnamedMethod reports whether a function gets where it may become a property whose name can't be seen.
func (s *Script) hasUnnamedMethod() (found bool) {
	s.inspect(func(n ast.Node) {
		id, _ := n.(*ast.Identifier)
		if name := s.names[id]; isFunction(n) || name != nil && name.holds != nil && !s.isGiven(id) {
			found = found || !s.staysNamed(n)
		} else if _, method := member(n); words(" defineProperty defineProperties ").has(method) {
			found = true
		}
	})
	return found
}

func (s *Script) staysNamed(f ast.Node) bool {
	use := s.parents[f]
	if name, value := propertyGiven(use); value == f {
		return name != ""
	} else if target, value := s.binding(use); value == f {
		id, plain := target.(*ast.Identifier)
		return plain && s.names[id].holds == f
	}
	switch use := use.(type) {
	case *ast.FunctionDeclaration:
		return s.names[use.Function.Name].holds == f
	case *ast.CallExpression:
		_, method := member(use.Callee)
		return use.Callee == f || (takeCallback+patternUsers+"from ").has(method) && !s.methods[method]
	case *ast.NewExpression:
		return use.Callee == f
	case *ast.BinaryExpression:
		return !isLogical(use.Operator)
	case *ast.DotExpression, *ast.UnaryExpression:
		return true
	}
	return false
}
