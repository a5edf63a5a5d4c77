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

// IsStrict reports whether a node stands in a class that has been rewritten, whose code is strict all the same.
func (s *Script) IsStrict(n ast.Node) bool {
	for _, c := range s.classes {
		if c.Class <= n.Idx0() && n.Idx0() < c.RightBrace {
			return true
		}
	}
	return false
}

// rewriteClasses leaves those that have getters, static fields or the like, which the typed tier then declines. It
// leaves all if there is a for-in, as that would list the methods.
func (s *Script) rewriteClasses() error {
	if !s.PlainClasses || slices.ContainsFunc(s.Parts, func(p *Part) bool { return has[*ast.ForInStatement](p.Program) }) {
		return nil
	}
	s.classes = map[unistring.String]*ast.ClassLiteral{}
	for _, part := range s.Parts {
		var body []ast.Statement
		for _, stmt := range part.Program.Body {
			if decl, ok := stmt.(*ast.ClassDeclaration); ok && s.isPlainClass(decl.Class) && !mayRunEarly(decl.Class, part.Program.Body) {
				body, s.classes[decl.Class.Name.Name] = append(body, s.rewriteClass(decl.Class)...), decl.Class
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
		if id, ok := of.(*ast.Identifier); ok && id.Name == c.Name.Name && hasMethod(c, method, true) {
			call.Callee = builder(id.Idx).name(dotted(id.Name, method))
		}
	})
}

func dotted(class unistring.String, method string) unistring.String {
	return unistring.NewFromString(class.String() + "." + method)
}
