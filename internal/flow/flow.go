// Package flow is the flow file: its keys, how it is read and validated, and its parameters.
//
// The types in this file are the file's grammar. Their json tags name the keys, and the comments on their
// fields are the descriptions in the published JSON Schema.
package flow

import (
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Version is the version of the flow file that this program reads.
const Version = 1

// Stdio is the path that stands for standard input or standard output.
const Stdio = "-"

// Flow is a rowsmith flow: steps that read, change and write rows.
type Flow struct {
	// The version of the flow file.
	Version Count `json:"version"`
	// Parameters and their defaults. One with no default must be given with -p or --params.
	Params map[string]string `json:"params,omitempty"`
	// The time zone that scripts see, such as Europe/Paris. The default is UTC.
	Timezone Text `json:"timezone,omitempty"`
	// The locale that scripts see, such as de-DE. The default is en-US.
	Locale Text `json:"locale,omitempty"`
	// Files of functions, in any of the languages, that every script can call.
	Functions List `json:"functions,omitempty"`
	// The steps. Each comes after those that it takes rows from.
	Steps []*Step `json:"steps"`
	// SQL that records each run once it has ended.
	RunLog []RunLog `json:"run_log,omitempty"`

	Origin
	// Plugins is the plug-in folder, if it isn't the usual one in Dir.
	Plugins string    `json:"-"`
	At      diag.Span `json:"-"`
}

// Step is one step of a flow. It has exactly one kind.
type Step struct {
	// The name that other steps, errors and counts use. The default is the script file's name, or the kind.
	Name Text `json:"name,omitempty"`
	// The steps whose rows this one takes, in order. The default is the step above.
	From List `json:"from,omitempty"`
	// How the columns of several inputs are matched: by name, which is the default, or by position.
	Merge Text `json:"merge,omitempty"`
	// Collect the rows that this step fails on, and keep going.
	Errors *Errors `json:"errors,omitempty"`
	Ordering

	// Read a file.
	Read *Read `json:"read,omitempty" kind:"step"`
	// Run a Groovy script on each row.
	Groovy *Groovy `json:"groovy,omitempty" kind:"step"`
	// Run a script of Kettle's JavaScript step on each row.
	JavaScript *JavaScript `json:"javascript,omitempty" kind:"step"`
	// Compute FOCUS field definitions for each row.
	Focus *Focus `json:"focus,omitempty" kind:"step"`
	// Make any number of records from each row, or group of rows, with PhixScript.
	PhixScript *PhixScript `json:"phixscript,omitempty" kind:"step"`
	// Call a plug-in on each row: a Java class written for HGrid247, or a program.
	UDF *UDF `json:"udf,omitempty" kind:"step"`
	// Write a file.
	Write *Write `json:"write,omitempty" kind:"step"`
	// Run a query over the rows of earlier steps.
	SQL *SQL `json:"sql,omitempty" kind:"step"`
	// Set parameters for the later tasks of the job, each from a field of the one row.
	SetParams *SetParams `json:"set_params,omitempty" kind:"step"`
	// What an import couldn't translate. The flow is refused until this step is replaced.
	Unsupported *Unsupported `json:"unsupported,omitempty" kind:"step"`
	Transforms
	RowSets
	Statements
	Conversions

	// Inputs holds what From names, and Pipes the rows that the step takes apart from those. Link sets them.
	Inputs []Link    `json:"-"`
	Pipes  []Link    `json:"-"`
	At     diag.Span `json:"-"`
}

// Errors says where a step's rejected rows go.
type Errors struct {
	// The file for rejected rows. Steps may share one. Without it, they go to the steps that name STEP.errors in from.
	Path Text `json:"path,omitempty"`
	// How many rows may be rejected before the run fails. The default is any number.
	Limit Count `json:"limit,omitempty"`
}

// Script is a script, in a file or in the flow.
type Script struct {
	// The script's file, relative to the flow file.
	File Text `json:"file,omitempty"`
	// The script itself. ${..} is not expanded in it.
	Code Code `json:"code,omitempty"`
}

// Groovy is a step that runs a Groovy script on each row.
type Groovy struct {
	Script
	// New columns that the script sets by computed names.
	Fields List `json:"fields,omitempty"`
}

// Text is a value as it was spelled, with its parameters filled in. At is nowhere if it isn't from a file.
type Text struct {
	Value string
	At    diag.Span
}

// List is a list of values. One value may stand for a list of one.
type List []Text

// Values returns the list without its places.
func (l List) Values() (values []string) {
	for _, t := range l {
		values = append(values, t.Value)
	}
	return values
}

// Pairs is a map, in the order of the file.
type Pairs []Pair

// Pair is one entry of Pairs.
type Pair struct{ Key, Value Text }

// Count is a whole number that is not negative.
type Count struct {
	Value int64
	Set   bool
}

// Switch is true or false.
type Switch struct{ Value, Set bool }

// Off reports whether the switch was given as false.
func (s Switch) Off() bool { return s.Set && !s.Value }

// Code is a script that is written in the flow file.
type Code struct{ Source *diag.Source }

// OnlyPrints reports whether the flow writes to standard output and to no file or database.
func (f *Flow) OnlyPrints() bool {
	return slices.Equal(f.Outputs(), []string{Stdio}) && !slices.ContainsFunc(f.Steps, func(s *Step) bool {
		return s.Execute != nil || s.Write != nil && s.Write.Path.Value == ""
	})
}

// Outputs returns the paths of the files that the flow writes, rejects included, with one for each use.
func (f *Flow) Outputs() (paths []string) {
	for _, s := range f.Steps {
		if s.Write != nil && s.Write.Path.Value != "" {
			paths = append(paths, f.Path(s.Write.Path))
		}
		if s.Errors != nil && s.Errors.Path.Value != "" {
			paths = append(paths, f.Path(s.Errors.Path))
		}
	}
	return paths
}
