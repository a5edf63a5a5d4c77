package front

// This file finds which columns the row API may change, so that the others can be copied as they came.

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// stores is what the scripts assign.
type stores struct {
	*Script
	// values holds what each variable is given by =, and steps counts its uses with ++.
	values map[*Name][]ast.Expression
	steps  map[*Name]int
	// following holds the variables whose values are being looked at.
	following map[*Name]bool
}

// findFirstChanged returns the first column to which the row API may give another value.
func (s *Script) findFirstChanged() (first int) {
	switch {
	case !s.UsesRows():
		return len(s.Output)
	case s.Compatible || s.Dynamic != "" || s.globals["Reflect"] != nil || s.globals["Proxy"] != nil || s.EndPart != nil && s.PutsRows():
		return 0
	}
	all := &stores{s, map[*Name][]ast.Expression{}, map[*Name]int{}, map[*Name]bool{}}
	first = len(s.Output)
	s.inspect(all.note)
	s.inspect(func(n ast.Node) { first = min(first, all.firstChangedBy(n)) })
	return first
}

// inspect visits every node of the scripts.
func (s *Script) inspect(visit func(ast.Node)) {
	for _, part := range s.Parts {
		Inspect(part.Program, func(n ast.Node) bool {
			visit(n)
			return true
		})
	}
}

// Assigns reports whether some code may give a name a value.
func (s *Script) Assigns(code ast.Node, name *Name) (assigns bool) {
	Inspect(code, func(n ast.Node) bool {
		if target := targetOf(n); target != nil {
			EachName(target, func(id *ast.Identifier) { assigns = assigns || s.names[id] == name })
		}
		return !assigns
	})
	return assigns
}

// targetOf returns what a node assigns or declares, or nil.
func targetOf(n ast.Node) ast.Node {
	switch n := n.(type) {
	case *ast.Binding:
		return n.Target
	case *ast.AssignExpression:
		return n.Left
	case *ast.UnaryExpression:
		if isStep(n.Operator) {
			return n.Operand
		}
	case *ast.ForIntoExpression:
		return n.Expression
	case *ast.FunctionDeclaration:
		return n.Function.Name
	}
	return nil
}

func (s *stores) nameOf(n ast.Node) *Name {
	id, _ := n.(*ast.Identifier)
	return s.names[id]
}

func (s *stores) note(n ast.Node) {
	switch n := n.(type) {
	case *ast.Binding:
		if name := s.nameOf(n.Target); n.Initializer != nil && name != nil && name.Kind <= Global && !name.parameter {
			s.values[name] = append(s.values[name], n.Initializer)
		}
	case *ast.AssignExpression:
		if name := s.nameOf(n.Left); n.Operator == token.ASSIGN && name != nil && name.Kind <= Global {
			s.values[name] = append(s.values[name], n.Right)
		}
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT {
			s.steps[s.nameOf(n.Operand)]++
		}
	}
}

// always reports whether n is a variable that only = and ++ assign, and all that = gives it passes a test.
func (s *stores) always(n ast.Node, test func(ast.Expression) bool) bool {
	name := s.nameOf(n)
	if name == nil || s.following[name] || len(s.values[name]) == 0 || len(s.values[name])+s.steps[name] != name.assignments {
		return false
	}
	s.following[name] = true
	defer delete(s.following, name)
	return !slices.ContainsFunc(s.values[name], func(x ast.Expression) bool { return !test(x) })
}

func (s *stores) calls(n ast.Node, host string) bool {
	call, ok := n.(*ast.CallExpression)
	return ok && s.is(call.Callee, Host, host)
}

// isCurrent reports whether n is the current row or a copy of it.
func (s *stores) isCurrent(n ast.Expression) bool {
	name := s.nameOf(n)
	return s.calls(n, "createRowCopy") || s.is(n, Host, "row") ||
		s.always(n, s.isCurrent) && name.Life == PerRow && (name.Kind == Global || !name.Captured)
}

func (s *stores) isLiteral(n ast.Expression) bool {
	switch n.(type) {
	case *ast.ArrayLiteral, *ast.ObjectLiteral:
		return true
	}
	return s.always(n, s.isLiteral)
}

func (s *stores) firstChangedBy(n ast.Node) int {
	first := len(s.Output)
	switch n := n.(type) {
	case *ast.CallExpression:
		if s.calls(n, "putRow") && (len(n.ArgumentList) == 0 || !s.isCurrent(n.ArgumentList[0])) {
			return 0
		}
	case *ast.Identifier:
		if s.is(n, Host, "putRow") && !s.names[n].OnlyCalled {
			return 0
		}
	}
	if of, name := member(n); words(" sort reverse fill copyWithin splice assign defineProperty defineProperties ").has(name) && !s.isLiteral(of) {
		return 0
	}
	if target := targetOf(n); target != nil {
		targets(target, func(*ast.Identifier) {}, func(place ast.Node) {
			if element, ok := place.(*ast.BracketExpression); ok && !s.isLiteral(element.Left) {
				least, _ := s.least(element.Member)
				first = min(first, max(least, 0))
			}
		})
	}
	return first
}

// least returns a number that n is never below, or 0 and false.
func (s *stores) least(n ast.Expression) (least int, ok bool) {
	switch n := n.(type) {
	case *ast.NumberLiteral:
		whole, ok := n.Value.(int64)
		return int(min(whole, 1<<20)), ok
	case *ast.UnaryExpression:
		if n.Operator == token.INCREMENT {
			return s.least(n.Operand)
		}
	case *ast.BinaryExpression:
		a, known := s.least(n.Left)
		if b, ok := s.least(n.Right); known && ok && n.Operator == token.PLUS {
			return a + b, true
		} else if _, exact := n.Right.(*ast.NumberLiteral); known && ok && exact && n.Operator == token.MINUS {
			return a - b, true
		}
	case *ast.CallExpression:
		return s.position(n)
	case *ast.Identifier:
		least = len(s.Output)
		if s.always(n, func(x ast.Expression) bool {
			bound, ok := s.least(x)
			least = min(least, bound)
			return ok
		}) {
			return least, true
		}
	}
	return 0, false
}

// position returns what a layout's size, or its indexOfValue of a field's exact name, gives.
func (s *stores) position(call *ast.CallExpression) (int, bool) {
	layout, method := member(call.Callee)
	schema := s.Input
	if s.calls(layout, "getOutputRowMeta") {
		schema = s.Output
	} else if !s.calls(layout, "getInputRowMeta") && !s.is(layout, Host, "rowMeta") {
		return 0, false
	}
	if method == "indexOfValue" && len(call.ArgumentList) == 1 {
		if name, ok := call.ArgumentList[0].(*ast.StringLiteral); ok && slices.Contains(schema.Names(), name.Value.String()) {
			return slices.Index(schema.Names(), name.Value.String()), true
		}
	}
	if method == "size" {
		return len(schema), true
	}
	return 0, false
}
