package flow

// This file has the predefined transforms of Spectrum's Transformer stage.

import "github.com/rowsmith/rowsmith/internal/diag"

// Construct is a step that fills a field from a template.
type Construct struct {
	// The field to set, new or not.
	To Text `json:"to"`
	// Text in which ${Name} stands for a field, and not for a parameter. Groovy's backslash escapes apply.
	Template Code `json:"template"`
}

// Status is a step that sets the fields Status, Status.Code and Status.Description.
type Status struct {
	// success or fail.
	Result Text `json:"result"`
	// The code of a failure.
	Code Text `json:"code,omitempty"`
	// The description of a failure.
	Description Text `json:"description,omitempty"`
}

func (s *Status) check(diag.Span) error {
	if s.Result.Value == "success" && s.Code.Value+s.Description.Value != "" {
		return diag.Errorf(s.Result.At, "only a failure has a code or a description")
	}
	return s.Result.among("result", "success", "fail")
}

// TextChange says which fields a step changes the text of.
type TextChange struct {
	// The field, or a list of fields.
	Field List `json:"field"`
	// The field to set, new or not. The default is the field itself.
	To Text `json:"to,omitempty"`
}

// LetterCase is a step that puts text in upper or lower case.
type LetterCase struct {
	TextChange
	// upper or lower.
	Style Text `json:"style"`
}

func (c *LetterCase) check(diag.Span) error { return c.Style.among("style", "upper", "lower") }

// Mask is a step that adds the characters of a mask to text, or takes them out.
type Mask struct {
	TextChange
	// The mask to put the characters in, such as (###) ###-####.
	Apply Text `json:"apply,omitempty"`
	// The mask to take the characters out of.
	Remove Text `json:"remove,omitempty"`
}

func (m *Mask) check(at diag.Span) error {
	if (m.Apply.Value == "") == (m.Remove.Value == "") {
		return diag.Errorf(at, "a mask is given by either apply or remove")
	}
	return nil
}

// Pad is a step that fills text up to a length.
type Pad struct {
	TextChange
	// Where the characters go: left or right.
	Side Text `json:"side"`
	// The length to reach. A longer text stays as it is.
	Length Count `json:"length"`
	// The character to add. The default is a space.
	With Text `json:"with,omitempty"`
}

func (p *Pad) check(diag.Span) error { return p.Side.among("side", "left", "right") }

// MinimizeWhitespace is a step that leaves one space between words, and none around them.
type MinimizeWhitespace struct{ TextChange }

// RemoveSubstring is a step that removes every occurrence of a text.
type RemoveSubstring struct {
	TextChange
	// The text to remove. Case counts.
	Text Text `json:"text"`
}

// Substring is a step that takes a run of characters.
type Substring struct {
	TextChange
	// Where the run starts. The first character is 0, the default.
	Start Count `json:"start,omitempty"`
	// How many characters it has at most. The default is all the rest.
	Length Count `json:"length,omitempty"`
}

func (s *Substring) check(at diag.Span) error {
	if !s.Start.Set && !s.Length.Set {
		return diag.Errorf(at, "substring needs start or length")
	}
	return nil
}

// Trim is a step that strips certain characters from the ends of text.
type Trim struct {
	TextChange
	// left, right or both, the default.
	Side Text `json:"side,omitempty"`
	// The characters to strip, in any order. Case counts. The default is white space.
	Characters Text `json:"characters,omitempty"`
}

func (t *Trim) check(diag.Span) error { return t.Side.among("side", "left", "right", "both") }

// Truncate is a step that drops a number of characters from the ends of text.
type Truncate struct {
	TextChange
	// How many characters to drop from the start.
	Left Count `json:"left,omitempty"`
	// How many characters to drop from the end.
	Right Count `json:"right,omitempty"`
}

func (t *Truncate) check(at diag.Span) error {
	if !t.Left.Set && !t.Right.Set {
		return diag.Errorf(at, "truncate needs left or right").Hint("to cut text to a length, use substring")
	}
	return nil
}

// ListCreate is a step that sets a field in each record of a list.
type ListCreate struct {
	// The field that holds the list.
	List Text `json:"list"`
	// The field to set in each record.
	Field Text `json:"field"`
	Constant
}

// ListCopy is a step that copies a field in each record of a list.
type ListCopy struct {
	// The field that holds the list.
	List Text `json:"list"`
	// The field of each record.
	Field Text `json:"field"`
	// The field to set in each record.
	To Text `json:"to"`
}

// ListRename is a step that renames a field in each record of a list.
type ListRename ListCopy

// ListSort is a step that puts the items of a list in order.
type ListSort struct {
	// The field that holds the list.
	List Text `json:"list"`
	// The field of each record to order by. Without it, the items themselves are compared.
	Field Text `json:"field,omitempty"`
	// Put the greatest first.
	Descending Switch `json:"descending,omitempty"`
}

// ListSum is a step that adds up the items of a list.
type ListSum struct {
	// The field that holds the list.
	List Text `json:"list"`
	// The field of each record to add up. Without it, the items themselves are added.
	Field Text `json:"field,omitempty"`
	// The field of the row to set, new or not.
	To Text `json:"to"`
}
