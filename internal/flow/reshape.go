package flow

import (
	"strconv"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Split is a step that makes a row for each part of a text, or each item of a list.
type Split struct {
	// The column to split.
	Field Text `json:"field"`
	// The text between the parts. A list needs neither this nor pattern.
	Separator Text `json:"separator,omitempty"`
	// Or a Java regular expression for it.
	Pattern Text `json:"pattern,omitempty"`
	// A new column for the part. The default is to put it in the place of the whole.
	To Text `json:"to,omitempty"`
	// A new column that numbers the parts of each row, from 1.
	Number Text `json:"number,omitempty"`
}

func (s *Split) check(diag.Span) error {
	if s.Separator.Value != "" && s.Pattern.Value != "" {
		return diag.Errorf(s.Pattern.At, "split takes either separator or pattern")
	}
	return nil
}

// Unpivot is a step that turns columns into rows.
type Unpivot struct {
	// A new column that says which row of the several this is.
	Label Text `json:"label"`
	// The columns that each become a row, labelled with the column's name.
	Fields List `json:"fields,omitempty"`
	// With fields: the new column for the value.
	Value Text `json:"value,omitempty"`
	// Or the rows in full: for each label, the new columns and the old one that fills each.
	Rows UnpivotRows `json:"rows,omitempty"`
	// Leave out a row whose new columns are all null.
	SkipNulls Switch `json:"skip_nulls,omitempty"`
}

// UnpivotRows is a map from labels to their columns, in the order of the file.
type UnpivotRows []UnpivotRow

// UnpivotRow is one entry of UnpivotRows.
type UnpivotRow struct {
	Label   Text
	Columns Pairs
}

func (u *UnpivotRows) decode(p *params, n *node, what string) error {
	if err := n.expect(mapping, what); err != nil {
		return err
	}
	for _, e := range n.entries {
		label, err := p.text(e.key, what)
		if err != nil {
			return err
		}
		row := UnpivotRow{Label: label}
		if err := p.decode(e.value, diag.Quote(label.Value), &row.Columns); err != nil {
			return err
		}
		*u = append(*u, row)
	}
	return nil
}

func (u *Unpivot) check(at diag.Span) error {
	if (u.Fields == nil) == (u.Rows == nil) || (u.Fields == nil) != (u.Value.Value == "") {
		return diag.Errorf(at, "unpivot takes either fields and value, or rows")
	}
	return nil
}

// AllRows returns Rows, or what Fields and Value stand for.
func (u *Unpivot) AllRows() UnpivotRows {
	rows := u.Rows
	for _, field := range u.Fields {
		rows = append(rows, UnpivotRow{field, Pairs{{u.Value, field}}})
	}
	return rows
}

// Sequence is a step that numbers rows. The name of its column alone may stand for it.
type Sequence struct {
	// The new column.
	Field Text `json:"field"`
	// The first number. The default is 1.
	Start Whole `json:"start,omitempty"`
	// What is added for each row. The default is 1.
	Step Whole `json:"step,omitempty"`
	// Other steps, whose rows count as having had the first numbers.
	Continues List `json:"continues,omitempty"`
	// Go back to the start rather than pass this number.
	RestartAfter Whole `json:"restart_after,omitempty"`
}

func (s *Sequence) decode(p *params, n *node, what string) error {
	if n.shape == scalar {
		return p.decode(n, what, &s.Field)
	}
	type keys Sequence
	return p.decode(n, what, (*keys)(s))
}

func (s *Sequence) pipes() List { return s.Continues }

func (s *Sequence) check(at diag.Span) error {
	start, step, last := s.Start.Or(1), s.Step.Or(1), s.RestartAfter.Value
	if s.RestartAfter.Set && (step > 0 && last < start || step < 0 && last > start) {
		return diag.Errorf(at, "a sequence that starts at %d and goes by %d never reaches %d", start, step, last)
	}
	return nil
}

// Whole is a whole number of either sign.
type Whole Count

// Or returns the number, or otherwise if it wasn't given.
func (w Whole) Or(otherwise int64) int64 {
	if w.Set {
		return w.Value
	}
	return otherwise
}

func (w *Whole) decode(p *params, n *node, what string) error {
	t, err := p.text(n, what)
	if err != nil {
		return err
	}
	if w.Value, err = strconv.ParseInt(t.Value, 10, 64); err != nil {
		return diag.Errorf(n.at, "%s takes a whole number, not %s", what, diag.Quote(t.Value))
	}
	w.Set = true
	return nil
}

// SplitColumns is a step that puts the parts of a text in the place of the whole, a column for each.
type SplitColumns struct {
	// The column to split.
	Field Text `json:"field"`
	// The text between the parts.
	Separator Text `json:"separator"`
	// The new columns. One that has no part, or an empty one, is null. Parts that have no column are dropped.
	Into []Part `json:"into"`
	// A separator between two of these doesn't count. They stay in the part.
	Enclosure Text `json:"enclosure,omitempty"`
	// A separator after this doesn't count. It is dropped from the part.
	Escape Text `json:"escape,omitempty"`
	// Keep the whole as well, before its parts.
	Keep Switch `json:"keep,omitempty"`
}

// Part is a column of a SplitColumns. Its name alone may stand for it.
type Part struct {
	// The new column.
	Name Text `json:"name"`
	// Take the first part that starts with this, wherever it stands.
	Prefix *FreeText `json:"prefix,omitempty"`
	// Leave the prefix in the part.
	KeepPrefix Switch `json:"keep_prefix,omitempty"`
}

func (c *Part) decode(p *params, n *node, what string) error {
	if n.shape == scalar {
		return p.decode(n, what, &c.Name)
	}
	type keys Part
	return p.decode(n, what, (*keys)(c))
}
