package front

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/record"
)

// shape is the set of things that an expression may give, apart from null and undefined.
type shape uint16

const (
	number shape = 1 << iota
	text
	boolean
	date
	object
	unknown
	// These four are undeclared cells whose reading is still open, by what the opening rows hold.
	numberCell
	textCell
	mixedCell
	blankCell
	// copied is a cell that nothing reads.
	copied
	// bare marks a field's own value, which Kettle wraps in an object.
	bare
	// shared marks an object that the start script may have made.
	shared
	// lasting marks what may be a function of the start script, an object of the language or a class of Java's.
	lasting
	// looked marks a property with a computed name, which is lasting if that is one such as "constructor".
	looked

	cells    = numberCell | textCell | mixedCell | blankCell
	outlives = lasting | looked
	marks    = bare | shared | outlives
)

func (h shape) only(of shape) bool { return h&of != 0 && h&^(of|marks) == 0 }

func (h shape) columnType() record.Type {
	switch h &^ marks {
	case number:
		return record.Number
	case text:
		return record.String
	case boolean:
		return record.Boolean
	case date:
		return record.Timestamp
	case copied:
		return record.Undeclared
	}
	return record.Any
}

const (
	// stringMembers are what only a string has.
	stringMembers words = " charAt charCodeAt codePointAt concat endsWith equalsIgnoreCase includes indexOf lastIndexOf length localeCompare" +
		" match matchAll normalize padEnd padStart repeat replace replaceAll search slice split startsWith substr substring at" +
		" toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase trim trimEnd trimLeft trimRight trimStart equals toString "
	numberMembers words = " toFixed toPrecision toExponential "
	dateGetters   words = " getTime getFullYear getYear getMonth getDate getDay getHours getMinutes getSeconds getMilliseconds" +
		" getTimezoneOffset getUTCFullYear getUTCMonth getUTCDate getUTCDay getUTCHours getUTCMinutes getUTCSeconds getUTCMilliseconds "
	dateMembers       = dateGetters + "toISOString toDateString toTimeString toUTCString toGMTString toLocaleDateString toLocaleTimeString before after" + dateSetters
	dateSetters words = " setTime setFullYear setYear setMonth setDate setHours setMinutes setSeconds setMilliseconds setUTCFullYear" +
		" setUTCMonth setUTCDate setUTCHours setUTCMinutes setUTCSeconds setUTCMilliseconds "
	giveText words = " charAt join padEnd padStart repeat replace replaceAll substr substring toLowerCase toUpperCase trim trimEnd trimLeft" +
		" trimRight trimStart toString toFixed toPrecision toExponential toISOString toDateString toUTCString toPlainString format" +
		" stringify fromCharCode getString String escape unescape encodeURI encodeURIComponent decodeURI decodeURIComponent "
	giveNumber  words = " charCodeAt indexOf lastIndexOf localeCompare search UTC getInteger getNumber Number parseInt parseFloat getProcessCount "
	giveBoolean words = " test startsWith endsWith includes equals equalsIgnoreCase hasOwnProperty isArray isNaN isFinite Boolean "
)

// inference finds shapes, and then demands, by going over the scripts until nothing more is learnt.
type inference struct {
	*Script
	changed bool
	// decided says that each Read has its reading.
	decided bool
	shapes  map[ast.Node]shape
	// results holds a Name for what each function returns.
	results map[ast.Node]*Name
	// direct holds the functions whose every call can be seen.
	direct map[ast.Node]bool
	// hidden is the shape of a value that comes by a way that can't be followed.
	hidden   shape
	function ast.Node
	// early holds the functions that the start script may make, and bound those that are a method or a top-level function.
	early, bound map[ast.Node]bool
	// lastingMethods holds the names of the properties that are given an early function, or one that uses this,
	// and borrowed of those that are given what isn't written as a function, and so may be one of the language's.
	lastingMethods, borrowed map[string]bool
	// changeable is the marks of the objects whose properties a row may leave for the next.
	changeable shape
}

func (in *inference) widen(name *Name, h shape) {
	if name.Life == PerRun && name.holds == nil && !name.sealed && h&(object|date|unknown) != 0 {
		h |= shared
	}
	if name.shape|h != name.shape {
		name.shape, in.changed = name.shape|h, true
	}
	in.hide(h & shared)
}

func (in *inference) hide(mark shape) {
	if in.hidden|mark != in.hidden {
		in.hidden, in.changed = in.hidden|mark, true
	}
}

func (in *inference) result(f ast.Node) *Name {
	if in.results[f] == nil {
		in.results[f] = &Name{}
	}
	return in.results[f]
}

func (in *inference) untilSettled(pass func(ast.Node)) {
	for in.changed = true; in.changed; {
		in.changed = false
		for _, part := range in.Parts {
			pass(part.Program)
		}
	}
}

func (in *inference) findShapes() {
	in.results, in.hidden = map[ast.Node]*Name{}, unknown
	in.methods["length"] = in.methods["length"] || in.startHas(func(n ast.Node) bool { // the text may have that key
		of, name := member(n)
		return name == "parse" && in.is(of, Builtin, "JSON")
	})
	in.findFunctions()
	if in.frozen == nil {
		in.findTables()
	}
	for _, name := range in.names {
		name.shape = 0
		if in.Dynamic != "" || in.Compatible && name.Kind == Field || name.Kind == Arguments {
			name.shape = unknown
		}
	}
	in.untilSettled(func(n ast.Node) { in.shapeOf(n) })
}

func keyName(key ast.Expression) string {
	if text, ok := key.(*ast.StringLiteral); ok {
		return text.Value.String()
	}
	return ""
}

func (in *inference) shapeOf(n ast.Node) shape {
	if n == nil {
		return 0
	}
	h := in.findShape(n)
	in.shapes[n] = h
	in.letOut(n)
	return h
}

func (in *inference) below(n ast.Node) (all shape) {
	children(n, func(child ast.Node) { all |= in.shapeOf(child) })
	return all
}

func (in *inference) give(target ast.Node, h shape) {
	if _, plain := target.(*ast.Identifier); !plain {
		h = in.hidden | h&lasting
		Inspect(target, func(n ast.Node) bool {
			if _, picks := n.(*ast.ObjectPattern); picks {
				h |= lasting // what it picks may be inherited
			}
			return true
		})
	}
	targets(target, func(id *ast.Identifier) { in.widen(in.names[id], h) }, func(n ast.Node) { in.shapeOf(n) })
}

func (in *inference) findShape(n ast.Node) shape {
	switch n := n.(type) {
	case *ast.NumberLiteral:
		return numberLiteral(n)
	case *ast.StringLiteral:
		return text
	case *ast.BooleanLiteral:
		return boolean
	case *ast.NullLiteral:
		return 0
	case *ast.Identifier:
		return in.identifier(n)
	case *ast.TemplateLiteral:
		if in.below(n); n.Tag == nil {
			return text
		}
		return in.hidden
	case *ast.Binding:
		if n.Initializer != nil {
			in.give(n.Target, in.shapeOf(n.Initializer))
		}
		return 0
	case *ast.AssignExpression:
		h := in.shapeOf(n.Right)
		if n.Operator != token.ASSIGN {
			h = operation(n.Operator, in.shapeOf(n.Left), h)
		}
		in.give(n.Left, h)
		return h
	case *ast.BinaryExpression:
		return operation(n.Operator, in.shapeOf(n.Left), in.shapeOf(n.Right))
	case *ast.UnaryExpression:
		return in.unary(n)
	case *ast.ConditionalExpression:
		in.shapeOf(n.Test)
		return in.shapeOf(n.Consequent) | in.shapeOf(n.Alternate)
	case *ast.SequenceExpression:
		in.below(n)
		return in.shapes[n.Sequence[len(n.Sequence)-1]]
	case *ast.Optional, *ast.OptionalChain, *ast.PropertyShort:
		return in.below(n)
	case *ast.DotExpression, *ast.BracketExpression:
		in.below(n)
		return in.property(n)
	case *ast.CallExpression:
		h := in.called(n)
		if of, name := member(n.Callee); of != nil && in.methods[name] {
			h |= in.hidden & marks // the script's own method may give any of the start script's objects
		}
		return h
	case *ast.NewExpression:
		return in.made(n)
	case *ast.ArrayLiteral, *ast.ObjectLiteral, *ast.RegExpLiteral:
		return object | in.below(n)&shared
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		if in.functionShapes(n); in.early[n] {
			return object | lasting | in.result(n).shape&shared
		}
		return object | in.result(n).shape&shared // a getter or a constructor gives that with no call to be seen
	case *ast.ReturnStatement, *ast.ExpressionBody:
		in.widen(in.result(in.function), in.below(n))
		return 0
	case *ast.ForInStatement:
		if in.shapeOf(n.Source); in.IsForEach(n) && len(in.lastingMethods) > 0 {
			in.give(n.Into, in.hidden|lasting)
		} else if in.IsForEach(n) {
			in.give(n.Into, in.hidden)
		} else {
			targets(n.Into, func(id *ast.Identifier) { in.widen(in.names[id], text) }, func(n ast.Node) { in.shapeOf(n) })
		}
		return in.shapeOf(n.Body)
	case *ast.ForOfStatement:
		in.give(n.Into, in.hidden)
		return in.shapeOf(n.Source) | in.shapeOf(n.Body)
	case *ast.CatchStatement:
		if n.Parameter != nil {
			in.give(n.Parameter, in.hidden)
		}
		return in.shapeOf(n.Body)
	case *ast.FunctionDeclaration:
		in.give(n.Function.Name, in.below(n))
		return 0
	case *ast.ClassDeclaration:
		in.give(n.Class.Name, in.below(n))
		return 0
	case *ast.MetaProperty: // new.target
		return unknown | lasting
	case *ast.ThisExpression, *ast.YieldExpression, *ast.AwaitExpression:
		in.below(n)
		return in.hidden
	}
	return unknown | in.below(n)&shared
}

func (in *inference) made(n *ast.NewExpression) shape {
	h := unknown | in.below(n)&shared
	switch name := in.root(n.Callee); {
	case in.is(n.Callee, Builtin, "Date"):
		return date
	case name != nil && name.holds != nil:
		return h | in.result(name.holds).shape&outlives
	case name != nil && name.Kind > Field && (name.Name != "Object" || len(n.ArgumentList) == 0):
		return h
	}
	return h | in.hidden&outlives
}

func numberLiteral(n *ast.NumberLiteral) shape {
	switch n.Value.(type) {
	case int64, float64:
		return number
	}
	return unknown
}

func (in *inference) identifier(id *ast.Identifier) shape {
	switch name := in.names[id]; {
	case in.reads[id] != nil:
		return name.shape | in.readShape(in.reads[id])
	case name.Kind == Constant || name.Kind == Builtin && (name.Name == "NaN" || name.Name == "Infinity"):
		return number
	case name.Kind == Builtin && name.Name == "undefined":
		return 0
	case name.Kind == Arguments:
		return in.hidden
	case name.Kind == Host && name.Name == "row":
		return unknown
	case name.Kind > Field:
		return unknown | lasting
	case in.early[name.holds]:
		return name.shape | object | lasting
	default:
		return name.shape
	}
}

func (in *inference) readShape(r *Read) shape {
	switch sample := r.field.Sample; {
	case r.field.Type != record.Undeclared && r.field.Type != record.Any || in.decided:
		if r.isCopy() && r.As == AsItIs {
			return bare | copied | unknown
		} else if r.isCopy() {
			return bare | copied
		}
		return bare | [...]shape{AsText: text, AsNumber: number, AsBoolean: boolean, AsDate: date, AsTested: copied | unknown, AsItIs: unknown}[r.As]
	case sample.Numeric():
		return bare | numberCell
	case sample.Textual():
		return bare | textCell
	case sample.Mixed():
		return bare | mixedCell
	}
	return bare | blankCell
}

func operation(op token.Token, left, right shape) shape {
	switch op {
	case token.LOGICAL_AND, token.LOGICAL_OR, token.COALESCE:
		return left | right
	case token.PLUS:
		return sum(left&^marks, right&^marks)
	case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL, token.LESS, token.LESS_OR_EQUAL,
		token.GREATER, token.GREATER_OR_EQUAL, token.IN, token.INSTANCEOF:
		return boolean
	}
	return number
}

// sum returns the shape of a + b. Text that is null beside a number gives a number, which a column of text prints.
func sum(a, b shape) shape {
	const textual = text | date | copied
	switch {
	case a.only(textual) || b.only(textual):
		return text
	case (a|b)&(unknown|object) != 0:
		return unknown
	case (a|b)&textual != 0:
		return text | number
	case (a|b)&number != 0:
		return number
	case (a|b)&(textCell|mixedCell) != 0:
		return text
	case a|b == blankCell:
		return blankCell
	case a|b == 0:
		return 0
	}
	return number
}

func (in *inference) unary(n *ast.UnaryExpression) shape {
	in.shapeOf(n.Operand)
	switch n.Operator {
	case token.NOT, token.DELETE:
		return boolean
	case token.TYPEOF:
		return text
	case token.VOID:
		return 0
	case token.INCREMENT, token.DECREMENT:
		in.give(n.Operand, number)
	}
	return number
}

func (in *inference) property(n ast.Node) shape {
	of, name := member(n)
	switch h := in.shapes[of]; {
	case name == "length" && in.lastingMethods[name]:
		return unknown | h&shared | lasting
	case name == "length" && in.methods[name]:
		return number | h&shared | in.hidden&outlives
	case name == "length" || in.is(of, Builtin, "Math") && name != "" && name[0] < 'a':
		return number
	case name == "" && h.only(text|cells):
		return text
	default:
		return unknown | h&(shared|outlives) | in.loaded(n)
	}
}
