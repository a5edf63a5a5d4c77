package plan

import (
	"context"
	"errors"
	"time"

	"github.com/rowsmith/rowsmith/internal/engine"
)

// Result is what a run did. After a failure its counts are only rough.
type Result struct {
	// Started is false if the run was refused before any row.
	Started bool
	// Rejectable says that the run failed on a row that its step could have rejected instead.
	Rejectable bool
	Steps      []StepCounts
	// Params holds what the flow set for the later tasks of a job.
	Params  map[string]string
	Elapsed time.Duration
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
	file, err := OpenReport(ctx, p.options)
	if err != nil {
		return &Result{}, err
	}
	defer file.Close()
	p, report, err := p.runForGood(ctx)
	if p == nil {
		return &Result{}, err
	}
	result := &Result{Started: report.Started, Steps: p.stepCounts(report.Steps), Params: p.env.Assigned, Elapsed: report.Elapsed}
	if row, ok := errors.AsType[*engine.RowError](err); ok {
		result.Rejectable = row.Rejectable
	}
	err = p.logRun(ctx, result, p.env.Flow.Secrets.HideError(err))
	return result, file.Finish(ctx, Describe(result, err), err)
}

func (p *Plan) runGraph(ctx context.Context) (*engine.Report, error) {
	options := p.engineOptions()
	if p.options.Counts != nil {
		options.Counts = func(counts []engine.Counts) { p.options.Counts(p.stepCounts(counts)) }
	}
	return p.graph.Run(ctx, options)
}

func (p *Plan) stepCounts(all []engine.Counts) (steps []StepCounts) {
	f := p.env.Flow
	for i, counts := range all {
		counts.Name = f.Secrets.Hide(counts.Name)
		p.countThinned(f.Steps[i], &counts)
		steps = append(steps, StepCounts{counts, f.Steps[i].Kind(), f.Steps[i].Starts(), f.Steps[i].Ends()})
	}
	return steps
}

func (p *Plan) engineOptions() engine.Options {
	options := engine.Options{Workers: p.options.Workers, Progress: p.options.Progress}
	if log, secrets := p.options.Log, p.env.Flow.Secrets; log != nil {
		options.Log = func(step, line string) { log(secrets.Hide(step), secrets.Hide(line)) }
	}
	return options
}
