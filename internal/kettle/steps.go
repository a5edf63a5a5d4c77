package kettle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// steps translates a transformation.
func (f *file) steps() Map {
	f.refuseSettings()
	f.taken = map[string]bool{}
	whole := slices.Clone(f.Gaps)
	all, named := f.flowSteps()
	for _, prelude := range slices.Backward(f.preludes) {
		start := &flowStep{name: unique("connect", f.taken), kind: "generate", spec: M("count", 1)}
		all = append([]*flowStep{start, {name: unique(start.name+": execute", f.taken), kind: "execute", spec: prelude, from: []link{{step: start}}}}, all...)
	}
	before := len(f.Gaps)
	logs := f.runLog(named)
	for _, gap := range append(whole, f.Gaps[before:]...) {
		all = append(all, &flowStep{name: unique("unsupported", f.taken), kind: "unsupported", spec: gap.String()})
	}
	if len(all) == 0 {
		all = append(all, &flowStep{name: "nothing", kind: "rows", spec: List{}})
	}
	return M("steps", render(withDiscards(all, f.taken)), "run_log", logs)
}

// flowSteps translates the steps of the file, or of the mapping that it is within, and lists those that have Kettle's names.
func (f *file) flowSteps() (all []*flowStep, named []string) {
	before := len(f.Gaps)
	nodes := f.graph()
	for _, n := range nodes {
		f.taken[f.prefix()+n.name] = true
	}
	for _, gap := range f.Gaps[before:] {
		all = append(all, &flowStep{name: unique("unsupported", f.taken), kind: "unsupported", spec: gap.String()})
	}
	var left []string
	for _, n := range nodes {
		s, name := &step{site: f.site(n.element), node: n}, f.prefix()+n.name
		own := s.translate()
		if len(s.added) == 0 {
			left = append(left, fmt.Sprintf("The step %s is left out, as no rows reach it.", diag.Quote(name)))
			continue
		}
		for i, added := range s.added {
			if added.name == "" && i == own-1 && n.name != "" {
				added.name, named = name, append(named, name)
			} else if added.name == "" {
				added.name = unique(strings.TrimPrefix(name+": "+added.kind, ": "), f.taken)
			}
		}
		s.added[0].comments, left = slices.Concat(left, s.comments, s.added[0].comments), nil
		all = append(all, s.added...)
	}
	if len(all) > 0 {
		all[0].comments = append(left, all[0].comments...)
	}
	return all, named
}

func unique(stem string, taken map[string]bool) string {
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprintf("%s %d", stem, n)
	}
	taken[name] = true
	return name
}

// refuseSettings refuses the settings of a whole file that would change what it does.
func (f *file) refuseSettings() {
	for _, name := range []string{"EMPTY_STRING_DIFFERS_FROM_NULL", "LENIENT_STRING_TO_NUMBER_CONVERSION", "DEFAULT_INTEGER_FORMAT",
		"DEFAULT_NUMBER_FORMAT", "DEFAULT_BIGNUMBER_FORMAT", "DEFAULT_DATE_FORMAT", "DEFAULT_TIMESTAMP_FORMAT",
		"AGGREGATION_ALL_NULLS_ARE_ZERO", "AGGREGATION_MIN_NULL_IS_VALUED"} {
		if name = "KETTLE_" + name; f.hop {
			name = strings.Replace(name, "KETTLE", "HOP", 1)
		}
		if strings.HasSuffix(name, "FROM_NULL") && !f.mindsEmptyText() {
			continue
		}
		if value := cmp.Or(f.options.Given[name], f.around.variables[name]); value != "" && !strings.EqualFold(value, "N") {
			f.site(nil).refuse("the setting "+name, "")
		}
	}
}

// mindsEmptyText reports whether the file has a step that treats empty text as null.
func (f *file) mindsEmptyText() bool {
	indifferent := []string{"GetVariable", "SetVariable", "SystemInfo", "WriteToLog", "Abort", "Dummy", "TableInput", "RowGenerator"}
	return slices.ContainsFunc(f.root.All("step|transform"), func(e *xmltree.Element) bool {
		isPlainScript := e.Text("type") == "ScriptValueMod" && !e.BoolOr("compatible", !f.hop)
		return !isPlainScript && !containsFold(indifferent, e.Text("type"))
	})
}

// translate adds the step's own steps, which it counts, and then those that its hops need.
func (s *step) translate() (own int) {
	before := len(s.Gaps)
	t := translators[strings.ToLower(s.typeName)]
	known := t != nil
	if !known {
		t = &translator{role: either, separate: true, stateless: true}
	}
	errorHop, errorTarget := s.errorHop()
	for _, next := range s.node.next {
		if next != errorTarget {
			s.outputs = append(s.outputs, next.name)
		}
	}
	s.gatherInputs(t)
	if !s.fed && (t.role == transform && len(s.node.received) == 0 || t.role == either && len(s.node.previous) > 0 && len(s.node.received) == 0) {
		return 0
	}
	s.note("%s", s.Text("description"))
	if known {
		t.translate(s)
		s.checkCopies(t)
		s.Ignore("distribute", "GUI", "attributes", "loadbalance", "remotesteps", "cluster_schema", "target_step_partitioning",
			"target_transform_partitioning")
		s.refuseUnread()
	} else {
		s.refuse("the step type "+s.typeName, "")
		s.fields = &layout{}
		for _, in := range s.inputs {
			s.from = append(s.from, in.from...)
		}
	}
	if errorTarget != nil && known {
		s.prepareErrors(t, errorHop)
	}
	if len(s.Gaps) > before {
		s.add("unsupported", s.reasons(before))
		s.fields.open = true
	} else if len(s.added) == 0 && len(s.from) > 0 {
		s.add("pass", Map{})
	}
	own = len(s.added)
	if !s.routed && len(s.from) > 0 {
		s.deliver(known)
	}
	if errorTarget != nil && len(s.Gaps) > before {
		errorTarget.received[s.node] = stream{from: s.from, fields: &layout{open: true}}
	} else if errorTarget != nil && len(s.caught) > 0 {
		errorTarget.received[s.node] = s.errorRows(t, errorHop)
	}
	return own
}

func (s *step) gatherInputs(t *translator) {
	for _, previous := range s.node.previous {
		rows, ok := s.node.received[previous]
		if ok && !slices.ContainsFunc(t.info, func(option string) bool { return previous.is(s.Text(option)) }) {
			s.inputs = append(s.inputs, input{previous.name, rows.clone()})
		}
	}
	s.fed, s.fields = len(s.inputs) > 0, &layout{}
	switch {
	case t.role == source || t.separate:
	case s.fed:
		s.merge(t.anyFields && len(s.outputs) == 0)
	case t.role == transform && len(s.node.received) > 0:
		s.refuse("a step with no main input", "no rows reach its main input")
		s.fields.open = true
	}
	s.in = s.fields.clone()
}

// merge makes one stream of the inputs. Kettle takes the first one's names for the fields of all, place by place.
func (s *step) merge(anyFields bool) {
	s.stream = s.inputs[0].clone()
	for _, in := range s.inputs[1:] {
		for _, l := range in.from {
			if slices.Contains(s.from, l) {
				l = s.twin(l)
			}
			s.from = append(slices.Clip(s.from), l)
		}
		ours, theirs := s.fields, in.fields
		shared := min(len(ours.list), len(theirs.list))
		sameNames := slices.EqualFunc(ours.list[:shared], theirs.list[:shared], func(a, b field) bool { return strings.EqualFold(a.name, b.name) })
		switch {
		case !ours.open && !theirs.open && sameNames:
			ours.list = append(ours.list, theirs.list[shared:]...)
		case anyFields:
			s.fields, s.byPosition = &layout{open: true}, false
			continue
		case ours.open || theirs.open || len(ours.list) == len(theirs.list):
			s.byPosition = true
		default:
			s.refuse("inputs with different fields", "the rows of %s have %d fields, but those of %s have %d",
				diag.Quote(s.inputs[0].name), len(ours.list), diag.Quote(in.name), len(theirs.list))
		}
		for i := range ours.list {
			f := &ours.list[i]
			var other field
			if j := theirs.index(f.name); j >= 0 && (ours.open || theirs.open) {
				other = theirs.list[j]
			} else if !ours.open && !theirs.open && i < len(theirs.list) {
				other = theirs.list[i]
			}
			if f.lazy, f.mayBeEmpty = f.lazy && other.lazy, f.mayBeEmpty || other.mayBeEmpty; other.kind.Column() != f.kind.Column() {
				f.kind = unknown
			}
		}
	}
}

// twin returns another link with the same rows, since a step can't take one link twice.
func (s *step) twin(l link) (other link) {
	s.aside(func() {
		s.stream = s.at(l)
		other = s.add("pass", Map{})
	})
	return other
}

func (s *step) checkCopies(t *translator) {
	copies, method := strings.TrimSpace(s.Text("copies")), s.Text("partitioning/method")
	s.Ignore("partitioning")
	switch {
	case t.stateless && s.fed || s.independent:
	case method != "" && !strings.EqualFold(method, "none"):
		s.refuse("partitioning", "partitions of this type of step are not supported")
	case hasVariable(copies) && s.now(copies) == "1":
	case copies != "" && copies != "1":
		s.refuse("several copies", "it runs as %s copies, each of which would see only some of the rows", copies)
	}
}

// deliver sends the stream to the next steps: all of it to each, or its rows in turn.
func (s *step) deliver(known bool) {
	rows := s.stream
	inTurn := known && len(s.outputs) > 1 && s.BoolOr("distribute", true)
	for i, name := range s.outputs {
		if s.stream = rows; inTurn {
			s.add("filter", M("javascript", Code(fmt.Sprintf("getProcessCount('r') %% %d == %d", len(s.outputs), (i+1)%len(s.outputs)))))
		}
		next := s.node.next[slices.IndexFunc(s.node.next, func(n *node) bool { return n.name == name })]
		next.received[s.node] = s.clone()
	}
	s.stream = rows
}
