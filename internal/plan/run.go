package plan

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/output"
)

// Result is what a run did. After a failure its counts are only rough.
type Result struct {
	// Started is false if the run was refused before any row.
	Started bool
	// Rejectable says that the run failed on a row that its step could have rejected instead.
	Rejectable bool
	Steps      []StepCounts
	Elapsed    time.Duration
}

// StepCounts is what one step did.
type StepCounts struct {
	engine.Counts
	Kind string
	// Starts marks a source, and Ends a target.
	Starts, Ends bool
}

// Run runs the plan, and commits its outputs if every step succeeds. The report, if the options name one, is
// written whether or not they do. The result is never nil.
func (p *Plan) Run(ctx context.Context) (*Result, error) {
	secrets := p.env.Flow.Secrets
	if p.options.Report == "" {
		result, err := p.run(ctx)
		return result, secrets.HideError(err)
	}
	report := p.env.Output(p.options.Report)
	defer report.Close()
	if err := report.Open(ctx); err != nil {
		return &Result{}, err
	}
	result, err := p.run(ctx)
	err = secrets.HideError(err)
	if ctx.Err() != nil && err != nil {
		return result, err
	}
	if lost := writeReport(report, result, err); err == nil && lost != nil {
		err = diag.WithHint(lost, "the run itself succeeded, and its outputs are in place")
	}
	return result, err
}

func (p *Plan) run(ctx context.Context) (*Result, error) {
	f := p.env.Flow
	report, err := p.graph.Run(ctx, p.engineOptions())
	result := &Result{Started: report.Started, Elapsed: report.Elapsed}
	for i, counts := range report.Steps {
		counts.Name = f.Secrets.Hide(counts.Name)
		result.Steps = append(result.Steps, StepCounts{counts, f.Steps[i].Kind(), f.Steps[i].Starts(), f.Steps[i].Ends()})
	}
	if row, ok := errors.AsType[*engine.RowError](err); ok {
		result.Rejectable = row.Rejectable
	}
	return result, err
}

func (p *Plan) engineOptions() engine.Options {
	options := engine.Options{Workers: p.options.Workers, Progress: p.options.Progress}
	if log, secrets := p.options.Log, p.env.Flow.Secrets; log != nil {
		options.Log = func(step, line string) { log(secrets.Hide(step), secrets.Hide(line)) }
	}
	return options
}

type reportJSON struct {
	OK      bool       `json:"ok"`
	Error   string     `json:"error,omitempty"`
	Seconds float64    `json:"seconds"`
	Steps   []stepJSON `json:"steps"`
}

type stepJSON struct {
	Name     string  `json:"name"`
	Kind     string  `json:"kind"`
	In       int64   `json:"in"`
	Out      int64   `json:"out"`
	Skipped  int64   `json:"skipped"`
	Rejected int64   `json:"rejected"`
	Seconds  float64 `json:"seconds"`

	Notes map[string]int64 `json:"notes,omitempty"`
}

func writeReport(file *output.File, result *Result, failure error) error {
	seconds := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }
	report := reportJSON{OK: failure == nil, Seconds: seconds(result.Elapsed)}
	if failure != nil {
		report.Error = failure.Error()
	}
	for _, s := range result.Steps {
		report.Steps = append(report.Steps, stepJSON{s.Name, s.Kind, s.In, s.Out, s.Skipped, s.Rejected, seconds(s.Busy), s.Tallies})
	}
	text, err := json.MarshalIndent(report, "", "  ")
	if err != nil {
		return err
	}
	if err := file.Write(append(text, '\n')); err != nil {
		return err
	}
	if err := file.Prepare(); err != nil {
		return err
	}
	return file.Commit()
}
