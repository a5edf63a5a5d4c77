package spark

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/rowsmith/rowsmith/internal/database"
	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/lib/scratch"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/step"
)

// A task takes from leastSplit to mostSplit bytes: below that, starting it costs more than its rows.
const leastSplit, mostSplit = 8 << 20, 128 << 20

// Options are the settings of one run. Their Workers is how many tasks a small stage aims for, and by default the cluster's cores.
type Options struct {
	plan.Options
	// Staging is the folder in which the run makes one of its own. The default is that of the first output.
	Staging string

	// split and ahead are for tests, which cut small files into many portions.
	split, ahead int64
}

// run is one run of a flow.
type run struct {
	session *Session
	flow    *flow.Flow
	options Options
	shipped shippedFlow

	// whole has every step, to learn their columns. It never runs.
	whole   *plan.Part
	bound   map[*flow.Step]*bound
	stages  []*stage
	loads   []*load
	rejects []*delivery
	// deliveries holds the files and folders that the executors encode, and those of rejects.
	deliveries []*delivery

	// staging is a folder that the executors can reach, and claim is set if it has no scheme.
	staging    string
	claim      *scratch.Claim
	counts     map[string]*engine.Counts
	rejectable bool
}

// bound is what binding has found out about a step.
type bound struct {
	built   step.Built
	where   placement
	from    *engine.Node
	pipes   []*engine.Node
	outlets map[string]*engine.Node
	// ordered holds, for each table of a query, the columns whose spellings are to be watched.
	ordered [][]int
	// reading is set for files that the executors read, layout for a server's rows, and written for what they encode.
	reading          *reading
	layout           *database.Layout
	written, rejects *delivery
}

// Run runs a flow, and commits its outputs if every step succeeds. The result is never nil.
func (s *Session) Run(ctx context.Context, f *flow.Flow, options Options) (*plan.Result, error) {
	began, result := time.Now(), &plan.Result{}
	s.settings.secrets.Store(&f.Secrets)
	s.computes = slices.ContainsFunc(f.Steps, func(st *flow.Step) bool { return st.SQL != nil || st.Sort != nil || st.Reorders() })
	r := &run{session: s, flow: f, options: options, shipped: packFlow(f, options.Policy), bound: map[*flow.Step]*bound{}, counts: map[string]*engine.Counts{}}
	defer r.close(ctx)
	if err := r.plan(ctx); err != nil {
		return result, f.Secrets.HideError(err)
	}
	report, err := plan.OpenReport(ctx, options.Options)
	if err != nil {
		return result, err
	}
	defer report.Close()
	if err = r.open(ctx); err == nil {
		err = r.runStages(ctx, result)
	}
	for _, st := range f.Steps {
		counts := *r.countsOf(st.Name.Value)
		if counts.Name = f.Secrets.Hide(st.Name.Value); !r.bound[st].outlets[""].IsTaken() {
			counts.Untaken = counts.Out
		}
		result.Steps = append(result.Steps, plan.StepCounts{Counts: counts, Kind: st.Kind(), Starts: st.Starts(), Ends: st.Ends()})
	}
	result.Rejectable, result.Elapsed = r.rejectable, time.Since(began)
	err = r.whole.LogRun(ctx, result, f.Secrets.HideError(err))
	return result, report.Finish(ctx, plan.Describe(result, err), err)
}

// plan binds the flow and cuts it into stages. Unless it has to read a URL or much JSON, it doesn't start Spark.
func (r *run) plan(ctx context.Context) (err error) {
	if err := checkKinds(r.flow); err != nil {
		return err
	}
	if r.whole, err = plan.NewPart(r.flow, r.options.Options); err != nil {
		return err
	}
	if err := r.whole.CheckWhole(); err != nil {
		return err
	}
	for _, s := range r.flow.Steps {
		if err := r.bind(ctx, s); err != nil {
			return err
		}
	}
	return r.cut()
}

func (r *run) bind(ctx context.Context, s *flow.Step) (err error) {
	nodesOf := func(links []flow.Link) (nodes []*engine.Node) {
		for _, link := range links {
			nodes = append(nodes, r.bound[link.Step].outlets[link.Outlet])
		}
		return nodes
	}
	b := &bound{pipes: nodesOf(s.Pipes)}
	if r.bound[s] = b; s.Inputs != nil {
		if b.from, err = r.whole.Merge(s, nodesOf(s.Inputs)); err != nil {
			return err
		}
	}
	wiring := plan.Wiring{From: b.from, Pipes: b.pipes}
	if s.Read != nil {
		if b.reading, err = r.describe(ctx, s); b.reading != nil {
			wiring.Built = closing{engine.NewFrames(b.reading.schema, nil)}
		}
	} else if s.Write != nil {
		b.written, err = r.newWritten(s)
	}
	if err == nil && s.Errors != nil && s.Errors.Path.Value != "" {
		b.rejects, err = r.rejectsOf(s)
		wiring.Rejects = b.rejects
	}
	if err == nil {
		b.built, b.outlets, err = r.whole.Add(ctx, s, wiring)
	}
	switch {
	case err != nil:
	case s.SQL != nil:
		err = r.checkQuery(ctx, s)
	case !s.Starts() && s.Write == nil:
		b.where, err = place(r.flow, s, b.built)
	case b.reading == nil && b.written == nil:
		if b.layout = r.layoutOf(s, b.built); b.layout == nil {
			b.where = home
		}
	}
	return err
}

// closing is a source that has nothing to close.
type closing struct{ engine.Source }

func (closing) Close() error { return nil }

// open opens the outputs, and makes the staging folder.
func (r *run) open(ctx context.Context) (err error) {
	for _, d := range r.deliveries {
		if err := r.openDelivery(ctx, d); err != nil {
			return blame(d.step, err)
		}
	}
	parent := r.options.Staging
	if first := slices.IndexFunc(r.deliveries, (*delivery).isStored); parent == "" && first >= 0 {
		parent = folderOf(r.deliveries[first].path)
	}
	if parent = cmp.Or(parent, r.flow.Dir); isURL(parent) {
		r.staging = scratchIn(parent)
		return r.session.own(ctx, r.staging)
	}
	whole, err := filepath.Abs(parent)
	if err == nil {
		r.claim, err = scratch.FolderIn(whole, 0o777)
	}
	if err != nil {
		return diag.WithHint(fmt.Errorf("can't make a staging folder in %s: %w", parent, cmp.Or(errors.Unwrap(err), err)), stagingHint)
	}
	r.staging = r.claim.Path
	return nil
}

func (r *run) close(ctx context.Context) {
	if isURL(r.staging) {
		r.session.remove(ctx, r.staging)
	} else if ctx.Err() != nil && r.session.cluster != nil {
		r.session.cluster.close() // a query that still ran would make the folder again
	}
	r.claim.Close()
	for _, d := range slices.Backward(r.deliveries) {
		r.discard(ctx, d)
	}
	if r.whole != nil {
		r.whole.Close()
	}
}

func (r *run) runStages(ctx context.Context, result *plan.Result) error {
	if err := cmp.Or(r.chooseSplit(ctx), ctx.Err()); err != nil {
		return err
	}
	if err := r.shipPlugins(ctx); err != nil {
		return err
	}
	result.Started = true
	for _, s := range r.stages {
		if err := r.runStage(ctx, s); err != nil {
			_, refused := errors.AsType[unfit](err)
			result.Started = !refused
			return err
		}
	}
	return r.finish(ctx)
}

// chooseSplit starts Spark, to ask how many tasks it can run at once.
func (r *run) chooseSplit(ctx context.Context) error {
	var cores int
	err := r.session.call(ctx, "cores", nil, &cores)
	r.options.Workers = cmp.Or(r.options.Workers, cores)
	return err
}

// splitOf returns how many of so many bytes one task takes.
func (r *run) splitOf(total int64) int64 {
	return cmp.Or(r.options.split, min(max(total/int64(max(r.options.Workers, 1))+1, leastSplit), mostSplit))
}

func (r *run) blobSize() int { return int(cmp.Or(r.options.split, blobSize)) }

func (r *run) newJob(duty duty, s *stage) *job {
	return &job{Version: version(), Duty: duty, Flow: r.shipped, Stage: *s, Staging: r.staging, BlobSize: r.blobSize()}
}

// submit has Spark run some tasks, and returns their reports in order. Where a failure ends the job, its report is the
// last. If sorted isn't nil, the tasks' rows are sorted into buckets, and the reports are those of its task for each.
func (r *run) submit(ctx context.Context, j *job, tasks []task, sorted *job) (reports []*report, _ error) {
	program, err := r.session.programThere(ctx)
	if err != nil {
		return nil, err
	}
	listed := make([]string, len(tasks))
	for i, t := range tasks {
		listed[i] = spell(append([]piece{{literal: encode(t)}}, t.pieces...))
	}
	arguments := map[string]any{"program": program, "job": encode(j), "tasks": listed, "sorted_job": "", "buckets": 0, "inserts": j.Duty == sendRows}
	want := len(tasks)
	if sorted != nil {
		want = len(j.Bounds) + 1
		arguments["sorted_job"], arguments["buckets"] = encode(sorted), want
	}
	var results [][]byte
	if err := r.session.call(ctx, "run", arguments, &results); err != nil {
		return nil, err
	}
	for _, result := range results {
		reports = append(reports, &report{})
		if err := decode(bytes.NewReader(result), reports[len(reports)-1]); err != nil {
			return nil, err
		}
	}
	if n := len(reports); n != want && (n == 0 || reports[n-1].Failure == nil) {
		return nil, diag.NewBug(fmt.Sprintf("Spark gave %d results for %d tasks", n, want))
	}
	return reports, nil
}

func (r *run) firstFailure(reports []*report) error {
	for _, rep := range reports {
		if rep.Failure != nil {
			return r.errorOf(rep.Failure)
		}
	}
	return nil
}

func (r *run) countsOf(name string) *engine.Counts {
	if r.counts[name] == nil {
		r.counts[name] = &engine.Counts{}
	}
	return r.counts[name]
}

func (r *run) count(all []engine.Counts) {
	for _, more := range all {
		r.countsOf(more.Name).Join(more)
	}
}

func (r *run) log(step, line string) {
	if r.options.Log != nil {
		r.options.Log(r.flow.Secrets.Hide(step), r.flow.Secrets.Hide(line))
	}
}

func stepNamed(f *flow.Flow, name string) *flow.Step {
	return f.Steps[slices.IndexFunc(f.Steps, func(s *flow.Step) bool { return s.Name.Value == name })]
}
