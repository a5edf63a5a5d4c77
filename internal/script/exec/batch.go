package exec

import (
	"errors"
	"slices"

	"github.com/rowsmith/rowsmith/internal/record"
	"github.com/rowsmith/rowsmith/internal/script/rt"
	"github.com/rowsmith/rowsmith/internal/script/tree"
	"github.com/rowsmith/rowsmith/internal/value"
)

// Overflow takes the rows that don't fit the batch which a worker was given. It keeps no batch.
type Overflow interface {
	// Send hands rows on.
	Send(*record.Batch) error
	// Hold keeps rows of an input row that may yet fail, until Release sends them or Discard drops them.
	Hold(*record.Batch) error
	Release() error
	Discard()
}

// A program that emits gathers emitRows before it hands them on, or fewer if they would hold more than emitValues.
const (
	emitRows   = 8192
	emitValues = 1 << 17
)

// made is the rows that a worker has output for its current batch, and not yet handed on.
type made struct {
	// parents holds the input row that each comes from. Those from firstOwn on are the current row's.
	parents  []int32
	firstOwn int
	room     int
	// skipped and stopped are what the script has said of the current row.
	skipped, stopped bool
	holding          bool
	overflow         Overflow
	spare            record.Batch
}

// overflowError carries an error of the Overflow, which is no row's, through the script.
type overflowError struct{ error }

// Run runs the program on each row, and changes the batch into the output. A row that fails is rejected, with all
// that it emitted; unless keepGoing is set, the rows after it are dropped too. Only overflow, which may be nil for
// a program that doesn't emit, can cause an error.
func (w *Worker) Run(b *record.Batch, keepGoing bool, overflow Overflow) error {
	w.begin(b, overflow)
	for w.row = 0; w.row < b.Len; w.row++ {
		err := w.protect(w.rows)
		if err == nil {
			break
		}
		if w.parents = w.parents[:w.firstOwn]; w.holding {
			w.holding = false
			overflow.Discard()
		}
		if w.emits {
			if lost, ok := errors.AsType[*overflowError](err); ok {
				return lost.error
			}
		}
		if b.Reject(w.row, err); !keepGoing || b.Doomed() {
			b.Rejects[len(b.Rejects)-1].Err = w.withRow(err)
			break
		}
	}
	w.shape(b, len(w.parents))
	w.end(b)
	return nil
}

// End runs the program's end, which sees no row and emits none, and puts what it logs in b.
func (w *Worker) End(b *record.Batch) (err error) {
	if end := w.program.End; end != nil {
		w.env.StartRow()
		err = w.protect(func() { w.Call(end, nil) })
	}
	w.end(b)
	return err
}

// rows runs from the current row until the end of the batch, or until a row fails.
func (w *Worker) rows() {
	b := w.batch
	if w.program.Straight {
		w.straightRows()
		return
	}
	for ; w.row < b.Len; w.row++ {
		w.startRow()
		w.firstOwn, w.skipped, w.stopped = len(w.parents), false, false
		if w.body() == failing {
			return
		}
		if !w.skipped {
			w.write()
		} else if len(w.parents) == w.firstOwn && !w.holding {
			b.Skipped++
		}
		if w.holding {
			w.holding = false
			w.check(w.overflow.Release())
		}
		if w.stopped {
			b.Stopped, b.StoppedAt = true, b.Lines[w.row]
			return
		}
	}
}

// straightRows is rows for a program whose values go from their expressions to their columns.
func (w *Worker) straightRows() {
	e, bounds, end := w.env, w.batch.Text.Bounds, w.batch.Len
	for ; w.row < end; w.row++ {
		if w.starts != nil {
			w.bounds = bounds[w.starts[w.row]:]
		}
		e.StartRow()
		at := len(w.parents)
		w.firstOwn = at
		for i := range w.outputs {
			out := &w.outputs[i]
			out.values[at] = out.get.Get()
		}
		w.parents = append(w.parents, int32(w.row))
	}
}

// compileStraight returns the outputs of a straight program, whose expressions give values of a row.
func (w *Worker) compileStraight() (outputs []output) {
	c := w.newCompiler(w.program.Row)
	for i, write := range w.program.Writes {
		x := w.program.Row.Body[i].(*tree.Do).X.(*tree.Set).X
		outputs = append(outputs, output{column: write.Column, get: rt.As[value.Value](c.expr(x))})
	}
	return outputs
}

func (w *Worker) startRow() {
	if w.starts != nil {
		w.bounds = w.batch.Text.Bounds[w.starts[w.row]:]
	}
	for i := 0; i < len(w.flags); i += 8 {
		*(*[8]bool)(w.flags[i:]) = [8]bool{}
	}
	w.env.StartRow()
}

func (w *Worker) check(err error) {
	if err != nil {
		panic(&record.Fatal{Err: &overflowError{err}})
	}
}

// next returns the position of the next output row, which counts once it is claimed.
func (w *Worker) next() int {
	if len(w.parents) == w.room {
		w.makeRoom()
	}
	return len(w.parents)
}

// claim returns the position of one more output row.
func (w *Worker) claim() int {
	at := w.next()
	w.parents = append(w.parents, int32(w.row))
	return at
}

// makeRoom hands on the rows of the input rows that are done, or if there are none, holds the current row's.
func (w *Worker) makeRoom() {
	n, take := w.firstOwn, w.overflow.Send
	if n == 0 {
		n, take, w.holding = len(w.parents), w.overflow.Hold, true
	}
	w.spare.Fork(w.batch)
	w.shape(&w.spare, n)
	w.check(take(&w.spare))
	for _, out := range w.outputs {
		copy(out.values, out.values[n:])
	}
	w.parents, w.firstOwn = append(w.parents[:0], w.parents[n:]...), 0
}

// shape turns b, which has the input's rows, into the first n output rows.
func (w *Worker) shape(b *record.Batch, n int) {
	if w.program.OnlyWrites {
		had := len(b.Columns)
		for column := range w.program.Output {
			var copied record.Column
			if from, ok := w.program.Copies[column]; ok {
				copied = b.Columns[from]
			}
			b.Columns = append(b.Columns, copied)
		}
		b.Columns = slices.Delete(b.Columns, 0, had)
	}
	if n != b.Len || w.emits {
		b.Select(w.parents[:n])
	}
	for len(b.Columns) < len(w.program.Output) {
		b.Columns = append(b.Columns, record.Column{})
	}
	for _, out := range w.outputs {
		b.Columns[out.column] = record.Column{Values: out.values[:n:n]}
	}
}

// see makes b the batch that the program reads.
func (w *Worker) see(b *record.Batch) {
	w.load(b)
	w.env.Text.Reset()
	if !w.program.Keeps {
		w.env.Borrow(&b.Arena)
	}
}

func (w *Worker) begin(b *record.Batch, overflow Overflow) {
	w.see(b)
	if w.parents, w.room, w.overflow = w.parents[:0], b.Len, overflow; w.emits {
		w.room = min(emitRows, 1+emitValues/max(len(w.outputs), 1))
	}
	for i := range w.outputs {
		w.outputs[i].values = b.NewValues(w.room)
	}
}

func (w *Worker) end(b *record.Batch) {
	b.Logs, b.Tallies = w.printed(b.Logs), w.env.Tallies()
	w.env.Borrow(nil)
}

// unchanged returns a column's value for a row that didn't assign it.
func (w *Worker) unchanged(column int) (v value.Value) {
	if w.isNew(column) {
		return value.Nil
	}
	if values := w.columns[column].Values; values != nil {
		v = values[w.row]
	} else {
		v = value.OfCell(w.text(column), column)
	}
	if v.Kind() == value.Cell && w.program.Input[column].Type == record.String {
		return value.OfString(v.Str())
	}
	return v
}

func (w *Worker) isNew(column int) bool {
	return column >= len(w.program.Input) || w.program.OnlyWrites
}
