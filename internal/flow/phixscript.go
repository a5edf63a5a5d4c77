package flow

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// PhixScript is a step that makes any number of records from each row, or from each group of rows.
type PhixScript struct {
	// The columns whose runs of equal values make the groups that the pipe in holds. Without them it holds one row.
	GroupBy List `json:"group_by,omitempty"`
	// Other steps, whose rows the scripts can look up.
	Pipes []Pipe `json:"pipes,omitempty"`
	// A script that gives an array, with an element for each output record.
	Multiplier *Expression `json:"multiplier,omitempty"`
	// Columns of the output that each element fills by position. They come before the attributes.
	Fields List `json:"fields,omitempty"`
	// The columns of the output, in order, each with the script that computes it.
	Attributes Expressions `json:"attributes,omitempty"`
	// A script that is true for the output records to keep.
	Filter *Expression `json:"filter,omitempty"`

	At diag.Span `json:"-"`
}

// Pipe is a step whose rows another step looks up. The step's name alone may stand for it.
type Pipe struct {
	// The step that gives the rows.
	From Text `json:"from"`
	// The name that scripts use. The default is the step's.
	Name Text `json:"name,omitempty"`
	// The columns that a lookup matches, each with the script that gives the value to match.
	Index Expressions `json:"index,omitempty"`
}

// Expression is a Script that may also be written as its code alone.
type Expression struct{ Script }

// Expressions is a map of scripts, in the order of the file.
type Expressions []NamedExpression

// NamedExpression is one entry of Expressions.
type NamedExpression struct {
	Name Text
	Expression
}

func (p *params) expression(n *node, what string, to *Expression) error {
	if n.shape == scalar {
		return p.decode(n, what, &to.Code)
	}
	err := p.decode(n, what, &to.Script)
	if err == nil && (to.File.Value == "") == (to.Code.Source == nil) {
		return diag.Errorf(n.at, "a script is given by either file or code")
	}
	return err
}

func (p *params) expressions(n *node, what string, to *Expressions) error {
	if err := n.expect(mapping, what); err != nil {
		return err
	}
	for _, e := range n.entries {
		var entry NamedExpression
		if err := p.decode(e.key, "a name in "+what, &entry.Name); err != nil {
			return err
		}
		if err := p.expression(e.value, diag.Quote(entry.Name.Value), &entry.Expression); err != nil {
			return err
		}
		*to = append(*to, entry)
	}
	return nil
}

// scripts returns the scripts of the attributes, the indexes and the filter.
func (p *PhixScript) scripts() (scripts []Script) {
	named := p.Attributes
	for _, pipe := range p.Pipes {
		named = slices.Concat(named, pipe.Index)
	}
	for _, x := range named {
		scripts = append(scripts, x.Script)
	}
	if p.Filter != nil {
		scripts = append(scripts, p.Filter.Script)
	}
	return scripts
}

func (p *PhixScript) pipes() (names List) {
	for _, pipe := range p.Pipes {
		names = append(names, pipe.From)
	}
	return names
}
