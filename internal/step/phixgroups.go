package step

import (
	"context"
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/diag"
	"github.com/rowsmith/rowsmith/internal/engine"
	"github.com/rowsmith/rowsmith/internal/lib/limit"
	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/value"
)

// grouped runs a script on each run of rows with equal keys. The script gets a row of one column: the list of the
// group's cells, row after row. If it fails, every row of the group is rejected.
//
// Only a batch's first and last runs need its turn, since they may go on in its neighbours. Unless the script has
// state, the groups between them are done before that.
type grouped struct {
	*script
	input record.Schema
	keys  []int

	ctx       context.Context
	inTurn    groupRunner
	keepGoing bool
	// open is the group that the next batch may add to. It borrows nothing.
	open      group
	openBytes int
	origin    string
}

type group struct {
	cells []value.Value
	lines []int64
}

func (g *grouped) Ordered() bool      { return true }
func (g *grouped) WhyOrdered() string { return "group_by gathers neighbouring rows" }

func (g *grouped) NewWorker(ctx context.Context) (_ engine.Worker, err error) {
	g.ctx = ctx
	g.inTurn.worker, err = g.script.NewWorker(ctx)
	return &groupWorker{step: g}, err
}

func (g *grouped) End(ctx context.Context, b *record.Batch, emit engine.Emit) error {
	if err := g.close(emit); err != nil {
		return err
	}
	return g.script.End(ctx, b, emit)
}

// keep adds copies of some rows to the open group.
func (g *grouped) keep(rows group, origin string) error {
	if g.open.lines == nil {
		g.origin, g.openBytes = origin, 0
	}
	for _, v := range rows.cells {
		g.open.cells = append(g.open.cells, v.Clone())
		if v.Kind().IsText() || v.Kind() == value.Bytes {
			g.openBytes += len(v.Str())
		}
	}
	if g.open.lines = append(g.open.lines, rows.lines...); len(g.open.cells) > limit.Items || g.openBytes > limit.Bytes {
		err := limit.Exceededf("the group that starts at line %d has more than %d cells, or %d MB", g.open.lines[0], limit.Items, limit.Bytes>>20)
		return diag.WithHint(err, "a group is held in memory; check the columns of group_by")
	}
	return nil
}

// close runs the script on the open group.
func (g *grouped) close(emit engine.Emit) error {
	open := g.open
	if g.open = (group{}); open.lines == nil {
		return nil
	}
	return g.flush([]group{open}, g.origin, emit)
}

// flush runs the script on whole groups, and hands on what it makes.
func (g *grouped) flush(groups []group, origin string, emit engine.Emit) error {
	if len(groups) == 0 {
		return nil
	}
	if err := g.inTurn.run(groups, origin, g.keepGoing, emit); err != nil {
		return err
	}
	return emit(&g.inTurn.made)
}

// sameKeys compares undeclared cells by their spelling, and other values by what they stand for.
func (g *grouped) sameKeys(a, b []value.Value) bool {
	return !slices.ContainsFunc(g.keys, func(column int) bool { return !sameKey(a[column], b[column], &g.input[column]) })
}

func sameKey(a, b value.Value, field *record.Field) bool {
	if a.Kind().IsText() && b.Kind().IsText() && a.Str() == b.Str() {
		return true
	}
	typed := func(v value.Value) value.Value {
		if v.Kind() == value.Cell {
			if read, ok, _ := field.Parse(field.Type, v.Str()); ok {
				return read
			}
		}
		return v
	}
	switch a, b = typed(a), typed(b); {
	case a.Kind().IsText() && b.Kind().IsText():
		return false
	case a.Kind().IsNumber() && b.Kind().IsNumber() && a.Kind() != value.Double && b.Kind() != value.Double:
		return a.Decimal().Cmp(b.Decimal()) == 0
	}
	x, xErr := value.AppendText(nil, a)
	y, yErr := value.AppendText(nil, b)
	return errors.Join(xErr, yErr) == nil && string(x) == string(y)
}

// groupWorker is an engine.Worker, an engine.Anticipating and an engine.Forerunner.
type groupWorker struct {
	step *grouped
	// runs holds those of the batch that Forerun was given. early has done all but the outer two if isDone.
	runs   []group
	early  groupRunner
	isDone bool
	// waits says that this worker runs the script only in its turn.
	waits bool
}

func (w *groupWorker) NewForerunner() interface {
	engine.Worker
	engine.Forerunner
} {
	return &groupWorker{step: w.step, waits: w.step.script.Ordered()}
}

// errNotInTurn stops a script that makes more rows before its turn than a batch holds.
var errNotInTurn = errors.New("the rows can't be handed on yet")

func (w *groupWorker) Forerun(b *record.Batch, keepGoing bool) {
	if w.divide(b); w.waits || len(w.runs) < 3 {
		return
	}
	var err error
	if w.early.worker == nil {
		w.early.worker, err = w.step.script.NewWorker(w.step.ctx)
	}
	if err == nil {
		err = w.early.run(w.runs[1:len(w.runs)-1], b.Origin, keepGoing, func(*record.Batch) error { return errNotInTurn })
	}
	w.isDone, w.waits = err == nil, err != nil
}

// divide finds the runs of a batch.
func (w *groupWorker) divide(b *record.Batch) {
	width := len(w.step.input)
	cells := b.NewValues(b.Len * width)
	for column := range width {
		// Plain cells are most of a group, and worth sparing a call.
		c := b.Columns[column]
		isPlain := c.Values == nil && !c.Deferred && b.Text.NoQuotes
		for row := range b.Len {
			if isPlain {
				cells[row*width+column] = value.OfCell(b.Text.Raw(row, c.Cell), column)
			} else {
				cells[row*width+column] = b.Value(row, column)
			}
		}
	}
	w.runs, w.isDone = w.runs[:0], false
	for start, end := 0, 1; end <= b.Len; end++ {
		if end == b.Len || !w.step.sameKeys(cells[start*width:], cells[end*width:]) {
			w.runs, start = append(w.runs, group{cells[start*width : end*width], b.Lines[start:end]}), end
		}
	}
}

func (w *groupWorker) Run(b *record.Batch, keepGoing bool, emit engine.Emit) (err error) {
	if len(w.runs) == 0 {
		w.divide(b)
	}
	g, runs := w.step, w.runs
	g.keepGoing, w.runs = keepGoing, runs[:0]
	defer b.Truncate(0)
	if g.open.lines != nil && !g.sameKeys(g.open.cells, runs[0].cells) {
		if err := g.close(emit); err != nil {
			return err
		}
	}
	if err := g.keep(runs[0], b.Origin); err != nil || len(runs) == 1 {
		return err
	}
	if err := g.close(emit); err != nil {
		return err
	}
	if w.isDone {
		err = emit(&w.early.made)
	} else {
		err = g.flush(runs[1:len(runs)-1], b.Origin, emit)
	}
	if err != nil {
		return err
	}
	return g.keep(runs[len(runs)-1], b.Origin)
}

// groupRunner is a worker of the script, and the batch that it makes of groups.
type groupRunner struct {
	worker engine.Worker
	made   record.Batch
}

func (r *groupRunner) run(groups []group, origin string, keepGoing bool, emit engine.Emit) error {
	b := &r.made
	b.Reset()
	column := b.NewValues(len(groups))
	for i := range groups {
		column[i], b.Lines = value.OfList(groups[i].cells), append(b.Lines, groups[i].lines[0])
	}
	b.Len, b.Origin, b.Columns = len(column), origin, append(b.Columns, record.Column{Values: column})
	if err := r.worker.Run(b, keepGoing, emit); err != nil {
		return err
	}
	b.Rejects = rejectedRows(b.Rejects, groups, column)
	return nil
}

// rejectedRows turns the rejects of groups, whose lists are in a column, into rejects of their rows.
func rejectedRows(rejects []record.Reject, groups []group, column []value.Value) (rows []record.Reject) {
	at := 0
	for _, bad := range rejects {
		at += slices.Index(column[at:], bad.Row[0])
		width := len(groups[at].cells) / len(groups[at].lines)
		for i, line := range groups[at].lines {
			rows = append(rows, record.Reject{Line: line, Row: groups[at].cells[i*width:][:width], Err: bad.Err})
		}
	}
	return rows
}
