package front

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

const (
	// harmless are the methods that change neither their receiver nor their arguments.
	harmless = stringMembers + numberMembers + dateGetters + "join hasOwnProperty map filter forEach some every reduce reduceRight find" +
		" findIndex keys values entries has get size contains containsKey isEmpty toISOString valueOf before after compareTo" +
		" stringify isArray format parse matcher matches add subtract multiply divide setScale getTimeInMillis "
	// mutatorsToo are harmless on a BigDecimal, but not on a list or a calendar.
	mutatorsToo   words = " add "
	arrayChangers words = " push pop shift unshift splice sort reverse fill assign "
	// outside are the Java names that lead to the world outside the row.
	outside words = " io nio net System Runtime ProcessBuilder Thread File setDefault "
)

const sticky = "a regular expression of the start script may keep its lastIndex"

// exceptions lists the harmless methods that do change what some of Java's names make.
var exceptions = [...]struct{ methods, makers words }{
	{" replace replaceAll repeat ", " StringBuffer StringBuilder HashMap LinkedHashMap TreeMap Hashtable ConcurrentHashMap Properties" +
		" ArrayList LinkedList Vector asList toList toMap "},
	{" find matches replaceAll ", " matcher "},
	{" parse format ", " ParsePosition FieldPosition Formatter "},
	{" forEach map filter reduce ", " stream chars Stream IntStream LongStream DoubleStream "},
	{" replace substr trim length multiply divide ", " Value "},
}

// findEffects orders the rows if a script may change anything that a later row, or the world, could see.
func (in *inference) findEffects() {
	if in.Dynamic != "" {
		in.Ordered = "it uses " + in.Dynamic + ", which hides what it keeps"
	}
	for _, part := range []*Part{in.StartPart, in.EndPart} {
		if part != nil && part.ReadsRow {
			in.order(part.Source.Name + " uses the first or last row")
		}
	}
	if in.Status != nil && (in.Quirks || in.Compatible) && in.Status.Life == Carried {
		in.order(in.Status.Name + " follows the first row")
	}
	if in.MayAbort {
		in.order("it may end the input with ABORT")
	}
	in.findChangedField()
	in.scan(in.startCode, in.startEffect)
	in.changeable = shared | lasting
	in.scan(in.rowCode, in.rowEffect)
	in.LeavesNothing = in.Ordered == ""
	in.scan(in.startCode, in.readsOwnClock)
	in.OrderedIfCompiled, in.changeable = in.Ordered, shared|outlives
	in.scan(in.startCode, in.readsClock)
	in.scan(in.rowCode, in.rowEffect)
}

func (in *inference) findChangedField() {
	holdsObject := func(r *Read) bool { return r.As == AsDate || r.As == AsItIs }
	if !slices.ContainsFunc(in.Reads, holdsObject) {
		return
	}
	// A field's object may have got anywhere, as this, an element or a property.
	in.inspect(func(n ast.Node) {
		target := targetOf(n)
		if unary, ok := n.(*ast.UnaryExpression); ok && unary.Operator == token.DELETE {
			target = unary.Operand
		}
		stored, _ := member(target)
		if _, name := member(n); stored != nil || (dateSetters + arrayChangers).has(name) {
			in.ChangesField = true
		}
	})
}

func (in *inference) scan(code []ast.Node, effect func(ast.Node) string) {
	for _, root := range code {
		Inspect(root, func(n ast.Node) bool {
			if n != root && isFunction(n) {
				return false
			}
			why := in.sideEffect(n)
			if why == "" {
				why = effect(n)
			}
			if why != "" {
				line, _ := in.Span(n).Position()
				in.order(fmt.Sprintf("%s (line %d)", why, line))
			}
			return in.Ordered == ""
		})
	}
}

func (in *inference) sideEffect(n ast.Node) string {
	if of, name := member(n); outside.has(name) && in.isLasting(of) {
		return "it uses Java's " + name
	} else if name != "prototype" && in.is(of, Builtin, "RegExp") || lastMatch.has(name) && in.isLasting(of) {
		return "RegExp." + name + " may hold an earlier row's match"
	} else if _, via := member(of); name == "getPrototypeOf" || strings.HasPrefix(name, "__") || via == "constructor" && name != "name" || in.handsOnPrototype(n) {
		return "a prototype may keep something from an earlier row"
	} else if in.losesThis(n) {
		return "a function's this may be the global object"
	} else if call, ok := n.(*ast.CallExpression); ok && in.changesLasting(call) {
		return in.Span(call.Callee).Text() + " may change an object that outlives the row"
	}
	id, ok := n.(*ast.Identifier)
	if !ok {
		return ""
	}
	switch name := in.names[id]; name.Kind {
	case Added:
		if f := in.added(name.Name)[0]; f.IsVolatile && !f.OnlyPrints && !strings.HasSuffix(name.Name, "Name") {
			return "it calls " + name.Name
		}
	case Host:
		if name.Name == "getProcessCount" {
			return "it uses " + name.Name
		}
	case Java:
		if outside.has(name.Name) {
			return "it uses Java's " + name.Name
		}
	}
	return ""
}

// handsOnPrototype reports whether n gives the prototype of a lasting function to code that may change it.
func (in *inference) handsOnPrototype(n ast.Node) (does bool) {
	note := func(x ast.Node) {
		of, name := member(x)
		does = does || name == "prototype" && in.shapes[of]&outlives != 0
	}
	switch n := n.(type) {
	case *ast.DotExpression, *ast.BracketExpression:
	case *ast.AssignExpression:
		note(n.Right)
	case *ast.CallExpression:
		if of, name := member(n.Callee); name != "create" || !in.is(of, Builtin, "Object") {
			note(of)
			children(n, note)
		}
	default:
		children(n, note)
	}
	return does
}

// root returns the name that a chain of members starts from, or nil.
func (in *inference) root(n ast.Node) *Name {
	for of, _ := member(n); of != nil; of, _ = member(n) {
		n = of
	}
	id, _ := n.(*ast.Identifier)
	return in.names[id]
}

func (in *inference) rootKind(n ast.Node) Kind {
	if name := in.root(n); name != nil {
		return name.Kind
	}
	return Local
}

func (in *inference) rowEffect(n ast.Node) string {
	var changed ast.Node
	switch n := n.(type) {
	case *ast.DotExpression, *ast.BracketExpression:
		if _, name := member(n); name == "lastIndex" && in.isShared(n) {
			return sticky
		}
	case *ast.AssignExpression:
		if slices.ContainsFunc(in.Extensions, func(x *Extension) bool { return x.assignment == n }) {
			return "" // every row gives it the same function
		}
		if of, _ := member(n.Left); of != nil {
			changed = in.changedBy(n.Left, in.shapes[n.Right])
		} else {
			changed = in.changedBy(n.Left, in.hidden)
		}
	case *ast.ForIntoExpression:
		changed = in.changedBy(n.Expression, in.hidden)
	case *ast.TemplateLiteral:
		if n.Tag != nil && in.hidden&marks != 0 {
			changed = n.Tag
		}
	case *ast.PropertyShort, *ast.PropertyKeyed:
		if name, _ := propertyGiven(n); name == "lastIndex" && in.hidden&shared != 0 && in.startHasStickyRegex() {
			return sticky
		}
	case *ast.ForOfStatement, *ast.ForInStatement, *ast.SpreadElement, *ast.ArrayPattern, *ast.YieldExpression, *ast.NewExpression:
		if loop, ok := n.(*ast.ForInStatement); (!ok || in.IsForEach(loop)) && in.hidden&shared != 0 && in.startIterates() {
			return "an iterator of the start script may keep its place"
		}
	case *ast.UnaryExpression:
		if (isStep(n.Operator) || n.Operator == token.DELETE) && in.isShared(n.Operand) {
			changed = n.Operand
		}
	case *ast.CallExpression:
		if in.mayMutate(n) {
			changed = n.Callee
		}
	}
	if changed == nil {
		return ""
	}
	return in.Span(changed).Text() + " may change an object that outlives the row"
}

// changedBy returns a member among the targets of an assignment that outlives the row, or that is given what does.
func (in *inference) changedBy(left ast.Node, given shape) (changed ast.Node) {
	targets(left, func(*ast.Identifier) {}, func(target ast.Node) {
		if of, _ := member(target); in.isShared(target) || of != nil && given&shared != 0 {
			changed = target
		}
	})
	return changed
}

// isShared reports whether n is a member of an object that outlives the row.
func (in *inference) isShared(n ast.Node) bool {
	of, _ := member(n)
	return of != nil && in.shapes[of]&in.changeable != 0
}

// isLasting reports whether n may be, or be reached from, a function of the start script or a global of the language.
func (in *inference) isLasting(n ast.Node) bool { return in.shapes[n]&lasting != 0 }

func (in *inference) mayMutate(n *ast.CallExpression) bool {
	of, name := member(n.Callee)
	switch kind := in.rootKind(n.Callee); {
	case in.callee(n) != nil, of == nil && kind > Field, in.is(of, Builtin, "Math"):
		return false
	case in.borrowed[name] && in.hidden&lasting != 0 && in.shapes[of]&shared != 0:
		return true
	case words(" test exec matchAll ").has(name): // they start at the lastIndex, which replace and match set
		if !in.startHasStickyRegex() {
			return false
		}
	case harmless.has(name) && !mutatorsToo.has(name) && !in.isException(name):
		return false
	}
	return in.shapes[n.Callee]&shared != 0 || slices.ContainsFunc(n.ArgumentList, func(arg ast.Expression) bool { return in.shapes[arg]&shared != 0 })
}

// isException reports whether the start script may make a Java object that a harmless method changes.
func (in *inference) isException(method string) bool {
	for _, x := range exceptions {
		if x.methods.has(method) && in.startHas(func(n ast.Node) bool {
			of, name := member(n)
			id, plain := n.(*ast.Identifier)
			return x.makers.has(name) || plain && x.makers.has(id.Name.String()) || of != nil && name == "" && in.isCalled(n)
		}) {
			return true
		}
	}
	return false
}
