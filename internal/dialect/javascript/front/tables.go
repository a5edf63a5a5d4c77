package front

// This file finds the lookup tables, patterns and formats that the scripts only look into.

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// A table is a kind of object, by the uses that neither change it nor let it out.
type table struct {
	// methods and takenBy are those that it may be the receiver, and the first argument, of.
	methods, takenBy words
	// plain says that any property may be read, and flat that none is an object.
	plain, flat bool
	// setters are the methods that the start script may prepare it with. Only a Java object has opaque set.
	setters words
	opaque  bool
	// functions holds the names of its own functions, which may be called.
	functions map[string]bool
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
		uses = slices.DeleteFunc(slices.Clone(uses), func(id *ast.Identifier) bool {
			target, value := in.binding(in.parents[id])
			if target == id && value != nil {
				first = value
			}
			return target == id
		})
		t := in.tableOf(first)
		if t == nil || slices.ContainsFunc(uses, func(id *ast.Identifier) bool { return !in.looksInto(id, t) && !in.prepares(id, t) }) {
			continue
		}
		if name.sealed, name.Inert = t.flat, t.flat && !t.opaque; t.flat {
			name.functions = t.functions
		}
		in.frozen[first] = !slices.ContainsFunc(uses, func(id *ast.Identifier) bool { return in.prepares(id, t) })
	}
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
		return &table{methods: arrayReaders + takeCallback, setters: " push ", plain: true, flat: isFlatArray(n)}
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
			return &table{methods: " matcher ", flat: true, opaque: true}
		case in.is(n.Callee, Added, "str2date"):
			return &table{methods: dateGetters, flat: true}
		}
	}
	return nil
}

// objectTable takes a function that can't see its object for no object: what it keeps is found where it is written.
func (in *inference) objectTable(n *ast.ObjectLiteral) *table {
	t := &table{methods: " hasOwnProperty ", plain: true, flat: true, functions: map[string]bool{}}
	for _, p := range n.Value {
		keyed, ok := p.(*ast.PropertyKeyed)
		if !ok || keyed.Kind != ast.PropertyKindValue || in.usesThis[keyed.Value] {
			return nil
		}
		name, seen := keyName(keyed.Key), len(t.functions) > 0
		if isFunction(keyed.Value) && name != "" && name != "__proto__" {
			t.functions[name], t.plain = true, false // only a property with a name is known to be a function
		} else if t.flat = t.flat && isPrimitive(keyed.Value); !isPrimitive(keyed.Value) && (seen || isFunction(keyed.Value)) {
			return nil // it may take the place of one of the functions
		}
	}
	return t
}

func patternTable(flags string) *table {
	switch {
	case strings.Contains(flags, "y"):
		return nil
	case strings.Contains(flags, "g"): // test and exec would move its lastIndex
		return &table{takenBy: patternUsers, flat: true}
	}
	return &table{methods: " test exec ", takenBy: patternUsers, flat: true}
}

func (in *inference) madeTable(callee ast.Expression, args []ast.Expression) *table {
	_, class := member(callee)
	switch {
	case in.is(callee, Builtin, "Date"):
		return &table{methods: dateGetters, flat: true}
	case in.is(callee, Builtin, "RegExp") && len(args) == 1 && isPrimitive(args[0]):
		return patternTable("")
	case in.is(callee, Builtin, "RegExp") && len(args) == 2:
		if flags, ok := args[1].(*ast.StringLiteral); ok {
			return patternTable(flags.Value.String())
		}
	case (in.is(callee, Builtin, "Set") || in.is(callee, Builtin, "Map")) && len(args) == 1:
		if list, ok := args[0].(*ast.ArrayLiteral); ok && (isFlatArray(list) || in.is(callee, Builtin, "Map") && all(list.Value, isFlatArray)) {
			return &table{methods: " has get ", flat: true}
		}
	case (class == "SimpleDateFormat" || class == "DecimalFormat") && in.rootKind(callee) == Java:
		return &table{methods: " format parse ", setters: " setLenient ", flat: true, opaque: true}
	}
	return nil
}

// looksInto reports whether a use of a table neither changes it nor lets it out.
func (in *inference) looksInto(id *ast.Identifier, t *table) bool {
	switch use := in.parents[id].(type) {
	case *ast.DotExpression, *ast.BracketExpression:
		of, name := member(use)
		switch outer := in.parents[use].(type) {
		case *ast.Optional, *ast.OptionalChain, *ast.NewExpression, *ast.TemplateLiteral:
			if template, ok := outer.(*ast.TemplateLiteral); !ok || template.Tag != nil {
				return false
			}
		case *ast.CallExpression:
			if outer.Callee == use && of == id && t.functions[name] {
				return true
			} else if outer.Callee == use {
				return of == id && t.methods.has(name) && !in.methods[name] && name != "sort" && (!takeCallback.has(name) || in.hidesArray(outer, name))
			}
		}
		return of == id && (t.plain || len(t.functions) > 0 && name != "") && !in.altered[use]
	case *ast.BinaryExpression:
		return use.Operator == token.IN && use.Right == id || !isLogical(use.Operator) && !in.methods["valueOf"] && !in.methods["toString"]
	case *ast.ForInStatement, *ast.ForOfStatement:
		return t.plain
	case *ast.CallExpression:
		of, name := member(use.Callee)
		if f, ok := use.Callee.(*ast.Identifier); ok {
			return t.methods == dateGetters && in.names[f].Kind == Added && f.Name != "decode"
		}
		return use.ArgumentList[0] == id && !in.methods[name] &&
			(t.takenBy.has(name) || t.plain && in.is(of, Builtin, "Object") && words(" keys values entries ").has(name))
	}
	return false
}

// hidesArray reports whether a method's callback has no parameter for the array itself.
func (in *inference) hidesArray(call *ast.CallExpression, method string) bool {
	if len(call.ArgumentList) == 0 || !isFunction(call.ArgumentList[0]) || in.Script.arguments[call.ArgumentList[0]] != nil {
		return false
	}
	params, _ := parametersOf(call.ArgumentList[0])
	return params.Rest == nil && (len(params.List) <= 2 || len(params.List) == 3 && strings.HasPrefix(method, "reduce"))
}

// prepares reports whether a use is a statement, outside the functions of the start script, that gives a table no object.
func (in *inference) prepares(id *ast.Identifier, t *table) bool {
	place := in.parents[id]
	of, name := member(place)
	if of != id || in.StartPart == nil {
		return false
	}
	for n := place; n != in.StartPart.Program; n = in.parents[n] {
		if _, isClass := n.(*ast.ClassLiteral); n == nil || isClass || isFunction(n) {
			return false
		}
	}
	if call, ok := in.parents[place].(*ast.CallExpression); ok {
		return call.Callee == place && t.setters.has(name) && !in.methods[name] && all(call.ArgumentList, isPrimitive)
	}
	target, value := in.binding(in.parents[place])
	return t.plain && target == place && isPrimitive(value)
}
