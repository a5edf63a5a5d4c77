package flow

import "slices"

// FieldsUsedOf returns the only fields of a step's rows that the rest of the flow looks at, or nil if it may need any.
func (f *Flow) FieldsUsedOf(s *Step) (used List) {
	link := Link{Step: s}
	for _, next := range f.Steps {
		switch g := next.Group; {
		case !slices.Contains(next.Inputs, link) && !slices.Contains(next.Pipes, link):
		case g == nil || g.Keep.Value != "" || len(next.Inputs) > 1 || next.Errors != nil || next.Reorders():
			return nil
		default:
			used = append(used, g.reads()...)
		}
	}
	return used
}

func (g *Group) reads() List {
	fields := g.By.Fields()
	for _, a := range g.Fields {
		if a.Of.Value != "" {
			fields = append(fields, a.Of)
		}
		for _, condition := range a.When {
			fields = append(fields, condition.Key)
		}
	}
	return fields
}
