package kettle

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// outcome is a set of the ways in which an entry can end.
type outcome uint8

const (
	success outcome = 1 << iota
	failure
)

// jobEntry is one of a job's entries, and the enabled hops from it.
type jobEntry struct {
	element *xmltree.Element
	name    string
	hops    []jobHop
	// active says that the walk is within it.
	active bool
}

type jobHop struct {
	to *jobEntry
	on outcome
}

// task is a task of the job. Kettle runs an entry once for each hop that reaches it, so an entry can have several.
type task struct {
	name     string
	keys     Map
	comments []string
	// after holds the tasks that start it, by how they must end.
	after   [success | failure + 1][]string
	mayFail bool
}

// branch holds the tasks of a part of the job in which each entry can be reached at most once.
type branch map[*jobEntry]*task

// walk follows a job's hops as Kettle does, depth first.
type walk struct {
	*file
	tasks []*task
	taken map[string]bool
	// waiting counts the hops that Kettle would follow once the present one has ended.
	waiting, steps int
}

// tasks translates a job.
func (f *file) tasks() (list List) {
	f.refuseSettings()
	f.runLog(nil)
	start := f.entries()
	f.noteChildren(f, map[string]bool{})
	w := &walk{file: f, taken: map[string]bool{}}
	for _, gap := range f.Gaps {
		w.tasks = append(w.tasks, &task{name: unique("unsupported", w.taken), keys: M("unsupported", gap.String())})
	}
	if start != nil {
		w.follow(start, nil, success, branch{})
	}
	for _, t := range w.tasks {
		m := append(Map{yamltext.Entry{Key: "name", Value: t.name, Comments: t.comments}}, t.keys...)
		succeeded := "after_any"
		if len(t.after[success]) == 1 && len(t.after[failure])+len(t.after[success|failure]) == 0 {
			succeeded = "after"
		}
		list = append(list, append(m, M(succeeded, t.after[success], "on_failure", t.after[failure], "after_end", t.after[success|failure], "may_fail", t.mayFail)...))
	}
	if len(list) == 0 {
		return List{M("pass", true)}
	}
	return list
}

// entries links the entries by their hops, and returns the one at which the job starts.
func (f *file) entries() (start *jobEntry) {
	named := map[string]*jobEntry{}
	for _, e := range f.root.All("entries/entry|actions/action") {
		entry := &jobEntry{element: e, name: e.Text("name")}
		named[strings.ToLower(entry.name)+"\n"+nonZero(e.Text("nr"))] = entry
		if f.noteAssignments(e); strings.EqualFold(e.Text("type"), "SPECIAL") && (e.Bool("start") || f.hop && !e.Bool("dummy")) && start == nil {
			start = entry
			if e.Bool("repeat") || e.Int("schedulerType", 0) != 0 {
				f.site(e).refuse("a schedule", "a job that repeats or waits for a time is not supported; start it from a scheduler")
			}
		}
	}
	for _, hop := range f.root.All("hops/hop") {
		from := named[strings.ToLower(hop.Text("from"))+"\n"+nonZero(hop.Text("from_nr"))]
		to := named[strings.ToLower(hop.Text("to"))+"\n"+nonZero(hop.Text("to_nr"))]
		switch {
		case !hop.BoolOr("enabled", true):
		case from == nil || to == nil:
			f.site(nil).near(hop).refuse("a hop to a step that isn't there", "a hop names an entry that isn't in the file")
		case hop.Bool("unconditional") || from == start:
			from.hops = append(from.hops, jobHop{to, success | failure})
		case hop.BoolOr("evaluation", true):
			from.hops = append(from.hops, jobHop{to, success})
		default:
			from.hops = append(from.hops, jobHop{to, failure})
		}
	}
	if start == nil {
		f.site(nil).refuse("a job with no start", "the job has no start entry")
	}
	return start
}

func nonZero(number string) string { return strings.TrimLeft(strings.TrimSpace(number), "0") }

// follow takes the hops from an entry, whose result is that of a task, or of none at the start. It reports whether
// a failure leads to another task, which then decides how the job ends.
func (w *walk) follow(from *jobEntry, last *task, possible outcome, b branch) (handled bool) {
	hops := slices.DeleteFunc(slices.Clone(from.hops), func(h jobHop) bool { return h.on&possible == 0 })
	from.active = true
	for i, hop := range hops {
		on := hop.on & possible
		together := func(other jobHop) bool { return other.on&on != 0 }
		within, later := b, 0
		if slices.ContainsFunc(hops[i+1:], together) {
			within, later = branch{}, 1
		} else if slices.ContainsFunc(hops[:i], together) {
			within = branch{}
		}
		w.waiting += later
		handled = w.arrive(hop.to, last, on, within) && on&failure != 0 || handled
		w.waiting -= later
	}
	from.active = false
	return handled
}

// arrive reaches an entry when a task ends in one of some ways, and reports whether a task runs then.
func (w *walk) arrive(e *jobEntry, last *task, on outcome, b branch) bool {
	const mostSteps = 5000
	s := w.site(e.element)
	before := len(w.Gaps)
	isDummy := strings.EqualFold(s.typeName, "DUMMY") || strings.EqualFold(s.typeName, "SPECIAL")
	t := b[e]
	switch w.steps++; {
	case w.steps > mostSteps+1:
		return true
	case w.steps > mostSteps:
		s.refuse("a job with too many paths", "the job has more than %d paths", mostSteps)
		t = w.add(s, nil, before)
	case e.active:
		s.refuse("a loop of hops", "hops lead back to it, and loops are not supported")
		t = w.add(s, nil, before)
	case isDummy:
		// It leaves the result as it is.
		return w.follow(e, last, on, b) || on == success
	case t == nil:
		keys, possible := s.entry()
		if possible == failure && w.waiting > 0 {
			s.refuse("an abort before another branch", "it would stop the branches that follow it, which is not supported")
		}
		t = w.add(s, keys, before)
		if b[e] = t; possible != failure {
			t.mayFail = w.follow(e, t, possible, b)
		}
	}
	if last != nil && !slices.Contains(t.after[on], last.name) {
		t.after[on] = append(t.after[on], last.name)
	}
	return true
}

func (w *walk) add(s *site, keys Map, gapsBefore int) *task {
	t := &task{name: unique(strings.TrimSpace(s.name), w.taken), keys: keys, comments: s.comments}
	if len(w.Gaps) > gapsBefore {
		t.keys = M("unsupported", s.reasons(gapsBefore))
	} else if slices.ContainsFunc(w.Gaps, func(g Gap) bool { return g.Step == s.name }) {
		t.keys = M("unsupported", s.typeName+": as above")
	}
	w.tasks = append(w.tasks, t)
	return t
}
