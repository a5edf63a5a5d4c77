package front

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// scope is a function, a block or a catch clause. The top level has none.
type scope struct {
	outer *scope
	owner ast.Node
	names map[string]*Name
}

// use is an identifier that no scope declares, kept until all the scripts have been seen.
type use struct {
	id    *ast.Identifier
	how   usage
	value ast.Node
	owner ast.Node
}

type usage uint16

const (
	reads usage = 1 << iota
	writes
	called
	underTypeof
	declares
	lexical
	constant
	// hoisted marks the declaration of a function that is directly in a script or in another function.
	hoisted
	listed
	guarded
)

// binder finds the scope of each identifier.
type binder struct {
	*Script
	scope *scope
	part  *Part
	free  []use
	// trying counts the try blocks around that have a catch.
	trying int
	// reassigned is the first assignment to a const.
	reassigned *ast.Identifier
}

func (b *binder) owner() ast.Node {
	if b.scope == nil {
		return nil
	}
	return b.scope.owner
}

func (b *binder) enter(owner ast.Node) {
	b.scope = &scope{outer: b.scope, owner: owner, names: map[string]*Name{}}
}

func (b *binder) leave() { b.scope = b.scope.outer }

func (b *binder) declare(id *ast.Identifier, how usage) {
	if b.scope == nil {
		if b.part == b.MainPart && how&hoisted == 0 {
			how |= listed
		}
		b.free = append(b.free, use{id: id, how: how | declares})
		return
	}
	name := id.Name.String()
	if b.scope.names[name] == nil {
		b.scope.names[name] = &Name{
			Name: name, At: b.Span(id), Owner: b.owner(), Declared: true, OnlyCalled: true,
			Lexical: how&lexical != 0, constant: how&constant != 0,
		}
	}
	b.names[id] = b.scope.names[name]
}

func (b *binder) declareAll(target ast.Node, how usage) {
	targets(target, func(id *ast.Identifier) { b.declare(id, how) }, ignore)
}

func (b *binder) use(id *ast.Identifier, how usage, value ast.Node) {
	if b.trying > 0 {
		how |= guarded
	}
	u := use{id, how, value, b.owner()}
	for s := b.scope; s != nil; s = s.outer {
		if name := s.names[id.Name.String()]; name != nil {
			b.note(name, u)
			return
		}
	}
	b.free = append(b.free, u)
}

func (b *binder) note(name *Name, u use) {
	if b.names[u.id] = name; name.Kind == Arguments {
		b.arguments[name.Owner] = name
	}
	name.Captured = name.Captured || u.owner != name.Owner
	if u.how&reads != 0 && u.how&called == 0 {
		name.OnlyCalled = false
	}
	if u.how&writes == 0 {
		return
	}
	if name.constant && u.how&lexical == 0 && b.reassigned == nil {
		b.reassigned = u.id
	}
	name.Assigned, name.holds, name.Function = true, nil, nil
	name.assignedWithin = name.assignedWithin || u.owner != name.Owner
	if name.assignments++; name.assignments == 1 && isFunction(u.value) {
		if name.holds = u.value; u.how&hoisted != 0 {
			name.Function = u.value.(*ast.FunctionLiteral)
		}
	}
}

// hoist declares the vars and functions of a script or a function. As in Rhino, a function that is declared in
// a block belongs to the function around it.
func (b *binder) hoist(body ast.Node) {
	Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.VariableStatement, *ast.ForLoopInitializerVarDeclList, *ast.ForIntoVar:
			children(n, func(binding ast.Node) { b.declareAll(binding, 0) })
		case *ast.FunctionDeclaration:
			b.declare(n.Function.Name, hoisted)
		case *ast.ClassLiteral:
			return false
		}
		return !isFunction(n)
	})
}

func lexicalUsage(isConst bool) usage {
	if isConst {
		return lexical | constant
	}
	return lexical
}

// block declares the lets, consts and classes of a list of statements, and binds it.
func (b *binder) block(list []ast.Statement, outermost bool) {
	b.declareLexical(list)
	for _, s := range list {
		if f, ok := s.(*ast.FunctionDeclaration); ok && outermost {
			b.use(f.Function.Name, writes|hoisted, f.Function)
			b.function(f.Function, nil)
		} else {
			b.bind(s)
		}
	}
}

func (b *binder) declareLexical(list []ast.Statement) {
	for _, s := range list {
		switch s := s.(type) {
		case *ast.LexicalDeclaration:
			children(s, func(binding ast.Node) { b.declareAll(binding, lexicalUsage(s.Token == token.CONST)) })
		case *ast.ClassDeclaration:
			b.declare(s.Class.Name, lexical|hoisted)
		}
	}
}

func (b *binder) script(part *Part) {
	b.part = part
	b.hoist(part.Program)
	b.block(part.Program.Body, true)
}

func (b *binder) function(f ast.Node, own *ast.Identifier) {
	parameters, body := parametersOf(f)
	b.enter(f)
	if own != nil {
		b.declare(own, 0)
		b.use(own, writes|hoisted, f)
	}
	b.enter(f)
	Visitor{Part: func(p ast.Node) { b.declareAll(p, 0) }, Expr: func(x *ast.Expression) { b.declareAll(*x, 0) }}.parameters(parameters)
	for _, name := range b.scope.names {
		name.parameter = true
	}
	b.hoist(body)
	if _, plain := f.(*ast.FunctionLiteral); plain && b.scope.names["arguments"] == nil {
		b.scope.names["arguments"] = &Name{Name: "arguments", Kind: Arguments, Owner: f, OnlyCalled: true}
	}
	Visitor{Part: func(p ast.Node) { b.assign(p, 0, nil) }, Expr: func(x *ast.Expression) { b.assign(*x, 0, nil) }}.parameters(parameters)
	if block, ok := body.(*ast.BlockStatement); ok {
		b.block(block.List, true)
	} else {
		b.bind(body)
	}
	b.leave()
	b.leave()
}

func (b *binder) assign(target ast.Node, how usage, value ast.Node) {
	if _, plain := target.(*ast.Identifier); !plain {
		value = nil
	}
	targets(target, func(id *ast.Identifier) { b.use(id, how|writes, value) }, b.bind)
}

func (b *binder) bind(n ast.Node) {
	switch n := n.(type) {
	case *ast.Identifier:
		b.use(n, reads, nil)
	case *ast.ThisExpression:
		b.usesThis[b.thisOwner()] = true
	case *ast.CallExpression:
		if id, ok := n.Callee.(*ast.Identifier); ok {
			b.use(id, reads|called, nil)
		} else {
			b.bind(n.Callee)
		}
		for _, arg := range n.ArgumentList {
			b.bind(arg)
		}
	case *ast.UnaryExpression:
		b.unary(n)
	case *ast.AssignExpression:
		if n.Operator == token.ASSIGN {
			b.assign(n.Left, 0, n.Right)
		} else {
			b.assign(n.Left, reads, nil)
		}
		b.bind(n.Right)
	case *ast.Binding:
		if n.Initializer != nil {
			b.assign(n.Target, 0, n.Initializer)
			b.bind(n.Initializer)
		} else if id, ok := n.Target.(*ast.Identifier); ok {
			b.use(id, 0, nil)
		}
	case *ast.LexicalDeclaration:
		for _, binding := range n.List {
			if b.assign(binding.Target, lexical, binding.Initializer); binding.Initializer != nil {
				b.bind(binding.Initializer)
			}
		}
	case *ast.FunctionDeclaration:
		b.use(n.Function.Name, writes, n.Function)
		b.function(n.Function, nil)
	case *ast.FunctionLiteral:
		b.function(n, n.Name)
	case *ast.ArrowFunctionLiteral:
		b.function(n, nil)
	case *ast.ClassDeclaration:
		b.use(n.Class.Name, writes|lexical, nil)
		b.class(n.Class, nil)
	case *ast.ClassLiteral:
		b.class(n, n.Name)
	case *ast.ForIntoVar, *ast.ForIntoExpression:
		b.assign(n, 0, nil)
	case *ast.ForDeclaration:
		b.declareAll(n, lexicalUsage(n.IsConst))
		b.assign(n, lexical, nil)
	case *ast.ForLoopInitializerLexicalDecl:
		b.block([]ast.Statement{&n.LexicalDeclaration}, false)
	case *ast.WithStatement:
		b.Dynamic = "with"
		children(n, b.bind)
	case *ast.TryStatement:
		children(n, func(part ast.Node) {
			if part == n.Body && n.Catch != nil {
				b.trying++
				defer func() { b.trying-- }()
			}
			b.bind(part)
		})
	case *ast.BlockStatement, *ast.CatchStatement, *ast.SwitchStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		b.enter(b.owner())
		b.scoped(n)
		b.leave()
	default:
		children(n, b.bind)
	}
}

func (b *binder) scoped(n ast.Node) {
	switch n := n.(type) {
	case *ast.BlockStatement:
		b.block(n.List, false)
	case *ast.CatchStatement:
		if n.Parameter != nil {
			b.declareAll(n.Parameter, 0)
			b.assign(n.Parameter, 0, nil)
		}
		b.bind(n.Body)
	case *ast.SwitchStatement:
		b.bind(n.Discriminant)
		for _, c := range n.Body {
			b.declareLexical(c.Consequent)
		}
		for _, c := range n.Body {
			b.bind(c)
		}
	default:
		children(n, b.bind)
	}
}

func (b *binder) unary(n *ast.UnaryExpression) {
	id, plain := n.Operand.(*ast.Identifier)
	switch {
	case plain && n.Operator == token.TYPEOF:
		b.use(id, reads|underTypeof, nil)
	case plain && n.Operator == token.DELETE:
		b.Dynamic = "delete of a variable"
		b.use(id, 0, nil)
	case n.Operator == token.INCREMENT || n.Operator == token.DECREMENT:
		b.assign(n.Operand, reads, nil)
	default:
		b.bind(n.Operand)
	}
}

func (b *binder) class(c *ast.ClassLiteral, own *ast.Identifier) {
	b.enter(c)
	if own != nil {
		b.declare(own, lexical)
		b.use(own, writes|lexical, nil)
	}
	children(c, b.bind)
	b.leave()
}

// thisOwner returns the function or class that `this` belongs to here, or nil.
func (b *binder) thisOwner() ast.Node {
	for s := b.scope; s != nil; s = s.outer {
		if _, arrow := s.owner.(*ast.ArrowFunctionLiteral); !arrow {
			return s.owner
		}
	}
	return nil
}
