package operand

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
)

// Convert returns o as an assignment to a format leaves it. name is what a cut value is counted under.
func (b *Builder) Convert(o Operand, f usage.Format, name string) Operand {
	switch {
	case o.Kind == Nothing:
		return o.With(f, Zero(f))
	case f.Kind == usage.Date:
		return o.With(f, b.smartDate(o, f))
	case f.Kind == usage.DateTime:
		return o.With(f, b.Coarsen(b.DateTime(o), f.Clock.Tick(), o.At))
	case f.IsLegacyDate() && o.Kind == Open:
		return b.readLegacy(o, f)
	case f.IsLegacyDate() && needsReordering(o, f):
		return b.legacyDate(o, f)
	case f.Kind == usage.Text:
		return b.Fit(b.AsText(o), f, name)
	}
	return o.With(f, b.number(o, f))
}

// needsReordering reports whether o must be read as a date to go into a legacy format, and not just copied.
func needsReordering(o Operand, f usage.Format) bool {
	if o.IsLegacyDate() {
		return o.Parts != f.Parts || (o.Kind == usage.Text) != (f.Kind == usage.Text)
	}
	return IsDate(o.Format) || o.Constant && o.Kind == usage.Text && f.Kind != usage.Text
}

// Unify converts operands, in place, to one format that holds them all. hint settles what they leave open.
func (b *Builder) Unify(operands []Operand, hint usage.Format) {
	find := func(test func(Operand) bool) int { return slices.IndexFunc(operands, test) }
	has := func(kind usage.Kind) bool { return find(func(o Operand) bool { return o.Kind == kind }) >= 0 }
	settled := find(func(o Operand) bool { return o.Kind != Open && o.Kind != Nothing && !o.Constant && !o.MayBeDate }) >= 0
	dated := find(func(o Operand) bool { return IsDate(o.Format) })
	f := NumberFormat(operands...)
	switch {
	case IsDate(hint) && (dated >= 0 || !settled):
		f = hint
	case has(usage.DateTime):
		f = b.Moment()
	case has(usage.Date):
		f = operands[find(func(o Operand) bool { return o.Kind == usage.Date })].Format
	case dated >= 0 && find(func(o Operand) bool { return !o.Constant && o.Name != operands[dated].Name }) < 0:
		f = operands[dated].Format
	case has(usage.Text), hint.Kind == usage.Text && !settled && find(func(o Operand) bool { return o.Constant }) < 0:
		b.unifyText(operands)
		return
	case hint.Kind == 0 && has(Open) && find(func(o Operand) bool { return o.Kind != Open && o.Kind != Nothing }) < 0:
		for i := range operands {
			operands[i].Kind = Open
		}
		return
	}
	for i, o := range operands {
		operands[i] = b.Convert(o, f, b.Field)
	}
}

func (b *Builder) unifyText(operands []Operand) {
	width, varying, unbounded := 1, false, false
	var unsized Operand
	for i, o := range operands {
		o = b.AsText(o)
		if operands[i], varying = o, varying || o.Varying; o.Unsized() {
			unsized = o
		}
		width, unbounded = max(width, o.Width), unbounded || o.Width == 0
	}
	if unbounded {
		width = 0
	}
	for i, o := range operands {
		if varying && !unsized.Short {
			o = b.Full(o)
		}
		o = o.With(Alpha(width, varying), o.X)
		o.Short, o.Column = !varying || unsized.Short, unsized.Column
		operands[i] = o
	}
}
