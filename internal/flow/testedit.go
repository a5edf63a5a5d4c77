package flow

// This file replaces the wanted rows in the text of a test file, and leaves the rest of it as it is.

import (
	"slices"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// SetWant returns the text of a test file in which the case at that position wants rows, each of which is one line of
// YAML. Comments among the old rows go above the new ones.
func SetWant(src *diag.Source, position int, rows []string) (*diag.Source, error) {
	root, err := parseYAML(src)
	if err != nil {
		return nil, err
	}
	c := root.get("cases").items[position]
	edited := &diag.Source{Name: src.Name, Text: withWant(src.Text, c, rows)}
	// The edit goes by the look of the text, so the parser has the last word on what it did.
	after, err := parseYAML(edited)
	if err == nil && after.get("cases") != nil && position < len(after.get("cases").items) {
		own := after.get("cases").items[position]
		if want := own.get("want"); want != nil && len(want.items) == len(rows) {
			for _, n := range []*node{c, own} {
				n.entries = slices.DeleteFunc(slices.Clone(n.entries), func(e entry) bool { return e.key.text == "want" })
			}
			if root.same(after) {
				return edited, nil
			}
		}
	}
	return nil, diag.Errorf(c.at, "the rows of this case can't be recorded in place").
		Hint("give it a want of its own, with no anchor; or, if the rows are many, `want: {path: FILE}`")
}

func (n *node) same(other *node) bool {
	return n.shape == other.shape && n.text == other.text && slices.EqualFunc(n.items, other.items, (*node).same) &&
		slices.EqualFunc(n.entries, other.entries, func(a, b entry) bool { return a.key.same(b.key) && a.value.same(b.value) })
}

func withWant(text string, c *node, rows []string) string {
	first := c.at.Start
	column := first - (strings.LastIndexByte(text[:first], '\n') + 1)
	inBraces := strings.HasSuffix(strings.TrimRight(text[:first], " \n"), "{")
	start := -1
	for _, e := range c.entries {
		// A key above the case's first came by a merge.
		if e.key.text == "want" && e.key.at.Start >= first {
			start = e.key.at.Start
		}
	}
	oneLine := "want: [" + strings.Join(rows, ", ") + "]"
	switch {
	case inBraces && start < 0:
		end := endInBraces(text, first, "}")
		return strings.TrimRight(text[:end], " ,") + ", " + oneLine + text[end:]
	case inBraces:
		return text[:start] + oneLine + text[endInBraces(text, start, ",}"):]
	case start < 0:
		end := endOfBlock(text, first, column-1, false)
		return text[:end] + "\n" + strings.Repeat(" ", column) + wantBlock("", column, rows) + text[end:]
	}
	end := endOfBlock(text, start, column, true)
	return text[:start] + wantBlock(strings.Repeat(" ", column)+text[start:end], column, rows) + text[end:]
}

// endOfBlock returns the end of the last line, from that of start on, that is indented past column. With dashes, the
// items of a list may stand at the column itself.
func endOfBlock(text string, start, column int, dashes bool) (end int) {
	at := start
	for line := range strings.Lines(text[start:]) {
		body := strings.TrimLeft(line, " ")
		switch indent := len(line) - len(body); {
		case at != start && (strings.TrimSpace(body) == "" || body[0] == '#'):
		case at == start || indent > column || dashes && indent == column && strings.IndexByte("-]", body[0]) >= 0:
			end = at + len(strings.TrimSuffix(line, "\n"))
		default:
			return end
		}
		at += len(line)
	}
	return end
}

// endInBraces returns the position of the first of stops that is outside all quotes and brackets opened after start.
func endInBraces(text string, start int, stops string) int {
	depth, quote, last := 0, byte(0), byte(',')
	for at := start; at < len(text); at++ {
		c := text[at]
		switch {
		case quote == '"' && c == '\\', quote == '\'' && strings.HasPrefix(text[at:], "''"):
			at++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case (c == '"' || c == '\'') && strings.IndexByte(",:[{", last) >= 0:
			quote = c
		case depth == 0 && strings.IndexByte(stops, c) >= 0:
			return at
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if c != ' ' && c != '\n' {
			last = c
		}
	}
	return len(text)
}

// wantBlock returns what stands for old, which is a want key and its value, from the key on.
func wantBlock(old string, column int, rows []string) string {
	indent := "\n" + strings.Repeat(" ", column+2)
	var out strings.Builder
	if out.WriteString("want:"); len(rows) == 0 {
		out.WriteString(" []")
	}
	for _, t := range lexer.Tokenize(old) {
		if t.Type == token.CommentType && t.Position.Line == 1 {
			out.WriteString(" #" + t.Value)
		} else if t.Type == token.CommentType {
			out.WriteString(indent + "#" + t.Value)
		}
	}
	for _, row := range rows {
		out.WriteString(indent + "- " + row)
	}
	return out.String()
}
