package exec

import (
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// output is a column that the script writes.
type output struct {
	column int
	set    *bool
	values []value.Value
	// The commonest types are read in place, through one of these pointers, and the rest by get.
	text   *string
	number *decimal.Decimal
	boxed  *value.Value
	kind   value.Kind
	get    rt.Arg[value.Value]
}

// write outputs the current row.
func (w *Worker) write() {
	at := w.claim()
	for i := range w.outputs {
		switch out := &w.outputs[i]; {
		case !*out.set && w.isNew(out.column):
			out.values[at] = value.Nil
		case !*out.set:
			out.values[at] = w.unchanged(out.column)
		case out.text != nil:
			out.values[at] = value.OfString(*out.text)
		case out.number != nil:
			out.values[at] = value.OfDecimalKind(out.kind, *out.number)
		case out.boxed != nil && (out.boxed.Kind() == value.String || out.boxed.Kind() == value.Cell):
			out.values[at] = *out.boxed
		default:
			out.values[at] = out.get.Get()
		}
	}
}

func (w *Worker) compileWrites() []output {
	c, always := w.newCompiler(w.program.Row), true
	var outputs []output
	for _, write := range w.program.Writes {
		if write.Value == nil {
			outputs = append(outputs, output{column: write.Column, set: new(bool)})
			continue
		}
		code := c.expr(write.Value)
		out := output{column: write.Column, set: c.slot(write.Value.Var).flag, kind: code.Type.Kind(), get: w.exported(code, write.Site)}
		switch out.kind {
		case value.String, value.GString:
			out.text = rt.As[string](code).Ptr
		case value.Decimal, value.Exact:
			out.number = rt.As[decimal.Decimal](code).Ptr
		case value.Object, value.Cell:
			out.boxed = rt.As[value.Value](code).Ptr
		}
		if out.set == nil {
			out.set = &always
		}
		outputs = append(outputs, out)
	}
	return outputs
}

// exported returns code as a value of a row.
func (w *Worker) exported(code rt.Code, site tree.Site) rt.Arg[value.Value] {
	switch code.Type.Kind() {
	case value.Int:
		n := rt.As[int32](code)
		return rt.Arg[value.Value]{Eval: func() value.Value { return value.OfLong(int64(n.Get())) }}
	case value.GString:
		return rt.As[value.Value](rt.Code{Type: rt.String.Type(), Arg: rt.As[string](code)})
	case value.Null, value.Bool, value.Long, value.Double, value.Decimal, value.Exact, value.String, value.Cell, value.Date:
		return rt.As[value.Value](code)
	}
	v := rt.As[value.Value](code)
	return rt.Arg[value.Value]{Eval: func() value.Value {
		held := v.Get()
		if k := held.Kind(); k == value.String || k == value.Cell {
			return held
		}
		return w.export(held, site)
	}}
}

// export is rt.Export, which may run the script's own code while a row is half written.
func (w *Worker) export(v value.Value, site tree.Site) value.Value {
	rows := len(w.parents)
	w.env.Site = site
	if v = rt.Export(w.env, v); len(w.parents) != rows {
		panic(rt.Unsupportedf("emit in the toString or a getter of a field's value"))
	}
	return v
}
