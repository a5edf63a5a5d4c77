// Package verify runs test files: it gives each case's input to a flow or a script, and compares the rows that come
// out with those that the case wants. It writes none of the flow's outputs.
package verify

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/load"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/sandbox"
)

// Options are the settings of a run of tests.
type Options struct {
	// Load reads a flow. The default is load.Flow.
	Load func(path string, params map[string]string) (*flow.Flow, error)
	// Confine, unless it is empty, is a folder outside which the test of a script may name no file. Load sets a flow's.
	Confine string
	// Params holds values for the parameters that a case doesn't set.
	Params  map[string]string
	Policy  sandbox.Policy
	Workers int
	// Only, unless it is empty, leaves out the cases whose names don't hold it, whatever the case of its letters.
	Only string
	// Update records the rows that come out, for each case that wants others.
	Update bool
	// Done, if not nil, takes each result as soon as it is known.
	Done func(*Result)
}

// Status is how a case ended.
type Status uint8

// A case is Refused if it, its file or its flow was, before any row.
const (
	Passed Status = iota
	Updated
	Failed
	Refused
)

// Result is what came of one case, or of a file that couldn't be read, which has no Name.
type Result struct {
	File, Name string
	Status     Status
	// Either of these says why it didn't pass.
	Err        error
	Comparison *Comparison
	// Logs holds the first lines that the scripts logged.
	Logs    []string
	Elapsed time.Duration
}

const mostLogs = 20

// IsTest reports whether a path is named as a test file is.
func IsTest(path string) bool {
	lower := strings.ToLower(path)
	return strings.HasSuffix(lower, ".test.yaml") || strings.HasSuffix(lower, ".test.yml")
}

// Find returns the test files that paths name, and those in and below the folders that they name. With no paths, it
// looks in the working folder.
func Find(paths []string) (files []string, _ error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	for _, root := range paths {
		found, err := findIn(root)
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("can't read %s: %w", cause.Path, cause.Err)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("no *.test.yaml file is in or below %s", root)
		}
		for _, file := range found {
			if !slices.ContainsFunc(files, func(other string) bool { return filepath.Clean(other) == filepath.Clean(file) }) {
				files = append(files, file)
			}
		}
	}
	return files, nil
}

func findIn(root string) (files []string, _ error) {
	if info, err := os.Stat(root); err != nil || !info.IsDir() {
		return []string{root}, err
	}
	// With a separator at its end, a link to a folder is followed.
	root += string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return filepath.SkipDir
		case !entry.IsDir() && IsTest(path):
			files = append(files, path)
		}
		return err
	})
	return files, err
}

// Run runs the cases of one test file, in order. It stops early, and leaves the case at hand out, if ctx is cancelled.
func Run(ctx context.Context, path string, options Options) (results []*Result) {
	done := func(r *Result) {
		if r.File, results = path, append(results, r); options.Done != nil {
			options.Done(r)
		}
	}
	if options.Load == nil {
		options.Load = load.Flow
	}
	test, err := flow.LoadTest(path)
	if err != nil {
		done(&Result{Status: Refused, Err: err})
		return results
	}
	f := &file{test, options}
	for i := range test.Cases {
		name, began := test.Cases[i].Name.Value, time.Now()
		if !strings.Contains(strings.ToLower(name), strings.ToLower(options.Only)) {
			continue
		}
		r := f.run(ctx, f.Cases[i])
		if options.Update && f.isStale(f.Cases[i], r) {
			r = f.update(ctx, i)
		}
		if ctx.Err() != nil {
			break
		}
		r.Name, r.Elapsed, r.Err = name, time.Since(began), f.Secrets.HideError(r.Err)
		done(r)
	}
	return results
}

// file is a test file that is being run.
type file struct {
	*flow.Test
	options Options
}

func (r *Result) end(status Status, err error) *Result {
	r.Status, r.Err = status, err
	return r
}

func (f *file) run(ctx context.Context, c *flow.TestCase) *Result {
	r := &Result{}
	if c.Want == nil && c.Error.Value == "" {
		return r.end(Refused, diag.Errorf(c.At, "this case has neither want nor error").Hint("--update records the rows that it gives now"))
	}
	trial, err := f.build(ctx, c, r)
	if err != nil && (f.isOwn(err) || !expects(c, err)) {
		return r.end(Refused, err)
	} else if err != nil {
		return r
	}
	defer trial.Close()
	if c.Want == nil {
		switch err := trial.Run(ctx, skipRows); {
		case err == nil:
			return r.end(Failed, diag.Errorf(c.Error.At, "the run succeeded, but the case wants this error"))
		case !expects(c, err):
			return r.end(Failed, diag.WithHint(err, "the case wants an error that holds %s", diag.Quote(c.Error.Value)))
		}
		return r
	}
	comparer, err := newComparer(ctx, trial, c)
	if err != nil {
		return r.end(Refused, err)
	}
	if err = trial.Run(ctx, comparer.take); err == nil {
		err = comparer.finish()
	}
	if comparer.wanted.err != nil {
		return r.end(Refused, comparer.wanted.err)
	} else if err != nil {
		return r.end(Failed, err)
	}
	if r.Comparison = &comparer.Comparison; !r.Comparison.Equal() {
		r.Status = Failed
	}
	return r
}

// expects leaves out what is never a flow's own doing.
func expects(c *flow.TestCase, err error) bool {
	_, isBug := errors.AsType[*diag.Bug](err)
	return c.Error.Value != "" && !isBug && strings.Contains(err.Error(), c.Error.Value)
}

func (f *file) build(ctx context.Context, c *flow.TestCase, r *Result) (*plan.Trial, error) {
	subject, err := f.flowOf(c)
	if err != nil {
		return nil, err
	}
	want, err := f.requestOf(c, subject)
	if err != nil {
		return nil, ownFault{err}
	}
	return plan.BuildTrial(ctx, subject, want, plan.Options{
		Stdin: noInput{}, Policy: f.options.Policy, Workers: f.options.Workers,
		Log: func(step, line string) {
			if len(r.Logs) < mostLogs {
				r.Logs = append(r.Logs, f.Secrets.Hide(step+": "+line))
			}
		},
	})
}
