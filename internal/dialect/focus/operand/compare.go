package operand

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/chars"
	"github.com/rowsmith/rowsmith/internal/dialect/focus/usage"
	"github.com/rowsmith/rowsmith/internal/lib/date"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Compare returns the Boolean that says whether x stands in a relation to y.
func (b *Builder) Compare(is tree.Relation, x, y Operand, at diag.Span) tree.Expr {
	ordered := func(m *rt.Impl, x, y tree.Expr) tree.Expr {
		return &tree.Compare{Is: is, X: b.Apply(at, m, x, y), Y: Long(0)}
	}
	either := func(kind usage.Kind) bool { return x.Kind == kind || y.Kind == kind }
	if x.Kind == usage.Date && y.IsLegacyDate() || y.Kind == usage.Date && x.IsLegacyDate() {
		Refuse(diag.Errorf(at, "a smart date and a legacy date can't be compared").Hint("assign the legacy date to a field of the other's format first"))
	}
	switch {
	case x.Kind == Open && y.Kind == Open && b.SampledDate(x, usage.Format{}).Kind != Open && is != tree.Equal:
		return b.Compare(is, b.SampledDate(x, usage.Format{}), y, at)
	case x.Kind == Open && y.Kind == Open:
		return ordered(b.openOrder(is, x, y), x.X, y.X)
	case either(usage.DateTime):
		return ordered(rt.Pure2(func(s, t date.DateTime) int64 { return int64(s.Compare(t)) }), b.DateTime(x), b.DateTime(y))
	case x.Kind == usage.Date && y.Kind == usage.Date && x.Unit() != y.Unit():
		Refusef(at, "the formats %s and %s don't have the same components", x.Name, y.Name)
	case x.Kind == usage.Date && (x.Unit() != usage.Component || !y.IsNumber()):
		return &tree.Compare{Is: is, X: x.X, Y: b.smartDate(y, x.Format)}
	case y.Kind == usage.Date && (y.Unit() != usage.Component || !x.IsNumber()):
		return &tree.Compare{Is: is, X: b.smartDate(x, y.Format), Y: y.X}
	case x.Kind == Open && b.isDateColumn(x, y) || y.Kind == Open && b.isDateColumn(y, x):
		return b.Compare(is, b.SampledDate(x, usage.Format{}), b.SampledDate(y, usage.Format{}), at)
	case x.IsNumber() && x.IsLegacyDate() && y.Constant:
		y = b.Convert(y, x.Format, "")
	case either(usage.Text) && is == tree.Equal:
		return &tree.Compare{Is: is, X: b.Trimmed(b.AsText(x)), Y: b.Trimmed(b.AsText(y))}
	case either(usage.Text):
		return ordered(rt.Pure2(func(s, t string) int64 { return int64(chars.Compare(s, t)) }), b.AsText(x).X, b.AsText(y).X)
	}
	f := NumberFormat(x, y)
	if x.Kind == usage.Float && y.Constant || y.Kind == usage.Float && x.Constant {
		f.Kind = usage.Float
	}
	return &tree.Compare{Is: is, X: b.number(x, f), Y: b.number(y, f)}
}

// isDateColumn reports whether an open column holds dates, and the constant beside it spells one.
func (b *Builder) isDateColumn(o, other Operand) bool {
	day := b.Day()
	_, isDate := day.ReadDate(other.Spelling, false)
	return other.Constant && isDate && len(other.Spelling) >= day.ShortDigits() && b.SampledDate(o, usage.Format{}).Kind != Open
}

// openOrder returns what orders two values that nothing but the opening rows gives a type.
func (b *Builder) openOrder(is tree.Relation, x, y Operand) *rt.Impl {
	for _, o := range []Operand{x, y} {
		if o.Column != nil && o.Column.Sample.Mixed() && is != tree.Equal {
			Refuse(diag.At(o.At, rt.MixedField(o.Column)))
		}
	}
	return Volatile(rt.Fn2(func(e *rt.Env, v, w value.Value) int64 {
		if v.Kind().IsText() && w.Kind().IsText() && chars.TrimEnd(v.Str()) == chars.TrimEnd(w.Str()) {
			return 0
		}
		if is == tree.Equal && v.Kind() == value.Cell && w.Kind() == value.Cell && !e.EqualCell(v, w) {
			return 1
		}
		switch v, w = e.PairToOrder(v, w); {
		case v.Kind().IsText() || w.Kind().IsText():
			return int64(chars.Compare(textOf(e, v), textOf(e, w)))
		case v.Kind().IsTemporal() || w.Kind().IsTemporal():
			return int64(dateTimeOf(v).Compare(dateTimeOf(w)))
		}
		return int64(numberOf(e, v, nil).Cmp(numberOf(e, w, nil)))
	}))
}

// Contains returns the Boolean x CONTAINS y.
func (b *Builder) Contains(x, y Operand, at diag.Span) tree.Expr {
	x, y = b.AsText(x), b.Full(b.AsText(y))
	if !y.Constant || strings.HasSuffix(y.Spelling, " ") {
		x = b.Full(x) // the padding may be what matches
	}
	return b.Apply(at, rt.Pure2(strings.Contains), x.X, y.X)
}

// Like returns the Boolean x LIKE mask. The blanks that pad x needn't be matched.
func (b *Builder) Like(x, mask Operand, escape string, at diag.Span) tree.Expr {
	x, mask = b.AsText(x), b.AsText(mask)
	width, varying := int64(x.Width), x.Varying && !x.Short
	return b.Apply(at, rt.Fn2(func(e *rt.Env, s, mask string) bool {
		e.Work(len(s) * len(mask))
		if varying {
			return mask != "" && text.Like(s, mask, escape)
		}
		mask = chars.TrimEnd(mask)
		return text.Like(chars.TrimEnd(s), mask, escape) || strings.ContainsAny(mask, "_ ") && text.Like(Pad(e, s, width), mask, escape)
	}), x.X, mask.X)
}
