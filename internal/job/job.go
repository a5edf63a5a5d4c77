// Package job runs the tasks of a job, one at a time, and says how each ended.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// mostNesting is how deep jobs may run jobs. Only one that runs itself gets there.
const mostNesting = 32

// Options are the settings of one run of a job.
type Options struct {
	// Plan is for each flow, but for its Report, which is the whole job's. Its Log also takes the lines of log tasks.
	Plan plan.Options
	// Plugins is the plug-in folder, if it isn't the usual one beside each flow.
	Plugins string
	// Begin, if not nil, is called as a task starts. For one that runs a flow, f is that, and options may be changed.
	Begin func(task string, f *flow.Flow, options *plan.Options)
	// End, if not nil, takes each task's outcome, those of nested jobs included.
	End func(Outcome)
}

// Status is how a task ended.
type Status string

// The statuses.
const (
	Succeeded Status = "succeeded"
	Failed    Status = "failed"
	Skipped   Status = "skipped"
)

// Outcome is what became of a task.
type Outcome struct {
	// Name is the task's, after those of the tasks that it is nested in and a slash.
	Name   string
	Status Status
	// Err is why it failed, and Why is why it was skipped.
	Err error
	Why string
	// Allowed marks a failure that doesn't fail the job.
	Allowed bool
	// Flow is what its flow did, if it got as far as running one.
	Flow    *plan.Result
	Elapsed time.Duration
}

// Result is what a job did.
type Result struct {
	// Started is false if the job was refused before any task.
	Started bool
	Tasks   []Outcome
	Elapsed time.Duration
}

// Run checks every task, and then runs those whose conditions hold. It fails if any task does, unless that one may.
// The report, if the options name one, is written either way. The result is never nil.
func Run(ctx context.Context, j *flow.Job, options Options) (*Result, error) {
	result := &Result{}
	if problems := check(ctx, j, options, false).Problems; len(problems) > 0 {
		return result, problems[0].Err
	}
	report, err := plan.OpenReport(ctx, options.Plan)
	if err != nil {
		return result, err
	}
	defer report.Close()
	options.Plan.Report = ""
	began := time.Now()
	r := &runner{options: options, result: result}
	err = r.runJob(ctx, newScope(j, nil, nil))
	result.Started, result.Elapsed = true, time.Since(began)
	return result, report.Finish(ctx, describe(result, err), err)
}

// scope is a job that is under way, and its parameters as they now stand.
type scope struct {
	job     *flow.Job
	parent  *scope
	prefix  string
	depth   int
	values  map[string]string
	secrets flow.Secrets
}

func newScope(j *flow.Job, parent *scope, task *flow.Task) *scope {
	s := &scope{job: j, parent: parent, values: map[string]string{}, secrets: j.Secrets}
	if parent != nil {
		s.prefix, s.depth = parent.prefix+task.Name.Value+"/", parent.depth+1
		s.values = parent.handedTo(task)
	}
	maps.Copy(s.values, j.Params)
	maps.Copy(s.values, j.Unlisted)
	return s
}

func (s *scope) handedTo(t *flow.Task) map[string]string {
	values := maps.Clone(s.values)
	maps.Copy(values, t.Variables.Map())
	return values
}

// set changes parameters here and in every job above. secrets is those of whatever gave the values.
func (s *scope) set(values map[string]string, secrets flow.Secrets) {
	for ; s != nil && len(values) > 0; s = s.parent {
		maps.Copy(s.values, values)
		s.secrets = secrets
	}
}

// load reads the file that a task runs.
func (s *scope) load(t *flow.Task, options Options) (flow.Document, error) {
	if s.depth == mostNesting {
		return flow.Document{}, diag.Errorf(t.Flow.At, "jobs are nested more than %d deep", mostNesting).Hint("this is a cycle: a job runs itself")
	}
	d, err := load.Document(s.job.Path(*t.Flow), flow.Given{Params: t.Params.Map(), Inherited: s.handedTo(t), Secrets: s.secrets, Confine: s.job.Confine})
	if err != nil {
		return d, diag.At(t.Flow.At, err)
	}
	if d.Flow != nil {
		d.Flow.Plugins = options.Plugins
	}
	return d, nil
}

type runner struct {
	options Options
	result  *Result
}

func (r *runner) runJob(ctx context.Context, s *scope) error {
	statuses := map[string]Status{}
	var failed []string
	for _, t := range s.job.Tasks {
		outcome := Outcome{Name: s.secrets.Hide(s.prefix + t.Name.Value), Status: Skipped, Why: whyNot(t, statuses)}
		if ctx.Err() != nil {
			outcome.Why = "the job was stopped"
		}
		if outcome.Why == "" {
			began := time.Now()
			outcome.Status, outcome.Err = Succeeded, s.secrets.HideError(r.runTask(ctx, s, t, &outcome))
			outcome.Elapsed = time.Since(began)
		}
		if outcome.Err != nil {
			if outcome.Status, outcome.Allowed = Failed, t.MayFail.Value; !outcome.Allowed {
				failed = append(failed, diag.Quote(outcome.Name))
			}
		}
		statuses[t.Name.Value], r.result.Tasks = outcome.Status, append(r.result.Tasks, outcome)
		if r.options.End != nil {
			r.options.End(outcome)
		}
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case len(failed) == 1:
		return fmt.Errorf("task %s failed", failed[0])
	case len(failed) > 1:
		return fmt.Errorf("tasks %s failed", strings.Join(failed, ", "))
	}
	return nil
}

// whyNot says why a task's conditions don't hold, or is empty.
func whyNot(t *flow.Task, statuses map[string]Status) string {
	tell := func(name flow.Text) string {
		status := string(statuses[name.Value])
		if status == string(Skipped) {
			status = "was skipped"
		}
		return diag.Quote(name.Value) + " " + status
	}
	for _, name := range t.After {
		if statuses[name.Value] != Succeeded {
			return tell(name)
		}
	}
	some := func(names flow.List, wanted ...Status) bool {
		return slices.ContainsFunc(names, func(name flow.Text) bool { return slices.Contains(wanted, statuses[name.Value]) })
	}
	if some(t.OnFailure, Failed) || some(t.AfterAny, Succeeded) || some(t.AfterEnd, Succeeded, Failed) {
		return ""
	}
	var told []string
	for _, name := range slices.Concat(t.OnFailure, t.AfterAny, t.AfterEnd) {
		told = append(told, tell(name))
	}
	return strings.Join(told, ", ")
}

func (r *runner) runTask(ctx context.Context, s *scope, t *flow.Task, outcome *Outcome) error {
	t, err := s.job.Fill(t, s.values, &s.secrets)
	if err != nil {
		return err
	}
	var d flow.Document
	if t.Flow != nil {
		if d, err = s.load(t, r.options); err != nil {
			return err
		}
	}
	options := r.options.Plan
	if r.options.Begin != nil {
		r.options.Begin(outcome.Name, d.Flow, &options)
	}
	switch {
	case d.Job != nil:
		return r.runJob(ctx, newScope(d.Job, s, t))
	case d.Flow != nil:
		p, err := plan.Build(ctx, d.Flow, options)
		if err != nil {
			return err
		}
		defer p.Close()
		if outcome.Flow, err = p.Run(ctx); err == nil {
			s.set(outcome.Flow.Params, d.Flow.Secrets)
		}
		return err
	case t.SQL != nil:
		return runSQL(ctx, s.job, t.SQL)
	case t.Set != nil:
		s.set(t.Set.Map(), s.secrets)
	case t.Log != nil && options.Log != nil:
		options.Log(outcome.Name, s.secrets.Hide(t.Log.Value))
	case t.Abort != nil:
		return errors.New(cmp.Or(t.Abort.Value, "aborted"))
	}
	return nil
}
