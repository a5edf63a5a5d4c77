package kettle

import (
	"cmp"
	"strings"

	"github.com/rowsmith/rowsmith/internal/kettle/xmltree"
)

func init() {
	register(translator{types: []string{"Dummy"}, stateless: true, anyFields: true, translate: func(*step) {}})
	register(translator{types: []string{"DataGrid"}, role: source, translate: dataGrid})
	register(translator{types: []string{"RowGenerator"}, role: source, translate: rowGenerator})
}

func dataGrid(s *step) {
	var columns []int
	var empty []bool
	types := Map{}
	for i, e := range s.All("fields/field") {
		f := s.readField(e)
		if f.kind == unknown {
			f.kind = kString
		}
		f.mayBeEmpty = e.Bool("set_empty_string") && f.kind == kString
		if f.name != "" {
			columns, empty = append(columns, i), append(empty, e.Bool("set_empty_string"))
			types = types.Set(s.fields.add(f).name, f.kind.flowType())
		}
	}
	values := List{}
	for _, line := range s.All("data/line") {
		items, row := line.All("item"), List{}
		for i, f := range s.fields.list {
			text := ""
			if columns[i] < len(items) && !empty[i] {
				text = items[columns[i]].Text("")
			}
			switch {
			case f.mayBeEmpty:
				row = append(row, "")
			case strings.TrimSpace(text) == "":
				row = append(row, Null)
			default:
				row = append(row, s.near(line).parse(f, text))
			}
		}
		if len(row) == 0 {
			values = append(values, Map{})
		} else {
			values = append(values, row)
		}
	}
	s.Ignore("data", "fields/field/null_if|fields/field/nullif")
	s.add("rows", M("fields", s.fields.names(), "types", types, "values", Keep(values)))
}

func rowGenerator(s *step) {
	constants := Map{}
	for _, e := range s.All("fields/field") {
		if f, constant := s.constantField(e); f.name != "" {
			constants = constants.Set(s.fields.add(f).name, constant)
		}
	}
	// The interval and the time fields are only for a generator that never ends, which is refused.
	s.Ignore("interval_in_ms", "row_time_field", "last_time_field")
	var count any = s.Int("limit", -1)
	if limit := s.Text("limit"); hasVariable(limit) {
		count = s.expand(limit)
	} else if count == -1 {
		s.refuse("a limit that isn't a number", "its limit is not a number of rows")
	}
	if n, fixed := count.(int); fixed && s.Int("copies", 1) > 1 && cmp.Or(s.Text("partitioning/method"), "none") == "none" {
		count, s.independent = n*s.Int("copies", 1), true
	}
	s.add("generate", M("count", count, "fields", constants))
}

// constantField reads a field whose value, in Kettle's XML, is called nullif.
func (s *step) constantField(e *xmltree.Element) (field, any) {
	f, text := s.readField(e), e.Text("nullif")
	if f.kind == unknown {
		f.kind = kString
	}
	if f.mayBeEmpty = e.Bool("set_empty_string") && f.kind == kString; f.mayBeEmpty {
		return f, M("value", Keep(""), "type", "string")
	}
	return f, s.near(e).literal(f, text)
}
