package kettle

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// The values of which a step's YAML is built.
type (
	// Map is a mapping that keeps its order.
	Map = yamltext.Map
	// List is a sequence.
	List = yamltext.List
	// Raw is text in which the flow fills in ${..}.
	Raw = yamltext.Raw
	// Code is a script.
	Code = yamltext.Code

	entry = yamltext.Entry
)

// Null is YAML's null.
var Null = yamltext.Null{}

// M returns the map of alternating keys and values, less those that are nil, false or empty.
func M(pairs ...any) Map { return yamltext.Of(pairs...) }

// Keep marks a value that M keeps even if it is false or empty.
func Keep(value any) any { return yamltext.Kept{Value: value} }

// site is the step or the job entry that is being translated, or the whole file.
type site struct {
	*xmltree.Element
	*file
	name, typeName string
	place          diag.Span
	comments       []string
}

func (f *file) site(e *xmltree.Element) *site {
	s := &site{Element: e, file: f, name: e.Text("name"), typeName: strings.TrimSpace(e.Text("type"))}
	if e != nil {
		s.place = e.At
	}
	return s
}

// Text is the element's, not the translation's.
func (s *site) Text(path string) string { return s.Element.Text(path) }

// near returns the site with another place for its gaps.
func (s *site) near(e *xmltree.Element) *site {
	moved := *s
	if e != nil {
		moved.place = e.At
	}
	return &moved
}

// refuse notes a gap. what is the same in every file that has it. Without a format, the report says that what is
// not supported.
func (s *site) refuse(what, format string, args ...any) {
	gap := Gap{Step: s.prefix() + s.name, Type: s.typeName, Missing: what, Detail: fmt.Sprintf(format, args...), At: s.place}
	if !slices.ContainsFunc(s.Gaps, func(g Gap) bool { return g.Step == gap.Step && g.reason() == gap.reason() }) {
		s.Gaps = append(s.Gaps, gap)
	}
}

// note adds a comment above the step.
func (s *site) note(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.comments, text) {
		s.comments = append(s.comments, text)
	}
}

// refuseUnread refuses each option that the translator didn't read.
func (s *site) refuseUnread() {
	var seen []string
	for _, option := range s.Unread() {
		if !slices.Contains(seen, option.Path) {
			seen = append(seen, option.Path)
			at := *s
			at.place = option.At
			shown := " = " + diag.Quote(option.Text)
			if isSecret(option.Path, option.Text) {
				shown, at.place = "", s.place
			}
			at.refuse("the option "+option.Path, "the option %s%s is not supported", option.Path, shown)
		}
	}
}

// reasons joins the gaps from a position on, for the step or the task that marks them.
func (s *site) reasons(from int) string {
	var reasons []string
	for _, gap := range s.Gaps[from:] {
		reasons = append(reasons, gap.reason())
	}
	return s.typeName + ": " + strings.Join(reasons, "; ")
}

// script puts a script in a file of its own, named for the flow and the step, and returns the keys that name it.
func (s *site) script(suffix, extension, code string) Map {
	words := strings.FieldsFunc(strings.ToLower(s.name+" "+suffix), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	slug := []rune(strings.Join(words, "-"))
	stem := s.stem + "." + string(slug[:min(len(slug), 48)])
	name := stem + "." + extension
	for n := 2; s.Files[name] != ""; n++ {
		name = fmt.Sprintf("%s-%d.%s", stem, n, extension)
	}
	s.Files[name] = strings.TrimRight(plainLines(code), "\n") + "\n"
	return M("file", name)
}

func plainLines(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
}
