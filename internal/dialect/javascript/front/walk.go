package front

import "github.com/dop251/goja/ast"

// Visitor is given the place of each child of a node, and may put another child there.
type Visitor struct {
	Expr func(*ast.Expression)
	Stmt func(*ast.Statement)
	// Part is given a child that has a place of its own kind: a binding, a block, a clause or a property.
	Part func(ast.Node)
}

// Inspect calls visit on n and, while it returns true, on all that is below it, in the order of the source.
// It leaves out labels and the names after dots.
func Inspect(n ast.Node, visit func(ast.Node) bool) {
	if visit(n) {
		children(n, func(child ast.Node) { Inspect(child, visit) })
	}
}

func children(n ast.Node, visit func(ast.Node)) {
	Visitor{func(x *ast.Expression) { visit(*x) }, func(s *ast.Statement) { visit(*s) }, visit}.Children(n)
}

func (v Visitor) exprs(list ...*ast.Expression) {
	for _, x := range list {
		if *x != nil {
			v.Expr(x)
		}
	}
}

func (v Visitor) list(list []ast.Expression) {
	for i := range list {
		v.exprs(&list[i])
	}
}

func (v Visitor) stmts(list []ast.Statement) {
	for i := range list {
		v.Stmt(&list[i])
	}
}

func parts[N ast.Node](v Visitor, list []N) {
	for _, n := range list {
		v.Part(n)
	}
}

func (v Visitor) parameters(p *ast.ParameterList) {
	parts(v, p.List)
	v.exprs(&p.Rest)
}

// Children visits the children of n.
func (v Visitor) Children(n ast.Node) {
	switch n := n.(type) {
	case *ast.ArrayLiteral:
		v.list(n.Value)
	case *ast.ArrayPattern:
		v.list(n.Elements)
		v.exprs(&n.Rest)
	case *ast.ObjectLiteral:
		parts(v, n.Value)
	case *ast.ObjectPattern:
		parts(v, n.Properties)
		v.exprs(&n.Rest)
	case *ast.PropertyShort:
		v.Part(&n.Name)
		v.exprs(&n.Initializer)
	case *ast.PropertyKeyed:
		if n.Computed {
			v.exprs(&n.Key)
		}
		v.exprs(&n.Value)
	case *ast.SpreadElement:
		v.exprs(&n.Expression)
	case *ast.Optional:
		v.exprs(&n.Expression)
	case *ast.OptionalChain:
		v.exprs(&n.Expression)
	case *ast.ExpressionBody:
		v.exprs(&n.Expression)
	case *ast.YieldExpression:
		v.exprs(&n.Argument)
	case *ast.AwaitExpression:
		v.exprs(&n.Argument)
	case *ast.AssignExpression:
		v.exprs(&n.Left, &n.Right)
	case *ast.BinaryExpression:
		v.exprs(&n.Left, &n.Right)
	case *ast.UnaryExpression:
		v.exprs(&n.Operand)
	case *ast.BracketExpression:
		v.exprs(&n.Left, &n.Member)
	case *ast.DotExpression:
		v.exprs(&n.Left)
	case *ast.PrivateDotExpression:
		v.exprs(&n.Left)
	case *ast.CallExpression:
		v.exprs(&n.Callee)
		v.list(n.ArgumentList)
	case *ast.NewExpression:
		v.exprs(&n.Callee)
		v.list(n.ArgumentList)
	case *ast.ConditionalExpression:
		v.exprs(&n.Test, &n.Consequent, &n.Alternate)
	case *ast.SequenceExpression:
		v.list(n.Sequence)
	case *ast.TemplateLiteral:
		v.exprs(&n.Tag)
		v.list(n.Expressions)
	case *ast.FunctionLiteral:
		v.parameters(n.ParameterList)
		v.Part(n.Body)
	case *ast.ArrowFunctionLiteral:
		v.parameters(n.ParameterList)
		v.Part(n.Body)
	case *ast.Binding:
		v.Part(n.Target)
		v.exprs(&n.Initializer)
	case *ast.ClassLiteral:
		v.exprs(&n.SuperClass)
		parts(v, n.Body)
	case *ast.FieldDefinition:
		if n.Computed {
			v.exprs(&n.Key)
		}
		v.exprs(&n.Initializer)
	case *ast.MethodDefinition:
		if n.Computed {
			v.exprs(&n.Key)
		}
		v.Part(n.Body)
	case *ast.ClassStaticBlock:
		v.Part(n.Block)
	default:
		v.statement(n)
	}
}

func (v Visitor) statement(n ast.Node) {
	switch n := n.(type) {
	case *ast.Program:
		v.stmts(n.Body)
	case *ast.BlockStatement:
		v.stmts(n.List)
	case *ast.ExpressionStatement:
		v.exprs(&n.Expression)
	case *ast.VariableStatement:
		parts(v, n.List)
	case *ast.LexicalDeclaration:
		parts(v, n.List)
	case *ast.FunctionDeclaration:
		v.Part(n.Function)
	case *ast.ClassDeclaration:
		v.Part(n.Class)
	case *ast.IfStatement:
		v.exprs(&n.Test)
		v.Stmt(&n.Consequent)
		if n.Alternate != nil {
			v.Stmt(&n.Alternate)
		}
	case *ast.WhileStatement:
		v.exprs(&n.Test)
		v.Stmt(&n.Body)
	case *ast.DoWhileStatement:
		v.Stmt(&n.Body)
		v.exprs(&n.Test)
	case *ast.ForStatement:
		if n.Initializer != nil {
			v.Part(n.Initializer)
		}
		v.exprs(&n.Test, &n.Update)
		v.Stmt(&n.Body)
	case *ast.ForInStatement:
		v.Part(n.Into)
		v.exprs(&n.Source)
		v.Stmt(&n.Body)
	case *ast.ForOfStatement:
		v.Part(n.Into)
		v.exprs(&n.Source)
		v.Stmt(&n.Body)
	case *ast.ForLoopInitializerExpression:
		v.exprs(&n.Expression)
	case *ast.ForLoopInitializerVarDeclList:
		parts(v, n.List)
	case *ast.ForLoopInitializerLexicalDecl:
		v.Part(&n.LexicalDeclaration)
	case *ast.ForIntoVar:
		v.Part(n.Binding)
	case *ast.ForDeclaration:
		v.Part(n.Target)
	case *ast.ForIntoExpression:
		v.exprs(&n.Expression)
	case *ast.LabelledStatement:
		v.Stmt(&n.Statement)
	case *ast.ReturnStatement:
		v.exprs(&n.Argument)
	case *ast.ThrowStatement:
		v.exprs(&n.Argument)
	case *ast.SwitchStatement:
		v.exprs(&n.Discriminant)
		parts(v, n.Body)
	case *ast.CaseStatement:
		v.exprs(&n.Test)
		v.stmts(n.Consequent)
	case *ast.TryStatement:
		v.Part(n.Body)
		if n.Catch != nil {
			v.Part(n.Catch)
		}
		if n.Finally != nil {
			v.Part(n.Finally)
		}
	case *ast.CatchStatement:
		if n.Parameter != nil {
			v.Part(n.Parameter)
		}
		v.Part(n.Body)
	case *ast.WithStatement:
		v.exprs(&n.Object)
		v.Stmt(&n.Body)
	}
}

// targets calls name for each identifier that a binding or an assignment gives a value to, and other for all
// else that is in it: defaults, computed keys and members.
func targets(n ast.Node, name func(*ast.Identifier), other func(ast.Node)) {
	switch n := n.(type) {
	case *ast.Identifier:
		name(n)
	case *ast.AssignExpression:
		other(n.Right)
		targets(n.Left, name, other)
	case *ast.PropertyShort:
		if n.Initializer != nil {
			other(n.Initializer)
		}
		name(&n.Name)
	case *ast.PropertyKeyed:
		if n.Computed {
			other(n.Key)
		}
		targets(n.Value, name, other)
	case *ast.Binding:
		if n.Initializer != nil {
			other(n.Initializer)
		}
		targets(n.Target, name, other)
	case *ast.ArrayPattern, *ast.ObjectPattern, *ast.ForIntoVar, *ast.ForDeclaration, *ast.ForIntoExpression:
		children(n, func(child ast.Node) { targets(child, name, other) })
	default:
		other(n)
	}
}

// EachName visits the names that the target of a declaration binds.
func EachName(target ast.Node, visit func(*ast.Identifier)) { targets(target, visit, ignore) }

func ignore(ast.Node) {}

// parametersOf returns the parameters and body of either kind of function.
func parametersOf(function ast.Node) (*ast.ParameterList, ast.Node) {
	if arrow, ok := function.(*ast.ArrowFunctionLiteral); ok {
		return arrow.ParameterList, arrow.Body
	}
	f := function.(*ast.FunctionLiteral)
	return f.ParameterList, f.Body
}

func isFunction(n ast.Node) bool {
	switch n.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	}
	return false
}

// member returns the two sides of x.name or x['name']. The name is empty if it is computed, and of is nil if x is neither.
func member(x ast.Node) (of ast.Expression, name string) {
	switch x := x.(type) {
	case *ast.Optional:
		return member(x.Expression)
	case *ast.OptionalChain:
		return member(x.Expression)
	case *ast.DotExpression:
		return x.Left, x.Identifier.Name.String()
	case *ast.PrivateDotExpression:
		return x.Left, ""
	case *ast.BracketExpression:
		if key, ok := x.Member.(*ast.StringLiteral); ok {
			return x.Left, key.Value.String()
		}
		return x.Left, ""
	}
	return nil, ""
}
