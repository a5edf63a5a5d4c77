package kettle

import "cmp"

func init() {
	register(translator{types: []string{"RowsToResult"}, translate: rowsToResult})
	register(translator{types: []string{"RowsFromResult"}, role: source, translate: rowsFromResult})
}

// resultRows is the parameter in which a job hands rows from one task to the next.
const resultRows = "result_rows"

func rowsToResult(s *step) {
	if s.keepsRows {
		s.refuse("several steps that copy rows to the result", "")
	}
	s.keepsRows = true
	s.add("set_rows", M("param", resultRows))
}

func rowsFromResult(s *step) {
	types := Map{}
	for _, e := range s.listedFields() {
		types = types.Set(e.Text("name"), cmp.Or(s.readField(e).kind, kString).flowType())
	}
	s.params.find(resultRows).declared = true
	s.need(resultRows, 0)
	s.add("get_rows", M("param", resultRows, "types", types))
	// The rows have the fields that they were kept with, whatever the step lists.
	s.fields.open = true
}
