package front

import (
	"errors"
	"math"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/javascript/js"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Reading is what a use of a field gives. Each may also give null, as an empty cell does.
type Reading uint8

// The readings.
const (
	AsText Reading = iota
	AsNumber
	AsBoolean
	// AsDate gives a *js.Date.
	AsDate
	// AsTested is for a cell whose truth alone matters: text, unless it spells zero or false.
	AsTested
	// AsItIs is for a column whose type may differ from row to row, or is a time, bytes, a list or a record.
	AsItIs
)

// Read is one use of a field.
type Read struct {
	Column int
	As     Reading
	// Settled says that the opening rows chose As, so a cell that contradicts them fails the run.
	Settled bool
	At      diag.Span

	field record.Field
	// cell is how an undeclared cell is read. It is As, unless the column has other values too.
	cell    Reading
	demands demand
}

// Value returns the JavaScript value of v, which is the column's value in some row. It panics as an rt function
// does. A string still borrows the batch's memory.
func (r *Read) Value(e *rt.Env, v value.Value) value.Value {
	switch {
	case v.Kind() != value.Cell:
		return Import(e, r.checked(v))
	case v.Str() == "":
		return value.Nil
	case r.field.Type != record.Undeclared && r.field.Type != record.Any:
		return Import(e, r.checked(r.parse(v.Str(), r.field.Type)))
	}
	return r.undeclared(e, v.Str())
}

func (r *Read) parse(cell string, as record.Type) value.Value {
	v, ok := r.field.Read(as, cell)
	if !ok {
		panic(&rt.Failure{Err: errors.New(as.Misfit(r.field.Name, cell))})
	}
	return v
}

func (r *Read) undeclared(e *rt.Env, cell string) value.Value {
	v := value.OfCell(cell, r.Column)
	switch as := r.cell; {
	case r.Settled && as == AsText:
		return r.settledText(e, cell)
	case r.Settled:
		return Import(e, r.checked(r.settledNumber(e, cell)))
	case as == AsNumber:
		return Import(e, r.checked(r.parse(cell, record.Exact)))
	case as == AsBoolean:
		return r.parse(cell, record.Boolean)
	case as == AsDate:
		if t, ok := r.field.Read(record.Timestamp, cell); ok {
			return Import(e, t)
		}
		return r.parse(cell, record.Date)
	case as == AsTested && strings.EqualFold(cell, "false"):
		return value.OfBool(false)
	case as == AsTested && r.field.Sample.Style.LooksNumeric(cell) && !r.field.Sample.Textual():
		if n, ok, _ := r.field.Parse(record.Exact, cell); ok && n.Decimal().Sign() == 0 {
			return Import(e, r.checked(e.Settle(v)))
		}
	}
	return value.OfString(cell)
}

func (r *Read) settledText(e *rt.Env, cell string) value.Value {
	if r.field.Sample.Style.LooksNumeric(cell) {
		e.Settle(value.OfCell(cell, r.Column))
	}
	return value.OfString(cell)
}

func (r *Read) settledNumber(e *rt.Env, cell string) value.Value {
	if n, ok := r.field.Read(record.Exact, cell); ok && !record.IsCode(cell) {
		return n
	}
	// Beside a column of numbers, one whose own opening rows are blank is settled as numbers too.
	e.Settle(value.OfCell(cell, r.Column))
	return r.parse(cell, record.Exact)
}

// safeIntegers is the size up to which a double holds every integer.
const safeIntegers = 1 << 53

// checked returns v, unless it is an integer that a double can't hold.
func (r *Read) checked(v value.Value) value.Value {
	switch k := v.Kind(); {
	case k == value.Long || k.IsDecimal():
		if f := v.AsDouble(); math.Abs(f) >= safeIntegers {
			r.checkLarge(v.Decimal(), f)
		}
	case k == value.List:
		for _, item := range v.Items() {
			r.checked(item)
		}
	case k == value.Record:
		for _, m := range v.Members() {
			r.checked(m.Value)
		}
	}
	return v
}

func (r *Read) checkLarge(d decimal.Decimal, f float64) {
	if !math.IsInf(f, 0) && (d.Scale() < 0 || !d.IsWhole() || decimal.FromFloatExact(f).Cmp(d) == 0) {
		return
	}
	panic(&rt.Failure{Err: diag.Errorf(diag.Span{}, "field %s is %s, which a JavaScript number can't hold exactly", diag.Quote(r.field.Name), diag.Quote(d.String())).
		Hint("to use it as text, add --type %s=string (in a flow, under the read step's types)", r.field.Name)})
}

// spelled reports whether every value of the column is a cell.
func (r *Read) spelled() bool { return r.field.Type == record.Undeclared || r.field.Spelled }

// Text is Value for a cell.
func (r *Read) Text(e *rt.Env, cell string) value.Value {
	switch {
	case cell == "":
		return value.Nil
	case r.As == AsText && (!r.Settled || cell[0] > '9') && r.field.Type <= record.String:
		return value.OfString(cell)
	case r.As == AsNumber && r.field.Sample.Style.PlainNumbers():
		if f, ok := js.PlainNumber(cell); ok && (r.field.Type != record.Integer || f == math.Trunc(f)) {
			return value.OfDouble(f)
		}
	}
	return r.Value(e, value.OfCell(cell, r.Column))
}

// Type returns the static type of what the use gives.
func (r *Read) Type() rt.Type {
	switch r.As {
	case AsText:
		return rt.String.OrNull()
	case AsNumber:
		return rt.Double.OrNull()
	case AsBoolean:
		return rt.Boolean.OrNull()
	case AsDate:
		return js.DateClass.OrNull()
	}
	return rt.Any
}

// Expr returns the use as a typed expression.
func (r *Read) Expr(site tree.Site) tree.Expr {
	if r.spelled() {
		return r.apply(rt.Fn1(r.Text).Returns(r.Type()), site)
	}
	return r.apply(rt.Fn1(r.Value).Returns(r.Type()), site)
}

// NumberExpr is Expr for a use that is AsNumber where null counts as 0, as it does in arithmetic. It gives a Double.
func (r *Read) NumberExpr(site tree.Site) tree.Expr {
	if !r.spelled() {
		return r.apply(rt.Fn1(func(e *rt.Env, v value.Value) float64 { return r.Value(e, v).Double() }), site)
	}
	fractions, plain := r.field.Type != record.Integer, r.field.Sample.Style.PlainNumbers()
	return &tree.Input{Column: r.Column, As: record.Number, T: rt.Double.Type(), Site: site, Number: func(e *rt.Env, cell string) float64 {
		if f, ok := js.PlainNumber(cell); ok && plain && (fractions || f == math.Trunc(f)) {
			return f
		}
		return r.Text(e, cell).Double()
	}}
}

func (r *Read) apply(m *rt.Impl, site tree.Site) tree.Expr {
	rt.NewFunc("a field", m).Role = rt.Constructor
	in := &tree.Input{Column: r.Column, As: record.Any, T: rt.Any, Site: site}
	if r.spelled() {
		in.As, in.T = record.String, rt.String.Type()
	}
	return &tree.Apply{Impl: m, Args: []tree.Expr{in}, Site: site}
}

// Import returns a value of a row as a JavaScript value.
func Import(e *rt.Env, v value.Value) value.Value {
	switch k := v.Kind(); {
	case k.IsNumber():
		return value.OfDouble(v.AsDouble())
	case k == value.Cell:
		return value.OfString(v.Str())
	case k == value.Time:
		return value.OfString(e.String(v.Time().Append(e.Buffer())))
	case k.IsTemporal():
		return value.OfObject(js.DateOf(e, v))
	case k == value.Bytes:
		items := make([]value.Value, len(v.Str()))
		for i := range items {
			items[i] = value.OfDouble(float64(int8(v.Str()[i])))
		}
		return value.OfObject(js.NewArray(items))
	case k == value.List:
		a := js.MakeArray(e, len(v.Items()))
		for _, item := range v.Items() {
			a.Items = append(a.Items, Import(e, item))
		}
		return value.OfObject(a)
	case k == value.Record:
		o := js.MakeObject(e)
		for _, m := range v.Members() {
			o.Set(e, m.Name, Import(e, m.Value))
		}
		return value.OfObject(o)
	}
	return v
}
