package kettle

import (
	"fmt"
	"path/filepath"
	"strings"
)

func init() {
	register(translator{types: []string{"SystemInfo"}, role: either, stateless: true, translate: systemInfo})
}

func systemInfo(s *step) {
	s.oneRowUnlessFed()
	constants := Map{}
	flush := func() {
		if len(constants) > 0 {
			s.add("constants", constants)
		}
		constants = Map{}
	}
	for _, e := range s.listedFields() {
		what := strings.ToLower(strings.TrimSpace(e.Text("type")))
		if what == "start date range" {
			flush()
			s.addRangeStart(e.Text("name"))
			continue
		}
		if code := moment(what); code != "" {
			flush()
			s.add("javascript", M("code", Code("var moment = "+code+";"),
				"fields", List{M("name", "moment", "rename", s.fields.add(newField(e.Text("name"), kDate)).name, "type", "timestamp")}))
			continue
		}
		k, value := s.fact(what)
		if k == unknown {
			s.near(e).refuse("the system information "+what, "the information %q is not supported", what)
		}
		f := newField(e.Text("name"), k)
		if f.mayBeEmpty = k == kString; k == kInteger {
			f.length, f.precision = 10, 0
		}
		constants = constants.Set(s.create(f), M("value", Keep(value), "type", k.flowType()))
	}
	flush()
}

// fact returns something that is the same for all of a run.
func (s *step) fact(what string) (kind, any) {
	switch what {
	case "job batch id":
		// A job hands down the number that its log table gives it, and a job with such a table is refused.
		return kInteger, 0
	case "system date (fixed)", "end date range":
		return kDate, Raw("${now:yyyy-MM-dd'T'HH:mm:ss.SSS}")
	case "transformation name", "pipeline name":
		return kString, s.title
	case "transformation file name", "pipeline file name":
		return kString, s.around.beside(filepath.Base(s.file.path))
	case "user modified":
		return kString, s.root.Text("info/modified_user")
	case "date modified":
		return kDate, s.parse(newField(what, kDate), s.root.Text("info/modified_date"))
	case "hostname", "hostname real":
		return kString, Raw("${host:name}")
	case "ip address":
		return kString, Raw("${host:address}")
	case "current pid":
		return kInteger, Raw("${host:pid}")
	case "copy of step", "copy of transform":
		return kInteger, 0
	}
	if n, ok := strings.CutPrefix(what, "command line argument "); ok {
		s.params.find("argument" + n).declared = true
		return kString, s.expand("${argument" + n + "}")
	}
	return unknown, nil
}

// moment returns JavaScript for the present, or for the start or end of a period near it, or "".
func moment(what string) string {
	if what == "system date (variable)" {
		return "new Date()"
	}
	// Weeks start on Sunday, as they do in the flow's default locale.
	what = strings.NewReplacer("yesterday", "last day", "today", "this day", "tomorrow", "next day", "prev ", "last ").Replace(strings.TrimSuffix(what, " us"))
	words := strings.Fields(what)
	if len(words) != 3 {
		return ""
	}
	offset, near := map[string]int{"last": -1, "this": 0, "next": 1}[words[0]]
	if !near || words[2] != "start" && words[2] != "end" {
		return ""
	} else if words[2] == "end" {
		offset++
	}
	add := func(start, unit string, n int) string {
		if n == 0 {
			return start
		}
		return fmt.Sprintf("dateAdd(%s, '%s', %d)", start, unit, n)
	}
	const day, month, year = "truncDate(new Date(), 3)", "truncDate(new Date(), 4)", "truncDate(new Date(), 5)"
	start := map[string]string{
		"day": add(day, "d", offset), "month": add(month, "m", offset), "year": add(year, "y", offset),
		"week":    add("dateAdd("+day+", 'd', -new Date().getDay())", "w", offset),
		"quarter": add("dateAdd("+month+", 'm', -(new Date().getMonth() % 3))", "m", 3*offset),
	}[words[1]]
	if start != "" && words[2] == "end" {
		return "new Date(" + start + ".getTime() - 1)"
	}
	return start
}
