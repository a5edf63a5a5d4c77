package exec

import (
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

// fieldOrCell compiles, as one closure, the read of an undeclared field that the row may have assigned.
func (c *compiler) fieldOrCell(x *tree.Cond) (rt.Code, bool) {
	isSet, _ := x.If.(*tree.IsSet)
	get, _ := x.Then.(*tree.Get)
	in, _ := x.Else.(*tree.Input)
	if isSet == nil || get == nil || in == nil || in.As != record.Undeclared || c.program.Input[in.Column].Type != record.Undeclared || c.program.Keeps {
		return rt.Code{}, false
	}
	w, column, set, assigned := c.Worker, in.Column, c.slot(isSet.Var).flag, rt.As[value.Value](c.expr(get))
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
	case field.Type == record.String && !w.program.Keeps:
		return rt.Computed(x.T, func() value.Value {
			if values := w.columns[column].Values; values != nil && values[w.row].Kind() == value.String {
				return values[w.row]
			}
			return w.read(x)
		})
	}
	return rt.Computed(x.T, func() value.Value { return w.read(x) })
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
