package java

import (
	"bytes"

	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/rowapi"
	"github.com/rowsmith/rowsmith/internal/javalib/jcollect"
	"github.com/rowsmith/rowsmith/internal/javalib/jnumber"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Layouts is what the row API knows of a step, which its workers share.
type Layouts struct {
	In, Out record.Schema
	// Written lists the columns of Out that putRow may change.
	Written []int
	// Compatible is Kettle's compatibility mode.
	Compatible bool
	// Convert makes what Output gave a value of a column of Out.
	Convert func(e *rt.Env, column int, v value.Value) value.Value
}

// Layout returns a schema as scripts see it. Workers may share the result.
func Layout(schema record.Schema) value.Value {
	return value.OfObject(&Object{value.OfObject(&rowapi.Meta{Schema: schema})})
}

// Rows is the row API of one worker, and its fields in compatibility mode.
type Rows struct {
	Layouts
	e       *rt.Env
	in, out value.Value

	values, put []value.Value
	// array and record are what a script sees as row, without and with compatibility mode. Each is made on demand.
	array  *rowArray
	record *rowapi.Row
	shown  value.Value
}

// NewRows returns the row API of a worker.
func NewRows(e *rt.Env, step Layouts) *Rows {
	return &Rows{Layouts: step, e: e, in: Layout(step.In), out: Layout(step.Out), put: make([]value.Value, len(step.Written))}
}

// Begin starts a row, of the input's values as the batch has them. The slice must stay good until the next Begin,
// and the values for as long as the script may keep objects.
func (r *Rows) Begin(values []value.Value) {
	r.values, r.array, r.record, r.shown = values, nil, nil, value.Nil
}

// RowMeta returns the layout of the input or of the output.
func (r *Rows) RowMeta(output bool) value.Value {
	if output {
		return r.out
	}
	return r.in
}

// Row returns what a script sees as row.
func (r *Rows) Row() value.Value {
	switch {
	case !r.shown.IsNull():
	case r.Compatible:
		r.shown = Wrap(r.e, value.OfObject(r.currentRecord()))
	default:
		r.shown = Wrap(r.e, value.OfObject(r.currentArray()))
	}
	return r.shown
}

// Slot returns what row holds for a column, as a Java value, outside compatibility mode.
func (r *Rows) Slot(column int) value.Value {
	if r.array == nil {
		return rowapi.ToJava(r.e, &r.In[column], r.values[column])
	}
	return r.array.Slot(column)
}

// Field returns a column of the input as a Value of compatibility mode.
func (r *Rows) Field(column int) value.Value {
	return Wrap(r.e, value.OfObject(r.currentRecord().Field(r.e, column)))
}

// lasting returns the row's values in a slice that a script may keep.
func (r *Rows) lasting() []value.Value {
	if r.e.Recycles() {
		return r.values
	}
	return append([]value.Value(nil), r.values...)
}

func (r *Rows) currentRecord() *rowapi.Row {
	if r.record == nil {
		r.record = rowapi.NewRow(r.e, r.In, r.lasting())
	}
	return r.record
}

// spareSlots is how much longer than its row Kettle makes an array. Scripts rely on it.
const spareSlots = 10

var rowArrays = rt.NewPool[rowArray]()

func (r *Rows) currentArray() *rowArray {
	if r.array == nil {
		r.array = rowArrays.Of(r.e, rowArray{rows: r, original: r.lasting(), size: len(r.In) + spareSlots})
	}
	return r.array
}

// CopyRow returns a copy of the row's array with at least so many slots.
func (r *Rows) CopyRow(slots float64) value.Value {
	copied := rowArrays.Of(r.e, *r.currentArray())
	if n := int(int32(jnumber.RoundHalfUp(slots))); n > copied.size {
		copied.size = n + spareSlots
	}
	jcollect.Reserve(r.e, 0, copied.size)
	if len(copied.stored) > 0 {
		copied.stored = append(r.e.Values(len(copied.stored)), copied.stored...)
	}
	return Wrap(r.e, value.OfObject(copied))
}

// Values returns the array that putRow was given as values for the columns of Written. They are good until the next call.
func (r *Rows) Values(array value.Value) []value.Value {
	given := r.slotsOf(array)
	for at, i := range r.Written {
		v := given.storedAt(i)
		switch {
		case v != js.Hole:
			v = r.store(i, Output(r.e, v, r.Out[i].Type))
		case i >= len(given.original):
			v = r.store(i, value.Nil)
		default:
			if v = given.original[i]; v.IsNull() || v.Kind() != value.Cell && r.In[i].Type != r.Out[i].Type {
				v = r.store(i, Output(r.e, Wrap(r.e, rowapi.ToJava(r.e, &r.In[i], v)), r.Out[i].Type))
			}
		}
		r.put[at] = v
	}
	return r.put
}

func (r *Rows) slotsOf(array value.Value) *rowArray {
	if o, ok := array.Object().(*Object); ok {
		if row, ok := o.Held.Object().(*rowArray); ok {
			return row
		} else if _, isArray := o.Len(); isArray {
			return rowArrays.Of(r.e, rowArray{stored: o.Elements(r.e).Items})
		}
	} else if a, ok := opened(array).(*js.Array); ok {
		return rowArrays.Of(r.e, rowArray{stored: a.Dense(r.e).Items})
	}
	panic(js.Errorf(js.InternalError, "putRow needs an array, such as createRowCopy gives"))
}

// store converts a value for a column. One that holds only cells gets its text.
func (r *Rows) store(column int, v value.Value) value.Value {
	v = r.Convert(r.e, column, v)
	field := &r.Out[column]
	switch {
	case !field.Spelled && field.Type != record.Undeclared || v.Kind() == value.Cell:
		return v
	case v.Kind() == value.String:
		return value.OfCell(v.Str(), column)
	}
	spelled, err := value.AppendText(r.e.Buffer(), v)
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	if point := bytes.IndexByte(spelled, '.'); point >= 0 && v.Kind().IsNumber() && field.Sample.Style.Marks == spelling.Comma {
		spelled[point] = ','
	}
	return value.OfCell(r.e.String(spelled), column)
}

// Final returns a column of the input as the script has left it, through row or through a Value.
func (r *Rows) Final(column int) value.Value {
	if r.record != nil {
		if changed := r.record.Changed(r.e, column); changed != nil {
			return r.store(column, changed.As(r.e, r.In[column].Type))
		}
	}
	if r.array != nil && r.array.storedAt(column) != js.Hole {
		return r.store(column, Output(r.e, r.array.storedAt(column), r.Out[column].Type))
	}
	return r.values[column]
}

// rowArray is the Object[] of a row. A slot that no script stores to keeps its value as the input spelled it.
type rowArray struct {
	rows *Rows
	// stored holds the script's values for the slots from first on, with js.Hole where it has given none.
	original, stored []value.Value
	first, size      int
}

func (*rowArray) Class() *rt.Class { return rowapi.DataClass }

func (a *rowArray) storedAt(i int) value.Value {
	if i -= a.first; uint(i) < uint(len(a.stored)) {
		return a.stored[i]
	}
	return js.Hole
}

func (a *rowArray) store(i int, v value.Value) {
	checkIndex(i, a.size)
	switch {
	case len(a.stored) == 0:
		a.first, a.stored = i, a.rows.e.Values(a.size-i)
	case i < a.first:
		all := a.rows.e.Values(a.size)
		for slot := range a.first + len(a.stored) {
			all = append(all, a.storedAt(slot))
		}
		a.first, a.stored = 0, all
	}
	for len(a.stored) <= i-a.first {
		a.stored = append(a.stored, js.Hole)
	}
	a.stored[i-a.first] = v
}

// Slot implements rowapi.Data.
func (a *rowArray) Slot(i int) value.Value {
	checkIndex(i, a.size)
	if v := a.storedAt(i); v != js.Hole {
		return element(a.rows.e, v, rt.Object, false)
	}
	if i < len(a.original) {
		return rowapi.ToJava(a.rows.e, &a.rows.In[i], a.original[i])
	}
	return value.Nil
}
