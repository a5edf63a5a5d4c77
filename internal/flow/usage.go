package flow

import "slices"

// TakersOf returns the steps that take the rows of a step.
func (f *Flow) TakersOf(s *Step) (takers []*Step) {
	for _, next := range f.Steps {
		if link := (Link{Step: s}); slices.Contains(next.Inputs, link) || slices.Contains(next.Pipes, link) {
			takers = append(takers, next)
		}
	}
	return takers
}

// OnlyFields returns the only fields that a step looks at or hands on, or nil if it may need any.
func (s *Step) OnlyFields() (fields List) {
	switch {
	case s.Group != nil && s.Group.Keep.Value == "":
		fields = s.Group.By.Fields()
		for _, a := range s.Group.Fields {
			if a.Of.Value != "" {
				fields = append(fields, a.Of)
			}
			for _, condition := range a.When {
				fields = append(fields, condition.Key)
			}
		}
	case s.Select != nil:
		for _, alias := range s.Select.Aliases {
			if alias.Key.Value == OtherFields {
				return nil
			}
			fields = append(fields, alias.Key)
		}
	}
	return fields
}
