package kettle

import (
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

// node is one of Kettle's steps, and the enabled hops that it has.
type node struct {
	element        *xmltree.Element
	name           string
	previous, next []*node
	// hopped says that it has a hop, even if that is disabled.
	hopped bool
	// received holds what each previous step sends it.
	received map[*node]stream
}

// graph returns the steps that Kettle would run, each after those that feed it, and each chain of them together.
func (f *file) graph() []*node {
	var nodes []*node
	named := map[string]*node{}
	for _, e := range f.root.All("step|transform") {
		n := &node{element: e, name: e.Text("name"), received: map[*node]stream{}}
		if key := strings.ToLower(n.name); named[key] == nil {
			nodes, named[key] = append(nodes, n), n
		} else {
			f.site(e).refuse("two steps with one name", "an earlier step has the same name")
		}
	}
	for _, hop := range f.root.All("order/hop") {
		from, to := f.end(named, hop, "from"), f.end(named, hop, "to")
		if from == nil || to == nil {
			continue
		}
		if from.hopped, to.hopped = true, true; hop.BoolOr("enabled", true) && !slices.Contains(from.next, to) {
			from.next, to.previous = append(from.next, to), append(to.previous, from)
		}
	}
	// Kettle runs a step with no hop at all if it is on the canvas, but not one whose hops are all disabled.
	nodes = slices.DeleteFunc(nodes, func(n *node) bool {
		return len(n.next)+len(n.previous) == 0 && (n.hopped || !f.hop && !n.element.BoolOr("GUI/draw", true))
	})
	// Kettle runs an ExecSQL step's statements as it starts, before any other step looks at the database.
	first := func(n *node) int {
		return map[bool]int{true: -1}[len(n.previous) == 0 && strings.EqualFold(n.element.Text("type"), "ExecSQL")]
	}
	slices.SortStableFunc(nodes, func(a, b *node) int { return first(a) - first(b) })
	return f.sort(nodes)
}

// end returns the step at one end of a hop. One that isn't in the file may be shared.
func (f *file) end(named map[string]*node, hop *xmltree.Element, side string) *node {
	name := hop.Text(side)
	n := named[strings.ToLower(name)]
	if n == nil && name != "" && hop.BoolOr("enabled", true) {
		f.site(nil).near(hop).refuse("a hop to a step that isn't there", "a hop names the step %s, which isn't in the file", diag.Quote(name))
	}
	return n
}

func (f *file) sort(nodes []*node) (sorted []*node) {
	waiting := map[*node]int{}
	var ready []*node
	for _, n := range slices.Backward(nodes) {
		if waiting[n] = len(n.previous); waiting[n] == 0 {
			ready = append(ready, n)
		}
	}
	for len(ready) > 0 {
		n := ready[len(ready)-1]
		sorted, ready = append(sorted, n), ready[:len(ready)-1]
		for _, next := range slices.Backward(n.next) {
			if waiting[next]--; waiting[next] == 0 {
				ready = append(ready, next)
			}
		}
	}
	if i := slices.IndexFunc(nodes, func(n *node) bool { return waiting[n] > 0 }); i >= 0 {
		f.site(nodes[i].element).refuse("a loop of hops", "it is in or after a loop of hops")
	}
	return sorted
}

func (n *node) is(name string) bool { return strings.EqualFold(n.name, name) }
