package front

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
)

// demand is the set of ways in which a value is used.
type demand uint16

const (
	// needsText and needsNumber are uses that would give another answer for the other type.
	needsText demand = 1 << iota
	needsNumber
	needsDate
	needsBoolean
	// printed and computed are uses that convert whatever they get, to text and to a number.
	printed
	computed
	tested
	// open is a use that says nothing of the type, though the type matters. paired is one beside a column of numbers.
	open
	paired
	// sorted is a use of < or its like between two columns of text.
	sorted
)

func (s *Script) infer() error {
	in := &inference{Script: s, shapes: map[ast.Node]shape{}, direct: map[ast.Node]bool{}}
	for _, name := range s.names {
		if name.holds != nil {
			in.direct[name.holds] = name.OnlyCalled && s.Mode != FunctionFile
		}
	}
	for _, r := range s.Reads {
		r.As = declaredReading(r.field.Type)
	}
	in.findShapes()
	in.untilSettled(func(n ast.Node) { in.demand(n, 0) })
	var copies record.Sample
	for _, r := range s.Reads {
		if err := r.decide(s.Compatible); err != nil {
			return diag.At(r.At, err)
		}
		if r.isCopy() || r.cell == AsTested {
			copies = copies.Merge(r.field.Sample)
		}
	}
	in.decided = true
	in.findShapes()
	for _, out := range s.Outputs {
		holds := out.Name.shape
		if out.Unset != nil {
			holds |= in.readShape(out.Unset)
		}
		out.settle(s, holds, copies)
	}
	in.findEffects()
	in.findQuirks()
	return nil
}

func declaredReading(t record.Type) Reading {
	switch t {
	case record.String:
		return AsText
	case record.Integer, record.Number, record.Decimal, record.Exact:
		return AsNumber
	case record.Boolean:
		return AsBoolean
	case record.Date, record.Timestamp:
		return AsDate
	}
	return AsItIs
}

func (r *Read) isCopy() bool {
	return r.demands == 0 && (r.field.Type == record.Undeclared || r.field.Type == record.Any)
}

// decide chooses the reading of an undeclared cell from all that is done with it.
func (r *Read) decide(compatible bool) error {
	if r.field.Type != record.Undeclared && r.field.Type != record.Any {
		return nil
	}
	d, sample := r.demands, r.field.Sample
	switch conflict := d&needsText != 0 && d&needsNumber != 0; {
	case compatible:
		r.cell = AsText
	case d&needsDate != 0:
		r.cell = AsDate
	case d&sorted != 0 && sample.Style.Dates:
		return rt.DatesOrText(&r.field)
	case d&needsText != 0 && !conflict:
		r.cell = AsText
	case d&needsBoolean != 0:
		r.cell = AsBoolean
	case d&(needsNumber|computed) != 0 && !conflict:
		r.cell = AsNumber
	case conflict || d&(open|paired) != 0 && (d&printed == 0 || !sample.Mixed()):
		if sample.Mixed() {
			return rt.MixedField(&r.field)
		}
		if r.cell, r.Settled = AsText, true; sample.Numeric() || d&paired != 0 && !sample.Textual() {
			r.cell = AsNumber
		}
	case d&tested != 0:
		r.cell = AsTested
	default:
		r.cell = AsText
	}
	if r.field.Type == record.Undeclared {
		r.As = r.cell
	}
	return nil
}

// Default returns how a field is read where its use can't be seen, as by eval: by its type or its opening rows.
func (s *Script) Default(column int) *Read {
	r := &Read{Column: column, field: s.Input[column], As: declaredReading(s.Input[column].Type), demands: open | printed}
	_ = r.decide(s.Compatible) // text is always an answer for what is printed
	return r
}

func (in *inference) ask(into *demand, d demand) {
	if *into|d != *into {
		*into, in.changed = *into|d, true
	}
}

// beside returns the demand on a value of one shape that is added to, or compared with, one of another.
func beside(own, other shape) demand {
	if other&^(cells|marks) != 0 {
		other &^= cells
	}
	switch {
	case other.only(text), other.only(textCell) && own&textCell == 0:
		return printed
	case other.only(number):
		return needsNumber
	case other.only(date):
		return needsDate
	case other.only(boolean):
		return needsBoolean
	case other.only(numberCell):
		return paired
	}
	return open
}

// equated is beside for == and ===, which need less: text that spells a number is == to it.
func equated(own, other shape, strict bool) demand {
	d := beside(own, other)
	switch {
	case other&^marks == 0:
		return 0
	case d == printed:
		return needsText
	case d == needsNumber && !strict, (own|other)&(textCell|mixedCell) != 0 && (!strict || other&cells != 0) && d&(open|paired) != 0:
		return printed
	}
	return d
}

// demand notes that the value of n is used in a way, and what that and n itself ask of all below it.
func (in *inference) demand(n ast.Node, d demand) {
	switch n := n.(type) {
	case nil:
	case *ast.Identifier:
		in.ask(&in.names[n].demands, d)
		if r := in.reads[n]; r != nil {
			in.ask(&r.demands, d)
		}
	case *ast.Binding:
		in.demand(n.Initializer, in.stored(n.Target))
	case *ast.AssignExpression:
		if d |= in.stored(n.Left); n.Operator == token.ASSIGN {
			in.demand(n.Right, d)
		} else {
			in.binary(n.Operator, n.Left, n.Right, d)
		}
	case *ast.BinaryExpression:
		in.binary(n.Operator, n.Left, n.Right, d)
	case *ast.UnaryExpression:
		in.demand(n.Operand, unaryDemand(n.Operator))
	case *ast.ConditionalExpression:
		in.demand(n.Test, tested)
		in.demand(n.Consequent, d)
		in.demand(n.Alternate, d)
	case *ast.SequenceExpression:
		in.all(n, 0)
		in.demand(n.Sequence[len(n.Sequence)-1], d)
	case *ast.Optional, *ast.OptionalChain:
		in.all(n, d)
	case *ast.TemplateLiteral:
		in.all(n, printed)
	case *ast.DotExpression:
		in.demand(n.Left, in.memberDemand(n.Identifier.Name.String()))
	case *ast.BracketExpression:
		in.demand(n.Left, needsText)
		in.demand(n.Member, printed)
	case *ast.CallExpression:
		in.call(n, d)
	case *ast.NewExpression:
		in.demand(n.Callee, 0)
		in.arguments(n.Callee, n.ArgumentList)
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		outer := in.function
		if in.function = n; !in.direct[n] {
			in.ask(&in.result(n).demands, open|printed)
		}
		in.all(n, 0)
		in.function = outer
	case *ast.ReturnStatement, *ast.ExpressionBody:
		in.all(n, in.result(in.function).demands)
	case *ast.SwitchStatement:
		for _, c := range n.Body {
			if c.Test != nil {
				in.demand(n.Discriminant, equated(in.shapes[n.Discriminant], in.shapes[c.Test], true))
				in.demand(c.Test, equated(in.shapes[c.Test], in.shapes[n.Discriminant], true))
			}
		}
		in.all(n, 0)
	case *ast.IfStatement, *ast.WhileStatement, *ast.DoWhileStatement, *ast.ForStatement:
		Visitor{Expr: func(x *ast.Expression) { in.demand(*x, tested) }, Stmt: func(s *ast.Statement) { in.demand(*s, 0) }, Part: func(n ast.Node) { in.demand(n, 0) }}.Children(n)
	case *ast.ForInStatement, *ast.ForOfStatement, *ast.SpreadElement:
		Visitor{Expr: func(x *ast.Expression) { in.demand(*x, needsText) }, Stmt: func(s *ast.Statement) { in.demand(*s, 0) }, Part: ignore}.Children(n)
	case *ast.ThrowStatement:
		in.all(n, printed)
	case *ast.ArrayLiteral, *ast.PropertyKeyed, *ast.PropertyShort, *ast.YieldExpression, *ast.AwaitExpression, *ast.FieldDefinition:
		in.all(n, open)
	default:
		in.all(n, 0)
	}
}

func (in *inference) all(n ast.Node, d demand) {
	children(n, func(child ast.Node) { in.demand(child, d) })
}

// stored returns the demand on a value that is assigned to a target.
func (in *inference) stored(target ast.Node) demand {
	if id, ok := target.(*ast.Identifier); ok {
		if in.Dynamic != "" {
			return in.names[id].demands | open | printed
		}
		return in.names[id].demands
	}
	targets(target, func(*ast.Identifier) {}, func(n ast.Node) { in.demand(n, 0) })
	if _, indexed := target.(*ast.BracketExpression); indexed && in.globals["putRow"] != nil {
		return printed // a place in a row, whose column converts it
	}
	return open
}

func unaryDemand(op token.Token) demand {
	switch op {
	case token.NOT:
		return tested
	case token.TYPEOF:
		return open
	case token.VOID, token.DELETE:
		return 0
	}
	return computed
}

func (in *inference) memberDemand(name string) demand {
	switch {
	case name == "toString":
		return printed
	case stringMembers.has(name) || in.Extension("String", name) != nil && in.Extension("Number", name) == nil:
		return needsText
	case numberMembers.has(name) || in.Extension("Number", name) != nil && in.Extension("String", name) == nil:
		return needsNumber
	case dateMembers.has(name) || in.Extension("Date", name) != nil:
		return needsDate
	}
	return open
}

func (in *inference) binary(op token.Token, left, right ast.Node, d demand) {
	if slices.Contains([]token.Token{token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL}, op) &&
		in.shapes[left].only(textCell) && in.shapes[right].only(textCell) {
		in.demand(left, sorted)
		in.demand(right, sorted)
	}
	a, b := in.shapes[left], in.shapes[right]
	onLeft, onRight := computed, computed
	switch op {
	case token.LOGICAL_AND:
		onLeft, onRight = tested, d
	case token.LOGICAL_OR:
		if onLeft, onRight = d|tested, d; b.only(number) {
			onLeft |= computed
		} else if b.only(text) && d == 0 {
			onLeft = needsText
		}
	case token.COALESCE:
		onLeft, onRight = d, d
	case token.PLUS:
		onLeft, onRight = summed(a, b), summed(b, a)
	case token.LESS, token.LESS_OR_EQUAL, token.GREATER, token.GREATER_OR_EQUAL:
		onLeft, onRight = beside(a, b), beside(b, a)
	case token.EQUAL, token.NOT_EQUAL, token.STRICT_EQUAL, token.STRICT_NOT_EQUAL:
		strict := op == token.STRICT_EQUAL || op == token.STRICT_NOT_EQUAL
		onLeft, onRight = equated(a, b, strict), equated(b, a, strict)
	case token.IN:
		onLeft, onRight = printed, open
	case token.INSTANCEOF:
		onLeft, onRight = open, open
	case token.MINUS:
		if a.only(date) || b.only(date) || in.spellsDates(left) && in.spellsDates(right) {
			onLeft, onRight = dateOrNumber(a), dateOrNumber(b)
		}
	}
	in.demand(left, onLeft)
	in.demand(right, onRight)
}

// spellsDates reports whether n is a field whose opening rows start with a date, where text could only be an error.
func (in *inference) spellsDates(n ast.Node) bool {
	id, _ := n.(*ast.Identifier)
	if in.reads[id] == nil || !in.reads[id].field.Sample.Textual() {
		return false
	}
	sample := &in.reads[id].field.Sample
	_, iso := record.Timestamp.Parse(sample.Text)
	_, patterned := sample.Style.Patterns.Day(sample.Text)
	return iso || patterned
}

func summed(own, other shape) demand {
	if other.only(date | boolean) {
		return open
	}
	return beside(own, other)
}

func dateOrNumber(h shape) demand {
	if h&numberCell != 0 {
		return computed
	}
	return needsDate
}

func (in *inference) call(n *ast.CallExpression, d demand) {
	if f := in.callee(n); f != nil {
		in.ask(&in.result(f).demands, d)
		for i, arg := range n.ArgumentList {
			if p := in.parameter(f, i); p != nil && in.ArgumentsOf(f) == nil {
				in.demand(arg, p.demands)
			} else {
				in.demand(arg, open)
			}
		}
		return
	}
	of, name := member(n.Callee)
	switch list, literal := of.(*ast.ArrayLiteral); {
	case literal && name == "join":
		in.all(list, printed)
	case name == "toString" && len(n.ArgumentList) > 0:
		in.demand(of, needsNumber)
	default:
		in.demand(n.Callee, 0)
	}
	in.arguments(n.Callee, n.ArgumentList)
}
