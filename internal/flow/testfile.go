package flow

// This file is the grammar of a test file, as flow.go is a flow's.

import (
	"path/filepath"
	"reflect"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
)

// Test is a rowsmith test file: cases that run a flow or a script, and say what should come of it.
type Test struct {
	// The version of the test file.
	Version Count `json:"version,omitempty"`
	// The flow to test, relative to the test file.
	Flow Text `json:"flow,omitempty"`
	// The script to test, relative to the test file.
	Script Text `json:"script,omitempty"`
	TestScript
	TestSetting
	// The cases.
	Cases []*TestCase `json:"cases"`

	// Dir is the folder that paths are relative to.
	Dir string `json:"-"`
	// Secrets holds what the file took from the environment.
	Secrets Secrets   `json:"-"`
	At      diag.Span `json:"-"`
}

// TestScript is what a flow would say of a script.
type TestScript struct {
	// The script's language. The default comes from its extension.
	Language Text `json:"language,omitempty"`
	// The names of the script's new columns, as for apply.
	Fields List `json:"fields,omitempty"`
	// A file of JavaScript that runs once, before the first row.
	Start Text `json:"start,omitempty"`
	// A file of JavaScript that runs once, after the last row.
	End Text `json:"end,omitempty"`
	// Files of functions that the script can call.
	Functions List `json:"functions,omitempty"`
	// A FOCUS Master File that gives the formats of the input's columns.
	Master Text `json:"master,omitempty"`
	// The time zone that the script sees. The default is UTC.
	Timezone Text `json:"timezone,omitempty"`
	// The locale that the script sees. The default is en-US.
	Locale Text `json:"locale,omitempty"`
}

// TestSetting is what a file may say for all its cases, and a case for itself.
type TestSetting struct {
	// The step whose rows are compared, or STEP.OUTLET or STEP.errors. The default is the flow's last step.
	Step Text `json:"step,omitempty"`
	// The step that the input enters. By default it stands in for the flow's source.
	Into Text `json:"into,omitempty"`
	// Values for parameters.
	Params Pairs `json:"params,omitempty"`
	// The types of the input's columns, besides those that the flow's read step declares.
	Types Pairs `json:"types,omitempty"`
	// The columns that pair each row with a wanted one. By default rows pair up in order.
	Key List `json:"key,omitempty"`
	// Columns that aren't compared.
	Ignore List `json:"ignore,omitempty"`
	// How far a number may be from the wanted one, such as 0.005 or 0.1%: one for all columns, or one for each.
	Tolerance Tolerance `json:"tolerance,omitempty"`
}

// TestCase is one run of the flow or the script.
type TestCase struct {
	// What the case shows.
	Name Text `json:"name"`
	// Rows, or {path: FILE}, or either of those under the name of each step that they stand in for. By default a flow reads its own inputs.
	Input TestInputs `json:"input,omitempty"`
	TestSetting
	// The rows that should come out, or {path: FILE}.
	Want *TestData `json:"want,omitempty"`
	// Part of the message that the run should fail with.
	Error Text `json:"error,omitempty"`

	At diag.Span `json:"-"`
}

// TestData is rows that are written out, or else read as a read step would.
type TestData struct {
	Rows *Rows
	Read *Read
	At   diag.Span
}

// TestInputs is the data of a case. There is either one that names no step, or any number that do.
type TestInputs []TestInput

// TestInput is data that stands in for the rows of a step.
type TestInput struct {
	Step Text
	TestData
}

// Tolerance holds a pair for each column, or one with no key for all of them.
type Tolerance Pairs

// isData tells data from a map of steps to data, whose values are never single ones.
func isData(n *node) bool {
	fields := n.get("fields")
	return n.shape != mapping || len(n.entries) == 0 || n.get("values") != nil && n.get("types") != nil || fields != nil && (len(fields.items) == 0 || fields.items[0].shape == scalar) ||
		slices.ContainsFunc(n.entries, func(e entry) bool { return e.value.shape == scalar })
}

func (d *TestData) decode(p *params, n *node, what string) error {
	d.At = n.at
	switch {
	case n.shape == sequence || n.get("fields") != nil || n.get("values") != nil:
		return p.decode(n, what, &d.Rows)
	case n.shape != mapping || len(n.entries) == 0:
		return diag.Errorf(n.at, "%s takes a list of rows or {path: FILE}", what).Hint("for no rows, write []")
	}
	if err := p.decode(n, what, &d.Read); err != nil {
		if n.get("path") == nil {
			return diag.WithHint(err, "rows go in a list, as in [{A: 1}]")
		}
		return err
	}
	if d.Read.Path.Value == Stdio {
		return diag.Errorf(d.Read.Path.At, "a test can't read standard input")
	}
	return d.Read.check(n.at)
}

func (in *TestInputs) decode(p *params, n *node, what string) error {
	entries := n.entries
	if isData(n) {
		entries = []entry{{&node{}, n}}
	}
	*in = make(TestInputs, len(entries))
	for i, e := range entries {
		(*in)[i].Step = Text{e.key.text, e.key.at}
		if err := (*in)[i].decode(p, e.value, what); err != nil {
			return err
		}
	}
	return nil
}

func (t *Tolerance) decode(p *params, n *node, what string) error {
	if n.shape == mapping {
		return p.pairs(n, what, (*Pairs)(t))
	}
	*t = Tolerance{{}}
	return p.decode(n, what, &(*t)[0].Value)
}

// LoadTest reads a test file. Each case has what the file says for all of them.
func LoadTest(path string) (*Test, error) {
	src, err := ReadSource(path)
	if err != nil {
		return nil, err
	}
	return ParseTest(src, filepath.Dir(path))
}

// ParseTest is LoadTest for text that needn't be on disk.
func ParseTest(src *diag.Source, dir string) (*Test, error) {
	root, err := parseYAML(src)
	if err != nil {
		return nil, err
	}
	if root.shape != mapping || root.get("steps") != nil || root.get("tasks") != nil {
		return nil, diag.Errorf(root.at, "%s is not a test file", src.Name).Hint("a test file has `flow:` or `script:`, and `cases:`")
	}
	if err := checkVersion(root); err != nil {
		return nil, err
	}
	var p params
	t := &Test{Dir: dir}
	if err = p.decode(root, "a test file", t); err == nil {
		err = t.check(root)
	}
	if t.Secrets = p.secrets; err != nil {
		return nil, p.secrets.HideError(err)
	}
	return t, nil
}

func (t *Test) check(root *node) error {
	if (t.Flow.Value == "") == (t.Script.Value == "") {
		return diag.Errorf(root.at, "a test file names either a flow or a script")
	}
	for _, k := range keysOf(reflect.TypeFor[TestScript]()) {
		if n := root.get(k.name); n != nil && t.Script.Value == "" {
			return diag.Errorf(n.at, "%s goes with a script; a flow has its own", k.name)
		}
	}
	names := make([]*Text, len(t.Cases))
	for i, c := range t.Cases {
		names[i] = &c.Name
		c.inherit(&t.TestSetting)
		switch {
		case c.Want != nil && c.Error.Value != "":
			return diag.Errorf(c.Error.At, "a case has either want or error")
		case t.Script.Value != "" && (len(c.Input) != 1 || c.Input[0].Step.Value != ""):
			return diag.Errorf(c.At, "a script needs an input: a list of rows, or {path: FILE}")
		case t.Script.Value != "" && (c.Step.Value != "" || c.Into.Value != ""):
			return diag.Errorf(c.At, "step and into go with a flow; a script has no steps")
		case c.Into.Value != "" && !slices.ContainsFunc(c.Input, func(in TestInput) bool { return in.Step.Value == "" || in.Step.Value == c.Into.Value }):
			return diag.Errorf(c.At, "this case has no input to go into step %s", diag.Quote(c.Into.Value))
		case c.Types != nil && len(c.Input) != 1:
			return diag.Errorf(c.At, "types goes with exactly one input").Hint("with several, give each its own, as in {fields: [..], types: {..}, values: [..]}")
		}
	}
	return refuseTwins("cases", names)
}

func (s *TestSetting) inherit(all *TestSetting) {
	for _, pairs := range [][2]*Pairs{{&s.Params, &all.Params}, {&s.Types, &all.Types}} {
		for _, pair := range *pairs[1] {
			if !slices.ContainsFunc(*pairs[0], func(own Pair) bool { return own.Key.Value == pair.Key.Value }) {
				*pairs[0] = append(*pairs[0], pair)
			}
		}
	}
	own, shared := reflect.ValueOf(s).Elem(), reflect.ValueOf(all).Elem()
	for i := range own.NumField() {
		if own.Field(i).IsZero() {
			own.Field(i).Set(shared.Field(i))
		}
	}
}
