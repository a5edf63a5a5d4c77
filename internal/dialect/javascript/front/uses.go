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
}

func (s *Script) findPlaces() error {
	s.places = places{map[ast.Node]ast.Node{}, map[*Name][]*ast.Identifier{}, map[ast.Node]bool{}}
	s.inspect(func(n ast.Node) {
		children(n, func(child ast.Node) { s.parents[child] = n })
		if id, ok := n.(*ast.Identifier); ok {
			s.usesOf[s.names[id]] = append(s.usesOf[s.names[id]], id)
		} else if unary, ok := n.(*ast.UnaryExpression); ok && unary.Operator == token.DELETE {
			s.altered[unary.Operand] = true
		} else if target := targetOf(n); target != nil {
			targets(target, func(*ast.Identifier) {}, func(place ast.Node) { s.altered[place] = true })
		}
	})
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
