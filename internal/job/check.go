package job

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// mostChecked bounds the tasks of a job and of all that it runs, which could otherwise double at every level.
const mostChecked = 20_000

// Check finds what would refuse a job, and has a step for each of its tasks. It reads no input, since earlier tasks
// may yet change any of them.
func Check(ctx context.Context, j *flow.Job, options Options) *plan.Findings {
	return check(ctx, j, options, true)
}

func check(ctx context.Context, j *flow.Job, options Options, all bool) *plan.Findings {
	c := &checker{options: options, all: all, listed: map[string]string{}}
	c.job(ctx, newScope(j, nil, nil))
	return &c.found
}

type checker struct {
	options Options
	// all is false if the first problem is enough.
	all   bool
	found plan.Findings
	// unknown holds the parameters that an earlier task may set.
	unknown []string
	// listed holds the parameters of every file so far, and unread counts the files that couldn't be loaded.
	listed  map[string]string
	unread  int
	tasks   int
	stopped bool
}

func (c *checker) job(ctx context.Context, s *scope) {
	unread := c.unread
	maps.Copy(c.listed, s.job.Params)
	for _, t := range s.job.Tasks {
		if c.stopped {
			return
		}
		before, name := len(c.found.Problems), s.secrets.Hide(s.prefix+t.Name.Value)
		for _, err := range c.task(ctx, s, t) {
			err = s.secrets.HideError(diag.WithHint(err, "this is in task %s", diag.Quote(name)))
			c.found.Problems, c.stopped = append(c.found.Problems, plan.Problem{Step: name, Err: err}), c.stopped || !c.all
		}
		if s.parent == nil {
			c.found.Steps = append(c.found.Steps, plan.StepFindings{Name: name, Kind: t.Kind(), Compiled: len(c.found.Problems) == before})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.job.Unlisted)) {
		if _, listed := c.listed[name]; !listed && c.unread == unread && !c.stopped {
			near := diag.DidYouMean(name, slices.Sorted(maps.Keys(c.listed)))
			err := diag.Errorf(s.job.At, "neither the job nor its flows have a parameter %s%s", diag.Quote(name), near)
			c.found.Problems = append(c.found.Problems, plan.Problem{Err: err})
		}
	}
}

func (c *checker) task(ctx context.Context, s *scope, t *flow.Task) (problems []error) {
	if c.tasks++; c.tasks > mostChecked {
		c.stopped = true
		return []error{diag.Errorf(t.At, "the job and those that it runs have more than %d tasks", mostChecked)}
	}
	filled, err := s.job.Fill(t, s.values, &s.secrets)
	switch {
	case err != nil:
	case t.Unsupported != nil:
		return []error{diag.Errorf(t.Unsupported.At, "%s", t.Unsupported.Value)}
	case t.Set != nil:
		s.set(filled.Set.Map(), s.secrets)
		for _, pair := range *t.Set {
			c.unknown = append(c.unknown, pair.Key.Value)
		}
	case t.SQL != nil:
		err = checkSQL(s.job, filled.SQL)
	case t.Flow != nil:
		return c.file(ctx, s, filled)
	}
	return c.certain(err, t)
}

func (c *checker) file(ctx context.Context, s *scope, t *flow.Task) (problems []error) {
	d, err := s.load(t, c.options)
	switch {
	case err != nil:
		c.unread++
		c.stopped = s.depth == mostNesting
		return c.certain(err, t)
	case d.Job != nil:
		c.job(ctx, newScope(d.Job, s, t))
		return nil
	}
	maps.Copy(c.listed, d.Flow.Params)
	for _, problem := range plan.CheckUnbound(ctx, d.Flow, c.options.Plan.Policy).Problems {
		problems = append(problems, c.certain(problem.Err, t)...)
	}
	for _, step := range d.Flow.Steps {
		if step.SetParams != nil {
			for _, pair := range *step.SetParams {
				c.unknown = append(c.unknown, pair.Key.Value)
				s.set(map[string]string{pair.Key.Value: s.values[pair.Key.Value]}, s.secrets)
			}
		}
	}
	return problems
}

// certain returns a problem, unless it may go once earlier tasks have set their parameters: its place,
// or the task, names one of them.
func (c *checker) certain(err error, t *flow.Task) []error {
	if err == nil {
		return nil
	}
	at, _ := diag.Describe(err)
	text := at.Text()
	if t.Flow != nil {
		text += t.Flow.At.Text()
	}
	for _, pair := range slices.Concat(t.Params, t.Variables) {
		text += pair.Value.At.Text()
	}
	if slices.ContainsFunc(c.unknown, func(name string) bool { return strings.Contains(text, name+"}") }) {
		return nil
	}
	return []error{err}
}
