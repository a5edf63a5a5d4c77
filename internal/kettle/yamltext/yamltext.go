// Package yamltext writes a flow file as a person would: keys in order, short values on one line, scripts as blocks.
package yamltext

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// A value is one of these types, an int, a bool, a []string, a fmt.Stringer or a string. In the last three, ${ is
// escaped, so that the flow takes them as they are.
type (
	// Map is a mapping that keeps its order.
	Map []Entry
	// List is a sequence.
	List []any
	// Raw is text in which the flow fills in ${..}.
	Raw string
	// Code is a script, in which nothing is filled in.
	Code string
	// Null is YAML's null.
	Null struct{}
	// Kept is a value that is written even if it is empty or false.
	Kept struct{ Value any }
)

// Entry is a key, its value, and any comments above it.
type Entry struct {
	Key      string
	Value    any
	Comments []string
}

// Of returns the map of alternating keys and values.
func Of(pairs ...any) Map {
	m := Map{}
	for i := 0; i < len(pairs); i += 2 {
		m = m.Set(pairs[i].(string), pairs[i+1])
	}
	return m
}

// Set returns the map with a key added or changed, unless the value is nil, false or empty.
func (m Map) Set(key string, value any) Map {
	if isEmpty(value) {
		return m
	}
	if i := slices.IndexFunc(m, func(e Entry) bool { return e.Key == key }); i >= 0 {
		m[i].Value = value
		return m
	}
	return append(m, Entry{Key: key, Value: value})
}

func isEmpty(value any) bool {
	switch v := value.(type) {
	case Map:
		return len(v) == 0
	case List:
		return len(v) == 0
	case []string:
		return len(v) == 0
	}
	return value == nil || value == false || value == "" || value == Raw("") || value == Code("")
}

// Escape returns text that a flow takes as it is.
func Escape(text string) Raw { return Raw(strings.ReplaceAll(text, "${", "$${")) }

// plain reduces a value to a Map, a List, a Raw, or the text of any other scalar as a word.
func plain(value any) any {
	switch v := value.(type) {
	case Kept:
		return plain(v.Value)
	case Map, List, Raw:
		return v
	case []string:
		list := make(List, len(v))
		for i, item := range v {
			list[i] = item
		}
		return list
	case string:
		return Escape(v)
	case Code:
		return Raw(v)
	case nil, Null:
		return word("null")
	case fmt.Stringer:
		return Escape(v.String())
	}
	return word(fmt.Sprint(value))
}

type word string

const width = 120

// Text returns the document of a map.
func Text(document Map) string {
	var out strings.Builder
	writeMap(&out, document, "", "", true)
	return out.String()
}

// writeMap writes entries on lines of their own. The first starts with lead, and the others with indent.
func writeMap(out *strings.Builder, m Map, lead, indent string, top bool) {
	for _, e := range m {
		for _, comment := range e.Comments {
			for line := range strings.FieldsFuncSeq(comment, func(r rune) bool { return !unicode.IsGraphic(r) && r != '\t' }) {
				fmt.Fprintf(out, "%s# %s\n", lead[:len(lead)-len(strings.TrimLeft(lead, " "))], strings.TrimSpace(line))
			}
		}
		start := lead + scalar(string(Escape(e.Key)), true) + ":"
		out.WriteString(start)
		lead = indent
		value := plain(e.Value)
		if text, ok := value.(Raw); ok && fitsBlock(string(text)) {
			writeBlock(out, string(text), indent+"  ")
			continue
		}
		line, isScalar := inline(value, false)
		if isScalar || isEmpty(value) || !top && len(start)+len(line) < width && !strings.Contains(line, `\n`) {
			out.WriteString(" " + line + "\n")
			continue
		}
		out.WriteString("\n")
		if inner, ok := value.(Map); ok {
			writeMap(out, inner, indent+"  ", indent+"  ", false)
		} else {
			writeList(out, value.(List), indent+"  ", top)
		}
	}
}

func writeList(out *strings.Builder, list List, indent string, top bool) {
	for _, item := range list {
		line, _ := inline(item, false)
		if m, ok := plain(item).(Map); ok && len(m) > 0 && (top || len(indent)+len(line) >= width || strings.Contains(line, `\n`)) {
			writeMap(out, m, indent+"- ", indent+"  ", false)
		} else {
			out.WriteString(indent + "- " + line + "\n")
		}
	}
}

func inline(value any, nested bool) (line string, isScalar bool) {
	var parts []string
	switch v := plain(value).(type) {
	case Map:
		for _, e := range v {
			text, _ := inline(e.Value, true)
			parts = append(parts, scalar(string(Escape(e.Key)), true)+": "+text)
		}
		return "{" + strings.Join(parts, ", ") + "}", false
	case List:
		for _, item := range v {
			text, _ := inline(item, true)
			parts = append(parts, text)
		}
		return "[" + strings.Join(parts, ", ") + "]", false
	case Raw:
		return scalar(string(v), nested), true
	default:
		return string(v.(word)), true
	}
}

var bare = sync.OnceValues(func() (nested, alone *regexp.Regexp) {
	return regexp.MustCompile(`^[\pL_/]([\pL\pN_./() -]*[\pL\pN_./)])?$`), regexp.MustCompile(`^[\pL_/$]([\pL\pN_./()${}, -]*[\pL\pN_./)}])?$`)
})

// scalar quotes any text that YAML might take for something else.
func scalar(text string, nested bool) string {
	pattern, alone := bare()
	if !nested {
		pattern = alone
	}
	switch lower := strings.ToLower(text); {
	case pattern.MatchString(text) && !strings.Contains(text, " -") && lower != "null" && lower != "true" && lower != "false":
		return text
	case strings.ContainsAny(text, `"\`) && !strings.ContainsFunc(text, func(r rune) bool { return r == '\'' || !strconv.IsPrint(r) }):
		return "'" + text + "'"
	}
	return strconv.Quote(text)
}

// fitsBlock reports whether text has several lines, and comes back unchanged from a literal block.
func fitsBlock(text string) bool {
	body := strings.TrimSuffix(text, "\n")
	return strings.Contains(body, "\n") && body == strings.TrimSpace(body) &&
		!strings.ContainsFunc(body, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsGraphic(r) })
}

func writeBlock(out *strings.Builder, text, indent string) {
	body, closed := strings.CutSuffix(text, "\n")
	if out.WriteString(" |"); !closed {
		out.WriteString("-")
	}
	for line := range strings.SplitSeq(body, "\n") {
		if out.WriteString("\n"); line != "" {
			out.WriteString(indent + line)
		}
	}
	out.WriteString("\n")
}
