package typed

import (
	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/builtin"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// global returns the variable of a Global or a Field.
func (l *lowerer) global(name *front.Name) *infer.Variable {
	v := l.Variable(name, name.Name)
	v.Storage, v.StartsUnset = tree.Global, name.Kind == front.Field
	if name.Kind == front.Global && name.Life != front.PerRow {
		v.Storage = tree.State
	}
	return v
}

// declare brings a local, or a top-level let or const, into scope.
func (l *lowerer) declare(name *front.Name) *infer.Variable {
	v := l.Variable(name, name.Name)
	if name.Kind == front.Local || name.Kind == front.Arguments {
		l.Declare(v)
	} else {
		l.global(name)
	}
	l.inScope[name] = v
	return v
}

// hoist starts the life of a var. It is given undefined only if something may see that, so that its type can be
// that of the values which it is really used with.
func (l *lowerer) hoist(name *front.Name, v *infer.Variable) []tree.Stmt {
	if !l.known.readEarly[name] && (name.Kind != front.Local || v.Storage == tree.Local) {
		l.Facts = l.Facts.With(v, infer.Fact{Unset: true})
		return nil
	}
	first := js.Undefined
	switch {
	case name.Kind == front.Local:
	case name.Lexical:
		l.Refuse(name.At, "%s where it may not be declared yet", name.Name)
	case l.isFunctionName(name.Name):
		l.Refuse(name.At, "%s both as a function and as a variable", name.Name)
	case name.MayBeUnbound:
		first = js.Hole
	}
	return infer.Do(l.Store(v, infer.Constant(first), true))
}

func (l *lowerer) isFunctionName(name string) bool {
	return builtin.Holder(name) != nil || builtin.Find(nil, rt.Global, name) != nil || l.Program.Lib.Named(rt.Global, name) != nil
}

func (l *lowerer) noteReadEarly(name *front.Name) {
	if !l.known.readEarly[name] {
		l.known.readEarly[name], l.Changed = true, true
	}
}

// noteUnassigned takes it that code which the facts don't follow may now read some of the top-level variables.
func (l *lowerer) noteUnassigned(among func(*front.Name) bool) {
	for _, name := range l.script.Globals {
		if name.Kind == front.Global && name.Function == nil && among(name) && l.Facts.Of(l.global(name)).Unset {
			l.noteReadEarly(name)
		}
	}
}

// noteCall is for a place from which a function of the script may run.
func (l *lowerer) noteCall() {
	l.noteUnassigned(func(name *front.Name) bool { return name.Captured })
}

// variable returns the variable that a name stands for, or nil.
func (l *lowerer) variable(name *front.Name) *infer.Variable {
	if name.Kind == front.Field || name.Kind == front.Global && name.Function == nil {
		return l.global(name)
	}
	return l.inScope[name]
}

// held returns what a variable holds, which is js.Hole for one that isn't bound.
func (l *lowerer) held(name *front.Name, v *infer.Variable) tree.Expr {
	if l.Facts.Of(v).Unset {
		l.noteReadEarly(name)
		return infer.Never()
	}
	return l.Read(v, nil)
}

// bound returns what a variable holds, or what otherwise gives if it isn't bound.
func (l *lowerer) bound(at diag.Span, name *front.Name, otherwise func() value.Value) tree.Expr {
	x := l.held(name, l.variable(name))
	if !name.MayBeUnbound || !mayBe(x.Type(), js.UndefinedClass) {
		return x
	}
	return l.Apply(at, passing(rt.Pure1(func(v value.Value) value.Value {
		if v == js.Hole {
			return otherwise()
		}
		return v
	}).Returns(x.Type())), x)
}

// passing marks an overload that gives its first argument.
func passing(m *rt.Impl) *rt.Impl { return marked(m, func(f *rt.Func) { f.GivesReceiver = true }) }

func undefinedValue() value.Value { return js.Undefined }

func notDefined(name string) *rt.Exception {
	return js.Errorf(js.ReferenceError, "%s is not defined", name)
}

func (l *lowerer) ident(id *ast.Identifier) tree.Expr {
	name := l.script.NameOf(id)
	switch {
	case name.Kind == front.Arguments || l.known.paths[name] != "":
		return l.decline(id, "%s as a value", name.Name)
	case name.Kind == front.Host && name.Name == "row" && l.script.Mode == front.Step:
		l.Learn(&l.known.usesJava)
		return l.withRows(l.at(id), java.ObjectClass.Type(), (*java.Rows).Row)
	case name.Kind == front.Host && (name.Name == "_TransformationName_" || name.Name == "_PipelineName_") && l.script.Mode == front.Step:
		return infer.Text(l.flowName)
	case name.Kind == front.Host && name.Name == "rowMeta" && l.script.Mode == front.Step:
		return l.layout(l.script.Input)
	case name.Kind == front.Field:
		return l.Read(l.global(name), func() tree.Expr { return l.field(l.script.ReadOf(id)) })
	case l.variable(name) != nil:
		return l.bound(l.at(id), name, func() value.Value { panic(notDefined(name.Name)) })
	case name.Kind == front.Constant:
		return number(name.Number)
	case name.Kind == front.Unknown:
		return l.Throw(l.at(id), func(*rt.Env, []value.Value) any { return notDefined(name.Name) })
	case name.Kind == front.Builtin && name.Name == "undefined":
		return undefined()
	case name.Kind == front.Builtin && (name.Name == "NaN" || name.Name == "Infinity"):
		return number(js.ParseNumber(name.Name))
	}
	return l.function(id, callback{})
}

func (l *lowerer) assignTo(id *ast.Identifier, x tree.Expr) tree.Expr {
	v := l.variable(l.script.NameOf(id))
	if v == nil {
		return l.decline(id, "%s where it may not be declared yet", id.Name)
	} else if name := l.script.NameOf(id); name.MayBeUnbound && l.script.IsStrict(id) {
		return l.decline(id, "%s in a class, with no declaration", id.Name)
	}
	return l.Store(v, x, false)
}

// bindings lowers the declarations of a var, a let or a const.
func (l *lowerer) bindings(list []*ast.Binding, lexical bool) (s infer.Sequence) {
	for _, b := range list {
		bind := l.assignTo
		if lexical {
			bind = l.let
		}
		if b.Initializer != nil {
			s.Do(l.destructure(b.Target, l.given(b.Target, b.Initializer), bind))
		} else if lexical {
			s.Do(l.destructure(b.Target, undefined(), bind))
		}
	}
	return s
}

// let makes a new variable of a value.
func (l *lowerer) let(id *ast.Identifier, x tree.Expr) tree.Expr {
	name := l.script.NameOf(id)
	return l.Store(l.declare(name), x, name.Kind == front.Local)
}
