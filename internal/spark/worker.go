package spark

// This file does one task: it wires a stage's steps to the task's stream and to its blobs, and runs them.

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/plan"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/step"
)

// worker does a task, on an executor or in the process that the user started.
type worker struct {
	job  *job
	task task
	flow *flow.Flow
	// in is the rest of the task's stream. side opens a broadcast, and put stores a blob.
	in   io.Reader
	side func([]blob) io.Reader
	put  putter
	// folder is the task's own, on an executor. source is an open one, away from executors.
	folder string
	source step.Built

	patterns patterns
	part     *plan.Part
	nodes    map[port]*engine.Node
	rejects  []engine.Target
	report   report
	// reading says that the start hooks are done.
	reading bool
}

var errOutside = diag.WithHint(errors.New("a script reached for a file, a process or the network, which on an executor are not those of the flow"),
	"call such a function by its own name, and give its step order_by; the step then runs on this machine")

func (w *worker) perform(ctx context.Context) *report {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	err := func() (err error) {
		defer func() {
			if caught := recover(); caught != nil {
				err = diag.NewBug(caught)
			}
		}()
		if w.part, err = plan.NewPart(w.flow, plan.Options{Policy: w.job.Flow.Policy}); err != nil {
			return err
		}
		defer w.part.Close()
		if host := w.part.Env.Host; w.folder != "" {
			host.Folder, host.Outside = w.folder, func() error {
				cancel(errOutside) // a script might catch the error
				return errOutside
			}
		}
		switch w.report.Outputs = map[string]*output{}; w.job.Duty {
		case runStage:
			return w.runStage(ctx)
		case joinShares:
			return w.joinShares(ctx)
		case sendRows:
			return w.sendRows(ctx)
		}
		return w.examine(ctx)
	}()
	w.report.Failure = faultOf(err)
	return &w.report
}

func (w *worker) runStage(ctx context.Context) error {
	s, graph := &w.job.Stage, w.part.Graph
	w.nodes = map[port]*engine.Node{}
	for i, file := range s.Rejects {
		target := rejectsTarget{&exitTarget{sink: w.newSink(rejectsOutput(i)), encode: engine.AppendFrame}, file.Typed}
		graph.LayOutRejects(target, w.patterns.schema(file.Columns))
		w.rejects = append(w.rejects, target)
	}
	var steps []*flow.Step
	for _, m := range s.Steps {
		steps = append(steps, stepNamed(w.flow, m.Name))
	}
	if err := w.part.Env.LaunchPlugins(ctx, steps); err != nil {
		return err
	}
	if err := w.addFeeds(); err != nil {
		return err
	}
	for i, m := range s.Steps {
		if err := w.addStep(ctx, steps[i], m); err != nil {
			return err
		}
	}
	for _, e := range s.Exits {
		target, err := w.newExit(e)
		if err != nil {
			return err
		}
		graph.AddTarget(cmp.Or(e.Step, e.Port.Step), target, w.nodes[e.Port]).Hide()
	}
	log, lost := w.newSink(logOutput), error(nil)
	// Spark runs a task on each core, and with one worker the batches come to the exits in order.
	report, err := graph.Run(ctx, engine.Options{Workers: 1, Log: func(step, line string) {
		// Every task runs the start scripts, and only one's log is wanted.
		if lost == nil && (w.reading || w.task.Number == 0) {
			_, lost = log.Write(appendLogLine(nil, step, line))
		}
	}})
	if w.report.Counts = report.Steps; lost == nil {
		lost = log.close()
	}
	for _, c := range report.Steps {
		if written := w.report.Outputs[writtenOutput(c.Name)]; written != nil {
			written.Rows = c.Out
		}
	}
	return cmp.Or(err, lost)
}

func (w *worker) addFeeds() (err error) {
	s := &w.job.Stage
	var nodes []*engine.Node
	for i, e := range s.Feeds {
		schema := w.patterns.schema(e.Columns)
		var rows engine.Source
		switch {
		case i != w.task.Feed:
			rows = engine.NewFrames(schema, nil)
		case e.Form == keyed:
			rows = &sortedRows{schema: schema, origins: s.Origins, from: bufio.NewReader(w.in)}
		default:
			rows = engine.NewFrames(schema, w.in)
		}
		nodes = append(nodes, w.part.Graph.AddSource(e.Port.Step, noticed{rows, w}).Hide())
		w.nodes[e.Port] = nodes[i]
	}
	if s.Merge != "" {
		w.nodes[port{Step: s.Merge, Merged: true}], err = w.part.Merge(stepNamed(w.flow, s.Merge), nodes)
	}
	return err
}

func (w *worker) addStep(ctx context.Context, s *flow.Step, m *member) (err error) {
	stage := &w.job.Stage
	wiring := plan.Wiring{From: w.nodes[m.From], Sorted: true}
	if m.Rejects >= 0 {
		wiring.Rejects = w.rejects[m.Rejects]
	}
	if w.task.Number == stage.SpentBefore {
		wiring.Spent = stage.Spent[m.Name]
	}
	switch {
	case m.Name == stage.Source:
		wiring.Built, err = w.openSource(ctx, s)
	case s.Write != nil:
		wiring.Built, err = w.newShare(s, m)
	case s.Sort != nil && stage.isSorted() && stage.Feeds[0].Step == m.Name:
		wiring.Built = passing(wiring.From.Schema())
	}
	if err != nil {
		return err
	}
	for _, side := range m.Sides {
		rows := engine.NewFrames(w.patterns.schema(side.Columns), w.side(side.Blobs))
		wiring.Pipes = append(wiring.Pipes, w.part.Graph.AddSource(side.Port.Step, rows).Hide())
	}
	_, outlets, err := w.part.Add(ctx, s, wiring)
	for outlet, node := range outlets {
		w.nodes[port{Step: m.Name, Outlet: outlet}] = node
	}
	return err
}

func (w *worker) openSource(ctx context.Context, s *flow.Step) (step.Built, error) {
	if w.source != nil {
		return w.source, nil
	}
	if layout := w.job.Stage.Layout; layout != nil {
		return closing{noticed{layout.Open(w.in, w.patterns.schema(w.job.Stage.Columns), w.task.Portion.Before), w}}, nil
	}
	open := w.openPortion
	if s.SQL != nil {
		open = w.openResult
	}
	source, err := open(ctx, s)
	if err != nil {
		return nil, err
	}
	return closing{noticed{source, w}}, nil
}

// noticed is a source that tells its worker when the first rows are wanted.
type noticed struct {
	engine.Source
	worker *worker
}

func (n noticed) NewReader() engine.Reader {
	n.worker.reading = true
	return n.Source.NewReader()
}

// passing is a step that leaves its rows as they are.
type passing record.Schema

func (p passing) Schema() record.Schema                            { return slices.Clip(record.Schema(p)) }
func (passing) Ordered() bool                                      { return false }
func (passing) WhyOrdered() string                                 { return "" }
func (p passing) NewWorker(context.Context) (engine.Worker, error) { return p, nil }
func (passing) Run(*record.Batch, bool, engine.Emit) error         { return nil }
