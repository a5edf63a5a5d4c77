package flow

import (
	"cmp"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Aliases is a list of names, each with another name or with itself as its Value.
type Aliases []Pair

// decode takes a name, a map from names to names, or a list of either.
func (a *Aliases) decode(p *params, n *node, what string) error {
	if err := p.typed(n, what, (*Typed)(a)); err != nil {
		return err
	}
	if len(*a) == 0 {
		return diag.Errorf(n.at, "%s is empty", what)
	}
	for i, pair := range *a {
		if pair.Value.At.Source == nil {
			(*a)[i].Value = pair.Key
		} else if pair.Value.Value == "" {
			return diag.Errorf(pair.Value.At, "this name is empty")
		}
	}
	return nil
}

// Select is a step that keeps some fields.
type Select struct{ Aliases }

// Drop is a step that leaves some fields out.
type Drop struct{ Fields List }

func (d *Drop) decode(p *params, n *node, what string) error { return p.decode(n, what, &d.Fields) }

// Rename is a step that gives fields new names.
type Rename struct{ Names Aliases }

func (r *Rename) decode(p *params, n *node, what string) error {
	if err := n.expect(mapping, what); err != nil {
		return diag.WithHint(err, "write it as {Old: New}")
	}
	return r.Names.decode(p, n, what)
}

// Copy is a step that copies a field into another.
type Copy struct {
	// The field to copy.
	Field Text `json:"field"`
	// The field to set, new or not.
	To Text `json:"to"`
}

// Cast is a step that converts fields.
type Cast []FieldCast

// FieldCast is one entry of a Cast.
type FieldCast struct {
	Field Text
	Conversion
}

// Conversion says what a field is converted to, and how. The type alone may stand for it.
type Conversion struct {
	// The type to convert to.
	Type Text `json:"type"`
	// The field to set. The default is the field itself.
	To Text `json:"to,omitempty"`
	// How the text is spelled: a pattern of Java's SimpleDateFormat or DecimalFormat.
	Pattern Text `json:"pattern,omitempty"`
	// The locale of the text, such as de-DE. With a pattern, the default is the flow's.
	Locale Text `json:"locale,omitempty"`
	// The decimal mark.
	Decimal Text `json:"decimal,omitempty"`
	// The mark between groups of digits.
	Grouping Text `json:"grouping,omitempty"`
	// What the pattern's currency sign stands for.
	Currency Text `json:"currency,omitempty"`
	// The zone that a timestamp with no offset is in, and that one with an offset is moved to.
	Timezone Text `json:"timezone,omitempty"`
	// Read text as loosely as Java does: dates roll over, groups of digits have any size, and text may follow.
	Lenient Switch `json:"lenient,omitempty"`
	// How to round: half_up, half_even, half_down, up, down, ceiling or floor. Without it, a lost digit is an error.
	Round Text `json:"round,omitempty"`
	// How many digits a decimal has after the point.
	Scale Count `json:"scale,omitempty"`
	// The texts that mean true, in any case. The first is the one that is written.
	TrueText List `json:"true_text,omitempty"`
	// The texts that mean false.
	FalseText List `json:"false_text,omitempty"`
}

func (c *Cast) decode(p *params, n *node, what string) error {
	return p.eachEntry(n, what, func(name Text, value *node) error {
		*c = append(*c, FieldCast{Field: name})
		to := &(*c)[len(*c)-1].Conversion
		if value.shape == scalar {
			return p.decode(value, diag.Quote(name.Value), &to.Type)
		}
		return cmp.Or(p.decode(value, diag.Quote(name.Value), to), to.Round.among("round", RoundingModes...))
	})
}

// RoundingModes names the ways to round, in the order of Java's RoundingMode.
var RoundingModes = []string{"up", "down", "ceiling", "floor", "half_up", "half_down", "half_even"}
