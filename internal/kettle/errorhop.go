package kettle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// errorHop returns the settings and the target of the step's error hop, if it has one that is enabled.
func (s *step) errorHop() (*xmltree.Element, *node) {
	for _, e := range s.root.All("step_error_handling/error|transform_error_handling/error") {
		if s.node.is(e.Text("source_step|source_transform")) && e.Bool("is_enabled") {
			for _, next := range s.node.next {
				if next.is(e.Text("target_step|target_transform")) {
					return e, next
				}
			}
		}
	}
	return nil, nil
}

// prepareErrors has the steps that can fail keep going.
func (s *step) prepareErrors(t *translator, hop *xmltree.Element) {
	if s.caught == nil {
		safe := []string{"select", "drop", "rename", "copy", "constants", "pass", "discard", "rows", "generate", "sort", "absent"}
		s.caught = slices.DeleteFunc(slices.Clone(s.added), func(added *flowStep) bool { return slices.Contains(safe, added.kind) })
		if len(s.caught) > 1 {
			s.near(hop).refuse("an error hop", "an error hop is not supported with these options")
		}
	}
	if t.errorCode == "" {
		s.near(hop).refuse("an error hop", "an error hop is not supported on this type of step")
	}
	if percent := strings.TrimSpace(hop.Text("max_pct_errors")); percent != "" && percent != "0" && percent != "100" {
		s.near(hop).refuse("the error hop's max_pct_errors", "")
	}
	errors := Map{}
	if most := hop.Text("max_errors"); hasVariable(most) {
		errors = M("limit", s.expand(most))
	} else if n, _ := strconv.Atoi(strings.TrimSpace(most)); n > 0 {
		errors = M("limit", n)
	}
	for _, added := range s.caught {
		added.errors = Keep(errors)
	}
}

// errorRows turns rejects into Kettle's error rows: the row, then a count, a description, field names and a code.
func (s *step) errorRows(t *translator, hop *xmltree.Element) stream {
	s.stream = stream{fields: s.in.clone()}
	if s.rejected != nil {
		s.fields = s.rejected.clone()
	}
	for _, added := range s.caught {
		s.from = append(s.from, link{added, "errors"})
	}
	if s.onRejects != nil {
		s.onRejects()
	}
	named := func(option string, k kind) string {
		if name := hop.Text(option); name != "" {
			return s.fields.add(newField(s.now(name), k)).name
		}
		return ""
	}
	const message = "(error message)"
	count, description := named("nr_valuename", kInteger), named("descriptions_valuename", kString)
	fields, code := named("fields_valuename", kString), named("codes_valuename", kString)
	switch {
	case description == "":
		s.add("drop", []string{"error_step", "error_line", "error_message"})
	case count == "":
		s.add("drop", []string{"error_step", "error_line"})
		if description != "error_message" {
			s.add("rename", M("error_message", description))
		}
	default:
		s.add("drop", []string{"error_step", "error_line"})
		s.add("rename", M("error_message", message))
		s.add("constants", M(count, M("value", 1, "type", "integer")))
		s.add("copy", M("field", message, "to", description))
		s.add("drop", message)
		count = ""
	}
	rest := M(count, M("value", 1, "type", "integer"), fields, M("value", Null, "type", "string"), code, M("value", t.errorCode, "type", "string"))
	if rest = slices.DeleteFunc(rest, func(e entry) bool { return e.Key == "" }); len(rest) > 0 {
		s.add("constants", rest)
	}
	return s.stream
}
