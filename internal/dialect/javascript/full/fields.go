package full

import (
	"github.com/dop251/goja"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/front"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/java"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// fields is the current row, by column.
type fields struct {
	cells []value.Value
	// assigned holds what the script has given a field, and shown what each reading of it has given. Each is nil until then.
	assigned []goja.Value
	shown    [][front.AsItIs + 1]goja.Value
	rows     *java.Rows
	// keeps says that the cells may be read after their row.
	keeps bool
}

// bindFields makes a global of each field that a script may assign, or may name in code that can't be seen.
func (w *worker) bindFields() {
	n := len(w.Input)
	w.cells, w.assigned, w.shown = make([]value.Value, n), make([]goja.Value, n), make([][front.AsItIs + 1]goja.Value, n)
	w.keeps = w.UsesRows() || w.EndPart != nil && w.EndPart.ReadsRow
	w.rows = java.NewRows(w.e, w.Layouts())
	w.rows.Begin(w.cells)
	for column, f := range w.Input {
		name := w.Global(f.Name)
		if name == nil && w.Dynamic != "" && w.vm.Get(f.Name) == nil || name != nil && name.Kind == front.Field && (name.Assigned || w.Dynamic != "") {
			read := w.Default(column)
			w.accessor(f.Name, func() goja.Value { return w.field(read) }, func(v goja.Value) { w.assigned[column] = v })
		}
	}
	if name := w.Global("row"); w.Mode == front.Step && (name == nil && w.Dynamic != "" || name != nil && name.Kind == front.Host) {
		w.accessor("row", func() goja.Value { return w.bridge.ToGoja(w.rows.Row()) }, func(goja.Value) {})
	}
}

func (w *worker) accessor(name string, get func() goja.Value, set func(goja.Value)) {
	getter := w.vm.ToValue(func(goja.FunctionCall) goja.Value { return get() })
	setter := w.vm.ToValue(func(c goja.FunctionCall) goja.Value {
		set(c.Argument(0))
		return nil
	})
	must(nil, w.vm.GlobalObject().DefineAccessorProperty(name, getter, setter, goja.FLAG_TRUE, goja.FLAG_TRUE))
}

// load starts a row, given the values of the columns of Read.
func (w *worker) load(cells []value.Value) {
	for i, column := range w.Read {
		if w.cells[column], w.assigned[column] = cells[i], nil; w.keeps {
			w.cells[column] = cells[i].Clone()
		}
		clear(w.shown[column][:])
	}
	w.rows.Begin(w.cells)
}

// field returns what one use of a field gives.
func (w *worker) field(r *front.Read) goja.Value {
	if v := w.assigned[r.Column]; v != nil {
		return v
	}
	shown := &w.shown[r.Column][r.As]
	if *shown == nil || r.Settled || r.As == front.AsItIs && w.cells[r.Column].Kind() == value.Cell {
		v := w.show(r)
		if _, isObject := v.(*goja.Object); !isObject && r.As == front.AsItIs {
			return v // a cell among the column's values is read as each use needs
		} else if *shown == nil {
			*shown = v
		}
	}
	return *shown
}

func (w *worker) show(r *front.Read) goja.Value {
	defer w.blame(r.At)
	if w.Compatible {
		return w.bridge.ToGoja(w.rows.Field(r.Column))
	}
	v := w.cells[r.Column]
	if v.Kind() == value.Cell {
		v = r.Text(w.e, v.Str())
	} else {
		v = r.Value(w.e, v)
	}
	if w.Quirks {
		return w.bridge.Wrap(v)
	}
	return w.bridge.ToGoja(v)
}

// RowMeta implements added.Rows.
func (w *worker) RowMeta(output bool) value.Value { return w.rows.RowMeta(output) }

// CopyRow implements added.Rows.
func (w *worker) CopyRow(n float64) value.Value { return w.rows.CopyRow(n) }

// PutRow implements added.Rows.
func (w *worker) PutRow(row value.Value) {
	if w.emit == nil || w.read == 0 {
		panic(rt.Unsupportedf("putRow with no row"))
	}
	values := w.rows.Values(row)
	w.dog.waiting.Store(true)
	defer w.dog.waiting.Store(false)
	w.e.Script.(tree.Runner).Call(w.emit, values)
	w.put++
}

// callLinked calls a function of a function file.
func (w *worker) callLinked(name string, c goja.FunctionCall) goja.Value {
	f := w.linked[name][len(c.Arguments)]
	if f == nil {
		panic(js.Errorf(js.TypeError, "%s is in a function file, so it must be called by name, with its arguments written out", name))
	}
	args := make([]value.Value, len(c.Arguments))
	for i, arg := range c.Arguments {
		args[i] = front.Export(w.e, w.bridge.Output(arg, record.Any))
	}
	result := w.e.Script.(tree.Runner).Call(f, args)
	return w.bridge.ToGoja((&front.Name{Name: name}).Import(w.e, result))
}
