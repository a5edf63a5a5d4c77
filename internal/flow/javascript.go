package flow

import "github.com/rowsmith/rowsmith/internal/diag"

// JavaScript is a step that runs a script of Kettle's JavaScript step on each row.
type JavaScript struct {
	Script
	// A script that runs once, before the first row.
	Start *Script `json:"start,omitempty"`
	// A script that runs once, after the last row.
	End *Script `json:"end,omitempty"`
	// Further scripts, which the others run with LoadScriptFromTab.
	Scripts []NamedScript `json:"scripts,omitempty"`
	// The variables that become fields.
	Fields []OutputField `json:"fields,omitempty"`
	// Kettle's compatibility mode, in which each field is a Value object. The default is false.
	Compatible Switch `json:"compatible,omitempty"`
	// Whether fields are Kettle's wrapper objects, and trans_Status follows its first-row rule. The default is false.
	KettleQuirks Switch `json:"kettle_quirks,omitempty"`

	// Applied marks the step of the apply command, which finds its outputs in the script.
	Applied bool `json:"-"`
}

// NamedScript is a script that others can load.
type NamedScript struct {
	// The name that LoadScriptFromTab takes.
	Name Text `json:"name"`
	Script
}

// OutputField is a variable that becomes a field.
type OutputField struct {
	// The variable.
	Name Text `json:"name"`
	// The field's name, if it isn't the variable's.
	Rename Text `json:"rename,omitempty"`
	// The type that the value is converted to. By default it keeps the type that it has.
	Type Text `json:"type,omitempty"`
	// Whether it replaces the input's field of that name. The default is to add a field.
	Replace Switch `json:"replace,omitempty"`
}

// SetEnds gives the step the start and end scripts in those files, either of which may be empty.
func (j *JavaScript) SetEnds(start, end Text) {
	if start.Value != "" {
		j.Start = &Script{File: start}
	}
	if end.Value != "" {
		j.End = &Script{File: end}
	}
}

// scripts returns the start and end scripts, and those that can be loaded.
func (j *JavaScript) scripts() (scripts []Script) {
	for _, script := range []*Script{j.Start, j.End} {
		if script != nil {
			scripts = append(scripts, *script)
		}
	}
	for _, named := range j.Scripts {
		scripts = append(scripts, named.Script)
	}
	return scripts
}

// check refuses a further script that isn't given in exactly one way.
func (j *JavaScript) check(at diag.Span) error {
	for _, script := range j.scripts() {
		if (script.File.Value == "") == (script.Code.Source == nil) {
			return diag.Errorf(at, "a script is given by either file or code")
		}
	}
	return nil
}
