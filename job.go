package rowsmith

import (
	"context"
	"fmt"
	"time"

	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/job"
	"github.com/rowsmith/rowsmith/internal/lib/ballast"
	"github.com/rowsmith/rowsmith/internal/load"
)

// Job is a job file with its parameters filled in. It may be run any number of times.
type Job struct{ job *flow.Job }

// LoadJob is [Load] for a job. The files that its tasks name are read by each run.
func LoadJob(path string, params map[string]string) (*Job, error) {
	d, err := load.Document(path, flow.Given{Params: params})
	if err != nil {
		return nil, err
	}
	if d.Job == nil {
		return nil, fmt.Errorf("%s is a flow, not a job", path)
	}
	return &Job{d.Job}, nil
}

// Task is what became of a task of a job.
type Task struct {
	Name string
	// Status is "succeeded", "failed" or "skipped".
	Status string
	// Err is why it failed.
	Err     error
	Elapsed time.Duration
}

// Run runs the tasks whose conditions hold, and tells of all of them. It returns an error too if the job was refused,
// or if a task failed that may not. Each task commits on its own.
func (j *Job) Run(ctx context.Context, options Options) ([]Task, error) {
	settings, err := options.forPlan()
	if err != nil {
		return nil, err
	}
	defer ballast.Hold()()
	result, err := job.Run(ctx, j.job, job.Options{Plan: settings, Plugins: options.Plugins})
	var tasks []Task
	for _, t := range result.Tasks {
		tasks = append(tasks, Task{t.Name, string(t.Status), t.Err, t.Elapsed})
	}
	return tasks, err
}
