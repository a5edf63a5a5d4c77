package front

// This file says how the functions that aren't the script's own use their arguments.

import (
	"github.com/dop251/goja/ast"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/added"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

const (
	// takeText are the functions and methods whose arguments are text, or are as good as text.
	takeText words = " String Number parseInt parseFloat isNaN isFinite escape unescape encodeURI encodeURIComponent decodeURI" +
		" decodeURIComponent eval RegExp Error TypeError RangeError BigInt BigDecimal BigInteger StringBuffer StringBuilder File" +
		" parse parseDouble parseLong test exec match search split replace replaceAll startsWith endsWith localeCompare equalsIgnoreCase" +
		" hasOwnProperty join append matcher matches isNum isEmpty isDate writeToLog print println Alert setVariable getVariable "
	takeNumbers words = " substring substr slice charAt charCodeAt repeat toFixed toPrecision fromCharCode UTC splice Array" + dateSetters
)

func (in *inference) arguments(callee ast.Expression, args []ast.Expression) {
	for i, arg := range args {
		in.demand(arg, in.argument(callee, args, i))
	}
}

// argument returns the demand on an argument of a function that isn't the script's own.
func (in *inference) argument(callee ast.Expression, args []ast.Expression, i int) demand {
	of, name := member(callee)
	if id, ok := callee.(*ast.Identifier); ok {
		switch f := in.names[id]; {
		case f.Kind == Added && !takeText.has(f.Name):
			return in.addedArgument(f.Name, args, i)
		case f.Kind == Linked:
			return in.linkedArgument(f.Name, len(args), i)
		case f.Kind > Field:
			name = f.Name
		}
	}
	switch list, literal := of.(*ast.ArrayLiteral); {
	case in.is(of, Builtin, "Math") || takeNumbers.has(name) || name == "Date" && len(args) > 1:
		return computed
	case (name == "format" || name == "setTime") && len(args) == 1 && in.spellsDates(args[0]):
		return needsDate
	case name == "Boolean":
		return tested
	case takeText.has(name) || in.shapes[of].only(text|cells) && stringMembers.has(name):
		return printed
	case literal && len(list.Value) > 0 && i == 0:
		return equated(in.shapes[args[i]], in.shapes[list.Value[0]], true)
	}
	return open
}

func (in *inference) addedArgument(name string, args []ast.Expression, i int) demand {
	if name == "decode" && i == 0 && len(args) > 1 {
		return equated(in.shapes[args[0]], in.shapes[args[1]], true)
	}
	return demandFor(added.TraitsOf(name).Reads(i))
}

func demandFor(t record.Type) demand {
	switch t {
	case record.String:
		return printed
	case record.Number:
		return computed
	case record.Timestamp:
		return needsDate
	}
	return open | printed
}

func (in *inference) linkedArgument(name string, count, i int) demand {
	f, err := in.Functions.Find(name).Taking(count)
	if err != nil || i >= len(f.Params) {
		return printed
	}
	switch class := f.Params[i].Type.Class; {
	case class.Kind().IsText():
		return printed
	case class.Kind().IsNumber() || class == rt.Number:
		return computed
	case class.Kind().IsTemporal() || class == rt.Temporal:
		return needsDate
	case class == rt.Boolean:
		return needsBoolean
	}
	return open | printed
}

// Import returns a value of a row as a JavaScript value, for a parameter of a function file's function. An
// undeclared cell is read as the function uses the parameter.
func (n *Name) Import(e *rt.Env, v value.Value) value.Value {
	r := &Read{field: record.Field{Name: n.Name}, demands: n.demands}
	if v.Kind() == value.Cell {
		r.Column, r.field = v.Column(), record.Field{Name: e.Fields[v.Column()].Name, Sample: e.Fields[v.Column()].Sample}
		if err := r.decide(false); err != nil {
			panic(&record.Fatal{Err: err})
		}
	}
	return r.Value(e, v)
}
