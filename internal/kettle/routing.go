package kettle

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"FilterRows"}, stateless: true, translate: filterRows})
	register(translator{types: []string{"SwitchCase"}, stateless: true, translate: switchCase})
	register(translator{types: []string{"Append"}, separate: true, translate: appendStreams})
}

func (t test) spec() Map { return M("groovy", Code(t.code)) }

func filterRows(s *step) {
	// Here alone, Kettle doesn't let an earlier descending sort turn its comparisons round.
	for i := range s.fields.list {
		s.fields.list[i].descending = false
	}
	t := s.condition(s.Child("compare/condition"))
	s.fields = s.in.clone()
	yes, no := s.Text("send_true_to"), s.Text("send_false_to")
	switch isNamed := func(name string) bool { return name != "" && s.hasStep(name) }; {
	case !isNamed(yes) && !isNamed(no):
		s.add("filter", t.spec())
	case strings.EqualFold(yes, no):
		s.send(yes, s.add("pass", Map{}))
	case !s.leadsTo(no):
		s.send(yes, s.add("filter", t.spec()))
	case !s.leadsTo(yes):
		s.send(no, s.add("filter", t.not().spec()))
	default:
		route := s.add("route", M("cases", M("true", t.spec()), "otherwise", "false"))
		s.send(yes, route.outlet("true"))
		s.send(no, route.outlet("false"))
	}
}

func (s *step) leadsTo(name string) bool {
	return slices.ContainsFunc(s.outputs, func(output string) bool { return strings.EqualFold(output, name) })
}

// siblings returns the elements of all the file's steps.
func (s *step) siblings() []*xmltree.Element { return s.root.All("step|transform") }

func (s *step) hasStep(name string) bool {
	return slices.ContainsFunc(s.siblings(), func(e *xmltree.Element) bool { return strings.EqualFold(e.Text("name"), name) })
}

// switchCase makes an outlet for each set of targets, so that the rows of several values keep their order.
func switchCase(s *step) {
	f := newField(s.Text("fieldname"), cmp.Or(s.kind(s.Text("case_value_type")), kString))
	f.mask, f.decimal, f.group = s.Text("case_value_format"), s.Text("case_value_decimal"), s.Text("case_value_group")
	subject, contains := s.operand(f.name).as(f.kind), s.Bool("use_contains")
	subject.caseInsensitive, subject.descending = false, false
	if contains && f.kind != kString {
		s.refuse("use_contains with values that aren't text", "")
	}
	var tests []test
	var targets [][]string
	for _, e := range s.All("cases/case") {
		wanted, target := s.constant(f, e.Text("value")), e.Text("target_step|target_transform")
		t := compared(subject, "=", wanted.operand(), true)
		if wanted.IsNull() {
			t = subject.isNull()
		} else if contains {
			t = subject.isNotNull().joined("&&", test{code: subject.code + ".contains(" + wanted.operand().code + ")"})
		}
		if !s.leadsTo(target) {
			s.refuse("a case with no target", "no hop leads to the target of the case %s", diag.Quote(e.Text("value")))
		}
		if i := slices.Index(tests, t); i < 0 {
			tests, targets = append(tests, t), append(targets, []string{target})
		} else if !slices.Contains(targets[i], target) {
			targets[i] = append(targets[i], target)
		}
	}
	s.route(tests, targets, s.Text("default_target_step|default_target_transform"), contains)
}

// route sends each row to the targets of the first test that is true. overlaps says that several may be.
func (s *step) route(tests []test, targets [][]string, fallback string, overlaps bool) {
	var outlets [][]string
	place := func(names []string) int {
		return slices.IndexFunc(outlets, func(outlet []string) bool { return slices.Equal(outlet, names) })
	}
	for _, names := range targets {
		if place(names) < 0 && !slices.Equal(names, []string{fallback}) {
			outlets = append(outlets, names)
		}
	}
	if len(outlets) == 0 {
		s.send(fallback, s.add("pass", Map{}))
		return
	}
	outlets = append(outlets, []string{fallback})
	if all := slices.Sorted(slices.Values(slices.Concat(outlets...))); len(slices.Compact(all)) < len(all) {
		s.filterEach(tests, targets, fallback, overlaps)
		return
	}
	conditions, cases, taken := make([]test, len(outlets)), Map{}, map[string]bool{"errors": true}
	for i, t := range tests {
		at := place(targets[i])
		for earlier := range i {
			if overlaps && place(targets[earlier]) > at {
				t = t.joined("&&", tests[earlier].not())
			}
		}
		if conditions[at].code != "" {
			t = conditions[at].joined("||", t)
		}
		conditions[at] = t
	}
	names := make([]string, len(outlets))
	for i, outlet := range outlets {
		if names[i] = unique(cmp.Or(strings.Join(outlet, " and "), "otherwise"), taken); i < len(outlets)-1 {
			cases = cases.Set(names[i], conditions[i].spec())
		}
	}
	route := s.add("route", M("cases", cases, "otherwise", names[len(names)-1]))
	for i, outlet := range outlets {
		for _, target := range outlet {
			s.send(target, route.outlet(names[i]))
		}
	}
}

// filterEach is route for targets that share rows.
func (s *step) filterEach(tests []test, targets [][]string, fallback string, overlaps bool) {
	for _, target := range s.outputs {
		wanted, none := test{code: "false"}, test{code: "true"}
		either := func(t test) {
			if wanted.code != "false" {
				t = wanted.joined("||", t)
			}
			wanted = t
		}
		for i, t := range tests {
			if slices.Contains(targets[i], target) && overlaps && i > 0 {
				either(none.joined("&&", t))
			} else if slices.Contains(targets[i], target) {
				either(t)
			}
			if none = none.joined("&&", t.not()); i == 0 {
				none = t.not()
			}
		}
		if target == fallback {
			either(none)
		}
		s.aside(func() { s.send(target, s.add("filter", wanted.spec())) })
	}
}

func appendStreams(s *step) {
	head, tail := s.Text("head_name"), s.Text("tail_name")
	s.inputs = []input{{head, s.info(head)}, {tail, s.info(tail)}}
	s.merge(false)
}
