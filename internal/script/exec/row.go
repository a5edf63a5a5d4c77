package exec

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// input is the row that a worker is on.
type input struct {
	row     int
	data    string
	bounds  []uint32 // those of the row's cells
	starts  []uint32
	columns []record.Column
	batch   *record.Batch
	// needed lists the columns that the program reads or may leave as they are, once a batch has had Deferred ones.
	needed []int
}

func (w *Worker) load(b *record.Batch) {
	if rows, _ := b.Undecoded(); rows != nil {
		w.loadNeeded(b)
	}
	in := &w.input
	in.batch, in.data, in.columns, in.starts = b, b.Text.Data, b.Columns, nil
	if len(b.Text.Rows) > 0 {
		in.starts = b.Text.Rows
	}
}

// loadNeeded leaves no rows if the input is damaged, which the batch then says.
func (w *Worker) loadNeeded(b *record.Batch) {
	if w.needed == nil {
		w.needed = []int{}
		for _, f := range w.program.All() {
			f.Walk(func(x tree.Expr) {
				if in, ok := x.(*tree.Input); ok {
					w.needed = append(w.needed, in.Column)
				}
			})
		}
		for _, write := range w.program.Writes {
			if !w.isNew(write.Column) {
				w.needed = append(w.needed, write.Column)
			}
		}
		w.needed = slices.AppendSeq(w.needed, maps.Values(w.program.Copies))
	}
	for _, column := range w.needed {
		b.Load(column)
	}
	if b.Damage() != nil {
		b.Truncate(0)
	}
}

// text returns a column that holds only text, cells and null, which is empty.
func (in *input) text(column int) string {
	c := &in.columns[column]
	if c.Values != nil {
		return c.Values[in.row].Str()
	}
	start, end := in.bounds[c.Cell], in.bounds[c.Cell+1]-1
	// The byte at the start of an empty cell is a delimiter or a line break, so its length needn't be tested.
	if int(start) < len(in.data) && in.data[start] == '"' {
		return in.unquoted(start, end)
	}
	return in.data[start:end]
}

func (in *input) unquoted(start, end uint32) string {
	if spare := in.batch.Text.Spare; len(spare) > 0 && spare[start/64]>>(start%64)&1 != 0 {
		return in.data[start+1 : end-1]
	}
	return record.Unquote(in.data[start:end], &in.batch.Arena)
}

// plainCell returns the column of the undeclared cell that x gives as it is, or -1. If set is not nil, x gives
// the cell only while that is false.
func (c *compiler) plainCell(x tree.Expr) (column int, set *bool) {
	switch x := x.(type) {
	case *tree.Input:
		if x.As == record.Undeclared && x.Number == nil && c.program.Input[x.Column].Type == record.Undeclared && !c.program.Keeps {
			return x.Column, nil
		}
	case *tree.Cond:
		isSet, _ := x.If.(*tree.IsSet)
		if in, ok := x.Else.(*tree.Input); ok && isSet != nil {
			column, _ = c.plainCell(in)
			return column, c.slot(isSet.Var).flag
		}
	}
	return -1, nil
}

// fewestCells is how many cells repay a loop of their own.
const fewestCells = 6

// overCells compiles a call that is given many cells, as a copy of the row is, and reports whether x is one.
func (c *compiler) overCells(x *tree.Apply, args []rt.Code) (rt.Code, bool) {
	type operand struct {
		column int
		set    *bool
		get    rt.Arg[value.Value]
	}
	if !x.Impl.Variadic || x.Impl.Bespoke || len(args) < fewestCells {
		return rt.Code{}, false
	}
	operands, cells := make([]operand, len(args)), 0
	for i, arg := range x.Args {
		column, set := c.plainCell(arg)
		if operands[i] = (operand{column, cmp.Or(set, new(bool)), rt.As[value.Value](args[i])}); column >= 0 {
			cells++
		}
	}
	w, e := c.Worker, c.env
	return rt.Computed(x.Type(), func() value.Value {
		base := e.Reserve(len(operands))
		data, bounds, columns, values := w.data, w.bounds, w.columns, e.Pushed(base)
		for i := range operands {
			o := &operands[i]
			if o.column >= 0 && !*o.set && columns[o.column].Values == nil {
				cell := columns[o.column].Cell
				if s := data[bounds[cell] : bounds[cell+1]-1]; s == "" || s[0] != '"' {
					values[i] = value.OfCell(s, o.column)
					continue
				}
			}
			v := o.get.Get()
			values = e.Pushed(base) // the stack may have moved
			values[i] = v
		}
		e.Site = x.Site
		result := x.Impl.Call(e, values)
		e.Pop(base)
		return result
	}), cells >= fewestCells
}

// fieldOrCell compiles, as one closure, the read of an undeclared field that the row may have assigned.
func (c *compiler) fieldOrCell(x *tree.Cond) (rt.Code, bool) {
	column, set := c.plainCell(x)
	if column < 0 {
		return rt.Code{}, false
	}
	w, assigned := c.Worker, rt.As[value.Value](c.expr(x.Then))
	return rt.Computed(x.T, func() value.Value {
		if *set {
			return assigned.Get()
		}
		return value.OfCell(w.text(column), column)
	}), true
}

func (c *compiler) input(x *tree.Input) rt.Code {
	w, column, field := c.Worker, x.Column, c.program.Input[x.Column]
	allText := field.Type == record.Undeclared || field.Spelled
	switch {
	case x.Number != nil:
		return rt.Computed(x.T, func() float64 {
			cell := w.text(column)
			if last := len(cell) - 1; uint(last) < 2 { // one test for both lengths, since they alternate at random
				if tens, units := cell[0]-'0', cell[last]-'0'; tens-1 < 9 && units <= 9 || cell == "0" {
					return float64(int(tens)*10*last + int(units))
				}
			}
			w.env.Site = x.Site
			return x.Number(w.env, cell)
		})
	case allText && x.As == record.String && !w.program.Keeps:
		return rt.Computed(x.T, func() string { return w.text(column) })
	case allText && x.As == record.String:
		return rt.Computed(x.T, func() string { return strings.Clone(w.text(column)) })
	case allText && x.As == record.Undeclared && !w.program.Keeps:
		return rt.Computed(x.T, func() value.Value { return value.OfCell(w.text(column), column) })
	case allText && x.As == record.Undeclared:
		return rt.Computed(x.T, func() value.Value { return value.OfCell(strings.Clone(w.text(column)), column) })
	case allText && x.As == record.Any && !w.program.Keeps:
		return rt.Computed(x.T, func() value.Value {
			if w.columns[column].Values == nil {
				return value.OfCell(w.text(column), column)
			}
			return w.read(x)
		})
	case !field.Sample.Style.PlainNumbers():
	case allText && x.T.Kind().IsDecimal():
		return rt.Computed(x.T, func() decimal.Decimal {
			if d, ok := decimal.Parse(w.text(column)); ok {
				return d
			}
			return w.read(x).Decimal()
		})
	case allText && x.T.Class.Kind().IsDecimal():
		kind := x.T.Class.Kind()
		return rt.Computed(x.T, func() value.Value {
			if d, ok := decimal.Parse(w.text(column)); ok {
				return value.OfDecimalKind(kind, d)
			}
			return w.read(x)
		})
	}
	if field.Type == record.String && x.As == record.String && !w.program.Keeps {
		return rt.Computed(x.T, func() value.Value {
			if values := w.columns[column].Values; values == nil {
				if s := w.text(column); s != "" {
					return value.OfString(s)
				}
			} else if v := values[w.row]; v.Kind() == value.String {
				return v
			}
			return w.read(x)
		})
	}
	return rt.Computed(x.T, func() value.Value {
		if values := w.columns[column].Values; values != nil {
			if v := values[w.row]; v.Kind() != value.Null && v.Kind() != value.Cell && !w.program.Keeps {
				return v
			}
		}
		return w.read(x)
	})
}

// read is the general case of tree.Input.
func (w *Worker) read(x *tree.Input) value.Value {
	v := w.batch.Value(w.row, x.Column)
	w.env.Site = x.Site
	if v.Kind() == value.Cell {
		if v = value.OfCell(v.Str(), x.Column); x.As != record.Any {
			v = w.env.Read(v, x.As)
		}
	}
	if v.IsNull() && !x.T.Nullable {
		panic(x.Fail().Explain("%v", w.env.Blank(value.OfCell("", x.Column))))
	}
	if w.program.Keeps {
		return v.Clone()
	}
	return v
}
