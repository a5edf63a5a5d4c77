package plan

import (
	"context"
	"fmt"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

// Findings is what checking a flow found.
type Findings struct {
	Steps    []StepFindings
	Problems []Problem
	// Notes say what couldn't be checked.
	Notes []string
}

// StepFindings describes one step.
type StepFindings struct {
	Name, Kind string
	// Fields holds the columns that leave the step, as far as they are known.
	Fields record.Schema
	// Compiled is false for a step that has a problem.
	Compiled bool
	// Ordered says why the step takes its rows in order, or is empty.
	Ordered string
	// Interpreted says why the step's script isn't compiled, or is empty.
	Interpreted string
	// Quirks lists the places where kettle_quirks would change the result.
	Quirks []*diag.Error
}

// Problem is a reason for which a run would be refused. Step is empty if it isn't one step's.
type Problem struct {
	Step string
	Err  error
}

// Check builds a flow as far as it can, and finds the first problem of each step. It writes nothing, and reads
// only the start of inputs that are ordinary files. Steps below any other input, or below a problem, are
// checked unbound.
func Check(ctx context.Context, f *flow.Flow, policy sandbox.Policy) *Findings {
	return check(ctx, f, policy, openWhole)
}

// CheckQuickly is Check that takes the columns of a big JSON file, or of a pattern's many files, from their start.
func CheckQuickly(ctx context.Context, f *flow.Flow, policy sandbox.Policy) *Findings {
	return check(ctx, f, policy, openStart)
}

// CheckUnbound is Check that opens no input.
func CheckUnbound(ctx context.Context, f *flow.Flow, policy sandbox.Policy) *Findings {
	return check(ctx, f, policy, openNothing)
}

// opening says how much of an input a check opens.
type opening uint8

const (
	openNothing opening = iota
	openStart
	openWhole
)

func check(ctx context.Context, f *flow.Flow, policy sandbox.Policy, how opening) *Findings {
	found := &Findings{}
	hide := f.Secrets.Hide
	refuse := func(step string, err error) {
		if err != nil {
			found.Problems = append(found.Problems, Problem{step, f.Secrets.HideError(err)})
		}
	}
	p, err := newPlan(f, Options{Policy: policy})
	if err != nil {
		refuse("", err)
		return found
	}
	defer p.Close()
	p.env.Host.Dry, p.env.Glances = true, how == openStart
	refuse("", checkWhole(f, Options{}))
	for _, s := range f.Steps {
		why := ""
		if how != openNothing {
			why = p.env.WhyUnread(s)
		}
		if why != "" {
			found.Notes = append(found.Notes, hide(fmt.Sprintf("%s, so the fields of step %q were not checked", why, s.Name.Value)))
		}
		described, err := p.check(ctx, s, how == openNothing || why != "")
		if err != nil && p.env.Glanced != "" {
			err = diag.WithHint(err, "the columns were taken from %s", p.env.Glanced)
		}
		described.Name, described.Kind, described.Compiled = hide(s.Name.Value), s.Kind(), err == nil
		found.Steps = append(found.Steps, described)
		refuse(described.Name, err)
	}
	return found
}

// CheckScript checks a script as if it were the one step of f, which has none. language may be empty, to go by the
// file's extension.
func CheckScript(ctx context.Context, f *flow.Flow, language, path string, policy sandbox.Policy) *Findings {
	l, err := step.LanguageFor(language, path)
	if err != nil {
		return &Findings{Problems: []Problem{{Err: err}}}
	}
	stdio := flow.File{Path: flow.Text{Value: flow.Stdio}}
	f.Steps = []*flow.Step{{Read: &flow.Read{File: stdio}}, l.Step(flow.Script{File: flow.Text{Value: path}}, nil), {Write: &flow.Write{File: stdio}}}
	if err := f.Link(); err != nil {
		return &Findings{Problems: []Problem{{Err: err}}}
	}
	found := Check(ctx, f, policy)
	if len(found.Steps) > 0 {
		found.Steps = found.Steps[1:2]
	}
	return &Findings{Steps: found.Steps, Problems: found.Problems}
}

// check wires a step if its inputs are wired, and otherwise checks what it can.
func (p *Plan) check(ctx context.Context, s *flow.Step, unread bool) (found StepFindings, err error) {
	built, err := p.add(ctx, s, unread || slices.ContainsFunc(s.Inputs, func(input flow.Link) bool { return p.nodes[input] == nil }))
	if node := p.nodes[flow.Link{Step: s}]; node != nil {
		found.Fields = node.Schema()
	}
	if transform, ok := built.(step.Transform); ok {
		found.Fields, found.Ordered = transform.Schema(), transform.WhyOrdered()
	}
	if s.Routes() != nil && len(found.Fields) > 0 {
		found.Fields = found.Fields[:len(found.Fields)-1] // the outlet's name, which no later step sees
	}
	if tiered, ok := built.(step.Tiered); ok {
		found.Interpreted, found.Quirks = tiered.WhyInterpreted(), tiered.Notes()
	}
	return found, err
}
