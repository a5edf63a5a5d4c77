package kettle

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/kettle/yamltext"
)

// withDiscards adds a step for the rows that no step takes, which Kettle drops and a flow must be told to.
func withDiscards(steps []*flowStep, taken map[string]bool) (all []*flowStep) {
	used := map[link]bool{}
	for _, s := range steps {
		for _, l := range s.from {
			used[l] = true
		}
		markLinks(s.spec, used)
	}
	for _, s := range steps {
		all = append(all, s)
		if unused := slices.DeleteFunc(s.exits(), func(l link) bool { return used[l] }); len(unused) > 0 {
			all = append(all, &flowStep{name: unique(s.name+": discard", taken), kind: "discard", spec: Map{}, from: unused})
		}
	}
	return all
}

func markLinks(spec any, used map[link]bool) {
	switch v := spec.(type) {
	case link:
		used[v] = true
	case List:
		for _, item := range v {
			markLinks(item, used)
		}
	case Map:
		for _, entry := range v {
			markLinks(entry.Value, used)
		}
	}
}

// exits returns the links of a step whose rows must go somewhere.
func (s *flowStep) exits() (links []link) {
	switch s.kind {
	case "write", "execute", "set_params", "set_rows", "discard", "pass", "unsupported":
	case "route":
		otherwise := link{s, "otherwise"}
		for _, entry := range s.spec.(Map) {
			if name, ok := entry.Value.(string); ok && entry.Key == "otherwise" {
				otherwise.way = name
			} else if cases, ok := entry.Value.(Map); ok && entry.Key == "cases" {
				for _, c := range cases {
					links = append(links, link{s, c.Key})
				}
			}
		}
		if !slices.Contains(links, otherwise) {
			links = append(links, otherwise)
		}
	default:
		links = append(links, link{step: s})
	}
	if s.errors != nil {
		links = append(links, link{s, "errors"})
	}
	return links
}

func render(steps []*flowStep) (list List) {
	for i, s := range steps {
		m := Map{{Key: "name", Value: s.name, Comments: s.comments}}
		var from List
		for _, l := range s.from {
			from = append(from, l)
		}
		if len(from) > 1 {
			if m = m.Set("from", from); s.byPosition {
				m = m.Set("merge", "position")
			}
		} else if len(from) == 1 && (s.from[0] != link{step: steps[i-1]} || s.kind == "unsupported") {
			m = m.Set("from", from[0])
		}
		list = append(list, append(m, yamltext.Entry{Key: s.kind, Value: s.spec}).Set("errors", s.errors))
	}
	return list
}
