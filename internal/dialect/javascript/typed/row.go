package typed

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/script/infer"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// row lowers the main script, and what then becomes of the row.
func (l *lowerer) row() []tree.Stmt {
	s := infer.Sequence(slices.Concat(l.count((*step).begin), l.beginRows(), l.part(l.script.MainPart)))
	l.Facts.Dead = false
	var status tree.Expr
	if name := l.script.Status; name != nil {
		status = l.status(&s, name)
	}
	output := append(l.outputs(), l.count((*step).write)...)
	if status == nil {
		return append(s, output...)
	}
	is := func(n int) tree.Expr { return &tree.Compare{Is: tree.Equal, X: status, Y: infer.Integer(n)} }
	failure := l.script.StatusError()
	fail := l.Throw(l.script.Status.At, func(*rt.Env, []value.Value) any { return failure })
	leave := &tree.If{Cond: is(front.Abort), Then: []tree.Stmt{&tree.Stop{}}, Else: []tree.Stmt{
		&tree.If{Cond: is(front.Error), Then: infer.Do(fail)}, &tree.Skip{},
	}}
	return append(s, &tree.If{Cond: is(front.Continue), Then: output, Else: append(l.count((*step).skip), leave)})
}

// status returns trans_Status as an Integer. Undefined gives 0, which is front.Continue.
func (l *lowerer) status(s *infer.Sequence, name *front.Name) tree.Expr {
	x := l.bound(name.At, name, undefinedValue)
	if infer.IsNever(x) {
		return infer.Integer(front.Continue)
	}
	if (l.script.Quirks || l.script.Compatible) && !name.Declared && mayBe(x.Type(), js.UndefinedClass) {
		l.Refuse(name.At, "%s, which counts only if the first row sets it", name.Name)
	}
	whole := rt.Fn1(func(_ *rt.Env, f float64) int32 { return js.ToInt32(f) })
	if x.Type() != numberType {
		whole = rt.Fn1(func(e *rt.Env, v value.Value) int32 { return js.ToInt32(js.ToNumber(e, v)) })
	}
	return s.Hold(l.Apply(name.At, whole, x))
}

// outputs returns the statements that leave each column's value in a variable, and notes those as the program's writes.
func (l *lowerer) outputs() (lowered []tree.Stmt) {
	written := l.script.Written
	l.Program.Writes = make([]tree.Write, len(written))
	for i, column := range written {
		if l.Program.Writes[i].Column = column; column < len(l.script.Input) && l.script.Changes(column) {
			v := &tree.Var{Name: l.script.Input[column].Name, Type: rt.Any, Storage: tree.Global}
			final := l.withRows(l.Program.Sites[0], rt.Any, func(r *java.Rows) value.Value { return r.Final(column) })
			l.Program.Writes[i].Value, lowered = &tree.Get{Var: v, T: rt.Any}, append(lowered, infer.Do(&tree.Set{Var: v, X: final})...)
		}
	}
	for _, o := range l.script.Outputs {
		lowered = append(lowered, l.output(o, &l.Program.Writes[slices.Index(written, o.Column)])...)
	}
	return lowered
}

// output returns the statements that convert a variable for its column. write has a Value if the row API gives one first.
func (l *lowerer) output(o *front.Output, write *tree.Write) []tree.Stmt {
	v := l.variable(o.Name)
	if v == nil {
		return infer.Do(l.Refuse(o.At, "the function %s as an output", o.Name.Name))
	}
	var x tree.Expr
	known, leaves := l.Facts.Of(v), false
	switch write.Site = l.Site(o.At); {
	case o.Name.Kind == front.Global:
		x = l.bound(o.At, o.Name, undefinedValue)
	case o.Unset != nil:
		x = l.Read(v, func() tree.Expr { return l.plain(l.field(o.Unset)) })
	default:
		x, leaves = &tree.Get{Var: &v.Var, T: known.Type}, known.Unset
		v.Tracked = v.Tracked || leaves
	}
	if as := l.script.Output[o.Column].Type; l.mayBeJava(x.Type()) || mayBe(x.Type(), js.WrapperClass) && l.known.wraps {
		x = l.Apply(o.At, fresh(rt.Fn1(func(e *rt.Env, v value.Value) value.Value { return java.Output(e, v, as) })), x)
	}
	converted := o.Expr(x, write.Site)
	if write.Value == nil {
		if direct, ok := converted.(*tree.Get); ok {
			write.Value = direct
			return nil
		}
		column := &tree.Var{Name: o.Name.Name, Type: converted.Type(), Storage: tree.Global, Tracked: leaves}
		write.Value = &tree.Get{Var: column, T: column.Type}
	}
	lowered := infer.Do(&tree.Set{Var: write.Value.Var, X: converted})
	if leaves {
		return []tree.Stmt{&tree.If{Cond: &tree.IsSet{Var: &v.Var}, Then: lowered}}
	}
	return lowered
}
