package phixscript

import (
	"fmt"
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

// rowClass is the type of in when that is one record. An expression of it has no effect and no value: its attributes
// are read straight from the batch.
var rowClass = rt.NewClass("the current row")

// pipe is in, or a pipe to look records up in.
type pipe struct {
	*ops.Shape
	// record and set are the types of one of its records, and of a set of them.
	record, set *rt.Class
	// unbound says that its attributes aren't known.
	unbound bool

	// grouped says that in is a group of records, whose cells are a list in the input's first column.
	grouped bool
	// table is nil for in.
	table   *ops.Table
	index   []expression
	lookups map[string]*ops.Lookup
}

func newPipe(shape *ops.Shape, unbound bool) *pipe {
	return &pipe{
		Shape: shape, unbound: unbound, lookups: map[string]*ops.Lookup{},
		record: rt.NewClass("a record", ops.RecordClass), set: rt.NewClass("a record set", ops.RecordsClass),
	}
}

func holdsObjects(f record.Field) bool {
	return f.Type == record.Any || f.Type == record.List || f.Type == record.Record
}

// mayHave reports whether a value that comes from p may have an attribute or a key of that name.
func (p *pipe) mayHave(name string) bool {
	column, err := p.Schema.Find(name)
	return p.unbound || column >= 0 || err != nil || slices.ContainsFunc(p.Schema, holdsObjects)
}

func (u *unit) pipeNamed(name string) *pipe {
	for _, p := range u.pipes {
		if strings.EqualFold(p.Pipe, name) {
			return p
		}
	}
	return nil
}

// pipeOf returns the pipe whose records the values of a type are, or nil.
func (u *unit) pipeOf(t rt.Type) *pipe {
	for _, p := range u.pipes {
		if t.Class == p.record || t.Class == p.set || t.Class == rowClass {
			return p
		}
	}
	return nil
}

// elementType returns the type of the elements of a value that is taken as a list.
func (u *unit) elementType(t rt.Type) rt.Type {
	if p := u.pipeOf(t); p != nil {
		return p.record.Type()
	}
	return rt.Any
}

// column finds an attribute of a pipe. It returns -1 if the pipe is unbound, or after a refusal.
func (l *lowerer) column(p *pipe, name string, at diag.Span) int {
	column, err := p.Schema.Find(name)
	if err == nil && column < 0 && !p.unbound {
		err = p.Schema.Unknown(name)
	}
	if err != nil && p.table != nil {
		err = fmt.Errorf("in the pipe %s, %w", p.Pipe, err)
	}
	if err != nil {
		l.RefuseWith(diag.At(at, err))
	}
	return column
}

// attribute reads an attribute of the current row, a record or a record set.
func (l *lowerer) attribute(p *pipe, x tree.Expr, name string, at diag.Span) tree.Expr {
	column := l.column(p, name, at)
	if column < 0 {
		return infer.Retype(infer.Null(), rt.Any)
	}
	field := p.Schema[column]
	l.sample = l.sample.Merge(field.Sample)
	switch x.Type().Class {
	case rowClass:
		in := l.early(l.input(column, at))
		x = l.Apply(at, fieldReader(field), in)
		if field.Spelled && field.Type != record.Undeclared && field.Type != record.String && !holdsObjects(field) {
			x = l.shared.Share(column, x, l.loops > 0)
		}
		l.reads[x] = fieldRead{column, in}
		return x
	case p.record:
		return l.Apply(at, rt.Fn1(func(e *rt.Env, v value.Value) value.Value {
			if v.IsNull() {
				return v
			}
			return v.Object().(*ops.Record).Get(e, column)
		}).Returns(fieldType(field)), x)
	}
	return l.Apply(at, rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return p.Column(e, ops.Elements(e, v).Items, column) }), x)
}

// fieldReader returns the overload that gives a value of a field as a script sees it.
func fieldReader(f record.Field) *rt.Impl {
	read := rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return ops.Field(e, v, f.Type) }).Returns(fieldType(f))
	if f.Type != record.Undeclared {
		return read
	}
	return read.BindWith(func(_ *rt.Env, _ int32, args []rt.Code) rt.Code {
		cell := rt.As[value.Value](args[0])
		return rt.Computed(read.Result, func() value.Value {
			if v := cell.Get(); v.Str() != "" {
				return v
			}
			return value.Nil
		})
	})
}

// fieldRead is a column of the current row. raw gives its value as it came in.
type fieldRead struct {
	column int
	raw    tree.Expr
}

// fieldClasses holds the class of each type of field whose values are of one.
var fieldClasses = map[record.Type]*rt.Class{
	record.Undeclared: rt.Cell, record.String: rt.String, record.Integer: rt.Long, record.Number: rt.Double,
	record.Decimal: rt.BigDecimal, record.Date: rt.LocalDate, record.Time: rt.LocalTime,
}

func fieldType(f record.Field) rt.Type {
	if class := fieldClasses[f.Type]; class != nil {
		return class.OrNull()
	}
	return rt.Any
}

// input reads a column of the current row as it is.
func (l *lowerer) input(column int, at diag.Span) *tree.Input {
	if field := l.Program.Input[column]; field.Spelled || field.Type == record.Undeclared {
		return &tree.Input{Column: column, As: record.Undeclared, T: rt.Cell.Type(), Site: l.Site(at)}
	}
	return &tree.Input{Column: column, As: record.Any, T: rt.Any, Site: l.Site(at)}
}

// rowRecord makes a record of the current row.
func (l *lowerer) rowRecord() tree.Expr {
	in, at := l.pipes[0], l.Program.Sites[0]
	row := make([]tree.Expr, len(in.Schema))
	for column := range row {
		row[column] = l.input(column, at)
	}
	return l.Literal(at, in.record, func(e *rt.Env, row []value.Value) value.Value {
		return in.Record(e, ops.ArrayOf(e, row).Items)
	}, row...)
}

// records lowers a pipe's name.
func (l *lowerer) records(p *pipe, at diag.Span) tree.Expr {
	switch {
	case p.grouped:
		return l.read(l.found(p))
	case p.table == nil:
		return infer.Retype(infer.Null(), rowClass.Type())
	case p.index != nil:
		return l.byIndex(p, at)
	}
	all := l.Apply(at, volatile(rt.Fn0(func(*rt.Env) value.Value { return p.table.All() }).Returns(p.set.Type())))
	found := l.read(l.found(p))
	if found.Type().Class == rt.Null {
		return all
	}
	return infer.Cond(&tree.IsNull{X: found}, all, infer.Retype(found, p.set.Type()))
}

// found returns the variable that holds a group, or what the last lookup in a pipe with no index found.
func (l *lowerer) found(p *pipe) *variable { return l.variable(p.Pipe) }

// byIndex finds the records that match what a pipe's index expressions give now.
func (l *lowerer) byIndex(p *pipe, at diag.Span) tree.Expr {
	outer := l.surroundings
	if outer.indexing != nil && slices.Index(l.pipes, p) >= slices.Index(l.pipes, outer.indexing) {
		return l.Refuse(at, "the index of a pipe can use only in and the pipes above it")
	}
	l.surroundings = surroundings{indexing: p}
	var columns []int
	var keys []tree.Expr
	for _, key := range p.index {
		columns = append(columns, l.column(p, key.Name, key.At))
		keys = append(keys, l.stmts.Hold(l.plain(l.sequence(key.script, true))))
	}
	l.surroundings = outer
	return l.find(p, columns, keys, at)
}

func (l *lowerer) find(p *pipe, columns []int, keys []tree.Expr, at diag.Span) tree.Expr {
	id := fmt.Sprint(columns)
	if p.lookups[id] == nil {
		p.lookups[id] = &ops.Lookup{Table: p.table, Columns: columns}
	}
	lookup := p.lookups[id]
	find := rt.Variadic(lookup.Find, rt.Any)
	if len(keys) == 1 {
		find = rt.Fn1(func(e *rt.Env, key value.Value) value.Value { return lookup.Find(e, []value.Value{key}) })
	}
	return l.Apply(at, volatile(find.Returns(p.set.Type())), keys...)
}

// lookup lowers lookup(pipe, $a = x, $b). In a pipe with no index, each variable is named for the attribute to match.
func (l *lowerer) lookup(n *syntax.Node, _ bool) tree.Expr {
	name := n.Args[0]
	if name.Kind != syntax.Name && name.Kind != syntax.String {
		return l.Refuse(name.At, "the first argument of lookup must be the name of a pipe")
	}
	p := l.pipeNamed(name.Text)
	switch {
	case p == nil:
		return l.RefuseWith(l.unknownName(name))
	case p.table == nil:
		return l.RefuseWith(diag.Errorf(name.At, "records can't be looked up in the step's own input").Hint("name a step under this step's pipes"))
	case p.index != nil:
		l.stmts.Do(l.sequence(n.Args[1:], false))
		return l.byIndex(p, n.At)
	}
	var columns []int
	for _, arg := range n.Args[1:] {
		if arg.Kind == syntax.Assign {
			arg = arg.Args[0]
		}
		if arg.Kind != syntax.Variable {
			return l.Refuse(arg.At, "the pipe %s has no index, so this must be a $-variable that is named for one of its attributes", p.Pipe)
		}
		columns = append(columns, l.column(p, arg.Text[1:], arg.At))
	}
	l.store(l.found(p), l.find(p, columns, l.values(n.Args[1:]), n.At))
	return l.read(l.found(p))
}
