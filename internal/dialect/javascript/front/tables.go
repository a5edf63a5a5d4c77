package front

// This file finds the lookup tables, patterns and formats that the scripts only look into.

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
)

// A table is a kind of object, by the uses that neither change it nor let it out.
type table struct {
	// methods and takenBy are those that it may be the receiver, and the first argument, of.
	methods, takenBy words
	// plain says that any property may be read, and known that every object among them is one of parts.
	plain, known bool
	parts        []part
	// setters are the methods that the start script may prepare it with. Only a Java object has opaque set.
	setters words
	opaque  bool
	// functions holds the names of its own functions, which may be called.
	functions map[string]bool
}

// A part is a table inside another. Its name is empty if it may have any.
type part struct {
	name string
	*table
}

const (
	arrayReaders words = " indexOf lastIndexOf includes join slice concat at hasOwnProperty "
	patternUsers words = " replace replaceAll match matchAll search split "
)

// IsNeverChanged reports whether a call of Object.freeze is given an object that nothing could change anyway.
func (s *Script) IsNeverChanged(call ast.Node) bool { return s.frozen[call] }

// findTables marks the variables whose one object is only looked into, and so is no way to carry anything.
func (in *inference) findTables() {
	in.frozen = map[ast.Node]bool{}
	if in.Dynamic != "" {
		return
	}
	for name, uses := range in.usesOf {
		if name == nil || name.Kind > Global || name.parameter || !name.Once() {
			continue
		}
		var first ast.Expression
		for _, id := range uses {
			if target, value := in.binding(in.parents[id]); target == id && value != nil {
				first = value
			}
		}
		t := in.tableOf(first)
		if t == nil {
			continue
		}
		look := &looking{in, map[held]bool{}}
		keeps := func(t *table) bool {
			return all(uses, func(id *ast.Identifier) bool { return in.isGiven(id) || look.into(id, t) || in.prepares(id, t) })
		}
		shell := *t
		shell.parts = nil
		if !keeps(&shell) {
			continue
		}
		in.frozen[first] = !slices.ContainsFunc(uses, func(id *ast.Identifier) bool { return in.prepares(id, t) })
		if t.known && keeps(t) {
			name.sealed, name.Inert, name.functions = true, !t.opaque, t.functions
		}
	}
}

// prepares reports whether a use is a statement, outside the functions of the start script, that gives a table no object.
func (in *inference) prepares(id *ast.Identifier, t *table) bool {
	place := in.parents[id]
	of, name := member(place)
	if of != id || !in.isInStart(place, isFunction) {
		return false
	}
	if call, ok := in.parents[place].(*ast.CallExpression); ok {
		return call.Callee == place && t.setters.has(name) && !in.methods[name] && all(call.ArgumentList, isPrimitive)
	}
	target, value := in.binding(in.parents[place])
	return t.plain && target == place && isPrimitive(value)
}

// isPrimitive reports whether an expression surely gives no object.
func isPrimitive(n ast.Expression) bool {
	switch n := n.(type) {
	case *ast.StringLiteral, *ast.NumberLiteral, *ast.BooleanLiteral, *ast.NullLiteral, *ast.UnaryExpression, nil:
		return true
	case *ast.BinaryExpression:
		return !isLogical(n.Operator)
	}
	return false
}

func all[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(x T) bool { return !test(x) })
}

func isFlatArray(n ast.Expression) bool {
	list, ok := n.(*ast.ArrayLiteral)
	return ok && all(list.Value, isPrimitive)
}

// tableOf returns the kind of the new object that an expression gives, or nil.
func (in *inference) tableOf(n ast.Expression) *table {
	switch n := n.(type) {
	case *ast.ObjectLiteral:
		return in.objectTable(n)
	case *ast.ArrayLiteral:
		t := &table{methods: arrayReaders + takeCallback, setters: " push ", plain: true, known: true}
		for _, item := range n.Value {
			in.addPart(t, "", item)
		}
		return t
	case *ast.RegExpLiteral:
		return patternTable(n.Flags)
	case *ast.NewExpression:
		return in.madeTable(n.Callee, n.ArgumentList)
	case *ast.CallExpression:
		of, name := member(n.Callee)
		_, isText := of.(*ast.StringLiteral)
		switch _, class := member(of); {
		case in.methods[name] && of != nil:
		case name == "freeze" && in.is(of, Builtin, "Object") && len(n.ArgumentList) == 1:
			if t := in.tableOf(n.ArgumentList[0]); t != nil && t.plain {
				return t
			}
		case name == "split" && isText && all(n.ArgumentList, isPrimitive):
			return in.tableOf(&ast.ArrayLiteral{})
		case name == "compile" && class == "Pattern" && in.rootKind(of) == Java:
			return &table{methods: " matcher ", known: true, opaque: true}
		case in.is(n.Callee, Added, "str2date"):
			return &table{methods: dateGetters, known: true}
		}
	}
	return nil
}

// addPart gives a table a property.
func (in *inference) addPart(t *table, name string, value ast.Expression) {
	if !t.known || isPrimitive(value) {
		return
	}
	inner := in.tableOf(value)
	if t.known = inner != nil && inner.known && !inner.opaque && len(inner.functions) == 0 && name != "__proto__"; t.known {
		t.parts = append(t.parts, part{name, inner})
	}
}

// objectTable takes a function that can't see its object for no object: what it keeps is found where it is written.
func (in *inference) objectTable(n *ast.ObjectLiteral) *table {
	t := &table{methods: " hasOwnProperty ", plain: true, known: true, functions: map[string]bool{}}
	for _, p := range n.Value {
		keyed, ok := p.(*ast.PropertyKeyed)
		if !ok || keyed.Kind != ast.PropertyKindValue || in.usesThis[keyed.Value] {
			return nil
		}
		switch name := keyName(keyed.Key); {
		case isFunction(keyed.Value) && name != "" && name != "__proto__":
			t.functions[name], t.plain = true, false // only a property with a name is known to be a function
		case isFunction(keyed.Value), !isPrimitive(keyed.Value) && (t.functions[name] || name == "" && !t.plain):
			return nil // it may take the place of one of the functions
		default:
			in.addPart(t, name, keyed.Value)
		}
	}
	return t
}

func patternTable(flags string) *table {
	switch {
	case strings.Contains(flags, "y"):
		return nil
	case strings.Contains(flags, "g"): // test and exec would move its lastIndex
		return &table{takenBy: patternUsers, known: true}
	}
	return &table{methods: " test exec ", takenBy: patternUsers, known: true}
}

func (in *inference) madeTable(callee ast.Expression, args []ast.Expression) *table {
	_, class := member(callee)
	switch {
	case in.is(callee, Builtin, "Date"):
		return &table{methods: dateGetters, known: true}
	case in.is(callee, Builtin, "RegExp") && len(args) == 1 && isPrimitive(args[0]):
		return patternTable("")
	case in.is(callee, Builtin, "RegExp") && len(args) == 2:
		if flags, ok := args[1].(*ast.StringLiteral); ok {
			return patternTable(flags.Value.String())
		}
	case (in.is(callee, Builtin, "Set") || in.is(callee, Builtin, "Map")) && len(args) == 1:
		if list, ok := args[0].(*ast.ArrayLiteral); ok && (isFlatArray(list) || in.is(callee, Builtin, "Map") && all(list.Value, isFlatArray)) {
			return &table{methods: " has get ", known: true}
		}
	case (class == "SimpleDateFormat" || class == "DecimalFormat") && in.rootKind(callee) == Java:
		return &table{methods: " format parse ", setters: " setLenient ", known: true, opaque: true}
	}
	return nil
}
