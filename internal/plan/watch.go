package plan

// This file has the steps that a preview adds to a trial. They share one worker, which goes depth first, so a row that
// leaves a step does so while the piece that it entered in is still at hand.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/flow"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/sandbox"
	"github.com/rowsmith/rowsmith/internal/step"
)

const (
	// mostKept bounds the rejects and the lines of the log that a sample holds.
	mostKept = 1000
	// mostSurplus is how many rows too many are dropped before the step that makes them is cut off.
	mostSurplus = 20_000
	// leastGathered is how many rows of an input a sort or the like gets, however slowly they come.
	leastGathered = 100_000
)

var errEnough = errors.New("the preview has its rows")

// watch makes a sample. More says that it wants no more rows.
type watch struct {
	Sample
	flow *flow.Flow
	want Request

	// whole holds the steps that must give all their rows before the wanted step gives one.
	whole map[*flow.Step]bool
	// uncut says that a step may end its input, which it can do only to a batch that it has all of.
	uncut bool
	// glanced holds the steps whose input was opened only in part, which thorough forbids.
	glanced  []*flow.Step
	thorough bool
	// told counts the notes that have been handed over.
	told int

	door *pacer
	// latest is the number of the last row of the door's that Input has.
	latest, surplus int
}

func newWatch(f *flow.Flow, want Request) *watch {
	return &watch{flow: f, want: want, whole: map[*flow.Step]bool{}, thorough: want.Patience == 0, latest: -1}
}

func (w *watch) full() bool { return len(w.Rows) >= w.want.Rows }

func (w *watch) note(format string, args ...any) {
	w.Notes = append(w.Notes, w.flow.Secrets.Hide(fmt.Sprintf(format, args...)))
}

func (w *watch) cure() string {
	if w.want.Cure == "" {
		return ""
	}
	return "; " + w.want.Cure
}

func (w *watch) tell() {
	for ; w.told < len(w.Notes) && w.want.Note != nil; w.told++ {
		w.want.Note(w.Notes[w.told])
	}
}

// glance opens the start of a read step's input, or returns nil if all of it should be opened.
func (w *watch) glance(ctx context.Context, t *Trial, s *flow.Step) step.Source {
	// If the start isn't enough the preview begins again, which standard input can't.
	if w.thorough || slices.ContainsFunc(t.steps, func(s *flow.Step) bool { return s.Read != nil && s.Read.Path.Value == flow.Stdio }) {
		return nil
	}
	source, part := t.plan.env.Glance(ctx, s.Read)
	if source != nil {
		t.plan.open, w.glanced = append(t.plan.open, source), append(w.glanced, s)
		w.note("step %q takes its columns from %s%s", s.Name.Value, part, w.cure())
	}
	if noted, ok := source.(step.Noted); ok && noted.Notice() != "" {
		w.note("%s", noted.Notice())
	}
	return source
}

// follow takes note of a step that has been wired.
func (w *watch) follow(t *Trial, s *flow.Step, built step.Built) {
	p, name := t.plan, s.Name.Value
	if stopper, ok := built.(engine.Stopper); ok && stopper.MayStop() {
		w.uncut = true
	}
	if s.UDF != nil && sandbox.CanRestrain() {
		w.note("the plug-in of step %q may write only temporary files here, and connect only with --allow net", name)
	} else if s.UDF != nil {
		w.note("step %q runs a plug-in, which this system can't keep from writing", name)
	}
	sides := s.Pipes
	if _, gathers := built.(engine.Gatherer); gathers || s.Reorders() {
		sides = slices.Concat(sides, s.Inputs)
		if w.want.Rows > 0 {
			w.note("step %q must read all of its input before it gives a row", name)
		}
		if s == t.last.Step {
			w.door.keeps, w.Input = false, Table{}
		}
	} else if w.want.Rows > 0 {
		for _, side := range sides {
			w.note("step %q must first read all of %q", name, side.String())
		}
	}
	if len(sides) > 0 {
		above, _ := t.leadingTo(w.flow, sides...)
		for _, other := range above {
			w.whole[other] = true
		}
	}
	var pace *pacer
	if _, starts := built.(engine.Source); starts && s.Routes() == nil {
		link := flow.Link{Step: s}
		pace = &pacer{watch: w, schema: p.nodes[link].Schema(), source: s}
		p.nodes[link] = p.graph.AddStep(name, pace, p.nodes[link])
	}
	if bad := (flow.Link{Step: s, Outlet: flow.ErrorsOutlet}); s.Errors != nil && !s.Ends() && bad != t.last {
		schema := p.nodes[bad].Schema()
		t.take(bad, func(b *record.Batch) error {
			w.collectRejects(b, schema, pace)
			return nil
		})
	}
}

// tap returns a node that gives the rows of from, and knows which of them the wanted step is working on.
func (w *watch) tap(t *Trial, from *engine.Node) *engine.Node {
	w.door, w.Input.Schema = &pacer{watch: w, schema: from.Schema(), keeps: true}, from.Schema()
	return t.plan.graph.AddStep(t.last.Name.Value, w.door, from)
}

func (w *watch) collect(b *record.Batch) error {
	n := min(b.Len, w.want.Rows-len(w.Rows))
	for row := range n {
		w.Rows, w.From = append(w.Rows, cloneRow(b, row, len(w.Schema))), append(w.From, w.parent(b.Lines[row]))
	}
	w.More = w.More || w.full()
	if w.surplus += b.Len - n; w.surplus > mostSurplus {
		return errEnough
	}
	return nil
}

// parent returns the position in Input of the row of that line which the wanted step is working on, or -1.
func (w *watch) parent(line int64) int {
	if w.door == nil || !w.door.keeps {
		return -1
	}
	piece := &w.door.view
	lines := piece.Lines[:piece.Len]
	at, found := slices.BinarySearch(lines, line)
	if !found || at+1 < len(lines) && lines[at+1] == line {
		return -1
	}
	number := w.door.seen + at
	if number < w.want.Rows {
		return number
	}
	if number != w.latest {
		w.latest, w.Input.Rows = number, append(w.Input.Rows, cloneRow(piece, at, len(w.Input.Schema)))
	}
	return len(w.Input.Rows) - 1
}

// collectRejects takes rows that end with the three error columns. source is the pacer of the source that rejected them.
func (w *watch) collectRejects(b *record.Batch, schema record.Schema, source *pacer) {
	own, hide := len(schema)-3, w.flow.Secrets.Hide
	for row := range b.Len {
		if w.More && source != nil && b.Lines[row] > source.reached {
			return
		}
		if w.Rejected++; len(w.Rejects) < mostKept {
			text := func(column int) string { return hide(strings.Clone(b.Value(row, column).Str())) }
			w.Rejects = append(w.Rejects, Reject{text(own), b.Lines[row], text(own + 2), schema[:own], cloneRow(b, row, own)})
		}
	}
}

// pacer is a step that hands its rows on a few at a time, so that the later steps see hardly more than are wanted.
type pacer struct {
	watch  *watch
	schema record.Schema
	// source is the step that it follows. keeps marks the one at the door of the wanted step instead.
	source *flow.Step
	keeps  bool

	// view is the rows that are being handed on, as they came, and seen counts those before them.
	view, piece record.Batch
	seen        int
	reached     int64
	began       time.Time
}

func (p *pacer) Schema() record.Schema                            { return p.schema }
func (p *pacer) Ordered() bool                                    { return true }
func (p *pacer) NewWorker(context.Context) (engine.Worker, error) { return p, nil }

// End keeps the end scripts from running on part of the input.
func (p *pacer) End(context.Context, *record.Batch, engine.Emit) error {
	if p.watch.More {
		return errEnough
	}
	return nil
}

func (p *pacer) Run(b *record.Batch, _ bool, emit engine.Emit) error {
	w := p.watch
	if w.More {
		return errEnough
	}
	if p.began.IsZero() {
		p.began = time.Now()
	}
	for start := 0; start < b.Len && !w.More; {
		end := p.cut(b, start)
		p.look(b, start, end)
		for row := 0; p.keeps && row < end-start && p.seen+row < w.want.Rows; row++ {
			w.Input.Rows = append(w.Input.Rows, cloneRow(&p.view, row, len(p.schema)))
		}
		p.piece.Fork(&p.view)
		err := emit(&p.piece)
		if p.seen, p.reached, p.view.Len, start = p.seen+end-start, b.Lines[end-1], 0, end; err != nil {
			return err
		}
		if p.isLate() && !w.whole[p.source] {
			w.More = true
			w.note("stopped looking after %d rows of step %q%s", p.seen, p.source.Name.Value, w.cure())
		}
	}
	if w.whole[p.source] && p.seen >= leastGathered && p.isLate() {
		b.Stopped, b.StoppedAt, w.Partial = true, p.reached, true
		w.note("only the first %d rows of step %q were read, so these rows may differ from a run's%s", p.seen, p.source.Name.Value, w.cure())
	}
	b.Truncate(0)
	return nil
}

// isLate reports whether the pacer's source has used up the preview's patience.
func (p *pacer) isLate() bool {
	patience := p.watch.want.Patience
	return patience > 0 && !p.watch.More && p.source != nil && time.Since(p.began) > patience
}

// cut returns the end of the next piece. Pieces grow while few rows get through. At the door, no two rows of a
// piece have the same line, which is how a row that leaves is traced.
func (p *pacer) cut(b *record.Batch, start int) int {
	w := p.watch
	if w.uncut {
		return b.Len
	}
	end := min(b.Len, start+max(1, w.want.Rows-len(w.Rows), p.seen/8))
	for row := start + 1; p.keeps && row < end; row++ {
		if b.Lines[row] <= b.Lines[row-1] {
			return row
		}
	}
	return end
}

func (p *pacer) look(b *record.Batch, start, end int) {
	v := &p.view
	v.Arena.Reset()
	v.Len, v.Origin, v.Text, v.Lines, v.Columns = end-start, b.Origin, b.Text, b.Lines[start:end], v.Columns[:0]
	if len(v.Text.Rows) > 0 {
		v.Text.Rows = v.Text.Rows[start:end]
	}
	for _, c := range b.Columns {
		if c.Values != nil {
			c.Values = c.Values[start:end]
		}
		v.Columns = append(v.Columns, c)
	}
}
