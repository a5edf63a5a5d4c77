package typed

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// body lowers the statements of a script or a function, whose own functions have been declared.
func (l *lowerer) body(list []ast.Statement) (lowered []tree.Stmt) {
	for _, s := range list {
		if l.isExtension(s) {
			continue
		}
		if decl, ok := s.(*ast.FunctionDeclaration); !ok {
			lowered = append(lowered, l.stmt(s, nil)...)
		} else if name := l.script.NameOf(decl.Function.Name); name.Kind != front.Local && name.Function == nil {
			l.decline(decl.Function.Name, "a function whose name is also given another value")
		}
	}
	return lowered
}

// stmts lowers a block. As in Rhino, a function that it declares belongs to the function around it.
func (l *lowerer) stmts(list []ast.Statement) []tree.Stmt {
	lowered := l.assignFunctions(list)
	for _, s := range list {
		if _, ok := s.(*ast.FunctionDeclaration); !ok {
			lowered = append(lowered, l.stmt(s, nil)...)
		}
	}
	return lowered
}

func (l *lowerer) assignFunctions(list []ast.Statement) (s infer.Sequence) {
	for _, stmt := range list {
		if decl, ok := stmt.(*ast.FunctionDeclaration); ok {
			s.Do(l.assignTo(decl.Function.Name, l.function(decl.Function, callback{})))
		}
	}
	return s
}

// stmt lowers a statement, which may be nil, that has some labels.
func (l *lowerer) stmt(s ast.Statement, labels []string) []tree.Stmt {
	switch s := s.(type) {
	case *ast.LabelledStatement:
		return l.stmt(s.Statement, append(labels, s.Label.Name.String()))
	case *ast.WhileStatement, *ast.DoWhileStatement, *ast.ForStatement, *ast.ForInStatement, *ast.ForOfStatement:
		return l.loop(s, labels)
	case *ast.SwitchStatement:
		return l.cases(s, labels)
	}
	if labels != nil {
		return []tree.Stmt{l.Block(&infer.Target{Labels: labels, OnlyByLabel: true}, func() []tree.Stmt { return l.stmt(s, nil) })}
	}
	switch s := s.(type) {
	case nil, *ast.EmptyStatement:
		return nil
	case *ast.BlockStatement:
		return l.stmts(s.List)
	case *ast.ExpressionStatement:
		return l.expression(s.Expression)
	case *ast.VariableStatement:
		return l.bindings(s.List, false)
	case *ast.LexicalDeclaration:
		return l.bindings(s.List, true)
	case *ast.IfStatement:
		branches := &tree.If{Cond: l.test(s.Test)}
		l.Either(func() { branches.Then = l.stmt(s.Consequent, nil) }, func() { branches.Else = l.stmt(s.Alternate, nil) })
		return []tree.Stmt{branches}
	case *ast.BranchStatement:
		label, continues := "", s.Token == token.CONTINUE
		if s.Label != nil {
			label = s.Label.Name.String()
		}
		return l.Jump(l.Find(label, continues), continues)
	case *ast.ReturnStatement:
		if s.Argument == nil {
			return l.Return(undefined())
		}
		return l.Return(l.expr(s.Argument))
	case *ast.ThrowStatement:
		thrown := l.Throw(l.at(s), func(e *rt.Env, operands []value.Value) any { return js.Throw(e, operands[0]) }, l.expr(s.Argument))
		l.Facts.Dead = true
		return infer.Do(thrown)
	case *ast.TryStatement:
		return []tree.Stmt{l.try(s)}
	}
	return infer.Do(l.decline(s, "%s", describe(s)))
}

// expression lowers an expression that stands as a statement.
func (l *lowerer) expression(n ast.Expression) []tree.Stmt {
	// Kettle's samples start with "java;", which does nothing.
	if id, ok := n.(*ast.Identifier); ok && l.script.NameOf(id).Kind == front.Java && slices.Contains(java.Roots, id.Name.String()) {
		return nil
	}
	if call, ok := n.(*ast.CallExpression); ok && l.Fn == l.root {
		if id, ok := call.Callee.(*ast.Identifier); ok && id.Name == "LoadScriptFromTab" && l.script.NameOf(id).Kind == front.Host {
			return l.tabs(call.ArgumentList)
		} else if ok && (id.Name == "importPackage" || id.Name == "importClass") && l.script.NameOf(id).Kind == front.Java {
			l.imports(call.ArgumentList)
			return nil
		}
	}
	return infer.Do(l.effect(n))
}

// tabs lowers the named scripts where they are loaded. A name that isn't a literal has made the script Dynamic.
func (l *lowerer) tabs(names []ast.Expression) (lowered []tree.Stmt) {
	for _, name := range names {
		tab := l.script.Tab(name.(*ast.StringLiteral).Value.String())
		if l.loading[tab.Source] {
			return infer.Do(l.decline(name, "a script that loads itself"))
		}
		l.loading[tab.Source] = true
		lowered = append(lowered, l.part(tab)...)
		l.loading[tab.Source] = false
	}
	return lowered
}

func (l *lowerer) cases(n *ast.SwitchStatement, labels []string) []tree.Stmt {
	var s infer.Sequence
	subject := s.Hold(l.expr(n.Discriminant))
	cases := make([]infer.Case, len(n.Body))
	for i, c := range n.Body {
		if cases[i].Body = func() []tree.Stmt { return l.caseBody(c.Consequent) }; c.Test != nil {
			cases[i].Tests = append(cases[i].Tests, func() tree.Expr { return l.operate(token.STRICT_EQUAL, subject, l.expr(c.Test), c.Test) })
		}
	}
	return append(s, l.Switch(&infer.Target{Labels: labels}, cases))
}

// caseBody lowers the statements of a case. A later case can't count on what they declare.
func (l *lowerer) caseBody(list []ast.Statement) []tree.Stmt {
	lowered := l.stmts(list)
	for _, s := range list {
		switch s := s.(type) {
		case *ast.FunctionDeclaration:
			l.decline(s, "a function directly in a switch")
		case *ast.LexicalDeclaration:
			for _, b := range s.List {
				front.EachName(b.Target, func(id *ast.Identifier) { delete(l.inScope, l.script.NameOf(id)) })
			}
		}
	}
	return lowered
}

func (l *lowerer) try(n *ast.TryStatement) tree.Stmt {
	var catches []func() tree.Catch
	var finally func() []tree.Stmt
	if n.Catch != nil {
		catches = append(catches, func() tree.Catch { return l.catch(n.Catch) })
	}
	if n.Finally != nil {
		finally = func() []tree.Stmt { return l.stmts(n.Finally.List) }
	}
	return l.Try(l.at(n), func() []tree.Stmt { return l.stmts(n.Body.List) }, catches, finally)
}

func (l *lowerer) catch(n *ast.CatchStatement) tree.Catch {
	catch := tree.Catch{Classes: []*rt.Class{rt.Throwable}, Var: &tree.Var{Type: rt.Throwable.Type()}}
	if id, ok := n.Parameter.(*ast.Identifier); ok {
		catch.Body = infer.Do(l.let(id, l.apply(id, rt.Fn1(js.Caught), &tree.Get{Var: catch.Var, T: catch.Var.Type})))
	} else if n.Parameter != nil {
		l.decline(n.Parameter, "destructuring")
	}
	catch.Body = append(catch.Body, l.stmts(n.Body.List)...)
	return catch
}
