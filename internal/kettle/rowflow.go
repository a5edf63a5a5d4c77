package kettle

// This file has the steps that repeat rows, hold them back or mark the last.

import "strconv"

func init() {
	register(translator{types: []string{"CloneRow"}, stateless: true, translate: cloneRow})
	register(translator{types: []string{"DetectLastRow"}, translate: detectLastRow})
	register(translator{types: []string{"BlockingStep", "BlockingTransform"}, translate: blockingStep})
}

func cloneRow(s *step) {
	const number = "(clone)"
	count := strconv.Itoa(s.Int("nrclones", 0))
	if text := s.Text("nrclones"); s.Bool("nrcloneinfield") {
		count = s.operand(s.Text("nrclonefield")).as(kInteger).code
	} else if hasVariable(text) {
		count = s.groovyText(text) + ".toLong()"
	}
	s.Ignore("nrclonefield", "cloneflagfield", "clonenumfield")
	s.groovy(assignment(number, "(0L..Math.max("+count+", 0L)).toList()"))
	s.add("split", M("field", number))
	var lines []string
	if s.Bool("addcloneflag") {
		lines = append(lines, assignment(s.create(newField(s.now(s.Text("cloneflagfield")), kBoolean)), groovyField(number)+" > 0"))
	}
	if s.Bool("addclonenum") {
		lines = append(lines, assignment(s.create(counter(s.now(s.Text("clonenumfield")))), call("asInteger", groovyField(number))))
	}
	s.groovy(lines...)
	s.drop(number)
}

func detectLastRow(s *step) {
	const row, rows = "(row)", "(rows)"
	s.add("group", M("keep", "all", "fields", M(row, "row_number", rows, "count")))
	s.groovy(assignment(s.create(newField(s.Text("resultfieldname"), kBoolean)), groovyField(row)+" == "+groovyField(rows)))
	s.drop(row, rows)
}

func blockingStep(s *step) {
	s.Ignore("directory", "prefix", "cache_size", "compress")
	if s.Bool("pass_all_rows") {
		s.add("group", M("keep", "all"))
	} else {
		s.add("group", M("keep", "last"))
	}
}
