package front

// This file rewrites classes as constructors and prototypes, which the typed tier can follow.

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// DeclaresClass reports whether a script does so at its top level.
func (s *Script) DeclaresClass() bool {
	return slices.ContainsFunc(s.Parts, func(p *Part) bool {
		return slices.ContainsFunc(p.Program.Body, func(stmt ast.Statement) bool {
			_, ok := stmt.(*ast.ClassDeclaration)
			return ok
		})
	})
}

// rewriteClasses leaves those that have getters, static fields or the like, which the typed tier then declines. It
// leaves all if there is a for-in, as that would list the methods.
func (s *Script) rewriteClasses() error {
	if !s.PlainClasses || slices.ContainsFunc(s.Parts, func(p *Part) bool { return has[*ast.ForInStatement](p.Program) }) {
		return nil
	}
	done := map[unistring.String]bool{}
	for _, part := range s.Parts {
		var body []ast.Statement
		for _, stmt := range part.Program.Body {
			if decl, ok := stmt.(*ast.ClassDeclaration); ok && s.isPlainClass(decl.Class, done) {
				body, done[decl.Class.Name.Name] = append(body, s.rewriteClass(decl.Class)...), true
			} else {
				body = append(body, stmt)
			}
		}
		part.Program.Body = body
	}
	return nil
}

func has[T ast.Node](code ast.Node) (found bool) {
	Inspect(code, func(n ast.Node) bool {
		_, is := n.(T)
		found = found || is
		return !found
	})
	return found
}

func (s *Script) isPlainClass(c *ast.ClassLiteral, done map[unistring.String]bool) bool {
	if base, ok := c.SuperClass.(*ast.Identifier); c.SuperClass != nil && (!ok || !done[base.Name]) || done[c.Name.Name] || s.isField(c.Name.Name.String()) {
		return false
	}
	for _, element := range c.Body {
		switch x := element.(type) {
		case *ast.MethodDefinition:
			if x.Computed || keyName(x.Key) == "" || x.Kind != ast.PropertyKindMethod || x.Static && (has[*ast.ThisExpression](x) || has[*ast.SuperExpression](x)) {
				return false
			}
		case *ast.FieldDefinition: // its value moves into the constructor, where a name could mean something else
			if x.Computed || keyName(x.Key) == "" || x.Static || c.SuperClass != nil || x.Initializer == nil || has[*ast.Identifier](x) {
				return false
			}
		default:
			return false
		}
	}
	// Nothing else may have the class's name, and the class can't be called or passed on.
	uses, plain := 0, 0
	count := func(x ast.Node) {
		if id, ok := x.(*ast.Identifier); ok && id.Name == c.Name.Name {
			plain++
		}
	}
	s.inspect(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.Identifier:
			if n.Name == c.Name.Name {
				uses++
			}
		case *ast.NewExpression:
			count(n.Callee)
		case *ast.ClassLiteral:
			count(n.SuperClass)
		case *ast.BinaryExpression:
			if n.Operator == token.INSTANCEOF {
				count(n.Right)
			}
		case *ast.DotExpression:
			count(n.Left)
		}
	})
	return uses == plain
}

// builder makes nodes that all stand at one place.
type builder file.Idx

func (b builder) name(name unistring.String) *ast.Identifier {
	return &ast.Identifier{Name: name, Idx: file.Idx(b)}
}

func (b builder) this() ast.Expression { return &ast.ThisExpression{Idx: file.Idx(b)} }

func (b builder) dot(of ast.Expression, names ...unistring.String) ast.Expression {
	for _, name := range names {
		of = &ast.DotExpression{Left: of, Identifier: *b.name(name)}
	}
	return of
}

func (b builder) call(callee ast.Expression, args ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{Callee: callee, LeftParenthesis: file.Idx(b), ArgumentList: args, RightParenthesis: file.Idx(b)}
}

func assignment(to, x ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: to, Right: x}}
}

func (s *Script) rewriteClass(c *ast.ClassLiteral) []ast.Statement {
	b, name := builder(c.Name.Idx), c.Name.Name
	constructor := &ast.FunctionLiteral{Function: c.Class, ParameterList: &ast.ParameterList{}, Body: &ast.BlockStatement{LeftBrace: c.Class, RightBrace: c.RightBrace}}
	var fields, rest []ast.Statement
	if base, ok := c.SuperClass.(*ast.Identifier); ok {
		rest = append(rest, assignment(b.dot(b.name(name), "prototype"), b.call(b.dot(b.name("Object"), "create"), b.dot(b.name(base.Name), "prototype"))))
		constructor.Body.List = []ast.Statement{&ast.ExpressionStatement{Expression: b.call(b.dot(b.name(base.Name), "apply"), b.this(), b.name("arguments"))}}
		rewriteSuper(c, base.Name)
	}
	for _, element := range c.Body {
		switch x := element.(type) {
		case *ast.FieldDefinition:
			fields = append(fields, assignment(b.dot(b.this(), x.Key.(*ast.StringLiteral).Value), x.Initializer))
		case *ast.MethodDefinition:
			switch key := x.Key.(*ast.StringLiteral).Value; {
			case x.Static:
				x.Body.Name, rest = builder(x.Idx).name(dotted(name, key.String())), append(rest, &ast.FunctionDeclaration{Function: x.Body})
			case key == "constructor":
				constructor = x.Body
			default:
				rest = append(rest, assignment(b.dot(b.name(name), "prototype", key), x.Body))
			}
		}
	}
	s.rewriteStatics(c)
	constructor.Name, constructor.Body.List = c.Name, append(fields, constructor.Body.List...)
	return append([]ast.Statement{&ast.FunctionDeclaration{Function: constructor}}, rest...)
}

func rewriteSuper(c *ast.ClassLiteral, base unistring.String) {
	Inspect(c, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpression); ok {
			b, callee := builder(call.Idx0()), call.Callee
			path := []unistring.String{"call"}
			if dot, ok := callee.(*ast.DotExpression); ok {
				callee, path = dot.Left, []unistring.String{"prototype", dot.Identifier.Name, "call"}
			}
			if _, inherited := callee.(*ast.SuperExpression); inherited {
				call.Callee, call.ArgumentList = b.dot(b.name(base), path...), slices.Insert(call.ArgumentList, 0, b.this())
			}
		}
		property, ok := n.(*ast.PropertyKeyed)
		return !ok || property.Kind == ast.PropertyKindValue // an object's method has a super of its own
	})
}

// rewriteStatics makes each call of a static method that of a function with the same name, dot and all.
func (s *Script) rewriteStatics(c *ast.ClassLiteral) {
	s.inspect(func(n ast.Node) {
		call, ok := n.(*ast.CallExpression)
		if !ok {
			return
		}
		of, method := member(call.Callee)
		if id, ok := of.(*ast.Identifier); ok && id.Name == c.Name.Name && slices.ContainsFunc(c.Body, func(x ast.ClassElement) bool {
			m, ok := x.(*ast.MethodDefinition)
			return ok && m.Static && keyName(m.Key) == method
		}) {
			call.Callee = builder(id.Idx).name(dotted(id.Name, method))
		}
	})
}

func dotted(class unistring.String, method string) unistring.String {
	return unistring.NewFromString(class.String() + "." + method)
}
