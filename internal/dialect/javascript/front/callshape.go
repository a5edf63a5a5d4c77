package front

import (
	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// This file finds the shapes of what functions take and give.

func (in *inference) functionShapes(f ast.Node) {
	parameters, body := parametersOf(f)
	for _, p := range parameters.List {
		if _, plain := p.Target.(*ast.Identifier); !plain || !in.direct[f] {
			in.give(p.Target, in.hidden)
		}
		in.shapeOf(p)
	}
	if parameters.Rest != nil {
		in.give(parameters.Rest, in.hidden)
	}
	outer := in.function
	in.function = f
	in.shapeOf(body)
	in.function = outer
}

// callee returns the script's own function that a call runs, if that is known and the arguments line up with it.
func (in *inference) callee(n *ast.CallExpression) ast.Node {
	id, ok := n.Callee.(*ast.Identifier)
	if !ok {
		return nil
	}
	if f, ok := in.names[id].holds.(*ast.FunctionLiteral); ok && (f.Generator || f.Async) {
		return nil
	}
	return in.names[id].holds
}

// parameter returns the variable that takes an argument of a function, or nil.
func (in *inference) parameter(f ast.Node, i int) *Name {
	if parameters, _ := parametersOf(f); i < len(parameters.List) {
		if id, ok := parameters.List[i].Target.(*ast.Identifier); ok {
			return in.names[id]
		}
	}
	return nil
}

func (in *inference) called(n *ast.CallExpression) shape {
	mark := in.below(n) & shared
	if f := in.callee(n); f != nil {
		for i, arg := range n.ArgumentList {
			if p := in.parameter(f, i); p != nil {
				in.widen(p, in.shapes[arg])
			}
			if _, spread := arg.(*ast.SpreadElement); spread && in.direct[f] {
				in.direct[f], in.changed = false, true
			}
		}
		return in.result(f).shape
	}
	of, name := member(n.Callee)
	if id, ok := n.Callee.(*ast.Identifier); ok {
		switch callee := in.names[id]; callee.Kind {
		case Added:
			return in.addedShape(callee.Name, mark|in.hidden&outlives)
		case Builtin, Host:
			name = callee.Name
		default:
			return in.hidden
		}
	}
	switch receiver := in.shapes[of]; {
	case in.is(of, Builtin, "Math") || giveNumber.has(name) || name == "parse" && in.is(of, Builtin, "Date"):
		return number
	case dateGetters.has(name) && receiver.only(date|cells):
		return number
	case in.Compatible:
		return in.hidden
	case giveText.has(name) || (name == "slice" || name == "concat") && receiver.only(text|cells):
		return text
	case giveBoolean.has(name):
		return boolean
	case receiver.only(text | cells):
		return unknown
	case name == "getInputRowMeta" || name == "getOutputRowMeta":
		return unknown | lasting
	}
	passed := in.hidden & outlives
	if makeAnew.has(name) {
		passed = 0
	}
	for _, arg := range n.ArgumentList {
		if id, _ := arg.(*ast.Identifier); isFunction(arg) || id != nil && in.names[id].holds != nil {
			return in.hidden&^outlives | passed
		}
	}
	return unknown | mark | passed
}

func (in *inference) addedShape(name string, mark shape) shape {
	if h := classShape(in.added(name)[0].Impls[0].Result.Class); h != unknown {
		return h
	}
	return unknown | mark
}

func classShape(c *rt.Class) shape {
	switch c {
	case rt.String:
		return text
	case rt.Double:
		return number
	case rt.Boolean:
		return boolean
	case js.DateClass:
		return date
	}
	return unknown
}
