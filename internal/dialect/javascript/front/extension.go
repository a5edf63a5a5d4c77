package front

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// Extension is a top-level statement that gives a method to a class of the language, as
// String.prototype.lpad = function () {...} does.
type Extension struct {
	Statement   ast.Statement
	Class, Name string
	Function    *ast.FunctionLiteral
	// IfMissing says that it does so only if there is no such method, and Late that other code runs before it.
	IfMissing, Late bool

	assignment *ast.AssignExpression
}

func (s *Script) findExtensions() {
	for _, part := range s.Parts {
		late := part != s.StartPart && s.StartPart != nil
		for _, stmt := range part.Program.Body {
			if x := s.extension(stmt); x != nil && s.Extension(x.Class, x.Name) == nil {
				x.Statement, x.Late, s.Extensions = stmt, late, append(s.Extensions, x)
			} else if _, declares := stmt.(*ast.FunctionDeclaration); !declares {
				late = true
			}
		}
	}
}

// Extension returns the one of a class and a name, or nil.
func (s *Script) Extension(class, name string) *Extension {
	for _, x := range s.Extensions {
		if x.Class == class && x.Name == name {
			return x
		}
	}
	return nil
}

func (s *Script) extension(stmt ast.Statement) *Extension {
	switch stmt := stmt.(type) {
	case *ast.BlockStatement:
		if len(stmt.List) == 1 {
			return s.extension(stmt.List[0])
		}
	case *ast.IfStatement:
		if x := s.extension(stmt.Consequent); x != nil && stmt.Alternate == nil && s.namesMethod(lacked(stmt.Test), x) {
			x.IfMissing = true
			return x
		}
	case *ast.ExpressionStatement:
		set, ok := stmt.Expression.(*ast.AssignExpression)
		if !ok || set.Operator != token.ASSIGN {
			return nil
		}
		x, given := &Extension{assignment: set}, set.Right
		x.Class, x.Name = s.PrototypeMethod(set.Left)
		if or, ok := given.(*ast.BinaryExpression); ok && or.Operator == token.LOGICAL_OR && s.namesMethod(or.Left, x) {
			x.IfMissing, given = true, or.Right
		}
		if x.Function, ok = given.(*ast.FunctionLiteral); ok && words(" String Number Array Date ").has(x.Class) {
			return x
		}
	}
	return nil
}

// PrototypeMethod returns the class and the name in an expression such as Array.prototype.slice, or "" twice.
func (s *Script) PrototypeMethod(n ast.Node) (class, name string) {
	of, name := member(n)
	owner, property := member(of)
	if id, ok := owner.(*ast.Identifier); ok && name != "" && property == "prototype" && s.names[id].Kind == Builtin {
		return id.Name.String(), name
	}
	return "", ""
}

func (s *Script) namesMethod(n ast.Node, x *Extension) bool {
	class, name := s.PrototypeMethod(n)
	return class == x.Class && name == x.Name
}

// lacked returns x if a test is !x, typeof x != 'function' or typeof x == 'undefined', and otherwise nil.
func lacked(test ast.Expression) ast.Expression {
	switch test := test.(type) {
	case *ast.UnaryExpression:
		if test.Operator == token.NOT {
			return test.Operand
		}
	case *ast.BinaryExpression:
		of, isUnary := test.Left.(*ast.UnaryExpression)
		kind, isText := test.Right.(*ast.StringLiteral)
		wanted := map[token.Token]string{
			token.EQUAL: "undefined", token.STRICT_EQUAL: "undefined", token.NOT_EQUAL: "function", token.STRICT_NOT_EQUAL: "function",
		}[test.Operator]
		if isUnary && isText && of.Operator == token.TYPEOF && wanted != "" && kind.Value.String() == wanted {
			return of.Operand
		}
	}
	return nil
}
