package spark

// This file puts the outputs together, and commits them.

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/format/column"
	"github.com/rowsmith/rowsmith/internal/format/parquet"
	"github.com/rowsmith/rowsmith/internal/input"
	outputs "github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

// load is a write step that this process does all of, as to a database.
type load struct {
	step *flow.Step
	rows *exit
}

// delivery is a file that is made of what the tasks have stored. As an engine.Target it takes more rows, and leaves
// opening and committing to the run.
type delivery struct {
	lent
	// step is the first that writes to it. output is its name in the tasks' reports.
	step   *flow.Step
	output string
	// path is where it goes. For a URL, the target writes draft, which is uploaded beside it.
	path, draft, uploaded string

	schema, settled record.Schema
	outputs         []*output
	isOpen          bool
}

// lent is a target that another opens, commits and closes.
type lent struct{ engine.Target }

func (lent) Open(context.Context, record.Schema) error { return nil }
func (lent) Prepare() error                            { return nil }
func (lent) Commit() error                             { return nil }
func (lent) Close()                                    {}

func (r *run) newDelivery(s *flow.Step, file flow.File, output string) (_ *delivery, err error) {
	d := &delivery{step: s, output: output, path: r.pathOf(file.Path)}
	if isURL(d.path) {
		d.draft = filepath.Join(r.session.folder, unique()+"-"+path.Base(d.path))
		file.Path.Value = d.draft
	}
	d.Target, err = r.whole.Env.NewTarget(file)
	r.deliveries = append(r.deliveries, d)
	return d, err
}

func (r *run) pathOf(path flow.Text) string {
	if isURL(path.Value) {
		return path.Value
	}
	return r.flow.Path(path)
}

// newWritten returns the file of a write step, or nil if the executors can't encode it.
func (r *run) newWritten(s *flow.Step) (*delivery, error) {
	w := s.Write
	if w.Path.Value == "" {
		return nil, nil
	}
	what, found := unlisted(w.File, w.GivenOptions(), spreadWriting)
	if found && isURL(w.Path.Value) {
		return nil, refuseURL(what, w.Path.Value)
	} else if found {
		return nil, nil
	}
	return r.newDelivery(s, w.File, writtenOutput(s.Name.Value))
}

func (r *run) rejectsOf(s *flow.Step) (*delivery, error) {
	path := r.pathOf(s.Errors.Path)
	for _, d := range r.rejects {
		if d.path == path || d.isFile() && path != flow.Stdio && !isURL(path) && outputs.Same(d.path, path) {
			return d, nil
		}
	}
	d, err := r.newDelivery(s, flow.File{Path: s.Errors.Path}, rejectsOutput(len(r.rejects)))
	r.rejects = append(r.rejects, d)
	return d, err
}

// isFile reports whether it goes to a file, and not to a pipe or a device.
func (d *delivery) isFile() bool {
	info, err := os.Stat(d.path)
	return d.path != flow.Stdio && (err != nil || info.Mode().IsRegular())
}

func (d *delivery) blame(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("step %q: %w", d.step.Name.Value, err)
}

func (r *run) openDeliveries(ctx context.Context) error {
	for _, d := range r.deliveries {
		if slices.Contains(r.rejects, d) {
			d.schema = r.whole.Graph.RejectColumns(d)
		} else {
			d.schema = r.bound[d.step].from.Schema()
		}
		if d.draft != "" {
			found, err := r.session.list(ctx, d.path)
			if err == nil && len(found) == 1 && found[0].size < 0 {
				err = fmt.Errorf("can't write %s: it is a folder", d.path)
			}
			if err != nil {
				return d.blame(err)
			}
		}
		if err := d.Target.Open(ctx, d.schema); err != nil {
			return d.blame(err)
		}
		d.isOpen = true
	}
	return nil
}

func (d *delivery) discard() {
	if d.isOpen {
		d.Target.Close()
	}
	if d.draft != "" {
		os.Remove(d.draft)
	}
}

// fill gives a file what the tasks have stored for it.
func (r *run) fill(ctx context.Context, d *delivery) error {
	if d.settled != nil {
		d.Target.(engine.TypedTarget).Settle(slices.Clone(d.settled))
	}
	if slices.Contains(r.rejects, d) {
		return pour(ctx, engine.NewFrames(d.schema, r.fetch(ctx, blobsOf(d.outputs...))), d.Target)
	}
	if format, _ := step.FormatOf(d.step.Write.File); format != "parquet" {
		_, err := io.CopyBuffer(writerTo{d.Target}, r.fetch(ctx, blobsOf(d.outputs...)), make([]byte, pieceSize))
		return err
	}
	// Each task has made a file of its own, whose column chunks the target copies as they are.
	for _, out := range d.outputs {
		source, err := parquet.NewSource(ctx, input.FromReader(d.path, r.fetch(ctx, out.Blobs)), column.ReadOptions{})
		if err != nil {
			return err
		}
		if err := errors.Join(pour(ctx, source, d.Target), source.Close()); err != nil {
			return err
		}
	}
	return nil
}

type writerTo struct{ target engine.Target }

func (w writerTo) Write(p []byte) (int, error) { return len(p), w.target.Write(p) }

// pour gives all the rows of a source to an open target, which must take them.
func pour(ctx context.Context, source engine.Source, target engine.Target) error {
	var encoded []byte
	encoder := target.NewEncoder()
	_, defers := target.(engine.Deferring)
	return eachBatch(ctx, source, defers, false, func(b *record.Batch) (err error) {
		if encoded, err = encoder.Encode(encoded[:0], b, false); err != nil {
			return err
		}
		if len(b.Rejects) > 0 {
			return diag.WithHint(fmt.Errorf("line %d: %w", b.Rejects[0].Line, b.Rejects[0].Err), "this is a rejected row, which the rejects file can't hold")
		}
		if err := b.Damage(); err != nil || len(encoded) == 0 {
			return err
		}
		return target.Write(encoded)
	})
}

// eachBatch shows take all the batches of a source.
func eachBatch(ctx context.Context, source engine.Source, deferred, keepGoing bool, take func(*record.Batch) error) error {
	var b record.Batch
	for reader := source.NewReader(); ctx.Err() == nil; {
		_, err := reader.Next(ctx)
		if input.IsEnd(err) {
			return nil
		}
		if b.Reset(); deferred {
			b.AllowDeferred()
		}
		if err == nil {
			err = reader.Decode(&b, keepGoing)
		}
		if err == nil {
			err = take(&b)
		}
		if err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

// finish does the loads. The engine commits them together with the deliveries, which are one more target to it.
func (r *run) finish(ctx context.Context) error {
	for _, d := range r.deliveries {
		if err := r.fill(ctx, d); err != nil {
			return d.blame(err)
		}
	}
	all := &deliveries{ctx: ctx, run: r}
	last, err := plan.NewPart(r.flow, r.options.Options)
	if err != nil {
		return err
	}
	defer last.Close()
	for _, d := range r.rejects {
		last.Graph.LayOutRejects(d, d.schema)
	}
	for _, l := range r.loads {
		b := r.bound[l.step]
		rows := engine.NewFrames(b.from.Schema(), bufio.NewReader(r.fetch(ctx, blobsOf(l.rows.outputs...))))
		wiring := plan.Wiring{From: last.Graph.AddSource(l.step.Name.Value, rows).Hide(), Built: b.built}
		if b.rejects != nil {
			wiring.Rejects = b.rejects
		}
		if _, _, err := last.Add(ctx, l.step, wiring); err != nil {
			return err
		}
	}
	last.Graph.AddTarget("", all, last.Graph.AddSource("", engine.NewFrames(nil, nil)).Hide()).Hide()
	report, err := last.Graph.Run(ctx, engine.Options{Log: r.log})
	if r.count(report.Steps); err != nil {
		r.rejectable = faultOf(err).Rejectable
	}
	return cmp.Or(all.failure, err)
}

// deliveries is a target of no rows, which prepares and commits those of a run.
type deliveries struct {
	lent
	ctx     context.Context
	run     *run
	failure error
}

func (all *deliveries) Prepare() error { return all.each(all.run.deliveries, all.prepare) }

// Commit starts with the rejects, so that no output is left without its account of the missing rows.
func (all *deliveries) Commit() error {
	rest := slices.DeleteFunc(slices.Clone(all.run.deliveries), func(d *delivery) bool { return slices.Contains(all.run.rejects, d) })
	return all.each(slices.Concat(all.run.rejects, rest), all.commit)
}

func (all *deliveries) each(list []*delivery, do func(*delivery) error) error {
	for _, d := range list {
		if all.failure = d.blame(do(d)); all.failure != nil {
			break
		}
	}
	return all.failure
}

func (all *deliveries) prepare(d *delivery) error {
	if err := d.Target.Prepare(); err != nil || d.draft == "" {
		return err
	}
	if err := d.Target.Commit(); err != nil {
		return err
	}
	if _, err := os.Stat(d.draft); errors.Is(err, fs.ErrNotExist) {
		return nil // skip_empty
	}
	s := all.run.session
	d.uploaded = folderOf(d.path) + "/" + stagingPrefix + unique()
	if err := s.own(all.ctx, d.uploaded); err != nil {
		return err
	}
	return s.onFile(all.ctx, "upload", nil, d.draft, d.uploaded)
}

func (all *deliveries) commit(d *delivery) error {
	switch {
	case d.draft == "":
		return d.Target.Commit()
	case d.uploaded == "":
		return nil
	}
	return all.run.session.onFile(context.WithoutCancel(all.ctx), "replace", nil, d.uploaded, d.path)
}
