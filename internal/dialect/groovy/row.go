package groovy

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/groovy/syntax"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// rowClass is the static type of `data`. There is only one row, so a value of this type carries nothing: a use of
// it with a constant name is a use of that field's variable, in whatever method it was passed to.
var rowClass = rt.NewClass("the row").Immutable()

type rowObject struct{}

func (*rowObject) Class() *rt.Class { return rowClass }

func isRow(x tree.Expr) bool { return x.Type() == rowClass.Type() }

// field is a column of the output. Until the script assigns its variable, it has the input's value.
type field struct {
	*variable
	// column is its place in the input, or -1 if it is new.
	column int
	// first is where the script first names it, and assigned where it first assigns it.
	first    int
	assigned diag.Span
	// stored says that the script assigns it itself, and not only by way of keepObject.
	stored bool
}

// rowKnowledge is what the passes have learnt of the fields.
type rowKnowledge struct {
	old map[int]*field
	new []*field
	// all and names are what allFields last gave; all is nil when that no longer holds. exact indexes names.
	all   []*field
	names record.Schema
	exact map[string]int
}

func (l *lowerer) theRow(at diag.Span) tree.Expr {
	l.noteRowUse(true, at)
	return infer.Constant(value.OfObject(&rowObject{}))
}

const noRowYet = "there is no row yet when a @Field or static variable gets its first value"

// needRow returns the statements that fail if the script is still starting, for a closure that could be called then.
func (l *lowerer) needRow(at diag.Span) []tree.Stmt {
	return infer.Do(l.Apply(at, rt.Fn0(func(e *rt.Env) bool {
		if !e.Script.(tree.Runner).HasRow() {
			panic(&rt.Failure{Err: errors.New(noRowYet)})
		}
		return true
	})))
}

// noteRowUse notes, if uses is set, that the function being lowered needs a row.
func (l *lowerer) noteRowUse(uses bool, at diag.Span) {
	if !uses {
		return
	}
	l.fn.rowUse = cmp.Or(l.fn.rowUse, at)
	switch method := l.fn.method; {
	case l.Fn.Frame == l.Start:
		l.Refuse(at, noRowYet)
	case l.purpose != overRows:
		l.Refuse(at, "there is no row here, so %s can't be used", at.Text())
	case method != nil && !l.readsRow[method]:
		l.readsRow[method], l.Changed = true, true
	}
}

func (l *lowerer) newField(key any, name string, column, first int) *field {
	f := &field{variable: l.variable(key, name), column: column, first: first}
	f.Storage, f.StartsUnset = tree.Global, true
	return f
}

func (l *lowerer) oldField(column int) *field {
	if l.row.old[column] == nil {
		if l.row.old == nil {
			l.row.old = map[int]*field{}
		}
		l.row.old[column] = l.newField(column, l.Input[column].Name, column, 0)
	}
	return l.row.old[column]
}

// addField returns the new field of that name.
func (l *lowerer) addField(name string, first int) *field {
	if i := slices.IndexFunc(l.row.new, func(f *field) bool { return f.Name == name }); i >= 0 {
		return l.row.new[i]
	}
	f, row := l.newField("field "+name, name, -1, first), &l.row
	if n := len(row.new); row.all != nil && (n == 0 || row.new[n-1].first <= first) {
		row.exact[name] = len(row.all)
		row.all, row.names = append(row.all, f), append(row.names, record.Field{Name: name})
	}
	row.new, l.Changed = append(row.new, f), true
	return f
}

// allFields returns the output's fields in order, and their names.
func (l *lowerer) allFields() ([]*field, record.Schema) {
	if l.row.all != nil && len(l.row.all) == len(l.Input)+len(l.row.new) {
		return l.row.all, l.row.names
	}
	for i, name := range l.Fields {
		if column, _ := l.Input.Find(name); column < 0 {
			l.addField(name, i-len(l.Fields))
		}
	}
	fields := make([]*field, len(l.Input), len(l.Input)+len(l.row.new))
	for column := range l.Input {
		fields[column] = l.oldField(column)
	}
	slices.SortStableFunc(l.row.new, func(a, b *field) int { return cmp.Compare(a.first, b.first) })
	l.row.all, l.row.names = append(fields, l.row.new...), make(record.Schema, cap(fields))
	for i, f := range l.row.all {
		l.row.names[i].Name = f.Name
	}
	l.row.exact = exactNames(l.row.names)
	return l.row.all, l.row.names
}

// findField returns the field that a name means, or nil. A new field that is assigned must match exactly.
func (l *lowerer) findField(name string, assigning bool, at diag.Span) *field {
	fields, names := l.allFields()
	var err error
	i, isExact := l.row.exact[name]
	if !isExact || i < 0 {
		i, err = names.Find(name)
	}
	switch {
	case err != nil:
		l.RefuseWith(diag.At(at, err))
		return nil
	case i >= 0 && (i < len(l.Input) || !assigning || fields[i].Name == name):
		if i >= len(l.Input) && at.Start < fields[i].first {
			fields[i].first, l.row.all, l.Changed = at.Start, nil, true
		}
		return fields[i]
	case assigning:
		return l.addField(name, at.Start)
	case l.Unbound:
		l.Input, l.Changed = append(l.Input, record.Field{Name: name, Spelled: true}), true
		return l.oldField(len(l.Input) - 1)
	}
	return nil
}

func (l *lowerer) namedField(name string, at diag.Span) *place {
	return &place{
		get: func() tree.Expr {
			if f := l.findField(name, false, at); f != nil {
				return l.readField(f, at)
			}
			if l.testedKeys[name] {
				return infer.Null()
			}
			_, names := l.allFields()
			return l.RefuseWith(diag.At(at, names.Unknown(name)))
		},
		set: func(x tree.Expr) tree.Expr {
			if f := l.findField(name, true, at); f != nil {
				return l.writeField(f, x, at)
			}
			return infer.Never(x)
		},
	}
}

func (l *lowerer) readField(f *field, at diag.Span) tree.Expr {
	return l.Read(f.Variable, func() tree.Expr {
		if f.column < 0 {
			return infer.Null()
		}
		x := l.input(f.column, at)
		if t := l.Input[f.column].Type; l.formula == 0 && (t == record.List || t == record.Record || t == record.Any) {
			return l.keepObject(f, x, at)
		}
		return x
	})
}

// keepObject assigns a field the list or map that it was read as, so that a change made inside that is output.
func (l *lowerer) keepObject(f *field, x tree.Expr, at diag.Span) tree.Expr {
	var s infer.Sequence
	x = s.Hold(x)
	isObject := rt.Fn1(func(_ *rt.Env, v value.Value) bool { return v.Kind() == value.Object })
	rt.NewFunc("a field", isObject)
	stored := f.stored
	l.Perhaps(func() {
		s = append(s, &tree.If{Cond: l.Apply(at, isObject, x), Then: infer.Do(l.writeField(f, x, at))})
	})
	f.stored, l.Program.Opened[f.column] = stored, append(l.Program.Opened[f.column], x)
	return s.Then(x)
}

// spareUnchanged leaves as they were read the lists and records that the analysis shows are never changed.
func (l *lowerer) spareUnchanged() {
	p := l.Program
	for column, reads := range l.Program.Opened {
		switch {
		case slices.ContainsFunc(reads, func(x tree.Expr) bool { return !p.Shareable(x) }):
		case l.emissions == nil:
			p.Output[column] = p.Input[column]
			p.Writes = slices.DeleteFunc(p.Writes, func(w tree.Write) bool { return w.Column == column })
		case p.Input[column].Shape != nil: // each emit has a value for every write
			p.Output[column].Type, p.Output[column].Shape = p.Input[column].Type, p.Input[column].Shape
		}
	}
}

func (l *lowerer) writeField(f *field, x tree.Expr, at diag.Span) tree.Expr {
	if l.formula != 0 {
		l.RefuseWith(tree.AssignsField(at))
	}
	if f.assigned.Source == nil {
		f.assigned = at
	}
	f.stored = true
	return l.store(f.variable, l.plain(x, at), false, at)
}

// input reads a column as the class that its type has in Groovy.
func (l *lowerer) input(column int, at diag.Span) tree.Expr {
	f := l.Input[column]
	in := &tree.Input{Column: column, As: f.Type, T: rt.Any, Site: l.Site(at)}
	switch class, scalar := cellClasses[f.Type]; {
	case f.Type == record.Undeclared:
		in.T = rt.Cell.Type()
	case scalar:
		in.T = rt.Type{Class: class, Nullable: f.Type != record.String || !f.Spelled}
	default:
		return l.fromRow(in, at)
	}
	return in
}

// constantName returns the text of a literal, or of a variable that only ever holds one.
func (l *lowerer) constantName(x syntax.Expr) (string, bool) {
	switch x := x.(type) {
	case *syntax.String:
		return x.Value, true
	case *syntax.Ident:
		if v := cmp.Or(l.local(x.Name), l.state[x.Name]); v != nil && v.literal != nil && !v.Reassigned {
			return v.literal.Value, true
		}
	}
	return "", false
}

func (l *lowerer) fieldPlace(s *infer.Sequence, key syntax.Expr) *place {
	at := key.Span()
	if name, ok := l.constantName(key); ok {
		return l.namedField(name, at)
	}
	if v := l.local(dotted(key)); v != nil && v.names != nil && !v.Reassigned {
		f := v.names
		return &place{get: func() tree.Expr { return l.readField(f, at) }, set: func(x tree.Expr) tree.Expr { return l.writeField(f, x, at) }}
	}
	return l.computedField(s.Hold(l.text(l.expr(key), at)), at)
}

// fieldHint says how to read the field that a bare name was probably meant for, or returns "".
func (l *lowerer) fieldHint(name string) string {
	if column, _ := l.Input.Find(name); column >= 0 {
		return fmt.Sprintf("a field is read as data['%s']", l.Input[column].Name)
	}
	return ""
}

// finishRow settles the output, given what holds when the script ends.
func (l *lowerer) finishRow(exit infer.Facts) {
	l.defineRowFuncs()
	fields, names := l.allFields()
	if l.formula != 0 {
		result := l.result()
		result.assigned, fields = l.script.At, append(slices.Clip(fields), result)
	}
	defer l.finishEmissions(fields, names)
	var sample record.Sample
	for _, f := range slices.Concat([]*tree.Func{l.Program.Row}, l.Program.Funcs) {
		f.Walk(func(x tree.Expr) {
			if in, ok := x.(*tree.Input); ok && (in.As == record.Undeclared || in.As == record.Any) {
				sample = sample.Merge(l.Input[in.Column].Sample)
			}
		})
	}
	l.Program.Input, l.Program.Output = l.Input, slices.Clone(l.Input)
	for i, f := range fields {
		emitted := l.emitted(f)
		if f.column >= 0 && f.assigned.Source == nil && emitted.Never() {
			continue
		}
		if f.stored || !emitted.Never() {
			delete(l.Program.Opened, f.column)
		}
		known := exit.Of(f.Variable)
		f.Tracked = f.Tracked || known.Unset
		all := known
		if l.emissions != nil {
			all = infer.Fact{Type: f.Type.Join(emitted), Unset: true}
		}
		out := record.Field{Name: f.Name, Type: columnType(all.Type)}
		if from := f.variable.column; from > 0 && out.Type == record.Undeclared && emitted.Never() {
			out.Sample = l.Input[from-1].Sample
		} else if out.Type == record.Undeclared || out.Type == record.Any {
			out.Sample = sample
		}
		if f.column < 0 {
			l.Program.Output = append(l.Program.Output, out)
		} else {
			l.Program.Output[i] = replaced(l.Input[i], out, all)
		}
		l.Program.Writes = append(l.Program.Writes, tree.Write{Column: i, Value: &tree.Get{Var: &f.Var, T: known.Type}, Site: l.Site(f.assigned)})
	}
}

// replaced returns the column that results from assigning some or all rows of an old one.
func replaced(old, assigned record.Field, known infer.Fact) record.Field {
	switch {
	case !known.Unset:
		return assigned
	case known.Type.Never() || known.Type.Class == rt.Null:
		assigned.Type = old.Type
	case old.Type != assigned.Type:
		assigned.Type = record.Any
	}
	assigned.Sample = assigned.Sample.Merge(old.Sample)
	return assigned
}

var columnTypes = map[value.Kind]record.Type{
	value.Bool: record.Boolean, value.Byte: record.Integer, value.Short: record.Integer, value.Int: record.Integer,
	value.Long: record.Integer, value.BigInt: record.Decimal, value.Exact: record.Exact, value.Decimal: record.Decimal,
	value.Float: record.Number, value.Double: record.Number, value.Char: record.String, value.String: record.String,
	value.GString: record.String, value.Cell: record.Undeclared, value.Date: record.Date, value.Time: record.Time,
	value.DateTime: record.Timestamp, value.Moment: record.Timestamp,
}

// columnType returns the type of a column that is given values of type t.
func columnType(t rt.Type) record.Type {
	if t.Never() {
		return record.Any
	}
	switch known, ok := columnTypes[t.Class.Kind()]; {
	case ok:
		return known
	case t.Class.Is(rt.CharSequence):
		return record.String
	case t.Class.Is(jcollect.MapClass):
		return record.Record
	case t.Class == jcollect.ByteArrayClass:
		return record.Bytes
	case t.Class.Is(jcollect.CollectionClass), t.Class.Is(rt.Array) && t.Class != rt.Array:
		return record.List
	}
	return record.Any
}
