package flow

import (
	"reflect"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Fill is a step that replaces nulls.
type Fill []Filling

// Filling is one entry of a Fill. Without field and type it is for every field.
type Filling struct {
	// The field.
	Field Text `json:"field,omitempty"`
	// Or every field of this type of Kettle's.
	Type Text `json:"type,omitempty"`
	// The value, as text. Without it, the value is null.
	Value *FreeText `json:"value,omitempty"`
	// The pattern by which a number or a date is read. The default is Kettle's for the type.
	Mask Text `json:"mask,omitempty"`
	// The pattern for dates alone.
	DateMask Text `json:"date_mask,omitempty"`
	// Replace every value, not only null and empty text.
	Always Switch `json:"always,omitempty"`
}

func (f *Fill) decode(p *params, n *node, what string) error {
	if n.shape == mapping {
		n = &node{shape: sequence, items: []*node{n}}
	}
	return p.slice(n, what, reflect.ValueOf(f).Elem())
}

func (f *Fill) check(diag.Span) error {
	for _, filling := range *f {
		if filling.Field.Value != "" && filling.Type.Value != "" {
			return diag.Errorf(filling.Type.At, "fill takes either field or type")
		}
	}
	return nil
}

// Absent is a step that has the flow refused if its rows have any of these fields.
type Absent struct{ Fields List }

func (a *Absent) decode(p *params, n *node, what string) error { return p.decode(n, what, &a.Fields) }
