package phixscript

// This file makes the records that a step outputs.

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/phixscript/ops"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// output is the record that is being made.
type output struct {
	// element is the multiplier's. If that is an array which needn't be built, parts has its items instead.
	element tree.Expr
	parts   []tree.Expr
	// schema has every attribute, and values those that are computed so far.
	schema record.Schema
	values []tree.Expr
	// emit is given its values when the columns are settled.
	emit *tree.Emit
}

// record lowers the attributes and the filter, and outputs the record. at is where its element comes from.
func (l *lowerer) record(out *output, at diag.Span) {
	for _, a := range l.attributes {
		if slices.Contains(out.schema.Names(), a.Name) {
			l.Refuse(a.At, "the attribute %s is named twice", diag.Quote(a.Name))
		}
		out.schema = append(out.schema, record.Field{Name: a.Name})
	}
	l.out, l.outputs = out, append(l.outputs, out)
	l.fillByPosition(at)
	held := len(out.values)
	hold := func() {
		for ; held < len(out.values); held++ {
			if x := out.values[held]; l.reads[x].raw == nil && !slices.Contains(out.parts, x) {
				out.values[held] = l.stmts.Hold(x)
			}
		}
	}
	for _, a := range l.attributes[held:] {
		var x tree.Expr
		first := l.apart(func() { x = l.plain(l.sequence(a.script, true)) })
		if len(first) > 0 {
			hold()
		}
		l.add(first...)
		if out.values = append(out.values, x); l.rereads {
			hold()
		}
	}
	keep := infer.Boolean(true)
	if l.filter != nil {
		keep = l.truth(l.sequence(l.filter, true), l.filter[len(l.filter)-1].At)
	}
	out.emit = &tree.Emit{Site: l.Site(at)}
	emit := infer.Sequence{out.emit}
	for i, x := range out.values {
		if v := l.previous[i]; v != nil {
			emit.Do(&tree.Set{Var: v, X: x})
		}
	}
	if l.filter != nil {
		emit = infer.Sequence{&tree.If{Cond: keep, Then: emit}}
	}
	l.add(emit...)
}

func (l *lowerer) fillByPosition(at diag.Span) {
	n := 0
	for n < len(l.attributes) && l.attributes[n].script == nil {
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

// describeOutput settles the columns, once every place that makes a record is lowered. A field that all of them only
// copy keeps its type and its spelling, and is never read.
func (l *lowerer) describeOutput() {
	if l.outputs == nil {
		return // the only such place is inside a call that is refused
	}
	p := l.Program
	p.Copies = map[int]int{}
	for i, a := range l.attributes {
		copied, isCopy := l.reads[l.outputs[0].values[i]]
		var t rt.Type
		for _, out := range l.outputs {
			read, isRead := l.reads[out.values[i]]
			t, isCopy = t.Join(out.values[i].Type()), isCopy && isRead && read.column == copied.column
		}
		field := l.fieldFor(t)
		if isCopy {
			field, p.Copies[i] = p.Input[copied.column], copied.column
		} else {
			p.Writes = append(p.Writes, tree.Write{Column: i})
			for _, out := range l.outputs {
				out.emit.Values = append(out.emit.Values, out.values[i])
			}
		}
		field.Name = a.Name
		p.Output = append(p.Output, field)
	}
}

// fieldFor returns a field that holds the values of a type.
func (l *lowerer) fieldFor(t rt.Type) record.Field {
	field := record.Field{Type: record.Any, Sample: l.sample}
	for fieldType, class := range fieldClasses {
		if t.Class == class {
			field.Type = fieldType
		}
	}
	return field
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
