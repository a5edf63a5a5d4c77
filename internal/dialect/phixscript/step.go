package phixscript

import (
	"cmp"
	"slices"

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
	return compile(s, options, !options.Unoptimised)
}

func compile(s Step, options Options, mayStream bool) (*tree.Program, error) {
	var p parser
	u, multiplier := newUnit(options), p.parse(s.Multiplier)
	u.attributes, u.filter = p.parseAll(s.Attributes), p.parse(s.Filter)

	// Undeclared cells name their column, so the program's input goes on with the columns of every pipe.
	var fields record.Schema
	in := newPipe(&ops.Shape{Pipe: "in", Schema: s.Input, Keys: s.Keys}, s.Unbound)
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
	others := p.all[len(multiplier):]
	u.rereads = options.Unoptimised || u.filter != nil || count(others, func(n *syntax.Node) bool { return isName(n, "_out") || u.orderMatters(n) }) > 0
	var streamed []*syntax.Node
	if multiplier != nil && mayStream {
		streamed = u.stream(p.parse(s.Multiplier), others)
	}
	program, err := u.settle(p.first, func(l *lowerer) {
		l.Program.Input, l.Program.OnlyWrites = fields, true
		switch l.startRow(); {
		case streamed != nil:
			if l.mayNotEnd {
				l.yielded, _ = l.stmts.Counter(long(0))
			}
			l.stmts.Do(l.sequence(streamed, false))
		case multiplier != nil:
			l.multiply(multiplier)
		default:
			l.record(&output{}, l.Program.Sites[0])
		}
		l.describeOutput()
	})
	if u.yieldsTooSoon {
		return compile(s, options, false)
	}
	return program, err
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
		l.record(&output{element: l.stmts.Hold(element)}, of.place)
	})
}

// yieldElement makes a record in the midst of a multiplier, with which the other scripts share no variable.
func (l *lowerer) yieldElement(n *syntax.Node) tree.Expr {
	if l.yielded != nil {
		// An endless while is better stopped by the limit on an array than by that on steps.
		next := rt.Fn1(func(_ *rt.Env, count int64) int64 { rt.CheckItems(int(count) + 1); return count + 1 })
		l.stmts.Do(&tree.Set{Var: l.yielded, X: l.Apply(n.At, next, &tree.Get{Var: l.yielded, T: l.yielded.Type})})
	}
	out := &output{}
	if isPlainArray(n) && n.Args != nil {
		out.parts = l.values(n.Args)
		if l.rereads || l.attributes[len(l.attributes)-1].script != nil || slices.ContainsFunc(out.parts, l.isTypedRead) {
			for i, part := range out.parts {
				out.parts[i] = l.steady(part)
			}
		}
	} else {
		out.element = l.steady(l.lower(n, true))
	}
	if l.changesArrays && (slices.ContainsFunc(out.parts, mayBeObject) || out.element != nil && mayBeObject(out.element)) {
		l.yieldsTooSoon = true
	}
	for _, v := range l.variables {
		if v.perRecord {
			l.unset(v)
		}
	}
	outer := l.surroundings
	l.surroundings = surroundings{}
	l.record(out, n.At)
	l.surroundings, l.out = outer, nil
	return infer.Null()
}

func mayBeObject(x tree.Expr) bool {
	t := x.Type()
	return !t.Never() && t.Class.Kind() == value.Object && t.Class != rt.Number && t.Class != rt.Temporal
}

// steady returns a value of the multiplier as an expression that the attributes may evaluate any number of times.
func (l *lowerer) steady(x tree.Expr) tree.Expr {
	if _, isVariable := x.(*tree.Get); isVariable || l.isCellRead(x) {
		return x
	}
	return l.stmts.Hold(x)
}
