package phixscript

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/syntax"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Step is the scripts of one step, which PhixFlow calls a table.
type Step struct {
	// Multiplier and Filter may be nil.
	Multiplier, Filter *diag.Source
	// Attributes holds the output's columns. Those that have no Source come first, and are filled by position from
	// each element of the multiplier.
	Attributes []Expression

	Input record.Schema
	// Unbound says that the input isn't known, so that a script may name any attribute of in.
	Unbound bool
	// Grouped says that in is a group of rows, equal in the columns Keys. The program then takes rows of one column,
	// which holds a value.List of the group's cells, row after row.
	Grouped bool
	Keys    []int
	Pipes   []Pipe
}

// Expression is a script that gives the value of an attribute.
type Expression struct {
	Name   string
	At     diag.Span
	Source *diag.Source
}

// Pipe is records to look up.
type Pipe struct {
	// Table has its name and schema. The caller fills it before the program runs.
	Table   *ops.Table
	Unbound bool
	// Index holds the attributes that a lookup matches, each with the script that gives the value to match.
	Index []Expression
}

// expression is an Expression, parsed.
type expression struct {
	Expression
	script []*syntax.Node
}

// parser parses scripts until one has an error.
type parser struct {
	first *diag.Source
	// all holds the expressions of all the scripts, in order.
	all []*syntax.Node
	err error
}

func (p *parser) parse(src *diag.Source) (script []*syntax.Node) {
	if src != nil && p.err == nil {
		p.first = cmp.Or(p.first, src)
		script, p.err = syntax.Parse(src)
		p.all = append(p.all, script...)
	}
	return script
}

func (p *parser) parseAll(list []Expression) (parsed []expression) {
	for _, x := range list {
		parsed = append(parsed, expression{x, p.parse(x.Source)})
	}
	return parsed
}

// Compile returns the program that runs a step on each row, or on each group.
func Compile(s Step, options Options) (*tree.Program, error) {
	var p parser
	multiplier, attributes, filter := p.parse(s.Multiplier), p.parseAll(s.Attributes), p.parse(s.Filter)

	// Undeclared cells name their column, so the program's input goes on with the columns of every pipe.
	var fields record.Schema
	u, in := newUnit(options), newPipe(&ops.Shape{Pipe: "in", Schema: s.Input, Keys: s.Keys}, s.Unbound)
	if in.grouped = s.Grouped; s.Grouped {
		fields = record.Schema{{Name: "in", Type: record.List}}
	}
	u.pipes = []*pipe{in}
	for _, given := range s.Pipes {
		other := newPipe(&given.Table.Shape, given.Unbound)
		other.table, other.index = given.Table, p.parseAll(given.Index)
		u.pipes = append(u.pipes, other)
	}
	for _, each := range u.pipes {
		each.Offset, fields = len(fields), append(fields, each.Schema...)
	}
	if p.err != nil {
		return nil, p.err
	}
	var streamed []*syntax.Node
	if multiplier != nil && !options.Unoptimised {
		others := p.all[len(multiplier):]
		streamed = u.stream(p.parse(s.Multiplier), others)
	}
	return u.settle(p.first, func(l *lowerer) {
		l.Program.Input, l.Program.OnlyWrites = fields, true
		l.yield = func(out *output, at diag.Span) { l.record(out, attributes, filter, at) }
		switch l.startRow(); {
		case streamed != nil:
			l.stmts.Do(l.sequence(streamed, false))
		case multiplier != nil:
			l.multiply(multiplier)
		default:
			l.yield(&output{}, l.Program.Sites[0])
		}
	})
}

// output is the record that is being made.
type output struct {
	// element is the multiplier's. If that is an array which needn't be built, parts has its items instead.
	element tree.Expr
	parts   []tree.Expr
	// schema has every attribute, and values those that are computed so far.
	schema record.Schema
	values []tree.Expr
}

func (l *lowerer) startRow() {
	whole := l.Program.Sites[0]
	l.add(&tree.Skip{})
	for _, p := range l.pipes {
		for _, key := range p.index {
			l.column(p, key.Name, key.At)
		}
	}
	if in := l.pipes[0]; in.grouped {
		group := rt.Fn1(func(e *rt.Env, cells value.Value) value.Value { return in.Records(e, cells.Items()) })
		l.store(l.found(in), l.Apply(whole, group.Returns(in.set.Type()), l.input(0, whole)))
	}
}

// multiply makes a record of each element of the array that a script gives.
func (l *lowerer) multiply(multiplier []*syntax.Node) {
	of := l.elementsOf(multiplier)
	// Each output record starts with the variables as the multiplier left them.
	left := map[*variable]tree.Expr{}
	for _, v := range l.variables {
		if v.perRecord && !l.Facts.Of(v.Variable).Type.Never() {
			left[v] = l.stmts.Hold(l.read(v))
		}
	}
	l.each(diag.Span{Source: of.place.Source, Start: of.place.Start, End: of.place.Start}, of, func(element tree.Expr) {
		for _, v := range l.variables {
			if left[v] != nil {
				l.store(v, left[v])
			} else if v.perRecord {
				l.unset(v)
			}
		}
		l.yield(&output{element: l.stmts.Hold(element)}, of.place)
	})
}

// yieldElement makes a record in the midst of a multiplier, with which the other scripts share no variable.
func (l *lowerer) yieldElement(n *syntax.Node) tree.Expr {
	out := &output{}
	if n.Kind == syntax.Array && n.Args != nil && !slices.ContainsFunc(n.Args, isRange) {
		out.parts = l.values(n.Args)
		for i, part := range out.parts {
			out.parts[i] = l.steady(part)
		}
	} else {
		out.element = l.steady(l.lower(n, true))
	}
	for _, v := range l.variables {
		if v.perRecord {
			l.unset(v)
		}
	}
	outer := l.surroundings
	l.surroundings = surroundings{}
	l.yield(out, n.At)
	l.surroundings, l.out = outer, nil
	return infer.Null()
}

// steady returns a value of the multiplier as an expression that the attributes may evaluate any number of times.
func (l *lowerer) steady(x tree.Expr) tree.Expr {
	if _, isVariable := x.(*tree.Get); isVariable || l.reads[x].raw != nil && x.Type().Class == rt.Cell {
		return x
	}
	return l.stmts.Hold(x)
}

// record lowers the attributes and the filter, and outputs the record. at is where its element comes from.
func (l *lowerer) record(out *output, attributes []expression, filter []*syntax.Node, at diag.Span) {
	for _, a := range attributes {
		if slices.Contains(out.schema.Names(), a.Name) {
			l.Refuse(a.At, "the attribute %s is named twice", diag.Quote(a.Name))
		}
		out.schema = append(out.schema, record.Field{Name: a.Name})
	}
	l.out = out
	l.fillByPosition(attributes, at)
	for _, a := range attributes[len(out.values):] {
		x := l.plain(l.sequence(a.script, true))
		if l.reads[x].raw == nil && !slices.Contains(out.parts, x) {
			x = l.stmts.Hold(x)
		}
		out.values = append(out.values, x)
	}
	keep := infer.Boolean(true)
	if filter != nil {
		keep = l.truth(l.sequence(filter, true), filter[len(filter)-1].At)
	}
	emit := infer.Sequence{&tree.Emit{Values: l.columns(out), Site: l.Site(at)}}
	for i, x := range out.values {
		if v := l.previous[i]; v != nil {
			emit.Do(&tree.Set{Var: v, X: x})
		}
	}
	if filter != nil {
		emit = infer.Sequence{&tree.If{Cond: keep, Then: emit}}
	}
	l.add(emit...)
}

func (l *lowerer) fillByPosition(attributes []expression, at diag.Span) {
	n := 0
	for n < len(attributes) && attributes[n].script == nil {
		n++
	}
	switch element := l.out.element; {
	case n == 0:
	case element == nil && len(l.out.parts) <= n:
		l.out.values = append(slices.Clone(l.out.parts), slices.Repeat([]tree.Expr{infer.Null()}, n-len(l.out.parts))...)
	case element != nil && n == 1 && !infer.IsNever(element) && element.Type().Class.Kind() != value.Object:
		l.out.values = []tree.Expr{l.plain(element)}
	default:
		if element == nil {
			element = l.arrayOf(at, l.out.parts...)
		}
		spread := rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return ops.Spread(e, v, n).Value() })
		values := l.stmts.Hold(l.Apply(at, spread, l.plain(element)))
		for i := range n {
			l.out.values = append(l.out.values, l.stmts.Hold(l.at(values, int64(i+1), at)))
		}
	}
}

// columns describes the output, and returns its values. A field that is only copied keeps its type and its spelling.
func (l *lowerer) columns(out *output) (values []tree.Expr) {
	for i, x := range out.values {
		x, field := l.outputColumn(x)
		field.Name = out.schema[i].Name
		l.Program.Output, l.Program.Writes = append(l.Program.Output, field), append(l.Program.Writes, tree.Write{Column: i})
		values = append(values, x)
	}
	return values
}

func (l *lowerer) outputColumn(x tree.Expr) (tree.Expr, record.Field) {
	if read := l.reads[x]; read.raw != nil {
		return read.raw, l.Program.Input[read.column]
	}
	field := record.Field{Type: record.Any, Sample: l.sample}
	for t, class := range fieldClasses {
		if x.Type().Class == class {
			field.Type = t
		}
	}
	return x, field
}

// outColumn finds an attribute of the output. It returns -1 after a refusal.
func (l *lowerer) outColumn(name string, at diag.Span) int {
	if l.out == nil {
		l.RefuseWith(diag.Errorf(at, "the output record exists only in a step's attributes and filter").Hint("a multiplier runs before them, and reads in"))
		return -1
	}
	column, err := l.out.schema.Find(name)
	if err != nil {
		l.RefuseWith(diag.At(at, err))
	} else if names := l.out.schema.Names(); column < 0 {
		l.RefuseWith(diag.Errorf(at, "the step has no attribute %s%s", diag.Quote(name), diag.DidYouMean(name, names)).
			Hint("its attributes are %s", strings.Join(names, ", ")))
	}
	return column
}

func (l *lowerer) outAttribute(name string, at diag.Span) tree.Expr {
	switch column := l.outColumn(name, at); {
	case column < 0:
		return infer.Never()
	case column >= len(l.out.values):
		return l.RefuseWith(diag.Errorf(at, "the attribute %s is not computed yet", diag.Quote(name)).Hint("_out has only the attributes above this one"))
	default:
		return l.out.values[column]
	}
}

// outObject returns the attributes that are computed so far.
func (l *lowerer) outObject(at diag.Span) tree.Expr {
	if l.out == nil {
		return l.outAttribute("", at)
	}
	l.Learn(&l.hasObjects)
	names := l.out.schema.Names()
	return l.Literal(at, ops.ObjectClass, func(e *rt.Env, values []value.Value) value.Value {
		o := &ops.Object{}
		for i, v := range values {
			o.Put(e, names[i], v)
		}
		return value.OfObject(o)
	}, l.out.values...)
}

func (l *lowerer) previousAttribute(name string, at diag.Span) tree.Expr {
	column := l.outColumn(name, at)
	if column < 0 {
		return infer.Never()
	}
	if l.previous[column] == nil {
		l.previous[column] = l.state("_prevOut."+name, rt.Any, infer.Null())
	}
	return &tree.Get{Var: l.previous[column], T: rt.Any}
}
