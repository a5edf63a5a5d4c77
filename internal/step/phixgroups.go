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
type grouped struct {
	*script
	input record.Schema
	keys  []int

	inner     engine.Worker
	keepGoing bool
	origin    string
	// open is the group that the next batch may add to. It borrows nothing.
	open group
	// ready holds the groups that are complete, and batch is what the script gets them in.
	ready []group
	batch record.Batch
}

type group struct {
	cells []value.Value
	lines []int64
}

func (g *grouped) Ordered() bool      { return true }
func (g *grouped) WhyOrdered() string { return "group_by gathers neighbouring rows" }

func (g *grouped) NewWorker(ctx context.Context) (_ engine.Worker, err error) {
	g.inner, err = g.script.NewWorker(ctx)
	return g, err
}

func (g *grouped) Run(b *record.Batch, keepGoing bool, emit engine.Emit) error {
	g.keepGoing = keepGoing
	width := len(g.input)
	cells := b.NewValues(b.Len * width)
	for row := range b.Len {
		for column := range width {
			cells[row*width+column] = b.Value(row, column)
		}
	}
	// runEnd returns the first row, from one on, whose keys are not those of first.
	runEnd := func(first []value.Value, row int) int {
		for row < b.Len && g.sameKeys(first, cells[row*width:]) {
			row++
		}
		return row
	}
	start := 0
	if g.open.lines != nil {
		start = runEnd(g.open.cells, 0)
		if err := g.keep(cells[:start*width], b.Lines[:start]); err != nil || start == b.Len {
			b.Truncate(0)
			return err
		}
		if err := g.close(emit); err != nil {
			return err
		}
	}
	g.origin = b.Origin
	for end := runEnd(cells[start*width:], start+1); end < b.Len; start, end = end, runEnd(cells[end*width:], end+1) {
		g.ready = append(g.ready, group{cells[start*width : end*width], b.Lines[start:end]})
	}
	err := g.flush(emit)
	if err == nil {
		err = g.keep(cells[start*width:], b.Lines[start:b.Len])
	}
	b.Truncate(0)
	return err
}

// keep adds copies of some rows to the open group.
func (g *grouped) keep(cells []value.Value, lines []int64) error {
	for _, v := range cells {
		g.open.cells = append(g.open.cells, v.Clone())
	}
	if g.open.lines = append(g.open.lines, lines...); len(g.open.cells) > limit.Items {
		return diag.WithHint(limit.Exceededf("the group that starts at line %d has more than %d cells", g.open.lines[0], limit.Items),
			"a group is held in memory; check the columns of group_by")
	}
	return nil
}

// close runs the script on the open group.
func (g *grouped) close(emit engine.Emit) error {
	if g.open.lines != nil {
		g.ready, g.open = append(g.ready, g.open), group{}
	}
	return g.flush(emit)
}

func (g *grouped) End(ctx context.Context, b *record.Batch, emit engine.Emit) error {
	if err := g.close(emit); err != nil {
		return err
	}
	return g.script.End(ctx, b, emit)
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

// flush runs the script on the groups that are complete.
func (g *grouped) flush(emit engine.Emit) error {
	if len(g.ready) == 0 {
		return nil
	}
	b := &g.batch
	b.Reset()
	column := b.NewValues(len(g.ready))
	for i, each := range g.ready {
		column[i], b.Lines = value.OfList(each.cells), append(b.Lines, each.lines[0])
	}
	b.Len, b.Origin, b.Columns = len(column), g.origin, append(b.Columns, record.Column{Values: column})
	if err := g.inner.Run(b, g.keepGoing, emit); err != nil {
		return err
	}
	b.Rejects = g.rejectedRows(b.Rejects, column)
	clear(g.ready)
	g.ready = g.ready[:0]
	return emit(b)
}

// rejectedRows turns the rejects of groups, which are among those of a column, into rejects of their rows.
func (g *grouped) rejectedRows(groups []record.Reject, column []value.Value) (rows []record.Reject) {
	at := 0
	for _, bad := range groups {
		at += slices.Index(column[at:], bad.Row[0])
		for i, line := range g.ready[at].lines {
			rows = append(rows, record.Reject{Line: line, Row: g.ready[at].cells[i*len(g.input):][:len(g.input)], Err: bad.Err})
		}
	}
	return rows
}
