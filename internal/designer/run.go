package designer

// This file runs a flow or a job that is on disk, and reports as it goes.

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/job"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/plan"
)

const (
	reportEvery = 100 * time.Millisecond
	// mostLogged bounds the lines of a preview's log, and of each report of a run.
	mostLogged = 500
	// mostRejects is how many rows are shown of each file of rejects.
	mostRejects = 100
)

// progress is a run as it stands, and what has happened since it was last reported.
type progress struct {
	answer
	Done    int64       `json:"done"`
	Total   int64       `json:"total"`
	Seconds float64     `json:"seconds"`
	Counts  []counts    `json:"counts,omitempty"`
	Logs    []logLine   `json:"logs,omitempty"`
	Rejects []reject    `json:"rejects,omitempty"`
	Tasks   []taskState `json:"tasks,omitempty"`
	Ended   bool        `json:"ended,omitempty"`
}

type taskState struct {
	Name  string `json:"name"`
	State string `json:"state" text:"ours"`
}

type counts struct {
	Name     string           `json:"name"`
	In       int64            `json:"in"`
	Out      int64            `json:"out"`
	Skipped  int64            `json:"skipped"`
	Rejected int64            `json:"rejected"`
	Outlets  map[string]int64 `json:"outlets,omitempty"`
}

type runner struct {
	*task
	began time.Time

	mu       sync.Mutex
	now      progress
	unlogged int
}

func (t *task) load(name string, given flow.Given) (flow.Document, error) {
	given.Confine = t.origin.Confine
	d, err := load.Document(name, given)
	if err != nil {
		return d, err
	}
	if d.Job != nil {
		t.keep(d.Job.Secrets)
	} else {
		t.keep(d.Flow.Secrets)
	}
	return d, nil
}

func (t *task) run(ctx context.Context) any {
	d, err := t.load(t.Path, t.given())
	if err != nil {
		return t.failure(err)
	}
	r := &runner{task: t, began: time.Now()}
	reporting, stop := context.WithCancel(context.Background())
	var reporter sync.WaitGroup
	reporter.Go(func() {
		for tick := time.Tick(reportEvery); ; {
			select {
			case <-tick:
				t.send(moreToCome, r.report())
			case <-reporting.Done():
				return
			}
		}
	})
	var problems []problem
	if d.Job != nil {
		problems = r.runJob(ctx, d.Job)
	} else if err := r.runFlow(ctx, d.Flow); err != nil {
		problems = []problem{t.problem(t.stepAt(d.Flow, err), err)}
	}
	stop()
	reporter.Wait()
	last := r.report()
	last.Ended, last.Problems = true, problems
	return last
}

func (r *runner) change(change func(now *progress)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(&r.now)
}

func (r *runner) report() (report progress) {
	r.change(func(now *progress) {
		if r.unlogged > 0 {
			now.Logs = append(now.Logs, logLine{Text: fmt.Sprintf("(%d more lines came too fast to show)", r.unlogged)})
		}
		now.Seconds = time.Since(r.began).Seconds()
		report = *now
		report.Counts = slices.Clone(now.Counts)
		now.Logs, now.Rejects, now.Tasks, r.unlogged = nil, nil, nil, 0
	})
	return report
}

func (r *runner) log(step, line string) {
	r.change(func(now *progress) {
		if len(now.Logs) == mostLogged {
			r.unlogged++
		} else {
			now.Logs = append(now.Logs, logLine{step, r.shorten(line)})
		}
	})
}

// Write logs what a flow writes to standard output.
func (r *runner) Write(p []byte) (int, error) {
	for line := range strings.Lines(string(p)) {
		r.log("standard output", strings.TrimRight(line, "\r\n"))
	}
	return len(p), nil
}

// count replaces the counts of the steps whose names start with prefix.
func (r *runner) count(prefix string, steps []plan.StepCounts) {
	r.change(func(now *progress) {
		now.Counts = slices.DeleteFunc(now.Counts, func(c counts) bool { return strings.HasPrefix(c.Name, prefix) })
		for _, s := range steps {
			now.Counts = append(now.Counts, counts{prefix + s.Name, s.In, s.Out, s.Skipped, s.Rejected, s.Outlets})
		}
	})
}

func (r *runner) options(prefix string) plan.Options {
	options := r.planOptions()
	options.Stdout, options.Log = r, r.log
	options.Counts = func(steps []plan.StepCounts) { r.count(prefix, steps) }
	options.Progress = func(done, total int64) { r.change(func(now *progress) { now.Done, now.Total = done, total }) }
	return options
}

func (r *runner) runFlow(ctx context.Context, f *flow.Flow) error {
	p, err := plan.Build(ctx, f, r.options(""))
	if err != nil {
		return err
	}
	defer p.Close()
	result, err := p.Run(ctx)
	if r.count("", result.Steps); err == nil {
		r.sampleRejects(ctx, "", f, result)
	}
	return err
}

func (r *runner) runJob(ctx context.Context, j *flow.Job) (problems []problem) {
	flows := map[string]*flow.Flow{}
	mark := func(task, state string) {
		r.change(func(now *progress) { now.Tasks = append(now.Tasks, taskState{task, state}) })
	}
	_, err := job.Run(ctx, j, job.Options{
		Plan: r.options(""),
		Begin: func(task string, f *flow.Flow, options *plan.Options) {
			if mark(task, "running"); f != nil {
				r.keep(f.Secrets)
				flows[task], options.Counts = f, r.options(task+"/").Counts
			}
		},
		End: func(outcome job.Outcome) {
			if mark(outcome.Name, string(outcome.Status)); outcome.Flow != nil {
				r.count(outcome.Name+"/", outcome.Flow.Steps)
			}
			switch {
			case outcome.Err != nil && outcome.Allowed:
				r.log(outcome.Name, "failed, as it may: "+outcome.Err.Error())
			case outcome.Err != nil:
				problems = append(problems, r.problem(outcome.Name, outcome.Err))
			case outcome.Flow != nil:
				r.sampleRejects(ctx, outcome.Name+"/", flows[outcome.Name], outcome.Flow)
			}
		},
	})
	if err == nil {
		return nil
	}
	if len(problems) == 0 {
		return r.failure(err).Problems
	}
	return problems
}

// sampleRejects reads the start of each file that a flow has put rejects in.
func (r *runner) sampleRejects(ctx context.Context, prefix string, f *flow.Flow, result *plan.Result) {
	seen := map[string]bool{"": true, flow.Stdio: true}
	for _, s := range f.Steps {
		rejected := slices.ContainsFunc(result.Steps, func(c plan.StepCounts) bool { return c.Name == s.Name.Value && c.Rejected > 0 })
		if !rejected || s.Errors == nil || seen[s.Errors.Path.Value] {
			continue
		}
		seen[s.Errors.Path.Value] = true
		reader := &flow.Flow{Origin: f.Origin, Steps: []*flow.Step{{Read: &flow.Read{File: flow.File{Path: s.Errors.Path}}}}}
		if reader.Link() != nil {
			continue
		}
		found, err := plan.Preview(ctx, reader, plan.Request{Rows: mostRejects, Patience: previewPatience}, r.planOptions())
		if err != nil {
			r.log(s.Name.Value, "its rejects can't be shown: "+err.Error())
			continue
		}
		rejects := rejectsIn(r.table(found.Schema, found.Rows...), prefix)
		r.change(func(now *progress) { now.Rejects = append(now.Rejects, rejects...) })
	}
}

// rejectsIn takes apart the rows of a file of rejects.
func rejectsIn(file *table, prefix string) (rejects []reject) {
	for _, cells := range file.Rows {
		r := reject{Step: prefix, Row: &table{Fields: []field{}, Rows: [][]*string{{}}}}
		for i, cell := range cells {
			text := ""
			if cell != nil {
				text = *cell
			}
			switch file.Fields[i].Name {
			case "error_step":
				r.Step += text
			case "error_line":
				r.Line, _ = strconv.ParseInt(text, 10, 64)
			case "error_message":
				r.Message = text
			default:
				r.Row.Fields, r.Row.Rows[0] = append(r.Row.Fields, file.Fields[i]), append(r.Row.Rows[0], cell)
			}
		}
		rejects = append(rejects, r)
	}
	return rejects
}
