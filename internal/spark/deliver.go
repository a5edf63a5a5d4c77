package spark

// This file puts the outputs that are files together, and commits them.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	outputs "github.com/rowsmith/rowsmith/internal/output"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

// making is how a delivery comes from the tasks' shares.
type making uint8

const (
	// joinedHere is a file of this machine, or any file of rejects. joinedThere is a file with a scheme, which one more
	// task joins. In a folder, each task's share is a part.
	joinedHere making = iota
	joinedThere
	inParts
)

// delivery is a file or a folder that is made of what the tasks have stored. As an engine.Target it takes more rows, and
// leaves opening and committing to the run. Unless it is joinedHere, that target only checks the columns.
type delivery struct {
	lent
	making making
	// step is the first that writes to it. output is its name in the tasks' reports.
	step      *flow.Step
	file      flow.File
	output    string
	isRejects bool

	// path is where it goes. Files for it are written in scratch, which for a URL is beside it.
	path, scratch string
	// folder is set for one of this machine. Rejects for a URL are written to draft.
	folder *outputs.File
	draft  string
	// ready is the URL of what is to take its place, if anything is.
	ready string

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

// pathOf returns where an output goes, and whether it is a folder.
func (r *run) pathOf(file flow.File) (string, bool) {
	file, isFolder := step.CutFolder(file)
	if isURL(file.Path.Value) {
		return file.Path.Value, isFolder
	}
	return r.flow.Path(file.Path), isFolder
}

// newWritten returns the output of a write step, or nil if the executors can't encode it.
func (r *run) newWritten(s *flow.Step) (_ *delivery, err error) {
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
	d, isFolder := &delivery{step: s, file: w.File, output: writtenOutput(s.Name.Value)}, false
	switch d.path, isFolder = r.pathOf(w.File); {
	case isFolder:
		d.making = inParts
	case isURL(d.path):
		d.making = joinedThere
	}
	if r.deliveries = append(r.deliveries, d); d.making == joinedHere {
		d.Target, err = r.whole.Env.NewTarget(w.File)
	} else {
		d.Target, err = r.whole.Env.NewTargetTo(io.Discard, w.File)
	}
	return d, err
}

func (r *run) rejectsOf(s *flow.Step) (_ *delivery, err error) {
	file := flow.File{Path: s.Errors.Path}
	place, isFolder := r.pathOf(file)
	for _, d := range r.rejects {
		if d.path == place || d.isStored() && place != flow.Stdio && !isURL(place) && outputs.Same(d.path, place) {
			return d, nil
		}
	}
	d := &delivery{step: s, file: file, output: rejectsOutput(len(r.rejects)), isRejects: true, path: place}
	if isURL(place) && isFolder {
		return nil, refuseURL(flow.Text{Value: "a folder of rejects", At: file.Path.At}, file.Path.Value)
	} else if isURL(place) {
		d.draft = filepath.Join(r.session.folder.Path, unique()+"-"+path.Base(place))
		file.Path.Value = d.draft
	}
	d.Target, err = r.whole.Env.NewTarget(file)
	r.deliveries, r.rejects = append(r.deliveries, d), append(r.rejects, d)
	return d, err
}

// isStored reports whether it goes to a file or a folder, and not to a pipe or a device.
func (d *delivery) isStored() bool {
	info, err := os.Stat(d.path)
	return d.path != flow.Stdio && (err != nil || info.Mode().IsRegular() || info.IsDir())
}

func blame(s *flow.Step, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("step %q: %w", s.Name.Value, err)
}

func (r *run) openDelivery(ctx context.Context, d *delivery) (err error) {
	if d.isRejects {
		d.schema = r.whole.Graph.RejectColumns(d)
	} else {
		d.schema = r.bound[d.step].from.Schema()
	}
	switch {
	case isURL(d.path):
		d.scratch = scratchIn(folderOf(d.path))
		if err = r.checkReplaceable(ctx, d); err == nil {
			err = r.session.own(ctx, d.scratch)
		}
	case d.making == inParts:
		d.folder = outputs.ToPath(d.path)
		if d.folder.InParts(step.PartEnding(d.file)); d.file.CreateFolder.Value {
			d.folder.CreateFolder()
		}
		if err = d.folder.Open(ctx); err == nil {
			d.scratch, err = filepath.Abs(d.folder.Scratch())
		}
	}
	if err == nil {
		err = d.Target.Open(ctx, d.schema)
	}
	d.isOpen = err == nil
	return err
}

// checkReplaceable looks at what a URL holds now.
func (r *run) checkReplaceable(ctx context.Context, d *delivery) error {
	found, err := r.session.list(ctx, literal(d.path))
	switch {
	case err != nil || len(found) == 0:
		return err
	case found[0].isFolder() && d.making != inParts:
		err = errors.New("it is a folder")
	case !found[0].isFolder() && d.making == inParts:
		err = errors.New("it is a file, and not a folder")
	case d.making == inParts:
		found, err = r.session.entries(ctx, d.path)
		for i := 0; i < len(found) && err == nil; i++ {
			err = outputs.CheckReplaceable(path.Base(found[i].path), found[i].isFolder())
		}
	}
	if err != nil {
		return fmt.Errorf("can't write %s: %w", d.path, err)
	}
	return nil
}

func (r *run) discard(ctx context.Context, d *delivery) {
	if d.isOpen {
		d.Target.Close()
	}
	if d.folder != nil {
		d.folder.Close()
	}
	if d.draft != "" {
		os.Remove(d.draft)
	}
	if isURL(d.scratch) {
		r.session.remove(ctx, d.scratch)
	}
}

// fill makes all of a delivery but the rejects that a load may yet add.
func (r *run) fill(ctx context.Context, d *delivery) error {
	if d.settled != nil {
		d.Target.(engine.TypedTarget).Settle(slices.Clone(d.settled))
	}
	blobs := blobsOf(d.outputs...)
	var sizes []int64
	for _, out := range d.outputs {
		sizes = append(sizes, sizeOf(out.Blobs))
	}
	switch {
	case d.isRejects:
		return pour(ctx, engine.NewFrames(d.schema, r.fetch(ctx, blobs)), d.Target)
	case d.making == joinedHere:
		return join(ctx, d.Target, d.file, r.fetch(ctx, blobs), sizes)
	case d.skips():
		return nil
	case d.making == inParts:
		return r.gatherParts(ctx, d)
	}
	m := &member{Name: d.step.Name.Value, Settled: columnsOf(d.settled), Into: d.scratch}
	j := r.newJob(joinShares, &stage{Columns: columnsOf(d.schema), Steps: []*member{m}})
	reports, err := r.submit(ctx, j, []task{{Shares: sizes, pieces: r.piecesOf(blobs...)}}, nil)
	if err != nil || reports[0].Failure != nil {
		return cmp.Or(err, r.firstFailure(reports))
	}
	d.ready = d.scratch + "/" + reports[0].Outputs[d.output].Blobs[0].Name
	return nil
}

// skips reports whether the old output stays, for want of rows.
func (d *delivery) skips() bool {
	return d.file.SkipEmpty.Value && !slices.ContainsFunc(d.outputs, func(out *output) bool { return out.Rows > 0 })
}

// gatherParts numbers the parts that have rows. If none has, one is kept for its columns.
func (r *run) gatherParts(ctx context.Context, d *delivery) error {
	kept := slices.DeleteFunc(slices.Clone(d.outputs), func(out *output) bool { return out.Rows == 0 })
	if len(kept) == 0 {
		kept = d.outputs[:1]
	}
	var paths []string
	for _, b := range blobsOf(kept...) {
		paths = append(paths, d.scratch+"/"+b.Name)
	}
	if d.folder != nil {
		if _, err := os.Stat(paths[0]); err != nil {
			return diag.WithHint(fmt.Errorf("the parts that the executors wrote for %s aren't there on this machine", d.path), sharedHint)
		}
		return d.folder.Adopt(paths)
	}
	d.ready = d.scratch + "/new"
	err := r.session.store(ctx, d.ready+"/"+outputs.SuccessMark, nil)
	for i := 0; i < len(paths) && err == nil; i++ {
		err = r.session.onFile(ctx, "move", nil, paths[i], d.ready+"/"+outputs.PartName(i, step.PartEnding(d.file)))
	}
	return err
}

func (r *run) prepareDelivery(ctx context.Context, d *delivery) error {
	switch {
	case d.folder != nil:
		return d.folder.Prepare()
	case d.making == inParts:
		return r.checkReplaceable(ctx, d)
	case d.making == joinedThere:
		return nil
	}
	if err := d.Target.Prepare(); err != nil || d.draft == "" {
		return err
	}
	if err := d.Target.Commit(); err != nil {
		return err
	}
	d.ready = d.scratch + "/new"
	return r.session.onFile(ctx, "upload", nil, d.draft, d.ready)
}

func (r *run) commitDelivery(ctx context.Context, d *delivery) error {
	switch {
	case d.ready != "":
		return r.session.onFile(context.WithoutCancel(ctx), "replace", nil, d.ready, d.path, d.scratch+".old")
	case d.making == joinedHere:
		return d.Target.Commit()
	case d.skips():
		return nil
	}
	return d.folder.Commit()
}

// deliveries is a target of no rows, which prepares and commits those of a run.
type deliveries struct {
	lent
	ctx     context.Context
	run     *run
	failure error
}

func (all *deliveries) Prepare() error { return all.each(all.run.deliveries, all.run.prepareDelivery) }

// Commit starts with the rejects, so that no output is left without its account of the missing rows.
func (all *deliveries) Commit() error {
	rest := slices.DeleteFunc(slices.Clone(all.run.deliveries), func(d *delivery) bool { return d.isRejects })
	return all.each(slices.Concat(all.run.rejects, rest), all.run.commitDelivery)
}

func (all *deliveries) each(list []*delivery, do func(context.Context, *delivery) error) error {
	for _, d := range list {
		if all.failure = blame(d.step, do(all.ctx, d)); all.failure != nil {
			break
		}
	}
	return all.failure
}
