package groovy

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// stmts lowers statements in a scope of their own.
func (l *lowerer) stmts(list []syntax.Stmt) (lowered []tree.Stmt) {
	l.nested(func() { lowered = l.sequentially(list, false) })
	return lowered
}

// sequentially lowers statements. If gives is set, the last one's value is returned from the function.
func (l *lowerer) sequentially(list []syntax.Stmt, gives bool) (lowered []tree.Stmt) {
	for i, s := range list {
		lowered = append(lowered, l.stmt(s, gives && i == len(list)-1)...)
	}
	return lowered
}

// branch lowers a statement, which may be nil, in a scope of its own.
func (l *lowerer) branch(s syntax.Stmt, gives bool) (lowered []tree.Stmt) {
	if s != nil {
		l.nested(func() { lowered = l.stmt(s, gives) })
	}
	return lowered
}

func (l *lowerer) stmt(s syntax.Stmt, gives bool) (lowered []tree.Stmt) {
	switch s := s.(type) {
	case *syntax.Block:
		l.nested(func() { lowered = l.sequentially(s.Stmts, gives) })
		return lowered
	case *syntax.ExprStmt:
		if gives {
			return l.leave(l.expr(s.X), s)
		}
		if unrolled := l.unrolledEach(s.X); unrolled != nil {
			return unrolled
		}
		return infer.Do(l.effect(s.X))
	case *syntax.VarDecl:
		x := l.declaration(s, gives)
		if gives {
			return l.leave(x, s)
		}
		return infer.Do(x)
	case *syntax.If:
		branches := &tree.If{Cond: l.test(s.Cond)}
		l.Either(func() { branches.Then = l.branch(s.Then, gives) }, func() { branches.Else = l.branch(s.Else, gives) })
		return []tree.Stmt{branches}
	case *syntax.For, *syntax.ForIn, *syntax.While:
		return l.loop(s, nil)
	case *syntax.Switch:
		return l.switchStmt(s, nil, gives)
	case *syntax.Labeled:
		return l.labeled(s, gives)
	case *syntax.Branch:
		return l.jump(s)
	case *syntax.Yield:
		return l.yield(s)
	case *syntax.Return:
		if loop := l.unrolling; loop != nil && loop.isClosure {
			if s.X != nil {
				lowered = infer.Do(l.effect(s.X))
			}
			return append(lowered, l.Jump(loop.target, true)...)
		}
		if s.X == nil {
			return l.leave(zeroOf(l.fn.result), s)
		}
		return l.leave(l.expr(s.X), s)
	case *syntax.Throw:
		lowered = infer.Do(l.Throw(s.At, thrown, l.expr(s.X)))
		l.Facts.Dead = true
		return lowered
	case *syntax.Assert:
		return l.assert(s)
	case *syntax.Try:
		return l.try(s, gives)
	case *syntax.Synchronized:
		return append(infer.Do(l.expr(s.Lock)), l.stmt(s.Body, gives)...)
	}
	return infer.Do(l.Refuse(s.Span(), "a method or a class can be declared only at the top of the script or in a class"))
}

// effect lowers an expression whose value nothing uses.
func (l *lowerer) effect(x syntax.Expr) tree.Expr {
	switch x := x.(type) {
	case *syntax.IncDec:
		return l.incDec(x, false)
	case *syntax.Assign:
		return l.assign(x, false)
	}
	return l.operand(x)
}

func (l *lowerer) leave(x tree.Expr, from syntax.Node) []tree.Stmt {
	if slices.ContainsFunc(l.Fn.Targets, func(t *infer.Target) bool { return t.Value != nil }) {
		l.Refuse(from.Span(), "return can't leave a switch expression; use yield")
	}
	return l.Return(l.returned(x, from.Span()))
}

func thrown(_ *rt.Env, operands []value.Value) any {
	if x, ok := operands[0].Object().(*rt.Exception); ok {
		return x
	}
	if operands[0].IsNull() {
		return rt.NullFor(rt.Throwable)
	}
	return rt.Errorf(rt.GroovyCast, "Cannot cast object with class '%s' to class 'java.lang.Throwable'", rt.ClassOf(operands[0]).Name)
}

// declaration declares variables, and if wantsValue is set, has the value of the last.
func (l *lowerer) declaration(s *syntax.VarDecl, wantsValue bool) tree.Expr {
	if isState(s) {
		if l.Fn != l.Main {
			return l.Refuse(s.At, "@Field belongs in the script's body, outside methods and closures")
		}
		return infer.Null()
	}
	l.checkAnnotations(s.Annotations)
	declare := func(v *syntax.Var, x tree.Expr) tree.Expr {
		if l.local(v.Name) != nil && v.Name != "it" && v.Name != "_" {
			l.Refuse(v.NameSpan, "the variable %s is declared already", v.Name)
		}
		declared := l.declareLocal(v, v.Name, v.Type)
		declared.sealed = !l.handed[v.Name] && s.Tuple == nil
		declared.plainRecord = !l.looseKeys[v.Name] && l.startsRecord(v.Init)
		declared.final = s.Has("final") && v.Init != nil
		declared.literal, _ = v.Init.(*syntax.String)
		if x == nil {
			x = zeroOf(declared.declared)
		}
		return l.store(declared, x, true, v.NameSpan)
	}
	if s.Tuple != nil {
		return l.unpack(s.Tuple, len(s.Vars), func(i int, x tree.Expr) tree.Expr { return declare(s.Vars[i], x) })
	}
	var all infer.Sequence
	for _, v := range s.Vars {
		var x tree.Expr
		var direct *directClosure
		if !wantsValue {
			direct = l.lowerDirect(v)
		}
		if l.variable(v, v.Name).direct = direct; direct != nil {
			x = direct.held()
		} else if v.Init != nil {
			x = l.operand(v.Init)
		}
		all.Do(declare(v, x))
	}
	return all[:len(all)-1].Then(all[len(all)-1].(*tree.Do).X)
}

func (l *lowerer) try(s *syntax.Try, gives bool) []tree.Stmt {
	var catches []func() tree.Catch
	for _, c := range s.Catches {
		catches = append(catches, func() tree.Catch { return l.catch(c, gives) })
	}
	var finally func() []tree.Stmt
	if s.Finally != nil {
		finally = func() []tree.Stmt { return l.stmts(s.Finally.Stmts) }
	}
	return []tree.Stmt{l.Try(s.At, func() (body []tree.Stmt) {
		l.nested(func() { body = l.withResources(s.Resources, s.Body, gives) })
		return body
	}, catches, finally)}
}

func (l *lowerer) withResources(resources []syntax.Stmt, body *syntax.Block, gives bool) []tree.Stmt {
	if len(resources) == 0 {
		return l.stmt(body, gives)
	}
	var s infer.Sequence
	var resource tree.Expr
	if decl, ok := resources[0].(*syntax.VarDecl); ok {
		resource = s.Hold(l.declaration(decl, true))
	} else {
		resource = s.Hold(l.expr(resources[0].(*syntax.ExprStmt).X))
	}
	at := resources[0].Span()
	return append(s, &tree.Try{
		Body:    l.withResources(resources[1:], body, gives),
		Finally: infer.Do(l.guarded(resource, true, at, func(x tree.Expr) tree.Expr { return l.method(x, "close", nil, at) })),
	})
}

func (l *lowerer) catch(c *syntax.Catch, gives bool) (catch tree.Catch) {
	var caught rt.Type
	for _, ref := range c.Types {
		class := l.resolveType(ref).Class
		if !class.Is(rt.Throwable) {
			l.Refuse(ref.At, "%s is not an exception", ref)
		}
		catch.Classes, caught = append(catch.Classes, class), caught.Join(class.Type())
	}
	if c.Types == nil {
		catch.Classes, caught = []*rt.Class{rt.CheckedException}, rt.CheckedException.Type()
	}
	catch.Var = &tree.Var{Type: caught}
	l.nested(func() {
		bind := l.store(l.declareLocal(c, c.Name, nil), &tree.Get{Var: catch.Var, T: caught}, true, c.NameSpan)
		catch.Body = append(infer.Do(bind), l.stmt(c.Body, gives)...)
	})
	return catch
}
