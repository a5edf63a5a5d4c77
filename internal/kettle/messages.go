package kettle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

func init() {
	register(translator{types: []string{"WriteToLog"}, stateless: true, anyFields: true, translate: writeToLog})
	register(translator{types: []string{"Abort"}, stateless: true, anyFields: true, translate: abort})
}

func writeToLog(s *step) {
	level := strings.TrimPrefix(strings.ToLower(s.Text("loglevel")), "log_level_")
	code := map[string]string{"": "b", "error": "e", "minimal": "m", "basic": "b", "detailed": "l", "debug": "d", "rowlevel": "r"}[level]
	names := []string{}
	for _, e := range s.listedFields() {
		if name := s.field(e.Text("name")).name; !containsFold(names, name) {
			names = append(names, name)
		}
	}
	label, start := "", ""
	if s.Bool("displayHeader") {
		label = "rowMeta.getValueMeta(i).getName() + ' = ' + "
	}
	if message := s.Text("logmessage"); strings.TrimSpace(message) != "" {
		start = s.jsMessage(plainLines(message))
	}
	most, limited := s.Int("limitRowsNumber", 0), s.Bool("limitRows")
	if code == "" {
		return
	}
	s.aside(func() {
		if limited {
			s.add("limit", max(most, 1))
		}
		if len(names) > 0 {
			s.add("select", names)
		} else if names = s.fields.names(); s.fields.open {
			names = append(names, "*")
		}
		changes := make([]change, len(names))
		for i, name := range names {
			changes[i] = s.asText(name)
		}
		s.convert(changes...)
		s.add("javascript", M("code", Code(fmt.Sprintf(
			"var lines = [%s];\nfor (var i = 0; i < rowMeta.size(); i++) lines.push(%srow[i]);\nwriteToLog('%s', lines.join('\\n'));\n", start, label, code))))
	})
	s.leaveIfLast()
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// asText returns the change that gives a field's text, by its own mask.
func (s *step) asText(name string) change {
	f := newField(name, unknown)
	if name != "*" {
		f = s.field(name)
	}
	return conversion(f, newField(f.name, kString))
}

func abort(s *step) {
	s.Ignore("always_log_rows")
	message := s.jsMessage(cmp.Or(strings.TrimSpace(plainLines(s.Text("message"))), "a row reached this step"))
	withError := s.BoolOr("abort_with_error", true)
	if option := s.Text("abort_option"); option != "" {
		withError = strings.EqualFold(option, "ABORT_WITH_ERROR")
	}
	past := "true"
	if threshold := strings.TrimSpace(s.Text("row_threshold")); hasVariable(threshold) {
		past = "getProcessCount('r') > str2num(" + s.jsText(threshold) + ")"
	} else if most := s.Int("row_threshold", 0); most > 0 {
		past = fmt.Sprintf("getProcessCount('r') > %d", most)
	}
	code := "throw " + message + ";"
	if !withError {
		code = "{ writeToLog('e', " + message + "); trans_Status = ABORT_TRANSFORMATION; }"
	}
	if past != "true" || !withError {
		code = "if (" + past + ") " + code
	}
	if !withError {
		code = "trans_Status = CONTINUE_TRANSFORMATION;\n" + code + "\n"
	}
	s.add("javascript", M("code", Code(code)))
}
