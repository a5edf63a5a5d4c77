package groovy

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// variable is a local, a parameter, a binding variable, a piece of state or a field of the row.
// It lasts from pass to pass, and its Type is the join of all that is assigned to it.
type variable struct {
	*infer.Variable
	// declared is the type that assignments convert to; the zero Type for def.
	declared rt.Type
	final    bool
	// sealed says that it is declared with a new collection, which the script only ever reads.
	sealed bool
	// plainRecord says that it is declared with a new map, to which the script only ever gives constant keys.
	plainRecord bool
	// literal is the text that it is declared with, which names a field if it is never reassigned.
	literal *syntax.String
	// names is the field whose name it holds in this copy of a loop's body, if it is never reassigned.
	names *field
	// direct is the closure that it is declared with, unless isValue says that it is used other than by being called.
	direct  *directClosure
	isValue bool
	// elements is the type of the elements of the collections that it is given.
	elements rt.Type
	// column is 1 + the one column whose cells it holds; 0 for none yet, and -1 for several.
	column int
}

type scope struct {
	parent *scope
	names  map[string]*variable
}

// nested lowers code in a scope of its own.
func (l *lowerer) nested(lower func()) {
	l.scope = &scope{parent: l.scope, names: map[string]*variable{}}
	lower()
	for _, v := range l.scope.names {
		l.Facts = l.Facts.Without(v.Variable)
	}
	l.scope = l.scope.parent
}

func (l *lowerer) local(name string) *variable {
	for s := l.scope; s != nil; s = s.parent {
		if v, ok := s.names[name]; ok {
			return v
		}
	}
	return nil
}

// variable returns the variable with that key, made if this is the first pass to ask.
func (l *lowerer) variable(key any, name string) *variable {
	v, ok := l.variables[key]
	if !ok {
		v = &variable{Variable: l.Variable(key, name)}
		l.variables[key], l.variables[&v.Var] = v, v
	}
	return v
}

// declared returns a variable that is declared with a type, or with nil for def.
func (l *lowerer) declared(key any, name string, ref *syntax.TypeRef, storage tree.Storage) *variable {
	v := l.variable(key, name)
	if ref != nil {
		v.declared = l.resolveType(ref)
	}
	if storage != tree.Local {
		v.Storage = storage
	}
	return v
}

// declareLocal brings a variable into scope.
func (l *lowerer) declareLocal(key any, name string, ref *syntax.TypeRef) *variable {
	v := l.declared(key, name, ref, tree.Local)
	l.Declare(v.Variable)
	l.scope.names[name] = v
	return v
}

// binding returns the variable that assigning to an undeclared name makes. It starts afresh on each row.
func (l *lowerer) binding(name string) *variable {
	if l.bindings[name] == nil {
		v := l.variable("binding "+name, name)
		v.Storage, v.StartsUnset = tree.Global, true
		l.bindings[name], l.Changed = v, true
	}
	return l.bindings[name]
}

// accept returns x as it is stored in v, and widens v to hold it.
func (l *lowerer) accept(v *variable, x tree.Expr, at diag.Span) tree.Expr {
	if isRow(x) && !v.Type.Never() && v.Type != x.Type() || isRow(x) && v.Storage == tree.State {
		x = l.plain(x, at)
	}
	l.Widen(v.Variable, x.Type())
	if elements := v.elements.Join(l.elementType(x)); elements != v.elements {
		v.elements, l.Changed = elements, true
	}
	if t := x.Type(); t.Class == rt.Cell && v.column >= 0 {
		if column := l.columnOf(x) + 1; v.column == 0 && column > 0 {
			v.column, l.Changed = column, true
		} else if column != v.column || column == 0 {
			v.column, l.Changed = -1, true
		}
	}
	return x
}

func (l *lowerer) readVariable(v *variable, at diag.Span) tree.Expr {
	if v.direct != nil {
		l.Learn(&v.isValue)
		return infer.Never()
	}
	return l.Read(v.Variable, func() tree.Expr {
		return l.Throw(at, func(*rt.Env, []value.Value) any {
			return rt.Errorf(rt.MissingProperty, "No such property: %s for class: Script1", v.Name).
				Explain("%s is read before it is assigned on this row; to keep a value from row to row, declare it with @Field", v.Name)
		})
	})
}

// store assigns v, as a declaration does if declares is set.
func (l *lowerer) store(v *variable, x tree.Expr, declares bool, at diag.Span) tree.Expr {
	if !v.declared.Never() {
		x = l.cast(x, v.declared, at)
	}
	return l.Store(v.Variable, l.accept(v, x, at), declares)
}

// initialise declares v with a value, which may be nil.
func (l *lowerer) initialise(v *variable, init syntax.Expr, at diag.Span) tree.Expr {
	if init == nil {
		return l.store(v, zeroOf(v.declared), true, at)
	}
	v.literal, _ = init.(*syntax.String)
	return l.store(v, l.operand(init), true, at)
}

// zeroOf returns the value of a variable that is declared with none.
func zeroOf(declared rt.Type) tree.Expr { return infer.Constant(zeroValue(declared)) }

func zeroValue(declared rt.Type) value.Value {
	switch k := declared.Kind(); {
	case k == value.Bool:
		return value.OfBool(false)
	case k == value.Char:
		return value.OfChar(0)
	case k.IsNumber():
		return rt.CastNumber(value.OfInt(0), k)
	}
	return value.Nil
}

// visibleNames lists the variables in scope, for hints.
func (l *lowerer) visibleNames() []string {
	names := []string{"data", "options", "factory"}
	tables := []map[string]*variable{l.bindings, l.state}
	for s := l.scope; s != nil; s = s.parent {
		tables = append(tables, s.names)
	}
	for _, table := range tables {
		for name := range table {
			names = append(names, name)
		}
	}
	return names
}
