package kettle

import "strings"

// role says where a type of step gets its rows.
type role uint8

const (
	// transform does nothing unless rows reach it, and is left out if none can.
	transform role = iota
	source
	// either is a source if no hop leads to it.
	either
	// target may do something even if no rows reach it.
	target
)

// translator translates one type of step.
type translator struct {
	// types lists its names in Kettle and Hop.
	types []string
	role  role
	// stateless says that several copies of the step give the rows that one does.
	stateless bool
	// info lists the options that name steps whose rows aren't part of the main input.
	info []string
	// separate leaves the inputs unmerged, in step.inputs.
	separate bool
	// anyFields says that the step can take inputs whose fields differ, if no step follows it.
	anyFields bool
	// errorCode is what Kettle gives the step's bad rows. Without one, an error hop is refused.
	errorCode string
	translate func(*step)
}

var translators = map[string]*translator{}

func register(t translator) {
	for _, name := range t.types {
		translators[strings.ToLower(name)] = &t
	}
}
