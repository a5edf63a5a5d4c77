package verify

// This file turns a case into the flow that it runs, and the rows that it gives that flow.

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
	"github.com/rowsmith/rowsmith/internal/transform"
)

// ownFault is an error of the test file, which no case can want.
type ownFault struct{ error }

func (f ownFault) Unwrap() error { return f.error }

func (f *file) isOwn(err error) bool {
	_, marked := errors.AsType[ownFault](err)
	at, _ := diag.Describe(err)
	return marked || at.Source != nil && at.Source.Name == f.At.Source.Name
}

type noInput struct{}

func (noInput) Read([]byte) (int, error) {
	return 0, errors.New("a test has none; give the case an input")
}

func skipRows(*record.Batch) error { return nil }

func (f *file) path(t flow.Text) string { return (&flow.Origin{Dir: f.Dir}).Path(t) }

func (f *file) flowOf(c *flow.TestCase) (*flow.Flow, error) {
	params := map[string]string{}
	maps.Copy(params, f.options.Params)
	for _, pair := range c.Params {
		params[pair.Key.Value] = pair.Value.Value
	}
	named := cmp.Or(f.Flow, f.Script)
	if _, err := os.Stat(f.path(named)); errors.Is(err, os.ErrNotExist) {
		return nil, ownFault{diag.Errorf(named.At, "%s doesn't exist", f.path(named))}
	}
	if f.Flow.Value != "" {
		if step.IsScript(f.Flow.Value) {
			return nil, ownFault{diag.Errorf(named.At, "%s is a script, not a flow", named.Value).Hint("name it with `script:`")}
		}
		return f.options.Load(f.path(f.Flow), params)
	}
	language, err := step.LanguageFor(f.Language.Value, f.Script.Value)
	if err != nil {
		return nil, ownFault{diag.At(cmp.Or(f.Language, f.Script).At, err).Hint("in a test file, -l is `language: NAME`")}
	}
	script := language.Step(flow.Script{File: f.Script}, f.Fields)
	if j := script.JavaScript; j != nil {
		j.SetEnds(f.Start, f.End)
	} else if other := cmp.Or(f.Start, f.End); other.Value != "" {
		return nil, ownFault{diag.Errorf(other.At, "start and end are for JavaScript, not %s", language.Name)}
	}
	// The input stands in for a file that is never opened. One of JSON keeps null apart from ''.
	read := &flow.Read{File: flow.File{Path: flow.Text{Value: "input.jsonl"}}, Master: f.Master}
	subject := &flow.Flow{
		Origin: flow.Origin{Dir: f.Dir, Secrets: f.Secrets, Confine: f.options.Confine}, Params: params, Timezone: f.Timezone, Locale: f.Locale, Functions: f.Functions,
		Steps: []*flow.Step{{Read: read}, script},
	}
	return subject, subject.Link()
}

func (f *file) requestOf(c *flow.TestCase, subject *flow.Flow) (plan.Request, error) {
	want := plan.Request{Step: c.Step.Value, Dir: f.Dir}
	sources, err := plan.Sources(subject, want.Step)
	if err != nil {
		return want, diag.At(cmp.Or(c.Step, f.Flow).At, err)
	}
	for _, in := range c.Input {
		name := in.Step
		if name.Value == "" {
			name = c.Into
		}
		if name.Value == "" {
			if name.Value, err = onlySource(sources); err != nil {
				return want, diag.At(in.At, err)
			}
		} else if _, err := subject.FindLink(name.Value); err != nil {
			return want, diag.At(name.At, err)
		}
		given := plan.Given{Step: name.Value, Into: name.Value == c.Into.Value, Read: in.Read, Types: c.Types}
		if in.Rows != nil {
			if given.Rows, err = tableOf(in.Rows); err != nil {
				return want, err
			}
			given.Types = slices.Concat(in.Rows.Types, c.Types)
		}
		want.Given = append(want.Given, given)
	}
	return want, nil
}

// onlySource passes over rows that are written in the flow, if it has one input besides.
func onlySource(sources []*flow.Step) (string, error) {
	reads := slices.DeleteFunc(slices.Clone(sources), func(s *flow.Step) bool { return s.Read == nil })
	if len(reads) == 1 {
		sources = reads
	}
	var names []string
	for _, s := range sources {
		names = append(names, s.Name.Value)
	}
	if len(names) != 1 {
		return "", diag.WithHint(errors.New("the flow has several sources: "+strings.Join(names, ", ")),
			"put the rows under the name of the one that they stand in for, as in `input: {%s: [..]}`", names[0])
	}
	return names[0], nil
}

func tableOf(rows *flow.Rows) (*plan.Table, error) {
	inline, err := transform.InlineRows(rows)
	if err != nil {
		return nil, err
	}
	return &plan.Table{Schema: inline.Schema(), Rows: inline.Values}, nil
}
