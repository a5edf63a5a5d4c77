package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/job"
	"github.com/rowsmith/rowsmith/internal/plan"
)

// executeJob runs a job, and tells of each task as it ends.
func (r *runFlags) executeJob(ctx context.Context, j *flow.Job, plugins string) error {
	ctx, stop := untilSignalled(ctx)
	defer stop()
	var screen *console
	result, err := job.Run(ctx, j, job.Options{
		Plan: r.planOptions(), Plugins: plugins,
		Begin: func(_ string, f *flow.Flow, options *plan.Options) {
			if f == nil {
				f = &flow.Flow{}
			}
			screen = newConsole(f, r.quiet)
			options.Log, options.Progress = screen.log, screen.progress
		},
		End: func(task job.Outcome) {
			if screen != nil {
				screen.close()
			}
			screen = nil
			r.tellOutcome(task)
		},
	})
	if !result.Started {
		return inFlowTerms(err)
	}
	if !r.quiet {
		fmt.Fprintln(os.Stderr, summariseJob(result))
	}
	if errors.Is(err, errInterrupted) {
		err = errors.New("interrupted; the tasks that succeeded stay done")
	}
	if err != nil {
		return failure{err}
	}
	return nil
}

func (r *runFlags) tellOutcome(task job.Outcome) {
	detail := task.Why
	if task.Err != nil {
		fmt.Fprint(os.Stderr, diag.Render(diag.WithHint(inFlowTerms(task.Err), "this is in task %s", diag.Quote(task.Name))))
	} else if task.Flow != nil && !r.quiet {
		detail = countRows(task.Flow)
	}
	if r.quiet {
		return
	}
	line := fmt.Sprintf("task %s %s", diag.Quote(task.Name), task.Status)
	if task.Allowed {
		line += ", as it may"
	}
	if detail != "" {
		line += ": " + detail
	}
	fmt.Fprintln(os.Stderr, line+took(task.Elapsed))
}

func summariseJob(result *job.Result) string {
	counts := map[job.Status]int64{}
	for _, task := range result.Tasks {
		counts[task.Status]++
	}
	parts := []string{counted(counts[job.Succeeded], "task") + " succeeded"}
	for _, status := range []job.Status{job.Failed, job.Skipped} {
		if counts[status] > 0 {
			parts = append(parts, grouped(counts[status])+" "+string(status))
		}
	}
	return strings.Join(parts, ", ") + took(result.Elapsed)
}
