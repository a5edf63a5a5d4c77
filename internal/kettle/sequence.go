package kettle

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() { register(translator{types: []string{"Sequence"}, translate: addSequence}) }

// counterUse is a step that counts. Those of one transformation share a counter if they name the same one, or else the
// same field.
type counterUse struct {
	root           *xmltree.Element
	name, settings string
	link           link
}

func addSequence(s *step) {
	// Copies of the step share its counter.
	s.independent = true
	if s.Ignore("connection", "schema", "seqname", "use_counter", "counter_name"); s.Bool("use_database") {
		databaseSequence(s)
		return
	}
	spec, numbers := M("field", s.fields.add(counter(s.Text("valuename"))).name), map[string]int64{"start": 1, "step": 1}
	for _, option := range [][2]string{{"start", "start_at"}, {"step", "increment_by"}, {"restart_after", "max_value"}} {
		key, text := option[0], strings.TrimSpace(s.Text(option[1]))
		n, err := strconv.ParseInt(text, 10, 64)
		switch {
		case hasVariable(text):
			spec = spec.Set(key, s.expand(text))
			continue
		case err != nil:
			s.refuse("a sequence's "+option[1]+" that isn't a number", "")
		case key == "restart_after" && (numbers["step"] > 0) != (n > numbers["start"]), key == "restart_after" && n == numbers["start"]:
		case key == "restart_after" || n != 1:
			spec = spec.Set(key, Keep(n))
		}
		numbers[key] = n
	}
	use := counterUse{root: s.root, name: cmp.Or(s.Text("counter_name"), s.Text("valuename")), settings: fmt.Sprint(spec[1:])}
	earlier := List{}
	for _, other := range s.counters {
		if other.root != use.root || other.name != use.name {
			continue
		}
		if earlier = append(earlier, other.link); other.settings != use.settings {
			s.refuse("a counter with different settings", "it shares the counter %s with another step, but not its settings", diag.Quote(use.name))
		}
	}
	use.link = s.add("sequence", spec.Set("continues", earlier))
	s.counters = append(s.counters, use)
}

func databaseSequence(s *step) {
	s.Ignore("start_at", "increment_by", "max_value")
	c := s.connection()
	name := c.quote(strings.TrimSpace(s.Text("seqname")))
	if schema := strings.TrimSpace(s.Text("schema")); schema != "" {
		name = c.quote(schema) + "." + name
	}
	if c.scheme() != "mysql" {
		name = "'" + strings.ReplaceAll(name, "'", "''") + "'"
	}
	f := s.fields.add(counter(s.Text("valuename")))
	s.add("query", M("database", c.url, "query", s.sql("SELECT nextval("+name+") AS next_value", true), "columns", M(f.name, "next_value"),
		"types", M(f.name, "integer")))
}
