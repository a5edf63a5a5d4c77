package typed

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
)

func (l *lowerer) loop(n ast.Statement, labels []string) (before []tree.Stmt) {
	parts := infer.Loop{Labels: labels}
	body := func(s ast.Statement) func() []tree.Stmt { return func() []tree.Stmt { return l.stmt(s, nil) } }
	switch n := n.(type) {
	case *ast.WhileStatement:
		parts.Test, parts.Body = l.loopTest(n.Test), body(n.Body)
	case *ast.DoWhileStatement:
		parts.Test, parts.Body, parts.BodyFirst = l.loopTest(n.Test), body(n.Body), true
	case *ast.ForStatement:
		before, parts.Test, parts.Body = l.initialiser(n.Initializer), l.loopTest(n.Test), body(n.Body)
		if before = append(before, l.hoistLength(n)...); n.Update != nil {
			parts.Next = func() []tree.Stmt { return infer.Do(l.effect(n.Update)) }
		}
	case *ast.ForInStatement:
		before = l.overKeys(n, &parts)
	case *ast.ForOfStatement:
		before = l.overElements(n, &parts)
	}
	l.loops++
	defer func() { l.loops-- }()
	return append(before, l.Repeat(l.at(n), parts))
}

// overElements fills in a for-of.
func (l *lowerer) overElements(n *ast.ForOfStatement, parts *infer.Loop) (s infer.Sequence) {
	source := l.iterated(n.Source)
	body := func(item tree.Expr) []tree.Stmt { return append(l.into(n.Into, item), l.stmt(n.Body, nil)...) }
	if !l.known.iterates || source.Type().Class == js.ArrayClass {
		return l.over(l.apply(n.Source, rt.Fn1(builtin.Iterable), source), n, parts, body)
	}
	iterator, item := s.Hold(l.apply(n.Source, rt.Fn1(builtin.Iterator), source)), &tree.Var{Type: rt.Any}
	parts.Test = func() tree.Expr { return &tree.Advance{Stepper: iterator, Into: item, Site: l.Site(l.at(n))} }
	parts.Body = func() []tree.Stmt { return body(&tree.Get{Var: item, T: rt.Any}) }
	return s
}

// hoistLength computes the length in a test such as i < text.length before a loop that doesn't assign the text.
func (l *lowerer) hoistLength(loop *ast.ForStatement) (s infer.Sequence) {
	test, ok := loop.Test.(*ast.BinaryExpression)
	if !ok || test.Operator != token.LESS {
		return nil
	}
	_, counts := test.Left.(*ast.Identifier)
	length, ok := test.Right.(*ast.DotExpression)
	if !ok || !counts || length.Identifier.Name != "length" {
		return nil
	}
	id, ok := length.Left.(*ast.Identifier)
	if delete(l.hoisted, length); !ok || l.isArguments(id) || l.variable(l.script.NameOf(id)) == nil {
		return nil
	}
	name := l.script.NameOf(id)
	if text := l.plain(l.expr(id)); text.Type().Class == rt.String && !l.variable(name).Wild && len(l.script.Tabs) == 0 && !l.script.Assigns(loop, name) {
		l.hoisted[length] = s.Hold(l.length(text, &length.Identifier))
	}
	return s
}

// loopTest returns what lowers a loop's condition, or nil if that always holds.
func (l *lowerer) loopTest(n ast.Expression) func() tree.Expr {
	if always, ok := n.(*ast.BooleanLiteral); n == nil || ok && always.Value {
		return nil
	}
	return func() tree.Expr { return l.test(n) }
}

func (l *lowerer) initialiser(n ast.ForLoopInitializer) []tree.Stmt {
	switch n := n.(type) {
	case *ast.ForLoopInitializerExpression:
		return infer.Do(l.effect(n.Expression))
	case *ast.ForLoopInitializerVarDeclList:
		return l.bindings(n.List, false)
	case *ast.ForLoopInitializerLexicalDecl:
		lowered := l.bindings(n.LexicalDeclaration.List, true)
		for _, b := range n.LexicalDeclaration.List {
			// Each round has a copy of its own, which only a closure that is kept can tell.
			if id, ok := b.Target.(*ast.Identifier); ok && l.variable(l.script.NameOf(id)).Storage != tree.Local {
				l.decline(id, "a loop's let inside a function that is kept")
			}
		}
		return lowered
	}
	return nil
}

// over fills in a loop that gives body each element of an array, and returns what must come first.
func (l *lowerer) over(array tree.Expr, n ast.Node, parts *infer.Loop, body func(item tree.Expr) []tree.Stmt) (s infer.Sequence) {
	array = s.Hold(array)
	counter, i := s.Counter(number(0))
	parts.Test = func() tree.Expr { return l.operate(token.LESS, i, l.length(array, n), n) }
	parts.Next = func() []tree.Stmt {
		return infer.Do(&tree.Set{Var: counter, X: l.operate(token.PLUS, i, number(1), n)})
	}
	parts.Body = func() []tree.Stmt { return body(l.element(array, i, n)) }
	return s
}

// overKeys fills in a for-in or a for each, which pass over the properties that are deleted meanwhile.
func (l *lowerer) overKeys(n *ast.ForInStatement, parts *infer.Loop) (s infer.Sequence) {
	owner := l.expr(n.Source)
	if l.extensions(owner.Type(), "") != nil {
		l.decline(n.Source, "for-in over what may inherit a method of the script's")
	} else if l.script.IsForEach(n) && (l.mayBeJava(owner.Type()) || l.known.iterates) {
		owner = l.apply(n.Source, rt.Fn1(builtin.Each), owner)
	}
	owner = s.Hold(owner)
	return append(s, l.over(l.apply(n.Source, rt.Fn1(builtin.AllKeys), owner), n, parts, func(item tree.Expr) []tree.Stmt {
		var first infer.Sequence
		item = first.Hold(infer.Retype(item, textType))
		present := &tree.If{Cond: l.apply(n.Source, rt.Fn2(builtin.Visits), owner, item)}
		if l.script.IsForEach(n) {
			item = l.element(owner, item, n.Source)
		}
		l.Perhaps(func() { present.Then = append(l.into(n.Into, item), l.stmt(n.Body, nil)...) })
		return append(first, present)
	})...)
}

// into gives a loop's variable its next value.
func (l *lowerer) into(n ast.ForInto, item tree.Expr) []tree.Stmt {
	var target ast.Expression
	switch n := n.(type) {
	case *ast.ForIntoExpression:
		target = n.Expression
	case *ast.ForIntoVar:
		if target = n.Binding.Target; n.Binding.Initializer != nil {
			l.decline(n, "a first value for the variable of a for-in")
		}
	case *ast.ForDeclaration:
		return infer.Do(l.destructure(n.Target, item, l.let))
	}
	if _, isPattern := target.(ast.BindingTarget); isPattern {
		return infer.Do(l.destructure(target, item, l.assignTo))
	}
	return infer.Do(l.update(target, func(p place) tree.Expr { return p.set(item) }))
}
