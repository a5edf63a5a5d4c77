package operand

// This file reads the values of rows as dates.

import (
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/spelling"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

func dateTimeOf(v value.Value) date.DateTime {
	switch v.Kind() {
	case value.Null:
		return usage.NoDateTime
	case value.Date:
		return v.Date().At(0)
	case value.Time:
		return usage.Base.At(v.Time())
	case value.DateTime:
		return v.DateTime()
	case value.Moment:
		return v.Moment().Local()
	}
	misfit(v, nil, "a date")
	return date.DateTime{}
}

// tryDate reads text as a date or, if timed, as a date-time. The order of 03/04/2024 is that of the column's format
// or, if it has none, of its file: the format that the script wants says nothing of how the file is written.
func tryDate(s string, column *record.Field, layout *usage.Layout, timed bool) (date.DateTime, bool) {
	if column != nil {
		if v, ok := column.Sample.Style.Patterns.Day(s); ok {
			return dateTimeOf(v), usage.InRange(dateTimeOf(v).Date())
		}
	}
	if d, ok := date.ParseDate(s); ok {
		return d.At(0), usage.InRange(d)
	}
	s = value.Trim(s)
	if t, ok := date.ParseDateTime(s); ok {
		return t, usage.InRange(t.Date())
	}
	if m, ok := date.ParseMoment(s); ok {
		return m.Local(), usage.InRange(m.Local().Date())
	}
	if _, isDigits := usage.Number(s); column != nil && !isDigits && (column.Usage.Format == "" || timed && column.Sample.Style.OrderGiven) {
		if _, isDate := spelling.ParseDate(s); isDate {
			v, ok := column.Read(record.Timestamp, s)
			return v.DateTime(), ok
		}
	}
	if timed {
		return layout.ReadDateTime(s, true)
	}
	d, ok := layout.ReadDate(s, true)
	return d.At(0), ok
}

// dateReader returns what reads the values of an Open operand, and ends the row for one that is not a date.
func dateReader(o Operand, layout usage.Layout, timed bool) func(*rt.Env, value.Value) date.DateTime {
	want := "a date such as 2024-12-31 or " + string(date.AppendPadded(nil, layout.ToDigits(date.Of(2024, 12, 31)), layout.Digits()))
	if timed {
		want = "a date and time such as 2024-12-31T16:15:00"
	}
	return func(e *rt.Env, v value.Value) date.DateTime {
		if v.Kind().IsTemporal() {
			return dateTimeOf(v)
		}
		column := columnOf(e, v, o.Column)
		t, ok := tryDate(textOf(e, v), column, &layout, timed)
		if !ok {
			misfit(v, column, want)
		}
		return t
	}
}

// dateReading is what a date's reading depends on, beside its column.
type dateReading struct {
	usage.Layout
	timed bool
}

func hasNoPatterns(s record.Style) bool { return s.Patterns == nil }

func (b *Builder) readDateTime(o Operand, order usage.Layout) tree.Expr {
	return read(b, o, dateReading{order, true}, hasNoPatterns, func(s string) (date.DateTime, bool) {
		if d, ok := date.ParseDate(s); ok {
			return d.At(0), usage.InRange(d)
		}
		t, ok := date.ParseDateTime(s)
		return t, ok && usage.InRange(t.Date())
	}, dateReader(o, order, true))
}

func (b *Builder) readDays(o Operand, layout usage.Layout) tree.Expr {
	full := dateReader(o, layout, false)
	return read(b, o, dateReading{layout, false}, hasNoPatterns, func(s string) (int64, bool) {
		d, ok := date.ParseDate(s)
		return Offset(d), ok && usage.InRange(d)
	}, func(e *rt.Env, v value.Value) int64 { return Offset(full(e, v).Date()) })
}

// readLegacy reads a value as a legacy date. Digits that fit are taken as they are, since FOCUS never checks them.
func (b *Builder) readLegacy(o Operand, f usage.Format) Operand {
	layout, width, full := f.Layout, f.Digits(), dateReader(o, f.Layout, false)
	digits := rt.Fn1(func(e *rt.Env, v value.Value) string {
		s := value.Trim(textOf(e, v))
		if _, ok := usage.Number(s); s == "" || ok && len(s) <= width && (v.Kind() != value.Cell || e.StyleOf(v).Patterns.For(record.Date) == nil) {
			return s
		}
		return e.String(date.AppendPadded(e.Buffer(), layout.ToDigits(full(e, v).Date()), width))
	})
	if o = o.With(Alpha(width, false), b.Apply(o.At, digits, o.X)); f.Kind == usage.Text {
		return o.With(f, o.X)
	}
	return o.With(f, b.number(o.With(Whole, b.Digits(o)), f))
}
