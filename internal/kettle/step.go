package kettle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// flowStep is a step of the flow. It is named once its Kettle step has been translated.
type flowStep struct {
	name, kind string
	spec       any
	from       []link
	byPosition bool
	errors     any
	comments   []string
}

// link is a step of the flow, or one of its outlets.
type link struct {
	step *flowStep
	way  string
}

func (l link) outlet(name string) link { return link{l.step, name} }

func (l link) String() string {
	if l.way == "" {
		return l.step.name
	}
	return l.step.name + "." + l.way
}

// stream is rows on their way from one step to another. With no links it has none.
type stream struct {
	from   []link
	fields *layout
	// byPosition says that the links' columns are matched by their places, as Kettle always does.
	byPosition bool
}

// at returns the stream as it leaves other links.
func (s stream) at(links ...link) stream { return stream{from: links, fields: s.fields} }

func (s stream) clone() stream {
	s.fields = s.fields.clone()
	return s
}

// input is what one of Kettle's steps sends another.
type input struct {
	name string
	stream
}

// step is one of Kettle's steps while it is translated. Its stream starts as its input, and ends as its output.
type step struct {
	*site
	stream
	// in is the layout of the main input, and fed says whether any rows can come by it.
	in  *layout
	fed bool
	// inputs holds the main inputs in the order of their hops, and outputs names the steps that take its good rows.
	inputs  []input
	outputs []string
	// rejected is the layout of the rows on its error hop, if that isn't the input's.
	rejected *layout
	// onRejects may add steps that those rows go through first.
	onRejects func()
	// independent lets a translator say, of one step, what translator.stateless says of a type.
	independent bool

	node   *node
	added  []*flowStep
	caught []*flowStep
	routed bool
}

// add appends a step that takes the stream, unless it is a source, and becomes it.
func (s *step) add(kind string, spec any) link {
	added := &flowStep{kind: kind, spec: spec}
	if !slices.Contains([]string{"read", "rows", "generate", "files", "get_rows"}, kind) {
		added.from, added.byPosition = s.from, s.byPosition
	}
	s.added = append(s.added, added)
	s.stream = s.at(link{step: added})
	return s.from[0]
}

// aside lets work add steps whose rows and fields don't go on.
func (s *step) aside(work func()) {
	main := s.stream
	s.stream = main.clone()
	work()
	s.stream = main
}

// single returns one link for a stream, adding a step that merges its links if it has several.
func (s *step) single(rows stream) (one link) {
	if len(rows.from) == 1 {
		return rows.from[0]
	}
	s.aside(func() {
		if s.stream = rows; len(rows.from) == 0 {
			one = s.add("rows", M("fields", rows.fields.names(), "values", Keep(List{})))
		} else {
			one = s.add("pass", Map{})
		}
	})
	return one
}

// info returns the rows that another step sends this one.
func (s *step) info(name string) stream {
	for _, previous := range s.node.previous {
		if rows, ok := s.node.received[previous]; ok && previous.is(name) {
			return rows.clone()
		}
	}
	if name == "" {
		s.refuse("a step with no second input", "it names no step for its second input")
	} else {
		s.refuse("a step with no second input", "no rows reach it from the step %s", diag.Quote(name))
	}
	return stream{fields: &layout{open: true}}
}

// send gives rows to one of the next steps. Once it has been called, the others get only what it gives them.
func (s *step) send(name string, links ...link) {
	s.routed = true
	i := slices.IndexFunc(s.node.next, func(n *node) bool { return n.is(name) })
	if i < 0 || len(links) == 0 {
		return
	}
	received := s.node.next[i].received
	all := received[s.node].from
	for _, l := range links {
		if !slices.Contains(all, l) {
			all = append(all, l)
		}
	}
	received[s.node] = stream{from: all, fields: s.fields.clone()}
}

// catch says that the rows that a step fails on go to the error hop, if there is one.
func (s *step) catch(l link) { s.caught = append(s.caught, l.step) }

// field returns a field of the stream. One that an open layout doesn't list has the kind unknown.
func (s *step) field(name string) field {
	if i := s.fields.index(name); i >= 0 {
		return s.fields.list[i]
	}
	if strings.TrimSpace(name) == "" {
		s.refuse("a field with no name", "one of its fields has no name")
	} else if !s.fields.open {
		s.refuse("a field that isn't in the stream", "its input has no field %s%s", diag.Quote(name), diag.DidYouMean(name, s.fields.names()))
	}
	return newField(name, unknown)
}

// limit keeps the first rows.
func (s *step) limit(count string) {
	if count = strings.TrimSpace(count); hasVariable(count) {
		most := "str2num(" + s.jsText(count) + " || '0')"
		s.add("filter", M("javascript", Code(most+" <= 0 || getProcessCount('r') <= "+most)))
	} else if n, _ := strconv.Atoi(count); n > 0 {
		s.add("limit", n)
	}
}
