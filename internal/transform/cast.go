package transform

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/json"
	"github.com/rowsmith/rowsmith/internal/lib/decimal"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// caster converts the values of one column. Workers share it.
type caster struct {
	flow.Conversion
	field record.Field
	to    record.Type
	// subject is the family that the options are about: that of the type, or for text that of what it spells.
	subject Family
	mode    decimal.Mode
	// numbers and dates are nil where text is spelled as in a file.
	numbers *numberSpelling
	dates   *dateSpelling
	zone    zone
}

// Cast converts columns.
func Cast(cast *flow.Cast, in Input, host *sandbox.Host) (*tree.Program, error) {
	b := newBuilder(in)
	for _, each := range *cast {
		column, err := b.Column(each.Field)
		if err != nil {
			return nil, err
		}
		c, err := newCaster(each, b.Schema[column], host)
		if err != nil {
			return nil, err
		}
		convert, field := c.convert, record.Field{Type: c.to}
		if c.to == record.String {
			convert, field = textual(&c.field, c.spell)
		}
		b.set(targetOf(each.To, each.Field), field, b.change(column, each.Field.At, convert))
	}
	return b.finish()
}

func targetOf(to, field flow.Text) flow.Text {
	if to.Value == "" {
		return field
	}
	return to
}

func newCaster(cast flow.FieldCast, field record.Field, host *sandbox.Host) (c *caster, err error) {
	c = &caster{Conversion: cast.Conversion, field: field, mode: decimal.Unnecessary}
	if c.to, err = typeNamed(c.Type); err != nil {
		return nil, err
	}
	from, to := FamilyOf(field.Type), FamilyOf(c.to)
	if !convertible(field.Type, c.to) {
		return nil, diag.Errorf(cast.Field.At, "field %s is of type %s, which can't be cast to %s", diag.Quote(field.Name), field.Type, c.to)
	}
	switch c.subject = to; {
	case to != Texts:
	case from > Texts:
		c.subject = from
	default:
		c.subject = c.subjectOfOptions()
	}
	if err := c.checkOptions(cast.Field.At, from <= Texts || to == Texts); err != nil {
		return nil, err
	}
	if i := slices.Index(flow.RoundingModes, c.Round.Value); i >= 0 {
		c.mode = decimal.Mode(i)
	}
	switch c.subject {
	case Numbers:
		c.numbers, err = newNumberSpelling(c, host)
	case Dates, Times:
		if c.zone, err = zoneOf(c.Timezone, host); err == nil && c.Pattern.Value != "" {
			c.dates, err = newDateSpelling(c, host)
		}
	}
	return c, err
}

func convertible(fromType, toType record.Type) bool {
	from, to := FamilyOf(fromType), FamilyOf(toType)
	switch {
	case from <= Texts || to == Texts:
		return true
	case from == Numbers || from == Booleans:
		return to == Numbers || to == Booleans
	case from == Nested:
		return fromType == toType
	}
	return from == to || fromType == record.Timestamp && to == Times
}

// subjectOfOptions tells what a column with no type is read as before it is spelled anew.
func (c *caster) subjectOfOptions() Family {
	switch {
	case c.TrueText != nil || c.FalseText != nil:
		return Booleans
	case strings.ContainsAny(record.Unquoted(c.Pattern.Value), "#0"):
		return Numbers
	case c.Pattern.Value != "" || c.Timezone.Value != "":
		return Dates
	case c.Locale.Value+c.Decimal.Value+c.Grouping.Value != "" || c.Scale.Set:
		return Numbers
	}
	return Texts
}

// checkOptions refuses those that would do nothing. spelled says that text is read or written.
func (c *caster) checkOptions(at diag.Span, spelled bool) error {
	number, moment, writes := c.subject == Numbers, c.subject == Dates || c.subject == Times, c.to == record.String
	patterned := c.Pattern.Value != ""
	marked := patterned || c.Locale.Value+c.Decimal.Value+c.Grouping.Value != ""
	for _, o := range []struct {
		key            string
		given, applies bool
		use            string
	}{
		{"pattern", patterned, spelled && (number || moment), "a number, a date or a time to or from text"},
		{"locale", c.Locale.Value != "", spelled && (number || moment && patterned), "a number to or from text, or a date with a pattern"},
		{"decimal", c.Decimal.Value != "", spelled && number, "a number to or from text"},
		{"grouping", c.Grouping.Value != "", spelled && number, "a number to or from text"},
		{"currency", c.Currency.Value != "", number && strings.Contains(c.Pattern.Value, "¤"), "a number's pattern that has the sign ¤"},
		{"timezone", c.Timezone.Value != "", moment, "a timestamp"},
		{"lenient", c.Lenient.Set, marked && !writes, "reading text by a pattern or marks"},
		{"scale", c.Scale.Set, number && (c.to == record.Decimal || writes && !patterned), "a decimal, or a number as text with no pattern"},
		{"round", c.Round.Value != "", number && (c.to == record.Integer || c.Scale.Set || writes && patterned), "an integer, a scale, or writing by a pattern"},
		{"true_text", c.TrueText != nil, spelled && c.subject == Booleans, "a boolean to or from text"},
		{"false_text", c.FalseText != nil, spelled && c.subject == Booleans, "a boolean to or from text"},
	} {
		if o.given && !o.applies {
			return diag.Errorf(at, "%s doesn't apply to a cast from %s to %s", o.key, c.field.Type, c.to).Hint("it is for %s", o.use)
		}
	}
	if (c.TrueText == nil) != (c.FalseText == nil) {
		return diag.Errorf(at, "true_text and false_text go together")
	}
	if i := slices.IndexFunc(c.FalseText, func(t flow.Text) bool { return spells(c.TrueText, t.Value) }); i >= 0 {
		return diag.Errorf(c.FalseText[i].At, "%s can't be both true and false", diag.Quote(c.FalseText[i].Value))
	}
	if c.Scale.Value > mostScale {
		return diag.Errorf(at, "a scale is at most %d", mostScale)
	}
	return nil
}

const mostScale = 1000

func spells(texts flow.List, s string) bool {
	for _, t := range texts {
		if text.EqualFold(t.Value, s) {
			return true
		}
	}
	return false
}

func (c *caster) misfit(v value.Value, format string, args ...any) error {
	return failf("field %s is %s, which %s", diag.Quote(c.field.Name), Show(v), fmt.Sprintf(format, args...))
}

// convert casts to any type but string.
func (c *caster) convert(_ *rt.Env, given value.Value) value.Value {
	v := mustDeclared(&c.field, given)
	if v.Kind().IsText() {
		v = c.read(v)
	}
	switch k, to := v.Kind(), FamilyOf(c.to); {
	case k == value.Null:
		return value.Nil
	case to == Numbers && k == value.Bool:
		return c.number(value.OfLong(v.Long()), given)
	case to == Numbers && k.IsNumber():
		return c.number(v, given)
	case to == Booleans && k.IsNumber():
		if n := v.AsDouble(); n == 0 || n == 1 {
			return value.OfBool(n == 1)
		}
		panic(c.misfit(given, "is neither 0 nor 1"))
	case to == Dates && k.IsTemporal() && k != value.Time, to == Times && k.IsTemporal() && k != value.Date:
		return partOf(c.zone.place(v), c.to)
	case to == Booleans && k == value.Bool, to == Binary && k == value.Bytes, c.to == record.List && k == value.List, c.to == record.Record && k == value.Record:
		return v
	}
	panic(c.misfit(given, "can't be cast to %s", c.to))
}

// read returns the value that a text spells, which convert may still have to round or to take a part of.
func (c *caster) read(v value.Value) value.Value {
	s := value.Trim(v.Str())
	switch {
	case s == "":
		return value.Nil
	case c.numbers != nil:
		return c.numbers.read(c, v, s)
	case c.dates != nil:
		return c.dates.read(c, v, s)
	case c.TrueText != nil:
		isTrue := spells(c.TrueText, s)
		if !isTrue && !spells(c.FalseText, s) {
			panic(c.misfit(v, "is none of %s", strings.Join(slices.Concat(c.TrueText, c.FalseText).Values(), ", ")))
		}
		return value.OfBool(isTrue)
	case c.subject == Nested:
		parsed, err := json.ParseValue(s)
		if err != nil {
			panic(c.misfit(v, "is not JSON: %v", err))
		}
		return parsed
	case c.to == record.Integer:
		return c.parse(v, record.Decimal)
	case c.to == record.Date || c.to == record.Time:
		return c.parse(v, c.to, record.Timestamp)
	}
	return c.parse(v, c.to)
}

// parse reads a text as a file would spell it: as the first of some types that it fits.
func (c *caster) parse(v value.Value, types ...record.Type) value.Value {
	for _, t := range types {
		read, fits, err := c.field.Parse(t, v.Str())
		if err != nil {
			panic(failure(err))
		} else if fits {
			return read
		}
	}
	panic(failure(errors.New(c.field.Misfit(types[0], v.Str()))))
}

// number converts a number to the type. given is the value that it came from.
func (c *caster) number(v, given value.Value) value.Value {
	switch {
	case c.to == record.Number:
		f := v.AsDouble()
		if math.IsInf(f, 0) && !v.Kind().IsFloat() {
			panic(c.misfit(given, "is too large for the type number"))
		}
		return value.OfDouble(f)
	case c.to != record.Integer:
		return value.OfDecimal(c.scaled(v, given))
	case v.Kind() == value.Long:
		return v
	}
	d, err := c.exact(v, given).SetScale(0, c.mode)
	if err != nil {
		panic(failure(diag.WithHint(c.misfit(given, "is not a whole number"), roundHint)))
	}
	n, fits := d.Int64()
	if !fits {
		panic(c.misfit(given, "has more than 64 bits"))
	}
	return value.OfLong(n)
}

const roundHint = "to round it, give the cast round: half_up, half_even or down"

// ExactOf returns a finite number as a decimal: for a double, the digits that it is written with.
func ExactOf(v value.Value) (_ decimal.Decimal, ok bool) {
	switch k := v.Kind(); {
	case !k.IsNumber() || k.IsFloat() && (math.IsNaN(v.Double()) || math.IsInf(v.Double(), 0)):
		return decimal.Decimal{}, false
	case k.IsFloat():
		return decimal.Shortest(v.Double(), 64).Pad(0), true
	}
	return v.Decimal(), true
}

func (c *caster) exact(v, given value.Value) decimal.Decimal {
	d, finite := ExactOf(v)
	if !finite {
		panic(c.misfit(given, "is not a finite number"))
	}
	return d
}

func (c *caster) scaled(v, given value.Value) decimal.Decimal {
	d := c.exact(v, given)
	if !c.Scale.Set {
		return d
	}
	d, err := d.SetScale(int32(c.Scale.Value), c.mode)
	if err != nil {
		panic(failure(diag.WithHint(c.misfit(given, "doesn't fit a scale of %d", c.Scale.Value), roundHint)))
	}
	return d
}

// spell casts a value that isn't null to a string.
func (c *caster) spell(e *rt.Env, given value.Value) string {
	v := given
	if v.Kind().IsText() {
		switch c.subject {
		case Numbers:
			v = c.parse(v, record.Decimal)
		case Dates:
			v = c.parse(v, record.Date, record.Timestamp, record.Time)
		case Booleans:
			v = c.parse(v, record.Boolean)
		}
	}
	switch k := v.Kind(); {
	case k == value.Null:
	case c.subject == Numbers && k.IsNumber():
		if c.Scale.Set {
			v = value.OfDecimal(c.scaled(v, given))
		}
		if c.numbers != nil {
			return c.numbers.write(e, v)
		}
	case (c.subject == Dates || c.subject == Times) && k.IsTemporal():
		if k != value.Date {
			v = c.zone.place(v)
		}
		if c.dates != nil {
			return c.dates.write(e, v, c.zone)
		}
	case c.TrueText != nil && k == value.Bool && v.Bool():
		return c.TrueText[0].Value
	case c.TrueText != nil && k == value.Bool:
		return c.FalseText[0].Value
	case FamilyOf(c.field.Type) == Open && c.subject != Texts:
		panic(c.misfit(given, "the cast's options don't apply to"))
	}
	return textOf(e, v)
}
