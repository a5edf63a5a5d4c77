package front

// This file follows what outlives a row though no variable of the start script holds it: that script's functions,
// the language's own objects and Java's classes. Once one gets where it can't be followed, any parameter, this,
// property or result may be it.

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

const (
	// inherited are the properties that give a value of this row one of the language's functions or prototypes.
	inherited = harmless + dateMembers + arrayChangers + "constructor callee caller arguments call apply bind test exec compile" +
		" isPrototypeOf propertyIsEnumerable toLocaleString toJSON toSource copyWithin flat flatMap findLast findLastIndex toSorted" +
		" toReversed toSpliced with set delete clear next return throw then catch finally subarray "
	// takeCallback are the methods that do nothing with their first argument but call it.
	takeCallback words = " map flatMap filter forEach some every reduce reduceRight find findIndex findLast findLastIndex sort "
	// makeAnew are the functions and methods whose result is a new object.
	makeAnew words = " split slice concat map filter match exec keys parse create Array createRowCopy "
	// lastMatch are the properties in which RegExp keeps that.
	lastMatch words = " $1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $& $+ $` $' input lastMatch lastParen leftContext rightContext "
)

// findFunctions notes the functions that the start script may make, and the properties that are given those or
// functions that use this.
func (in *inference) findFunctions() {
	in.early, in.bound = map[ast.Node]bool{}, map[ast.Node]bool{}
	in.lastingMethods, in.borrowed = map[string]bool{}, map[string]bool{"": true}
	in.startHas(func(n ast.Node) bool {
		if isFunction(n) {
			in.early[n] = true
		}
		return false
	})
	in.inspect(func(n ast.Node) {
		if name, f := propertyGiven(n); isFunction(f) {
			if in.bound[f] = true; in.early[f] || in.usesThis[f] {
				in.lastingMethods[name] = true
			}
		} else {
			in.borrowed[name] = true
		}
	})
	for _, name := range in.Globals {
		in.bound[name.holds] = true
	}
	for _, x := range in.Extensions {
		in.bound[x.Function], in.lastingMethods[x.Name] = true, true
	}
}

// propertyGiven returns the name and the value of a property that n sets. The name is empty if it is computed.
func propertyGiven(n ast.Node) (name string, value ast.Node) {
	switch n := n.(type) {
	case *ast.PropertyShort:
		return n.Name.Name.String(), &n.Name
	case *ast.PropertyKeyed:
		return keyName(n.Key), n.Value
	case *ast.MethodDefinition:
		return keyName(n.Key), n.Body
	case *ast.AssignExpression:
		if of, name := member(n.Left); of != nil {
			return name, n.Right
		}
	}
	return "", nil
}

// loaded returns the marks of a property's value that its owner doesn't give it.
func (in *inference) loaded(n ast.Node) shape {
	h := in.hidden & outlives
	if _, name := member(n); inherited.has(name) || name != "" && (in.lastingMethods[name] || in.lastingMethods[""]) {
		return h | lasting
	} else if element, ok := n.(*ast.BracketExpression); ok && name == "" && in.shapes[element.Member]&^(number|numberCell|marks) != 0 {
		return h | looked
	} else if name == "" && in.lastingMethods[""] {
		return h | lasting
	}
	return h
}

// letOut gives hidden the marks of what n puts where it can't be followed.
func (in *inference) letOut(n ast.Node) {
	out := func(x ast.Node) { in.hide(in.shapes[x] & outlives) }
	if _, value := propertyGiven(n); value != nil {
		if !isFunction(value) {
			out(value)
		}
		return
	}
	switch n := n.(type) {
	case *ast.DotExpression, *ast.BracketExpression, *ast.Optional, *ast.OptionalChain, *ast.BinaryExpression, *ast.UnaryExpression,
		*ast.ConditionalExpression, *ast.SequenceExpression, *ast.ExpressionStatement, *ast.IfStatement, *ast.FunctionDeclaration:
	case *ast.Binding:
		if _, plain := n.Target.(*ast.Identifier); !plain {
			out(n.Initializer)
		}
	case *ast.AssignExpression:
		if _, plain := n.Left.(*ast.Identifier); !plain {
			out(n.Right)
		}
	case *ast.NewExpression:
		for _, arg := range n.ArgumentList {
			out(arg)
		}
	case *ast.CallExpression:
		if of, name := member(n.Callee); of == nil && in.callee(n) == nil && in.rootKind(n.Callee) <= Field {
			out(n.Callee) // it may be a method, whose this is then the global object
		} else if in.methods[name] || name == "valueOf" {
			out(of)
		}
		for _, arg := range in.handedOver(n) {
			out(arg)
		}
	default:
		children(n, out)
	}
}

// handedOver returns the arguments that a call may keep, return or change.
func (in *inference) handedOver(n *ast.CallExpression) []ast.Expression {
	of, name := member(n.Callee)
	owner, _ := member(of)
	if f := in.root(n.Callee); of == nil && f != nil && f.Kind > Field {
		name = f.Name
	}
	switch {
	case in.methods[name] || len(n.ArgumentList) == 0:
	case (takeText + giveNumber).has(name), in.is(of, Builtin, "Math"), in.is(owner, Builtin, "Math"):
		return nil
	case takeCallback.has(name) && !in.isBorrowed(n.ArgumentList[0]):
		return n.ArgumentList[1:]
	case name == "create" && in.is(of, Builtin, "Object"):
		if _, from := member(n.ArgumentList[0]); from == "prototype" {
			return n.ArgumentList[1:]
		}
	}
	return n.ArgumentList
}

// isBorrowed reports whether a function may be one of the language's methods, such as Object.freeze.
func (in *inference) isBorrowed(f ast.Node) bool {
	lasts := in.isLasting(f)
	if id, plain := f.(*ast.Identifier); plain {
		return lasts && in.names[id].holds == nil && in.names[id].Kind <= Field
	}
	of, name := member(f)
	owner, plain := of.(*ast.Identifier)
	return lasts && !isFunction(f) && (!plain || !in.names[owner].functions[name])
}

// changesLasting reports whether a call may give something lasting to a function of the language that changes it.
func (in *inference) changesLasting(n *ast.CallExpression) bool {
	of, name := member(n.Callee)
	args := in.handedOver(n)
	switch kind := in.rootKind(n.Callee); {
	case in.callee(n) != nil, of == nil && kind > Field, kind == Java:
		return false
	case takeCallback.has(name) && len(args) > 0 && in.isBorrowed(n.ArgumentList[0]):
		return true
	case !in.isLasting(n.Callee), !in.borrowed[name] && (harmless.has(name) || !in.isLasting(of)):
		return false
	}
	return slices.ContainsFunc(args, func(arg ast.Expression) bool { return in.shapes[arg]&outlives != 0 })
}

// losesThis reports whether n may let a function run with the global object, and so every variable, as its this.
func (in *inference) losesThis(n ast.Node) (does bool) {
	usesThis := func(x ast.Node) bool {
		id, ok := x.(*ast.Identifier)
		return ok && in.names[id].holds != nil && in.usesThis[in.names[id].holds]
	}
	switch n := n.(type) {
	case *ast.FunctionLiteral:
		return in.usesThis[n] && !in.bound[n]
	case *ast.DotExpression, *ast.BracketExpression:
		return false
	case *ast.NewExpression:
		return slices.ContainsFunc(n.ArgumentList, func(x ast.Expression) bool { return usesThis(x) })
	case *ast.BinaryExpression:
		if n.Operator == token.INSTANCEOF {
			return false
		}
	case *ast.Binding:
		return usesThis(n.Initializer)
	case *ast.AssignExpression:
		_, name := member(n.Left)
		return name != "constructor" && usesThis(n.Right)
	case *ast.CallExpression:
		of, name := member(n.Callee)
		if words(" call apply bind ").has(name) && (usesThis(of) || in.isLasting(of) && in.rootKind(of) <= Field && len(in.usesThis) > 0) {
			if len(n.ArgumentList) == 0 {
				return true
			}
			_, passesOwn := n.ArgumentList[0].(*ast.ThisExpression)
			does = !passesOwn
		}
	}
	children(n, func(child ast.Node) { does = does || usesThis(child) })
	return does
}
