package operand

// This file turns the values of rows into operands, and back.

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// OfRow returns a value of a row as an Open operand. column may be nil.
func OfRow(x tree.Expr, column *record.Field, at diag.Span) Operand {
	return Operand{Format: usage.Format{Kind: Open}, X: x, At: at, Column: column, Presence: Presence{UsesFields: true}}
}

// IsNull returns the Boolean that says whether a value of a row is null or an empty cell.
func (b *Builder) IsNull(x tree.Expr, at diag.Span) tree.Expr {
	return b.Apply(at, rt.Pure1(func(v value.Value) bool { return v.IsNull() || v.Kind() == value.Cell && value.Trim(v.Str()) == "" }), x)
}

// Settle reads an Open operand as what a type of column holds, if that says how.
func (b *Builder) Settle(o Operand, t record.Type) Operand {
	column := o.Column
	switch t {
	case record.String:
		text := b.readText(o)
		text.Varying, text.Short = true, false
		return text
	case record.Integer, record.Boolean:
		o = b.Convert(o, Whole, "")
	case record.Number:
		o = o.With(Double, b.Apply(o.At, rt.Fn1(func(e *rt.Env, v value.Value) float64 {
			if v.Kind().IsNumber() {
				return v.AsDouble()
			}
			return numberOf(e, v, column).Float64()
		}), o.X))
	case record.Decimal, record.Exact:
		return b.readNumber(o)
	case record.Date:
		return b.Convert(o, b.Day(), "")
	case record.Time:
		return b.Convert(o, b.format("HHISn"), "")
	case record.Timestamp:
		return b.Convert(o, b.Moment(), "")
	case record.Bytes, record.List, record.Record:
		Refusef(o.At, "FOCUS has no format for a value of the type %s", t)
	}
	o.Width, o.Column = 0, column
	return o
}

// misfit ends the row for a value that can't be read as it is used.
func misfit(v value.Value, column *record.Field, want string) {
	what := "the value"
	if column != nil {
		what = "field " + diag.Quote(column.Name)
	}
	Failf("%s is %s, which is not %s", what, diag.Quote(Spell(v)), want)
}

func (b *Builder) readText(o Operand) Operand {
	text := o.With(AnyString, nil)
	text.Column = o.Column
	if o.Column != nil && o.Column.Type == record.Undeclared {
		text.Varying, text.Short = false, true
	}
	switch in := cellText(o); {
	case in != nil:
		text.X = in
	case o.X.Type() == rt.String.Type():
		text.X = o.X
	default:
		text.X = b.Apply(o.At, rt.Fn1(textOf), o.X)
	}
	return text
}

func textOf(e *rt.Env, v value.Value) string {
	if v.IsNull() || v.Kind().IsText() {
		return v.Str()
	}
	spelled, err := value.AppendText(e.Buffer(), v)
	if err != nil {
		panic(&rt.Failure{Err: err})
	}
	return e.String(spelled)
}

// Spell returns a value of a row as a text file has it.
func Spell(v value.Value) string {
	spelled, _ := value.AppendText(nil, v) // only a list or a record can fail, and what it gave so far will do
	return string(spelled)
}

// cellText returns the text of an Open operand that is a cell of the input, or nil for any other.
func cellText(o Operand) *tree.Input {
	if in, ok := o.X.(*tree.Input); ok && in.As == record.Undeclared {
		return &tree.Input{Column: in.Column, As: record.String, T: rt.String.Type(), Site: in.Site}
	}
	return nil
}

// reading is one way to read a column of the input.
type reading struct {
	column int
	as     any
}

// read applies a reader to an Open operand. A cell of the input is read only once for each row in any one way, and if
// its column is spelled in the plain way, goes to quick first.
func read[T any](b *Builder, o Operand, as any, isPlain func(record.Style) bool, quick func(string) (T, bool), full func(*rt.Env, value.Value) T) tree.Expr {
	in := cellText(o)
	if in == nil {
		return b.Apply(o.At, rt.Fn1(full), o.X)
	}
	plain := isPlain(b.Program.Input[in.Column].Sample.Style)
	x := b.Apply(o.At, rt.Fn1(func(e *rt.Env, cell string) T {
		if plain {
			if result, ok := quick(cell); ok {
				return result
			}
		}
		return full(e, value.OfCell(cell, in.Column))
	}), in)
	if b.readings == nil {
		b.readings = tree.PerRow{}
	}
	return b.readings.Share(reading{in.Column, as}, x, false)
}

func (b *Builder) readNumber(o Operand) Operand {
	n := o.With(Exact, read(b, o, usage.Decimal, record.Style.PlainNumbers, decimal.Parse, func(e *rt.Env, v value.Value) decimal.Decimal {
		return numberOf(e, v, o.Column)
	}))
	n.Width, n.Column = 0, o.Column
	return n
}

// columnOf returns the column whose style v is spelled in: a cell's own, or else the one given, which may be nil.
func columnOf(e *rt.Env, v value.Value, column *record.Field) *record.Field {
	if v.Kind() == value.Cell && v.Column() < len(e.Fields) {
		return &e.Fields[v.Column()]
	}
	return column
}

func numberOf(e *rt.Env, v value.Value, column *record.Field) decimal.Decimal {
	column = columnOf(e, v, column)
	d, ok := tryNumber(v, column)
	if !ok {
		misfit(v, column, "a number")
	}
	return d
}

func tryNumber(v value.Value, column *record.Field) (decimal.Decimal, bool) {
	switch k := v.Kind(); {
	case k.IsText() && column != nil && !column.Sample.Style.PlainNumbers():
		n, ok := column.Read(record.Exact, v.Str())
		return n.Decimal(), ok
	case k.IsText():
		if d, ok := value.ParseNumber(v.Str()); ok {
			return d, true
		}
		truth, ok := record.Boolean.Parse(v.Str()) // blanks are null, which is 0
		return decimal.New(truth.Long(), 0), ok
	case k.IsFloat() && v.Double()-v.Double() == 0:
		return decimal.Shortest(v.Double(), 64), true
	case k.IsInteger() || k.IsDecimal():
		return v.Decimal(), true
	}
	return decimal.New(v.Long(), 0), v.IsNull() || v.Kind() == value.Bool
}

// Export returns o as a value of a row, and the type of a column that holds it. Trailing blanks are dropped, and
// the base date is null. It is null too if orNull is set and o is missing.
func (b *Builder) Export(o Operand, orNull bool) (tree.Expr, record.Type) {
	x, t := b.export(o)
	if orNull && o.Missing != nil && o.Kind != Open {
		first, again := Hold(x)
		x = After(first, Choose(o.Missing, Null(), again))
	}
	return x, t
}

func (b *Builder) export(o Operand) (tree.Expr, record.Type) {
	layout, unit := o.Layout, o.Unit()
	switch {
	case o.Kind == Open || o.Kind == Nothing:
		return o.X, record.Any
	case o.Kind == usage.Text:
		return b.Trimmed(o), record.String
	case o.Kind == usage.Float:
		return b.Apply(o.At, rt.Pure1(func(f float64) float64 { return decimal.Widen(float32(f)) + 0 }), o.X), record.Number
	case o.Kind == usage.Double:
		return b.Apply(o.At, rt.Fn1(func(_ *rt.Env, f float64) float64 { return f + 0 }), o.X), record.Number // there is no -0
	case o.Kind == usage.Decimal:
		return o.X, record.Decimal
	case o.Kind == usage.Date && unit != usage.Component:
		return b.Apply(o.At, rt.Fn1(func(_ *rt.Env, n int64) value.Value {
			if n == 0 {
				return value.Nil
			}
			return value.OfDate(DayOf(Offset(layout.Day(unit, n))))
		}).Returns(rt.LocalDate.OrNull()), o.X), record.Date
	case o.Kind == usage.DateTime && o.Clock.TimeOnly():
		return b.Apply(o.At, rt.Pure1(date.DateTime.Time), o.X), record.Time
	case o.Kind == usage.DateTime:
		return b.Apply(o.At, rt.Pure1(func(t date.DateTime) value.Value {
			if t == usage.NoDateTime {
				return value.Nil
			}
			return value.OfDateTime(t)
		}).Returns(rt.LocalDateTime.OrNull()), o.X), record.Timestamp
	}
	return b.Long(o), record.Integer
}
