package kettle

func init() {
	register(translator{types: []string{"GetVariable"}, role: either, stateless: true, translate: getVariable})
	register(translator{types: []string{"SetVariable"}, role: target, translate: setVariable})
}

// oneRowUnlessFed starts the stream of a step that gives one row if it has no input.
func (s *step) oneRowUnlessFed() {
	if !s.fed {
		s.add("generate", M("count", 1))
	}
}

func getVariable(s *step) {
	s.oneRowUnlessFed()
	constants := Map{}
	var changes []change
	for _, e := range s.listedFields() {
		f := s.readField(e)
		if f.kind == unknown {
			f.kind = kString
		}
		text := newField(f.name, kString)
		text.mayBeEmpty = true
		f.name = s.create(text)
		value := e.Text("variable")
		how := asData
		if f.kind != kString {
			how |= required
		}
		constants = constants.Set(f.name, M("value", Keep(s.fill(value, how)), "type", "string"))
		c := reading(f)
		c.Trim = f.trim
		changes = append(changes, c)
	}
	if len(constants) > 0 {
		s.add("constants", constants)
	}
	s.convert(changes...)
}

func setVariable(s *step) {
	formatted := s.Bool("use_formatting")
	var names []string
	var changes []change
	assigned, presets, own := Map{}, Map{}, Map{}
	for _, e := range s.All("fields/field") {
		variable := e.Text("variable_name")
		if e.Ignore("variable_type", "field_name"); variable == "" {
			s.refuse("a variable with no name", "one of its variables has no name")
		}
		if preset := e.Text("default_value"); preset != "" {
			presets, own = presets.Set(variable, M("value", s.expandLoosely(preset), "type", "string")), own.Set(variable, variable)
		}
		if !s.fed {
			continue
		}
		f := s.field(e.Text("field_name"))
		if assigned = assigned.Set(variable, f.name); !containsFold(names, f.name) {
			c := s.asText(f.name)
			if c.Trim = f.trim; !formatted && f.kind != kDate && f.kind != kTimestamp && f.kind != kBoolean {
				c = s.writing(f, true)
			}
			names, changes = append(names, f.name), append(changes, c)
		}
	}
	if len(presets) > 0 {
		s.note("The defaults are set first, and hold only if no row comes.")
		s.aside(func() {
			s.add("generate", M("count", 1, "fields", presets))
			s.add("set_params", own)
		})
	}
	if len(assigned) > 0 {
		s.aside(func() {
			s.convert(changes...)
			s.add("set_params", assigned)
		})
		s.leaveIfLast()
	}
}
