package front

// This file decides which classes mean the same as a constructor and a prototype.

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

func (s *Script) isPlainClass(c *ast.ClassLiteral) bool {
	if c.SuperClass != nil && s.baseOf(c) == nil || s.classes[c.Name.Name] != nil || s.isField(c.Name.Name.String()) {
		return false
	}
	return all(c.Body, func(x ast.ClassElement) bool { return isPlainElement(c, x) }) && s.findsSuperMethods(c) && s.isOnlyConstructed(c)
}

// baseOf returns the rewritten class that another extends, or nil.
func (s *Script) baseOf(c *ast.ClassLiteral) *ast.ClassLiteral {
	if base, ok := c.SuperClass.(*ast.Identifier); ok {
		return s.classes[base.Name]
	}
	return nil
}

func hasMethod(c *ast.ClassLiteral, name string, static bool) bool {
	return slices.ContainsFunc(c.Body, func(x ast.ClassElement) bool {
		m, ok := x.(*ast.MethodDefinition)
		return ok && m.Static == static && keyName(m.Key) == name
	})
}

func isPlainElement(c *ast.ClassLiteral, element ast.ClassElement) bool {
	switch x := element.(type) {
	case *ast.MethodDefinition:
		switch {
		case x.Computed || keyName(x.Key) == "" || x.Kind != ast.PropertyKindMethod:
			return false
		case x.Static:
			return !has[*ast.ThisExpression](x) && !has[*ast.SuperExpression](x)
		}
		return keyName(x.Key) != "constructor" || isPlainConstructor(x.Body, c.SuperClass != nil)
	case *ast.FieldDefinition: // its value moves into the constructor, where a name could mean something else
		return !x.Computed && keyName(x.Key) != "" && !x.Static && c.SuperClass == nil && x.Initializer != nil && !has[*ast.Identifier](x)
	}
	return false
}

// isPlainConstructor reports whether one gives nothing but this, and uses that only once it is ready.
func isPlainConstructor(f *ast.FunctionLiteral, derived bool) bool {
	plain, ready, supers := true, !derived, 0
	Inspect(f.Body, func(n ast.Node) bool {
		if given, ok := n.(*ast.ReturnStatement); ok && given.Argument != nil {
			plain = false
		}
		return !isFunction(n)
	})
	Inspect(f, func(n ast.Node) bool {
		if isSuperCall(n) {
			supers++
		}
		return true
	})
	isEarly := func(n ast.Node) bool { return has[*ast.ThisExpression](n) || has[*ast.SuperExpression](n) }
	for _, stmt := range f.Body.List {
		if x, ok := stmt.(*ast.ExpressionStatement); ok && isSuperCall(x.Expression) {
			ready = supers == 1 && !slices.ContainsFunc(x.Expression.(*ast.CallExpression).ArgumentList, func(x ast.Expression) bool { return isEarly(x) })
		} else if !ready && (isEarly(stmt) || has[*ast.ReturnStatement](stmt)) {
			return false
		}
	}
	return plain && ready && !slices.ContainsFunc(f.ParameterList.List, func(p *ast.Binding) bool { return isEarly(p) })
}

func isSuperCall(n ast.Node) bool {
	call, ok := n.(*ast.CallExpression)
	if ok {
		_, ok = call.Callee.(*ast.SuperExpression)
	}
	return ok
}

// findsSuperMethods reports whether every super.name is a method of the script's own.
func (s *Script) findsSuperMethods(c *ast.ClassLiteral) bool {
	found := true
	Inspect(c, func(n ast.Node) bool {
		of, name := member(n)
		if _, inherited := of.(*ast.SuperExpression); inherited {
			base := s.baseOf(c)
			for base != nil && !hasMethod(base, name, false) {
				base = s.baseOf(base)
			}
			found = found && base != nil && name != "constructor"
		}
		return found
	})
	return found
}

// isOnlyConstructed reports whether nothing else has a class's name, and that serves only for new, extends,
// instanceof and the calls of its static methods.
func (s *Script) isOnlyConstructed(c *ast.ClassLiteral) bool {
	others := 0
	count := func(x ast.Node, by int) {
		if id, ok := x.(*ast.Identifier); ok && id != nil && id.Name == c.Name.Name {
			others += by
		}
	}
	s.inspect(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Identifier:
			count(n, 1)
		case *ast.FunctionLiteral:
			count(n.Name, 1)
		case *ast.NewExpression:
			count(n.Callee, -1)
		case *ast.ClassLiteral:
			count(n.SuperClass, -1)
		case *ast.BinaryExpression:
			if n.Operator == token.INSTANCEOF {
				count(n.Right, -1)
			}
		case *ast.CallExpression:
			if of, method := member(n.Callee); hasMethod(c, method, true) {
				count(of, -1)
			}
		}
	})
	return others == 0
}

// mayRunEarly reports whether the statements before a class may use it, which is an error though a function is hoisted.
func mayRunEarly(c *ast.ClassLiteral, script []ast.Statement) bool {
	unreached := map[unistring.String][]ast.Node{}
	var early []ast.Node
	for _, stmt := range script {
		switch x := stmt.(type) {
		case *ast.FunctionDeclaration:
			unreached[x.Function.Name.Name] = append(unreached[x.Function.Name.Name], x)
		case *ast.ClassDeclaration:
			unreached[x.Class.Name.Name] = append(unreached[x.Class.Name.Name], x)
		default:
			if stmt.Idx0() < c.Class {
				early = append(early, stmt)
			}
		}
	}
	for i := 0; i < len(early) && unreached[c.Name.Name] != nil; i++ {
		Inspect(early[i], func(n ast.Node) bool {
			if id, ok := n.(*ast.Identifier); ok {
				early = append(early, unreached[id.Name]...)
				delete(unreached, id.Name)
			}
			return true
		})
	}
	return unreached[c.Name.Name] == nil
}
