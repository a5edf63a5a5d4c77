package kettle

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// scriptQuote returns text as a string in single quotes, which Groovy and JavaScript spell alike.
func scriptQuote(text string) string {
	var out strings.Builder
	out.WriteByte('\'')
	for _, r := range text {
		if i := strings.IndexRune("\\'\n\r\t", r); i >= 0 {
			out.WriteString(`\` + `\'nrt`[i:i+1])
		} else if unicode.IsPrint(r) {
			out.WriteRune(r)
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String() + "'"
}

func groovyField(name string) string { return "data[" + scriptQuote(name) + "]" }

// groovyText returns an expression for text with variables.
func (s *site) groovyText(text string) string { return s.joined(text, "options.get(%s)") }

// jsText returns an expression for text with variables.
func (s *site) jsText(text string) string { return s.joined(text, "getVariable(%s, '')") }

func (s *site) joined(text, get string) string {
	var parts []string
	for _, p := range s.pieces(text, required|asData) {
		if p.variable {
			parts = append(parts, fmt.Sprintf(get, scriptQuote(p.text)))
		} else {
			parts = append(parts, scriptQuote(p.text))
		}
	}
	if len(parts) > 1 {
		return "(" + strings.Join(parts, " + ") + ")"
	}
	return append(parts, "''")[0]
}

// jsMessage is jsText for text in which a variable that isn't set stays as it is written.
func (s *site) jsMessage(text string) string {
	var template strings.Builder
	pieces := s.pieces(text, asData)
	for _, p := range pieces {
		if p.variable {
			p.text = "${" + p.text + "}"
		}
		template.WriteString(p.text)
	}
	if slices.ContainsFunc(pieces, func(p piece) bool { return p.variable }) {
		return "resolveVariable(" + scriptQuote(template.String()) + ")"
	}
	return scriptQuote(template.String())
}
