package flow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

const maxSteps = 2000

// Link names the steps that have no name, and finds each step's inputs. ParseDocument calls it; a flow that is
// built in memory needs it too.
func (f *Flow) Link() error {
	if len(f.Steps) > maxSteps {
		return diag.Errorf(f.Steps[maxSteps].At, "the flow has more than %d steps", maxSteps)
	}
	named, err := f.nameSteps()
	if err != nil {
		return err
	}
	for i, s := range f.Steps {
		if script := s.Script(); script != nil && (script.File.Value == "") == (script.Code.Source == nil) {
			return diag.Errorf(s.At, "a script is given by either file or code")
		}
		if spec, ok := s.Spec().(checker); ok {
			if err := spec.check(s.At); err != nil {
				return err
			}
		}
		if err := s.link(f.Steps[:i], named); err != nil {
			return err
		}
		if err := s.checkOrdering(); err != nil {
			return err
		}
	}
	return nil
}

func (f *Flow) nameSteps() (map[string]*Step, error) {
	names := make([]*Text, len(f.Steps))
	for i, s := range f.Steps {
		names[i] = &s.Name
	}
	err := nameAll("steps", names, func(i int) Text {
		s := f.Steps[i]
		if script := s.Script(); script != nil && script.File.Value != "" {
			return Text{stemOf(script.File.Value), s.At}
		}
		return Text{s.Kind(), s.At}
	})
	named := map[string]*Step{}
	for _, s := range f.Steps {
		named[s.Name.Value] = s
	}
	return named, err
}

func refuseTwins(what string, names []*Text) error {
	taken := map[string]bool{}
	for _, name := range names {
		if name.Value != "" && taken[name.Value] {
			return diag.Errorf(name.At, "two %s are called %s", what, diag.Quote(name.Value))
		}
		taken[name.Value] = true
	}
	return nil
}

// nameAll refuses a name that is given twice, and fills each empty one from its stem, numbered if that is taken.
func nameAll(what string, names []*Text, stem func(i int) Text) error {
	if err := refuseTwins(what, names); err != nil {
		return err
	}
	// taken holds the last number that has been tried after each name.
	taken := map[string]int{}
	for _, name := range names {
		taken[name.Value] = 1
	}
	for i, name := range names {
		if name.Value != "" {
			continue
		}
		first := stem(i)
		for *name = first; taken[name.Value] > 0; {
			taken[first.Value]++
			name.Value = fmt.Sprintf("%s-%d", first.Value, taken[first.Value])
		}
		taken[name.Value] = 1
	}
	return nil
}

// ByPosition is the Merge that ignores the names of columns.
const ByPosition = "position"

// Link is where a step takes rows from: a step above it, or one of that step's Outlets.
type Link struct {
	*Step
	Outlet string
}

// String returns the link as from spells it.
func (l Link) String() string {
	if l.Outlet == "" {
		return l.Name.Value
	}
	return l.Name.Value + "." + l.Outlet
}

func (s *Step) link(above []*Step, named map[string]*Step) error {
	s.Inputs, s.Pipes = nil, nil
	if err := s.Merge.among("merge", "name", ByPosition); err != nil {
		return err
	}
	from := s.From
	switch {
	case s.Starts() && from != nil:
		return diag.Errorf(from[0].At, "a %s step takes no rows from other steps", s.Kind())
	case s.Starts() || from != nil || s.Unsupported != nil || s.SQL != nil && len(above) == 0:
	case len(above) == 0:
		return diag.Errorf(s.At, "step %s has no step above it to take rows from", diag.Quote(s.Name.Value)).
			Hint("start with a read step")
	default:
		from = List{{above[len(above)-1].Name.Value, s.At}}
	}
	for _, name := range from {
		link, err := findLink(name, above, named)
		if err != nil {
			return err
		}
		if slices.Contains(s.Inputs, link) {
			return diag.Errorf(name.At, "the rows of step %s are taken twice", diag.Quote(name.Value))
		}
		s.Inputs = append(s.Inputs, link)
	}
	switch spec := s.Spec().(type) {
	case piper:
		for _, name := range spec.pipes() {
			link, err := findLink(name, above, named)
			if err != nil {
				return err
			}
			s.Pipes = append(s.Pipes, link)
		}
	case seeker:
		for _, other := range above {
			for _, link := range other.links() {
				own := strings.EqualFold(link.String(), OwnTable) && slices.Equal(s.Inputs, []Link{link})
				if !own && spec.mentions(link.String()) {
					s.Pipes = append(s.Pipes, link)
				}
			}
		}
	}
	return nil
}

// links returns the ways in which rows leave a step.
func (s *Step) links() (links []Link) {
	if s.Routes() == nil {
		links = append(links, Link{Step: s})
	}
	for _, outlet := range s.Outlets() {
		links = append(links, Link{s, outlet})
	}
	return links
}

// FindLink returns the step or the outlet of that name.
func (f *Flow) FindLink(name string) (Link, error) {
	named := map[string]*Step{}
	for _, s := range f.Steps {
		if named[s.Name.Value] = s; s.Name.Value == name {
			return Link{Step: s}, nil
		}
	}
	return findLink(Text{Value: name}, f.Steps, named)
}

func findLink(name Text, above []*Step, named map[string]*Step) (Link, error) {
	link := Link{Step: named[name.Value]}
	for dot := len(name.Value) - 1; link.Step == nil && dot > 0; dot-- {
		if s := named[name.Value[:dot]]; name.Value[dot] == '.' && s != nil && slices.Contains(s.Outlets(), name.Value[dot+1:]) {
			link = Link{s, name.Value[dot+1:]}
		}
	}
	switch {
	case link.Step == nil:
		var names []string
		for _, s := range named {
			for _, l := range s.links() {
				names = append(names, l.String())
			}
		}
		slices.Sort(names)
		const mostListed = 20
		near := diag.DidYouMean(name.Value, names)
		err := diag.Errorf(name.At, "there is no step %s%s", diag.Quote(name.Value), near)
		if near == "" && len(names) <= mostListed {
			return link, err.Hint("the steps are %s", strings.Join(names, ", "))
		}
		return link, err
	case !slices.Contains(above, link.Step):
		return link, diag.Errorf(name.At, "step %s is not above this one", diag.Quote(name.Value)).
			Hint("a step takes rows only from the steps above it")
	case link.Outlet == "" && link.Routes() != nil:
		return link, diag.Errorf(name.At, "step %s has several outlets", diag.Quote(name.Value)).
			Hint("name one in from, as in `from: %s`", link.links()[0])
	}
	return link, nil
}

// CheckEnds refuses a step or an outlet whose rows go nowhere. A flow that is only previewed may have one.
func (f *Flow) CheckEnds() error {
	used := map[Link]bool{}
	for _, s := range f.Steps {
		for _, link := range slices.Concat(s.Inputs, s.Pipes) {
			used[link] = true
		}
	}
	for _, s := range f.Steps {
		for _, link := range s.links() {
			switch {
			case used[link] || link.Outlet == "" && s.Ends() || s.Unsupported != nil:
			case link.Outlet == ErrorsOutlet && !slices.Contains(s.Routes(), ErrorsOutlet):
				return diag.Errorf(s.At, "the rejected rows of step %s go nowhere", diag.Quote(s.Name.Value)).
					Hint("give errors a path, or name %s in another step's from", link)
			default:
				return diag.Errorf(s.At, "the rows of step %s go nowhere", diag.Quote(link.String())).
					Hint("add a write step below it, or name it in another step's from")
			}
		}
	}
	return nil
}
