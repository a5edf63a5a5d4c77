package flow

import (
	"reflect"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Form is how a Literal is written.
type Form uint8

// The forms.
const (
	NullForm Form = iota
	// PlainForm has no quotes, or holds a parameter, which may need them.
	PlainForm
	QuotedForm
	ListForm
	RecordForm
)

// Literal is a value that is written in the flow. A scalar's Text keeps its spelling.
type Literal struct {
	Form Form
	Text
	// Items holds the parts of a list or a record, and Names those of a record's.
	Items []Literal
	Names List
}

func (l *Literal) decode(p *params, n *node, what string) (err error) {
	switch l.At = n.at; n.shape {
	case scalar:
		rest := n.at.Source.Text[n.at.Start:]
		quoted := n.block || strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'")
		if l.Form = PlainForm; quoted && !strings.Contains(strings.ReplaceAll(n.text, "$${", ""), "${") {
			l.Form = QuotedForm
		}
		l.Text, err = p.text(n, what)
	case sequence:
		l.Form, l.Items = ListForm, make([]Literal, len(n.items))
		for i := 0; i < len(n.items) && err == nil; i++ {
			err = l.Items[i].decode(p, n.items[i], what)
		}
	case mapping:
		l.Form, l.Items, l.Names = RecordForm, make([]Literal, len(n.entries)), make(List, len(n.entries))
		for i := 0; i < len(n.entries) && err == nil; i++ {
			if l.Names[i], err = p.text(n.entries[i].key, what); err == nil {
				err = l.Items[i].decode(p, n.entries[i].value, what)
			}
		}
	}
	return err
}

// Rows is rows that are written in the flow. Its values alone may stand for it.
type Rows struct {
	// The fields, in order. The default is the keys of the rows, in the order in which they first appear.
	Fields List `json:"fields,omitempty"`
	// Types, by field.
	Types Pairs `json:"types,omitempty"`
	// The rows. Each is a map, or a list with a value for each of fields.
	Values RowList `json:"values,omitempty"`

	At diag.Span `json:"-"`
}

func (*Rows) starts() {}

func (r *Rows) decode(p *params, n *node, what string) error {
	if n.shape == mapping {
		return p.object(n, what, reflect.ValueOf(r).Elem())
	}
	r.At = n.at
	return r.Values.decode(p, n, what)
}

// RowList holds rows, each of the ListForm or the RecordForm. It may be empty.
type RowList []Literal

func (r *RowList) decode(p *params, n *node, what string) error {
	if err := n.expect(sequence, what); err != nil {
		return err
	}
	for _, item := range n.items {
		if item.shape != sequence && item.shape != mapping {
			return diag.WithHint(item.expect(mapping, "a row"), "write it as {Name: value}")
		}
	}
	var all Literal
	err := all.decode(p, n, what)
	*r = all.Items
	return err
}

// Constants is a map of constants, in the order of the file.
type Constants []NamedConstant

// NamedConstant is one entry of Constants.
type NamedConstant struct {
	Field Text
	Constant
}

// Constant is a value and its type. Any value but a record may stand for it.
type Constant struct {
	// The value, or null.
	Value Literal `json:"value"`
	// Its type. Without one, a value in quotes is text, and any other is read as the scripts use it.
	Type Text `json:"type,omitempty"`
}

func (c *Constants) decode(p *params, n *node, what string) error {
	return p.eachEntry(n, what, func(name Text, value *node) error {
		*c = append(*c, NamedConstant{Field: name})
		to := &(*c)[len(*c)-1].Constant
		if value.shape == mapping {
			return p.decode(value, diag.Quote(name.Value), to)
		}
		return to.Value.decode(p, value, what)
	})
}

// Generate is a step that gives a number of rows.
type Generate struct {
	// How many rows to give.
	Count Count `json:"count"`
	// A field that numbers the rows. It comes first.
	Sequence *Numbering `json:"sequence,omitempty"`
	// Fields that are the same in every row.
	Fields Constants `json:"fields,omitempty"`
}

func (*Generate) starts() {}

// Numbering is a field that counts.
type Numbering struct {
	// The field's name.
	Name Text `json:"name"`
	// Its first value. The default is 1.
	Start Text `json:"start,omitempty"`
	// What each row adds to it. The default is 1.
	Step Text `json:"step,omitempty"`
}
