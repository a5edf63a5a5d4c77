package spark

// This file runs one stage: it makes its tasks, and lets their reports take effect in order.

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/record"
)

func (r *run) runStage(ctx context.Context, s *stage) error {
	if s.ran {
		return nil
	}
	s.ran = true
	for _, needed := range s.needs {
		if err := r.runStage(ctx, needed); err != nil {
			return err
		}
	}
	if err := r.prepare(ctx, s); err != nil {
		return err
	}
	tasks, err := r.tasksOf(ctx, s)
	if err != nil {
		return err
	}
	for i := range tasks {
		tasks[i].Number = i
	}
	reports, err := r.perform(ctx, s, tasks)
	for i := 0; err == nil && i < len(reports); i++ {
		if r.passesLimit(s, reports[i]) {
			reports[i], err = r.findLimit(ctx, s, tasks, i)
		}
		if err == nil {
			err = r.settle(ctx, s, reports[i])
		}
	}
	if s.tables != nil {
		r.countTables(s)
	}
	return err
}

// prepare tells a stage what the earlier ones have found, and broadcasts its sides.
func (r *run) prepare(ctx context.Context, s *stage) error {
	for _, d := range r.rejects {
		typed, ok := d.Target.(engine.TypedTarget)
		s.Rejects = append(s.Rejects, rejectsFile{columnsOf(d.schema), ok && typed.Unsettled(&record.Field{Type: record.Undeclared}, true)})
	}
	for _, e := range s.Exits {
		if e.Form == table {
			e.Stored = columnsOf(r.storedColumns(e))
		}
	}
	for _, m := range s.Steps {
		written := r.bound[stepNamed(r.flow, m.Name)].written
		if m.surveyed != nil {
			written.settled = m.surveyed.settled()
			m.Settled = columnsOf(written.settled)
		}
		if written != nil && written.making == inParts {
			m.Into = written.scratch
		}
		for _, side := range m.Sides {
			if err := r.broadcast(ctx, side); err != nil {
				return err
			}
		}
	}
	return nil
}

// broadcast has Spark copy an exit's rows to each executor, once.
func (r *run) broadcast(ctx context.Context, e *exit) (err error) {
	if e.Blobs != nil {
		return nil
	}
	e.Blobs = blobsOf(e.outputs...)
	for i := 0; i < len(e.Blobs) && err == nil; i++ {
		if f := r.fileOf(e.Blobs[i]); isURL(f.path) {
			err = r.session.call(ctx, "ship", map[string]any{"path": f.path}, nil)
		} else if err = r.session.shipAs(ctx, f.path, f.name); errors.Is(err, fs.ErrNotExist) {
			err = errUnshared
		}
	}
	return err
}

func blobsOf(outputs ...*output) (blobs []blob) {
	for _, out := range outputs {
		if out != nil {
			blobs = append(blobs, out.Blobs...)
		}
	}
	return blobs
}

func sizeOf(blobs []blob) (size int64) {
	for _, b := range blobs {
		size += b.Size
	}
	return size
}

func (r *run) fileOf(b blob) file { return file{b.Name, r.staging + "/" + b.Name, b.Size} }

func (r *run) piecesOf(blobs ...blob) (pieces []piece) {
	for _, b := range blobs {
		pieces = append(pieces, r.fileOf(b).pieces(0, b.Size)...)
	}
	return pieces
}

// fetch returns the bytes of some blobs.
func (r *run) fetch(ctx context.Context, blobs []blob) io.Reader {
	return unshared{r.session.stream(ctx, r.piecesOf(blobs...))}
}

var errUnshared = diag.WithHint(errors.New("what the executors wrote to the staging folder isn't there on this machine"), stagingHint)

// unshared explains a blob that an executor has written to a disk of its own.
type unshared struct{ io.Reader }

func (u unshared) Read(p []byte) (int, error) {
	n, err := u.Reader.Read(p)
	if errors.Is(err, fs.ErrNotExist) {
		err = errUnshared
	}
	return n, err
}

func (r *run) tasksOf(ctx context.Context, s *stage) (tasks []task, _ error) {
	switch {
	case s.tables != nil:
		return r.runQuery(ctx, s)
	case s.Layout != nil:
		return r.fetchTable(ctx, stepNamed(r.flow, s.Source))
	case s.Source != "" && s.where == spread:
		return r.divide(ctx, r.bound[stepNamed(r.flow, s.Source)].reading)
	}
	for feed, e := range s.Feeds {
		blobs, split := blobsOf(e.outputs...), int64(math.MaxInt64)
		if s.where == spread || e.Form == keyed {
			split = r.splitOf(sizeOf(blobs))
		}
		for _, t := range r.tasksOver(blobs, split) {
			if t.Feed = feed; t.pieces != nil {
				tasks = append(tasks, t)
			}
		}
	}
	if tasks == nil {
		return []task{{}}, nil
	}
	return tasks, nil
}

// tasksOver returns one task or more, each of which takes whole blobs until it has split bytes.
func (r *run) tasksOver(blobs []blob, split int64) []task {
	tasks := []task{{}}
	var taken, rows int64
	for _, b := range blobs {
		if taken >= split {
			tasks, taken = append(tasks, task{Portion: portion{Before: rows}}), 0
		}
		last := &tasks[len(tasks)-1]
		last.pieces, taken, rows = append(last.pieces, r.piecesOf(b)...), taken+b.Size, rows+b.Rows
	}
	return tasks
}

func (s *stage) isSorted() bool { return len(s.Feeds) == 1 && s.Feeds[0].Form == keyed }

func (r *run) perform(ctx context.Context, s *stage, tasks []task) ([]*report, error) {
	if s.where == home {
		return []*report{r.atHome(ctx, r.newJob(runStage, s), tasks[0])}, context.Cause(ctx)
	}
	if !s.isSorted() {
		return r.submit(ctx, r.newJob(runStage, s), tasks, nil)
	}
	s.Origins = nil
	for _, out := range s.Feeds[0].outputs {
		s.Origins = append(s.Origins, out.Origins)
	}
	unpack := &job{Version: version(), Duty: unpackKeyed}
	if s.where == spread {
		unpack.Bounds = bounds(s.Feeds[0].outputs, len(tasks))
	}
	return r.submit(ctx, unpack, tasks, r.newJob(runStage, s))
}

// bounds returns keys that divide some rows into about so many equal buckets.
func bounds(outputs []*output, buckets int) (firsts [][]byte) {
	type sample struct {
		key  []byte
		rows float64
	}
	var samples []sample
	var total, passed float64
	for _, out := range outputs {
		for _, key := range out.Samples {
			samples = append(samples, sample{key, float64(out.Rows) / float64(len(out.Samples))})
		}
		total += float64(out.Rows)
	}
	slices.SortFunc(samples, func(a, b sample) int { return bytes.Compare(a.key, b.key) })
	for i, s := range samples {
		if i > 0 && passed >= total*float64(len(firsts)+1)/float64(buckets) && !bytes.Equal(s.key, samples[i-1].key) {
			firsts = append(firsts, s.key)
		}
		passed += s.rows
	}
	return firsts
}

// putHere stores the blobs of this process, none of which is single.
func (r *run) putHere(ctx context.Context) putter {
	return func(path string, data []byte, _ bool) error { return r.session.store(ctx, path, data) }
}

// atHome does a task in this process.
func (r *run) atHome(ctx context.Context, j *job, t task) *report {
	w := &worker{
		job: j, task: t, in: unshared{r.session.stream(ctx, t.pieces)}, flow: r.flow, patterns: patterns{},
		side: func(blobs []blob) io.Reader { return r.fetch(ctx, blobs) },
		put:  r.putHere(ctx),
	}
	if j.Duty == runStage && j.Stage.Source != "" {
		w.source = r.bound[stepNamed(r.flow, j.Stage.Source)].built
	}
	return w.perform(ctx)
}

// passesLimit reports whether a task's rejects, with those of the tasks before it, are more than a step allows.
func (r *run) passesLimit(s *stage, rep *report) bool {
	for _, c := range rep.Counts {
		before, collects := r.countsOf(c.Name).Rejected, stepNamed(r.flow, c.Name).Errors
		if before > 0 && collects.Limit.Set && before+c.Rejected > collects.Limit.Value {
			return s.Spent == nil
		}
	}
	return false
}

// findLimit does a task again, knowing how much of each limit is left, so that it fails on the row that a local run does.
func (r *run) findLimit(ctx context.Context, s *stage, tasks []task, i int) (*report, error) {
	s.Spent, s.SpentBefore = map[string]int64{}, i
	for name, c := range r.counts {
		s.Spent[name] = c.Rejected
	}
	if !s.isSorted() {
		tasks, i = tasks[i:i+1], 0
	}
	reports, err := r.perform(ctx, s, tasks)
	if err != nil {
		return nil, err
	}
	if i = min(i, len(reports)-1); reports[i].Failure == nil {
		return nil, errors.New("there are more bad rows than a step's limit")
	}
	for _, c := range reports[i].Counts {
		if collects := stepNamed(r.flow, c.Name).Errors; collects != nil && strings.HasPrefix(reports[i].Failure.Message, fmt.Sprintf("step %q", c.Name)) {
			const words = "that is more bad rows than the step's limit of "
			for at, hint := range reports[i].Failure.Hints {
				if strings.HasPrefix(hint, words) {
					reports[i].Failure.Hints[at] = words + strconv.FormatInt(collects.Limit.Value, 10)
				}
			}
		}
	}
	return reports[i], nil
}

// settle lets a task's report take effect.
func (r *run) settle(ctx context.Context, s *stage, rep *report) error {
	r.count(rep.Counts)
	for log := bufio.NewReader(r.fetch(ctx, blobsOf(rep.Outputs[logOutput]))); ; {
		step, line, err := readLogLine(log)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		r.log(step, line)
	}
	if rep.Failure != nil {
		return r.errorOf(rep.Failure)
	}
	for _, e := range s.Exits {
		e.outputs = append(e.outputs, rep.Outputs[e.Name])
	}
	for _, d := range r.deliveries {
		if out := rep.Outputs[d.output]; out != nil {
			d.outputs = append(d.outputs, out)
		}
	}
	return nil
}
