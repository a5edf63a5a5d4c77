package full

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/bridge"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
)

// The rewritten code calls the worker by names that start with a blank, so no script can spell them.
const (
	finishName  = " finish"
	valuesName  = " values"
	sizedName   = " sized"
	firstName   = " first"
	codeName    = " code"
	noteName    = " note"
	marksName   = " marks"
	orderName   = " order"
	operateName = " operate"
	evalName    = " eval"
)

func readName(i int) string { return " read" + strconv.Itoa(i) }

// rewriter changes a script's syntax tree, in place, into one that goja runs as Rhino would have run the script.
type rewriter struct {
	*front.Script
	// enclosed says that the scripts become functions inside one that holds their variables. goja finds those
	// by number, where it looks a global up by name.
	enclosed bool
	// bigInts says that an operand may be a BigInt.
	bigInts bool
	reads   map[*front.Read]int
	// declared is the variables of the function that is being rewritten.
	declared *[]*ast.VariableDeclaration
	// shared holds the declarations of the functions that are made only once.
	shared []ast.Statement
	// temporaries counts the variables that the rewriting has added.
	temporaries int
}

func newRewriter(s *front.Script, enclosed bool) *rewriter {
	r := &rewriter{Script: s, enclosed: enclosed, declared: new([]*ast.VariableDeclaration), reads: map[*front.Read]int{}}
	r.bigInts = s.UsesBigInt() || s.Loaded || s.Global("LoadScriptFile") != nil || s.Dynamic != "" && len(s.Tabs) > 0
	for i, read := range s.Reads {
		r.reads[read] = i
	}
	return r
}

func identifier(name string, at file.Idx) *ast.Identifier {
	return &ast.Identifier{Name: unistring.NewFromString(name), Idx: at}
}

func call(name string, at file.Idx, args ...ast.Expression) *ast.CallExpression {
	return &ast.CallExpression{Callee: identifier(name, at), LeftParenthesis: at, ArgumentList: args, RightParenthesis: at}
}

func assignment(to, x ast.Expression) ast.Statement {
	return &ast.ExpressionStatement{Expression: &ast.AssignExpression{Operator: token.ASSIGN, Left: to, Right: x}}
}

func undefined(at file.Idx) ast.Expression {
	return &ast.UnaryExpression{Operator: token.VOID, Idx: at, Operand: &ast.NullLiteral{Idx: at}}
}

func variables(names ...string) []*ast.VariableDeclaration {
	if len(names) == 0 {
		return nil
	}
	return []*ast.VariableDeclaration{{Var: 1, List: bindings(names)}}
}

func bindings(names []string) (list []*ast.Binding) {
	for _, name := range names {
		list = append(list, &ast.Binding{Target: identifier(name, 1)})
	}
	return list
}

func function(params []string, body []ast.Statement) *ast.FunctionLiteral {
	return &ast.FunctionLiteral{
		Function: 1, ParameterList: &ast.ParameterList{List: bindings(params)}, Body: &ast.BlockStatement{LeftBrace: 1, List: body, RightBrace: 1},
	}
}

// script returns the statements of a part, in which every top-level declaration has become an assignment.
func (r *rewriter) script(part *front.Part) []ast.Statement {
	// Kettle's Rhino has no strict mode, so no directive may come first.
	body := []ast.Statement{&ast.EmptyStatement{Semicolon: 1}}
	var rest []ast.Statement
	for _, s := range part.Program.Body {
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			name := r.NameOf(s.Function.Name)
			if r.part(s.Function); !r.enclosed {
				body = append(body, s)
			} else if name.Function != nil && name.OnlyCalled {
				r.shared = append(r.shared, s)
			} else {
				body = append(body, asAssignment(s))
			}
		case *ast.ClassDeclaration:
			r.part(s.Class)
			rest = append(rest, &ast.VariableStatement{Var: s.Idx0(), List: []*ast.Binding{{Target: s.Class.Name, Initializer: s.Class}}})
		case *ast.LexicalDeclaration:
			for _, b := range s.List {
				if r.part(b); b.Initializer == nil {
					b.Initializer = undefined(s.Idx)
				}
			}
			rest = append(rest, &ast.VariableStatement{Var: s.Idx, List: s.List})
		default:
			r.stmt(&s)
			rest = append(rest, s)
		}
	}
	return append(body, rest...)
}

func asAssignment(s *ast.FunctionDeclaration) ast.Statement {
	anonymous := *s.Function
	anonymous.Name = nil
	return assignment(s.Function.Name, &anonymous)
}

// finish returns the statement that hands the worker the status and the outputs' variables.
func (r *rewriter) finish() ast.Statement {
	status := "trans_Status"
	if r.Status != nil {
		status = r.Status.Name
	}
	args := []ast.Expression{undefined(1)}
	if r.Status != nil || r.Dynamic != "" {
		args[0] = orUndefined(status, r.Status == nil || r.Status.MayBeUnbound)
	}
	for _, out := range r.Outputs {
		if out.Name.Kind == front.Field {
			args = append(args, undefined(1))
		} else {
			args = append(args, orUndefined(out.Name.Name, out.Name.MayBeUnbound))
		}
	}
	return &ast.ExpressionStatement{Expression: call(finishName, 1, args...)}
}

func orUndefined(name string, mayBeUnbound bool) ast.Expression {
	id := identifier(name, 1)
	if !mayBeUnbound {
		return id
	}
	kind := &ast.UnaryExpression{Operator: token.TYPEOF, Idx: 1, Operand: id}
	unbound := &ast.BinaryExpression{Operator: token.STRICT_EQUAL, Left: kind, Right: &ast.StringLiteral{Idx: 1, Value: "undefined"}, Comparison: true}
	return &ast.ConditionalExpression{Test: unbound, Consequent: undefined(1), Alternate: id}
}

func (r *rewriter) children(n ast.Node) {
	front.Visitor{Expr: r.expr, Stmt: r.stmt, Part: r.part}.Children(n)
}

func (r *rewriter) expr(place *ast.Expression) {
	switch x := (*place).(type) {
	case *ast.Identifier:
		if read := r.ReadOf(x); read != nil {
			*place = call(readName(r.reads[read]), x.Idx)
		} else if name := r.NameOf(x); name != nil && name.Kind == front.Constant {
			*place = &ast.NumberLiteral{Idx: x.Idx, Value: int64(name.Number)}
		} else if name != nil && name.Kind == front.Builtin && name.Name == "eval" {
			*place = identifier(evalName, x.Idx)
		}
	case *ast.BinaryExpression:
		if r.children(x); r.guards(x.Operator) {
			*place = operation(x.Operator, x.Left, x.Right)
		}
	case *ast.AssignExpression:
		if doubles(x) {
			defer func() { *place = call(sizedName, x.Idx0(), *place) }()
		}
		if !r.update(place, x.Left) {
			r.expr(&x.Left)
		}
		if r.expr(&x.Right); r.guards(x.Operator) {
			r.spellOut(x)
		}
		r.noteKey(x)
	case *ast.UnaryExpression:
		if x.Operator != token.INCREMENT && x.Operator != token.DECREMENT || !r.update(place, x.Operand) {
			r.expr(&x.Operand)
		}
	case *ast.NewExpression:
		r.children(x)
		r.checkFirst(x.Callee, x.ArgumentList)
	case *ast.CallExpression:
		callee := x.Callee
		if r.children(x); isEval(callee) {
			x.Callee = callee // only by its own name does it see the variables around it
		}
		r.checkFirst(x.Callee, x.ArgumentList)
	case *ast.ObjectLiteral:
		for i, p := range x.Value {
			if short, ok := p.(*ast.PropertyShort); ok {
				key := &ast.StringLiteral{Idx: short.Name.Idx, Value: short.Name.Name}
				x.Value[i] = &ast.PropertyKeyed{Key: key, Kind: ast.PropertyKindValue, Value: &short.Name}
			}
		}
		if r.children(x); markKeys(x) {
			*place = call(marksName, x.LeftBrace, x)
		}
	default:
		r.part(x)
	}
}

// noteKey lets the bridge see an assignment to o[key] once its value is known, so that it can keep the keys in order.
func (r *rewriter) noteKey(x *ast.AssignExpression) {
	element, ok := x.Left.(*ast.BracketExpression)
	if !ok {
		return
	}
	if _, inherited := element.Left.(*ast.SuperExpression); inherited {
		return
	}
	x.Right = call(noteName, x.Idx0(), r.hold(&element.Left), r.hold(&element.Member), x.Right)
}

// hold makes an operand leave its value in a new variable, and returns what reads that.
func (r *rewriter) hold(operand *ast.Expression) ast.Expression {
	if _, inherited := (*operand).(*ast.SuperExpression); inherited {
		return *operand
	}
	r.temporaries++
	name, at := " held"+strconv.Itoa(r.temporaries), (*operand).Idx0()
	*r.declared = append(*r.declared, variables(name)...)
	*operand = &ast.AssignExpression{Operator: token.ASSIGN, Left: identifier(name, at), Right: *operand}
	return identifier(name, at)
}

// markKeys gives an object literal a mark for each key that is a whole number, and reports whether there is any.
func markKeys(x *ast.ObjectLiteral) (marked bool) {
	for _, p := range slices.Clone(x.Value) {
		keyed, ok := p.(*ast.PropertyKeyed)
		if !ok {
			continue
		}
		var key string
		if text, ok := keyed.Key.(*ast.StringLiteral); ok {
			key = text.Value.String()
		} else if number, ok := keyed.Key.(*ast.NumberLiteral); ok {
			key = fmt.Sprint(number.Value)
		}
		if js.ArrayIndex(key) >= 0 {
			mark := &ast.StringLiteral{Idx: x.LeftBrace, Value: unistring.String(bridge.Mark + key)}
			x.Value = slices.Insert(x.Value, slices.Index(x.Value, p), ast.Property(&ast.PropertyKeyed{Key: mark, Kind: ast.PropertyKindValue, Value: mark}))
			marked = true
		}
	}
	return marked
}

// update handles a field that is both read and assigned, as by +=: it is given its own value first.
func (r *rewriter) update(place *ast.Expression, target ast.Expression) bool {
	id, ok := target.(*ast.Identifier)
	if !ok || r.ReadOf(id) == nil {
		return false
	}
	load := &ast.AssignExpression{Operator: token.ASSIGN, Left: id, Right: call(readName(r.reads[r.ReadOf(id)]), id.Idx)}
	*place = &ast.SequenceExpression{Sequence: []ast.Expression{load, *place}}
	return true
}

func (r *rewriter) stmt(place *ast.Statement) {
	r.part(*place)
	switch s := (*place).(type) {
	case *ast.FunctionDeclaration:
		// In Rhino, a function that is declared in a block belongs to the function around it.
		*r.declared = append(*r.declared, variables(s.Function.Name.Name.String())...)
		*place = asAssignment(s)
	case *ast.ForInStatement:
		if s.Source = call(orderName, s.For, s.Source); r.IsForEach(s) {
			*place = &ast.ForOfStatement{For: s.For, Into: s.Into, Source: call(valuesName, s.For, s.Source), Body: s.Body}
		}
	}
}

func (r *rewriter) part(n ast.Node) {
	switch n := n.(type) {
	case *ast.FunctionLiteral:
		r.function(n.ParameterList, n.Body, &n.DeclarationList)
	case *ast.ArrowFunctionLiteral:
		r.function(n.ParameterList, n.Body, &n.DeclarationList)
	case *ast.BlockStatement:
		slices.SortStableFunc(n.List, functionsFirst)
		r.children(n)
	default:
		r.children(n)
	}
}

func functionsFirst(a, b ast.Statement) int {
	rank := func(s ast.Statement) int {
		if _, ok := s.(*ast.FunctionDeclaration); ok {
			return 0
		}
		return 1
	}
	return rank(a) - rank(b)
}

func (r *rewriter) function(params *ast.ParameterList, body ast.Node, declared *[]*ast.VariableDeclaration) {
	outer := r.declared
	r.declared = declared
	if block, ok := body.(*ast.BlockStatement); ok { // as in a script, no directive may come first
		block.List = slices.Insert(block.List, 0, ast.Statement(&ast.EmptyStatement{Semicolon: block.LeftBrace}))
	}
	for _, p := range params.List {
		r.part(p)
	}
	front.Visitor{Expr: r.expr, Stmt: func(s *ast.Statement) {
		if f, ok := (*s).(*ast.FunctionDeclaration); ok {
			r.part(f.Function)
		} else {
			r.stmt(s)
		}
	}}.Children(body)
	r.declared = outer
}
