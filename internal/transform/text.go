package transform

// This file has Spectrum's transforms of text. As in Java, lengths and positions count UTF-16 units.

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/lib/text"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// textual returns the function that gives a column of text what spell makes of each value that isn't null, and that
// column. The cells of a text file give cells, so that an empty one is still both null and empty text.
func textual(from *record.Field, spell func(*rt.Env, value.Value) string) (func(*rt.Env, value.Value) value.Value, record.Field) {
	field := record.Field{Type: record.String, Spelled: allCells(from)}
	return func(e *rt.Env, v value.Value) value.Value {
		s := ""
		if v = mustDeclared(from, v); !v.IsNull() {
			s = spell(e, v)
		}
		if field.Spelled {
			return value.OfCell(s, 0)
		} else if v.IsNull() {
			return value.Nil
		}
		return value.OfString(s)
	}, field
}

// edit changes the text of a field. name is the field's, for errors.
type edit func(e *rt.Env, s, name string) string

func changeText(change flow.TextChange, in Input, f edit) (*tree.Program, error) {
	if len(change.Field) > 1 && change.To.Value != "" {
		return nil, diag.Errorf(change.To.At, "to is for one field, and this step has %d", len(change.Field))
	}
	b := newBuilder(in)
	for _, name := range change.Field {
		column, err := b.Column(name)
		if err != nil {
			return nil, err
		}
		from := b.Schema[column]
		if family := FamilyOf(from.Type); family == Nested || family == Binary {
			return nil, diag.Errorf(name.At, "field %s is of type %s, and this step changes text", diag.Quote(from.Name), from.Type).
				Hint("cast it to string first")
		}
		general, field := textual(&from, func(e *rt.Env, v value.Value) string { return f(e, textOf(e, v), from.Name) })
		x := b.change(column, name.At, general)
		if field.Spelled && FamilyOf(from.Type) <= Texts {
			x = b.apply(name.At, rt.Fn1(func(e *rt.Env, s string) value.Value {
				if s != "" {
					s = f(e, s, from.Name)
				}
				return value.OfCell(s, 0)
			}).Returns(rt.Cell.Type()), b.readText(column, name.At))
		}
		b.set(targetOf(change.To, name), field, x)
	}
	return b.finish()
}

// readText returns a column of cells as text.
func (b *builder) readText(column int, at diag.Span) tree.Expr {
	return &tree.Input{Column: column, As: record.String, T: rt.String.Type(), Site: b.program.AddSite(at)}
}

// Case puts text in upper or lower case, by rules that no locale changes.
func Case(c *flow.LetterCase, in Input) (*tree.Program, error) {
	recase := text.Lower
	if c.Style.Value == "upper" {
		recase = text.Upper
	}
	return changeText(c.TextChange, in, func(e *rt.Env, s, _ string) string { return e.Recase(s, recase) })
}

// Pad fills text up to a length.
func Pad(p *flow.Pad, in Input) (*tree.Program, error) {
	with, left := cmp.Or(p.With.Value, " "), p.Side.Value == "left"
	if text.Len(with) != 1 {
		return nil, diag.Errorf(p.With.At, "with takes one character, not %s", diag.Quote(with))
	}
	if p.Length.Value > int64(limit.Text/len(with)) {
		return nil, diag.Errorf(p.Side.At, "a string is at most %d MB long", limit.Text>>20)
	}
	return changeText(p.TextChange, in, func(e *rt.Env, s, _ string) string {
		switch lacking := int(p.Length.Value) - text.Len(s); {
		case lacking <= 0:
			return s
		case left:
			return e.String(append(text.AppendPadding(e.Buffer(), with, lacking), s...))
		default:
			return e.String(text.AppendPadding(append(e.Buffer(), s...), with, lacking))
		}
	})
}

// MinimizeWhitespace leaves one space between words, and none around them.
func MinimizeWhitespace(m *flow.MinimizeWhitespace, in Input) (*tree.Program, error) {
	return changeText(m.TextChange, in, func(e *rt.Env, s, _ string) string {
		if isMinimal(s) {
			return s
		}
		out := e.Buffer()
		for word := range strings.FieldsFuncSeq(s, text.IsWhitespace) {
			if len(out) > 0 {
				out = append(out, ' ')
			}
			out = append(out, word...)
		}
		return e.String(out)
	})
}

// isMinimal is a quick test for ASCII whose only white space is single spaces between words.
func isMinimal(s string) bool {
	last := byte(' ')
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' '
}

// RemoveSubstring removes every occurrence of a text.
func RemoveSubstring(r *flow.RemoveSubstring, in Input) (*tree.Program, error) {
	return changeText(r.TextChange, in, func(e *rt.Env, s, _ string) string {
		if !strings.Contains(s, r.Text.Value) {
			return s
		}
		return e.String(text.AppendReplace(e.Buffer(), s, r.Text.Value, ""))
	})
}

// units returns a count as one that positions can be added to.
func units(c flow.Count) int { return int(min(c.Value, limit.Bytes)) }

// slice returns as much of a run of characters as s has. A negative end counts from the end of s.
func slice(e *rt.Env, s string, from, to int) string {
	size := e.Text.Len(s)
	if to < 0 {
		to += size + 1
	}
	if to = min(to, size); from >= to {
		return ""
	}
	s, _ = e.Text.Slice(s, from, to)
	return s
}

// Substring takes a run of characters, or as much of it as the text has.
func Substring(s *flow.Substring, in Input) (*tree.Program, error) {
	from, to := units(s.Start), -1
	if s.Length.Set {
		to = from + units(s.Length)
	}
	return changeText(s.TextChange, in, func(e *rt.Env, s, _ string) string { return slice(e, s, from, to) })
}

// Truncate drops a number of characters from each end.
func Truncate(t *flow.Truncate, in Input) (*tree.Program, error) {
	from, to := units(t.Left), -1-units(t.Right)
	return changeText(t.TextChange, in, func(e *rt.Env, s, _ string) string { return slice(e, s, from, to) })
}

// Trim strips certain characters from the ends.
func Trim(t *flow.Trim, in Input) (*tree.Program, error) {
	left, right, characters := t.Side.Value != "right", t.Side.Value != "left", t.Characters.Value
	strips := text.IsWhitespace
	if characters != "" {
		strips = func(r rune) bool { return strings.ContainsRune(characters, r) }
	}
	var stays [256]bool
	for c := range rune(utf8.RuneSelf) {
		stays[c] = !strips(c)
	}
	return changeText(t.TextChange, in, func(_ *rt.Env, s, _ string) string {
		if left && s != "" && !stays[s[0]] {
			s = strings.TrimLeftFunc(s, strips)
		}
		if right && s != "" && !stays[s[len(s)-1]] {
			s = strings.TrimRightFunc(s, strips)
		}
		return s
	})
}
