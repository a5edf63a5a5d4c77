package kettle

import (
	"cmp"
	"fmt"

	"github.com/rowsmith/rowsmith/internal/lib/regex"
)

func init() {
	register(translator{types: []string{"RegexEval"}, stateless: true, errorCode: "REGEX001", translate: regexEval})
}

func regexEval(s *step) {
	subject, source, flags := s.operand(s.Text("matcher")).as(kString), s.Text("script"), ""
	for i, option := range []string{"caseinsensitive", "comment", "dotall", "multiline", "unicode", "unix"} {
		if s.Bool(option) {
			flags += "ixsmud"[i : i+1]
		}
	}
	if s.Bool("usevar") {
		source = s.now(source)
	}
	if flags != "" {
		source = "(?" + flags + ")" + source
	}
	lines := []string{
		"def text = " + subject.code,
		"def matcher = java.util.regex.Pattern.compile(" + s.pattern(source) + ").matcher(text ?: '')",
		"boolean matches = text && matcher.matches()",
	}
	replaces := s.Bool("replacefields")
	// place returns the field that is set, and the code for what it held before.
	place := func(f field) (field, string) {
		at := s.in.index(f.name)
		if !replaces || at < 0 && !s.in.open {
			f.name = s.create(f)
			return f, "null"
		}
		old := "null"
		if at >= 0 {
			f.name = s.in.list[at].name
			old = operand{groovyField(f.name), s.in.list[at]}.as(kString).exactly()
		}
		s.fields.set(f)
		return f, old
	}
	if name := s.now(s.Text("resultfieldname")); name != "" {
		f, _ := place(newField(name, kBoolean))
		lines = append(lines, assignment(f.name, "matches"))
	}
	groups := s.All("fields/field")
	if !s.Bool("allowcapturegroups") {
		groups = nil
	} else if pattern, err := regex.Compile(source, 0); err == nil && pattern.GroupCount() != len(groups) {
		s.refuse("groups that don't match the fields", "its regular expression has %d groups, for %d fields", pattern.GroupCount(), len(groups))
	}
	for i, e := range groups {
		f := s.readField(e)
		f.kind = cmp.Or(f.kind, kString)
		f, old := place(f)
		c := reading(f)
		c.Trim, c.NullIf, c.IfNull = f.trim, e.Text("nullif"), e.Text("ifnull")
		code := fmt.Sprintf("matches ? matcher.group(%d) : null", i+1)
		if old != "null" {
			code = call("nvl", code, old)
		}
		// A row with no text doesn't get the default.
		if code = (operand{code, f}).by(c).code; c.IfNull != "" {
			code = "text ? " + code + " : null"
		}
		lines = append(lines, assignment(f.name, code))
	}
	s.Ignore("fields")
	s.groovy(lines...)
}
