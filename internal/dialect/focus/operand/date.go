package operand

import (
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// DayOf returns the day that a count from the base date stands for, and ends the row if FOCUS has no such day.
func DayOf(offset int64) date.Date {
	d := usage.Base + date.Date(offset)
	if !usage.InRange(d) {
		Failf("the date is outside the years 1 to 9999")
	}
	return d
}

// Offset is the reverse of DayOf.
func Offset(d date.Date) int64 { return int64(d - usage.Base) }

// IsDate reports whether a format is a smart date, a legacy date or a date-time.
func IsDate(f usage.Format) bool { return f.Parts != "" || f.Kind == usage.DateTime }

// WindowFor returns what gives a date's two-digit year its century: its own attributes, or else the definition's.
func (b *Builder) WindowFor(o Operand) usage.Window {
	if o.Parts == "" || o.Window == usage.DefaultWindow {
		return b.Settings.Window
	}
	return o.Window
}

// ForDate returns o as it is, or as an Open value if it is text that is read as a date where one is wanted.
func (o Operand) ForDate() Operand {
	if o.MayBeDate {
		o.Format, o.MayBeDate = usage.Format{Kind: Open}, false
	}
	return o
}

// Days returns any date as a count of days from the base date. like is the format that a constant or a cell is
// read in, and whose unit a plain number counts.
func (b *Builder) Days(o Operand, like usage.Format) tree.Expr {
	o = o.ForDate()
	layout, unit := o.Layout, o.Unit()
	layout.Window = b.WindowFor(o)
	switch {
	case o.Kind == Nothing:
		return Long(0)
	case o.Kind == Open:
		return b.readDays(o, like.Layout)
	case o.Kind == usage.DateTime:
		return b.Apply(o.At, rt.Pure1(func(t date.DateTime) int64 { return Offset(t.Date()) }), o.X)
	case o.Kind == usage.Date && unit == usage.Days:
		return o.X
	case o.Kind == usage.Date:
		return b.Apply(o.At, rt.Pure1(func(n int64) int64 { return Offset(layout.Day(unit, n)) }), o.X)
	case o.IsLegacyDate():
		return b.Apply(o.At, rt.Pure1(func(n int64) int64 {
			d, _ := layout.FromDigits(n)
			return Offset(d)
		}), b.Digits(o))
	case o.Constant:
		if d, ok := b.constantDay(o, like); ok {
			return Long(Offset(d))
		}
	case o.Kind == usage.Text:
		mismatch(o, "a date")
	}
	if like.Kind != usage.Date {
		like = b.Day()
	}
	return b.Days(o.With(like, b.count(b.Long(o), like, o.At)), like)
}

// constantDay reads a literal as a date. A number is one only if it has a date's digits.
func (b *Builder) constantDay(o Operand, like usage.Format) (date.Date, bool) {
	d, ok := like.ReadDate(o.Spelling, false)
	if o.Kind != usage.Text {
		return d, ok && like.Unit() != usage.Component && len(o.Spelling) >= like.ShortDigits()
	}
	if order := b.DateOrder(); !ok && like.Unit() != usage.Component {
		var t date.DateTime
		t, ok = order.ReadDateTime(o.Spelling, false)
		_, isNumber := usage.Number(o.Spelling)
		d, ok = t.Date(), ok && (!isNumber || len(o.Spelling) >= 8)
	}
	if !ok {
		Refusef(o.At, "%s is not a date of the format %s", diag.Quote(o.Spelling), like.Name)
	}
	return d, true
}

// count returns a plain number as what a smart date holds: months, quarters and weekdays go round.
func (b *Builder) count(n tree.Expr, f usage.Format, at diag.Span) tree.Expr {
	cycle := map[string]int64{"M": 12, "Q": 4, "W": 7}[f.Parts]
	if cycle == 0 {
		return n
	}
	return b.Apply(at, rt.Pure1(func(n int64) int64 {
		if n == 0 {
			return 0
		}
		return date.FloorMod(n-1, cycle) + 1
	}), n)
}

// Digits returns a legacy date, or any number or text that holds one, as a Long. Text that isn't digits gives 0.
func (b *Builder) Digits(o Operand) tree.Expr {
	if o.Kind != usage.Text {
		return b.Long(o)
	}
	return b.Apply(o.At, rt.Pure1(func(s string) int64 {
		n, _ := usage.Number(chars.Trim(s))
		return n
	}), o.X)
}

// smartDate returns o in a smart date's format.
func (b *Builder) smartDate(o Operand, f usage.Format) tree.Expr {
	layout, unit := f.Layout, f.Unit()
	isCount := o.IsNumber() && !o.IsLegacyDate() && (!o.Constant || unit == usage.Component)
	switch {
	case o.Kind == usage.Date && o.Unit() == unit && (unit != usage.Component || o.Parts == f.Parts):
		return o.X
	case isCount:
		return b.count(b.Long(o), f, o.At)
	case o.Kind == usage.Date && unit == usage.Component && !holds(o.Format, f):
		Refusef(o.At, "a date of the format %s doesn't have the component %s", o.Name, f.Name)
	case unit == usage.Days:
		return b.Days(o, f)
	}
	return b.Apply(o.At, rt.Pure1(func(n int64) int64 { return layout.Stored(unit, DayOf(n)) }), b.Days(o, f))
}

// holds reports whether a component can be taken from a date of a format.
func holds(f, component usage.Format) bool {
	isYear := func(parts string) bool { return parts == "C" || parts == "Y" }
	switch f.Unit() {
	case usage.Days:
		return true
	case usage.Months:
		return component.Parts != "D" && component.Parts != "W"
	case usage.Quarters:
		return isYear(component.Parts) || component.Parts == "Q"
	}
	return isYear(f.Parts) && isYear(component.Parts) || f.Parts == "M" && component.Parts == "Q"
}

// legacyDate returns any date as the digits of a legacy format. No date is 0, or blanks.
func (b *Builder) legacyDate(o Operand, f usage.Format) Operand {
	layout, width, days := f.Layout, f.Digits(), b.Days(o, f)
	if f.Kind == usage.Text {
		return o.With(f, b.Apply(o.At, rt.Fn1(func(e *rt.Env, n int64) string {
			if n == 0 {
				return ""
			}
			return e.String(date.AppendPadded(e.Buffer(), layout.ToDigits(DayOf(n)), width))
		}), days))
	}
	digits := o.With(Whole, b.Apply(o.At, rt.Pure1(func(n int64) int64 {
		if n == 0 {
			return 0
		}
		return layout.ToDigits(DayOf(n))
	}), days))
	return o.With(f, b.number(digits, f))
}

// DateOrder returns the layout that orders the date of a date-time that is spelled with separators.
func (b *Builder) DateOrder() usage.Layout {
	return usage.Layout{Parts: b.Settings.DateOrder, Window: b.Settings.Window}
}

// DateTime returns any date as a LocalDateTime.
func (b *Builder) DateTime(o Operand) tree.Expr {
	o = o.ForDate()
	switch order := b.DateOrder(); {
	case o.Kind == usage.DateTime:
		return o.X
	case o.Kind == Open:
		return b.readDateTime(o, order)
	case o.Constant:
		t, ok := order.ReadDateTime(o.Spelling, false)
		if !ok {
			Refusef(o.At, "%s is not a date and time", diag.Quote(o.Spelling))
		}
		return &tree.Const{Value: value.OfDateTime(t)}
	case o.Kind != Nothing && (!IsDate(o.Format) || o.Unit() == usage.Component):
		mismatch(o, "a date-time")
	}
	return b.Apply(o.At, rt.Pure1(func(n int64) date.DateTime { return DayOf(n).At(0) }), b.Days(o, b.Day()))
}

// Coarsen drops what a date-time has below a number of nanoseconds.
func (b *Builder) Coarsen(t tree.Expr, tick int32, at diag.Span) tree.Expr {
	if tick == 1 {
		return t
	}
	return b.Apply(at, rt.Pure1(func(t date.DateTime) date.DateTime {
		t.Nanos -= t.Nanos % tick
		return t
	}), t)
}

// Arithmetic is x op y, on numbers or dates. hint is the format that the result is wanted in, if any.
func (b *Builder) Arithmetic(op string, x, y Operand, hint usage.Format, at diag.Span) Operand {
	additive := op == "+" || op == "-"
	if additive {
		x, y = b.SampledDate(x, hint), b.SampledDate(y, usage.Format{})
		x, y = b.dateBeside(x, y), b.dateBeside(y, x)
	}
	isDate := func(o Operand) bool { return o.Kind == usage.Date && o.Unit() != usage.Component }
	switch {
	case op == "-" && (x.Kind == usage.DateTime || y.Kind == usage.DateTime):
		days := rt.Pure2(func(s, t date.DateTime) float64 {
			return (float64(s.Seconds-t.Seconds) + float64(s.Nanos-t.Nanos)/1e9) / date.SecondsPerDay
		})
		return Operand{Format: Double, X: b.Apply(at, days, b.DateTime(x), b.DateTime(y)), At: at, Presence: b.Combine(x, y)}
	case !isDate(x) && !isDate(y):
		return b.Compute(op, x, y, at)
	case op == "*" || op == "**":
		Refusef(at, "a date can't be multiplied or raised to a power")
	case x.IsLegacyDate() || y.IsLegacyDate():
		Refuse(diag.Errorf(at, "a smart date and a legacy date can't be mixed").Hint("assign the legacy date to a field of the other's format first"))
	case isDate(x) && isDate(y) && x.Unit() != y.Unit():
		Refusef(at, "the formats %s and %s don't have the same components", x.Name, y.Name)
	}
	result := b.Compute(op, x, y, at)
	switch {
	case additive && isDate(x) && !isDate(y):
		return result.With(x.Format, b.Long(result))
	case op == "+" && !isDate(x):
		return result.With(y.Format, b.Long(result))
	}
	return result
}

// dateBeside reads a text constant, or text that may be a date, as one if the other operand is one.
func (b *Builder) dateBeside(o, other Operand) Operand {
	if (o.Constant && o.Kind == usage.Text || o.MayBeDate) && other.Kind == usage.Date {
		return b.Convert(o, other.Format, "")
	}
	return o
}

// SampledDate reads an open column as a date if its opening rows are dates or, where they are blank, if a date
// is wanted. A wrong guess makes a row fail, since no cell is both a number and a date.
func (b *Builder) SampledDate(o Operand, hint usage.Format) Operand {
	if o.MayBeDate && hint.Kind == usage.Date {
		return b.Convert(o, b.Day(), "")
	}
	if o.Kind != Open || o.Column == nil {
		return o
	}
	sample := o.Column.Sample
	reads := func(as record.Type) bool {
		_, fits, doubt := o.Column.Parse(as, sample.Text)
		return sample.Text != "" && (fits || doubt != nil)
	}
	switch {
	case reads(record.Date) || sample.Blank() && hint.Kind == usage.Date:
		return b.Convert(o, b.Day(), "")
	case reads(record.Timestamp):
		return b.Convert(o, b.Moment(), "")
	}
	return o
}
