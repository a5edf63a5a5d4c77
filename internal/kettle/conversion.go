package kettle

import (
	"strings"

	"github.com/rowsmith/rowsmith/internal/convert"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/value"
)

// change is the conversion of one field.
type change struct {
	convert.Rule
	// to is the field afterwards.
	to     field
	repeat bool
}

// conversion returns the change of a field to another kind. As in Kettle, it is the mask and the marks of from that count.
func conversion(from, to field) change {
	rule := convert.Rule{To: convert.Type(to.kind), Was: convert.Type(from.kind)}
	reads, writes := from.kind == kString || from.kind == unknown, to.kind == kString
	// other is the kind at the end that isn't text.
	other := to.kind
	if writes {
		other = from.kind
	}
	if reads && !writes {
		rule.Trim, rule.Lenient, rule.LenientNumber = from.trim, from.lenient && other.isDate(), from.lenientNumber && other.isNumeric()
	}
	if reads || writes {
		if other.isNumeric() || other == unknown {
			rule.Mask, rule.Decimal, rule.Group, rule.Currency = from.effectiveMask(), from.decimal, from.group, from.currency
			if writes && from.round != "half_even" {
				rule.Round = from.round
			}
		}
		if other.isDate() || other == unknown {
			rule.Mask, rule.Locale, rule.Zone = from.mask, from.locale, from.timezone
		}
		rule.LongBooleans = writes && (other == kBoolean || other == unknown) && from.length >= 3
	}
	to.lazy, to.mayBeEmpty = false, false
	return change{Rule: withoutDefaults(rule, other), to: to}
}

// withoutDefaults drops what a rule says that would be so anyway.
func withoutDefaults(rule convert.Rule, other kind) convert.Rule {
	if rule.Mask == convert.Type(other).DefaultMask() {
		rule.Mask = ""
	}
	if rule.Decimal == "." && rule.Group != "." {
		rule.Decimal = ""
	}
	if rule.Group == "," && rule.Decimal != "," || other != unknown && !strings.Contains(rule.Mask, ",") {
		rule.Group = ""
	}
	if !strings.Contains(rule.Mask, "¤") {
		rule.Currency = ""
	}
	if rule.Locale == "en_US" || other != unknown && !strings.Contains(rule.Mask, "MMM") && !strings.ContainsAny(rule.Mask, "EaGwWYz") {
		rule.Locale = ""
	}
	return rule
}

// effectiveMask returns the mask of a number. Without one, Kettle pads it with zeros to its length, after a blank or a sign.
func (f field) effectiveMask() string {
	const longest = 400
	if f.mask != "" || f.length < 1 || !f.kind.isNumeric() {
		return f.mask
	}
	length := min(f.length, longest)
	digits := strings.Repeat("0", length)
	switch point := length - f.precision; {
	case f.kind == kInteger:
	case f.precision < 0:
		digits += ".00"
	case point >= 0:
		digits = digits[:point] + "." + digits[point:]
	default:
		digits += "0"
	}
	return " " + digits + ";-" + digits
}

// needed reports whether the change does anything.
func (c change) needed() bool {
	return c.To != convert.Unknown && (c.Was != c.To || c.Trim != "" || c.NullIf != "" || c.IfNull != "" || c.BlankIsNull || c.Width > 0 || c.repeat)
}

// spec returns the change as a convert step has it.
func (c change) spec() any {
	m := M("type", c.To.String())
	if c.To == convert.String && c.Was == convert.Date && (c.Mask == "" || strings.Contains(c.Mask, "S")) {
		m = m.Set("was", "Date")
	}
	m = append(m, M("mask", c.Mask, "decimal", c.Decimal, "group", c.Group, "currency", c.Currency, "trim", c.Trim, "null_if", c.NullIf,
		"if_null", c.IfNull, "blank_is_null", c.BlankIsNull, "null_if_bad", c.NullIfBad, "java_text", c.Java, "from_cells", c.Cells, "strict_types", c.Strict, "repeat", c.repeat, "lenient", c.Lenient, "lenient_number", c.LenientNumber,
		"locale", c.Locale, "timezone", c.Zone, "round", c.Round, "long_booleans", c.LongBooleans)...)
	if c.Width > 0 {
		m = m.Set("width", c.Width)
	}
	if len(m) == 1 {
		return c.To.String()
	}
	return m
}

// convert adds a step for the changes that need one, and records them in the layout. The link is nowhere if none does.
func (s *step) convert(changes ...change) (added link) {
	spec := Map{}
	for _, c := range changes {
		if c.needed() {
			if _, err := convert.New(c.Rule, convert.World{}); err != nil {
				s.refuse(gist(err.Error()), "field %s: %v", diag.Quote(c.to.name), err)
			}
			spec = spec.Set(c.to.name, c.spec())
			c.to.mayBeEmpty = c.To == convert.String && (c.Trim != "" || c.NullIf != "" || c.BlankIsNull)
		} else if i := s.fields.index(c.to.name); i >= 0 {
			c.to.lazy, c.to.mayBeEmpty = s.fields.list[i].lazy, s.fields.list[i].mayBeEmpty
		}
		if c.to.name != "*" {
			s.fields.set(c.to)
		}
	}
	if len(spec) > 0 {
		added = s.add("convert", spec)
	}
	return added
}

// emptyToNull adds a step that makes empty text null, as it is to any database that Kettle writes to. With no names it
// is for all the fields.
func (s *step) emptyToNull(names ...string) {
	spec := Map{}
	if len(names) == 0 && s.fields.open {
		spec = M("*", "Any")
	} else if len(names) == 0 {
		names = s.fields.names()
	}
	for _, name := range names {
		if s.field(name).mayBeEmpty {
			spec = spec.Set(name, "Any")
		}
	}
	if len(spec) > 3 {
		spec = M("*", "Any")
	}
	if len(spec) > 0 {
		s.add("convert", spec)
	}
}

// reading returns the change that reads a field from text.
func reading(f field) change {
	from := f
	from.kind = kString
	return conversion(from, f)
}

// parse returns text, read with a field's mask, as a flow spells such a value.
func (s *site) parse(f field, text string) any {
	v := s.constant(f, text).Value
	spelled, _ := value.AppendText(nil, v)
	switch {
	case v.IsNull():
		return Null
	case f.kind == kInteger:
		return v.Long()
	}
	return string(spelled)
}

// literal returns a constant of a field's type.
func (s *site) literal(f field, text string) any {
	if f.kind == unknown {
		f.kind = kString
	}
	return M("value", s.parse(f, text), "type", f.kind.flowType())
}
