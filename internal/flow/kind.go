package flow

import (
	"reflect"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// The struct of a kind of step has those of these methods that apply to it.
type (
	// starter takes no rows from other steps.
	starter interface{ starts() }
	// ender does something of its own with rows, so no later step need take them.
	ender interface{ ends() }
	// checker refuses keys that don't go together. at is the place of the step.
	checker interface{ check(at diag.Span) error }
	// scripter has scripts besides that of its embedded Script.
	scripter interface{ scripts() []Script }
	// piper takes the rows of these steps too, apart from its own.
	piper interface{ pipes() List }
	// seeker may take the rows of any step above it that has one of these names, whatever the case.
	seeker interface{ mentions(name string) bool }
	// router sends each row to one of these outlets.
	router interface{ outlets() []string }
)

// decoder is a type of the grammar that reads its own YAML.
type decoder interface {
	decode(p *params, n *node, what string) error
}

// Kind returns the key that says what the step does.
func (s *Step) Kind() string {
	kind, _ := kindOf(s)
	return kind
}

// Spec returns the struct of the step's kind, such as a *Read.
func (s *Step) Spec() any {
	_, spec := kindOf(s)
	return spec
}

// kindOf returns the kind of a step or a task, and what that key holds.
func kindOf(of any) (string, any) {
	v := reflect.ValueOf(of).Elem()
	for _, k := range keysOf(v.Type()) {
		if k.kind != "" && !v.FieldByIndex(k.index).IsNil() {
			return k.name, v.FieldByIndex(k.index).Interface()
		}
	}
	return "", nil
}

// Starts reports whether the step is a source of rows.
func (s *Step) Starts() bool {
	_, starts := s.Spec().(starter)
	return starts
}

// Ends reports whether the step is a target.
func (s *Step) Ends() bool {
	_, ends := s.Spec().(ender)
	return ends
}

// ErrorsOutlet is the outlet of a step whose errors name no file.
const ErrorsOutlet = "errors"

// Routes returns the outlets that a step shares its good rows among, or nil if it has just the one way out.
func (s *Step) Routes() []string {
	if r, ok := s.Spec().(router); ok {
		return r.outlets()
	}
	return nil
}

// Outlets returns what from may name after the step's name and a dot.
func (s *Step) Outlets() []string {
	if s.Errors != nil && s.Errors.Path.Value == "" {
		return append(s.Routes(), ErrorsOutlet)
	}
	return s.Routes()
}

// Script returns the step's main script, or nil if it has none.
func (s *Step) Script() *Script {
	if s.PhixScript != nil && s.PhixScript.Multiplier != nil {
		return &s.PhixScript.Multiplier.Script
	}
	if spec, ok := s.Spec().(interface{ main() *Script }); ok {
		return spec.main()
	}
	return nil
}

func (s *Script) main() *Script { return s }

// Scripts returns all the step's scripts.
func (s *Step) Scripts() (all []Script) {
	if main := s.Script(); main != nil {
		all = append(all, *main)
	}
	return append(all, s.OtherScripts()...)
}

// OtherScripts returns the scripts that a step has besides the one that Script gives.
func (s *Step) OtherScripts() []Script {
	if spec, ok := s.Spec().(scripter); ok {
		return spec.scripts()
	}
	return nil
}
