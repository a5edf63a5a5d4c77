package plan

import (
	"context"
	"encoding/json"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/step"
)

// ReportJSON is a run as its report has it.
type ReportJSON struct {
	OK      bool       `json:"ok"`
	Error   string     `json:"error,omitempty"`
	Seconds float64    `json:"seconds"`
	Steps   []stepJSON `json:"steps,omitempty"`
}

type stepJSON struct {
	Name     string  `json:"name"`
	Kind     string  `json:"kind"`
	In       int64   `json:"in"`
	Out      int64   `json:"out"`
	Skipped  int64   `json:"skipped"`
	Rejected int64   `json:"rejected"`
	Seconds  float64 `json:"seconds"`

	Outlets map[string]int64 `json:"outlets,omitempty"`
	Notes   map[string]int64 `json:"notes,omitempty"`
}

// Describe returns the report of a run.
func Describe(result *Result, failure error) ReportJSON {
	seconds := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1e6 }
	report := ReportJSON{OK: failure == nil, Seconds: seconds(result.Elapsed)}
	if failure != nil {
		report.Error = failure.Error()
	}
	for _, s := range result.Steps {
		report.Steps = append(report.Steps, stepJSON{s.Name, s.Kind, s.In, s.Out, s.Skipped, s.Rejected, seconds(s.Busy), s.Outlets, s.Tallies})
	}
	return report
}

// Report is the file that a run's report will go to, if it has one.
type Report struct{ file *output.File }

// OpenReport comes before the run, so that a report that can't be written refuses it.
func OpenReport(ctx context.Context, options Options) (Report, error) {
	if options.Report == "" {
		return Report{}, nil
	}
	file, err := (&step.Env{Flow: &flow.Flow{}, Stdout: options.Stdout}).Output(flow.Text{Value: options.Report})
	if err != nil {
		return Report{}, err
	}
	if err = file.Open(ctx); err != nil {
		file.Close()
	}
	return Report{file}, err
}

// Finish writes the report unless the run was interrupted. It returns the run's failure, or else its own.
func (r Report) Finish(ctx context.Context, report any, failure error) error {
	if r.file == nil || ctx.Err() != nil && failure != nil {
		return failure
	}
	text, lost := json.MarshalIndent(report, "", "  ")
	if lost == nil {
		lost = r.file.CommitAll(append(text, '\n'))
	}
	if failure == nil && lost != nil {
		return diag.WithHint(lost, "the run itself succeeded, and its outputs are in place")
	}
	return failure
}

// Close discards a report that wasn't finished.
func (r Report) Close() {
	if r.file != nil {
		r.file.Close()
	}
}
